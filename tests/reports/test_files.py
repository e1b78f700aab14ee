import codecs
import csv
import io
import json
import subprocess
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from reports.exports import spreadsheets
from reports.exports.summary import summary_object
from reports.files import write_history
from reports.model import RESULT_COLUMNS, Effort, StoredProblem, TimeWindow
from reports.overview import overview_of
from reports.pages import assets
from reports.pages.assets import chart_bundle
from reports.wording import one_line, printable
from tests.reports.samples import HOSTILE, failure, history, rows, run, solver

WRONG = rows(verdict="WA")


def summary_json(run):
    return summary_object(overview_of(run))


BLAMED = [solver(complaint="WA on 1 case")]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_results_csv_reads_back_as_the_rows_that_went_in(written, monkeypatch):
    monkeypatch.setattr(spreadsheets, "ROWS_AT_ONCE", 2)
    results = rows(
        count=3,
        seed=[2**62 + 1, None, 0],
        moves=[10, None, 0],
        message=['a, "b"\nc', "é", ""],
        score=[-1.5, None, 100],
    )
    path = written(run(results)) / "results.csv"
    assert path.read_bytes().startswith(",".join(RESULT_COLUMNS).encode() + b"\n")
    assert [row["moves"] for row in table(path)] == ["10", "", "0"]
    numbers = {name: [""] for name, kind in RESULT_COLUMNS.items() if kind != "str"}
    back = pd.read_csv(path, dtype=RESULT_COLUMNS, keep_default_na=False, na_values=numbers)
    pd.testing.assert_frame_equal(back, results)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\n=1"])
def test_a_cell_that_would_be_a_formula_is_made_text(text):
    line = spreadsheets.results_csv(rows(message=text)).decode()
    assert next(csv.DictReader(line.splitlines(keepends=True)))["message"] == f"'{text}"


@pytest.mark.parametrize("text", ["a;=1", "a\t=1"])
def test_a_cell_is_quoted_where_a_spreadsheet_might_split_it(text):
    assert f',"{text}",' in spreadsheets.results_csv(rows(message=text)).decode()


@given(st.lists(st.text(), min_size=1, max_size=8))
@settings(max_examples=40)
def test_any_text_survives_a_csv_reader(texts):
    data = spreadsheets.results_csv(rows(count=len(texts), message=texts))
    back = [row["message"] for row in csv.DictReader(io.StringIO(data.decode(), newline=""))]
    for cell, text in zip(back, map(printable, texts), strict=True):
        assert cell in (text, f"'{text}")


def test_the_summary_takes_means_from_the_fixed_plan_and_no_time_from_warm_rows():
    whole = run(
        rows(count=2, moves=[10, 20], cpu_s=[0.1, 0.3]),
        rows(moves=19, cpu_s=0.5, fixed=False),
        rows(moves=1, cpu_s=9.0, memory_mib=900.0, fixed=False, warm=True, verdict="WA"),
        solvers=[solver(), solver("b", state="CE")],
        efforts=[Effort("tanks", "a", "climb", 500, 1.0)],
    )
    first, second = summary_json(whole)["solvers"]
    expected = {"cases": 4, "AC": 3, "WA": 1, "tried": 500, "accepted": 499, "total_moves": 30}
    expected |= {"mean_cpu_s": 0.2}
    expected |= {"max_cpu_s": 0.5, "max_memory_mib": 8, "max_bound_share": 1, "verdict": "WA"}
    assert {name: first[name] for name in expected} == expected
    assert (second["verdict"], second["cases"], second["max_cpu_s"]) == ("CE", 0, None)
    assert [first["total_moves"], second["total_moves"]] == [30, None]


def test_the_gradebook_has_a_row_for_every_submission(written):
    graded = run(
        rows("z.py", 2, verdict=["AC", "WA"]),
        command="grade",
        problems=[StoredProblem("tanks", groups={"easy": 2.5, "hard": 5})],
        solvers=[
            solver("z.py", student="Zoë", points={"easy": 2.5, "hard": 0}),
            solver("b.cpp", student="bea", state="CE", detail="b.cpp:1: error\nmore"),
            solver("c.rs", state="not run"),
        ],
    )
    path = written(graded) / "gradebook.csv"
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    columns = "student", "verdict", "passed", "tests", "points easy", "points hard", "total"
    assert [[row[name] for name in columns] for row in table(path)] == [
        ["bea", "CE", "0", "2", "0", "0", "0"],
        ["c.rs", "not run", "0", "2", "0", "0", "0"],
        ["Zoë", "WA", "1", "2", "2.5", "0", "2.5"],
    ]


