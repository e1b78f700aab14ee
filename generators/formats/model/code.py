"""Spells expressions in Python, for a validator that stands alone. It mirrors `Values.evaluate`.

There a name holds one value, or one level of positions from 1 for each list or `repeat` around it,
as in `a[i][j]`. A decimal is held in units of its last place.
"""

import keyword
import unicodedata
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

from generators.formats.model.arithmetic import COMPARISONS, Op
from generators.formats.model.decimals import in_units
from generators.formats.model.instances import leaves_of
from generators.formats.model.positions import FreeIndex, Item
from generators.formats.model.terms import (
    Branches,
    Count,
    Expr,
    Greatest,
    Least,
    Member,
    Number,
    Operation,
    Ref,
    RowTable,
    Share,
    Text,
    Total,
    Variable,
)
from generators.formats.model.variables import Choice, Index, Length, Word

Positions = tuple[str, ...]
"""The code that picks a row at each level."""

_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(7)
_BINDING = {
    Op.OR: _OR,
    Op.AND: _AND,
    **dict.fromkeys(COMPARISONS, _COMPARISON),
    **dict.fromkeys((Op.ADD, Op.SUBTRACT), _SUM),
    **dict.fromkeys((Op.MULTIPLY, Op.FLOOR_DIVIDE, Op.REMAINDER), _PRODUCT),
}
"""Any other operator becomes a call of its name."""


class Check(NamedTuple):
    """`truth` must hold in each row of the table, and there within these `if`s and `for`s."""

    table: RowTable
    truth: str
    within: tuple[str, ...] = ()


def provided(conditions: Iterable[str]) -> tuple[str, ...]:
    """The `if` that asks for all of them, if there are any."""
    joined = " and ".join(dict.fromkeys(conditions))
    return (f"if {joined}",) if joined else ()


