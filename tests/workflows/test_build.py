"""`hardcase build`, as a setter uses it."""

from math import isqrt
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import ROOT, blocks
from tests.needs import needs
from tests.search.test_refusals import PAIRED
from tests.setting import BRUTE, FORMAT, MODEL, MODEL_IN_C, answer_to, inputs_in, write_problem

slow = pytest.mark.slow
BUILD = "build ./p model.py --to t --time 5m --max"
ECHO = {"p/format.txt": "n\nwhere\n1 <= n <= 5\n", "p/brute.py": None, "model.py": "print(input())"}


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    """A long `--time` keeps a busy machine from cutting a test's work short."""
    monkeypatch.setattr("pipeline.workflows.surveying._CHECKING_SHARE", 0)
    monkeypatch.setattr("pipeline.workflows.build.USUAL_TESTS", 1000)
    monkeypatch.setattr("pipeline.runs.survey.selecting._FURTHER_ROUNDS", 1)


def whys(built):
    return {why for test in built["tests"] for why in test["why"]}


def codes(built):
    return {each["code"] for each in built["notes"]}


@slow
def test_a_set_meets_every_need_and_its_table_says_why(hc):
    wrong = {"strict.py": MODEL.replace(">=", ">"), "right.py": BRUTE}
    write_problem(wrong | {"p/tests/samples/1.in": "2 0\n5 -5\n", "p/tests/samples/1.ans": "5\n"})
    built = hc(BUILD, 25, "strict.py", "right.py", "--json", code=1).json
    inputs = inputs_in("t")
    assert len(set(inputs.values())) == len(inputs) == len(built["tests"]) == 25
    assert inputs["sample/01-sample.in"] == "2 0\n5 -5\n"
    assert any(name.endswith("-max-ascending.in") for name in inputs)
    for name, text in inputs.items():
        assert Path("t", name).with_suffix(".ans").read_text() == f"{answer_to(text)}\n"
    rows = [list(map(int, text.split())) for text in inputs.values()]
    assert {row[0] for row in rows} >= {1, 40}
    assert {row[1] for row in rows} >= {-9, 9}
    assert {value for row in rows for value in row[2:]} >= {-(10**9), 10**9}
    assert {(each > 0) - (each < 0) for each in map(answer_to, inputs.values())} == {-1, 0, 1}
    assert whys(built) >= {"kills strict.py", "the model's slowest", "the attack greatest"}
    assert built["survivors"] == ["right.py"]
    assert any(test["kills"] == {"strict.py": "WA"} for test in built["tests"])
    assert 0 < built["mutants"]["killed"] <= built["mutants"]["tried"]
    assert codes(built) == set()
    hc("validate ./p t")


@slow
@needs("gcc")
def test_with_no_wrong_solution_given_the_set_kills_the_usual_slips(hc):
    slips = {"int.c": ("long long total", "int total"), "strict.c": (">=", ">")}
    wrong = {name: MODEL_IN_C.replace(*change) for name, change in slips.items()}
    wrong["int.c"] = wrong["int.c"].replace("%lld", "%d")
    write_problem(wrong | {"model.c": MODEL_IN_C})
    said = hc("build ./p model.c --to t --time 5m --max 8").out
    assert "kills mutants" in said
    assert "warning: --max left no room for: " in said
    for name in wrong:
        hc("grade ./p --tests t", name, code=1)


@slow
def test_the_same_seed_gives_the_same_files_with_any_number_of_workers(hc):
    write_problem({"p/brute.py": None})
    sets = []
    for flags in ["-j1"], ["-j2", "--seed", 0], ["--seed", 1]:
        assert "cut-short" not in codes(hc(BUILD, 6, "--json", *flags).json)
        sets.append(inputs_in("t"))
    assert sets[0] == sets[1] != sets[2]


@slow
def test_a_model_that_differs_from_the_brute_force_is_refused(hc):
    write_problem({"model.py": MODEL.replace("total = 0", "total = 1")})
    result = hc(BUILD, 5, code=1)
    assert "WA" in result.out
    assert "the model model.py has to pass `stress` first" in result.err
    assert not Path("t").exists()


@slow
def test_a_model_that_crashes_is_refused_with_the_input(hc):
    write_problem(ECHO | {"model.py": "print(1 // (int(input()) - 4))"})
    assert "--input hardcase-out/model-fails.in" in hc(BUILD, 5, code=1).err
    assert Path("hardcase-out/model-fails.in").read_text() == "4\n"
    assert not Path("t").exists()


@slow
def test_nothing_of_the_users_is_overwritten(hc):
    write_problem(ECHO | {"t/notes.txt": "mine"})
    assert "model.py was taken to be right" in hc(BUILD, 2).out
    edited = next(Path("t/secret").glob("*.in"))
    edited.write_text("edited\n")
    assert f"{edited} is not as hardcase wrote it" in hc(BUILD, 2, code=2).err
    assert (edited.read_text(), Path("t/notes.txt").read_text()) == ("edited\n", "mine")


@slow
def test_tests_lie_in_subtasks_and_reach_the_bounds_of_each(hc):
    subtasks = "subtask small 30:\n    n <= 3\nsubtask positive 70:\n    a >= 1\n"
    few = MODEL.replace("print(total)", "print(total + (n > 3))")
    write_problem({"p/format.txt": FORMAT + subtasks, "p/brute.py": None, "few.py": few})
    built = hc(BUILD, 16, "few.py", "--json").json
    assert all(test["subtasks"] for test in built["tests"])
    assert {int(text.split()[0]) for text in inputs_in("t/secret/small").values()} - {2} == {1, 3}
    positive = [text.split()[2:] for text in inputs_in("t/secret/positive").values()]
    assert min(int(each) for row in positive for each in row) == 1
    assert "kills few.py in positive" in whys(built)


