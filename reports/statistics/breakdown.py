"""A leaderboard for each range of each of the input's parameters."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reports.statistics.betting import Values
from reports.statistics.shares import Shares, is_behind
from reports.wording import figure

_MOST_PARAMETERS = 12
_MOST_BANDS = 5
_CASES_IN_A_BAND = 10


@dataclass(frozen=True, slots=True)
class Band:
    """The cases in which a parameter lies from `low` to `high`."""

    label: str
    low: float
    high: float
    cases: int
    relative_scores: Mapping[str, float]
    """By version, the best first, of those that ran all these cases."""
    failed: Mapping[str, int]
    """How many of these cases each of them failed. Fewer come first, whatever the scores."""
    sure: bool
    """Each of the others failed more, or is really behind the first."""
    tied: bool
    """The second has as many failures and the same relative score."""


@dataclass(frozen=True, slots=True)
class Breakdown:
    parameter: str
    bands: Sequence[Band]


def breakdowns(table: Shares, parameters: Mapping[str, Mapping[str, float]]) -> list[Breakdown]:
    """For each parameter that varies. Those that change the versions' scores most come first."""
    of_cases = [parameters.get(case, {}) for case in table.cases]
    columns = {
        name: np.array([each.get(name, math.nan) for each in of_cases])
        for name in dict.fromkeys(name for each in of_cases for name in each)
    }
    cut = [(name, tops) for name, values in columns.items() if len(tops := _tops(values)) > 1]
    looks = sum(len(tops) for _, tops in cut[:_MOST_PARAMETERS])
    found = []
    for name, tops in cut[:_MOST_PARAMETERS]:
        values, bands = columns[name], []
        for below, top in zip([-math.inf, *tops], tops, strict=False):
            rows = (below < values) & (values <= top)
            bands.append(_band(table, rows, values[rows], looks))
        found.append(Breakdown(name, bands))
    telling = [each for each in found if table.solvers[1:] or _sway(each)]
    return sorted(telling, key=_sway, reverse=True)


def _tops(values: Values) -> list[float]:
    """The upper ends of the bands: each value if there are few, or else even shares of cases."""
    values = values[np.isfinite(values)]
    if len(distinct := np.unique(values)) <= _MOST_BANDS:
        return list(distinct)
    bands = min(max(len(values) // _CASES_IN_A_BAND, 2), _MOST_BANDS - 1)
    tops = np.unique(np.quantile(values, np.arange(1, bands + 1) / bands, method="lower"))
    return list(tops if len(tops) > 1 else distinct[-2:])


def _band(table: Shares, rows: NDArray[np.bool_], values: Values, looks: int) -> Band:
    shares, failed = table.shares[rows], table.failed[rows].sum(axis=0)
    means = shares.mean(axis=0)
    merits = {at: (failed[at], -round(means[at], 12)) for at in np.flatnonzero(np.isfinite(means))}
    first, *others = order = sorted(merits, key=merits.__getitem__)
    low, high, versions = float(values.min()), float(values.max()), len(table.solvers)
    behind = (
        failed[at] > failed[first] or is_behind(shares[:, at], shares[:, first], versions, looks)
        for at in others
    )
    return Band(
        figure(low) if low == high else f"{figure(low)} to {figure(high)}",
        low,
        high,
        len(values),
        {table.solvers[at].name: float(means[at]) for at in order},
        {table.solvers[at].name: int(failed[at]) for at in order},
        sure=bool(others) and all(behind),
        tied=bool(others and merits[others[0]] == merits[first]),
    )


def _sway(breakdown: Breakdown) -> float:
    """The most that one version's relative score differs between the bands."""
    scores = [band.relative_scores for band in breakdown.bands]
    everywhere = [name for name in scores[0] if all(name in each for each in scores)]
    return max(float(np.ptp([each[name] for each in scores])) for name in everywhere)
