"""Fills a column of words with a shape of letters or of walls."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import pick
from generators.formats.model.arithmetic import TooLarge
from generators.formats.model.format import Format
from generators.formats.model.terms import Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.roles import MAX_ITEMS
from generators.formats.rules.fitting import spelled
from generators.formats.rules.letters import Letters, letter_counts
from generators.shapes import Fills, Shape, grids
from generators.shapes.slots import Slots

_FLOORS, _WALLS = ".0_-OoWw", "#*1XxBb"


def draw_words(
    parsed: Format, values: Values, variable: Word, shape: Shape, rng: Generator
) -> NDArray[Any]:
    lengths = values[variable.length]
    if lengths.sum() > 5 * MAX_ITEMS:
        raise TooLarge
    words = np.repeat(np.arange(len(lengths)), lengths)
    rules = letter_counts(parsed, variable)
    limited = {rule.letter for rule in rules if rule.is_limited}
    free = [each for each in variable.letters if each not in limited] or list(variable.letters)
    if shape.fills is Fills.GRID:
        letters = _floor_and_walls(free, shape(grid_cells(values, variable), rng), rng)
    else:
        slots = Slots(rng, 0, len(free) - 1, words + variable.number)
        letters = np.array([*map(ord, free)])[slots.clip(shape(slots))] if len(words) else words
    lists = values.owners[variable.table.number][words]
    drawn = Letters(letters, lists, settled=np.zeros(len(letters), bool))
    for turn, rule in enumerate(rules):
        # The first such letter often opens the grid, and the second ends it.
        rule.scatter(drawn, values, rng, from_end=turn % 2 == 1)
    return spelled(drawn.codes, lengths)


def grid_cells(values: Values, variable: Variable) -> grids.Cells:
    """Where each letter or item lies, when the words or lists are the rows of grids."""
    if isinstance(variable, Word):
        rows, widths = variable.table, values[variable.length]
    else:
        rows, widths = variable.table.parent or variable.table, values.counts(variable.table)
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
