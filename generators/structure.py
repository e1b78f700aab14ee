"""Guesses which number of an input counts which lines, lists or words. Most guesses are wrong.

Shrinking tries each guess in turn, and mutation takes one at random.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from generators.numbers import integer_of, is_plain_number
from generators.rows import Row, Rows, Spot, changed

TOP_LINES = 3
"""A count in these first lines may be far from what it counts."""
_HEADER_TOKENS = 6
_NEARBY_LINES = 4

Copier = Callable[[Row, int], Row]
"""Makes copy number 1, 2 and so on of some tokens."""


def _unchanged(tokens: Row, copy: int) -> Row:
    return tokens


@dataclass(frozen=True, slots=True)
class Series:
    """What grows and shrinks together, item by item: a block of lines, lists and words."""

    rows: Rows
    length: int
    count: Spot | None = None
    """The number that changes with the length. It may be one off, as n is for a tree's edges."""
    block: range = range(0)
    item_lines: int = 1
    """The lines that each item of the block takes."""
    lists: Sequence[Spot] = ()
    """Each runs from there to the end of its line."""
    words: Sequence[Spot] = ()

    def without(self, items: range) -> Rows:
        return self.repeated(items, -1)

    def repeated(
        self, items: range, more: int, in_list: Copier = _unchanged, in_block: Copier = _unchanged
    ) -> Rows:
        """The input with `more` copies of these items after them. With -1, they are deleted."""
        start, stop, copies = items.start, items.stop, range(1, more + 1)
        kept = start if more < 0 else stop
        tokens: dict[Spot, bytes | int] = {}
        if self.count is not None:
            line, column = self.count
            tokens[self.count] = int(self.rows[line][column]) + more * len(items)
        for line, column in self.words:
            word = self.rows[line][column]
            tokens[line, column] = word[:kept] + word[start:stop] * len(copies) + word[stop:]
        rows = changed(self.rows, tokens)
        for line, _ in self.words:
            rows[line] = [token for token in rows[line] if token]
        for line, first in self.lists:
            label, old = rows[line][:first], rows[line][first:]
            new = (token for copy in copies for token in in_list(old[start:stop], copy))
            rows[line] = [*label, *old[:kept], *new, *old[stop:]]
        if self.block:
            start, kept, stop = (
                self.block.start + self.item_lines * i for i in (start, kept, stop)
            )
            rows[kept:stop] = [in_block(row, copy) for copy in copies for row in rows[start:stop]]
        return rows


def counts_in(rows: Rows, line: int) -> list[tuple[Spot, int]]:
    """The numbers that may count something: any of a short line, and the first of a long one."""
    tokens = rows[line] if len(rows[line]) <= _HEADER_TOKENS else rows[line][:1]
    values = (integer_of(token) or 0 for token in tokens)
    return [((line, column), value) for column, value in enumerate(values) if value > 0]


def is_header(rows: Rows, line: int) -> bool:
    """Whether a line is likely to hold counts: it is at the top, or unlike the one before."""
    return line < TOP_LINES or len(rows[line]) != len(rows[line - 1])


def counted_by(rows: Rows, count: Spot, off_by: int = 0) -> list[Series]:
    """What a number may count, the likeliest first, if there are `off_by` more than it says."""
    line, column = count
    value = int(rows[line][column])
    if not (length := value + off_by):
        return []
    series = Series(rows, min(length, value), count)
    guesses = list(_in_own_line(series, count, length))
    if len(rows[line]) > _HEADER_TOKENS:
        return guesses
    across = [_across(series, lines) for lines in _lines_of_length(rows, line, length, value)]
    blocks = list(_blocks(rows, line, length)) if is_header(rows, line) else []
    if count == (0, 0) and len(rows[0]) == 1 and not off_by:
        height, rest = divmod(len(rows) - 1, value)
        if height > 1 and not rest:
            guesses.append(replace(series, block=range(1, len(rows)), item_lines=height))
    # A count may have both, as with n lines of n tokens, or n weights and n - 1 edges.
    exact = _lines_of_length(rows, line, value, value)[:2] if blocks else []
    both = [replace(_across(series, lines), block=block) for lines in exact for block in blocks]
    return [*across, *guesses, *(replace(series, block=block) for block in blocks), *both]


def _in_own_line(series: Series, count: Spot, length: int) -> Iterator[Series]:
    line, column = count
    rest = series.rows[line][column + 1 :]
    if len(rest) == length:
        yield replace(series, lists=[(line, column + 1)])
    elif _length(rest) == length:
        yield replace(series, words=[(line, column + 1)])


def _length(row: Row) -> int:
    """The letters of a line's only token, or else its tokens."""
    return len(row[0]) if len(row) == 1 else len(row)


def _lines_of_length(rows: Rows, line: int, length: int, value: int) -> list[Sequence[int]]:
    """Sets of such lines below a count: the nearest run of them, all of them, and the first."""

    def fits(at: int, wanted: int) -> bool:
        return wanted in (len(rows[at]), _length(rows[at]))

    below = range(line + 1, len(rows))
    if not any(fits(at, length) for at in (below if line < TOP_LINES else below[:_NEARBY_LINES])):
        return []
    fitting = [at for at in below if fits(at, length) or fits(at, value)]
    run = [at for index, at in enumerate(fitting) if at == fitting[0] + index]
    first = next(at for at in fitting if fits(at, length))
    return list(dict.fromkeys(map(tuple, (run, fitting, [first]))))


def _across(series: Series, lines: Sequence[int]) -> Series:
    """The series whose items are the columns of these lines."""

    def is_word(row: Row) -> bool:
        return len(row) == 1 and (series.length > 1 or not is_plain_number(row[0]))

    words = [(at, 0) for at in lines if is_word(series.rows[at])]
    lists = [(at, 0) for at in lines if not is_word(series.rows[at])]
    return replace(series, lists=lists, words=words)


def _blocks(rows: Rows, line: int, length: int) -> Iterator[range]:
    """Runs of `length` lines below a count, which are equally long or else end the input."""
    starts = {line + 1, line + 2}
    if line < TOP_LINES:
        headers = (at for at in range(line + 1, len(rows)) if is_header(rows, at))
        starts |= {len(rows) - length, *islice(headers, 2 * _NEARBY_LINES)}
        starts |= {line + 1 + other for _, other in counts_in(rows, line)}
    for start in sorted(starts):
        block = range(start, start + length)
        if start <= line or block.stop > len(rows):
            continue
        if block.stop == len(rows) or all(len(rows[at]) == len(rows[start]) for at in block):
            yield block
