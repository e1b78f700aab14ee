"""A program of the problem's own. Whatever goes wrong with it is a `JudgeError`."""

import math
import re
import shlex
import time
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Self

from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.execution.observers.crash import explain_crash, failed
from pipeline.execution.reuse import ProgramCall
from pipeline.files.text import clean
from pipeline.model.errors import BrokenPromise, JudgeError
from pipeline.model.facts import EVERY_FILE, Execution, Limits, Start, Stop
from pipeline.model.identity import digest_of
from pipeline.problems.parts import REFUSED
from pipeline.programs.source import Source

if TYPE_CHECKING:
    from pipeline.execution.launching.conversation import Party

LIMITS = Limits(cpu_s=10, wall_s=30, memory_mib=2048, output_mib=256)

_MESSAGE_CHARACTERS = 4000
_WORDS = re.compile(rb"[A-Za-z .!]++")
_OUTPUT_NAME = re.compile(r"(?!debug|log|err|trace).*\.(?:out|ans)|(?:out|output|ans|answer)\.txt")
_REMARK_BYTES = 200
_TOGETHER_S = 0.2


class CannotStart(JudgeError):
    """A program does not build or lacks its language, so it fails whatever it is given."""


class ProgramFailed(JudgeError):
    """It ran within its limits, and crashed, exited with an error or printed a stack trace."""


class ProgramStopped(JudgeError):
    """It reached one of its limits."""


