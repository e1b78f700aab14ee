"""Scores in a comparison, and the intervals that let one stop when it is sure."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.measures import SCORES_NOT_JUDGED, Thresholds
from reports.statistics.comparing import compare
from reports.statistics.margins import anytime_margin
from reports.statistics.ratios import log_ratios
from tests.benchmarks.sequential import fixed_power, sequential
from tests.reports.samples import rows


def compared(old, new, direction, **thresholds):
    sides = (rows("s", len(old), score=each, moves=None, cpu_s=0.001) for each in (old, new))
    return compare("p", "old", "new", *sides, Thresholds(**thresholds), direction)


@pytest.mark.parametrize(
    ("old", "lower"),
    [
        (np.arange(100, 130), np.arange(100, 130) // 2),
        (np.arange(-130, -100), np.arange(-130, -100) * 2),
        (np.arange(-15, 15), np.arange(-15, 15) - 5),
        (np.arange(30) % 3, np.zeros(30)),
        (np.linspace(1e-9, 2e-9, 30), np.linspace(1e-9, 2e-9, 30) * 0.9),
    ],
)
def test_a_lower_score_is_worse_or_better_by_the_direction(old, lower):
    assert compared(old, lower, "max").conclusion == "Regressed: score worse"
    assert compared(old, lower, "min").conclusion == "Improved: score better"
    assert compared(old, old, "max").measured["score"].overall.word == "same"
    assert not compared(old, lower, "max", gate=["cpu"]).regressed


def test_scores_that_cannot_be_judged_are_never_passed_over_in_silence():
    assert compared([9] * 9, [1] * 9, "").conclusion.endswith(SCORES_NOT_JUDGED)
    assert compared([None] * 9, [1] * 9, "max").caveat == "9 accepted cases got no score to judge"


@given(*[st.floats(-1e18, 1e18)] * 2, st.sampled_from([0, 1]))
def test_any_two_scores_have_a_finite_ratio_that_swapping_turns_round(old, new, step):
    a, b = np.array([old]), np.array([new])
    (there,), (back,) = log_ratios(a, b, step)[0], log_ratios(b, a, step)[0]
    assert math.isfinite(there)
    assert there == -back
    assert there * (new - old) >= 0


@pytest.mark.parametrize("draw", ["normal", "coin", "heavy", "rare"])
def test_the_anytime_interval_holds_although_it_is_read_after_every_case(draw):
    rng, shape = np.random.default_rng(0), (1000, 500)
    signs = rng.choice([-1.0, 1.0], shape)
    sizes = {"normal": rng.normal(size=shape), "coin": 1, "heavy": rng.standard_t(2, shape)}
    values = signs * sizes.get(draw, rng.random(shape) < 0.1)
    counts = np.arange(1, 501)
    means = values.cumsum(axis=1) / counts
    variances = ((values**2).cumsum(axis=1) - counts * means**2)[:, 9:] / (counts[9:] - 1)
    margins = np.array([anytime_margin(1, n, 0.01) for n in counts[9:]]) * np.sqrt(variances)
    assert (abs(means[:, 9:]) > margins).any(axis=1).mean() <= 0.015


def test_until_sure_rarely_errs_and_needs_fewer_cases_than_a_fixed_plan_of_its_power():
    assert sequential(200, 0.05, 0, most=500)[0] <= 0.05
    power, cases = sequential(200, 0.05, 0.05, most=500)
    assert fixed_power(200, 0.05, 0.05, math.ceil(cases)) < power


def test_versions_that_agree_so_far_are_the_same_only_once_a_rare_change_could_have_shown():
    few, many = (compared([5] * n, [5] * n, "max", anytime=True) for n in (40, 110))
    assert (few.unsure, many.unsure) == (["score"], [])
