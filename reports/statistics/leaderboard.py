"""Ranks the versions of a run by score or by moves, relative to the best known."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np

from reports.model import Run, StoredProblem
from reports.statistics.breakdown import Breakdown, breakdowns
from reports.statistics.margins import fixed_margin
from reports.statistics.ratios import MIN_PAIRS, Values
from reports.statistics.shares import RISK, Shares, is_behind, shares_of
from reports.wording import counted, listed

Gap = Literal["leader", "behind", "too close to call", "equal"]


@dataclass(frozen=True, slots=True)
class BoardPlace:
    """One version's line. `low` and `high` bound `relative_score` at 95%."""

    rank: int
    solver: str
    relative_score: float
    low: float | None
    high: float | None
    mean: float | None
    """Of its figures on the accepted cases."""
    cases: int
    failed: int
    wins: int
    """The cases on which no version of this run did better."""
    sole_wins: int
    gap: Gap
    dropped: bool


@dataclass(frozen=True, slots=True)
class Leaderboard:
    problem: StoredProblem
    table: Shares
    places: Sequence[BoardPlace]
    breakdowns: Sequence[Breakdown]

    @property
    def conclusion(self) -> str:
        leader, *others = self.places
        cases = counted(len(self.table.cases), "case")
        if not others and leader.relative_score == 1:
            return f"No stored run has beaten {leader.solver} on any of its {cases}"
        if not others:
            return f"{leader.solver} has {leader.relative_score:.2%} of the best known, on {cases}"
        leads = f"{leader.solver} leads by {self.table.measure} on {cases}"
        if close := [place.solver for place in others if place.gap != "behind"]:
            return f"{leads}, but is not surely ahead of {listed(close, 3)}"
        return f"{leads}, and is surely ahead of {'all others' if others[1:] else others[0].solver}"

    def as_json(self) -> dict[str, Any]:
        return {
            "problem": self.problem.name,
            "measure": self.table.measure,
            "cases": len(self.table.cases),
            "conclusion": self.conclusion,
            "places": [asdict(place) for place in self.places],
            "breakdowns": [asdict(each) for each in self.breakdowns],
        }


def leaderboards_of(run: Run) -> list[Leaderboard]:
    """One for each problem that has figures to rank by."""
    boards = []
    for problem in run.problems:
        if table := shares_of(run, problem):
            parts = breakdowns(table, problem.parameters, run.raced)
            boards.append(Leaderboard(problem, table, _places(table, run.raced), parts))
    return boards


def _places(table: Shares, raced: bool) -> list[BoardPlace]:
    """A dropped version ran fewer cases, so it comes after those that outlasted it."""
    columns = [column[np.isfinite(column)] for column in table.shares.T]
    merits = [
        (each.dropped, -len(own), -round(float(own.mean()) if len(own) else 0, 12))
        for each, own in zip(table.solvers, columns, strict=True)
    ]
    order = sorted(range(len(merits)), key=merits.__getitem__)
    signed = table.figures if table.higher_is_better else -table.figures
    won = signed == np.fmax.reduce(signed, axis=1, keepdims=True)
    alone = won & (won.sum(axis=1, keepdims=True) == 1)
    leader = table.shares[:, order[0]]

    def gap(at: int) -> Gap:
        own = table.shares[:, at]
        if at == order[0]:
            return "leader"
        if table.solvers[at].dropped or is_behind(own, leader, len(order), raced):
            return "behind"
        return "equal" if np.array_equal(own, leader) else "too close to call"

    places = []
    for at in order:
        own, figures = columns[at], table.figures[np.isfinite(table.figures[:, at]), at]
        places.append(
            BoardPlace(
                1 + sum(other < merits[at] for other in merits),
                table.solvers[at].name,
                -merits[at][2] + 0.0,
                *_interval(own),
                mean=float((figures / len(figures)).sum()) if len(figures) else None,
                cases=len(own),
                failed=len(own) - len(figures),
                wins=int(won[:, at].sum()),
                sole_wins=int(alone[:, at].sum()),
                gap=gap(at),
                dropped=table.solvers[at].dropped,
            )
        )
    return places


def _interval(shares: Values) -> tuple[float | None, float | None]:
    if len(shares) < MIN_PAIRS:
        return None, None
    mean = float(shares.mean())
    margin = fixed_margin(float(shares.var(ddof=1)), len(shares), RISK / 2)
    return max(0.0, mean - margin), min(1.0, mean + margin)
