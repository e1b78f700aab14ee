"""A hunt on a package blames a solver only where the accepted submissions bear that out."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures

HALF = "print(int(input()) // 2)"
BURN = (
    "import time\nn = int(input())\nwhile n > 2 and time.process_time() < %s: pass\nprint(n // 2)"
)


def package(metadata, **accepted):
    files = {"problem.yaml": metadata, "format.txt": "n\nwhere\n2 <= n <= 40"}
    files |= {"data/sample/1.in": "2\n", "data/sample/1.ans": "1\n"}
    write_files(Path("p"), files | {f"submissions/accepted/{n}.py": accepted[n] for n in accepted})


def test_an_input_that_an_accepted_submission_fails_too_is_passed_over(hc):
    package("limits: {time_limit: 5}", a=HALF, b="n = int(input()); print(n // 2 * (n in (2, 40)))")
    Path("sol.py").write_text("input(); print(1)")
    said = hc("stress ./p sol.py --seed 1 --jobs 1 --shrink-time 0 --time 5m", code=1).out
    assert [each["input"] for each in failures()] == ["40\n"]
    assert "passed over, since accepted/b.py fails on them too" in said


def test_a_limit_from_samples_alone_rises_to_what_accepted_submissions_need(hc):
    package("problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}", a=BURN % 0.4)
    Path("sol.py").write_text(BURN % 0.5 + "\nif n > 2: print(0)")
    said = hc("stress ./p sol.py --jobs 1 --shrink-time 0 --time 5m", code=1).out
    assert "on a generated input raised that limit to" in said
    assert [each["verdict"] for each in failures()] == ["WA"]


@pytest.mark.slow
def test_an_input_whose_answer_is_no_number_is_passed_over(hc):
    package(
        "limits: {time_limit: 5}", a="n = int(input()); print(n // 2 if n in (2, 40) else 'nan')"
    )
    Path("sol.py").write_text("input(); print(1)")
    hc("stress ./p sol.py --seed 1 --jobs 1 --shrink-time 0 --time 5m", code=1)
    assert [each["input"] for each in failures()] == ["40\n"]
