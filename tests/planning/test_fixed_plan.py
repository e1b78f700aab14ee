import pytest

from pipeline.planning.fixed_plan import Files, make_plan, make_scope
from pipeline.problems.builtin import NAMES, load_builtin
from pipeline.runs.schedule import remaining
from pipeline.settings.request import ProblemOptions, Selection


def plan_of(name, seed=0, **selection):
    loaded, selection = load_builtin(name, ProblemOptions()), Selection(**selection)
    problem = loaded.definition.open(None)
    plan = make_plan(
        problem, make_scope(problem, loaded.tests, selection), selection, seed, Files()
    )
    return problem, plan, [plan.case(position) for position in range(len(plan))]


def recipes(cases):
    return {case.name: (case.size, case.seed) for case in cases}


def test_another_family_changes_no_other_case():
    _, _, alone = plan_of("tanks", cases=20, families=("uniform",))
    _, _, among_all = plan_of("tanks", cases=1000)
    assert recipes(alone).items() <= recipes(among_all).items()


def test_another_seed_gives_other_cases():
    first, second = (plan_of("tanks", seed, cases=50, sizes=(5, 99))[2] for seed in (1, 2))
    assert not {case.seed for case in first} & {case.seed for case in second}


def test_draws_keep_to_the_count_and_cover_the_sizes_families_and_symmetries():
    problem, _, cases = plan_of("tanks", cases=500, sizes=(5, 10))
    assert len({case.name for case in cases}) == 500
    assert {case.size for case in cases} == set(range(5, 11))
    assert {case.family for case in cases} == set(problem.generators)
    assert len({case.seed % len(problem.symmetries) for case in cases}) == len(problem.symmetries)
    assert all(0 <= case.seed < 2**31 for case in cases)


@pytest.mark.parametrize("name", NAMES)
def test_the_standard_set_has_the_samples_and_every_family_at_both_ends(name):
    problem, _, cases = plan_of(name, standard=True)
    have = {(case.family, case.size) for case in cases}
    assert ("samples", None) in have
    for family_name, family in problem.generators.items():
        assert {(family_name, family.sizes[0]), (family_name, family.sizes[-1])} <= have
    assert {255, 256, 257} <= {case.size for case in cases}
    assert len({case.name for case in cases}) == len(cases)


def test_what_is_left_of_a_plan_comes_largest_first():
    _, plan, cases = plan_of("tanks", cases=100, sizes=(5, 500))
    left, count = remaining(plan, range(10), {}, largest_first=True, end=len(cases))
    left = list(left)
    assert count == 90
    assert sorted(left) == sorted(cases[10:])
    assert [case.size for case in left] == sorted((case.size for case in left), reverse=True)
