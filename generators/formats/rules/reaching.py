"""`reachable` for directed edges."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Mask, Op, Rows, ranks
from generators.formats.model.code import Check, Code, provided
from generators.formats.model.format import Format, Graph, Violation
from generators.formats.model.terms import AtMost, Expr, RuleCall, Variable, combine
from generators.formats.model.values import Values
from generators.formats.rules.graphs import GraphRule
from generators.shapes import Trait, graphs, trees
from generators.shapes.graphs import Drawing, Edges, Wanted


class Reachable(GraphRule):
    """`reachable(u, v, s, t)`. Without t it is every vertex, and without s from the first."""

    spelling = "reachable"
    arguments = range(2, 5)
    takes_text = True
    traits = Trait.REACHABLE

    def __init__(self, expr: Expr) -> None:
        assert isinstance(expr, RuleCall)
        super().__init__(replace(expr, args=expr.args[:2]))
        self.terminals = expr.args[2:]
        for each in self.terminals:
            if each.first_not_whole() or each.table not in (None, *self.table.path[:-1]):
                cause = "this must be one vertex: a whole number, or a name from outside the edges"
                raise FormatError(each.place, cause)
        assert expr.last
        self.last = expr.last

    @property
    def _is_of_all(self) -> bool:
        return len(self.terminals) < 2

    def edge_traits(self, ends: frozenset[Variable]) -> Trait:
        traits = super().edge_traits(ends)
        return traits | Trait.CONNECTED if traits and self._is_of_all else traits

    def edge_bounds(self, edges: Expr, spanning: Expr) -> Sequence[AtMost]:
        return [(spanning if self._is_of_all else combine(Op.MIN, spanning, 1), edges)]

    def check(self, parsed: Format, values: Values) -> Violation:
        assert self.table.parent
        _, lists, ends = self.gather(values)
        low, high = self.graph(parsed).vertex_ranges(values)
        terminals, every = self._terminals(parsed, values), np.arange(len(low))
        owners = np.concatenate([lists, lists, *(every for _ in terminals)])
        labels = np.concatenate([*ends, *terminals])
        vertex = ranks([owners, labels])
        tails, heads, starts, goals = np.split(vertex, np.cumsum([len(lists)] * 2 + [len(low)]))
        reached = reached_from(tails, heads, starts, len(vertex))[vertex]
        if self._is_of_all:
            once = np.unique(vertex, return_index=True)[1]
            bad = np.bincount(owners[once[reached[once]]], minlength=len(low)) < high - low + 1
        else:
            bad = ~reached[len(vertex) - len(goals) :]
        bad &= values.taken(self.table.branches)
        for each in self.terminals:
            bad &= values.present(each, self.table.parent)
        if not bad.any():
            return Violation(self.table.parent, bad)
        at = int(bad.argmax())
        seen = set(labels[reached & (owners == at)].tolist())
        wanted = range(int(low[at]), int(high[at]) + 1) if self._is_of_all else [terminals[1][at]]
        missed = next(each for each in wanted if each not in seen)
        cause = f"vertex {missed} cannot be reached from vertex {terminals[0][at]}"
        return Violation(self.table.parent, bad, cause)

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        graph, at = self.graph(parsed), code.at(self.table)
        check = self.call(code, graph.low, graph.high, *self.terminals)
        given = provided(each for end in self.terminals for each in code.present(end, at))
        yield check._replace(within=check.within + given)

    def repair_edges(
        self, drawing: Drawing, wanted: Wanted, graph: Graph, rng: Generator
    ) -> Drawing:
        """They lead from the first vertex, and to the last. `repair` renames those two."""
        n, m, _ = wanted
        if self._is_backward(graph):
            ring = [] if Trait.ACYCLIC in graph.traits or m < n else [[[n - 1, 0]]]
            return drawing.led_by(np.concatenate([_path(range(n), m), *ring]), wanted)
        forest = drawing.edges[graphs.first_edges_in(drawing.edges)]
        forest = forest[forest[:, 1] < n]
        if self._is_of_all:
            parents = (trees.path if drawing.add_near else trees.random_tree)(n, rng)
            parents[forest[:, 1] - 1] = forest[:, 0]
            return drawing.led_by(graphs.of_parents(parents), wanted)
        parent_of, way = dict(forest[:, ::-1].tolist()), [n - 1]
        if n - 1 not in parent_of:
            parent_of[n - 1] = max(parent_of, default=0)
        while way[-1]:
            way.append(parent_of.get(way[-1], 0))
        return drawing.led_by(_path(way[::-1], m), wanted)

    def repair(self, parsed: Format, values: Values, rng: Generator | None) -> None:
        """Swaps the vertices between which the edges were drawn with those that are asked for."""
        graph, terminals = self.graph(parsed), self._terminals(parsed, values)
        drawn = list(graph.vertex_ranges(values))[:: -1 if self._is_backward(graph) else 1]
        as_drawn = all((a == b).all() for a, b in zip(drawn, terminals, strict=False))
        if not rng or as_drawn or not (bad := self.check(parsed, values).rows).any():
            return
        owners = values.owners[self.table.number]
        if graph.is_ordered:  # Other names would break the order, so one edge goes straight there.
            rows, lists, _ = self.gather(values)
            first = rows[np.unique(lists, return_index=True)[1]]
            straight = np.isin(np.arange(len(owners)), first) & bad[owners]
            for end, terminal in zip(self.names, terminals, strict=False):
                values[end] = np.where(straight, terminal[owners], values[end])
            return
        for turn, terminal in enumerate(terminals):
            old, new = drawn[turn], np.where(bad, terminal, drawn[turn])
            for end in self.names:
                values[end] = _swapped(values[end], old[owners], new[owners])
            drawn = [_swapped(each, old, new) for each in drawn]

    def _terminals(self, parsed: Format, values: Values) -> list[NDArray[Any]]:
        assert self.table.parent
        given = [values.column(each, self.table.parent) for each in self.terminals]
        return given or [self.graph(parsed).vertex_ranges(values)[0]]

    def _is_backward(self, graph: Graph) -> bool:
        """Whether it follows the edges against the direction in which they are drawn."""
        return self.names[0] is not graph.ends[0]


def reached_from(tails: Rows, heads: Rows, starts: Rows, size: int, directed: bool = True) -> Mask:
    """For each of `size` vertices, whether a way leads there from any of the starts."""
    # SciPy takes long to import, and most formats have no graph.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    ends = np.r_[tails, np.full(len(starts), size)], np.r_[heads, starts]
    edges = csr_array((np.ones(len(ends[0])), ends), shape=(size + 1, size + 1))
    reached = np.zeros(size + 1, bool)
    reached[breadth_first_order(edges, size, directed, return_predecessors=False)] = True
    return reached[:size]


def _path(vertices: Sequence[int], most_edges: int) -> Edges:
    """One that is too long skips to its last vertex."""
    kept = np.array([*vertices[: min(most_edges, len(vertices) - 1)], vertices[-1]])
    return np.column_stack([kept[:-1], kept[1:]])


def _swapped(column: NDArray[Any], first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    return np.where(column == first, second, np.where(column == second, first, column))
