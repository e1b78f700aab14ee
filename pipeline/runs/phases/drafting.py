"""Drafts formats while the hunts run their first cases, and then gives them to their problems."""

from dataclasses import replace

from pipeline.files.text import clean
from pipeline.judging.tasks import Outcome, Task
from pipeline.planning.drafts import Drafted, Drafting, keep_draft, time_to_draft_s
from pipeline.planning.drafts.material import Draft
from pipeline.planning.run_plan import PlannedProblem
from pipeline.problems.input import Input
from pipeline.runs.phases.building import try_programs
from pipeline.runs.session import Session
from pipeline.store.drafts import remeasure, set_recipes


class Drafts:
    """The tasks that draft, and what has come of them."""

    def __init__(self, session: Session, hunt_s: float) -> None:
        self._session = session
        awaiting = [each for each in session.plan.problems if each.undrafted]
        within_s = time_to_draft_s(
            hunt_s * min(1, session.driver.pool.slots / (len(awaiting) or 1))
        )
        self._waiting: list[Task] = [
            Drafting(solver=planned.solver, material=problem.undrafted, within_s=within_s)
            for problem in awaiting
            for planned in session.running(problem)[:1]
            if problem.undrafted
        ]
        self._under_way = 0
        self._ready: dict[int, Draft] = {}
        """By a solver of the problem."""

    @property
    def are_ready(self) -> bool:
        return bool(self._ready) and not self.are_pending

    @property
    def are_pending(self) -> bool:
        return bool(self._waiting or self._under_way)

    def next_task(self) -> Task | None:
        self._under_way += bool(self._waiting)
        return self._waiting.pop(0) if self._waiting else None

    def done(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Drafting)
        self._under_way -= 1
        draft = outcome.draft if isinstance(outcome, Drafted) else Draft()
        keep_draft(task.material, draft)
        self._ready[task.solver.id] = draft

    def adopt(self) -> list[PlannedProblem]:
        """Gives the problems as they now are. No worker may be busy."""
        ready, self._ready = self._ready, {}
        solvers = self._session.solvers
        return [self._adopt(solvers[solver].problem, draft) for solver, draft in ready.items()]

    def _adopt(self, old: PlannedProblem, draft: Draft) -> PlannedProblem:
        session, plan = self._session, self._session.plan
        new = plan.drafted(old, draft)
        session.plan = replace(plan, problems=[new if p is old else p for p in plan.problems])
        sized = [name for name, each in old.opened.generators.items() if each.sizes]
        with session.store.transaction():
            for planned in (each for each in session.solvers.values() if each.problem is old):
                planned.problem, planned.solver = new, replace(planned.solver, draft=draft.format)
                if draft.format:
                    remeasure(
                        session.store,
                        planned.id,
                        lambda data: new.opened.size(Input(clean(data))),
                        sized,
                    )
            set_recipes(
                session.store, session.journal.run_id, new.name, new.loaded.definition.recipes
            )
            for notice in new.loaded.notes:
                session.journal.add(notice)
        if draft.format and not old.scope.families:
            try_programs(session, [new])
        return new
