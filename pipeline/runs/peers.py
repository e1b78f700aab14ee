"""Chooses the solvers of a run that are compared with each other where an input has no answer."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.model.records import Standing
from pipeline.model.solver import Solver
from pipeline.model.verdict import WITHOUT_ANSWER, Symptom, Verdict
from pipeline.planning.run_plan import PlannedProblem
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.store import results
from pipeline.triage import expectations


def choose_peers(session: Session) -> None:
    for problem in session.plan.problems:
        voters = _voters(session, problem)
        for planned in session.running(problem):
            planned.solver = replace(planned.solver, peers=_peers_of(planned, voters))


def is_shown_wrong(session: Session, planned: PlannedSolver) -> bool:
    """Whether an answer or a checker has shown one of its outputs to be wrong."""
    groups = results.failing(session.store, planned.id)
    symptoms = (Symptom.parse(g.symptom) for g in groups if g.standing != Standing.DISPUTED)
    return any(
        each.verdict is Verdict.WA and each.reason not in WITHOUT_ANSWER for each in symptoms
    )


def _peers_of(planned: PlannedSolver, voters: Sequence[PlannedSolver]) -> tuple[Solver, ...]:
    """The nearest come first, which links all the voters. Copies of a program make no majority."""
    places = {voter.id: place for place, voter in enumerate(voters)}
    if planned.id not in places:
        return ()
    nearest = sorted(voters, key=lambda each: abs(places[each.id] - places[planned.id]))
    by_text: dict[tuple[bytes, ...], PlannedSolver] = {}
    for voter in nearest:
        assert voter.submission.source
        by_text.setdefault(tuple(voter.submission.source.files.values()), voter)
    peers = list(by_text.values())[1:] or nearest[1:2]  # One text may be built in two ways.
    return tuple(replace(each.solver, peers=()) for each in peers)


def _voters(session: Session, problem: PlannedProblem) -> list[PlannedSolver]:
    """A solver that is known to be wrong would only cast doubt on the others."""
    opened, running = problem.opened, session.running(problem)
    if not (session.request.policy.shrinks and running[1:]):
        return []
    if not (opened.needs_answer and opened.answers_pass) or problem.loaded.score:
        return []
    meant_to_pass = {each.name for each in problem.submissions if expectations.must_pass(each)}
    trusted = (each for each in running if each.solver.name in meant_to_pass)
    return [each for each in trusted if not is_shown_wrong(session, each)]
