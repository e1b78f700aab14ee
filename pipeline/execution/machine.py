"""Builds and runs programs for one worker process."""

from __future__ import annotations

import signal
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache as memoised
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pipeline.execution.building.builds import BuildError, ensure_built, header_of, is_built
from pipeline.execution.building.program import LocalProgram
from pipeline.execution.launching.client import Launcher, LauncherLost, Reply, RunRequest, seen_as
from pipeline.execution.launching.process_limits import address_limit
from pipeline.execution.launching.sandbox import Isolation
from pipeline.execution.observers.crash import OUR_PREFIX
from pipeline.execution.reuse import FEWEST_TO_REUSE, ProgramCall, Reuse
from pipeline.execution.toolchain import MissingLanguage, find_tool
from pipeline.files.cache import cache_folder
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Execution, Limits, Start, Stop, Usage
from pipeline.programs.source import Source, one_file

if TYPE_CHECKING:
    from pipeline.execution.launching.conversation import Conversation, Party
    from pipeline.execution.launching.dictation import Reading
    from pipeline.model.dialogue import Dialogue

__all__ = ["BuildError", "Machine", "MissingLanguage"]

MOST_LAUNCHERS = 12
_ATTEMPTS = 5
_SAMPLE_S = 10.0
_KILLED = (-signal.SIGKILL, -signal.SIGTERM, 128 + signal.SIGTERM)  # The JVM catches SIGTERM.
_CAUSE = f"{OUR_PREFIX}the program killed or stopped the process that started it\n".encode()
_KILLED_LAUNCHER = Execution(-signal.SIGKILL, None, Usage(0.0, 0.0, 0.0), b"", _CAUSE)


