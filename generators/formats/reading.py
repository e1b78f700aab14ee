"""From the text of an input to its values, or to the line at which it breaks the format."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

import numpy as np

from generators.formats.arithmetic import TooLarge, calculate, whole_numbers
from generators.formats.checking import check
from generators.formats.errors import Mismatch
from generators.formats.expressions import MAX_DIGITS
from generators.formats.model import (
    Block,
    Either,
    Expr,
    Format,
    InputLine,
    Kind,
    Repeat,
    RowTable,
    ValueList,
    Variable,
)
from generators.formats.values import Values

MAX_ROWS = 20_000_000
_EMPTY_ROWS = 200_000
"""A row takes a character at least, unless it is an empty list."""
_INTEGER = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}")
_NOT_INTEGERS = re.compile(r"[^0-9-]")
_DECIMAL = re.compile(rf"(-?[0-9]{{1,{MAX_DIGITS}}})(?:\.([0-9]+))?")


def read_input(parsed: Format, data: bytes) -> Values:
    """Raises `Mismatch`. Blank lines and extra spaces are passed over. Lines end with LF."""
    reader = _InputReader(parsed, data.decode(errors="replace"))
    values = reader.read()
    check(parsed, values, reader.line_numbers)
    return values


def require_layout(parsed: Format, data: bytes) -> None:
    """As `read_input`, but any numbers and words will do."""
    _LayoutReader(parsed, data.decode(errors="replace")).read()


class _InputReader:
    def __init__(self, parsed: Format, text: str) -> None:
        self._format = parsed
        self._lines = text.removesuffix("\n").split("\n") if text else []
        self._most_rows = max(len(text), _EMPTY_ROWS)
        self._at = 0
        """How many lines have been read, and so the number of the last."""
        self._owners: list[list[int]] = [[0], *([] for _ in parsed.tables[1:])]
        self._row = [0] * len(parsed.tables)
        """The row of each table that is being read."""
        self._columns: list[list[Any]] = [[] for _ in parsed.variables]
        self.line_numbers: dict[int, list[int]] = {each.number: [] for each in parsed.variables}

    def read(self) -> Values:
        self._block(self._format.layout)
        if tokens := self._next_line():
            raise Mismatch(f"expected the end of the input, found {_shown(tokens[0])}", self._at)
        values = Values(
            {number: np.array(each, np.intp) for number, each in enumerate(self._owners)}
        )
        for variable in self._format.variables:
            self._pad(variable, values.rows(variable.table))
            column = self._columns[variable.number]
            if variable.kind is Kind.INDEX:
                values.number_rows(variable)
            else:
                values[variable] = (
                    np.array(column, object) if variable.letters else whole_numbers(column)
                )
        return values

    def _block(self, block: Block) -> None:
        for node in block:
            if isinstance(node, InputLine):
                self._line(node)
            elif isinstance(node, Either):
                self._either(node)
            else:
                rows = self._open(node.table)
                if not self._in_bulk(node, rows):
                    for self._row[node.table.number] in rows:
                        self._block(node.body)

    def _open(self, table: RowTable) -> range:
        """The rows of a list or repeat that begins here. An earlier one may share them."""
        assert table.parent
        assert table.count
        count, owners, parent = (
            self._value(table.count),
            self._owners[table.number],
            self._row[table.parent.number],
        )
        if not isinstance(count, int) or not 0 <= count <= MAX_ROWS:
            line = table.count.place.text.strip()
            raise Mismatch(
                f"`{line}` has a count of {_shown(str(Decimal(count)))}, "
                f"and needs a whole number from 0 to {MAX_ROWS:,}",
                self._at,
            )
        if (start := bisect_left(owners, parent)) == len(owners):
            if len(owners) + count > MAX_ROWS:
                raise Mismatch(f"an input may have at most {MAX_ROWS:,} rows or items", self._at)
            if count > self._most_rows:
                line = table.count.place.text.strip()
                raise Mismatch(
                    f"the input is too short for the count of {count:,} in `{line}`", self._at
                )
            owners += [parent] * count
        return range(start, start + count)

    def _value(self, expr: Expr) -> Any:
        if expr.op == "number":
            return expr.value
        if expr.op != "variable":
            try:
                return calculate(expr.op, *map(self._value, expr.args))
            except TooLarge as error:
                raise Mismatch(str(error), self._at) from None
        variable, row = expr.value, self._row[expr.value.table.number]
        if variable.kind is Kind.INDEX:
            owners = self._owners[variable.table.number]
            return self._value(variable.lows[0]) + row - bisect_left(owners, owners[row])
        self._pad(variable, row + 1)
        value = self._columns[variable.number][row]
        return variable.tokens[value] if variable.tokens else value

    def _in_bulk(self, node: Repeat, rows: range) -> bool:
        """Reads plain lines a column at a time. If anything is amiss, it leaves them unread."""
        line = node.body[0]
        if len(node.body) > 1 or not isinstance(line, InputLine) or len(rows) < 8:
            return False
        split = list(map(str.split, self._lines[self._at : self._at + len(rows)]))
        variables = [item for item in line.items if isinstance(item, Variable)]
        if len(split) < len(rows) or {len(line.items), *map(len, split)} != {len(variables)}:
            return False
        with suppress(Mismatch):
            columns = [
                self._converted(*each)
                for each in zip(variables, zip(*split, strict=True), strict=True)
            ]
            for variable, column in zip(variables, columns, strict=True):
                self._put(
                    variable, rows.start, column, range(self._at + 1, self._at + 1 + len(rows))
                )
            self._at += len(rows)
            return True
        return False

    def _either(self, node: Either) -> None:
        start, tokens = self._at, self._next_line()
        line, self._at = self._at, start
        fitting = [number for number, block in enumerate(node.branches) if _opens(block, tokens)]
        if not fitting:
            firsts = (
                block[0].place.text.strip()
                for block in node.branches
                if isinstance(block[0], InputLine)
            )
            found = _shown(" ".join(tokens)) if tokens else "the end of the input"
            raise Mismatch(
                f"expected a line like `{'` or `'.join(firsts)}`, found {found}",
                line + (not tokens),
            )
        # A line `-1` is the branch that says so, though it would also do for an `x`.
        fitting.sort(key=lambda each: -_fixed_tokens(node.branches[each]))
        branch = next(
            (each for each in fitting if self._fits(node.branches[each], tokens)), fitting[0]
        )
        self._put(node.choice, self._row[node.choice.table.number], [branch], [line])
        self._block(node.branches[branch])

    def _fits(self, block: Block, tokens: list[str]) -> bool:
        """Whether a line has the length and the kinds of value that a branch opens with."""
        items = _first_items(block)
        with suppress(Mismatch):
            for item, token in zip(items, tokens, strict=False):
                if isinstance(item, ValueList):
                    return True
                if isinstance(item, Variable):
                    self._converted(item, [token])
            return len(items) == len(tokens) or not items or isinstance(items[-1], ValueList)
        return False

    def _line(self, line: InputLine) -> None:
        first = line.items[0]
        if (
            len(line.items) == 1
            and isinstance(first, Variable)
            and first.length
            and not first.length.least
        ):
            self._at += 1  # A word that may be empty takes a blank line for that.
            tokens = "".join(self._lines[self._at - 1 : self._at]).split() or [""]
        elif all(
            isinstance(each, ValueList) and not self._open(each.variable.table)
            for each in line.items
        ):
            return
        else:
            tokens = self._next_line()
        used = 0
        for item in line.items:
            variable = item.variable if isinstance(item, ValueList) else item
            if isinstance(variable, str):
                if tokens[used : used + 1] != [variable]:
                    raise self._unexpected(f"'{variable}'", tokens, used)
                used += 1
                continue
            row = self._row[variable.table.number]
            rows = (
                self._open(variable.table) if isinstance(item, ValueList) else range(row, row + 1)
            )
            own = tokens[used : used + len(rows)]
            if len(own) < len(rows):
                if own and isinstance(item, ValueList):
                    raise Mismatch(
                        f"expected {len(rows):,} values of {variable.name}, found {len(own):,}",
                        self._at,
                    )
                raise self._unexpected(variable.name, tokens, used)
            self._put(variable, rows.start, self._converted(variable, own), [self._at] * len(rows))
            used += len(rows)
        if used < len(tokens):
            raise self._unexpected(
                f"the end of the line after `{line.place.text.strip()}`", tokens, used
            )

    def _next_line(self) -> list[str]:
        """Empty at the end."""
        while self._at < len(self._lines):
            self._at += 1
            if tokens := self._lines[self._at - 1].split():
                return tokens
        return []

    def _unexpected(self, wanted: str, tokens: list[str], at: int) -> Mismatch:
        end = "the end of the line" if tokens else "the end of the input"
        return Mismatch(
            f"expected {wanted}, found {_shown(tokens[at]) if at < len(tokens) else end}",
            self._at + (not tokens),
        )

    def _converted(self, variable: Variable, tokens: Sequence[str]) -> list[Any]:
        if (
            variable.kind is Kind.NUMBER
            and not variable.decimals
            and not _NOT_INTEGERS.search("".join(tokens))
        ):
            with suppress(ValueError):
                return list(map(int, tokens))
        return [self._one(variable, token) for token in tokens]

    def _one(self, variable: Variable, token: str) -> int | str:
        if variable.letters:
            if not (foreign := token.strip(variable.letters)):
                return token
            raise Mismatch(
                f"{variable.name} holds {_shown(foreign[0])}, which is not one of its letters",
                self._at,
            )
        if variable.tokens:
            if token in (spelled := list(map(str, variable.tokens))):
                return spelled.index(token)
            wanted = " or ".join(spelled[:12])
        elif not variable.decimals:
            if _INTEGER.fullmatch(token):
                return int(token)
            wanted = "a whole number"
        elif (found := _DECIMAL.fullmatch(token)) and len(found[2] or "") <= variable.decimals:
            return int(found[1] + (found[2] or "").ljust(variable.decimals, "0"))
        else:
            wanted = f"a number with at most {variable.decimals} decimals"
        raise Mismatch(f"expected {variable.name}, {wanted}, found {_shown(token)}", self._at)

    def _put(self, variable: Variable, row: int, column: list[Any], lines: Sequence[int]) -> None:
        self._pad(variable, row)
        self._columns[variable.number] += column
        self.line_numbers[variable.number] += lines
        if variable.length:
            self._put(variable.length, row, list(map(len, column)), lines)

    def _pad(self, variable: Variable, rows: int) -> None:
        """Fills the rows that took a branch without it."""
        if (missing := rows - len(self._columns[variable.number])) > 0:
            self._columns[variable.number] += ["" if variable.letters else 0] * missing
            self.line_numbers[variable.number] += [self._at] * missing


class _LayoutReader(_InputReader):
    def _one(self, variable: Variable, token: str) -> int | str:
        if variable.letters:
            return token
        with suppress(Mismatch):
            return super()._one(variable, token)
        return 0 if variable.tokens or variable.decimals else super()._one(variable, token)


def _first_items(block: Block) -> tuple[str | Variable | ValueList, ...]:
    return block[0].items if isinstance(block[0], InputLine) else ()


def _fixed_tokens(block: Block) -> int:
    return sum(isinstance(item, str) for item in _first_items(block))


def _opens(block: Block, tokens: list[str]) -> bool:
    """Whether a line has the fixed tokens that a branch opens with."""
    for at, item in enumerate(_first_items(block)):
        if isinstance(item, ValueList):
            break
        if isinstance(item, str) and tokens[at : at + 1] != [item]:
            return False
    return True


def _shown(token: str) -> str:
    return repr(token if len(token) <= 30 else token[:30] + "…")
