"""Simpler copies of an input whose format is unknown. A validator must check each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from generators.numbers import integer_of
from generators.reduce.steps import halves, spans, toward
from generators.rows import Rows, Spot, changed, integers
from generators.structure import counted_by, counts_in, is_header

Item = TypeVar("Item")


def delete_counted(rows: Rows) -> Iterator[Rows]:
    """Lowers a count, and deletes as many items from all that it may count.

    This keeps parallel lists, tables and grids in shape.
    """
    for line in range(len(rows)):
        for count, _ in counts_in(rows, line):
            guesses = counted_by(rows, count)
            if is_header(rows, line):
                guesses += counted_by(rows, count, off_by=-1)
            for span in halves(max((each.length for each in guesses), default=0)):
                for series in (each for each in guesses if span.stop <= each.length):
                    yield (left := series.without(span))
                    if not series.block and (ranked := _ranked(left, series.lists)) != left:
                        yield ranked


def delete_lines(rows: Rows) -> Iterator[Rows]:
    """Deletes a run of lines, alone or with a count above it lowered by as many."""
    for span in halves(len(rows)):
        left, above = _without(rows, span), range(span.start - 1, -1, -1)
        header = next((at for at in above if len(rows[at]) != len(rows[span.start])), 0)
        for line in dict.fromkeys((header, 0, span.start - 1)) if above else ():
            for spot, count in counts_in(rows, line):
                if len(span) <= count <= len(rows):
                    yield changed(left, {spot: count - len(span)})
        yield left


def delete_tests(rows: Rows) -> Iterator[Rows]:
    """Deletes one test from a file that opens with their number, where they differ in height."""
    if len(rows) < 2 or len(rows[0]) != 1 or not (tests := integer_of(rows[0][0])):
        return
    for start in range(1, len(rows)):
        counts = [0, *(count for _, count in counts_in(rows, start))]
        for height in sorted({more + count for count in counts for more in range(1, 4)}):
            if height > 1 and start + height <= len(rows):
                yield changed(_without(rows, range(start, start + height)), {(0, 0): tests - 1})


def delete_tokens(rows: Rows) -> Iterator[Rows]:
    """Deletes runs of tokens or letters, for lists and words that no count announces."""
    for line, row in enumerate(rows):
        for span in halves(len(row)) if len(row) > 1 else ():
            yield [*rows[:line], _without(row, span), *rows[line + 1 :]]
        for column, token in enumerate(row):
            if len(token) > 1 and integer_of(token) is None:
                for span in halves(len(token)):
                    yield changed(rows, {(line, column): bytes(_without(token, span))})


def renumber(rows: Rows) -> Iterator[Rows]:
    """Replaces the numbers below the first line by their ranks, as for the vertices of a graph."""
    ranked = _ranked(rows, ((line, 0) for line in range(1, len(rows))))
    yield ranked
    largest = max((value for _, value in integers(ranked[1:])), default=None)
    for spot, count in counts_in(rows, 0) if rows else ():
        if largest is not None and largest < count:
            yield changed(ranked, {spot: largest})


def flatten_numbers(rows: Rows) -> Iterator[Rows]:
    """Sets whole runs of numbers to 0, or to 1 with their own sign."""
    numbers = [(spot, value) for spot, value in integers(rows) if abs(value) > 1]
    for span in spans(len(numbers)):
        if len(span) > 1:
            run = numbers[span.start : span.stop]
            yield changed(rows, {spot: 0 for spot, _ in run})
            yield changed(rows, {spot: value // abs(value) for spot, value in run})


def lower_numbers(rows: Rows) -> Iterator[Rows]:
    """Lowers equal numbers together, and then each alone."""
    alike = defaultdict(list)
    for spot, value in integers(rows):
        alike[value].append(spot)
    together = [(spots, value) for value, spots in alike.items() if len(spots) > 1]
    for spots, value in [*together, *(([spot], value) for spot, value in integers(rows))]:
        for lower in [*toward(value, 0), *([-value] if value < 0 else [])]:
            yield changed(rows, dict.fromkeys(spots, lower))


def lower_letters(rows: Rows) -> Iterator[Rows]:
    """Replaces runs of a word's letters by its least one."""
    for line, row in enumerate(rows):
        for column, token in enumerate(row):
            for span in spans(len(token)) if integer_of(token) is None else ():
                flat = token[: span.start] + bytes([min(token)] * len(span)) + token[span.stop :]
                yield changed(rows, {(line, column): flat})


PASSES: Sequence[Callable[[Rows], Iterator[Rows]]] = (
    delete_counted,
    delete_lines,
    delete_tests,
    delete_tokens,
    renumber,
    flatten_numbers,
    lower_numbers,
    lower_letters,
)


def _ranked(rows: Rows, lists: Iterable[Spot]) -> Rows:
    """The positive numbers, from each of these spots to the end of its line, become their ranks."""
    numbers = {
        (line, column): value
        for line, first in lists
        for column in range(first, len(rows[line]))
        if (value := integer_of(rows[line][column]) or 0) > 0
    }
    ranks = {value: rank for rank, value in enumerate(sorted(set(numbers.values())), 1)}
    return changed(rows, {spot: ranks[value] for spot, value in numbers.items()})


def _without(items: Sequence[Item], span: range) -> list[Item]:
    return [*items[: span.start], *items[span.stop :]]
