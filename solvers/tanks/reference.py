"""Tanks: the i-th tank from the top goes to row i, then the i-th from the left to column i.

Those that go up move first, from the top down, and then those that go down, from the bottom up,
so the way is always clear. O(n log n), plus the length of the answer.
"""

import sys


def spread(lines: list[int], back: str, forth: str) -> list[str]:
    """The moves that give each tank a line of its own, as one run of text for each tank."""
    ranked = sorted(zip(lines, range(1, len(lines) + 1), strict=True))
    trips = [(tank, goal - line) for goal, (line, tank) in enumerate(ranked, 1)]
    runs = [f"{tank} {back}\n" * -steps for tank, steps in trips if steps < 0]
    return runs + [f"{tank} {forth}\n" * steps for tank, steps in reversed(trips) if steps > 0]


def main() -> None:
    numbers = list(map(int, sys.stdin.buffer.read().split()))
    moves = "".join(spread(numbers[1::2], "U", "D") + spread(numbers[2::2], "L", "R"))
    print(moves.count("\n"), moves, sep="\n", end="")


if __name__ == "__main__":
    main()
