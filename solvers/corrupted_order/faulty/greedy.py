# hardcase: sizes 1..250
# hardcase: expect WA
"""Takes each value in turn along its row to its column, and then along that column to its row.

Mistake: two swaps for each value can be up to n - 1 more than the bound allows.
Exposed by: some table of every size from 2, though hardly any random one above n = 10.
"""

import sys

n, *cells = map(int, sys.stdin.read().split())
where = {value: divmod(cell, n) for cell, value in enumerate(cells)}
moves = []
for value in range(1, n * n + 1):
    row, column = divmod(value - 1, n)
    for goal in (where[value][0], column), (row, column):
        if where[value] != goal:
            (x1, y1), (x2, y2) = where[value], goal
            other = cells[x2 * n + y2]
            cells[x1 * n + y1], cells[x2 * n + y2] = other, value
            where[other], where[value] = where[value], goal
            moves.append(f"{x1 + 1} {y1 + 1} {x2 + 1} {y2 + 1}")
print("\n".join([str(len(moves)), *moves]))
