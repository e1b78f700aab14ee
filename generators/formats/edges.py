"""Fits a shape of graph to a format: its rules, its count of edges, its labels and its order."""

import numpy as np
from numpy.random import Generator

from generators.chance import pick
from generators.formats.bounds import allows_loops
from generators.formats.model import Graph, Kind, Variable, apply, of
from generators.formats.roles import Roles
from generators.formats.values import Values
from generators.shapes import Shape, graphs, trees
from generators.shapes.graphs import Drawing, Edges, Wanted

_DIFFERENT = 30
"""Of many tests of one size, the later ones repeat the graphs of these."""
_HEAVIEST = 1 << 40
_BY_CHANCE = (
    *[graphs.random_graph] * 4,
    graphs.sparse_graph,
    graphs.long_graph,
    graphs.disconnected,
    graphs.loops_and_parallel_edges,
)


def weights_of(graph: Graph, roles: Roles) -> list[Variable]:
    """The numbers that follow the ends on an edge's line."""
    last = max(graph.ends, key=lambda each: each.number)
    return [
        each
        for each in roles.values
        if each.place.line == last.place.line and each.number > last.number
    ]


def draw_edges(
    roles: Roles, graph: Graph, values: Values, shape: Shape | None, rng: Generator
) -> dict[Variable, Edges]:
    """The columns of the ends, and of the weights if the shape cares about them."""
    table = graph.ends[0].table
    parent = table.parent or table
    lows, highs = (
        values.whole(values.evaluate(each, parent), parent) for each in (graph.low, graph.high)
    )
    weights = weights_of(graph, roles)[:1]
    heaviest = int(min(weights[0].most - max(weights[0].least, 1), _HEAVIEST)) if weights else 0
    made: dict[tuple[int, int], list[Drawing]] = {}
    drawings = []
    # Among queries of several kinds, only some rows are edges.
    rows = np.flatnonzero(
        values.whole(values.present(apply("-", *map(of, graph.ends)), table), table)
    )
    owners = values.owners[table.number]
    counts = np.bincount(owners[rows], minlength=len(lows))
    for key in zip((highs - lows + 1).tolist(), counts.tolist(), strict=True):
        alike = made.setdefault(key, [])
        if len(alike) < _DIFFERENT:
            alike.append(
                _one(roles, graph, Wanted(max(key[0], 1), key[1], max(heaviest, 0)), shape, rng)
            )
        drawings.append(alike[-1] if len(alike) < _DIFFERENT else pick(rng, alike))
    edges = np.zeros((len(owners), 2), np.int64)
    edges[rows] = np.concatenate([each.edges for each in drawings])
    columns = {end: edges[:, side] + lows[owners] for side, end in enumerate(graph.ends)}
    own = [each.weights for each in drawings if each.weights is not None]
    if weights and len(own) == len(drawings):
        above = np.zeros(len(owners), np.int64)
        above[rows] = np.concatenate(own)
        columns[weights[0]] = (above + int(max(weights[0].least, 1))) * 10 ** weights[0].decimals
    return columns


