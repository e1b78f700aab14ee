"""Color Tubes: keep one tube empty, and gather one colour after another into it.

Take a colour that lies on top (1 move), fetch its second ball (at most 6) and its third (at most
3), and empty a tube again (at most 2). With 2 moves to empty the first tube, that is at most
12n + 2. O(n).
"""

import sys


def solve(tubes: list[list[int]]) -> list[str]:
    """Sorts `tubes`, which list their balls from the bottom up."""
    moves = []
    holders: list[list[int]] = [[] for _ in tubes]
    for tube, balls in enumerate(tubes):
        for colour in balls:
            holders[colour].append(tube)
    roomy = {tube for tube, balls in enumerate(tubes) if len(balls) < 3}

    def move(source: int, target: int) -> None:
        colour = tubes[source].pop()
        tubes[target].append(colour)
        holders[colour].remove(source)
        holders[colour].append(target)
        roomy.add(source)
        if len(tubes[target]) == 3:
            roomy.remove(target)
        moves.append(f"{source + 1} {target + 1}")

    def empty_a_tube() -> int:
        spare = min(roomy, key=lambda tube: (len(tubes[tube]), tube))
        while tubes[spare]:
            move(spare, min(roomy - {spare}))
        return spare

    def gather(first: int, home: int) -> None:
        colour = tubes[first][-1]
        move(first, home)
        second = min(set(holders[colour]) - {first, home})
        if tubes[second][-1] == colour:
            move(second, home)
        else:
            while tubes[second][-1] != colour:
                move(second, home)
            move(second, first)
            while len(tubes[home]) > 1:
                move(home, second)
            move(first, home)
        third = min(set(holders[colour]) - {home})
        while tubes[third][-1] != colour:
            move(third, min(roomy - {third, home}))
        move(third, home)

    mixed = list(range(len(tubes)))
    spare = empty_a_tube()
    while mixed:
        tube = mixed.pop()
        if len(set(tubes[tube])) > 1:
            gather(tube, spare)
            spare = empty_a_tube()
            mixed.append(tube)
    return moves


def main() -> None:
    _, *balls = map(int, sys.stdin.buffer.read().split())
    moves = solve([[ball for ball in balls[at : at + 3] if ball] for at in range(0, len(balls), 3)])
    print("\n".join([str(len(moves)), *moves]))


if __name__ == "__main__":
    main()
