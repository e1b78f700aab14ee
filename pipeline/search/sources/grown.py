"""The source that grows large inputs out of small ones, where drawn ones break a hidden rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem
from pipeline.search.corpus import Corpus
from pipeline.search.feedbacks import Feedback, Observation
from pipeline.search.loop import SliceOutcome, Work
from pipeline.search.sources.mutants import Mutants

_REFUSED_SLICES = 4


class Lengths(Feedback):
    """Gives a lineage a parent of each length, so that the longest always has shorter kin."""

    name = "length"
    by_branch = True

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        return None if trial.refusal else (len(trial.input.data).bit_length(), 0)


def growers_of(problem: Problem) -> Sequence[Mutator]:
    return problem.growers


@dataclass(eq=False)
class Grown(Mutants):
    """It waits until the hunt has had a few slices in which most drawn inputs were refused."""

    refused_slices: int = 0

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        return super().next(corpus, seed) if self.refused_slices >= _REFUSED_SLICES else None

    def overhear(self, outcome: SliceOutcome) -> None:
        counts = outcome.counts
        self.refused_slices += counts.invalid + counts.refused >= max(1, counts.drawn)
