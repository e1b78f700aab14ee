"""Fits the later parts of an input to an earlier one that has been changed."""

import numpy as np

from generators.formats.arithmetic import calculate
from generators.formats.checking import check, ranks
from generators.formats.errors import Mismatch
from generators.formats.model import Kind, RowTable, Variable
from generators.formats.roles import Roles
from generators.formats.values import Values


def mended(roles: Roles, values: Values, at: float = 1) -> Values:
    """Cuts lists and words down to their counts, and moves values within their bounds.

    `at` is how far along a list the surplus is cut out. Raises `Mismatch` if that is not enough.
    """
    try:
        for step in roles.format.steps:
            if isinstance(step, RowTable):
                _cut_rows(roles, values, step, at)
            elif step.kind is Kind.INDEX:
                values.number_rows(step)
            elif step.length:
                _cut_words(values, step, step.length, at)
            elif values.rows(step.table):
                low, high = values.bounds(step)
                if step in roles.permutations:
                    lists = values.owners[step.table.number]
                    order = ranks([lists, values[step], np.arange(len(lists))])
                    values[step] = calculate("+", order - lists.searchsorted(lists), low)
                values[step] = calculate("max", calculate("min", values[step], high), low)
    except ArithmeticError as error:
        raise Mismatch(str(error)) from None
    check(roles.format, values)
    return values


def _cut_rows(roles: Roles, values: Values, table: RowTable, at: float) -> None:
    counts, wanted = values.counts(table), values.wanted_counts(table)
    if ((wanted > counts) | (wanted < 0) | (wanted % 1 != 0)).any():
        raise Mismatch("a list is shorter than its count")
    if (surplus := (counts - wanted).astype(np.intp)).any():
        owners = values.owners[table.number]
        start = np.minimum((at * counts + 1e-6).astype(np.intp), counts - surplus)[owners]
        position = values.positions(table)
        values.select(
            roles.format,
            table,
            np.flatnonzero((position < start) | (position >= start + surplus[owners])),
        )


def _cut_words(values: Values, variable: Variable, length: Variable, at: float) -> None:
    """One that is too short, as where a row has taken another branch, gets the first letter."""

    def fitted(word: str, wanted: int) -> str:
        start = min(int(at * len(word) + 1e-6), wanted)
        return (word[:start] + word[start + max(0, len(word) - wanted) :]).ljust(
            wanted, variable.letters[0]
        )

    words, lengths = values[variable].tolist(), values[length].tolist()
    if list(map(len, words)) != lengths:
        values[variable] = np.array(list(map(fitted, words, lengths)), object)
