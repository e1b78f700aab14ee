"""Reads the store into what `reports` takes."""

from __future__ import annotations

import json
import shlex
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.model.feedback import ShownGroups
from pipeline.settings.policy import POLICIES
from pipeline.settings.request import DEFAULT_OUT, Request
from pipeline.store import details, failures, setbacks
from pipeline.store.database import Row, Store
from pipeline.store.failure_files import FailureFiles, Read, hashes_of, reader
from reports import model
from reports.measures import Thresholds

if TYPE_CHECKING:
    from pandas import DataFrame

_CHUNK_ROWS = 100_000
_SOLVER_COLUMNS = {"run": "run", "problem": "problem", "solver": "name", "solver_hash": "hash"}
_RENAMED = {
    "failure": "CASE WHEN symptom = '' THEN '' ELSE coalesce((SELECT id FROM failures f "
    "WHERE f.solver = results.solver AND f.symptom = results.symptom "
    "AND f.inherited = results.inherited), '') END",
    "case": "name",
    "fixed": "position IS NOT NULL",
    "input_hash": "CASE WHEN seed IS NULL THEN input_hash ELSE '' END",
}
_HASH_LENGTH = 12


def load_run(store: Store, run_id: str, results: bool = True) -> model.Run:
    """Without `results`, their frame is empty."""
    (run,) = store.rows("SELECT * FROM runs WHERE id = ?", run_id)
    request = Request.from_json(run["request"])
    problems = store.rows("SELECT * FROM problems WHERE run = ? ORDER BY rowid", run_id)
    solvers = store.rows("SELECT * FROM solvers WHERE run = ? ORDER BY id", run_id)
    efforts = store.rows(
        "SELECT s.problem, s.name, e.strategy, e.cases, e.seconds, e.note FROM efforts e "
        "JOIN solvers s ON s.id = e.solver WHERE s.run = ? ORDER BY s.id, e.rowid",
        run_id,
    )
    notes = "SELECT text FROM notes WHERE run = ? AND kind = ? ORDER BY rowid"
    arguments = {problem["name"]: problem["argument"] for problem in problems}
    read = reader(store)
    ranks = request.policy.graded and len(solvers) > 1
    stored_problems = [_ranked(store, p, ranks) if results else _problem(p) for p in problems]
    stored_solvers = [_solver(solver, request.policy.heeds_expectations) for solver in solvers]
    versions = _are_versions(request, stored_problems, stored_solvers)
    return model.Run(
        id=run_id,
        command=run["command"],
        title=run["title"],
        command_line=request.command_line.encode(errors="replace").decode(),
        started=run["started"],
        elapsed_s=run["elapsed_s"],
        status=run["status"],
        exit_code=run["exit_code"],
        seed=request.hunt_seed if request.selection.hunt_s else request.seed,
        machine=json.loads(run["machine"]),
        problems=stored_problems,
        solvers=stored_solvers,
        results=_results(store, solvers if results else []),
        failures=[_failure(store, row, read) for row in failures.rows_of_run(store, run_id)],
        input_command=partial(_input_command, store.out, request, arguments),
        efforts=[model.Effort(*effort) for effort in efforts],
        labels=store.column("SELECT label FROM labels WHERE run = ? ORDER BY label", run_id),
        errors=store.column(notes, run_id, "error"),
        coverage=store.column(notes, run_id, "coverage"),
        caveats=store.column(notes, run_id, "caveat"),
        notes=store.column(notes, run_id, "advice") + store.column(notes, run_id, "note"),
        thresholds=Thresholds.from_json(run["thresholds"]),
        fail_on=request.fail_on,
        graded=request.policy.graded,
        of_versions=versions,
        swept=versions and bool(request.params),
        paired=request.policy.paired,
        raced=request.policy.graded and request.in_rounds,
        kept={each[:3]: each.path for each in details.kept_files(store, run_id)},
        commit=next((each["git_commit"] for each in reversed(solvers) if each["git_commit"]), None),
        dirty=any(each["dirty"] for each in solvers),
        remarks=setbacks.of_run(store, run_id) if results else {},
        shows=ShownGroups(request.show_inputs).__contains__,
    )


