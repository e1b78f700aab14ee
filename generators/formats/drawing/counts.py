"""Chooses the sizes of an input: its number of tests, its n, and its other counts."""

import math
from dataclasses import dataclass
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
from generators.formats.model.terms import Ref, Share, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Length
from generators.formats.roles import MAX_ITEMS, Roles
from generators.shapes import Counts
from generators.shapes.slots import Slots

SMALL = 10
"""Up to this size a case is for the brute force, and may hold many tests."""
_SMALL_TESTS = (1, 3, 10, 30, 30)


@dataclass
class CountChooser:
    roles: Roles
    counts: Counts
    size: int
    rng: Generator

    def __post_init__(self) -> None:
        self.is_large = self.size > 3 * SMALL or self.counts is Counts.LEAST_SIZE
        if self.counts is Counts.STRETCHED:
            self.size = min(self.size + 1 + below(self.rng, 3), self.roles.all_sizes[-1])
        if self.counts in (Counts.COMPLETE, Counts.TWO_SIDES):
            self.size = max(min(self.size, self._most_joined), self.roles.all_sizes[0])

    @property
    def _most_joined(self) -> int:
        """The most vertices that the bound on the edges allows a complete graph."""
        graphs = [
            each for each in self.roles.format.graphs if self.roles.size in each.high.variables
        ]
        counts = (name for each in graphs if each.edge_count for name in each.edge_count.variables)
        most = max((each.bounds.most for each in counts if each is not self.roles.size), default=0)
        if not (most := int(min(most, MAX_ITEMS))):
            return self.size
        if self.counts is Counts.TWO_SIDES:
            return math.isqrt(4 * most + 1)
        return (1 + math.isqrt(1 + 8 * most)) // 2

    def choose(self, variable: Variable, slots: Slots) -> Column:
        if variable is self.roles.tests and variable is not self.roles.size:
            return self._tests(variable)
        wanted = self._size(slots) if variable is self.roles.size else self._other(variable, slots)
        if self._is_largest_first and self.roles.size and variable.table is self.roles.size.table:
            wanted[1:] = np.minimum(wanted[1:], SMALL)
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
        if self._is_largest_first:
            each = minimum(each, 0)
        elif self.counts is Counts.LARGE_TEST_FIRST or (self._uneven and not even):
            each = minimum(each, SMALL)
        rest = subtract(spare, multiply(each, counts))
        return add(add(each, unit), multiply(rest, first.astype(np.int64)))

    @property
    def is_summed(self) -> bool:
        """Whether the sizes of all the tests have a bound together."""
        highs = self.roles.size.bounds.highs if self.roles.size else ()
        return any(isinstance(each, Share) for high in highs for each in high.walk())

    @property
    def _is_largest_first(self) -> bool:
        """The most tests follow it, since each may pay for clearing what it has left."""
        is_largest = self.size >= max(self.roles.all_sizes[-1], SMALL**3)
        return self.counts is Counts.LARGE_TEST_FIRST and is_largest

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
        if self._is_largest_first:
            least = max(1, self.roles.all_sizes[0])
            return int(min(tests.bounds.most, top // 4 // least + 2, MAX_ITEMS // 4 // SMALL))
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
        if self.counts is Counts.STRETCHED:
            return self.rng.integers(3, SMALL, len(slots))
        if self.counts is Counts.FEWEST and not isinstance(variable, Length):
            return np.full(len(slots), slots.least + pick(self.rng, (0, 0, 1)))
        if self.counts is Counts.DENSE:
            return np.full(len(slots), most if size >= top else min(most, 4 * size**2))
        if self.counts is Counts.COMPLETE:
            return np.full(len(slots), min(most, size * (size - 1) // 2))
        if self.counts is Counts.TWO_SIDES:
            return np.full(len(slots), min(most, size**2 // 4))
        if self.counts is Counts.SPARSE:
            return size - 1 + self.rng.integers(pick(self.rng, (1, 1, 3)), size=len(slots))
        fewer = 0.3 if size >= top else 0.7
        if self._counts_some_of_them(variable) and self.rng.random() < fewer:
            return slots.between(slots.low, pick(self.rng, (size, math.isqrt(size) + 1)))
        if size <= SMALL and size < top:
            reach = 1 if self._is_side(variable) else pick(self.rng, (1, 2, 2, 3))
            return self.rng.integers(min(slots.least, size), reach * size + 3, len(slots))
        # It goes from 1 to its bound as the size goes from 1 to its own.
        wanted = min(variable.bounds.most, 5 * MAX_ITEMS)
        if size < top:
            wanted = max(size, round(wanted ** (math.log(size) / math.log(top))))
        if 2 * wanted >= size * (size - 1) and self._counts_edges(variable):
            # Or every shape of graph would come out as the complete one.
            wanted = max(size, min(wanted, most) // pick(self.rng, (1, 1, 2, 4, 16)))
        if len(slots) > 1 and self._uneven:
            return self.rng.integers(1, max(1, min(wanted, most)) + 1, len(slots))
        return np.full(len(slots), int(wanted))

    def _counts_some_of_them(self, variable: Variable) -> bool:
        """As the k of n towns that have a shop. The usual counts would give one to nearly all."""
        is_capped = self.roles.size in variable.capped_by and not isinstance(variable, Length)
        return is_capped and not (self._counts_edges(variable) or self._is_side(variable))

    def _counts_edges(self, variable: Variable) -> bool:
        return any(each.edge_count == Ref(variable) for each in self.roles.format.graphs)

    def _is_side(self, variable: Variable) -> bool:
        """Whether it multiplies the size, as a grid's width does."""
        widths = (width for each in self.roles.grids.values() for width in each)
        return any(variable in width.variables for width in widths)