def test_a_failed_build_adds_no_invalid_test_to_the_gradebook(written):
    """It has a row for each of three cases, of which one turns out to be invalid."""
    solvers = [solver("a.py"), solver("b.cpp", state="CE")]
    graded = run(rows("a.py", 2), rows("b.cpp", 3, verdict="CE"), command="grade", solvers=solvers)
    folder = written(graded)
    marks = [(row["passed"], row["tests"]) for row in table(folder / "gradebook.csv")]
    assert marks == [("2", "2"), ("0", "2")]
    assert "2 of 2 tests passed" in (folder / "feedback" / "a.py.html").read_text()


SITUATIONS = {
    "a passed": (run(rows()), []),
    "a failed": (run(WRONG, solvers=BLAMED, failures=[failure()], exit_code=1), ["failure"]),
    "1 of 3 solvers failed": (
        run(
            WRONG,
            command="stress",
            solvers=[solver(should_fail=True), solver("b"), solver("c")],
            failures=[failure()],
            exit_code=1,
        ),
        ["failure"],
    ),
    "a did as expected": (
        run(WRONG, solvers=[solver(expected="WA")], failures=[failure(expected=True)]),
        [],
    ),
    "1 of 2 solvers did not do as expected": (
        run(
            rows(),
            rows("b"),
            solvers=[solver(), solver("b", should_fail=True, complaint="passed")],
            exit_code=1,
        ),
        ["failure"],
    ),
    "Nothing new: a still failing": (
        run(WRONG, solvers=BLAMED, failures=[failure(known=True)], fail_on="new"),
        [],
    ),
    "Nothing new: 1 of 2 solvers still failing": (
        run(WRONG, rows("b"), failures=[failure(known=True)], exit_code=1),
        ["failure"],
    ),
    "2 of 2 solvers failed, 1 anew": (
        run(
            WRONG,
            rows("b", verdict="WA"),
            failures=[failure(known=True), failure("b")],
            fail_on="new",
            exit_code=1,
        ),
        ["failure"],
    ),
    "a did not compile": (run(solvers=[solver(state="CE")], exit_code=1), ["failure"]),
    "1 solver passed, 1 not run": (
        run(rows(), solvers=[solver(), solver("b", state="not run")]),
        [],
    ),
    "The judge failed, so some cases have no verdict": (
        run(rows(verdict="JE"), failures=[failure(verdict="JE")], exit_code=3),
        ["error"],
    ),
    "No case was run": (run(exit_code=3), ["error"]),
    "Not everything could be judged": (run(rows(), errors=["x.in: bad"], exit_code=2), ["error"]),
    "Interrupted. Nothing unexpected until then": (
        run(rows(), status="interrupted", exit_code=130),
        ["error"],
    ),
    "Both versions fail every case (1 of 1)": (
        run(WRONG, rows("b", verdict="WA"), failures=[failure(), failure("b")], command="compare"),
        [],
    ),
    "Regressed: CPU time worse": (
        run(rows("a", 5), rows("b", 5, cpu_s=0.5), command="compare", exit_code=1),
        ["failure"],
    ),
}


@pytest.mark.parametrize("headline", SITUATIONS)
def test_every_file_tells_the_same_story_and_junit_is_red_with_the_run(written, headline):
    situation, red = SITUATIONS[headline]
    folder = written(situation)
    summary = json.loads((folder / "summary.json").read_text())
    assert summary == summary_json(situation)
    assert summary["headline"] == headline
    assert ("comparison" in summary) == (situation.command == "compare")
    assert headline in (folder / "summary.md").read_text().splitlines()[0]
    assert f"<span>{headline}</span></h1>" in (folder / "report.html").read_text()
    assert len(table(folder / "summary.csv")) == len(situation.solvers)

    root = ElementTree.parse(folder / "junit.xml").getroot()
    results = [result.tag for result in root.findall("testsuite/testcase/*")]
    assert [tag for tag in results if tag in ("failure", "error")] == red
    counts = [int(root.get(name)) for name in ("tests", "failures", "errors")]
    assert counts == [len(results), red.count("failure"), red.count("error")]


