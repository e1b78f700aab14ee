"""Tubes that are hard on Color Tubes solvers.

Two things decide what a solver does. One is where the three empty places are: in one tube, as
two and one, or in three tubes, and how near to either end. The other is how the colours link the
tubes. Most families fix the second, and let the seed choose the first.
"""

import numpy as np
from numpy.random import Generator

from generators.chance import below, edge_or_inside, pick
from generators.color_tubes.tubes import balls, poured, settled
from generators.space import Table, family


def _with_spare(full: Table, rng: Generator, lifted: int | None = None) -> Table:
    """Adds an empty tube to n full ones, and lifts up to two top balls into it."""
    n = len(full)
    spare = edge_or_inside(rng, n + 1)
    tubes = np.concatenate((full[:spare], [(0, 0, 0)], full[spare:]))
    first = edge_or_inside(rng, n)
    donors = first, (first + 1 + edge_or_inside(rng, max(n - 1, 1))) % n
    for donor in donors[: pick(rng, (0, 0, 1, 2)) if lifted is None else lifted]:
        tubes = poured(tubes, donor + (donor >= spare), spare)
    return tubes


def _shuffled(n: int, rng: Generator) -> Table:
    return rng.permutation(balls(n)).reshape(n, 3)


def _ring(n: int, offsets: tuple[int, int, int]) -> Table:
    """Tube i holds the colours i + offset, counted round."""
    return (np.arange(n)[:, None] + offsets) % n + 1


def _tiled(n: int, tile: Table, rng: Generator, *, linked: bool = False) -> Table:
    """Copies of a few full tubes, each with colours of its own, then a ring of the rest.

    If `linked`, some places take their ball from the next copy, so that all form one knot.
    """
    copies, rest = divmod(n, len(tile))
    shifts = rng.integers(0, 1 + linked, tile.shape)
    owners = (np.arange(copies)[:, None, None] + shifts) % max(copies, 1)
    tubes = (tile + len(tile) * owners).reshape(-1, 3)
    return np.concatenate((tubes, _ring(rest, (0, 1, 2)) + n - rest))


@family()
def uniform(n: int, rng: Generator) -> Table:
    """Balls and empty places shuffled together."""
    return settled(rng.permutation(balls(n + 1) - 1).reshape(n + 1, 3))


@family()
def solved(n: int, rng: Generator) -> Table:
    """Nothing to do, with the empty tube first, last or anywhere."""
    return _with_spare(balls(n).reshape(n, 3), rng, lifted=0)


@family()
def split_colour(n: int, rng: Generator) -> Table:
    """Solved but for a top ball or two: no tube need be mixed, and yet some are not full."""
    return _with_spare(balls(n).reshape(n, 3), rng, lifted=1 + below(rng, 2))


@family()
def nearly_solved(n: int, rng: Generator) -> Table:
    """A few mixed tubes among finished ones, which a solver must skip and not spoil."""
    full = balls(n).reshape(n, 3)
    mixed = sorted({edge_or_inside(rng, n) for _ in range(3 + below(rng, 6))})
    full[mixed] = rng.permutation(full[mixed].ravel()).reshape(-1, 3)
    return _with_spare(full, rng)


@family()
def one_empty_tube(n: int, rng: Generator) -> Table:
    """Random, but with all the room in one tube, which large random cases never have."""
    return _with_spare(_shuffled(n, rng), rng, lifted=0)


@family()
def lone_ball(n: int, rng: Generator) -> Table:
    """Random, but with a tube of one ball and a tube of two."""
    return _with_spare(_shuffled(n, rng), rng, lifted=1)


@family()
def gaps_at_the_ends(n: int, rng: Generator) -> Table:
    """Random, but with the empty places in the first and the last few tubes."""
    heights = np.full(n + 1, 3)
    for _ in range(3):
        heights[pick(rng, (0, 1, 2, -3, -2, -1)) % (n + 1)] -= 1
    tubes = np.zeros((n + 1, 3), np.int64)
    tubes[np.arange(3) < heights[:, None]] = rng.permutation(balls(n))
    return tubes


@family(worst=True)
def buried_colours(n: int, rng: Generator) -> Table:
    """Each colour lies in one layer, so a third of them are wholly at the bottom."""
    layers = balls(n).reshape(3, n)
    return _with_spare(pick(rng, (layers, rng.permuted(layers, axis=1))).T, rng)


@family()
def buried_partners(n: int, rng: Generator) -> Table:
    """One ball of each colour on top, and two at one depth below: no top ball is a cheap start."""
    colours = np.arange(1, n + 1)
    lower = colours.repeat(2).reshape(2, n)
    tops = pick(rng, (colours, np.roll(colours, 1), rng.permutation(colours)))
    return _with_spare(np.vstack((pick(rng, (lower, rng.permuted(lower, axis=1))), tops)).T, rng)


@family(worst=True)
def long_cycle(n: int, rng: Generator) -> Table:
    """Three colours in every tube, linked into one ring: no tube is finished by luck."""
    offsets = pick(rng, ((0, 1, 2), (0, 2, 1), (1, 0, 2), (0, n // 3, 2 * n // 3), (0, 1, n // 2)))
    return _with_spare(_ring(n, offsets), rng)


@family(worst=True)
def wrong_bottoms(n: int, rng: Generator) -> Table:
    """Pairs that rest on the next colour's ball, in one chain: each tube must be dug out."""
    return _with_spare(_ring(n, (1, 0, 0)), rng)


@family()
def wrong_tops(n: int, rng: Generator) -> Table:
    """Pairs under the next colour's ball: one chain of n tubes, for deep recursion."""
    return _with_spare(_ring(n, (0, 0, 1)), rng)


@family()
def sandwiches(n: int, rng: Generator) -> Table:
    """Top and bottom match around another colour: for tests of a tube that skip the middle."""
    full = _ring(n, (0, 1, 0))
    if below(rng, 2):
        rng.shuffle(full[:, 1])
    return _with_spare(full, rng)


@family()
def pairs_everywhere(n: int, rng: Generator) -> Table:
    """Two balls of a colour in every tube, in any places: digging out one shifts the other."""
    full = _ring(n, (0, 0, 0))
    rng.shuffle(full[:, 2])
    return _with_spare(rng.permuted(full, axis=1), rng)


@family()
def short_cycles(n: int, rng: Generator) -> Table:
    """Closed groups of two or three tubes: the cost of starting a cycle is paid most often."""
    tiles = (
        ((1, 2, 1), (2, 1, 2)),
        ((1, 2, 2), (2, 1, 1)),
        ((1, 1, 2), (2, 2, 1)),
        ((1, 2, 2), (1, 1, 2)),
        ((1, 2, 3), (2, 3, 1), (3, 1, 2)),
    )
    return _with_spare(_tiled(n, np.array(pick(rng, tiles)), rng), rng)


@family(worst=True)
def identical_tubes(n: int, rng: Generator) -> Table:
    """Every tube comes three times: all balls of a colour lie at one depth, under the same two."""
    return _with_spare(_tiled(n, np.array([(1, 2, 3)] * 3), rng), rng)


@family()
def repeated_pattern(n: int, rng: Generator) -> Table:
    """A few random tubes, copied throughout: a costly local case is not averaged away."""
    tile = _shuffled(min(n, 2 + below(rng, 5)), rng)
    return _with_spare(_tiled(n, tile, rng, linked=rng.random() < 0.5), rng)


@family()
def one_per_layer(n: int, rng: Generator) -> Table:
    """Each colour once at every depth: no colour is cheaper to start with than another."""
    return _with_spare(rng.permuted(_ring(n, (0, 0, 0)), axis=0), rng)
