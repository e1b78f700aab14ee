"""Boards that are hard on Tanks solvers: crowded ones collide, and far ones overflow.

These work on lists, since at n = 5 NumPy's overhead would be most of the cost of a case.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from math import isqrt

import numpy as np
from numpy.random import Generator

from generators.chance import below, edge_or_inside, pick
from generators.space import Table, family

Square = tuple[int, int]
"""A row and a column, from 0."""


def _board(n: int, squares: Iterable[Square], rng: Generator) -> Table:
    """Tanks on the first n different squares that lie on the board.

    They are numbered forwards, backwards or at random, so that every form meets every order.
    """
    taken: dict[Square, None] = {}
    for row, column in squares:
        if 0 <= row < n and 0 <= column < n:
            taken[row + 1, column + 1] = None
            if len(taken) == n:
                break
    tanks = list(taken)
    order = below(rng, 3)
    if order == 1:
        tanks.reverse()
    elif order == 2:
        rng.shuffle(tanks)
    return np.fromiter(chain.from_iterable(tanks), np.int64).reshape(-1, 2)


def _shuffled(count: int, rng: Generator) -> list[int]:
    items = list(range(count))
    rng.shuffle(items)
    return items


def _block(width: int, top: int = 0, left: int = 0) -> Iterator[Square]:
    return ((top + i // width, left + i % width) for i in count())


def _triangle() -> Iterator[Square]:
    return ((row, far - row) for far in count() for row in range(far + 1))


def _diamond(row: int, column: int) -> Iterator[Square]:
    for down, right in _triangle():
        yield row + down, column + right
        yield row - down, column - right
        yield row + down, column - right
        yield row - down, column + right


def _in_turn(*sources: Iterable[Square]) -> Iterator[Square]:
    return chain.from_iterable(zip(*sources, strict=False))


def _side(area: int) -> int:
    return isqrt(area - 1) + 1


@family()
def uniform(n: int, rng: Generator) -> Table:
    """Every board is as likely as any other."""
    # A board takes n draws at the least, and they cost far less in one call.
    draws = chain(rng.random(n).tolist(), iter(rng.random, None))
    return _board(n, (divmod(int(draw * (n * n)), n) for draw in draws), rng)


@family()
def solved(n: int, rng: Generator) -> Table:
    """One tank in every row and column already: the answer is 0."""
    return _board(n, enumerate(pick(rng, (range(n), _shuffled(n, rng)))), rng)


@family()
def nearly_solved(n: int, rng: Generator) -> Table:
    """Solved but for one to three tanks, often on an edge or next to another."""
    squares = list(enumerate(pick(rng, (range(n), _shuffled(n, rng)))))
    for _ in range(1 + below(rng, 3)):
        tank = edge_or_inside(rng, n)
        around = _diamond(*squares[pick(rng, (tank, edge_or_inside(rng, n)))])
        squares[tank] = next(s for s in around if min(s) >= 0 and max(s) < n and s not in squares)
    return _board(n, squares, rng)


@family(worst=True)
def longest_answer(n: int, rng: Generator) -> Table:
    """A triangle packed into a corner: the most moves, for fixed buffers and slow output."""
    return _board(n, _triangle(), rng)


@family(worst=True)
def corner_block(n: int, rng: Generator) -> Table:
    """A solid block in a corner: nearly every tank starts boxed in, far from its square."""
    return _board(n, _block(_side(n)), rng)


@family(worst=True)
def one_line(n: int, rng: Generator) -> Table:
    """All tanks in one row or column: every sort key ties, and one axis needs no move."""
    return _board(n, _block(n, top=edge_or_inside(rng, n)), rng)


@family()
def few_lines(n: int, rng: Generator) -> Table:
    """Two or three crowded lines: tanks that leave one must pass those of the next."""
    top = edge_or_inside(rng, n - 2)
    rows = pick(rng, ((top, top + 1), (top, top + 1, top + 2), (0, n - 1)))
    places = _shuffled(n * len(rows), rng)
    return _board(n, ((rows[place // n], place % n) for place in places), rng)


@family()
def centre_block(n: int, rng: Generator) -> Table:
    """A solid block or diamond in the middle: collisions in all four directions."""
    side = _side(n)
    margin = (n - side) // 2
    return _board(n, pick(rng, (_block(side, margin, margin), _diamond(n // 2, n // 2))), rng)


@family()
def facing_corners(n: int, rng: Generator) -> Table:
    """Crowds in two or four corners, which drive toward each other."""
    first = _triangle()
    opposite = ((n - 1 - row, n - 1 - column) for row, column in _triangle())
    across = ((row, n - 1 - column) for row, column in _triangle())
    under = ((n - 1 - row, column) for row, column in _triangle())
    crowds = pick(rng, ((first, opposite), (first, across), (first, opposite, across, under)))
    return _board(n, _in_turn(*crowds), rng)


@family()
def crossing_lines(n: int, rng: Generator) -> Table:
    """A cross, a T or an L: each arm stands in the other's way."""
    row, column = edge_or_inside(rng, n), edge_or_inside(rng, n)
    arms = (((row, column + i), (row + i, column), (row, column - i), (row - i, column))
            for i in count())  # fmt: skip
    return _board(n, chain.from_iterable(arms), rng)


