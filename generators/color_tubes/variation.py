"""Tubes beyond the families: symmetric forms, all tiny ones, strategies and mutations."""

from functools import partial
from math import comb, prod

import numpy as np
from numpy.random import Generator

from generators.chance import below, edge_or_inside, pick, span
from generators.color_tubes.tubes import balls, poured, settled
from generators.space import Strategy, Table, TinyCases
from generators.tables import nth_subset, reverse_rows, shuffle_rows, swap_rows, swapped


def _mirror(tubes: Table, rng: Generator) -> Table:
    """Turns every tube upside down. Not a true symmetry: what was buried is now on top."""
    return settled(tubes[:, ::-1])


def _reverse_colours(tubes: Table, rng: Generator) -> Table:
    return -tubes % len(tubes)


def _relabel(tubes: Table, rng: Generator) -> Table:
    names = np.arange(len(tubes))
    rng.shuffle(names[1:])
    return names[tubes]


FORMS = {
    "plain": [],
    "reversed": [reverse_rows],
    "mirrored": [_mirror],
    "relabelled": [_relabel],
    "colours_reversed": [_reverse_colours],
    "all_reversed": [reverse_rows, _reverse_colours],
    "shuffled": [shuffle_rows],
    "shuffled_relabelled": [shuffle_rows, _relabel],
}


def _filled(colours: list[int], gaps: list[int]) -> Table:
    """Tubes of these balls in order, with an empty place in each tube that `gaps` names."""
    left = iter(colours)
    heights = (3 - gaps.count(tube) for tube in range(len(colours) // 3 + 1))
    return np.array([[next(left) if i < height else 0 for i in range(3)] for height in heights])


def _tiny(n: int, pinned: int, index: int) -> Table:
    """Each colour in turn takes three free places, among them the first `pinned` (0 or 1)."""
    index, layout = divmod(index, comb(n + 3, 3))
    gaps = [tube - i for i, tube in enumerate(nth_subset(n + 3, 3, layout))]
    colours, free = [0] * (3 * n), list(range(3 * n))
    for colour in range(1, n + 1):
        index, choice = divmod(index, comb(len(free) - pinned, 3 - pinned))
        chosen = [pinned + i for i in nth_subset(len(free) - pinned, 3 - pinned, choice)]
        for i in reversed([*range(pinned), *chosen]):
            colours[free.pop(i)] = colour
    return _filled(colours, gaps)


def _tiny_cases(n: int, *, up_to_names: bool) -> TinyCases:
    pinned, symmetry = (1, "the names of the colours") if up_to_names else (0, "")
    colourings = prod(comb(3 * left - pinned, 3 - pinned) for left in range(1, n + 1))
    return TinyCases(comb(n + 3, 3) * colourings, partial(_tiny, n, pinned), symmetry)


TINY_CASES = {n: _tiny_cases(n, up_to_names=n == 4) for n in (1, 2, 3, 4)}


def strategy(n: int) -> Strategy:
    """Any order of the balls, with the empty places anywhere."""
    from hypothesis import strategies as st

    gaps = st.lists(st.integers(0, n), min_size=3, max_size=3)
    return st.builds(_filled, st.permutations(balls(n).tolist()), gaps)


def _exchanged(tubes: Table, first: int, second: int) -> Table:
    return settled(swapped(tubes.ravel(), first, second).reshape(-1, 3))


def _swap_balls(tubes: Table, rng: Generator) -> Table:
    return _exchanged(tubes, below(rng, tubes.size), below(rng, tubes.size))


def _swap_near_balls(tubes: Table, rng: Generator) -> Table:
    first = below(rng, tubes.size)
    return _exchanged(tubes, first, (first + 1 + below(rng, 5)) % tubes.size)


def _move_a_gap(tubes: Table, rng: Generator) -> Table:
    roomy = np.flatnonzero(tubes[:, 2] == 0).tolist()
    source = pick(rng, (pick(rng, roomy), edge_or_inside(rng, len(tubes))))
    return poured(tubes, source, pick(rng, roomy))


def _swap_colours(tubes: Table, rng: Generator) -> Table:
    n = len(tubes) - 1
    return swapped(np.arange(n + 1), 1 + below(rng, n), 1 + below(rng, n))[tubes]


def _turn_a_layer(tubes: Table, rng: Generator) -> Table:
    part = span(rng, len(tubes)), below(rng, 3)
    result = tubes.copy()
    result[part] = np.roll(tubes[part], pick(rng, (1, -1)))
    return settled(result)


def _trade_layers(tubes: Table, rng: Generator) -> Table:
    part = span(rng, len(tubes))
    result = tubes.copy()
    result[part] = tubes[part, rng.permutation(3)]
    return settled(result)


def _reverse_a_stretch(tubes: Table, rng: Generator) -> Table:
    part = span(rng, len(tubes))
    result = tubes.copy()
    result[part] = tubes[part][::-1]
    return result


SMALL_STEPS = (_swap_balls, _swap_balls, _swap_near_balls, _move_a_gap, swap_rows, _swap_colours)
BOLD_STEPS = (_turn_a_layer, _trade_layers, _reverse_a_stretch, _relabel)
