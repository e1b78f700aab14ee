"""The figures of each solver of a run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pandas import DataFrame

from reports.model import (
    DISPUTED,
    VERDICTS,
    Failure,
    Run,
    SolverOutcome,
    StoredSolver,
    counted_verdicts,
    is_unchecked,
)
from reports.outcomes import count_cases
from reports.statistics.leaderboard import Leaderboard
from reports.wording import counted


@dataclass(frozen=True, slots=True)
class SolverSummary:
    """One solver on one problem. A figure that no case gave is None."""

    solver: StoredSolver
    failures: Sequence[Failure]
    """Its failures that are not disputed."""
    disputed_failures: Sequence[Failure]
    rows: NDArray[np.intp]
    """Its positions in `Run.results`."""
    counts: Mapping[str, int]
    disputed: int
    """Its rows that `counts` leaves out."""
    tried: int
    """The cases that it ran: a search has no row for each, and a failed build has one."""
    accepted: int
    """How many of those got AC."""
    unchecked: int = 0
    """Its accepted cases that had no answer to be checked by."""
    total_moves: int | None = None
    mean_moves: float | None = None
    mean_cpu_s: float | None = None
    """These three are over the accepted cases of the fixed plan."""
    max_bound_share: float | None = None
    max_cpu_s: float | None = None
    max_memory_mib: float | None = None
    relative_score: float | None = None
    place: int = 0
    """Its rank in a leaderboard, where that says more than the tests that it passed."""
    minimised: bool = False
    """Its points are a package's score, of which less is better."""

    @property
    def outcome(self) -> SolverOutcome:
        return SolverOutcome(self.solver.outcome)

    @property
    def cases(self) -> int:
        return len(self.rows)

    @property
    def passed(self) -> int:
        return self.counts["AC"] - self.unchecked

    @property
    def verdict(self) -> str:
        """The first that applies to any of its cases, or else "not run"."""
        if self.solver.state != "ran":
            return self.solver.state
        seen = {v for v, n in self.counts.items() if n} | {f.verdict for f in self.failures}
        otherwise = "AC" if self.tried > self.disputed else "not run"
        return next((verdict for verdict in VERDICTS if verdict in seen), otherwise)

    @property
    def survived(self) -> bool:
        """It is known to be bad, and no case caught it."""
        caught = self.verdict != "AC" or not self.cases
        return self.solver.should_fail and not caught and self.outcome is SolverOutcome.FAILED

    @property
    def result(self) -> str:
        """Its verdict, unless that would mislead."""
        if self.verdict == "not run" and self.disputed:
            return DISPUTED
        if self.outcome is SolverOutcome.DISAGREES:
            return self.outcome
        return "survived" if self.survived else self.verdict

    @property
    def points(self) -> float:
        return sum(self.solver.points.values())

    @property
    def explanation(self) -> str:
        """What is wrong with it, or why it did not run."""
        if self.outcome is SolverOutcome.DISAGREES:
            return next(each.message for each in self.failures if each.is_disagreement)
        first = next((f"{f.verdict}: {f.message}" for f in self.failures if not f.expected), "")
        return self.solver.complaint or first or self.solver.detail or self.dispute

    @property
    def dispute(self) -> str:
        """How many of its cases are disputed, and the first reason. Empty if none is."""
        reasons = [reason for failure in self.disputed_failures for reason in failure.doubts]
        how_many = counted(self.disputed, "disputed case")
        return ": ".join([how_many, *reasons[:1]]) if self.disputed else ""


