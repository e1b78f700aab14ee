"""Draws a valid input of a format, one column after another."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.formats.codec.rereading import as_read
from generators.formats.drawing import odds
from generators.formats.drawing.copying import copy_into
from generators.formats.drawing.counts import SMALL, CountChooser
from generators.formats.drawing.edges import draw_edges
from generators.formats.drawing.families import FormatFamily
from generators.formats.drawing.pools import draw_branches
from generators.formats.drawing.stretching import stretched
from generators.formats.drawing.words import draw_words, grid_cells
from generators.formats.errors import FormatPlace, Mismatch
from generators.formats.model.arithmetic import Column, TooLarge
from generators.formats.model.checking import check
from generators.formats.model.terms import RowTable, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Choice, Index, Numeric, Token, Word
from generators.formats.roles import MAX_ITEMS, Roles
from generators.formats.rules.fitting import repair
from generators.shapes import Counts, Fills, Shape, Trait, numbers, pairs, strings
from generators.shapes.slots import Slots

_TRIES = 40
_TRIES_WITH_OWN_SHAPE = 4
_TRIES_WITH_SHAPES = 10
_FEWEST_STEPS = 3
_DIGITS = (0, 0, 0, 1, 1, 2, 99, 99, 99, 99)


class TooManyRows(TooLarge):
    def __init__(self, place: FormatPlace) -> None:
        super().__init__()
        self.place = place


def draw_input(roles: Roles, family: FormatFamily, size: int, rng: Generator) -> Values:
    """An input of this size, or the nearest that works. Raises the `Mismatch` that it met most."""
    refusals: list[Mismatch] = []
    too_large = Mismatch("every input is too large")
    for attempt in range(_TRIES):
        shape = family.shape if attempt < _TRIES_WITH_OWN_SHAPE else None
        plain = attempt >= _TRIES_WITH_SHAPES
        wanted = Counts.ANY if plain else family.counts
        counts = CountChooser(roles, wanted, size, rng)
        try:
            values = InputDrawer(roles, shape, counts, rng, plain).draw()
            check(roles.format, values)
            if wanted is Counts.STRETCHED:
                values = stretched(roles, values, rng)
            return as_read(roles.format, values)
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
class InputDrawer:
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
            elif isinstance(step, Index):
                values.number_rows(step)
            elif not values.rows(step.table):
                values[step] = np.zeros(0, step.dtype)
            else:
                values[step] = self.column(step, values)
                if (copy := self._own(Fills.COPY)) and step in self.roles.originals:
                    copy_into(self.roles, values, step, copy, self.rng)
                repair(self.roles.format, values, step, self.rng)
        for rule in self.roles.format.final_rules:
            rule.finish(self.roles.format, values, self.rng, self._pool_shape)
        values.share = None
        return values

    @cached_property
    def _odds(self) -> odds.Odds:
        return odds.LARGE_CASES if self.counts.is_large else odds.SMALL_CASES

    @cached_property
    def _pool_shape(self) -> Shape:
        return self._own(Fills.POOL) or pick(self.rng, odds.POOLS)

    @cached_property
    def _digits(self) -> int:
        """The most after a decimal point."""
        return pick(self.rng, _DIGITS)

    @cached_property
    def _far_ends(self) -> dict[Variable, Shape]:
        """A search does the most work, and an attack on it bites, from one end to the other."""
        if not (self.roles.journeys and self.counts.is_large and self.rng.random() < 0.6):
            return {}
        starts, goals = zip(*self.roles.journeys, strict=True)
        return dict.fromkeys(starts, numbers.least) | dict.fromkeys(goals, numbers.greatest)

    @cached_property
    def _is_even(self) -> bool:
        """What is copied is mostly drawn evenly, since other shapes repeat themselves anyway."""
        return bool(self._own(Fills.COPY)) and self.rng.random() < 0.9

    @cached_property
    def _for_all(self) -> Shape | None:
        """Often all names share a shape: a sum overflows, or equals k, only when several agree."""
        if self.rng.random() < 0.4:
            return None
        return self._own(Fills.NUMBERS) or pick(self.rng, self._odds.values)

    @cached_property
    def main(self) -> Variable | None:
        """The name that gets the family's shape of numbers, whatever the others get."""
        roles, room = self.roles, self.shape.least_room if self.shape else 0
        able = [each for each in roles.values if each not in roles.ends and each.room >= room]

        def merit(each: Variable) -> tuple[bool, int, bool]:
            return each not in roles.positions, len(each.table.path), not each.stands_in

        best = max(map(merit, able), default=None)
        return pick(self.rng, [each for each in able if merit(each) == best]) if able else None

    def _own(self, *fills: Fills) -> Shape | None:
        """The family's shape, if it fills one of these."""
        return self.shape if self.shape and self.shape.fills in fills else None

    def column(self, variable: Variable, values: Values) -> NDArray[Any]:
        if isinstance(variable, Word):
            return self._words(variable, values)
        slots = values.slots(variable, self.rng)
        if variable in self.roles.sizes:
            rules = self.roles.format.rules
            least = max((rule.least_size(variable, slots) for rule in rules), default=0)
            return slots.clip(np.maximum(self.counts.choose(variable, slots), least))
        slots = self.within_size(variable, slots)
        if variable not in self.ahead:
            self.ahead |= self._together(variable, values, slots)
        if variable in self.ahead:
            return slots.clip(self.ahead[variable])
        if variable in self.roles.grids and (walls := self._own(Fills.GRID)):
            cells = grid_cells(values, variable)
            return slots.either(slots.high, slots.low, walls(cells, self.rng))
        column = slots.clip(self._in_steps(variable, slots))
        if (branch := self._branch_of_edges(variable)) is not None:
            return slots.either(branch, column, slots.position < 0.9 * slots.count)
        return column

    def _in_steps(self, variable: Variable, slots: Slots) -> Column:
        """Decimals are often short, or nothing would coincide and all small values be specks."""
        shape = self._shape_of(variable)
        unit = 10 ** max(0, variable.decimals - self._digits) if variable.decimals else 1
        if unit == 1 or slots.most - slots.least < _FEWEST_STEPS * unit:
            return shape(slots)
        whole = Slots(self.rng, -(-slots.low // unit), slots.high // unit, slots.lists)
        return slots.array(whole.clip(shape(whole))) * unit

    def _words(self, word: Word, values: Values) -> NDArray[Any]:
        for rule in self.roles.format.rules_ending_at[word]:
            slots = Slots(self.rng, 0, 0, values.owners[word.table.number])
            if (column := rule.draw(values, slots, self.shape)) is not None:
                return np.asarray(column)
        if word in self.roles.grids:
            shape = self._own(Fills.WORD, Fills.GRID, Fills.KINDS) or pick(self.rng, odds.GRIDS)
        else:
            shape = self._own(Fills.WORD, Fills.KINDS) or pick(self.rng, self._odds.words)
        shape = strings.any_letters if self.plain or self._is_even else shape
        return draw_words(self.roles.format, values, word, shape, self.rng)

    def within_size(self, variable: Variable, slots: Slots) -> Slots:
        """Where an input has no count, its size is the magnitude of its numbers."""
        roles, size = self.roles, self.counts.size
        if roles.size or size >= roles.all_sizes[-1] or not isinstance(variable, Numeric):
            return slots
        if variable in roles.positions or variable in roles.ruled:
            return slots
        reach = size * 10**variable.decimals
        return Slots(self.rng, slots.clip(-reach), slots.clip(reach), slots.lists)

    def _branch_of_edges(self, variable: Variable) -> int | None:
        """A large graph is often built first and asked about afterwards, so that it is whole."""
        whole = self._odds is odds.LARGE_CASES and self._own(Fills.GRAPH, Fills.TREE)
        if isinstance(variable, Choice) and whole and self.rng.random() < 0.6:
            ends = (graph.ends[1] for graph in self.roles.format.graphs)
            taken = (pair for end in ends for branches in end.stands_in for pair in branches)
            return next((branch for choice, branch in taken if choice is variable), None)
        return None

    def _shape_of(self, variable: Variable) -> Shape:
        roles, rng, own = self.roles, self.rng, self._own(Fills.NUMBERS, Fills.LIST)
        if self.plain:
            return pick(rng, odds.PLAIN)
        if (some := self._own(Fills.KINDS)) and variable in roles.kinds:
            return some
        if self._is_even:
            return numbers.uniform
        if own and isinstance(variable, Token) and not self.main:
            return own
        if isinstance(variable, Choice | Token):
            return pick(rng, self._odds.branches)
        if variable in self._far_ends:
            return self._far_ends[variable]
        if own and variable is self.main:
            return own
        if variable in roles.ruled:
            return numbers.uniform
        if variable in roles.positions:
            return pick(rng, self._odds.positions)
        if self.counts.counts is Counts.FEWEST and variable.table.parent:
            # Things collide least if they are small and far apart.
            apart = any(variable in point for point in roles.points)
            return numbers.uniform if apart else pick(rng, (numbers.least, numbers.tiny_values))
        if own and own.fills is Fills.LIST and variable.table.parent and variable.stands_in:
            return own
        return self._for_all or pick(rng, self._odds.values)

    def _together(self, variable: Variable, values: Values, slots: Slots) -> dict[Variable, Column]:
        """The columns that a rule or a shape of several names gives, if this is the first."""
        roles, rng = self.roles, self.rng
        if either := roles.format.pool_choices.get(variable):
            kinds = self._own(Fills.KINDS) or numbers.uniform
            return {variable: draw_branches(either, self._pool_shape(), kinds(slots), slots)}
        for graph in roles.format.graphs if variable in roles.ends else ():
            needs_shape = graph.traits & (Trait.TREE | Trait.CONNECTED | Trait.ACYCLIC)
            if variable in graph.ends and graph.table.parent and (needs_shape or not self.plain):
                own = self._own(Fills.GRAPH, Fills.TREE)
                return draw_edges(roles, graph, values, own, rng)
        for graph in roles.two_ranges:
            if variable is graph.ends[0] and (own := self._own(Fills.GRAPH, Fills.TREE)):
                return draw_edges(roles, graph, values, own, rng)
        if variable in roles.parents:
            tree = self._own(Fills.TREE) or pick(rng, odds.TREES)
            counts = values.counts(variable.table).tolist()
            return {variable: np.concatenate([tree(n + 1, rng) for n in counts if n]) + slots.low}
        polygons = [rule for rule in roles.polygons if rule.last is variable]
        for rule in polygons or roles.format.rules_ending_at[variable]:
            if (column := rule.draw(values, slots, self.shape)) is not None:
                return {variable: column}
        for pair in (*roles.ranges, *roles.points):
            shape = self._range_shape(*pair) if pair in roles.ranges else self._own(Fills.POINTS)
            if pair[0] is variable and shape and not self.plain:
                return dict(zip(pair, shape(slots), strict=True))
        return {}

    def _range_shape(self, first: Variable, second: Variable) -> Shape | None:
        if first in self.roles.positions and self.main not in (first, second):
            return self._own(Fills.RANGES) or pick(self.rng, self._odds.ranges)
        if not self.shape:
            return pick(self.rng, (None, pairs.random_ranges))
        return pairs.random_ranges if self.shape is numbers.uniform else self._own(Fills.RANGES)


def open_table(values: Values, table: RowTable) -> None:
    assert table.count
    counts = values.wanted_counts(table)
    if (counts < 0).any() or (counts % 1).any():
        raise Mismatch("a count is negative, or no whole number", place=table.count.place)
    if len(counts) and (counts.max() > MAX_ITEMS or counts.sum() > MAX_ITEMS):
        raise TooManyRows(table.count.place)
    values.owners[table.number] = np.repeat(np.arange(len(counts)), counts.astype(np.intp))
