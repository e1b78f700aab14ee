"""Runs that a release stored open whole. written.json holds what it wrote of each."""

import csv
import json
from pathlib import Path

import pytest

from tests.harness import OUT
from tests.released.record import csv_rows, narrowed, read, restore_store

WRITTEN = read("written.json") | {"version_2/store": read("version_2/written.json")}
STATES = ("finished", "interrupted", "version_2/store")

every_run = pytest.mark.parametrize(
    ("state", "label"), [(state, label) for state in STATES for label in WRITTEN[state]]
)


def assert_holds(today, then):
    assert narrowed(today, then) == then


def folder_of(written):
    return OUT / "runs" / written["summary"]["run"]


@pytest.mark.parametrize("state", STATES)
def test_history_lists_every_run(hc, state):
    restore_store(f"{state}.sql")
    listed = [
        {key: run["summary"][key] for key in ("run", "started", "title", "status", "exit_code")}
        | {"labels": label}
        | {"verdicts": {name: count for name, count in run["summary"]["verdicts"].items() if count}}
        for label, run in WRITTEN[state].items()
    ]
    assert_holds(hc("history --json").json, listed)


@every_run
def test_a_run_is_reported_as_it_was(hc, state, label):
    restore_store(f"{state}.sql")
    written = WRITTEN[state][label]
    summary = hc("report --json", label).json
    assert_holds(summary, written["summary"])
    ids = [failure["json"]["id"] for failure in written["failures"]]
    assert [failure["id"] for failure in summary["failures"]] == ids
    for name, lines in written["csv"].items():
        then = list(csv.DictReader(lines))
        if name == "gradebook.csv" and state == "interrupted":
            unmarked = {"verdict": "interrupted", "tests": "", "total": ""}
            then = [{"student": row["student"], "passed": row["passed"]} | unmarked for row in then]
        assert_holds(csv_rows(folder_of(written) / name), then)
    for failure in written["failures"]:
        folder = folder_of(written) / "failures" / failure["json"]["id"]
        assert_holds(json.loads((folder / "failure.json").read_text()), failure["json"])
        assert {name: (folder / name).read_text() for name in failure["files"]} == failure["files"]


@pytest.mark.parametrize("state", STATES)
def test_every_failure_is_shown_and_fails_again_in_the_same_way(hc, state):
    restore_store(f"{state}.sql")
    # Runs that found the same failure share its id, which then names the latest.
    runs = WRITTEN[state].values()
    by_id = {each["json"]["id"]: each for run in runs for each in run["failures"]}
    assert by_id
    for failure in by_id.values():
        same = {key: failure["json"][key] for key in ("id", "verdict", "reason", "size")}
        assert failure["json"]["message"] in hc("show", same["id"]).out
        shown = hc("show --json", same["id"]).json
        assert_holds(shown, same | {"input": failure["files"]["input.txt"]})
        assert_holds(hc("replay --json", same["id"], code=1).json, same)


def test_a_stored_input_is_printed_by_its_hash(hc):
    restore_store("finished.sql")
    results = csv.DictReader(WRITTEN["finished"]["package"]["csv"]["results.csv"])
    printed = {row["case"]: hc("input", row["input_hash"]).out for row in results}
    assert printed == {"sample/1": "5 3\n", "secret/swapped": "3 10\n"}


@pytest.mark.parametrize("diff", WRITTEN["diffs"], ids="{0[old]}-{0[new]}".format)
def test_two_runs_differ_as_they_did(hc, diff):
    restore_store("finished.sql")
    found = hc("diff --json", diff["old"], diff["new"], code=diff["exit_code"]).json
    assert_holds(found["comparisons"], diff["comparisons"])


@pytest.mark.parametrize(
    ("state", "label", "problem"),
    [("finished", "folder", "subarray"), ("version_2/store", "second", "checked")],
)
def test_failures_are_exported_as_tests(hc, state, label, problem):
    restore_store(f"{state}.sql")
    hc("export", problem, "saved")
    (failure,) = (f for f in WRITTEN[state][label]["failures"] if f["json"]["problem"] == problem)
    test = Path("saved", failure["json"]["id"])
    assert test.with_suffix(".in").read_text() == failure["files"]["input.txt"]
    assert test.with_suffix(".ans").read_text() == failure["files"]["answer.txt"]


@pytest.mark.parametrize(
    ("state", "label"),
    [("interrupted", "grade"), ("interrupted", "hunt"), ("version_2/store", "unfinished")],
)
def test_an_unfinished_run_is_not_resumed_and_the_message_says_what_to_do(hc, state, label):
    restore_store(f"{state}.sql")
    then = WRITTEN[state][label]["summary"]
    said = hc("resume", label, code=2).err
    assert "an older hardcase began it" in said
    assert f"`hardcase report {then['run']}`" in said
    assert said.rstrip().endswith(then["command_line"])
    assert "changed" not in said
