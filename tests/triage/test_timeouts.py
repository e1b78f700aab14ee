"""Timeouts that may be no fault of the solver's. Those that count their runs are unconfined."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, failures, rows, summary, tanks_solver
from tests.triage.halves import DOWN, GENERATED, STRESS, findings, write_package

FLAGS = "--size 5 --sandbox off --time-limit 200ms"
SPIN = "while time.process_time() < {seconds}: pass"
BURN = (
    "import time\nn = int(input())\nwhile n > 2 and time.process_time() < %s: pass\nprint(n // 2)"
)
NO_LIMIT = "problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}"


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
    said = [each["alone"] for each in findings("results")]
    assert said == ["with nothing else running, it gets AC"] * 2


@pytest.mark.slow
def test_where_no_marks_are_given_a_few_are_confirmed_and_the_rest_are_marked(hc):
    write_solver(SPIN.format(seconds=0.25), times=99)
    plan = "stress tanks a.py --cases 5 --keep-going --shrink-time 0"
    assert "2 unconfirmed" in hc(f"{plan} {FLAGS}", code=1).out
    assert sorted(row["doubt"] for row in rows()) == ["", "", "", "unconfirmed", "unconfirmed"]
    assert [(each["verdict"], each["count"]) for each in failures()] == [("TLE", 5)]


def write_tests_and_solver(groups):
    """It is always a little too slow on 1, and on 2 only the first time."""
    for group, numbers in groups.items():
        for place, n in enumerate(numbers):
            test = {f"{place}.in": f"{n}\n", f"{place}.ans": f"{n}\n"}
            write_files(Path("p/tests", group), test)
    seen = str(Path("seen").absolute())
    Path("a.py").write_text(f"""import os, time
n = int(input())
if n == 1 or not os.path.exists({seen!r}):
    if n == 2: os.mkdir({seen!r})
    {SPIN.format(seconds=0.11)}
