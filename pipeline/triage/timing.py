"""The time limits that separate a package's accepted submissions from its too-slow ones."""

import math
from collections.abc import Iterable, Sequence

from pipeline.model.expectations import Expectation, TimingRule
from pipeline.model.records import Record
from pipeline.model.verdict import Verdict
from reports.model import TimeWindow

OVER_A_SIZE = (Verdict.MLE, Verdict.OLE)
"""How long a run takes to pass such a limit says nothing about the time that it needs."""


def slowest_s(rule: Expectation, records: Iterable[Record]) -> float | None:
    """Over the cases of one rule. A run that slept until the wall limit counts its wall time.

    None after a deadlock or endless printing, which no limit would have let pass.
    """
    covered = [each for each in records if rule.covers(each.name)]
    if any(record.reason == "deadlock" for record in covered):
        return None
    if rule.bounds_time == "upper" and any(record.verdict == Verdict.OLE for record in covered):
        return None
    times = [
        record.wall_s if record.reason == "wall_time" else record.cpu_s
        for record in covered
        if record.verdict not in (Verdict.JE, *OVER_A_SIZE)
    ]
    return max((seconds for seconds in times if seconds is not None), default=None)


def derive_limit_s(timing: TimingRule, slowest_accepted_s: float) -> float:
    steps = math.ceil(slowest_accepted_s * timing.accepted_factor / timing.resolution_s - 1e-9)
    return max(1, steps) * timing.resolution_s


def time_window(
    timing: TimingRule,
    slowest_accepted_s: float,
    too_slow_s: Sequence[float],
    stop_s: float,
    derived: bool,
) -> TimeWindow:
    """`too_slow_s` has the slowest case of each submission that must time out."""
    fastest_s = min(too_slow_s, default=None)
    return TimeWindow(
        slowest_accepted_s=slowest_accepted_s,
        fastest_too_slow_s=fastest_s,
        lowest_s=slowest_accepted_s * timing.accepted_factor,
        highest_s=None if fastest_s is None else fastest_s / timing.too_slow_factor,
        stopped=fastest_s is not None and fastest_s >= stop_s,
        derived=derived,
    )
