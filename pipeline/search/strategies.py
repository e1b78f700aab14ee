"""The strategies of a hunt. Each makes tasks, and keeps count of the time that they took."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from pipeline.judging.tasks import SLICE_S, Batch, BatchOutcome, Outcome, ReadFiles, Task
from pipeline.model.cases import Case, draw_bits, hashes_in
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.backlog import Backlog
from pipeline.search.climb import Climb, ClimbOutcome, ClimbState, Goal
from pipeline.search.examples import Examples
from pipeline.search.found import SearchOutcome
from pipeline.settings.units import sizes_text

_PATIENCE = 600
"""A climb that has not risen for this many steps starts again somewhere else."""
_BENEFIT = 3
"""Cases that a strategy is taken to have made before it is judged by how many it makes."""
_LEAST_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class HuntTarget:
    """What every strategy of one hunt needs."""

    solver: Solver
    seed: int
    read: ReadFiles
    stop_at_failure: bool
    sanitize: bool = False


class Strategy(ABC):
    def __init__(self, target: HuntTarget, name: str, share: float) -> None:
        self.target = target
        self.name = name
        self.share = share
        self.under_way = 0
        self.cases = 0
        self.seconds = 0.0
        self.begins = 0.0
        """It waits until the others are this far `due`."""
        self._slices = 0

    @property
    def due(self) -> float:
        """The strategy for which this is least has had least of its share."""
        return max(self.committed_s / self.share, self.begins)

    @property
    def committed_s(self) -> float:
        """Its time so far, and that of its tasks under way."""
        typical_s = self.seconds / self._slices if self._slices else SLICE_S
        return self.seconds + self.under_way * typical_s

    @abstractmethod
    def task(self) -> Task | None: ...

    def done(self, task: Task, outcome: Outcome) -> None:
        self.cases += len(outcome.records)
        self.cases += outcome.unrecorded if isinstance(outcome, SearchOutcome) else 0
        self.seconds += outcome.seconds
        self._slices += 1

    def covered(self, namesakes: Sequence[Self]) -> str:
        """In words, what all the strategies of its name have tried."""
        return ""

    def _next_seed(self, name: str) -> int:
        return draw_bits(self.target.seed, f"{name}/{self._slices}/{self.under_way}")


def _span(sizes: Counter[int], _: set[str]) -> str:
    return f"size {sizes_text(range(min(sizes), max(sizes) + 1))}"


class CaseStrategy(Strategy):
    """Runs the cases of an iterator, which is read no sooner than need be, and `after` another."""

    def __init__(
        self,
        target: HuntTarget,
        name: str,
        share: float,
        cases: Iterable[Case],
        start: Start = Start.REUSED,
        after: CaseStrategy | None = None,
        describe: Callable[[Counter[int], set[str]], str] = _span,
        lengths: Mapping[str, int] = {},
    ) -> None:
        super().__init__(target, name, share)
        self.sizes: Counter[int] = Counter()
        self.families: set[str] = set()
        self._after = after
        self._backlog = Backlog(cases, 16 if start or lengths else 1, lengths)
        self._start = start
        self._describe = describe
        self._asked = 0

    @property
    def due(self) -> float:
        """Where a validator refuses most of what is drawn, the time is better spent elsewhere."""
        made = (self.cases + _BENEFIT) / (self._asked + _BENEFIT)
        return super().due / max(made, _LEAST_SHARE)

    @property
    def finished(self) -> bool:
        return self._backlog.empty and not self.under_way

    def covered(self, namesakes: Sequence[Self]) -> str:
        sizes = sum((each.sizes for each in namesakes), Counter[int]())
        families = set().union(*(each.families for each in namesakes))
        return self._describe(sizes, families) if sizes else ""

    def task(self) -> Task | None:
        if self._after and not self._after.finished:
            return None
        if not (cases := self._backlog.take()):
            return None
        return Batch(
            solver=self.target.solver,
            cases=cases,
            files=self.target.read(hashes_in(cases)),
            start=self._start,
            stop_at_failure=self.target.stop_at_failure,
        )

    def done(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Batch)
        super().done(task, outcome)
        self._backlog.done(task, outcome)
        self._asked += len(task.cases) - len(
            outcome.rest if isinstance(outcome, BatchOutcome) else ()
        )
        self.families.update(record.family for record in outcome.records)
        self.sizes.update(record.size for record in outcome.records if record.size is not None)


class EarlierFailures(CaseStrategy):
    """Saved failures. One that the problem no longer accepts is nobody's fault."""

    def done(self, task: Task, outcome: Outcome) -> None:
        invalid = outcome.invalid if isinstance(outcome, BatchOutcome) else {}
        if invalid or any(record.verdict == Verdict.JE for record in outcome.records):
            outcome.notes.append(
                "some earlier failures no longer fit the problem, and were left out"
            )
        invalid.clear()
        outcome.records = [each for each in outcome.records if each.verdict != Verdict.JE]
        outcome.evidence = [each for each in outcome.evidence if each.record.verdict != Verdict.JE]
        super().done(task, outcome)


class ExamplesStrategy(Strategy):
    def __init__(self, target: HuntTarget, share: float, sizes: range) -> None:
        super().__init__(target, "Hypothesis", share)
        self._sizes = sizes
        self._more = True

    def task(self) -> Task | None:
        if not self._more or self.under_way:
            return None
        seed = self._next_seed(self.name)
        return Examples(solver=self.target.solver, sizes=self._sizes, seed=seed)

    def done(self, task: Task, outcome: Outcome) -> None:
        super().done(task, outcome)
        self._more = isinstance(outcome, SearchOutcome) and outcome.more


class ClimbStrategy(Strategy):
    """One climb after another, each from the cases that `starts` offers at the time."""

    def __init__(
        self, target: HuntTarget, goal: Goal, share: float, starts: Callable[[], Sequence[Case]]
    ) -> None:
        super().__init__(target, f"climbing toward {goal}", share)
        self.best: Outcome | None = None
        self._best_height = float("-inf")
        self._goal = goal
        self._starts = starts
        self._state: ClimbState | None = None
        self._possible = True

    def task(self) -> Task | None:
        if self.under_way or not self._possible:
            return None
        starts = () if self._state else self._starts()
        if not starts and not self._state:
            return None
        return Climb(
            solver=self.target.solver,
            files=self.target.read(hashes_in(starts)),
            goal=self._goal,
            seed=self._next_seed(f"{self.name}/{self.cases}"),
            starts=starts,
            state=self._state,
        )

    def done(self, task: Task, outcome: Outcome) -> None:
        super().done(task, outcome)
        state = outcome.state if isinstance(outcome, ClimbOutcome) else None
        self._possible = bool(state or outcome.records)
        self._state = state if state and state.stale < _PATIENCE else None
        if state and state.best and state.height > self._best_height:
            self.best, self._best_height = state.best, state.height

    def covered(self, namesakes: Sequence[Self]) -> str:
        sizes = sorted({each.best.records[0].size or 0 for each in namesakes if each.best})
        return f"size {', '.join(map(str, sizes))}" if sizes else ""
