"""The one table of a suite's comparison: a row for each solver that has changed."""

from collections.abc import Sequence
from typing import NamedTuple

from reports.model import Run, SolverOutcome, StoredSolver
from reports.statistics.comparison import Comparison
from reports.wording import counted


class ChangedSolver(NamedTuple):
    problem: str
    name: str
    cases: int
    cpu_ratio: float | None
    memory_ratio: float | None
    """New over old, where there is an old version and enough cases to tell."""
    result: str
    regressed: bool
    still_fails: bool = False


def changed_solvers(run: Run, comparisons: Sequence[Comparison]) -> list[ChangedSolver]:
    """Those that regressed come first."""
    by_problem = {each.problem: each for each in comparisons}
    newest = {each.problem: each for each in run.solvers}
    rows = [_row(each, by_problem.get(problem), run) for problem, each in newest.items()]
    return sorted(rows, key=lambda row: not row.regressed)


def conclusion_of(rows: Sequence[ChangedSolver], run: Run) -> str:
    solvers = counted(len(rows), "changed solver")
    if regressed := sum(row.regressed for row in rows):
        return f"Regressed since {run.base}: {regressed:,} of {solvers}"
    if run.exit_code or run.status == "interrupted":
        return "Not everything could be judged"
    if not rows:
        return f"No solver has changed since {run.base}"
    failing = sum(row.still_fails for row in rows)
    but = f"; {failing:,} still failing" if failing else ""
    return f"No regression since {run.base} in {solvers}{but}"


def _row(new: StoredSolver, comparison: Comparison | None, run: Run) -> ChangedSolver:
    if new.state == "CE":
        return ChangedSolver(new.problem, new.name, 0, None, None, "Does not compile", True)
    if comparison is None:
        had_old = sum(each.problem == new.problem for each in run.solvers) > 1
        why = "The old version does not compile" if had_old else "New"
        cases, failed = sum(new.counts.values()), new.outcome is SolverOutcome.FAILED
        return ChangedSolver(
            new.problem, new.name, cases, None, None, f"{why}: {new.outcome}", failed
        )
    cpu, memory = (comparison.measured[name].overall.ratio for name in ("cpu", "memory"))
    result = comparison.conclusion
    if comparison.still_broken:
        result += f"; {counted(len(comparison.still_broken), 'case')} still failing"
    standing = comparison.regressed, bool(comparison.still_broken)
    return ChangedSolver(new.problem, new.name, comparison.common, cpu, memory, result, *standing)
