"""`reachable` for the cells of a grid."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Mask, Rows
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Violation
from generators.formats.model.terms import Expr, Ref, RuleCall, Text, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.rules.fitting import spelled
from generators.formats.rules.named import NamedRule
from generators.formats.rules.reaching import reached_from


class _Grids:
    """The cells of all the grids of one word, one after another."""

    def __init__(self, values: Values, word: Variable) -> None:
        words = values[word].tolist()
        self.codes = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        self.widths = np.array([*map(len, words)], np.intp)
        self.row = np.repeat(np.arange(len(words)), self.widths)
        self.column = np.arange(len(self.row)) - (self.widths.cumsum() - self.widths)[self.row]
        self.grid_of_row = values.owners[word.table.number]

    def neighbours(self, free: Mask) -> tuple[Rows, Rows]:
        """Each pair of free cells that share a side."""
        beside = np.flatnonzero(free[:-1] & free[1:] & (self.column[1:] > 0))
        width_below = np.append(self.widths[1:] * (np.diff(self.grid_of_row) == 0), 0)
        upper = np.flatnonzero(free & (self.column < width_below[self.row]))
        lower = upper + self.widths[self.row[upper]]
        return np.r_[beside, upper[free[lower]]], np.r_[beside + 1, lower[free[lower]]]

    def ways(self, starts: Rows, goals: Rows) -> Mask:
        """The cells from each goal along its row, and then along the column of its grid's start."""
        grids, rows = self.grid_of_row, np.arange(len(self.widths))
        start = np.zeros(grids.max() + 1, np.intp)
        start[grids[self.row[starts]]] = starts
        top, bottom = self.row[start], self.row[start]
        left, right = self.column[start][grids], self.column[start][grids]
        for widen, by_grid, by_row in ((np.minimum, top, left), (np.maximum, bottom, right)):
            widen.at(by_grid, grids[self.row[goals]], self.row[goals])
            widen.at(by_row, self.row[goals], self.column[goals])
        passed = (top[grids] <= rows) & (rows <= bottom[grids])
        along = (left[self.row] <= self.column) & (self.column <= right[self.row])
        return np.asarray(passed[self.row] & along)


class ReachableCells(NamedRule):
    """`reachable(row, "S", "T")`: every T from an S, by steps to the four sides."""

    spelling = "reachable"

    def __init__(self, expr: Expr) -> None:
        assert isinstance(expr, RuleCall)
        super().__init__(replace(expr, args=expr.args[:1]))
        assert isinstance(self.last, Word)
        letters, given = self.last.letters, expr.args[1:]
        texts = [each.value for each in given if isinstance(each, Text)]
        if len(texts) != len(given) or [*map(len, texts[:2])] != [1, 1]:
            cause = f'give two letters in quotes, as in reachable({self.last.name}, "S", "T")'
            raise FormatError(expr.place, cause)
        self.start, self.goal, self.walls = [*texts, "#"][:3]
        if foreign := set(self.start + self.goal + self.walls) - set(letters + self.last.ruled_out):
            advice = (
                "" if given[2:] or "#" not in foreign else "; give the walls as a fourth argument"
            )
            cause = f'"{min(foreign)}" is not a letter of {self.last.name}{advice}'
            raise FormatError(expr.place, cause)
        others = [each for each in letters if each not in self.walls]
        if not self.walls or not {self.start, self.goal} <= set(others):
            raise FormatError(expr.place, "the walls must be other letters than those two")
        self.floor = min(
            others, key=lambda each: (each not in ".0", each in (self.start, self.goal))
        )

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        first = expr.parts[0] if super().recognises(expr) else None
        return isinstance(first, Ref) and isinstance(first.variable, Word)

    def check(self, parsed: Format, values: Values) -> Violation:
        grid = _Grids(values, self.last)
        bad = np.zeros(values.rows(self.table), bool)
        bad[grid.row[self._missed(grid)]] = True
        cause = f'has a "{self.goal}" that cannot be reached from "{self.start}"'
        return Violation(self.table, bad, cause)

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        assert self.table.parent
        rows = code.listed(self.table, [code.held(self.last, code.at(self.table))])
        letters = f"{self.start!r}, {self.goal!r}, {self.walls!r}"
        yield Check(self.table.parent, f"is_reachable_in_grid({rows}, {letters})")

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Walls up floor that is cut off. To any other goal it breaks through the walls."""
        grid = _Grids(values, self.last)
        if not (missed := self._missed(grid)).any():
            return
        codes = grid.codes.copy()
        if self.goal == self.floor:
            codes[missed] = ord(self.walls[0])
        else:
            way = grid.ways(np.flatnonzero(codes == ord(self.start)), np.flatnonzero(missed))
            codes[way & self._is_wall(grid)] = ord(self.floor)
        values[self.last] = spelled(codes, grid.widths)

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return ()

    def _is_wall(self, grid: _Grids) -> Mask:
        return np.isin(grid.codes, [*map(ord, self.walls)])

    def _missed(self, grid: _Grids) -> Mask:
        a, b = grid.neighbours(~self._is_wall(grid))
        starts = np.flatnonzero(grid.codes == ord(self.start))
        reached = reached_from(a, b, starts, len(grid.codes), directed=False)
        return np.asarray((grid.codes == ord(self.goal)) & ~reached)
