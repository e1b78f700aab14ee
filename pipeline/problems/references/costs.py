"""Learns by trying which inputs a reference can answer, and in how much time."""

import math
import time
from collections import defaultdict
from typing import NamedTuple

from pipeline.execution.alarm import left_s
from pipeline.model.errors import ReferenceCrashed, Unaffordable
from pipeline.problems.references.scale import Scale

_BRIEF_S, _CHEAP_S, _SHORT_S = 0.02, 0.05, 0.2
_MARGIN = 3
"""An input gets this multiple of the time that a larger one has needed."""
_RETRIES = 0.3
"""The part of the allowance that goes to hopeless inputs, since a miss may have been bad luck."""
_MISSES_TO_SUSPECT = 6
_FIRST_START_S = 0.3
_OF_THE_TIME_LEFT = 0.7


class Budget(NamedTuple):
    """The reference gets at most `longest_s` for an input.

    The time that it spends in vain is held near an allowance: `spare_s`, and a `share` of all time.
    """

    longest_s: float
    spare_s: float = math.inf
    share: float = 0
    short_input_s: float = math.inf
    """The most for a short input, once it has answered any."""


HUNT_BUDGET = Budget(2, spare_s=2, share=0.1, short_input_s=1)
PLAN_BUDGET = Budget(10, spare_s=20, share=0.25)
WHOLE_BUDGET = Budget(10)
FINAL_BUDGET = Budget(3)
"""Before a solver is failed for want of an answer."""


class _History:
    """The rounded scales that the reference answered or missed, in one family or in all."""

    def __init__(self) -> None:
        self._answered: dict[Scale, float] = {}
        self.missed: set[Scale] = set()

    def add(self, scale: Scale, seconds: float) -> None:
        if (known_s := self.needed_s(scale)) is None or seconds > 2 * known_s:
            self._answered[scale] = seconds

    def needed_s(self, scale: Scale) -> float | None:
        """The least time for an input at least as large, if one was answered."""
        if scale in self._answered:
            return self._answered[scale]
        return min((s for each, s in self._answered.items() if scale.within(each)), default=None)

    def is_hopeless(self, scale: Scale) -> bool:
        return self.has_missed_below(scale) and self.needed_s(scale) is None

    def has_missed_below(self, scale: Scale) -> bool:
        return any(each.within(scale) for each in self.missed)


class Costs:
    """One worker's knowledge of one reference. `validated` if its inputs are known to be valid."""

    def __init__(self, validated: bool) -> None:
        self._validated = validated
        self._all = _History()
        self._families: defaultdict[str, _History] = defaultdict(_History)
        self._most: Scale | None = None
        """In each respect, the most that it has answered."""
        self._start_s = _FIRST_START_S
        """Its quickest answer: what it needs for any input at all."""
        self._began = time.monotonic()
        self.wasted_s = self._retried_s = 0.0
        self._misses = 0

    def answered(self, family: str, scale: Scale, seconds: float) -> None:
        self._start_s = min(self._start_s, seconds) if self._most else seconds
        self.screened(family, scale, seconds - self._start_s)

    def screened(self, family: str, scale: Scale, seconds: float) -> None:
        """`seconds` leaves out the time to start."""
        rounded = scale.rounded()
        for history in (self._families[family], self._all):
            history.add(rounded, seconds + self._start_s)
        if not (self._most and scale.within(self._most)):
            self._most = Scale(*map(max, scale, self._most or scale))

    def missed(self, family: str, scale: Scale, seconds: float, crashed: bool = False) -> None:
        self.wasted_s += seconds
        if crashed and seconds < _CHEAP_S:  # A quick crash is no reason to spare it larger inputs.
            return
        self._misses += 1
        for history in (self._families[family], self._all):
            history.missed.add(scale.rounded())

    def is_quick(self, scale: Scale) -> bool:
        return self._most is not None and scale.is_short and not self._all.has_missed_below(scale)

    def limit_s(self, family: str, exact: Scale, budget: Budget) -> float:
        """The time to give it for an input. 0 if that is not worth a try."""
        if self._may_never_end(scale := exact.rounded()):
            return WHOLE_BUDGET.longest_s
        # An input that it cannot answer before the alarm can still be run unchecked.
        in_time_s = max(_SHORT_S, _OF_THE_TIME_LEFT * left_s())
        return min(self._worth_s(self._families[family], scale, budget), in_time_s)

    def _worth_s(self, own: _History, scale: Scale, budget: Budget) -> float:
        needed_s = own.needed_s(scale) or self._all.needed_s(scale) or self._start_s
        least_s = min(max(_SHORT_S, _MARGIN * needed_s), WHOLE_BUDGET.longest_s)
        if budget.spare_s == math.inf:
            return budget.longest_s
        if self._misses:
            return self._after_a_miss(own, scale, budget, least_s)
        brief = scale.is_short and self._most
        return max(least_s, min(budget.longest_s, budget.short_input_s if brief else math.inf))

    def excuses(self, error: Unaffordable | ReferenceCrashed, scale: Scale) -> bool:
        """Whether the size of the input explains a failure of the reference."""
        if isinstance(error, Unaffordable):
            return not self._may_never_end(scale)
        if scale.is_trivial:
            return False
        if error.of_stack:
            return True
        # Its arrays may be too short. Only where the input is known to be valid is that likely.
        if not (most := self._most):
            return self._validated and not scale.is_short
        return self._validated and (scale.size > most.size or scale.magnitude > most.magnitude)

    def _after_a_miss(self, own: _History, scale: Scale, budget: Budget, least_s: float) -> float:
        if self._most is None and scale.is_trivial:
            return least_s
        earned_s = budget.share * (time.monotonic() - self._began)
        allowance_s = budget.spare_s + earned_s
        is_spent = self.wasted_s >= allowance_s
        is_hopeless = own.is_hopeless(scale) or self._all.is_hopeless(scale)
        if (is_spent or is_hopeless) and scale.is_short and self._all.has_missed_below(scale):
            # One of its numbers decides the cost, and then most answers come at once or never.
            least_s = _BRIEF_S + _MARGIN * self._start_s
        if is_hopeless:
            if self._retried_s + least_s > _RETRIES * earned_s:
                return 0
            self._retried_s += least_s
            return least_s
        if not is_spent:
            return max(least_s, min(budget.longest_s, (allowance_s - self.wasted_s) / 4))
        untried = own.needed_s(scale) is None and self._all.has_missed_below(scale)
        far = self._most is not None and scale.size > 4 * self._most.size + 8
        overdrawn = self.wasted_s > 2 * allowance_s and own.has_missed_below(scale)
        return 0 if untried or far or overdrawn else least_s

    def _may_never_end(self, scale: Scale) -> bool:
        """One that answers nothing, however small, is slow to start or broken."""
        cheap = scale.is_trivial and scale.magnitude <= 1
        return self._most is None and cheap and self._misses >= _MISSES_TO_SUSPECT
