"""Tables that are hard on Corrupted Order solvers: the bound leaves no swap to spare."""

import numpy as np
from numpy.random import Generator

from generators.chance import below, edge_or_inside, pick
from generators.corrupted_order.tables import cycled, sorted_table
from generators.space import Table, family


def _shifted(n: int, down: int, right: int) -> Table:
    lines = np.arange(n)
    return (lines[:, None] - down) % n * n + (lines - right) % n + 1


def _in_cycles(n: int, length: int, rng: Generator) -> Table:
    """Random cells in cycles of this length. Those left over stay at home."""
    cells = rng.permutation(n * n)[: n * n // length * length].reshape(-1, length)
    values = np.arange(n * n)
    values[cells] = np.roll(cells, 1, axis=1)
    return values.reshape(n, n) + 1


def _stirred(table: Table, rng: Generator) -> Table:
    """One to three swaps of any two cells, often on the edges."""
    n = len(table)
    for _ in range(1 + below(rng, 3)):
        table = cycled(table, [edge_or_inside(rng, n) * n + below(rng, n) for _ in range(2)])
    return table


def _undo_greedy_row(n: int, depth: int, rng: Generator, *, lifts_first: bool) -> Table:
    """Where each cell of a row and `depth` rows below it takes its value from, counted from 0.

    The greedy is played backwards, with every value of the row fetched from another row and
    another column. Played forwards it has no choice, so it retraces these two swaps a value.
    """
    cells = list(range((depth + 1) * n))
    for column in reversed(range(n)):
        row, other = 1 + below(rng, depth), (column + 1 + below(rng, n - 1)) % n
        start = row * n + other
        # Lifting first is only possible to the right, where the row is not finished yet.
        corner = other if lifts_first and other > column else row * n + column
        cells[column], cells[corner], cells[start] = cells[corner], cells[start], cells[column]
    return np.array(cells)


def _greedy_trap(n: int, rng: Generator, *, lifts_first: bool) -> Table:
    table = sorted_table(n)
    table[-1] = np.roll(table[-1], 1)
    # Deep strips are varied, and one pattern for each depth keeps the largest table quick.
    deepest = min(n - 1, pick(rng, (1, 3, 12)))
    patterns = [_undo_greedy_row(n, d + 1, rng, lifts_first=lifts_first) for d in range(deepest)]
    for row in reversed(range(n - 1)):
        lower = row + 1 + rng.permutation(n - 1 - row)[:deepest]
        strip = np.append(row, lower)
        table[strip] = table[strip].ravel()[patterns[len(lower) - 1]].reshape(-1, n)
    return table


@family()
def uniform(n: int, rng: Generator) -> Table:
    """Every table is as likely as any other."""
    return rng.permutation(n * n).reshape(n, n) + 1


@family()
def solved(n: int, rng: Generator) -> Table:
    """Nothing to do: for solvers that swap regardless, or print no count."""
    return sorted_table(n)


@family()
def nearly_solved(n: int, rng: Generator) -> Table:
    """A few values astray, often in the first or last row or column."""
    return _stirred(sorted_table(n), rng)


@family(worst=True)
def diagonal_shift(n: int, rng: Generator) -> Table:
    """Every value one row and one column from home: needs all 2n(n-1) swaps."""
    return _shifted(n, 1, 1)


@family(worst=True)
def greedy_trap(n: int, rng: Generator) -> Table:
    """Fetching each value along its row and then up its column takes n-1 swaps too many."""
    return _greedy_trap(n, rng, lifts_first=False)


@family(worst=True)
def greedy_lift_trap(n: int, rng: Generator) -> Table:
    """The same for the greedy that lifts a value into its row first, whenever it can."""
    return _greedy_trap(n, rng, lifts_first=True)


@family()
def nearly_hardest(n: int, rng: Generator) -> Table:
    """A shift with a few values astray: almost no swap to spare, and no regularity to rely on."""
    return _stirred(_shifted(n, pick(rng, (1, -1)), pick(rng, (1, -1))), rng)


@family()
def long_shift(n: int, rng: Generator) -> Table:
    """Shifted by any distances: all cycles have one length, short or long."""
    down, right = (pick(rng, (1, 2, n // 2, 1 + below(rng, n - 1))) for _ in range(2))
    return _shifted(n, down, right)


@family()
def descending(n: int, rng: Generator) -> Table:
    """From n² down to 1: all cycles are pairs, and an odd size has a middle row and column."""
    return n * n + 1 - sorted_table(n)


@family()
def rows_in_columns(n: int, rng: Generator) -> Table:
    """All that a row needs lies in one column, as after a transposition or a quarter turn."""
    table = sorted_table(n).T
    return pick(rng, (table, table[::-1], np.roll(table, 1, axis=1), rng.permuted(table, axis=0)))


@family()
def within_rows(n: int, rng: Generator) -> Table:
    """Every value in its own row: for swaps that fetch from a row to itself."""
    return pick(rng, (_shifted(n, 0, 1), rng.permuted(sorted_table(n), axis=1)))


@family()
def whole_rows_astray(n: int, rng: Generator) -> Table:
    """The values of a row lie together in another, shuffled: each swap disturbs a needed one."""
    return rng.permuted(_shifted(n, pick(rng, (1, -1, n // 2)), 0), axis=1)


@family(worst=True)
def one_cycle(n: int, rng: Generator) -> Table:
    """All n² values in a single cycle, for deep recursion and for walking it again and again."""
    if below(rng, 2):
        return _in_cycles(n, n * n, rng)
    return np.roll(sorted_table(n), pick(rng, (1, -1)))


@family()
def short_cycles(n: int, rng: Generator) -> Table:
    """Random pairs or triples: the cost of starting a cycle is paid most often."""
    return _in_cycles(n, 2 + below(rng, 2), rng)


@family()
def long_chains(n: int, rng: Generator) -> Table:
    """Each column needs a value from the next, with no way round: long walks to a short cycle."""
    table = sorted_table(n)
    upper, lower = table[: n - 1 : 2], table[1::2]
    belts = np.roll(np.hstack((upper, lower[:, ::-1])), 1, axis=1)
    upper[:], lower[:] = belts[:, :n], belts[:, n:][:, ::-1]
    return np.roll(table, pick(rng, (0, 2, n // 2)), axis=0)


@family()
def nobody_home(n: int, rng: Generator) -> Table:
    """Irregular, with no value in its own row or column: no swap is saved by luck."""
    reach = pick(rng, (min(2, n - 1), n - 1))
    down, right = 1 + (reach * rng.random((2, n))).astype(np.int64)
    lines = np.arange(n)
    # Each column is turned by a distance of its own, and so is each row.
    rows = (lines[:, None] + down) % n
    table: Table = rows * n + (lines + right[rows]) % n + 1
    return table


@family()
def repeated_pattern(n: int, rng: Generator) -> Table:
    """One small random block, copied throughout: a costly local case is not averaged away."""
    side = min(n, 2 + below(rng, 4))
    covered = n // side * side
    home_rows, home_columns = np.divmod(rng.permutation(side * side).reshape(side, side), side)
    blocks = np.arange(0, covered, side)
    corners = blocks[:, None, None, None] * n + blocks[:, None]
    table = sorted_table(n)
    offsets = (home_rows * n + home_columns + 1)[:, None]
    table[:covered, :covered] = (corners + offsets).reshape(covered, covered)
    return np.roll(table, pick(rng, (0, side)), axis=(0, 1))


@family()
def last_lines(n: int, rng: Generator) -> Table:
    """Sorted but for the last row, the last two, or the far corner: for loops that stop early."""
    table = sorted_table(n)
    part = pick(rng, (table[-1:], table[-2:], table[-2:, -2:], table[-3:, -3:]))
    part[:] = rng.permutation(part.ravel()).reshape(part.shape)
    return table


@family()
def looks_sorted(n: int, rng: Generator) -> Table:
    """Rising along every row and column, yet not sorted: for cheap tests of being done."""
    table = sorted_table(n)
    if n > 1:
        # Two neighbouring rows trade the end of the upper for the start of the lower.
        top, count = edge_or_inside(rng, n - 1), pick(rng, (1, 1 + below(rng, n // 2)))
        upper, lower = table[top, n - count :], table[top + 1, :count]
        upper[:], lower[:] = lower.copy(), upper.copy()
    return table
