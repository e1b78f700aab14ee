"""What a written validator calls. It gets a copy of the definitions that it needs, and no more.

Judges run PyPy, so this uses Python 3.9 and its standard library.
"""

# ruff: noqa: B905

from __future__ import annotations

import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from math import ceil, floor, gcd, log10  # noqa: F401  A condition may call gcd.
from typing import Any

from generators.formats.rules.crossings import crossing

Kind = Callable[[str], Any]
Pair = tuple[int, int]


class Invalid(Exception):
    pass


def main(validate: Callable[[Text, str], None], subtasks: Sequence[str]) -> int:
    """The exit code: 42 for a valid input."""
    subtask = sys.argv[sys.argv.index("--subtask") + 1] if "--subtask" in sys.argv else ""
    if subtask and subtask not in subtasks:
        sys.exit(f"there is no subtask {subtask}")
    try:
        validate(Text(sys.stdin.buffer.read().decode()), subtask)
    except (Invalid, UnicodeDecodeError, ArithmeticError) as error:
        print(error, file=sys.stderr)
        return 43
    return 42


def require(holds: object, rule: str, *positions: int) -> None:
    if not holds:
        where = " at " + "".join(f"[{each}]" for each in positions) if positions else ""
        raise Invalid(f"`{rule}` does not hold{where}")


def column(depth: int, blank: object = 0) -> Any:
    """The values of a name by position. A row whose branch lacks the name has `blank`."""
    return defaultdict(lambda: column(depth - 1, blank) if depth > 1 else blank)


def upto(count: int) -> range:
    if not (isinstance(count, int) and 0 <= count <= 20_000_000):
        raise Invalid("a count must be a whole number from 0 to 20,000,000")
    return range(1, count + 1)


def shifted(positions: range, by: int) -> range:
    return range(positions.start + by, positions.stop + by)


class Text:
    """One space parts two tokens, and each line ends with one line feed."""

    def __init__(self, text: str) -> None:
        *self.lines, rest = text.split("\n")
        if rest:
            raise Invalid("the last line has no line break")
        self.go_to(0)

    def go_to(self, line: int) -> None:
        self.line, self.used, self.at_end = line, 0, line >= len(self.lines)
        self.tokens = self.lines[line].split(" ") if not self.at_end and self.lines[line] else []

    def read(self, kind: Kind) -> Any:
        try:
            value = kind(self.tokens[self.used])
        except (IndexError, ValueError):
            raise self.unexpected(kind.__doc__) from None
        self.used += 1
        return value

    def read_if_any(self, kind: Kind) -> Any:
        """For a word that may be empty."""
        return self.read(kind) if self.used < len(self.tokens) else ""

    def read_list(self, count: int, kind: Kind) -> list[Any]:
        """Its positions count from 1."""
        return [None] + [self.read(kind) for _ in upto(count)]

    def expect(self, token: str) -> None:
        if self.tokens[self.used : self.used + 1] != [token]:
            raise self.unexpected(repr(token))
        self.used += 1

    def end_line(self) -> None:
        if self.at_end or self.used < len(self.tokens):
            raise self.unexpected("the end of the line")
        self.go_to(self.line + 1)

    def end(self) -> None:
        if not self.at_end:
            raise self.unexpected("the end of the input")

    def looks_like(self, *items: str | Kind, more: bool = False) -> bool:
        """Whether the line has these tokens and kinds of value, and perhaps `more`."""
        if len(self.tokens) < len(items) or (len(self.tokens) > len(items) and not more):
            return False
        try:
            for item, token in zip(items, self.tokens):
                if not isinstance(item, str):
                    item(token)
                elif item != token:
                    return False
        except ValueError:
            return False
        return True

    def until(self, *sentinel: str) -> Iterator[int]:
        """Counts the turns before that line, or before the end. None may be mistaken for it."""

        def plain(tokens: Sequence[str]) -> list[str]:
            return [re.sub(r"^(-?[0-9]+)\.0+$", r"\1", t) if "." in t else t for t in tokens]

        last, turn, blank = plain(sentinel), 0, False
        while plain(self.tokens) != last if last else not self.at_end:
            start, turn = self.line, turn + 1
            yield turn
            begins = plain(" ".join(self.lines[start : self.line]).split()[: len(last) or 1])
            blank = not begins
            if self.line == start or (begins and begins == last[: len(begins)]):
                raise Invalid(f"line {start + 1}: this would be taken for the end")
        if blank:
            raise Invalid(f"line {self.line}: a blank last turn would not be seen")
        self.go_to(self.line + bool(last))

    def unexpected(self, wanted: str | None) -> Invalid:
        found = "the end of the input" if self.at_end else "the end of the line"
        if self.used < len(self.tokens):
            found = repr(self.tokens[self.used][:40] or " ")
        return Invalid(f"line {self.line + 1}: expected {wanted}, found {found}")


