"""Evaluates a condition on positions, for all the values of its free indices at once."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.formats.errors import shortened
from generators.formats.model.arithmetic import COMPARISONS, Mask, Op, Rows, maximum, minimum
from generators.formats.model.positions import (
    FreeIndex,
    Item,
    Ranged,
    free_indices,
    items_of,
    rewritten,
    split_offset,
)
from generators.formats.model.terms import Expr, Member, Operation, Ref, RowTable, Total, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric, Token, Word

_FLAT = RowTable(0)
_FAR = 1 << 40
"""No list has such a position, and sums of a few fit 64 bits."""


class Instances:
    """Each row of a condition's table, with each choice of its free indices that makes sense.

    A cell is a row of a name's column, or for a letter its place among all the letters of that.
    """

    def __init__(self, values: Values, expr: Expr) -> None:
        assert expr.table
        self.values, self.table = values, expr.table
        self.rows = np.arange(values.rows(self.table))
        self.indices: dict[Variable, Rows] = {}
        self._located: dict[Item, tuple[Rows, Mask]] = {}
        for binding in bindings(expr):
            self._bind(*binding)
        while isinstance(expr, Ranged):
            low, index, high = map(self.evaluate, (expr.low, expr.index, expr.high))
            self.keep(np.flatnonzero((low <= index) & (index <= high)))
            expr = expr.term
        self.truth = expr
        self.keep(np.flatnonzero(self._makes_sense()))

    def __len__(self) -> int:
        return len(self.rows)

    def keep(self, kept: Rows) -> None:
        self.rows = self.rows[kept]
        self.indices = {index: column[kept] for index, column in self.indices.items()}
        self._located = {item: (a[kept], b[kept]) for item, (a, b) in self._located.items()}

    def failing(self) -> Mask:
        """A comparison is false if a name points outside its list."""
        return ~self.evaluate(self.truth).astype(bool)

    def cells(self, leaf: Item | Ref) -> Rows:
        if isinstance(leaf, Item):
            return self.locate(leaf)[0]
        return self.values.ancestors(self.table, leaf.table)[self.rows]

    def locate(self, item: Item) -> tuple[Rows, Mask]:
        """Its cell in each instance, and whether there is one. If not, the cell is 0."""
        if item not in self._located:
            self._located[item] = self._descend(item, len(item.indices))
        return self._located[item]

    def evaluate(self, expr: Expr) -> NDArray[Any]:
        """Its leaves become the columns of one table, where the usual arithmetic applies."""
        flat = Values({0: np.zeros(len(self), np.intp)})

        def stand_in(column: NDArray[Any], like: Variable | None = None) -> Ref:
            basis = len(flat.columns), "", _FLAT, expr.place, list[Any](), (), False
            if isinstance(like, Word | Token):
                coded = tuple(like.letters) if isinstance(like, Word) else like.tokens
                variable: Variable = Token(*basis, coded)
            else:
                variable = Numeric(*basis, like.decimals if like else 0)
            flat[variable] = column
            return Ref(variable)

        def flatten(part: Expr) -> Expr | None:
            match part:
                case Ref(FreeIndex() as index):
                    return stand_in(self.indices[index])
                case Item() | Ref():
                    is_word = isinstance(part.variable, Word) and not is_letter(part)
                    return stand_in(self._held(part), None if is_word else part.variable)
                case Total():
                    return stand_in(self.values.column(part, self.table)[self.rows])
            if isinstance(part, Member) or (isinstance(part, Operation) and part.op in COMPARISONS):
                found = [self.locate(each)[1] for each in items_of(part) if each.pointers]
                truth = rewritten(part, lambda inner: None if inner is part else flatten(inner))
                return Operation(Op.AND, (truth, stand_in(np.all(found, 0)))) if found else truth
            return None

        return flat.column(rewritten(expr, flatten), _FLAT)

    def facts(self, at: int) -> Iterator[tuple[str, Variable, int | None]]:
        """What one instance reads, as `a[3] = 5`, each with its variable and its row in that."""
        for leaf in leaves_of(self.truth):
            if isinstance(variable := leaf.variable, FreeIndex):
                continue
            name, row = variable.name, int(self._own_rows(leaf)[at])
            if isinstance(leaf, Item):
                name += "".join(f"[{self.evaluate(each)[at]}]" for each in leaf.indices)
                if not self.locate(leaf)[1][at]:
                    yield f"there is no {name}", variable, None
                    continue
            shown = variable.spell(self.values[variable][row : row + 1].tolist())[0]
            shown = self.evaluate(leaf)[at] if is_letter(leaf) else shortened(shown)
            yield f"{name} = {shown}", variable, row

    def _held(self, leaf: Item | Ref) -> NDArray[Any]:
        variable = leaf.variable
        column = self.values[variable]
        if isinstance(variable, Word) and is_letter(leaf):
            column = letter_numbers(variable, column)
        return column[self.cells(leaf)] if len(column) else np.zeros(len(self), column.dtype)

    def _bind(self, index: Variable, item: Item, level: int, offset: int) -> None:
        lists, exists = self._descend(item, level)
        counts = np.append(self._lengths(item, level), 0)[lists] * exists
        starts = self._position(item.firsts[level]) - offset - (counts.cumsum() - counts)
        self.keep(np.repeat(np.arange(len(self)), counts))
        self.indices[index] = np.arange(len(self)) + np.repeat(starts, counts)

    def _descend(self, item: Item, levels: int) -> tuple[Rows, Mask]:
        """The row that its first indices pick, and whether there is one."""
        rows = self.values.ancestors(self.table, item.scope)[self.rows]
        exists = np.ones(len(self), bool)
        for level, index in enumerate(item.indices[:levels]):
            counts = np.append(self._lengths(item, level), 0)
            position = self._position(index) - self._position(item.firsts[level])
            exists &= (position >= 0) & (position < counts[rows])
            rows = np.where(exists, (counts.cumsum() - counts)[rows] + position, 0)
        return rows, exists

    def _lengths(self, item: Item, level: int) -> Rows:
        if level < len(item.levels):
            return self.values.counts(item.levels[level])
        return np.fromiter(map(len, self.values[item.variable]), np.intp)

    def _position(self, index: Expr) -> Rows:
        return np.asarray(maximum(minimum(self.evaluate(index), _FAR), -_FAR), np.intp)

    def _makes_sense(self) -> Mask:
        """Whether the positions exist that no name points at, and the rows have all the names."""
        sense = np.ones(len(self), bool)
        for leaf in leaves_of(self.truth):
            variable = leaf.variable
            if isinstance(leaf, Item) and not leaf.pointers:
                sense &= self.locate(leaf)[1]
            if variable.stands_in and self.values.rows(variable.table):
                present = self.values.present(Ref(variable), variable.table)
                sense &= self.values.whole(present, variable.table)[self._own_rows(leaf)]
        return sense

    def _own_rows(self, leaf: Item | Ref) -> Rows:
        """As `cells`, but for a letter the row of its word."""
        if isinstance(leaf, Item) and leaf.is_letter:
            return self._descend(leaf, len(leaf.levels))[0]
        return self.cells(leaf)


def bindings(expr: Expr) -> Iterator[tuple[Variable, Item, int, int]]:
    """Each free index, with the item and the level over which it runs, and its offset there.

    That is a list in which it stands plainly, as i or i + 1, if it has one.
    """
    bound: set[Variable] = set()
    places = [(item, level) for item in items_of(expr) for level in range(len(item.indices))]
    for plainly in (True, False):
        for item, level in places:
            base, offset = split_offset(item.indices[level])
            outer = (each for index in item.indices[:level] for each in free_indices(index))
            if (plainly and not isinstance(base, Ref)) or not bound >= {*outer}:
                continue
            for index in sorted(free_indices(base) - bound, key=lambda each: each.number):
                bound.add(index)
                yield index, item, level, int(offset) if plainly else 0


def leaves_of(expr: Expr) -> list[Item | Ref]:
    """The names and the items that it reads, with those in indices, but not those in totals."""
    if isinstance(expr, Ref | Total):
        return [expr] if isinstance(expr, Ref) else []
    inner = expr.indices if isinstance(expr, Item) else expr.parts
    found = [each for part in inner for each in leaves_of(part)]
    return list(dict.fromkeys([*found, expr] if isinstance(expr, Item) else found))


def is_letter(leaf: Expr) -> bool:
    return isinstance(leaf, Item) and leaf.is_letter


def letter_numbers(word: Word, words: NDArray[Any]) -> Rows:
    """The place in its alphabet of each letter of each word."""
    codes = [*map(ord, word.letters)]
    numbers = np.zeros(max(codes) + 1, np.intp)
    numbers[codes] = np.arange(len(codes))
    return np.take(numbers, np.frombuffer("".join(words).encode("utf-32-le"), "<u4"))
