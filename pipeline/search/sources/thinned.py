"""The source that has the reference check a large input, by leaving it few queries.

An "infinity" or a table that is too small gives a wrong answer only where the answer is large, and
so beyond a brute force. But that is often quick once one of two counts is tiny.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pipeline.judging.supply import Proposal
from pipeline.judging.trial import Trial
from pipeline.model.cases import VARIANT, Case
from pipeline.model.errors import InvalidInput, JudgeError, Unaffordable
from pipeline.model.facts import Start
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import HUNT_BUDGET
from pipeline.search.corpus import Corpus
from pipeline.search.executors import Run
from pipeline.search.feedbacks import UNCHECKED
from pipeline.search.loop import SliceOutcome, Work
from pipeline.search.sources.base import Source
from pipeline.search.sources.cases import Repeated

_AFTER_A_MISS = 8
"""If the reference misses a thinned input too, the next is smaller by this factor."""
_MOST_MISSES = 2


@dataclass(eq=False)
class Thinned(Source):
    """Takes the unchecked cases, those on which the solver printed the largest numbers first."""

    def __post_init__(self) -> None:
        self.executor = _Thinning()
        self._tried: set[Case] = set()
        self._missed_sizes: list[int] = []

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        left = [
            each
            for each in corpus.of(UNCHECKED)
            if each.case not in self._tried
            and all(_AFTER_A_MISS * (each.case.size or 0) <= size for size in self._missed_sizes)
        ]
        if not left or len(self._missed_sizes) >= _MOST_MISSES:
            return None
        case = max(left, key=lambda each: (each.score, each.case.size or 0)).case
        self._tried.add(case)
        return Repeated([case], VARIANT), [case]

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        assert isinstance(work, Repeated)
        if not outcome.sizes:
            self._missed_sizes.append(work.cases[0].size or 0)


class _Thinning(NamedTuple):
    """A thinned input that passes gets no row, since it does not show that its size is checked."""

    name: str = "thinned"
    start: Start = Start.FRESH

    def trials(self, run: Run, proposals: Sequence[Proposal]) -> Iterator[Trial]:
        judge, problem, input = run.judge, run.judge.problem(run.solver), proposals[0].input
        problem.oracle.adopt(input, Unaffordable("the reference could not afford it before"))
        whole = judge.run_one(run.solver, input)
        if whole.symptom or not (thin := _answered(problem, whole)):
            yield whole
        elif (trial := judge.run_one(run.solver, thin)).symptom:
            yield trial
        else:
            yield Trial(Verdict.AC, Finding(), thin)


def _answered(problem: Problem, whole: Trial) -> Input | None:
    """The oracle learns nothing of its cost, which says nothing of other inputs of that size."""
    with suppress(InvalidInput, JudgeError):
        run, thinner = whole.execution, problem.thinner
        if run and thinner and (thin := thinner(whole.input, run.stdout)):
            thin.family = VARIANT
            thin = problem.validity.admit_change(whole.input, thin)
            problem.oracle.answer(thin, HUNT_BUDGET.longest_s)
            return thin
    return None
