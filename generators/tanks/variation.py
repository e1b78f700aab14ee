"""Boards beyond the families: symmetric forms, all tiny ones, strategies and mutations."""

from functools import partial
from math import comb

import numpy as np
from numpy.random import Generator

from generators.chance import below, edge_or_inside, pick, span
from generators.space import Change, Strategy, Table, TinyCases
from generators.tables import nth_order, nth_subset, reverse_rows, shuffle_rows, swap_rows


def _reflect(axis: int, table: Table, rng: Generator) -> Table:
    result = table.copy()
    result[:, axis] = len(table) + 1 - table[:, axis]
    return result


_flip, _mirror = partial(_reflect, 0), partial(_reflect, 1)


def _turn_round(table: Table, rng: Generator) -> Table:
    return len(table) + 1 - table


def _transpose(table: Table, rng: Generator) -> Table:
    return table[:, ::-1]


# The eight symmetries of the board, so that a crowd faces each direction.
FORMS: dict[str, list[Change]] = {
    "plain": [],
    "mirrored": [_mirror],
    "flipped": [_flip],
    "reversed": [_turn_round, reverse_rows],
    "transposed": [_transpose],
    "transposed_mirrored": [_transpose, _mirror],
    "transposed_flipped": [_transpose, _flip],
    "transposed_reversed_relabelled": [_transpose, _turn_round, shuffle_rows],
}


def _from_places(places: list[int], width: int, top: int = 1, left: int = 1) -> Table:
    return np.array([(top + place // width, left + place % width) for place in places])


def _tiny(n: int, index: int) -> Table:
    # Each board gets some order of its tanks, so that they are not all sorted.
    return _from_places(nth_order(nth_subset(n * n, n, index), index), n)


TINY_CASES = {
    n: TinyCases(comb(n * n, n), partial(_tiny, n), "the order of the tanks") for n in (5, 6)
}


def strategy(n: int) -> Strategy:
    """Tanks anywhere in a rectangle, which may be as tight as a line or as wide as the board."""
    from hypothesis import strategies as st

    @st.composite
    def boards(draw: st.DrawFn) -> Table:
        height = draw(st.integers(1, n))
        width = draw(st.integers(-(-n // height), n))
        top, left = draw(st.integers(1, n + 1 - height)), draw(st.integers(1, n + 1 - width))
        free = list(range(height * width))
        places = [free.pop(draw(st.integers(0, len(free) - 1))) for _ in range(n)]
        return _from_places(places, width, top, left)

    return boards()


def _put(table: Table, tank: int, square: Table) -> Table:
    """Puts a tank on the nearest square of the board. One that stands there trades places."""
    square = square.clip(1, len(table))
    result = table.copy()
    result[(table == square).all(axis=1)] = table[tank]
    result[tank] = square
    return result


def _nudge(table: Table, rng: Generator) -> Table:
    tank = below(rng, len(table))
    return _put(table, tank, table[tank] + rng.integers(-1, 2, 2))


def _jump(table: Table, rng: Generator) -> Table:
    n = len(table)
    return _put(table, below(rng, n), 1 + np.array([edge_or_inside(rng, n), below(rng, n)]))


def _join_another(table: Table, rng: Generator) -> Table:
    n = len(table)
    return _put(table, below(rng, n), table[below(rng, n)] + rng.integers(-1, 2, 2))


def _line_up(table: Table, rng: Generator) -> Table:
    n = len(table)
    tank, axis = below(rng, n), below(rng, 2)
    square = table[tank].copy()
    square[axis] = table[below(rng, n), axis]
    return _put(table, tank, square)


def _slide(table: Table, rng: Generator) -> Table:
    """Moves all tanks alike, as far as the edge at most."""
    low, high = table.min(axis=0), table.max(axis=0)
    room = len(table) - (high - low)
    result: Table = table - low + [1 + edge_or_inside(rng, free) for free in room]
    return result


def _pack(table: Table, rng: Generator) -> Table:
    """Pushes the tanks of some lines against one edge."""
    n, axis = len(table), below(rng, 2)
    lines, edge = range(1, n + 1)[span(rng, n)], pick(rng, (1, n))
    result = table.copy()
    for line in np.intersect1d(table[:, axis], lines):
        tanks = np.flatnonzero(table[:, axis] == line)
        result[tanks, 1 - axis] = 1 + abs(edge - 1 - np.arange(len(tanks)))
    return result


SMALL_STEPS = (_nudge, _nudge, _jump, _join_another, _join_another, _line_up, swap_rows)
BOLD_STEPS = (_slide, _slide, _pack, _pack, _mirror, _flip, _transpose, shuffle_rows)
