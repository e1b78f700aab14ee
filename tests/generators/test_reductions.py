"""Reductions propose only valid tables, and lead a plain shrinker to tiny ones."""

from itertools import islice

import numpy as np
import pytest

from tests.generators.validity import SPACES, assert_valid
from tests.problems.builtin import plain
from tests.problems.builtin.opened import (
    finding_on,
    generated,
    input_of,
    opened,
    table_of,
)
from tests.problems.reducing import proposals


def shrunk(name, table, fails):
    """Takes the first simpler candidate that still fails, until there is none."""
    problem = opened(name)

    def rank(candidate):
        return problem.size(candidate), problem.measure.complexity(candidate)

    assert fails(table)
    best = input_of(problem, table)
    while True:
        least = rank(best)
        simpler = (new for new in proposals(problem, best) if rank(new) < least)
        if not (better := next((new for new in simpler if fails(table_of(name, new))), None)):
            return table_of(name, best)
        best = better


def test_every_proposal_is_valid_and_no_larger(name):
    space = SPACES[name]
    for seed, family in enumerate(space.families):
        for n in (space.sizes[0], space.sizes[1 + seed % 6]):
            table = space.generate(family, n, seed)
            table.flags.writeable = False
            for reduce in space.reductions:
                assert all(assert_valid(name, new) <= n for new in islice(reduce(table), 60))


def test_passes_are_lazy_at_the_largest_size_and_one_halves_it(name):
    space = SPACES[name]
    n = space.sizes[-1]
    table = space.generate("one_cycle" if name == "corrupted_order" else "uniform", n, 0)
    proposed = (new for reduce in space.reductions for new in islice(reduce(table), 2))
    assert n // 2 in {assert_valid(name, new) for new in proposed}


def test_a_failure_that_any_unsolved_table_shows_ends_one_move_from_the_goal(name):
    start = generated(name, "uniform", 20, 0)
    table = shrunk(name, start, lambda each: finding_on(name, each, b"0").reason)
    assert (assert_valid(name, table), finding_on(name, table, b"0").lower_bound) == (
        {"color_tubes": 1, "corrupted_order": 2, "tanks": 5}[name],
        1,
    )


@pytest.mark.parametrize("seed", [0, 8, 16])
def test_the_greedys_failure_at_n_20_ends_at_n_2(seed):
    def fails(table):
        return len(plain.greedy(table.tolist())) > 2 * len(table) * (len(table) - 1)

    trap = SPACES["corrupted_order"].generate("greedy_trap", 20, seed)
    assert shrunk("corrupted_order", trap, fails).tolist() == [[2, 3], [4, 1]]


@pytest.mark.parametrize("family", ["centre_block", "clusters", "dense_patch"])
def test_a_collision_ends_at_n_5_among_the_first_moves(family):
    def finding(table):
        moves = sorted(plain.solve("tanks", table.tolist()), key=lambda m: (m[1] in "LR", m[0]))
        return finding_on("tanks", table, plain.text(moves))

    crowd = SPACES["tanks"].generate(family, 60, 0)
    table = shrunk("tanks", crowd, lambda t: finding(t).symptom == "collision")
    assert len(table) == 5
    assert finding(table).move <= 2


def test_dropping_lines_keeps_a_shift_a_shift():
    space = SPACES["corrupted_order"]
    proposed = (
        new
        for reduce in space.reductions
        for new in reduce(space.generate("diagonal_shift", 12, 0))
    )
    assert any(np.array_equal(new, space.generate("diagonal_shift", 6, 0)) for new in proposed)


def test_a_pattern_of_two_tubes_survives_the_loss_of_all_other_colours():
    def has_sandwich(tubes):
        return any(low == top != mid for low, mid, top in tubes.tolist())

    tubes = SPACES["color_tubes"].generate("sandwiches", 100, 3)
    assert shrunk("color_tubes", tubes, has_sandwich).tolist() == [[0, 0, 0], [1, 1, 2], [2, 1, 2]]
