"""The rules about the values in a list: `distinct`, `permutation` and `sorted`."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.formats.model.arithmetic import Column, Mask, Rows, add, minimum, ranks, repeats
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.terms import AtMost, Expr, Number, Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Token, Word
from generators.formats.rules.named import RowRule
from generators.shapes import Fills, Shape, Trait
from generators.shapes.slots import Slots

_FEW_WORDS = 10
_SHRUNK_ITEMS = 300


class Distinct(RowRule):
    spelling = "distinct"
    arguments = range(1, 10)
    takes_text = True
    cause = "has come before"

    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        return repeats([lists, *columns])

    def edge_traits(self, ends: frozenset[Variable]) -> Trait:
        return Trait.NO_REPEATS if ends == self.expr.variables else Trait(0)

    def count_bounds(self, parsed: Format) -> Iterator[AtMost]:
        """There can be only as many rows as there are values to choose from."""
        if graph := parsed.graph_of(self.expr.variables):
            first, second = graph.ends
            others = graph.high - graph.low
            if Trait.ACYCLIC in graph.traits or first in (*second.floored_by, *second.capped_by):
                room = (others + 1) * others // 2
            else:
                room = (others + 1) * (others if Trait.NO_LOOPS in graph.traits else others + 1)
            if graph.edge_count:
                yield graph.edge_count, room
            return
        room = Number(1)
        for variable in self.names:
            low, high = variable.common_bounds()
            if not (low and high) or variable.decimals or variable.stands_in:
                return
            room = (high - low + 1) * room
        assert self.table.count
        yield self.table.count, room

    def least_size(self, size: Variable, slots: Slots) -> int:
        """Many words that must all differ need the letters for it."""
        match self.names:
            case [Word() as word] if word.length is size and slots.count.max() > _FEW_WORDS:
                return math.ceil(math.log(4 * slots.count.max(), max(2, len(word.letters))))
        return 0

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Pushes equal numbers apart, in the same order and as little as can be."""
        if len(self.names) > 1 or isinstance(self.last, Word):
            return
        if not rng and not self.check(parsed, values).rows.any():
            return
        order, position = _order(values, self.last, rng), values.positions(self.table)
        rising = values[self.last][order] - position
        for own in np.split(rising, np.flatnonzero(position == 0)[1:]):
            np.maximum.accumulate(own, out=own)
        others = values.counts(self.table)[values.owners[self.table.number]] - 1
        rising = minimum(rising, add(values.bounds(self.last)[1], -others))
        values[self.last] = (rising + position)[order.argsort()]

    def redrawn(self, turn: int) -> Sequence[Variable]:
        every = turn % 3 == 2
        return sorted(self.expr.variables, key=lambda each: each.number) if every else [self.last]


class Permutation(RowRule):
    spelling = "permutation"
    cause = "has come before"
    fills = Fills.PERMUTATION

    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        return repeats([lists, *columns])

    def check(self, parsed: Format, values: Values) -> Violation:
        if (repeated := super().check(parsed, values)).rows.any():
            return repeated
        column, (low, high) = values[self.last], values.bounds(self.last)
        outside = ((column < low) | (column > high)) & values.present(self.expr, self.table)
        return Violation(self.table, outside, "is out of range")

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        (low, _), (_, high) = self.bounds(parsed.rules)
        unit = 10**self.last.decimals
        yield self.call(code, low * unit, high * unit)

    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        """It counts from 1, unless a bound says otherwise."""
        assert self.table.count
        own = Ref(self.last, place=self.expr.parts[0].place)
        stated = (each for rule in rules if not rule.fills for each in rule.bounds(rules))
        lows = (low for low, high in stated if high == own and low.table is not self.table)
        low: Expr = next(lows, Number(1))
        yield low, own
        yield own, self.table.count + (low - 1)

    def draw(self, values: Values, slots: Slots, shape: Shape | None) -> Column | None:
        if not shape or shape.fills is not self.fills:
            return None
        counts = values.counts(self.table).tolist()
        return np.concatenate([shape(count, slots.rng) for count in counts if count]) + slots.low

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Replaces each value by its rank."""
        rising = add(values.positions(self.table), values.bounds(self.last)[0])
        values[self.last] = rising[_order(values, self.last, rng).argsort()]

    def shrink(self, values: Values) -> Iterator[Mapping[Variable, Column]]:
        """Swaps a value into its own place, which takes it out of its cycle."""
        column, order = values[self.last], _order(values, self.last, None)
        for row in np.flatnonzero(order != np.arange(len(order)))[:_SHRUNK_ITEMS]:
            swapped = column.copy()
            swapped[[row, order[row]]] = column[[order[row], row]]
            yield {self.last: swapped}


class Sorted(RowRule):
    spelling = "sorted"
    arguments = range(1, 10)
    takes_text = True
    cause = "comes after a greater one"
    repairs_last = True

    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        return np.diff(ranks([lists, *columns]), prepend=0) < 0

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        """Tokens are in the order of their set."""
        at = code.at(self.table)
        keys = [
            f"{each.tokens!r}.index({held})" if isinstance(each, Token) else held
            for each in self.names
            for held in [code.held(each, at)]
        ]
        yield self.call(code, values=keys)

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        if not rng and not self.check(parsed, values).rows.any():
            return
        keys = [values.owners[self.table.number], *(values[each] for each in self.names)]
        order = ranks(keys).argsort(kind="stable")
        lengths = [each.length for each in self.names if isinstance(each, Word)]
        for each in {*self.names, *lengths}:
            values[each] = values[each][order]

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return ()


def _order(values: Values, variable: Variable, rng: Generator | None) -> Rows:
    """The rows of each list, by rising value. Ties are broken by chance, or else by position."""
    lists = values.owners[variable.table.number]
    ties = rng.random(len(lists)) if rng else np.arange(len(lists))
    return ranks([lists, values[variable], ties]).argsort()