def _are_versions(
    request: Request, problems: list[model.StoredProblem], solvers: list[model.StoredSolver]
) -> bool:
    """Whether they are plainly one person's. In doubt they are a class, which needs its pages."""
    if request.show_inputs or any(s.student for s in solvers) or any(p.groups for p in problems):
        return False
    names = {solver.name for solver in solvers}
    if request.params or not names <= {*request.solvers}:  # Or they were found in a folder.
        return bool(request.params)
    files = {name.partition("@")[0].partition("[")[0] for name in names}  # FILE@REV, FILE[T=1]
    return len(files) == 1 < len(names) or all(problem.score for problem in problems)


def load_failure(store: Store, failure: failures.FailureRow) -> model.Failure:
    rows = failures.rows_of_run(store, failure.run)
    key = failure.solver, failure.symptom, failure.inherited
    found = (row for row in rows if (row["solver"], row["symptom"], row["inherited"]) == key)
    return _failure(store, next(found), reader(store))


def first_news(store: Store, run_id: str) -> model.Failure | None:
    """The first failure that a solver is to blame for and was not expected to have."""
    rows = failures.rows_of_run(store, run_id)
    news = (row for row in rows if not row["expected"] and row["verdict"] != "JE")
    return next((_failure(store, row, reader(store)) for row in news), None)


def _failure(store: Store, row: Row, read: Read) -> model.Failure:
    same = "id problem verdict reason message count family size original_size line move moves bound"
    same += " token hint sanitizer shrinking doubt label"
    same += " dialogue"
    return model.Failure(
        **{name: row[name] for name in same.split()},
        solver=row["solver_name"],
        case=row["case_name"],
        files=FailureFiles(hashes_of(row), read),
        replay_command=command(store.out, "replay", row["id"]),
        trace=json.loads(row["trace"]) if row["trace"] else None,
        figures=json.loads(row["figures"] or "[]"),
        known=bool(row["known"]),
        since=model.Beginning(row["since_run"], row["since"], row["since_id"])
        if row["since"]
        else None,
        expected=bool(row["expected"]),
    )


def load_history(store: Store) -> model.History:
    import pandas as pd

    rows = store.rows(
        "SELECT r.id AS run, r.started, r.title, "
        "coalesce((SELECT group_concat(label, ', ') FROM labels WHERE run = r.id), '') AS labels, "
        "r.status, r.exit_code, s.problem, s.name AS solver, "
        f"substr(s.hash, 1, {_HASH_LENGTH}) AS solver_hash, s.state, s.complaint, s.tally, "
        's.outcome, r.command, s.git_commit AS "commit", s.dirty '
        "FROM runs r JOIN solvers s ON s.run = r.id WHERE r.status != 'pruned' "
        "ORDER BY r.number, s.id"
    )
    counts = dict.fromkeys(["cases", *model.VERDICTS, "core_cases"], 0)
    sums = dict.fromkeys(["core_moves", "core_cpu_s", "mean_score"])
    named = "run started title labels status exit_code problem solver solver_hash state complaint"
    named += " core_set commit dirty outcome command"
    solvers = pd.DataFrame(
        [counts | sums | dict(row) | json.loads(row["tally"]) for row in rows],
        columns=[*named.split(), *counts, *sums],
    )
    found = pd.read_sql_query(
        "SELECT s.run, f.id, s.problem, s.name AS solver, f.verdict, f.reason, f.message, f.count, "
        "f.size, f.label FROM failures f JOIN solvers s ON s.id = f.solver "
        "JOIN runs r ON r.id = s.run WHERE r.status != 'pruned' ORDER BY r.number, s.id",
        store.connection,
    )
    paired = solvers["command"].isin([name for name in POLICIES if POLICIES[name].paired])
    solvers["old_version"] = paired & ~solvers["run"].duplicated()
    solvers["suite"] = solvers.pop("command").isin([n for n in POLICIES if POLICIES[n].suite])
    return model.History(
        solvers.astype(dict.fromkeys(sums, "float64")), found.astype({"size": "Int64"})
    )


