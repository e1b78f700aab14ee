"""Every form of problem gets the same commands."""

import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, failures, outcomes, rows, summary, verdicts

SUM = "print(sum(map(int, input().split())))"
WRONG = "print(abs(sum(map(int, input().split()))))"
GEN = """
import random, sys
random.seed(sys.argv[1])
print(random.randint(-9, 9), random.randint(-9, 9))
"""
SLOW = "a, b = map(int, input().split())\nwhile a > 99: pass\nprint(a + b)"
MODULE = """
from hardcase import Accept, Problem, Reject
problem = Problem()

@problem.check
def check(text, output):
    if output.integer() != sum(map(int, text.split())):
        raise Reject("not the sum")
    return Accept()

@problem.family(sizes=range(2, 3))
def pairs(n, rng):
    return f"{rng.randint(-9, 9)} {rng.randint(-9, 9)}\\n"
"""
PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: {time_resolution: 0.5}\n",
    "data/sample/1.in": "1 2\n",
    "data/sample/1.ans": "3\n",
    "data/secret/negative.in": "1 -5\n",
    "data/secret/negative.ans": "-4\n",
    "data/secret/large.in": "1000 1000\n",
    "data/secret/large.ans": "2000\n",
    "submissions/accepted/sum.py": SUM,
}
FORMS = {
    "folder": ("p", {"p/gen.py": GEN, "p/brute.py": SUM}),
    "module": ("p.py", {"p.py": MODULE}),
    "package": ("p", {f"p/{name}": text for name, text in PACKAGE.items()}),
}


@pytest.mark.parametrize("kind", ["folder", "module"])
def test_a_starter_goes_from_an_empty_folder_to_a_tiny_counterexample(hc, kind):
    command = hc("init", kind).out.splitlines()[-1].removeprefix("next: hardcase ")
    hc(*shlex.split(command), "--seed", 1, code=1)
    assert [each["input"] for each in failures()] == [
        {"folder": "1\n-1\n", "module": "2\n2 1\n"}[kind]
    ]


@pytest.mark.parametrize("form", FORMS)
def test_compare_replay_resume_and_the_report_work_for_each_form(hc, form):
    problem, files = FORMS[form]
    write_files(Path(), files | {"good.py": SUM, "bad.py": WRONG})
    found = hc("compare", problem, "good.py", "bad.py", "--cases", 8, "--json", code=1).json
    assert found["comparison"]["newly_broken"]
    (failure,) = failures()
    assert failure["id"] in (OUT / "latest/report.html").read_text()
    hc("replay", failure["id"], code=1)
    hc("replay", failure["id"], "good.py")

    whole = outcomes()
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("DELETE FROM results WHERE position > 0")
        store.execute("UPDATE runs SET status = 'interrupted'")
    hc("resume", code=1)
    assert outcomes() == whole


@pytest.mark.parametrize("part", ["gen.py", "brute.py", "checker.py", "validator.py"])
@pytest.mark.parametrize("command", ["stress", "grade"])
def test_a_part_that_crashes_is_a_judge_error_and_no_solver_is_blamed(hc, command, part):
    write_files(
        Path(),
        {
            "gen.py": GEN,
            "brute.py": SUM,
            "a.py": SUM,
            "b.py": "1 / 0",
            part: "raise KeyError('my own mistake')",
        },
    )
    assert "my own mistake" in hc(command, ".", "a.py", "b.py", code=3).err
    assert verdicts() == {"a.py": {"JE"}, "b.py": {"JE"}}
    assert {solver["complaint"] for solver in summary()["solvers"]} == {""}


def test_a_reference_that_fails_on_some_cases_is_not_hidden_by_a_solver_that_does_too(hc):
    fragile = "a, b = map(int, input().split())\nassert a != b\nprint(a + b)"
    write_files(Path(), {"gen.py": GEN, "brute.py": fragile, "a.py": fragile})
    hc("stress . a.py --seed 1", code=3)
    assert verdicts()["a.py"] - {"AC"} == {"JE"}


@pytest.mark.slow
def test_an_earlier_failure_is_not_held_against_a_problem_that_has_changed(hc):
    write_files(Path(), {"gen.py": GEN, "brute.py": SUM, "a.py": WRONG})
    hc("stress . a.py", code=1)
    Path("gen.py").write_text(GEN.replace("-9", "0"))
    assert "earlier failures of" in hc("stress . a.py --time 1s").out
    assert {row["family"] for row in rows()} == {"gen"}


