"""An outside reference, which may be a brute force that cannot afford an input."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from weakref import WeakKeyDictionary, WeakSet

from pipeline.execution.machine import Machine
from pipeline.execution.observers.crash import explain_crash
from pipeline.execution.reuse import ProgramCall
from pipeline.files.text import clean
from pipeline.model.errors import JudgeError, ReferenceCrashed, Unaffordable
from pipeline.model.facts import Start
from pipeline.problems.external.spec import ExternalInput
from pipeline.problems.program import ProblemProgram, ProgramStopped

_SLOW_START_S = 0.05
_TINY_BYTES, _SHORT_BYTES = 200, 4096
_OF_STACK = ("RecursionError", "StackOverflowError", "RangeError", "SIGSEGV")
_OF_MEMORY = (
    *("OverflowError: cannot fit", "too large to convert to C", "std::length_error"),
    *("std::bad_array_new_length", "capacity overflow", "for integer string conversion"),
)


class Reference:
    """Runs once for each instance, or again if it is given more time than it ran out of."""

    def __init__(
        self, program: ProblemProgram, spares: Sequence[ProblemProgram], machine: Machine
    ) -> None:
        self._spares = spares
        self._stand_in: ProblemProgram | None = None
        self._program, self._machine = program, machine
        self._known = WeakKeyDictionary[ExternalInput, tuple[bytes | JudgeError, float]]()
        self._unconfirmed = WeakSet[ExternalInput]()

    def answer(self, instance: ExternalInput, cpu_s: float) -> bytes:
        cpu_s = min(cpu_s, self._program.limits.cpu_s)
        known, given_s = self._known.get(instance, (None, 0))
        if cpu_s > given_s and (known is None or isinstance(known, Unaffordable)):
            known = self._by_stand_in(instance) or self._run(instance, cpu_s)
            self._known[instance] = known, cpu_s
        if isinstance(known, bytes):
            return known
        if known is None or not cpu_s:
            raise Unaffordable(f"{self._program.title} was given no time")
        raise copy(known)  # A raised error's traceback would keep the instance alive.

    def answer_together(self, instances: Sequence[ExternalInput]) -> list[float | None]:
        """The CPU seconds of each answer that a reused process made."""
        left = [each for each in instances if each.answer is None and each not in self._known]
        left = [each for each in left if not any(each.flags.invocation)]
        program = self._stand_in or self._program
        runs = program.run_together(self._machine, [ProgramCall(each.data) for each in left])
        times_s = {}
        for instance, run in zip(left, runs, strict=False):
            if not (run.status or run.stop):
                self._known[instance] = clean(run.stdout), self._program.limits.cpu_s
                times_s[instance] = run.usage.cpu_s
                if run.start is Start.REUSED or self._stand_in:
                    self._unconfirmed.add(instance)
        return list(map(times_s.get, instances))

    def confirm(self, instance: ExternalInput) -> bool:
        """False if a short cut gave its answer, and a fresh process does not. All such then go."""
        if instance not in self._unconfirmed:
            return True
        if self._run(instance, self._program.limits.cpu_s, fresh=True) == self._known[instance][0]:
            self._unconfirmed.remove(instance)
            return True
        if not self._stand_in:
            self._machine.stop_reusing(self._program.source)
        self._stand_in = None
        while self._unconfirmed:
            del self._known[self._unconfirmed.pop()]
        return False

    def _by_stand_in(self, instance: ExternalInput) -> bytes | None:
        if (
            self._stand_in
            and len(instance.data) <= _SHORT_BYTES
            and not any(instance.flags.invocation)
        ):
            with suppress(JudgeError):
                answer = self._stand_in.output(self._machine, instance.data)
                self._unconfirmed.add(instance)
                return answer
        return None

    def _try_spares(self, instance: ExternalInput, cpu_s: float) -> None:
        """Once, if the reference is slow even on a tiny input: it may clear a huge table."""
        if cpu_s < _SLOW_START_S or len(instance.data) > _TINY_BYTES:
            return
        spares, self._spares = self._spares, ()
        for spare in spares:
            with suppress(JudgeError):
                run = spare.succeeded(spare.within(cpu_s).run(self._machine, instance.data))
                if run.usage.cpu_s < cpu_s / 4:
                    self._stand_in = spare.within(cpu_s)
                    return

    def _run(
        self, instance: ExternalInput, cpu_s: float, fresh: bool = False
    ) -> bytes | JudgeError:
        program, limits = self._program, self._program.limits
        wall_s = min(limits.wall_s, 3 * cpu_s + 1)
        limits = replace(limits, cpu_s=round(cpu_s, 2), wall_s=round(wall_s, 2))
        data, (args, files) = instance.data, instance.flags.invocation
        program = replace(
            program, args=(*program.args, *args), files={**program.files, **dict(files)}
        )
        try:
            execution = replace(program, limits=limits, fresh=fresh).run(self._machine, data)
        except ProgramStopped as error:
            return Unaffordable(error.message, error.stderr)
        except JudgeError as error:
            return JudgeError(error.message, error.stderr)
        if not execution.status:
            self._try_spares(instance, execution.usage.cpu_s)
            return clean(execution.stdout)
        crash, message = explain_crash(execution), program.failure(execution).message
        if any(words in crash.message for words in _OF_MEMORY):
            return Unaffordable(message, execution.stderr)
        of_stack = crash.reason in _OF_STACK or b"overflowed its stack" in execution.stderr
        return ReferenceCrashed(message, execution.stderr, of_stack)
