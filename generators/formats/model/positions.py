"""Expressions about positions: `a[i + 1]`, `row[r][c]`, and what follows `for` and `if`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from generators.formats.model.arithmetic import Op
from generators.formats.model.terms import Expr, Number, Operation, Ref, RowTable, Total, Variable
from generators.formats.model.variables import Index, Word


class FreeIndex(Variable):
    """As i in `f[i] > f[i + 1]`. It belongs to one condition, and has no column."""


@dataclass(frozen=True)
class Item(Expr):
    """One value of a name, or one letter. The indices are those of its innermost levels."""

    of: Ref
    indices: tuple[Expr, ...]
    firsts: tuple[Expr, ...] = ()
    """The number from which each index counts."""

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.of, *self.indices

    @property
    def variable(self) -> Variable:
        return self.of.variable

    @property
    def is_text(self) -> bool:
        return self.of.is_text

    @cached_property
    def is_letter(self) -> bool:
        is_word = isinstance(self.variable, Word)
        return is_word and len(self.indices) > self.variable.in_list

    @cached_property
    def levels(self) -> tuple[RowTable, ...]:
        """The tables whose rows its indices pick. A letter has one more index than these."""
        path = self.variable.table.path
        return path[len(path) - len(self.indices) + self.is_letter :]

    @cached_property
    def scope(self) -> RowTable:
        """The table in each of whose rows the indices start anew."""
        return self.variable.table.path[-len(self.levels) - 1]

    @cached_property
    def table(self) -> RowTable:
        tables = [self.scope, *(each.table for each in self.indices if each.table)]
        return max(tables, key=lambda table: len(table.path))

    @cached_property
    def pointers(self) -> frozenset[Variable]:
        """The names in its indices, but for free ones and those that give its own length."""
        sizes = [each for level in self.levels if level.count for each in level.count.variables]
        if isinstance(self.variable, Word):
            length = self.variable.length
            sizes += [length, *(v for exact in length.bounds.exact for v in exact.variables)]
        named = (each for index in self.indices for each in index.variables)
        return frozenset(v for v in named if not isinstance(v, FreeIndex) and v not in sizes)

    def last_index(self, level: int) -> Expr:
        if level == len(self.levels):
            assert isinstance(self.variable, Word)
            return Ref(self.variable.length)
        count = self.levels[level].count
        assert count
        return count + (self.firsts[level] - 1)


@dataclass(frozen=True)
class Ranged(Expr):
    """`term for index = low..high`"""

    term: Expr
    index: Ref
    low: Expr
    high: Expr

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.term, self.index, self.low, self.high


@dataclass(frozen=True)
class CountOfEach(Total):
    """`count(a, c)`, where c comes from a `for`."""

    index: Ref

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.term, self.index


@dataclass(frozen=True)
class Only(Expr):
    """What follows `if` in `distinct(p if p != -1)`."""

    term: Expr

    @property
    def parts(self) -> tuple[Expr, ...]:
        return (self.term,)


def layout_index(
    variable: Variable, level: RowTable, variables: Sequence[Variable]
) -> Index | None:
    """The i of the `p[i = 2..n]` or `repeat i = 1..m` that puts this variable in that table."""
    indices = (each for each in variables if isinstance(each, Index) and each.table is level)
    depth = len(level.path) - 2
    if depth < len(variable.block):
        return next((each for each in indices if each.place.line == variable.block[depth]), None)
    before = variable.number - 1 - isinstance(variable, Word)
    return next((each for each in indices if each.number == before), None)


def items_of(expr: Expr) -> list[Item]:
    return list(dict.fromkeys(each for each in expr.walk() if isinstance(each, Item)))


def free_indices(expr: Expr) -> frozenset[Variable]:
    return frozenset(each for each in expr.variables if isinstance(each, FreeIndex))


def rewritten(expr: Expr, change: Callable[[Expr], Expr | None]) -> Expr:
    """With each outermost part replaced for which `change` gives a replacement."""

    def visit(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(visit, value))
        return rewritten(value, change) if isinstance(value, Expr) else value

    if changed := change(expr):
        return changed
    if not expr.parts:
        return expr
    names = [each.name for each in fields(expr) if each.name != "place"]
    return replace(expr, **{name: visit(getattr(expr, name)) for name in names})


def split_offset(expr: Expr) -> tuple[Expr, float]:
    """`i + 1` as i and 1, and a constant as 0 and itself."""
    match expr:
        case Number(value):
            return Number(0), value
        case Operation(Op.ADD | Op.SUBTRACT as op, (left, Number(value))):
            base, offset = split_offset(left)
            return base, op.calculate(offset, value)
    return expr, 0


def slope(expr: Expr, term: Expr) -> float | None:
    """By how much it grows when `term` grows by one. None unless that is a constant."""
    if expr == term:
        return 1
    if not isinstance(expr, Operation):
        return 0
    slopes = [slope(arg, term) for arg in expr.args]
    match expr.op, expr.args, slopes:
        case Op.ADD | Op.SUBTRACT, _, (int() | float() as left, int() | float() as right):
            return left + right if expr.op is Op.ADD else left - right
        case Op.MULTIPLY, (Number(factor), _), (_, int() | float() as inner):
            return factor * inner
    return 0 if all(each == 0 for each in slopes) else None
