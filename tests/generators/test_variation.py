"""Tiny cases, strategies and mutations."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generators.chance import seeded
from pipeline.problems.mutators import mutators_of
from tests.generators.validity import SPACES, assert_valid
from tests.problems.builtin import plain
from tests.problems.builtin.opened import (
    opened,
    table_of,
)

COUNTS = {
    "color_tubes": {1: 4, 2: 200, 3: 33_600, 4: 539_000},
    "corrupted_order": {1: 1, 2: 24, 3: 362_880},
    "tanks": {5: 53_130, 6: 1_947_792},
}


def essence(table, symmetry):
    """Equal for two inputs just if the symmetry turns one into the other."""
    if symmetry == "the order of the tanks":
        return frozenset(map(tuple, table.tolist()))
    if symmetry == "the names of the colours":
        names = {0: 0}
        return tuple(names.setdefault(ball, len(names)) for ball in table.ravel().tolist())
    return table.tobytes()


def test_the_tiny_cases_are_as_many_different_valid_inputs_as_exist(name):
    problem = opened(name)
    assert {n: tiny.count for n, tiny in problem.tiny_cases.items()} == COUNTS[name]
    for n, tiny in problem.tiny_cases.items():
        everything = range(tiny.count)
        indexes = {*everything[:1000], *everything[-1000:], *everything[::991]}
        tables = [table_of(name, problem.tiny(n, index)) for index in indexes]
        assert all(assert_valid(name, table) == n for table in tables)
        assert len({essence(table, tiny.symmetry) for table in tables}) == len(indexes)
        with pytest.raises(IndexError):
            problem.tiny(n, tiny.count)


@settings(max_examples=60)
@given(data=st.data())
def test_a_strategy_draws_valid_inputs_of_the_sizes_asked_for(name, data):
    drawn = data.draw(opened(name).examples(range(3, 7)))
    assert assert_valid(name, table_of(name, drawn)) in range(3, 7)


def test_there_is_no_strategy_for_large_sizes(name):
    assert opened(name).examples(range(100, 200)) is None


def test_every_step_keeps_a_table_valid_and_leaves_the_original_alone(name):
    space, rng = SPACES[name], seeded(0)
    for n, rounds in ((space.sizes[0], 30), (6, 30), (17, 10), (space.sizes[-1], 1)):
        table = space.generate("uniform", n, 0)
        for step in (*space.small_steps, *space.bold_steps) * rounds:
            table.flags.writeable = False
            table = step(table, rng)
            assert assert_valid(name, table) == n


def test_most_mutations_change_something(name):
    problem, rng = opened(name), seeded(0)
    parent, (mutator,) = problem.generate("uniform", 12, 0), mutators_of(problem)
    assert sum(mutator.mutate(parent, rng, ()).data != parent.data for _ in range(200)) > 160


def test_climbing_by_mutations_breaks_the_greedy_where_random_tables_do_not():
    problem, rng = opened("corrupted_order"), seeded(0)
    best, swaps, (mutator,) = problem.generate("uniform", 13, 0), 0, mutators_of(problem)
    for _ in range(2000):
        candidate = mutator.mutate(best, rng, ())
        if (count := len(plain.greedy(table_of("corrupted_order", candidate).tolist()))) >= swaps:
            best, swaps = candidate, count
        if swaps > 2 * 13 * 12:
            break
    assert swaps > 2 * 13 * 12
