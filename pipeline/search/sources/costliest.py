"""The source that climbs on recipes at small sizes, and runs the costliest at the largest.

A probe is a small input that is measured and not judged. The measure is the solver's counts, or its
CPU time where it has none.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from generators.choices import FREE, Choices
from pipeline.judging.counting import counts_on
from pipeline.judging.judge import Judge
from pipeline.judging.supply import Proposal
from pipeline.judging.tasks import SLICE_S
from pipeline.judging.trial import Trial
from pipeline.model.cases import CLIMB, Case, case_seed
from pipeline.model.counts import Counts, StillBuilding
from pipeline.model.errors import InvalidInput, JudgeError, NoSuchCase
from pipeline.model.facts import Start
from pipeline.search.carried import Carried
from pipeline.search.corpus import Corpus
from pipeline.search.loop import Slice, SliceOutcome, Work
from pipeline.search.ranking import Ranked, Ranking, Recipe, projected
from pipeline.search.sources.base import Source

_LEAST_SIZE = 8
_SAMPLE_RECIPES = 6
"""The sizes of the probes are settled on the first of so many that gives a valid input."""
_PROBE_BYTES, _PROBE_STEPS = 3000, 200_000
"""Counted probes are made larger until one passes either."""
_BARREN_SIZES = 3
"""If so many sizes gave no valid probe, larger ones would only cost more."""
_TIMED_DIVISOR = 10
_TIMED_STEP_S = 1e-4
_COUNT_NOISE, _TIME_NOISE = 0.05, 0.25
_STALE_STEPS = 500
_CARRIED, _CARRIED_UNRANKED = 16, 200
"""The next hunt measures each again, so that no old score stands in its way."""
_NEW_RECIPES = 0.4
"""The share of the steps that are no mutants."""
_WORTH, _FAR_WORTH = 1.5, 0.3
_FAR_STEPS = 10**6
"""While no kind would take this many at the largest size, the solver is far from any limit."""
_LARGEST_SHARE = 0.5
"""The time for the largest cases, for each second of probes."""


class _Climb:
    """What one slice hands to the next."""

    def __init__(self, unranked: Sequence[Recipe] = (), tried: Sequence[Recipe] = ()) -> None:
        self.is_counted = True
        self.divisor = 0
        """The larger probe has the largest size over this. It is 0 until that is settled."""
        self.unranked = list(reversed(unranked))
        self.tried = list(tried)
        """At the largest size."""
        self.ranking = Ranking(_TIME_NOISE)
        self.start_s = 0.0
        """The CPU time of the smallest input."""
        self.credit_s = 0.0
        """The time that is left for the largest cases."""


@dataclass(eq=False)
class Costliest(Source):
    """`affordable` lowers a family's size to what there is time for."""

    sizes: Mapping[str, range]
    affordable: Callable[[str, int], int]
    composes: bool
    """Whether a recipe may be changed until it is no longer of its family."""
    carried: Carried

    def __post_init__(self) -> None:
        own = [each for each in self.carried.recipes if each.family in self.sizes]
        self._latest = _Climb(own, self.carried.tried_recipes)
        self._climb: _Climb | None = self._latest
        """None while a slice has it."""
        self._best: list[Ranked] = []
        """The leaders of the climbs that have ended."""
        self._rests_until, self.worth = 0.0, _WORTH

    @property
    def recipes(self) -> tuple[list[Recipe], list[Recipe]] | None:
        """For the next hunt: those to rank first, and those of them that have been tried."""
        climb = self._latest
        if not (leaders := [*self._best, *filter(None, [climb.ranking.leader])]):
            return None
        ranked = sorted([*leaders, *climb.ranking.best], key=lambda each: each.work, reverse=True)
        best = {id(each): each.recipe for each in ranked}.values()
        recipes = [*islice(best, _CARRIED), *islice(reversed(climb.unranked), _CARRIED_UNRANKED)]
        return recipes, [each for each in recipes if each in climb.tried]

    def next(self, corpus: Corpus, seed: int) -> tuple[Work, Sequence[Case]] | None:
        if self._climb is None or time.monotonic() < self._rests_until:
            return None
        climb, self._climb = self._climb, None
        sizes = {
            name: range(each[0], self.affordable(name, each[-1]) + 1)
            for name, each in self.sizes.items()
        }
        return _Climbing(climb, sizes, self.composes, seed), ()

    def done(self, work: Work, outcome: SliceOutcome) -> None:
        climb = outcome.state
        if not isinstance(
            climb, _Climb
        ):  # The slice was given up, most likely on its largest case.
            assert isinstance(work, _Climbing)
            climb = work.climb
            climb.ranking.take_costliest()
            climb.unranked, climb.credit_s = climb.unranked[:-1], -outcome.seconds
        if climb.ranking.stale >= _STALE_STEPS:
            self._best += filter(None, [climb.ranking.leader])
            climb = _Climb(tried=[each.recipe for each in self._best if each.recipe in climb.tried])
        self._climb = self._latest = climb
        leaders = [*self._best, *filter(None, [climb.ranking.leader])]
        most = max((each.work for each in leaders), default=math.inf)
        is_far = climb.is_counted and most < _FAR_STEPS and (self._best or not climb.unranked)
        self.worth = _FAR_WORTH if is_far else _WORTH
        if not (outcome.probes or outcome.sizes):
            self._rests_until = time.monotonic() + SLICE_S


