"""The points that a package's rules give for known results."""

import re

import pytest

from pipeline.model.errors import JudgeError
from pipeline.model.records import Record
from tests.harness import summary
from tests.layouts.icpc.files import CURRENT, DOUBLE, cases, current, legacy
from tests.problems.files import write

VALIDATOR = {"output_validator/v.py": "exit(42)"}
SUMMED = "max_score: 60\nscore_aggregation: sum"
CUSTOM = {"problem.yaml": "type: scoring\nvalidation: custom score"} | VALIDATOR
SQUARES = """
import sys
words = sys.stdin.read().split()
print("AC", words.count("AC") ** 2 * int(sys.argv[1]))
"""


def earned(loaded, machine, *results):
    """Each result is a verdict, a score, or a score's share as text such as "0.5"."""
    records = {}
    for test, result in zip(loaded.tests, results, strict=True):
        scored = result not in ("AC", "WA")
        record = Record(1, test.name, test.group, *[None] * 6, "AC" if scored else result)
        score, is_share = (float(result), isinstance(result, str)) if scored else (None, False)
        records[test.name] = record._replace(score=score, score_is_share=is_share)
    return loaded.points.earned(records, records, machine)


@pytest.mark.parametrize(
    ("files", "results", "total"),
    [
        (current(b="max_score: 60\nrequire_pass: secret/a"), "AC AC WA AC AC", 0),
        (current(b="max_score: 60\nrequire_pass: secret/a"), "WA AC AC AC AC", 100),
        (current("require_pass: sample"), "WA AC AC AC AC", 0),
        (current(b=SUMMED) | VALIDATOR, ["AC", "AC", "AC", "0.5", 7], 62),
        (current(b="max_score: 60\nscore_aggregation: min") | VALIDATOR, "AC WA AC 0.5 AC", 30),
        (current("score_aggregation: min", b=SUMMED), "AC AC AC AC WA", 30),
        (
            current("max_score: unbounded", b="score_aggregation: sum") | VALIDATOR,
            ["AC", "AC", "AC", 500, 7],
            547,
        ),
        (legacy(b="reject_score: 1\ngrader_flags: always_accept"), "AC AC AC WA AC", 42),
        (legacy(b="on_reject: break\ngrader_flags: always_accept"), "AC AC AC WA AC", 40),
        (legacy(secret="grader_flags: max always_accept"), "AC AC AC AC WA", 40),
        (legacy(root="on_reject: continue"), "WA AC AC AC AC", 0),
        (legacy(root="on_reject: continue"), "AC AC AC AC WA", 71),
        (legacy() | CUSTOM, [9, 5, 3, 2, "WA"], 5),
        (legacy(b="grading: custom\ngrader_flags: 3") | {"graders/g.py": SQUARES}, "AC " * 5, 52),
    ],
)
def test_points_follow_the_formats_rules(package, machine, files, results, total):
    results = results.split() if isinstance(results, str) else results
    assert sum(earned(package(files), machine, *results).values()) == total


@pytest.mark.parametrize(
    ("files", "last", "words"),
    [
        (current(b=SUMMED) | VALIDATOR, 31, "worth 30, and the output validator gives it 31"),
        (current("max_score: unbounded", b="score_aggregation: sum") | VALIDATOR, "AC", "must"),
        (legacy(b="grading: custom") | {"graders/g.py": "print('fine')"}, "AC", "prints 'fine"),
    ],
)
def test_a_score_that_cannot_be_is_the_packages_fault(package, machine, files, last, words):
    with pytest.raises(JudgeError, match=words):
        earned(package(files), machine, "AC", "AC", "AC", 1, last)


def test_what_a_packages_validator_prints_is_no_score(package, machine):
    loaded = package(current(b=SUMMED) | {"output_validator/v.py": "print('Score = 3'); exit(42)"})
    problem = loaded.definition.open(machine)
    assert problem.check(problem.load(b"1", b"2", "secret/b/1"), b"2").score is None


def test_the_drafts_scoring_table_is_understood(package):
    loaded = package(current(a="scoring: {score: 30, aggregation: min}"))
    assert loaded.groups["secret/a"].points == 30


def test_under_objective_min_the_fewest_points_rank_first_and_a_rejection_last(hc, tmp_path):
    score = "open('feedback/score.txt', 'w').write(str(int(input())))"
    files = {
        "problem.yaml": CUSTOM["problem.yaml"] + "\ngrading: {objective: min}",
        ".timelimit": "5",
        "output_validators/v.py": f"try: {score}\nexcept Exception: exit(43)\nexit(42)",
        "submissions/accepted/many.py": "print(9)",
        "submissions/accepted/some.py": "print(2)",
        "submissions/wrong_answer/none.py": "print('x')",
    }
    write(tmp_path / "p", files | cases("secret/1", "secret/2"))
    hc("grade", "p", "-j", "1")
    assert [row["points"] for row in summary()["solvers"]] == [18, 4, 0]
    page = next(tmp_path.glob("hardcase-out/runs/*/report.html")).read_text()
    names = re.findall(r"(some|many|none)\.py", page[page.index("<table") :])
    assert names.index("some") < names.index("many") < names.index("none")


def test_a_validators_multiplier_reaches_the_points(hc, tmp_path):
    share = "n = int(input()); open('feedback/score_multiplier.txt', 'w').write(str(n / 4))"
    files = {
        "problem.yaml": CURRENT + "type: scoring\nlimits: {time_limit: 5}",
        "output_validator/v.py": f"try: {share}\nexcept Exception: exit(43)\nexit(42)",
        "submissions/partially_accepted/a.py": "print(1)",
    }
    write(tmp_path / "p", files | cases("secret/1", "secret/2"))
    hc("grade", "p", "-j", "1")
    assert [row["points"] for row in summary()["solvers"]] == [25]


def test_an_invalid_test_is_left_out_of_an_independent_group(hc, tmp_path):
    files = legacy() | {".timelimit": "5", "data/secret/a/2.in": "0\n", "data/secret/b/2.in": "0\n"}
    files |= {"input_validators/v.ctd": "INT(1,9) NEWLINE", "submissions/accepted/a.py": DOUBLE}
    write(tmp_path / "p", {name: text for name, text in files.items() if text is not None})
    hc("grade", "p", "-j", "1", code=2)
    assert [row["points"] for row in summary()["solvers"]] == [100]
