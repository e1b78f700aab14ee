"""Fills a name with what an earlier one holds: a pattern from its text, queries from a list."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import below, edge_or_inside, pick
from generators.formats.model.terms import Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.roles import Roles, in_one_row
from generators.shapes import Shape
from generators.shapes.slots import Slots


def copy_into(
    roles: Roles, values: Values, variable: Variable, shape: Shape, rng: Generator
) -> None:
    """Each test copies from itself. `shape` says which row of the original each row takes."""
    original = pick(rng, roles.originals[variable])
    if not len(rows := values.rows_with(Ref(original), original.table)):
        return
    shared = [each for each in variable.table.path if each in original.table.path][-1]
    if variable.table is original.table and not in_one_row(original, variable):
        shared = shared.parent or shared
    owners = values.ancestors(original.table, shared)[rows]
    lists = values.ancestors(variable.table, shared)
    first, stop = owners.searchsorted(lists), owners.searchsorted(lists, "right")
    places = Slots(rng, 0, np.maximum(stop - first - 1, 0), lists)
    copies = values[original][rows[np.minimum(first + shape(places), len(rows) - 1)]]
    if isinstance(variable, Word):
        values[variable] = _pieces(roles, values, variable, copies, rng)
    else:
        slots = values.slots(variable, rng)
        values[variable] = slots.clip(copies.astype(object).clip(slots.least, slots.most))


def _pieces(
    roles: Roles, values: Values, variable: Word, words: NDArray[Any], rng: Generator
) -> NDArray[Any]:
    """Each word whole, or a piece of it, or a rotation. Sets the lengths to suit."""
    varies = rng.random() < (0.8 if len(words) == 1 else 0.15)
    if variable.length is not roles.size:
        divisor = pick(rng, (1, 2, 10, 100)) if varies else 1
        wanted = np.fromiter(map(len, words), np.int64) // divisor
        values[variable.length] = values.slots(variable.length, rng).clip(wanted)

    def piece(word: str, length: int) -> str:
        word = word or variable.letters[0]
        starts = len(word) - length + 1 if length < len(word) else len(word) if varies else 1
        at = pick(rng, (edge_or_inside, below))(rng, starts)
        return (word * (length // len(word) + 2))[at : at + length]

    return np.array(list(map(piece, words, values[variable.length].tolist())), object)
