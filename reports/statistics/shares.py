"""Each version's figure on each case as a share of the best known, and who is really ahead."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reports.model import DISPUTED, Run, StoredProblem, StoredSolver
from reports.statistics.betting import Values, is_above

RISK = 0.05
"""The chance that any of several equal versions is called behind, or is dropped."""


@dataclass(frozen=True, slots=True)
class Shares:
    """The arrays have a row for each of `cases` and a column for each of `solvers`."""

    measure: str
    """"score" or "moves"."""
    higher_is_better: bool
    solvers: list[StoredSolver]
    cases: list[str]
    best: Values
    """The best figure of each case, over all stored runs."""
    figures: Values
    """NaN where the answer was not accepted, if only in one repeat."""
    shares: Values
    """0 for a failed case, and NaN for one that a dropped version did not run."""
    disputed: int
    """How many cases were left out because a failure on them is disputed."""

    @property
    def failed(self) -> NDArray[np.bool_]:
        return np.isfinite(self.shares) & np.isnan(self.figures)


def share_of_best(figures: Values, best: Values) -> Values:
    """From 0 to 1: the one that is nearer to zero over the other, if both have one sign."""
    sizes = abs(figures), abs(best)
    with np.errstate(invalid="ignore"):
        ratios = np.minimum(*sizes) / np.maximum(*sizes)
    return np.where(figures == best, 1.0, np.where(np.sign(figures) == np.sign(best), ratios, 0.0))


def shares_of(run: Run, problem: StoredProblem) -> Shares | None:
    """Over the cases that every version still in the run has been judged on, if any has a figure.

    A case is left out for all if it is disputed, or the judge failed on it, or accepted an answer
    with no figure.
    """
    solvers = [s for s in run.solvers if s.problem == problem.name and s.state != "not run"]
    measure = problem.ranked_by
    if not measure or not solvers:
        return None
    rows = run.results[(run.results["problem"] == problem.name) & run.results["fixed"]]
    rows = rows[rows["verdict"] != "CE"]
    accepted = rows["verdict"] == "AC"
    rows = rows.assign(figure=rows[measure].astype(float).where(accepted))
    unfair = rows["case"][(rows["verdict"] == "JE") | (accepted & rows["figure"].isna())]
    disputed = rows["case"][rows["doubt"] == DISPUTED]
    rows = rows[~rows["case"].isin(unfair) & ~rows["case"].isin(disputed)]
    if not rows["figure"].count():
        return None

    higher = problem.score == "max"
    own_best = rows.groupby("case", sort=False)["figure"].agg("max" if higher else "min")
    known = own_best.index.map(lambda case: problem.best_known.get(case, math.nan)).astype(float)
    own_best[:] = (np.fmax if higher else np.fmin)(own_best.to_numpy(), known.to_numpy())
    best = rows["case"].map(own_best).to_numpy(float)
    rows = rows.assign(share=share_of_best(rows["figure"].to_numpy(), best))
    repeats = rows.groupby(["case", "solver"], sort=False)
    means = repeats[["figure", "share"]].mean()
    means["figure"] = means["figure"].where(repeats["figure"].count() == repeats.size())
    figures, shares = (
        means[column].unstack().reindex(own_best.index, columns=[s.name for s in solvers])
        for column in ("figure", "share")
    )
    # What it did not run is its own loss if it did not build, or declares other sizes.
    absent = [each.name for each in solvers if each.state == "CE" or each.left_out]
    shares[absent] = shares[absent].fillna(0)
    whole = shares[[each.name for each in solvers if not each.dropped]].notna().all(axis=1)
    if not whole.any():
        return None
    return Shares(
        measure,
        higher,
        solvers,
        list(own_best.index[whole]),
        own_best[whole].to_numpy(float),
        figures[whole].to_numpy(float),
        shares[whole].to_numpy(float),
        disputed.nunique(),
    )


def is_behind(own: Values, leader: Values, versions: int, looks: int = 1) -> bool:
    """Whether `own` is surely behind, by the paired differences on the cases that both ran.

    The leader is chosen from the same figures, so the risk is shared among all pairs of
    `versions`, and among `looks` such comparisons.
    """
    gaps = (leader - own)[np.isfinite(leader - own)]
    return is_above(gaps, 0, floor=-1, risk=RISK / (versions * (versions - 1) * looks))


def clear_losers(table: Shares) -> list[str]:
    """The versions still in the run that are behind another, however often this is asked.

    Failures come first in the ranking, so nobody loses to a version that fails more.
    """
    left = [at for at, each in enumerate(table.solvers) if each.state == "ran" and not each.dropped]
    columns, failed = table.shares.T, table.failed.sum(axis=0)
    return [
        table.solvers[at].name
        for at in left
        if any(
            is_behind(columns[at], columns[other], len(columns))
            for other in left
            if other != at and failed[other] <= failed[at]
        )
    ]
