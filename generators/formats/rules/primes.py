"""The rule `prime`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Column, whole_numbers
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.terms import AtMost, Expr, Number, Ref
from generators.formats.model.values import Values
from generators.formats.model.variables import Index, Token
from generators.formats.rules.apart import pushed_apart
from generators.formats.rules.lists import Distinct
from generators.formats.rules.named import NamedRule
from generators.shapes import Fills, Shape
from generators.shapes.primality import MOST_SIEVED, are_prime, is_prime, primes_between
from generators.shapes.slots import Slots

_GREATEST = 10**24
_MEAN_GAP = 70
"""More than that between primes up to the greatest."""
_POOL = 300
"""A long list is filled from so many primes, since each takes a search."""


class Prime(NamedRule):
    """Any shape of numbers can fill its name: each value goes to a prime beside it."""

    spelling = "prime"
    own_shapes = Fills.PRIME
    repairs_last = disturbs_others = True

    def __init__(self, expr: Expr) -> None:
        if not isinstance(expr.parts[0], Ref) or expr.first_not_whole():
            raise FormatError(expr.parts[0].place, "prime needs the name of a whole number")
        Rule.__init__(self, expr)

    def check(self, parsed: Format, values: Values) -> Violation:
        rows, bad = values.rows_with(self.expr, self.table), np.zeros(values.rows(self.table), bool)
        bad[rows] = ~are_prime(values.column(Ref(self.last), self.table)[rows])
        return Violation(self.table, bad, "is not prime")

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield code.passes("is_prime", Ref(self.last))

    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        yield Number(2), Ref(self.last)

    def count_bounds(self, parsed: Format) -> Iterator[AtMost]:
        if _GREATEST < self.last.bounds.most < math.inf:
            raise FormatError(self.expr.place, "prime works for numbers up to 10^24")
        yield from ()

    def draw(self, values: Values, slots: Slots, shape: Shape | None) -> Column | None:
        return shape(slots) if shape and shape.fills is self.own_shapes else None

    def redrawn(self, turn: int) -> tuple[()]:
        return ()

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Keeps the order of the values, and under `distinct` keeps them apart."""
        name = self.last
        if isinstance(name, Token | Index) or not values.rows(self.table):
            return
        slots = values.slots(name, rng or np.random.default_rng(0))
        column, low, high = map(slots.array, (values[name], slots.low, slots.high))
        own = (rule for rule in parsed.rules_ending_at[name] if rule.expr.variables == {name})
        distinct = any(isinstance(rule, Distinct) for rule in own)
        different = _different(column)
        if not rng and are_prime(different).all():
            return
        anchors = different[:: math.ceil(len(different) / _POOL)].tolist()
        found = {_next_prime(each, -1) for each in anchors} | {_next_prime(slots.least, 1)}
        sources = [slots.array(np.array([each for each in found if each >= slots.least], object))]
        if distinct:
            sources.append(
                slots.array(whole_numbers(_run(slots, anchors[0], int(slots.count.max()))))
            )
        if not rng:
            sources.append(different[are_prime(different) & (different >= slots.least)])
        pool = _different(np.concatenate(sources))
        places = np.maximum(pool.searchsorted(column, "right") - 1, 0)
        if distinct:
            places = pushed_apart(slots.lists, places, pool.searchsorted(high, "right") - 1)
        column = pool[np.maximum(places, 0)]
        for row in np.flatnonzero(column < low):
            above = pool[min(pool.searchsorted(low[row]), len(pool) - 1)]
            column[row] = above if low[row] <= above <= high[row] else _next_prime(int(low[row]), 1)
        values[name] = column


def _different(column: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, which hashes whole numbers and so takes ten times as long."""
    rising = np.sort(column)
    return np.delete(rising, np.flatnonzero(rising[1:] == rising[:-1]))


def _next_prime(start: int, step: int) -> int:
    return next(filter(is_prime, count(max(start, 2), step)))


def _run(slots: Slots, start: int, wanted: int) -> list[int]:
    """So many successive primes and a few more, from `start` on if the bounds leave room."""
    top = slots.most
    if wanted > _POOL and slots.least < MOST_SIEVED // 2:
        top = min(top, MOST_SIEVED)  # Beyond it, each prime takes a search.
    reach = min(top, start + _MEAN_GAP * (wanted + 8))
    width = int(1.2 * (wanted + 8) * math.log(max(reach, 2)))
    start = max(slots.least, min(start, top - width))
    return primes_between(start, min(start + width, top))
