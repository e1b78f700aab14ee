"""Tables beyond the families: symmetric forms, all tiny ones, strategies and mutations."""

from functools import partial
from math import factorial

import numpy as np
from numpy.random import Generator

from generators.chance import below, pick, span
from generators.corrupted_order.tables import cycled, sorted_table
from generators.space import Strategy, Table, TinyCases
from generators.tables import nth_order, swap_rows


def _invert(table: Table, rng: Generator) -> Table:
    """The table that the same swaps sort when they are played backwards."""
    result = np.empty(table.size, np.int64)
    result[table - 1] = sorted_table(len(table))
    return result.reshape(table.shape)


def _seen_as(layout: Table, table: Table, rng: Generator) -> Table:
    """Moves the cells as `layout` has moved the sorted table, and renames the values to match.

    If rows and columns stay lines, the result needs just as many swaps.
    """
    return _invert(layout, rng).take(table.take(layout - 1) - 1)


def _transpose(table: Table, rng: Generator) -> Table:
    return _seen_as(sorted_table(len(table)).T, table, rng)


def _mirror(table: Table, rng: Generator) -> Table:
    return _seen_as(sorted_table(len(table))[:, ::-1], table, rng)


def _reverse(table: Table, rng: Generator) -> Table:
    return table.size + 1 - table[::-1, ::-1]


def _relabel(table: Table, rng: Generator) -> Table:
    n = len(table)
    return _seen_as(rng.permutation(n)[:, None] * n + rng.permutation(n) + 1, table, rng)


# A trap for a solver that works row by row from the top left also meets the other orders of work.
FORMS = {
    "plain": [],
    "transposed": [_transpose],
    "mirrored": [_mirror],
    "flipped": [_mirror, _reverse],
    "reversed": [_reverse],
    "inverted": [_invert],
    "relabelled": [_relabel],
    "transposed_reversed": [_transpose, _reverse],
}


def _tiny(n: int, index: int) -> Table:
    return np.array(nth_order(range(1, n * n + 1), index)).reshape(n, n)


TINY_CASES = {n: TinyCases(factorial(n * n), partial(_tiny, n)) for n in (1, 2, 3)}


def strategy(n: int) -> Strategy:
    """Any table, or one with its rows and columns reordered and a few values astray."""
    from hypothesis import strategies as st

    def reordered(rows: list[int], columns: list[int], astray: list[int]) -> Table:
        return cycled(sorted_table(n)[rows][:, columns], astray)

    lines, cells = st.permutations(range(n)), st.lists(st.integers(0, n * n - 1), max_size=5)
    anything = st.permutations(range(1, n * n + 1)).map(lambda flat: np.reshape(flat, (n, n)))
    return anything | st.builds(reordered, lines, lines, cells)


def _cycle_cells(table: Table, rng: Generator) -> Table:
    return cycled(table, [below(rng, table.size) for _ in range(pick(rng, (2, 2, 3)))])


def _swap_in_line(table: Table, rng: Generator) -> Table:
    n = len(table)
    row, column, other = below(rng, n), below(rng, n), below(rng, n)
    return cycled(table, [row * n + column, pick(rng, (row * n + other, other * n + column))])


def _evict(table: Table, rng: Generator) -> Table:
    """Swaps away a value that lies in its own row or column, if a sample of cells has one."""
    n = len(table)
    cells = rng.integers(0, table.size, 2 * n)
    homes = table.flat[cells] - 1
    lucky = (homes // n == cells // n) | (homes % n == cells % n)
    return cycled(table, [int(cells[lucky.argmax()]), below(rng, table.size)])


def _roll_lines(table: Table, rng: Generator) -> Table:
    result = table.copy()
    lines = pick(rng, (result, result.T))
    one = below(rng, len(table))
    part = pick(rng, (slice(one, one + 1), span(rng, len(table))))
    lines[part] = np.roll(lines[part], pick(rng, (1, -1)), axis=1)
    return result


def _swap_lines(table: Table, rng: Generator) -> Table:
    return swap_rows(table, rng) if rng.random() < 0.5 else swap_rows(table.T, rng).T


def _shuffle_a_block(table: Table, rng: Generator) -> Table:
    result = table.copy()
    block = result[span(rng, len(table)), span(rng, len(table))]
    block[:] = rng.permutation(block.ravel()).reshape(block.shape)
    return result


SMALL_STEPS = (_cycle_cells, _cycle_cells, _swap_in_line, _evict)
BOLD_STEPS = (_roll_lines, _roll_lines, _swap_lines, _shuffle_a_block)
