import json

import pytest

from reports.measures import Thresholds
from reports.statistics.comparing import compare, compare_run
from reports.terminal import comparison_text
from tests.reports.samples import joined, rows, run


def compared(old, new, **thresholds):
    return compare("tanks", "old", "new", old, new, Thresholds(thresholds))


def test_cases_are_sorted_into_broken_fixed_still_broken_and_flaky():
    old = rows(count=5, verdict=["AC", "AC", "WA", "RE", "AC"])
    first = rows(count=5, verdict=["AC", "WA", "AC", "TLE", "AC"], message="why")
    second = first.assign(repeat=1, verdict=["AC", "WA", "AC", "TLE", "RE"])
    result = compared(joined(old, old.assign(repeat=1)), joined(first, second))
    assert {kind: [(c.case, c.old, c.new) for c in v] for kind, v in result.changes.items()} == {
        "newly broken": [("case1", "AC", "WA")],
        "fixed": [("case2", "WA", "AC")],
        "still broken": [("case3", "RE", "TLE")],
        "flaky": [("case4", "AC", "AC/RE")],
    }
    assert (result.common, result.conclusion) == (
        5,
        "Regressed: 2 cases newly failing; but 1 case fixed",
    )
    assert json.loads(json.dumps(result.as_json()))["newly_broken"][0]["message"] == "why"
    assert "newly broken  case1: AC -> WA why" in comparison_text(result)


def test_old_failures_and_judge_errors_are_no_regression():
    old = rows(count=3, verdict=["WA", "AC", "WA"], doubt=["", "", "flaky"])
    result = compared(old, rows(count=3, verdict=["WA", "JE", "WA"]))
    assert (result.common, len(result.flaky), result.regressed) == (2, 1, False)


def test_a_version_that_no_longer_builds_is_a_regression():
    unbuilt = rows(case="build", verdict="CE", fixed=False)
    assert compared(rows(count=3), unbuilt).conclusion == "Regressed: new does not build"
    assert not compared(unbuilt, unbuilt).regressed


def test_only_fixed_rows_with_the_same_input_are_paired():
    old = rows(count=4, seed=[None, 1, 2, None], input_hash=["x", "", "", "y"])
    new = rows(count=4, seed=[None, 9, 2, None], input_hash=["x", "", "", "z"], verdict="WA")
    result = compared(old, new.assign(fixed=[True, True, False, True]))
    assert [change.case for change in result.newly_broken] == ["case0"]
    assert result.common == 1


def test_repeats_are_not_counted_as_more_evidence():
    old, new = (joined(*(rows(cpu_s=s, repeat=i) for i in range(30))) for s in (0.1, 0.5))
    overall = compared(old, new).measured["cpu"].overall
    assert (overall.pairs, overall.word) == (1, "inconclusive")


def test_warm_rows_count_for_moves_but_not_for_time_or_memory():
    result = compared(rows(count=9), rows(count=9, cpu_s=0.9, memory_mib=99.0, warm=True))
    assert [measure.overall.pairs for measure in result.measures] == [9, 0, 0]


def test_time_is_judged_only_where_one_version_takes_long_enough():
    quick = rows(count=9, cpu_s=0.002)
    result = compared(quick, rows(count=9, cpu_s=0.008))
    assert (result.measured["cpu"].overall.word, result.regressed) == ("inconclusive", False)
    assert result.measured["cpu"].note == "too few cases take 20 ms or more"
    assert compared(quick, rows(count=9, cpu_s=0.5)).regressed


def test_a_few_pages_of_memory_are_no_change():
    assert (
        compared(rows(count=50, memory_mib=1.2), rows(count=50, memory_mib=1.8)).regressed is False
    )
    assert compared(rows(count=50, memory_mib=10), rows(count=50, memory_mib=15)).regressed


def test_the_threshold_decides_what_is_worse():
    old, new = rows(count=20, cpu_s=0.5), rows(count=20, cpu_s=0.6)
    assert compared(old, new).measured["cpu"].overall.word == "worse"
    assert compared(old, new, cpu=0.3).measured["cpu"].overall.word == "same"


def test_one_much_slower_family_is_a_regression_though_the_mean_hides_it():
    families = ["corner"] * 6 + ["uniform"] * 194
    old = rows(count=200, family=families)
    result = compared(old, old.assign(cpu_s=[0.3] * 6 + [0.1] * 194))
    assert result.measured["cpu"].overall.word == "same"
    assert result.conclusion == "Regressed: CPU time worse on corner"


def test_a_problem_without_moves_has_no_such_measure():
    result = compared(rows(count=4, moves=None), rows(count=4, moves=None))
    assert [each.measure.name for each in result.measures] == ["cpu", "memory"]


def test_no_rows_give_an_empty_comparison():
    result = compared(rows(count=0), rows(count=3))
    assert (result.common, result.regressed) == (0, False)
    assert comparison_text(result).endswith("No common cases to compare")


def test_the_first_solver_of_a_run_is_the_old_one():
    both = run(rows("v1", 5, moves=1000), rows("v2", 5, moves=800), command="compare")
    result = compare_run(both)
    assert result.measured["moves"].overall.ratio == pytest.approx(0.8)
    assert result.conclusion == (
        "Improved: moves better; too few cases to rule out a rare large loss in moves"
    )
