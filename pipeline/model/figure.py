"""A part of an input as something to draw."""

from dataclasses import dataclass
from typing import Literal

FigureKind = Literal["tree", "graph", "digraph", "grid", "intervals", "points", "polygon", "array"]


@dataclass(frozen=True, slots=True)
class Figure:
    """Holds the input's own tokens. May be of any size: only small ones are kept."""

    kind: FigureKind
    title: str
    """Such as "test 2: edges u v w"."""
    rows: tuple[tuple[str, ...], ...]
    """An edge as (u, v, *weights), a row of a grid as its cells, an interval as (l, r, *more),
    a point or a polygon's vertex as (x, y, *more), or an array as one row."""
    vertices: tuple[str, ...] = ()
    """For a tree or a graph, all of them."""
    first_row: int = 1
    first_column: int = 1
    """The numbers from which rows and columns are counted."""
