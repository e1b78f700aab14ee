"""Finds where an output parts from its answer, in both."""

from dataclasses import dataclass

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
    """`token` is the first that differs, from 1. A checker of the problem's own names none, yet
    an output that is the answer cut short, or the answer and more, still has such a place."""
    if token is None and answer and len(output) + len(answer) <= _MAX_COMPARED_BYTES:
        short, long = sorted((output.split(), answer.split()), key=len)
        if len(short) < len(long) and long[: len(short)] == short:
            token = len(short) + 1
    if not token:
        return None
    return _spot(output, token), None if answer is None else _spot(answer, token)


def _spot(data: bytes, token: int) -> Spot:
    parts = data.split(None, token - 1)
    ended = len(parts) < token
    offset = len(data.rstrip()) if ended else len(data) - len(parts[-1])
    return Spot(data.count(b"\n", 0, offset) + 1, offset, ended)
