"""Corrupted Order: sort a table by swaps within rows and columns, in 2n(n-1) of them."""

from collections.abc import Sequence

import numpy as np

from generators.corrupted_order import SPACE
from generators.corrupted_order.tables import sorted_table
from generators.space import Table
from pipeline.problems.builtin.hints import BACKWARDS, idle, reordered
from pipeline.problems.builtin.rules import Fault, InvalidTable, Numbers, Rules
from pipeline.problems.viewers.windows import Place

NO_SUCH_CELL, NOT_IN_LINE = 1, 2


def replay(cells: Numbers, n: int, moves: Numbers, count: int) -> tuple[int, int]:
    for i in range(count):
        x1, y1, x2, y2 = moves[4 * i], moves[4 * i + 1], moves[4 * i + 2], moves[4 * i + 3]
        if not (1 <= x1 <= n and 1 <= y1 <= n and 1 <= x2 <= n and 1 <= y2 <= n):
            return i, NO_SUCH_CELL
        if x1 != x2 and y1 != y2:
            return i, NOT_IN_LINE
        one, other = (x1 - 1) * n + y1 - 1, (x2 - 1) * n + y2 - 1
        cells[one], cells[other] = cells[other], cells[one]
    return count, 0


class CorruptedOrder(Rules):
    space = SPACE
    picture = "matrix"
    move_syntax = "x1 y1 x2 y2"
    replay = staticmethod(replay)
    mistakes = (
        reordered("rows and columns are swapped: x is the row, and comes first", 1, 0, 3, 2),
        reordered("each move is printed as x1 x2 y1 y2", 0, 2, 1, 3),
        BACKWARDS,
        idle("some moves swap a cell with itself, and those count too"),
    )

    def shape(self, n: int) -> tuple[int, int]:
        return n, n

    def why_invalid(self, table: Table) -> InvalidTable | None:
        n, values = len(table), table.ravel()
        seen = np.zeros(n * n + 2, bool)
        seen.put(values, True, mode="clip")
        if np.count_nonzero(seen[1:-1]) == n * n:
            return None
        repeated = np.ones(len(values), bool)
        repeated[np.unique(values, return_index=True)[1]] = False
        cell = int((repeated if repeated.any() else (values < 1) | (values > n * n)).argmax())
        if not 1 <= values[cell] <= n * n:
            return InvalidTable(cell // n, f"value {values[cell]} is not between 1 and {n * n}")
        missing = seen[1:].argmin() + 1
        return InvalidTable(
            cell // n, f"value {values[cell]} is repeated, and {missing} is missing"
        )

    def bounds(self, table: Table) -> tuple[int, int]:
        n = len(table)
        lines = np.arange(n)
        rows = (table - 1) // n
        astray = np.count_nonzero(lines != rows.T) + np.count_nonzero(table - rows * n != lines + 1)
        return (int(astray) + 1) // 2, 2 * n * (n - 1)

    def illegal_move(
        self, state: Table, fault: int, move: Sequence[int], words: Sequence[str]
    ) -> Fault:
        if fault == NO_SUCH_CELL:
            n = len(state)
            x, y = words[2:] if 1 <= move[0] <= n and 1 <= move[1] <= n else words[:2]
            return Fault("out_of_range", f"cell ({x}, {y}) lies outside the {n}×{n} table")
        x1, y1, x2, y2 = move
        cells = f"cells ({x1}, {y1}) and ({x2}, {y2})"
        return Fault("not_in_line", f"{cells} share neither a row nor a column")

    def unfinished(self, state: Table) -> str:
        n = len(state)
        wrong = state != sorted_table(n)
        if not (count := np.count_nonzero(wrong)):
            return ""
        cell = int(wrong.argmax())
        first = f"cell ({cell // n + 1}, {cell % n + 1}) holds {state.item(cell)}, not {cell + 1}"
        return f"{first}; {count} cells are wrong"

    def describe(self, words: Sequence[str]) -> str:
        return "cells ({}, {}) and ({}, {}) are swapped".format(*words)

    def ends(self, state: Table, move: Sequence[int]) -> tuple[Place | None, Place | None]:
        return (move[0], move[1]), (move[2], move[3])

    def wrong_places(self, state: Table) -> Table:
        return np.argwhere(state != sorted_table(len(state))) + 1

    def goal(self, n: int) -> Table:
        return sorted_table(n)


RULES = CorruptedOrder()
