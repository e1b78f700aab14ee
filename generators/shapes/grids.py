"""Shapes for a grid. Given each cell's row and column and its grid's size, each gives the walls."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.shapes import Fills, shape

Walls = NDArray[np.bool_]


class Cells(NamedTuple):
    row: NDArray[np.intp]
    column: NDArray[np.intp]
    height: NDArray[np.intp]
    width: NDArray[np.intp]


@shape(Fills.GRID, worst=True)
def open_grid(cells: Cells, rng: Generator) -> Walls:
    """A grid with no wall, which a search must cover whole."""
    return cells.row < 0


@shape(Fills.GRID)
def scattered_walls(cells: Cells, rng: Generator) -> Walls:
    """Walls at random, from few to so many that the grid falls apart."""
    return rng.random(len(cells.row)) < pick(rng, (0.05, 0.15, 0.3, 0.3, 0.4, 0.6))


@shape(Fills.GRID, worst=True)
def winding_grid(cells: Cells, rng: Generator) -> Walls:
    """One corridor that winds from side to side, for the longest way and the deepest recursion."""
    row, column, width = pick(
        rng, ((cells.row, cells.column, cells.width), (cells.column, cells.row, cells.height))
    )
    return np.asarray((row % 2 == 1) & (column != np.where(row % 4 == 1, width - 1, 0)))


@shape(Fills.GRID)
def spiral_grid(cells: Cells, rng: Generator) -> Walls:
    """One corridor that spirals in to the middle."""
    row, column, height, width = cells
    ring = np.minimum(np.minimum(row, height - 1 - row), np.minimum(column, width - 1 - column))
    return np.asarray((ring % 2 == 1) ^ ((row == ring + 1) & (column == ring)))


@shape(Fills.GRID)
def checkered_grid(cells: Cells, rng: Generator) -> Walls:
    """A chessboard, with the most separate regions."""
    return np.asarray((cells.row + cells.column) % 2 == pick(rng, (0, 1, 1)))
