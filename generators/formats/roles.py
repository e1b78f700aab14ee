"""What each name of a format seems to stand for: a size, a position, an end of a range."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from generators.formats.arithmetic import WIDEST, magnitude
from generators.formats.bounds import outer_bound
from generators.formats.model import Format, Kind, Variable, of
from generators.formats.values import Values

MAX_ITEMS = 4_000_000
"""No drawn input has more rows or items than this, or five times as many letters."""
_SHORT_WORD = 30

Two = tuple[Variable, Variable]


@dataclass(frozen=True)
class Roles:
    format: Format

    @cached_property
    def numbers(self) -> list[Variable]:
        return [each for each in self.format.variables if each.kind in (Kind.NUMBER, Kind.LENGTH)]

    @cached_property
    def sizes(self) -> list[Variable]:
        """The counts and lengths, what fixes those, and the n of `1 <= u, v <= n`."""
        found = {each for each in self.numbers if each.kind is Kind.LENGTH}
        for table in self.format.tables:
            found |= table.count.variables if table.count else set()
        for graph in self.format.graphs:
            found |= graph.high.variables
        for each in reversed(self.numbers):
            outer = {v for high in each.highs for v in high.variables if v.table is not each.table}
            if each in found:
                found |= {v for high in each.highs if high in each.lows for v in high.variables}
            elif each.least in (0, 1) and each.most <= MAX_ITEMS:
                found |= {v for v in outer if v.most <= MAX_ITEMS}
        return [each for each in self.numbers if each in found]

    @cached_property
    def tests(self) -> Variable | None:
        """The number of tests in a file: all there is at the top, and each test has its sizes."""
        top = [each for each in self.format.variables if not each.table.parent]
        if len(top) != 1 or top[0] not in self.sizes:
            return None
        inner = [
            each for each in self.sizes if each.table.parent and each.table.count == of(top[0])
        ]
        bounds = [high for each in self.numbers for high in each.highs]
        pointed_at = any(top[0] in each.variables for each in bounds)
        # Many short words are a list, and its length is the size.
        short = min(_SHORT_WORD, top[0].most - 1)
        inner = [each for each in inner if each.kind is not Kind.LENGTH or each.most > short]
        return top[0] if any(not each.stands_in for each in inner) and not pointed_at else None

    @cached_property
    def size(self) -> Variable | None:
        """The statement's n. None if an input is a few numbers, whose magnitude is its size."""
        free = (each for each in self.sizes if each is not self.tests and each.least < each.most)
        return next(free, self.tests)

    @cached_property
    def values(self) -> list[Variable]:
        """The numbers that are no sizes."""
        return [each for each in self.numbers if each not in self.sizes]

    @cached_property
    def all_sizes(self) -> range:
        if self.size:
            cap = MAX_ITEMS * (5 if self.size.kind is Kind.LENGTH else 1)
            low = max(0, int(self.size.least))
            return range(low, max(low, int(min(self.size.most, cap))) + 1)
        nearest = max(
            (min(max(0, each.least), each.most) for each in self.values), key=abs, default=0
        )
        farthest = max((max(-each.least, each.most) for each in self.values), default=1)
        low, high = (int(min(abs(each), WIDEST - 1)) for each in (nearest, farthest))
        return range(low, high + 1)

    def size_of(self, values: Values) -> int:
        if self.size:
            return int(magnitude(values[self.size]))
        largest = max(
            (magnitude(values[each]) // 10**each.decimals for each in self.values), default=0
        )
        return int(min(largest, WIDEST - 1))

    @cached_property
    def positions(self) -> dict[Variable, Variable]:
        """The numbers that pick one of n things, each with its n."""
        found: dict[Variable, Variable] = {}
        for each in self.values:
            for other in (v for high in each.highs for v in high.variables):
                if other.kind is Kind.INDEX:
                    other = other.highs[0].last or other
                if other in found or (other in self.sizes and each.table is not other.table):
                    found.setdefault(each, found.get(other, other))
        return found

    @cached_property
    def permutations(self) -> set[Variable]:
        return {each.args[0].value for each in self.format.conditions if each.op == "permutation"}

    @cached_property
    def parents(self) -> list[Variable]:
        """As p in `p[i = 2..n]` with `1 <= p < i`."""
        ends = {end for graph in self.format.graphs for end in graph.ends}
        indexed = (each for each in self.positions if each not in ends and each.least in (0, 1))
        return [
            each
            for each in indexed
            if any(v.kind is Kind.INDEX for high in each.highs for v in high.variables)
        ]

    @cached_property
    def ranges(self) -> list[Two]:
        """As l and r in `l <= r`."""
        return [(a, b) for a, b in self._neighbours() if any(a in low.variables for low in b.lows)]

    @cached_property
    def points(self) -> list[Two]:
        """As x and y on each of many lines, with the same bounds."""
        found: list[Two] = []
        for a, b in self._neighbours():
            same = all(outer_bound(a, side) == outer_bound(b, side) for side in ("low", "high"))
            free = not any(a in pair or b in pair for pair in (*self.ranges, *found))
            if (
                same
                and free
                and a.table.parent
                and a.place.line == b.place.line
                and a not in self.positions
            ):
                found.append((a, b))
        return found

    @cached_property
    def words(self) -> list[Variable]:
        return [each for each in self.format.variables if each.kind is Kind.WORD]

    @cached_property
    def grids(self) -> list[Variable]:
        """Words or lists of one length, in a `repeat`."""
        found = []
        for each in (*self.words, *self.values):
            if each.length:
                rows, widths = each.table, [x for x in each.length.highs if x in each.length.lows]
            else:
                rows, widths = each.table.parent or each.table, [each.table.count] * each.in_list  # type: ignore[list-item]
            if widths and rows.parent and widths[0].table is not rows:
                found.append(each)
        return found

    def _neighbours(self) -> Iterator[Two]:
        ends = {end for graph in self.format.graphs for end in graph.ends}
        for a, b in pairwise(self.values):
            if a.table is b.table and a.decimals == b.decimals and not ends & {a, b}:
                yield a, b
