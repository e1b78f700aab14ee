"""The rules that are written as expressions: comparisons, and any other truth."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.random import Generator

from generators.formats.model.arithmetic import (
    COMPARISONS,
    FALLING,
    RISING,
    STRICT,
    Column,
    Op,
    multiply,
    subtract,
    whole_numbers,
)
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.spans import span
from generators.formats.model.terms import (
    AtMost,
    Expr,
    Member,
    Number,
    Operation,
    Ref,
    Sum,
    Variable,
)
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric, Token, Word
from generators.shapes import Trait

_FLIPPED = dict(zip((*RISING, *FALLING), (*FALLING, *RISING), strict=True))


class Condition(Rule):
    """Any expression that is true or false. Values that break it are drawn again."""

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        logical = isinstance(expr, Operation) and expr.op in (Op.AND, Op.OR, Op.NOT)
        return logical or isinstance(expr, Member)

    def check(self, parsed: Format, values: Values) -> Violation:
        if (holds := values.evaluate(self.expr, self.table)) is True:  # As most of the top level's.
            return Violation(self.table, np.zeros(values.rows(self.table), bool))
        bad = np.logical_not(holds) & values.present(self.expr, self.table)
        return Violation(self.table, values.whole(bad, self.table))

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield code.holds(self.expr, self.table)

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return (self.last,) if self._is_remainder_of_total else super().redrawn(turn)

    @cached_property
    def _is_remainder_of_total(self) -> bool:
        """As in `sum(a) % 2 == 0`, which a change to one item can put right."""
        ops = (each.op for each in self.expr.walk() if isinstance(each, Operation))
        of_list = isinstance(self.last, Numeric) and self.table is self.last.table.parent
        return of_list and Op.REMAINDER in ops


class Comparison(Condition):
    """Two sides and a sign. It gives bounds, so most values are drawn to keep it."""

    def __init__(self, expr: Expr) -> None:
        super().__init__(expr)
        self.own, self.sign, self.other = facing(expr)
        self._is_bound = (
            self.sign in (*RISING, *FALLING)
            and self.own == Ref(self.last)
            and self.last not in self.other.variables
            and not isinstance(self.last, Token)
        )

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        return isinstance(expr, Operation) and expr.op in COMPARISONS

    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        if self.sign is Op.UNEQUAL or isinstance(self.last, Word):
            return
        if isinstance(self.last, Token):
            yield from self._room_for(self.last)
            return
        low, high = (self.other, self.own) if self.sign in FALLING else (self.own, self.other)
        if self.sign in STRICT:
            ops = (each.op for each in self.expr.walk() if isinstance(each, Operation))
            whole = not self.expr.first_not_whole() and Op.DIVIDE not in ops
            low += 1 if whole else 0.4 / 10 ** max(each.decimals for each in self.expr.variables)
        low, high = (replace(side, place=self.expr.place) for side in (low, high))
        yield low, high
        if self.sign is Op.EQUAL:
            yield high, low

    def _room_for(self, token: Token) -> Iterator[AtMost]:
        """Under `k in {2, 5}` and `k <= n`, n is at least 2."""
        alone = self.own == Ref(token) and token not in self.other.variables
        if alone and self.other.table is token.table and not (token.is_text or token.stands_in):
            least, most = map(Number, span(self.own))
            if self.sign not in FALLING:
                yield least, self.other
            if self.sign not in RISING:
                yield self.other, most

    def edge_traits(self, ends: frozenset[Variable]) -> Trait:
        apart = self.sign in (Op.UNEQUAL, *STRICT) and {self.own, self.other} == set(map(Ref, ends))
        return Trait.NO_LOOPS if apart else Trait(0)

    def redrawn(self, turn: int) -> Sequence[Variable]:
        # A bound holds already, unless it left no room; and then only a fresh start can help.
        return () if self._is_bound else super().redrawn(turn)


class SumComparison(Comparison):
    """As `sum(a) == k`."""

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        match facing(expr) if super().recognises(expr) else None:
            case Sum(Ref(Numeric() as items)), sign, other if sign is not Op.UNEQUAL:
                return items not in other.variables and expr.table is items.table.parent
        return False

    def repair(
        self, parsed: Format, values: Values, rng: Generator | None, movable: Column = True
    ) -> None:
        """Moves the items one after another toward their bounds, until the sum is on the mark."""
        if not (bad := self.check(parsed, values).rows).any():
            return
        items = self.last
        gap = subtract(*(values.evaluate(side, self.table) for side in (self.other, self.own)))
        beyond = {Op.GREATER: 1, Op.LESS: -1}.get(self.sign, 0)
        gap = values.whole(multiply(gap, 10**items.decimals), self.table)
        gaps = [round(each) + beyond for each in gap.tolist()]
        # A copy has no shares, so each item may take the whole of the sum.
        lows, highs = (
            values.whole(each, items.table).tolist() for each in values.copy().bounds(items)
        )
        column, lists = values[items].tolist(), values.owners[items.table.number]
        rows = np.flatnonzero(bad[lists] & movable)
        for row in (rng.permutation(rows) if rng else rows[::-1]).tolist():
            moved = min(max(column[row] + gaps[lists[row]], lows[row]), highs[row])
            gaps[lists[row]] -= moved - column[row]
            column[row] = moved
        values[items] = whole_numbers(column)


def facing(comparison: Expr) -> tuple[Expr, Op, Expr]:
    """Its sides and its sign, turned so that the side with its last variable comes first."""
    assert isinstance(comparison, Operation)
    left, right = comparison.args
    if comparison.last in left.variables:
        return left, comparison.op, right
    return right, _FLIPPED.get(comparison.op, comparison.op), left