class _Climbing(NamedTuple):
    climb: _Climb
    sizes: Mapping[str, range]
    composes: bool
    seed: int
    family: str = CLIMB

    def supply(self, judge: Judge, task: Slice) -> "_Climber":
        return _Climber(self, judge, task)

    def after(self, error: Exception) -> tuple[Case | None, Sequence[Case]]:
        return None, ()


class _Climber:
    def __init__(self, work: _Climbing, judge: Judge, task: Slice) -> None:
        self._work, self._climb, self._random = work, work.climb, Random(work.seed)
        self._judge, self._solver, self._problem = judge, task.solver, judge.problem(task.solver)
        self._ready: deque[Proposal] = deque()
        self._probes = 0
        self._proposed_at = 0.0
        self._is_building = False

    @property
    def is_dry(self) -> bool:
        return self._is_building

    def peek(self, deadline: float) -> Sequence[Proposal]:
        climb = self._climb
        try:
            while not self._ready and (began := time.monotonic()) < deadline:
                is_due = not climb.unranked and (climb.credit_s > 0 or climb.ranking.has_leapt)
                if not climb.divisor:
                    self._begin()
                elif is_due and (recipe := climb.ranking.take_costliest()):
                    self._propose_largest(recipe)
                    climb.credit_s -= time.monotonic() - began
                else:
                    self._rank(climb.unranked.pop() if climb.unranked else self._next_recipe())
                    climb.credit_s += _LARGEST_SHARE * (time.monotonic() - began)
        except StillBuilding:
            self._is_building = True
        self._proposed_at = time.monotonic()
        return [self._ready[0]] if self._ready else []

    def used(self, trial: Trial) -> None:
        self._ready.popleft()
        self._climb.credit_s -= time.monotonic() - self._proposed_at

    def close(self, outcome: SliceOutcome) -> None:
        outcome.state, outcome.probes = self._climb, self._probes

    def _begin(self) -> None:
        """Settles the measure and the sizes of the probes, and lists each kind of input."""
        climb, symmetries = self._climb, range(len(self._problem.symmetries))
        recipes = [self._new(name, each) for each in symmetries for name in self._work.sizes]
        divisor = self._counted_divisor(recipes[:_SAMPLE_RECIPES])
        climb.is_counted, climb.divisor = bool(divisor), divisor or _TIMED_DIVISOR
        if not (climb.unranked and climb.tried):  # Or else this build has been through them.
            climb.unranked[:0] = reversed(recipes)
        if climb.is_counted:
            climb.ranking = Ranking(_COUNT_NOISE)
        elif least := self._make(recipes[0], self._work.sizes[recipes[0].family][0]):
            run = next(self._judge.run(self._solver, [least.input], Start.FORKED)).execution
            climb.start_s = run.usage.cpu_s if run else 0

    def _counted_divisor(self, recipes: Sequence[Recipe]) -> int:
        """0 if the counting build does not work even on the smallest probe."""
        largest, least_steps = self._work.sizes[recipes[0].family][-1], None
        divisor = barren = 0
        for power in reversed(range(max(1, (largest // _LEAST_SIZE).bit_length()))):
            made = (self._make(each, self._size(each, 1 << power)) for each in recipes)
            if not (probe := next(filter(None, made), None)):
                if (barren := barren + 1) == _BARREN_SIZES:
                    break
                continue
            if not ((counts := self._measure(probe)) and counts.ended):
                break
            steps, divisor = sum(counts.times.values()), 1 << power
            least_steps = steps if least_steps is None else least_steps
            if len(probe.input.data) > _PROBE_BYTES or steps - least_steps > _PROBE_STEPS:
                break
        return divisor

    def _next_recipe(self) -> Recipe:
        random, symmetries = self._random, len(self._problem.symmetries)
        mutant = random.random() > _NEW_RECIPES and self._climb.ranking.mutant(random, symmetries)
        family = random.choice(list(self._work.sizes))
        return mutant or self._new(family, random.randrange(symmetries))._replace(changed={FREE: 0})

    def _new(self, family: str, symmetry: int) -> Recipe:
        symmetries = len(self._problem.symmetries)
        return Recipe(family, case_seed(self._random.getrandbits(64), symmetry, symmetries))

    def _rank(self, recipe: Recipe) -> None:
        sizes, choices = self._work.sizes[recipe.family], Choices(recipe.seed, recipe.changed)
        high = self._size(recipe, self._climb.divisor)
        low = max(sizes[0], high // (4 if high >= 4 * _LEAST_SIZE else 2))
        low, times = high if high == sizes[-1] else low, {}
        for size in sorted({low, high}):
            probe = self._make(recipe, size, choices)
            if not (probe and (counts := self._measure(probe))):
                self._climb.ranking.stale += 1
                return
            if not counts.ended:  # The plain build judges it now, and the largest in its turn.
                self._ready.append(probe)
                self._climb.ranking.add_suspect(recipe)
                return
            times[size] = counts.times
        work = projected(times[low], times[high], (low, high, sizes[-1]))
        self._climb.ranking.add(recipe, sorted(choices.asked), work)

    def _size(self, recipe: Recipe, divisor: int) -> int:
        sizes = self._work.sizes[recipe.family]
        return max(sizes[0], sizes[-1] // divisor)

    def _measure(self, probe: Proposal) -> Counts | None:
        if self._climb.is_counted:
            counts = next(iter(counts_on(self._judge, self._solver, [probe.input])), None)
        else:
            trial = next(self._judge.run(self._solver, [probe.input], Start.FORKED))
            cpu_s = trial.execution.usage.cpu_s if trial.execution else 0
            steps = round(max(cpu_s - self._climb.start_s, 0) / _TIMED_STEP_S)
            counts = None if trial.refusal else Counts({0: steps}, {}, not trial.symptom)
        self._probes += 1
        return counts

    def _propose_largest(self, recipe: Recipe) -> None:
        if recipe in self._climb.tried:
            return
        self._climb.tried.append(recipe)
        if largest := self._make(recipe, self._work.sizes[recipe.family][-1]):
            self._ready.append(largest)

    def _make(self, recipe: Recipe, size: int, choices: Choices | None = None) -> Proposal | None:
        """None if there is no valid input. A generator's own fault is for other sources to meet."""
        problem, (family, seed, changed) = self._problem, recipe
        with suppress(InvalidInput, NoSuchCase, JudgeError):
            if not (self._work.composes and (compose := problem.generators[family].compose)):
                case = Case(f"{family}/costly-{size}-{seed}", family, size, seed)
                return Proposal(problem.input_of(case), case)
            input = compose(size, choices or Choices(seed, changed))
            input.family = CLIMB
            input = problem.validity.admit(input)
            if problem.size(input) in self._work.sizes[family]:
                return Proposal(input)
        return None
