"""How often each shape is given to a part that a family leaves to chance.

Small cases look for rare errors of logic, and large ones for overflows and slowness.
"""

from collections.abc import Sequence
from typing import NamedTuple

from generators.shapes import SHAPES, Fills, Shape
from generators.shapes.catalogue import ALL_SHAPES


class Odds(NamedTuple):
    """Each shape stands in a list as often as its weight says."""

    values: Sequence[Shape]
    positions: Sequence[Shape]
    ranges: Sequence[Shape]
    words: Sequence[Shape]
    branches: Sequence[Shape]


def _weighted(**weights: int) -> list[Shape]:
    known = {each.name: each for each in ALL_SHAPES}
    return [known[name] for name, weight in weights.items() for _ in range(weight)]


SMALL_CASES = Odds(
    values=_weighted(tiny_values=7, small_values=8, uniform=1, near_bounds=1, greatest=1)
    + _weighted(few_distinct=1, any_magnitude=1),
    positions=_weighted(uniform=8, near_bounds=1, few_distinct=1),
    ranges=_weighted(random_ranges=8, short_ranges=1, widest_ranges=1),
    words=_weighted(two_letters=6, any_letters=2, periodic=1, palindromes=1, some_kinds=3),
    branches=_weighted(uniform=6, ascending=1, some_kinds=3),
)
LARGE_CASES = Odds(
    values=_weighted(greatest=4, uniform=5, near_greatest=4, tiny_values=2, small_values=2)
    + _weighted(near_bounds=1, any_magnitude=1, least=1),
    positions=_weighted(uniform=6, near_bounds=1, greatest=1, least=1),
    ranges=_weighted(random_ranges=3, widest_ranges=3, short_ranges=1),
    words=SHAPES[Fills.WORD],
    branches=_weighted(uniform=5, ascending=3, nearly_sorted=1, alternating=1, descending=1)
    + _weighted(one_outlier=2),
)
GRIDS = _weighted(scattered_walls=2, any_letters=1)
TREES = _weighted(random_tree=1) + SHAPES[Fills.TREE]
GRAPHS = _weighted(
    random_graph=4, sparse_graph=1, long_graph=1, disconnected=1, loops_and_parallel_edges=1
)
POOLS = _weighted(growing_pool=3, near_empty=1) + SHAPES[Fills.POOL]
PLAIN = _weighted(uniform=2, small_values=1, near_bounds=1)
"""For numbers, once shapes have failed to give a valid input."""
