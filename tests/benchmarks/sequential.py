"""Simulates `compare --until-sure` on noisy scores, against a plan of a fixed size."""

import math

import numpy as np

from reports.statistics.comparing import RISK
from reports.statistics.ratios import paired_ratio

THRESHOLD = 0.01


def scores(rng, cases, noise, loss):
    """An old and a new version, each with log-normal noise, on cases of very different sizes."""
    sizes = rng.lognormal(10, 1, cases)
    return [share * sizes * rng.lognormal(0, noise, cases) for share in (1, 1 - loss)]


def judged(old, new, anytime):
    rules = {"step": 0, "threshold": THRESHOLD, "risk": RISK, "higher_is_better": True}
    return paired_ratio(old, new, anytime=anytime, **rules).word


def until_sure(old, new):
    """The word and the cases used, looking after each round as a run does."""
    end = 10
    while (word := judged(old[:end], new[:end], True)) == "inconclusive" and end < len(old):
        end = min(len(old), end + math.ceil(0.2 * end))
    return word, end


def sequential(trials, noise, loss, most=2000):
    """The share of trials that found a difference, and the mean number of cases."""
    rng = np.random.default_rng(1)
    ends = [until_sure(*scores(rng, most, noise, loss)) for _ in range(trials)]
    found = ("worse",) if loss else ("worse", "better")
    return np.mean([word in found for word, _ in ends]), np.mean([cases for _, cases in ends])


def fixed_power(trials, noise, loss, cases):
    rng = np.random.default_rng(2)
    words = [judged(*scores(rng, cases, noise, loss), False) for _ in range(trials)]
    return words.count("worse") / trials


def measure():
    """`compare --until-sure` against a fixed plan, in 1,000 simulated trials each."""
    for noise in (0.02, 0.05, 0.1):
        alarms, _ = sequential(1000, noise, 0, most=5000)
        power, cases = sequential(1000, noise, 0.05, most=5000)
        size = 3
        while fixed_power(1000, noise, 0.05, size) < power:
            size = math.ceil(size * 1.05)
        print(
            f"noise {noise:.0%}: equal versions called different in {alarms:.1%}; a 5% loss found"
            f" in {power:.1%} after {cases:.0f} cases on average; a fixed plan needs {size}"
        )
