# hardcase: sizes 1..300
"""Corrupted Order: finish the rows from the top, in exactly 2n(n-1) swaps, needed or not.

Map each column to the column that holds the value the row needs there. The L values on a cycle of
that map are lifted into the row and put in order, in 2L - 1 swaps, and every other value takes two.
That is 2n - 1 for a row, and n - 1 for the last. O(n²), but too slow for the largest tables.
"""

import sys


def solve(n: int, cells: list[int]) -> list[str]:
    """Sorts `cells`, the values from 0 in reading order."""
    where = {value: divmod(cell, n) for cell, value in enumerate(cells)}
    moves = []

    def send(value: int, row: int, column: int) -> None:
        x, y = where[value]
        other = cells[row * n + column]
        cells[x * n + y], cells[row * n + column] = other, value
        where[other], where[value] = (x, y), (row, column)
        moves.append(f"{x + 1} {y + 1} {row + 1} {column + 1}")

    for row in range(n - 1):
        needed = range(row * n, row * n + n)
        column = 0
        for _ in needed:  # After n steps, a walk is on a cycle.
            column = where[needed[column]][1]
        cycle = [column]
        while (column := where[needed[column]][1]) != cycle[0]:
            cycle.append(column)
        for column in cycle:
            send(needed[column], row, where[needed[column]][1])
        for column in cycle[1:]:
            send(needed[column], row, column)
        for column in sorted(set(range(n)) - set(cycle)):
            send(needed[column], where[needed[column]][0], column)
            send(needed[column], row, column)
    for column in range(n - 1):
        send((n - 1) * n + column, n - 1, column)
    return moves


def main() -> None:
    n, *values = map(int, sys.stdin.buffer.read().split())
    moves = solve(n, [value - 1 for value in values])
    print("\n".join([str(len(moves)), *moves]))


if __name__ == "__main__":
    main()