def whole(token: str) -> int:
    """a whole number"""
    value = int(token)
    if str(value) != token:
        raise ValueError
    return value


def matching(what: str, pattern: str, value_of: Callable[[re.Match[str]], Any]) -> Kind:
    """A kind of token. Its docstring says what was expected."""
    match = re.compile(pattern).fullmatch

    def kind(token: str) -> Any:
        found = match(token)
        if not found:
            raise ValueError
        return value_of(found)

    kind.__doc__ = what
    return kind


def padded(width: int) -> Kind:
    def value_of(found: re.Match[str]) -> int:
        if str(int(found[0])).zfill(width) != found[0]:
            raise ValueError
        return int(found[0])

    return matching(f"a number of {width} digits", "-?[0-9]+", value_of)


def decimal(places: int) -> Kind:
    """Gives the number in units of the last place, so that sums and products are exact."""
    return matching(
        f"a number with at most {places} decimals",
        rf"(?!-0(?:\.0*)?$)(-?(?:0|[1-9][0-9]*))(?:\.([0-9]{{1,{places}}}))?",
        lambda found: int(found[1] + (found[2] or "").ljust(places, "0")),
    )


def word(letters: str) -> Kind:
    return matching(f"a word of {letters!r}", f"[{re.escape(letters)}]+", lambda found: found[0])


def one_of(*tokens: str | int) -> Kind:
    values = {str(each): each for each in tokens}
    pattern = "|".join(map(re.escape, values))
    return matching(" or ".join(values), pattern, lambda found: values[found[0]])


def parts(name: str, pattern: str, *kinds: Kind) -> Kind:
    """Gives a value for each group of the pattern."""
    return matching(name, pattern, lambda found: [k(t) for k, t in zip(kinds, found.groups())])


def split_parts(tokens: list[Any], count: int) -> list[list[Any]]:
    """From a list of tokens with parts, a list for each part."""
    return [[None] + [token[part] for token in tokens[1:]] for part in range(count)]


def divide(a: Any, b: Any) -> Any:
    """Exact if it leaves no remainder. As in the format, dividing by 0 divides by 1."""
    return a / b if b and a % b else a // (b or 1)


def power(base: Any, exponent: Any) -> Any:
    if abs(base) > 1 and abs(exponent) * log10(abs(base)) > 4000:
        raise Invalid("a number may have at most 4000 digits")
    return base**exponent


def root(value: Any, degree: int) -> int:
    """Rounded down."""
    found = 0
    for bit in reversed(range(int(value).bit_length())):
        found += (1 << bit) if (found + (1 << bit)) ** degree <= value else 0
    return found


def is_distinct(values: Sequence[Any]) -> bool:
    return len(set(values)) == len(values)


def is_permutation(values: Sequence[int], low: int, high: int) -> bool:
    return is_distinct(values) and all(low <= each <= high for each in values)


