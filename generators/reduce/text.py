"""Guesses at simpler inputs, knowing nothing of the format. A validator must vouch for each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from generators.reduce.steps import spans, toward

if TYPE_CHECKING:
    from numpy.random import Generator

Item = TypeVar("Item")
Rows = Sequence[Sequence[bytes]]
Spot = tuple[int, int]
"""A token's line and its position in that line, from 0."""

_INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,99}")
_HEADER_TOKENS = 5
_COUNTS_TRIED = 6
_BLOCK_LINES = 4


def split(data: bytes) -> Rows:
    return [line.split() for line in data.splitlines()]


def join(rows: Rows) -> bytes:
    return b"".join(b" ".join(row) + b"\n" for row in rows)


def delete_lines(rows: Rows) -> Iterator[Rows]:
    """Deletes a run of lines, alone or with a count above it lowered by as many."""
    for span in spans(len(rows), (len(rows) + 1) // 2):
        left = _without(rows, span)
        for spot, count in _counts_above(rows, span.start):
            if len(span) <= count <= len(rows):
                yield changed(left, {spot: count - len(span)})
        yield left


def delete_blocks(rows: Rows) -> Iterator[Rows]:
    """Deletes whole tests from a file that opens with their number."""
    if len(rows) < 2 or len(rows[0]) != 1 or not (tests := number_of(rows[0][0])):
        return
    if tests > 0 and (len(rows) - 1) % tests == 0:
        height = (len(rows) - 1) // tests
        for span in spans(tests, (tests + 1) // 2):
            left = [*rows[: 1 + span.start * height], *rows[1 + span.stop * height :]]
            yield changed(left, {(0, 0): tests - len(span)})
    for start, row in islice(enumerate(rows), 1, None):
        counts = [count for token in row[:_HEADER_TOKENS] if (count := number_of(token))]
        for height in sorted({more + count for count in [0, *counts] for more in range(1, 4)}):
            if height > 1 and start + height <= len(rows):
                yield changed([*rows[:start], *rows[start + height :]], {(0, 0): tests - 1})


def delete_counted(rows: Rows) -> Iterator[Rows]:
    """Lowers a count, and deletes as many tokens, letters or lines from all that has that length.

    This keeps parallel lists, tables and grids in shape.
    """
    for line, row in enumerate(rows):
        for column, token in enumerate(row if len(row) <= _HEADER_TOKENS else row[:1]):
            count = number_of(token) or 0
            shapes = _counted_lines(rows, line, count) if count > 0 else []
            for span in spans(count, (count + 1) // 2) if shapes else ():
                for lines in shapes:
                    left = changed(rows, {(line, column): count - len(span)})
                    for at in lines:
                        left[at] = _cut(left[at], count, span, labelled=at == line)
                    yield left
                    if len(lines) == count > 1:
                        yield _without(left, range(lines[span.start], lines[span.stop - 1] + 1))
                    if (ranked := _ranked(left, lines)) != left:
                        yield ranked


def delete_tokens(rows: Rows) -> Iterator[Rows]:
    """For lists and words that no count announces."""
    for line, row in enumerate(rows):
        for span in spans(len(row), (len(row) + 1) // 2) if len(row) > 1 else ():
            yield [*rows[:line], _without(row, span), *rows[line + 1 :]]
        for column, token in enumerate(row):
            if len(token) > 1 and number_of(token) is None:
                for span in spans(len(token), (len(token) + 1) // 2):
                    yield changed(rows, {(line, column): bytes(_without(token, span))})


def renumber(rows: Rows) -> Iterator[Rows]:
    """Replaces the numbers below the first line by their ranks, as for the vertices of a graph."""
    ranked = _ranked(rows, range(1, len(rows)))
    yield ranked
    largest = max((value for (line, _), value in _numbers(ranked) if line), default=None)
    for spot, count in _numbers(rows[:1]):
        if largest is not None and largest < count and spot[1] < _HEADER_TOKENS:
            yield changed(ranked, {spot: largest})


def flatten_numbers(rows: Rows) -> Iterator[Rows]:
    """Sets whole runs of numbers to 0, or to 1 with their own sign."""
    numbers = [(spot, value) for spot, value in _numbers(rows) if abs(value) > 1]
    for span in spans(len(numbers)):
        if len(span) > 1:
            run = numbers[span.start : span.stop]
            yield changed(rows, {spot: 0 for spot, _ in run})
            yield changed(rows, {spot: value // abs(value) for spot, value in run})


def lower_numbers(rows: Rows) -> Iterator[Rows]:
    """Lowers equal numbers together, and then each alone."""
    alike = defaultdict(list)
    for spot, value in _numbers(rows):
        alike[value].append(spot)
    together = [(spots, value) for value, spots in alike.items() if len(spots) > 1]
    for spots, value in [*together, *(([spot], value) for spot, value in _numbers(rows))]:
        for lower in [*toward(value, 0), *([-value] if value < 0 else [])]:
            yield changed(rows, dict.fromkeys(spots, lower))


def lower_letters(rows: Rows) -> Iterator[Rows]:
    """Replaces runs of a word's letters by its least one."""
    for line, row in enumerate(rows):
        for column, token in enumerate(row):
            for span in spans(len(token)) if number_of(token) is None else ():
                flat = token[: span.start] + bytes([min(token)] * len(span)) + token[span.stop :]
                yield changed(rows, {(line, column): flat})


PASSES: Sequence[Callable[[Rows], Iterator[Rows]]] = (
    delete_counted,
    delete_lines,
    delete_blocks,
    delete_tokens,
    renumber,
    flatten_numbers,
    lower_numbers,
    lower_letters,
)


def mutate(rows: Rows, rng: Generator) -> Rows:
    """Changes one token, or swaps two of a line. Numbers stay near those that are there."""
    filled = [line for line, row in enumerate(rows) if row]
    if not filled:
        return rows
    line = filled[rng.integers(len(filled))]
    row = rows[line]
    here, there = (int(at) for at in rng.integers(len(row), size=2))
    token, other = row[here], row[there]
    changes: list[Mapping[Spot, bytes | int]] = [{(line, here): other, (line, there): token}]
    if (value := number_of(token)) is not None:
        near = (value + 1, value - 1, -value, value // 2, 0, 1, -1)
        changes += [{(line, here): new} for new in (other, *near)]
    else:
        at, source = (int(at) for at in rng.integers(len(token), size=2))
        changes.append({(line, here): token[:at] + token[source : source + 1] + token[at + 1 :]})
    return changed(rows, changes[rng.integers(len(changes))])


def _counted_lines(rows: Rows, line: int, count: int) -> list[list[int]]:
    """Sets of lines that are `count` long: the nearest block, and all from `line` on."""
    own = [line] if len(rows[line]) == count + 1 or _width(rows[line][1:]) == count > 1 else []
    if len(rows[line]) > _HEADER_TOKENS:
        return [own] if own else []
    nearby = range(line + 1, min(line + 1 + _BLOCK_LINES, len(rows)))
    first = next((at for at in nearby if count in (len(rows[at]), _width(rows[at]))), None)
    if first is None:
        return [own] if own else []
    fitting = [at for at in range(first, len(rows)) if count in (len(rows[at]), _width(rows[at]))]
    block = [at for index, at in enumerate(fitting) if at == first + index]
    shapes = dict.fromkeys(map(tuple, (block, fitting, [first], own)))
    return [list(shape) for shape in shapes if shape]


def _width(row: Sequence[bytes]) -> int | None:
    """The length of a line's only word."""
    return len(row[0]) if len(row) == 1 else None


def _cut(row: Sequence[bytes], count: int, span: range, labelled: bool) -> Sequence[bytes]:
    label, items = row[: int(labelled)], row[int(labelled) :]
    if len(items) == count:
        return [*label, *_without(items, span)]
    return [*label, bytes(_without(items[0], span))]


def _ranked(rows: Rows, lines: Iterable[int]) -> Rows:
    chosen = set(lines)
    numbers = [(spot, value) for spot, value in _numbers(rows) if spot[0] in chosen and value > 0]
    ranks = {value: rank for rank, value in enumerate(sorted({v for _, v in numbers}), 1)}
    return changed(rows, {spot: ranks[value] for spot, value in numbers})


def _counts_above(rows: Rows, line: int) -> list[tuple[Spot, int]]:
    """The numbers that may count the lines at `line`: in the first line, or the nearest header."""
    above = range(line - 1, -1, -1)
    header = next((at for at in above if len(rows[at]) != len(rows[line])), 0)
    counts = [
        ((at, column), count)
        for at in dict.fromkeys([header, 0, line - 1])
        if 0 <= at < line
        for column, token in enumerate(rows[at][:_HEADER_TOKENS])
        if (count := number_of(token))
    ]
    return counts[:_COUNTS_TRIED]


def _numbers(rows: Rows) -> Iterator[tuple[Spot, int]]:
    for line, row in enumerate(rows):
        for column, token in enumerate(row):
            if (value := number_of(token)) is not None:
                yield (line, column), value


def number_of(token: bytes) -> int | None:
    return int(token) if _INTEGER.fullmatch(token) else None


def changed(rows: Rows, tokens: Mapping[Spot, bytes | int]) -> list[Sequence[bytes]]:
    copies = {line: list(rows[line]) for line in {line for line, _ in tokens}}
    for (line, column), token in tokens.items():
        copies[line][column] = token if isinstance(token, bytes) else b"%d" % token
    return [copies.get(line, row) for line, row in enumerate(rows)]


def _without(items: Sequence[Item], span: range) -> list[Item]:
    return [*items[: span.start], *items[span.stop :]]
