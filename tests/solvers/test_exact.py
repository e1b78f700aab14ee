"""The exact solvers against plain breadth-first searches from the goal."""

import random
from itertools import combinations, permutations

import numpy as np
import pytest

from tests.solvers.running import input_of, moves


def tables_by_distance(n):
    """A table is coded as a number with a base n² digit for each cell."""
    weights = (n * n) ** np.arange(n * n)
    cells = combinations(range(n * n), 2)
    swaps = [(a, b) for a, b in cells if a // n == b // n or a % n == b % n]
    previous, codes = np.array([], int), np.array([np.arange(n * n) @ weights])
    while len(codes):
        tables = codes[:, None] // weights % (n * n)
        yield tables.reshape(-1, n, n) + 1
        steps = [(tables[:, a] - tables[:, b]) * (weights[b] - weights[a]) for a, b in swaps]
        reached = np.sort(np.concatenate([codes + step for step in steps]))
        reached = reached[np.diff(reached, prepend=-1) > 0]
        # A swap changes the parity, so it leads to the layer before or to the next.
        previous, codes = codes, np.setdiff1d(reached, previous, assume_unique=True)


def rack_distances(n):
    goal = ((), *((colour,) * 3 for colour in range(1, n + 1)))
    distances, queue = {goal: 0}, [goal]
    for rack in queue:
        for source, target in permutations(range(n + 1), 2):
            if rack[source] and len(rack[target]) < 3:
                tubes = [list(tube) for tube in rack]
                tubes[target].append(tubes[source].pop())
                if (after := tuple(sorted(map(tuple, tubes)))) not in distances:
                    distances[after] = distances[rack] + 1
                    queue.append(after)
    return distances


@pytest.mark.parametrize(
    ("n", "counts"),
    [
        (2, [1, 4, 10, 8, 1]),
        (3, [1, 18, 183, 1296, 6693, 24996, 63811, 104160, 99138, 49914, 11586, 1056, 28]),
    ],
)
def test_corrupted_order_takes_the_fewest_swaps_at_every_distance(n, counts):
    layers = list(tables_by_distance(n))
    assert [len(layer) for layer in layers] == counts
    for distance, layer in enumerate(layers):
        for index in random.Random(distance).sample(range(len(layer)), min(len(layer), 30)):
            input = input_of("corrupted_order", layer[index])
            assert moves("corrupted_order", "exact", input) == distance


@pytest.mark.parametrize("n", [1, 2, 3])
def test_color_tubes_takes_the_fewest_moves_on_every_rack(n):
    for rack, distance in rack_distances(n).items():
        table = np.array([(*tube, 0, 0, 0)[:3] for tube in rack])
        assert moves("color_tubes", "exact", input_of("color_tubes", table)) == distance
