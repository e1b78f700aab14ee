"""The pages in a real browser. `visit` fails a test on any console message or request."""

from dataclasses import replace

import numpy as np
import pytest

from reports.coverage import Unreached, UnreachedLine
from reports.diff import Diff
from reports.files import write_diff, write_history
from reports.model import Effort, SlowestInput, Totals
from reports.overview import overview_of
from reports.statistics.comparing import compare_run
from reports.wording import printable
from tests.needs import needs
from tests.reports.pages import TANKS, column, drawn, failed_run, large_matrix, replay_matrix
from tests.reports.samples import HOSTILE, failure, history, judged, rows, run, solver

pytestmark = needs("chromium")

DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def replay_tubes(table, moves):
    tubes = [[ball for ball in row if ball] for row in table]
    for source, target in moves:
        tubes[target - 1].append(tubes[source - 1].pop())
    return {(t, h): ball for t, tube in enumerate(tubes, 1) for h, ball in enumerate(tube, 1)}


def replay_tanks(table, moves):
    tanks = [list(row) for row in table]
    for tank, direction in moves:
        for axis in (0, 1):
            tanks[tank - 1][axis] += DIRECTIONS[direction][axis]
    return {tuple(place): tank for tank, place in enumerate(tanks, 1)}


TUBES = [[2, 2, 0], [1, 3, 1], [3, 1, 2], [3, 0, 0]]
MATRIX = [[5, 6, 4], [8, 9, 7], [2, 3, 1]]

# The last move of each is illegal.
GAMES = {
    "tubes": ("color_tubes", replay_tubes, TUBES, [(3, 1), (2, 3), (2, 4), (4, 1)]),
    "tanks": ("tanks", replay_tanks, TANKS, [(5, "D"), (5, "D"), (3, "R"), (2, "D")]),
    "matrix": (
        "corrupted_order",
        replay_matrix,
        MATRIX,
        [(1, 1, 1, 3), (2, 2, 3, 2), (1, 1, 2, 2)],
    ),
    "large matrix": ("corrupted_order", replay_matrix, *large_matrix()),
}


@pytest.mark.parametrize("game", GAMES)
def test_the_inspector_opens_at_the_bad_move_and_agrees_with_a_plain_replay(written, visit, game):
    problem, replay, table, moves = GAMES[game]
    page = visit(written(failed_run(problem, table, moves)) / "report.html")

    def assert_shows_state_before(move):
        assert page.inner_text(".caption").startswith(f"Move {move} (line {move + 1})")
        cells, expected = drawn(page), replay(table, moves[: move - 1])
        assert any(cells.values())
        assert cells == {place: expected.get(place, 0) for place in cells}
        assert page.locator(".overlay.bad .ring").count() == (2 if move == len(moves) else 0)

    assert_shows_state_before(len(moves))
    assert page.inner_text(".lines .fault") == " ".join(map(str, moves[-1]))
    page.keyboard.press("ArrowLeft")
    assert_shows_state_before(len(moves) - 1)
    slider = page.get_by_role("slider")
    first = len(moves) - int(slider.get_attribute("max"))
    slider.fill("0")
    assert_shows_state_before(first)
    page.get_by_label("Next move").click()
    assert_shows_state_before(first + 1)
    page.keyboard.press("ArrowRight")
    assert_shows_state_before(first + 2)
    page.get_by_label("To the fault").click()
    assert_shows_state_before(len(moves))


@pytest.mark.slow
def test_an_unsolved_instance_plays_to_the_end_and_marks_what_is_wrong(written, visit):
    table, moves = [[2, 1], [4, 3]], [(1, 1, 1, 2)]
    page = visit(written(failed_run("corrupted_order", table, moves)) / "report.html")
    page.get_by_label("First move").click()
    assert (page.locator(".misplaced").count(), page.locator(".wrong").count()) == (4, 0)
    page.get_by_label("Play or pause").click()
    page.wait_for_selector(".ring.wrong")
    assert drawn(page) == replay_matrix(table, moves)
    assert page.locator(".misplaced").all_text_contents() == ["4", "3"]
    assert page.locator(".wrong").count() == 2


