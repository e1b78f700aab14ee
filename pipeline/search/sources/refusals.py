"""The sources for a problem with a rule that most drawn inputs break."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from pipeline.judging.judge import Judge
from pipeline.judging.supply import CaseSupply
from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.planning.fixed_plan import Families
from pipeline.problems.input import Input
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem
from pipeline.search.feedbacks import Feedback, Observation
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.sources.cases import Cases, Listed
from pipeline.search.sources.recipes import Recipes

_SIZES = slice(3, 12), slice(3, 32), slice(12, 64)
"""The very smallest inputs keep any rule by chance."""


class Lengths(Feedback):
    """Gives a lineage a parent of each length, so that the longest always has shorter kin."""

    name = "length"
    by_branch = True

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        return None if trial.refusal else (len(trial.input.data).bit_length(), 0)


def growers_of(problem: Problem) -> Sequence[Mutator]:
    return problem.growers


def gets_through(problem: Problem, case: Case) -> bool:
    """Whether the first attempt at a recipe is valid, and has something to it."""
    attempts = problem.generators[case.family].attempts(case.size, case.seed or 0)
    try:
        if len((first := next(iter(attempts))).data.split()) < (case.size or 0):
            return False  # With next to nothing in its lists, it keeps any rule.
        problem.validity.admit(first)
    except (InvalidInput, JudgeError):
        return False
    return True


class Admitted(Cases):
    """Draws most from the families that keep the rule, such as cliques where friends of friends
    are friends. Elsewhere a refused draw is made ever plainer, and little of its family is left."""

    def __init__(self, name: str, recipes: Recipes, families: Families, seed: int) -> None:
        self._tried, self._passed = Counter[str](), Counter[str]()
        draws = self._draws(recipes, families, Random(seed))
        super().__init__(name, draws, worth=1.5, after_refusals=True)

    def _draws(self, recipes: Recipes, families: Families, random: Random) -> Iterator[Case]:
        ranges = {name: sizes for name, sizes in families.items() if sizes}
        while ranges:
            rates = [(self._passed[each] + 0.5) / (self._tried[each] + 1) for each in ranges]
            for name in random.choices(list(ranges), [rate**2 for rate in rates], k=8):
                yield recipes.draw(name, ranges[name][random.choice(_SIZES)] or ranges[name])

    def listed(self, cases: Sequence[Case]) -> Listed:
        return _FirstTries(cases)

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        assert isinstance(work, Listed)
        tried = {*work.cases} - {*outcome.rest}
        outcome.probes += len(tried)  # So its share does not fall while it learns.
        self._tried.update(each.family for each in tried)
        self._passed.update(each.family for each in outcome.records)
        super().done(work, outcome)


class _FirstTries(Listed):
    def supply(self, judge: Judge, task: Slice) -> CaseSupply:
        return _FirstTrySupply(judge, [task.solver], self.cases, task.files, task.executor.start)


class _FirstTrySupply(CaseSupply):
    def _make(self, case: Case) -> Input | None:
        return super()._make(case) if gets_through(self._problem, case) else None
