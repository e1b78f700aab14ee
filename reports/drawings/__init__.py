"""Draws the figures of an input as SVG, which needs no script. A module for each layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from reports.drawings import cells, graphs, planes
from reports.drawings.canvas import Figure

_DRAW = {
    "tree": graphs.tree,
    "graph": graphs.graph,
    "digraph": graphs.graph,
    "grid": cells.grid,
    "array": cells.array,
    "intervals": planes.intervals,
    "points": planes.points,
    "polygon": planes.points,
}


@dataclass(frozen=True, slots=True)
class Drawing:
    kind: str
    title: str
    svg: Markup


def drawings_of(figures: Sequence[Mapping[str, Any]]) -> list[Drawing]:
    """Each figure is a `pipeline.model.figure.Figure`, as JSON. Illegible ones are left out."""
    return [
        Drawing(figure.kind, figure.title, canvas.svg(figure.title))
        for figure in (Figure(**each) for each in figures)
        if (canvas := _DRAW[figure.kind](figure))
    ]
