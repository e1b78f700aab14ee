"""Small inputs drawn by Hypothesis, which leans toward edges that plain draws rarely hit."""

import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pipeline.files.cache import cache_folder
from pipeline.judging.judge import Judge
from pipeline.judging.supply import Proposal
from pipeline.judging.tasks import SLICE_S
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.search.corpus import Corpus
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.base import Source

_DRAWING_S = SLICE_S / 2


@dataclass(eq=False)
class Examples(Source):
    sizes: range
    exhausted: bool = False

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        return None if self.exhausted else (_Drawing(self.sizes, seed), ())

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        self.exhausted = not outcome.state


@dataclass(frozen=True)
class _Drawing:
    sizes: range
    seed: int
    family: str = "hypothesis"

    def supply(self, judge: Judge, task: Slice) -> "_Drawn":
        return _Drawn(judge.problem(task.solver), self.sizes, self.seed)

    def after(self, error: Exception) -> tuple[Case | None, Sequence[Case]]:
        return None, ()


class _Stop(BaseException):
    """Hypothesis would take any `Exception` for a finding, and draw the case again."""

    def __init__(self, error: Exception | None = None) -> None:
        self.error = error


class _Drawn:
    """Hypothesis calls back and cannot be asked, so a slice's inputs are all drawn first."""

    def __init__(self, problem: Problem, sizes: range, seed: int) -> None:
        self._problem, self._sizes = problem, sizes
        self._ready: deque[Proposal] = deque()
        self._until: float | None = None
        self._has_more = False
        if not (problem.examples and (strategy := problem.examples(sizes)) is not None):
            return
        import hypothesis
        from hypothesis.configuration import set_hypothesis_home_dir

        set_hypothesis_home_dir(cache_folder() / "hypothesis")
        settings = hypothesis.settings(
            max_examples=10**9,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        try:
            hypothesis.seed(seed)(settings(hypothesis.given(strategy)(lambda x: self._add(x))))()
        except _Stop as stop:
            if stop.error:
                raise stop.error from None
            self._has_more = True

    @property
    def is_dry(self) -> bool:
        return not self._ready

    def peek(self, deadline: float) -> Sequence[Proposal]:
        return list(self._ready)

    def used(self, trial: Trial) -> None:
        self._ready.popleft()

    def close(self, outcome: SliceOutcome) -> None:
        outcome.state = self._has_more or bool(self._ready)

    def _add(self, drawn: Input) -> None:
        self._until = self._until or time.monotonic() + _DRAWING_S  # Its first draw can be slow.
        try:
            with suppress(InvalidInput):
                input = self._problem.validity.admit(drawn)
                if self._problem.size(input) in self._sizes:
                    self._ready.append(Proposal(input))
        except Exception as error:
            raise _Stop(error) from None
        if time.monotonic() > self._until:
            raise _Stop
