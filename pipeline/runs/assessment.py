"""Holds a run's stored results against what was expected and what its last run had."""

from collections.abc import Sequence

from pipeline.execution.machine import Machine
from pipeline.model.errors import Exit, JudgeError
from pipeline.model.notices import Level, Notice, fault, warning
from pipeline.model.records import Doubt, Record, Standing
from pipeline.model.verdict import CONTRADICTION, Symptom, Verdict
from pipeline.planning.run_plan import PlannedProblem
from pipeline.problems.testsets.pairing import LOOKED_FOR
from pipeline.runs.phases.skipping import early_stop
from pipeline.runs.refusals import note_refusals
from pipeline.runs.register import PlannedSolver
from pipeline.runs.scope import note_scope
from pipeline.runs.session import Session
from pipeline.settings.request import UNTIL_THE_DEADLINE
from pipeline.store import failures, results, solvers
from pipeline.store.checked import set_unchecked
from pipeline.triage import expectations, timing
from pipeline.triage.steps import UNDECIDED
from reports.wording import counted


def assess(session: Session, finished: bool) -> Exit:
    """Stores what `judgement` needs. The exit code is for the problems and their tests alone."""
    code = Exit.OK
    for notice in session.plan.notices:
        session.journal.add(notice)
        code = Exit.BAD_INPUT if notice.level is Level.ERROR else code
    for planned in session.solvers.values():
        _mark_failures(session, planned)
        unrun = _tests_unrun(session, planned) if finished else 0
        if cut_short := _cut_short(session, planned, unrun):
            session.journal.add(fault("no-time", f"{cut_short}; give the run more --time"))
            set_unchecked(session.store, planned.id)
            code = max(code, Exit.OUR_FAULT)
        try:
            points = None if unrun else _points(session, planned)
        except JudgeError as error:
            session.journal.add(fault("points", f"no points for {planned.solver.name}: {error}"))
            points, code = None, max(code, Exit.OUR_FAULT)
        _note_shortfall(session, planned, points, finished, whole=finished and not unrun)
        if finished and not cut_short:
            code = max(code, note_scope(session, planned))
    for problem in session.plan.problems:
        code = max(code, _assess_problem(session, problem, finished))
        if any(each.source and len(each.source.places) > 1 for each in problem.submissions):
            from pipeline.runs.shared_library import note_shared_library

            code = max(code, note_shared_library(session, problem))
    return code


def _cut_short(session: Session, planned: PlannedSolver, unrun: int) -> str:
    """Why the deadline has left a solver with no verdict, if it has."""
    name = planned.solver.name
    if unrun:
        return f"the time ran out with {counted(unrun, 'test')} of {name} not run"
    standings = {each.standing for each in results.failing(session.store, planned.id)}
    if _undecided(session, planned) and standings <= {Standing.DISPUTED}:
        return f"{name} ran over a time limit that is a guess, and no time was left to check that"
    return ""


def _undecided(session: Session, planned: PlannedSolver) -> int:
    return results.count_with_finding(session.store, planned.id, UNDECIDED)


def _tests_unrun(session: Session, planned: PlannedSolver) -> int:
    """Those that the deadline kept from a graded solver. A race for scores may end at any case."""
    problem, request = planned.problem, session.request
    race = problem.loaded.score and not problem.loaded.groups
    if race or not (session.ran_out and request.policy.graded and planned.runs):
        return 0
    plan, done = problem.fixed, set(results.positions_done(session.store, planned.id))
    stop = early_stop(session, planned) if request.stop_early else None
    lacking = (plan.case(at) for at in range(len(plan.listed) * plan.repeat) if at not in done)
    tests = {case.name for case in lacking if case.seed is None and not (stop and stop.skips(case))}
    return sum((problem.name, name) not in session.invalid for name in tests)


