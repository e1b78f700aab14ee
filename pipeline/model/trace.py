"""A bounded window on a replay, which the page and the terminal only paint."""

from dataclasses import dataclass
from typing import Literal

MAX_STEPS = 200

Cell = tuple[int, int]
"""Positions in `Trace.rows` and `Trace.columns`, from 0."""


@dataclass(frozen=True, slots=True)
class Step:
    """One move. An illegal one changes nothing."""

    move: int
    line: int
    text: str
    """In the problem's own terms: "tank 4 moves down"."""
    source: Cell | None
    target: Cell | None
    """Where the move comes from and goes to; None outside the window or the board."""
    changes: tuple[tuple[int, int, int], ...]
    """The row position, column position and new value of each visible cell that changes."""


@dataclass(frozen=True, slots=True)
class Trace:
    """At most `MAX_STEPS` moves in a row, up to the fault, on the part of the state around it.

    For "tubes" a row is a tube and the columns run from bottom to top. For "matrix" a cell holds
    its value, and for "board" the number of its tank. 0 is an empty cell.
    """

    kind: Literal["tubes", "matrix", "board"]
    size: int
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    """The numbers of the visible rows and columns, from 1, rising, perhaps with gaps."""
    cells: tuple[tuple[int, ...], ...]
    """The state before the first step."""
    steps: tuple[Step, ...]
    bad: int | None
    """The position in `steps` of the illegal move, or of the first move over the bound."""
    wrong: tuple[Cell, ...] = ()
    """For an unsolved instance, the visible cells that are still wrong after the last step."""
    goal: tuple[tuple[int, ...], ...] | None = None
    """What each visible cell must hold in the end, where that is fixed."""
