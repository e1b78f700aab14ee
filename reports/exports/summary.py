"""A run in brief: the table of summary.csv and the object of summary.json."""

from dataclasses import asdict
from typing import Any

from reports.model import VERDICTS, Failure, Run
from reports.overview import Overview
from reports.proof import proofs_of
from reports.statistics.summaries import SolverSummary, ranked

SUMMARY_COLUMNS = (
    *("run", "problem", "solver", "solver_hash", "language", "state", "outcome", "verdict"),
    *("expected", "cases", *VERDICTS, "tried", "left_out", "total_moves", "mean_moves"),
    *("max_bound_share", "mean_cpu_s", "max_cpu_s", "cpu_limit_s", "max_memory_mib"),
    *("memory_limit_mib", "points", "complaint", "mean_score", "relative_score", "disputed"),
    *("accepted", "rank"),
)

_RUN_FIELDS = (
    "command title command_line started elapsed_s status exit_code seed fail_on commit dirty"
)
_FAILURE_FIELDS = (
    "id problem solver verdict reason message count case family size original_size move line "
    "hint sanitizer doubt known replay_command other_solver"
)


def summary_rows(overview: Overview) -> list[dict[str, Any]]:
    run, summaries = overview.run, overview.summaries
    scored = {problem.name for problem in run.problems if problem.groups}
    ranks = {each.solver.name: rank for rank, each in ranked(summaries)} if run.graded else {}
    return [_row(run, s, s.solver.problem in scored, ranks.get(s.solver.name)) for s in summaries]


def brief_object(overview: Overview) -> dict[str, Any]:
    """Which run it is, how it ended, and its counts."""
    run = overview.run
    return {
        "run": run.id,
        **{name: getattr(run, name) for name in _RUN_FIELDS.split()},
        "outcome": overview.outcome,
        "headline": overview.headline,
        "cases": len(run.results),
        "tried": overview.cases,
        "accepted": overview.accepted,
        "verdicts": overview.verdicts,
        "disputed": overview.disputed,
    }


def summary_object(overview: Overview) -> dict[str, Any]:
    """What summary.json holds and `--json` prints. A missing figure is None."""
    run = overview.run
    return {
        **brief_object(overview),
        "labels": list(run.labels),
        "machine": dict(run.machine),
        "solvers": summary_rows(overview),
        # Apart, since scripts take a failure that is neither known nor expected for a new one.
        "failures": [_failure(each) for each in overview.failures if not each.disputed],
        "disputed_failures": [_failure(each) for each in overview.disputed_failures],
        "efforts": [asdict(effort) for effort in run.efforts],
        "proofs": [proof.as_json() for proof in proofs_of(overview)],
        "errors": list(run.errors),
        "notes": list(run.notes),
        "coverage": list(run.coverage),
        "limits": list(run.limits),
        "caveats": list(run.caveats),
        **({"leaderboard": overview.leaderboard.as_json()} if overview.leaderboard else {}),
        **({"comparison": overview.comparison.as_json()} if overview.comparison else {}),
        **(_of_suite_comparison(overview) if run.base else {}),
    }


def _of_suite_comparison(overview: Overview) -> dict[str, Any]:
    return {
        "base": overview.run.base,
        "changed": [each._asdict() for each in overview.changed],
        "comparisons": [each.as_json() for each in overview.comparisons],
    }


def _failure(failure: Failure) -> dict[str, Any]:
    own = {name: getattr(failure, name) for name in _FAILURE_FIELDS.split()}
    return own | {"expected": failure.excused, "triage": list(map(asdict, failure.triage))}


def _row(run: Run, summary: SolverSummary, scored: bool, rank: int | None) -> dict[str, Any]:
    solver = summary.solver
    own = {
        "run": run.id,
        "solver": solver.name,
        "solver_hash": solver.hash,
        "points": summary.points if scored and not solver.unchecked else None,
        "rank": rank,
        **summary.counts,
    }
    row = {
        name: own[name]
        if name in own
        else getattr(solver if hasattr(solver, name) else summary, name)
        for name in SUMMARY_COLUMNS
    }
    rounded = {name: round(v, 6) if isinstance(v, float) else v for name, v in row.items()}
    return rounded | {"mean_score": solver.mean_score}  # A real score may be of any size.
