"""Draws an input part by part from named choices, which give the same kind of input at any size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator
from numpy.typing import NDArray

from generators.chance import seeded
from generators.choices import FREE, Choices
from generators.formats.codec.rereading import as_read
from generators.formats.drawing.counts import CountChooser
from generators.formats.drawing.families import FormatFamily, families_of
from generators.formats.drawing.inputs import InputDrawer
from generators.formats.drawing.patterns import grow
from generators.formats.errors import Mismatch
from generators.formats.model.arithmetic import Column, TooLarge
from generators.formats.model.checking import check
from generators.formats.model.terms import Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.roles import Roles
from generators.shapes import Counts, Fills, Shape
from generators.shapes.slots import Slots

_PATTERNED = 0.6
_POWERS = (1, 1, 0.85, 0.7, 0.5)
"""A count may be this power of what it would have been."""
_ITEMS_OF_ALL_TESTS = 10**6


def compose(roles: Roles, family: FormatFamily, size: int, choices: Choices) -> Values:
    """With no choice changed, it is an input of the family. Raises `Mismatch`."""
    shapes = [each.shape for each in families_of(roles).values() if each.shape]
    rng = _Steady(choices.random("shared"))
    counts = Counts.SPARSE if family.counts is Counts.SPARSE else Counts.ANY
    chooser = _ScalingCounts(roles, counts, size, rng, choices)
    composer = _Composer(roles, family.shape, chooser, rng, False, choices=choices, shapes=shapes)
    try:
        values = composer.draw()
        check(roles.format, values)
        return as_read(roles.format, values)
    except TooLarge:
        raise Mismatch("it is too large") from None


class _Steady(Generator):
    """Single draws come from a stream of their own, which the length of no array can shift."""

    def __init__(self, random: Random) -> None:
        self._single = seeded(random.getrandbits(64))
        super().__init__(PCG64(random.getrandbits(64)))

    def random(self, *args: Any, **options: Any) -> Any:
        return super().random(*args, **options) if args or options else self._single.random()

    def integers(self, low: Any, *args: Any, **options: Any) -> Any:
        if args or options:
            return super().integers(low, *args, **options)
        return self._single.integers(low)


@dataclass
class _ScalingCounts(CountChooser):
    """Every count is a power of the size, so that growth at small sizes tells of the largest."""

    choices: Choices

    def choose(self, variable: Variable, slots: Slots) -> Column:
        roles, top = self.roles, max(self.roles.all_sizes[-1], 2)
        if variable is roles.tests and variable is not roles.size:
            most = 1 if self.is_summed else min(variable.bounds.most, _ITEMS_OF_ALL_TESTS // top)
            return round(math.pow(max(most, 1), math.log(max(self.size, 1), top)))
        size, counts, name = self.size, self.counts, f"count {variable.number}"
        if sum(each.room > 0 for each in roles.sizes if each is not roles.tests) > 1:
            random = self.choices.random(name)
            if name in self.choices.changed or (
                FREE in self.choices.changed and random.random() < 0.3
            ):
                size = round(size ** random.choice(_POWERS))
                counts = random.choice((Counts.ANY, Counts.ANY, Counts.SPARSE))
        return CountChooser(roles, counts, size, self.rng).choose(variable, slots)


@dataclass(kw_only=True)
class _Composer(InputDrawer):
    choices: Choices
    shapes: Sequence[Shape]

    def column(self, variable: Variable, values: Values) -> NDArray[Any]:
        choices, part, table = self.choices, f"part {variable.number}", _table_of(variable)
        if variable in self.roles.sizes:
            return super().column(variable, values)
        random = choices.random(part, table)
        is_patterned = random.random() < _PATTERNED
        self.rng = _Steady(choices.random(f"details of {part}"))
        if self.shape and not {part, table, FREE} & choices.changed.keys():
            return super().column(variable, values)
        variant = random.getrandbits(32)  # A change of the part or the table gives a new pattern.
        pattern = partial(grow, choices, f"{table}/{variant}", f"{part}/{variant}")
        if not is_patterned:
            shape = choices.random(f"shape of {part}/{variant}").choice(self.shapes)
        elif isinstance(variable, Word):
            shape = Shape("pattern", "", pattern, Fills.WORD)
        else:
            return np.asarray(pattern(self.within_size(variable, values.slots(variable, self.rng))))
        counts = replace(self.counts, rng=self.rng)
        drawer = InputDrawer(self.roles, shape, counts, self.rng, False, self.ahead)
        drawer.main = variable
        return drawer.column(variable, values)


def _table_of(variable: Variable) -> str:
    """The letters of a word are a list of their own."""
    is_word = isinstance(variable, Word)
    return f"word {variable.number}" if is_word else f"table {variable.table.number}"
