"""The problems and the solvers of a run, and how each solver did."""

import json
from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass

from pipeline.model.errors import Exit
from pipeline.model.expectations import Group
from pipeline.model.facts import Limits
from pipeline.model.identity import VERSION, digest_of
from pipeline.model.solver import Solver
from pipeline.store.database import Row, Store, from_row
from pipeline.store.results import COUNTS
from reports.model import Run, TimeWindow

_LIMIT_COLUMNS = ("cpu_limit_s", "wall_limit_s", "memory_limit_mib", "output_limit_mib")


@dataclass(frozen=True, slots=True)
class ProblemRow:
    name: str
    argument: str
    identity: str
    digest: str
    recipes: str
    """Equal in two runs if a recipe means the same input in both."""
    plan_digest: str
    derived_cpu_s: float | None = None
    slowest_accepted_s: float | None = None
    score: str = ""


@dataclass(frozen=True, slots=True)
class SolverRow:
    id: int
    problem: str
    name: str
    digest: str
    source_hash: str
    """The key of its source among the stored files."""
    limits: Limits
    state: str
    run: str
    commit: str
    dirty: bool
    in_class: bool


def add_problem(store: Store, run_id: str, row: ProblemRow, groups: Mapping[str, Group]) -> None:
    points = {name: group.points for name, group in groups.items()}
    whole = [name for name, group in groups.items() if not group.per_test]
    columns = {"run": run_id, "groups": json.dumps(points), "all_or_nothing": json.dumps(whole)}
    store.insert("problems", columns | asdict(row))


def problems_of(store: Store, run_id: str) -> dict[str, ProblemRow]:
    rows = store.rows("SELECT * FROM problems WHERE run = ?", run_id)
    return {row["name"]: from_row(ProblemRow, row) for row in rows}


def set_derived_limit(store: Store, run_id: str, name: str, cpu_s: float, slowest_s: float) -> None:
    where = {"run": run_id, "name": name}
    store.update("problems", where, derived_cpu_s=cpu_s, slowest_accepted_s=slowest_s)


def set_time_window(store: Store, run_id: str, name: str, window: TimeWindow) -> None:
    store.update("problems", {"run": run_id, "name": name}, time_window=json.dumps(asdict(window)))


def add_solver(
    store: Store, run_id: str, problem: str, solver: Solver, source: bytes | None, **about: object
) -> None:
    """`about` has its other columns, such as its language and its student."""
    columns = {"run": run_id, "problem": problem, "name": solver.name, "hash": solver.source_hash}
    columns["source_hash"] = store.put(source)
    store.insert("solvers", {**columns, **_limits(solver), **about})


def solvers_of(store: Store, run_id: str) -> list[SolverRow]:
    rows = store.rows("SELECT * FROM solvers WHERE run = ? ORDER BY id", run_id)
    return [_row(row) for row in rows]


def get_solver(store: Store, solver: int) -> SolverRow:
    return _row(store.rows("SELECT * FROM solvers WHERE id = ?", solver)[0])


def in_last_run(
    store: Store, title: str, run_id: str, problem: str, name: str, other_than: str = ""
) -> SolverRow | None:
    """The solver as the last finished run of this title before `run_id` ran it.

    `run_id` need not be stored yet. A solver whose source has the digest `other_than` is skipped.
    """
    found = store.row(
        "SELECT s.* FROM runs r JOIN solvers s ON s.run = r.id AND s.problem = ? AND s.name = ? "
        "WHERE r.title = ? AND r.status = 'finished' AND r.exit_code != ? "
        "AND s.state = 'ran' AND s.hash != ? "
        "AND coalesce(r.number < (SELECT number FROM runs WHERE id = ?), 1) "
        "ORDER BY r.number DESC LIMIT 1",
        *(problem, name, title, Exit.OUR_FAULT, other_than, run_id),
    )
    return _row(found) if found else None


def set_limits(store: Store, solver: Solver) -> None:
    store.update("solvers", {"id": solver.id}, **_limits(solver))