def test_an_answer_over_the_bound_shows_by_how_much(written, visit):
    over = failed_run("corrupted_order", [[2, 1], [3, 4]], [(1, 1, 1, 2)] * 7)
    page = visit(written(over) / "report.html")
    assert page.inner_text(".excess") == "3 moves over the bound: 7 for 4 allowed"
    assert page.inner_text(".caption").startswith("Move 5 ")


@pytest.mark.slow
def test_a_ranking_leads_a_grading_and_sorts_and_filters(written, visit):
    frames = [rows(f"s{i}", 12, verdict=["AC"] * (5 + i) + ["WA"] * (7 - i)) for i in range(8)]
    page = visit(written(run(*frames, command="grade", exit_code=1)) / "report.html")
    assert page.locator("h2").first.inner_text() == "Ranking"
    names = "#solvers td.name b"
    assert column(page, names) == [f"s{i}" for i in range(7, -1, -1)]
    page.locator("#solvers").get_by_text("Accepted").click()
    assert column(page, names) == [f"s{i}" for i in range(8)]
    page.fill("#solvers .filter", "S3 wa")
    assert column(page, names) == ["s3"]
    assert (
        page.locator(".grid tbody tr").first.locator("td").nth(1).text_content().strip() == "WA7/12"
    )

    points = page.locator(".chart").first.locator(".mark-symbol path")
    assert points.count() == 6 * 12
    page.locator(".legend").get_by_text("s7").click()
    assert points.count() == 7 * 12
    page.set_viewport_size({"width": 360, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= 360")


def test_a_filter_for_a_verdict_matches_only_that_verdict_and_says_when_nothing_does(
    written, visit
):
    verdicts = {"random_tree": "WA", "RE/a.py": "WA", "b": "RE", "c": "TLE", "d": "WA", "e": "WA"}
    failures = [
        failure(name, id=f"f{number}", verdict=verdict, message="got RE or WA here")
        for number, (name, verdict) in enumerate(verdicts.items())
    ]
    frames = [rows(name, verdict=verdict) for name, verdict in verdicts.items()]
    solvers = [solver(name, expected="RE or MLE", should_fail=True) for name in verdicts]
    page = visit(written(run(*frames, solvers=solvers, failures=failures)) / "report.html")
    lists = {"#solvers": "td.name b", "#failures": ".what b", "#problem-1": ".grid td.name"}
    for section, names in lists.items():
        words, nothing = page.locator(f"{section} .filter").first, f"{section} [role=status]"
        words.fill("re")
        assert (column(page, f"{section} {names}"), column(page, nothing)) == (["b"], [])
        words.fill("MLE")
        assert column(page, f"{section} {names}") == []
        assert column(page, nothing) == ["Nothing here matches “MLE”."]


def test_only_news_is_red_and_a_finding_opens_its_failure(written, visit):
    failures = [
        failure("a", id="old", known=True),
        failure("b", id="meant", expected=True),
        failure("c", id="fresh"),
    ]
    mixed = run(solvers=[solver(name) for name in "abc"], failures=failures, exit_code=1)
    page = visit(written(mixed) / "report.html")
    assert page.inner_text("h1 span:last-child") == "2 of 3 solvers failed, 1 anew"
    assert column(page, ".failure:has(summary .bad) .what b") == ["c"]
    assert column(page, ".failure[open] .what b") == ["c"]
    page.click(".findings a[href='#failure-old']")
    page.wait_for_selector("#failure-old[open]")


def test_users_text_stays_text_on_every_page(written, visit, tmp_path, cache):
    texts = dict.fromkeys(("message", "reason", "hint", "sanitizer", "replay_command"), HOSTILE)
    data = dict.fromkeys(("input", "output", "stderr", "answer"), HOSTILE.encode())
    found = judged(
        "tanks", "5\n1 1\n1 2\n1 3\n2 2\n1 5\n", "1\n2 D\n", solver=HOSTILE, **texts | data
    )
    found.trace["steps"][0]["text"] = HOSTILE
    named = {"family": HOSTILE, "case": [HOSTILE, "b"], "message": HOSTILE}
    both = run(
        rows("old", 2, **named),
        rows(HOSTILE, 2, verdict=["WA", "AC"], **named),
        failures=[found],
        command="compare",
        title=HOSTILE,
        notes=[HOSTILE],
        machine={HOSTILE: HOSTILE},
        efforts=[Effort("tanks", HOSTILE, HOSTILE, 1, 1.0, HOSTILE)],
        exit_code=1,
    )
    nights = [
        {"run": f"r{i}", "solver": HOSTILE, "title": HOSTILE, "labels": HOSTILE} for i in (1, 2)
    ]
    unreached = Unreached(HOSTILE, HOSTILE, 1, 1, [UnreachedLine(HOSTILE, 1, HOSTILE)])
    totals = [Totals(HOSTILE, HOSTILE, 2, 20, 20, SlowestInput(1, 5, HOSTILE), unreached)]
    past = history(nights, [{"run": "r2", "message": HOSTILE}])
    write_history(replace(past, totals=totals), tmp_path, cache)
    sides = [overview_of(both)] * 2
    write_diff(Diff(*sides, [compare_run(both)], [HOSTILE]), tmp_path / "diff.html", cache)
    for path in tmp_path / "index.html", tmp_path / "diff.html", written(both) / "report.html":
        page = visit(path)
        assert printable(HOSTILE) in page.inner_text("main")
        assert page.locator(".chart svg").count() == page.locator(".chart").count() > 0
        page.locator(".chart .mark-symbol path").first.hover(force=True)
        page.wait_for_selector("#vg-tooltip-element.visible")
        assert page.evaluate("[document.images.length, window.hacked]") == [0, None]
    assert page.locator("h2").first.inner_text().endswith("(new) against old (old)")
    assert column(page, ".lines [data-line]") == [printable(HOSTILE)] * 4


def test_the_history_tells_new_from_known_and_marks_a_changed_source(visit, tmp_path, cache):
    nights = [
        {"run": f"r{i}", "solver_hash": "h1" if i < 2 else "h2", "exit_code": int(i >= 2)}
        for i in range(4)
    ]
    nights[2]["outcome"], nights[3]["outcome"] = "failed", "known failure"
    write_history(
        history(nights, [{"run": "r2"}, {"run": "r3", "label": "known"}]), tmp_path, cache
    )
    page = visit(tmp_path / "index.html")
    assert page.inner_text("h1 span:last-child") == "The latest run has only known failures"
    assert column(page, "a.tile") == ["✓", "✓", "✗", "k"]
    assert page.get_attribute("a.tile.changed", "href") == "runs/r2/report.html#failure-f1"
    assert page.locator(".chart svg").count() == 2


@pytest.mark.slow
def test_a_report_on_100000_cases_with_10000_failures_is_small_and_opens(written, visit):
    rng, count = np.random.default_rng(1), 1250
    frames = [
        rows(
            f"s{i}",
            count,
            size=rng.integers(5, 500, count),
            cpu_s=rng.random(count),
            family=[f"f{case % 15}" for case in range(count)],
            verdict=["WA", *["AC"] * 9] * 125,
        )
        for i in range(80)
    ]
    bulky = {"input": b"123456 " * 1_000_000, "stderr": (b'<\x01"' * 200 + b"\n") * 100}
    trace = failed_run(GAMES["large matrix"][0], *GAMES["large matrix"][2:]).failures[0].trace
    failures = [failure(f"s{i % 80}", id=str(i), trace=trace, **bulky) for i in range(10_000)]
    folder = written(run(*frames, failures=failures, exit_code=1))
    assert (folder / "report.html").stat().st_size < 5_000_000
    assert (folder / "junit.xml").stat().st_size < 2_000_000
    assert (folder / "summary.md").stat().st_size < 60_000
    page = visit(folder / "report.html")
    assert "And 9,700 more failures" in page.inner_text("#failures")
    assert page.locator(".chart svg").count() == 3
