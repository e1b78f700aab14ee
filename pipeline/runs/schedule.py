"""Deals a fixed plan out to the workers in batches."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from pipeline.judging.tasks import Batch, Outcome, Pace, ReadFiles, Task, hashes_in
from pipeline.model.cases import Case
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.fixed_plan import Plan

_SORTED_UP_TO = 20_000
_BATCH_BYTES = 4 << 20
_JUDGE_ERRORS_IN_A_ROW = 3
"""After this many, the problem's programs are taken to be broken for every case."""


@dataclass(frozen=True, slots=True)
class Progress:
    """What a progress bar shows."""

    label: str
    total: float
    read: Callable[[], float]
    unit: str = "case"


class Schedule(Protocol):
    def next_task(self, slots: int) -> Task | None:
        """None if there is nothing to do until a task that is under way has finished."""

    def done(self, task: Task, outcome: Outcome) -> None:
        """Learns from an outcome. Saving it is the caller's job."""


class Queue:
    """A list of tasks as a schedule."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._tasks = iter(tasks)
        self._total, self._done = len(tasks), 0

    def progress(self, label: str, unit: str) -> Progress:
        return Progress(label, self._total, lambda: self._done, unit)

    def next_task(self, slots: int) -> Task | None:
        return next(self._tasks, None)

    def done(self, task: Task, outcome: Outcome) -> None:
        self._done += 1


@dataclass(slots=True)
class Backlog:
    """What is left of a plan for one solver, or for the two of a comparison."""

    solver: Solver
    rival: Solver | None
    fresh: Iterator[Case]
    left: int
    remember: bool
    stop_after: float = math.inf
    """No case at a later position is started."""
    returned: deque[Case] = field(default_factory=deque)
    pace: Pace = field(default_factory=Pace)
    judge_errors: int = 0

    def take(self) -> Case | None:
        while self.returned:
            if ((case := self.returned.popleft()).position or 0) <= self.stop_after:
                return case
        if (next_case := next(self.fresh, None)) and (next_case.position or 0) <= self.stop_after:
            return next_case
        self.left, self.fresh = 0, iter(())
        return None


def remaining(
    plan: Plan, done: Iterable[int], lengths: Mapping[str, int], largest_first: bool
) -> tuple[Iterator[Case], int]:
    """The cases that are not done, and their count.

    With the largest first, no core is left idle at the end while another finishes a long case.
    """
    finished = set(done)
    cases = (plan.case(position) for position in range(len(plan)) if position not in finished)
    left = len(plan) - len(finished)
    if not largest_first or len(plan) > _SORTED_UP_TO:
        return cases, left

    def in_order() -> Iterator[Case]:
        yield from sorted(cases, key=lambda case: -(case.size or lengths.get(case.input_hash, 0)))

    return in_order(), left


class FixedSchedule:
    """One solver after another, which keeps its launcher busy, on all workers at once."""

    def __init__(
        self,
        backlogs: Sequence[Backlog],
        read: ReadFiles,
        lengths: Mapping[str, int],
        *,
        warm: bool = False,
        stop_at_failure: bool = False,
        deadline: float = math.inf,
    ) -> None:
        self._backlogs = {backlog.solver.id: backlog for backlog in backlogs}
        self._read = read
        self._lengths = lengths
        self._warm = warm
        self._stop_at_failure = stop_at_failure
        self._deadline = deadline

    @property
    def left(self) -> int:
        return sum(backlog.left for backlog in self._backlogs.values())

    def progress(self, label: str) -> Progress:
        total = self.left
        return Progress(label, total, lambda: total - self.left)

    def next_task(self, slots: int) -> Task | None:
        if time.monotonic() > self._deadline:
            return None
        share = max(1, self.left // (2 * slots))
        backlogs = list(self._backlogs.values())
        if self._deadline < math.inf:  # The time must not all go to the first solver.
            backlogs.sort(key=lambda backlog: -backlog.left)
        for backlog in backlogs:
            if cases := self._fill(backlog, min(backlog.pace.cases, share)):
                return Batch(
                    solver=backlog.solver,
                    rival=backlog.rival,
                    cases=cases,
                    files=self._read(hashes_in(cases)),
                    warm=self._warm,
                    remember=backlog.remember,
                    stop_at_failure=self._stop_at_failure,
                )
        return None

    def done(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Batch)
        backlog = self._backlogs[task.solver.id]
        backlog.pace.learn(len(task.cases) - len(outcome.rest), outcome.seconds)
        backlog.returned.extendleft(reversed(outcome.rest))
        backlog.left += len(outcome.rest)
        for record in outcome.records:
            backlog.judge_errors = backlog.judge_errors + 1 if record.verdict == Verdict.JE else 0
            if record.symptom and self._stop_at_failure:
                backlog.stop_after = min(backlog.stop_after, record.position or 0)
        if backlog.judge_errors >= _JUDGE_ERRORS_IN_A_ROW:
            backlog.stop_after = -1

    def _fill(self, backlog: Backlog, count: int) -> list[Case]:
        cases: list[Case] = []
        room = _BATCH_BYTES
        while len(cases) < count and room > 0 and (case := backlog.take()):
            cases.append(case)
            if case.input_hash:
                room -= self._lengths[case.input_hash] + self._lengths.get(case.answer_hash, 0)
        backlog.left = max(0, backlog.left - len(cases))
        return cases
