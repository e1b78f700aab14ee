"""Simpler tables, for the shrinker to try."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from generators.chance import seeded
from generators.corrupted_order.tables import cycled, sorted_table
from generators.reduce.steps import halves
from generators.space import Table
from generators.tables import distinct


def complexity(table: Table) -> tuple[int, ...]:
    """The values astray, the rows and columns that they are off by, and the input's opening."""
    n = len(table)
    rows, columns = np.divmod(table - 1, n)
    distance = abs(rows - np.arange(n)[:, None]).sum() + abs(columns - np.arange(n)).sum()
    return (int((table != sorted_table(n)).sum()), int(distance), *table.flat[:64].tolist())


def _ranked(part: Table) -> Table:
    """The values renumbered from 1, in the order that they have."""
    ranks = np.empty(part.size, np.int64)
    ranks[part.argsort(axis=None)] = np.arange(1, part.size + 1)
    return ranks.reshape(part.shape)


def _bypassing(table: Table, kept: NDArray[np.bool_]) -> Table:
    """The table with every cell but the kept ones cut out of its cycle, and left at home."""
    cells, homes, keep = np.arange(table.size), table.ravel() - 1, kept.ravel()
    onward = np.where(keep, cells, homes)
    # Doubling, since a cycle can pass through a million cells that are cut out.
    while not keep[onward[homes[keep]]].all():
        onward = onward[onward]
    return np.where(keep, onward[homes], cells).reshape(table.shape) + 1


def keep_few_lines(table: Table) -> Iterator[Table]:
    """What two, three or four rows and columns hold where they cross, the corners first."""
    n, rng = len(table), seeded(0)

    def crossings(side: int) -> Iterator[Table]:
        ends = slice(side), slice(-side, None)
        yield from (table[rows, columns] for rows in ends for columns in ends)
        for _ in range(300):
            rows, columns = (np.sort(rng.choice(n, side, replace=False)) for _ in range(2))
            yield table[np.ix_(rows, columns)]

    if n > 1:
        yield sorted_table(1)
    for side in range(2, min(n, 5)):
        yield from islice(distinct(map(_ranked, crossings(side))), 24)


def _without(table: Table, rows: range, columns: range) -> Iterator[Table]:
    """The rest renumbered in two ways: one keeps the order of the values, the other the cycles."""
    kept = np.ones(table.shape, bool)
    kept[rows] = kept[:, columns] = False
    side = len(table) - len(rows)
    yield _ranked(table[kept].reshape(side, side))
    yield _ranked(_bypassing(table, kept)[kept].reshape(side, side))


def drop_lines(table: Table) -> Iterator[Table]:
    """Drops a run of rows with the same columns, or with those at the other side."""
    n = len(table)
    for rows in halves(n, n - 1):
        sides = rows, range(n - rows.stop, n - rows.start)
        yield from distinct(rest for columns in sides for rest in _without(table, rows, columns))


def drop_any_row_and_column(table: Table) -> Iterator[Table]:
    """Every other pair of one row and one column, once the table is small enough for that."""
    n = len(table)
    if 1 < n <= 8:
        lines = [range(line, line + 1) for line in range(n)]
        yield from distinct(
            rest for row in lines for column in lines for rest in _without(table, row, column)
        )


def put_home(table: Table) -> Iterator[Table]:
    """Puts runs of values in their cells. The cycles that they were in close up."""
    astray = np.flatnonzero(table != sorted_table(len(table)))
    for run in halves(len(astray)):
        kept = np.ones(table.size, bool)
        kept[astray[run.start : run.stop]] = False
        yield _bypassing(table, kept)


def bring_closer(table: Table) -> Iterator[Table]:
    """Swaps one value into its own row or its own column."""
    n = len(table)
    for cell in map(int, np.flatnonzero(table != sorted_table(n))):
        (row, column), (home_row, home_column) = divmod(cell, n), divmod(table.item(cell) - 1, n)
        if row != home_row and column != home_column:
            yield cycled(table, [cell, row * n + home_column])
            yield cycled(table, [cell, home_row * n + column])


PASSES = (keep_few_lines, drop_lines, drop_any_row_and_column, put_home, bring_closer)
