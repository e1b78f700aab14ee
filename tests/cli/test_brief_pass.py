"""A hunt that passes says little, and ends with the main limit of what it tried."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures, summary

RIGHT = "input()\nprint(sum(map(int, input().split())))"


@pytest.fixture(autouse=True)
def problem(hc):
    format = "n\na[n]\nwhere\n1 <= n <= 1000\n1 <= a <= 9\n"
    write_files(Path(), {"format.txt": format, "brute.py": RIGHT, "sol.py": RIGHT})


def test_a_pass_is_three_lines_and_the_last_is_its_limit(hc):
    first, report, limit = hc("stress . sol.py --cases 40 --size 1..513 --seed 7").out.splitlines()
    assert first.startswith("sol.py passed 40 cases in ")
    assert "--seed 7" in first
    assert report.startswith("report: ")
    assert limit == "No input above n = 513 of 1,000 ran."
    assert summary()["limits"] == [limit]


def test_the_limit_may_be_the_reach_of_the_reference(hc):
    brute = RIGHT.replace("input()\n", "if int(input()) > 100:\n    raise MemoryError\n")
    Path("brute.py").write_text(brute)
    limit = hc("stress . sol.py --cases 60").out.splitlines()[-1]
    assert limit.startswith("Answers were checked up to n = ")
    assert limit.endswith("; up to n = 1,000, only time, memory and crashes were.")


@pytest.mark.slow
def test_a_suites_caveats_name_their_problems_and_no_flag_that_it_lacks(hc):
    for name in "ab":
        write_files(
            Path(name), {each: Path(each).read_text() for each in ("format.txt", "brute.py")}
        )
    suite = '[suites.s]\nproblems = ["./a", "./b"]\nsolvers = ["sol.py"]\nsize = "1..5"'
    Path("config.toml").write_text(suite)
    assert "--size" not in hc("run s --time 2s").out
    assert sorted(each.partition(": Only ")[0] for each in summary()["caveats"]) == ["a", "b"]


@pytest.mark.slow
def test_verbose_adds_what_was_tried(hc):
    assert "small sizes" not in hc("stress . sol.py --time 0.5s").out
    assert "small sizes" in hc("stress . sol.py --time 0.5s --verbose --out other").out


@pytest.mark.slow
def test_a_mended_failure_is_named_once(hc):
    Path("sol.py").write_text(f"{RIGHT[:-1]} % 20)")
    hc("stress . sol.py --shrink-time 0", code=1)
    mended = f"the earlier failure {failures()[0]['id']} (WA) is mended"
    Path("sol.py").write_text(f"{RIGHT[:-1]} % 20)  # An edit that mends nothing.")
    assert "is mended" not in hc("stress . sol.py --shrink-time 0", code=1).out
    Path("sol.py").write_text(RIGHT)
    assert mended in hc("stress . sol.py --time 0.7s").out
    assert "is mended" not in hc("stress . sol.py --time 0.5s").out
