"""The one source of answers: the file that came with an input, or else the reference."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from pipeline.model.errors import BrokenPromise, JudgeError, ReferenceCrashed, Unaffordable
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.problems.parts import AnswerUse, Reference
from pipeline.problems.references.costs import Budget, Costs
from pipeline.problems.references.scale import Scale, scale_of

QUICK_REFUSAL_S = 0.5


@dataclass(slots=True)
class _Attempt:
    result: bytes | JudgeError | None
    given_s: float
    screened: bool = False
    final: bool = False


class Oracle:
    """The reference runs once for an input, or again if it gets more time than it ran out of."""

    def __init__(
        self,
        reference: Reference | None,
        use: AnswerUse,
        size: Callable[[Input], int],
        validated: bool,
    ) -> None:
        self._reference, self._use, self._size = reference, use, size
        self._costs = Costs(validated)
        self._trusts_screening = True
        self._last_miss = ""

    @property
    def has_reference(self) -> bool:
        return self._reference is not None

    @cached_property
    def may_refuse(self) -> bool:
        """Whether the reference's code shows that it refuses inputs, or it has refused one."""
        return self._reference is not None and self._reference.may_refuse()

    @property
    def wasted_s(self) -> float:
        """All the time that the reference has spent on inputs that it could not answer."""
        return self._costs.wasted_s

    def can_answer_changes(self, input: Input) -> bool:
        """Whether an output can still be checked once this input has been changed."""
        optional = self._use is AnswerUse.IF_ANY and input.answer is None
        return bool(self._reference) or self._use is AnswerUse.NEVER or optional

    def lacks_answer(self, input: Input) -> bool:
        """Whether the checker needs an answer that nothing can ever give."""
        return self._use is AnswerUse.ALWAYS and input.answer is None and not self._reference

    def is_unanswered(self, input: Input) -> bool:
        """Whether the reference has not answered it, and so might yet refuse it."""
        if self._reference is None or input.answer is not None:
            return False
        attempt = self._attempt(input)
        return attempt is None or isinstance(attempt.result, JudgeError)

    def refusal(self, input: Input, budget: Budget, insists: bool = False) -> str:
        """Why the reference refuses it, if it does. It is asked once, if that looks affordable.

        A refusal often comes long before an answer would, so one that `insists` asks it briefly
        even then.
        """
        if self._reference and not self._attempt(input):
            with suppress(JudgeError):  # Whoever needs the answer will hear of a fault.
                if self.obtain(input, budget) and insists and self.may_refuse:
                    self.answer(input, QUICK_REFUSAL_S)
        result = (attempt := self._attempt(input)) and attempt.result
        return result.message if isinstance(result, BrokenPromise) else ""

    def answer(self, input: Input, cpu_s: float = math.inf) -> bytes | None:
        """Raises `Unaffordable` after `cpu_s`. With 0 it gives only an answer that is at hand."""
        if input.answer is not None or self._reference is None:
            return input.answer
        attempt = self._attempt(input)
        if attempt is None or (
            isinstance(attempt.result, Unaffordable) and cpu_s > attempt.given_s
        ):
            if not cpu_s:
                raise Unaffordable(f"{self._reference.title} was given no time")
            try:
                attempt = _Attempt(self._reference.answer(input, cpu_s), cpu_s)
            except JudgeError as error:
                attempt = _Attempt(copy(error), cpu_s)  # Its traceback would keep the input alive.
            input.views[self] = attempt
        if isinstance(attempt.result, BrokenPromise):
            self.may_refuse = attempt.final = True
        if isinstance(attempt.result, JudgeError):
            raise copy(attempt.result)
        return attempt.result

    def obtain(self, input: Input, budget: Budget) -> str:
        """Has the answer made, if that looks affordable. Gives the reason if there is none.

        Raises `JudgeError` if the reference refuses it, or fails where its cost is no excuse.
        """
        if self.lacks_answer(input):
            return "there is no reference"
        attempt = self._attempt(input)
        if attempt and attempt.final and isinstance(attempt.result, JudgeError):
            if isinstance(attempt.result, Unaffordable):
                return attempt.result.message
            raise copy(attempt.result)
        answered = attempt is not None and not isinstance(attempt.result, JudgeError)
        if answered or input.answer is not None or not self._reference:
            return ""
        scale = self._scale(input)
        if not (limit_s := self._costs.limit_s(input.family, scale, budget)):
            return self._last_miss
        began = time.monotonic()
        try:
            self.answer(input, limit_s)
        except (Unaffordable, ReferenceCrashed) as error:
            if not self._costs.excuses(error, scale):
                raise
            seconds = min(time.monotonic() - began, 2 * limit_s)
            self._costs.missed(input.family, scale, seconds, isinstance(error, ReferenceCrashed))
            self._last_miss = error.message
            return error.message
        self._costs.answered(input.family, scale, min(time.monotonic() - began, limit_s))
        return ""

    def adopt(self, input: Input, result: bytes | JudgeError | None) -> None:
        """Takes this as the reference's last word on the input, since others are judged by it."""
        input.views[self] = _Attempt(result, math.inf, final=True)

    def answer_within(self, input: Input, budget: Budget) -> bytes | None:
        """None if there is none to be had."""
        return None if self.obtain(input, budget) else self.answer(input, 0)

    def screen(self, inputs: Sequence[Input]) -> None:
        """Has the quick answers made in one go."""
        if not (self._reference and self._trusts_screening):
            return
        waiting = (each for each in inputs if each.answer is None and self not in each.views)
        scales = {each: self._scale(each) for each in waiting}
        is_quick = _is_small if self._reference.is_understudied() else self._costs.is_quick
        quick = [each for each, scale in scales.items() if is_quick(scale)]
        for input, made in self._reference.screen(quick).items():
            input.views[self] = _Attempt(made.data, math.inf, made.by_short_cut)
            self._costs.screened(input.family, scales[input], made.cpu_s)

    def confirm(self, input: Input) -> bool:
        """False if a short cut gave its answer, and a fresh process does not. All such then go."""
        attempt = input.views.get(self)
        if not (self._reference and attempt and attempt.screened):
            return True
        if self._trusts_screening and self._reference.confirms(input, attempt.result):
            attempt.screened = False
            return True
        self._trusts_screening = False
        return False

    def _attempt(self, input: Input) -> _Attempt | None:
        attempt: _Attempt | None = input.views.get(self)
        return None if attempt and attempt.screened and not self._trusts_screening else attempt

    def _scale(self, input: Input) -> Scale:
        return scale_of(input.data, self._size(input))


def _is_small(scale: Scale) -> bool:
    return scale.length <= SMALL_BYTES
