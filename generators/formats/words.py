"""Fills a column of words with a shape of letters or of walls, and keeps `count(row, "S") == 1`."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.formats.arithmetic import TooLarge
from generators.formats.model import Expr, Format, Variable, of
from generators.formats.roles import MAX_ITEMS
from generators.formats.values import Rows, Values
from generators.shapes import Shape, grids
from generators.shapes.slots import Slots

_FLOORS, _WALLS = ".0_-OoWw", "#*1XxBb"
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}


def draw_words(
    parsed: Format, values: Values, variable: Variable, shape: Shape, rng: Generator
) -> NDArray[Any]:
    assert variable.length
    lengths = values[variable.length]
    if lengths.sum() > 5 * MAX_ITEMS:
        raise TooLarge
    words = np.repeat(np.arange(len(lengths)), lengths)
    rules = list(count_rules(parsed, variable))
    rationed = {letter for letter, sign, _ in rules if sign in ("==", "<", "<=")}
    free = [each for each in variable.letters if each not in rationed] or list(variable.letters)
    if shape in grids.SHAPES:
        letters = _floor_and_walls(free, shape(grid_cells(values, variable), rng), rng)
    else:
        slots = Slots(rng, 0, len(free) - 1, words + variable.number)
        letters = np.array([*map(ord, free)])[slots.clip(shape(slots))] if len(words) else words
    groups = values.owners[variable.table.number][words]
    table = variable.table.parent or variable.table
    taken = np.zeros(len(letters), bool)
    for turn, (letter, sign, bound) in enumerate(rules):
        wanted = (
            values.whole(values.evaluate(bound, table), table).astype(np.int64)
            + (sign == ">")
            - (sign == "<")
        )
        if sign in ("<", "<="):
            wanted = (wanted * pick(rng, (1, 1, rng.random()))).astype(np.int64)
        missing = wanted - np.bincount(groups[letters == ord(letter)], minlength=len(wanted))
        # The first such letter often opens the grid, and the second ends it.
        order = pick(
            rng, (np.arange(len(letters))[:: -1 if turn % 2 else 1], rng.permutation(len(letters)))
        )
        order = order[~taken[order] & (letters[order] != ord(letter))]
        order = order[groups[order].argsort(kind="stable")]
        place = np.arange(len(order)) - groups[order].searchsorted(groups[order])
        letters[order[place < missing[groups[order]]]] = ord(letter)
        taken |= (letters == ord(letter)) & (letter in rationed or sign != ">=" or len(letters) < 9)
    return spelled(letters, lengths)


def spelled(letters: NDArray[Any], lengths: NDArray[Any]) -> NDArray[Any]:
    """Words of these lengths, from the code points of all their letters."""
    text = letters.astype("<u4").tobytes().decode("utf-32-le")
    return np.array([text[a:b] for a, b in pairwise([0, *lengths.cumsum().tolist()])], object)


def count_rules(parsed: Format, variable: Variable) -> Iterator[tuple[str, str, Expr]]:
    """Each letter that a condition counts, with the sign and the other side."""
    for rule in parsed.conditions:
        if rule.op in _FLIPPED and rule.last is variable:
            for (count, bound), sign in (
                (rule.args, rule.op),
                (rule.args[::-1], _FLIPPED[rule.op]),
            ):
                if (
                    count.op == "count"
                    and count.args[0] == of(variable)
                    and variable not in bound.variables
                    and len(count.args[1].value) == 1
                    and (not bound.table or bound.table in (count.table or variable.table).path)
                ):
                    yield count.args[1].value, sign, bound


def grid_cells(values: Values, variable: Variable) -> grids.Cells:
    """For the letters of words, or the items of lists, that are the rows of grids."""
    rows = variable.table if variable.length else variable.table.parent
    assert rows
    widths: Rows = values[variable.length] if variable.length else values.counts(variable.table)
    line = np.repeat(np.arange(len(widths)), widths)
    column = np.arange(len(line)) - (widths.cumsum() - widths)[line]
    heights = values.counts(rows)[values.owners[rows.number]]
    return grids.Cells(values.positions(rows)[line], column, heights[line], widths[line])


def _floor_and_walls(free: list[str], walls: grids.Walls, rng: Generator) -> NDArray[Any]:
    """The other letters lie about on the floor, perhaps so thickly that they are the floor."""
    floor = next((each for each in _FLOORS if each in free), free[0])
    others = [each for each in free if each != floor] or free
    wall = next((each for each in _WALLS if each in others), others[0])
    letters = np.full(len(walls), ord(floor))
    if things := [ord(each) for each in others if each != wall]:
        things = pick(rng, (things, things, things[:1]))
        share = pick(rng, (0.1, 0.3, 0.6) if len(walls) < 200 else (0, 0, 20 / len(walls), 0.3, 1))
        letters = np.where(rng.random(len(walls)) < share, rng.choice(things, len(walls)), letters)
    return np.where(walls, ord(wall), letters)
