"""Saved failures: one for each solver and symptom, and standing."""

import json
import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pipeline.model.cases import Case, content_hash
from pipeline.model.errors import UserError
from pipeline.model.records import Doubt, Evidence, FailureGroup, Record, Shrunk
from pipeline.model.verdict import WITHOUT_ANSWER, Verdict
from pipeline.store.database import Row, Store, from_row
from pipeline.store.results import COUNTS, rival_passed

_ID_LENGTH = 8
_FROM_RECORD = ("verdict", "reason", "message", "size", "moves", "bound", "doubt")
_FROM_EVIDENCE = ("line", "move", "token", "trace", "hint", "figures", "dialogue")
_TO_BLAME = f"f.verdict != 'JE' AND {COUNTS}"
_NEW_FIRST = (
    f"NOT {COUNTS}, f.label = 'old version', f.label = 'still broken', "
    "f.expected, f.known, f.solver, f.size"
)

_SELECT = """
    SELECT f.*, s.run, s.problem, s.name AS solver_name,
        p.argument AS problem_argument, p.digest AS problem_digest, r.identity_version
    FROM failures f
    JOIN solvers s ON s.id = f.solver
    JOIN problems p ON p.run = s.run AND p.name = s.problem
    JOIN runs r ON r.id = s.run
"""


@dataclass(frozen=True, slots=True)
class FailureRow:
    """What it takes to run a failure again."""

    id: str
    run: str
    problem_argument: str
    problem_digest: str
    identity_version: int
    """Its run's. If that is not today's, another digest does not mean that the problem changed."""
    solver: int
    solver_name: str
    symptom: str
    verdict: Verdict
    original: Case
    """As it was found: its recipe if it has one, and its bytes either way."""
    smallest: Case
    guessed: bool
    original_guessed: bool
    """Whether each of the two inputs may be illegal."""
    shrunk: bool
    standing: int

    @property
    def group(self) -> FailureGroup:
        return FailureGroup(self.solver, self.symptom, self.standing)


def rows_of_run(store: Store, run_id: str) -> list[Row]:
    """The new failures come first."""
    return store.rows(f"{_SELECT} WHERE s.run = ? ORDER BY {_NEW_FIRST}, f.symptom", run_id)


def of_run(store: Store, run_id: str) -> list[FailureRow]:
    return _failures(store, "WHERE s.run = ?", run_id)


def of_problem(store: Store, identity: str) -> list[FailureRow]:
    """The failures that solvers are to blame for, newest first."""
    condition = f"p.identity = ? AND {_TO_BLAME} ORDER BY r.number DESC, f.size"
    return _failures(store, f"WHERE {condition}", identity)


def of_solver(store: Store, solver: int) -> list[FailureRow]:
    """Its failures that it is to blame for: known ones last, and otherwise the smallest first."""
    return _failures(
        store, f"WHERE f.solver = ? AND {_TO_BLAME} ORDER BY f.standing, f.size", solver
    )


def undecided(store: Store, solver: int) -> list[FailureRow]:
    """Its failures that an answer could decide, and that have not been shrunk."""
    unanswered = "f.reason IN (SELECT value FROM json_each(?)) OR instr(f.triage, ?)"
    condition = f"f.solver = ? AND f.shrinking = '' AND ({unanswered}) ORDER BY f.standing, f.size"
    values = solver, json.dumps(WITHOUT_ANSWER), '"step": "promise"'
    return _failures(store, f"WHERE {condition}", *values)


def has(store: Store, group: FailureGroup) -> bool:
    query = "SELECT 1 FROM failures WHERE solver = ? AND symptom = ? AND standing = ?"
    return store.row(query, *group) is not None


def was_shrunk(store: Store, failure_id: str, source_hash: str) -> bool:
    """Whether any run has shrunk this very failure of this source, and not run out of time."""
    condition = "f.id = ? AND s.hash = ? AND f.size < f.original_size AND NOT shrinking_timed_out"
    return bool(_failures(store, f"WHERE {condition}", failure_id, source_hash))


def latest_of(store: Store, is_its_name: Callable[[str], bool]) -> FailureRow | None:
    """The first failure of the last run in which a solver of such a name failed."""
    names = store.column("SELECT DISTINCT s.name FROM failures f JOIN solvers s ON s.id = f.solver")
    among = "WHERE s.name IN (SELECT value FROM json_each(?))"
    own = json.dumps(list(filter(is_its_name, names)))
    found = _failures(store, f"{among} ORDER BY r.number DESC, {_NEW_FIRST} LIMIT 1", own)
    return found[0] if found else None


def find_failure(store: Store, name: str) -> FailureRow:
    """By its id, the start of one, or its folder; "latest" is the last failing run's first."""
    order = f"ORDER BY r.number DESC, {_NEW_FIRST}"
    if name == "latest":
        if found := _failures(store, f"{order} LIMIT 1"):
            return found[0]
        raise UserError(f"there are no saved failures in {store.out}")
    run = ""
    if os.path.exists(name):
        folder = Path(name).resolve() if os.path.isdir(name) else Path(name).resolve().parent
        name, run = folder.name, folder.parent.parent.name
    matches = _failures(store, f"WHERE instr(f.id, ?) = 1 {order}", name)
    if len({match.id for match in matches}) > 1:
        raise UserError(f"several failures begin with '{name}'; give more of the id")
    if not matches:
        raise UserError(f"no failure in {store.out} is called '{name}'; a report lists their ids")
    return next((match for match in matches if match.run == run), matches[0])


