"""How far a mean may lie from the truth: after a fixed number of cases, or at any moment."""

import math

_PRIOR_PAIRS = 2
"""The precision of the mixture's prior on the effect. Any value is valid; a small one is quick
to find a large effect, and costs little on a small one."""


def fixed_margin(variance: float, count: int, risk: float) -> float:
    """Half of Student's interval, with `risk` left out on each side. `count` was set beforehand."""
    if not variance:
        return 0.0
    # Importing SciPy takes about as long as writing a report, and most reports have no interval.
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 1 - risk)) * math.sqrt(variance / count)


def anytime_margin(variance: float, count: int, risk: float) -> float:
    """Half of an interval that holds at every `count` at once, but for `risk` in all.

    This is Lai's confidence sequence. The likelihood ratio of the t statistic, averaged over a
    normal prior on the effect, is a martingale, so by Ville's inequality it ever reaches 1/risk
    with a chance of `risk` at most. The interval is the means for which it is below that.
    """
    weight = count + _PRIOR_PAIRS
    level = (risk**2 * _PRIOR_PAIRS / weight) ** (1 / count)
    if (room := weight * level - _PRIOR_PAIRS) <= 0:
        return math.inf
    return math.sqrt(variance * (count - 1) / count * weight * (1 - level) / room)
