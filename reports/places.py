"""Finds where an output parts from its answer, in both."""

from dataclasses import dataclass

from reports.scanning import line_at, stripped_length, token_offset

_MAX_COMPARED_BYTES = 1 << 20


@dataclass(frozen=True, slots=True)
class Spot:
    line: int
    offset: int
    ended: bool
    """There is no token here: the text has ended, just before `offset`."""


def parting(
    output: bytes, answer: bytes | None, token: int | None
) -> tuple[Spot, Spot | None] | None:
    """The place of a token, counted from 1, in the output and in the answer."""
    if not token:
        return None
    return _spot(output, token), None if answer is None else _spot(answer, token)


def where_one_ends(output: bytes, answer: bytes | None) -> int | None:
    """The first token that differs, if the output is the answer cut short, or the answer and more.

    This serves where a problem's own checker names no token.
    """
    if not answer or len(output) + len(answer) > _MAX_COMPARED_BYTES:
        return None
    short, long = sorted((output.split(), answer.split()), key=len)
    return len(short) + 1 if len(short) < len(long) and long[: len(short)] == short else None


def _spot(data: bytes, token: int) -> Spot:
    found = token_offset(data, token - 1)
    offset = stripped_length(data) if found is None else found
    return Spot(line_at(data, offset), offset, found is None)
