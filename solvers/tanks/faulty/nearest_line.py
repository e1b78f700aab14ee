# hardcase: expect WA
"""While two tanks share a line, shifts tanks by one line each toward the nearest empty line.

Mistake: the nearest empty line may be the one that another crowd needs, so k is not minimal.
Exposed by: crowded and empty lines that alternate.
"""

n = int(input())
tanks = [list(map(int, input().split())) for _ in range(n)]
moves = []
for axis, (back, forth) in enumerate([("U", "D"), ("L", "R")]):
    lines: list[list[int]] = [[] for _ in range(n)]
    for number, tank in enumerate(tanks):
        lines[tank[axis] - 1].append(number)
    for crowded in range(n):
        while len(lines[crowded]) > 1:
            _, empty = min((abs(line - crowded), line) for line in range(n) if not lines[line])
            step = 1 if empty > crowded else -1
            while not lines[empty]:
                lines[empty].append(number := lines[empty - step].pop())
                moves.append(f"{number + 1} {forth if step > 0 else back}")
                empty -= step
print("\n".join([str(len(moves)), *moves]))
