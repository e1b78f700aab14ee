"""Deals waiting cases out in batches that about fill one slice of a worker's time."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping

from pipeline.judging.tasks import Outcome
from pipeline.model.cases import Case, hashes_in

_BATCH_BYTES = 4 << 20


class Backlog:
    """Reads `cases` no sooner than need be. `lengths` are those of their files, by hash.

    A batch has the `fewest` cases even if they do not seem to fit, since they may share a start.
    """

    def __init__(
        self,
        cases: Iterable[Case],
        batch_size: int = 16,
        lengths: Mapping[str, int] = {},
        fewest: int = 1,
    ) -> None:
        self.stop_after = math.inf
        """No case at a later position is dealt."""
        self.skips: Callable[[Case], bool] | None = None
        """Tells the cases that count as dealt without being run."""
        self.done_elsewhere: set[int | None] = set()
        """The positions that its solver has run as another's peer. They count as dealt too."""
        self.dealt = 0
        self._fresh = iter(cases)
        self._drained = False
        self._returned: deque[Case] = deque()
        self._batch_size, self._fewest = max(batch_size, fewest), fewest
        self._cases_a_second = 0.0
        self._lengths = lengths

    @property
    def empty(self) -> bool:
        return self._drained and not self._returned

    def take(self, most: float = math.inf, least_s: float = 0.0) -> list[Case]:
        """More than `most` only if those are known to take less than `least_s`."""
        cases: list[Case] = []
        most = max(most, int(least_s * self._cases_a_second))
        room, count = _BATCH_BYTES, min(most, self._batch_size)
        while len(cases) < count and room > 0 and (case := self._next()):
            if case.position in self.done_elsewhere or (self.skips and self.skips(case)):
                self.dealt += 1
                continue
            cases.append(case)
            if case.input_hash:
                room -= sum(self._lengths.get(digest, 0) for digest in hashes_in([case]))
        self.dealt += len(cases)
        return cases

    def done(self, dealt: int, outcome: Outcome, slice_s: float) -> None:
        """Takes back what there was no time for, and learns how many cases fit."""
        rest = outcome.rest
        self._returned.extendleft(reversed(rest))
        self.dealt -= len(rest)
        finished = dealt - len(rest)
        self._cases_a_second = finished / max(outcome.seconds, 1e-3)
        fitting = int(0.9 * slice_s * self._cases_a_second)
        self._batch_size = max(self._fewest, min(fitting, 8 * finished))

    def _next(self) -> Case | None:
        while self._returned:
            if ((returned := self._returned.popleft()).position or 0) <= self.stop_after:
                return returned
        if (case := next(self._fresh, None)) and (case.position or 0) <= self.stop_after:
            return case
        self._drained, self._fresh = True, iter(())
        return None
