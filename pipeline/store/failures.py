"""Saved failures: one for each solver and symptom, with its smallest case."""

from __future__ import annotations

import math
import os
from pathlib import Path

from pipeline.model.cases import Case, content_hash
from pipeline.model.errors import UserError
from pipeline.model.records import FLAKY, Evidence, Shrunk
from pipeline.store.database import Row, Store

_ID_LENGTH = 8

SELECT = """
    SELECT f.*, s.run, s.problem, s.name AS solver_name, p.identity, p.digest
    FROM failures f
    JOIN solvers s ON s.id = f.solver
    JOIN problems p ON p.run = s.run AND p.name = s.problem
    JOIN runs r ON r.id = s.run
"""


def of_run(store: Store, run_id: str) -> list[Row]:
    """News first."""
    order = "f.expected, f.known, f.solver, f.size, f.symptom"
    return store.rows(f"{SELECT} WHERE s.run = ? ORDER BY {order}", run_id)


def of_problem(store: Store, identity: str) -> list[Row]:
    """The failures that solvers are to blame for, newest first."""
    condition = "p.identity = ? AND f.verdict != 'JE'"
    return store.rows(f"{SELECT} WHERE {condition} ORDER BY r.number DESC, f.size", identity)


def find_failure(store: Store, name: str | None) -> Row:
    """By its id, the start of one, or its folder; by default the first of the last run with any."""
    order = "ORDER BY r.number DESC, f.expected, f.known, f.solver, f.size"
    if name is None or name == "latest":
        if found := store.row(f"{SELECT} {order}"):
            return found
        raise UserError(f"there are no saved failures in {store.out}")
    run = ""
    if os.path.exists(name):
        folder = Path(name).resolve() if os.path.isdir(name) else Path(name).resolve().parent
        name, run = folder.name, folder.parent.parent.name
    matches = store.rows(f"{SELECT} WHERE instr(f.id, ?) = 1 {order}", name)
    if len({match["id"] for match in matches}) > 1:
        raise UserError(f"several failures begin with '{name}'; give more of the id")
    if not matches:
        raise UserError(f"no failure in {store.out} is called '{name}'; a report lists their ids")
    return next((match for match in matches if match["run"] == run), matches[0])


def original_case(failure: Row) -> Case:
    """The case as it was found: its recipe if it has one, and its bytes either way."""
    return Case(
        failure["case_name"],
        failure["family"],
        failure["original_size"],
        failure["seed"],
        failure["original_hash"],
        failure["original_answer_hash"],
    )


def smallest_case(failure: Row) -> Case:
    hashes = failure["input_hash"], failure["answer_hash"]
    return Case(failure["case_name"], failure["family"], failure["size"], None, *hashes)


def keep(store: Store, evidence: Evidence, earliest: bool) -> None:
    """Saves a failure unless its group has a smaller one, or with `earliest` an earlier one."""
    record = evidence.record

    def rank(size: int | None, position: int | None) -> tuple[float, float]:
        by_size, by_place = size or 0, math.inf if position is None else position
        return (by_place, by_size) if earliest else (by_size, by_place)

    held = store.row(
        "SELECT original_size, position FROM failures WHERE solver = ? AND symptom = ?",
        record.solver,
        record.symptom,
    )
    if held and rank(*held) <= rank(record.size, record.position):
        return
    shown = _columns(store, evidence, record.symptom)
    found = {
        "solver": record.solver,
        "symptom": record.symptom,
        "case_name": record.name,
        "family": record.family,
        "seed": record.seed,
        "position": record.position,
        "original_size": record.size,
        "original_hash": shown["input_hash"],
        "original_answer_hash": shown["answer_hash"],
    }
    store.insert("failures", found | shown, "REPLACE")


def keep_shrunk(store: Store, solver: int, symptom: str, shrunk: Shrunk) -> None:
    changes = _columns(store, shrunk.evidence, symptom) if shrunk.evidence else {}
    changes |= {"shrinking": shrunk.summary, "sanitizer": shrunk.sanitizer}
    if shrunk.flaky:
        changes["doubt"] = FLAKY
    store.update("failures", {"solver": solver, "symptom": symptom}, **changes)


def _columns(store: Store, evidence: Evidence, symptom: str) -> dict[str, object]:
    record = evidence.record
    problem, solver = store.rows("SELECT problem, name FROM solvers WHERE id = ?", record.solver)[0]
    input_hash = store.put(evidence.input)
    # One failure has one id, however many nights find it.
    identity = "\0".join([problem, solver, symptom, input_hash])
    return {
        "id": content_hash(identity.encode())[:_ID_LENGTH],
        "verdict": record.verdict,
        "reason": record.reason,
        "message": record.message,
        "size": record.size,
        "input_hash": input_hash,
        "answer_hash": store.put(evidence.answer),
        "output_hash": store.put(evidence.output),
        "stderr_hash": store.put(evidence.stderr),
        "line": evidence.line,
        "move": evidence.move,
        "moves": record.moves,
        "bound": record.bound,
        "trace": evidence.trace,
        "hint": evidence.hint,
        "doubt": record.doubt,
    }
