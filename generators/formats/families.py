"""The families of a format: one for each shape that fits a part of it, and some for its counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from generators.formats.bounds import allows_loops
from generators.formats.edges import weights_of
from generators.formats.model import Kind, Variable
from generators.formats.roles import Roles
from generators.shapes import (
    Shape,
    arrays,
    graphs,
    grids,
    numbers,
    pairs,
    permutations,
    strings,
    trees,
)

Counts = Literal[
    "", "sparse", "dense", "many tests", "most tests", "large first", "least size", "fewest"
]

_FEW_TRIES_ABOVE = 300


@dataclass(frozen=True)
class FormatFamily:
    name: str
    summary: str
    shape: Shape | None = None
    """For the parts that it fits. The other parts get shapes by chance."""
    counts: Counts = ""
    worst: bool = False

    @property
    def sized(self) -> bool:
        return self.counts not in ("most tests", "least size")


def families_of(roles: Roles) -> dict[str, FormatFamily]:
    found = [FormatFamily("mixed", "A shape by chance for each name, often the same for all.")]
    found += [
        FormatFamily(each.name, each.summary, each, each.counts, each.worst)
        for each in _shapes(roles)
    ]
    if roles.tests and roles.tests.most > 1 and roles.size is not roles.tests:
        found += [
            FormatFamily(
                "many_tests", "As many tests of one size as fit.", None, "many tests", True
            ),
            FormatFamily(
                "most_tests", "The most tests that are allowed, all tiny.", None, "most tests", True
            ),
            FormatFamily(
                "large_test_first",
                "A large test and then small ones, which meet what it left behind.",
                None,
                "large first",
            ),
        ]
    if others := [
        each.name
        for each in roles.sizes
        if each not in (roles.size, roles.tests) and each.lows != each.highs[:1]
    ]:
        names, size = " and ".join(others[:3]), roles.size.name if roles.size else "the size"
        found += [
            FormatFamily(
                "greatest_counts",
                f"{names} far above {size}, up to the bound.",
                None,
                "dense",
                True,
            ),
            FormatFamily(
                "least_size", f"{size} tiny, and {names} at the bound.", None, "least size", True
            ),
        ]
    return {each.name: each for each in found}


def plainer(family: FormatFamily, size: int, refusals: int) -> FormatFamily:
    """What to draw after a validator has refused so many: in the end, less that can be wrong.

    A large input gets few tries, and has a use even if little but its size is left.
    """
    plain_from = 1 if size > _FEW_TRIES_ABOVE else 7
    if refusals < plain_from or not family.sized:
        return family
    return replace(family, counts="fewest", shape=family.shape if refusals == plain_from else None)


def _shapes(roles: Roles) -> Iterator[Shape]:
    parsed = roles.format
    ends = {end for graph in parsed.graphs for end in graph.ends}
    free = [each for each in roles.values if each not in ends and each not in roles.permutations]
    free += [each for each in parsed.variables if each.kind is Kind.TOKEN]
    for each in _roomy(numbers.SHAPES, free):
        if each not in (numbers.negative, numbers.zeros) or any(v.least < 0 for v in free):
            yield each
    listed = [each for each in (*free, *roles.permutations) if each.table.parent]
    yield from _roomy(arrays.SHAPES, listed)
    yield from pairs.RANGES if roles.ranges else ()
    yield from _roomy(pairs.POINTS, [first for first, _ in roles.points])
    yield from permutations.SHAPES if roles.permutations else ()
    yield from strings.SHAPES if roles.words else ()
    yield from grids.SHAPES if roles.grids else ()
    yield from trees.SHAPES if parsed.graphs or roles.parents else ()
    for graph in (each for each in parsed.graphs if "tree" not in each.rules):
        plain = graph.rules & {"simple", "distinct"} and not allows_loops(graph, parsed)
        unfit = [graphs.loops_and_parallel_edges] * bool(plain)
        unfit += [graphs.disconnected] * ("connected" in graph.rules) + [graphs.cycle] * (
            "acyclic" in graph.rules
        )
        weights = weights_of(graph, roles)
        for each in graphs.SHAPES:
            if each not in unfit and (not each.least_room or _roomy([each], weights)):
                yield each


def _roomy(shapes: Sequence[Shape], variables: Sequence[Variable]) -> list[Shape]:
    room = max(((each.most - each.least) * 10**each.decimals for each in variables), default=-1)
    return [each for each in shapes if each.least_room <= room]
