"""`hardcase audit`, on tests with known holes."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.files import write_files
from tests.needs import needs
from tests.setting import BRUTE, MODEL, MODEL_IN_C, answer_to, inputs_in, write_problem

slow = pytest.mark.slow
WEAK = ["3 2\n1 5 7\n", "2 -4\n-1 -6\n", "1 9\n3\n"]


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    """A long `--time` keeps a busy machine from cutting a test's work short."""
    monkeypatch.setattr("pipeline.workflows.surveying._CHECKING_SHARE", 0)
    monkeypatch.setattr("pipeline.workflows.audit._MOST_EFFORT", 0.1)
    monkeypatch.setattr("pipeline.runs.survey.selecting._FURTHER_ROUNDS", 1)


def as_files(inputs, folder="p/tests"):
    files = {f"{folder}/{n}.in": text for n, text in enumerate(inputs)}
    return files | {f"{folder}/{n}.ans": f"{answer_to(text)}\n" for n, text in enumerate(inputs)}


def texts(audit, kind):
    return {each["text"] for each in audit["holes"] if each["kind"] == kind}


def output_of(program, text):
    command = [sys.executable, "-c", program]
    return subprocess.run(command, input=text, capture_output=True, text=True).stdout


@slow
def test_it_shows_each_wrong_mutant_that_passes_and_the_exported_tests_close_the_holes(hc):
    harmless = MODEL.replace("total = 0", "total = 0\nunused = 5")
    write_problem(as_files(WEAK) | {"model.py": harmless})
    audit = hc("audit ./p model.py --time 5m --json --to p/tests/more", code=1).json
    mutants = {h["change"]["new"]: h for h in audit["holes"] if h["kind"] == "mutant"}
    assert set(mutants) == {"if x > k:", "total = ((total + (x) + 2**31) % 2**32 - 2**31)"}
    strict = mutants["if x > k:"]
    assert strict["change"] == {
        "file": "model.py",
        "line": 5,
        "old": "if x >= k:",
        "new": "if x > k:",
    }
    assert strict["input"].startswith("1 ")
    assert output_of(MODEL.replace(">=", ">"), strict["input"]) == strict["output"]
    assert strict["output"] != strict["answer"] == f"{answer_to(strict['input'])}\n"
    assert Path(strict["test"]).read_text() == strict["input"]
    assert "no test has n = 40" in texts(audit, "bound")
    assert "no test has n = 1" not in texts(audit, "bound")
    assert "if x &gt; k:" in Path(audit["report"]).read_text()
    assert "found no hole" in hc("audit ./p model.py --time 5m").out


@slow
@needs("gcc")
def test_a_package_is_audited_by_its_accepted_submission(hc):
    files = as_files(WEAK, "p/data/secret") | {"p/submissions/accepted/model.c": MODEL_IN_C}
    write_problem(files | {"p/problem.yaml": "limits: {time_limit: 1}", "p/brute.py": None})
    said = hc("audit ./p --time 5m", code=1).out
    assert "- if (a[i] >= k) total += a[i];\n    + if (a[i] > k) total += a[i];" in said
    assert inputs_in("hardcase-out/audits/p/tests")


@slow
def test_it_shows_the_students_who_pass_every_test_and_are_wrong(hc):
    wrong = {"class/ann.py": BRUTE, "class/bob.py": BRUTE.replace(">=", ">"), "class/cy.py": ""}
    wrong["class/cy.py"] = "print(0)"
    write_problem(as_files(WEAK, "marking") | wrong | {"p/brute.py": None})
    words = "audit ./p model.py class --tests marking --sandbox off --time 5m --json"
    (bob,) = (h for h in hc(words, code=1).json["holes"] if h["kind"] == "solver")
    assert bob["text"].startswith("bob.py gets WA")
    assert bob["input"].startswith("1 ")


def test_with_no_model_it_finds_bounds_repeats_alike_answers_and_invalid_tests(hc):
    write_problem(as_files(["1 9\n3\n", "1 9\n3\n", "1 -9\n0\n", "1 10\n3\n"]))
    audit = hc("audit ./p --json", code=1).json
    assert texts(audit, "repeat") == {"0, 1 have the same input"}
    assert texts(audit, "alike") == {"all 3 tests have this answer"}
    missed = "n = 40", "a = -1000000000", "a = 1000000000"
    assert texts(audit, "bound") == {f"no test has {each}" for each in missed}
    assert [each.partition(":")[0][-10:] for each in texts(audit, "invalid")] == ["tests/3.in"]


def test_it_finds_spoilt_outputs_that_the_checker_accepts_or_crashes_on(hc):
    checker = (
        "import sys\nout, ans = (open(name).read().split() for name in sys.argv[2:4])\n"
        "sys.exit(0 if out and int(out[0]) == int(ans[0]) else 1)\n"
    )
    write_problem(as_files(WEAK) | {"p/checker.py": checker})
    found = texts(hc("audit ./p --json", code=1).json, "checker")
    assert {each for each in found if "accepts" in each} == {"it accepts garbage after the answer"}
    assert any(each.startswith("on garbage, ") and "ValueError" in each for each in found)


def test_it_finds_spoilt_inputs_that_the_validator_accepts_and_shows_them_as_text(hc):
    validator = (
        "import sys\nn, k, *a = map(int, sys.stdin.read().split())\n"
        "assert 1 <= n == len(a) <= 40 and -9 <= k <= 10 and max(map(abs, a)) <= 10**9\n"
    )
    write_problem(as_files(WEAK) | {"p/validator.py": validator})
    write_files(Path(), {"p/tests/<b>.in": WEAK[0]})
    audit = hc("audit ./p --json", code=1).json
    found = texts(audit, "validator")
    assert "it accepts two spaces in a row" in found
    assert [each for each in found if "in which" in each and "k = 10" not in each] == []
    assert any("k = 10" in each for each in found)
    assert not any("garbage" in each for each in found)
    assert "&lt;b&gt;" in Path(audit["report"]).read_text()


def test_sound_tests_have_no_hole_and_no_tests_are_an_error(hc):
    write_problem({"p/format.txt": "n k\na[n]\nwhere\n1 <= n <= 2\n0 <= k, a <= 1\n"})
    assert "has no tests to audit" in hc("audit ./p", code=2).err
    write_files(Path(), as_files(["1 0\n0\n", "2 1\n1 1\n"]))
    assert "found no hole in the 2 tests of p" in hc("audit ./p").out
