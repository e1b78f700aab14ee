"""Brings the failures that no answer has confirmed within the reference's reach, if it can."""

from dataclasses import replace

from pipeline.judging.tasks import Outcome
from pipeline.model.records import Standing
from pipeline.model.verdict import WITHOUT_ANSWER, Symptom
from pipeline.runs.peers import choose_peers, is_shown_wrong
from pipeline.runs.phases.shrinking import keep_shrinking, shrink_budget_s
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Queue
from pipeline.runs.session import Session
from pipeline.search.shrinking.task import ShrinkOutcome
from pipeline.store import failures, results
from pipeline.store.failures import FailureRow

_FOR_EACH_SOLVER = 3
_SHOWN_WRONG = "this case cast doubt on a solver that has since been shown wrong"
_NOT_IGNORED = "it was held against a change that the reference turned out not to ignore"


def decide_failures(session: Session) -> bool:
    """One at a time, since each may settle others. Gives whether a stopped solver can go on."""
    freed = _withdraw_settled(session)
    for planned in session.running() if shrink_budget_s(session) else ():
        for _ in range(_FOR_EACH_SOLVER):
            if failure := _next_undecided(session, planned):
                choose_peers(session)
                _decide(session, planned, failure)
                freed |= _withdraw_settled(session)
    return freed


def _next_undecided(session: Session, planned: PlannedSolver) -> FailureRow | None:
    """A failure that may be on an illegal input is no news if one like it is confirmed."""
    confirmed = {each.verdict for each in failures.of_solver(session.store, planned.id)}
    for failure in failures.undecided(session.store, planned.id):
        if failure.standing != Standing.DISPUTED or failure.verdict not in confirmed:
            return failure
    return None


def _decide(session: Session, planned: PlannedSolver, failure: FailureRow) -> None:
    from pipeline.search.shrinking.deciding import Decide, Decision  # Few runs need it.

    store, case = session.store, failure.original
    task = Decide(
        solver=planned.solver,
        case=case,
        files=store.files([case.input_hash]),
        failure=failure.group,
        budget_s=shrink_budget_s(session),
        guessed=failure.original_guessed,
        awaited=session.request.policy.debugs,
    )
    queue, outcomes = Queue([task]), list[Outcome]()
    progress = queue.progress("shrinking", "failure")
    session.driver.drain(queue, lambda _, outcome: outcomes.append(outcome), progress)
    (decision,) = outcomes
    assert isinstance(decision, Decision)
    may_be_illegal = Symptom.parse(failure.symptom).reason not in WITHOUT_ANSWER
    is_replaced = may_be_illegal and bool(decision.records)
    with store.transaction():
        if is_replaced:  # Or one input could be listed as both confirmed and disputed.
            results.forget_example(store, failure.group, case.name)
        session.save(task, decision)
        if decision.refuted:
            results.withdraw(store, failure.group, _NOT_IGNORED)
    session.settle()
    if not is_replaced:
        keep_shrinking(session, task, decision)
    for record in decision.records if decision.likely_legal else ():
        failures.keep_shrunk(store, record.group, replace(decision.shrunk, evidence=None))
    for group, shrunk in decision.shared.items():
        peer, own = session.solvers[group.solver], group._replace(standing=failure.standing)
        theirs = replace(task, solver=peer.solver, failure=own)
        keep_shrinking(session, theirs, ShrinkOutcome(shrunk=shrunk))


def _withdraw_settled(session: Session) -> bool:
    """An output that differs from a wrong solver's is no sign of a fault."""
    freed, running = False, session.running()
    wrong = {(e.problem.name, e.solver.name) for e in running if is_shown_wrong(session, e)}
    for planned in running:
        problem = planned.problem.name
        is_wrong = (problem, planned.solver.name) in wrong
        for group in results.failing(session.store, planned.id):
            symptom = Symptom.parse(group.symptom)
            opponents = {(problem, name) for name in symptom.opponents}
            is_cleared = bool(opponents) and opponents <= wrong
            if symptom.reason in WITHOUT_ANSWER and (is_wrong or is_cleared):
                results.withdraw(session.store, group, _SHOWN_WRONG)
                freed |= not is_wrong
    return freed
