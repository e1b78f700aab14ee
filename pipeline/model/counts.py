"""What a solver's counting build executed."""

from collections.abc import Mapping, Set
from typing import NamedTuple


class StillBuilding(Exception):
    """A build that is made in the background is not ready."""


class Counts(NamedTuple):
    """Of one run. A branch's number means something only for the source that was counted."""

    times: Mapping[int, int]
    """How often each branch ran, the standard library's included."""
    own: Mapping[int, int]
    """The same, for the branches in the solver's own files."""
    ended: bool
    """It neither crashed nor was stopped."""


class Line(NamedTuple):
    file: str
    """As its `Source` names it."""
    number: int


class Coverage(NamedTuple):
    """The lines of a solver's own files that have code, and those that some inputs reached."""

    solver: int
    inputs: int
    lines: Mapping[Line, tuple[str, str]]
    """Each with its file's real path, and its code."""
    reached: Set[Line]
