"""Corrupted Order: finish the rows from the top, each in three sweeps. O(n²).

Map each column to the column that holds the value the row needs there, and take a cycle of that
map. Its L values lie in different columns.

1. Lift the values of the cycle into the row: at most L swaps.
2. Slide every needed value along its own row to its column: at most n - 1 swaps, since the values
   of the cycle only trade places, and the last of them arrives for nothing.
3. Lift the rest: at most n - L swaps.

That is 2n - 1 for a row and n - 1 for the last, which has nothing to lift: 2n(n-1) in all.
A large table gets the same swaps as a small one, made a sweep at a time with NumPy.

Below, values count from 0 and cells are numbered in reading order, so value v belongs in cell v.
"""

import sys

NUMPY_PAYS_FROM_N = 200
NOBODY = -1


def find_cycle(successors: list[int]) -> list[int]:
    """The cycle that a walk from 0 runs into."""
    steps: dict[int, int] = {}
    node = 0
    while node not in steps:
        steps[node] = len(steps)
        node = successors[node]
    return list(steps)[steps[node] :]


def order_slides(leaders: list[int], followers: list[int]) -> tuple[list[int], list[int]]:
    """Orders the slides of a sweep so that none disturbs another. Uses up `followers`.

    A needed value is named by its column. A leader's goal holds no needed value, and a value's
    follower is the one whose goal it stands on. Returns the order, and each leader's last follower.
    """
    order, tails = [], []
    for column in leaders:
        order.append(column)
        while (follower := followers[column]) != NOBODY:
            followers[column] = NOBODY
            order.append(column := follower)
        tails.append(column)
    for last, column in enumerate(followers):  # Only rings are left, and `last` needs no swap.
        while column != NOBODY and column != last:
            order.append(column)
            followers[column], column = NOBODY, followers[column]
    return order, tails


def solve_plainly(n: int, text: bytes) -> bytes:
    cells = [int(token) - 1 for token in text.split()]
    where = sorted(range(n * n), key=cells.__getitem__)
    moves = []

    def send(value: int, goal: int) -> None:
        start, other = where[value], cells[goal]
        if start != goal:
            cells[start], cells[goal] = other, value
            where[other], where[value] = start, goal
            moves.append(f"{start // n + 1} {start % n + 1} {goal // n + 1} {goal % n + 1}\n")

    for first in range(0, n * n, n):
        for column in find_cycle([cell % n for cell in where[first : first + n]]):
            send(first + column, first + where[first + column] % n)
        starts = where[first : first + n]
        goals = [cell - cell % n + column for column, cell in enumerate(starts)]
        leaders = [column for column, goal in enumerate(goals) if cells[goal] >= first + n]
        followers = [cell % n if goals[cell % n] == cell else NOBODY for cell in starts]
        for column in order_slides(leaders, followers)[0]:
            send(first + column, goals[column])
        for value in range(first, first + n):
            send(value, value)
    return f"{len(moves)}\n{''.join(moves)}".encode()


def solve_with_numpy(n: int, text: bytes) -> bytes:
    import os

    # Otherwise the import starts a thread for each core, and their spinning counts as CPU time.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    import numpy as np
    from numpy.typing import NDArray

    cells = np.fromstring(text, np.int32, sep=" ") - 1
    where = np.empty_like(cells)
    where[cells] = np.arange(n * n)
    columns = np.arange(n)
    # NumPy pads these with zero bytes, which are cheap to delete from the finished text.
    words = np.array([b"%d%c" % (number + 1, end) for end in b" \n" for number in range(n)], "S8")
    lines = []
    count = 0

    def write(starts: NDArray[np.int_], goals: NDArray[np.int_]) -> None:
        nonlocal count
        count += len(starts)
        x1, x2 = starts // n, goals // n
        numbers = np.stack([x1, starts - x1 * n, x2, goals - x2 * n + n], axis=1)
        lines.append(words.take(numbers).tobytes().translate(None, b"\0"))

    def lift(values: NDArray[np.int_], first: int) -> None:
        values = values[where[values] >= first + n]
        starts = where[values]
        goals = first + starts % n
        others = cells[goals]
        cells[starts], cells[goals] = others, values
        where[others], where[values] = starts, goals
        write(starts, goals)

    for first in range(0, n * n, n):
        needed = first + columns
        lift(needed[find_cycle((where[needed] % n).tolist())], first)
        starts = where[needed]
        held_in = starts % n
        goals = starts - held_in + columns
        others = cells[goals]
        leaders = np.flatnonzero(others >= first + n)
        followers = np.where(goals[held_in] == starts, held_in, NOBODY)
        order, tails = (
            np.array(x, int) for x in order_slides(leaders.tolist(), followers.tolist())
        )
        # The value on a leader's goal is handed down the chain, and stays where the tail was.
        cells[starts[tails]], where[others[leaders]] = others[leaders], starts[tails]
        cells[goals], where[needed] = needed, goals
        write(starts[order], goals[order])
        lift(needed, first)
    return b"".join([b"%d\n" % count, *lines])


def main() -> None:
    header, text = sys.stdin.buffer.read().split(maxsplit=1)
    n = int(header)
    solve = solve_with_numpy if n >= NUMPY_PAYS_FROM_N else solve_plainly
    sys.stdout.buffer.write(solve(n, text))


if __name__ == "__main__":
    main()
