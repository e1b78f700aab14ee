from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.model.expectations import Expectation, Group
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.points.aggregators import Minimum, Sum
from pipeline.problems.points.scored_tests import ScoredTest
from pipeline.problems.points.tree import PointGroup, independent_groups
from pipeline.problems.testsets.case_files import CaseFile
from pipeline.programs.submission import Submission
from pipeline.runs.early_stop import EarlyStop
from tests.files import write_files
from tests.harness import failures, rows, summary

NAMES = ["a1", "a2", "a3", "b1", "b2", "b3"]
PLAIN = LoadedProblem("p", None, 1, 1, 1)
FILES = [CaseFile(name, name[0], None, None) for name in NAMES]
EACH = replace(PLAIN, points=independent_groups({"a": Group(3, per_test=True)}, FILES))
WHOLE = replace(PLAIN, points=independent_groups({"a": Group(3)}, FILES))
TESTS = [ScoredTest(name) for name in NAMES]
A = PointGroup(Minimum(), TESTS[:3], "a")
B = PointGroup(Sum(), TESTS[3:], "b", needs=frozenset(NAMES[:3]))
DEPENDENT = replace(PLAIN, points=PointGroup(Sum(), [A, B]))
ANY = Submission("s", None)
SLOW = Expectation(frozenset({Verdict.AC, Verdict.WA, Verdict.TLE}), frozenset({Verdict.TLE}))
TOO_SLOW = Submission("s", None, (SLOW,))


def records(verdicts):
    return [
        Record(1, name, name[0], None, None, "", "", 0, place, verdict, "", symptom)
        for place, (name, verdict) in enumerate(zip(NAMES, verdicts, strict=True))
        for symptom in ["" if verdict == "AC" else verdict]
    ]


def counted(problem, submission, batches):
    stop = EarlyStop(problem, submission)
    for batch in batches:
        stop.learn(batch)
    return sorted(each.name for batch in batches for each in batch if not stop.skips(each.case))


@pytest.mark.parametrize(
    ("problem", "submission", "verdicts", "run"),
    [
        (PLAIN, ANY, "AC WA WA WA AC AC", "a1 a2 b1"),
        (EACH, ANY, "WA WA AC WA AC AC", "a1 a2 a3 b1"),
        (WHOLE, ANY, "AC WA AC WA AC AC", "a1 a2 b1"),
        (DEPENDENT, ANY, "AC WA AC AC AC AC", "a1 a2"),
        (DEPENDENT, ANY, "AC AC AC WA AC AC", "a1 a2 a3 b1 b2 b3"),
        (PLAIN, TOO_SLOW, "WA TLE TLE WA TLE AC", "a1 a2 b1"),
        (PLAIN, TOO_SLOW, "WA RE TLE AC AC AC", "a1 a2 b1 b2 b3"),
    ],
)
def test_only_what_cannot_matter_is_spared(problem, submission, verdicts, run):
    assert counted(problem, submission, [records(verdicts.split())]) == run.split()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["AC", "WA", "TLE", "RE"]), min_size=6, max_size=6), st.data())
def test_the_order_of_results_changes_nothing(verdicts, data):
    in_order = records(verdicts)
    shuffled = [[each] for each in data.draw(st.permutations(in_order))]
    assert counted(DEPENDENT, TOO_SLOW, shuffled) == counted(DEPENDENT, TOO_SLOW, [in_order])


def test_a_run_keeps_its_points_and_an_example_of_each_failure(hc, tmp_path):
    inputs = {
        "a/1": "1",
        "a/2": "-1",
        "a/3": "0",
        "b/1": "2",
        "b/2": "0" * 9,
        "b/3": "3",
        "c/1": "4",
    }
    files = {f"t/{name}.{end}": text for name, text in inputs.items() for end in ("in", "ans")}
    write_files(tmp_path, files | {"s.py": "n = int(input()); 1 / n; print(abs(n))"})
    points = [f"--points={group}=10" for group in "abc"]
    hc("grade", ".", "s.py", "--tests", "t", *points, "--stop-early", "-j", "2", code=1)
    assert sorted(row["case"] for row in rows()) == ["a/1", "a/2", "b/1", "b/2", "c/1"]
    assert summary()["solvers"][0]["points"] == 10
    assert len(failures()) == 2
