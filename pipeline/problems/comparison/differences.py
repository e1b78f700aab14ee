"""Finds the tokens in which an output differs from its answer, in little memory at any size."""

import re
from collections.abc import Iterator
from itertools import compress, count, zip_longest
from operator import ne

from reports.scanning import PIECE_BYTES, pieces

_RUN = re.compile(rb"\S+|\s+")
_SPACES = b" \t\n\r\v\f"
_AS_BLANKS = bytes.maketrans(_SPACES, b" " * len(_SPACES))

Difference = tuple[int, bytes, bytes]
"""Where, what the output has there, and what the answer has. A text that has ended has b""."""


def differing_tokens(output: bytes, answer: bytes, start: int) -> Iterator[Difference]:
    """The differences up to the end of the shorter text, placed by token index from `start`."""
    index = 0
    outputs, answers = _spaced(output, start), _spaced(answer, start)
    given = right = b""
    while True:
        given, right = given or next(outputs, b""), right or next(answers, b"")
        if not (given and right):
            break
        if given.startswith(right) or right.startswith(given):
            length = min(len(given), len(right))
            index += given.count(b" ", 0, length)
            given, right = given[length:], right[length:]
            continue
        tokens = min(given.count(b" "), right.count(b" "))
        (*found, given), (*wanted, right) = given.split(b" ", tokens), right.split(b" ", tokens)
        yield from compress(zip(count(index), found, wanted), map(ne, found, wanted))
        index += tokens
    if given or right:
        yield index, given.partition(b" ")[0], right.partition(b" ")[0]


def differing_runs(output: bytes, answer: bytes, start: int) -> Iterator[Difference]:
    """The differences in tokens and in the spaces between them, placed by offset in the output."""
    for given, right in zip_longest(_RUN.finditer(output, start), _RUN.finditer(answer, start)):
        if given is None or right is None or given[0] != right[0]:
            offset = given.start() if given else len(output)
            yield offset, given[0] if given else b"", right[0] if right else b""


def shared_start(output: bytes, answer: bytes) -> int:
    """An offset at which comparing may begin: all before it is the same, and it cuts no token."""
    start = 0
    if len(output) <= PIECE_BYTES:
        return start
    while start < len(output) and answer.startswith(output[start : start + PIECE_BYTES], start):
        start += PIECE_BYTES
    for end in range(min(start, len(output)), 0, -PIECE_BYTES):
        begin = max(0, end - PIECE_BYTES)
        if space := output[begin:end].translate(_AS_BLANKS).rstrip().rfind(b" ") + 1:
            return begin + space
    return 0


def _spaced(data: bytes, start: int) -> Iterator[bytes]:
    """Pieces that are not empty, in which one blank follows each token and nothing else does."""
    for piece in pieces(data, start):
        text = piece.translate(_AS_BLANKS).strip()
        while len(shorter := text.replace(b"  ", b" ")) < len(text):
            text = shorter
        if text:
            yield text + b" "