@dataclass(frozen=True, slots=True)
class ProblemProgram:
    """`title` is how messages name it: "the checker check.cpp"."""

    title: str
    source: Source
    limits: Limits = LIMITS
    args: tuple[str, ...] = ()
    """They follow the arguments of each call."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """They lie in its working folder."""
    sought: tuple[str, ...] = field(default=(), kw_only=True)
    """The texts that a package expects in this output validator's messages."""
    scores_by_file: bool = field(default=False, kw_only=True)
    """Its format has it write any score to a file, so nothing that it says is one."""
    gives_points: bool = field(default=False, kw_only=True)
    """Its scores count as points, so it may accept any output and give a wrong one none."""
    understudies: tuple[Source, ...] = field(default=(), kw_only=True)
    """Other right solutions. They may screen for a reference that is slow on small inputs."""

    @property
    def digest(self) -> str:
        """Changes with anything that could change what it does."""
        names = (each.name for each in fields(self) if each.name not in ("title", "understudies"))
        facts = {name: getattr(self, name) for name in names}
        return digest_of("problem's program", **facts)

    def run(
        self,
        machine: Machine,
        stdin: bytes = b"",
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
        fresh: bool = False,
        driver_args: Sequence[str] = (),
    ) -> Execution:
        """Runs it within its limits. What its exit status means is the caller's business.

        A `fresh` run is never forked, since it confirms what a reused process did. `driver_args`
        come first, and are ours, so no message shows them.
        """
        self._build(machine)
        args = [*args, *self.args]
        execution = machine.run(
            self.source,
            stdin,
            self.limits,
            args=[*driver_args, *args],
            files={**self.files, **files},
            collect=collect,
            start=self._start,
            confirms=fresh,
        )
        return self.unstopped(replace(execution, args=args))

    def ask(
        self,
        machine: Machine,
        stdin: bytes,
        args: Sequence[str],
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
        start: Start = Start.REUSED,
        cpu_s: float = math.inf,
    ) -> Execution:
        """As `run`, for a validator or a checker, which gets no quicker start than `start`.

        `cpu_s` lowers its limit. A reused process has a far lower one of its own.
        """
        if min(start, self._start) is Start.REUSED:
            all_args, all_files = [*args, *self.args], {**self.files, **files}
            self._build(machine)
            if run := machine.ask(self.source, stdin, self.limits, all_args, all_files, collect):
                return self.unstopped(replace(run, args=all_args))
        own = replace(self, limits=replace(self.limits, cpu_s=min(cpu_s, self.limits.cpu_s)))
        return own.run(machine, stdin, args, files, collect, fresh=start is Start.FRESH)

    def run_together(self, machine: Machine, calls: Sequence[ProgramCall]) -> list[Execution]:
        """The runs of a prefix, perhaps empty, in a reused process. The last may have failed."""
        if self.files or self._start is not Start.REUSED:
            return []
        calls = [ProgramCall(each.stdin, [*each.args, *self.args]) for each in calls]
        runs: list[Execution] = []
        deadline = time.monotonic() + _TOGETHER_S
        with suppress(BuildError, MissingLanguage, JudgeError):  # A run of its own will tell.
            while more := machine.run_reused(
                self.source, calls[len(runs) :], self.limits, strict=True
            ):
                runs += more
                if more[-1].status or time.monotonic() > deadline:
                    break
        return runs

    @property
    def _start(self) -> Start:
        return self.source.language.quickest_start(of_solver=False)

    def party(
        self,
        machine: Machine,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
    ) -> "Party":
        """The same call as `run`, for one side of a conversation."""
        from pipeline.execution.launching.conversation import Party

        self._build(machine)
        files = {**self.files, **files}
        return Party(
            self.source, self.limits, [*args, *self.args], files, collect, start=self._start
        )

    def _build(self, machine: Machine) -> None:
        try:
            machine.build(self.source)
        except BuildError as error:
            raise CannotStart(f"{self.title} does not build", str(error).encode()) from None
        except MissingLanguage as error:
            raise CannotStart(f"{self.title} cannot run here: {error}") from None

    def unstopped(self, execution: Execution) -> Execution:
        """The same run, if no limit ended it."""
        if execution.stop:
            limit = {
                Stop.CPU: f"{self.limits.cpu_s:g} s of CPU time",
                Stop.WALL: f"{self.limits.wall_s:g} s of wall time",
                Stop.MEMORY: f"{self.limits.memory_mib:g} MiB of memory",
                Stop.OUTPUT: f"{self.limits.output_mib:g} MiB of output",
            }[execution.stop]
            raise ProgramStopped(
                self.complaint(f"was stopped at {limit}", execution), execution.stderr
            )
        return execution

    def output(
        self, machine: Machine, stdin: bytes = b"", args: Sequence[str] = (), fresh: bool = False
    ) -> bytes:
        """What a successful run prints, as clean text."""
        return clean(self.succeeded(self.run(machine, stdin, args, fresh=fresh)).stdout)

    def within(self, cpu_s: float) -> Self:
        return replace(self, limits=replace(self.limits, cpu_s=cpu_s))

    def succeeded(self, execution: Execution) -> Execution:
        """The same run, unless it has `failed`."""
        if failed(execution):
            raise self.failure(execution)
        return execution

    def failure(self, execution: Execution) -> ProgramFailed:
        message = self.complaint(f"failed: {explain_crash(execution).message}", execution)
        return ProgramFailed(message, execution.stderr)

    def heed_refusal(self, execution: Execution) -> None:
        """For a reference: raises `BrokenPromise` if that is what its exit code says."""
        if execution.status == REFUSED and not execution.stop:
            said = first_message(execution.stderr).partition("\n")[0] or f"exit code {REFUSED}"
            raise BrokenPromise(f"{self.title} refuses it: {said}")

    def count_refusals(self) -> int:
        """How often its text exits with the code of a refusal, or with a name for that."""
        text = self.source.files.get(self.source.entry, b"")
        if (code := b"%d" % REFUSED) not in text:
            return 0
        names = re.findall(rb"\b([A-Za-z_]\w{0,40})[ :=]{1,4}%b\b" % code, text)
        named = {code, *names} - {b"return", b"else", b"case"}
        exits = re.findall(rb"(?i:exit|halt|quit)[^\n;]{0,60}|\breturn \w{1,41};", text)
        return sum(not named.isdisjoint(re.findall(rb"\w+", each)[1:]) for each in exits)

    def complaint(self, fault: str, execution: Execution) -> str:
        call = f". Its arguments were: {shlex.join(execution.args)}" if execution.args else ""
        return f"{self.title} {fault}{call}"


def crashed(execution: Execution) -> bool:
    """Whether a signal or an uncaught exception ended it, and not an exit code that it chose."""
    return failed(execution) and explain_crash(execution).reason != "exit_code"


def file_written_instead(execution: Execution, given: Container[str]) -> str:
    """A file that it filled while it printed nothing, or only a remark.

    A remark names the file, or is no part of a file that is named like an output. The run must
    have collected `EVERY_FILE`.
    """
    if len(execution.stdout) > _REMARK_BYTES:
        return ""
    said = execution.stdout.strip()
    for path, data in execution.files.items():
        name = path.removeprefix(EVERY_FILE)
        if not data or name in given:
            continue
        names_it = "." in name and name in said.decode(errors="replace")
        is_apart = _WORDS.fullmatch(said) and _OUTPUT_NAME.fullmatch(name) and said not in data
        if not said or names_it or is_apart:
            return name
    return ""


def first_message(*streams: bytes) -> str:
    """The first of a program's streams that says anything, as a message of bounded length."""
    text = next((said for stream in streams if (said := stream.strip())), b"")
    message = text[: 4 * _MESSAGE_CHARACTERS].decode(errors="replace")
    return message if len(message) <= _MESSAGE_CHARACTERS else message[:_MESSAGE_CHARACTERS] + "…"
