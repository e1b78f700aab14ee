"""Draws a valid input of a format, one column after another."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.formats.arithmetic import Column, TooLarge
from generators.formats.checking import check
from generators.formats.counts import SMALL, CountChooser
from generators.formats.edges import draw_edges
from generators.formats.errors import FormatPlace, Mismatch
from generators.formats.families import FormatFamily
from generators.formats.model import Kind, RowTable, Variable
from generators.formats.repairs import repair, slots_of
from generators.formats.roles import MAX_ITEMS, Roles
from generators.formats.values import Values
from generators.formats.words import draw_words, grid_cells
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
from generators.shapes.slots import Slots

_TRIES = 40
_TRIES_WITH_THE_SHAPE = 4
_OF_EDGES = (*graphs.SHAPES, *trees.SHAPES)


def _weighted(**weights: int) -> list[Shape]:
    known = {
        each.name: each
        for each in (*numbers.SHAPES, *arrays.SHAPES, *strings.SHAPES, *pairs.RANGES)
    }
    return [known[name] for name, weight in weights.items() for _ in range(weight)]


# The shapes of the parts that a family leaves to chance. Small cases look for rare errors of logic,
# and large ones for overflows and slowness.
_VALUES = (
    _weighted(
        tiny_values=7,
        small_values=8,
        uniform=1,
        near_bounds=1,
        greatest=1,
        few_distinct=1,
        any_magnitude=1,
    ),
    _weighted(
        greatest=6,
        uniform=5,
        near_greatest=2,
        tiny_values=2,
        small_values=2,
        near_bounds=1,
        any_magnitude=1,
    ),
)
_POSITIONS = (
    _weighted(uniform=8, near_bounds=1, few_distinct=1),
    _weighted(uniform=6, near_bounds=1, greatest=1, least=1),
)
_RANGES = (
    _weighted(random_ranges=8, short_ranges=1, widest_ranges=1),
    _weighted(random_ranges=3, widest_ranges=3, short_ranges=1),
)
_WORDS = (_weighted(two_letters=6, any_letters=2, periodic=1, palindromes=1), strings.SHAPES)
_BRANCHES = (
    _weighted(uniform=6, ascending=1),
    _weighted(uniform=5, ascending=3, nearly_sorted=1, alternating=1, descending=1, one_outlier=2),
)


class TooManyRows(TooLarge):
    def __init__(self, place: FormatPlace) -> None:
        super().__init__()
        self.place = place


def draw_input(roles: Roles, family: FormatFamily, size: int, rng: Generator) -> Values:
    """Of this size, or else of the nearest that works. Raises the `Mismatch` that it met most."""
    refusals: list[Mismatch] = []
    too_large = Mismatch("every input is too large")
    for attempt in range(_TRIES):
        shape = family.shape if attempt < _TRIES_WITH_THE_SHAPE else None
        counts = CountChooser(roles, family.counts if attempt < _TRIES // 4 else "", size, rng)
        try:
            values = _InputDrawer(roles, shape, counts, rng, attempt >= _TRIES // 4).draw()
            check(roles.format, values)
            return values
        except TooLarge as error:
            if isinstance(error, TooManyRows):
                cause = f"this needs more than the {MAX_ITEMS:,} rows or items that can be drawn"
                too_large = Mismatch(cause, place=error.place)
            size = size * 2 // 3
        except Mismatch as refusal:
            refusals.append(refusal)
            if attempt % 4 == 3 or size > 1000:
                size = size + 1 + attempt // 8 * size // 4 if size < 2 * SMALL else size * 3 // 4
    usual = Counter(each.place for each in refusals).most_common(1)
    raise next((each for each in refusals if each.place == usual[0][0]), too_large)


@dataclass
class _InputDrawer:
    roles: Roles
    shape: Shape | None
    counts: CountChooser
    rng: Generator
    plain: bool
    """Shapes have not worked, so values are drawn evenly."""
    ahead: dict[Variable, Column] = field(default_factory=dict)
    """Columns that were drawn together with an earlier one."""

    def draw(self) -> Values:
        values = Values()
        values.share = partial(self.counts.share, values)
        for step in self.roles.format.steps:
            if isinstance(step, RowTable):
                open_table(values, step)
            elif step.kind is Kind.INDEX:
                values.number_rows(step)
            elif not values.rows(step.table):
                values[step] = np.zeros(0, object if step.letters else np.int64)
            else:
                values[step] = (
                    self._words(step, values) if step.letters else self._numbers(step, values)
                )
                repair(self.roles.format, values, step, self.rng)
        values.share = None
        return values

    @cached_property
    def _large(self) -> bool:
        return self.counts.size > 3 * SMALL or self.counts.counts == "least size"

    @cached_property
    def _for_all(self) -> Shape | None:
        """Often all names share a shape: a sum overflows, or equals k, only when several agree."""
        if self.rng.random() < 0.4:
            return None
        return self.shape if self.shape in numbers.SHAPES else pick(self.rng, _VALUES[self._large])

    @cached_property
    def _main(self) -> Variable | None:
        """The name that gets the family's shape of numbers, whatever the others get."""
        room = self.shape.least_room if self.shape else 0
        ends = {end for graph in self.roles.format.graphs for end in graph.ends}
        able = [
            each
            for each in self.roles.values
            if each not in ends and (each.most - each.least) * 10**each.decimals >= room
        ]

        def merit(each: Variable) -> tuple[bool, int, bool]:
            return each not in self.roles.positions, len(each.table.path), not each.stands_in

        best = max(map(merit, able), default=None)
        return pick(self.rng, [each for each in able if merit(each) == best]) if able else None

    def _own(self, kind: Sequence[Shape]) -> Shape | None:
        return self.shape if self.shape in kind else None

    def _words(self, variable: Variable, values: Values) -> NDArray[Any]:
        shape = self._own(strings.SHAPES)
        if variable in self.roles.grids:
            shape = (
                shape
                or self._own(grids.SHAPES)
                or pick(
                    self.rng, (grids.scattered_walls, grids.scattered_walls, strings.any_letters)
                )
            )
        shape = shape or pick(self.rng, _WORDS[self._large])
        return draw_words(
            self.roles.format,
            values,
            variable,
            strings.any_letters if self.plain else shape,
            self.rng,
        )

    def _numbers(self, variable: Variable, values: Values) -> NDArray[Any]:
        slots = slots_of(values, variable, self.rng)
        if variable in self.roles.sizes:
            wanted = self.counts.choose(variable, slots)
            return slots.clip(np.maximum(wanted, self._least_length(variable, slots)))
        if (
            not self.roles.size
            and self.counts.size < self.roles.all_sizes[-1]
            and variable.kind is Kind.NUMBER
            and variable not in (*self.roles.positions, *self.roles.permutations)
        ):
            reach = self.counts.size * 10**variable.decimals
            slots = Slots(self.rng, slots.clip(-reach), slots.clip(reach), slots.lists)
        if variable not in self.ahead:
            self.ahead |= self._together(variable, values, slots)
        if variable in self.ahead:
            return slots.clip(self.ahead[variable])
        if variable in self.roles.grids and (walls := self._own(grids.SHAPES)):
            return slots.either(
                slots.high, slots.low, walls(grid_cells(values, variable), self.rng)
            )
        column = slots.clip(self._shape_of(variable)(slots))
        if (branch := self._branch_of_edges(variable)) is not None:
            return slots.either(branch, column, slots.position < 0.9 * slots.count)
        return column

    def _least_length(self, variable: Variable, slots: Slots) -> int:
        """Many words that must all differ need the letters for it."""
        for rule in self.roles.format.conditions:
            word = rule.args[0].value if rule.op == "distinct" and len(rule.args) == 1 else None
            if word and word.length is variable and (count := slots.count.max()) > SMALL:
                return math.ceil(math.log(4 * count, max(2, len(word.letters))))
        return 0

    def _branch_of_edges(self, variable: Variable) -> int | None:
        """A large graph is often built first and asked about afterwards, so that it is whole."""
        if variable.kind is Kind.BRANCH and self._large and self._own(_OF_EDGES):
            ends = (graph.ends[1] for graph in self.roles.format.graphs)
            taken = (pair for end in ends for branches in end.stands_in for pair in branches)
            if self.rng.random() < 0.6:
                return next((branch for chooser, branch in taken if chooser is variable), None)
        return None

    def _shape_of(self, variable: Variable) -> Shape:
        own = self._own(numbers.SHAPES) or self._own(arrays.SHAPES)
        if self.plain:
            return pick(
                self.rng,
                (numbers.uniform, numbers.uniform, numbers.small_values, numbers.near_bounds),
            )
        if variable.kind in (Kind.BRANCH, Kind.TOKEN):
            alone = own and variable.kind is Kind.TOKEN and not self._main
            return own if own and alone else pick(self.rng, _BRANCHES[self._large])
        if own and variable is self._main:
            return own
        if variable in self.roles.permutations:
            return numbers.uniform
        if variable in self.roles.positions:
            return pick(self.rng, _POSITIONS[self._large])
        if self.counts.counts == "fewest" and variable.table.parent:
            # Things get in each other's way least if they are small and far apart.
            apart = any(variable in point for point in self.roles.points)
            return (
                numbers.uniform if apart else pick(self.rng, (numbers.least, numbers.tiny_values))
            )
        if own in arrays.SHAPES and own and variable.table.parent and variable.stands_in:
            return own
        return self._for_all or pick(self.rng, _VALUES[self._large])

    def _together(self, variable: Variable, values: Values, slots: Slots) -> dict[Variable, Column]:
        """The columns that a shape of several names gives, if this is the first of them."""
        roles, rng = self.roles, self.rng
        for graph in roles.format.graphs:
            if (
                variable in graph.ends
                and (graph.rules - {"distinct", "simple"} or not self.plain)
                and graph.ends[0].table.parent
            ):
                return dict(draw_edges(roles, graph, values, self._own(_OF_EDGES), rng))
        whole = self._own(permutations.SHAPES) if variable in roles.permutations else None
        if variable in roles.parents:
            whole = self._own(trees.SHAPES) or pick(rng, (trees.random_tree, *trees.SHAPES))
        if whole:
            more = variable in roles.parents
            lists = [
                whole(count + more, rng)
                for count in values.counts(variable.table).tolist()
                if count
            ]
            return {variable: np.concatenate(lists) + slots.low}
        for kind, found in ((pairs.RANGES, roles.ranges), (pairs.POINTS, roles.points)):
            for first, second in found:
                shape = self._own(kind)
                if (
                    kind is pairs.RANGES
                    and first in roles.positions
                    and self._main not in (first, second)
                ):
                    shape = shape or pick(rng, _RANGES[self._large])
                elif kind is pairs.RANGES and self.shape in (None, numbers.uniform):
                    shape = (
                        pick(rng, (None, pairs.random_ranges))
                        if self.shape is None
                        else pairs.random_ranges
                    )
                if first is variable and shape and not self.plain:
                    return dict(zip((first, second), shape(slots), strict=True))
        return {}


def open_table(values: Values, table: RowTable) -> None:
    assert table.count
    counts = values.wanted_counts(table)
    if (counts < 0).any() or (counts % 1).any():
        raise Mismatch("a count is negative, or no whole number", place=table.count.place)
    if len(counts) and (counts.max() > MAX_ITEMS or counts.sum() > MAX_ITEMS):
        raise TooManyRows(table.count.place)
    values.owners[table.number] = np.repeat(np.arange(len(counts)), counts.astype(np.intp))
