"""The lines and blocks above `where`."""

from __future__ import annotations

from typing import NamedTuple

from generators.formats.errors import FormatPlace
from generators.formats.model.terms import RowTable, Variable


class ValueList(NamedTuple):
    variable: Variable


class InputLine(NamedTuple):
    items: tuple[str | Variable | ValueList, ...]
    place: FormatPlace


class Repeat(NamedTuple):
    table: RowTable
    body: Block


class Either(NamedTuple):
    choice: Variable
    branches: tuple[Block, ...]


Block = tuple[InputLine | Repeat | Either, ...]
