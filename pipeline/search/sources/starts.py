"""Which cases of the corpus a new lineage of mutants begins with."""

from collections.abc import Sequence
from random import Random

from pipeline.model.cases import Case
from pipeline.model.records import CorpusEntry
from pipeline.search.corpus import Corpus
from pipeline.search.feedbacks import BRANCHES, CPU_TIME, TOTAL_COUNT, Feedback

STARTS = 4
"""Of each sort, for a new lineage of mutants."""
QUICK_S = 0.06
"""A climb from a slower case would take too few steps to get anywhere."""
_TIMED_ABOVE_S = 0.015
"""The counting build may not get to the end of a slower case."""


def best_quick(feedback: Feedback, corpus: Corpus, seed: int) -> list[Case]:
    quick = [each for each in corpus.of(feedback) if each.wall_s <= QUICK_S]
    return [max(quick, key=lambda each: (each.score, each.case.size or 0)).case] if quick else []


def slowest(least_s: float, corpus: Corpus, seed: int) -> list[Case]:
    slow = [each for each in corpus.of(CPU_TIME) if each.score >= least_s]
    return [max(slow, key=lambda each: each.score).case] if slow else []


def best_near(size: int, entries: Sequence[CorpusEntry]) -> list[Case]:
    """A niche ends in its octave of sizes, as the problem measures an input."""

    def rank(entry: CorpusEntry) -> tuple[int, float]:
        return abs(int(entry.niche.split()[-1]) - size.bit_length()), -entry.score

    return [each.case for each in sorted(entries, key=rank)[:1]]


def on_rare_branches(corpus: Corpus, seed: int) -> list[Case]:
    """Some by chance, and then those that were found last, and so were the hardest to find."""
    cases = list(dict.fromkeys(each.case for each in corpus.of(BRANCHES)))
    earlier, latest = cases[: -2 * STARTS], cases[-2 * STARTS :]
    return [*Random(seed).sample(earlier, min(len(earlier), 2 * STARTS)), *latest]


def beyond_counting(corpus: Corpus, seed: int) -> list[Case]:
    """Time is climbed on only where there are no counts, or a climb on them has grown too slow."""
    if not (counted := corpus.of(TOTAL_COUNT)):
        return best_quick(CPU_TIME, corpus, seed)
    costliest = max(counted, key=lambda each: each.score)
    return [costliest.case] if costliest.wall_s > _TIMED_ABOVE_S else []
