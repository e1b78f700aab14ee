"""Hunts on every solver until the deadline, and records what was tried."""

import math
import time

from pipeline.judging.tasks import SLICE_S, Outcome, Task
from pipeline.model.notices import note, warning
from pipeline.model.solver import Solver
from pipeline.planning.drafts import Drafting
from pipeline.runs.mended import note_mended
from pipeline.runs.peers import choose_peers
from pipeline.runs.phases.drafting import Drafts
from pipeline.runs.phases.earlier import earlier_failures
from pipeline.runs.phases.nights import Night
from pipeline.runs.register import PlannedSolver
from pipeline.runs.schedule import Progress
from pipeline.runs.session import Session
from pipeline.search.doubts import ENOUGH_DISPUTES
from pipeline.search.hunt import Hunt
from pipeline.search.loop import SliceOutcome
from pipeline.search.pace import Pace
from pipeline.search.target import Target
from pipeline.store import corpus, failures, results
from pipeline.triage import expectations
from reports.wording import counted

_FEW_CASES = 500
_BEFORE_DRAFTING_S = 0.5
"""A single worker runs cases for this long before it drafts."""
_READABLE_BYTES = 256


def run_hunts(session: Session, deadline: float) -> None:
    if time.monotonic() >= deadline:
        session.journal.add(note("no-time", "no time was left for the hunt"))
        return
    session.hunts_until, hunting = deadline, _Hunting(session, deadline)
    try:
        hunting.run()
    finally:
        with session.store.transaction():
            for hunt in hunting.hunts.values():
                _close(session, hunt, out_of_time=time.monotonic() >= deadline)
                hunting.nights[hunt.solver.id].close(hunt)
            corpus.evict(session.store)


