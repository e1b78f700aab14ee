"""A parsed format, and what each of its rules must be able to do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator

from generators.formats.errors import FormatPlace
from generators.formats.model.arithmetic import Column, Mask
from generators.formats.model.code import Check, Code
from generators.formats.model.layout import Block
from generators.formats.model.pools import PoolBlock, PoolEither, steps_in
from generators.formats.model.terms import AtMost, Expr, RowTable, Variable
from generators.formats.model.values import Values
from generators.shapes import Fills, Shape, Trait
from generators.shapes.slots import Slots

Between = tuple[Expr, Expr]
"""The least and the greatest."""


class Violation(NamedTuple):
    table: RowTable
    rows: Mask
    """Those of the table that break the rule."""
    cause: str = ""
    """It follows their values in a message, as in "a = 3 has come before"."""
    cells: Sequence[tuple[Variable, int]] | None = None
    """If the cause names the values itself: their variables and rows."""
    place: FormatPlace | None = None
    """If the rule stands on several lines of the format: the one that is broken."""


class Rule(ABC):
    """One condition of a format. A subclass must recognise, check and spell it; the rest is help.

    The check has the last word, so a hook that fails to keep the rule only costs another try.
    """

    relies_on_bounds: ClassVar[bool] = False
    """It is checked after the rules that do not."""
    fills: ClassVar[Fills | None] = None
    """If it lays down which values its name has: the shapes that `draw` can use instead."""
    repairs_last: ClassVar[bool] = False
    """Drawing single values again would undo its repair, so that comes afterwards."""
    disturbs_others: ClassVar[bool] = False
    """Its repair may break another rule of its name, so all are repaired again until they agree."""
    own_shapes: ClassVar[Fills | None] = None
    """The shapes that `draw` can use, besides those that fit its name anyway."""

    def __init__(self, expr: Expr) -> None:
        """Raises `FormatError` if the arguments are wrong."""
        assert expr.table
        assert expr.last
        self.expr, self.table = expr, expr.table
        self.last = expr.last
        """The rule is drawn and repaired through this variable, once the others are there."""

    @classmethod
    @abstractmethod
    def recognises(cls, expr: Expr) -> bool: ...

    @abstractmethod
    def check(self, parsed: Format, values: Values) -> Violation: ...

    @abstractmethod
    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        """The same check, for the validator that `standalone` writes. It may call its library."""

    def implied(self, rules: Sequence[Rule]) -> Iterable[Rule]:
        """Rules that follow from it for earlier names, so that those are drawn to suit it."""
        return ()

    def bounds(self, rules: Sequence[Rule]) -> Iterable[AtMost]:
        """The inequalities that it states."""
        return ()

    def count_bounds(self, parsed: Format) -> Iterable[AtMost]:
        """The inequalities that follow for counts, once the values have their bounds."""
        return ()

    def edge_traits(self, ends: frozenset[Variable]) -> Trait:
        """What it asks of a graph with these ends."""
        return Trait(0)

    def least_size(self, size: Variable, slots: Slots) -> int:
        """A count or a length that is about to be drawn should be no less than this."""
        return 0

    def draw(self, values: Values, slots: Slots, shape: Shape | None) -> Column | None:
        """The column of `last`, for a family of this shape. None leaves it to the usual shapes."""
        return None

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Changes the column of `last` until the rule holds. An edited input has no `rng`."""
        return

    def redrawn(self, turn: int) -> Sequence[Variable]:
        """The variables to draw again in the rows that still break it, on this try."""
        return (self.last,) if self.table is self.last.table else ()

    def shrink(self, values: Values) -> Iterable[Mapping[Variable, Column]]:
        """Simpler columns that keep the rule, where the general passes would miss them."""
        return ()


class FinalRule(Rule):
    """A rule that is seen to once an input has all its columns, and that may change any of them."""

    @abstractmethod
    def finish(
        self, parsed: Format, values: Values, rng: Generator | None, shape: Shape | None
    ) -> None:
        """As `repair`, with one of its own shapes for a drawn input. Raises `Mismatch`."""

    @abstractmethod
    def check_made(self, parsed: Format, values: Values) -> Violation:
        """As `check`, but also refuses an input that is valid in only some readings of the rule."""


