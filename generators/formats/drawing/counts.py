"""Chooses the sizes of an input: its number of tests, its n, and its other counts."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.random import Generator

from generators.chance import below, pick
from generators.formats.model.arithmetic import (
    Column,
    add,
    floor_divide,
    minimum,
    multiply,
    subtract,
)
from generators.formats.model.terms import Share, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Length
from generators.formats.roles import MAX_ITEMS, Roles
from generators.shapes import Counts
from generators.shapes.slots import Slots

SMALL = 10
"""Up to this size a case is for the brute force, and may hold many tests."""
_MIDDLING, _MIDDLING_ROWS = 300, 5000
_SMALL_TESTS = (1, 3, 10, 30, 30)


@dataclass
class CountChooser:
    roles: Roles
    counts: Counts
    size: int
    rng: Generator
    lopsided_share: float = field(default=0, kw_only=True)
    """The chance that a count is far above a middling size."""

    def __post_init__(self) -> None:
        self.is_large = self.size > 3 * SMALL or self.counts is Counts.LEAST_SIZE
        if self.counts is Counts.COMPLETE:
            self.size = max(min(self.size, self._most_joined), self.roles.all_sizes[0])

    @property
    def _most_joined(self) -> int:
        """The most vertices that the bound on the edges allows a complete graph."""
        graphs = [
            each for each in self.roles.format.graphs if self.roles.size in each.high.variables
        ]
        counts = (name for each in graphs if each.edge_count for name in each.edge_count.variables)
        most = max((each.bounds.most for each in counts if each is not self.roles.size), default=0)
        return (1 + math.isqrt(1 + 8 * int(min(most, MAX_ITEMS)))) // 2 if most else self.size

    def choose(self, variable: Variable, slots: Slots) -> Column:
        if variable is self.roles.tests and variable is not self.roles.size:
            return self._tests(variable)
        wanted = self._size(slots) if variable is self.roles.size else self._other(variable, slots)
        cap = MAX_ITEMS * (5 if isinstance(variable, Length) and len(slots) == 1 else 1)
        first = self.size if self.counts is Counts.LARGE_TEST_FIRST else 0
        return np.minimum(wanted, max(cap // len(slots), first))

    def share(self, values: Values, share: Share) -> Column:
        """Splits the bound of a sum among its terms: evenly, or with most of it to the first."""
        table, unit = share.among, share.unit
        counts = values.counts(table)[values.owners[table.number]]
        spare = subtract(values.evaluate(share.term, table), multiply(counts, unit))
        first = values.positions(table) == 0
        each = floor_divide(spare, counts)
        even = self.size <= SMALL or self.counts in (Counts.MANY_TESTS, Counts.MOST_TESTS)
        if self.counts is Counts.LARGE_TEST_FIRST or (self._uneven and not even):
            each = minimum(each, SMALL)
        rest = subtract(spare, multiply(each, counts))
        return add(add(each, unit), multiply(rest, first.astype(np.int64)))

    @property
    def is_summed(self) -> bool:
        """Whether the sizes of all the tests have a bound together."""
        highs = self.roles.size.bounds.highs if self.roles.size else ()
        return any(isinstance(each, Share) for high in highs for each in high.walk())

    @cached_property
    def _uneven(self) -> bool:
        return self.rng.random() < 0.5

    def _tests(self, tests: Variable) -> int:
        size, top = max(self.size, 1), self.roles.all_sizes[-1]
        room, summed = max(1, top // size), self.is_summed
        if self.counts is Counts.MOST_TESTS:
            return int(min(tests.bounds.most, MAX_ITEMS // SMALL))
        if self.counts is Counts.MANY_TESTS:
            fitting = room if summed else MAX_ITEMS // 2 // size
            return (fitting if size >= top else min(size**3, fitting)) or 1
        if self.counts is Counts.LARGE_TEST_FIRST:
            return 2 + below(self.rng, pick(self.rng, (3, 20)))
        if self.size <= SMALL and self.counts is not Counts.LEAST_SIZE:
            wanted = pick(self.rng, _SMALL_TESTS)
            return min(room, wanted) if summed else wanted
        return min(room, pick(self.rng, (1, 1, 2))) if self.counts is not Counts.LEAST_SIZE else 1

    def _size(self, slots: Slots) -> Column:
        """One row has the size, and the others at most that."""
        if len(slots) == 1 or self.counts is Counts.MANY_TESTS:
            return np.full(len(slots), self.size)
        large_first = self.counts is Counts.LARGE_TEST_FIRST
        top = max(1, min(self.size, SMALL) if large_first else self.size)
        wanted = self.rng.integers(1, top + 1, len(slots))
        wanted = np.maximum(wanted, self.rng.integers(0, wanted.max() + 1, len(slots)))
        wanted[0 if large_first or self.size > SMALL else below(self.rng, len(slots))] = self.size
        return wanted

    def _other(self, variable: Variable, slots: Slots) -> Column:
        size, top = max(self.size, 1), max(self.roles.all_sizes[-1], 2)
        most = min(slots.most, 5 * MAX_ITEMS)
        if self.counts is Counts.LEAST_SIZE:
            return np.full(len(slots), most)
        if self.counts is Counts.FEWEST and not isinstance(variable, Length):
            return np.full(len(slots), slots.least + pick(self.rng, (0, 0, 1)))
        if self.counts is Counts.DENSE:
            return np.full(len(slots), most if size >= top else min(most, 4 * size**2))
        if self.counts is Counts.COMPLETE:
            return np.full(len(slots), min(most, size * (size - 1) // 2))
        if self.counts is Counts.SPARSE:
            return size - 1 + self.rng.integers(pick(self.rng, (1, 1, 3)), size=len(slots))
        if size <= SMALL and size < top:
            reach = 1 if self._is_side(variable) else pick(self.rng, (1, 2, 2, 3))
            return self.rng.integers(min(slots.least, size), reach * size + 3, len(slots))
        # It goes from 1 to its bound as the size goes from 1 to its own.
        wanted = min(variable.bounds.most, 5 * MAX_ITEMS)
        if size < top:
            wanted = max(size, round(wanted ** (math.log(size) / math.log(top))))
        if size <= _MIDDLING and size < top and self._is_lopsided(variable):
            wanted = max(wanted, min(size**2, _MIDDLING_ROWS))
        if len(slots) > 1 and self._uneven:
            return self.rng.integers(1, max(1, min(wanted, most)) + 1, len(slots))
        return np.full(len(slots), int(wanted))

    def _is_lopsided(self, variable: Variable) -> bool:
        """Many steps on a few things add up, and a brute force can still follow them."""
        is_rows = not (isinstance(variable, Length) or self._is_side(variable))
        return is_rows and not self.roles.tests and self.rng.random() < self.lopsided_share

    def _is_side(self, variable: Variable) -> bool:
        """Whether it multiplies the size, as a grid's width does."""
        widths = (width for each in self.roles.grids.values() for width in each)
        return any(variable in width.variables for width in widths)
