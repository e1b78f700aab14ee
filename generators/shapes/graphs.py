"""Shapes for a graph on the vertices 0 to n - 1, and the known attacks on shortest paths.

Edges lead from the lower vertex to the higher, so they make no cycle if they are directed. The
first edges span the graph where they can. Searches are taken to start at 0 and to end at n - 1.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.shapes import SHAPES, Counts, Fills, Trait, shape, trees
from generators.shapes.slots import Numbers

Edges = NDArray[np.int64]
"""A row for each edge."""
_QUEUES = r"\b(?i:queue|deque|spfa)\b|LinkedList|ArrayDeque"


class Wanted(NamedTuple):
    n: int
    m: int
    heaviest: int
    """How far the weights may go above their least."""

    @property
    def spare(self) -> int:
        """The edges that a tree leaves over. With too few for one, a third of them."""
        return self.m - self.n + 1 if self.m >= self.n - 1 else self.m // 3


class Drawing(NamedTuple):
    """It may have too many edges or too few: they are cut, or more are added."""

    edges: Edges
    weights: NDArray[np.int64] | None = None
    """Above the least weight. Edges that are added get the greatest."""
    add_near: bool = False
    """Added edges join close vertices, so that distances stay long."""

    def rows(self, rows: NDArray[np.intp]) -> "Drawing":
        weights = None if self.weights is None else self.weights[rows[rows < len(self.weights)]]
        return Drawing(self.edges[rows], weights, self.add_near)

    def led_by(self, leading: Edges, wanted: Wanted) -> "Drawing":
        """With these edges first, so that they are not cut. Those that it lacks are added."""
        edges, own = np.concatenate([self.edges, leading]), len(self.edges)
        codes = edges[:, 0] * wanted.n + edges[:, 1]
        known, first = np.unique(codes, return_index=True)
        leads = np.zeros(len(edges), bool)
        leads[first[known.searchsorted(codes[own:])]] = True
        weights = self.weights
        if weights is not None:
            weights = np.r_[weights, np.full(len(edges) - len(weights), wanted.heaviest)]
        order = np.r_[np.flatnonzero(leads), np.flatnonzero(~leads[:own])]
        return Drawing(edges, weights, self.add_near).rows(order)


def first_edges_in(edges: Edges) -> NDArray[np.intp]:
    """For each vertex that has one, the row of the first edge to it from a lower vertex."""
    rising = np.flatnonzero(edges[:, 0] < edges[:, 1])
    return rising[np.unique(edges[rising, 1], return_index=True)[1]]


def of_parents(parents: trees.Parents) -> Edges:
    return np.column_stack([parents, np.arange(1, len(parents) + 1)])


def random_edges(n: int, count: int, rng: Generator) -> Edges:
    """None is a loop, and some may be equal."""
    first = rng.integers(n, size=count)
    second = (first + 1 + rng.integers(max(1, n - 1), size=count)) % n
    return np.column_stack([np.minimum(first, second), np.maximum(first, second)])


def near_edges(n: int, count: int) -> Edges:
    """All the edges between neighbours, then all that pass over one vertex, and so on."""
    bands = []
    for gap in range(1, n):
        if count <= 0:
            break
        first = np.arange(min(n - gap, count))
        bands.append(np.column_stack([first, first + gap]))
        count -= len(first)
    return np.concatenate(bands) if bands else np.zeros((0, 2), np.int64)


@shape(Fills.GRAPH)
def random_graph(wanted: Wanted, rng: Generator) -> Drawing:
    """Edges between any two vertices."""
    return Drawing(random_edges(wanted.n, wanted.m, rng))


@shape(Fills.GRAPH, counts=Counts.SPARSE)
def sparse_graph(wanted: Wanted, rng: Generator) -> Drawing:
    """A tree, and hardly any more edges."""
    return Drawing(of_parents(pick(rng, SHAPES[Fills.TREE])(wanted.n, rng)))


@shape(Fills.GRAPH, counts=Counts.COMPLETE, worst=True)
def dense_graph(wanted: Wanted, rng: Generator) -> Drawing:
    """Every two vertices are joined, on as many vertices as that allows."""
    return Drawing(near_edges(wanted.n, wanted.m))


@shape(Fills.GRAPH, counts=Counts.TWO_SIDES, ruled_out_by=Trait.BIPARTITE, worst=True)
def complete_bipartite(wanted: Wanted, rng: Generator) -> Drawing:
    """Each vertex of one half is joined to all of the other: the most edges with no triangle."""
    left = wanted.n // 2
    right, first = np.divmod(np.arange(min(wanted.m, left * (wanted.n - left))), max(left, 1))
    return Drawing(np.column_stack([first, left + right]))


@shape(Fills.GRAPH, worst=True)
def long_graph(wanted: Wanted, rng: Generator) -> Drawing:
    """A path with short cuts over one vertex or a few: very many long ways through."""
    return Drawing(near_edges(wanted.n, wanted.m))


@shape(Fills.GRAPH, worst=True)
def layered_graph(wanted: Wanted, rng: Generator) -> Drawing:
    """Layers, each joined to all of the next, so that the number of shortest ways explodes."""
    n, m, _ = wanted
    width = max(2, min(m // max(n, 1) + pick(rng, (0, 1)), math.isqrt(n)))
    head = np.repeat(np.arange(1, max(n - 1, 1)), width)
    tail = np.maximum(((head - 1) // width - 1) * width + 1 + np.arange(len(head)) % width, 0)
    edges = np.column_stack([tail, head])[: max(0, m - width)]
    reached = edges[-1, 1] if len(edges) else 0
    last = np.arange(max(0, reached - width) + 1, reached + 1) if reached else np.zeros(1, np.int64)
    to_end = np.column_stack([last, np.full_like(last, n - 1)])
    return Drawing(np.concatenate([edges, to_end]), add_near=True)


@shape(Fills.GRAPH, counts=Counts.SPARSE, ruled_out_by=Trait.ACYCLIC)
def cycle(wanted: Wanted, rng: Generator) -> Drawing:
    """One ring through all the vertices."""
    return Drawing(np.concatenate([near_edges(wanted.n, wanted.n - 1), [[wanted.n - 1, 0]]]))


@shape(Fills.GRAPH, ruled_out_by=Trait.CONNECTED)
def disconnected(wanted: Wanted, rng: Generator) -> Drawing:
    """Two parts or many, some of them single vertices."""
    n, m, _ = wanted
    size = max(2, pick(rng, (n - 1, (n + 1) // 2, n // 3, 2, 3)))
    part = rng.integers(max(1, n // size), size=2 * m)
    edges = random_edges(size, 2 * m, rng) + part[:, None] * size
    return Drawing(edges[edges[:, 1] < n], add_near=True)


@shape(Fills.GRAPH, ruled_out_by=Trait.BIPARTITE)
def cliques(wanted: Wanted, rng: Generator) -> Drawing:
    """Groups in which all know each other, and nobody else."""
    n, m, _ = wanted
    largest = pick(rng, (n, n, 2 + 2 * m // n, 3 + 2 * m // n, 2 * (2 + m // n)))
    groups, first = [np.zeros((0, 2), np.int64)], 0
    while m and first + 1 < n:
        size = min(largest, n - first, (1 + math.isqrt(1 + 8 * m)) // 2)
        edges = near_edges(size, size * (size - 1) // 2)
        starts = first + size * np.arange(min(m // len(edges), (n - first) // size))
        groups.append((starts[:, None, None] + edges).reshape(-1, 2))
        first, m = first + size * len(starts), m - len(groups[-1])
    return Drawing(np.concatenate(groups))


@shape(Fills.GRAPH, ruled_out_by=Trait.NO_LOOPS | Trait.NO_REPEATS)
def loops_and_parallel_edges(wanted: Wanted, rng: Generator) -> Drawing:
    """Each edge several times, and loops where they are allowed."""
    n, m, _ = wanted
    few = np.concatenate([near_edges(n, min(n - 1, m // 2)), random_edges(n, 1 + m // 8, rng)])
    again = few[rng.integers(len(few), size=m)]
    loops = rng.random(m) < 0.3
    again[loops, 1] = again[loops, 0]
    return Drawing(np.concatenate([few, again]))


@shape(Fills.GRAPH, least_room=100, worst=True, victims=_QUEUES)
def against_spfa(wanted: Wanted, rng: Generator) -> Drawing:
    """A narrow grid, cheap across and dear along, on which SPFA corrects itself again and again."""
    n, m, heaviest = wanted
    width = 8
    cells = np.arange(max(2, min(n - 1, m // 3)))
    across = cells[(cells % width != width - 1) & (cells + 1 < len(cells))]
    along = cells[:-width]
    cheap = np.column_stack([across, across + 1])
    dear = np.column_stack([along, along + width])
    edges = np.concatenate([cheap, cheap[:, ::-1], dear, [[cells[-1], n - 1]]])
    costs = rng.integers(heaviest + 1, size=len(dear))
    weights = np.concatenate([np.zeros(2 * len(cheap), np.int64), costs, [heaviest]])
    return Drawing(edges, weights, add_near=True)


@shape(Fills.GRAPH, least_room=100, worst=True, victims=f"(?i:heap|priority)|{_QUEUES}")
def against_dijkstra(wanted: Wanted, rng: Generator) -> Drawing:
    """A vertex with very many edges is reached ever more cheaply, so stale entries cost n²."""
    n, m, heaviest = wanted
    hub = max(1, min(n // 2, m // 4, heaviest // 3))
    steps, leaves = np.arange(hub), np.arange(hub + 1, n - 1)[: max(0, m - 2 * hub)]
    to_hub = np.column_stack([steps, np.full_like(steps, hub)])
    from_hub = np.column_stack([np.full_like(leaves, hub), leaves])
    edges = np.concatenate([near_edges(hub, hub - 1), to_hub, [[hub, n - 1]], from_hub])
    falling = min(heaviest // hub, 1000) * (hub - steps)
    weights = np.concatenate([np.zeros_like(steps[1:]), falling, [heaviest], np.zeros_like(leaves)])
    return Drawing(edges, weights, add_near=True)


@shape(Fills.GRAPH, least_room=1000, worst=True, victims="(?i:deque|LinkedList)")
def against_ordered_spfa(wanted: Wanted, rng: Generator) -> Drawing:
    """The same for an SPFA that puts small labels first, or large ones last.

    A cheap dead end at each step takes the front of the queue, so that the path waits behind the
    hub. A far vertex keeps the mean of the queue above the hub's label.
    """
    n, m, heaviest = wanted
    hub = max(1, min(n // 4, m // 6, wanted.spare, heaviest // 32))
    steps, leaves = rng.permutation(hub), np.arange(2 * hub + 1, n - 1)[: max(0, m - 3 * hub)]
    falling = min(heaviest // 8 // hub, 1000) * (hub - steps)
    kinds: list[tuple[Numbers, Numbers, Numbers]] = [
        (steps[steps > 0] - 1, steps[steps > 0], 1),
        (steps, steps + hub + 1, 0),
        (steps, hub, falling),
        (0, n - 1, heaviest),
        (hub, leaves, 0),
    ]
    rows = np.concatenate([np.column_stack(np.broadcast_arrays(*each)) for each in kinds])
    rng.shuffle(rows[: 3 * hub - 1])
    return Drawing(rows[:, :2], rows[:, 2], add_near=True)


@shape(Fills.GRAPH, least_room=1000)
def doubling_detours(wanted: Wanted, rng: Generator) -> Drawing:
    """Each short cut is dearer than all later ones, so a search in the wrong order takes 2^n."""
    count = min((wanted.n - 1) // 2, wanted.spare, wanted.heaviest.bit_length() - 2)
    starts = 2 * np.arange(max(count, 0))
    edges = np.concatenate(
        [np.column_stack([starts, starts + 2]), near_edges(wanted.n, wanted.n - 1)]
    )
    weights = np.r_[wanted.heaviest >> starts // 2, np.zeros(wanted.n - 1, np.int64)]
    return Drawing(edges, weights, add_near=True)
