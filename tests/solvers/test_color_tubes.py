"""The reference's proof of 9n, and how far below it the answers stay."""

from itertools import combinations_with_replacement

import pytest

from solvers.color_tubes.reference import DISTANCE, SHAPES, encode, plans
from tests.solvers.running import moves, problem


def every_scene():
    """Each tube of a scene has a ball of the colour or a free place, so there are at most six."""
    shapes = sorted(set(SHAPES) - {"xxx"})
    for count in range(2, 7):
        for scene in combinations_with_replacement(shapes, count):
            balls = "".join(scene)
            if balls.count("c") == 3 and 3 * count - len(balls) == 3:
                yield scene


def test_the_search_reaches_every_scene_within_nine_moves():
    codes = [encode(scene) for scene in every_scene()]
    assert len(codes) == 133
    assert sorted(codes) == sorted(DISTANCE)
    assert max(DISTANCE.values()) == 9


def test_every_plan_finishes_its_colour_legally_and_leaves_finished_tubes_alone():
    for scene in every_scene():
        assert plans(scene)
        for plan in plans(scene):
            assert len(plan.moves) <= 9
            tubes = [list(shape) for shape in scene]
            for source, target in plan.moves:
                assert source != target
                assert len(tubes[target]) < 3
                assert tubes[source] != ["x", "x", "x"]
                tubes[target].append(tubes[source].pop())
            assert ["c", "c", "c"] in tubes


@pytest.mark.parametrize("family", problem("color_tubes").generators)
def test_no_family_takes_more_than_four_and_a_half_moves_a_colour(family):
    input = problem("color_tubes").generate(family, 300, 0)
    assert moves("color_tubes", "reference", input) <= 4.5 * 300


def test_the_reference_takes_under_six_tenths_of_the_simple_solvers_moves():
    input = problem("color_tubes").generate("uniform", 1000, 0)
    reference, simple = (moves("color_tubes", v, input) for v in ("reference", "simple"))
    assert reference < 0.6 * simple