class Code:
    """Keeps the names apart. A variable has the same one in a format and in its subtasks."""

    def __init__(self, reserved: Collection[str], in_format: Collection[str]) -> None:
        self._taken = {*reserved, *keyword.kwlist}
        self._names: dict[Hashable, str] = {}
        self._loops = [each for each in "ijklmpqrstuvw" if each not in in_format]
        self.totals: list[str] = []
        """The lines that define the totals which are worked out once for many rows."""

    def name(self, wanted: str, key: Hashable) -> str:
        if key not in self._names:
            wanted = unicodedata.normalize("NFKC", wanted)
            wanted = wanted if wanted.isidentifier() and wanted[:2] != "__" else "value"
            names = chain([wanted], (f"{wanted}_{number}" for number in count(2)))
            self._names[key] = next(each for each in names if each not in self._taken)
            self._taken.add(self._names[key])
        return self._names[key]

    def name_of(self, variable: Variable) -> str:
        """A length has the name of its word."""
        own = variable.name[len("len(") : -1] if isinstance(variable, Length) else variable.name
        key = own, isinstance(variable, FreeIndex), variable.table.number, variable.block
        return self.name("branch" if isinstance(variable, Choice) else own, key)

    def at(self, table: RowTable) -> Positions:
        """The counters of the loops around one of its rows."""
        letters = chain(self._loops, ["i"] * len(table.path))
        return tuple(self.name(next(letters), depth) for depth in range(len(table.path) - 1))

    def of(self, expr: Expr, at: Positions) -> str:
        """It can stand on either side of `and`."""
        return self._operand(expr, at, _AND)

    def held(self, variable: Variable, at: Positions) -> str:
        """Its value, or the units of a decimal."""
        at = at[: len(variable.table.path) - 1]
        if isinstance(variable, Index):
            shift = self._operand(variable.bounds.lows[0] - 1, at, _PRODUCT)
            return at[-1] if shift == "0" and at[-1].isidentifier() else f"({at[-1]} + {shift})"
        place = self.name_of(variable) + "".join(f"[{each}]" for each in at)
        return f"len({place})" if isinstance(variable, Length) else place

    def loop(self, table: RowTable) -> str:
        """Over its rows in one row of its parent."""
        *outer, own = self.at(table)
        return f"for {own} in upto({self.rows_in(table, tuple(outer))})"

    def rows_in(self, table: RowTable, at: Positions) -> str:
        assert table.count
        rows, taken = self.of(table.count, at), " and ".join(self.taken(table.branches, at))
        return f"({rows} if {taken} else 0)" if taken else rows

    def listed(self, table: RowTable, values: Sequence[str], only: Iterable[str] = ()) -> str:
        """A list with the value, or the tuple of values, of each row that meets the conditions."""
        row = values[0] if len(values) == 1 else f"({', '.join(values)})"
        return f"[{' '.join([row, self.loop(table), *provided(only)])}]"

    def taken(self, branches: Branches, at: Positions) -> list[str]:
        return [f"{self.held(choice, at)} == {branch}" for choice, branch in branches]

    def present(self, expr: Expr, at: Positions) -> list[str]:
        """The conditions under which a row has all the values that an expression reads."""
        optional = sorted(expr.optional, key=lambda each: each.number)
        ways = [[" and ".join(self.taken(way, at)) for way in each.stands_in] for each in optional]
        return [each[0] if len(each) == 1 else f"({' or '.join(each)})" for each in ways]

    def holds(self, truth: Expr, table: RowTable) -> Check:
        """In each row that has its values."""
        at = self.at(table)
        return Check(table, self.of(truth, at), provided(self.present(truth, at)))

    def passes(self, function: str, name: Ref, *more: str) -> Check:
        """The function must accept each value of the name."""
        check = self.holds(name, name.table)
        return check._replace(truth=f"{function}({', '.join([check.truth, *more])})")

    def locate(self, item: Item, at: Positions, levels: int) -> tuple[Positions, list[str]]:
        """Where its first indices lead, and the conditions under which there is such a place."""
        place, exists = at[: len(item.scope.path) - 1], []
        for level, index in enumerate(item.indices[:levels]):
            position = self._operand(index - (item.firsts[level] - 1), at, _SUM)
            exists.append(f"1 <= {position} <= {self.length(item, place, level)}")
            place = (*place, position)
        return place, exists

    def length(self, item: Item, place: Positions, level: int) -> str:
        """Of the list or the word in which one of its indices picks."""
        if level < len(item.levels):
            return self.rows_in(item.levels[level], place)
        return f"len({self.held(item.variable, place)})"

    def pointing_inside(self, expr: Expr, at: Positions) -> list[str]:
        """The conditions under which the names in its indices pick positions that exist."""
        items = (each for each in leaves_of(expr) if isinstance(each, Item) and each.pointers)
        return [each for item in items for each in self.locate(item, at, len(item.indices))[1]]

    def _operand(self, expr: Expr, at: Positions, least: int) -> str:
        text, binding = self._spell(expr, at)
        if isinstance(expr, Member | Operation) and binding == _COMPARISON:
            inside = self.pointing_inside(expr, at)
            text, binding = " and ".join([*inside, text]), _AND if inside else binding
        return text if binding >= least else f"({text})"

    def _spell(self, expr: Expr, at: Positions) -> tuple[str, int]:
        match expr:
            case Number(value) | Text(value):
                return repr(value), _ATOM
            case Ref(variable):
                held = self.held(variable, at)
                scaled = variable.decimals and not expr.in_units
                return (f"{held} / 1e{variable.decimals}", _PRODUCT) if scaled else (held, _ATOM)
            case Item():
                place = self.locate(expr, at, len(expr.indices))[0]
                if expr.is_letter:
                    return f"{self.held(expr.variable, place)}[{place[-1]} - 1]", _ATOM
                return self._spell(expr.of, place)
            case Operation():
                return self._operation(expr, at)
            case Total():
                return self._total(expr, at), _ATOM
            case Share(term):
                return self._spell(term, at)
            case Member(term, tokens):
                return f"{self._operand(term, at, _SUM)} in {tokens!r}", _COMPARISON
        raise TypeError(f"{expr} has no value")

    def _operation(self, expr: Operation, at: Positions) -> tuple[str, int]:
        op, exact = expr.op, expr.has_decimals and expr.op in COMPARISONS and in_units(expr)
        args = exact[0].parts if exact else expr.args
        if op is Op.NOT:
            return f"not {self._operand(args[0], at, _ATOM)}", _NOT
        if (binding := _BINDING.get(op)) is None:
            return f"{op.name.lower()}({', '.join(self.of(each, at) for each in args)})", _ATOM
        if op in (Op.AND, Op.OR):
            truths = (Operation(Op.UNEQUAL, (a, Number(0))) if _is_number(a) else a for a in args)
            left, right = (self._operand(each, at, binding) for each in truths)
        else:
            left = self._operand(args[0], at, max(binding, _SUM))
            right = self._operand(args[1], at, binding + 1)
        if op in (Op.FLOOR_DIVIDE, Op.REMAINDER) and not isinstance(args[1], Number):
            right = f"({right} or 1)"
        return f"{left} {op.spelling} {right}", binding

    def _total(self, total: Total, at: Positions) -> str:
        table = total.term.table
        assert table
        inner, outer = self.at(table), self.at(total.table)
        term, only = self._operand(total.term, inner, _SUM), self.present(total.term, inner)
        match total:
            case Count(Ref(Word()), letter):
                term = f"{term}.count({letter!r})"
            case Count(_, counted):
                term = f"{term} == {counted!r}"
        rows = self.loop(table) if table.parent else "for _ in upto(1)"
        terms = " ".join([term, rows, *provided(only)])
        if isinstance(total, Greatest | Least):
            text = f"{'max' if isinstance(total, Greatest) else 'min'}(({terms}), default=0)"
        else:
            text = f"sum({terms})" if table.parent or only else f"({term})"
        if at == outer:
            return text
        name = self.name("total", ("total", text))
        line = f"{name} = cache({' '.join(['lambda', ', '.join(outer)]).strip()}: {text})"
        self.totals += [] if line in self.totals else [line]
        return f"{name}({', '.join(at[: len(outer)])})"


def _is_number(expr: Expr) -> bool:
    truths = (*COMPARISONS, Op.AND, Op.OR, Op.NOT)
    return not (isinstance(expr, Member) or (isinstance(expr, Operation) and expr.op in truths))
