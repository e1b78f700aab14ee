"""Puts a comparison's figures into plain words."""

from collections.abc import Sequence

from reports.statistics.comparison import Comparison, MeasuredChange
from reports.statistics.ratios import UNSEEN_FACTOR
from reports.wording import counted

_MOSTLY = 0.8


def interval_sentence(change: MeasuredChange) -> str:
    """Empty where there is no interval."""
    ratio = change.overall
    if ratio.low is None or ratio.high is None:
        return ""
    cases = counted(ratio.pairs, "case")
    found = (
        f"On these {cases}, the new version's figure is between "
        f"{_difference(ratio.low)} and {_difference(ratio.high)} than the old one's. "
        f"A change of less than {change.threshold * 100:g}% does not count."
    )
    if ratio.low == ratio.high == 1:
        found = f"The two versions are equal on all {cases}."
        if not change.controlled:
            return found
    if not change.controlled:
        return f"{found} The runs were made at different times, so the machine may be the cause."
    if ratio.sure:
        return (
            f"{found} “{ratio.word.capitalize()}” holds for further cases too, unless some change "
            f"more than {UNSEEN_FACTOR}-fold, and more than any here."
        )
    return f"{found} They are too few to rule out a rare large change on other cases."


def _difference(ratio: float) -> str:
    if ratio > 1000:
        return "far higher"
    share = abs(ratio - 1) * 100
    decimals = 1 if share < 10 or 99 < share < 100 else 0
    return f"{share:,.{decimals}f}% {'lower' if ratio < 1 else 'higher'}"


def telling_by_family(comparison: Comparison) -> Sequence[MeasuredChange]:
    """The measures worth a column by family: not those that are nearly always inconclusive."""

    def tells(change: MeasuredChange) -> bool:
        words = [ratio.word for ratio in change.families.values()]
        return len(words) > 1 and words.count("inconclusive") < _MOSTLY * len(words)

    return [change for change in comparison.measures if tells(change)]
