"""Finds two short words that agree under given polynomial hashes."""

import math
from collections.abc import Sequence
from functools import lru_cache

from generators.constants import Hash

_LONGEST_BY_LATTICE = 40
_PENALTY = 1 << 12
"""It makes any vector of the lattice long whose hashes are not all zero."""
_DOUBLINGS = range(6, 14)


@lru_cache(maxsize=1024)
def collision(hashes: tuple[Hash, ...], reach: int) -> list[int] | None:
    """How far the letters of the two words are apart, at most `reach`. The first has weight 1."""
    bits = sum(math.log2(each.modulus) for each in hashes)
    length = max(2, round(bits / math.log2(2 * reach + 1)))
    while length <= _LONGEST_BY_LATTICE:
        for row in _reduced(_lattice(hashes, length)):
            if not any(row[length:]) and max(map(abs, row)) <= reach:
                return row[:length]
        length += 1 + length // 6
    return next(filter(None, (_by_differences(hashes, 1 << each) for each in _DOUBLINGS)), None)


def _lattice(hashes: Sequence[Hash], length: int) -> list[list[int]]:
    size = length + len(hashes)
    rows = [[int(row == column) for column in range(size)] for row in range(size)]
    for column, (base, modulus) in enumerate(hashes, length):
        rows[column][column] = _PENALTY * modulus
        for row in range(length):
            rows[row][column] = _PENALTY * pow(base, row, modulus)
    return rows


def _reduced(rows: list[list[int]]) -> list[list[int]]:
    """Short vectors that span the same lattice, by the LLL algorithm in whole numbers.

    `volume[i]` is the Gram determinant of the first i rows. `along[k][i]` is how much of the i-th
    orthogonal vector the k-th row holds, times `volume[i + 1]`.
    """
    volume, along = [1], list[list[int]]()
    for k, row in enumerate(rows):
        along.append([])
        for j in range(k + 1):
            product = sum(a * b for a, b in zip(row, rows[j], strict=True))
            for i in range(j):
                product = (volume[i + 1] * product - along[k][i] * along[j][i]) // volume[i]
            (along[k] if j < k else volume).append(product)
    k = 1
    while k < len(rows):
        for j in reversed(range(k)):
            if times := (2 * along[k][j] + volume[j + 1]) // (2 * volume[j + 1]):
                rows[k] = [a - times * b for a, b in zip(rows[k], rows[j], strict=True)]
                taken = [*along[j], volume[j + 1]]
                along[k][: j + 1] = [a - times * b for a, b in zip(along[k], taken, strict=False)]
        shared = along[k][k - 1]
        swapped = (volume[k - 1] * volume[k + 1] + shared**2) // volume[k]
        if 100 * swapped >= 99 * volume[k]:
            k += 1
            continue
        rows[k - 1], rows[k] = rows[k], rows[k - 1]
        along[k - 1], along[k] = along[k][:-1], [*along[k - 1], shared]
        for later in along[k + 1 :]:
            old = later[k]
            later[k] = (volume[k + 1] * later[k - 1] - shared * old) // volume[k]
            later[k - 1] = (swapped * old + shared * later[k]) // volume[k + 1]
        volume[k], k = swapped, max(1, k - 1)
    return rows


def _by_differences(hashes: Sequence[Hash], length: int) -> list[int] | None:
    """Sorts the weights and subtracts neighbours until one is 0. It needs only two letters."""
    weights = [0] * length
    for base, modulus in hashes:
        room = modulus * length  # No sum under this hash then carries into an earlier one.
        weights = [each * room + pow(base, at, modulus) for at, each in enumerate(weights)]
    sums = sorted((weight, [at], list[int]()) for at, weight in enumerate(weights))
    while sums and sums[0][0]:
        pairs = zip(sums[::2], sums[1::2], strict=False)
        sums = sorted((b[0] - a[0], b[1] + a[2], b[2] + a[1]) for a, b in pairs)
    if not sums:
        return None
    signs = dict.fromkeys(sums[0][1], 1) | dict.fromkeys(sums[0][2], -1)
    return [signs.get(at, 0) for at in range(min(signs), max(signs) + 1)]
