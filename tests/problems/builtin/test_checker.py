"""What a finding says, and what checking costs."""

import os
import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from pipeline.model.errors import UserError
from pipeline.problems.builtin import NAMES, load_builtin
from pipeline.problems.builtin.engine import SMALL_WORK, Engine
from pipeline.settings.request import ProblemOptions
from tests.problems.builtin import plain
from tests.problems.builtin.opened import (
    finding_on,
    input_of,
    opened,
    solved_case,
)

TABLES = {
    "color_tubes": np.array([[2, 2, 0], [1, 3, 1], [3, 1, 2], [3, 0, 0]]),
    "corrupted_order": np.array([[4, 2], [3, 1]]),
    "tanks": np.array([[2, 5], [3, 5], [1, 1], [4, 2], [5, 5]]),
}
HUGE = b"9" * 5000


def test_every_sample_answer_is_accepted(name):
    loaded = load_builtin(name, ProblemOptions())
    problem = pickle.loads(pickle.dumps(loaded.definition)).open(None)
    assert [(test.name, test.group) for test in loaded.tests[:2]] == [
        ("samples/1", "samples"),
        ("samples/2", "samples"),
    ]
    for test in loaded.tests:
        input = problem.load(test.input.read_bytes())
        assert input.data == test.input.read_bytes()
        assert problem.check(input, test.answer.read_bytes()).reason == ""


