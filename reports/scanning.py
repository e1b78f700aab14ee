"""Finds tokens and lines in a text of any size, a piece at a time, without splitting it whole."""

import re
from collections.abc import Iterator

PIECE_BYTES = 1 << 16
TOKEN = re.compile(rb"\S+")

_FEW_PIECES = 16
"""Up to this many are split as they are, which is quicker than importing NumPy."""
_SPACE = re.compile(rb"\s")


def pieces(data: bytes, start: int = 0) -> Iterator[bytes]:
    """The text from `start` on, cut where no token is."""
    while start < len(data):
        end = _piece_end(data, start)
        yield data[start:end]
        start = end


def count_tokens(data: bytes, end: int | None = None) -> int:
    """As `len(data[:end].split())`."""
    end = len(data) if end is None else min(end, len(data))
    if end <= _FEW_PIECES * PIECE_BYTES:
        return len(data[:end].split())
    starts = range(0, end, PIECE_BYTES)
    return sum(_begun(data, start, min(start + PIECE_BYTES, end)) for start in starts)


def token_offset(data: bytes, index: int, start: int = 0) -> int | None:
    """Where the token with this index begins; None if there are too few.

    They are counted from 0 at `start`, which is not within a token.
    """
    while len(data) - start > _FEW_PIECES * PIECE_BYTES:
        end = _piece_end(data, start)
        if (count := _begun(data, start, end)) > index:
            break
        start, index = end, index - count
    else:
        end = len(data)
    parts = data[start:end].split(None, index)
    return end - len(parts[-1]) if len(parts) > index else None


def line_at(data: bytes, offset: int) -> int:
    """The number of the line that holds this offset, from 1."""
    return data.count(b"\n", 0, offset) + 1


def line_offset(data: bytes, index: int) -> int:
    """Where the line with this index begins, counting from 0; the text's end if it has too few."""
    for start in range(0, len(data), PIECE_BYTES):
        end = min(start + PIECE_BYTES, len(data))
        if (count := data.count(b"\n", start, end)) >= index:
            return end - len(data[start:end].split(b"\n", index)[-1])
        index -= count
    return len(data)


def stripped_length(data: bytes, chars: bytes | None = None) -> int:
    """As `len(data.rstrip(chars))`."""
    for end in range(len(data), 0, -PIECE_BYTES):
        start = max(0, end - PIECE_BYTES)
        if kept := data[start:end].rstrip(chars):
            return start + len(kept)
    return 0


def _piece_end(data: bytes, start: int) -> int:
    space = _SPACE.search(data, start + PIECE_BYTES)
    return space.end() if space else len(data)


def _begun(data: bytes, start: int, end: int) -> int:
    """How many tokens begin in this span."""
    import numpy as np

    codes = np.frombuffer(data, np.uint8, end - start, start)
    spaces = (codes == ord(" ")) | (codes - np.uint8(9) < 5)  # Or from tab to carriage return.
    first = not spaces[0] and (not start or data[start - 1 : start].isspace())
    return int(np.count_nonzero(spaces[:-1] > spaces[1:])) + first
