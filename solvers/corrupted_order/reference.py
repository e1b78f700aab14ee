"""Corrupted Order: finish the rows from the top, each in three sweeps.

Map each column to the column that holds the value the row needs there. That map has cycles, and
the L values on them lie in different columns.

1. Lift those values into the row: at most L swaps.
2. Slide every needed value along its own row to its column: at most n - 1 swaps, since the values
   of a cycle only trade places, and the last of them arrives for nothing.
3. Lift the rest: at most n - L swaps.

That is 2n - 1 for a row and n - 1 for the last, which has nothing to lift: 2n(n-1) in all.
O(n²) a swap at a time; O(n² log n) a sweep at a time with NumPy, which is far quicker for large n.

Below, values count from 0 and cells are numbered in reading order, so value v belongs in cell v.
"""

import os
import sys
from collections.abc import Iterator

NUMPY_PAYS_FROM_N = 250


def on_cycles(successors: list[int]) -> list[int]:
    """The nodes that a walk along `successors` comes back to."""
    reached_from: dict[int, int] = {}
    nodes = []
    for start in range(len(successors)):
        node, walk = start, []
        while node not in reached_from:
            reached_from[node] = start
            walk.append(node)
            node = successors[node]
        if reached_from[node] == start and walk:
            nodes += walk[walk.index(node) :]
    return nodes


def solve_plainly(n: int, text: bytes) -> Iterator[bytes]:
    cells = [int(token) - 1 for token in text.split()]
    where = sorted(range(n * n), key=cells.__getitem__)
    labels = [b"%d %d" % (x, y) for x in range(1, n + 1) for y in range(1, n + 1)]
    moves = []

    def send(value: int, goal: int) -> None:
        start, other = where[value], cells[goal]
        if start != goal:
            cells[start], cells[goal] = other, value
            where[other], where[value] = start, goal
            moves.append(b"%s %s\n" % (labels[start], labels[goal]))

    for first in range(0, n * n, n):
        needed = range(first, first + n)
        for column in on_cycles([where[value] % n for value in needed]):
            send(needed[column], first + where[needed[column]] % n)
        for column, value in enumerate(needed):
            send(value, where[value] // n * n + column)
        for value in needed:
            send(value, value)
    yield b"%d\n" % len(moves)
    yield b"".join(moves)


def solve_with_numpy(n: int, text: bytes) -> Iterator[bytes]:
    # Otherwise the import starts a thread for each core, and their spinning counts as CPU time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy as np

    cells = np.fromstring(text, np.int32, sep=" ")
    cells -= 1
    where = np.empty_like(cells)
    where[cells] = np.arange(n * n, dtype=np.int32)
    columns = np.arange(n)
    strides = [1 << power for power in range(n.bit_length())]
    moves = np.empty((2 * n * n, 2), np.int32)
    count = 0

    def record(starts: np.ndarray, goals: np.ndarray) -> None:
        nonlocal count
        moves[count : count + len(starts), 0] = starts
        moves[count : count + len(starts), 1] = goals
        count += len(starts)

    def lift(first: int, values: np.ndarray) -> None:
        values = values[where[values] >= first + n]
        starts = where[values].astype(int)
        goals = starts - starts // n * n + first
        others = cells[goals]
        cells[starts], cells[goals] = others, values
        where[others], where[values] = starts, goals
        record(starts, goals)

    def slide(first: int) -> None:
        # A value waits for the needed value that stands on its goal. So they form chains, each with
        # a head that waits for none, and rings, which are cut at their least column. Doubling finds
        # every value's head and its depth behind it, as the least of head * 2n + distance.
        starts = where[first : first + n].astype(int)
        goals = starts // n * n + columns
        others = cells[goals]
        leads = others >= first + n
        ahead = np.where(leads, columns, others - first)
        keys = np.where(leads, columns, columns + n) * (2 * n)
        for stride in strides:
            keys = np.minimum(keys, keys[ahead] + stride)
            ahead = ahead[ahead]
        order = np.sort(keys * n + columns)
        order -= order // n * n
        order = order[keys[order] != (order + n) * (2 * n)]  # A ring's head arrives for nothing.
        record(starts[order], goals[order])
        # What stood on the goal of a chain's head is handed down to where its tail was.
        tails = goals[starts - goals + columns] != starts
        handed, vacated = others[ahead[tails]], starts[tails]
        cells[vacated], where[handed] = handed, vacated
        cells[goals], where[first : first + n] = first + columns, goals

    for first in range(0, n * n, n):
        reached = where[first : first + n].astype(int) % n
        for _ in strides:  # After n steps or more, every walk is on a cycle.
            reached = reached[reached]
        lift(first, first + np.flatnonzero(np.bincount(reached)))
        slide(first)
        lift(first, first + columns)

    yield b"%d\n" % count
    # NumPy pads these with zero bytes, which are cheap to delete from the finished text.
    words = np.array([b"%d%c" % (number + 1, end) for end in b" \n" for number in range(n)], "S8")
    for block in np.array_split(moves[:count], n // 2 + 1):  # Small enough to stay in the cache.
        numbers = np.empty((len(block), 2, 2), int)
        numbers[..., 0] = rows = block // n
        numbers[..., 1] = block - rows * n
        numbers[:, 1, 1] += n
        yield words.take(numbers).tobytes().translate(None, b"\0")


def main() -> None:
    header, text = sys.stdin.buffer.read().split(maxsplit=1)
    n = int(header)
    solve = solve_with_numpy if n >= NUMPY_PAYS_FROM_N else solve_plainly
    sys.stdout.buffer.writelines(solve(n, text))


if __name__ == "__main__":
    main()
