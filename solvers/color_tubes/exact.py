# hardcase: sizes 1..4
"""Color Tubes in the fewest moves, by A* search. Exponential in n.

Of each colour, at most one tube's bottom run can stay, and all its other balls must move. A move
changes that count by at most one, so the first solved state to leave the queue is a nearest one.
"""

import heapq
import sys

Tubes = tuple[tuple[int, ...], ...]
Moves = tuple[tuple[int, int], ...]


def balls_to_move(tubes: Tubes) -> int:
    staying: dict[int, int] = {}
    for tube in filter(None, tubes):
        run = 1
        while run < len(tube) and tube[run] == tube[0]:
            run += 1
        staying[tube[0]] = max(run, staying.get(tube[0], 0))
    return 3 * (len(tubes) - 1) - sum(staying.values())


def solve(start: Tubes) -> Moves:
    # Entries are (least total, moves to go, tubes, moves so far): ties go to the deeper state.
    queue: list[tuple[int, int, Tubes, Moves]] = [(0, balls_to_move(start), start, ())]
    fewest = {tuple(sorted(start)): 0}
    while True:
        _, to_go, tubes, moves = heapq.heappop(queue)
        if to_go == 0:
            return moves
        made = len(moves) + 1
        targets = [target for target, tube in enumerate(tubes) if len(tube) < 3]
        for u, v in [(u, v) for u, tube in enumerate(tubes) if tube for v in targets if u != v]:
            after = list(tubes)
            after[u], after[v] = tubes[u][:-1], tubes[v] + tubes[u][-1:]
            if made < fewest.get(key := tuple(sorted(after)), made + 1):
                fewest[key] = made
                to_go = balls_to_move(key)
                heapq.heappush(queue, (made + to_go, to_go, tuple(after), (*moves, (u, v))))


def main() -> None:
    _, *balls = map(int, sys.stdin.buffer.read().split())
    moves = solve(tuple(tuple(filter(None, balls[at : at + 3])) for at in range(0, len(balls), 3)))
    print("\n".join([str(len(moves)), *(f"{u + 1} {v + 1}" for u, v in moves)]))


if __name__ == "__main__":
    main()
