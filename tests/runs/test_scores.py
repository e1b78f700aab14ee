"""Whole runs of scored problems."""

import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

from pipeline.cli.text import table
from pipeline.model.errors import UserError
from pipeline.planning.versions import split_version, sweep
from pipeline.programs.submission import Submission
from pipeline.runs.driver import Interrupted
from pipeline.runs.session import Session
from pipeline.store.details import KeptFile
from tests.files import write_files
from tests.harness import OUT, ROOT, blocks, rows, stored_rows, summary

PROBLEM = """
from hardcase import Accept, Problem
problem = Problem(%s)

@problem.family(sizes=range(1, 50))
def one(n, rng):
    return f"{n} {rng.randrange(1000)}\\n"

@problem.check
def check(text, output):
    return Accept(score=output.integer())
"""
SOLVER = "#!/bin/sh\nread n x\necho $((${GAIN:-1} * (n + x + 1)))\n"


@pytest.fixture
def scored(hc):
    Path("p.py").write_text(PROBLEM % 'score="max"')
    Path("sol.sh").write_text(SOLVER)
    return hc


@pytest.mark.slow
def test_the_page_on_scores_gives_what_it_shows(hc):
    page = ROOT / "docs/guide/tune-a-solver.md"
    for text in blocks(page, "python"):
        Path(text.partition("\n")[0].removeprefix("# ")).write_text(text)
    for typed, *shown in map(str.splitlines, blocks(page, "console")):
        said = hc(*shlex.split(typed.removeprefix("$ hardcase "))).out
        for excerpt in "\n".join(shown).split("…"):
            assert excerpt in said


def test_the_best_known_comes_from_earlier_runs_and_diff_sees_a_loss(scored):
    scored("grade p.py sol.sh[GAIN=2] --cases 12")
    scored("grade p.py sol.sh --cases 12 --keep-outputs")
    (row,), cases = rows(name="summary.csv"), rows()
    assert float(row["relative_score"]) == 0.5
    assert float(row["mean_score"]) == pytest.approx(sum(float(c["score"]) for c in cases) / 12)
    kept = OUT / "latest" / "outputs" / "sol.sh" / f"{cases[0]['case']}.txt"
    assert float(kept.read_text()) == float(cases[0]["score"])
    assert "Regressed: score worse" in scored("diff previous latest", code=1).out
    (page,) = (OUT / "latest").glob("diff-*.html")
    assert re.findall("<th>Conclusion<th>(\\w+)", page.read_text()) == ["Score"]  # It has no moves.
    assert [run["mean_score"] for run in scored("history --json").json][1] == pytest.approx(
        float(row["mean_score"])
    )
    assert "Mean score" in (OUT / "index.html").read_text()
    scored("prune --keep 1")
    kept.unlink()
    scored("report")
    assert kept.exists()


def test_with_a_time_clear_losers_are_dropped_and_the_last_one_ends_the_run(scored):
    scored("grade p.py sol.sh --param GAIN=1,3,2 --time 10m")
    places = summary()["leaderboard"]["places"]
    assert [(each["solver"], each["dropped"]) for each in places] == [
        ("sol.sh[GAIN=3]", False),
        ("sol.sh[GAIN=2]", True),
        ("sol.sh[GAIN=1]", True),
    ]
    assert places[0]["cases"] < 50


def test_until_sure_stops_early_or_says_that_it_is_not_sure(scored):
    said = scored("compare p.py sol.sh[GAIN=2] sol.sh --until-sure --gate score", code=1).out
    assert int(re.search(r"sure after (\d+) cases", said)[1]) < 50
    said = scored("compare p.py sol.sh sol.sh --until-sure --gate score --cases 12").out
    assert "after 12 cases, still not sure of score" in said


def test_until_sure_that_is_cut_short_fails_a_loss_and_claims_no_gain(scored):
    flags = "--until-sure --gate score --cases 6"
    said = scored(f"compare p.py sol.sh[GAIN=2] sol.sh {flags}", code=1).out
    assert "Regressed: score worse" in said
    assert "still not sure of score" in said
    assert "better" not in scored(f"compare p.py sol.sh sol.sh[GAIN=2] {flags}").out


