"""Tanks as a module. Its check looks only at the number of moves."""

from hardcase import Accept, Problem, Reject

problem = Problem()
problem.size(len)


@problem.parse
def parse(tokens):
    n = tokens.integer(1, 12)
    tanks = [tuple(tokens.integers(2, 1, n)) for _ in range(n)]
    if len(set(tanks)) < n:
        raise Reject("one cell twice")
    return tanks


@problem.render
def render(tanks):
    return f"{len(tanks)}\n" + "".join(f"{row} {column}\n" for row, column in tanks)


@problem.check
def check(tanks, output):
    output.show(["the", "module's", "picture"])
    axes = zip(*tanks, strict=True)
    fewest = sum(abs(line - goal) for axis in axes for goal, line in enumerate(sorted(axis), 1))
    if output.text().split()[:1] != [str(fewest)]:
        raise Reject("not the fewest moves")
    return Accept(moves=fewest, bound=200)


@problem.family(sizes=range(9, 13))
def corner(n, rng):
    return [(cell // 7 + 1, cell % 7 + 1) for cell in rng.sample(range(49), n)]


@problem.mutation
def begin_with_three_rare_tanks(tanks, rng):
    rare = [(8, 2), (3, 8), (8, 5)]
    return (rare + [tank for tank in tanks if tank not in rare])[: len(tanks)]