def _assess_problem(session: Session, problem: PlannedProblem, finished: bool) -> Exit:
    own = [each for each in session.solvers.values() if each.problem is problem]
    bad = problem.files.errors or any(name == problem.name for name, _ in session.invalid)
    none_ran = finished and not any(results.count(session.store, each.id) for each in own)
    if none_ran:
        empty = not (bad or len(problem.fixed) or problem.scope.families or problem.scope.tests)
        why = f"; {LOOKED_FOR}" if empty else ""
        session.journal.add(fault("no-cases", f"no case of {problem.name} was run{why}"))
    if finished and not bad:
        _note_missing_cases(session, problem)
        note_refusals(session, problem)
    starved = finished and not (bad or none_ran) and _note_starved(session, problem)
    if finished and session.request.policy.graded:
        _note_time_window(session, problem, own)
    if bad:  # That is the user's to fix, even if it leaves no test to run.
        return Exit.BAD_INPUT
    return Exit.OUR_FAULT if none_ran or starved else Exit.OK


def _note_missing_cases(session: Session, problem: PlannedProblem) -> None:
    """Says why a plan has fewer cases than were asked for."""
    asked, planned = session.request.selection.cases, len(problem.fixed) // problem.fixed.repeat
    if asked and planned < asked < UNTIL_THE_DEADLINE and not problem.scope.families:
        why = f"{problem.name} has only {counted(planned, 'test')}, and no generator for more"
        session.journal.add(warning("fewer-cases", f"{asked:,} cases were asked for, but {why}"))
    if refused := session.refused[problem.name]:
        why = (
            f"{counted(len(refused), 'case')} of {problem.name} could not be run, since the inputs"
            f" drawn for them were refused ({refused[min(refused)]}); state the rule in the format,"
            " or add a generator that keeps it"
        )
        session.journal.add(warning("refused-cases", why))


def _note_starved(session: Session, problem: PlannedProblem) -> bool:
    """Whether a solver got no case while others did. One of a set may declare other sizes."""
    store, policy = session.store, session.request.policy
    starved = [
        each.solver
        for each in session.running(problem)
        if not (results.count(store, each.id) or results.searched(store, each.id))
        and not policy.paired
        and (policy.debugs or not each.solver.sizes)
    ]
    for solver in starved:
        step = "widen its sizes, or give" if solver.sizes else "give"
        why = f"{solver.name} got no case of {problem.name}; {step} the run more --time"
        session.journal.add(fault("no-cases", why))
    return bool(starved)


def _checks_package(session: Session, problem: PlannedProblem) -> bool:
    """A judge runs a package's tests alone, so no generated case can vouch for them."""
    return session.request.policy.graded and bool(problem.loaded.submissions)


def _points(session: Session, planned: PlannedSolver) -> dict[str, float] | None:
    store, problem = session.store, planned.problem
    if problem.loaded.points is None:
        return None
    by_test = {record.name: record for record in results.of_solver(store, planned.id)}
    valid = {c.name for c in problem.fixed.listed if (problem.name, c.name) not in session.invalid}
    with Machine(session.plan.isolation) as machine:
        return problem.loaded.points.earned(by_test, valid, machine)


def _note_shortfall(
    session: Session,
    planned: PlannedSolver,
    points: dict[str, float] | None,
    finished: bool,
    whole: bool,
) -> None:
    store, submission = session.store, planned.submission
    by_case = any(rule.cases is not None or rule.message for rule in submission.expectations)
    counts = results.verdict_counts(store, planned.id, by_case)
    forbidden, missing = expectations.forbidden(submission, counts), ""
    whole_set = whole and not session.request.runs_a_part
    if whole_set and not any(each.verdict is Verdict.JE for each in counts):
        if _checks_package(session, planned.problem):
            counts = results.verdict_counts(store, planned.id, by_case, tests_only=True)
        missing = expectations.missing(submission, counts, points)
    complaint = forbidden or missing
    if solvers.get_solver(store, planned.id).state == "CE" and not submission.may_not_build:
        first = results.first_failure(store, planned.id)
        why = f": {first.message}" if first else ""
        complaint = submission.unreadable or f"does not build{why}"
    doubted = results.count_unconfirmed(store, planned.id) if forbidden else 0
    if doubted:
        why = "not run again alone" if finished else "the run was stopped"
        complaint += f" ({doubted:,} {Doubt.UNCONFIRMED}: {why})"
    left_out = _left_out(session, planned) if finished else 0
    solvers.set_shortfall(
        store,
        planned.id,
        points or {},
        complaint=complaint,
        unmet=bool(missing),
        unconfirmed=doubted,
        left_out=left_out,
    )


