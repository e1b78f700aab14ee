"""The bounds against exhaustive search."""

from itertools import combinations, permutations, product

import numpy as np
import pytest

from pipeline.problems.builtin.tanks import RULES
from tests.problems.builtin.opened import (
    finding_on,
    generated,
    opened,
)


def swap_layers(n):
    """All n×n tables, as rows of cells, grouped by the fewest swaps that sort them."""
    cells = range(n * n)
    swaps = [(a, b) for a, b in combinations(cells, 2) if a // n == b // n or a % n == b % n]
    weights = 16 ** np.arange(n * n)
    layer, before = np.array([cells @ weights]), np.array([], int)
    while len(layer):
        tables = layer[:, None] // weights % 16
        yield tables + 1
        steps = [
            layer + (tables[:, a] - tables[:, b]) * (weights[b] - weights[a]) for a, b in swaps
        ]
        near = np.sort(np.concatenate([before, *steps]))
        near = near[np.diff(near, prepend=-1) > 0]
        # A swap changes parity, so a neighbour lies in the layer before or in the next.
        layer, before = np.setdiff1d(near, before, assume_unique=True), layer


@pytest.mark.parametrize(("n", "most", "tables"), [(1, 0, 1), (2, 4, 24), (3, 12, 362_880)])
def test_the_hardest_table_needs_exactly_the_corrupted_order_bound(n, most, tables):
    name, layers = "corrupted_order", list(swap_layers(n))
    assert (len(layers) - 1, sum(map(len, layers))) == (most, tables)
    for distance, layer in enumerate(layers):
        for cells in layer[:: 1 + len(layer) // 50]:
            finding = finding_on(name, cells.reshape(n, n), b"0")
            assert finding.lower_bound <= distance <= finding.bound == most
    for seed in range(len(opened(name).symmetries)):
        assert generated(name, "diagonal_shift", n, seed).ravel().tolist() in layers[-1].tolist()


def test_the_tanks_formula_is_the_true_minimum_without_collisions_for_n_5():
    squares = list(product(range(1, 6), repeat=2))
    steps = [
        (1 << i, 1 << j)
        for (i, (a, b)), (j, (c, d)) in permutations(enumerate(squares), 2)
        if abs(a - c) + abs(b - d) == 1
    ]
    goals = [sum(1 << 5 * r + c for r, c in enumerate(order)) for order in permutations(range(5))]
    distances, queue = dict.fromkeys(goals, 0), goals
    for board in queue:
        for source, target in steps:
            if board & source and not board & target and board - source + target not in distances:
                distances[board - source + target] = distances[board] + 1
                queue.append(board - source + target)
    assert len(distances) == 53_130

    for board, distance in distances.items():
        table = np.array([square for i, square in enumerate(squares) if board >> i & 1])
        assert RULES.bounds(table) == (distance, distance)
    farthest = generated("tanks", "longest_answer", 5, 0)
    assert RULES.bounds(farthest)[0] == max(distances.values())


def test_no_color_tubes_input_of_two_colours_is_solved_below_its_lower_bound():
    distances = dict.fromkeys(permutations([(1, 1, 1), (2, 2, 2), ()]), 0)
    queue = list(distances)
    for tubes in queue:
        for u, v in permutations(range(3), 2):
            if tubes[u] and len(tubes[v]) < 3:
                after = list(tubes)
                after[u], after[v] = tubes[u][:-1], tubes[v] + tubes[u][-1:]
                if tuple(after) not in distances:
                    distances[tuple(after)] = distances[tubes] + 1
                    queue.append(tuple(after))
    assert len(distances) == opened("color_tubes").tiny_cases[2].count
    for tubes, distance in distances.items():
        table = np.array([[*tube, 0, 0, 0][:3] for tube in tubes])
        lower_bound = finding_on("color_tubes", table, b"0").lower_bound
        assert min(distance, 1) <= lower_bound <= distance
