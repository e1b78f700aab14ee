"""An outside reference, which may be a brute force that cannot afford an input."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pipeline.execution.machine import Machine
from pipeline.execution.observers.crash import explain_crash
from pipeline.execution.reuse import ProgramCall
from pipeline.files.text import clean
from pipeline.model.errors import JudgeError, ReferenceCrashed, Unaffordable
from pipeline.model.facts import Start
from pipeline.problems.input import Input
from pipeline.problems.parts import Reference, ScreenedAnswer
from pipeline.problems.program import ProblemProgram, ProgramStopped
from pipeline.problems.protocols.batch import BatchProtocol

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

    def answer(self, input: Input, cpu_s: float, fresh: bool = False) -> bytes:
        limits = self.program.limits
        cpu_s = min(cpu_s, limits.cpu_s)
        wall_s = min(limits.wall_s, 3 * cpu_s + 1)
        limits = replace(limits, cpu_s=round(cpu_s, 2), wall_s=round(wall_s, 2))
        _, args, files, collect = self.protocol.call(input)
        program = replace(self.program, limits=limits, args=(*self.program.args, *args))
        try:
            run = program.run(self.machine, input.data, (), files, collect, fresh=fresh)
        except ProgramStopped as error:
            raise Unaffordable(error.message, error.stderr) from None
        if not run.status:
            return clean(run.files.get(self.protocol.files.output, run.stdout))
        crash, message = explain_crash(run), program.failure(run).message
        if any(words in crash.message for words in _OF_MEMORY):
            raise Unaffordable(message, run.stderr)
        of_stack = crash.reason in _OF_STACK or b"overflowed its stack" in run.stderr
        raise ReferenceCrashed(message, run.stderr, of_stack)

    def screen(self, inputs: Sequence[Input]) -> dict[Input, ScreenedAnswer]:
        plain = list(filter(self.protocol.is_plain, inputs))
        runs = self.program.run_together(self.machine, [ProgramCall(each.data) for each in plain])
        return {
            input: ScreenedAnswer(clean(run.stdout), run.usage.cpu_s, run.start is Start.REUSED)
            for input, run in zip(plain, runs, strict=False)
            if not (run.status or run.stop)
        }

    def confirms(self, input: Input, screened: bytes) -> bool:
        with suppress(JudgeError):
            if self.answer(input, self.program.limits.cpu_s, fresh=True) == screened:
                return True
        self.machine.stop_reusing(self.program.source)
        return False