def set_state(store: Store, solver: int, state: str, detail: str = "") -> None:
    store.update("solvers", {"id": solver}, state=state, detail=detail)


def set_dropped(store: Store, solver: int) -> None:
    store.update("solvers", {"id": solver}, dropped=True)


def dropped_in(store: Store, run_id: str) -> list[int]:
    return store.column("SELECT id FROM solvers WHERE run = ? AND dropped", run_id)


def set_shortfall(
    store: Store, solver: int, points: Mapping[str, float], **shortfall: str | int
) -> None:
    """`shortfall` has its complaint, unmet, unconfirmed and left_out."""
    store.update("solvers", {"id": solver}, points=json.dumps(points), **shortfall)


def tally(store: Store, run_id: str) -> None:
    """Keeps each solver's totals, so that judging it and the history need read no results."""
    for solver in solvers_of(store, run_id):
        query = f"SELECT verdict, count(*) FROM results WHERE solver = ? AND {COUNTS} GROUP BY 1"
        verdicts = dict(map(tuple, store.rows(query, solver.id)))
        (core,) = store.rows(
            "SELECT count(*) AS core_cases, sum(moves) AS core_moves, sum(cpu_s) AS core_cpu_s "
            "FROM results WHERE solver = ? AND position IS NOT NULL AND symptom = ''",
            solver.id,
        )
        (others,) = store.rows(
            "SELECT count(CASE WHEN verdict != 'CE' THEN position END) AS planned, "
            f"count(CASE WHEN NOT {COUNTS} THEN 1 END) AS disputed, count(score) AS scored, "
            "avg(CASE WHEN position IS NOT NULL AND symptom = '' THEN score END) AS mean_score "
            "FROM results WHERE solver = ?",
            solver.id,
        )
        totals: dict[str, object] = {"core_set": _core_set(store, solver.id)}
        totals |= {"cases": sum(verdicts.values()), **verdicts, **dict(core), **dict(others)}
        store.update("solvers", {"id": solver.id}, tally=json.dumps(totals))


def _core_set(store: Store, solver: int) -> str:
    """Equal for two solvers that were accepted on the same cases of the same plan."""
    (row,) = store.rows(
        "SELECT p.plan_digest, p.recipes, (SELECT group_concat(position) FROM (SELECT position "
        "FROM results WHERE solver = s.id AND position IS NOT NULL AND symptom = '' "
        "ORDER BY position)) AS accepted "
        "FROM solvers s JOIN problems p ON p.run = s.run AND p.name = s.problem WHERE s.id = ?",
        solver,
    )
    return digest_of("accepted cases", **dict(row))


def save_judgement(store: Store, run: Run) -> None:
    ids = {(each.problem, each.name): each.id for each in solvers_of(store, run.id)}
    for solver in run.solvers:
        store.update("solvers", {"id": ids[solver.problem, solver.name]}, outcome=solver.outcome)
    for failure in run.failures:
        where = {"solver": ids[failure.problem, failure.solver], "id": failure.id}
        store.update("failures", where | {"known": failure.known}, label=failure.label)


def _limits(solver: Solver) -> dict[str, float]:
    return dict(zip(_LIMIT_COLUMNS, astuple(solver.limits), strict=True))


def _row(row: Row) -> SolverRow:
    limits = Limits(*(row[column] for column in _LIMIT_COLUMNS))
    return from_row(SolverRow, row, digest=row["hash"], limits=limits, commit=row["git_commit"])


def digest_before_upgrade(store: Store, identity: str, digest: str) -> str | None:
    """A problem's last digest of an older kind, if `digest` was its first of today's kind."""
    query = (
        "SELECT p.digest FROM problems p JOIN runs r ON r.id = p.run "
        "WHERE p.identity = ? AND r.identity_version {} ? ORDER BY r.number {} LIMIT 1"
    )
    first = store.row(query.format("=", "ASC"), identity, VERSION)
    last = store.row(query.format("<", "DESC"), identity, VERSION)
    return last[0] if last and first and first[0] == digest else None
