"""A hunt where the validator lets through odd numbers, which the statement forbids."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures, rows
from tests.triage.halves import DOWN, UP, WRONG_ON_100, findings, write_package

pytestmark = pytest.mark.slow

HUNT = "stress ./p sol.py --seed 1 --jobs 1 --shrink-time 0 --time-limit 1"
STATEMENT = "## Constraints\n\n- $1 \\le N \\le 1000$\n\n## Input\n\n```\nN\n```\n"
VALIDATOR = "assert 1 <= int(open(0).read()) <= 1000\nraise SystemExit(42)"
HANGS = "n = int(input())\nwhile n % 2: pass\nprint(n // 2)"
ASSERTS = "n = int(input())\nassert n % 2 == 0\nprint(n // 2)"
PASSED_OVER = "like those that were disputed"


def package(solver, metadata="", **accepted):
    write_package(solver, "", metadata or "name: Halves", **accepted)
    write_files(Path("p"), {"input_validators/v.py": VALIDATOR, "statement.md": STATEMENT})


def disputed():
    return [row["verdict"] for row in rows() if row["doubt"] == "disputed"]


def test_failures_to_which_the_same_submissions_object_stop_going_to_triage(hc):
    package(UP + " # mine", a=DOWN, b=UP)
    assert PASSED_OVER in hc(f"{HUNT} --time 12s").out
    assert disputed() == ["WA"] * 3


def test_a_failure_to_which_they_do_not_object_still_counts(hc):
    package(WRONG_ON_100, a=DOWN, b=UP)
    hc(f"{HUNT} --time 2m", code=1)
    assert [each["input"] for each in failures() if each["doubt"] != "disputed"] == ["100\n"]


def test_guesses_on_which_the_reference_crashes_are_soon_passed_over(hc):
    package(DOWN, a=ASSERTS)
    assert PASSED_OVER in hc(f"{HUNT} --time 10s").out
    assert disputed() == ["JE"] * 3


@pytest.mark.parametrize(("solver", "verdict"), [(HANGS, "TLE"), (ASSERTS, "RE")])
def test_a_guess_on_which_the_reference_hangs_blames_nobody_and_is_tried_once(hc, solver, verdict):
    package(solver + " # mine", a=HANGS)
    assert PASSED_OVER in hc(f"{HUNT} --time 20s").out
    assert disputed() == [verdict]
    assert "no accepted submission that was tried passes it" in findings()[0]["solvable"]


def test_a_crash_on_a_guess_whose_answer_the_checker_rejects_blames_nobody(hc):
    checker = (
        "import sys\nn = int(open(sys.argv[1]).read())\n"
        "sys.exit(42 if sys.stdin.read().split() == [str(n / 2).removesuffix('.0')] else 43)"
    )
    package(ASSERTS, "validation: custom", a=DOWN)
    write_files(Path("p"), {"output_validators/check.py": checker})
    hc(f"{HUNT} --cases 20")
    assert set(disputed()) == {"JE"}
