"""Runs that are stopped, killed or robbed of their workers, as real processes."""

import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import (
    OUT,
    alive,
    descendants,
    outcomes,
    rows,
    running,
    spawn,
    stored_rows,
    summary,
    tanks_solver,
    wait_until,
)
from tests.soak import soak

PLAN = "grade tanks a.py --cases 40 --size 5..9"
FAILS_SOME = "assert len(moves) % 5"


def write_stalling_solver():
    """It waits on the smallest cases, which come last, for as long as a file exists."""
    gate = Path("gate").absolute()
    gate.touch()
    Path("a.py").write_text(
        tanks_solver(
            f"while n == 5 and os.path.exists({str(gate)!r}): time.sleep(0.01)\n{FAILS_SOME}"
        )
    )
    return gate


def start_and_stall():
    process = spawn(f"{PLAN} --sandbox off --time-limit 60s")
    wait_until(stored_rows)
    wait_until(lambda: running(process, "a.py"))
    return process, descendants(process)


@pytest.mark.parametrize(
    "number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)]
)
def test_a_stopped_run_leaves_no_process_and_a_report_of_what_finished(hc, number):
    write_stalling_solver()
    process, children = start_and_stall()
    os.killpg(process.pid, number)
    said, complaints = process.communicate(timeout=30)
    assert (process.returncode, complaints, alive(children)) == (130, "", [])
    assert "hardcase resume" in said
    assert summary()["status"] == "interrupted"
    assert 0 < len(rows()) == stored_rows() < 40


@pytest.mark.slow
def test_after_kill_9_nothing_runs_on_and_resume_does_each_case_once(hc):
    gate = write_stalling_solver()
    process, children = start_and_stall()
    assert "still going" in hc("resume", code=2).err
    assert "removed 0 runs" in hc("prune --keep 0").out
    process.kill()
    process.communicate()
    wait_until(lambda: not alive(children), timeout_s=10)
    gate.unlink()

    source = Path("a.py").read_text()
    Path("a.py").write_text(source + "\n# changed")
    assert "the solver a.py has changed" in hc("resume", code=2).err
    Path("a.py").write_text(source)
    Path("config.toml").write_text("memory_limit = 100")
    assert "the memory limit of a.py was 256" in hc("resume", code=2).err
    Path("config.toml").unlink()
    assert "the cpu limit of a.py was 60" in hc("resume --time-limit 2s", code=2).err

    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    hc("resume --out ../hardcase-out --jobs 1", code=1)
    os.chdir("..")
    hc(f"{PLAN} --sandbox off --out undisturbed", code=1)
    assert outcomes() == outcomes("undisturbed")
    assert "nothing to resume" in hc("resume", code=1).err


@pytest.mark.slow
def test_a_hunt_resumes_with_the_time_that_is_left(hc):
    process = spawn("stress tanks reference --time 5s --family uniform --size 5..9")
    wait_until(stored_rows)
    process.terminate()
    process.communicate()
    before = len(rows())
    hc("resume")
    assert len({row["case"] for row in rows()}) == len(rows()) > before
    assert summary()["status"] == "finished"


@pytest.mark.slow
def test_killing_workers_launchers_and_the_main_process_changes_no_verdict(hc):
    result = soak(Path(), kills=9, cases=150, seed=1)
    assert min(result.kills.values()) > 0
    assert result.disturbed == result.undisturbed


def test_a_case_that_kills_every_worker_is_a_judge_error_and_the_rest_are_judged(hc):
    Path("p.py").write_text(
        "import os\nfrom hardcase import Accept, Problem\nproblem = Problem()\n"
        "@problem.check\ndef check(text, output):\n"
        "    if text == '2\\n': os.kill(os.getpid(), 9)\n    return Accept()\n"
    )
    Path("a.py").write_text("print()")
    Path("tests").mkdir()
    for number in range(1, 5):
        Path(f"tests/{number}.in").write_text(str(number))
    assert "workers in a row died" in hc("grade p.py a.py --sandbox off", code=3).err
    assert [row["verdict"] for row in rows()] == ["AC", "JE", "AC", "AC"]


@pytest.mark.slow
def test_two_runs_can_share_one_folder(hc):
    processes = [
        spawn("stress tanks reference --cases 300 --size 5..9 --sandbox off --seed", seed)
        for seed in (1, 2)
    ]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [
        ("", 0)
    ] * 2
    assert [run["verdicts"] for run in hc("history --json").json] == [{"AC": 300}] * 2
    assert len(list(OUT.glob("runs/*/report.html"))) == 2


def test_resuming_without_a_solvers_language_is_refused_and_with_it_again_is_whole(hc, monkeypatch):
    tool = write_files(Path("bin").absolute(), {"mine": f'#!/bin/sh\nexec {sys.executable} "$@"'})
    (tool / "mine").chmod(0o755)
    config = '[languages.mine]\nsuffixes = [".my"]\nrun = ["mine", "{entry}"]'
    write_files(Path(), {"config.toml": config, "a.my": tanks_solver()})

    def reopen():
        with closing(sqlite3.connect(OUT / "results.db")) as store, store:
            store.execute("DELETE FROM results WHERE position > 0")
            store.execute("UPDATE runs SET status = 'interrupted'")

    hc("grade tanks a.my --cases 3 --sandbox off", code=3)
    reopen()
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f"{tool}:{os.environ['PATH']}")
        assert hc("resume").err == ""
    assert [(each["state"], each["AC"]) for each in summary()["solvers"]] == [("ran", 3)]
    reopen()
    assert "ran before, and cannot now" in hc("resume", code=2).err
    assert summary()["status"] == "interrupted"


@pytest.mark.slow
def test_an_interrupted_first_run_does_not_wait_for_the_charts(hc, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    process = spawn("stress tanks reference")
    wait_until(stored_rows)
    process.terminate()
    process.communicate()
    assert "Interrupted" in (OUT / "latest/report.html").read_text()
    assert not list(Path("cache").rglob("loaded.json"))


@pytest.mark.slow
def test_a_run_that_waits_for_a_locked_store_says_so_and_hears_ctrl_c(hc):
    hc("grade tanks reference --cases 1")
    with closing(sqlite3.connect(OUT / "results.db", isolation_level=None)) as store:
        store.execute("BEGIN IMMEDIATE")
        process = spawn("grade tanks reference --cases 1 --sandbox off")
        assert "waiting for whoever has locked" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)
    assert process.returncode == 130
