"""Shapes that choose each number by itself."""

import math
from itertools import count

from generators.shapes import Fills, shape
from generators.shapes.slots import Numbers, Slots

_POOL = 300
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_MODULI = (10**9 + 7, 998_244_353, 10**9 + 9)


@shape(Fills.NUMBERS)
def uniform(slots: Slots) -> Numbers:
    """Every value drawn evenly from its whole range."""
    return slots.between(slots.low, slots.high)


@shape(Fills.NUMBERS, least_room=3)
def tiny_values(slots: Slots) -> Numbers:
    """Two or three values beside zero, so that ties and coincidences are everywhere."""
    reach = slots.random.choice((1, 1, 2) if slots.least < 0 else (1, 2, 2))
    return slots.between(slots.zero - reach, slots.zero + reach)


@shape(Fills.NUMBERS, least_room=10)
def small_values(slots: Slots) -> Numbers:
    """Values up to about 5, 10, 30 or 100, which any brute force can afford."""
    reach = slots.random.choice((3, 4, 5, 7, 10, 10, 20, 30, 100))
    return slots.between(slots.zero - reach, slots.zero + reach)


@shape(Fills.NUMBERS, least_room=1000)
def middling_values(slots: Slots) -> Numbers:
    """Values up to between a thousand and a million."""
    reach = slots.random.choice((10**3, 10**3, 10**4, 10**5, 10**6))
    return slots.between(slots.zero - reach, slots.zero + reach)


@shape(Fills.NUMBERS, worst=True)
def greatest(slots: Slots) -> Numbers:
    """Every value at its upper bound, where sums and products overflow."""
    return slots.high


@shape(Fills.NUMBERS)
def least(slots: Slots) -> Numbers:
    """Every value at its lower bound."""
    return slots.low


@shape(Fills.NUMBERS, worst=True, signed=True)
def zeros(slots: Slots) -> Numbers:
    """Every value zero, so that all sums are equal and counts of them are greatest."""
    return slots.zero


@shape(Fills.NUMBERS, least_room=4)
def near_greatest(slots: Slots) -> Numbers:
    """Large values that differ a little, which rounding confuses."""
    reach = slots.random.choice((1, 2, 5, 30, max(1000, 2 * len(slots))))
    return slots.between(slots.high - reach, slots.high)


@shape(Fills.NUMBERS, least_room=2)
def near_bounds(slots: Slots) -> Numbers:
    """Both bounds and their neighbours, and now and then zero."""
    reach = slots.random.choice((0, 1, 2))
    low = slots.between(slots.low, slots.low + reach)
    high = slots.between(slots.high - reach, slots.high)
    ends = slots.either(low, high, slots.coin(slots.random.choice((0.5, 0.5, 0.1, 0.9))))
    return slots.either(tiny_values(slots), ends, slots.coin(slots.random.choice((0, 0.25))))


@shape(Fills.NUMBERS, signed=True)
def negative(slots: Slots) -> Numbers:
    """Only values below zero, small or large."""
    return slots.between(slots.random.choice((-3, -10, slots.least)), -1)


@shape(Fills.NUMBERS, least_room=100)
def any_magnitude(slots: Slots) -> Numbers:
    """As many values with few digits as with many."""
    return _around(slots, slots.magnitudes(min(2 * len(slots), _POOL)), 0)


@shape(Fills.NUMBERS, least_room=30)
def near_squares(slots: Slots) -> Numbers:
    """Squares, cubes and their neighbours, where a root in floating point is off by one."""
    power = slots.random.choice((2, 2, 3))
    tops = slots.magnitudes(min(2 * len(slots), _POOL))
    powers = [integer_root(each, power) ** power for each in tops]
    return _around(slots, powers, slots.random.choice((0, 1, 1)))


@shape(Fills.NUMBERS, least_room=30)
def powers_of_two(slots: Slots) -> Numbers:
    """Powers of two and their neighbours: what wraps round to zero, and the ends of bit masks."""
    bits = max(-slots.least, slots.most, 1).bit_length()
    powers = [1 << bit for bit in range(bits + 1)]
    first = slots.random.choice((0, -2, -3, -5))
    return _around(slots, powers[first:], slots.random.choice((0, 1)))


@shape(Fills.NUMBERS, least_room=30, worst=True)
def primes(slots: Slots) -> Numbers:
    """Primes, large ones above all, and products of two: the worst for trial division."""
    tops = slots.magnitudes(min(2 * len(slots), _POOL)) if slots.most < 1 << 200 else [1 << 61]
    if slots.random.random() < 0.7:
        return slots.among([prime_up_to(each) for each in tops])
    roots = (prime_up_to(math.isqrt(each)) for each in tops)
    return slots.among(
        [root * slots.random.choice((root, prime_up_to(root - 1))) for root in roots]
    )


@shape(Fills.NUMBERS, least_room=30)
def many_divisors(slots: Slots) -> Numbers:
    """Products of the smallest primes, which share factors and have the most divisors."""
    pool = []
    for top in slots.magnitudes(min(len(slots), 20)):
        value = 1
        for factor in (*_SMALL_PRIMES[: slots.random.randint(3, 12)], 2, 2, 3, 2, 3, 5, 2, 2, 7):
            value *= factor if value * factor <= top else 1
        pool.append(value * max(1, top // value))
    return slots.among(pool)


@shape(Fills.NUMBERS, least_room=_MODULI[0] + 2)
def near_moduli(slots: Slots) -> Numbers:
    """Multiples of 10^9 + 7, 998244353 or 2^32, and their neighbours."""
    modulus = slots.random.choice((*_MODULI[:2], *_MODULI, 1 << 32))
    tops = slots.magnitudes(min(2 * len(slots), _POOL))
    multiples = [modulus, *(each - each % modulus for each in tops)]
    return _around(slots, multiples, slots.random.choice((0, 1)))


def _around(slots: Slots, centres: list[int], reach: int) -> Numbers:
    signed = slots.least < 0 and (slots.most <= 0 or slots.random.random() < 0.6)
    signs = (1, -1) if signed else (1,)
    steps = range(-reach, reach + 1)
    return slots.among([sign * each + step for each in centres for sign in signs for step in steps])


def integer_root(value: int, power: int) -> int:
    """Rounded down, by Newton's method. The value is not negative."""
    root = 1 << -(-value.bit_length() // power)
    while root**power > value:
        root = ((power - 1) * root + value // root ** (power - 1)) // power
    return root


def prime_up_to(top: int) -> int:
    return next(filter(_is_prime, count(max(top, 2), -1)))


def _is_prime(value: int) -> bool:
    """Fermat's test. A rare impostor does no harm here."""
    if value <= _SMALL_PRIMES[-1]:
        return value in _SMALL_PRIMES
    return all(value % each for each in _SMALL_PRIMES) and all(
        pow(base, value - 1, value) == 1 for base in (2, 3)
    )
