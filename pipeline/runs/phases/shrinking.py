"""Shrinks the failures that were not expected, each as a task of its own."""

from collections.abc import Iterator
from dataclasses import replace

from pipeline.judging.tasks import Outcome, Task
from pipeline.model.cases import content_hash, hashes_in
from pipeline.model.records import Evidence, Shrunk, Standing
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Queue
from pipeline.runs.session import Session
from pipeline.search.shrinking.task import Shrink, ShrinkOutcome
from pipeline.store import failures
from pipeline.triage import expectations
from pipeline.triage.suspect import Suspect

_FOR_EACH_SOLVER = 8
_PROMPT_S = 0.1


def shrink_budget_s(session: Session) -> float:
    asked_s = session.request.shrink_s
    return session.plan.config.values.shrink_time if asked_s is None else asked_s


def shrink_failures(session: Session) -> None:
    if not (budget_s := shrink_budget_s(session)):
        return

    doubted: list[tuple[Shrink, ShrinkOutcome, Suspect]] = []

    def handle(task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Shrink)
        assert isinstance(outcome, ShrinkOutcome)
        suspect = _suspect(task, outcome.shrunk.evidence)
        if suspect and not session.triage.examine(suspect, idle=False):
            doubted.append((task, outcome, suspect))
        else:
            _keep(session, task, outcome, suspect)

    def load(task: Task) -> Task:
        assert isinstance(task, Shrink)
        return replace(task, files=session.store.files(hashes_in([task.case])))

    tasks = [task for each in session.running() for task in _tasks(session, each, budget_s)]
    queue = Queue(tasks, load)
    session.driver.drain(
        queue, handle, queue.progress("shrinking", "failure"), chores_after_s=_PROMPT_S
    )
    for task, outcome, suspect in doubted:
        session.triage.examine(suspect)
        _keep(session, task, outcome, suspect)


def keep_shrinking(session: Session, task: Shrink, outcome: ShrinkOutcome) -> None:
    """While the workers are idle. A disputed failure stays as triage has left it."""
    is_disputed = task.failure.standing == Standing.DISPUTED
    if suspect := None if is_disputed else _suspect(task, outcome.shrunk.evidence):
        session.triage.examine(suspect)
    _keep(session, task, outcome, suspect)


def _suspect(task: Shrink, evidence: Evidence | None) -> Suspect | None:
    """A shrunk input is a new one with no recipe, and may break a promise of the statement."""
    if not evidence or content_hash(evidence.input) == task.case.input_hash:
        return None
    record = evidence.record._replace(seed=None, input_hash="", answer_hash="")
    found = evidence.input, evidence.answer, evidence.guessed
    return Suspect(record, evidence, *found, shrunk=True, limits=task.solver.limits)


def _keep(session: Session, task: Shrink, outcome: ShrinkOutcome, suspect: Suspect | None) -> None:
    if suspect and not suspect.counts:
        *_, why = suspect.findings.values()
        outcome = ShrinkOutcome(shrunk=Shrunk(None, f"not shrunk; on a smaller case, {why}"))
    with session.store.transaction():
        if suspect and suspect.counts:
            failures.keep_triage(session.store, task.failure, suspect.record, suspect.guessed)
        failures.keep_shrunk(session.store, task.failure, outcome.shrunk)
    session.later += [outcome.later] if outcome.later else []


def _tasks(session: Session, planned: PlannedSolver, budget_s: float) -> Iterator[Shrink]:
    for failure in failures.of_solver(session.store, planned.id)[:_FOR_EACH_SOLVER]:
        case = failure.original
        expected = expectations.permits(planned.submission, case.name, failure.verdict)
        if not failure.shrunk and not expected:
            again = failures.was_shrunk(session.store, failure.id, planned.solver.source_hash)
            yield Shrink(
                solver=planned.solver,
                case=case,
                failure=failure.group,
                budget_s=0 if again else budget_s,
                guessed=failure.original_guessed,
                awaited=session.request.policy.debugs,
            )
