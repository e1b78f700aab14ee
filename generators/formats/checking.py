"""Holds the values of an input against a format's conditions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.formats.arithmetic import TooLarge
from generators.formats.errors import Mismatch
from generators.formats.model import (
    GRAPH_RULES,
    GROUP_RULES,
    TOTALS,
    Expr,
    Format,
    Graph,
    Kind,
    RowTable,
    Variable,
)
from generators.formats.values import Mask, Rows, Values
from generators.formats.writing import tokens_of

LineNumbers = dict[int, list[int]]
"""For each variable, the line of the input on which each of its values stands."""

_SHOWN_CHARS = 30


def check(parsed: Format, values: Values, lines: LineNumbers | None = None) -> None:
    """Raises `Mismatch` for the first condition that does not hold."""
    # A rule about a graph relies on its vertices being within their bounds.
    for condition in sorted(parsed.conditions, key=lambda each: each.op in GROUP_RULES):
        try:
            table, bad, cause = violations(parsed, values, condition)
        except TooLarge as error:
            raise Mismatch(str(error), place=condition.place) from None
        except OverflowError:
            raise Mismatch("a decimal is too large to divide", place=condition.place) from None
        if bad.any():
            raise _explain(values, condition, table, int(bad.argmax()), cause, lines)


def violations(parsed: Format, values: Values, condition: Expr) -> tuple[RowTable, Mask, str]:
    """The table whose rows a condition is about, those that break it, and perhaps how."""
    table = condition.table
    assert table
    present = values.present(condition, table)
    if condition.op not in GROUP_RULES:
        holds = values.evaluate(condition, table)
        return table, values.whole(np.logical_not(holds) & present, table), ""
    rows = np.flatnonzero(values.whole(present, table))
    owners = values.owners[table.number][rows]
    columns = [values[arg.value][rows] for arg in condition.args]
    bad, cause = np.zeros(values.rows(table), bool), ""
    if condition.op in GRAPH_RULES:
        graph = next(each for each in parsed.graphs if set(each.ends) == condition.variables)
        return _graph_violations(values, graph, condition.op, rows, owners, columns)
    if condition.op == "sorted":
        bad[rows[1:]] = np.diff(ranks([owners, *columns])) < 0
        cause = "comes after a greater one"
    else:
        bad[rows], cause = repeats([owners, *columns]), "has come before"
    if condition.op == "permutation" and not bad.any():
        low, high = values.bounds(condition.args[0].value)
        bad = values.whole(
            (values[condition.args[0].value] < low) | (values[condition.args[0].value] > high),
            table,
        )
        bad, cause = bad & present, "is out of range"
    return table, bad, cause


def ranks(columns: Sequence[NDArray[Any]]) -> Rows:
    """Each row's place among the different rows, sorted by one column after another."""
    keys = [
        np.unique(each, return_inverse=True)[1] if each.dtype == object else each
        for each in columns
    ]
    order = np.lexsort(keys[::-1])
    differs = np.zeros(len(order), bool)
    for key in keys:
        differs[1:] |= key[order[1:]] != key[order[:-1]]
    found = np.empty(len(order), np.intp)
    found[order] = differs.cumsum()
    return found


def repeats(columns: Sequence[NDArray[Any]]) -> Mask:
    """The rows that equal an earlier one."""
    repeated = np.ones(len(columns[0]), bool)
    repeated[np.unique(ranks(columns), return_index=True)[1]] = False
    return repeated


def _graph_violations(
    values: Values, graph: Graph, rule: str, rows: Rows, owners: Rows, ends: Sequence[NDArray[Any]]
) -> tuple[RowTable, Mask, str]:
    table = graph.ends[0].table
    parent = table.parent or table
    bad = np.zeros(values.rows(table), bool)
    first, second = ends
    if rule == "simple":
        bad[rows] = (first == second) | repeats(
            [owners, np.minimum(first, second), np.maximum(first, second)]
        )
        return table, bad, "is a loop, or an edge that has come before"
    # Only the vertices that have an edge get a number, so a range of 10^18 costs nothing.
    both = np.concatenate([owners, owners])
    vertex = ranks([both, np.concatenate(ends)])
    first, second = vertex[: len(rows)], vertex[len(rows) :]
    part = _components(first, second, strong=rule == "acyclic")
    if rule == "acyclic":
        bad[rows] = part[first] == part[second]
        return table, bad, "lies on a cycle"
    spanning = values.evaluate(graph.high, parent) - values.evaluate(graph.low, parent)
    seen, parts = (
        np.bincount(both[np.unique(each, return_index=True)[1]], minlength=values.rows(parent))
        for each in (vertex, part[vertex])
    )
    apart = ((seen != spanning + 1) | (parts > 1)) & (spanning > 0) & values.taken(table.branches)
    if rule == "tree" and not apart.any():
        return (
            parent,
            np.bincount(owners, minlength=len(apart)) > np.maximum(spanning, 0),
            "the edges hold a cycle",
        )
    return parent, apart, "the edges do not connect all the vertices"


def _components(first: Rows, second: Rows, strong: bool) -> Rows:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    size = int(max(first.max(initial=0), second.max(initial=0))) + 1
    edges = csr_array((np.ones(len(first)), (first, second)), shape=(size, size))
    return connected_components(edges, connection="strong" if strong else "weak")[1].astype(np.intp)


def _explain(
    values: Values,
    condition: Expr,
    table: RowTable,
    row: int,
    cause: str,
    lines: LineNumbers | None,
) -> Mismatch:
    shown, numbers = {}, []
    for part in condition.walk(into_totals=False):
        if part.op in TOTALS:
            names = ", ".join(sorted(each.name for each in part.variables))
            shown[f"the {part.op} of {names}"] = str(
                values.whole(values.evaluate(part, table), table)[row]
            )
        elif part.op == "variable":
            variable: Variable = part.value
            inside = variable.table not in table.path
            own = (
                np.flatnonzero(values.ancestors(variable.table, table) == row)
                if inside
                else values.ancestors(table, variable.table)[row : row + 1]
            )
            if not inside:
                shown[variable.name] = tokens_of(variable, values[variable][own])[0]
            if lines and len(own) and variable.kind is not Kind.INDEX:
                numbers.append(lines[variable.number][own[0]])
    facts = ", ".join(
        f"{name} = {text[:_SHOWN_CHARS]}{'…' * (len(text) > _SHOWN_CHARS)}"
        for name, text in shown.items()
    )
    what = " ".join(filter(None, (facts, cause)))
    rule = f"`{condition.place.text.strip()}`"
    words = f"{what}, which breaks {rule}" if what else f"this breaks {rule}"
    return Mismatch(words, max(numbers, default=None), condition.place)
