"""Gives the indices of a condition their meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from generators.formats.errors import FormatError, FormatPlace
from generators.formats.model.arithmetic import FALLING, RISING, Op
from generators.formats.model.instances import leaves_of
from generators.formats.model.positions import (
    FreeIndex,
    Item,
    Ranged,
    free_indices,
    items_of,
    layout_index,
    rewritten,
    split_offset,
)
from generators.formats.model.terms import (
    Expr,
    Number,
    Operation,
    Ref,
    RowTable,
    RuleCall,
    Text,
    Total,
    Variable,
)
from generators.formats.model.variables import Index, Word
from generators.formats.syntax.tree import For, Node, Subscript

_TESTS = ("t", "tc", "tests", "cases")
"""What the number of tests is called."""


def with_free_indices(written: Node, variables: Sequence[Variable]) -> list[Variable]:
    """The layout's variables, and one for each index of this condition that runs freely.

    The i of `repeat i = 1..m` does so too, unless the line has a plain name of that repeat.
    """
    nodes = list(_nodes(written))
    subscripts = [each for each in nodes if isinstance(each, Subscript)]
    indices = {name.name for each in subscripts for arg in each.args[1:] for name in arg.names()}
    indexed = [each.args[0] for each in subscripts]
    plain = {name.name for name in written.names() if name not in indexed} - indices
    tables = {each.table for each in variables if each.name in plain}
    taken = {v.name for v in variables if not isinstance(v, Index) or v.table in tables}
    ranged = {name.name for each in nodes if isinstance(each, For) for name in each.args[1].names()}
    free = sorted(
        (indices - taken - {name.name for each in indexed for name in each.names()}) | ranged
    )
    top = variables[0].table.path[0] if variables else RowTable(0)
    added = [
        FreeIndex(-at, name, top, written.place, [], (), False) for at, name in enumerate(free, 1)
    ]
    return [*(each for each in variables if each.name not in free), *added]


def item_of(name: Expr, indices: Sequence[Expr], place: FormatPlace) -> Item:
    assert isinstance(name, Ref)
    variable = name.variable
    most = len(variable.table.path) - 1 + isinstance(variable, Word)
    if len(indices) > most:
        room = {0: "is a single value, and takes no index", 1: "takes one index"}
        raise FormatError(
            place, f"{variable.name} {room.get(most, f'takes at most {most} indices')}"
        )
    item = Item(name, tuple(indices), place=place)
    for index in indices:
        if part := index.first_not_whole():
            raise FormatError(part.place, "an index must be a whole number")
    for each in (item.scope, *(index.table for index in indices if index.table)):
        if each not in item.table.path:
            cause = f"this index is in another list or repeat, which does not see {variable.name}"
            raise FormatError(place, cause)
    return item


def ranged(args: Sequence[Expr], place: FormatPlace) -> Ranged:
    term, index, low, high = args
    assert isinstance(index, Ref)
    found = Ranged(term, index, low, high, place=place)
    if index.variable not in term.variables:
        raise FormatError(index.place, f"the condition does not use {index.variable.name}")
    assert found.table
    for end in (low, high):
        if part := end.first_not_whole():
            raise FormatError(part.place, "a range must have whole numbers at its ends")
    if any(each.table and each.table not in found.table.path for each in args):
        raise FormatError(low.place, "this range is in another list or repeat than the condition")
    return found


def positioned(condition: Expr, variables: Sequence[Variable]) -> Expr:
    """Says where its indices count from. Indices that add nothing are dropped."""

    def numbered(part: Expr) -> Expr | None:
        if not isinstance(part, Item):
            return None
        firsts = [_first(part.variable, level, variables) for level in part.levels]
        firsts += [Number(1)] if part.is_letter else []
        indices = tuple(rewritten(each, numbered) for each in part.indices)
        item = replace(part, indices=indices, firsts=tuple(firsts))
        _require_inside(item)
        return item

    if isinstance(condition, RuleCall) and _is_of_single_values(condition, variables):
        return replace(condition, name="different")
    if not (items_of(condition) or free_indices(condition)):
        return condition
    condition = rewritten(condition, numbered)
    if plain := _without_indices(condition, variables):
        return plain
    for part in condition.walk():
        if isinstance(part, Total | RuleCall) and (inside := items_of(part)):
            cause = "this covers a whole list, so write the name without an index"
            raise FormatError(inside[0].place, cause)
        _require_letter(part)
    return condition


def _is_of_single_values(call: RuleCall, variables: Sequence[Variable]) -> bool:
    """Whether it is a `distinct` of names that each have one value in the input, or in a test.

    In any other `repeat`, it says that the rows differ.
    """
    if call.name != "distinct" or len(call.args) < 2 or not call.table:
        return False
    if not all(isinstance(arg, Ref) and not arg.variable.in_list for arg in call.args):
        return False
    table, first = call.table, variables[0]
    if not table.parent:
        return True
    of_tests = (
        first.name.lower() in _TESTS and table.count == Ref(first) and not table.parent.parent
    )
    holds_more = any(
        each.table.parent is table or (each.table is table and isinstance(each, Word))
        for each in variables
        if each not in call.variables
    )
    return of_tests and holds_more


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for arg in node.args:
        yield from _nodes(arg)


def _first(variable: Variable, level: RowTable, variables: Sequence[Variable]) -> Expr:
    index = layout_index(variable, level, variables)
    return index.bounds.lows[0] if index else Number(1)


def _require_inside(item: Item) -> None:
    """A line about a position that no input has would ask nothing."""
    for level, index in enumerate(item.indices):
        base, offset = split_offset(index)
        for end, side in ((item.firsts[level], -1), (item.last_index(level), 1)):
            end_base, end_offset = split_offset(end)
            if base == end_base and side * (offset - end_offset) > 0:
                where = "before the start" if side < 0 else "past the end"
                cause = f"this is {where} of {item.variable.name}; positions count from 1, "
                raise FormatError(index.place, cause + "unless the layout gives a range")


def _require_letter(part: Expr) -> None:
    match part:
        case Operation(Op.EQUAL | Op.UNEQUAL, (Item() as item, Text() as text)) if item.is_letter:
            assert isinstance(item.variable, Word)
            if text.value not in set(item.variable.letters + item.variable.ruled_out):
                cause = f"this index picks one letter of {item.variable.name}, which is never this"
                raise FormatError(text.place, cause)


def _without_indices(condition: Expr, variables: Sequence[Variable]) -> Expr | None:
    """`l[i] <= r[i]` as `l <= r`, and under `p[i = 2..n]`, `p[i] < i` as `p < i`."""
    items = items_of(condition)
    if isinstance(condition, Ranged) or not items or any(each.is_letter for each in items):
        return None
    whole_lists = (each for each in condition.walk() if isinstance(each, Total | RuleCall))
    if any(len(item.indices) > 1 for each in whole_lists for item in items_of(each)):
        return None
    levels: dict[Expr, tuple[RowTable, Expr]] = {}
    for item in items:
        for index, level, first in zip(item.indices, item.levels, item.firsts, strict=True):
            base = split_offset(index)[0]
            runs = isinstance(base, Ref) and isinstance(base.variable, FreeIndex)
            if not runs or levels.setdefault(index, (level, first)) != (level, first):
                return None
    tables = {table for table, _ in levels.values()}
    if not len(levels) == len(tables) == len(free_indices(condition)):
        return None
    is_bound = isinstance(condition, Operation) and condition.op in (*RISING, *FALLING)

    def plain(part: Expr) -> Expr | None:
        if isinstance(part, Item):
            return part.of
        if is_bound and part in levels:
            index = layout_index(items[0].variable, levels[part][0], variables)
            return Ref(index, place=part.place) if index else None
        return None

    found = rewritten(condition, plain)
    paired = found.table and all(leaf.table in found.table.path for leaf in leaves_of(found))
    return found if paired and not free_indices(found) else None
