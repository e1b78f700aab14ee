"""What reports say of a solver's lines."""

from collections.abc import Sequence
from typing import NamedTuple


class UnreachedLine(NamedTuple):
    path: str
    number: int
    code: str


class Unreached(NamedTuple):
    """The lines of a solver and its library that no counted input of any run has reached."""

    problem: str
    solver: str
    inputs: int
    lines_with_code: int
    lines: Sequence[UnreachedLine]
