"""Tables, variables and expressions. Each refers to the others, so they share a module."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from generators.formats.errors import FormatPlace
from generators.formats.model.arithmetic import Op

Branches = tuple[tuple["Variable", int], ...]
"""The branch of each `either` around something, as far out as its table."""


@dataclass(frozen=True, eq=False)
class RowTable:
    """The top level, or all the lists and `repeat`s in one table that have the same count."""

    number: int
    parent: RowTable | None = None
    count: Expr | None = None
    branches: Branches = ()

    @cached_property
    def path(self) -> tuple[RowTable, ...]:
        """From the top level down to itself."""
        return (*self.parent.path, self) if self.parent else (self,)


@dataclass
class Bounds:
    """What the rules allow a variable. Filled in once all of them have been parsed."""

    lows: Sequence[Expr] = ()
    highs: Sequence[Expr] = ()
    """Both are in terms of earlier variables alone."""
    least: Any = -math.inf
    most: Any = math.inf
    """What it can be in any input, perhaps with room to spare."""

    @property
    def exact(self) -> list[Expr]:
        """What it must equal."""
        return [each for each in self.highs if each in self.lows]


@dataclass(frozen=True, eq=False)
class Variable:
    """A column of an input. Its subclass says what the column holds."""

    number: int
    name: str
    table: RowTable
    place: FormatPlace
    stands_in: list[Branches]
    """It has a value in a row that takes any of these. Empty if it always has."""
    block: tuple[int, ...]
    """The format's lines that open the `repeat`s around it."""
    in_list: bool
    bounds: Bounds = field(default_factory=Bounds, kw_only=True)

    decimals = 0
    dtype: ClassVar[type] = np.int64
    """The type of its column while that has no values."""

    @property
    def is_text(self) -> bool:
        return False

    @property
    def room(self) -> Any:
        """How far apart two values in its column can be."""
        return (self.bounds.most - self.bounds.least) * 10**self.decimals

    @property
    def capped_by(self) -> list[Variable]:
        """The variables in its upper bounds."""
        return [each for high in self.bounds.highs for each in high.variables]

    @property
    def floored_by(self) -> list[Variable]:
        """The variables in its lower bounds."""
        return [each for low in self.bounds.lows for each in low.variables]

    def common_bounds(self) -> tuple[Expr | None, Expr | None]:
        """The lower and the upper bound that all the rows of one list have in common."""

        def common(bounds: Sequence[Expr], tightest: Op) -> Expr | None:
            outer = [each for each in bounds if each.table is not self.table]
            return combine(tightest, *outer) if len(outer) > 1 else next(iter(outer), None)

        return common(self.bounds.lows, Op.MAX), common(self.bounds.highs, Op.MIN)

    def spell(self, items: list[Any]) -> list[str]:
        """Values of its column, as they stand in an input."""
        return list(map(str, items))

    def parse(self, tokens: Sequence[str]) -> list[Any]:
        """The opposite of `spell`. Raises `Mismatch`."""
        raise TypeError(f"{self.name} is not written in an input")


