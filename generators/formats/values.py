"""The values of one input as tables of columns, and what an expression comes to on them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.formats.arithmetic import WIDEST, Column, calculate, magnitude
from generators.formats.decimals import in_units
from generators.formats.expressions import COMPARISONS
from generators.formats.model import TOTALS, Branches, Expr, Format, Kind, RowTable, Variable

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass
class Values:
    """By number: for each table, the row of its parent that each of its rows belongs to, rising;
    for each variable, its column. Arrays are replaced and never changed, so copies share them.

    The top level has one row, but while tiny cases are listed it has one for each.
    """

    owners: dict[int, Rows] = field(default_factory=lambda: {0: np.zeros(1, np.intp)})
    columns: dict[int, NDArray[Any]] = field(default_factory=dict)
    share: Callable[[Expr], Column] | None = field(default=None, repr=False)
    """While an input is drawn: splits the bound of a sum among its terms."""

    def __getitem__(self, variable: Variable) -> NDArray[Any]:
        return self.columns[variable.number]

    def __setitem__(self, variable: Variable, column: NDArray[Any]) -> None:
        self.columns[variable.number] = column

    def copy(self) -> Values:
        return Values(dict(self.owners), dict(self.columns))

    def rows(self, table: RowTable) -> int:
        return len(self.owners[table.number])

    def counts(self, table: RowTable) -> Rows:
        """How many rows it has in each row of its parent."""
        parent = table.parent or table
        return np.bincount(self.owners[table.number], minlength=self.rows(parent))

    def positions(self, table: RowTable) -> Rows:
        """Each row's place in its own list, from 0."""
        counts, owners = self.counts(table), self.owners[table.number]
        starts: Rows = counts.cumsum() - counts
        return np.arange(len(owners)) - starts[owners]

    def ancestors(self, table: RowTable, outer: RowTable) -> Rows:
        """The row of `outer` that each row belongs to."""
        rows = np.arange(self.rows(table))
        for each in reversed(table.path[len(outer.path) :]):
            rows = self.owners[each.number][rows]
        return rows

    def spread(self, column: Column, outer: RowTable, table: RowTable) -> Column:
        """A column of an outer table, for the rows of an inner one."""
        if not isinstance(column, np.ndarray) or (outer is table and len(column) != 1):
            return column
        return column.item() if len(column) == 1 else column[self.ancestors(table, outer)]

    def whole(self, column: Column, table: RowTable) -> NDArray[Any]:
        if isinstance(column, np.ndarray):
            return column
        wide = isinstance(column, str) or abs(column) >= WIDEST
        return np.full(self.rows(table), column, object if wide else None)

    def taken(self, branches: Branches) -> Column:
        """Whether each row takes all these branches."""
        taken: Column = True
        for choice, branch in branches:
            taken = taken & (self[choice] == branch)
        return taken

    def present(self, expr: Expr, table: RowTable) -> Column:
        """Whether each row has all the values that an expression reads from it."""
        present: Column = True
        for variable in expr.optional:
            anywhere = np.logical_or.reduce([self.taken(each) for each in variable.stands_in])
            present = present & self.spread(anywhere, variable.table, table)
        return present

    def evaluate(self, expr: Expr, table: RowTable) -> Column:
        if expr.op in ("number", "text"):
            return expr.value
        if expr.op == "variable":
            variable, column = expr.value, self[expr.value]
            if variable.tokens:
                column = np.array(variable.tokens, object)[column]
            column = self.spread(column, variable.table, table)
            return column / float(10**variable.decimals) if variable.decimals else column
        if expr.op == "units":
            variable = expr.args[0].value
            return self.spread(self[variable], variable.table, table)
        if expr.op in TOTALS:
            assert expr.table
            return self.spread(self._total(expr), expr.table, table)
        if expr.op == "share":
            shares = self.share(expr) if self.share else self.evaluate(expr.args[0], expr.value)
            return self.spread(shares, expr.value, table)
        if expr.op in COMPARISONS and _has_decimals(expr) and (exact := in_units(expr)):
            expr = exact[0]
        args = [self.evaluate(arg, table) for arg in expr.args]
        if expr.op == "in":
            return np.isin(self.whole(args[0], table), np.array(expr.value, object))
        return calculate(expr.op, *args)

    def bounds(self, variable: Variable) -> tuple[Column, Column]:
        """The least and the greatest that its column may hold, given the earlier columns."""
        low = calculate("max", *(self._scaled(each, variable, -1) for each in variable.lows))
        return low, calculate("min", *(self._scaled(each, variable, 1) for each in variable.highs))

    def wanted_counts(self, table: RowTable) -> NDArray[Any]:
        assert table.parent
        assert table.count
        counts = self.whole(self.evaluate(table.count, table.parent), table.parent)
        return counts * self.taken(table.branches) if table.branches else counts

    def select(self, parsed: Format, table: RowTable, rows: Rows) -> None:
        """Keeps these rows of a table in this order, each with all that is inside it."""
        for child in parsed.tables:
            if child.parent is table and child.number in self.owners:
                counts = self.counts(child)
                starts, counts = (counts.cumsum() - counts)[rows], counts[rows]
                owners = np.repeat(np.arange(len(rows)), counts)
                inner = np.arange(len(owners)) + (starts - (counts.cumsum() - counts))[owners]
                self.select(parsed, child, inner)
                self.owners[child.number] = owners
        self.owners[table.number] = (
            self.owners[table.number][rows] if table.parent else np.arange(len(rows))
        )
        for variable in parsed.variables:
            if variable.table is table and variable.number in self.columns:
                self[variable] = self[variable][rows]

    def number_rows(self, index: Variable) -> None:
        first = self.evaluate(index.lows[0], index.table)
        self[index] = calculate("+", self.positions(index.table), first)

    def _scaled(self, bound: Expr, variable: Variable, down: int) -> Column:
        """Rounded down, or with -1 up, to what the column can hold."""
        if _has_decimals(bound) and (exact := in_units(bound)):
            units = self.evaluate(exact[0], variable.table)
            units = calculate("*", units, down * 10**variable.decimals)
            return down * calculate("//", units, 10 ** exact[1])
        value = self.evaluate(bound, variable.table)
        if variable.decimals:
            value = calculate("*", value, 10**variable.decimals)
        if isinstance(value, float):
            return int(down * (down * round(value, 3) // 1))
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            value = down * np.floor(down * value.round(3))
            return (
                value.astype(np.int64)
                if magnitude(value) < WIDEST
                else np.array([*map(int, value)], object)
            )
        return value

    def _total(self, expr: Expr) -> NDArray[Any]:
        term = expr.args[0]
        assert term.table
        table = term.table
        column = self.whole(self.evaluate(term, table), table)
        if expr.op == "count" and term.op == "variable" and term.value.kind is Kind.WORD:
            column = np.array([word.count(expr.args[1].value) for word in column], np.int64)
        elif expr.op == "count":
            column = (column == expr.args[1].value).astype(np.int64)
        kept = self.whole(self.present(term, table), table)
        column, owners = column[kept], self.owners[table.number][kept]
        if magnitude(column) * len(column) >= WIDEST:
            column = column.astype(object)
        totals = np.zeros(self.rows(table.parent or table), column.dtype)
        if expr.op in ("greatest", "least"):
            totals[owners] = column
        {"greatest": np.maximum, "least": np.minimum}.get(expr.op, np.add).at(
            totals, owners, column
        )
        return totals


def _has_decimals(expr: Expr) -> bool:
    return any(each.decimals for each in expr.variables)
