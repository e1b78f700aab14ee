"""Keeps an input's size and makes its other counts tiny, so that a brute force can answer it."""

from collections.abc import Collection, Sequence
from heapq import nlargest

import numpy as np

from generators.formats.model.arithmetic import maximum, minimum
from generators.formats.model.terms import Ref, RowTable, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Choice
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted

_KEPT_ROWS = 3


def other_counts(roles: Roles) -> list[Variable]:
    """Such as the q of q queries, and the k of `k <= n`. The first graph keeps its edges."""
    if not (size := roles.size):
        return []
    edges = (each.edge_count.variables for each in roles.format.graphs[:1] if each.edge_count)
    kept = {size}.union(*edges, *roles.journeys)
    beside = (each for each in roles.numbers if each.table is size.table and each not in kept)
    return [
        each for each in beside if each.room and (each in roles.sizes or size in each.capped_by)
    ]


def thinned(roles: Roles, values: Values, output: bytes) -> Values:
    """`output` is a solver's. Raises `Mismatch` if a rule cannot be repaired."""
    values, lines = values.copy(), output.splitlines()
    for count in other_counts(roles):
        tables = [each for each in roles.format.tables if each.count == Ref(count)]
        few = _KEPT_ROWS if tables else 1
        for table in tables if values.rows(count.table) == 1 else ():
            rows, low = _telling_rows(roles, values, table, lines), values.bounds(count)[0]
            if np.all(low <= len(rows)):
                values.select(roles.format.steps, table, np.array(sorted(rows), np.intp))
                few = len(rows)
        values[count] = minimum(values[count], maximum(values.bounds(count)[0], few))
    return refitted(roles.format, values)


def _telling_rows(
    roles: Roles, values: Values, table: RowTable, lines: Sequence[bytes]
) -> Collection[int]:
    """Where each has a line of output, those with the longest and greatest. Otherwise the first and
    the last of each kind, so that a question follows an update."""
    rows = range(values.rows(table))
    if len(rows) == len(lines):
        return nlargest(_KEPT_ROWS, rows, lambda row: (len(lines[row]), lines[row]))
    choices = (each for each in roles.format.variables if isinstance(each, Choice))
    columns = [values[each] for each in choices if each.table is table]
    kinds = [np.flatnonzero(column == kind) for column in columns for kind in np.unique(column)]
    return {int(each[end]) for each in kinds for end in (0, -1)} or rows[:_KEPT_ROWS]
