"""What a format is made of. These are filled in while it is parsed, and never changed after."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from generators.formats.errors import FormatPlace

TOTALS = ("sum", "count", "greatest", "least")
"""The operations that give one value for a whole list or `repeat`."""
GRAPH_RULES = ("tree", "connected", "simple", "acyclic")
GROUP_RULES = ("distinct", "sorted", "permutation", *GRAPH_RULES)

Branches = tuple[tuple["Variable", int], ...]
"""The branch of each `either` around something, as far out as its table."""


class Kind(Enum):
    NUMBER = auto()
    WORD = auto()
    TOKEN = auto()
    """One of a set. Its column holds positions in that set."""
    LENGTH = auto()
    """Of a word. This kind and those after it are not written in an input."""
    INDEX = auto()
    BRANCH = auto()


@dataclass(eq=False)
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


@dataclass(eq=False)
class Variable:
    number: int
    name: str
    table: RowTable
    place: FormatPlace
    kind: Kind = Kind.NUMBER
    stands_in: list[Branches] = field(default_factory=list)
    """It has a value in a row that takes any of these. Empty if it always has."""
    block: tuple[int, ...] = ()
    """The format's lines that open the `repeat`s around it."""
    in_list: bool = False
    decimals: int = 0
    """Its column holds its value times ten to this power."""
    letters: str = ""
    tokens: tuple[str | int, ...] = ()
    length: Variable | None = None
    lows: list[Expr] = field(default_factory=list)
    highs: list[Expr] = field(default_factory=list)
    """Its bounds, in terms of earlier variables alone."""
    least: Any = None
    most: Any = None
    """What it can be in any input, perhaps with room to spare."""


@dataclass(frozen=True)
class Expr:
    """`value` is that of a "number" or "text", a "name" as written, or a "variable"."""

    op: str
    args: tuple[Expr, ...] = ()
    value: Any = None
    place: FormatPlace = field(default=FormatPlace(), compare=False)

    def walk(self, into_totals: bool = True) -> Iterator[Expr]:
        yield self
        if into_totals or self.op not in TOTALS:
            for arg in self.args:
                yield from arg.walk(into_totals)

    @cached_property
    def variables(self) -> frozenset[Variable]:
        return frozenset(each.value for each in self.walk() if each.op == "variable")

    @cached_property
    def optional(self) -> frozenset[Variable]:
        """The variables that it reads and that a row may lack."""
        read = (each.value for each in self.walk(into_totals=False) if each.op == "variable")
        return frozenset(each for each in read if each.stands_in)

    @cached_property
    def table(self) -> RowTable | None:
        """The table for each of whose rows it has a value. None for a constant."""
        if self.op == "variable":
            own: RowTable = self.value.table
            return own
        if self.op == "share":
            shared: RowTable = self.value
            return shared
        tables = [arg.table for arg in self.args if arg.table]
        inner = max(tables, key=lambda table: len(table.path), default=None)
        return (inner.parent or inner) if inner and self.op in TOTALS else inner

    @cached_property
    def last(self) -> Variable | None:
        """The one of its variables that comes last in an input."""
        return max(self.variables, key=lambda each: each.number, default=None)


def number(value: float) -> Expr:
    return Expr("number", value=value)


def of(variable: Variable) -> Expr:
    return Expr("variable", value=variable, place=variable.place)


def apply(op: str, *args: Expr | int) -> Expr:
    parts = tuple(each if isinstance(each, Expr) else number(each) for each in args)
    return Expr(
        op, parts, place=next((part.place for part in parts if part.place.line), FormatPlace())
    )


@dataclass(frozen=True)
class ValueList:
    variable: Variable


@dataclass(frozen=True)
class InputLine:
    items: tuple[str | Variable | ValueList, ...]
    place: FormatPlace


@dataclass(frozen=True)
class Repeat:
    table: RowTable
    body: Block


@dataclass(frozen=True)
class Either:
    choice: Variable
    branches: tuple[Block, ...]


Block = tuple[InputLine | Repeat | Either, ...]


@dataclass(eq=False)
class Graph:
    """Two columns that are the ends of edges, on the vertices `low` to `high`."""

    ends: tuple[Variable, Variable]
    rules: set[str]
    """Of `GRAPH_RULES` and "distinct". Empty if the columns only look like edges."""
    low: Expr
    high: Expr


@dataclass(eq=False)
class Format:
    layout: Block
    tables: list[RowTable]
    variables: list[Variable]
    steps: list[RowTable | Variable]
    """Each table and variable, after all that it depends on."""
    conditions: list[Expr] = field(default_factory=list)
    graphs: list[Graph] = field(default_factory=list)
