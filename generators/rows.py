"""An input of unknown format, as lines of tokens."""

from collections.abc import Iterator, Mapping, Sequence

from generators.numbers import integer_of

Row = Sequence[bytes]
Rows = Sequence[Row]
Spot = tuple[int, int]
"""A token's line and its position in that line, from 0."""


def split(data: bytes) -> Rows:
    return [line.split() for line in data.splitlines()]


def join(rows: Rows) -> bytes:
    return b"".join(b" ".join(row) + b"\n" for row in rows)


def changed(rows: Rows, tokens: Mapping[Spot, bytes | int]) -> list[Row]:
    """A copy with other tokens at these spots."""
    copies = {line: list(rows[line]) for line in {line for line, _ in tokens}}
    for (line, column), token in tokens.items():
        copies[line][column] = token if isinstance(token, bytes) else b"%d" % token
    return [copies.get(line, row) for line, row in enumerate(rows)]


def integers(rows: Rows) -> Iterator[tuple[Spot, int]]:
    for line, row in enumerate(rows):
        for column, token in enumerate(row):
            if (value := integer_of(token)) is not None:
                yield (line, column), value


def largest(rows: Rows) -> int:
    """The largest magnitude of an integer, or 0."""
    return max((abs(value) for _, value in integers(rows)), default=0)
