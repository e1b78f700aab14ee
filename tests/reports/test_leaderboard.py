"""The leaderboard's figures, and the error rates of its tests."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.model import StoredProblem
from reports.names import short_names
from reports.overview import overview_of
from reports.pages.leaderboard_page import leaderboard_html
from reports.statistics.leaderboard import leaderboards_of
from reports.statistics.shares import clear_losers, is_behind, share_of_best
from tests.reports.samples import HOSTILE, failure, rows, run, solver


def board(*frames, score="max", problem=None, **fields):
    ranked_by = "score" if score else "moves"
    stored = StoredProblem("tanks", score=score, ranked_by=ranked_by, **problem or {})
    made = run(*frames, command="grade", problems=[stored], **fields)
    return made, leaderboards_of(made)[0]


def lines(*frames, **fields):
    return {place.solver: place for place in board(*frames, **fields)[1].places}


@pytest.mark.parametrize(
    ("figure", "best", "share"),
    [(50, 100, 0.5), (100, 50, 0.5), (0, 0, 1), (0, 9, 0), (-100, -50, 0.5), (-1, 1, 0)],
)
def test_a_share_lies_from_zero_to_one_whatever_the_signs(figure, best, share):
    assert share_of_best(np.array([figure], float), np.array([best], float)) == [share]


def test_a_failed_case_counts_zero_and_wins_are_counted():
    a = rows("a", 4, score=[10, 10, 10, 99], verdict=["AC", "AC", "AC", "WA"])
    places = lines(a, rows("b", 4, score=[10, 5, 20, 10]))
    found = [(p.rank, p.relative_score, p.wins, p.sole_wins, p.failed) for p in places.values()]
    assert list(places) == ["b", "a"]
    assert found == [(1, 0.875, 3, 2, 0), (2, 0.625, 2, 1, 1)]
    assert places["a"].gap == "failed more"


def test_failures_come_first_in_the_ranking_in_each_band_and_in_a_race():
    parameters = {f"case{i}": {"n": float(i >= 50)} for i in range(100)}
    crashes = rows("a", 100, score=100, verdict=["AC"] * 99 + ["RE"])
    _, ranked = board(crashes, rows("b", 100, score=50), problem={"parameters": parameters})
    assert [(p.solver, p.mean) for p in ranked.places] == [("b", 50), ("a", None)]
    assert ranked.conclusion.endswith("fewest failures on 100 cases; a failed 1 of 100 cases")
    assert [next(iter(band.relative_scores)) for band in ranked.breakdowns[0].bands] == ["a", "b"]
    assert clear_losers(ranked.table) == []


def test_a_case_that_fails_in_one_repeat_is_a_failed_case():
    flaky = rows("a", 2, case="case0", repeat=[0, 1], score=99, verdict=["AC", "WA"])
    places = lines(flaky, rows("b", 2, case="case0", repeat=[0, 1], score=1))
    assert [(p.solver, p.failed) for p in places.values()] == [("b", 0), ("a", 1)]


def test_equal_versions_tie_and_a_slightly_worse_one_is_too_close_to_call():
    _, ranked = board(rows("a", 3, score=9), rows("b", 3, score=10), rows("c", 3, score=10))
    assert ranked.conclusion == "b and c tie by score on 3 cases"
    assert [p.gap for p in ranked.places] == ["tie", "tie", "too close to call"]


@pytest.mark.parametrize(
    ("pattern", "short"),
    [
        ("sol.py[T=%d]", "sol.py[T=1]"),
        ("anneal.cpp[COOLING_RATE=0.99995,RESTARTS=%d,SEED=7]", "RESTARTS=1"),
        ("experiments/monday_afternoon/v%d/main.cpp", "v1"),
        ("a.py[" + "LONG_" * 30 + "NAME=%d]", "…LONG_LONG_LONG_LONG_LONG_NAME=1"),
    ],
)
def test_a_long_name_is_shown_by_the_part_that_differs(pattern, short):
    shown = short_names([pattern % 1, pattern % 2])[pattern % 1]
    assert shown.endswith(short.lstrip("…"))
    assert len(shown) <= len(short) + 1


@given(st.sets(st.lists(st.sampled_from(["a" * 40, "b", ",", "/", "[", "=1"])).map("".join)))
def test_no_two_names_are_shortened_to_the_same_text(names):
    assert len(set(short_names(names).values())) == len(names)


def test_less_is_better_for_moves_and_an_earlier_run_may_hold_the_best():
    known = {"best_known": {"case0": 5, "case1": 50}}
    places = lines(rows("a", 2, moves=10), rows("b", 2, moves=20), score="", problem=known)
    assert [(p.solver, p.relative_score) for p in places.values()] == [("a", 0.75), ("b", 0.375)]


def test_all_are_ranked_on_the_same_cases():
    a = rows("a", 4, score=[10, 10, None, 10], verdict=["AC", "JE", "AC", "AC"])
    _, ranked = board(a, rows("b", 3, score=10))
    assert ranked.table.cases == ["case0"]
    assert [(p.rank, p.gap) for p in ranked.places] == [(1, "tie"), (1, "tie")]


def test_a_version_that_does_not_build_is_last_and_takes_no_case_from_the_others():
    solvers = [solver("a", state="CE"), solver("b")]
    places = lines(rows("a", verdict="CE", case="build"), rows("b", 3, score=1), solvers=solvers)
    assert [(p.solver, p.relative_score, p.cases) for p in places.values()] == [
        ("b", 1, 3),
        ("a", 0, 3),
    ]


def test_a_dropped_version_comes_last_however_well_its_few_cases_went():
    frames = rows("a", 3, score=9), rows("b", 20, score=[10] * 3 + [1] * 17)
    solvers = [solver("a", dropped=True), solver("b")]
    known = {"best_known": {f"case{i}": 10 for i in range(20)}}
    places = lines(*frames, solvers=solvers, problem=known)
    assert [(p.solver, p.cases, p.gap) for p in places.values()] == [
        ("b", 20, "leader"),
        ("a", 3, "behind"),
    ]


def test_a_range_is_red_only_if_it_has_a_failure_that_is_not_known(tmp_path):
    parameters = {f"case{i}": {"n": float(i // 2)} for i in range(4)}
    failing = {"verdict": ["RE", "AC", "WA", "AC"], "failure": ["old", "", "new", ""]}
    frames = rows("a", 4, score=1), rows("b", 4, score=[None, 1, None, 1], **failing)
    found = [failure("b", id="old", verdict="RE", known=True), failure("b", id="new", case="case2")]
    made, ranked = board(*frames, problem={"parameters": parameters}, failures=found)
    page = leaderboard_html(overview_of(made), ranked, tmp_path).decode()
    assert re.findall(r'shaded (\w+)"><a [^>]*#failure-(\w+)">1 failed', page) == [
        ("warn", "old"),
        ("bad", "new"),
    ]


def test_the_breakdown_shows_better_for_small_and_worse_for_large():
    sizes = np.arange(1, 61).repeat(5)
    parameters = {f"case{i}": {"fixed": 7, "n": float(n)} for i, n in enumerate(sizes)}
    frames = rows("a", 300, score=1000), rows("b", 300, score=np.where(sizes <= 30, 1100, 900))
    (breakdown,) = board(*frames, problem={"parameters": parameters})[1].breakdowns
    assert breakdown.parameter == "n"
    assert [(b.label, next(iter(b.relative_scores)), b.sure) for b in breakdown.bands] == [
        ("1 to 15", "b", True),
        ("16 to 30", "b", True),
        ("31 to 45", "a", True),
        ("46 to 60", "a", True),
    ]


def test_equal_versions_are_rarely_called_behind_although_the_leader_is_picked():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(400):
        shares = 1 - rng.exponential(0.05, (6, 30))
        leader = shares[shares.mean(axis=1).argmax()]
        alarms += any(is_behind(own, leader, 6) for own in shares)
    assert alarms <= 0.05 * 400


def test_only_a_clear_loser_is_dropped():
    rng = np.random.default_rng(0)
    means = {"a": 100, "b": 100, "c": 80}
    _, ranked = board(*(rows(n, 40, score=rng.normal(mean, 3, 40)) for n, mean in means.items()))
    assert clear_losers(ranked.table) == ["c"]


def test_the_page_keeps_names_as_text_and_links_what_was_kept(tmp_path):
    made, ranked = board(rows(HOSTILE, 3, score=1), rows("b", 3, score=2))
    made = replace(made, kept={("picture", "b", "case1"): "outputs/b#/case1.html"})
    page = leaderboard_html(overview_of(made), ranked, tmp_path).decode()
    assert "<img src=x" not in page
    assert '<a href="outputs/b%23/case1.html">vis</a>' in page
