"""Provisional timeouts. The solvers count their runs in a file, so they run unconfined."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures, rows, tanks_solver

FLAGS = "--size 5 --sandbox off --time-limit 200ms"
SPIN = "while time.process_time() < {seconds}: pass"


def write_solver(misbehaviour, times):
    """It misbehaves on its first runs only, as if the machine had been busy then."""
    counter = Path("runs.txt").absolute()
    twist = f"""
with open({str(counter)!r}, "ab", buffering=0) as counter:
    counter.write(b"x")
    if counter.tell() <= {times}:
        {misbehaviour}
"""
    Path("a.py").write_text(tanks_solver(twist))
    return counter


@pytest.mark.parametrize("misbehaviour", [SPIN.format(seconds=0.25), "time.sleep(60)"])
def test_a_timeout_that_does_not_repeat_alone_is_no_timeout(hc, misbehaviour):
    counter = write_solver(misbehaviour, times=2)
    hc(f"grade tanks a.py --cases 4 {FLAGS}")
    assert [(row["verdict"], row["doubt"]) for row in rows()] == [("AC", "")] * 4
    assert counter.read_text() == "x" * 6


def test_a_few_are_confirmed_and_the_rest_are_marked(hc):
    write_solver(SPIN.format(seconds=0.25), times=99)
    assert "2 unconfirmed" in hc(f"grade tanks a.py --cases 5 {FLAGS}", code=1).out
    assert sorted(row["doubt"] for row in rows()) == ["", "", "", "unconfirmed", "unconfirmed"]
    assert [(each["verdict"], each["count"]) for each in failures()] == [("TLE", 5)]


def test_a_clear_timeout_is_not_run_again(hc):
    counter = write_solver(SPIN.format(seconds=60), times=99)
    hc(f"grade tanks a.py --cases 2 {FLAGS}", code=1)
    assert counter.read_text() == "xx"


@pytest.mark.parametrize("budget", ["--cases 30", "--time 3s --family uniform"])
def test_stress_goes_on_after_a_false_alarm(hc, budget):
    write_solver(SPIN.format(seconds=0.25), times=1)
    hc(f"stress tanks a.py {budget} {FLAGS} --jobs 1")
    assert len(rows()) >= 30
    assert {row["verdict"] for row in rows()} == {"AC"}


def test_the_same_input_is_run_again_even_if_its_generator_is_seeded_by_the_clock(hc):
    clock = "import time; print(time.time_ns())"
    seen = str(Path("seen.txt").absolute())
    solver = f"import time; print(input(), file=open({seen!r}, 'a'), flush=True); time.sleep(60)"
    write_files(Path(), {"gen.py": clock, "brute.py": "print(1)", "a.py": solver})
    hc("grade . a.py --cases 1 --sandbox off --time-limit 100ms", code=1)
    first, again = Path(seen).read_text().split()
    assert first == again
