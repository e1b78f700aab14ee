"""Splits an answer into its count and its moves, whatever bytes it holds."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from pipeline.problems.builtin.engine import Engine
from pipeline.problems.builtin.rules import Numbers
from reports.scanning import TOKEN, line_at

CLIPPED = 30_000
"""Stands for every larger number: it is out of range in all problems, and fits 16 bits."""

_COUNT = re.compile(rb"\s*+(?:\+|-(?=0++(?!\S)))?+(?=[0-9])0*+([0-9]*+)(?!\S)")
_USUAL_NUMBERS = {b"%d" % number: number for number in range(1002)}
_DIRECTIONS = {bytes([letter]): letter for letter in b"LRUD"}


def scan(text: Numbers, at: int, lettered: bool, values: Numbers, most: int) -> tuple[int, int]:
    """Reads up to `most` tokens from `at`, and stores as many as `values` has room for.

    A token is an integer with an optional sign; if `lettered`, every second one is L, R, U or D.
    Returns the tokens read, and where the first unread one starts, which is the end if none does.
    """
    end, room, count = len(text), len(values), 0
    while at < end:
        byte = text[at]
        if byte == 32 or 9 <= byte <= 13:
            at += 1
            continue
        if count == most:
            break
        start, value = at, 0
        if lettered and count & 1:
            if byte != 76 and byte != 82 and byte != 85 and byte != 68:
                break
            value = byte
            at += 1
        else:
            if byte == 43 or byte == 45:
                at += 1
            digits = at
            while at < end and 48 <= text[at] <= 57:
                value = min(value * 10 + text[at] - 48, CLIPPED)
                at += 1
            if at == digits:
                return count, start
            if byte == 45:
                value = -value
        if at < end:
            if text[at] != 32 and not 9 <= text[at] <= 13:
                return count, start
            at += 1
        if count < room:
            values[count] = value
        count += 1
    return count, at


class Answer:
    """An output, read as far as it makes sense.

    `announced` is its k, or None if it opens with no count; one of over 18 digits is cut to 19.
    `tokens` well-formed ones follow, of which `values` holds at least the first `keep`.
    `stop` is where the first other token starts, or the length of the output.
    """

    __slots__ = ("_body", "_lettered", "announced", "engine", "output", "stop", "tokens", "values")

    def __init__(self, output: bytes, lettered: bool, keep: int, engine: Engine | None) -> None:
        """Everything is compiled if there is an `engine`, and `values` is then an array."""
        self.output, self._lettered, self.engine = output, lettered, engine
        count = _COUNT.match(output)
        self.announced = int(b"0" + count[1][:19]) if count else None
        self._body = count.end() if count else len(output)
        self.values: Numbers
        if count and not engine and self._read_usual():
            return
        room = min(keep, (len(output) - self._body) // 2)
        self.values = np.empty(room, np.int16) if engine else [0] * room
        self.tokens, self.stop = self._scan(self.values, len(output))

    def _read_usual(self) -> bool:
        """A short cut past the interpreted scanner, for small numbers in their plain spelling."""
        words = self.output[self._body :].split()
        values: Numbers = words
        try:
            if self._lettered:
                values[0::2] = map(_USUAL_NUMBERS.__getitem__, words[0::2])
                values[1::2] = map(_DIRECTIONS.__getitem__, words[1::2])
            else:
                values = list(map(_USUAL_NUMBERS.__getitem__, words))
        except KeyError:
            return False
        self.values, self.tokens, self.stop = values, len(values), len(self.output)
        return True

    def _scan(self, values: Numbers, most: int) -> tuple[int, int]:
        if not self.engine:
            return scan(self.output, self._body, self._lettered, values, most)
        text = np.frombuffer(self.output, np.uint8)
        return self.engine.run_compiled(scan, text, self._body, self._lettered, values, most)

    def offset(self, token: int) -> int:
        """Where a token starts. They count from 0, after k."""
        return self._scan(self.values[:0], token)[1]

    def line(self, offset: int) -> int:
        return line_at(self.output, offset)

    def words(self, offset: int) -> Iterator[tuple[str, int]]:
        """The tokens from here on as a message would quote them, each with its line."""
        line = self.line(offset)
        for token in TOKEN.finditer(self.output, offset):
            line += self.output.count(b"\n", offset, token.start())
            offset = token.start()
            yield quoted(self.output[offset : min(token.end(), offset + 64)]), line

    def moves(self, first: int, width: int) -> Iterator[tuple[list[int], list[str], int]]:
        """The values, words and line of each stored move, from number `first`, counted from 0."""
        words = self.words(self.offset(first * width))
        for at in range(first * width, min(self.tokens, len(self.values)) - width + 1, width):
            texts, lines = zip(*islice(words, width), strict=True)
            yield list(map(int, self.values[at : at + width])), list(texts), lines[0]


def quoted(token: bytes) -> str:
    """A token as short, printable text."""
    text = token[:96].decode(errors="backslashreplace")
    text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    return text if len(text) <= 24 else text[:21] + "..."
