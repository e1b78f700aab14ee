"""Judges a run from its stored rows: who fell short, what is news, and the exit code."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace

from pipeline.model.errors import Exit
from pipeline.model.records import UNCONFIRMED
from pipeline.model.verdict import Verdict
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.programs.submission import Submission
from pipeline.runs import expectations, timing
from pipeline.runs.expectations import Result
from pipeline.runs.register import PlannedSolver
from pipeline.store.journal import Journal


def declared_for(plan: RunPlan, seat: PlannedSolver) -> Submission:
    """Expected verdicts count in `run` and `grade`; elsewhere every failure is a find."""
    submission = seat.submission
    if plan.request.command in ("run", "grade"):
        return submission
    return replace(submission, expectations=(), points=None)


class Assessment:
    """`invalid` names the bad test files, by problem and case."""

    def __init__(
        self,
        journal: Journal,
        plan: RunPlan,
        seats: Sequence[PlannedSolver],
        invalid: Collection[tuple[str, str]],
        finished: bool,
    ) -> None:
        self._journal = journal
        self._store = journal.store
        self._plan = plan
        self._seats = seats
        self._invalid = invalid
        self._finished = finished

    def record(self) -> Exit:
        """Writes its findings to the store. A comparison has the last word on solvers elsewhere."""
        codes = [self._assess(seat) for seat in self._seats]
        for part in self._plan.parts:
            self._record_window(part)
            mine = [seat.solver.id for seat in self._seats if seat.part is part]
            if self._finished and not any(self._was_judged(solver) for solver in mine):
                self._journal.note(f"no case of {part.name} was run", "error")
                # Bad test files are the user's to mend, even if that leaves none.
                bad = part.files.errors or any(name == part.name for name, _ in self._invalid)
                codes.append(Exit.BAD_INPUT if bad else Exit.OUR_FAULT)
        if self._invalid or any(part.files.errors for part in self._plan.parts):
            codes.append(Exit.BAD_INPUT)
        return max(codes) if self._finished else Exit.INTERRUPTED

    def _was_judged(self, solver: int) -> bool:
        return self._store.row("SELECT 1 FROM results WHERE solver = ?", solver) is not None

    def _assess(self, seat: PlannedSolver) -> Exit:
        store, solver = self._store, seat.solver.id
        submission = declared_for(self._plan, seat)
        state = store.column("SELECT state FROM solvers WHERE id = ?", solver)[0]
        results = self._results(solver, submission, by_group=bool(seat.part.loaded.groups))
        verdicts = Counter[str]()
        for result in results:
            verdicts[result.verdict] += result.cases
        points = self._points(seat, results)
        news = self._mark_failures(seat, submission)
        forbidden = expectations.forbidden(submission, results)
        missing = ""
        whole_set = not self._plan.request.selection.families
        if self._finished and whole_set and not verdicts[Verdict.JE]:
            total = sum(points.values()) if points else None
            missing = expectations.missing(submission, results, total)
        complaint = self._why_unbuilt(seat) if state == "CE" else forbidden or missing
        if forbidden and (doubted := len(self._journal.unconfirmed(solver))):
            complaint += f" ({doubted:,} {UNCONFIRMED}: not run again alone)"
        core = store.rows(
            "SELECT count(*) AS core_cases, sum(moves) AS core_moves, sum(cpu_s) AS core_cpu_s "
            "FROM results WHERE solver = ? AND position IS NOT NULL AND symptom = ''",
            solver,
        )[0]
        store.update(
            "solvers",
            {"id": solver},
            complaint=complaint,
            points=json.dumps(points),
            left_out=self._left_out(seat),
            tally=json.dumps({"cases": verdicts.total(), **verdicts, **dict(core)}),
        )
        if verdicts[Verdict.JE]:
            return Exit.OUR_FAULT
        if state == "CE":
            return Exit.SOLVER_FAILED
        request = self._plan.request
        if request.command == "compare":
            return Exit.OUR_FAULT if state == "not run" else Exit.OK
        excused = request.fail_on == "new" and not news
        return Exit.SOLVER_FAILED if missing or (forbidden and not excused) else Exit.OK

    def _why_unbuilt(self, seat: PlannedSolver) -> str:
        first = self._journal.first_failure(seat.solver.id)
        words = f"does not build: {first.message}" if first else "does not build"
        return seat.submission.unreadable or words

    def _results(self, solver: int, submission: Submission, by_group: bool) -> list[Result]:
        particular = any(rule.cases is not None or rule.message for rule in submission.expectations)
        case, message = ("name", "message") if particular else ("''", "''")
        group = "family" if by_group else "''"
        rows = self._store.rows(
            f"SELECT {case}, {group}, verdict, {message}, count(*) "
            "FROM results WHERE solver = ? GROUP BY 1, 2, 3, 4",
            solver,
        )
        return [Result(row[0], row[1], Verdict(row[2]), row[3], row[4]) for row in rows]

    def _points(self, seat: PlannedSolver, results: Sequence[Result]) -> dict[str, float]:
        part = seat.part
        valid = (case for case in part.fixed.listed if (part.name, case.name) not in self._invalid)
        totals = Counter(case.family for case in valid)
        return expectations.earned(part.loaded.groups, results, totals)

    def _left_out(self, seat: PlannedSolver) -> int:
        if seat.solver.sizes is None or not self._finished or not seat.runs:
            return 0
        invalid = sum(name == seat.part.name for name, _ in self._invalid) * seat.part.fixed.repeat
        done = sum(1 for _ in self._journal.positions_done(seat.solver.id))
        whole = self._plan.request.runs_whole_plan
        return len(seat.part.fixed) - done - invalid if whole else 0

    def _mark_failures(self, seat: PlannedSolver, submission: Submission) -> bool:
        """Counts each group of failures and tells news from the rest. Returns whether any is."""
        store, solver = self._store, seat.solver.id
        before = self._same_solver_before(seat)
        query = (
            "SELECT symptom, count(*) FROM results WHERE solver = ? AND symptom != '' GROUP BY 1"
        )
        news = False
        for symptom, count in store.rows(query, solver):
            verdict = Verdict(symptom.partition("/")[0])
            query = "SELECT name FROM results WHERE solver = ? AND symptom = ? AND symptom != ''"
            cases = store.connection.execute(query, [solver, symptom])
            expected = all(expectations.permits(submission, name, verdict) for (name,) in cases)
            known = before is not None and self._is_known(solver, before, symptom)
            news = news or not (expected or known)
            where = {"solver": solver, "symptom": symptom}
            store.update("failures", where, count=count, expected=expected, known=known)
        return news

    def _same_solver_before(self, seat: PlannedSolver) -> int | None:
        """This solver in the last finished run of the same title that ran it."""
        request = self._plan.request
        if request.command != "run" and request.fail_on != "new":
            return None  # Only nights have a memory: elsewhere, a failure is just a failure.
        found = self._store.column(
            "SELECT s.id FROM solvers s JOIN runs r ON r.id = s.run "
            "WHERE r.title = ? AND r.status = 'finished' AND r.exit_code != ? AND s.state = 'ran' "
            "AND s.problem = ? AND s.name = ? AND s.id < ? ORDER BY s.id DESC LIMIT 1",
            *(self._plan.title, Exit.OUR_FAULT, seat.part.name, seat.solver.name, seat.solver.id),
        )
        return found[0] if found else None

    def _is_known(self, solver: int, before: int, symptom: str) -> bool:
        """It had the symptom then, and no case that passed then has it now."""
        query = "SELECT 1 FROM results WHERE solver = ? AND symptom = ? AND symptom != ''"
        spread = (
            "SELECT 1 FROM results now JOIN results old "
            "ON old.solver = ? AND old.position = now.position AND old.name = now.name "
            "AND old.seed IS now.seed AND old.size IS now.size "
            "AND (old.seed IS NOT NULL OR old.input_hash = now.input_hash) "
            "WHERE now.solver = ? AND now.symptom = ? AND now.symptom != '' AND old.symptom = ''"
        )
        had = self._store.row(query, before, symptom)
        return had is not None and self._store.row(spread, before, solver, symptom) is None

    def _record_window(self, part: PlannedProblem) -> None:
        rule = part.loaded.timing
        seats = [seat for seat in self._seats if seat.part is part]
        if rule is None or not self._finished or self._plan.request.command != "grade":
            return
        where = {"run": self._journal.run_id, "name": part.name}
        query = "SELECT slowest_accepted_s FROM problems WHERE run = ? AND name = ?"
        (paced_s,) = self._store.column(query, *where.values())
        accepted_s = paced_s or max(self._slowest(seats, "lower"), default=None)
        if accepted_s is not None:
            # The launcher stops a run at about this time, not exactly at it.
            stop_s = 0.98 * seats[0].solver.stop_cpu_s / self._multiplier(seats[0])
            too_slow_s = self._slowest(seats, "upper")
            window = timing.time_window(
                rule, accepted_s, too_slow_s, stop_s, part.limits.cpu_s is None
            )
            self._store.update("problems", where, time_window=json.dumps(asdict(window)))

    def _slowest(self, seats: Sequence[PlannedSolver], side: str) -> list[float]:
        times = []
        for seat in seats:
            for rule in seat.submission.bounds_time(side):
                records = self._journal.records("solver = ?", seat.solver.id).values()
                if (seconds := timing.slowest_s(rule, records)) is not None:
                    times.append(seconds / self._multiplier(seat))
        return times

    def _multiplier(self, seat: PlannedSolver) -> float:
        return self._plan.multiplier(seat.submission.language)
