"""A hunt drafts its format as it goes, and keeps it for the next."""

from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.planning import drafts
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.drafts import making
from pipeline.planning.drafts.material import Draft, material_of
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.files import write_files
from tests.harness import failures, rows

VALIDATOR = """\
import sys, time
n = int(input())
values = list(map(int, input().split()))
assert 1 <= n <= 500 and len(values) == n and all(1 <= a <= 99 for a in values)
assert not sys.stdin.read()
"""
STALLS = "if values != [4, 5, 6]:\n    time.sleep(600)\n"
RIGHT = "input()\nprint(sum(map(int, input().split())))"


@pytest.fixture(autouse=True)
def problem(hc, tmp_path):
    files = {"brute.py": RIGHT, "1.in": "3\n4 5 6\n", "1.ans": "15\n"}
    # The comment keeps this test's drafts apart from those of the others.
    write_files(Path("p"), files | {"validator.py": f"# {tmp_path}\n{VALIDATOR}"})
    write_files(Path(), {"right.py": RIGHT})


def stall():
    with Path("p/validator.py").open("a") as file:
        file.write(STALLS)


def material():
    return material_of(Catalogue(ConfigFile()).load("./p", ProblemOptions()))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failing_sample_does_not_wait_for_the_draft(hc, jobs):
    stall()
    write_files(Path(), {"wrong.py": "print(0)"})
    hc(f"stress ./p wrong.py --time 10m --shrink-time 0 -j {jobs}", code=1)
    assert drafts.kept_draft(material(), 0) is None


@pytest.mark.slow
def test_the_hunt_goes_on_with_the_draft_and_measures_its_first_cases_by_it(hc, monkeypatch):
    write_files(Path(), {"wrong.py": f"{RIGHT[:-1]} % 1000)"})
    hc("stress ./p wrong.py --time 10m -j 1 --seed 1", code=1)
    assert [row["size"] for row in rows() if not row["seed"] and row["case"] == "1"] == ["3"]
    assert failures()[0]["input"].startswith("11\n")

    monkeypatch.setattr(making, "make_draft", pytest.fail)
    Path("hardcase-out").rename("before")
    hc("stress ./p wrong.py --time 10m --shrink-time 0", code=1)


def test_a_validator_that_stalls_costs_only_the_time_for_drafting():
    stall()
    with Machine(choose_isolation("auto")) as machine:
        draft = drafts.draft_now(material(), machine, within_s=0.5)
    assert draft.within_s == 0.5
    assert drafts.kept_draft(material(), 0.6) == draft
    assert drafts.kept_draft(material(), 1) is None


def test_an_edited_test_or_validator_is_drafted_anew():
    drafts.keep_draft(material(), draft := Draft(remark="kept", within_s=30))
    assert drafts.kept_draft(material(), 30) == draft
    Path("p/1.in").write_text("1\n4\n")
    assert drafts.kept_draft(material(), 0) is None
    Path("p/1.in").write_text("3\n4 5 6\n")
    stall()
    assert drafts.kept_draft(material(), 0) is None
