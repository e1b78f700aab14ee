"""Simpler boards, for the shrinker to try."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from generators.reduce.steps import halves
from generators.space import Table
from generators.tables import distinct, drop_runs, reading_order, swapped

FEWEST_TANKS = 5


def _homes(table: Table) -> Table:
    """Where each tank ends if they all keep their order on both axes."""
    return table.argsort(axis=0, kind="stable").argsort(axis=0) + 1


def complexity(table: Table) -> tuple[int, ...]:
    """The moves that are needed, and then the input itself."""
    return (int(abs(table - _homes(table)).sum()), *table.ravel().tolist())


def _without(table: Table, dropped: Table) -> Iterator[Table]:
    """The other tanks, on a board that has lost as many empty rows and columns.

    Losing the lines where the dropped tanks would have ended keeps the others' directions.
    Losing the last or the first ones keeps the others' distance from one edge.
    """
    n = len(table)
    kept, vacated = np.delete(table, dropped, axis=0), _homes(table)[dropped]
    near_homes, from_the_end, from_the_start = kept.copy(), kept.copy(), kept.copy()
    for axis in (0, 1):
        empty = np.setdiff1d(np.arange(1, n + 1), kept[:, axis])
        nearest = abs(empty[:, None] - vacated[:, axis]).min(axis=1).argsort(kind="stable")
        choices = (near_homes, empty[nearest]), (from_the_end, empty[::-1]), (from_the_start, empty)
        for result, lines in choices:
            result[:, axis] -= np.sort(lines[: len(dropped)]).searchsorted(kept[:, axis])
    return distinct((near_homes, from_the_end, from_the_start))


def keep_neighbours(table: Table) -> Iterator[Table]:
    """The smallest boards, each of a tank and those nearest to it."""
    if len(table) > FEWEST_TANKS:
        centres = table[:: 1 + len(table) // 12]
        orders = (abs(table - centre).sum(axis=1).argsort(kind="stable") for centre in centres)
        yield from distinct(
            board for order in orders for board in _without(table, order[FEWEST_TANKS:])
        )


def drop_tanks(table: Table) -> Iterator[Table]:
    """Drops runs of tanks, taken by number, by row and by column."""
    orders = np.arange(len(table)), reading_order(table), np.lexsort(table.T)
    return drop_runs(orders, FEWEST_TANKS, lambda tanks: _without(table, tanks))


def renumber(table: Table) -> Iterator[Table]:
    """Numbers the tanks in reading order, or else lets two trade numbers."""
    yield table[reading_order(table)]
    for first, second in combinations(range(min(len(table), 10)), 2):
        yield swapped(table, first, second)


def _is_new_board(result: Table, table: Table) -> bool:
    return len(np.unique(result, axis=0)) == len(table) and not np.array_equal(result, table)


def put_home(table: Table) -> Iterator[Table]:
    """Puts runs of tanks on their last squares, or else in their last rows or columns."""
    homes = _homes(table)
    away = np.flatnonzero((table != homes).any(axis=1))
    for run in halves(len(away)):
        for axes in (slice(2), 0, 1):
            result = table.copy()
            result[away[run], axes] = homes[away[run], axes]
            if _is_new_board(result, table):
                yield result


def step_tanks(table: Table) -> Iterator[Table]:
    """Moves one tank, or all of them, by one square."""
    for tanks in (slice(None), *range(len(table))):
        for step in ((-1, 0), (0, -1), (1, 0), (0, 1)):
            result = table.copy()
            result[tanks] += step
            if result.min() >= 1 and result.max() <= len(table) and _is_new_board(result, table):
                yield result


PASSES = (keep_neighbours, drop_tanks, put_home, renumber, step_tanks)