def _left_out(session: Session, planned: PlannedSolver) -> int:
    request, problem = session.request, planned.problem
    if planned.solver.sizes is None or not planned.runs or request.selection.deadline_s:
        return 0
    if not request.keep_going and results.first_failure(session.store, planned.id):
        return 0
    invalid = sum(name == problem.name for name, _ in session.invalid) * problem.fixed.repeat
    done = sum(1 for _ in results.positions_done(session.store, planned.id))
    return len(problem.fixed) - done - invalid - len(session.refused[problem.name])


def _mark_failures(session: Session, planned: PlannedSolver) -> None:
    """A known failure is news again if one of its cases passed in the previous run."""
    store, previous = session.store, planned.solver.previous
    for group, count in results.failing(store, planned.id).items():
        verdict = Symptom.parse(group.symptom).verdict
        cases = results.cases_in(store, group)
        expected = all(expectations.permits(planned.submission, case, verdict) for case in cases)
        known = group.standing == Standing.KNOWN
        known = known and not (previous and results.has_spread(store, group, previous.id))
        failures.mark(store, group, count, expected, known)
    if previous:
        failures.date_known(store, planned.id, previous.id)
    groups = results.failing(store, planned.id).items()
    contradictions = sum(n for g, n in groups if Symptom.parse(g.symptom).reason == CONTRADICTION)
    if contradictions:
        caveat = (
            f"{planned.solver.name} contradicts itself beyond the reference's reach, so it is "
            "probably wrong; look at the disputed failure, or give a faster reference."
        )
        session.journal.add(Notice(Level.CAVEAT, "contradiction", caveat))
    otherwise = contradictions + _undecided(session, planned)
    if (disputed := results.count_disputed(store, planned.id) - otherwise) > 0:
        caveat = (
            f"On {counted(disputed, 'input')} that may be illegal, {planned.solver.name} failed or "
            "could not be judged; check the disputed failures against the statement."
        )
        session.journal.add(Notice(Level.CAVEAT, "disputed", caveat))


def _note_time_window(
    session: Session, problem: PlannedProblem, own: Sequence[PlannedSolver]
) -> None:
    store, run_id, multiplier = session.store, session.journal.run_id, session.plan.multiplier

    def on_tests(planned: PlannedSolver) -> list[Record]:
        return [each for each in results.of_solver(store, planned.id) if each.seed is None]

    def slowest(side: str) -> list[float]:
        return [
            seconds / multiplier(each.submission.language)
            for each in own
            for rule in each.submission.bounds_time(side)
            if (seconds := timing.slowest_s(rule, on_tests(each))) is not None
        ]

    if (rule := problem.loaded.timing) is None:
        return
    timed_s = solvers.problems_of(store, run_id)[problem.name].slowest_accepted_s
    if (accepted_s := timed_s or max(slowest("lower"), default=None)) is not None:
        # The launcher stops a run at about this time, not exactly at it.
        stop_s = 0.98 * own[0].solver.stop_cpu_s / multiplier(own[0].submission.language)
        derived = problem.limits.cpu_s is None
        window = timing.time_window(rule, accepted_s, slowest("upper"), stop_s, derived)
        solvers.set_time_window(store, run_id, problem.name, window)
