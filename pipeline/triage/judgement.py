"""The one decision on how each solver did. The exit code and every report follow from it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pipeline.model.errors import Exit
from pipeline.model.records import Doubt
from pipeline.store import solvers
from pipeline.store.database import Store
from pipeline.store.frames import load_run
from pipeline.store.runs import get_run
from reports.model import Failure, FailureLabel, Run, SolverOutcome, StoredSolver

if TYPE_CHECKING:
    from reports.statistics.comparison import Comparison


def judge_stored(store: Store, run_id: str, code: Exit = Exit.OK) -> Exit:
    """Stores the judgement, and raises `code` to what the solvers have earned."""
    with store.transaction():
        solvers.tally(store, run_id)
        run = load_run(store, run_id, results=get_run(store, run_id).request.policy.paired)
        run, code = judge(load_run(store, run_id) if _has_choices(run) else run, code)
        solvers.save_judgement(store, run)
    return code


def judge(run: Run, code: Exit = Exit.OK) -> tuple[Run, Exit]:
    """The run with its outcomes and labels. Only a pair or a choice needs its `results`."""
    from reports.statistics.comparing import comparisons_of

    compared = {each.problem: each for each in comparisons_of(run)}
    failures = [replace(f, label=_label(f, compared.get(f.problem))) for f in run.failures]
    own = defaultdict(list)
    for failure in (each for each in failures if each.label != FailureLabel.DISPUTED):
        own[failure.problem, failure.solver].append(failure)
    searched = {(each.problem, each.solver) for each in run.efforts if each.cases}
    judged = [
        replace(each, outcome=_outcome(each, own[key], key in searched))
        for each in run.solvers
        for key in [(each.problem, each.name)]
    ]
    run = replace(run, solvers=judged, failures=failures)
    run = _with_passed_over(run) if _has_choices(run) else run
    # A change that mends a suite's build must be able to pass.
    mended = [old for old, _ in run.pairs if old.problem not in compared]
    counting = (each for each in run.solvers if each not in mended)
    code = max([code, *(_exit_code(each, run, each.problem in compared) for each in counting)])
    if code is Exit.OK and not all(each.common for each in compared.values()):
        code = Exit.OUR_FAULT
    elif code is Exit.OK and any(each.regressed for each in compared.values()):
        code = Exit.SOLVER_FAILED
    return run, code


def _has_choices(run: Run) -> bool:
    """Whether a student is marked by the best of several programs."""
    ids = [(each.site, each.student_id) for each in run.solvers if each.student_id]
    return run.graded and len(set(ids)) < len(ids)


def _with_passed_over(run: Run) -> Run:
    """A program that gives no mark fails nobody. The judge's errors on it still count."""
    from reports.classroom.marks import choices
    from reports.overview import overview_of

    settled = (each for each in choices(overview_of(run)) if not each.doubt)
    names = {name for choice in settled for name, _ in choice.passed_over}
    names -= {each.name for each in run.solvers if each.counts["JE"]}
    return replace(
        run,
        solvers=[
            replace(each, outcome=SolverOutcome.PASSED_OVER) if each.name in names else each
            for each in run.solvers
        ],
        failures=[
            replace(each, label=FailureLabel.PASSED_OVER)
            if each.solver in names and not each.disputed
            else each
            for each in run.failures
        ],
    )


def _label(failure: Failure, comparison: Comparison | None) -> FailureLabel:
    """In a comparison, only what the new version broke is news."""
    if failure.doubt == Doubt.DISPUTED:
        return FailureLabel.DISPUTED
    if comparison and failure.verdict != "JE":
        if failure.solver == comparison.old_name:
            return FailureLabel.OLD_VERSION
        if comparison.common:
            broke = any(change.new_failure == failure.id for change in comparison.new_failures)
            return FailureLabel.NEW if broke else FailureLabel.STILL_BROKEN
    if failure.expected:
        return FailureLabel.EXPECTED
    return FailureLabel.KNOWN if failure.known else FailureLabel.NEW


def _outcome(solver: StoredSolver, failures: Sequence[Failure], searched: bool) -> SolverOutcome:
    cases = sum(solver.counts.values())
    unexpected = [each for each in failures if not each.expected and each.verdict != "JE"]
    new = [each for each in unexpected if each.label == FailureLabel.NEW]
    if solver.unmet or new:
        is_blamed = solver.unmet or not all(each.is_disagreement for each in new)
        return SolverOutcome.FAILED if is_blamed else SolverOutcome.DISAGREES
    if solver.counts["JE"] or any(each.verdict == "JE" for each in failures):
        return SolverOutcome.JUDGE_ERROR
    if unexpected:
        return SolverOutcome.KNOWN
    if solver.state == "not run" or (solver.state == "ran" and not (cases or searched or failures)):
        return SolverOutcome.NOT_RUN
    failed = solver.state == "CE" or bool(failures) or solver.counts["AC"] < cases
    if solver.complaint or (failed and solver.expected == "AC" and not failures):
        return SolverOutcome.FAILED
    if failed:
        return SolverOutcome.EXPECTED
    return SolverOutcome.UNCHECKED if solver.unchecked else SolverOutcome.PASSED


def _exit_code(solver: StoredSolver, run: Run, is_compared: bool) -> Exit:
    if solver.counts["JE"] or (run.paired and solver.state == "not run"):
        return Exit.OUR_FAULT
    failing = [SolverOutcome.FAILED, SolverOutcome.DISAGREES]
    failing += [SolverOutcome.KNOWN] if run.fail_on == "any" else []
    excused = solver.outcome in (SolverOutcome.EXPECTED, SolverOutcome.PASSED_OVER)
    unbuilt = solver.state == "CE" and (run.paired or not excused)
    failed = unbuilt or (not is_compared and solver.outcome in failing)
    return Exit.SOLVER_FAILED if failed else Exit.OK
