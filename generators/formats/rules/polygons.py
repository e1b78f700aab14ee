"""The rules about points in order: `convex` and `polygon`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import below, pick, seeded
from generators.formats.errors import FormatError, Mismatch
from generators.formats.model.arithmetic import (
    Column,
    Mask,
    Op,
    Rows,
    add,
    multiply,
    ranks,
    repeats,
    subtract,
    whole_numbers,
)
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.spans import span
from generators.formats.model.terms import AtMost, Expr, Number, RuleCall, Text, Variable, combine
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric
from generators.formats.rules.crossings import crossing
from generators.formats.rules.named import NamedRule
from generators.shapes import SHAPES, Fills, Shape, Site, Trait, polygons
from generators.shapes.polygons import Box
from generators.shapes.slots import Slots

_DIRECTIONS = {"counterclockwise": (1,), "clockwise": (-1,), "either": (1, -1)}
_DIFFERENT = 30
"""How many different polygons of one size an input has. Further tests repeat them."""
_WIDEST_BOX = 1 << 61
_COUNTED_CORNERS = 400_000
_SHRUNK_VERTICES = 300


class Outlines:
    """The polygons of all the lists at once. `lists` says, rising, which each vertex is in."""

    def __init__(self, lists: Rows, x: NDArray[Any], y: NDArray[Any]) -> None:
        self.lists, self.x, self.y = lists, x, y
        self.starts = np.flatnonzero(np.diff(lists, prepend=-1))
        self.counts = np.diff(self.starts, append=len(lists))
        self.before = np.arange(len(lists)) - 1
        self.before[self.starts] += self.counts
        self.after = self.before.argsort()

    def total(self, column: NDArray[Any]) -> NDArray[Any]:
        """For each vertex, the sum over its polygon."""
        return np.add.reduceat(column, self.starts).repeat(self.counts)

    def edges(self) -> tuple[Column, Column]:
        """From each vertex to the next."""
        return subtract(self.x[self.after], self.x), subtract(self.y[self.after], self.y)

    def circles_its_middle(self) -> Mask:
        """Whether it goes once round the middle of its box and never back, so that it is simple."""

        def doubled(column: NDArray[Any]) -> Column:
            ends = (each.reduceat(column, self.starts) for each in (np.minimum, np.maximum))
            return subtract(multiply(column, 2), add(*ends).repeat(self.counts))

        rays = doubled(self.x), doubled(self.y)
        onward = np.abs(self.total(self.turns(*rays))) == self.counts.repeat(self.counts)
        return np.asarray(onward & (self.total(self.reversals(*rays).astype(np.intp)) == 2))

    def turns(self, dx: Column, dy: Column) -> Rows:
        """From the previous vertex's vector to each one's own: 1 is left, and -1 is right."""
        left, right = multiply(dx[self.before], dy), multiply(dy[self.before], dx)
        return np.asarray((left > right).astype(np.intp) - (left < right))

    def reversals(self, dx: Column, dy: Column) -> Mask:
        """Where the vectors change between leading right and left. One round has two."""
        rightward = (dx > 0) | ((dx == 0) & (dy > 0))
        return np.asarray(rightward != rightward[self.before])


class Polygon(NamedRule):
    """Its first two arguments are the coordinates, and any others are words from `options`."""

    spelling = "polygon"
    arguments = range(2, 5)
    takes_text = True
    fills = Fills.POLYGON
    options: ClassVar[Sequence[str]] = (*_DIRECTIONS, "strict")
    usual_direction: ClassVar[str] = "either"

    def __init__(self, expr: Expr) -> None:
        assert isinstance(expr, RuleCall)
        super().__init__(replace(expr, args=expr.args[:2]))
        if len(self.expr.variables) < 2 or not all(isinstance(e, Numeric) for e in self.names):
            raise FormatError(expr.place, "the coordinates of a point must be two numbers")
        self.words = [self._option(each) for each in expr.args[2:]]
        directions = [each for each in self.words if each in _DIRECTIONS]
        if len(directions) > 1:
            raise FormatError(expr.args[-1].place, 'give one direction; "either" allows both')
        self.directions = _DIRECTIONS[directions[0] if directions else self.usual_direction]

    def _option(self, arg: Expr) -> str:
        word = (
            arg.value.replace("-", "").replace("anti", "counter") if isinstance(arg, Text) else ""
        )
        if word not in self.options:
            choices = ", ".join(f'"{each}"' for each in self.options)
            raise FormatError(arg.place, f"after its coordinates, {self.spelling} takes {choices}")
        return word

    @property
    def traits(self) -> Trait:
        return Trait.NO_STRAIGHT_ANGLES if "strict" in self.words else Trait(0)

    def check(self, parsed: Format, values: Values) -> Violation:
        assert self.table.parent
        rows, lists, (x, y) = self.gather(values)
        few = np.bincount(lists, minlength=values.rows(self.table.parent)) < 3
        if (few := few & values.taken(self.table.branches)).any() or not len(rows):
            return Violation(self.table.parent, few, "there are fewer than three points")
        bad = np.zeros(values.rows(self.table), bool)
        for found, cause in self.faults(Outlines(lists, x, y)):
            if found.any():
                bad[rows] = found
                return Violation(self.table, bad, cause)
        return Violation(self.table, bad)

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield self.call(code, repr(self.directions), repr(Trait.NO_STRAIGHT_ANGLES in self.traits))

    def faults(self, outlines: Outlines) -> Iterator[tuple[Mask, str]]:
        """The vertices that are wrong in each way. Each test relies on those before it."""
        lists, x, y = outlines.lists, outlines.x, outlines.y
        dx, dy = outlines.edges()
        # The sweep is quicker along the axis on which it meets fewer edges at once.
        xs, ys = (y, x) if _passes(x, dx) > _passes(y, dy) else (x, y)
        rank = ranks([lists, xs, ys])
        yield repeats([rank]), "has come before"
        turns, crossed = outlines.turns(dx, dy), np.zeros(len(lists), bool)
        straight = (turns == 0) & ~outlines.reversals(dx, dy)
        swept = np.flatnonzero(~straight & ~outlines.circles_its_middle())
        for own in np.split(swept, np.flatnonzero(np.diff(lists[swept])) + 1) if len(swept) else ():
            found = crossing(xs[own].tolist(), ys[own].tolist(), rank[own].argsort().tolist())
            if found is not None:
                crossed[own[found]] = True
        yield crossed, "is on or just past a place where the outline meets itself"
        if Trait.NO_STRAIGHT_ANGLES in self.traits:
            yield straight, "is in line with its neighbours"
        if len(self.directions) == 1:
            wrong = np.zeros(len(lists), bool)
            outermost = rank.argsort()[outlines.starts]
            wrong[outlines.starts] = turns[outermost] != self.directions[0]
            yield wrong, f"starts a polygon that runs {self._wrong_way}"

    @property
    def _wrong_way(self) -> str:
        return "clockwise" if self.directions == (1,) else "counter-clockwise"

    def bounds(self, rules: Sequence[Rule]) -> Iterator[AtMost]:
        if self.table.count and not (self.table.branches or self.expr.optional):
            yield Number(3), self.table.count

    def count_bounds(self, parsed: Format) -> Iterator[AtMost]:
        sides = []
        for name in self.names:
            low, high = name.common_bounds()
            if not (low and high and self.table.count) or self.expr.optional:
                return
            sides.append((high - low) * 10**name.decimals)
            yield Number(1), sides[-1]
        assert self.table.count
        yield from self.room(self.table.count, *sides)

    def room(self, count: Expr, width: Expr, height: Expr) -> Iterator[AtMost]:
        """What a box asks of the number of vertices."""
        yield count, (width + 1) * (height + 1)
        if width == height:  # The side may come after the count, and then needs a bound of its own.
            yield combine(Op.ROOT, count - 1, 2), width

    def draw(self, values: Values, slots: Slots, shape: Shape | None) -> Column | None:
        """Replaces the earlier coordinate too."""
        values[self.last] = slots.array(slots.zero)
        rows, lists, _ = self.gather(values)
        starts, counts = np.unique(lists, return_index=True, return_counts=True)[1:]
        ends = [
            each.reduceat(values.whole(bound, self.table)[rows], starts).tolist()
            for name in self.names
            for each, bound in zip((np.maximum, np.minimum), values.bounds(name), strict=True)
        ]
        made: dict[tuple[int, ...], list[Sequence[Column]]] = {}
        drawn = []
        for key in zip(counts.tolist(), *ends, strict=True):
            alike = made.setdefault(key, [])
            if len(alike) < _DIFFERENT:
                alike.append(self._one(key[0], key[1::2], key[2::2], shape, slots.rng))
            drawn.append(alike[-1] if len(alike) < _DIFFERENT else pick(slots.rng, alike))
        for axis, name in enumerate(self.names if drawn else ()):
            coordinates = np.concatenate([each[axis] for each in drawn])
            values[name] = values[name].astype(np.result_type(values[name], coordinates))
            values[name][rows] = coordinates
        return values[self.last]

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return ()

    def _one(
        self, n: int, lows: Sequence[int], highs: Sequence[int], shape: Shape | None, rng: Generator
    ) -> Sequence[Column]:
        """The two columns of one polygon. A small one often stays near 0, or in a corner."""
        sides = [high - low for low, high in zip(lows, highs, strict=True)]
        reach = pick(rng, (n, 3 * n, _WIDEST_BOX)) if n < 20 else _WIDEST_BOX
        if not shape or shape.fills is not Fills.POLYGON:
            site = Site(Fills.POLYGON, min(sides), traits=self.traits)
            shape = pick(rng, [each for each in SHAPES[Fills.POLYGON] if each.fits(site)])
        elif shape.least_room:
            reach = _WIDEST_BOX
        order = pick(rng, (1, -1))
        box = Box(*(min(side, reach) for side in sides[::order]))
        points = None
        if n >= 3 and min(box) > 0:
            points = polygons.polygon_of(shape, n, box, self.traits, rng)
        if points is None:
            raise Mismatch(f"the bounds leave no room for {n} vertices", place=self.expr.place)
        mirrors = [pick(rng, (1, -1)) for _ in sides]
        backward = order * mirrors[0] * mirrors[1] * pick(rng, self.directions)
        points = np.roll(points[::backward, ::order] * mirrors, below(rng, n), axis=0)
        columns = []
        for column, low, high in zip((points - points.min(axis=0)).T, lows, highs, strict=True):
            extent = int(column.max())
            near_zero = min(max(low, -(extent // 2)), high - extent)
            columns.append(add(column, pick(rng, (near_zero, near_zero, low, high - extent))))
        return columns

    def shrink(self, values: Values) -> Iterator[Mapping[Variable, Column]]:
        """Moves the vertices together, since moving one alone soon breaks the outline."""
        x, y = self.names
        lists, rng = values.owners[self.table.number], seeded(0)
        lows = {name: values.slots(name, rng).zero for name in self.names}
        yield {name: add(ranks([values[name]]), lows[name]) for name in self.names}
        for name in self.names:
            column = subtract(values[name], values[name].min(keepdims=True))
            for divisor in (np.gcd.reduce(column) or 1, 1000, 10, 2, 1):
                yield {name: add(column // divisor, lows[name])}
        if lists[0] == lists[-1] and 3 <= (n := len(lists)) <= _SHRUNK_VERTICES:
            smallest = polygons.smallest_polygon(n, Box(n * n, n * n), rng)
            for direction in self.directions:
                columns = (smallest - smallest.min(axis=0))[::direction].T
                yield {x: add(columns[0], lows[x]), y: add(columns[1], lows[y])}
            yield {name: whole_numbers(np.roll(values[name], 1).tolist()) for name in self.names}


class Convex(Polygon):
    spelling = "convex"
    options = (*_DIRECTIONS, "collinear")
    usual_direction = "counterclockwise"

    @property
    def traits(self) -> Trait:
        return Trait.CONVEX | (Trait(0) if "collinear" in self.words else Trait.NO_STRAIGHT_ANGLES)

    def faults(self, outlines: Outlines) -> Iterator[tuple[Mask, str]]:
        dx, dy = outlines.edges()
        yield ((dx == 0) & (dy == 0))[outlines.before], "repeats its neighbour"
        turns, reversals = outlines.turns(dx, dy), outlines.reversals(dx, dy)
        if Trait.NO_STRAIGHT_ANGLES in self.traits:
            yield turns == 0, "is in line with its neighbours"
        yield (turns == 0) & reversals, "is where the outline doubles back"
        if len(self.directions) == 1:
            yield turns == -self.directions[0], f"turns {self._wrong_way}"
        yield turns * (2 * (outlines.total(turns) >= 0) - 1) < 0, "turns the other way"
        rounds = outlines.total(reversals.astype(np.intp)) // 2
        yield rounds > 1, "starts an outline that goes round more than once"

    def room(self, count: Expr, width: Expr, height: Expr) -> Iterator[AtMost]:
        if Trait.NO_STRAIGHT_ANGLES not in self.traits:
            yield count, (width + height) * 2
            return
        yield count, combine(Op.MIN, width, height) * 2 + 2
        most = span(count)[1]
        if isinstance(width, Number) and isinstance(height, Number):
            box = Box(*(int(min(each.value, _WIDEST_BOX)) for each in (width, height)))
            roughly = 3 * max(0, box.width * box.height) ** (1 / 3)
            if min(box) < 1 or most < roughly / 2:
                return
            if min(most, roughly) < _COUNTED_CORNERS:
                up_to = int(min(most, 2 * _COUNTED_CORNERS))
                yield count, Number(polygons.most_convex_corners(box, up_to))
                return
        # A large box holds about 3.5 times the cube root of its area.
        cubed = combine(Op.POWER, count, 3)
        yield cubed, width * height * 27
        if width == height:
            yield combine(Op.ROOT, cubed // 27, 2), width


def _passes(column: NDArray[Any], steps: NDArray[Any]) -> float:
    """How many times the steps cover the whole range of the column."""
    return float(np.sum(np.abs(steps) / max(1, int(column.max()) - int(column.min()))))
