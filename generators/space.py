"""What every built-in problem's generators provide, and the records that they are made of."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick, seeded

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Table = NDArray[np.int64]
"""The rows of an input after the line with n."""

Maker = Callable[[int, Generator], Table]
Change = Callable[[Table, Generator], Table]
"""Gives a valid table of the same size, and leaves its argument as it is."""
Reduction = Callable[[Table], Iterator[Table]]
Strategy: TypeAlias = "SearchStrategy[Table]"


@dataclass(frozen=True, slots=True)
class TableFamily:
    """Makes tables of one kind at any size. A `worst` family needs the longest answers."""

    name: str
    summary: str
    make: Maker
    worst: bool


def family(*, worst: bool = False) -> Callable[[Maker], TableFamily]:
    """Turns a function into a family. The first line of its docstring is shown to users."""

    def describe(make: Maker) -> TableFamily:
        return TableFamily(make.__name__, (make.__doc__ or "").partition("\n")[0], make, worst)

    return describe


@dataclass(frozen=True, slots=True)
class TinyCases:
    """All inputs of one tiny size, by their index from 0."""

    count: int
    make: Callable[[int], Any]
    symmetry: str = ""
    """What they are counted up to, such as "the order of the tanks"; empty if none is left out."""


@dataclass(frozen=True, slots=True)
class Space:
    """How the tables of one built-in problem are generated, mutated and reduced."""

    sizes: range
    families: Mapping[str, TableFamily]
    forms: Mapping[str, Sequence[Change]]
    """Symmetries: each keeps a table as hard, and changes what a solver sees."""
    tiny_cases: Mapping[int, TinyCases]
    strategy: Callable[[int], Strategy]
    strategy_sizes: range
    """The sizes at which Hypothesis draws quickly enough."""
    small_steps: Sequence[Change]
    bold_steps: Sequence[Change]
    reductions: Sequence[Reduction]
    complexity: Callable[[Table], tuple[int, ...]]

    @classmethod
    def of(
        cls,
        families: ModuleType,
        variation: ModuleType,
        reductions: ModuleType,
        sizes: range,
        strategy_sizes: range,
    ) -> Self:
        """From the three modules that each problem has. Families keep the order of their file."""
        return cls(
            sizes,
            {each.name: each for each in vars(families).values() if isinstance(each, TableFamily)},
            variation.FORMS,
            variation.TINY_CASES,
            variation.strategy,
            strategy_sizes,
            variation.SMALL_STEPS,
            variation.BOLD_STEPS,
            reductions.PASSES,
            reductions.complexity,
        )

    def generate(self, name: str, n: int, seed: int) -> Table:
        """The table of a recipe, in form number `seed % len(forms)`."""
        rng = seeded(seed)
        table = self.families[name].make(n, rng)
        for change in list(self.forms.values())[seed % len(self.forms)]:
            table = change(table, rng)
        return table

    def mutate(self, table: Table, rng: Generator) -> Table:
        """Usually one small step away, sometimes a few, and now and then a bold one."""
        if rng.random() < 0.12:
            return pick(rng, self.bold_steps)(table, rng)
        for _ in range(pick(rng, (1, 1, 1, 1, 1, 2, 2, 3, 6))):
            table = pick(rng, self.small_steps)(table, rng)
        return table
