"""The results of a run as arrays, and the tables of a page that are read from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reports.model import DISPUTED, VERDICTS, Failure, Run, counted_verdicts
from reports.outcomes import TONES, Tone, failure_tone
from reports.statistics.summaries import SolverSummary, floats
from reports.wording import mebibytes, seconds

MAX_CELLS = 6000
MAX_FAMILIES = 40
MAX_CALLS = 12
MAX_ALIKE = 15
MAX_ALIKE_ON_PAGE = 300


class Cases:
    """A position means the same row in every array. A figure that must not be shown is NaN."""

    def __init__(self, results: pd.DataFrame) -> None:
        self.name, self.family, self.failure = (
            results[column].to_numpy() for column in ("case", "family", "failure")
        )
        self.verdict = counted_verdicts(results).to_numpy()
        self.accepted = self.verdict == "AC"
        judged = (self.verdict != "JE") & (self.verdict != "CE") & (self.verdict != DISPUTED)
        self.warm = results["warm"].to_numpy()
        measured = judged & ~self.warm
        self.size, self.bound, self.lower_bound = (
            floats(results, column) for column in ("size", "bound", "lower_bound")
        )
        self.moves = np.where(judged, floats(results, "moves"), np.nan)
        self.score = np.where(judged, floats(results, "score"), np.nan)
        self.cpu_s, self.memory_mib = (
            np.where(measured, floats(results, column), np.nan)
            for column in ("cpu_s", "memory_mib")
        )
        bound = np.where(self.bound > 0, self.bound, np.nan)
        self.bound_share, self.lower_share = self.moves / bound, self.lower_bound / bound

    def has_slack(self, rows: NDArray[np.intp]) -> bool:
        """There is a bound, and a right answer need not meet it exactly."""
        return bool(np.any((self.bound[rows] > 0) & (self.lower_bound[rows] != self.bound[rows])))


@dataclass(frozen=True, slots=True)
class Cell:
    cases: int
    failed: Mapping[str, int]
    """By verdict, in order of precedence, and then the disputed ones."""
    examples: Mapping[str, str]
    """A case for each of those verdicts: one whose evidence was saved, or else the smallest."""
    tone: Tone


@dataclass(frozen=True, slots=True)
class Grid:
    families: Sequence[str]
    rows: Sequence[tuple[SolverSummary, Sequence[Cell]]]
    families_left_out: int


def grid_of(cases: Cases, summaries: Sequence[SolverSummary], solvers_on_page: int) -> Grid:
    """Verdicts by solver and family. Of too many families, those that fail most are kept."""
    tallies = []
    failures: Counter[str] = Counter()
    for summary in summaries:
        failed = summary.rows[~cases.accepted[summary.rows]]
        by_verdict = Counter(zip(cases.family[failed], cases.verdict[failed], strict=True))
        examples = _examples(cases, summary, failed)
        tallies.append((summary, Counter(cases.family[summary.rows]), by_verdict, examples))
        failures.update(cases.family[failed])
    families = {family for _, totals, _, _ in tallies for family in totals}
    most = max(3, min(MAX_FAMILIES, MAX_CELLS // solvers_on_page))
    kept = sorted(sorted(families, key=lambda family: (-failures[family], family))[:most])
    rows = []
    for summary, totals, bad, examples in tallies:
        counts = {f: {v: bad[f, v] for v in (*VERDICTS, DISPUTED) if bad[f, v]} for f in kept}
        tones = _tones(cases, summary)
        cells = [
            Cell(totals[f], n, {v: examples[f, v] for v in n}, tones.get(f, "good"))
            for f, n in counts.items()
        ]
        rows.append((summary, cells))
    return Grid(kept, rows, len(families) - len(kept))


def _tones(cases: Cases, summary: SolverSummary) -> dict[str, Tone]:
    """For each family in which it fails, the tone of the most urgent failure there."""
    failed = summary.rows[~cases.accepted[summary.rows]]
    tones = {f.id: failure_tone(f) for f in (*summary.failures, *summary.disputed_failures)}
    found = {
        (family, tones.get(failure, TONES[summary.outcome]))
        for family, failure in set(zip(cases.family[failed], cases.failure[failed], strict=True))
    }
    return dict(sorted(found, key=lambda each: (each[1] == "bad", each[1] == "warn")))


def _examples(
    cases: Cases, summary: SolverSummary, failed: NDArray[np.intp]
) -> dict[tuple[str, str], str]:
    """By family and verdict."""
    saved = {(each.id, each.case) for each in (*summary.failures, *summary.disputed_failures)}
    by_size = failed[np.argsort(cases.size[failed], kind="stable")].tolist()
    unsaved = {row: (cases.failure[row], cases.name[row]) not in saved for row in by_size}
    best_first = sorted(by_size, key=unsaved.__getitem__)
    return {(cases.family[r], cases.verdict[r]): cases.name[r] for r in reversed(best_first)}


@dataclass(frozen=True, slots=True)
class Call:
    """An accepted case, and how much of a limit it used."""

    solver: str
    case: str
    limit: str
    share: float
    used: str
    command: str


def closest_calls(run: Run, cases: Cases, summaries: Sequence[SolverSummary]) -> list[Call]:
    """The closest to each limit, for the solvers that are meant to pass."""
    summaries = [s for s in summaries if not s.solver.should_fail] or summaries
    each = 3 if len(summaries) == 1 else 1
    found: dict[str, list[tuple[float, int, str, str]]] = {}
    for summary in summaries:
        solver, rows = summary.solver, summary.rows[cases.accepted[summary.rows]]
        shares = {
            "moves": cases.bound_share[rows] if cases.has_slack(rows) else np.empty(0),
            "CPU time": cases.cpu_s[rows] / (solver.cpu_limit_s or np.nan),
            "memory": cases.memory_mib[rows] / (solver.memory_limit_mib or np.nan),
        }
        for limit, share in shares.items():
            best = np.argsort(-share, kind="stable")[: 1 if limit == "memory" else each]
            for at in best[np.isfinite(share[best])]:
                row = rows[at]
                used = {
                    "moves": f"{cases.moves[row]:,.0f} of {cases.bound[row]:,.0f}",
                    "CPU time": f"{seconds(cases.cpu_s[row])} of {seconds(solver.cpu_limit_s)}",
                    "memory": f"{cases.memory_mib[row]:,.0f} of "
                    + mebibytes(solver.memory_limit_mib),
                }[limit]
                found.setdefault(limit, []).append((float(share[at]), row, solver.name, used))
    calls = [
        Call(name, cases.name[row], limit, share, used, _input_command(run, row))
        for limit, candidates in found.items()
        for share, row, name, used in sorted(candidates, reverse=True)[: MAX_CALLS // 3]
    ]
    return sorted(calls, key=lambda call: -call.share)


@dataclass(frozen=True, slots=True)
class AlikeCase:
    """A case that fails in the same way as the one that its failure shows."""

    case: str
    message: str
    command: str


def alike_cases(run: Run, cases: Cases, failures: Sequence[Failure]) -> dict[str, list[AlikeCase]]:
    """For each failure by id, the smallest other case of each family in which it occurs."""
    shown = {failure.id: failure.case for failure in failures}
    most = min(MAX_ALIKE, MAX_ALIKE_ON_PAGE // max(1, len(shown)))
    failed = np.flatnonzero(~cases.accepted)
    found: dict[str, dict[str, int]] = {name: {} for name in shown}
    for row in failed[np.argsort(cases.size[failed], kind="stable")].tolist():
        name = cases.failure[row]
        if name in shown and len(found[name]) < most and cases.name[row] != shown[name]:
            found[name].setdefault(cases.family[row], row)
    messages = run.results["message"]
    return {
        name: [
            AlikeCase(cases.name[r], str(messages.iat[r]), _input_command(run, r))
            for r in rows.values()
        ]
        for name, rows in found.items()
    }


def _input_command(run: Run, row: int) -> str:
    values = run.results.iloc[row].items()
    return run.input_command({str(name): None if pd.isna(v) else v for name, v in values})
