"""Learns by trying which inputs a problem's reference can answer, and in how much time."""

import math
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pipeline.model.errors import NoReference, ReferenceCrashed, Unaffordable
from pipeline.problems.interface import OpenProblem
from pipeline.problems.references.extent import Extent, extent_of

_SHORT_S = 0.2
_MARGIN = 3
"""An input gets this multiple of the time that a larger one has needed."""
_RETRIES = 0.3
"""The part of the allowance that goes to hopeless inputs, since a miss may have been bad luck."""
_MISSES_TO_SUSPECT = 6
_FIRST_START_S = 0.3


class Patience(NamedTuple):
    """The reference gets at most `longest_s` for an input.

    The time that it spends in vain is held near an allowance: `spare_s`, and a `share` of all time.
    """

    longest_s: float
    spare_s: float
    share: float


SEARCHING = Patience(2, 3, 0.1)
PLANNED = Patience(10, 20, 0.25)
INSISTING = Patience(10, math.inf, 0)
LAST_WORD = Patience(3, math.inf, 0)
"""Before a solver is failed for want of an answer."""


class _Experience:
    """Of one family, or of all. Extents are rounded, and only those that tell something stay."""

    def __init__(self) -> None:
        self._answered: dict[Extent, float] = {}
        self._missed: set[Extent] = set()

    def answered(self, extent: Extent, seconds: float) -> None:
        if (known_s := self.needed_s(extent)) is None or seconds > 2 * known_s:
            self._answered[extent] = seconds

    def missed(self, extent: Extent) -> None:
        self._missed.add(extent)

    def needed_s(self, extent: Extent) -> float | None:
        """The least time for an input at least as large, if one was answered."""
        if extent in self._answered:
            return self._answered[extent]
        return min((s for each, s in self._answered.items() if extent.within(each)), default=None)

    def is_hopeless(self, extent: Extent) -> bool:
        return self.has_missed_below(extent) and self.needed_s(extent) is None

    def has_missed_below(self, extent: Extent) -> bool:
        return any(each.within(extent) for each in self._missed)


class Affordability:
    """One worker's knowledge of one problem's reference."""

    def __init__(self, problem: OpenProblem[Any]) -> None:
        self._problem = problem
        self._all = _Experience()
        self._families: defaultdict[str, _Experience] = defaultdict(_Experience)
        self._most: Extent | None = None
        """In each respect, the most that it has answered."""
        self._start_s = _FIRST_START_S
        """Its quickest answer: what it needs for any input at all."""
        self._began = time.monotonic()
        self._wasted_s = self._retried_s = 0.0
        self._misses = 0
        self._last_miss = ""

    def obtain(self, instance: Any, family: str, patience: Patience) -> str:
        """Has the answer made. Returns why there is none, or else nothing.

        Raises `JudgeError` if the reference fails where its cost is no excuse.
        """
        problem = self._problem
        try:
            problem.answer_within(instance, 0)
            return ""
        except NoReference:
            return "there is no reference"
        except Unaffordable:
            pass
        exact = extent_of(problem.render(instance), problem.size(instance))
        extent, own = exact.rounded(), self._families[family]
        if not (limit_s := self._limit_s(extent, own, patience)):
            return self._last_miss
        began = time.monotonic()
        try:
            problem.answer_within(instance, limit_s)
        except (Unaffordable, ReferenceCrashed) as error:
            if not self._is_excused(error, exact):
                raise
            self._wasted_s += min(time.monotonic() - began, 2 * limit_s)
            self._misses += 1
            self._last_miss = error.message
            own.missed(extent)
            self._all.missed(extent)
            return error.message
        seconds = min(time.monotonic() - began, limit_s)
        self._start_s = min(self._start_s, seconds) if self._most else seconds
        self._learn(own, exact, seconds)
        return ""

    def obtain_together(self, cases: Sequence[tuple[Any, str]]) -> None:
        """Has the quick answers made in one go. Each instance comes with its family."""
        if self._most is None or not cases[1:]:
            return
        problem, quick = self._problem, []
        for instance, family in cases:
            exact = extent_of(problem.render(instance), problem.size(instance))
            if exact.is_short and not self._all.has_missed_below(exact):
                quick.append((instance, family, exact))
        times_s = problem.answer_together([instance for instance, _, _ in quick])
        for (_, family, exact), seconds in zip(quick, times_s, strict=False):
            if seconds is not None:
                self._learn(self._families[family], exact, seconds + self._start_s)

    def _learn(self, own: _Experience, exact: Extent, seconds: float) -> None:
        extent = exact.rounded()
        own.answered(extent, seconds)
        self._all.answered(extent, seconds)
        if not (self._most and exact.within(self._most)):
            self._most = Extent(*map(max, exact, self._most or exact))

    def answer(self, instance: Any, family: str, patience: Patience) -> bytes | None:
        """None if there is none to be had."""
        if not self.obtain(instance, family, patience):
            with suppress(Unaffordable):
                return self._problem.answer_within(instance, 0)
        return None

    def _limit_s(self, extent: Extent, own: _Experience, patience: Patience) -> float:
        """0 if it is not worth a try."""
        if self._is_suspect(extent):
            return INSISTING.longest_s
        if patience.spare_s == math.inf:
            return patience.longest_s
        needed_s = own.needed_s(extent) or self._all.needed_s(extent) or self._start_s
        short_s = min(max(_SHORT_S, _MARGIN * needed_s), INSISTING.longest_s)
        if not self._misses:  # So far it may be a reference that can answer anything.
            brief = patience is SEARCHING and extent.is_short and self._most
            return max(short_s, 1 if brief else patience.longest_s)
        elapsed_s = time.monotonic() - self._began
        left_s = patience.spare_s + patience.share * elapsed_s - self._wasted_s
        if self._most is None and extent.is_trivial:
            return short_s
        if own.is_hopeless(extent) or self._all.is_hopeless(extent):
            if self._retried_s + short_s > _RETRIES * patience.share * elapsed_s:
                return 0
            self._retried_s += short_s
            return short_s
        if left_s > 0:
            return max(short_s, min(patience.longest_s, left_s / 4))
        if own.needed_s(extent) is None and self._all.has_missed_below(extent):
            return 0
        far = self._most is not None and extent.size > 4 * self._most.size + 8
        overdrawn = -left_s > patience.spare_s + patience.share * elapsed_s
        return 0 if far or (overdrawn and own.has_missed_below(extent)) else short_s

    def _is_suspect(self, extent: Extent) -> bool:
        """One that answers nothing, however small, may be slow to start or may never end."""
        cheap = extent.is_trivial and extent.magnitude <= 1
        return self._most is None and cheap and self._misses >= _MISSES_TO_SUSPECT

    def _is_excused(self, error: Unaffordable | ReferenceCrashed, extent: Extent) -> bool:
        if isinstance(error, Unaffordable):
            return not self._is_suspect(extent)
        if extent.is_trivial:
            return False
        if error.of_stack:
            return True
        # Its arrays may be too short. Only where the input is known to be valid is that likely.
        most = self._most
        beyond = most and (extent.size > most.size or extent.magnitude > most.magnitude)
        return self._problem.validates and (bool(beyond) if most else not extent.is_short)
