"""Guesses what a number of an input counts, and repeats or deletes a part of that."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from generators.reduce.text import Rows, Spot, changed, number_of

Item = TypeVar("Item")

_DECIMAL = re.compile(rb"-?(?:0|[1-9][0-9]{0,17})\.[0-9]{1,30}")
_HEADER_TOKENS = 6
_HEADERS = 30
_FEW_LINES = 3


@dataclass(frozen=True, slots=True)
class Repetition:
    """A `part` of some things that have one length: a block of lines, lists and words."""

    rows: Rows
    part: range
    counts: Mapping[Spot, int] = field(default_factory=dict)
    """How much each of these numbers grows with a copy of the part."""
    block: range = range(0)
    lists: Sequence[Spot] = ()
    """Each runs from there to the end of its line."""
    words: Sequence[Spot] = ()
    step: int = 0
    """Each copy's numbers are this much above the last one's, and its words are new."""
    stepped: range = range(0)
    """The columns of the block that do that."""

    @property
    def length(self) -> int:
        """What its count says now, or else how long the thing is."""
        for line, column in self.counts:
            return int(self.rows[line][column])
        for line, column in self.words:
            return len(self.rows[line][column])
        return len(self.block) or sum(len(self.rows[line]) - at for line, at in self.lists[:1])

    def times(self, copies: int) -> Rows:
        """With so many more copies of the part. With -1, the part is deleted."""
        new: dict[Spot, bytes | int] = {
            (line, column): int(self.rows[line][column]) + copies * growth
            for (line, column), growth in self.counts.items()
        }
        for line, column in self.words:
            word = self.rows[line][column]
            piece = word[self.part.start : self.part.stop]
            new[line, column] = (
                word[: self.part.start] + piece * (copies + 1) + word[self.part.stop :] or word
            )
        rows = changed(self.rows, new)
        for line, first in self.lists:
            items = self._repeated(rows[line][first:], copies, self._moved)
            rows[line] = [*rows[line][:first], *items]
        block = slice(self.block.start, self.block.stop)
        if self.block:
            rows[block] = self._repeated(rows[block], copies, self._moved_row)
        return rows

    def _repeated(
        self, items: Sequence[Item], copies: int, move: Callable[[Item, int], Item]
    ) -> list[Item]:
        start, stop = self.part.start, self.part.stop
        piece = items[start:stop]
        more = (move(item, copy) for copy in range(1, copies + 1) for item in piece)
        return [*items[: stop if copies >= 0 else start], *more, *items[stop:]]

    def _moved_row(self, row: Sequence[bytes], copy: int) -> Sequence[bytes]:
        return [self._moved(t, copy) if at in self.stepped else t for at, t in enumerate(row)]

    def _moved(self, token: bytes, copy: int) -> bytes:
        if not self.step:
            return token
        if (value := number_of(token)) is not None:
            return b"%d" % (value + copy * self.step)
        letters = b""
        while copy and token.isalpha():
            copy, digit = divmod(copy, len(ascii_lowercase))
            letters += ascii_lowercase[digit].encode()
        return token[:3] + (letters.upper() if token.isupper() else letters) if letters else token


def guess_repeat(rows: Rows, random: Random, digits: bool) -> Repetition:
    """Most guesses are wrong. With `digits`, a number may be taken for a word."""
    counts = list(islice(_counts(rows), _HEADERS))
    guess = None
    if counts and random.random() < 0.85:
        guess = _counted(rows, random.choice(counts), counts, random)
    guess = guess or _uncounted(rows, random, digits)
    length = len(guess.part)
    start, stop = random.choice(
        ((0, length), (length - 1, length), *[(at := random.randrange(length), at + 1)] * 2)
    )
    guess = replace(
        guess, part=range(start, stop), counts=dict.fromkeys(guess.counts, stop - start)
    )
    return _with_steps(guess, counts, random)


def is_numeric(token: bytes) -> bool:
    return number_of(token) is not None or bool(_DECIMAL.fullmatch(token))


def _counts(rows: Rows) -> Iterator[tuple[Spot, int]]:
    """The numbers that may count something: at the top, or where the lines change their length."""
    for line, row in enumerate(rows):
        if line < _FEW_LINES or len(row) != len(rows[line - 1]):
            for column, token in enumerate(row if len(row) <= _HEADER_TOKENS else row[:1]):
                if (value := number_of(token) or 0) > 0:
                    yield (line, column), value


def _counted(
    rows: Rows, count: tuple[Spot, int], counts: Sequence[tuple[Spot, int]], random: Random
) -> Repetition | None:
    (line, column), value = count
    length = value + random.choice((0, 0, 0, 0, -1, 1))
    below = range(line + 1, len(rows))
    starts = {line + 1, len(rows) - length, *(spot[0] for spot, _ in counts)}
    starts |= {line + 1 + other for (at, _), other in counts if at == line}
    blocks = [
        range(start, start + length)
        for start in sorted(starts)
        if start in below
        and start + length <= len(rows)
        and len({len(row) for row in rows[start : start + length]}) <= random.choice((1, 1, 9))
    ]
    lists = [(at, 0) for at in below if len(rows[at]) in (length, value)]
    lists += [(line, column + 1)] * (len(rows[line]) == column + 1 + length)
    words = [(at, 0) for at in below if len(rows[at]) == 1 and len(rows[at][0]) == length]
    words = [spot for spot in words if length > 1 or not is_numeric(rows[spot[0]][0])]
    if random.random() < 0.3:
        lists, words = lists[:1], words[:1]
    whole = Repetition(rows, range(length), {(line, column): 0})
    guesses = [replace(whole, lists=lists)] * bool(lists) + [replace(whole, words=words)] * bool(
        words
    )
    if blocks:
        block = random.choice(blocks)
        alone = [*guesses, replace(whole, block=block)]
        guesses = [*alone, *alone, *(replace(each, block=block) for each in guesses)]
    return random.choice(guesses) if guesses and length else None


def _uncounted(rows: Rows, random: Random, digits: bool) -> Repetition:
    line = random.choice([at for at, row in enumerate(rows) if row])
    column = random.randrange(len(rows[line]))
    token = rows[line][column]
    guesses = [
        Repetition(rows, range(1), block=range(line, line + 1)),
        Repetition(rows, range(len(rows[line]) - column), lists=[(line, column)]),
    ]
    if not is_numeric(token) or (digits and token.isdigit()):
        guesses += [Repetition(rows, range(len(token)), words=[(line, column)])] * 3
    return random.choice(guesses)


def _with_steps(
    guess: Repetition, counts: Sequence[tuple[Spot, int]], random: Random
) -> Repetition:
    """Copies stay as they are, or count on, or lie clear of each other, or use new vertices."""
    rows = [guess.rows[at] for at in guess.block or [line for line, _ in guess.lists]]
    width = max(map(len, rows), default=0)
    largest = max((abs(number_of(token) or 0) for row in rows for token in row), default=0)
    first = random.randrange(max(width, 1))
    stepped = random.choice((range(1), range(2), range(first, first + 1), range(width)))
    others = [each for each in counts if each[0] not in guess.counts and each[0][0] < _FEW_LINES]
    if guess.counts and others and random.random() < 0.25:
        spot, value = random.choice(others)
        step = random.choice((value, len(guess.part)))
        return replace(guess, counts={**guess.counts, spot: step}, step=step, stepped=range(2))
    steps = (0, 0, 0, 1, len(guess.part), largest + 1, 2 * largest + 1)
    return replace(guess, step=random.choice(steps), stepped=stepped)