@pytest.mark.slow
def test_a_package_proves_its_tests_and_its_survivors_can_be_hunted(hc):
    wrong = {
        "submissions/wrong_answer/absolute.py": WRONG,
        "submissions/wrong_answer/zero.py": "print(sum(map(int, input().split())) or 1)",
        "submissions/time_limit_exceeded/slow.py": SLOW,
        "submissions/run_time_error/memory.py": "bytearray(1 << 60)",
    }
    write_files(Path("p"), PACKAGE | wrong)
    said = hc("grade p", code=1).out
    (proof,) = summary()["proofs"]
    assert proof["survivors"] == ["wrong_answer/zero.py"]
    assert proof["sole_killers"] == {
        "secret/negative": ["wrong_answer/absolute.py"],
        "secret/large": ["time_limit_exceeded/slow.py"],
    }
    assert proof["time_window"]["lowest_s"] <= 0.5 <= proof["time_window"]["highest_s"]
    assert {solver["cpu_limit_s"] for solver in summary()["solvers"]} == {0.5}
    assert [each["solver"] for each in summary()["solvers"] if each["complaint"]] == [
        "wrong_answer/zero.py"
    ]
    assert "separates them" in said
    assert len(rows()) == 15

    Path("gen.py").write_text(GEN)
    hc("stress p wrong_answer/zero.py --gen gen.py", code=1)
    (failure,) = failures()
    hc("export p p/data/secret/hunted")
    assert Path(f"p/data/secret/hunted/{failure['id']}.ans").read_text() == "0\n"
    hc("grade p")
    assert summary()["proofs"][0]["survivors"] == []


def test_one_part_of_a_built_in_problem_can_be_replaced(hc):
    Path("g.py").write_text(
        "import sys\nn = 5 + int(sys.argv[1]) % 3\nprint(n)\nfor i in range(n): print(i + 1, 1)"
    )
    hc("grade tanks reference --gen g.py --cases 9")
    assert {row["size"] for row in rows() if row["family"] == "gen"} <= {"5", "6", "7"}
    assert "gen" in {row["family"] for row in rows()}


@pytest.mark.slow
def test_an_earlier_failure_is_tried_whatever_the_sizes_were(hc):
    write_files(
        Path(),
        {
            "g.py": "import sys; print(sys.argv[1], 0)",
            "brute.py": SUM,
            "a.py": "print(min(20, int(input().split()[0])))",
        },
    )
    hc("stress . a.py --size 1..40 --gen", "g.py {size} {seed}", code=1)
    hc("stress . a.py --gen", "g.py {size} {seed}", code=1)
    assert [(each["family"], each["input"]) for each in failures()] == [("earlier", "21 0\n")]


@pytest.mark.slow
def test_an_exported_answer_comes_from_the_mended_reference(hc):
    write_files(Path(), {"gen.py": GEN, "brute.py": WRONG, "a.py": SUM})
    hc("stress . a.py", code=1)
    Path("brute.py").write_text(SUM)
    hc("export . saved")
    hc("grade . a.py --tests saved")
    (saved,) = Path("saved").glob("*.in")
    assert (
        int(saved.with_suffix(".ans").read_text()) == sum(map(int, saved.read_text().split())) < 0
    )


def test_a_suite_runs_the_problems_own_tests(hc):
    config = '[suites.quick]\nproblems = ["p"]\nsolvers = ["a.py"]\ncases = 2\nsize = "1..9"'
    problem = {"p/gen.py": "print(1)", "p/brute.py": SUM, "p/tests/negative.in": "-1"}
    write_files(Path(), problem | {"config.toml": config, "a.py": WRONG})
    hc("run", code=1)
    assert [each["case"] for each in failures()] == ["negative"]


def test_a_package_without_a_time_limit_still_tells_why_its_tests_are_refused(hc):
    write_files(Path("p"), PACKAGE | {"input_validators/v.py": "raise SystemExit('too long')"})
    assert "too long" in hc("grade p", code=2).err


def test_a_generator_that_wants_a_size_is_told_how_to_get_one(hc):
    write_files(Path(), {"gen.py": "import sys; print(sys.argv[2])", "brute.py": SUM})
    said = hc("stress . brute.py", code=3).err
    assert "--gen can add a {size}" in said
    assert "hardcase_driver" not in said
