"""A failure on an input that may be illegal is shown everywhere, and counted nowhere."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from reports.model import StepFinding, StoredProblem
from reports.overview import overview_of
from reports.proof import proofs_of
from reports.statistics.comparing import compare_run
from tests import harness
from tests.needs import needs
from tests.reports.samples import failure, rows, run, solver

REASON = "the input may be illegal, since accepted/b.py failed on it too"
STRESS = "stress ./half sol.py --gen gen.py --cases 6 --seed 1 --shrink-time 0 -j 1 --keep-going"


@pytest.fixture
def half(hc):
    """The statement promises an even n, which the generator forgets. On an odd n, all differ."""
    files = {
        "half/problem.yaml": "name: Half\nlimits:\n  time_limit: 5\n",
        "half/data/sample/1.in": "4\n",
        "half/data/sample/1.ans": "2\n",
        "half/submissions/accepted/a.py": "print(int(input()) // 2)\n",
        "half/submissions/accepted/b.py": "print(-(-int(input()) // 2))\n",
        "gen.py": "import sys\nprint(10 + int(sys.argv[1]) % 1000)\n",
        "sol.py": "print((int(input()) + 1) // 2)\n",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def disputed_rows(name, **columns):
    """Three accepted cases and a disputed one."""
    usual = {"verdict": ["AC"] * 3 + ["WA"], "doubt": [""] * 3 + ["disputed"]}
    return rows(name, 4, **usual | columns)


def disputed(name, **fields):
    return failure(
        name,
        doubt="disputed",
        triage=[StepFinding("afresh", "yes"), StepFinding("others", REASON)],
        **fields,
    )


def test_every_output_of_a_run_shows_it_and_agrees_on_the_counts(hc, half):
    said = hc(STRESS).out
    doubts = [row["doubt"] for row in harness.rows()]
    count, accepted = doubts.count("disputed"), doubts.count("")
    assert min(count, accepted) > 1
    counts = f"{accepted} AC, {count} disputed"
    assert counts in said
    assert f"disputed, so it does not count: {REASON}" in said
    assert f"sol.py passed; {count} cases disputed" in said

    summary, (row,) = harness.summary(), harness.rows(name="summary.csv")
    assert (summary["verdicts"]["AC"], summary["verdicts"]["WA"]) == (accepted, 0)
    assert (summary["disputed"], summary["failures"]) == (count, [])
    numbers = [int(row[name]) for name in ("cases", "AC", "WA", "disputed")]
    assert (row["verdict"], numbers) == ("AC", [len(doubts), accepted, 0, count])
    (found,), (saved,) = summary["disputed_failures"], harness.failures()
    assert (found["id"], found["count"], saved["label"]) == (saved["id"], count, "disputed")

    markdown = (harness.OUT / "latest/summary.md").read_text()
    assert markdown.startswith("## ⚠️")
    assert "What went wrong" not in markdown
    assert "Warning: the input may be illegal" in markdown
    junit = ElementTree.parse(harness.OUT / "latest/junit.xml").getroot()
    assert (junit.get("failures"), junit.get("errors")) == ("0", "0")
    assert f"passed: {accepted} cases; {count} disputed cases: {REASON}" in "".join(
        junit.itertext()
    )

    (past,) = hc("history --json").json
    assert (past["new_failures"], past["disputed_failures"], past["disputed"]) == (0, 1, count)
    assert past["solvers"][0]["cases"] == len(doubts)
    assert counts in hc("history").out
    assert "The latest run has disputed failures" in (harness.OUT / "index.html").read_text()

    assert f"triage:\n  afresh: {saved['triage'][0]['text']}" in hc("show").out
    assert f"disputed, so it does not count: {REASON}" in hc("replay", saved["id"]).out


def test_a_diff_takes_it_for_no_regression_and_no_fix(hc, half):
    hc(STRESS)
    count = harness.summary()["disputed"]
    Path("sol.py").write_text("print(int(input()) >> 1)\n")
    hc(STRESS)
    for runs in "previous latest", "latest previous":
        (comparison,) = hc(f"diff {runs} --gate moves --json").json["comparisons"]
        assert {kind: n for kind, n in comparison["counts"].items() if n} == {"disputed": count}
        assert comparison["conclusion"].endswith(f"; {count} disputed cases not judged")


@pytest.mark.slow
def test_a_confirmed_failure_warns_only_if_an_accepted_submission_fails_it_too(hc, half):
    accepted = Path("half/submissions/accepted")
    (accepted / "b.py").rename("up.py")
    (accepted / "b.py").write_text("print(int(input()) >> 1)\n")
    assert "accepted/" not in hc(STRESS, code=1).out
    Path("up.py").rename(accepted / "c.py")
    (accepted / "d.py").write_text("print(divmod(int(input()), 2)[0])\n")
    said = hc(STRESS, "--out", "again", code=1).out
    assert "warning: accepted/b.py gets AC, accepted/c.py gets WA, accepted/d.py gets AC\n" in said


def test_a_judge_error_that_is_disputed_is_none(written):
    made = run(
        disputed_rows("a", verdict=["AC"] * 3 + ["JE"]), failures=[disputed("a", verdict="JE")]
    )
    summary = json.loads((written(made) / "summary.json").read_text())
    assert (summary["headline"], summary["verdicts"]["JE"]) == ("a passed; 1 case disputed", 0)
    assert summary["solvers"][0]["verdict"] == "AC"


def test_a_solver_with_only_disputed_cases_has_not_passed():
    overview = overview_of(run(rows(verdict="WA", doubt="disputed"), failures=[disputed("a")]))
    assert overview.headline == "No case could be judged; 1 case disputed"
    assert overview.summaries[0].result == "disputed"


def test_a_comparison_warns_of_it_and_still_finds_a_real_regression():
    comparison = compare_run(run(rows("a", 4), disputed_rows("b"), command="compare"))
    assert (comparison.regressed, comparison.tone, comparison.common) == (False, "warn", 4)
    worse = disputed_rows("b", verdict=["RE", "AC", "AC", "WA"])
    broken = compare_run(run(rows("a", 4), worse, command="compare")).new_failures
    assert [change.case for change in broken] == ["case0"]


def test_it_kills_no_wrong_submission():
    wrong = solver("a", expected="WA", should_fail=True)
    (proof,) = proofs_of(overview_of(run(disputed_rows("a"), solvers=[wrong])))
    assert proof.survivors == ["a"]


def test_a_leaderboard_leaves_its_case_out_for_all():
    problems = [StoredProblem("tanks", ranked_by="moves")]
    made = run(rows("a", 4), disputed_rows("b"), problems=problems, command="grade")
    board = overview_of(made).leaderboard
    assert [(each.relative_score, each.failed, each.cases) for each in board.places] == [
        (1, 0, 3)
    ] * 2
    assert board.conclusion.endswith("; 1 disputed case left out")


def test_it_leaves_a_students_mark_to_the_teacher(written):
    ann = solver("a", student="Ann", site="moodle", student_id="7")
    folder = written(
        run(disputed_rows("a"), solvers=[ann], failures=[disputed("a")], command="grade")
    )
    page = (folder / "feedback/Ann_7.html").read_text()
    assert "Not marked yet" in page
    assert "Not judged on test 4" in page
    assert "Wrong answer" not in page
    assert not (folder / "moodle.csv").exists()
    with (folder / "gradebook.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["passed"], row["remark"]) == ("3", f"1 disputed case: {REASON}")


def test_of_a_confirmed_failure_only_the_findings_that_warn_are_doubts():
    findings = [
        StepFinding("input", "guessed: check it", warns=True),
        StepFinding("others", "fine"),
    ]
    confirmed = failure(triage=findings)
    assert confirmed.doubts == ["guessed: check it"]
    assert replace(confirmed, triage=()).doubts == []


@needs("chromium")
def test_its_report_has_nothing_red_and_leads_to_the_reason(written, visit):
    made = run(disputed_rows("a"), failures=[disputed("a", case="case3")])
    page = visit(written(made) / "report.html")
    assert page.locator(".banner.warn").count() == 1
    assert page.locator(".bad").count() == 0
    for mark in ".banner .findings a", "#solvers a:has(.warn)", ".grid .warn a":
        assert page.get_attribute(mark, "href") == "#failure-f1"
    assert REASON in page.inner_text("#failure-f1 .callout.warn")