def summaries_of(run: Run, boards: Sequence[Leaderboard]) -> list[SolverSummary]:
    """In the order of `run.solvers`."""
    measures = _measures(run.results)
    groups = measures.groupby([run.results["problem"], run.results["solver"]], sort=False)
    positions: Mapping[Any, Any] = groups.indices
    sums, means, peaks = map(_by_solver, (groups.sum(min_count=1), groups.mean(), groups.max()))
    failures = defaultdict(list)
    for failure in run.failures:
        failures[failure.problem, failure.solver].append(failure)
    hunted: dict[tuple[str, str], int] = defaultdict(int)
    for effort in run.efforts:
        hunted[effort.problem, effort.solver] += effort.cases

    places = {(b.problem.name, each.solver): each for b in boards for each in b.ranking}
    competes = run.raced or run.of_versions
    by_place = {p.name for p in run.problems if (p.score or competes) and not p.groups}
    minimised = {
        p.name for p in run.problems if p.score == "min" and p.groups and not any(p.groups.values())
    }
    summaries = []
    for solver in run.solvers:
        key = solver.problem, solver.name
        total, mean, peak = sums.get(key, {}), means.get(key, {}), peaks.get(key, {})
        rows = positions.get(key, np.empty(0, np.intp))
        counts = {verdict: int(total.get(verdict, 0)) for verdict in VERDICTS}
        disputed = int(total.get(DISPUTED, 0))
        cases = count_cases(counts | {DISPUTED: disputed}, solver.planned, hunted[key])
        summaries.append(
            SolverSummary(
                solver,
                failures=[each for each in failures[key] if not each.disputed],
                disputed_failures=[each for each in failures[key] if each.disputed],
                rows=rows,
                counts=counts,
                disputed=disputed,
                tried=cases.total(),
                accepted=cases["AC"],
                unchecked=int(total.get("unchecked", 0)),
                total_moves=None if total.get("moves") is None else int(total["moves"]),
                mean_moves=mean.get("moves"),
                mean_cpu_s=mean.get("core_cpu_s"),
                max_bound_share=peak.get("bound_share"),
                max_cpu_s=peak.get("cpu_s"),
                max_memory_mib=peak.get("memory_mib"),
                relative_score=places[key].relative_score if key in places else None,
                place=places[key].rank if key in places and solver.problem in by_place else 0,
                minimised=solver.problem in minimised,
            )
        )
    return summaries


def _by_solver(figures: DataFrame) -> dict[Any, dict[str, Any]]:
    """Without what is missing."""
    names = list(figures.columns)
    return {
        key: {name: value for name, value in zip(names, row, strict=True) if not isnan(value)}
        for key, row in zip(figures.index, figures.to_numpy().tolist(), strict=True)
    }


def _measures(results: DataFrame) -> DataFrame:
    """For each row, a flag for each verdict, and the figures that it may contribute."""
    verdicts = counted_verdicts(results).to_numpy()
    flags = {verdict: verdicts == verdict for verdict in (*VERDICTS, DISPUTED)}
    core = results["fixed"].to_numpy() & flags["AC"]
    judged = ~(flags["JE"] | flags["CE"] | flags[DISPUTED])
    measured = judged & ~results["warm"].to_numpy()
    moves, bound, cpu_s, memory_mib = (
        floats(results, name) for name in ("moves", "bound", "cpu_s", "memory_mib")
    )
    figures = {
        "unchecked": is_unchecked(results).to_numpy(),
        "moves": np.where(core, moves, np.nan),
        "core_cpu_s": np.where(core & measured, cpu_s, np.nan),
        "bound_share": moves / np.where(judged & (bound > 0), bound, np.nan),
        "cpu_s": np.where(measured, cpu_s, np.nan),
        "memory_mib": np.where(measured, memory_mib, np.nan),
    }
    return DataFrame({**flags, **figures}, index=results.index, dtype=float)


def floats(results: DataFrame, column: str) -> NDArray[np.float64]:
    """A numeric column, with NaN for what is missing."""
    return results[column].to_numpy(dtype=np.float64, na_value=np.nan)


def ranked(summaries: Sequence[SolverSummary]) -> list[tuple[int, SolverSummary]]:
    """By points, then place or tests passed. Equals share a rank, and go by moves, then time."""

    def merit(summary: SolverSummary) -> tuple[float, int, int]:
        points = round(summary.points, 6)
        if summary.minimised:  # A rejected solver has no points at all, and comes last.
            points = -points if summary.solver.points else -np.inf
        if summary.place:
            return -points, summary.place - len(summaries) - 1, 0
        return -points, -summary.passed, -summary.unchecked

    order = sorted(
        summaries,
        key=lambda s: (merit(s), s.solver.state != "ran", s.total_moves or 0, s.mean_cpu_s or 0),
    )
    ranks: dict[tuple[float, int, int], int] = {}
    return [(ranks.setdefault(merit(s), place), s) for place, s in enumerate(order, 1)]