def command(out: Path, *words: str) -> str:
    """A command on this store, as the user would type it in the same folder."""
    flag = [] if out == DEFAULT_OUT else ["--out", str(out)]
    return shlex.join(["hardcase", *words, *flag]).encode(errors="replace").decode()


def _results(store: Store, solvers: list[Row]) -> DataFrame:
    import pandas as pd

    own = [name for name in model.RESULT_COLUMNS if name not in _SOLVER_COLUMNS]
    query = (
        f"SELECT {', '.join(_RENAMED.get(name, name) for name in own)} FROM results "
        "WHERE solver = ? ORDER BY position"
    )
    cursor = store.connection.cursor()
    cursor.row_factory = None
    chunks = []
    for solver in solvers:
        constants = {name: solver[column] for name, column in _SOLVER_COLUMNS.items()}
        constants["solver_hash"] = constants["solver_hash"][:_HASH_LENGTH]
        cursor.execute(query, [solver["id"]])
        while rows := cursor.fetchmany(_CHUNK_ROWS):
            chunks.append(pd.DataFrame.from_records(rows, columns=own).assign(**constants))
    columns = list(model.RESULT_COLUMNS)
    typed = [chunk[columns].astype(model.RESULT_COLUMNS) for chunk in chunks]
    if not typed:
        return pd.DataFrame(columns=columns).astype(model.RESULT_COLUMNS)
    return pd.concat(typed, ignore_index=True)


def _problem(row: Row) -> model.StoredProblem:
    window = model.TimeWindow(**json.loads(row["time_window"])) if row["time_window"] else None
    return model.StoredProblem(row["name"], window, json.loads(row["groups"]), score=row["score"])


def _ranked(store: Store, row: Row, by_moves: bool) -> model.StoredProblem:
    """With what its leaderboard needs, if it can have one."""
    if not (measure := "score" if row["score"] else "moves" * by_moves):
        return _problem(row)
    return replace(
        _problem(row),
        ranked_by=measure,
        best_known=details.best_known(store, row, measure),
        parameters=details.parameters(store, row["run"], row["name"]),
    )


def _solver(row: Row, heeded: bool) -> model.StoredSolver:
    same = "problem name language state cpu_limit_s memory_limit_mib detail complaint student"
    tally = json.loads(row["tally"])
    return model.StoredSolver(
        **{name: row[name] for name in [*same.split(), "left_out", "unconfirmed", "outcome"]},
        hash=row["hash"][:_HASH_LENGTH],
        expected=row["expected"] if heeded else "AC",
        should_fail=heeded and bool(row["should_fail"]),
        unmet=bool(row["unmet"]),
        site=row["site"],
        student_id=row["student_id"],
        late=bool(row["late"]),
        dropped=bool(row["dropped"]),
        scored=tally.get("scored", 0),
        mean_score=tally.get("mean_score"),
        points=json.loads(row["points"]),
        counts={verdict: tally.get(verdict, 0) for verdict in model.VERDICTS},
    )


def _input_command(
    out: Path, request: Request, arguments: Mapping[str, str], row: Mapping[str, Any]
) -> str:
    import pandas as pd

    if row["input_hash"]:
        return command(out, "input", row["input_hash"])
    if pd.isna(row["seed"]):
        return ""
    words = ["hardcase", "gen", arguments[row["problem"]], row["family"]]
    words += [] if pd.isna(row["size"]) else ["--size", str(int(row["size"]))]
    words += ["--seed", str(int(row["seed"]))]
    words += [word for command in request.options.generators for word in ("--gen", command)]
    words += ["--format", request.options.format] if request.options.format else []
    words += ["--config", request.flags.config] if request.flags.config else []
    return shlex.join(words).encode(errors="replace").decode()
