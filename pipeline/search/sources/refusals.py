"""The sources for a problem with a rule that most drawn inputs break."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.planning.fixed_plan import Families
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.search.feedbacks import Feedback, Observation
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.cases import Cases, Listed
from pipeline.search.sources.recipes import Recipes

_SIZES = slice(3, 12), slice(3, 32), slice(12, 64)
"""The very smallest inputs keep any rule by chance."""
_FIRST_SIZES, _LEARNING_ROUNDS = slice(8, 14), 4
_LONG_BYTES = 255
_MOST_WORTH = 8
"""If only one family gets through. Where all do alike, the other sources draw much the same."""
_PROVEN, _LARGEST_SHARE = 2, 0.15
"""Once so many draws of a family have got through, this share of them is of the largest size."""


class Lengths(Feedback):
    """Gives a lineage a parent of each length, so that the longest always has shorter kin.

    Of the long ones, that with the most different tokens stays: a copy of a row adds no work.
    """

    name = "length"
    by_branch = True

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        data = trial.input.data
        variety = len(set(data.split())) if len(data) > _LONG_BYTES else 0
        return None if trial.refusal else (len(data).bit_length(), variety)


class ShortOnes(Feedback):
    """Keeps every short start, even one that is passed over: its copies need not be."""

    name = "short"

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        return (None, 0) if len(trial.input.data) <= _LONG_BYTES else None


def first_try(problem: Problem, case: Case) -> Input | None:
    """The input of a recipe, if the first attempt at it is valid and has something to it."""
    attempts = problem.generators[case.family].attempts(case.size, case.seed or 0)
    try:
        if len((first := next(iter(attempts))).data.split()) < (case.size or 0):
            return None  # With next to nothing in its lists, it keeps any rule.
        first.family = case.family
        return problem.validity.admit(first)
    except (InvalidInput, JudgeError):
        return None


class Admitted(Cases):
    """Draws most from the families that keep the rule, such as cliques where friends of friends
    are friends. Elsewhere a refused draw is made ever plainer, and little of its family is left."""

    def __init__(self, name: str, recipes: Recipes, families: Families, seed: int) -> None:
        self._tried, self._passed = Counter[str](), Counter[str]()
        self._sizes = {name: sizes for name, sizes in families.items() if sizes}
        super().__init__(
            name, self._draws(recipes, Random(seed)), worth=_MOST_WORTH, after_refusals=True
        )

    def _draws(self, recipes: Recipes, random: Random) -> Iterator[Case]:
        for name, sizes in self._sizes.items():
            yield recipes.draw(name, sizes[_FIRST_SIZES] or sizes)
        while self._sizes:
            weights = [rate**2 for rate in self._rates()]
            for name in random.choices(list(self._sizes), weights, k=8):
                is_largest = self._passed[name] >= _PROVEN and random.random() < _LARGEST_SHARE
                part = slice(-1, None) if is_largest else random.choice(_SIZES)
                yield recipes.draw(name, self._sizes[name][part] or self._sizes[name])

    def _rates(self) -> list[float]:
        return [(self._passed[each] + 0.5) / (self._tried[each] + 1) for each in self._sizes]

    def listed(self, cases: Sequence[Case]) -> Listed:
        return _FirstTries(cases)

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        assert isinstance(work, Listed)
        tried = {*work.cases} - {*outcome.rest}
        if self._tried.total() < _LEARNING_ROUNDS * len(self._sizes):
            outcome.probes += len(tried)  # So its share does not fall while it learns.
        self._tried.update(each.family for each in tried)
        self._passed.update(each.family for each in outcome.records)
        if len(self._tried) == len(self._sizes):
            shares = [self._passed[name] / tried for name, tried in self._tried.items()]
            self.worth = 1 + (_MOST_WORTH - 1) * (max(shares) - fmean(shares)) ** 2
        super().done(work, outcome)


class _FirstTries(Listed):
    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        return _FirstTrySupply(judge, [task.solver], self.cases, task.files, task.executor.start)


class _FirstTrySupply(CaseSupply):
    def _make(self, case: Case) -> Input | None:
        input = first_try(self._problem, case)
        return input if input and self._is_taken(self._problem.size(input)) else None
