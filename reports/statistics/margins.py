"""How far a mean may lie from the truth: after a fixed number of cases, or at any moment."""

import math
from statistics import NormalDist

_PRIOR_PAIRS = 2
"""The precision of the mixture's prior on the effect. Any value is valid; a small one is quick
to find a large effect, and costs little on a small one."""


def fixed_margin(variance: float, count: int, risk: float) -> float:
    """Half of Student's interval, with `risk` left out on each side. `count` was set beforehand."""
    return _student_quantile(count - 1, 1 - risk) * math.sqrt(variance / count)


def _student_quantile(freedom: int, share: float) -> float:
    """Importing SciPy takes longer than writing a report, so it is left out where that is safe."""
    z = NormalDist().inv_cdf(share)
    if freedom < 10 * max(z * z, 3):
        from scipy.special import stdtrit

        return float(stdtrit(freedom, share))
    # Abramowitz and Stegun, 26.7.5. Here it is right to six digits.
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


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
