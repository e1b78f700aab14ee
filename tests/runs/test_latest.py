"""`latest` never stands for a run that was asked for and did not end."""

import os
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import OUT, spawn, summary, wait_until

NIGHT = '[suites.night]\nproblems = ["./p"]\nsolvers = ["sol.sh"]\n'
FILES = {"p/1.in": "1\n", "p/1.ans": "1\n", "sol.sh": "cat\n", "config.toml": NIGHT}


@pytest.fixture
def passed(hc):
    """The id of last night's run."""
    write_files(Path(), FILES)
    return hc("run night -j 1 --json").json["run"]


def test_a_run_that_cannot_start_leaves_no_latest_and_loses_no_run(hc, passed):
    latest = OUT / "latest"
    mistakes = ["run night --time soon", "run night --no-such", "run night --time", "run nigth"]
    for command in *mistakes, "stress ./p gone.sh", "grade", "compare ./p sol.sh":
        latest.unlink()
        latest.symlink_to(f"runs/{passed}")
        hc(command, code=2)
        assert not latest.exists(), command
    for command in "prune", "history", "report", "resume":
        assert passed in hc(command).out or command == "prune"
        assert not latest.exists(), command
    assert (OUT / "runs" / passed / "junit.xml").exists()
    assert hc("run night -j 1 --json").json["run"] == summary()["run"]


def test_the_results_are_found_in_spite_of_what_is_wrong(hc, passed):
    OUT.rename("results")
    for text, flags in ("out = 'results'\n[suites", ""), ("", "--time soon --out results"):
        Path("results/latest").unlink()
        Path("results/latest").symlink_to(f"runs/{passed}")
        Path("config.toml").write_text(text)
        hc(f"run night {flags}", code=2)
        assert not Path("results/latest").exists()
    assert not OUT.exists()


def test_what_asks_for_no_run_leaves_latest_and_so_does_a_file_of_the_users(hc, passed):
    assert "Usage: hardcase run" in hc("run -h").out
    for command in "run --help", "grade ./p sol.sh --dry-run", "grade ./p gone.sh --dry-run", "ru":
        hc(command, code=None)
        assert summary()["run"] == passed
    (OUT / "latest").unlink()
    (OUT / "latest").write_text("mine")
    hc("run nigth", code=2)
    assert (OUT / "latest").read_text() == "mine"


def test_a_run_may_read_a_file_of_the_latest(hc):
    write_files(Path(), FILES | {"p/brute.sh": "cat\n", "sol.sh": "echo 2\n"})
    first = hc("grade ./p sol.sh -j 1 --json", code=1).json
    input = OUT / "latest/failures" / first["failures"][0]["id"] / "input.txt"
    hc("stress ./p sol.sh -j 1 --shrink-time 0 --input", input, code=1)
    assert summary()["run"] != first["run"]
    hc("stress ./p gone.sh --input", input, code=2)
    assert not (OUT / "latest").exists()


@pytest.mark.slow
def test_a_killed_run_leaves_no_latest_until_its_own_report_is_written(hc, passed):
    Path("sol.sh").write_text("sleep 20\n")
    with spawn("run night -j 1 --time-limit 30s") as process:
        try:
            wait_until(lambda: len(list(OUT.glob("runs/*/run.log"))) == 2)
        finally:
            process.kill()
    hc("prune")
    assert not (OUT / "latest").exists()
    hc("report")
    assert os.readlink(OUT / "latest") != f"runs/{passed}"
    assert summary()["exit_code"] != 0