def is_sorted(values: list[Any]) -> bool:
    return values == sorted(values)


def occurs_at_most(values: Iterable[int], low: int, high: int, times: int) -> bool:
    return all(n <= times for value, n in Counter(values).items() if low <= value <= high)


def occurs_at_least(values: Iterable[int], low: int, high: int, times: int) -> bool:
    met = sum(n >= times for value, n in Counter(values).items() if low <= value <= high)
    return times <= 0 or met > high - low


@cache
def is_prime(n: int) -> bool:
    """Miller and Rabin's test, with bases that make it exact up to 10^24."""
    small = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
    if n < 2 or any(n % each == 0 for each in small):
        return n in small
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in small[: 4 if n < 3_215_031_751 else 9 if n < 3 * 10**18 else 13]:
        x = pow(base, n >> twos, n)
        if x != 1 and all(pow(x, 1 << each, n) != n - 1 for each in range(twos)):
            return False
    return True


def is_balanced(letters: str, closers: dict[str, str]) -> bool:
    expected = []
    for letter in letters:
        if letter in closers:
            expected.append(closers[letter])
        elif letter in closers.values() and not (expected and expected.pop() == letter):
            return False
    return not expected


def neighbours(edges: Iterable[Pair], directed: bool = False) -> dict[int, list[int]]:
    found = defaultdict(list)
    for u, v in edges:
        found[u].append(v)
        if not directed:
            found[v].append(u)
    return found


def distances(graph: dict[int, list[int]], start: int) -> dict[int, int]:
    """To each vertex that can be reached."""
    found, queue = {start: 0}, [start]
    for u in queue:
        for v in graph.get(u, ()):
            if v not in found:
                found[v] = found[u] + 1
                queue.append(v)
    return found


def is_reachable(edges: list[Pair], low: Any, high: Any, *ends: int) -> bool:
    """The second of the ends, or else every vertex, from the first."""
    reached = distances(neighbours(edges, directed=True), ends[0] if ends else ceil(low))
    return ends[1] in reached if len(ends) > 1 else len(reached) > floor(high) - ceil(low)


def is_connected(edges: list[Pair], low: Any, high: Any) -> bool:
    return bool(len(distances(neighbours(edges), ceil(low))) > floor(high) - ceil(low))


def is_tree(edges: list[Pair], low: Any, high: Any) -> bool:
    return is_connected(edges, low, high) and len(edges) <= max(floor(high) - ceil(low), 0)


def is_simple(edges: list[Pair]) -> bool:
    return all(u != v for u, v in edges) and is_distinct([(min(e), max(e)) for e in edges])


def is_bipartite(edges: list[Pair]) -> bool:
    graph, depths = neighbours(edges), dict[int, int]()
    for start in graph:
        if start not in depths:
            depths.update(distances(graph, start))
    return all(depths[u] != depths[v] for u, v in edges)


def is_acyclic(edges: list[Pair]) -> bool:
    graph, entering = neighbours(edges, directed=True), Counter(v for _, v in edges)
    free = [u for u in graph if not entering[u]]
    for u in free:
        for v in graph[u]:
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    return not any(entering.values())


