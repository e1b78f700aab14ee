"""The values of one input as tables of columns, and what an expression comes to on them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.formats.model.arithmetic import (
    COMPARISONS,
    WIDEST,
    Column,
    Rows,
    add,
    floor_divide,
    magnitude,
    maximum,
    minimum,
    multiply,
)
from generators.formats.model.decimals import in_units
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
from generators.formats.model.variables import Token, Word
from generators.shapes.slots import Slots


@dataclass
class Values:
    """By number: for each table, the row of its parent that each of its rows belongs to, rising;
    for each variable, its column. Arrays are replaced and never changed, so copies share them.

    The top level has one row, but while tiny cases are listed it has one for each.
    """

    owners: dict[int, Rows] = field(default_factory=lambda: {0: np.zeros(1, np.intp)})
    columns: dict[int, NDArray[Any]] = field(default_factory=dict)
    share: Callable[[Share], Column] | None = field(default=None, repr=False)
    """While an input is drawn: splits the bound of a sum among its terms."""

    def __getitem__(self, variable: Variable) -> NDArray[Any]:
        return self.columns[variable.number]

    def __setitem__(self, variable: Variable, column: NDArray[Any]) -> None:
        self.columns[variable.number] = column

    @property
    def bulk(self) -> int:
        """How many numbers and letters it has."""
        return sum(
            sum(map(len, column)) if len(column) and isinstance(column[0], str) else len(column)
            for column in self.columns.values()
        )

    def tokens(self, variable: Variable) -> list[str]:
        return variable.spell(self[variable].tolist())

    def copy(self) -> Values:
        return Values(dict(self.owners), dict(self.columns))

    def rows(self, table: RowTable) -> int:
        return len(self.owners[table.number])

    def counts(self, table: RowTable) -> Rows:
        """How many rows it has in each row of its parent."""
        parent = table.parent or table
        return np.bincount(self.owners[table.number], minlength=self.rows(parent))

    def lists(self, table: RowTable) -> Iterator[tuple[int, int]]:
        """For each row of the table's parent, where its own rows start and stop."""
        return pairwise([0, *self.counts(table).cumsum().tolist()])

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

    def rows_with(self, expr: Expr, table: RowTable) -> Rows:
        return np.flatnonzero(self.whole(self.present(expr, table), table))

    def column(self, expr: Expr, table: RowTable) -> NDArray[Any]:
        """As `evaluate`, but always an array."""
        return self.whole(self.evaluate(expr, table), table)

    def evaluate(self, expr: Expr, table: RowTable) -> Column:
        match expr:
            case Number() | Text():
                return expr.value
            case Ref():
                variable, column = expr.variable, self[expr.variable]
                if isinstance(variable, Token):
                    column = np.array(variable.tokens, object)[column]
                column = self.spread(column, variable.table, table)
                scaled = variable.decimals and not expr.in_units
                return column / float(10**variable.decimals) if scaled else column
            case Operation():
                exact = expr.has_decimals and expr.op in COMPARISONS and in_units(expr)
                args = exact[0].parts if exact else expr.args
                return expr.op.calculate(*[self.evaluate(arg, table) for arg in args])
            case Total():
                return self.spread(self._total(expr), expr.table, table)
            case Share():
                shares = self.share(expr) if self.share else self.evaluate(expr.term, expr.among)
                return self.spread(shares, expr.among, table)
            case Member():
                return np.isin(self.column(expr.term, table), np.array(expr.tokens, object))
        raise TypeError(f"{expr} has no value")

    def bounds(
        self, variable: Variable, unknown: Set[Variable] = frozenset()
    ) -> tuple[Column, Column]:
        """The least and the greatest that its column may hold, given the earlier, known columns."""
        bounds = variable.bounds
        lows = [self._scaled(e, variable, -1) for e in bounds.lows if not unknown & e.variables]
        highs = [self._scaled(e, variable, 1) for e in bounds.highs if not unknown & e.variables]
        if unknown:
            lows, highs = lows or [math.ceil(bounds.least)], highs or [math.floor(bounds.most)]
        return reduce(maximum, lows), reduce(minimum, highs)

    def slots(self, variable: Variable, rng: Generator) -> Slots:
        return Slots(rng, *self.bounds(variable), self.owners[variable.table.number])

    def wanted_counts(self, table: RowTable) -> NDArray[Any]:
        assert table.parent
        assert table.count
        counts = self.column(table.count, table.parent)
        return counts * self.taken(table.branches) if table.branches else counts

    def select(self, steps: Sequence[RowTable | Variable], table: RowTable, rows: Rows) -> None:
        """Keeps these rows of a table in this order, each with all that is inside it."""
        for step in steps:
            if isinstance(step, Variable):
                if step.table is table and step.number in self.columns:
                    self[step] = self[step][rows]
            elif step.parent is table and step.number in self.owners:
                # A search, so that to take one of many tiny cases does not go through them all.
                starts = self.owners[step.number].searchsorted(rows)
                counts = self.owners[step.number].searchsorted(rows, "right") - starts
                owners = np.repeat(np.arange(len(rows)), counts)
                inner = np.arange(len(owners)) + (starts - (counts.cumsum() - counts))[owners]
                self.select(steps, step, inner)
                self.owners[step.number] = owners
        self.owners[table.number] = (
            self.owners[table.number][rows] if table.parent else np.arange(len(rows))
        )

    def number_rows(self, index: Variable) -> None:
        first = self.evaluate(index.bounds.lows[0], index.table)
        self[index] = add(self.positions(index.table), first)

    def _scaled(self, bound: Expr, variable: Variable, down: int) -> Column:
        """Rounded down, or with -1 up, to what the column can hold."""
        if bound.has_decimals and (exact := in_units(bound)):
            units = self.evaluate(exact[0], variable.table)
            units = multiply(units, down * 10**variable.decimals)
            return down * floor_divide(units, 10 ** exact[1])
        value = self.evaluate(bound, variable.table)
        if variable.decimals:
            value = multiply(value, 10**variable.decimals)
        if isinstance(value, float):
            return int(down * (down * round(value, 3) // 1))
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            value = down * np.floor(down * value.round(3))
            narrow = magnitude(value) < WIDEST
            return value.astype(np.int64) if narrow else np.array([*map(int, value)], object)
        return value

    def _total(self, total: Total) -> NDArray[Any]:
        table = total.term.table
        assert table
        column = self.column(total.term, table)
        match total:
            case Count(Ref(Word()), letter):
                column = np.array([word.count(letter) for word in column], np.int64)
            case Count(_, counted):
                column = (column == counted).astype(np.int64)
        kept = self.whole(self.present(total.term, table), table)
        column, owners = column[kept], self.owners[table.number][kept]
        if magnitude(column) * len(column) >= WIDEST:
            column = column.astype(object)
        totals = np.zeros(self.rows(total.table), column.dtype)
        if isinstance(total, Greatest | Least):
            totals[owners] = column
            (np.maximum if isinstance(total, Greatest) else np.minimum).at(totals, owners, column)
        else:
            np.add.at(totals, owners, column)
        return totals
