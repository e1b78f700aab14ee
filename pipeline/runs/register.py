"""Enters a new run in the store, and checks that an old one can go on."""

from __future__ import annotations

import json
import os
import platform
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pipeline import __version__
from pipeline.files.text import read_file
from pipeline.model.errors import UserError
from pipeline.model.solver import Solver
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.programs.submission import Submission
from pipeline.runs import expectations
from pipeline.settings.config import CompareTable
from pipeline.store.database import Row, Store
from reports.model import Thresholds

TIMING_CPU_S = 30.0
"""The time limit of a package until its submissions have given it one."""


@dataclass(slots=True)
class PlannedSolver:
    """One solver on one problem, in this run."""

    part: PlannedProblem
    submission: Submission
    solver: Solver
    runs: bool = True
    """False once it is known that it does not build, or that its problem is broken."""


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def jobs_of(plan: RunPlan) -> int:
    return plan.request.flags.jobs or plan.config.values.jobs or len(os.sched_getaffinity(0))


def thresholds(table: CompareTable, for_all: float | None, gate: tuple[str, ...]) -> Thresholds:
    """The configured ones, under the flags `--threshold` and `--gate`."""
    chosen: dict[str, Any] = {"moves": table.moves, "cpu": table.cpu, "memory": table.memory}
    if for_all is not None:
        chosen = dict.fromkeys(chosen, for_all)
    chosen |= {"min_cpu_s": table.min_cpu, "gate": gate or table.gate or None}
    return Thresholds(**{name: value for name, value in chosen.items() if value is not None})


def register(store: Store, plan: RunPlan, run_id: str) -> None:
    """Keeps all that a report or a replay needs: settings, sources, tests and the machine."""
    with store.transaction():
        run = {
            "id": run_id,
            "command": plan.request.command,
            "title": plan.title,
            "request": plan.request.to_json(),
            "thresholds": json.dumps(
                asdict(
                    thresholds(
                        plan.config.values.compare, plan.request.threshold, plan.request.gate
                    )
                )
            ),
            "machine": json.dumps(describe_machine(plan)),
            "started": datetime.now(UTC).isoformat(timespec="seconds"),
        }
        store.insert("runs", run)
        for part in plan.parts:
            store.insert("problems", {"run": run_id, **_problem_columns(part)})
            for submission in part.submissions:
                solver = plan.solver(0, part, submission, part.limits.cpu_s or TIMING_CPU_S)
                submission, source = submission, submission.source
                columns = {
                    "run": run_id,
                    "problem": part.name,
                    "name": submission.name,
                    "hash": solver.source_hash,
                    "source_hash": store.put(source.to_bytes() if source else None),
                    "language": source.language.name if source else "",
                    "student": submission.student,
                    "expected": expectations.in_words(submission),
                    "should_fail": expectations.should_fail(submission),
                }
                store.insert("solvers", columns | limit_columns(solver))


def store_files(store: Store, part: PlannedProblem) -> None:
    for digest, path in part.files.paths.items():
        if not store.has(digest):
            with store.transaction():
                if store.put(read_file(path)) != digest:
                    raise UserError(f"{path} changed while it was being read; run again")


def limit_columns(solver: Solver) -> dict[str, float]:
    return {
        "cpu_limit_s": solver.limits.cpu_s,
        "wall_limit_s": solver.limits.wall_s,
        "memory_limit_mib": solver.limits.memory_mib,
        "output_limit_mib": solver.limits.output_mib,
    }


def take_seats(store: Store, plan: RunPlan, run_id: str) -> list[PlannedSolver]:
    """Matches the plan with the stored run. Refuses if results would not be comparable."""
    problems = {
        row["name"]: row for row in store.rows("SELECT * FROM problems WHERE run = ?", run_id)
    }
    rows = store.rows("SELECT * FROM solvers WHERE run = ? ORDER BY id", run_id)
    stored = {(row["problem"], row["name"]): row for row in rows}
    seats, changes = [], []
    for part in plan.parts:
        problem = problems.get(part.name)
        if problem and problem["digest"] != part.loaded.definition.digest:
            changes.append(f"the problem {part.name} has changed")
        elif problem and problem["plan_digest"] != part.fixed.digest:
            changes.append(f"the cases of {part.name} have changed")
        cpu_s = part.limits.cpu_s or (problem and problem["derived_cpu_s"]) or TIMING_CPU_S
        for submission in part.submissions:
            if row := stored.pop((part.name, submission.name), None):
                seats.append(
                    PlannedSolver(part, submission, plan.solver(row["id"], part, submission, cpu_s))
                )
                changes += _changes(row, seats[-1].solver)
            else:
                changes.append(f"the solver {submission.name} is new")
    changes += [f"the solver {name} is gone" for _, name in stored]
    if changes:
        raise UserError(
            f"cannot resume {run_id}: {'; '.join(changes[:5])}. Undo that, or start a new run"
        )
    return seats


def _changes(row: Row, solver: Solver) -> Iterator[str]:
    if row["hash"] != solver.source_hash:
        yield f"the solver {solver.name} has changed"
    for column, now in limit_columns(solver).items():
        if row[column] != now:
            what, _, unit = column.partition("_limit_")
            yield f"the {what} limit of {solver.name} was {row[column]:g} {unit}, and is {now:g}"
            return


def _problem_columns(part: PlannedProblem) -> dict[str, str]:
    kit = part.loaded
    return {
        "name": part.name,
        "argument": part.loaded.argument,
        "identity": part.loaded.identity,
        "digest": kit.definition.digest,
        "plan_digest": part.fixed.digest,
        "groups": json.dumps({name: group.points for name, group in kit.groups.items()}),
    }


def describe_machine(plan: RunPlan) -> dict[str, str]:
    scheduler, overall = plan.scheduler, plan.multiplier()
    own = {name: plan.multiplier(name) for name in plan.config.values.languages}
    multipliers = [
        f"{overall:g}",
        *(f"{name} {own[name]:g}" for name in own if own[name] != overall),
    ]
    return {
        "Host": platform.node(),
        "Processor": _processor(),
        "Workers": f"Dask at {scheduler}" if scheduler else str(jobs_of(plan)),
        "System": f"{platform.system()} {platform.release()}",
        "Python": platform.python_version(),
        "hardcase": __version__,
        "Isolation": "each host's own" if scheduler else plan.isolation.description,
        "Time multiplier": ", ".join(multipliers),
    }


def _processor() -> str:
    for line in Path("/proc/cpuinfo").read_text(errors="replace").splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()