# fmt: off
FAULTS = [
    ("color_tubes", b"1\n5 1", "out_of_range", "move 1 (line 2): there is no tube 5, only 1 to 4"),
    ("color_tubes", b"1\n1 -3", "out_of_range", "there is no tube -3"),
    ("color_tubes", b"1 1 " + HUGE, "out_of_range", "there is no tube 999999999999999999999..."),
    ("color_tubes", b"1\n1 1", "same_tube", "from tube 1 to the same tube"),
    ("color_tubes", b"2\n4 1\n\n4 2", "empty_tube", "move 2 (line 4): tube 4 is empty"),
    ("color_tubes", b"1\n1 2", "full_tube", "from tube 1 to tube 2, which is full (1 3 1)"),
    ("color_tubes", b"0", "", "after 0 moves, tube 1 holds 2 2 from the bottom up; 4 tubes are"),
    ("corrupted_order", b"1\n1 1 2 2", "not_in_line", "(1, 1) and (2, 2) share neither a row nor"),
    ("corrupted_order", b"1\n1 1 1 65537", "out_of_range", "(1, 65537) lies outside the 2×2 table"),
    ("corrupted_order", b"1\n1 1 1 2", "", "after 1 move, cell (1, 1) holds 2, not 1; 3 cells are"),
    ("corrupted_order", b"5" + b"\n1 1 1 1" * 5, "", "5 moves, which is 1 more than the bound"),
    ("tanks", b"1\n1 D", "collision", "move 1 (line 2): tank 1 moves down onto tank 2 at (3, 5)"),
    ("tanks", b"1\n2 U", "collision", "illegal, because allow_collisions is off"),
    ("tanks", b"1\n3 L", "off_board", "tank 3 moves left off the board from (1, 1)"),
    ("tanks", b"1\n0 L", "out_of_range", "there is no tank 0, only 1 to 5"),
    ("tanks", b"0", "", "column 5 holds 3 tanks, and column 3 none"),
    ("tanks", b"4" + b" 1 L" * 4, "", "4 moves, which is 1 more than the minimum of 3"),
    ("tanks", b" \n", "empty", "line 1: the output is empty"),
    ("tanks", b"\n-1", "bad_count", "line 2: expected k, the number of moves, but found '-1'"),
    ("tanks", b"\x1b[0m\xff", "bad_count", r"found '\x1b[0m\xff'"),
    ("tanks", b"2\n1 L\n1\n\n", "too_few_moves", "line 3: k is 2, but the output ends after"),
    ("tanks", HUGE + b" 1 L", "too_few_moves", "k is 999999999999999999999..., but"),
    ("tanks", b"1\n1 L\n1 L", "too_many_moves", "line 3: k is 1, but the output goes on: it has 2"),
    ("tanks", b"1\n1 L\ndone", "trailing_text", "line 3: expected the end after 1 move, but found"),
    ("tanks", b"1\n1 l", "bad_direction", "line 2: expected L, R, U or D in move 1"),
    ("tanks", b"2\n1 L\nL 1", "bad_number", "line 3: expected an integer in move 2"),
]
# fmt: on


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(("name", "output", "symptom", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_told_in_the_problems_own_terms(name, output, symptom, message, compiled):
    finding = finding_on(name, TABLES[name], output, compiled=compiled)
    assert finding.symptom == symptom
    assert message in finding.message


@pytest.mark.parametrize(
    ("name", "lower_bound", "bound"),
    [("color_tubes", 5, 60), ("corrupted_order", 2, 4), ("tanks", 3, 3)],
)
@pytest.mark.parametrize(
    ("output", "moves"),
    [(b"", None), (b"7 x", 7), (b"-0", 0), (b"+005", 5), (HUGE, None)],
    ids=range(5),
)
def test_bounds_are_always_given_and_k_when_it_can_be_read(name, lower_bound, bound, output, moves):
    finding = finding_on(name, TABLES[name], output)
    assert (finding.moves, finding.lower_bound, finding.bound) == (moves, lower_bound, bound)


def test_over_bound_names_the_first_move_too_many():
    finding = finding_on("tanks", TABLES["tanks"], b"5" + b"\n9 L" * 5)
    assert (finding.reason, finding.move, finding.line) == ("over_bound", 4, 5)


def test_collisions_can_be_allowed_for_tanks_only():
    table = np.array([[1, 1], [1, 2], [2, 2], [3, 3], [4, 4]])
    moves = sorted(plain.solve("tanks", table.tolist()), key=lambda move: (move[1], move[0]))
    strict, lenient = (
        load_builtin("tanks", ProblemOptions(switches=on)) for on in ((), ("allow_collisions",))
    )
    problems = (each.definition.open(None) for each in (strict, lenient))
    refused, allowed = (each.check(input_of(each, table), plain.text(moves)) for each in problems)
    assert (refused.symptom, allowed.reason) == ("collision", "")
    assert strict.definition.digest != lenient.definition.digest
    with pytest.raises(UserError, match="setting of tanks"):
        load_builtin("color_tubes", ProblemOptions(switches=("allow_collisions",)))


def test_a_mistyped_problem_gets_a_suggestion():
    with pytest.raises(UserError, match="did you mean 'tanks'"):
        load_builtin("tank", ProblemOptions())


def test_the_output_cap_is_well_above_the_longest_right_answer():
    longest = [20_000 * len("1001 1001\r\n"), 1_998_000 * 21, 250_000 * len("500 L\r\n")]
    for name, size in zip(NAMES, longest, strict=True):
        assert load_builtin(name, ProblemOptions()).output_mib * 2**20 > 3 * size


def test_the_objective_is_the_share_of_the_bound_and_for_tanks_k_itself(name):
    table, moves = solved_case(name)
    finding = finding_on(name, table, plain.text(moves))
    scale = {"color_tubes": 120, "corrupted_order": 60, "tanks": 1}[name]
    problem = opened(name)
    assert problem.checker.objective(input_of(problem, table), b"", finding) == len(moves) / scale


@pytest.mark.parametrize(
    ("opening", "flood", "symptom"),
    [
        (b"%d\n" % 10**18, b"", "too_few_moves"),
        (b"%d\n" % 10**18, b"1 1\n", "too_few_moves"),
        (b"1\n", b"1 1\n", "too_many_moves"),
        (b"1\n1 ", b"9999", "out_of_range"),
        (b"", b"\0\0\0\0", "bad_count"),
    ],
)
def test_a_huge_k_or_a_flood_allocates_next_to_nothing(opening, flood, symptom):
    problem = opened("color_tubes", compiled=True)
    input = input_of(problem, TABLES["color_tubes"])
    output = opening + flood * 10_000_000 + b"\n"
    problem.check(input, b"0")
    tracemalloc.start()
    try:
        assert problem.check(input, output).symptom == symptom
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_the_engine_compiles_once_large_answers_have_used_up_its_budget():
    engine = Engine(budget=3 * SMALL_WORK)
    assert not any(engine.compiles(SMALL_WORK) for _ in range(100))
    assert [engine.compiles(2 * SMALL_WORK), engine.compiles(2 * SMALL_WORK)] == [False, True]
    assert engine.compiles(1)


def python(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=True
    ).stdout


def test_small_cases_import_neither_numba_nor_hypothesis():
    script = """
import sys
from pipeline.problems.builtin import NAMES, load_builtin
from pipeline.settings.request import ProblemOptions as Options
kits = [load_builtin(name, Options()) for name in NAMES]
assert kits[0].definition.digest and "numpy" not in sys.modules
for loaded in kits:
    problem = loaded.definition.open(None)
    input = problem.generate("uniform", 10, 0)
    for output in (b"0", b"1 0 0", b"x"):
        problem.check(input, output)
        problem.checker.trace(input, None, output), problem.checker.hint(input, None, output)
print([name for name in ("numba", "hypothesis") if name in sys.modules])
"""
    assert python(script) == "[]\n"


@pytest.mark.slow
def test_compiled_code_is_cached_outside_the_installation_and_survives_damage(tmp_path):
    script = """
import numpy as np
from pipeline.problems.builtin.corrupted_order import replay
from pipeline.problems.builtin.engine import Engine
print(Engine().run_compiled(replay, np.array([1]), 1, np.array([1, 1, 1, 1]), 1))
"""
    assert python(script, XDG_CACHE_HOME=str(tmp_path)) == "(1, 0)\n"
    (index,) = tmp_path.glob("hardcase/numba/*/*.nbi")
    index.write_bytes(index.read_bytes()[:40])
    assert python(script, XDG_CACHE_HOME=str(tmp_path)) == "(1, 0)\n"
