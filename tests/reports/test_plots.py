import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from reports.overview import overview_of
from reports.pages.cases import Cases, closest_calls
from reports.pages.plots import size_plots, thin
from tests.reports.samples import rows, run


@given(st.integers(0, 3000), st.integers(5, 300), st.integers(0, 99))
def test_thinning_is_bounded_and_keeps_the_extremes(count, most, seed):
    x, y = np.random.default_rng(seed).integers(0, 1 + seed, (2, count)).astype(float)
    kept = thin(x, y, most)
    assert len(set(kept)) == len(kept) <= most
    for values in (x, y) if count else ():
        assert (values[kept].min(), values[kept].max()) == (values.min(), values.max())


def plots_of(results):
    return size_plots(Cases(results), overview_of(run(results)).summaries, 1)


def test_one_failure_among_thousands_is_plotted_and_so_are_the_limits():
    verdicts = ["AC"] * 2500 + ["WA"] + ["AC"] * 2499
    plots = plots_of(rows(count=5000, verdict=verdicts))
    assert [[row[2] for row in p.rows if row[0] == "failure"] for p in plots] == [[2505]] * 3
    assert [[row[3] for row in p.rows if row[0] == "limit"] for p in plots] == [[1], [1], [256]]
    assert {row[3] for row in plots[0].rows if row[0] == "floor"} == {0.25}


def test_a_chart_with_nothing_to_show_is_left_out():
    assert plots_of(rows()) == []
    assert [plot.spec for plot in plots_of(rows(count=2, warm=True))] == ["bound"]
    assert len(plots_of(rows(count=2, moves=None, bound=None, lower_bound=None))) == 2


def test_closest_calls_are_accepted_fresh_cases_with_their_commands():
    results = rows(
        count=4,
        cpu_s=[0.2, 0.9, 1.5, 0.95],
        verdict=["AC", "AC", "TLE", "AC"],
        warm=[False, False, False, True],
    )
    whole = run(results)
    closest = closest_calls(whole, Cases(results), overview_of(whole).summaries)[0]
    assert (closest.case, closest.used) == ("case1", "900 ms of 1 s")
    assert closest.command == "hardcase gen tanks uniform --size 6"
