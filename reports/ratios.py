"""The paired ratio of two versions' figures, its confidence interval, and one word for it."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

MIN_PAIRS = 3

Word = Literal["better", "worse", "same", "inconclusive"]
Values = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Ratio:
    """New over old, as a geometric mean."""

    word: Word
    pairs: int
    ratio: float | None = None
    low: float | None = None
    high: float | None = None
    """Too few pairs give no interval."""


def paired_ratio(
    old: Values,
    new: Values,
    *,
    step: float,
    threshold: float,
    risk: float,
    higher_is_better: bool = False,
) -> Ratio:
    """Student's interval on the logarithms of the ratios, with `risk` left out on each side.

    `step` is the least difference that the figures can show. "Better" and "worse" need an interval
    that leaves out 1 and a ratio beyond `threshold`; "same" needs the whole interval within it.
    """
    pairs = len(old)
    if not pairs:
        return Ratio("inconclusive", 0)
    # Zero has no ratio, so such a pair is counted from one step up.
    lift = np.where(np.minimum(old, new) <= 0, step, 0)
    old, new = old + lift, new + lift
    logs = np.log(new / old)
    mean = float(logs.mean())
    if pairs < MIN_PAIRS:
        return Ratio("inconclusive", pairs, math.exp(mean))

    from scipy.special import stdtrit

    # Small counts can differ by the same ratio through luck, which must not pass for certainty.
    rounding = np.where(logs == 0, 0, step**2 / (6 * old * new)).mean()
    error = math.sqrt(max(logs.var(ddof=1), rounding) / pairs)
    margin = min(float(stdtrit(pairs - 1, 1 - risk)) * error, 100)
    least = math.log1p(threshold)
    word: Word = "inconclusive"
    if abs(mean) > max(margin, least):
        word = "worse" if (mean > 0) != higher_is_better else "better"
    elif abs(mean) + margin <= least:
        word = "same"
    return Ratio(word, pairs, math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))
