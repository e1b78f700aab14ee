"""The source that runs every input of the tiniest sizes, from where the last hunt left off."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from pipeline.model.cases import Case
from pipeline.planning.fixed_plan import tiny_case
from pipeline.problems.problem import Problem
from pipeline.search.carried import Finished
from pipeline.search.loop import SliceOutcome, Work
from pipeline.search.sources.cases import Cases, Listed
from pipeline.search.sources.recipes import spread


def describe_tiny(problem: Problem, size: int, seen: int) -> str:
    tiny = problem.tiny_cases[size]
    part = "all" if seen >= tiny.count else f"{seen:,} of"
    symmetry = f", up to {tiny.symmetry}" if tiny.symmetry else ""
    return f"{part} {tiny.count:,} of size {size}{symmetry}"


def tiniest(problem: Problem, start: int) -> Iterator[Case]:
    """Size by size."""
    for size, tiny in sorted(problem.tiny_cases.items()):
        yield from (tiny_case(size, index) for index in spread(tiny.count, start))


class TinyInputs(Cases):
    """A size that no hunt has begun `before` is taken in the order that `start` gives."""

    def __init__(
        self, problem: Problem, sizes: range, start: int, before: Mapping[int, Finished]
    ) -> None:
        self._problem, self._before = problem, before
        self._finished = dict(before)
        self._places: dict[str, tuple[int, int]] = {}
        """The size and the place in its order of each case that is dealt, by name."""
        self._ahead = defaultdict[int, dict[int, bool]](dict)
        """By size, the places that are done with and wait for an earlier one. True if passed."""
        self._stuck: set[int] = set()
        """The sizes with a case that failed, was not checked or was given up."""
        super().__init__("every tiny case", self._cases(sizes, start), describe=self._describe)

    @property
    def finished(self) -> Mapping[int, Finished]:
        """Each size up to its first valid case that has not passed with a checked answer."""
        return self._finished

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        super().done(work, outcome)
        assert isinstance(work, Listed)
        rest, ran = {each.name for each in outcome.rest}, {each.name for each in outcome.records}
        unsettled = {each.name for each in outcome.records if each.symptom or each.doubt}
        for name in (each.name for each in work.cases if each.name not in rest):
            size, place = self._places.pop(name)
            if outcome.gave_up or outcome.counts.doubted or name in unsettled:
                self._stuck.add(size)
            elif size not in self._stuck:
                self._ahead[size][place] = name in ran
        for size, ahead in self._ahead.items():
            start, cases, passed = self._finished[size]
            while cases in ahead:
                cases, passed = cases + 1, passed + ahead.pop(cases)
            self._finished[size] = Finished(start, cases, passed)

    def _cases(self, sizes: range, start: int) -> Iterator[Case]:
        for size in sorted(each for each in self._problem.tiny_cases if each in sizes):
            before = self._finished.setdefault(size, Finished(start))
            order = spread(self._problem.tiny_cases[size].count, before.start, before.cases)
            for place, index in enumerate(order, before.cases):
                case = tiny_case(size, index)
                self._places[case.name] = size, place
                yield case

    def _describe(self, seen: Counter[int], families: Collection[str]) -> str:
        earlier = Counter({size: each.passed for size, each in self._before.items()})
        totals = sorted((earlier + seen).items())
        text = "; ".join(describe_tiny(self._problem, *each) for each in totals)
        return f"with {earlier.total():,} of earlier runs, {text}" if earlier.total() else text