@dataclass(frozen=True)
class Expr:
    """An expression whose names have been looked up. Python's operators build larger ones."""

    place: FormatPlace = field(default=FormatPlace(), compare=False, kw_only=True)

    @property
    def parts(self) -> tuple[Expr, ...]:
        return ()

    def walk(self, into_totals: bool = True) -> Iterator[Expr]:
        yield self
        if into_totals or not isinstance(self, Total):
            for part in self.parts:
                yield from part.walk(into_totals)

    @cached_property
    def variables(self) -> frozenset[Variable]:
        return frozenset(each.variable for each in self.walk() if isinstance(each, Ref))

    @cached_property
    def last(self) -> Variable | None:
        """The one of its variables that comes last in an input."""
        return max(self.variables, key=lambda each: each.number, default=None)

    @cached_property
    def optional(self) -> frozenset[Variable]:
        """The variables that it reads and that a row may lack."""
        read = (each.variable for each in self.walk(into_totals=False) if isinstance(each, Ref))
        return frozenset(each for each in read if each.stands_in)

    @cached_property
    def has_decimals(self) -> bool:
        return any(each.decimals for each in self.variables)

    @cached_property
    def table(self) -> RowTable | None:
        """The table for each of whose rows it has a value. None for a constant."""
        tables = [part.table for part in self.parts if part.table]
        return max(tables, key=lambda table: len(table.path), default=None)

    @property
    def is_text(self) -> bool:
        return False

    def first_not_whole(self) -> Expr | None:
        """The first part of it that is text or a decimal."""
        for each in self.walk():
            match each:
                case Number(float()) | Text():
                    return each
                case Ref(variable) if variable.decimals or variable.is_text:
                    return each
        return None

    def __add__(self, other: Expr | float) -> Expr:
        return combine(Op.ADD, self, other)

    def __sub__(self, other: Expr | float) -> Expr:
        return combine(Op.SUBTRACT, self, other)

    def __mul__(self, other: Expr | float) -> Expr:
        return combine(Op.MULTIPLY, self, other)

    def __floordiv__(self, other: Expr | float) -> Expr:
        return combine(Op.FLOOR_DIVIDE, self, other)


@dataclass(frozen=True)
class Number(Expr):
    value: float


@dataclass(frozen=True)
class Text(Expr):
    value: str

    is_text = True


@dataclass(frozen=True)
class Ref(Expr):
    variable: Variable
    in_units: bool = False
    """A decimal is taken as the whole number that its column holds."""

    @cached_property
    def table(self) -> RowTable:
        return self.variable.table

    @property
    def is_text(self) -> bool:
        return self.variable.is_text


@dataclass(frozen=True)
class Operation(Expr):
    op: Op
    args: tuple[Expr, ...]

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.args


@dataclass(frozen=True)
class RuleCall(Expr):
    """As `distinct(a)`. It has no value; the rule of that name gives it its meaning."""

    name: str
    args: tuple[Expr, ...]

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.args


@dataclass(frozen=True)
class _OfTerm(Expr):
    term: Expr

    @property
    def parts(self) -> tuple[Expr, ...]:
        return (self.term,)


@dataclass(frozen=True)
class Member(_OfTerm):
    """As `x + 1 in {2, 3}`."""

    tokens: tuple[str | int, ...]


@dataclass(frozen=True)
class Share(_OfTerm):
    """The part of the bound `term` on a sum that falls to one row. It is at least `unit`."""

    unit: int
    among: RowTable

    @cached_property
    def table(self) -> RowTable:
        return self.among


class Total(_OfTerm):
    """One value for a whole list or `repeat`. Messages call it by the name of its class."""

    @cached_property
    def table(self) -> RowTable:
        assert self.term.table
        return self.term.table.parent or self.term.table


class Sum(Total):
    """`sum(a)`"""


class Greatest(Total):
    """`max(a)`"""


class Least(Total):
    """`min(a)`"""


@dataclass(frozen=True)
class Count(Total):
    """`count(a, 0)`, or `count(row, "S")` for the letters of words."""

    counted: float | str


AtMost = tuple[Expr, Expr]
"""The first is at most the second."""

_NEUTRAL = {Op.ADD: 0, Op.SUBTRACT: 0, Op.MULTIPLY: 1, Op.FLOOR_DIVIDE: 1}


def combine(op: Op, *operands: Expr | float) -> Expr:
    """An operation, with constants worked out and `+ 0` or `* 1` left off."""
    args = tuple(each if isinstance(each, Expr) else Number(each) for each in operands)
    place = next((each.place for each in args if each.place.line), FormatPlace())
    constants = [each.value for each in args if isinstance(each, Number)]
    if len(constants) == len(args):
        return Number(op.calculate(*constants), place=place)
    if op in _NEUTRAL and args[1] == Number(_NEUTRAL[op]):
        return args[0]
    return Operation(op, args, place=place)
