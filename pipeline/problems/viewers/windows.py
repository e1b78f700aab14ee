"""Chooses the rows and columns of a large state that a picture shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice

from pipeline.model.trace import Cell

Place = tuple[int, int]
"""A row and a column of the whole state, from 1."""


@dataclass(frozen=True, slots=True)
class Window:
    rows: tuple[int, ...]
    columns: tuple[int, ...]

    def cell(self, place: Place | None) -> Cell | None:
        """None outside the window."""
        if place and place[0] in self.rows and place[1] in self.columns:
            return self.rows.index(place[0]), self.columns.index(place[1])
        return None


@dataclass(frozen=True, slots=True)
class Viewport:
    """The rows and columns of a whole state, and the most of each that a picture holds."""

    shape: tuple[int, int]
    most: tuple[int, int]

    def around(self, places: Sequence[Place]) -> Window:
        """Holds the first places for certain, and then their neighbours."""
        rows, columns = (
            _lines([place[axis] for place in places], self.shape[axis], self.most[axis])
            for axis in (0, 1)
        )
        return Window(rows, columns)

    def follow(self, main: Window, moves: Sequence[Sequence[Place]]) -> list[Window]:
        """A window for each move, given its places. It shifts only when it has to."""
        windows = [main]
        for places in moves:
            real = [p for p in places if 1 <= p[0] <= self.shape[0] and 1 <= p[1] <= self.shape[1]]
            holding = (w for w in (main, windows[-1]) if all(map(w.cell, real)))
            windows.append(next(holding, None) or self.around(real))
        return windows[1:]


def _lines(wanted: Sequence[int], total: int, most: int) -> tuple[int, ...]:
    """Up to `most` of 1 to `total`: the wanted ones that exist, and then their neighbours."""
    centres = [line for line in wanted if 1 <= line <= total] or [1]
    around = ((c - far, c + far) for far in range(most) for c in centres)
    nearest = dict.fromkeys(line for line in chain.from_iterable(around) if 1 <= line <= total)
    return tuple(sorted(islice(nearest, most)))