@slow
def test_an_input_that_the_reference_refuses_is_no_test(hc):
    write_problem(ECHO | {"p/brute.py": "n = input()\nif n == '5': exit(43)\nprint(n)"})
    built = hc(BUILD, 5, "--json").json
    assert sorted(inputs_in("t").values()) == ["1\n", "2\n", "3\n", "4\n"]
    assert {"code": "bounds", "text": "no input was found that has n = 5"} in built["notes"]


@slow
def test_a_test_from_a_drafted_format_says_so_and_one_that_the_model_fails_is_left_out(hc):
    validator = "import re, sys\nsys.exit(not re.fullmatch('[1-9]\\n', sys.stdin.read()))"
    own = {"p/validator.py": validator, "p/tests/samples/1.in": "2\n", "p/format.txt": None}
    write_problem(ECHO | own | {"model.py": "print(100 // (7 - int(input())))"})
    said = hc(BUILD, 20).out
    assert "tests marked ? may be illegal" in said
    assert "that may be illegal; the first: RE" in said
    assert "7\n" not in inputs_in("t").values()


@slow
def test_a_guess_on_which_the_checker_crashes_is_left_out(hc):
    validator = "import re, sys\nsys.exit(not re.fullmatch('[1-9]\\n', sys.stdin.read()))"
    checker = (
        "import sys\nn = int(open(sys.argv[1]).read())\n1 // (9 - n)\n"
        "sys.exit(42 if sys.stdin.read().split() == [str(n)] else 43)"
    )
    own = {"p/validator.py": validator, "p/tests/samples/1.in": "2\n", "p/format.txt": None}
    write_problem(ECHO | own | {"p/checker.py": checker})
    assert "JE: the checker checker.py failed" in hc(BUILD, 20).out
    assert len(inputs_in("t")) == 8
    assert "9\n" not in inputs_in("t").values()


@slow
def test_an_interactive_problem_gets_tests_that_kill_mutants(hc):
    interactor = (
        "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\n"
        "sys.exit(42 if sys.stdin.readline().strip() == str(min(n, 3)) else 43)\n"
    )
    model = "n = int(input())\nprint(n if n < 3 else 3)\n"
    write_problem(ECHO | {"p/interactor.py": interactor, "model.py": model})
    assert hc(BUILD, 5, "--json").json["mutants"]["killed"] >= 3
    hc("grade ./p model.py --tests t")


@slow
def test_the_clock_cuts_the_work_short_and_says_so(hc):
    slowed = "import time\ntime.sleep(0.03)\n" + MODEL
    write_problem({"model.py": slowed, "p/brute.py": None, "p/tests/samples/1.in": "1 0\n5\n"})
    assert "cut-short" in codes(hc("build ./p model.py --to t --time 1s --json").json)
    assert inputs_in("t")


def test_bad_requests_get_a_clear_error(hc):
    write_problem(ECHO | {"broken.py": "def", "bare/brute.py": BRUTE})
    assert "broken.py cannot be run" in hc(BUILD, 2, "broken.py", code=2).err
    assert "broken.py does not build" in hc("build ./p broken.py --to t", code=2).err
    assert "no format.txt, generator or test" in hc("build ./bare model.py --to t", code=2).err


@slow
def test_the_guide_goes_from_a_statement_and_a_model_to_a_package(hc):
    guide = ROOT / "docs/guide/build-a-test-set.md"
    Path("fence").mkdir()
    Path("fence/statement.md").write_text(blocks(guide, "text")[0])
    for name, text in zip(["model", "fence/brute", "distinct"], blocks(guide, "python")):  # noqa: B905
        Path(f"{name}.py").write_text(text)
    for session in blocks(guide, "console"):
        typed, *shown = session.splitlines()
        said = hc(typed.removeprefix("$ hardcase ")).out
        for excerpt in "\n".join(shown).split("…"):
            assert excerpt.strip() in said
    assert Path("package/problem.yaml").is_file()


@slow
def test_a_set_has_both_sides_of_a_place_where_the_answer_changes(hc):
    model = "import math\nprint(math.isqrt(7 * int(input()) + 3))"
    write_problem(ECHO | {"p/format.txt": "n\nwhere\n1000 <= n <= 1e9\n", "model.py": model})
    assert "just where the answer changes" in whys(hc(BUILD, 100, "--json").json)
    numbers = {int(text) for name, text in inputs_in("t").items() if "threshold" in name}
    assert any(n + 1 in numbers and isqrt(7 * n + 3) < isqrt(7 * n + 10) for n in numbers)


@slow
def test_a_set_has_large_inputs_where_the_validator_refuses_nearly_every_draw(hc):
    own = {f"p/{name}": text for name, text in PAIRED.items() if name != "brute.py"}
    write_files(Path(), own | {"model.py": "print(int(input()) >> 1)", "p/1.ans": "2\n"})
    hc(BUILD, 300)
    assert max(int(text.split()[0]) for text in inputs_in("t").values()) > 100
    hc("validate ./p t")


@slow
def test_a_sample_keeps_its_own_answer_where_several_are_right(hc):
    checker = (
        "import sys\nexit(int(int(open(sys.argv[2]).read()) <= int(open(sys.argv[1]).read())))"
    )
    samples = {"p/tests/samples/1.in": "2\n", "p/tests/samples/1.ans": "77\n"}
    write_problem(ECHO | samples | {"p/checker.py": checker, "model.py": "print(int(input()) + 1)"})
    hc(BUILD, 4)
    assert Path("t/sample/01-sample.ans").read_text() == "77\n"