def would_keep(store: Store, record: Record, earliest: bool, paired: bool) -> bool:
    """False if its group has a smaller case saved, or with `earliest` an earlier one.

    In a `paired` run, a case that the other version passes comes before all that both fail.
    """

    def rank(size: int | None, position: int | None) -> tuple[bool, float, float]:
        by_size, by_place = size or 0, math.inf if position is None else position
        shared = paired and not rival_passed(store, record.solver, position)
        return (shared, by_place, by_size) if earliest else (shared, by_size, by_place)

    held = store.row(
        "SELECT original_size, position, family, case_name FROM failures "
        "WHERE solver = ? AND symptom = ? AND standing = ?",
        *record.group,
    )
    if held is None:
        return True
    size, position, family, name = held
    new, old = rank(record.size, record.position), rank(size, position)
    if new == old and family == record.family:
        # A hunt deals a family's cases in this order, whichever worker then reports first.
        return (len(record.name), record.name) < (len(name), name)
    return new < old


def keep(store: Store, evidence: Evidence, earliest: bool, paired: bool = False) -> None:
    """Saves a failure as the example of its group, unless that has a better one."""
    record = evidence.record
    if not would_keep(store, record, earliest, paired):
        return
    shown = _columns(store, evidence, record.symptom)
    found = {
        "solver": record.solver,
        "symptom": record.symptom,
        "standing": record.standing,
        "case_name": record.name,
        "family": record.family,
        "seed": record.seed,
        "position": record.position,
        "original_size": record.size,
        "triage": record.triage,
        "guessed": evidence.guessed,
        "original_guessed": evidence.guessed,
        "original_hash": shown["input_hash"],
        "original_answer_hash": shown["answer_hash"],
    }
    store.insert("failures", found | shown, "REPLACE")


def keep_shrunk(store: Store, group: FailureGroup, shrunk: Shrunk) -> None:
    changes = _columns(store, shrunk.evidence, group.symptom) if shrunk.evidence else {}
    changes |= {"shrinking": shrunk.summary, "sanitizer": shrunk.sanitizer}
    changes["shrinking_timed_out"] = shrunk.timed_out
    changes.pop("doubt", None)  # That is for triage to say.
    if shrunk.flaky:
        changes["doubt"] = Doubt.FLAKY
    store.update("failures", group._asdict(), **changes)


def keep_triage(store: Store, group: FailureGroup, shrunk: Record, guessed: bool) -> None:
    """That of the input to which it was shrunk."""
    changes = {"triage": shrunk.triage, "doubt": shrunk.doubt, "guessed": guessed}
    store.update("failures", group._asdict(), **changes)


def keep_sanitizer(store: Store, group: FailureGroup, finding: str) -> None:
    store.update("failures", group._asdict(), sanitizer=finding)


def mark(store: Store, group: FailureGroup, count: int, expected: bool, known: bool) -> None:
    store.update("failures", group._asdict(), count=count, expected=expected, known=known)


def date_known(store: Store, solver: int, before: int) -> None:
    """Gives each known failure the run in which it was new, from the solver's last run."""
    store.execute(
        "UPDATE failures SET (since_run, since, since_id) = (SELECT "
        "coalesce(old.since_run, r.id), coalesce(old.since, r.started), "
        "coalesce(old.since_id, old.id) FROM failures old JOIN solvers s ON s.id = old.solver "
        "JOIN runs r ON r.id = s.run WHERE old.solver = ? AND old.symptom = failures.symptom "
        f"AND old.{COUNTS} ORDER BY old.known DESC LIMIT 1) "
        "WHERE solver = ? AND known",
        *(before, solver),
    )


def _failures(store: Store, condition: str, *values: object) -> list[FailureRow]:
    def case(row: Row, *columns: str) -> Case:
        return Case(row["case_name"], row["family"], *(row[column] for column in columns))

    return [
        from_row(
            FailureRow,
            row,
            verdict=Verdict(row["verdict"]),
            original=case(row, "original_size", "seed", "original_hash", "original_answer_hash"),
            smallest=case(row, "size", "seed", "input_hash", "answer_hash")._replace(seed=None),
            shrunk=bool(row["shrinking"]),
        )
        for row in store.rows(f"{_SELECT} {condition}", *values)
    ]


def _columns(store: Store, evidence: Evidence, symptom: str) -> dict[str, object]:
    record, other = evidence.record, evidence.other
    problem, solver = store.rows("SELECT problem, name FROM solvers WHERE id = ?", record.solver)[0]
    input_hash = evidence.input_hash or store.put(evidence.input)
    # One failure has one id, however many nights find it.
    identity = "\0".join([problem, solver, symptom, input_hash])
    return {
        "id": content_hash(identity.encode())[:_ID_LENGTH],
        "input_hash": input_hash,
        "answer_hash": evidence.answer_hash or store.put(evidence.answer),
        "output_hash": store.put(evidence.output),
        "stderr_hash": store.put(evidence.stderr),
        "other_solver": other.solver if other else "",
        "other_input_hash": store.put(other and other.input),
        "other_output_hash": store.put(other and other.output),
        **{name: getattr(record, name) for name in _FROM_RECORD},
        **{name: getattr(evidence, name) for name in _FROM_EVIDENCE},
    }
