"""`diff` on what two runs do not share: their hunts, their builds and their commits."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness import OUT, git, summary
from tests.needs import needs
from tests.reports.nights import RIGHT, banner, crashing, night

HUNT = "--time", "2s"


def unshared(hc, runs, code):
    (comparison,) = hc(f"diff {runs} --json", code=code).json["comparisons"]
    found = comparison["hunt"]
    return {kind: sum(each["cases"] for each in found[kind]) for kind in found if found[kind]}


@pytest.mark.slow
def test_a_hunts_failure_is_new_then_still_broken_and_then_fixed(hc):
    night(hc, RIGHT, *HUNT, "--label", "clean")
    night(hc, crashing("-gt 8"), *HUNT, code=1)
    crashes = summary()["verdicts"]["RE"]
    assert unshared(hc, "previous latest", code=1) == {"new": crashes}
    headline = f"Regressed: 1 new failure in the hunt ({crashes:,} cases)"
    assert headline in hc("diff previous latest", code=1).out
    tone, text = banner(*(OUT / "latest").glob("diff-*.html"))
    assert (tone, headline in text) == ("bad", True)
    # The earlier night never ran those inputs, so it cannot be said to pass them.
    assert unshared(hc, "latest previous", code=0) == {"not_tried": crashes}

    night(hc, crashing("-gt 8"), *HUNT)
    crashes = summary()["verdicts"]["RE"]
    assert unshared(hc, "previous latest", code=0) == {"still_broken": crashes}
    assert unshared(hc, "clean latest", code=1) == {"new": crashes}

    night(hc, RIGHT, *HUNT)
    assert unshared(hc, "previous latest", code=0) == {"fixed": crashes}
    assert "Improved: 1 failure in the hunt fixed" in hc("diff previous latest").out


@pytest.mark.slow
def test_an_old_symptom_on_inputs_that_had_passed_is_new(hc):
    night(hc, crashing("-eq 8"), code=1)
    night(hc, crashing("-ge 8"), *HUNT, code=1)
    assert "new" in unshared(hc, "previous latest", code=1)


@pytest.mark.slow
def test_two_hunts_are_compared_although_they_have_no_case_in_common(hc):
    night(hc, crashing("-gt 8"))
    hc("stress twice.py sol.sh --shrink-time 0", code=1)
    Path("sol.sh").write_text(RIGHT)
    hc("stress twice.py sol.sh", *HUNT)
    assert list(unshared(hc, "previous latest", code=0)) == ["fixed"]
    assert list(unshared(hc, "latest previous", code=1)) == ["new"]


def test_a_failure_on_a_case_that_the_old_plan_lacks_is_new(hc):
    night(hc, crashing("-eq 9"))
    for name, tests in ("few", "1"), ("more", "19"):
        Path(name).mkdir()
        for number in tests:
            Path(name, f"{number}.in").write_text(f"{number}\n")
        hc(f"grade twice.py sol.sh --tests {name}", code=None)
    said = hc("diff previous latest", code=1).out
    assert "Regressed: 1 new failure beyond the common cases (1 case)" in said
    assert "the source is unchanged, so the old run may have missed it" in said


@needs("git")
def test_it_shows_both_commits_and_says_that_the_build_broke_or_is_mended(hc):
    git("init")
    commits = []
    for source, code in ("print(2 * int(input()))", 0), ("def (", 1):
        Path("sol.py").write_text(source)
        git("add", "sol.py")
        git("commit", "-m", "change")
        night(hc, source, name="sol.py", code=code)
        commits.append(summary()["commit"][:10])
    said = hc("diff previous latest", code=1).out
    for text in said, banner(*(OUT / "latest").glob("diff-*.html"))[1]:
        assert "Regressed: sol.py does not build" in text
        assert text.index(commits[0]) < text.index(commits[1])
    assert "Improved: sol.py builds again" in hc("diff latest previous").out


def test_a_busier_machine_and_a_new_comment_are_no_regression_and_nothing_sure(hc):
    night(hc, RIGHT)
    hc("grade twice.py sol.sh --cases 30")
    Path("sol.sh").write_text(RIGHT + "# a comment\n")
    hc("grade twice.py sol.sh --cases 30")
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        store.execute("UPDATE results SET cpu_s = CASE solver WHEN 3 THEN 0.4 ELSE 0.1 END")
    for flags, code in ("", 0), ("--gate cpu", 1):
        diff = hc(f"diff previous latest --json {flags}", code=code).json
        cpu, page = diff["comparisons"][0]["cpu"], Path(diff["page"]).read_text()
        assert (cpu["word"], cpu["sure"]) == ("worse", False)
        assert ('class="badge bad"' in page) == bool(code)
        assert "the machine may be the cause" in page
    assert "the machine may be the cause" in hc("diff previous latest").out
