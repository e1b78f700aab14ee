"""Deals a fixed plan out to the workers in batches."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from pipeline.judging.batch import Batch
from pipeline.judging.tasks import SLICE_S, Outcome, ReadFiles, Task
from pipeline.model.cases import Case, hashes_in
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.backlog import Backlog
from pipeline.planning.fixed_plan import Plan
from pipeline.problems.references.costs import Budget
from pipeline.runs.early_stop import EarlyStop
from pipeline.store.answers import StoredAnswers

_SORTED_UP_TO = 20_000
_TASKS_A_SECOND = 100
"""Each costs this process time, a few ms through Dask, so many workers get longer slices."""
JUDGE_ERRORS_IN_A_ROW = 3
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
    """A list of tasks as a schedule. `load` gives a task its files, once its turn has come."""

    def __init__(self, tasks: Sequence[Task], load: Callable[[Task], Task] | None = None) -> None:
        self._tasks = map(load, tasks) if load else iter(tasks)
        self._total, self._done = len(tasks), 0

    def progress(self, label: str, unit: str) -> Progress:
        return Progress(label, self._total, lambda: self._done, unit)

    def next_task(self, slots: int) -> Task | None:
        return next(self._tasks, None)

    def done(self, task: Task, outcome: Outcome) -> None:
        self._done += 1


@dataclass(slots=True)
class PlanLeft:
    """What is left of a plan for one solver, or for the two of a comparison."""

    solver: Solver
    rival: Solver | None
    backlog: Backlog
    total: int
    remember: bool
    early_stop: EarlyStop | None = None
    answers: StoredAnswers | None = None
    judge_errors: int = 0

    @property
    def is_broken(self) -> bool:
        return self.judge_errors >= JUDGE_ERRORS_IN_A_ROW

    @property
    def left(self) -> int:
        return 0 if self.backlog.empty else self.total - self.backlog.dealt


def remaining(
    plan: Plan,
    done: Iterable[int],
    lengths: Mapping[str, int],
    largest_first: bool,
    end: int,
    start: int = 0,
) -> tuple[Iterator[Case], int]:
    """The cases from the position `start` up to `end` that are not done, and their count.

    With the largest first, no core is left idle at the end while another finishes a long case.
    """
    window = range(start, min(end, len(plan)))
    finished = {position for position in done if position in window}
    cases = (plan.case(position) for position in window if position not in finished)
    left = len(window) - len(finished)
    if not largest_first or len(plan) > _SORTED_UP_TO:
        return cases, left

    def in_order() -> Iterator[Case]:
        yield from sorted(cases, key=lambda case: -(case.size or lengths.get(case.input_hash, 0)))

    return in_order(), left


@dataclass(slots=True)
class FixedSchedule:
    """One solver after another, which keeps its launcher busy, on all workers at once."""

    plans: Mapping[int, PlanLeft]
    """By the solver's id."""
    read: ReadFiles
    start: Start = Start.FRESH
    stop_at_failure: bool = False
    deadline: float = math.inf
    budget: Budget | None = None

    @property
    def left(self) -> int:
        return sum(plan.left for plan in self.plans.values())

    def progress(self, label: str) -> Progress:
        total = self.left
        return Progress(label, total, lambda: total - self.left)

    def next_task(self, slots: int) -> Task | None:
        if (left_s := self.deadline - time.monotonic()) < 0:
            return None
        share, fair_s = max(1, self.left // (2 * slots)), slots / _TASKS_A_SECOND
        plans = list(self.plans.values())
        if self.deadline < math.inf:  # The time must not all go to the first solver.
            plans.sort(key=lambda plan: -plan.left)
        for plan in plans:
            if cases := plan.backlog.take(share, least_s=fair_s / 4):
                return Batch(
                    solver=plan.solver,
                    budget=self.budget,
                    rival=plan.rival,
                    cases=cases,
                    files=self.read(hashes_in(cases)),
                    answers=plan.answers.of(cases) if plan.answers else {},
                    start=self.start,
                    remember=plan.remember,
                    stop_at_failure=self.stop_at_failure,
                    slice_s=max(SLICE_S, min(fair_s, left_s)),
                )
        return None

    def done(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Batch)
        plan = self.plans[task.solver.id]
        plan.backlog.done(len(task.cases), outcome, task.slice_s)
        if plan.early_stop:
            plan.early_stop.learn(outcome.records)
        for record in outcome.records:
            plan.judge_errors = plan.judge_errors + 1 if record.verdict == Verdict.JE else 0
            backlog = self.plans.get(record.solver, plan).backlog  # A rival has none of its own.
            if backlog is not plan.backlog:
                backlog.done_elsewhere.add(record.position)
            if record.symptom and self.stop_at_failure:
                backlog.stop_after = min(backlog.stop_after, record.position or 0)
        if plan.is_broken:
            plan.backlog.stop_after = -1
