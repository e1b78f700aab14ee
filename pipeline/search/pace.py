"""Keeps a hunt to its time, and any one input to a share of that."""

import math
import time
from collections.abc import Iterable
from typing import NamedTuple

_SHARE = 0.25
_LEAST_S = 1.0
_OF_THE_QUICKEST = 3
"""However slow a problem's programs are, an input gets this multiple of the quickest one's time."""
_GRACE_S = 1.0
"""What is under way at the deadline may go on for this long."""
_TOLERATED_S, _CLOSING_SHARE = 2.0, 0.25
_OVERDUE = 3
"""An input that was given up is taken to need this multiple of the time that it had."""


class Allowance(NamedTuple):
    """The time that one slice may take. A solver's own run is never cut short."""

    input_s: float = math.inf
    """For making and validating an input; and again for answering it and checking an output."""
    left_s: float = math.inf
    """For all of it."""


class Cost(NamedTuple):
    """Of one case."""

    family: str
    size: int
    problem_s: float
    """All that it took but the solver's run."""
    solver_s: float = 0
    overdue: bool = False
    """It was given up after `problem_s`."""


class Pace:
    """Learns what each family costs at each size, and says which sizes there is still time for."""

    def __init__(self, budget_s: float, deadline: float) -> None:
        self.deadline = deadline
        self._budget_s = budget_s
        self._quickest_s = math.inf
        self._largest: dict[str, Cost] = {}
        """Of each family, the largest case that ran."""
        self._overdue: dict[str, Cost] = {}
        """The smallest that was given up, unless a larger one has run."""

    @property
    def allowance(self) -> Allowance:
        """Until a generated input has got through, nothing says that any is quicker."""
        input_s = max(_LEAST_S, _SHARE * self._budget_s, _OF_THE_QUICKEST * self._quickest_s)
        return Allowance(input_s, self.deadline - time.monotonic() + _GRACE_S)

    def is_closing(self, confirming_s: float) -> bool:
        """Whether a failure that takes this long to confirm would now overrun the hunt by much."""
        reserve_s = min(confirming_s - _TOLERATED_S, _CLOSING_SHARE * self._budget_s)
        return time.monotonic() > self.deadline - reserve_s

    def learn(self, costs: Iterable[Cost], seconds_a_case: float) -> None:
        self._quickest_s = min(self._quickest_s, seconds_a_case)
        for cost in costs:
            ran, overdue = self._largest.get(cost.family), self._overdue.get(cost.family)
            if ran and ran.size > cost.size:
                continue
            if not cost.overdue:
                self._largest[cost.family] = cost
                if overdue and overdue.size < cost.size:
                    del self._overdue[cost.family]
            elif not overdue or cost.size < overdue.size:
                self._overdue[cost.family] = cost

    def affordable(self, family: str, size: int) -> int:
        """This size, or a smaller one. The cost is taken to grow in step with the size.

        What one family could not afford, the others approach by what they have cost so far.
        """
        allowance, ran = self.allowance, self._largest.get(family)
        most = float(size)
        if overdue := self._overdue.get(family):
            most = min(most, overdue.size / _OVERDUE)
        elif self._overdue:
            borrowed = min(each.size for each in self._overdue.values()) / _OVERDUE
            own = ran.size * allowance.input_s / max(ran.problem_s, 1e-3) / 2 if ran else 0
            most = min(most, max(borrowed, own))
        for each in [ran] if ran else self._largest.values():
            if each.solver_s > max(allowance.left_s, _GRACE_S):
                most = min(most, each.size * allowance.left_s / each.solver_s)
        return int(most)
