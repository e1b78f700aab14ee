"""The families of a format: one for each shape that fits a part of it, and some for its counts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from generators.formats.drawing.stretching import query_lists
from generators.formats.model.variables import Token
from generators.formats.roles import Roles
from generators.shapes import Counts, Fills, Shape, Site, Trait
from generators.shapes.catalogue import ALL_SHAPES
from generators.shapes.numbers import greatest

_FEW_TRIES_ABOVE = 300


@dataclass(frozen=True)
class FormatFamily:
    name: str
    summary: str
    shape: Shape | None = None
    """For the parts that it fits. The other parts get shapes by chance."""
    counts: Counts = Counts.ANY
    worst: bool = False

    @property
    def sized(self) -> bool:
        return self.counts not in (Counts.MOST_TESTS, Counts.LEAST_SIZE, Counts.STRETCHED)


MIXED = FormatFamily("mixed", "A shape by chance for each name, often the same for all.")


def families_of(roles: Roles) -> dict[str, FormatFamily]:
    sites = set(_sites(roles))
    found = [MIXED]
    found += [
        FormatFamily(each.name, each.summary, each, each.counts, each.worst)
        for each in ALL_SHAPES
        if any(map(each.fits, sites))
    ]

    def add(name: str, counts: Counts, summary: str, worst: bool = True) -> None:
        found.append(FormatFamily(name, summary, None, counts, worst))

    if roles.tests and roles.tests.bounds.most > 1 and roles.size is not roles.tests:
        add("many_tests", Counts.MANY_TESTS, "As many tests of one size as fit.")
        add("most_tests", Counts.MOST_TESTS, "The most tests that are allowed, all tiny.")
        if roles.values:
            summary = "The same, with the values at their bounds: no sum limits the work on those."
            found.append(
                FormatFamily("most_tests_greatest", summary, greatest, Counts.MOST_TESTS, True)
            )
        summary = "A large test and then small ones, which meet what it left behind."
        add("large_test_first", Counts.LARGE_TEST_FIRST, summary)
    others = (each for each in roles.sizes if each not in (roles.size, roles.tests))
    if free := [each.name for each in others if each.bounds.lows != each.bounds.highs[:1]]:
        names, size = " and ".join(free[:3]), roles.size.name if roles.size else "the size"
        add("greatest_counts", Counts.DENSE, f"{names} far above {size}, up to the bound.")
        add("least_size", Counts.LEAST_SIZE, f"{size} tiny, and {names} at the bound.")
    if query_lists(roles):
        summary = (
            "A few queries, of which one comes again and again, so that what it adds piles up."
        )
        add("repeated_query", Counts.STRETCHED, summary, worst=False)
    return {each.name: each for each in found}


def plainer(family: FormatFamily, size: int, refusals: int) -> FormatFamily:
    """What to draw after a validator has refused so many: in the end, less that can be wrong.

    A large input gets few tries, and has a use even if little but its size is left.
    """
    plain_from = 1 if size > _FEW_TRIES_ABOVE else 7
    if refusals < plain_from or not family.sized:
        return family
    shape = family.shape if refusals == plain_from else None
    return replace(family, counts=Counts.FEWEST, shape=shape)


def _sites(roles: Roles) -> Iterator[Site]:
    tokens = [each for each in roles.format.variables if isinstance(each, Token)]
    for each in (*roles.values, *tokens):
        if each in roles.coordinates:
            continue
        if each in roles.ruled:
            yield Site(roles.ruled[each], each.room)
        elif each in roles.ends:
            continue
        else:
            yield Site(Fills.NUMBERS, each.room, signed=each.bounds.least < 0)
        if each.table.parent:
            yield Site(Fills.LIST, each.room, signed=each.bounds.least < 0)
    yield from (Site(Fills.POINTS, first.room) for first, _ in roles.points)
    yield from (Site(Fills.POLYGON, e.last.room, traits=e.traits) for e in roles.polygons)
    yield from (Site(r.own_shapes, r.last.room) for r in roles.format.rules if r.own_shapes)
    parts = {
        Fills.RANGES: roles.ranges,
        Fills.WORD: roles.words,
        Fills.GRID: roles.grids,
        Fills.KINDS: roles.kinds,
        Fills.COPY: roles.originals,
        Fills.TREE: roles.format.graphs or roles.two_ranges or roles.parents,
    }
    yield from (Site(fills) for fills, found in parts.items() if found)
    for graph in (*roles.format.graphs, *roles.two_ranges):
        if Trait.TREE not in graph.traits:
            room = max((each.room for each in roles.weights(graph)), default=0)
            yield Site(Fills.GRAPH, room, traits=graph.traits)
