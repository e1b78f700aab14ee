"""Ranks recipes by the work that they would cost at the largest size, from two small ones."""

import math
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pipeline.model.cases import case_seed

_STEEPEST = 2.5
"""Work is not taken to grow faster than this power of the size."""
_FEW = 12
"""A count this low says little of its growth."""
_DECAY = 0.85
"""Each try of a family at the largest size leaves it this much of its priority."""
_MOST_WAITING = 200
_LEAP = 4


class Recipe(NamedTuple):
    """A kind of input, at no size."""

    family: str
    seed: int
    changed: Mapping[str, int] = {}
    """As `generators.choices.Choices` takes them."""


class Ranked(NamedTuple):
    work: float
    recipe: Recipe
    choices: list[str]
    """Those that could be changed."""


def projected(
    low: Mapping[int, int], high: Mapping[int, int], sizes: tuple[int, int, int]
) -> dict[int, float]:
    """Each branch's count at the last of the sizes, if it goes on growing as between the others.

    A total would hide a small square behind a large constant, such as a sieve.
    """
    low_size, high_size, largest = (max(each, 1) for each in sizes)
    reach = math.log(largest / high_size, high_size / low_size) if low_size < high_size else 0
    steepest = math.pow(high_size / low_size, _STEEPEST)
    return {
        branch: times * min(max((times + _FEW) / (low.get(branch, 0) + _FEW), 1), steepest) ** reach
        for branch, times in high.items()
        if times > _FEW
    }


class Ranking:
    """Keeps the recipe with the most work in all, and the one with the most at each branch.

    The latter are steps toward a slow path that the total does not show yet.
    """

    def __init__(self, noise: float) -> None:
        """`noise` is the share by which a recipe must beat another."""
        self.noise = noise
        self.leader: Ranked | None = None
        self.stale = 0
        """How many have been added since the leader last gained."""
        self._branches: dict[int, tuple[float, Ranked]] = {}
        self._waiting: list[Ranked] = []
        """For a run at the largest size."""
        self._tries: dict[str, int] = {}
        self._most_tried = 0.0

    @property
    def has_leapt(self) -> bool:
        """Whether a recipe waits that is far costlier than any that has run."""
        return any(each.work > _LEAP * self._most_tried for each in self._waiting)

    @property
    def best(self) -> list[Ranked]:
        """Each that has the most work at some branch."""
        return list({id(each): each for _, each in self._branches.values()}.values())

    def add(self, recipe: Recipe, choices: list[str], work: Mapping[int, float]) -> None:
        ranked, margin = Ranked(sum(work.values()), recipe, choices), 1 + self.noise
        won = [b for b, times in work.items() if times > margin * self._branches.get(b, (0,))[0]]
        self._branches.update((branch, (work[branch], ranked)) for branch in won)
        most = self.leader.work if self.leader else 0
        self.stale = 0 if ranked.work > margin * most else self.stale + 1
        if ranked.work >= most:  # Level steps cross plateaus.
            self.leader = ranked
        if won or not (self.stale and recipe.changed):
            self._waiting.append(ranked)
            self._waiting.sort(key=self._priority, reverse=True)
            del self._waiting[_MOST_WAITING:]

    def add_suspect(self, recipe: Recipe) -> None:
        """One whose probe did not end. It goes first, but is too slow to be mutated."""
        self.stale += 1
        self._waiting.append(
            Ranked(_LEAP * 2 * (self.leader.work if self.leader else 1), recipe, [])
        )

    def take_costliest(self) -> Recipe | None:
        if not self._waiting:
            return None
        self._waiting.remove(costliest := max(self._waiting, key=self._priority))
        family, self._most_tried = costliest.recipe.family, max(self._most_tried, costliest.work)
        self._tries[family] = self._tries.get(family, 0) + 1
        return costliest.recipe

    def mutant(self, random: Random, symmetries: int) -> Recipe | None:
        """One of the best, with a choice or two changed. Where it has none, its seed changes."""
        if not (self.leader and (best := self.best)):
            return None
        _, recipe, choices = self.leader if random.random() < 0.6 else random.choice(best)
        if not choices:
            symmetry = random.choice((recipe.seed, random.randrange(symmetries)))
            return Recipe(recipe.family, case_seed(random.getrandbits(64), symmetry, symmetries))
        names = random.choices(choices, k=random.choice((1, 1, 2, 3)))
        changes = {name: random.getrandbits(32) for name in names}
        return recipe._replace(changed={**recipe.changed, **changes})

    def _priority(self, ranked: Ranked) -> float:
        return ranked.work * _DECAY ** self._tries.get(ranked.recipe.family, 0)
