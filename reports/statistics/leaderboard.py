"""Ranks the versions of a run by their failures, and then by score or by moves."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from reports.model import Run, StoredProblem
from reports.names import short_names
from reports.statistics.betting import Values, interval
from reports.statistics.breakdown import Breakdown, breakdowns
from reports.statistics.ratios import MIN_PAIRS
from reports.statistics.shares import RISK, Shares, is_behind, shares_of
from reports.wording import counted, listed

Gap = Literal["leader", "tie", "too close to call", "behind", "failed more"]


@dataclass(frozen=True, slots=True)
class Rank:
    rank: int
    solver: str
    relative_score: float


@dataclass(frozen=True, slots=True)
class BoardPlace(Rank):
    """One version's line. `low` and `high` bound `relative_score` at 95%."""

    short_name: str
    low: float | None
    high: float | None
    mean: float | None
    """The mean of its figures. None if it failed a case, since the rest may be the easy ones."""
    cases: int
    failed: int
    wins: int
    """The cases on which no version of this run did better."""
    sole_wins: int
    gap: Gap
    dropped: bool


@dataclass(frozen=True)
class Leaderboard:
    """Intervals take time, so they wait until somebody shows them."""

    problem: StoredProblem
    table: Shares

    @cached_property
    def ranking(self) -> list[Rank]:
        return _ranking(self.table)

    @cached_property
    def places(self) -> list[BoardPlace]:
        return _places(self.table, self.ranking)

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        return breakdowns(self.table, self.problem.parameters)

    @property
    def conclusion(self) -> str:
        if disputed := self.table.disputed:
            return f"{self._finding}; {counted(disputed, 'disputed case')} left out"
        return self._finding

    @property
    def _finding(self) -> str:
        best, cases = self.places[0], counted(len(self.table.cases), "case")
        if self.places[1:]:
            return "; ".join(filter(None, (self._lead, self._failures)))
        if best.failed:
            return self._failures
        if best.relative_score == 1:
            return f"No stored run has beaten {best.solver} on any of its {cases}"
        return f"{best.solver} has {best.relative_score:.2%} of the best known, on {cases}"

    @property
    def _lead(self) -> str:
        best = self.places[0]
        tied, close, behind, failing = (
            [place.short_name for place in self.places if place.gap == gap]
            for gap in ("tie", "too close to call", "behind", "failed more")
        )
        cases = counted(best.cases, "case")
        if tied:
            who = " and ".join(tied) if len(tied) == 2 else f"{len(tied):,} versions"
            return f"{who} tie by {self.table.measure} on {cases}"
        if not close and not behind:
            return f"{best.short_name} leads with the fewest failures on {cases}"
        leads = f"{best.short_name} leads by {self.table.measure} on {cases}"
        if close:
            return f"{leads}, but is not surely ahead of {listed(close, 3)}"
        rest = "all others" if behind[1:] and not failing else listed(behind, 3)
        return f"{leads}, and is surely ahead of {rest}"

    @property
    def _failures(self) -> str:
        failing = [place for place in self.places if place.failed]
        if not failing:
            return ""
        first = failing[0]
        if not failing[1:]:
            return f"{first.short_name} failed {first.failed:,} of {counted(first.cases, 'case')}"
        return f"{len(failing):,} of {len(self.places):,} versions failed some cases"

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
    return [
        Leaderboard(problem, table)
        for problem in run.problems
        if (table := shares_of(run, problem))
    ]


def _ranking(table: Shares) -> list[Rank]:
    """A dropped version ran fewer cases, so it comes after equally sound ones that outlasted it."""
    columns = [column[np.isfinite(column)] for column in table.shares.T]
    scores = [round(float(own.mean()), 12) if len(own) else 0.0 for own in columns]
    merits = [
        (failing, each.dropped, -len(own), -score)
        for failing, each, own, score in zip(
            _failure_rates(table), table.solvers, columns, scores, strict=True
        )
    ]
    ranks = [
        Rank(1 + sum(other < merit for other in merits), each.name, score)
        for each, merit, score in zip(table.solvers, merits, scores, strict=True)
    ]
    return sorted(ranks, key=lambda each: each.rank)


def _places(table: Shares, ranking: Sequence[Rank]) -> list[BoardPlace]:
    column_of = {each.name: at for at, each in enumerate(table.solvers)}
    signed = table.figures if table.higher_is_better else -table.figures
    won = signed == np.fmax.reduce(signed, axis=1, keepdims=True)
    alone = won & (won.sum(axis=1, keepdims=True) == 1)
    first = column_of[ranking[0].solver]

    rates, names = _failure_rates(table), short_names(column_of)
    is_tie = sum(each.rank == 1 for each in ranking) > 1

    def gap(at: int, rank: int) -> Gap:
        if rank == 1:
            return "tie" if is_tie else "leader"
        if rates[at] > rates[first]:
            return "failed more"
        own, leader = table.shares[:, at], table.shares[:, first]
        behind = table.solvers[at].dropped or is_behind(own, leader, len(ranking))
        return "behind" if behind else "too close to call"

    places = []
    for each in ranking:
        at = column_of[each.solver]
        own, figures = (t[np.isfinite(t[:, at]), at] for t in (table.shares, table.figures))
        places.append(
            BoardPlace(
                each.rank,
                each.solver,
                each.relative_score,
                names[each.solver],
                *_interval(own),
                mean=float((figures / len(figures)).sum())
                if len(figures) == len(own) > 0
                else None,
                cases=len(own),
                failed=len(own) - len(figures),
                wins=int(won[:, at].sum()),
                sole_wins=int(alone[:, at].sum()),
                gap=gap(at, each.rank),
                dropped=table.solvers[at].dropped,
            )
        )
    return places


def _failure_rates(table: Shares) -> list[float]:
    """The share of its cases that each version failed."""
    ran = np.isfinite(table.shares).sum(axis=0)
    return [float(rate) for rate in table.failed.sum(axis=0) / np.maximum(ran, 1)]


def _interval(shares: Values) -> tuple[float | None, float | None]:
    return interval(shares, 0.0, 1.0, RISK) if len(shares) >= MIN_PAIRS else (None, None)
