"""A hunt keeps to its time, whichever part is slow. Each slow part here outlasts any test run."""

import math
import time
from pathlib import Path

import pytest

from pipeline.execution.alarm import Overdue, alarm, left_s, unhurried
from pipeline.search.pace import Cost, Pace
from tests.files import write_files
from tests.harness import rows, summary

FORMAT = "n\na[n]\nwhere\n1 <= n <= 2000\n1 <= a <= 9\n"
RIGHT = "print(int(input()))"
STALLS = "import time\nif n > 20:\n    time.sleep(600)\n"
SLOW_PARTS = {
    "validator.py": f"n = int(input())\nassert len(input().split()) == n\n{STALLS}",
    "checker.py": f"import sys\nn = int(open(sys.argv[1]).readline())\n{STALLS}"
    "sys.exit(open(sys.argv[2]).read().split() != [str(n)])",
}
MODULE = """\
import time
from hardcase import Problem, Reject
problem = Problem()

@problem.family(sizes=range(1, 2001))
def plain(n, rng):
    while n > 20:
        try:
            time.sleep(600)
        except BaseException:
            break
    return f"{n}\\n"

@problem.check
def check(instance, output):
    if output.text().split() != instance.split():
        raise Reject("not n")
"""


def spin():
    while True:
        pass


def test_an_alarm_ends_a_loop_and_leaves_no_timer():
    with pytest.raises(Overdue), alarm(0.01):
        spin()
    assert left_s() == math.inf


def test_an_alarm_waits_for_unhurried_work():
    finished = []

    def work():
        with unhurried():
            time.sleep(0.05)
            finished.append(True)
        spin()

    with pytest.raises(Overdue), alarm(0.01):
        work()
    assert finished


def test_the_earlier_of_two_alarms_rings():
    with pytest.raises(Overdue), alarm(0.01), alarm(600):
        spin()
    with alarm(600):
        with pytest.raises(Overdue), alarm(0.01):
            spin()
        assert 500 < left_s() < 600


def test_a_size_that_was_given_up_is_not_drawn_again():
    pace = Pace(40, math.inf)
    pace.learn([Cost("dense", 900, 10, overdue=True)], 0.001)
    assert pace.affordable("dense", 1000) == pace.affordable("sparse", 1000) == 300
    pace.learn([Cost("sparse", 300, 0.1), Cost("dense", 300, 3)], 0.1)
    assert (pace.affordable("dense", 1000), pace.affordable("sparse", 1000)) == (300, 1000)


def test_a_small_case_that_stalled_once_caps_nothing():
    pace = Pace(40, math.inf)
    pace.learn([Cost("plain", 500, 0.1), Cost("plain", 5, 10, overdue=True)], 0.001)
    assert pace.affordable("plain", 1000) == 1000


def test_no_case_is_begun_that_the_solver_would_finish_long_after_the_deadline():
    pace = Pace(400, time.monotonic() + 99)
    pace.learn([Cost("plain", 1000, 0.1, solver_s=200)], 0.001)
    assert 450 < pace.affordable("plain", 1000) <= 500


@pytest.mark.slow
@pytest.mark.parametrize("part", SLOW_PARTS)
def test_an_input_on_which_a_program_stalls_is_given_up(hc, part):
    files = {"format.txt": FORMAT, "brute.py": RIGHT, "sol.py": RIGHT, part: SLOW_PARTS[part]}
    write_files(Path(), files)
    hc("stress . sol.py --time 2s -j 1 --seed 1")
    assert {row["verdict"] for row in rows()} == {"AC"}
    assert max(int(row["size"]) for row in rows()) <= 20


@pytest.mark.slow
def test_a_module_that_stalls_is_not_at_fault_even_if_it_ignores_the_alarm(hc):
    write_files(Path(), {"mine.py": MODULE, "sol.py": RIGHT})
    hc("stress mine.py sol.py --time 2s -j 1 --seed 1")
    assert max(int(row["size"]) for row in rows()) <= 20


@pytest.mark.slow
def test_the_time_after_a_stall_goes_to_sizes_that_work(hc):
    files = {"format.txt": FORMAT, "brute.py": RIGHT, "validator.py": SLOW_PARTS["validator.py"]}
    write_files(Path(), files | {"sol.py": RIGHT})
    assert "gave up" in hc("stress . sol.py --time 12s -j 1 --seed 1").out
    assert "variants" in {each["strategy"] for each in summary()["efforts"]}


@pytest.mark.slow
def test_a_solver_that_hangs_at_the_deadline_still_fails(hc, monkeypatch):
    monkeypatch.setattr("pipeline.search.pace._GRACE_S", 0)
    hangs = "n = int(input())\nwhile n > 8:\n    pass\nprint(n)"
    write_files(Path(), {"format.txt": FORMAT, "brute.py": RIGHT, "sol.py": hangs})
    hc("stress . sol.py --size 9..20 --time 0.5s --time-limit 0.6s --shrink-time 0 -j 1", code=1)
    assert {row["verdict"] for row in rows()} == {"TLE"}


def test_the_last_moments_are_kept_for_confirming_a_timeout():
    def is_closing(left_s, confirming_s):
        return Pace(100, time.monotonic() + left_s).is_closing(confirming_s)

    assert is_closing(7, confirming_s=10)
    assert not is_closing(11, confirming_s=10)
    assert not is_closing(30, confirming_s=1000)