@family()
def on_the_border(n: int, rng: Generator) -> Table:
    """Every tank on an edge, the corners included: for indexes that step off the board."""
    last = n - 1
    corners = [(0, 0), (last, last), (0, last), (last, 0)]
    edges = (pick(rng, ((0, i), (last, i), (i, 0), (i, last))) for i in _shuffled(n, rng))
    return _board(n, chain(corners, edges, _block(n)), rng)


@family()
def dense_patch(n: int, rng: Generator) -> Table:
    """A half-full rectangle of any shape: ties on both axes, in no regular order."""
    height = 2 + below(rng, 2 * isqrt(n) - 1)
    width = min(n, 2 * n // height)
    top, left = edge_or_inside(rng, n - height + 1), edge_or_inside(rng, n - width + 1)
    places = _shuffled(height * width, rng)
    return _board(n, ((top + place // width, left + place % width) for place in places), rng)


@family()
def clusters(n: int, rng: Generator) -> Table:
    """Several tight crowds: the direction of travel changes from one to the next."""
    crowds = [_diamond(below(rng, n), below(rng, n)) for _ in range(2 + below(rng, isqrt(n) - 1))]
    return _board(n, _in_turn(*crowds), rng)


@family()
def convoy(n: int, rng: Generator) -> Table:
    """Every tank waits for the one ahead: a chain of n dependent moves, for deep recursion."""
    staircase = ((i // 2, (i + 1) // 2) for i in count())
    one_behind = chain([(0, 1)], ((i, i) for i in count()))
    in_file = chain([(0, 1)], ((i, 0) for i in count()))
    return _board(n, pick(rng, (staircase, one_behind, in_file)), rng)


@family()
def one_axis_done(n: int, rng: Generator) -> Table:
    """The rows are right and the columns crowded: for code that assumes work on both axes."""
    width = 2 + below(rng, isqrt(n))
    left = edge_or_inside(rng, n - width + 1)
    return _board(n, ((row, left + below(rng, width)) for row in range(n)), rng)


@family()
def repeated_pattern(n: int, rng: Generator) -> Table:
    """One small random crowd, copied along the diagonal: a rare local bug shows many times."""
    side = 2 + below(rng, min(n // 2, 6))
    tile = [divmod(place, side) for place in _shuffled(side * side, rng)[:side]]
    copies = ((at + row, at + column) for at in range(0, n, side) for row, column in tile)
    return _board(n, chain(copies, _diamond(n - 1, n - 1)), rng)


@family()
def lattice(n: int, rng: Generator) -> Table:
    """Tanks on a grid with gaps between them: they meet only after they have set off."""
    side = _side(n)
    gap = 2 + below(rng, (n - 1) // (side - 1) - 1)
    start = edge_or_inside(rng, n - gap * (side - 1))
    squares = islice(_block(side), n)
    return _board(n, ((start + gap * row, start + gap * column) for row, column in squares), rng)


@family()
def looks_solved(n: int, rng: Generator) -> Table:
    """Tanks astray in pairs that cancel, which keeps sums: for cheap tests of being done."""
    lines = [list(range(n)), _shuffled(n, rng)]
    for axis in pick(rng, ((0,), (0,), (0, 1))):
        for _ in range(1 + below(rng, 3)):
            own, (one, other, *_) = lines[axis], _shuffled(n, rng)
            step = min(pick(rng, (1, 1, 2)), own[one], n - 1 - own[other])
            own[one], own[other] = own[one] - step, own[other] + step
    return _board(n, chain(zip(*lines, strict=True), _block(n)), rng)
