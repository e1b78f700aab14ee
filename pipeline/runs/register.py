"""Enters a new run in the store, and checks that an old one can go on."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

from pipeline.model.errors import UserError
from pipeline.model.solver import Solver
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.programs.submission import Submission
from pipeline.runs.origins import Commits, place_of
from pipeline.settings.config import CompareTable
from pipeline.store import solvers
from pipeline.store.database import Store
from pipeline.store.runs import add_run
from pipeline.store.solvers import ProblemRow, SolverRow
from pipeline.triage import expectations
from reports.measures import MEASURES, Thresholds

TIMING_CPU_S = 30.0
"""The time limit of a package until its submissions have given it one."""


@dataclass(slots=True)
class PlannedSolver:
    """One solver on one problem, in this run."""

    problem: PlannedProblem
    submission: Submission
    """Without its expectations, if the run does not heed them."""
    solver: Solver
    runs: bool = True
    """False once it is known that it does not build, or that its problem is broken."""

    @property
    def id(self) -> int:
        return self.solver.id


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def thresholds(table: CompareTable, for_all: float | None, gate: tuple[str, ...]) -> Thresholds:
    """The configured thresholds, overridden by the flags `--threshold` and `--gate`."""
    shares = {name: getattr(table, name) if for_all is None else for_all for name in MEASURES}
    chosen = Thresholds({name: share for name, share in shares.items() if share is not None})
    min_cpu_s = chosen.min_cpu_s if table.min_cpu is None else table.min_cpu
    return replace(chosen, min_cpu_s=min_cpu_s, gate=gate or table.gate or chosen.gate)


def across_runs(table: CompareTable, for_all: float | None, gate: tuple[str, ...]) -> Thresholds:
    """A busier machine looks like a slower solver, so time and memory gate only on request."""
    steady = tuple(name for name, measure in MEASURES.items() if not measure.of_the_machine)
    return replace(thresholds(table, for_all, gate or table.gate or steady), side_by_side=False)


def register(store: Store, plan: RunPlan, run_id: str) -> None:
    """Keeps all that a report or a replay needs: its settings, problems and sources."""
    request = plan.request
    chosen = thresholds(plan.config.values.compare, request.threshold, request.gate)
    commits = Commits()
    origins = {
        (problem.name, each.name): commits.of(place_of(plan, problem, each.name))
        for problem in plan.problems
        for each in problem.submissions
    }
    with store.transaction():
        add_run(store, request, plan.title, run_id, replace(chosen, anytime=request.in_rounds))
        for problem in plan.problems:
            loaded, digest = problem.loaded, problem.loaded.definition.digest
            row = ProblemRow(
                name=loaded.name,
                argument=loaded.argument,
                identity=loaded.identity,
                digest=digest,
                recipes=loaded.definition.recipes,
                plan_digest=problem.fixed.digest,
                score=loaded.score or "",
            )
            solvers.add_problem(store, run_id, row, loaded.groups)
            for submission in problem.submissions:
                commit, dirty = origins[problem.name, submission.name]
                solvers.add_solver(
                    store,
                    run_id,
                    problem.name,
                    plan.solver(0, problem, submission, problem.limits.cpu_s or TIMING_CPU_S),
                    submission.source.to_bytes() if submission.source else None,
                    language=submission.language,
                    student=submission.student,
                    site=submission.account.site,
                    student_id=submission.account.id,
                    in_class=submission.in_class,
                    marked=plan.gives_marks,
                    unused_files=json.dumps(submission.unused_files),
                    late=submission.account.late,
                    expected=expectations.in_words(submission),
                    git_commit=commit,
                    dirty=dirty,
                    should_fail=expectations.should_fail(submission),
                )


def match_stored(store: Store, plan: RunPlan, run_id: str) -> list[PlannedSolver]:
    """Matches the plan with the stored run. Refuses if results would not be comparable."""
    problems = solvers.problems_of(store, run_id)
    stored = {(row.problem, row.name): row for row in solvers.solvers_of(store, run_id)}
    matched, changes = [], []
    for problem in plan.problems:
        then = problems.get(problem.name)
        rules = problem.loaded.definition.digest, problem.loaded.score or ""
        cases = problem.fixed.digest, problem.loaded.definition.recipes
        if then and (then.digest, then.score) != rules:
            changes.append(f"the problem {problem.name} has changed")
        elif (
            then
            and (then.plan_digest, then.recipes) != cases
            and not _hunts_by_draft(plan, problem)
        ):
            changes.append(f"the cases of {problem.name} have changed")
        cpu_s = problem.limits.cpu_s or (then and then.derived_cpu_s) or TIMING_CPU_S
        for submission in problem.submissions:
            if row := stored.pop((problem.name, submission.name), None):
                if row.state == "not run" and not row.digest and submission.source:
                    why = "its language was not configured when the run began"
                    submission = replace(submission, source=None, unsupported=why)
                solver = plan.solver(row.id, problem, submission, cpu_s)
                heeded = submission
                if not plan.request.policy.heeds_expectations:
                    heeded = replace(submission, expectations=(), points=None)
                matched.append(PlannedSolver(problem, heeded, solver))
                changes += _changes(row, solver)
            else:
                changes.append(f"the solver {submission.name} is new")
    changes += [f"the solver {name} is gone" for _, name in stored]
    if changes:
        raise UserError(
            f"cannot resume {run_id}: {'; '.join(changes[:5])}. Undo that, or start a new run"
        )
    return matched


def _hunts_by_draft(plan: RunPlan, problem: PlannedProblem) -> bool:
    """Such a run may have been stopped before its format was drafted, and has no fixed plan."""
    format = problem.loaded.definition.format
    return (
        plan.request.drafts
        and not len(problem.fixed)
        and bool(problem.undrafted or (format and format.drafted))
    )


def _changes(row: SolverRow, solver: Solver) -> Iterator[str]:
    if row.digest != solver.source_hash:
        yield f"the solver {solver.name} has changed"
    for limit, now in asdict(solver.limits).items():
        if (then := getattr(row.limits, limit)) != now:
            what, unit = limit.split("_")
            yield f"the {what} limit of {solver.name} was {then:g} {unit}, and is {now:g}"
            return
