"""The rules about a graph: `tree`, `connected`, `simple`, `acyclic` and `bipartite`."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Mask, Rows, multiply, ranks, repeats
from generators.formats.model.code import Check, Code
from generators.formats.model.format import Format, Graph, Violation
from generators.formats.model.terms import AtMost, Expr, Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Index, Numeric
from generators.formats.rules.named import NamedRule
from generators.shapes import SHAPES, Fills, Shape, Trait, graphs, trees
from generators.shapes.graphs import Drawing, Wanted


class GraphRule(NamedRule):
    """Its two arguments are the ends of edges. All the rules on the same ends make one `Graph`."""

    arguments = range(2, 3)
    traits: ClassVar[Trait]

    def __init__(self, expr: Expr) -> None:
        super().__init__(expr)
        whole = all(isinstance(end, Numeric | Index) and not end.decimals for end in self.names)
        if not whole or len(expr.variables) < 2:
            raise FormatError(expr.place, "the ends of an edge must be two whole numbers")

    def graph(self, parsed: Format) -> Graph:
        graph = parsed.graph_of(self.expr.variables)
        assert graph
        return graph

    def edges(self, parsed: Format, values: Values) -> tuple[Rows, Rows, list[NDArray[Any]]]:
        """As `gather`, but vertices on different sides never have the same number."""
        graph, (rows, lists, ends) = self.graph(parsed), self.gather(values)
        if graph.sides:
            second = self.names.index(graph.ends[1])
            ends[second] = ends[second] + graph.shifts(values)[lists]
        return rows, lists, ends

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield self.call(code, values=self._ends_in_python(parsed, code))

    def _ends_in_python(self, parsed: Format, code: Code) -> list[str]:
        graph = self.graph(parsed)
        shift = graph.sides[0][1] + 1 - graph.sides[1][0] if graph.sides else 0
        ends = (Ref(each) + (shift if each is graph.ends[1] else 0) for each in self.names)
        return [code.of(each, code.at(self.table)) for each in ends]

    def edge_traits(self, ends: frozenset[Variable]) -> Trait:
        return self.traits if ends == self.expr.variables else Trait(0)

    def count_bounds(self, parsed: Format) -> Iterator[AtMost]:
        graph = self.graph(parsed)
        if graph.edge_count:
            yield from self.edge_bounds(graph.edge_count, graph.high - graph.low)
            if Trait.BIPARTITE | Trait.NO_REPEATS in graph.traits:
                n = graph.high - graph.low + 1
                sides = [high - low + 1 for low, high in graph.sides or ()]
                yield graph.edge_count, sides[0] * sides[1] if sides else n * n // 4

    def redrawn(self, turn: int) -> Sequence[Variable]:
        return ()

    def edge_bounds(self, edges: Expr, spanning: Expr) -> Sequence[AtMost]:
        """What it asks of the number of edges. `spanning` is one less than that of the vertices."""
        return ()

    def edge_shape(self, shape: Shape | None, rng: Generator) -> Shape | None:
        """The shape to draw in place of the family's."""
        return shape

    def repair_edges(
        self, drawing: Drawing, wanted: Wanted, graph: Graph, rng: Generator
    ) -> Drawing:
        """What a shape drew, changed to keep the rule. Loops, repeats and sides follow `traits`."""
        return drawing


class EdgeRule(GraphRule):
    """A rule about a graph that single edges can be blamed for breaking."""

    cause: ClassVar[str]

    @abstractmethod
    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask: ...

    def check(self, parsed: Format, values: Values) -> Violation:
        bad = np.zeros(values.rows(self.table), bool)
        rows, lists, ends = self.edges(parsed, values)
        bad[rows] = self.breaking(lists, *ends)
        return Violation(self.table, bad, self.cause)


