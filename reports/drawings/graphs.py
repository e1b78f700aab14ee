"""Trees and graphs, with their weights. NetworkX places the vertices of a graph.

Each weight lies on its own edge and on no other, and no edge passes under another vertex. A graph
is spread out until that holds, and is left out if it never does.
"""

import cmath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reports.drawings.canvas import NARROW_PX, Box, Canvas, Figure, extent, text_box, text_width

_RADIUS = 13
_WIDEST_PX = 1100
_SPREADS = [1.2**step for step in range(9)]
_STEPS = np.linspace(0, 1, 201)[:, None]
_BEZIER = np.array([1, 3, 3, 1]) * _STEPS ** np.arange(4) * (1 - _STEPS) ** np.arange(3, -1, -1)
_MIDDLE_FIRST = sorted(range(20, 181, 8), key=lambda step: abs(step - 100))

Places = Mapping[str, complex]
Curve = Sequence[complex]
"""The four points of a cubic Bézier curve."""
Points = NDArray[np.complex128]


def tree(figure: Figure) -> Canvas | None:
    """Hangs from its first vertex, or grows from it to the right if that is more compact."""
    import networkx as nx

    whole = _graph(figure)
    if len(figure.rows) != len(whole) - 1 or not nx.is_connected(whole):
        return graph(figure)
    root = next(iter(whole))
    children, depths = nx.dfs_successors(whole, root), nx.shortest_path_length(whole, root)
    slots: dict[str, float] = {}
    leaves = 0
    for vertex in nx.dfs_postorder_nodes(whole, root):
        if below := children.get(vertex):
            slots[vertex] = (slots[below[0]] + slots[below[-1]]) / 2
        else:
            slots[vertex], leaves = leaves, leaves + 1
    vertex_px, weight_px = _widths(figure)
    # Each edge turns, and then runs straight through its weight to the child.
    tall_px, wide_px = (22, weight_px + 14) if weight_px else (0, 0)
    downward = 1j, max(vertex_px, weight_px) + 14, _RADIUS, tall_px
    sideways = 1, 32j, vertex_px / 2, wide_px
    canvases = []
    for forward, pitch, radius_px, room_px in (downward, sideways):
        turn_px, straight_px = radius_px + 28, room_px + radius_px + 2
        level = forward * (turn_px + straight_px)
        places = {vertex: slots[vertex] * pitch + depths[vertex] * level for vertex in whole}
        canvases.append(canvas := Canvas())
        for edge in figure.rows:
            start, end = (places[vertex] for vertex in sorted(edge[:2], key=depths.get))
            knee, bend = end - forward * straight_px, forward * turn_px / 2
            canvas.path("MC  L", [start, start + 2 * bend, knee - bend, knee, end], "edge")
            if weight := " ".join(edge[2:]):
                _weigh(canvas, knee + forward * room_px / 2, weight)
        _draw_vertices(canvas, places)
    return min(canvases, key=lambda each: _bulk(each.size))


def graph(figure: Figure) -> Canvas | None:
    vertex_px, weight_px = _widths(figure)
    unit = complex(vertex_px + weight_px + 30, 72 if weight_px else 56)

    def stretched(point: complex, spread: float) -> complex:
        return complex(point.real * unit.real, point.imag * unit.imag) * spread

    for layout in _layouts(_graph(figure)):
        turned = {vertex: at * 1j for vertex, at in layout.items()}
        tries = [
            (extent([stretched(at, spread) for at in places.values()]), places, spread)
            for spread in _SPREADS
            for places in (layout, turned)
        ]
        for size, places, spread in sorted(tries, key=lambda each: _bulk(each[0])):
            curves = [[stretched(p, spread) for p in each] for each in _curves(figure, places)]
            places = {vertex: stretched(at, spread) for vertex, at in places.items()}
            if size.real <= _WIDEST_PX and (canvas := _legible(figure, places, curves)):
                return canvas
    return None


def _graph(figure: Figure) -> Any:
    import networkx as nx

    made: Any = nx.Graph()
    made.add_nodes_from(figure.vertices)
    made.add_edges_from((u, v) for u, v, *_ in figure.rows)
    return made


def _layouts(whole: Any) -> Iterator[Places]:
    """Kamada and Kawai's, lying flat, and then a circle. Neighbours are about 1 apart."""
    import networkx as nx

    joined, hub = whole.copy(), ""
    if not nx.is_connected(whole):  # An unseen vertex keeps the parts together.
        joined.add_edges_from((hub, min(part)) for part in nx.connected_components(whole))
    found = nx.kamada_kawai_layout(joined)
    places = {vertex: complex(*found[vertex]) for vertex in joined}
    lengths = [abs(places[u] - places[v]) for u, v in joined.edges if u != v] or [1]
    slant = cmath.phase(sum(at**2 for at in places.values())) / 2
    yield {v: places[v] / cmath.rect(sum(lengths) / len(lengths), slant) for v in whole}
    circle = nx.circular_layout(list(nx.dfs_preorder_nodes(whole)), max(1, len(whole) / 7))
    yield {vertex: complex(*at) for vertex, at in circle.items()}


