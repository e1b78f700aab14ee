"""Subsets and orders by their index, and the pieces that reductions try to remove."""

from collections.abc import Iterable, Iterator
from math import comb

from generators.space import Table


def nth_subset(total: int, size: int, index: int) -> list[int]:
    """Subset `index` of the C(total, size) that 0 to `total` - 1 has, rising."""
    chosen: list[int] = []
    for item in reversed(range(total)):
        without = comb(item, size - len(chosen))
        if index >= without:
            index -= without
            chosen.append(item)
    return chosen[::-1]


def nth_order(items: Iterable[int], index: int) -> list[int]:
    """Order `index` of the items, counted round and round. Order 0 is the given one."""
    left, order = list(items), []
    while left:
        index, place = divmod(index, len(left))
        order.append(left.pop(place))
    return order


def pieces(total: int, most: int) -> Iterator[slice]:
    """Halves of `total` items, then quarters and so on down to single ones, none over `most`."""
    length = min((total + 1) // 2, most)
    while length > 0:
        for stop in range(total, 0, -length):
            yield slice(max(stop - length, 0), stop)
        length = (length + 1) // 2 if length > 1 else 0


def swapped(table: Table, first: int, second: int) -> Table:
    """A copy in which two rows have traded places."""
    result = table.copy()
    result[[first, second]] = table[[second, first]]
    return result


def distinct(tables: Iterable[Table]) -> Iterator[Table]:
    """Each table once. It remembers them all, so they must be few or small."""
    seen = set()
    for table in tables:
        if (key := table.tobytes()) not in seen:
            seen.add(key)
            yield table
