"""Puts constants from a program's code into an input."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np
from numpy.random import Generator

from generators.chance import below, edge_or_inside, pick
from generators.collisions import collision
from generators.constants import WRAPPING, Constants, Hash
from generators.formats.model.terms import Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Length, Word
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted
from generators.shapes.list_attacks import bucket_count, multiples
from generators.shapes.primality import is_prime

_LEAST_MODULUS = 10**6
"""Random words collide under a smaller one."""
_HASHES_AT_ONCE = 3

_MANY = 100

Edit = Callable[[Values, Generator], None]


def edits_for(roles: Roles, constants: Constants, large: bool) -> Iterator[tuple[Variable, Edit]]:
    """Those that fit the format. For `large` inputs, only those that need the room."""
    for each in roles.numbers:
        most, is_size = max(each.bounds.most, -each.bounds.least), each in roles.sizes
        fitting = [c * 10**each.decimals for c in constants.numbers if c - 1 <= most]
        if fitting and each is not roles.size and (is_size or not large):
            yield each, partial(_set_near, each, fitting)
        divisors = [c for c in fitting if not large or _MANY <= c <= most // _MANY]
        if divisors and each.table.parent and not is_size:
            yield each, partial(_set_multiples, each, divisors)
    for word in roles.words:
        if not large and (words := [w for w in constants.words if not w.strip(word.letters)]):
            yield word, partial(_spell, word, words)
        if len(word.letters) > 1 and (constants.hashes if large else constants.numbers):
            twins = [each for each in roles.words if each.letters == word.letters]
            yield word, partial(_collide, word, twins, constants)


def plant(
    roles: Roles, values: Values, edits: Sequence[tuple[Variable, Edit]], rng: Generator
) -> Values:
    """Raises `Mismatch` if a rule cannot be repaired."""
    changed = values.copy()
    for _ in range(pick(rng, (1, 1, 1, 2, 3))):
        variable, edit = pick(rng, edits)
        if values.rows(variable.table):
            edit(changed, rng)
    return refitted(roles.format, changed)


def _set_near(variable: Variable, numbers: Sequence[int], values: Values, rng: Generator) -> None:
    """One value or many. Where it is a count, the list is then cut to fit."""
    slots, centre = values.slots(variable, rng), pick(rng, numbers)
    steps, signs = pick(rng, ((0,), (-1, 0, 1))), pick(rng, ((1,), (1, -1)))
    near = slots.among([sign * centre + step for sign in signs for step in steps])
    if isinstance(variable, Length):  # To fill up many words could take any amount of memory.
        near = np.minimum(near, values[variable])
    chosen = slots.coin(pick(rng, (0, 0.3, 1)))
    chosen[edge_or_inside(rng, len(slots))] = True
    values[variable] = slots.either(near, values[variable], chosen)


def _set_multiples(
    variable: Variable, numbers: Sequence[int], values: Values, rng: Generator
) -> None:
    """They share a chain in a table of that size, or in one for which that much was reserved."""
    slots, size = values.slots(variable, rng), pick(rng, numbers)
    values[variable] = slots.array(multiples(slots, pick(rng, (size, bucket_count(size)))))


def _spell(variable: Word, words: Sequence[str], values: Values, rng: Generator) -> None:
    """As a whole word, as a part of one, or as its only letters."""
    row, word = edge_or_inside(rng, values.rows(variable.table)), pick(rng, words)
    old = values[variable][row]
    at = edge_or_inside(rng, max(0, len(old) - len(word)) + 1)
    match below(rng, 5):
        case 0:
            word = "".join(rng.choice(list(word), len(old)))
        case 1 | 2:
            word = old[:at] + word + old[at + len(word) :]
    _write(values, variable, row, word)


def _collide(
    variable: Word, twins: Sequence[Word], constants: Constants, values: Values, rng: Generator
) -> None:
    """Two pieces with one hash: in the same place of two words, or side by side in one."""
    letters = _consecutive(variable.letters)
    hashes = _suspected(constants, rng)
    # A word and its reverse agree if the pieces do in both directions.
    if mirrored := len(hashes) == 1 and rng.random() < 0.25:
        hashes += [Hash(pow(b, -1, m), m) for b, m in hashes if math.gcd(b, m) == 1]
    if not (apart := collision(tuple(sorted(set(hashes))), len(letters) - 1)):
        return
    apart = pick(rng, (apart, apart[::-1]))
    first, second = ("".join(letters[max(0, sign * d)] for d in apart) for sign in (1, -1))
    twin = pick(rng, [each for each in twins if values.rows(each.table)])
    row, other = (below(rng, values.rows(each.table)) for each in (variable, twin))
    if twin.table is variable.table and twin is not variable:
        other = row
    old = values[variable][row]
    if mirrored or (twin, other) == (variable, row):
        middle = letters[0] * (len(old) - 2 * len(first))
        _write(values, variable, row, first + middle + second[:: -1 if mirrored else 1])
    else:
        rest = pick(rng, ("", old[len(first) :]))
        _write(values, variable, row, first + rest)
        _write(values, twin, other, second + rest)


def _suspected(constants: Constants, rng: Generator) -> list[Hash]:
    """Mostly those that the code shows. A hash in a class or a function may use any numbers."""
    if (shown := constants.hashes) and rng.random() < 0.9:
        reduced = [each for each in shown if each.modulus != WRAPPING] or list(shown)
        return pick(rng, ([pick(rng, shown)], reduced[:_HASHES_AT_ONCE]))
    primes = [each for each in constants.numbers if each > _LEAST_MODULUS and is_prime(each)]
    count = pick(rng, (1, 2)) if len(primes) > 1 else 1
    moduli = primes or [WRAPPING]
    return [Hash(pick(rng, constants.numbers), pick(rng, moduli)) for _ in range(count)]


def _consecutive(letters: str) -> str:
    """The longest run, whose codes are as far apart as their places. Any two letters do too."""
    runs = groupby(enumerate(sorted(letters)), lambda each: ord(each[1]) - each[0])
    longest = max(("".join(letter for _, letter in run) for _, run in runs), key=len)
    return longest if len(longest) > 1 else letters[:2]


def _write(values: Values, variable: Word, row: int, word: str) -> None:
    """A word that may not have this length is later cut, or filled up."""
    here = np.arange(values.rows(variable.table)) == row
    values[variable] = np.where(here, np.array([word], object), values[variable])
    values[variable.length] = np.where(here, len(word), values[variable.length])