def is_reachable_in_grid(rows: list[str], start: str, goal: str, walls: str) -> bool:
    """Every goal from some start, by steps to the four sides."""
    wall = walls[0]
    grid = [[], *([*row, wall] for row in rows), []]
    stack = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == start]
    while stack:
        r, c = stack.pop()
        if 0 <= c < len(grid[r]) and grid[r][c] not in walls:
            grid[r][c] = wall
            stack += (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return not any(goal in row for row in grid)


def corners(points: list[Pair]) -> tuple[list[int], list[bool]]:
    """At each point: 1, -1 or 0 for a turn left, right or neither; and whether x turns back."""
    steps = [(x - a, y - b) for (a, b), (x, y) in zip(points, points[1:] + points[:1])]
    pairs = list(zip(steps[-1:] + steps, steps))
    turns = [(a * y > b * x) - (a * y < b * x) for (a, b), (x, y) in pairs]
    return turns, [(before > (0, 0)) != (after > (0, 0)) for before, after in pairs]


def is_convex(points: list[Pair], directions: Sequence[int], strict: bool) -> bool:
    """The direction 1 is counter-clockwise. If `strict`, no three points are in line."""
    turns, reversals = corners(points)
    if not is_distinct(points) or sum(reversals) != 2:
        return False
    if any(not turn and (strict or back) for turn, back in zip(turns, reversals)):
        return False
    return any(-each not in turns for each in directions)


def is_polygon(points: list[Pair], directions: Sequence[int], strict: bool) -> bool:
    """It never meets itself. The direction 1 is counter-clockwise. If `strict`, it always turns."""
    turns, reversals = corners(points)
    if len(points) < 3 or not is_distinct(points) or (strict and 0 in turns):
        return False
    bends = [point for point, turn, back in zip(points, turns, reversals) if turn or back]
    order = sorted(range(len(bends)), key=bends.__getitem__)
    is_crossed = crossing([x for x, _ in bends], [y for _, y in bends], order) is not None
    return not is_crossed and turns[points.index(min(points))] in directions


class Pool:
    """Each method says whether it could be carried out.

    A bare `take` may remove any value. So `most` counts the copies that can be there, and `least`
    those that must be.
    """

    def __init__(self) -> None:
        self.size, self.most, self.least = 0, Counter[Any](), Counter[Any]()

    def put(self, value: Any = (), times: int = 1) -> bool:
        if times > 0:
            self.size += times
            self.most[value] += times
            self.least[value] += times
        return times >= 0

    def put_new(self, value: Any = (), times: int = 1) -> bool:
        return self.least[value] <= 0 and self.put(value, times)

    def pick(self, value: Any = None, times: int = 1) -> bool:
        return 0 <= times <= self.size and (value is None or times <= self.most[value])

    def take(self, value: Any = None, times: int = 1) -> bool:
        if not self.pick(value, times):
            return False
        self.size -= times
        if not self.size:
            self.most.clear()
            self.least.clear()
        elif value is None:
            # Forgetting a large pool keeps this quick, and only lets more pass.
            kept = self.least.items() if len(self.least) <= 64 else ()
            self.least = Counter({each: n - times for each, n in kept if n > times})
        else:
            self.most[value] -= times
            self.least[value] -= times
            if self.least[value] <= 0:
                del self.least[value]
        return True


class Backward:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: Backward) -> bool:
        return bool(other.value < self.value)


class OrderedPool(Pool):
    """Values come and go one at a time. Of equal ones, the oldest goes, unless `newest` is said."""

    def __init__(self) -> None:
        super().__init__()
        self.clock, self.by_age = 0, OrderedDict[int, Any]()
        self.ages: dict[Any, deque[int]] = defaultdict(deque)
        self.rising: list[Any] = []
        self.falling: list[Backward] = []

    def put(self, value: Any = (), times: int = 1) -> bool:
        self.clock += 1
        self.by_age[self.clock] = value
        self.ages[value].append(self.clock)
        heappush(self.rising, value)
        heappush(self.falling, Backward(value))
        return super().put(value)

    def take(self, value: Any = None, times: int = 1, end: str = "") -> bool:
        if not self.pick(value):
            return False
        if end in ("oldest", "newest"):
            value = next((iter if end == "oldest" else reversed)(self.by_age.values()))
        elif end == "least":
            while not self.most[self.rising[0]]:
                heappop(self.rising)
            value = self.rising[0]
        elif end == "greatest":
            while not self.most[self.falling[0].value]:
                heappop(self.falling)
            value = self.falling[0].value
        del self.by_age[self.ages[value].pop() if end == "newest" else self.ages[value].popleft()]
        return super().take(value)
