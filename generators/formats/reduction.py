"""Shrinking by structure. Each pass proposes inputs lazily; one that cannot be mended raises."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.formats.arithmetic import calculate
from generators.formats.checking import ranks
from generators.formats.mending import mended
from generators.formats.model import Kind, Variable
from generators.formats.removal import without
from generators.formats.roles import Roles
from generators.formats.values import Values
from generators.reduce.steps import spans, toward

Proposals = Iterator[Callable[[], Values]]

_SINGLY_UP_TO = 300
"""In a longer column, values are changed only in runs."""


def drop_things(roles: Roles, values: Values) -> Proposals:
    """Drops tests, items, letters, edges and vertices, and mends the counts."""
    for size in roles.sizes:
        of_graph = any(size in graph.high.variables for graph in roles.format.graphs)
        spare = (
            calculate("-", values[size], values.bounds(size)[0]).tolist()
            if values.rows(size.table)
            else []
        )
        for row, count in enumerate(values[size].tolist()):
            for span in spans(count, min(spare[row], (count + 1) // 2)):
                for contract in (True, False) if of_graph else (False,):
                    yield partial(without, roles, values, size, row, span, contract)


def lower_counts_together(roles: Roles, values: Values) -> Proposals:
    """For many rows of which each has a size, as words in a list do."""
    for size in roles.sizes:
        if values.rows(size.table) > 1:
            for cap in toward(int(values[size].max()), 0):
                yield _with(roles, values, {size: np.minimum(values[size], cap)})


def flatten_runs(roles: Roles, values: Values) -> Proposals:
    """Sets whole runs of a name to its simplest value, or divides all its values, or ranks them."""
    for variable in _changeable(roles, values):
        column, simplest = values[variable], _simplest(values, variable)
        left = np.flatnonzero(column != simplest)
        for span in spans(len(left)):
            if len(span) > max(1, len(left) // _SINGLY_UP_TO):
                yield _with(
                    roles, values, {variable: _put(column, left[span.start : span.stop], simplest)}
                )
        if len(left) > 1 and variable.kind is Kind.NUMBER:
            yield _with(roles, values, {variable: calculate("+", ranks([column]), simplest)})


def divide_values(roles: Roles, values: Values) -> Proposals:
    """Makes all values smaller at once, so that they keep their order and their ratios."""
    free = [
        each
        for each in _changeable(roles, values)
        if each in roles.values and each not in roles.positions
    ]
    for chosen in (free, *([each] for each in free if len(free) > 1)):
        for divisor in (10**9, 10**6, 1000, 10, 2):
            yield _with(roles, values, {each: -(-values[each] // divisor) for each in chosen})
        if chosen and (floor := min(values[each].min() for each in chosen)) > 1:
            yield _with(roles, values, {each: values[each] - (floor - 1) for each in chosen})


def lower_values(roles: Roles, values: Values) -> Proposals:
    """Lowers equal values together, under whatever names, and then each alone."""
    short = [each for each in _changeable(roles, values) if len(values[each]) <= _SINGLY_UP_TO]
    free = [each for each in short if each in roles.values and each not in roles.positions]
    for value in sorted(
        {value for each in free for value in values[each].tolist()}, key=abs, reverse=True
    ):
        if sum(int((values[each] == value).sum()) for each in free) > 1:
            for lower in toward(value, 0):
                yield _with(
                    roles,
                    values,
                    {each: _put(values[each], values[each] == value, lower) for each in free},
                )
    for variable in short:
        goals = _simplest(values, variable).tolist()
        for row, value in enumerate(values[variable].tolist()):
            for lower in (*toward(value, goals[row]), *[-value] * (value < 0)):
                yield _with(roles, values, {variable: _put(values[variable], row, lower)})


def lower_letters(roles: Roles, values: Values) -> Proposals:
    """Renames the letters in their order of appearance, and sets runs of them to the first."""
    for variable in roles.words:
        words, letters = values[variable], sorted(variable.letters)
        used = "".join(dict.fromkeys("".join(words)))
        for old, new in (
            (used, "".join(letters[: len(used)])),
            *((a, b) for a in used for b in letters[:2] if b < a),
        ):
            names = str.maketrans(old, new)
            yield _with(
                roles,
                values,
                {variable: np.array([each.translate(names) for each in words], object)},
            )
        for row, word in enumerate(words[:_SINGLY_UP_TO]):
            for span in spans(len(word)):
                for letter in letters[:2] if len(span) >= len(word) // _SINGLY_UP_TO else ():
                    if (flat := word[: span.start] + letter * len(span) + word[span.stop :]) < word:
                        yield _with(roles, values, {variable: _put(words, row, flat)})


def reorder(roles: Roles, values: Values) -> Proposals:
    """Sorts rows, turns edges, and swaps labels, for the plainest way to write the same thing."""
    for table in roles.format.tables[1:]:
        own = [
            values[each]
            for each in roles.format.variables
            if each.table is table and each.kind not in (Kind.INDEX, Kind.LENGTH)
        ]
        order = ranks([values.owners[table.number], *own]).argsort(kind="stable")
        swaps = [
            np.r_[: row - 1, row, row - 1, row + 1 : len(order)]
            for row in range(1, len(order))
            if len(order) < 30
        ]
        for rows in (order, *swaps):
            if (np.diff(values.owners[table.number][rows]) >= 0).all():
                changed = values.copy()
                changed.select(roles.format, table, rows)
                yield partial(mended, roles, changed)
    for graph in roles.format.graphs:
        first, second = graph.ends
        a, b = values[first], values[second]
        yield _with(roles, values, {first: np.minimum(a, b), second: np.maximum(a, b)})
        labels = sorted({*a.tolist(), *b.tolist()})
        pointing = [each for each, size in roles.positions.items() if size in graph.high.variables]
        for low, high in combinations(labels, 2) if len(labels) < 12 else ():
            yield _with(
                roles,
                values,
                {
                    each: np.where(
                        values[each] == low, high, np.where(values[each] == high, low, values[each])
                    )
                    for each in pointing
                },
            )


PASSES = (
    drop_things,
    lower_counts_together,
    flatten_runs,
    divide_values,
    lower_values,
    lower_letters,
    reorder,
)


def _changeable(roles: Roles, values: Values) -> list[Variable]:
    choices = [each for each in roles.format.variables if each.kind in (Kind.TOKEN, Kind.BRANCH)]
    return [each for each in (*roles.values, *choices) if values.rows(each.table)]


def _simplest(values: Values, variable: Variable) -> NDArray[Any]:
    low, high = values.bounds(variable)
    return values.whole(calculate("max", calculate("min", 0, high), low), variable.table)


def _put(column: NDArray[Any], rows: Any, value: Any) -> NDArray[Any]:
    column = column.copy()
    column[rows] = value[rows] if isinstance(value, np.ndarray) else value
    return column


def _with(
    roles: Roles, values: Values, columns: Mapping[Variable, NDArray[Any]]
) -> Callable[[], Values]:
    changed = values.copy()
    for variable, column in columns.items():
        changed[variable] = column
    return partial(mended, roles, changed)