def test_the_proof_names_killers_sole_killers_and_survivors(written):
    verdicts = {"a": ["AC", "WA", "RE"], "b": ["AC", "AC", "TLE"], "c": ["AC", "JE", "AC"]}
    package = run(
        *(rows(name, 3, verdict=each) for name, each in verdicts.items()),
        command="grade",
        solvers=[solver(name, should_fail=True, expected="WA") for name in verdicts],
    )
    (proof,) = summary_json(package)["proofs"]
    assert proof["kills"] == {"a": ["case1", "case2"], "b": ["case2"], "c": []}
    assert (proof["sole_killers"], proof["survivors"]) == ({"case2": ["b"]}, ["c"])
    assert "No test kills <b>c</b>" in (written(package) / "report.html").read_text()


@pytest.mark.parametrize(
    ("too_slow_s", "highest_s", "advice"),
    [
        (6.0, 4.0, "A time limit from 2 s to 4 s separates them"),
        (1.5, 1.0, "No time limit separates them"),
        (None, None, "Any time limit from 2 s will do"),
    ],
)
def test_the_report_gives_the_window_of_time_limits(written, too_slow_s, highest_s, advice):
    problem = StoredProblem("tanks", TimeWindow(1.0, too_slow_s, 2.0, highest_s, False, False))
    folder = written(run(rows(), command="grade", problems=[problem]))
    assert advice in (folder / "report.html").read_text()


def test_users_text_stays_text_in_csv_xml_and_markdown(written):
    name = HOSTILE + " [x](http://y) www.z.org\n# h"
    folder = written(
        run(
            rows(name, verdict="WA", message=name),
            failures=[failure(name, message=name, input=name.encode(), replay_command=name)],
            command="grade",
            errors=[name],
            exit_code=1,
        )
    )
    for file, column in ("results", "solver"), ("summary", "solver"), ("gradebook", "student"):
        assert table(folder / f"{file}.csv")[0][column] == "'" + printable(name)
    case = ElementTree.parse(folder / "junit.xml").find("testsuite/testcase")
    assert case.get("name") == one_line(name)
    assert printable(name) in case.find("failure").text

    blocks = MarkdownIt().enable("table").parse((folder / "summary.md").read_text())
    inline = [token for block in blocks for token in block.children or ()]
    kinds = {token.type for token in inline}
    assert kinds == {"text", "code_inline", "strong_open", "strong_close", "hardbreak"}
    assert sum(block.type == "td_open" for block in blocks) == 8
    texts = [token.content for token in inline if token.type == "text"]
    assert not any("@team" in text for text in texts)
    assert f"❌ {one_line(name)} failed" == texts[0].replace("\u200b", "")


def test_a_history_of_a_thousand_runs_is_bounded(tmp_path, cache):
    nights = [{"run": f"r{i}", "solver": f"s{j}"} for i in range(1000) for j in range(20)]
    write_history(history(nights), tmp_path, cache)
    page = (tmp_path / "index.html").read_text()
    assert "runs/r999/report.html" in page
    assert len(page) < 2_000_000


def test_with_a_prepared_cache_a_report_imports_no_chart_or_statistics_library(tmp_path, cache):
    """A suite shows no leaderboard, and the intervals of a tie have no width."""
    chart_bundle(cache)
    code = (
        "import sys, pathlib; from reports.files import write_run;"
        "from tests.reports.samples import StoredProblem, rows, run;"
        "ranked = {'problems': [StoredProblem('tanks', ranked_by='moves')]};"
        "unshown = run(rows('a', 9), rows('b', 9, moves=range(11, 20)), **ranked);"
        "tied = run(rows('a', 9), rows('b', 9), command='grade', **ranked);"
        "[write_run(each, *map(pathlib.Path, sys.argv[1:])) for each in (unshown, tied)];"
        "print(*{'altair', 'vl_convert', 'scipy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", code, tmp_path, cache]
    assert subprocess.check_output(command, cwd=assets.HERE.parent).strip() == b""
    assert "vegaEmbed" in (tmp_path / "report.html").read_text()


def test_a_damaged_or_unwritable_cache_is_only_a_miss(tmp_path, monkeypatch):
    monkeypatch.setattr("reports.pages.charts.build", lambda: {"script": "draw()", "specs": {}})
    write_history(history([]), tmp_path, tmp_path / "first")
    assets.chart_bundle(tmp_path / "first")
    expected = (tmp_path / "index.html").read_bytes()
    for path in filter(lambda path: path.is_file(), (tmp_path / "first").rglob("*")):
        path.write_bytes(path.read_bytes()[:20])
    for cache in (tmp_path / "first").rename(tmp_path / "damaged"), tmp_path / "index.html":
        assert assets.chart_bundle(cache)["script"] == "draw()"
        write_history(history([]), tmp_path, cache)
        assert (tmp_path / "index.html").read_bytes() == expected