class _Hunting:
    """A schedule that shares the time among the hunts. It rests when triage needs idle workers."""

    def __init__(self, session: Session, deadline: float) -> None:
        self._session, self._deadline = session, deadline
        self._began = self._hunted_until = time.monotonic()
        self._budget_s = deadline - self._began
        self._drafts = Drafts(session, self._budget_s)
        running = session.running()
        workers_s = max(SLICE_S, self._budget_s * session.driver.pool.slots)
        self._share_s = workers_s / max(1, len(running))
        self.nights = {each.id: Night(session, each, self._share_s) for each in running}
        self.hunts = {each.id: self._open(each) for each in running}

    def run(self) -> None:
        session = self._session
        progress = Progress("hunting", self._budget_s, lambda: time.monotonic() - self._began, "s")
        self._resume()
        while time.monotonic() < self._deadline:
            session.driver.drain(self, self._save, progress, is_over=self._is_over)
            waited = session.triage.is_waiting
            session.settle()
            drafted = self._drafts.adopt()
            choose_peers(session)
            for solver, hunt in self.hunts.items():
                planned = session.solvers[solver]
                hunt.solver = planned.solver  # Its time limit may have risen.
                if any(planned.problem is each for each in drafted):
                    hunt.aim_at(self._target(planned))
            if not (self._resume() or waited or drafted):
                break

    def next_task(self, slots: int) -> Task | None:
        waits = self._session.triage.is_waiting or self._drafts.are_ready
        if waits or time.monotonic() >= self._deadline:
            return None
        running = (self.hunts[each.id] for each in self._session.running())
        hunts = sorted(
            running, key=lambda hunt: hunt.committed_s / self.nights[hunt.solver.id].weight
        )
        drafts_first = slots > 1 or time.monotonic() > self._began + _BEFORE_DRAFTING_S
        if drafts_first and (task := self._next_draft()):
            return task
        return next(filter(None, (hunt.next_task() for hunt in hunts)), None) or self._next_draft()

    def done(self, task: Task, outcome: Outcome) -> None:
        (self._drafts if isinstance(task, Drafting) else self.hunts[task.solver.id]).done(
            task, outcome
        )
        for peer in task.solver.peers:
            self.hunts[peer.id].hear_of_failures(outcome)

    def _save(self, task: Task, outcome: Outcome) -> None:
        if isinstance(outcome, SliceOutcome):
            with self._session.store.transaction():
                self._session.save(task, outcome)
                self.nights[task.solver.id].keep(outcome.corpus)

    def _next_draft(self) -> Task | None:
        return self._drafts.next_task() if self._wants_drafts() else None

    def _wants_drafts(self) -> bool:
        """A format serves shrinking too, but a small test that fails is not worth the wait."""
        session = self._session
        if not self._drafts.are_pending or not all(hunt.paused for hunt in self.hunts.values()):
            return self._drafts.are_pending
        return session.request.shrink_s != 0 and any(
            each.problem.files.lengths.get(failure.original.input_hash, math.inf) > _READABLE_BYTES
            for each in session.running()
            for failure in failures.of_solver(session.store, each.id)
        )

    def _resume(self) -> bool:
        """Whether any hunt goes on after a pause."""
        store = self._session.store
        resumed = [
            hunt.resume(results.failing(store, solver), self._objector(solver))
            for solver, hunt in self.hunts.items()
        ]
        return any(resumed)

    def _objector(self, solver: int) -> Solver | None:
        session, planned = self._session, self._session.solvers[solver]
        if len(last := session.objections[solver][-ENOUGH_DISPUTES:]) < ENOUGH_DISPUTES:
            return None
        problem, cpu_s = planned.problem, planned.solver.limits.cpu_s
        steady = (e for e in problem.timed if all(e.name in objecting for objecting in last))
        return next((session.plan.solver(-1, problem, each, cpu_s) for each in steady), None)

    def _is_over(self) -> bool:
        """Each solver has a failure that counts, and what still runs is not worth the wait."""
        hunts, session = self.hunts.values(), self._session
        paused = all(hunt.paused and not hunt.awaits_earlier_failures for hunt in hunts)
        if not paused or session.triage.is_waiting or self._resume() or self._wants_drafts():
            self._hunted_until = time.monotonic()
            return False
        # Shrinking has use for a worker's launchers and builds, so a slice may come to its end.
        grace_s = 0 if session.request.shrink_s == 0 else SLICE_S
        return time.monotonic() >= self._hunted_until + grace_s

    def _open(self, planned: PlannedSolver) -> Hunt:
        store, request = self._session.store, self._session.request
        # One failure is all that a known-bad solver has to show.
        stops = not request.keep_going or expectations.should_fail(planned.submission)
        careful = bool(planned.problem.timed)
        return Hunt(self._target(planned), store.files, stops, careful, self._share_s)

    def _target(self, planned: PlannedSolver) -> Target:
        session, problem, source = self._session, planned.problem, planned.submission.source
        request = session.request
        # Peers run each other's inputs, so each draws its own.
        earlier_peers = sum(each.id < planned.id for each in planned.solver.peers)
        return Target(
            solver=planned.solver,
            problem=problem.opened,
            scope=problem.hunt_scope,
            seed=request.hunt_seed + earlier_peers,
            pace=Pace(self._budget_s, self._deadline),
            tests=problem.hunt_tests,
            lengths=problem.files.lengths,
            earlier=earlier_failures(session, planned),
            carried=self.nights[planned.id].recall(),
            sanitize=request.sanitize == "auto" and bool(source and source.language.sanitize),
            code=source.code if source else (),
            awaits_draft=problem.undrafted is not None,
            recorded=results.count(session.store, planned.id),
        )


def _close(session: Session, hunt: Hunt, out_of_time: bool) -> None:
    journal, solver = session.journal, hunt.solver
    problem = session.solvers[solver.id].problem
    for effort in hunt.efforts(problem.name):
        journal.add_effort(solver.id, effort)
    note_mended(session, session.solvers[solver.id])
    if results.first_failure(session.store, solver.id):
        return
    if hunt.is_exhausted:
        session.exhausted.add(solver.id)
        return
    if hunt.given_up:
        inputs = f"{counted(hunt.given_up, 'input')} for {solver.name}"
        why = f"the programs of {problem.name} took too long to make, validate or check them"
        journal.add(warning("costly-inputs", f"gave up {inputs}, since {why}; try more --time"))
    tried = results.searched(session.store, solver.id)
    if not problem.opened.generators:
        journal.add(
            note(
                "no-generator",
                f"{problem.name} has no generator (--gen), so the hunt had only its tests",
            )
        )
    elif out_of_time and tried < _FEW_CASES:
        sizes = "" if session.request.policy.suite else ", or a smaller --size"
        journal.add(
            warning(
                "few-cases",
                f"the time covered only {counted(tried, 'case')} for {solver.name} "
                f"on {problem.name}; give it more --time{sizes}",
            )
        )
