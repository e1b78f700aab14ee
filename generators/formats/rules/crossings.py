"""Finds where a closed line crosses or touches itself, exactly, by a sweep from left to right.

The line is cut into chains that only lead right, or straight up. It is simple if and only if each
vertex, when the sweep meets it, lies strictly between the chains below and above its own.

A written validator gets a copy of this, so it must run on Python 3.9 with no other library.
"""

from bisect import bisect_left
from collections.abc import Sequence


class _Chain:
    """The edge of a chain that the sweep is on, and the chains next to it."""

    __slots__ = ("above", "below", "dx", "dy", "x", "y")
    below: "_Chain"
    above: "_Chain"

    def __init__(self, x: int, y: int, dx: int, dy: int) -> None:
        self.x, self.y, self.dx, self.dy = x, y, dx, dy

    def height_over(self, x: int, y: int) -> int:
        """Positive if it passes above the point, and zero if through it."""
        return self.dy * (x - self.x) - self.dx * (y - self.y)

    def __lt__(self, point: tuple[int, int]) -> bool:
        return self.height_over(*point) < 0


def crossing(xs: Sequence[int], ys: Sequence[int], order: Sequence[int]) -> int | None:
    """A vertex on or just past a crossing, or None. `order` sorts the points, which all differ."""
    n = len(xs)
    floor, ceiling = _Chain(0, min(ys) - 1, 1, 0), _Chain(0, max(ys) + 1, 1, 0)
    chains, at = [floor, ceiling], 1
    # Edge i joins the vertices i - 1 and i. Its entry is its chain, while the sweep is on it.
    chain_of: list[_Chain | None] = [None] * n
    for vertex in order:
        x, y, after = xs[vertex], ys[vertex], (vertex + 1) % n
        back, forth = chain_of[vertex], chain_of[after]
        chain_of[vertex] = chain_of[after] = None
        if (chain := back or forth) and not (back and forth):
            if not chain.below.height_over(x, y) < 0 < chain.above.height_over(x, y):
                return vertex
            end = after if back else vertex - 1
            chain.x, chain.y, chain.dx, chain.dy = x, y, xs[end] - x, ys[end] - y
            chain_of[after if back else vertex] = chain
            continue
        # The last place is often right again, as along the teeth of a comb.
        if not chains[at - 1].height_over(x, y) < 0 <= chains[at].height_over(x, y):
            at = bisect_left(chains, (x, y))
        if back and forth:
            if chains[at : at + 2] not in ([back, forth], [forth, back]):
                return vertex
            del chains[at : at + 2], back.above, forth.above  # Unlinked, they are freed at once.
            below, above = chains[at - 1], chains[at]
            below.above, above.below = above, below
        else:
            back = chain_of[vertex] = _Chain(x, y, xs[vertex - 1] - x, ys[vertex - 1] - y)
            forth = chain_of[after] = _Chain(x, y, xs[after] - x, ys[after] - y)
            if not (height := back.height_over(xs[after], ys[after])):
                return vertex
            below, above = chains[at - 1], chains[at]
            chains[at:at] = lower, upper = (forth, back) if height > 0 else (back, forth)
            below.above, lower.above, upper.above = lower, upper, above
            lower.below, upper.below, above.below = below, lower, upper
        if above.height_over(x, y) <= 0:
            return vertex
    return None