def interrupted(hc, monkeypatch, command, when):
    """Stops the command as Ctrl-C would, at the first saved outcome after which `when` holds."""
    save = Session.save

    def save_and_stop(session, *arguments):
        save(session, *arguments)
        if when(session):
            raise Interrupted

    with monkeypatch.context() as patch:
        patch.setattr(Session, "save", save_and_stop)
        hc(command, code=130)
    return Counter(row["solver"] for row in rows())


def test_a_resumed_sweep_gives_a_dropped_version_no_more_cases(scored, monkeypatch):
    Path("sol.sh").write_text(SOLVER.replace("${GAIN:-1}", "(GAIN > 1 ? 3 : 1)"))
    sweep = "grade p.py sol.sh --param GAIN=1,2,3 --cases 40 --time 10m"
    before = interrupted(scored, monkeypatch, sweep, lambda session: len(session.running()) < 3)
    assert "gradebook" not in scored("resume").out
    after, loser = Counter(row["solver"] for row in rows()), "sol.sh[GAIN=1]"
    assert after == {loser: before[loser], "sol.sh[GAIN=2]": 40, "sol.sh[GAIN=3]": 40}
    assert [each["dropped"] for each in summary()["leaderboard"]["places"]] == [False, False, True]
    assert all(band["tied"] for band in summary()["leaderboard"]["breakdowns"][0]["bands"])
    assert not any((OUT / "latest" / name).exists() for name in ("gradebook.csv", "feedback"))


def test_a_resumed_comparison_still_stops_when_sure(scored, monkeypatch):
    compare = "compare p.py sol.sh[GAIN=2] sol.sh --until-sure --gate score"
    interrupted(scored, monkeypatch, compare, lambda session: stored_rows())
    said = scored("resume", code=1).out
    (cases,) = re.findall(r"sure after (\d+) cases", said)
    assert len({(row["solver"], row["case"]) for row in rows()}) == len(rows()) == 2 * int(cases)


@pytest.mark.parametrize(
    ("words", "pages"), [("sol.sh", False), ("class", True), ("sol.sh --show-inputs all", True)]
)
def test_only_a_class_gets_pages_of_feedback(scored, words, pages):
    write_files(Path("class"), {"ana.sh": SOLVER, "bo.sh": SOLVER})
    scored(f"grade p.py {words} --cases 1")
    assert (OUT / "latest/feedback").exists() == pages
    assert (OUT / "latest/gradebook.csv").exists() == pages


def test_scores_without_a_direction_are_said_not_to_be_judged(scored):
    Path("p.py").write_text(PROBLEM % "")
    assert "sol.sh passed; scores were not judged" in scored("grade p.py sol.sh --cases 2").out


def test_a_direction_without_scores_is_said_too(hc):
    said = hc("grade tanks simple --score max --cases 1 --size 5").out
    assert "simple passed; no answer got a score" in said


def test_a_checker_that_does_not_build_is_not_said_to_mind_empty_outputs(hc):
    write_files(Path("p"), {"1.in": "1", "checker.py": "if ("})
    Path("sol.sh").write_text(SOLVER)
    said = hc("grade p sol.sh --score max", code=3)
    assert "does not build" in said.err
    assert "malformed" not in said.out


def test_negative_and_long_scores_are_set_to_the_right():
    assert table(["score"], [["-7.5"], ["1,234,567,890"]])[1] == "-7.5".rjust(13)


def test_each_combination_is_a_version_whose_name_gives_its_settings_back():
    names = [each.name for each in sweep([Submission("a[1].py", None)], ["T=1, 2,1", "K=x"])]
    assert names == ["a[1].py[T=1,K=x]", "a[1].py[T=2,K=x]"]
    assert split_version(names[0]) == ("a[1].py", ["T=1", "K=x"])


@pytest.mark.parametrize("params", [["T"], ["T=1,"], ["1=2"], [f"T{i}=1,2" for i in range(40)]])
def test_a_bad_sweep_is_refused(params):
    with pytest.raises(UserError, match="--param"):
        sweep([Submission("a.py", None)], params)


def test_a_kept_file_stays_in_its_folder():
    path = Path(KeptFile("output", "../../x", "/../" + "y" * 300, "").path)
    assert ".." not in path.parts
    assert max(map(len, path.parts)) < 255