@dataclass(frozen=True, eq=False)
class Graph:
    """Two columns that are the ends of edges, on the vertices `low` to `high`."""

    ends: tuple[Variable, Variable]
    low: Expr
    high: Expr
    traits: Trait
    sides: tuple[Between, Between] | None = None
    """The range of each end, if each has vertices of its own. The second follow the first."""

    @classmethod
    def of_sides(cls, first: Variable, second: Variable, traits: Trait) -> Graph | None:
        """None unless each end has a range, and the two differ."""
        (low, high), (other_low, other_high) = first.common_bounds(), second.common_bounds()
        if not (low and high and other_low and other_high) or high == other_high:
            return None
        sides = (low, high), (other_low, other_high)
        last = high + (other_high - other_low + 1)
        return cls((first, second), low, last, traits | Trait.BIPARTITE, sides)

    @property
    def is_ordered(self) -> bool:
        """As under `u < v`."""
        first, second = self.ends
        return first in (*second.floored_by, *second.capped_by)

    @property
    def table(self) -> RowTable:
        return self.ends[0].table

    @property
    def edge_count(self) -> Expr | None:
        """None if only some rows are edges."""
        return None if self.ends[0].stands_in else self.table.count

    def vertex_ranges(self, values: Values, side: int | None = None) -> tuple[Column, Column]:
        """The first and the last vertex of each graph in an input, or of one of its sides."""
        parent = self.table.parent or self.table
        ends = self.sides[side] if self.sides and side is not None else (self.low, self.high)
        low, high = (values.column(each, parent) for each in ends)
        if "f" in (low.dtype.kind, high.dtype.kind):  # As under `u, v <= n / 2`.
            return np.ceil(low).astype(np.int64), np.floor(high).astype(np.int64)
        return low, high

    def shifts(self, values: Values) -> Column:
        """For each graph, what makes the number of a vertex out of a second end."""
        if not self.sides:
            return np.zeros(values.rows(self.table.parent or self.table), np.int64)
        return self.vertex_ranges(values, 0)[1] + 1 - self.vertex_ranges(values, 1)[0]


class Subtask(NamedTuple):
    name: str
    points: float
    place: FormatPlace
    conditions: list[FormatPlace]


@dataclass(frozen=True, eq=False)
class Format:
    layout: Block
    steps: Sequence[RowTable | Variable]
    """Each inner table and each variable, after all that it depends on."""
    tables: Sequence[RowTable]
    variables: Sequence[Variable]
    rules: Sequence[Rule]
    graphs: Sequence[Graph]
    subtasks: Sequence[Subtask] = field(default=(), kw_only=True)
    pooling: PoolBlock = field(default=(), kw_only=True)

    @cached_property
    def checking_order(self) -> list[Rule]:
        return sorted(self.rules, key=lambda rule: rule.relies_on_bounds)

    @cached_property
    def rules_ending_at(self) -> dict[Variable, list[Rule]]:
        rules = [each for each in self.rules if each not in self.final_rules]
        return {each: [rule for rule in rules if rule.last is each] for each in self.variables}

    @cached_property
    def final_rules(self) -> list[FinalRule]:
        return [each for each in self.rules if isinstance(each, FinalRule)]

    @cached_property
    def pool_choices(self) -> dict[Variable, PoolEither]:
        """The `either`s whose branches use pools."""
        return {e.choice: e for e in steps_in(self.pooling) if isinstance(e, PoolEither)}

    @cached_property
    def counts(self) -> frozenset[Variable]:
        """The variables on which the length of a list or `repeat` depends."""
        return frozenset(v for table in self.tables if table.count for v in table.count.variables)

    def edge_traits(self, *ends: Variable) -> Trait:
        return reduce(or_, (rule.edge_traits(frozenset(ends)) for rule in self.rules), Trait(0))

    def graph_of(self, ends: frozenset[Variable]) -> Graph | None:
        return next((each for each in self.graphs if ends == set(each.ends)), None)