def _one(
    roles: Roles, graph: Graph, wanted: Wanted, shape: Shape | None, rng: Generator
) -> Drawing:
    n, m, _ = wanted
    if not m or n == 1:
        return Drawing(np.zeros((m, 2), np.int64))
    if "tree" in graph.rules and shape not in trees.SHAPES:
        shape = pick(rng, (trees.random_tree, pick(rng, trees.SHAPES)))
    shape = shape or pick(rng, _BY_CHANCE)
    if shape in trees.SHAPES:
        drawing = Drawing(
            graphs.of_parents(shape(min(n, m + 1), rng)), add_near=shape is not trees.random_tree
        )
    else:
        drawing = shape(wanted, rng)
    edges, weights = _fitted(drawing, wanted, graph, allows_loops(graph, roles.format), rng)
    first, second = graph.ends
    if Kind.INDEX in (first.kind, second.kind):
        return Drawing(_by_index(edges, n, graph, rng))
    if drawing.weights is None:
        weights = None
        if "acyclic" not in graph.rules:  # The edges may be directed, and then some lead back.
            turned = rng.random(m) < pick(
                rng,
                (0, 0, 0.5, 0.5, 1) if graph.rules - {"distinct"} or n < 50 else (0, 0, 0, 0.5, 1),
            )
            edges = np.where(turned[:, None], edges[:, ::-1], edges)
    if (labelling := pick(rng, (0, 0, 1, 1, 2 if weights is None else 1))) and n <= 4 * m + 100:
        labels = np.arange(n)
        rng.shuffle(labels if labelling == 2 else labels[1:-1])
        edges = labels[edges]
    if any(first in bound.variables for bound in second.lows):
        edges = np.sort(edges)
    elif any(first in bound.variables for bound in second.highs):
        edges = np.sort(edges)[:, ::-1]
    order = pick(rng, (np.arange(m), np.arange(m), np.arange(m)[::-1], rng.permutation(m)))
    return Drawing(edges[order], None if weights is None else weights[order])


def _fitted(
    drawing: Drawing, wanted: Wanted, graph: Graph, loops: bool, rng: Generator
) -> tuple[Edges, Edges | None]:
    """Exactly m edges, with their weights, that keep the graph's rules as far as there is room."""
    n, m, heaviest = wanted
    parts = [drawing.edges]
    if "connected" in graph.rules and drawing.weights is None and not _spans(drawing.edges[:m], n):
        parts.insert(
            0, graphs.of_parents((trees.path if drawing.add_near else trees.random_tree)(n, rng))
        )
    elif "connected" in graph.rules:
        alone = np.setdiff1d(np.arange(1, n), drawing.edges)
        parts.append(np.column_stack([alone - 1, alone]))
    parts += [] if drawing.add_near else [graphs.random_edges(n, m, rng)]
    edges = np.concatenate([*parts, graphs.near_edges(n, 2 * m)])
    weights = np.full(len(edges), heaviest)
    if drawing.weights is not None:
        weights[: len(drawing.weights)] = drawing.weights
    kept = np.flatnonzero((np.maximum(*edges.T) < n) & (loops | (edges[:, 0] != edges[:, 1])))
    if graph.rules & {"simple", "distinct", "acyclic"}:
        ordered = np.sort(edges[kept])
        edges[kept] = ordered if "acyclic" in graph.rules else edges[kept]
        if graph.rules & {"simple", "distinct"}:
            kept = kept[np.sort(np.unique(ordered[:, 0] * n + ordered[:, 1], return_index=True)[1])]
    if len(kept) < m and "distinct" in graph.rules:
        back, rings = edges[kept, ::-1], np.arange(n).repeat(2).reshape(n, 2)
        every = np.concatenate([edges[kept], back[back[:, 0] != back[:, 1]], rings])
        every = every[np.sort(np.unique(every[:, 0] * n + every[:, 1], return_index=True)[1])]
        return np.resize(every, (m, 2)), None
    kept = np.resize(kept, m)
    return edges[kept], weights[kept]


def _spans(edges: Edges, n: int) -> bool:
    """A quick sign that the edges connect all: each vertex but 0 has one from a lower vertex."""
    return len(np.unique(edges[edges[:, 0] < edges[:, 1], 1])) == n - 1


def _by_index(edges: Edges, n: int, graph: Graph, rng: Generator) -> Edges:
    """For `tree(i, p)`: a row for each vertex but the root, in order."""
    side = [end.kind for end in graph.ends].index(Kind.INDEX)
    labels = np.arange(n)
    if not any(graph.ends[side] in bound.variables for bound in graph.ends[1 - side].highs):
        rng.shuffle(labels[1:])
    edges = labels[edges]
    return edges[edges[:, 1].argsort()][:, :: -1 if side == 0 else 1]
