"""Changes to an input that many problems ignore: another order, other labels, other tests."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from generators.chance import seeded
from generators.formats.errors import Mismatch
from generators.formats.model.arithmetic import Mask, Rows
from generators.formats.model.checking import check
from generators.formats.model.format import Graph
from generators.formats.model.terms import Ref, RowTable, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Index, Numeric, Word
from generators.formats.roles import MAX_ITEMS, Roles


class Rearrangement(NamedTuple):
    name: str
    """What it changes, in words that can follow "with", such as "a shuffled"."""
    edit: Callable[[Values, Generator], None]

    def of(self, roles: Roles, values: Values) -> Values:
        """The same every time. Raises `Mismatch` if the result breaks a rule."""
        changed = values.copy()
        self.edit(changed, seeded(0))
        for index in (each for each in roles.format.variables if isinstance(each, Index)):
            changed.number_rows(index)
        check(roles.format, changed)
        return changed


def rearrangements(roles: Roles) -> Iterator[Rearrangement]:
    for table in roles.format.tables[1:]:
        rows = _title(roles, table)
        yield Rearrangement(f"{rows} shuffled", partial(_shuffle, roles, table))
        yield Rearrangement(f"{rows} in reverse order", partial(_reverse, roles, table))
        if count := _count_of_tests(roles, table):
            keep = partial(_keep, roles, table, count)
            yield Rearrangement(f"only the later of {rows}", partial(keep, _later_half))
            yield Rearrangement(f"{rows} given twice", partial(keep, _twice))
    for word in roles.words:
        yield Rearrangement(f"{word.name} written backwards", partial(_mirror, word))
    for graph in (each for each in roles.format.graphs if not each.sides):
        ends = " ".join(each.name for each in graph.ends)
        yield Rearrangement(f"some edges {ends} turned round", partial(_turn_edges, graph))
        if (size := graph.high.last) and size.table in graph.table.path[:-1]:
            edit = partial(_relabel, roles, graph, size)
            yield Rearrangement(f"the vertices of {ends} renumbered", edit)


def _title(roles: Roles, table: RowTable) -> str:
    if roles.tests and table.count == Ref(roles.tests):
        return "the tests"
    inside = [each for each in roles.format.variables if table in each.table.path]
    written = [each for each in inside if isinstance(each, Numeric | Word)] or inside
    names = " ".join(dict.fromkeys(each.name for each in written))
    return f"the {'list' if all(each.in_list for each in written) else 'rows'} {names}"


def _count_of_tests(roles: Roles, table: RowTable) -> Variable | None:
    """The count of a table that is all there is to an input."""
    top = [each for each in roles.format.variables if not each.table.parent]
    return top[0] if len(top) == 1 and table.count == Ref(top[0]) else None


def _shuffle(roles: Roles, table: RowTable, values: Values, rng: Generator) -> None:
    owners = values.owners[table.number]
    values.select(roles.format.steps, table, np.lexsort((rng.random(len(owners)), owners)))


def _reverse(roles: Roles, table: RowTable, values: Values, rng: Generator) -> None:
    order = np.lexsort((-values.positions(table), values.owners[table.number]))
    values.select(roles.format.steps, table, order)


def _later_half(rows: int) -> Rows:
    return np.arange(rows // 2, rows)


def _twice(rows: int) -> Rows:
    return np.tile(np.arange(rows), 2)


def _keep(
    roles: Roles,
    table: RowTable,
    count: Variable,
    choose: Callable[[int], Rows],
    values: Values,
    rng: Generator,
) -> None:
    kept = choose(values.rows(table))
    values[count] = np.array([len(kept)])
    for each in roles.format.tables:
        if each.count == table.count:
            values.select(roles.format.steps, each, kept)


def _mirror(word: Word, values: Values, rng: Generator) -> None:
    values[word] = np.array([each[::-1] for each in values[word]], object)


def _turn_edges(graph: Graph, values: Values, rng: Generator) -> None:
    first, second = (values[each] for each in graph.ends)
    _set_ends(graph, values, first, second, rng.random(len(first)) < 0.5)


def _set_ends(graph: Graph, values: Values, first: Rows, second: Rows, turned: Mask) -> None:
    values[graph.ends[0]] = np.where(turned, second, first)
    values[graph.ends[1]] = np.where(turned, first, second)


def _relabel(roles: Roles, graph: Graph, size: Variable, values: Values, rng: Generator) -> None:
    """Whatever names a vertex is renumbered, and a list with an item for each vertex follows."""
    low, high = (values.column(each, size.table) for each in (graph.low, graph.high))
    counts = high - low + 1
    if counts.dtype.kind != "i" or counts.min(initial=1) < 1 or counts.sum() > MAX_ITEMS:
        raise Mismatch("its vertices cannot be listed")
    starts = counts.cumsum() - counts
    # The first and the last vertex are often special, and so is one that stands beside the size.
    beside = [values[e] for e in roles.values if e.table is size.table and size in e.capped_by]
    fixed = [starts + np.clip(each - low, 0, counts - 1) for each in (low, high, *beside)]
    places, owners = np.arange(counts.sum()), np.repeat(np.arange(len(counts)), counts)
    free = np.setdiff1d(places, np.concatenate(fixed))
    places[free] = free[np.lexsort((rng.random(len(free)), owners[free]))]
    rising = values[graph.ends[0]] < values[graph.ends[1]]
    pointers = {each for each, counted_by in roles.positions.items() if counted_by is size}
    for each in pointers.union(graph.ends).difference(roles.weights(graph)):
        if size.table in each.table.path:
            shifts = (starts - low)[values.ancestors(each.table, size.table)]
            at = np.asarray(values[each] + shifts, np.intp)
            values[each] = places.take(at, mode="clip") - shifts
    if graph.is_ordered:
        first, second = (values[each] for each in graph.ends)
        _set_ends(graph, values, first, second, (first < second) != rising)
    for table in roles.format.tables:
        is_counted = table.parent is size.table and table.count and size in table.count.variables
        if is_counted and np.array_equal(values.owners[table.number], owners):
            values.select(roles.format.steps, table, np.argsort(places))
