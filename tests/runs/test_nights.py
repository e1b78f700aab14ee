import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness import OUT, failures, rows, summary, tanks_solver

SUITE = """
shrink_time = "{shrink}"
[suites.nightly]
problems = ["tanks"]
solvers = ["a.py"]
cases = 16
size = "5..8"
{more}
"""


def night(hc, twist, code, *flags, more="", shrink="0"):
    Path("config.toml").write_text(SUITE.format(more=more, shrink=shrink))
    Path("a.py").write_text(tanks_solver(twist))
    return hc("run nightly", *flags, code=code)


@pytest.mark.slow
def test_nights_share_their_core_and_hunt_with_a_fresh_seed_beyond_its_sizes(hc):
    def recipes(fixed):
        return {
            (row["case"], row["size"], row["seed"])
            for row in rows()
            if row["fixed"] == fixed and (fixed == "True" or "hunt" in row["case"])
        }

    nights = []
    for _ in range(2):
        night(hc, "", 0, more='time = "3s"')
        nights.append((recipes("True"), recipes("False")))
    (core, hunted), (core_again, hunted_again) = nights
    assert core == core_again
    assert len(core) == 16 + 3  # The samples come on top.
    assert not hunted & hunted_again
    assert max(int(size) for _, size, _ in hunted | hunted_again) > 8


def test_a_suite_shrinks_and_counts_its_failures(hc):
    night(hc, "assert n < 7", 1, shrink="1s")
    (failure,) = failures()
    assert (failure["size"], failure["count"]) == (7, sum(row["verdict"] == "RE" for row in rows()))
    assert failure["shrinking"]


@pytest.mark.slow
def test_only_news_keeps_the_job_red(hc):
    def states():
        return {each["reason"]: each["known"] for each in failures()}

    night(hc, "assert n != 7", 1, "--fail-on", "new")
    assert states() == {"AssertionError": False}
    night(hc, "assert n != 7", 0, "--fail-on", "new")
    assert states() == {"AssertionError": True}
    assert "<failure" not in (OUT / "latest/junit.xml").read_text()
    night(hc, "assert n != 7", 1)
    night(hc, "assert n != 7\n1 / (n - 6)", 1, more='fail_on = "new"')
    assert states() == {"AssertionError": True, "ZeroDivisionError": False}
    night(hc, "assert n < 7", 1, "--fail-on", "new")  # The old symptom, on cases that had passed.
    night(hc, "", 0, "--fail-on", "new")
    night(hc, "assert n != 7", 1, "--fail-on", "new")  # It was fixed, and is back.

    runs = hc("history --json").json
    assert [(run["new_failures"], run["known_failures"]) for run in runs] == [
        (1, 0),
        (0, 1),
        (0, 1),
        (1, 1),
        (1, 0),
        (0, 0),
        (1, 0),
    ]
    assert [bool(run["source_changed"]) for run in runs] == [False] * 3 + [True] * 4
    assert all(run["run"] in (OUT / "index.html").read_text() for run in runs)


def test_a_report_can_be_made_again_from_the_store_alone(hc):
    night(hc, "assert n != 7", 1)
    folder = (OUT / "latest").resolve()
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "run.log"]
    before = {path: path.read_bytes() for path in files}
    for path in (*files, Path("a.py"), Path("config.toml")):
        path.unlink()
    hc("report")
    assert {path: path.read_bytes() for path in files} == before


@pytest.mark.slow
def test_prune_bounds_the_folder_and_keeps_failures_and_labelled_runs(hc):
    night(hc, "", 0)
    night(hc, "", 0)
    hc("label latest baseline")
    kept = summary()["run"]
    night(hc, "1 / (n - 6)", 1)
    (old,) = failures()
    for _ in range(3):
        night(hc, "assert n != 7", 1)
    (repeated,) = failures()
    everything = set(os.listdir(OUT / "runs"))
    assert "would remove 4 runs" in hc("prune --keep 1 --dry-run").out
    assert set(os.listdir(OUT / "runs")) == everything

    assert "removed 4 runs; kept 2 saved failures" in hc("prune --keep 1").out
    assert set(os.listdir(OUT / "runs")) == {
        kept,
        old["folder"].parent.parent.name,
        summary()["run"],
    }
    assert os.listdir(old["folder"].parent.parent) == ["failures"]
    assert (old["folder"] / "input.txt").read_text() == old["input"]
    with closing(sqlite3.connect(OUT / "results.db")) as store:
        assert store.execute("SELECT count(*) FROM results").fetchone() == (2 * 19,)
    assert len(hc("history --json").json) == 2
    hc("prune --keep 0")
    for failure in (old, repeated):
        assert hc("replay", failure["id"], "--json", code=1).json["message"] == failure["message"]
