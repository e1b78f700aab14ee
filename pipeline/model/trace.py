"""A bounded window on a replay, which the page and the terminal only paint."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Literal

MAX_STEPS = 200

Cell = tuple[int, int]
"""Positions in `Trace.rows` and `Trace.columns`, from 0."""


Cells = tuple[tuple[int | str, ...], ...]


@dataclass(frozen=True, slots=True)
class View:
    """Another part of the state than the trace's own, as it is just before a move."""

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    cells: Cells
    goal: Cells | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """One move. An illegal one changes nothing."""

    move: int
    line: int
    text: str
    """In the problem's own terms: "tank 4 moves down"."""
    source: Cell | None
    target: Cell | None
    """Where the move comes from and goes to; None outside the board."""
    changes: tuple[tuple[int, int, int | str], ...]
    """The row position, column position and new value of each cell of the trace that changes."""
    view: View | None = None
    """For a move outside the trace's window. `source`, `target` and `touched` then lie in this."""
    touched: tuple[Cell, ...] = ()
    """What it changes, for a move that has no source and target."""


@dataclass(frozen=True, slots=True)
class Trace:
    """At most `MAX_STEPS` moves in a row, up to the fault, on the part of the state around it.

    For "tubes" a row is a tube and the columns run from bottom to top. For "matrix" a cell holds
    its value, and for "board" the number of its tank. 0 is an empty cell. For "state" a cell is
    whatever text the problem gave.
    """

    kind: Literal["tubes", "matrix", "board", "state"]
    size: int
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    """The numbers of the visible rows and columns, from 1, rising, perhaps with gaps."""
    cells: Cells
    """The state before the first step."""
    steps: tuple[Step, ...]
    bad: int | None
    """The position in `steps` of the illegal move, or of the first move over the bound."""
    wrong: tuple[Cell, ...] = ()
    """For an unsolved instance, the visible cells that are still wrong after the last step."""
    goal: Cells | None = None
    """What each visible cell must hold in the end, where that is fixed."""
    shape: tuple[int, int] | None = None
    """The rows and columns of a whole "state"."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The names of rows, by their numbers as text."""

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))
