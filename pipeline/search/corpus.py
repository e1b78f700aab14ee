"""The cases that a hunt's feedbacks have found worth keeping."""

from collections import defaultdict
from collections.abc import Sequence

from pipeline.model.records import CorpusEntry
from pipeline.search.feedbacks import Feedback


class Corpus:
    """Holds the best case of each niche of each feedback."""

    def __init__(self, feedbacks: Sequence[Feedback]) -> None:
        self._feedbacks = {each.name: each for each in feedbacks}
        self._niches: dict[str, dict[str, CorpusEntry]] = defaultdict(dict)

    def add(self, entry: CorpusEntry) -> bool:
        """Whether it is kept: it opens a niche, or beats its best by more than noise."""
        feedback, niches = self._feedbacks[entry.feedback], self._niches[entry.feedback]
        if held := niches.get(entry.niche):
            kept = entry.score > held.score + feedback.noise * abs(held.score)
        else:
            kept = len(niches) < feedback.niches
        if kept:
            niches[entry.niche] = entry
        return kept

    def of(self, feedback: Feedback) -> list[CorpusEntry]:
        return list(self._niches[feedback.name].values())

    def hashes(self) -> set[str]:
        """Of the inputs that have no recipe."""
        return {
            each.case.input_hash for niches in self._niches.values() for each in niches.values()
        }
