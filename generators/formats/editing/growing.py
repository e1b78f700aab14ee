"""Makes a larger input out of valid ones, in ways that often keep the rules that no format states.

Two sets of circles that do not touch, side by side, still do not. So it is with two graphs that
each have a perfect matching.
"""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from numpy.random import Generator

from generators.chance import below, pick, seeded
from generators.formats.errors import Mismatch
from generators.formats.model.arithmetic import add, magnitude
from generators.formats.model.terms import Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Length, Numeric, Word
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted

_RENAMED_LETTERS = 4
_MULTIPLIED_BULK = 200
_DOUBLINGS = (3, 4, 4, 5, 5, 6, 8)


def grown(roles: Roles, values: Values, examples: Sequence[Values], rng: Generator) -> Values:
    if rng.random() < 0.4:
        return extended(roles, values, rng)
    other = pick(rng, examples) if examples and rng.random() < 0.4 else values
    return joined(roles, values, other, rng)


def joined(
    roles: Roles, first: Values, second: Values, rng: Generator, manner: Generator | None = None
) -> Values:
    """The rows of one after those of the other. The second's vertices are new, but perhaps one.

    `manner` makes every choice but that of new names.
    """
    first, second, manner = first.copy(), second.copy(), manner or rng
    if manner.random() < 0.6:
        _move_clear(roles, first, second, manner)
    if manner.random() < 0.7:
        _rename(roles, second, rng)
    return _appended(roles, first, second, manner)


def multiplied(roles: Roles, values: Values, examples: Sequence[Values], rng: Generator) -> Values:
    """Many copies of a short input, as far as the bounds allow, all joined in the same manner."""
    if values.bulk > _MULTIPLIED_BULK:
        raise Mismatch("it is too long to be multiplied")
    seed = below(rng, 1 << 32)
    with suppress(Mismatch):
        for _ in range(pick(rng, _DOUBLINGS)):
            twice = joined(roles, values, values, rng, seeded(seed))
            if any(twice[each][0] < 2 * values[each][0] - 1 for each in _added_sizes(roles)):
                break  # It was cut down to a bound, and half a copy keeps no rule.
            values = twice
    return values


def _appended(roles: Roles, first: Values, second: Values, rng: Generator) -> Values:
    both = first.copy()
    for size in _added_sizes(roles):
        pointers = [each for each, counted_by in roles.positions.items() if counted_by is size]
        shared = below(rng, 2) if pointers else 0
        for each in pointers:
            second[each] = add(second[each], int(first[size][0]) - shared)
        both[size] = first[size] + second[size] - shared
    for table in roles.format.tables[1:]:
        assert table.parent
        before = first.rows(table.parent) if table.parent.parent else 0
        owners = first.owners[table.number], second.owners[table.number] + before
        both.owners[table.number] = np.concatenate(owners)
    for each in roles.format.variables:
        if each.table.parent:
            both[each] = np.concatenate([both[each], second[each]])
        elif isinstance(each, Word):
            both[each] = first[each] + second[each]
        elif each in roles.values and below(rng, 2):
            both[each] = second[each]
    return refitted(roles.format, both)


def extended(roles: Roles, values: Values, rng: Generator) -> Values:
    """With more rows in one list, which are made of the values that its other rows have."""
    counts: dict[object, Variable] = {Ref(each): each for each in _added_sizes(roles)}
    tables = [
        each
        for each in roles.format.tables[1:]
        if each.count in counts and not each.path[2:] and values.rows(each)
    ]
    if not tables:
        raise Mismatch("it has no list to extend")
    table, longer = pick(rng, tables), values.copy()
    rows = values.rows(table)
    more = pick(rng, (1, 1, 1 + below(rng, rows // 8), 1 + below(rng, rows)))
    longer.select(roles.format.steps, table, np.append(range(rows), rng.integers(rows, size=more)))
    longer[counts[table.count]] = np.array([rows + more])
    for each in roles.format.variables:
        if each.table is table and (isinstance(each, Word) or each in roles.values):
            lenders = np.append(range(rows), rng.integers(rows, size=more))
            for column in (each, each.length) if isinstance(each, Word) else (each,):
                longer[column] = values[column][lenders]
    return refitted(roles.format, longer)


def _added_sizes(roles: Roles) -> list[Variable]:
    """Those at the top level, but for a width, which every row has."""
    inner = [each.count for each in roles.format.tables if each.path[2:]]
    inner += [e for size in roles.sizes if size.table.parent for e in size.bounds.exact]
    widths = {variable for each in inner if each for variable in each.variables}
    return [each for each in roles.sizes if not each.table.parent and each not in widths]


def _move_clear(roles: Roles, first: Values, second: Values, rng: Generator) -> None:
    """Shifts the second along one axis: the numbers at one place of their lines, bounded alike."""
    written: list[Variable] = [e for e in roles.format.variables if isinstance(e, Numeric | Word)]

    def axis(variable: Variable) -> tuple[int, float, float]:
        line = [each for each in written if each.place.line == variable.place.line]
        return line.index(variable), variable.bounds.least, variable.bounds.most

    free = [
        each
        for each in roles.values
        if each.table.parent and each not in roles.positions and not isinstance(each, Length)
    ]
    if not (used := [each for each in free if len(first[each]) and len(second[each])]):
        return
    chosen = pick(rng, used)
    moved = [each for each in free if axis(each) == axis(chosen)]
    (low, high), (other_low, _) = (_span(each, moved) for each in (first, second))
    reach = 2 * min(int(magnitude(first[each])) for each in (pick(rng, used), pick(rng, used)))
    gap = pick(rng, (0, 1, reach + 1, reach + 1 + below(rng, reach + high - low)))
    for each in moved:
        second[each] = add(second[each], high - other_low + gap)
    excess = _span(second, moved)[1] - int(chosen.bounds.most * 10**chosen.decimals)
    for each in moved if excess > 0 else ():
        first[each], second[each] = add(first[each], -excess), add(second[each], -excess)


def _span(values: Values, variables: Sequence[Variable]) -> tuple[int, int]:
    items = np.concatenate([values[each] for each in variables])
    return int(items.min()), int(items.max())


def _rename(roles: Roles, values: Values, rng: Generator) -> None:
    """Changes how the words of its rows end, and alike wherever one stands."""
    words = [each for each in roles.words if each.table.parent]
    kinds = []
    for kind in ascii_lowercase, ascii_uppercase, digits:
        having = [shared for each in words if (shared := {*kind} & {*each.letters})]
        kinds.append(sorted(set.intersection(*having)) if having else [])
    alike = {letter: kind for kind in kinds for letter in kind}
    endings: dict[str, str] = {}

    def renamed(word: str) -> str:
        if (ending := word[-_RENAMED_LETTERS:]) not in endings:
            endings[ending] = "".join(pick(rng, alike.get(each, [each])) for each in ending)
        return word.removesuffix(ending) + endings[ending]

    for each in words:
        values[each] = np.array(list(map(renamed, values[each])), object)
