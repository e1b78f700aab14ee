"""The source that draws more cases like those on which the solver is nearest to its time limit."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pipeline.model.cases import Case
from pipeline.planning.fixed_plan import Families, overlap
from pipeline.search.corpus import Corpus
from pipeline.search.feedbacks import SLOW
from pipeline.search.loop import SliceOutcome, Work
from pipeline.search.sources.base import Source
from pipeline.search.sources.cases import Listed
from pipeline.search.sources.recipes import Recipes

_NEAR = 0.15
"""The least share of the limit."""
_LARGER_BY = 0.25


@dataclass(eq=False)
class LikeTheSlowest(Source):
    """The family stays, and the size too or a little more. The other parts are drawn anew."""

    recipes: Recipes
    families: Families
    limit_s: float

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        near = (each for each in corpus.of(SLOW) if each.score >= _NEAR * self.limit_s)
        if not (slow := [each for each in near if each.case.family in self.families]):
            return None
        like = Random(seed).choices(slow, [each.score**2 for each in slow])[0].case
        sizes, size = self.families[like.family], like.size or 0
        larger = range(size, int(size * (1 + _LARGER_BY)) + 2)
        cases = [self.recipes.draw(like.family, sizes and (overlap(sizes, larger) or sizes))]
        return Listed(cases), cases

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        """The corpus has all that it goes by."""
