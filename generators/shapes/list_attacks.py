"""The known attacks on lists: on quicksort, and on the hash tables of C++ and Python."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from generators.shapes import Fills, shape
from generators.shapes.slots import Numbers, Slots

# The bucket counts through which libstdc++'s hash tables grow.
_GROWN = (
    1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
    712697,
)  # fmt: skip
# Those that `reserve` may give, from a thousand on.
_RESERVED = (
    1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971, 3209,
    3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273,
    11113, 12011, 12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411,
    30727, 33223, 35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779,
    85229, 92203, 99733, 107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409,
    218971, 236897, 256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881, 520241,
    562841, 608903, 658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821, 1236397,
    1337629, 1447153, 1565659, 1693859, 1832561, 1982627, 2144977,
)  # fmt: skip
_SET_NEIGHBOURS = 9
"""A Python set looks at this many more slots before it jumps."""
_WIDEST_BITS = 30
_PIVOTS = "(?i:pivot|partition|q(?:uick)?_?s(?:ort|elect))"
_DICTS = r"dict\(|Counter\(|\bset\(|= ?\{(?:\}|\w+ ?:)"


@shape(
    Fills.LIST,
    least_room=1000,
    worst=True,
    victims=_PIVOTS,
)
def against_quicksort(slots: Slots) -> Numbers:
    """The pivot is always among the greatest: either middle value, or a median of three."""
    order, (step, upper) = list(range(len(slots))), slots.random.choice(((1, 0), (1, 1), (2, 0)))
    last = (slots.count - 1 - slots.position) % step == 0
    # It undoes the partitions, each of which moves the pivot to the end, or to just before that.
    for at, position in zip(np.flatnonzero(last), slots.position[last].tolist(), strict=True):
        if position > 1:
            end, middle = at + 1 - step, at - position + (position + upper) // 2
            order[end], order[middle] = order[middle], order[end]
    return (slots.zero + slots.array(slots.position))[order]


@shape(Fills.LIST, least_room=10**5, worst=True, victims="unordered_")
def against_cpp_hash(slots: Slots) -> Numbers:
    """Multiples of a bucket count of std::unordered_map, so that they and their sums share one."""
    count, room = int(slots.count.max()), slots.most - max(slots.least, 0)

    def work(step: int) -> tuple[int, int]:
        """A table has this many buckets once it holds more keys than the last count."""
        keys = min(_GROWN[step], room // _GROWN[step], count)
        return keys * (count - _GROWN[step - 1]) * (keys > _GROWN[step - 1]), keys

    step = max(range(1, len(_GROWN)), key=work)
    return multiples(slots, _GROWN[step], work(step)[1])


@shape(Fills.LIST, least_room=10**5, signed=True, worst=True, victims="unordered_")
def against_cpp_sums(slots: Slots) -> Numbers:
    """The same for the sums of the prefixes, which stay so small that no modulus moves them."""
    return _summing_to(slots, slots.array(against_cpp_hash(slots)))


@shape(Fills.LIST, least_room=10**6, worst=True, victims=r"\breserve\b|rehash")
def against_reserved_hash(slots: Slots) -> Numbers:
    """The same for a table that has reserved room for n, 2n or 4n keys."""
    return multiples(
        slots, bucket_count(int(slots.count.max()) * slots.random.choice((1, 1, 2, 4)))
    )


@shape(Fills.LIST, least_room=10**6, worst=True, victims="(?i:hash)")
def against_masked_hash(slots: Slots) -> Numbers:
    """Multiples of a power of two, for a table that goes by the low bits, as gp_hash_table does."""
    keys = min(int(slots.count.max()), 1 << max(slots.most.bit_length() - 1, 0) // 2)
    return multiples(slots, 1 << keys.bit_length())


def bucket_count(reserved: int) -> int:
    return _RESERVED[min(bisect_left(_RESERVED, reserved), len(_RESERVED) - 1)]


def multiples(slots: Slots, size: int, most_keys: int = 0) -> Numbers:
    """As many different ones as fit, again and again."""
    first = -(-max(slots.least, 0) // size)
    keys = min(slots.most // size - first + 1, most_keys or len(slots))
    if keys < 1 or size > slots.most:
        return slots.high
    return (first + slots.array(slots.position % keys)) * size


@shape(Fills.LIST, least_room=10**4, worst=True, victims=_DICTS)
def against_python_dict(slots: Slots) -> Numbers:
    """Fills the slots that a dict of CPython or PyPy probes for the key 1, and then repeats it."""
    return _blocked(slots, 0)


@shape(Fills.LIST, least_room=10**4, worst=True, victims=r"\bset\(")
def against_python_set(slots: Slots) -> Numbers:
    """The same for CPython's set, which probes in another way."""
    return _blocked(slots, _SET_NEIGHBOURS)


@shape(Fills.LIST, least_room=10**4, signed=True, worst=True, victims=_DICTS)
def against_python_sums(slots: Slots) -> Numbers:
    """The same for a dict or a set of the sums of the prefixes."""
    return _summing_to(slots, _blocked(slots, slots.random.choice((0, 0, _SET_NEIGHBOURS))))


def _summing_to(slots: Slots, sums: Numbers) -> Numbers:
    return sums - np.roll(sums, 1) * (slots.position > 0)


def _blocked(slots: Slots, neighbours: int) -> Numbers:
    """A smaller table probes the low bits of the same slots, so these keys block every size."""
    size = 1 << min(max(slots.most - 1, 8).bit_length() - 1, _WIDEST_BITS)
    # No table outgrows that size on this many keys.
    count = min(int(slots.count.max()) // 2, size * 3 // 20)
    # PyPy adds the key to its first jump, and CPython does not.
    paths = [_probes(size, neighbours, jump) for jump in ((6,) if neighbours else (6, 7))]
    probed = dict.fromkeys(islice(chain.from_iterable(zip(*paths, strict=True)), count))
    keys = [size + 1, *(slot or size for slot in probed if slot != 1)]
    return np.array([*keys, 1])[np.minimum(slots.position, len(keys))]


def _probes(size: int, neighbours: int, jump: int) -> Iterator[int]:
    """The slots that are looked at for a hash of 1. `jump` is where the first jump leads."""
    slot = 1
    while True:
        yield from range(slot, slot + 1 + (neighbours if slot + neighbours < size else 0))
        slot, jump = jump, (5 * jump + 1) % size
