"""Trees and graphs, with their weights. NetworkX places the vertices of a graph."""

import cmath
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from reports.drawings.canvas import CHAR_WIDTH, Canvas, Rows

_RADIUS = 13
_LEVEL = 58
_WRAP = 520

Places = dict[str, complex]


def tree(edges: Rows, vertices: Sequence[str]) -> Canvas:
    """Hangs from its first vertex. Edges that make no tree are drawn as a graph."""
    import networkx as nx

    whole = _graph(edges, vertices)
    if len(edges) != len(whole) - 1 or not nx.is_connected(whole):
        return graph(edges, vertices)
    root = next(iter(whole))
    children, pitch = nx.dfs_successors(whole, root), _pitch(edges, whole)
    depths = nx.shortest_path_length(whole, root)
    places: Places = {}
    leaves = 0
    for vertex in nx.dfs_postorder_nodes(whole, root):
        if below := children.get(vertex):
            x = (places[below[0]].real + places[below[-1]].real) / 2
        else:
            x, leaves = leaves * pitch, leaves + 1
        places[vertex] = complex(x, depths[vertex] * _LEVEL)
    if max(depths.values()) > max(6, 2 * leaves):  # Nearly a path, which reads better lying down.
        stretch = (pitch + _RADIUS) / _LEVEL
        places = {v: complex(p.imag * stretch, p.real * 46 / pitch) for v, p in places.items()}
    return _draw(edges, places, directed=False)


def graph(edges: Rows, vertices: Sequence[str], directed: bool = False) -> Canvas:
    """The connected parts stand side by side."""
    import networkx as nx

    whole = _graph(edges, vertices)
    pitch = _pitch(edges, whole) + 2 * _RADIUS
    places: Places = {}
    corner, bottom = 0j, 0.0
    for names in sorted(nx.connected_components(whole), key=len, reverse=True):
        own = [edge for edge in edges if edge[0] in names]
        # Made anew in the input's order: that of a set changes from process to process.
        part = _part(_graph(own, [vertex for vertex in whole if vertex in names]))
        left, top = min(p.real for p in part.values()), min(p.imag for p in part.values())
        # Many edges need more room, and more so with weights on them.
        room = max(1, len(own) / len(names)) ** (0.8 if own and own[0][2:] else 0.3)
        part = {v: (p - complex(left, top)) * pitch * min(room, 2.5) for v, p in part.items()}
        width = max(p.real for p in part.values())
        if corner.real and corner.real + width > _WRAP:
            corner = 1j * (bottom + _LEVEL + _RADIUS)
        places |= {v: p + corner for v, p in part.items()}
        corner += width + pitch * 0.8
        bottom = max(p.imag for p in places.values())
    return _draw(edges, places, directed)


def digraph(edges: Rows, vertices: Sequence[str]) -> Canvas:
    return graph(edges, vertices, directed=True)


def _graph(edges: Rows, vertices: Sequence[str]) -> Any:
    import networkx as nx

    made: Any = nx.Graph()
    made.add_nodes_from(vertices)
    made.add_edges_from((u, v) for u, v, *_ in edges)
    return made


def _pitch(edges: Rows, whole: Any) -> float:
    """Leaves room for the longest name or weight."""
    texts = [*whole, *(" ".join(edge[2:]) for edge in edges)]
    return max(44, max(map(len, texts)) * CHAR_WIDTH + 22)


def _part(part: Any) -> Places:
    """Kamada and Kawai's layout, with edges about 1 long; a circle if that hides something."""
    import networkx as nx

    if len(part) <= 2:
        return {vertex: complex(i) for i, vertex in enumerate(part)}
    places = {v: complex(*p) for v, p in nx.kamada_kawai_layout(part).items()}
    links = [(u, v) for u, v in part.edges if u != v]
    unit = sum(abs(places[u] - places[v]) for u, v in links) / len(links)
    clearance = min(
        *(abs(a - b) / 2 for a, b in combinations(places.values(), 2)),
        *(
            _distance(places[w], places[u], places[v])
            for u, v in links
            for w in part
            if w not in (u, v)
        ),
    )
    if clearance < unit / 10:
        turn = 2 * cmath.pi / len(part)
        order = nx.dfs_preorder_nodes(part, next(iter(part)))
        return {v: cmath.rect(max(1, 0.8 / turn), i * turn) for i, v in enumerate(order)}
    return {v: p / min(unit, 4 * clearance) for v, p in places.items()}


def _distance(point: complex, start: complex, end: complex) -> float:
    share = min(1, max(0, ((point - start) / (end - start or 1)).real))
    return abs(start + share * (end - start) - point)


def _draw(edges: Rows, places: Mapping[str, complex], directed: bool) -> Canvas:
    canvas, bundles = Canvas(), defaultdict(list)
    taken = list(places.values())
    for edge in edges:
        bundles[min(edge[:2]), max(edge[:2])].append(edge)
    for (first, second), bundle in bundles.items():
        for i, (u, v, *weights) in enumerate(bundle):
            a, b = places[u], places[v]
            if u == v:
                others = [places[w] for pair in bundles if u in pair for w in pair if w != u]
                out = _widest_gap(a, others) * (52 + 26 * i)
                bends = [a + out * (1 - 0.6j), a + out * (1 + 0.6j)]
            else:
                along = places[second] - places[first]
                aside = 1j * along / abs(along) * 28 * (i - (len(bundle) - 1) / 2)
                bends = [a + (b - a) * share + aside for share in (1 / 3, 2 / 3)]
            start, end = _rim(a, u, bends[0]), _rim(b, v, bends[1])
            canvas.path("MC  ", [start, *bends, end], "edge")
            if directed:
                back = (end - b) / abs(end - b) * 9
                barbs = [end + back * cmath.rect(1, turn) for turn in (0.4, -0.4)]
                canvas.path("MLL", [barbs[0], end, barbs[1]], "head")
            if weights:
                taken.append(_clearest([start, *bends, end], taken))
                canvas.text(taken[-1], " ".join(weights), "weight")
    for vertex, at in places.items():
        canvas.box(at, _width(vertex), 2 * _RADIUS, "vertex", _RADIUS)
        canvas.text(at, vertex)
    return canvas


def _widest_gap(centre: complex, others: Sequence[complex]) -> complex:
    """The direction from a vertex in which no edge leaves it."""
    directions = [-1j * cmath.rect(1, i * cmath.pi / 4) for i in range(8)]
    used = [cmath.rect(1, cmath.phase(other - centre)) for other in others]
    return max(directions, key=lambda one: min((abs(one - each) for each in used), default=0))


def _clearest(curve: Sequence[complex], taken: Sequence[complex]) -> complex:
    """A place near the middle of a cubic curve that is clear of vertices and other weights."""
    spots = []
    for t in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74):
        shares = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        spots.append(complex(sum(s * p for s, p in zip(shares, curve, strict=True))))
    return max(spots, key=lambda spot: min(20, *(abs(spot - other) for other in taken)))


def _width(vertex: str) -> float:
    return max(2 * _RADIUS, len(vertex) * CHAR_WIDTH + 10)


def _rim(centre: complex, vertex: str, toward: complex) -> complex:
    unit = cmath.rect(1, cmath.phase(toward - centre))
    return centre + unit / abs(complex(2 * unit.real / _width(vertex), unit.imag / _RADIUS))
