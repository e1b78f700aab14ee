"""The history, a diff and a leaderboard of real runs, as a reader sees them."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import pytest

from reports.files import write_history
from reports.model import StoredProblem
from tests.harness import OUT, rows, summary
from tests.needs import needs
from tests.reports.nights import RIGHT, crashing, night, sweep
from tests.reports.pages import column
from tests.reports.samples import failure, history, run
from tests.reports.samples import rows as results

SCORER = "#!/bin/sh\nread n\n[ $GAIN = 200 ] && [ $n -gt 40 ] && exit 1\necho $((2 * n)) $GAIN\n"
LONG = "--param", "INITIAL_TEMPERATURE_OF_THE_ANNEALING_SCHEDULE_FOR_ALL_OF_THE_RESTARTS=1000"
IN_VIEW = "all => all.map(e => e.getBoundingClientRect().right <= innerWidth - 10)"


def dead_links():
    """Over every page, with the anchors that a link names."""
    dead = []
    for page in [*OUT.glob("*.html"), *OUT.glob("runs/*/*.html")]:
        for href in re.findall(r'<a [^>]*href="([^"]*)"', page.read_text()):
            name, _, anchor = unquote(unescape(href)).partition("#")
            target = page.parent / (name or page.name)
            if not target.exists() or (anchor and f'id="{anchor}"' not in target.read_text()):
                dead.append((str(page), href))
    return dead


def in_view(page, selector):
    return set(page.locator(selector).evaluate_all(IN_VIEW)) == {True}


@pytest.mark.slow
def test_after_prune_no_page_links_to_one_that_is_gone(hc):
    night(hc, crashing("-gt 4"), code=1)
    gone = summary()["run"]
    sweep(hc, SCORER, "--param", "GAIN=1,2")
    night(hc, crashing("-gt 4"))
    folder = (OUT / "latest").resolve()
    hc("diff", gone, "latest")
    sweep(hc, SCORER, "--param", "GAIN=199,200", "--keep-outputs", code=1)
    pages = folder / "report.html", folder / f"diff-{gone}.html"
    assert all(f"{gone}/report.html" in page.read_text() for page in pages)
    assert dead_links() == []

    assert "removed 2 runs" in hc("prune --keep 2").out
    assert dead_links() == []
    assert all(gone in page.read_text() for page in pages)
    assert (OUT / "latest/leaderboard.html").exists()
    assert hc("report", folder.name).err == ""
    assert dead_links() == []
    hc("prune --keep 0")
    assert (dead_links(), (OUT / "latest").resolve()) == ([], folder)


@needs("chromium")
@pytest.mark.slow
def test_a_known_failure_has_one_colour_on_every_page(hc, visit):
    night(hc, crashing("-gt 4"), code=1)
    night(hc, crashing("-gt 4"))
    diff = Path(hc("diff previous latest --json").json["page"])
    marks = {
        OUT / "index.html": ".findings .badge, a.tile:last-child, #runs tr:first-child .badge",
        diff.with_name("report.html"): ".findings .badge, #solvers .badge, .failure .badge, "
        ".grid td + td",
        diff: ".badge:text('still broken')",
    }
    inks = set()
    for path, selector in marks.items():
        found = visit(path.absolute()).locator(f".banner, {selector}")
        assert found.count() > 2
        inks |= {
            *found.evaluate_all(
                "all => all.map(e => getComputedStyle(e).getPropertyValue('--ink'))"
            )
        }
    assert len(inks) == 1


def test_a_known_failure_keeps_its_colour_beside_a_new_one(written):
    cases = results(count=3, family=["a", "b", "c"], verdict=["RE", "WA", "AC"])
    found = [failure(id="f1", verdict="RE", known=True), failure(id="f2", case="case1")]
    ranked = [StoredProblem("tanks", ranked_by="moves")]
    folder = written(run(cases, failures=found, command="grade", problems=ranked, exit_code=1))
    for page in "report.html", "leaderboard.html":
        cells = re.findall(r'<td class="[\w ]*(warn|bad)".*?>(RE|WA)<', (folder / page).read_text())
        assert cells == [("warn", "RE"), ("bad", "WA")]


@needs("chromium")
def test_the_counts_of_the_history_stay_on_screen(visit, tmp_path, cache):
    wide = {"title": "grade " + "a_long_folder/" * 6, "labels": "the baseline before the release"}
    nights = [wide | {"run": f"20260102-03040{i}-abcd", "tried": 1_234_567} for i in range(3)]
    labels = ("new", "known", "disputed")
    made = history(nights, [{"run": nights[2]["run"], "label": label} for label in labels])
    made.solvers[["commit", "dirty"]] = "0123456789abcdef", True
    write_history(made, tmp_path, cache)
    page = visit(tmp_path / "index.html")
    page.set_viewport_size({"width": 1280, "height": 800})
    assert in_view(page, "#runs td.n")
    page.set_viewport_size({"width": 390, "height": 800})
    assert in_view(page, "#runs .badge")


@needs("chromium")
@pytest.mark.slow
def test_on_a_phone_a_diff_shows_the_new_verdict_without_scrolling(hc, visit):
    night(hc, RIGHT)
    night(hc, crashing("-gt 4"), "--time", "2s", code=1)
    page = visit(Path(hc("diff previous latest --json", code=1).json["page"]).absolute())
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator("#comparison-1 table").count() == 2
    assert in_view(page, "td a:text-is('RE'), td.prose, h1")
    page.wait_for_function("document.documentElement.scrollWidth <= 390")


@needs("chromium")
@pytest.mark.slow
def test_a_version_that_crashes_on_the_largest_input_is_last_everywhere(hc, visit):
    said, board = sweep(hc, SCORER, *LONG, "--param", "GAIN=200,100", code=1)
    sound, crashes = board["places"]
    assert crashes["relative_score"] > sound["relative_score"]
    assert (crashes["short_name"], crashes["gap"]) == ("GAIN=200", "failed more")
    assert (sound["mean"], crashes["mean"]) == (pytest.approx(100), None)
    assert [row["rank"] for row in rows(name="summary.csv")] == ["2", "1"]
    assert re.search(r"1  GAIN=100 .* leader\n +2  GAIN=200 .* failed more\n", said)
    assert not re.search(r" 200 ", said)

    folder = (OUT / "latest").resolve()
    assert column(visit(folder / "report.html"), "#solvers .name b") == ["GAIN=100", "GAIN=200"]
    page = visit(folder / "leaderboard.html")
    page.set_viewport_size({"width": 390, "height": 800})
    assert column(page, "td.name b") == ["GAIN=100", "GAIN=200"]
    assert set(column(page, "th.version")) == {"GAIN=100", "GAIN=200"}
    assert in_view(page, "td .badge")
    (crash,) = summary()["failures"]
    assert page.get_attribute("td.n a", "href") == f"report.html#failure-{crash['id']}"
    assert page.locator("td.shaded a:text-is('RE')").count() == crash["count"]
    assert page.get_attribute("nav a:text('History')", "href") == "../../index.html"
    assert f'href="runs/{folder.name}/leaderboard.html"' in (OUT / "index.html").read_text()
    assert dead_links() == []
