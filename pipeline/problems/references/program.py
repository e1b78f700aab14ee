"""An outside reference, which may be a brute force that cannot afford an input."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pipeline.execution.machine import Machine
from pipeline.execution.observers.crash import explain_crash, failed
from pipeline.execution.reuse import ProgramCall
from pipeline.files.text import clean
from pipeline.model.errors import JudgeError, ReferenceCrashed, Unaffordable
from pipeline.model.facts import EVERY_FILE, Execution, Start
from pipeline.problems.input import Input
from pipeline.problems.parts import Reference, ScreenedAnswer
from pipeline.problems.program import ProblemProgram, ProgramStopped, file_written_instead
from pipeline.problems.protocols.batch import BatchProtocol
from pipeline.problems.protocols.named_files import data_files_named

_TINY_BYTES, _SLOW_S, _SLOW_RUNS = 200, 0.025, 2
"""One that clears a huge table, say, is this slow on so many inputs of this length."""
_UNDERSTUDY_S = 0.05
_OF_STACK = ("RecursionError", "StackOverflowError", "RangeError", "SIGSEGV")
_OF_MEMORY = (
    *("OverflowError: cannot fit", "too large to convert to C", "std::length_error"),
    *("std::bad_array_new_length", "capacity overflow", "for integer string conversion"),
)


@dataclass
class ProgramReference(Reference):
    """It only makes the answers, so where the problem has named files it may use those or not."""

    program: ProblemProgram
    protocol: BatchProtocol
    machine: Machine

    def __post_init__(self) -> None:
        self.title = self.program.title
        self._slow_runs, self._understudies = 0, list(self.program.understudies)

    def answer(self, input: Input, cpu_s: float, fresh: bool = False) -> bytes:
        limits = self.program.limits
        cpu_s = min(cpu_s, limits.cpu_s)
        wall_s = min(limits.wall_s, 3 * cpu_s + 1)
        limits = replace(limits, cpu_s=round(cpu_s, 2), wall_s=round(wall_s, 2))
        _, args, files, collect = self.protocol.call(input)
        program = replace(self.program, limits=limits, args=(*self.program.args, *args))
        try:
            run = program.run(self.machine, input.data, (), files, [*collect, EVERY_FILE], fresh)
        except ProgramStopped as error:
            raise Unaffordable(error.message, error.stderr) from None
        program.heed_refusal(run)
        self._slow_runs += len(input.data) <= _TINY_BYTES and run.usage.cpu_s > _SLOW_S
        if not failed(run):
            return self._answer_in(run, {*files, *program.files, *program.source.files})
        crash, message = explain_crash(run), program.failure(run).message
        if any(words in crash.message for words in _OF_MEMORY):
            raise Unaffordable(message, run.stderr)
        of_stack = crash.reason in _OF_STACK or b"overflowed its stack" in run.stderr
        raise ReferenceCrashed(message, run.stderr, of_stack)

    def code(self) -> Sequence[str]:
        return self.program.source.code

    def may_refuse(self) -> bool:
        return self.program.count_refusals() > 0

    def is_understudied(self) -> bool:
        return bool(self._understudies) and self._slow_runs >= _SLOW_RUNS and not self.may_refuse()

    def screen(self, inputs: Sequence[Input]) -> dict[Input, ScreenedAnswer]:
        plain = list(filter(self.protocol.is_plain, inputs))
        if self.is_understudied():
            return self._screen_by_understudy(plain)
        runs = self.program.run_together(self.machine, [ProgramCall(each.data) for each in plain])
        return {
            input: ScreenedAnswer(clean(run.stdout), run.usage.cpu_s, run.start is Start.REUSED)
            for input, run in zip(plain, runs, strict=False)
            if not (failed(run) or run.stop)
        }

    def _screen_by_understudy(self, inputs: Sequence[Input]) -> dict[Input, ScreenedAnswer]:
        """Up to the first that it cannot answer at once. If that is tiny, the next has its turn."""
        program = replace(self.program, source=self._understudies[0]).within(_UNDERSTUDY_S)
        made = {}
        for input in inputs:
            try:
                run = program.succeeded(program.run(self.machine, input.data))
            except JudgeError:
                if len(input.data) <= _TINY_BYTES:
                    del self._understudies[0]
                break
            made[input] = ScreenedAnswer(clean(run.stdout), run.usage.cpu_s, by_short_cut=True)
        return made

    def confirms(self, input: Input, screened: bytes) -> bool:
        with suppress(JudgeError):
            if self.answer(input, self.program.limits.cpu_s, fresh=True) == screened:
                return True
        self.machine.stop_reusing(self.program.source)
        return False

    def self_test(self, input: Input, answer: bytes) -> None:
        """One that reads a file which is not there may well print something all the same."""
        if not (self.protocol.is_plain(input) and (names := data_files_named(self.program.source))):
            return
        try:
            run = self.program.run(self.machine, input.data, (), dict.fromkeys(names, input.data))
        except JudgeError:
            return
        differs = not failed(run) and run.stdout.strip() and clean(run.stdout) != answer
        if differs and self.answer(input, self.program.limits.cpu_s) == answer:
            raise JudgeError(
                f"{self.title} reads {' or '.join(names)}, and not standard input; if the problem"
                " uses files, give --io-files"
            )

    def _answer_in(self, run: Execution, given: Container[str]) -> bytes:
        if (answer := run.files.get(self.protocol.files.output)) is not None:
            return clean(answer)
        if name := file_written_instead(run, given):
            others = (each for each in data_files_named(self.program.source) if each != name)
            fault = (
                f"writes {name} and prints no answer; if the problem uses files, give"
                f" --io-files {self.protocol.files.input or next(others, '-')},{name}"
            )
            raise JudgeError(self.program.complaint(fault, run), run.stderr)
        return clean(run.stdout)
