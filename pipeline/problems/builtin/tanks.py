"""Tanks: one tank in every row and column, in the fewest moves and without a collision."""

from collections.abc import Sequence
from operator import sub

import numpy as np

from generators.space import Table
from generators.tables import reading_order
from generators.tanks import SPACE
from pipeline.problems.builtin.hints import reordered
from pipeline.problems.builtin.rules import (
    CommonMistake,
    Fault,
    InvalidTable,
    Move,
    Numbers,
    Rules,
    counted,
)
from pipeline.problems.viewers.windows import Place

# The scanner gives a direction as the code of its letter.
LEFT, RIGHT, UP, DOWN = b"LRUD"
NO_SUCH_TANK, OFF_THE_BOARD, COLLISION = 1, 2, 3

_STEPS = {LEFT: (0, -1), RIGHT: (0, 1), UP: (-1, 0), DOWN: (1, 0)}
_NAMES = {"L": "left", "R": "right", "U": "up", "D": "down"}


def replay(tanks: Numbers, n: int, moves: Numbers, count: int, solid: bool) -> tuple[int, int]:
    # Each square holds the fault of a move onto it. Row 0, row n + 1 and column 0 are walls.
    width = n + 1
    faults = [0] * (width * (width + 1))
    for line in range(width):
        faults[line] = faults[line * width] = faults[width * width + line] = OFF_THE_BOARD
    steps = [0] * (UP + 1)
    steps[LEFT], steps[RIGHT], steps[UP], steps[DOWN] = -1, 1, -width, width
    taken = COLLISION if solid else 0
    squares = [0] * width
    for tank in range(1, width):
        squares[tank] = tanks[2 * tank - 2] * width + tanks[2 * tank - 1]
        faults[squares[tank]] = taken
    played = fault = 0
    for mover, direction in zip(moves[0 : 2 * count : 2], moves[1::2]):  # noqa: B905
        if mover < 1 or mover > n:
            fault = NO_SUCH_TANK
            break
        source = squares[mover]
        target = source + steps[direction]
        if faults[target]:
            fault = faults[target]
            break
        faults[source] = 0
        faults[target] = taken
        squares[mover] = target
        played += 1
    for tank in range(1, width):
        tanks[2 * tank - 2], tanks[2 * tank - 1] = divmod(squares[tank], width)
    return played, fault


def _turned(description: str, letters: bytes) -> CommonMistake:
    """The mistake of printing these letters for L, R, U and D."""
    meant = bytes.maketrans(letters, b"LRUD")
    return CommonMistake(
        description, lambda moves, _: [[tank, d.translate(meant)] for tank, d in moves]
    )


def _unsort(moves: list[Move], table: Table) -> list[Move]:
    order = reading_order(table) + 1
    names = {b"%d" % rank: b"%d" % tank for rank, tank in enumerate(order, 1)}
    return [[names.get(tank, tank), direction] for tank, direction in moves]


class Tanks(Rules):
    space = SPACE
    picture = "board"
    move_syntax = "tank direction"
    ends_in_direction = True
    bound_is_minimum = True
    replay = staticmethod(replay)
    mistakes = (
        _turned("U and D are swapped: row 1 is the top", b"LRDU"),
        _turned("L and R are swapped: column 1 is the left", b"RLUD"),
        _turned("every direction is the opposite of the one meant", b"RLDU"),
        _turned("rows and columns are swapped: the input gives the row first", b"UDLR"),
        _turned(
            "the input is read as x and y: it gives the row from the top, then the column", b"DULR"
        ),
        reordered("the direction comes before the tank", 1, 0),
        CommonMistake("tanks are numbered in sorted order, not as the input lists them", _unsort),
    )

    def __init__(self, *, allow_collisions: bool) -> None:
        self.switches = (not allow_collisions,)

    def shape(self, n: int) -> tuple[int, int]:
        return n, 2

    def why_invalid(self, table: Table) -> InvalidTable | None:
        n = len(table)
        first_on: dict[int, int] = {}
        for i, (row, column) in enumerate(table.tolist()):
            if not (1 <= row <= n and 1 <= column <= n):
                return InvalidTable(
                    i, f"tank {i + 1} at ({row}, {column}) is off the {n}×{n} board"
                )
            if (other := first_on.setdefault(row * n + column, i)) != i:
                return InvalidTable(
                    i, f"tanks {other + 1} and {i + 1} both stand on ({row}, {column})"
                )
        return None

    def bounds(self, table: Table) -> tuple[int, int]:
        rows, columns = table.T.tolist()
        lines = [*range(1, len(rows) + 1)] * 2
        fewest = sum(map(abs, map(sub, sorted(rows) + sorted(columns), lines)))
        return fewest, fewest

    def illegal_move(
        self, state: Table, fault: int, move: Sequence[int], words: Sequence[str]
    ) -> Fault:
        source, target = self.ends(state, move)
        if fault == NO_SUCH_TANK:
            return Fault("out_of_range", f"there is no tank {words[0]}, only 1 to {len(state)}")
        if fault == OFF_THE_BOARD:
            return Fault("off_board", f"{self.describe(words)} off the board from {source}")
        other = (state == target).all(axis=1).argmax() + 1
        setting = "that is illegal, because allow_collisions is off"
        return Fault(
            "collision", f"{self.describe(words)} onto tank {other} at {target} ({setting})"
        )

    def unfinished(self, state: Table) -> str:
        for name, lines in zip(("row", "column"), state.T.tolist(), strict=True):
            if len(set(lines)) < len(lines):
                crowded = next(line for line in sorted(lines) if lines.count(line) > 1)
                empty = min(set(range(1, len(lines) + 1)).difference(lines))
                tanks = counted(lines.count(crowded), "tank")
                return f"{name} {crowded} holds {tanks}, and {name} {empty} none"
        return ""

    def describe(self, words: Sequence[str]) -> str:
        return f"tank {words[0]} moves {_NAMES[words[1]]}"

    def ends(self, state: Table, move: Sequence[int]) -> tuple[Place | None, Place | None]:
        if not 1 <= move[0] <= len(state):
            return None, None
        (row, column), (down, right) = state[move[0] - 1].tolist(), _STEPS[move[1]]
        return (row, column), (row + down, column + right)

    def wrong_places(self, state: Table) -> Table:
        by_row, by_column = state[reading_order(state)], state[np.lexsort(state.T)]
        in_row, in_column = np.bincount(state[:, 0]), np.bincount(state[:, 1])
        return np.concatenate(
            (by_row[in_row[by_row[:, 0]] > 1], by_column[in_column[by_column[:, 1]] > 1])
        )

    def drawing(self, state: Table) -> Table:
        n = len(state)
        board = np.zeros((n, n), np.int64)
        board[state[:, 0] - 1, state[:, 1] - 1] = np.arange(1, n + 1)
        return board


RULES = Tanks(allow_collisions=False)
LENIENT_RULES = Tanks(allow_collisions=True)
