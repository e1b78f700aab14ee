"""Runs that the release stored open whole. written.json holds what it wrote of each."""

import csv
import json

import pytest

from tests.harness import OUT
from tests.released.record import csv_rows, narrowed, read, restore_store

WRITTEN = read("written.json")
STATES = ("finished", "interrupted")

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
        if name == "gradebook.csv" and summary["status"] == "interrupted":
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


def test_a_new_night_knows_the_failures_of_an_old_one_and_shares_all_its_cases(hc):
    restore_store("finished.sql")
    written = WRITTEN["finished"]["suite"]
    tonight = hc("run night --shrink-time 0 --fail-on new --json").json
    known = [failure["id"] for failure in tonight["failures"] if failure["known"]]
    assert known == [failure["json"]["id"] for failure in written["failures"]]
    comparisons = hc("diff suite latest --json").json["comparisons"]
    assert sum(each["common"] for each in comparisons) == written["summary"]["cases"]


@pytest.mark.parametrize("label", ["grade", "suite"])
def test_a_resumed_plan_keeps_its_results_and_ends_as_if_never_stopped(hc, label):
    restore_store("interrupted.sql")
    written = WRITTEN["interrupted"][label]
    whole = written["uninterrupted"]
    summary = hc("resume --json", label, code=whole["summary"]["exit_code"]).json
    assert_holds(summary, whole["summary"])
    results = csv_rows(folder_of(written) / "results.csv")
    assert_holds(results, list(csv.DictReader(whole["results.csv"])))
    for before in csv.DictReader(written["csv"]["results.csv"]):
        assert before in [narrowed(row, before) for row in results]


def test_a_resumed_hunt_goes_on_to_its_end(hc):
    restore_store("interrupted.sql")
    before = WRITTEN["interrupted"]["hunt"]["summary"]
    summary = hc("resume --json").json
    assert (summary["run"], summary["status"]) == (before["run"], "finished")
    assert summary["tried"] >= before["tried"] > 0
