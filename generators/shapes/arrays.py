"""Shapes for the order of the numbers in a list, and the known attacks on lists."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from generators.shapes import Fills, numbers, shape
from generators.shapes.slots import Numbers, Slots

# The bucket counts through which libstdc++'s hash tables grow.
_BUCKETS = (
    1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
    712697,
)  # fmt: skip
_SET_NEIGHBOURS = 9
"""A Python set looks at this many more slots before it jumps."""


@shape(Fills.LIST)
def all_equal(slots: Slots) -> Numbers:
    """One value throughout a list."""
    return _any_values(slots)[np.arange(len(slots)) - slots.position]


@shape(Fills.LIST, least_room=3)
def few_distinct(slots: Slots) -> Numbers:
    """Two to five different values, each many times."""
    first = np.arange(len(slots)) - slots.position
    picks = slots.rng.integers(slots.random.randint(2, 5), size=len(slots)) % slots.count
    return _any_values(slots)[first + picks]


@shape(Fills.LIST, worst=True)
def ascending(slots: Slots) -> Numbers:
    """Sorted lists: the worst for a first or last pivot, a plain search tree and a stack."""
    return slots.in_order(_spread(slots))


@shape(Fills.LIST, worst=True)
def descending(slots: Slots) -> Numbers:
    """Lists sorted backward, with the most inversions."""
    return slots.backward(slots.in_order(_spread(slots)))


@shape(Fills.LIST)
def nearly_sorted(slots: Slots) -> Numbers:
    """Sorted but for a value or two."""
    strays, values = _spread(slots), ascending(slots)
    return slots.either(strays, values, slots.rng.random(len(slots)) * slots.count < 1.5)


@shape(Fills.LIST)
def mountain(slots: Slots) -> Numbers:
    """Up and then down, or down and then up."""
    values = slots.random.choice((ascending, descending))(slots)
    rank = np.minimum(2 * slots.position, 2 * (slots.count - slots.position) - 1)
    return values[np.arange(len(slots)) - slots.position + rank]


@shape(Fills.LIST)
def alternating(slots: Slots) -> Numbers:
    """Low and high values in turn."""
    values = ascending(slots)
    rank = np.where(slots.position % 2, slots.count - 1 - slots.position // 2, slots.position // 2)
    return values[np.arange(len(slots)) - slots.position + rank]


@shape(Fills.LIST)
def one_outlier(slots: Slots) -> Numbers:
    """All low but for one high value, or the other way round: first, last or anywhere."""
    usual, odd = slots.random.sample([slots.zero, slots.high], 2)
    at = slots.random.choice((0, -1, slots.random.getrandbits(30)))
    return slots.either(odd, usual, slots.position == at % slots.count)


@shape(Fills.LIST, least_room=1000, worst=True)
def against_quicksort(slots: Slots) -> Numbers:
    """Distinct values, so arranged that the middle one is always the greatest that is left."""
    order = list(range(len(slots)))
    for at, position in enumerate(slots.position.tolist()):
        if position > 1:
            middle = at - position + position // 2
            order[at], order[middle] = order[middle], order[at]
    return (slots.zero + slots.array(slots.position))[order]


@shape(Fills.LIST, least_room=10**5, worst=True)
def against_cpp_hash(slots: Slots) -> Numbers:
    """Multiples of a bucket count of std::unordered_map, which all land in one bucket."""
    count, start = int(slots.count.max()), max(slots.least, 0)

    def work(step: int) -> tuple[int, int]:
        """A table has this many buckets once it holds more keys than the last count."""
        keys = min(_BUCKETS[step], (slots.most - start) // _BUCKETS[step], count)
        return keys * (count - _BUCKETS[step - 1]) * (keys > _BUCKETS[step - 1]), keys

    step = max(range(1, len(_BUCKETS)), key=work)
    return start + slots.array(slots.position % max(1, work(step)[1])) * _BUCKETS[step]


@shape(Fills.LIST, least_room=10**4, worst=True)
def against_python_dict(slots: Slots) -> Numbers:
    """Fills the slots that a Python dict probes for the key 1, and then repeats that key."""
    sizes = [(1 << bits, (1 << bits) // 3 + 1, (1 << bits) * 2 // 3 - 2) for bits in range(3, 24)]
    return _blocked(slots, sizes, 0)


@shape(Fills.LIST, least_room=10**4, worst=True)
def against_python_set(slots: Slots) -> Numbers:
    """The same for a Python set, which probes and grows in another way."""
    tables = [1 << bits for bits in (3, 5, 7, 9, 11, 13, 15, 17, 18, 19, 20, 21)]
    sizes = [(size, last * 3 // 5 + 1, size * 3 // 5 - 3) for last, size in pairwise(tables)]
    return _blocked(slots, sizes, _SET_NEIGHBOURS)


def _blocked(slots: Slots, sizes: list[tuple[int, int, int]], neighbours: int) -> Numbers:
    """`sizes` has each size of the table, with the fewest and the most keys that it then holds."""
    count = int(slots.count.max())
    fitting = [each for each in sizes if each[1] <= count // 2 and each[0] < slots.most]
    size, _, most = fitting[-1] if fitting else sizes[0]
    probed = islice(_probes(size, neighbours), 1, min(most, count // 2))
    keys = [size + 1, *(slot or size for slot in probed)]
    return np.array([*keys, 1])[np.minimum(slots.position, len(keys))]


def _probes(size: int, neighbours: int) -> Iterator[int]:
    """The slots in the order in which CPython first looks at each, for a hash of 1."""
    slot, seen = 1, set()
    while True:
        for each in range(slot, slot + 1 + (neighbours if slot + neighbours < size else 0)):
            if each not in seen:
                seen.add(each)
                yield each
        slot = (5 * slot + 1) % size


def _any_values(slots: Slots) -> Numbers:
    choices = (numbers.uniform, numbers.small_values, numbers.small_values, numbers.any_magnitude)
    return slots.array(slots.random.choice(choices)(slots))


def _spread(slots: Slots) -> Numbers:
    """Mostly different values: consecutive ones, or of any kind."""
    if slots.random.random() < 0.4:
        return slots.clip(slots.zero + slots.array(slots.position))
    return numbers.uniform(slots) if slots.count.max() > 20 else _any_values(slots)
