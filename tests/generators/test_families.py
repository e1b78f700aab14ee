"""Families are valid at every size, stable, and as nasty as they claim."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256

import numpy as np
import pytest

from generators.chance import seeded
from generators.space import TableFamily
from pipeline.model.errors import JudgeError
from pipeline.problems.builtin.parts import table_problem
from pipeline.problems.builtin.tanks import Tanks
from tests.generators.validity import SPACES, assert_valid
from tests.problems.builtin import plain
from tests.problems.builtin.opened import (
    finding_on,
    opened,
)

# If one of these changes, stored recipes no longer give the inputs that they gave.
PINNED = {
    "color_tubes": "429593acf6426e4e",
    "corrupted_order": "e875646ead45f100",
    "tanks": "d81ae203fd3240dd",
}


def test_there_are_many_described_families_and_few_forms(name):
    families, forms = opened(name).generators, opened(name).symmetries
    assert next(iter(families)) == "uniform"
    assert len(families) >= 12
    assert all(family.summary for family in families.values())
    assert any(family.worst for family in families.values())
    assert forms[0] == "plain"
    assert len(set(forms)) == len(forms) <= 8


def test_every_family_is_valid_in_every_form_at_small_sizes(name):
    space = SPACES[name]
    for family in space.families:
        for n in [*space.sizes[:9], 31, 32, 33]:
            for seed in range(16):
                assert assert_valid(name, space.generate(family, n, 16 * n + seed)) == n


def test_every_family_is_valid_at_the_largest_size(name):
    space = SPACES[name]
    for seed, family in enumerate(space.families):
        n = space.sizes[-1]
        assert assert_valid(name, space.generate(family, n, seed)) == n


def test_a_recipe_gives_the_pinned_input(name):
    problem, digest = opened(name), sha256()
    for family in problem.generators:
        for seed in (*range(8), -1, 2**70):
            digest.update(problem.generate(family, 9 + seed % 3, seed).data)
    assert digest.hexdigest()[:16] == PINNED[name]


def test_the_seed_chooses_the_form(name):
    space = SPACES[name]
    table = space.generate("uniform", 9, 0)
    fixed = replace(
        space, families={"fixed": TableFamily("fixed", "", lambda n, rng: table, False)}
    )
    forms = [fixed.generate("fixed", 9, seed).tobytes() for seed in range(len(space.forms) + 1)]
    assert forms[0] == forms[-1] == table.tobytes()
    assert len(set(forms)) == len(space.forms)


def test_solved_is_solved_in_every_form_and_nearly_solved_is_near(name):
    problem = opened(name)
    for seed in range(16):
        assert problem.check(problem.generate("solved", 30, seed), b"0").reason == ""
        near = problem.check(problem.generate("nearly_solved", 30, seed), b"0")
        assert near.lower_bound <= (90 if name == "tanks" else 24)


def test_a_bad_recipe_is_the_users_fault_and_an_invalid_input_is_ours(hc):
    assert "did you mean 'uniform'" in hc("gen tanks unifrom --size 5", code=2).err
    assert "its sizes are 5..500" in hc("gen tanks uniform --size 4", code=2).err
    rules = Tanks(allow_collisions=False)
    stacked = TableFamily("stacked", "", lambda n, rng: np.ones((n, 2), int), False)
    rules.space = replace(rules.space, families={"stacked": stacked})
    with pytest.raises(JudgeError, match="tanks 1 and 2 both stand"):
        table_problem(rules).generate("stacked", 5, 0)


@pytest.mark.parametrize("n", [2, 3, 4, 13, 21, 50])
@pytest.mark.parametrize("family", ["greedy_trap", "greedy_lift_trap"])
def test_a_trap_costs_its_greedy_n_minus_1_swaps_too_many(family, n):
    for seed in (0, 8, 16, 24):
        table = SPACES["corrupted_order"].generate(family, n, seed)
        moves = plain.greedy(table.tolist(), lifts_first=family == "greedy_lift_trap")
        assert len(moves) == 2 * n * (n - 1) + n - 1


def test_nobody_home_has_no_value_in_its_own_row_or_column():
    for seed in range(16):
        table = SPACES["corrupted_order"].generate("nobody_home", 7, seed)
        assert finding_on("corrupted_order", table, b"0").lower_bound == 49


def test_one_cycle_passes_through_every_cell():
    for seed in range(16):
        values = SPACES["corrupted_order"].generate("one_cycle", 6, seed).ravel()
        seen = [1]
        while values[seen[-1] - 1] != 1:
            seen.append(values[seen[-1] - 1])
        assert len(seen) == 36


def test_no_family_needs_more_tank_moves_than_longest_answer():
    space = SPACES["tanks"]
    needs = {f: plain.Board(space.generate(f, 500, 0).tolist()).bound for f in space.families}
    assert max(needs.values()) == needs["longest_answer"] > needs["corner_block"] > 237_000


def test_structured_tubes_meet_every_placement_of_the_empty_places():
    tables = [SPACES["color_tubes"].generate("long_cycle", 50, 8 * seed) for seed in range(100)]
    gaps = [Counter(np.argwhere(table == 0)[:, 0].tolist()) for table in tables]
    assert {tuple(sorted(gap.values())) for gap in gaps} == {(3,), (1, 2), (1, 1, 1)}
    assert all(Counter({tube: 3}) in gaps for tube in (0, 50))


def test_neighbouring_seeds_give_unrelated_streams():
    draws = np.array([seeded(seed).random() for seed in range(2000)])
    assert np.histogram(draws, 10, (0, 1))[0].min() > 150
    assert abs(np.corrcoef(draws[1:], draws[:-1])[0, 1]) < 0.1


def test_some_families_only_look_finished():
    for seed in range(0, 80, 8):
        table = SPACES["corrupted_order"].generate("looks_sorted", 7, seed)
        assert all((np.diff(table, axis=axis) > 0).all() for axis in (0, 1))
        assert (np.diff(table.ravel()) < 0).any()
    boards = [SPACES["tanks"].generate("looks_solved", 20, seed) for seed in range(40)]
    balanced = [board for board in boards if board.sum(axis=0).tolist() == [210, 210]]
    assert sum(finding_on("tanks", board, b"0").reason == "unsolved" for board in balanced) > 20
