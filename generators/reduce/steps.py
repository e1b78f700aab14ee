"""The orders in which shrinking tries things: the bold steps first."""

from collections.abc import Iterator


def spans(count: int, longest: int | None = None) -> Iterator[range]:
    """Runs of positions that cover `count` in halves, then in quarters, and at last singly."""
    length = count if longest is None else min(longest, count)
    while length > 0:
        for start in range(0, count, length):
            yield range(start, min(start + length, count))
        length = min(length - 1, (count + 1) // 2 if 2 * length > count + 1 else (length + 1) // 2)


def halves(count: int, longest: int | None = None) -> Iterator[range]:
    """The same runs, but never all positions at once, unless there is only one."""
    half = (count + 1) // 2
    return spans(count, half if longest is None else min(half, longest))


def toward(value: int, goal: int) -> Iterator[int]:
    """Values from the goal up to the nearest neighbour of `value`, in ever smaller steps."""
    distance = abs(value - goal)
    sign = 1 if value > goal else -1
    small = [0, 1, 2, *(10**digits for digits in range(1, 19, 2))]
    halves = [distance - (distance >> shift) for shift in range(1, min(distance.bit_length(), 64))]
    for left in dict.fromkeys([*(step for step in small if 2 * step <= distance), *halves]):
        if left < distance:
            yield goal + sign * left