print(n)""")


@pytest.mark.parametrize(
    "command",
    [
        "grade ./p a.py --points all=100:each",
        pytest.param("grade ./p a.py", marks=pytest.mark.slow),
        pytest.param("compare ./p right.py a.py", marks=pytest.mark.slow),
    ],
)
def test_where_each_test_counts_each_narrow_timeout_is_run_again(hc, command):
    write_tests_and_solver({"all": [1, 1, 1, 1, 2]})
    Path("right.py").write_text("print(input())")
    hc(f"{command} --sandbox off --time-limit 100ms", code=1)
    own = [(row["verdict"], row["doubt"]) for row in rows() if row["solver"] == "a.py"]
    assert own == [("TLE", "")] * 4 + [("AC", "")]


def test_a_lost_group_spares_its_own_timeouts_and_not_those_of_another(hc):
    write_tests_and_solver({"a": [1] * 5, "b": [2]})
    hc("grade ./p a.py --points a=60 --points b=40 --sandbox off --time-limit 100ms", code=1)
    assert [row["doubt"] for row in rows()] == ["", "", "", "unconfirmed", "unconfirmed", ""]
    assert summary()["solvers"][0]["points"] == 40


def test_a_clear_timeout_is_not_run_again(hc):
    counter = write_solver(SPIN.format(seconds=60), times=99)
    hc(f"grade tanks a.py --cases 2 {FLAGS}", code=1)
    assert counter.read_text() == "xx"


@pytest.mark.parametrize(
    "budget", ["--cases 30", pytest.param("--time 3s --family uniform", marks=pytest.mark.slow)]
)
def test_stress_goes_on_after_a_false_alarm(hc, budget):
    write_solver(SPIN.format(seconds=0.25), times=1)
    hc(f"stress tanks a.py {budget} {FLAGS} --jobs 1")
    assert len(rows()) >= 30
    assert {row["verdict"] for row in rows()} == {"AC"}


@pytest.mark.slow
def test_the_same_input_is_run_again_even_if_its_generator_is_seeded_by_the_clock(hc):
    clock = "import time; print(time.time_ns())"
    seen = str(Path("seen.txt").absolute())
    solver = f"import time; print(input(), file=open({seen!r}, 'a'), flush=True); time.sleep(60)"
    write_files(Path(), {"gen.py": clock, "brute.py": "print(1)", "a.py": solver})
    hc("grade . a.py --cases 1 --sandbox off --time-limit 100ms", code=1)
    first, again = Path(seen).read_text().split()
    assert first == again


def test_stopping_early_skips_nothing_for_a_false_alarm(hc):
    write_solver(SPIN.format(seconds=0.25), times=1)
    hc(f"grade tanks a.py --cases 4 --family uniform --stop-early {FLAGS} --jobs 1")
    assert [row["verdict"] for row in rows()] == ["AC"] * 4


@pytest.mark.slow
def test_a_limit_from_samples_alone_rises_to_what_accepted_submissions_need(hc):
    write_package(BURN % 0.5 + "\nif n > 2: print(0)", "", NO_LIMIT, a=BURN % 0.4)
    Path("p/format.txt").write_text("n\nwhere\n2 <= n <= 40")
    said = hc("stress ./p sol.py --jobs 1 --shrink-time 0 --time 5m", code=1).out
    assert "on a generated input raised that limit to" in said
    assert [each["verdict"] for each in failures()] == ["WA"]
    assert "make the limit" in findings()[0]["time limit"]


def test_a_limit_from_samples_alone_stands_where_accepted_submissions_are_quick(hc):
    write_package(BURN % 60, "print(4)", NO_LIMIT, a=BURN % 0)
    hc(f"{GENERATED} --cases 1", code=1)
    assert [each["verdict"] for each in failures()] == ["TLE"]
    assert "for the limit to stand" in findings()[0]["time limit"]


@pytest.mark.slow
def test_a_guessed_limit_that_there_is_no_time_to_check_gives_no_verdict_until_there_is(hc):
    write_package(BURN % 60, "print(4)", NO_LIMIT, a=BURN % 0, b=BURN % 2.5)
    said = hc(f"{STRESS} --shrink-time 0 --time 1s", code=3)
    assert "no time was left to check that; give the run more --time" in said.err
    assert "may be illegal" not in said.out + said.err
    assert summary()["solvers"][0]["outcome"] == "unchecked"
    assert summary()["caveats"] == []
    hc(f"{GENERATED} --time 5m", code=1)
    assert "make the limit" in findings()[0]["time limit"]


@pytest.mark.slow
def test_a_timeout_that_was_left_undecided_is_no_pass_after_a_resume(hc):
    write_package(BURN % 60, "print(4)", NO_LIMIT, a=BURN % 0, b=BURN % 2.5)
    hc(f"{STRESS} --shrink-time 0 --time 1s", code=3)
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("UPDATE runs SET status = 'interrupted'")
        store.execute("DELETE FROM notes")
    assert "no time was left to check that" in hc("resume", code=3).err


@pytest.mark.slow
def test_a_solver_that_has_ended_needs_only_that_long_again_under_a_far_higher_limit(hc):
    rule = "problem_format_version: 2025-09\nlimits: {time_multipliers: {ac_to_time_limit: 100}}"
    write_package(BURN % 1.2, "print(4)", rule, a=BURN % 0.3)
    hc(f"{GENERATED} --time 4s")
    assert "make the limit" in findings("results")[0]["time limit"]


@pytest.mark.slow
def test_nothing_is_timed_for_an_accepted_submission_that_times_out_on_a_guess(hc):
    write_package(BURN % 60, "", NO_LIMIT, a=BURN % 0, b=BURN % 60)
    validator = "assert 2 <= int(open(0).read()) <= 3\nexit(42)"
    write_files(Path("p"), {"input_validators/v.py": validator})
    hc("stress ./p sol.py --seed 1 --cases 5 --size 2..3 --jobs 1 --shrink-time 0", code=None)
    assert [each["verdict"] for each in summary()["disputed_failures"]] == ["TLE"]
    assert set(findings()[0]) == {"afresh", "accepted"}


@pytest.mark.slow
def test_a_hunt_times_no_accepted_submission_until_a_case_needs_more_time(hc):
    write_package("print(0)", "", NO_LIMIT, a="import time\ntime.sleep(600)")
    assert "at least 0.25 s" in hc("stress ./p sol.py --shrink-time 0 --time 5m", code=1).out


@pytest.mark.slow
@pytest.mark.parametrize("is_solvable", [False, True])
def test_a_timeout_on_a_guess_counts_only_if_an_accepted_submission_passes_it(hc, is_solvable):
    searches = "n = int(input())\nwhile n % 2: pass\nprint(n // 2)"
    accepted = {name: f"{searches} # {name}" for name in "ab"}
    write_package(searches, "", "limits: {time_limit: 0.2}", **accepted)
    if is_solvable:
        Path("p/submissions/accepted/b.py").write_text(DOWN)
    validator = "assert 2 <= int(open(0).read()) <= 3\nexit(42)"
    write_files(Path("p"), {"input_validators/v.py": validator})
    flags = "--cases 5 --size 2..3 --jobs 1 --shrink-time 0"
    hc(f"stress ./p sol.py --seed 1 {flags}", code=None)
    assert len(summary()["failures"]) == is_solvable
    assert len(summary()["disputed_failures"]) == (not is_solvable)
    assert ("b.py passes it" in findings()[0]["solvable"]) == is_solvable
