# hardcase: sizes 1..3
"""Corrupted Order in the fewest swaps, by A* search. Exponential in n².

Only swaps within rows change a value's column, and only swaps within columns change its row, so
the fewest of each kind can be counted apart and added. The count of swaps between any two cells is
another lower bound, and fixes the parity. A swap changes either bound by at most one, so the sorted
table first leaves the queue by a shortest way.
"""

import heapq
import sys
from functools import cache
from itertools import combinations

Table = tuple[int, ...]
Swaps = tuple[tuple[int, int], ...]


@cache
def exchanges(holders: Table, homes: Table) -> int:
    """The fewest exchanges between at most three lines that bring every value to its home line.

    Two values that want each other's line take one. Any others form rings of three, and take two.
    """
    trips = list(zip(holders, homes, strict=True))
    pairs = sum(min(trips.count((a, b)), trips.count((b, a))) for a, b in combinations(range(3), 2))
    return pairs + 2 * abs(trips.count((0, 1)) - trips.count((1, 0)))


def free_swaps(table: Table) -> int:
    """The fewest swaps if any two cells could be swapped."""
    cells, count = list(table), 0
    for cell in range(len(cells)):
        while (value := cells[cell]) != cell:
            cells[cell], cells[value] = cells[value], value
            count += 1
    return count


def solve(n: int, start: Table) -> Swaps:
    """Values count from 0 and cells are in reading order, so value v belongs in cell v."""
    rows, columns = zip(*(divmod(cell, n) for cell in range(n * n)), strict=True)
    pairs = combinations(range(n * n), 2)
    legal = [(a, b) for a, b in pairs if rows[a] == rows[b] or columns[a] == columns[b]]

    def swaps_needed(table: Table) -> int:
        down = exchanges(rows, tuple([rows[value] for value in table]))
        across = exchanges(columns, tuple([columns[value] for value in table]))
        free = free_swaps(table)
        return max(free, down + across + (down + across + free) % 2)

    # Entries are (least total, swaps to go, table, swaps so far): ties go to the deeper table.
    queue: list[tuple[int, int, Table, Swaps]] = [(0, swaps_needed(start), start, ())]
    fewest = {start: 0}
    while True:
        _, to_go, table, swaps = heapq.heappop(queue)
        if to_go == 0:
            return swaps
        made = len(swaps) + 1
        for a, b in legal:
            cells = list(table)
            cells[a], cells[b] = cells[b], cells[a]
            if made < fewest.get(after := tuple(cells), made + 1):
                fewest[after] = made
                to_go = swaps_needed(after)
                heapq.heappush(queue, (made + to_go, to_go, after, (*swaps, (a, b))))


def main() -> None:
    n, *values = map(int, sys.stdin.buffer.read().split())
    swaps = solve(n, tuple(value - 1 for value in values))
    print(len(swaps))
    for a, b in swaps:
        print(a // n + 1, a % n + 1, b // n + 1, b % n + 1)


if __name__ == "__main__":
    main()
