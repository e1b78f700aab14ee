"""`stress` takes short cuts and `grade` takes none, yet they give each case the same verdict."""

from pathlib import Path

import pytest

from tests.harness import ROOT, rows
from tests.needs import needs

pytestmark = needs("g++")

EVERYDAY = ROOT / "tests/benchmarks/everyday"
SLOW_ON_SMALL_INPUTS = {"cube_loop_per_test.py", "last_list_not_cleared.cpp"}
"""They take seconds, or all the memory, so their verdicts would depend on the machine."""
# The sanitizers would only explain each failure, at the price of a build.
SETTINGS = 'jobs = 1\nsandbox = "off"\ntime_multiplier = 10\n[languages.cpp]\nsanitize = []\n'


def verdicts_by_case(results):
    return {(r["solver"], r["case"], r["size"], r["seed"]): r["verdict"] for r in results}


def judged_alike(hc, arguments):
    """The rows of `stress`, once `grade` is seen to agree with them."""
    Path("config.toml").write_text(SETTINGS)
    hc(f"stress {arguments} --seed 1 --out stress --keep-going --shrink-time 0.01s", code=None)
    hc(f"grade {arguments} --seed 1 --out grade", code=None)
    stress, grade = rows("stress"), rows("grade")
    assert verdicts_by_case(stress) == verdicts_by_case(grade), arguments
    assert {row["warm"] for row in grade} == {"False"}, arguments
    assert {row["doubt"] for row in stress + grade} == {""}, arguments
    assert "JE" not in {row["verdict"] for row in stress}, arguments
    return stress


def everyday_judged_alike(hc, name):
    """The right solver gives the answers, since what a brute force can afford depends on time."""
    Path(name).symlink_to(EVERYDAY / name)
    (right,) = Path(name, "right").glob("*.*")
    wrong = (p for p in Path(name, "wrong").glob("*.*") if p.name not in SLOW_ON_SMALL_INPUTS)
    solvers = " ".join(map(str, [right, *sorted(wrong)]))
    plan = "--family gen --family mixed --size 1..12 --cases 80"
    results = judged_alike(hc, f"{name} {solvers} --ref {right} {plan}")
    assert str(right) not in failing_solvers(results)
    return results


def failing_solvers(results):
    return {row["solver"] for row in results if row["verdict"] != "AC"}


def share_of_short_cuts(results):
    """Among the passes, since every failure is run again in a fresh process."""
    passes = [row["warm"] == "True" for row in results if row["verdict"] == "AC"]
    return sum(passes) / len(passes)


@pytest.mark.parametrize(
    "problem",
    [
        "tanks",
        pytest.param("color_tubes", marks=pytest.mark.slow),
        pytest.param("corrupted_order", marks=pytest.mark.slow),
    ],
)
def test_the_bundled_faulty_solvers(hc, problem):
    results = judged_alike(hc, f"{problem} faulty --cases 24 --size 1..12")
    assert len(failing_solvers(results)) >= 3
    assert share_of_short_cuts(results) > 0.5


@pytest.mark.slow
def test_one_everyday_problem(hc):
    results = everyday_judged_alike(hc, "most_collinear")
    assert {Path(solver).suffix for solver in failing_solvers(results)} == {".cpp", ".py"}
    assert share_of_short_cuts(results) > 0.5


@pytest.mark.slow
def test_the_everyday_corpus(hc):
    """Many of its faults need a large input, so not every problem shows one."""
    names = sorted(path.parent.name for path in EVERYDAY.glob("*/format.txt"))
    results = [everyday_judged_alike(hc, name) for name in names]
    assert sum(bool(failing_solvers(each)) for each in results) > len(names) / 2
    assert share_of_short_cuts([row for each in results for row in each]) > 0.5
