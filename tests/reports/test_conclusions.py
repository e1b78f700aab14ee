"""What a comparison or a ranking concludes, and how its page says so."""

from dataclasses import replace

import numpy as np
import pytest

from reports.overview import overview_of
from reports.pages.changes import interval_sentence, telling_by_family
from reports.statistics.comparing import compare_run
from tests.needs import needs
from tests.reports.pages import column
from tests.reports.samples import failure, rows, run, solver


def paired(old, new, **fields):
    return run(rows("v1", 30, **old), rows("v2", 30, **new), command="compare", **fields)


def test_an_unchanged_source_has_not_improved():
    faster = compare_run(paired({"cpu_s": 0.2}, {"cpu_s": 0.1}))
    assert faster.conclusion == "Improved: CPU time better"
    assert replace(faster, same_source=True).conclusion.startswith(
        "No regression found; the source"
    )


def test_two_versions_that_fail_get_no_green_tick():
    overview = overview_of(paired({"verdict": "WA"}, {"verdict": "RE"}))
    assert (overview.tone, overview.headline) == (
        "warn",
        "Both versions fail every case (30 of 30)",
    )
    assert overview_of(paired({}, {})).tone == "good"


def test_an_interval_is_a_sentence():
    wide = compare_run(paired({"moves": 1000}, {"moves": [500, 1900] * 15})).measured["moves"]
    assert "On these 30 cases, the new version's figure is between 28% lower and 32% higher" in (
        interval_sentence(wide)
    )


def test_a_gain_is_claimed_for_other_cases_only_once_a_rare_large_loss_would_have_shown():
    small, large = (compare_run(paired({"moves": 1000}, {"moves": n})) for n in (970, 500))
    assert small.conclusion.endswith("too few cases to rule out a rare large loss in moves")
    assert "too few to rule out" in interval_sentence(small.measured["moves"])
    assert large.conclusion == "Improved: moves better"
    assert "“Better” holds for further cases" in interval_sentence(large.measured["moves"])


def test_a_measure_that_is_inconclusive_in_nearly_every_family_has_no_column():
    families = {"family": [f"f{i % 6}" for i in range(30)]}
    noisy = np.random.default_rng(1).uniform(0.1, 0.4, (2, 30))
    comparison = compare_run(paired(*(families | {"cpu_s": each} for each in noisy)))
    assert [each.label for each in telling_by_family(comparison)] == ["moves", "memory"]
    sparse = {"family": [f"f{i % 15}" for i in range(30)]}
    assert telling_by_family(compare_run(paired(sparse, sparse))) == []


@needs("chromium")
@pytest.mark.slow
def test_a_comparison_names_its_versions_on_axes_with_whole_ticks(written, visit):
    few = {"moves": [1, 2, 3] * 10, "size": [2, 3] * 15}
    page = visit(written(paired(few, few)) / "report.html")
    moves = page.locator("#comparison .chart").first
    assert moves.locator(".role-axis-title text").all_text_contents() == ["old: v1", "new: v2"]
    assert moves.locator(".role-axis-label text").all_text_contents() == ["1", "2", "3"] * 2
    sizes = page.locator("#problem-1 .role-axis-label").first
    assert sizes.locator("text").all_text_contents() == ["2", "3"]


@needs("chromium")
@pytest.mark.slow
def test_a_ranking_on_a_phone_filters_by_verdict_and_names_survivors(written, visit):
    names = ["reference", "re_try", "crash", "a", "b", "weak"]
    frames = [rows(name, 2, verdict="RE" if name == "crash" else "AC") for name in names]
    weak = solver("weak", expected="WA", should_fail=True, unmet=True, complaint="expected WA")
    solvers, failures = [*map(solver, names[:-1]), weak], [failure("crash", verdict="RE")]
    graded = run(*frames, solvers=solvers, failures=failures, command="grade", exit_code=1)
    page = visit(written(graded) / "report.html")
    page.set_viewport_size({"width": 360, "height": 700})
    assert column(page, "#solvers .badge.bad") == ["✗ survived", "✗ RE"]
    for word, found in ("RE", ["crash"]), ("re", ["crash"]), ("ref", ["reference"]):
        page.fill("#solvers .filter", word)
        assert column(page, "#solvers td.name b") == found
    page.fill("#solvers .filter", "")
    targets = page.locator("button, nav a, a.mark, .grid a, .legend label").filter(visible=True)
    sizes = targets.evaluate_all("all => all.map(e => Math.min(e.offsetWidth, e.offsetHeight))")
    assert min(sizes) >= 44
