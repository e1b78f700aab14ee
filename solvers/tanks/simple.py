"""Tanks: in rounds, each tank steps toward the row of its rank if that square is free.

Two tanks of one column have their goals in the order in which they stand, so they never meet head
on, and every round moves some tank. Columns follow in the same way. O(n²).
"""

import sys


def spread(lines: list[int], lanes: list[int], back: str, forth: str) -> list[str]:
    """Gives each tank a line of its own, changing `lines`. A tank keeps to its lane."""
    waiting = sorted(range(len(lines)), key=lambda tank: lines[tank])
    goals = {tank: goal for goal, tank in enumerate(waiting, 1)}
    taken = set(zip(lines, lanes, strict=True))
    moves = []
    while waiting := [tank for tank in waiting if lines[tank] != goals[tank]]:
        for tank in waiting:
            line, lane = lines[tank], lanes[tank]
            ahead = line + 1 if line < goals[tank] else line - 1
            if (ahead, lane) not in taken:
                taken.remove((line, lane))
                taken.add((ahead, lane))
                lines[tank] = ahead
                moves.append(f"{tank + 1} {forth if ahead > line else back}")
    return moves


def main() -> None:
    numbers = list(map(int, sys.stdin.buffer.read().split()))
    rows, columns = numbers[1::2], numbers[2::2]
    moves = spread(rows, columns, "U", "D") + spread(columns, rows, "L", "R")
    print("\n".join([str(len(moves)), *moves]))


if __name__ == "__main__":
    main()
