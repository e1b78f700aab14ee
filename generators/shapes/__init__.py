"""Shapes: named ways to fill one part of a format. Each becomes a family where it fits.

A shape is a function marked `@shape`, which says what it fills and what it needs. The first line of
its docstring is shown to users.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import Any, NamedTuple


class Fills(Enum):
    """The part of an input that a shape fills. Families are listed in this order."""

    NUMBERS = auto()
    PRIME = auto()
    LIST = auto()
    RANGES = auto()
    POINTS = auto()
    POLYGON = auto()
    PERMUTATION = auto()
    WORD = auto()
    BRACKETS = auto()
    GRID = auto()
    TREE = auto()
    GRAPH = auto()
    POOL = auto()
    KINDS = auto()
    """Every name that has only a few values or letters."""
    COPY = auto()
    """Every name that is like an earlier one. The shape gives positions in that."""


class Trait(Flag):
    """What the rules of a format ask of a graph or a polygon."""

    TREE = auto()
    CONNECTED = auto()
    ACYCLIC = auto()
    NO_LOOPS = auto()
    NO_REPEATS = auto()
    BIPARTITE = auto()
    REACHABLE = auto()
    CONVEX = auto()
    NO_STRAIGHT_ANGLES = auto()


class Counts(Enum):
    """What a family wants of the counts besides the size: the tests, the edges, the queries."""

    ANY = auto()
    SPARSE = auto()
    """About as many as the size."""
    DENSE = auto()
    """As many as can be."""
    COMPLETE = auto()
    """An edge for each pair of vertices, and fewer vertices if that takes too many."""
    TWO_SIDES = auto()
    """The same, for each pair from two halves of the vertices."""
    FEWEST = auto()
    LEAST_SIZE = auto()
    """All at their bounds, while the size is tiny."""
    STRETCHED = auto()
    """All tiny, and then one query is repeated."""
    MANY_TESTS = auto()
    MOST_TESTS = auto()
    LARGE_TEST_FIRST = auto()


class Site(NamedTuple):
    """A part of a format that shapes may fill."""

    takes: Fills
    room: float = 0
    """How far apart its values, or a graph's weights, may be."""
    signed: bool = False
    traits: Trait = Trait(0)


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    summary: str
    make: Callable[..., Any]
    fills: Fills
    counts: Counts = Counts.ANY
    least_room: int = 0
    """It is no different from simpler shapes unless the values may be this far apart."""
    signed: bool = False
    """It needs values below zero."""
    ruled_out_by: Trait | None = None
    worst: bool = False
    """It often takes solvers the most time, memory or range."""
    victims: str = ""
    """For an attack: a pattern of what the code of a solver that it can break would hold."""

    def __call__(self, *args: Any) -> Any:
        return self.make(*args)

    def fits(self, site: Site) -> bool:
        return (
            site.takes is self.fills
            and site.room >= self.least_room
            and (site.signed or not self.signed)
            and not (self.ruled_out_by and self.ruled_out_by in site.traits)
        )


SHAPES: dict[Fills, list[Shape]] = {each: [] for each in Fills}
"""The shapes of the modules that have been imported, in their order there."""


def shape(fills: Fills, **needs: Any) -> Callable[[Callable[..., Any]], Shape]:
    def register(make: Callable[..., Any]) -> Shape:
        summary = (make.__doc__ or "").partition("\n")[0]
        SHAPES[fills].append(Shape(make.__name__, summary, make, fills, **needs))
        return SHAPES[fills][-1]

    return register
