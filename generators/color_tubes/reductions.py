"""Simpler tubes, for the shrinker to try."""

from collections.abc import Iterator

import numpy as np

from generators.color_tubes.tubes import poured, settled
from generators.reduce.steps import halves
from generators.space import Table
from generators.tables import distinct, drop_runs, reading_order, swapped


def complexity(tubes: Table) -> tuple[int, ...]:
    """The places that differ from the one below, and then the input itself."""
    return (int((tubes[:, 1:] != tubes[:, :-1]).sum()), *tubes.ravel().tolist())


def _by_first_ball(tubes: Table) -> Table:
    """The colours, in the order in which the input first names them."""
    return np.array(list(dict.fromkeys(tubes[tubes > 0].tolist())))


def _without(tubes: Table, dropped: Table) -> Table:
    """Drops colours, and as many tubes: those hit hardest, whose other balls fill the holes."""
    holes = np.isin(tubes, dropped)
    rest = np.where(holes, 0, tubes)
    order = np.lexsort((-np.count_nonzero(rest, axis=1), -holes.sum(axis=1)))
    gone, kept = np.sort(order[: len(dropped)]), np.sort(order[len(dropped) :])
    homeless = rest[gone][rest[gone] > 0]
    result = rest[kept]
    result.flat[np.flatnonzero(holes[kept])[: len(homeless)]] = homeless
    return settled(result - np.sort(dropped).searchsorted(result))


def keep_few_colours(tubes: Table) -> Iterator[Table]:
    """Up to four colours, from either end or from around an empty place."""
    colours = _by_first_ball(tubes)
    centres = {0, len(tubes) - 1, *np.flatnonzero(tubes[:, 2] == 0).tolist()}
    distances = (abs(np.arange(len(tubes)) - centre) for centre in sorted(centres))
    orders = [_by_first_ball(tubes[far.argsort(kind="stable")]) for far in distances]
    counts = range(1, min(len(colours), 5))
    return distinct(_without(tubes, order[count:]) for count in counts for order in orders)


def drop_colours(tubes: Table) -> Iterator[Table]:
    """Drops runs of colours, taken by place and by number."""
    orders = _by_first_ball(tubes), np.arange(1, len(tubes))
    return drop_runs(orders, 1, lambda colours: [_without(tubes, colours)])


def put_home(tubes: Table) -> Iterator[Table]:
    """Gathers runs of colours, each in the tube that has most of it. Others take its places."""
    finished = tubes[(tubes == tubes[:, :1]).all(axis=1), 0]
    scattered = np.setdiff1d(tubes[tubes > 0], finished)
    for run in halves(len(scattered)):
        result = tubes.copy()
        for colour in scattered[run]:
            own = result == colour
            home = own.sum(axis=1).argmax()
            strangers = result[home][~own[home]]
            own[home] = False
            result[own], result[home] = strangers, colour
        yield settled(result)


def renumber(tubes: Table) -> Iterator[Table]:
    """Names the colours in reading order, sorts the tubes, or lets two neighbours trade places."""
    names = np.zeros(len(tubes), np.int64)
    names[_by_first_ball(tubes)] = np.arange(1, len(tubes))
    yield names[tubes]
    yield tubes[reading_order(tubes)]
    for tube in range(len(tubes) - 1):
        if tubes[tube].tolist() > tubes[tube + 1].tolist():
            yield swapped(tubes, tube, tube + 1)


def tidy_tubes(tubes: Table) -> Iterator[Table]:
    """Brings the empty places together, or sorts the balls of one tube."""
    roomy = np.flatnonzero(tubes[:, 2] == 0).tolist()
    yield from (poured(tubes, one, other) for one in roomy for other in roomy if one != other)
    ordered = settled(np.sort(tubes, axis=1))
    for tube in np.flatnonzero((ordered != tubes).any(axis=1)):
        result = tubes.copy()
        result[tube] = ordered[tube]
        yield result


PASSES = (keep_few_colours, drop_colours, put_home, renumber, tidy_tubes)
