"""Chooses items of an input to repeat or delete, and how their copies differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from string import ascii_lowercase

from generators.numbers import integer_of, is_plain_number
from generators.rows import Row, Rows, Spot, changed, largest
from generators.structure import TOP_LINES, Series, counted_by, counts_in, is_header

_MOST_COUNTS = 30


@dataclass(frozen=True, slots=True)
class Repetition:
    """A `part` of a series, and how to copy it."""

    series: Series
    part: range
    step: int = 0
    """Each copy's numbers are this much above the last one's, and its words are new."""
    stepped: range = range(0)
    """The columns of the block that do that."""
    grown: Mapping[Spot, int] = field(default_factory=dict)
    """Other numbers that grow by the step, such as that of the vertices, with their values."""

    def times(self, copies: int) -> Rows:
        """The input with so many more copies of the part. With -1, the part is deleted."""
        grown = {spot: value + copies * self.step for spot, value in self.grown.items()}
        series = replace(self.series, rows=changed(self.series.rows, grown))
        return series.repeated(self.part, copies, self._in_list, self._in_block)

    def _in_list(self, tokens: Row, copy: int) -> Row:
        return [self._moved(token, copy) for token in tokens]

    def _in_block(self, row: Row, copy: int) -> Row:
        return [self._moved(t, copy) if at in self.stepped else t for at, t in enumerate(row)]

    def _moved(self, token: bytes, copy: int) -> bytes:
        if (value := integer_of(token)) is not None:
            return b"%d" % (value + copy * self.step)
        if not self.step or not token.isalpha():
            return token
        letters = b""
        while copy:
            copy, digit = divmod(copy, len(ascii_lowercase))
            letters += ascii_lowercase[digit].encode()
        return token[:3] + (letters.upper() if token.isupper() else letters)


def guess_repeat(rows: Rows, random: Random) -> Repetition:
    """Most guesses are wrong."""
    headers = (line for line in range(len(rows)) if is_header(rows, line))
    counts = dict(islice((c for line in headers for c in counts_in(rows, line)), _MOST_COUNTS))
    guesses = []
    if counts and random.random() < 0.85:
        guesses = counted_by(rows, random.choice([*counts]), random.choice((0, 0, 0, 0, -1, 1)))
    if guesses:
        (series,) = random.choices(guesses, [1 / rank for rank in range(1, len(guesses) + 1)])
    else:
        series = _uncounted(rows, random)
    every, at = range(series.length), random.randrange(series.length)
    (part,) = random.choices((every, every[-1:], every[at : at + 1]), weights=(1, 1, 2))
    return _with_steps(series, part, counts, random)


def _uncounted(rows: Rows, random: Random) -> Series:
    """Around a random token: its line, the rest of that, or most likely its letters."""
    line = random.choice([at for at, row in enumerate(rows) if row])
    column = random.randrange(len(rows[line]))
    token = rows[line][column]
    guesses = [
        Series(rows, 1, block=range(line, line + 1)),
        Series(rows, len(rows[line]) - column, lists=[(line, column)]),
    ]
    if not is_plain_number(token):
        guesses += [Series(rows, len(token), words=[(line, column)])] * 3
    return random.choice(guesses)


def _with_steps(
    series: Series, part: range, counts: Mapping[Spot, int], random: Random
) -> Repetition:
    """Copies stay as they are, or count on, or lie clear of each other, or use new vertices."""
    others = [spot for spot in counts if spot != series.count and spot[0] < TOP_LINES]
    if series.count and others and random.random() < 0.25:
        spot = random.choice(others)
        step = random.choice((counts[spot], len(part)))
        return Repetition(series, part, step, range(2), {spot: counts[spot]})
    rows = [series.rows[at] for at in series.block or [line for line, _ in series.lists]]
    width, top = max(map(len, rows), default=0), largest(rows)
    first = random.randrange(max(width, 1))
    stepped = random.choice((range(1), range(2), range(first, first + 1), range(width)))
    step = random.choice((0, 0, 0, 1, len(part), top + 1, 2 * top + 1))
    return Repetition(series, part, step, stepped)