class Machine:
    """Starts nothing until it is used. For one thread; close it before forking."""

    def __init__(self, isolation: Isolation, cache: Path | None = None) -> None:
        self._isolation = isolation
        self._cache = cache
        self._find_tool = memoised(find_tool)
        self._outcomes: dict[str, LocalProgram | BuildError | MissingLanguage] = {}
        self._launchers: dict[tuple[object, ...], Launcher] = {}  # The last used is last.
        self._reuses: dict[str, Reuse] = {}
        self._address_limit = address_limit()
        self._sample_runs: dict[tuple[object, ...], bool] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def another(self) -> Machine:
        """For another thread."""
        return Machine(self._isolation, self._cache)

    def build(self, source: Source) -> None:
        """Raises BuildError or MissingLanguage. Any number of processes may build at once."""
        self._program(source)

    def built_file(self, source: Source, name: str) -> bytes:
        return (self._program(source).folder / name).read_bytes()

    def folder_as_seen(self, source: Source) -> str:
        """The path by which its compiler knows its files."""
        return seen_as(self._program(source).folder, self._isolation)

    def has_header(self, source: Source) -> bool | None:
        """Whether its standard header is precompiled. None if it could use none."""
        header = header_of(self._unbuilt(source))
        return is_built(header) if header else None

    def possible_start(self, source: Source, wanted: Start) -> Start:
        """How its runs begin if `wanted` is asked for, whatever its language's table allows."""
        return wanted if wanted is Start.FRESH else self._program(source).possible_start(wanted)

    def run_reused(
        self, source: Source, calls: Sequence[ProgramCall], limits: Limits, strict: bool = False
    ) -> list[Execution]:
        """The runs of a prefix, perhaps empty. Those in the reused process have no stderr."""
        if len(calls) < FEWEST_TO_REUSE or source.among_its_files:
            return []
        if self.possible_start(source, Start.REUSED) is not Start.REUSED:
            return []
        return self._reuse(source).run(
            calls, limits, partial(self._serve, source, limits, Start.REUSED), strict
        )

    def ask(
        self,
        source: Source,
        stdin: bytes,
        limits: Limits,
        args: Sequence[str],
        files: Mapping[str, bytes],
        collect: Sequence[str],
    ) -> Execution | None:
        """As `run`, in a reused process that outlives any exit code. None if that cannot be."""
        program = self._program(source)
        if source.among_its_files or program.possible_start(Start.REUSED) is not Start.REUSED:
            return None
        run = self._reuse(source).answer(
            RunRequest([stdin], limits.cpu_s, limits.wall_s, 0.0, args, files, collect),
            partial(self._ask, program, limits),
            partial(self._serve, source, limits, Start.REUSED),
        )
        return program.interpret(run) if run and run.stderr and run.start is Start.REUSED else run

    def stop_reusing(self, source: Source) -> None:
        """For a program whose reused and fresh runs have differed."""
        self._reuse(source).give_up()

    def run(
        self,
        source: Source,
        stdin: bytes,
        limits: Limits,
        *,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] = {},
        collect: Sequence[str] = (),
        start: Start = Start.FRESH,
        stop_cpu_s: float | None = None,
        confirms: bool = False,
    ) -> Execution:
        """One run, in a folder that holds only `files`; a name ending in "/" is an empty folder.

        `collect` names the files to bring back. It is stopped at `stop_cpu_s`, if that is given,
        in place of the CPU limit. JudgeError is a fault of ours that retries did not cure.
        One that `confirms` is fresh, though it shares the launcher of those that begin by `start`.
        """
        cpu_s = limits.cpu_s if stop_cpu_s is None else stop_cpu_s
        request = RunRequest([stdin], cpu_s, limits.wall_s, 0.0, args, files, collect)
        request = replace(request, start=Start.FRESH) if confirms else request
        return self._serve(source, limits, start, request)[0]

    def run_many(
        self,
        source: Source,
        inputs: Sequence[bytes],
        limits: Limits,
        *,
        start: Start = Start.FRESH,
        stop_cpu_s: float | None = None,
        within_s: float,
    ) -> list[Execution]:
        """The runs of a non-empty prefix: none begins after `within_s`, or once data is bulky."""
        cpu_s = limits.cpu_s if stop_cpu_s is None else stop_cpu_s
        if start is Start.REUSED:
            calls = list(map(ProgramCall, inputs))
            if runs := self.run_reused(source, calls, replace(limits, cpu_s=cpu_s)):
                return runs
        request = RunRequest(inputs, cpu_s, limits.wall_s, within_s)
        return self._serve(source, limits, start, request) if inputs else []

    def converse(
        self, solver: Party, interactor: Party, dialogue: Dialogue, accepting: Collection[int]
    ) -> Conversation:
        """Runs the two at once, each reading what the other prints, and adds that to `dialogue`.

        The solver is killed if the interactor ends with any but the `accepting` exit codes.
        """
        from pipeline.execution.launching.conversation import Conversation, Relay

        if solver.source.among_its_files:
            solver = replace(solver, files={**solver.source.files, **solver.files})
        parties = solver, interactor
        programs = [self._program(party.source) for party in parties]
        for attempts_left in reversed(range(_ATTEMPTS)):
            dialogue.restart_pass()
            launchers: list[Launcher] = []
            relay = Relay(dialogue, accepting)
            try:
                for place, (program, party) in enumerate(zip(programs, parties, strict=True)):
                    request = party.request(0)
                    launchers.append(
                        self._launcher(program, party.limits, party.start, request, place)
                    )
                talk = relay.run(parties, launchers)
                for program, run in zip(programs, (talk.solver, talk.interactor), strict=True):
                    _require_build(program, [run])
            except BaseException as error:
                self._discard(launchers)
                if not isinstance(error, LauncherLost | OSError):
                    raise
                if attempts_left:
                    continue
                if isinstance(error, LauncherLost) and error.signal and relay.lost_solver:
                    return Conversation(_KILLED_LAUNCHER, _KILLED_LAUNCHER)
                raise JudgeError(f"cannot run {solver.source.entry}: {error}") from None
            runs = programs[0].interpret(talk.solver), programs[1].interpret(talk.interactor)
            if talk.interrupted or all(run.stop or run.status not in _KILLED for run in runs):
                break
        self._rule_out_ulimit(solver.source, solver.limits, runs[:1])
        return replace(talk, solver=runs[0], interactor=runs[1])

    def reading(self, judge: Party, said: bytes, original: Execution) -> Reading | None:
        """How far the judge read what was `said` in its `original` run, if that can be told."""
        from pipeline.execution.launching.dictation import dictate, reading_of

        program = self._program(judge.source)
        launcher = self._launcher(program, judge.limits, judge.start, judge.request(0), place=1)

        def run(pieces: Sequence[bytes]) -> Reading:
            reading = dictate(judge, launcher, pieces)
            return reading._replace(run=program.interpret(reading.run))

        try:
            return reading_of(run, said, original)
        except BaseException as error:
            self._discard([launcher])
            if isinstance(error, LauncherLost | OSError):
                return None
            raise

    def close(self) -> None:
        """Ends every process and removes every scratch folder. The machine can be used again."""
        for launcher in self._launchers.values():
            launcher.hang_up()
        while self._launchers:
            self._launchers.popitem()[1].close()

    def _unbuilt(self, source: Source) -> LocalProgram:
        cache = (self._cache or cache_folder()).resolve()
        return LocalProgram(source, self._isolation, cache, self._find_tool)

    def _reuse(self, source: Source) -> Reuse:
        if source.exact_digest not in self._reuses:
            self._reuses[source.exact_digest] = Reuse(self._program(source))
        return self._reuses[source.exact_digest]

    def _program(self, source: Source) -> LocalProgram:
        if source.exact_digest not in self._outcomes:
            try:
                program = self._unbuilt(source)
                ensure_built(program, self._isolation)
                program.run_command(Limits(1, 1, 1, 1))  # A #! line may name anything.
                self._outcomes[source.exact_digest] = program
            except (BuildError, MissingLanguage) as error:
                self._outcomes[source.exact_digest] = error
        outcome = self._outcomes[source.exact_digest]
        if isinstance(outcome, Exception):
            raise outcome.with_traceback(None)
        return outcome

    def _serve(
        self, source: Source, limits: Limits, start: Start, request: RunRequest
    ) -> list[Execution]:
        """Nothing tells who sent a signal, so a kill is the program's own only if it repeats."""
        program, request = self._program(source), _with_own_files(source, request)
        faults = kills = 0
        while True:
            try:
                runs = self._attempt(program, limits, start, request)
            except (LauncherLost, OSError) as error:
                if isinstance(error, LauncherLost) and error.signal:
                    runs = [_KILLED_LAUNCHER]
                elif (faults := faults + 1) < _ATTEMPTS:
                    continue
                else:
                    raise JudgeError(f"cannot run {source.entry}: {error}") from None
            runs = [program.interpret(run) if run.stderr else run for run in runs]
            if self._address_limit:
                self._rule_out_ulimit(source, limits, runs)
            if trusted := list(takewhile(lambda run: run.stop or run.status not in _KILLED, runs)):
                return trusted
            if (kills := kills + 1) == _ATTEMPTS:
                return runs[:1]
            request = replace(request, inputs=request.inputs[:1])

    def _rule_out_ulimit(self, source: Source, limits: Limits, runs: Sequence[Execution]) -> None:
        """JudgeError if a crash may be the doing of a `ulimit` that we inherited."""
        crashes = [run for run in runs if run.status and run.stop in (None, Stop.MEMORY)]
        crashes = [run for run in crashes if run.usage.memory_mib <= limits.memory_mib]
        if not (crashes and (limit := self._address_limit)):
            return
        language = source.language
        key = language, limits.memory_mib
        if language.sample and key not in self._sample_runs:
            request = RunRequest([b"41\n"], _SAMPLE_S, _SAMPLE_S)
            try:
                sample = self._program(one_file(language, language.sample))
                (run,) = self._attempt(sample, limits, Start.FRESH, request)
                self._sample_runs[key] = not run.status
            except (BuildError, LauncherLost, OSError):
                self._sample_runs[key] = False
        starved = any(run.stop or run.status == -signal.SIGSEGV for run in crashes)
        starved = starved and not limit.leaves_room(limits.memory_mib, language.runtime_mib > 0)
        if starved or not self._sample_runs.get(key, True):
            raise JudgeError(limit.too_low_for(language.name), crashes[0].stderr)

    def _attempt(
        self, program: LocalProgram, limits: Limits, start: Start, request: RunRequest
    ) -> list[Execution]:
        launcher = self._launcher(program, limits, start, request)
        try:
            runs = launcher.run(request)
            _require_build(program, runs)
        except BaseException:
            self._discard([launcher])
            raise
        return runs

    def _ask(
        self, program: LocalProgram, limits: Limits, request: RunRequest, question: bytes
    ) -> Reply:
        launcher = self._launcher(program, limits, Start.REUSED, request)
        try:
            return launcher.ask(request, question)
        except BaseException as error:
            self._discard([launcher])
            if not isinstance(error, LauncherLost | OSError):
                raise
        return Reply(b"", is_first=True)  # A run of its own will tell whose fault that was.

    def _launcher(
        self,
        program: LocalProgram,
        limits: Limits,
        start: Start,
        request: RunRequest,
        place: int = 0,
    ) -> Launcher:
        """Programs that run at once differ in `place`, since they may be the same program."""
        start = program.possible_start(min(start, Start.FORKED))
        sizes = limits.memory_mib, limits.output_mib, request.scratch_mib
        key = program.source.exact_digest, start, sizes, place
        if key in self._launchers:
            self._launchers[key] = self._launchers.pop(key)
        else:
            if len(self._launchers) >= MOST_LAUNCHERS:
                self._launchers.pop(next(iter(self._launchers))).close()
            ensure_built(program, self._isolation)
            command = program.run_command(limits, start)
            hidden = (*self._isolation.hidden, program.home.parent)
            isolation = replace(self._isolation, hidden=hidden)
            self._launchers[key] = Launcher(command, limits, isolation, request.scratch_mib)
        return self._launchers[key]

    def _discard(self, launchers: Sequence[Launcher]) -> None:
        # A signal handler may have closed the machine already.
        for key in [key for key, each in self._launchers.items() if each in launchers]:
            self._launchers.pop(key).close()


def _with_own_files(source: Source, request: RunRequest) -> RunRequest:
    if not source.among_its_files:
        return request
    # A launcher lays files out for the first input alone.
    return replace(request, inputs=request.inputs[:1], files={**source.files, **request.files})


def _require_build(program: LocalProgram, runs: Sequence[Execution]) -> None:
    if any(run.status for run in runs) and not is_built(program):
        raise LauncherLost("its build was removed from the cache")
