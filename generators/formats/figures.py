"""Finds the parts of an input that can be shown as pictures.

`Roles` may guess what rows stand for, since a wrong guess only draws an odd input. A wrong picture
misleads, so rows are pictured only if a rule or their customary names say what they are.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from string import digits
from typing import Literal, NamedTuple

from generators.formats.model.format import Graph
from generators.formats.model.positions import layout_index, split_offset
from generators.formats.model.terms import Expr, RowTable, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import NAMES_FOR_TESTS, Numeric, Token, Word
from generators.formats.roles import Roles
from generators.formats.rules.graphs import GraphRule
from generators.shapes import Trait

_MOST_LISTS = 6
_MOST_VERTICES = 1000
_NAMES_FOR_RANGES = ("l r", "lo hi", "low high", "left right", "s e", "start end", "begin end")

PartKind = Literal["tree", "graph", "digraph", "grid", "intervals", "points", "polygon", "array"]
Cells = tuple[tuple[str, ...], ...]


class Part(NamedTuple):
    kind: PartKind
    title: str
    rows: Cells
    vertices: tuple[str, ...] = ()
    first_row: int = 1
    first_column: int = 1


def parts_of(roles: Roles, values: Values, trust_names: bool = True) -> Iterator[Part]:
    """The names of a drafted format are made up, and are not to be trusted."""
    finder = _Finder(roles, values, trust_names)
    for graph in roles.format.graphs:
        yield from finder.graphs(graph)
    for rule in roles.polygons:
        yield from finder.rows("polygon", "polygon", rule.names).values()
    drawn = set(roles.coordinates)
    for parent, index in roles.parents.items():
        yield from finder.trees(parent, index)
        drawn.add(parent)
    for pair in roles.ranges:
        if finder.names(pair) in _NAMES_FOR_RANGES:
            yield from finder.rows("intervals", "ranges", pair).values()
            drawn.update(pair)
    for pair in roles.points:
        if finder.are_points(pair):
            yield from finder.rows("points", "points", pair).values()
    for variable in roles.format.variables:
        if variable in roles.grids:
            yield from finder.grids(variable)
        elif variable.in_list and variable not in drawn:
            for part in finder.rows("array", "", [variable]).values():
                items = tuple(row[0] for row in part.rows)
                yield Part("array", part.title, (items,), first_column=part.first_row)


class _Finder:
    def __init__(self, roles: Roles, values: Values, trust_names: bool) -> None:
        self.roles, self.values, self.trust_names = roles, values, trust_names

    def graphs(self, graph: Graph) -> Iterator[Part]:
        """Where the two sides share numbers, each vertex has the name of its end in front."""
        kind: PartKind = "tree" if Trait.TREE in graph.traits else "graph"
        if Trait.REACHABLE in graph.traits or (Trait.ACYCLIC in graph.traits and kind != "tree"):
            kind = "digraph"
        first, second = graph.ends
        remark = ""
        if not self._is_declared(graph):
            if not self._is_named_as_edges(graph):
                return
            kind, remark = "digraph", f", with arrows from {first.name} to {second.name}"
        highs = [end.common_bounds()[1] for end in graph.ends]
        if not graph.sides and len({each.variables for each in highs if each}) > 1:
            return  # The ends count different things, and no rule says whether those are one set.
        ranges = [graph.vertex_ranges(self.values, side) for side in (0, 1)]
        for at, part in self.rows(kind, "edges", graph.ends).items():
            left, right = (range(low[at], high[at] + 1) for low, high in ranges)
            if max(left.stop - left.start, right.stop - right.start) <= _MOST_VERTICES:
                shared = graph.sides and not set(left).isdisjoint(right)
                a, b = (end.name if shared else "" for end in graph.ends)
                vertices = dict.fromkeys([*(f"{a}{u}" for u in left), *(f"{b}{v}" for v in right)])
                edges = tuple((a + u, b + v, *weights) for u, v, *weights in part.rows)
                yield Part(kind, part.title + remark, edges, tuple(vertices))

    def trees(self, parent: Variable, index: Variable) -> Iterator[Part]:
        """Only if it is the row's one pointer, and always points to an earlier row."""
        alone = list(self.roles.parents.values()).count(index) == 1
        if alone and (self.values[parent] < self.values[index]).all():
            for part in self.rows("tree", "parents", (parent, index)).values():
                vertices = sorted({vertex for row in part.rows for vertex in row[:2]}, key=int)
                yield Part("tree", part.title, part.rows, tuple(vertices))

    def grids(self, variable: Variable) -> Iterator[Part]:
        tokens, table = self.values.tokens(variable), variable.table
        if variable.stands_in or table.branches or self._beside([variable]):
            return
        cells = list(map(tuple, tokens))
        if isinstance(variable, Word):
            across = self._firsts(variable, None, variable.length.bounds.exact[0])
        else:
            assert table.parent
            across = self._firsts(variable, table, table.count)
            cells, table = [tuple(tokens[a:b]) for a, b in self.values.lists(table)], table.parent
        if len(set(across)) == 1 and not self._are_queries(table):
            whole = Part("grid", f"grid {variable.name}", tuple(cells), first_column=across[0])
            yield from self._split(whole, variable, table).values()

    def rows(self, kind: PartKind, what: str, columns: Sequence[Variable]) -> dict[int, Part]:
        """These columns and then the rest of their row, by the number of their list."""
        columns = [*columns, *self._beside(columns)]
        if any(each.stands_in for each in columns):
            return {}  # Rows that take a branch, as queries do, make no one picture.
        cells = tuple(zip(*map(self.values.tokens, columns), strict=True))
        title = " ".join([what, *(each.name for each in columns)]).strip()
        return self._split(Part(kind, title, cells), columns[0], columns[0].table)

    def names(self, columns: Sequence[Variable]) -> str:
        """As "x y" for X1 and Y1."""
        plain = (each.name.lower().rstrip(digits + "_") for each in columns)
        return " ".join(plain) if self.trust_names else ""

    def are_points(self, pair: Sequence[Variable]) -> bool:
        in_space = "z" in self.names(self._beside(pair)).split()
        return self.names(pair) == "x y" and not in_space and not self._are_queries(pair[0].table)

    def _is_declared(self, graph: Graph) -> bool:
        rules = (each for each in self.roles.format.rules if isinstance(each, GraphRule))
        return any(set(rule.names) == set(graph.ends) for rule in rules)

    def _is_named_as_edges(self, graph: Graph) -> bool:
        """Rows `u v` that follow other vertices, as those of a tree, may well be queries."""
        earlier = any(each.number < graph.ends[0].number for each in self.roles.positions)
        only = not earlier and not any(map(self._is_declared, self.roles.format.graphs))
        return only and self.names(graph.ends) == "u v" and not self._are_queries(graph.table)

    def _are_queries(self, table: RowTable) -> bool:
        counts = table.count.variables if table.count else ()
        return any(each.name.lower() in ("q", *NAMES_FOR_TESTS) for each in counts)

    def _beside(self, columns: Sequence[Variable]) -> list[Variable]:
        """The other values of the same turn of a `repeat`, wherever they stand in it."""
        written = (e for e in self.roles.format.variables if isinstance(e, Numeric | Token | Word))
        in_rows = [each for each in written if not each.in_list]
        turns = {(each.table, each.block) for each in in_rows if each in columns}
        return [e for e in in_rows if (e.table, e.block) in turns and e not in columns]

    def _split(self, whole: Part, variable: Variable, table: RowTable) -> dict[int, Part]:
        """A part for each of the first lists of the table."""
        if not table.parent or table.branches:
            return {}
        lists = list(islice(self.values.lists(table), _MOST_LISTS))
        firsts = self._firsts(variable, table, table.count)
        word = "test" if self.roles.tests and len(table.path) == 3 else "list"
        return {
            at: whole._replace(
                title=f"{word} {at + 1}: {whole.title}" if len(lists) > 1 else whole.title,
                rows=whole.rows[start:stop],
                first_row=firsts[at],
            )
            for at, (start, stop) in enumerate(lists)
            if stop > start
        }

    def _firsts(self, variable: Variable, table: RowTable | None, count: Expr | None) -> list[int]:
        """The number of the first item in each list of the table, or with None in each word.

        Where the layout gives none, it is 0 if some name picks an item as in `0 <= k < n`.
        """
        owner = table.parent if table and table.parent else variable.table
        if table and (index := layout_index(variable, table, self.roles.format.variables)):
            return list(map(int, self.values.column(index.bounds.lows[0], owner)))
        assert count
        base, offset = split_offset(count)
        from_zero = any(
            each.bounds.least == 0 and (base, offset - 1) in map(split_offset, each.bounds.highs)
            for each in self.roles.positions
        )
        return [0 if from_zero else 1] * self.values.rows(owner)
