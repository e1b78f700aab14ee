"""What each name of a format seems to stand for: a size, a position, an end of a range."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from generators.formats.model.arithmetic import WIDEST, magnitude
from generators.formats.model.format import Format, Graph
from generators.formats.model.pools import PoolRepeat
from generators.formats.model.terms import Expr, Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import (
    NAMES_FOR_TESTS,
    Choice,
    Index,
    Length,
    Numeric,
    Token,
    Word,
)
from generators.formats.rules.polygons import Polygon
from generators.shapes import Fills, Trait

MAX_ITEMS = 4_000_000
"""No drawn input has more rows or items than this, or five times as many letters."""
_SHORT_WORD = 30
_MOST_KINDS = 30

Two = tuple[Variable, Variable]


def in_one_row(a: Variable, b: Variable) -> bool:
    """Whether they stand together. Lists and `repeat`s of one length only share a table."""
    return (a.block, a.stands_in) == (b.block, b.stands_in) and not (a.in_list or b.in_list)


@dataclass(frozen=True)
class Roles:
    format: Format

    @cached_property
    def numbers(self) -> list[Variable]:
        return [each for each in self.format.variables if isinstance(each, Numeric | Length)]

    @cached_property
    def sizes(self) -> list[Variable]:
        """The counts and lengths, what fixes those, and the n of `1 <= u, v <= n`."""
        found = self.format.counts | {each for each in self.numbers if isinstance(each, Length)}
        for graph in self.format.graphs:
            found |= graph.high.variables
        for each in reversed(self.numbers):
            outer = {v for v in each.capped_by if v.table is not each.table}
            if each in found:
                found |= {v for exact in each.bounds.exact for v in exact.variables}
            elif each.bounds.least in (0, 1) and each.bounds.most <= MAX_ITEMS:
                found |= {v for v in outer if v.bounds.most <= MAX_ITEMS}
        return [each for each in self.numbers if each in found]

    @cached_property
    def tests(self) -> Variable | None:
        """The number of tests in a file: all there is at the top, and each test has its sizes."""
        top = [each for each in self.format.variables if not each.table.parent]
        if len(top) != 1 or top[0] not in self.sizes:
            return None
        count = Ref(top[0])
        turns = (each for each in self.format.pooling if isinstance(each, PoolRepeat))
        if any(each.table.count == count and not each.emptied for each in turns):
            return None
        inner = [each for each in self.sizes if each.table.count == count]
        pointed_at = any(top[0] in each.capped_by for each in self.numbers)
        # Only the name tells tests of one word or one line from a list of words or of rows.
        named_so = top[0].name.lower() in NAMES_FOR_TESTS
        lines = {each.place.line for each in self.format.variables if each.table.parent}
        if not named_so and len(lines) == 1:
            return None
        short = min(_SHORT_WORD, top[0].bounds.most - 1) if named_so else math.inf
        inner = [each for each in inner if not isinstance(each, Length) or each.bounds.most > short]
        return top[0] if any(not each.stands_in for each in inner) and not pointed_at else None

    @cached_property
    def size(self) -> Variable | None:
        """The statement's n. None if an input is a few numbers, whose magnitude is its size."""
        free = (each for each in self.sizes if each is not self.tests and each.room > 0)
        return next(free, self.tests)

    @cached_property
    def values(self) -> list[Variable]:
        """The numbers that are no sizes."""
        return [each for each in self.numbers if each not in self.sizes]

    @cached_property
    def all_sizes(self) -> range:
        if self.size:
            cap = MAX_ITEMS * (5 if isinstance(self.size, Length) else 1)
            low = max(0, int(self.size.bounds.least))
            return range(low, max(low, int(min(self.size.bounds.most, cap))) + 1)
        spans = [(each.bounds.least, each.bounds.most) for each in self.values]
        nearest = max((min(max(0, least), most) for least, most in spans), key=abs, default=0)
        farthest = max((max(-least, most) for least, most in spans), default=1)
        low, high = (int(min(abs(each), WIDEST - 1)) for each in (nearest, farthest))
        return range(low, max(low, high) + 1)

    def size_of(self, values: Values) -> int:
        if self.size:
            return int(magnitude(values[self.size]))
        sizes = (magnitude(values[each]) // 10**each.decimals for each in self.values)
        return int(min(max(sizes, default=0), WIDEST - 1))

    @cached_property
    def positions(self) -> dict[Variable, Variable]:
        """The numbers that pick one of n things, each with its n."""
        found: dict[Variable, Variable] = {}
        for each in self.values:
            for other in each.capped_by:
                if isinstance(other, Index):
                    other = other.bounds.highs[0].last or other
                if other in found or (other in self.sizes and each.table is not other.table):
                    found.setdefault(each, found.get(other, other))
        return found

    @cached_property
    def journeys(self) -> list[Two]:
        """As a start and a goal: the only two numbers beside an n that go up to it."""
        groups = (
            [each for each in self.values if size in each.capped_by and each.table is size.table]
            for size in self.sizes
        )
        return [(each[0], each[1]) for each in groups if len(each) == 2]

    @cached_property
    def ruled(self) -> dict[Variable, Fills]:
        """The names whose values a rule lays down, each with the shapes that suit it."""
        return {rule.last: rule.fills for rule in self.format.rules if rule.fills}

    @cached_property
    def ends(self) -> set[Variable]:
        """The names that are the ends of edges, in any graph."""
        return {end for graph in self.format.graphs for end in graph.ends}

    @cached_property
    def two_ranges(self) -> list[Graph]:
        """As u and v with `u <= l` and `v <= r`. They may be edges, or just as well cells."""
        found: list[Graph] = []
        for a, b in self._neighbours():
            in_line = a.place.line == b.place.line and a.table.parent and not a.in_list
            free = (a, b) not in self.ranges and not any(a in each.ends for each in found)
            if in_line and free and {a, b} <= self.positions.keys() and not a.decimals:
                found += filter(None, [Graph.of_sides(a, b, self.format.edge_traits(a, b))])
        return found

    @cached_property
    def polygons(self) -> list[Polygon]:
        """Of two rules on the same points, as where a subtask adds `convex`, the stricter."""
        rules = [rule for rule in self.format.rules if isinstance(rule, Polygon)]
        rules.sort(key=lambda rule: (Trait.CONVEX in rule.traits, bool(rule.traits)))
        return list({rule.last: rule for rule in rules}.values())

    @cached_property
    def coordinates(self) -> set[Variable]:
        """The names that are the coordinates of a polygon."""
        return {name for rule in self.polygons for name in rule.names}

    def weights(self, graph: Graph) -> list[Variable]:
        """The numbers that follow the ends on an edge's line."""
        last = max(graph.ends, key=lambda each: each.number)
        later = (each for each in self.values if each.number > last.number)
        return [each for each in later if each.place.line == last.place.line]

    @cached_property
    def parents(self) -> dict[Variable, Variable]:
        """As p in `p[i = 2..n]` with `1 <= p < i`, each with its i."""
        return {
            each: index
            for each in self.positions
            for index in reversed(each.capped_by)
            if isinstance(index, Index) and each not in self.ends and each.bounds.least in (0, 1)
        }

    @cached_property
    def ranges(self) -> list[Two]:
        """As l and r in `l <= r`."""
        return [(a, b) for a, b in self._neighbours() if a in b.floored_by]

    @cached_property
    def points(self) -> list[Two]:
        """As x and y on each of many lines, with the same bounds."""
        found: list[Two] = []
        for a, b in self._neighbours():
            alike = a.common_bounds() == b.common_bounds() and a.place.line == b.place.line
            free = not any(a in pair or b in pair for pair in (*self.ranges, *found))
            if alike and free and a.table.parent and a not in self.positions:
                found.append((a, b))
        return found

    @cached_property
    def words(self) -> list[Word]:
        return [each for each in self.format.variables if isinstance(each, Word)]

    @cached_property
    def grids(self) -> dict[Variable, Sequence[Expr]]:
        """Words or lists of one length in a `repeat`, each with the bounds on that length."""
        found: dict[Variable, Sequence[Expr]] = {}
        for word in self.words:
            widths = word.length.bounds.exact
            if widths and word.table.parent and widths[0].table is not word.table:
                found[word] = word.length.bounds.highs
        for each in self.values:
            rows, width = each.table.parent, each.table.count
            if each.in_list and width and rows and rows.parent and width.table is not rows:
                found[each] = [width]
        return found

    @cached_property
    def kinds(self) -> list[Variable]:
        """The words, and the names in lists with a few values, of which some could be left out."""
        listed = (each for each in self.format.variables if isinstance(each, Choice | Token))
        few = (each for each in self.free_values if each.room < _MOST_KINDS)
        found = [each for each in (*listed, *few) if each.table.parent and each.room > 1]
        return found + [each for each in self.words if len(each.letters) > 2]

    @cached_property
    def originals(self) -> dict[Variable, list[Variable]]:
        """For a name, the earlier words or lists whose values it could hold too."""

        def lends(a: Variable, b: Variable) -> bool:
            if isinstance(a, Word) or isinstance(b, Word):
                return isinstance(a, Word) and isinstance(b, Word) and {*a.letters} <= {*b.letters}
            within = b.bounds.least <= a.bounds.least and a.bounds.most <= b.bounds.most
            wide = a.room >= _MOST_KINDS and a.decimals == b.decimals
            return within and wide and bool(a.table.parent) and not in_one_row(a, b)

        names = [*self.words, *self.free_values]
        found = {b: [a for a in names if a.number < b.number and lends(a, b)] for b in names}
        return {name: earlier for name, earlier in found.items() if earlier}

    @cached_property
    def free_values(self) -> list[Variable]:
        taken = {*self.positions, *self.ruled, *self.ends, *self.coordinates}
        return [each for each in self.values if each not in taken]

    def _neighbours(self) -> Iterator[Two]:
        for a, b in pairwise(self.values):
            free = self.ends.isdisjoint((a, b)) and self.coordinates.isdisjoint((a, b))
            if a.table is b.table and a.decimals == b.decimals and free:
                yield a, b