def _curves(figure: Figure, places: Places) -> Iterator[Curve]:
    """Parallel edges bend apart, and loops point away from their vertex's other edges."""
    pairs = [(min(edge[:2]), max(edge[:2])) for edge in figure.rows]
    counts, seen = Counter(pairs), Counter[tuple[str, str]]()
    for (u, v, *_), pair in zip(figure.rows, pairs, strict=True):
        a, b = places[u], places[v]
        if u == v:
            others = [places[w] - a for each in counts if u in each for w in each if w != u]
            out = _widest_gap(others) * (0.9 + 0.45 * seen[pair])
            yield a, a + out * (1 - 0.7j), a + out * (1 + 0.7j), a
        else:
            across = 1j * cmath.rect(0.5, cmath.phase(places[pair[1]] - places[pair[0]]))
            aside = across * (seen[pair] - (counts[pair] - 1) / 2)
            yield a, a + (b - a) / 3 + aside, b - (b - a) / 3 + aside, b
        seen[pair] += 1


def _legible(figure: Figure, places: Places, curves: Sequence[Curve]) -> Canvas | None:
    canvas, edges = Canvas(), figure.rows
    lines: Points = np.array(curves, complex).reshape(-1, 4) @ _BEZIER.T
    pills = {vertex: _pill(vertex, at) for vertex, at in places.items()}
    for vertex, pill in pills.items():
        foreign = lines[[i for i, edge in enumerate(edges) if vertex not in edge[:2]]]
        others = (other for other in pills.values() if other is not pill)
        if _touches(foreign, pill) or any(map(_grown(pill, 4).meets, others)):
            return None
    for edge, curve, line in zip(edges, curves, lines, strict=True):
        canvas.path("MC  ", curve, "edge")
        if figure.kind == "digraph":
            _draw_head(canvas, line, pills[edge[1]])

    def is_clear(box: Box, foreign: Points) -> bool:
        leaves_heads = not any(map(_grown(box, 9).meets, pills.values()))
        return leaves_heads and canvas.is_free(_grown(box, 1)) and not _touches(foreign, box)

    for i, edge in enumerate(edges):
        if weight := " ".join(edge[2:]):
            foreign = np.delete(lines, i, axis=0)
            boxes = (_gap(complex(at), weight) for at in lines[i, _MIDDLE_FIRST])
            if not (box := next((each for each in boxes if is_clear(each, foreign)), None)):
                return None
            _weigh(canvas, box.centre, weight)
    _draw_vertices(canvas, places)
    return canvas


def _draw_head(canvas: Canvas, line: Points, target: Box) -> None:
    """At the rim of the vertex, which hides the rest of the line."""
    gaps = line - target.centre
    beyond = np.maximum(abs(gaps.real) - (target.size.real / 2 - _RADIUS), 0)
    last = np.flatnonzero(np.hypot(beyond, gaps.imag) > _RADIUS)[-1]
    tip = complex(line[last + 1])
    backward = cmath.phase(line[last - 1] - tip)
    left, right = (tip + cmath.rect(10, backward + turn) for turn in (0.4, -0.4))
    canvas.path("MLL", [left, tip, right], "head")


def _weigh(canvas: Canvas, at: complex, weight: str) -> None:
    canvas.box(_gap(at, weight), "gap")
    canvas.text(at, weight, "weight")


def _gap(at: complex, weight: str) -> Box:
    """The edge stops short of its weight, so as not to be read as a minus."""
    return Box(at, text_box(at, weight).size + 8)


def _draw_vertices(canvas: Canvas, places: Places) -> None:
    for vertex, at in places.items():
        canvas.box(_pill(vertex, at), "vertex", _RADIUS)
        canvas.text(at, vertex)


def _pill(vertex: str, at: complex) -> Box:
    return Box(at, complex(max(2 * _RADIUS, text_width([vertex]) + 10), 2 * _RADIUS))


def _widths(figure: Figure) -> tuple[float, float]:
    """Of the widest vertex and of the widest weight."""
    names = [*figure.vertices, *(vertex for edge in figure.rows for vertex in edge[:2])]
    vertex_px = max(_pill(name, 0).size.real for name in names)
    return vertex_px, text_width(" ".join(edge[2:]) for edge in figure.rows)


def _bulk(size: complex) -> float:
    """Width costs more than height. All small pictures are equally good."""
    return max(size.real, size.imag * 2 / 3, NARROW_PX * 3 / 4)


def _widest_gap(taken: Sequence[complex]) -> complex:
    directions = [-1j * cmath.rect(1, i * cmath.pi / 4) for i in range(8)]
    used = [cmath.rect(1, cmath.phase(each)) for each in taken]
    return max(directions, key=lambda one: min((abs(one - each) for each in used), default=0))


def _grown(box: Box, by_px: float) -> Box:
    return Box(box.centre, box.size + 2 * complex(by_px, by_px))


def _touches(points: Points, box: Box) -> bool:
    gaps, reach = points - box.centre, _grown(box, 3).size / 2
    return bool(np.any((abs(gaps.real) < reach.real) & (abs(gaps.imag) < reach.imag)))