class Connected(GraphRule):
    spelling = "connected"
    traits = Trait.CONNECTED

    def check(self, parsed: Format, values: Values) -> Violation:
        _, lists, ends = self.edges(parsed, values)
        low, high = self.graph(parsed).vertex_ranges(values)
        vertex, part = _components(lists, ends, strong=False)
        owners = np.concatenate([lists, lists])
        seen, parts = (
            np.bincount(owners[np.unique(each, return_index=True)[1]], minlength=len(low))
            for each in (vertex, part)
        )
        apart = ((seen != high - low + 1) | (parts > 1)) & (high > low)
        apart &= values.taken(self.table.branches)
        assert self.table.parent
        return Violation(self.table.parent, apart, "the edges do not connect all the vertices")

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        graph = self.graph(parsed)
        yield self.call(code, graph.low, graph.high, values=self._ends_in_python(parsed, code))

    def edge_bounds(self, edges: Expr, spanning: Expr) -> Sequence[AtMost]:
        return [(spanning, edges)]

    def repair_edges(
        self, drawing: Drawing, wanted: Wanted, graph: Graph, rng: Generator
    ) -> Drawing:
        n, m, _ = wanted
        edges, first = drawing.edges, drawing.edges[:m]
        # A quick sign that they connect all: each vertex but 0 has an edge from a lower one.
        spans = len(np.unique(first[first[:, 0] < first[:, 1], 1])) == n - 1
        if drawing.weights is None and not spans:
            tree = (trees.path if drawing.add_near else trees.random_tree)(n, rng)
            return drawing._replace(edges=np.concatenate([graphs.of_parents(tree), edges]))
        alone = np.setdiff1d(np.arange(1, n), edges)
        return drawing._replace(edges=np.concatenate([edges, np.column_stack([alone - 1, alone])]))


class Tree(Connected):
    spelling = "tree"
    traits = Trait.TREE | Trait.NO_LOOPS

    def check(self, parsed: Format, values: Values) -> Violation:
        if (apart := super().check(parsed, values)).rows.any():
            return apart
        low, high = self.graph(parsed).vertex_ranges(values)
        edges = np.bincount(self.gather(values)[1], minlength=len(low))
        return Violation(apart.table, edges > np.maximum(high - low, 0), "the edges hold a cycle")

    def edge_bounds(self, edges: Expr, spanning: Expr) -> Sequence[AtMost]:
        return [(spanning, edges), (edges, spanning)]

    def edge_shape(self, shape: Shape | None, rng: Generator) -> Shape | None:
        if shape and shape.fills is Fills.TREE:
            return shape
        return pick(rng, (trees.random_tree, pick(rng, SHAPES[Fills.TREE])))

    def repair_edges(
        self, drawing: Drawing, wanted: Wanted, graph: Graph, rng: Generator
    ) -> Drawing:
        return drawing


class Simple(EdgeRule):
    spelling = "simple"
    traits = Trait.NO_LOOPS | Trait.NO_REPEATS
    cause = "is a loop, or an edge that has come before"

    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        lower, higher = np.minimum(*columns), np.maximum(*columns)
        return np.asarray((lower == higher) | repeats([lists, lower, higher]))

    def edge_bounds(self, edges: Expr, spanning: Expr) -> Sequence[AtMost]:
        return [(edges, (spanning + 1) * spanning // 2)]


class Acyclic(EdgeRule):
    spelling = "acyclic"
    traits = Trait.ACYCLIC | Trait.NO_LOOPS
    cause = "lies on a cycle"

    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        _, part = _components(lists, columns, strong=True)
        return np.asarray(part[: len(lists)] == part[len(lists) :])

    def repair_edges(
        self, drawing: Drawing, wanted: Wanted, graph: Graph, rng: Generator
    ) -> Drawing:
        return drawing._replace(edges=np.sort(drawing.edges))


class Bipartite(EdgeRule):
    spelling = "bipartite"
    traits = Trait.BIPARTITE | Trait.NO_LOOPS
    cause = "is connected to a cycle of odd length"

    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        """Each vertex gets an even and an odd copy, which only an odd cycle can join."""
        first, second = (multiply(each, 2) for each in columns)
        ends = np.concatenate([first, first + 1]), np.concatenate([second + 1, second])
        _, part = _components(np.concatenate([lists, lists]), ends, strong=False)
        return np.asarray(part[: len(lists)] == part[len(lists) : 2 * len(lists)])


def _components(lists: Rows, ends: Sequence[NDArray[Any]], strong: bool) -> tuple[Rows, Rows]:
    """The vertex and the component of every first end, and then of every second end.

    Only the vertices that have an edge get a number, so a range of 10^18 costs nothing.
    """
    # SciPy takes long to import, and most formats have no graph.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    vertex = ranks([np.concatenate([lists, lists]), np.concatenate(ends)])
    size, count = int(vertex.max(initial=0)) + 1, len(lists)
    edges = csr_array((np.ones(count), (vertex[:count], vertex[count:])), shape=(size, size))
    part = connected_components(edges, connection="strong" if strong else "weak")[1]
    return vertex, part.astype(np.intp)[vertex]
