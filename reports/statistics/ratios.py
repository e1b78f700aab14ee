"""The paired ratio of two versions' figures, its confidence interval, and one word for it."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from reports.statistics.margins import anytime_margin, fixed_margin

MIN_PAIRS = 3
_LARGEST_LOG = 100
_RARE_CHANGE = math.log(1.25)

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


def log_ratios(old: Values, new: Values, step: float) -> tuple[Values, Values]:
    """How far each figure rose, as the logarithm of a ratio; and the figure it is a ratio to.

    The difference counts against the figure that is nearer to zero, so -100 to -50 is a rise by
    the same ratio as 50 to 100. Zero has no ratio, and counts as one `step`; among real figures,
    as the least of the others. Swapping `old` and `new` changes only the sign.
    """
    sizes = np.abs(np.concatenate([old, new]))
    unit = step or (float(sizes[sizes > 0].min()) if sizes.any() else 1.0)
    nearer = np.minimum(abs(old), abs(new))
    base = np.where(nearer > 0, nearer, unit)
    rise = np.minimum(np.log(base + abs(new - old)) - np.log(base), _LARGEST_LOG)
    return np.sign(new - old) * rise, base


def paired_ratio(
    old: Values,
    new: Values,
    *,
    step: float,
    threshold: float,
    risk: float,
    higher_is_better: bool = False,
    anytime: bool = False,
) -> Ratio:
    """Student's interval on the logarithms of the ratios, with `risk` left out on each side.

    `step` is the least difference that the figures can show. "Better" and "worse" need an interval
    that leaves out 1 and a ratio beyond `threshold`; "same" needs the whole interval within it.
    With `anytime` the interval holds at every count of pairs at once, but for `risk` in all.
    """
    pairs = len(old)
    if not pairs:
        return Ratio("inconclusive", 0)
    if not step and (old % 1 == 0).all() and (new % 1 == 0).all():
        step = 1.0
    logs, base = log_ratios(old, new, step)
    mean = float(logs.mean())
    if pairs < MIN_PAIRS:
        return Ratio("inconclusive", pairs, math.exp(mean))

    # Small counts can differ by the same ratio through luck, which must not pass for certainty.
    rounding = np.where(logs == 0, 0, (step / base) * (step / (base + abs(new - old))) / 6).mean()
    variance = max(logs.var(ddof=1), rounding)
    margin = (anytime_margin if anytime else fixed_margin)(variance, pairs, risk)
    if math.isinf(margin):
        return Ratio("inconclusive", pairs, math.exp(mean))
    margin = min(margin, _LARGEST_LOG)
    least = math.log1p(threshold)
    word: Word = "inconclusive"
    if abs(mean) > max(margin, least):
        word = "worse" if (mean > 0) != higher_is_better else "better"
    # Versions that agree so far may differ on rare cases, which a run that stops early must have
    # had the chance to meet: those that change by a quarter, often enough to pass the threshold.
    elif abs(mean) + margin <= least and not (
        anytime and pairs * least < -math.log(risk) * _RARE_CHANGE
    ):
        word = "same"
    return Ratio(word, pairs, math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))
