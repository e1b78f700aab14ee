"""Reads the store into what `reports` takes."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.model.notices import Level, Notice, note
from pipeline.model.records import Standing
from pipeline.model.students import ShownGroups
from pipeline.settings.policy import POLICIES
from pipeline.settings.request import DEFAULT_OUT, Request
from pipeline.store import coverage, details, explanations, failures, totals
from pipeline.store.database import Row, Store, from_row
from pipeline.store.failure_files import FailureFiles, Read, hashes_of, reader
from pipeline.store.runs import has_page
from reports import model
from reports.measures import Thresholds
from reports.wording import counted

if TYPE_CHECKING:
    from pandas import DataFrame

_CHUNK_ROWS = 100_000
_SOLVER_COLUMNS = {"run": "run", "problem": "problem", "solver": "name", "solver_hash": "hash"}
_RENAMED = {
    "failure": "CASE WHEN symptom = '' THEN '' ELSE coalesce((SELECT id FROM failures f "
    "WHERE f.solver = results.solver AND f.symptom = results.symptom "
    "AND f.standing = results.standing), '') END",
    "case": "name",
    "fixed": "position IS NOT NULL",
    "input_hash": "CASE WHEN seed IS NULL THEN input_hash ELSE '' END",
}
_OWN_COLUMNS = [name for name in model.RESULT_COLUMNS if name not in _SOLVER_COLUMNS]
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
    rows = store.rows("SELECT level, code, text FROM notes WHERE run = ? ORDER BY rowid", run_id)
    notes = [Notice(Level(level), code, text) for level, code, text in rows]

    def texts(*levels: Level) -> list[str]:
        return [str(each) for each in notes if each.level in levels]

    arguments = {problem["name"]: problem["argument"] for problem in problems}
    read = reader(store)
    stored_problems = []
    for row in problems:
        problem = _problem(row)
        if results and (row["score"] or (request.policy.graded and len(solvers) > 1)):
            problem = _with_ranking(store, problem, row)
            notes += _left_out_of_best_known(store, row, problem.ranked_by)
        stored_problems.append(problem)
    stored_solvers = [_solver(solver, request.policy.heeds_expectations) for solver in solvers]
    is_class = any(solver["in_class"] for solver in solvers)
    versions = not is_class and _are_versions(request, stored_problems, stored_solvers)
    return from_row(
        model.Run,
        run,
        command_line=request.command_line.encode(errors="replace").decode(),
        seed=request.hunt_seed if request.selection.hunt_s else request.seed,
        machine=json.loads(run["machine"]),
        problems=stored_problems,
        solvers=stored_solvers,
        results=_results(store, solvers if results else []),
        failures=[_failure(store, row, read) for row in failures.rows_of_run(store, run_id)],
        input_command=partial(_input_command, store.out, request, arguments),
        efforts=[model.Effort(*effort) for effort in efforts],
        unreached=[found for each in solvers if (found := coverage.unreached(store, each["id"]))],
        labels=store.column("SELECT label FROM labels WHERE run = ? ORDER BY label", run_id),
        errors=texts(Level.ERROR),
        coverage=texts(Level.SCOPE),
        caveats=texts(Level.CAVEAT),
        notes=texts(Level.ADVICE) + texts(Level.ROUTINE, Level.NOTE, Level.WARNING),
        routine=texts(Level.ROUTINE),
        limits=texts(Level.LIMIT),
        thresholds=Thresholds.from_json(run["thresholds"]),
        fail_on=request.fail_on,
        graded=request.policy.graded,
        of_class=is_class,
        of_versions=versions,
        gives_marks=any(solver["marked"] for solver in solvers),
        paired=request.policy.paired,
        base=request.base,
        raced=request.policy.graded and request.in_rounds,
        kept={each[:3]: each.path for each in details.kept_files(store, run_id)},
        commit=next((each["git_commit"] for each in reversed(solvers) if each["git_commit"]), None),
        dirty=any(each["dirty"] for each in solvers),
        explanations=explanations.of_run(store, run_id) if results else {},
        read_file=read,
        shows=ShownGroups(request.show_inputs).__contains__,
    )


def _are_versions(
    request: Request, problems: list[model.StoredProblem], solvers: list[model.StoredSolver]
) -> bool:
    """Whether solvers that are no class are plainly versions of one."""
    names = {solver.name for solver in solvers}
    if request.params:
        return True
    if not names <= {*request.solvers}:  # They were found in a folder.
        return False
    files = {name.partition("@")[0].partition("[")[0] for name in names}  # FILE@REV, FILE[T=1]
    return len(files) == 1 < len(names) or all(each.score and not each.groups for each in problems)


def load_failure(store: Store, failure: failures.FailureRow) -> model.Failure:
    rows = failures.rows_of_run(store, failure.run)
    key = failure.solver, failure.symptom, failure.standing
    found = (row for row in rows if (row["solver"], row["symptom"], row["standing"]) == key)
    return _failure(store, next(found), reader(store))


def first_unexpected(store: Store, run_id: str) -> model.Failure | None:
    """The first failure that a solver is to blame for and was not expected to have."""
    rows = failures.rows_of_run(store, run_id)
    blamed = (
        row for row in rows if row["verdict"] != "JE" and row["standing"] != Standing.DISPUTED
    )
    news = (row for row in blamed if not row["expected"])
    return next((_failure(store, row, reader(store)) for row in news), None)


def _failure(store: Store, row: Row, read: Read) -> model.Failure:
    first_seen = model.FirstSeen(row["since_run"], row["since"], row["since_id"])
    return from_row(
        model.Failure,
        row,
        solver=row["solver_name"],
        case=row["case_name"],
        files=FailureFiles(hashes_of(row), read),
        replay_command=command(store.out, "replay", row["id"]),
        trace=json.loads(row["trace"]) if row["trace"] else None,
        triage=[model.StepFinding(**each) for each in json.loads(row["triage"] or "[]")],
        figures=json.loads(row["figures"] or "[]"),
        since=first_seen if row["since"] else None,
    )


def load_history(store: Store) -> model.History:
    import pandas as pd

    rows = store.rows(
        "SELECT r.id AS run, r.started, r.title, "
        "coalesce((SELECT group_concat(label, ', ') FROM labels WHERE run = r.id), '') AS labels, "
        "r.status, r.exit_code, s.problem, s.name AS solver, "
        f"substr(s.hash, 1, {_HASH_LENGTH}) AS solver_hash, s.state, s.complaint, s.tally, "
        's.outcome, r.command, s.git_commit AS "commit", s.dirty, '
        "(SELECT coalesce(sum(cases), 0) FROM efforts WHERE solver = s.id) AS hunted "
        "FROM runs r JOIN solvers s ON s.run = r.id WHERE r.status != 'pruned' "
        "ORDER BY r.number, s.id"
    )
    counts = dict.fromkeys(
        ["cases", "tried", "accepted", *model.VERDICTS, "disputed", "core_cases"], 0
    )
    sums = dict.fromkeys(["core_moves", "core_cpu_s", "mean_score"])
    named = "run started title labels status exit_code problem solver solver_hash state complaint"
    named += " core_set commit dirty outcome command"
    solvers = pd.DataFrame(
        [counts | sums | dict(row) | _totals(row) for row in rows],
        columns=[*named.split(), *counts, *sums],
    )
    found = pd.read_sql_query(
        "SELECT s.run, f.id, s.problem, s.name AS solver, f.verdict, f.reason, f.message, f.count, "
        "f.size, f.label FROM failures f JOIN solvers s ON s.id = f.solver "
        "JOIN runs r ON r.id = s.run WHERE r.status != 'pruned' ORDER BY r.number, s.id",
        store.connection,
    )
    paired = solvers["command"].isin([name for name in POLICIES if POLICIES[name].paired])
    solvers["old_version"] = paired & solvers.duplicated(["run", "problem"], keep="last")
    solvers["suite"] = solvers.pop("command").isin([n for n in POLICIES if POLICIES[n].suite])
    for page in ("report", "leaderboard"):
        there = {run for run in solvers["run"].unique() if has_page(store, run, f"{page}.html")}
        solvers[f"has_{page}"] = solvers["run"].isin(there)
    return model.History(
        solvers.astype(dict.fromkeys(sums, "float64")),
        found.astype({"size": "Int64"}),
        list(totals.load(store, partial(command, store.out, "input"))),
    )


def _totals(solver: Row) -> dict[str, Any]:
    from reports.outcomes import count_cases

    tally: dict[str, Any] = json.loads(solver["tally"])
    cases = count_cases(tally, tally.get("planned", 0), solver["hunted"])
    rows = tally.get("cases", 0) + cases[model.DISPUTED]
    return tally | {"cases": rows, "tried": cases.total(), "accepted": cases["AC"]}


def command(out: Path, *words: str) -> str:
    """A command on this store, as the user would type it in the same folder."""
    flag = [] if out == DEFAULT_OUT else ["--out", str(out)]
    return shlex.join(["hardcase", *words, *flag]).encode(errors="replace").decode()


def _results(store: Store, solvers: list[Row]) -> DataFrame:
    import pandas as pd

    cursor = store.connection.cursor()
    cursor.row_factory = None
    query = (
        f"SELECT {', '.join(_RENAMED.get(name, name) for name in _OWN_COLUMNS)} FROM results "
        "WHERE solver = ? ORDER BY position"
    )
    chunks = []
    for solver in solvers:
        constants = {name: solver[column] for name, column in _SOLVER_COLUMNS.items()}
        constants["solver_hash"] = constants["solver_hash"][:_HASH_LENGTH]
        cursor.execute(query, [solver["id"]])
        while rows := cursor.fetchmany(_CHUNK_ROWS):
            columns: dict[str, Sequence[Any]] = {n: [v] * len(rows) for n, v in constants.items()}
            columns.update(zip(_OWN_COLUMNS, zip(*rows, strict=True), strict=True))
            chunks.append(_frame(columns))
    if len(chunks) > 1:
        return pd.concat(chunks, ignore_index=True)
    return chunks[0] if chunks else _no_results().copy()


def _frame(columns: Mapping[str, Sequence[Any]]) -> DataFrame:
    """Each column is made in its type, since converting a whole frame is slow."""
    import pandas as pd

    kinds: Mapping[str, Any] = model.RESULT_COLUMNS
    typed = {name: pd.array(list(columns[name]), dtype=kind) for name, kind in kinds.items()}
    return pd.DataFrame(typed, copy=False)


@cache
def _no_results() -> DataFrame:
    return _frame(dict.fromkeys(model.RESULT_COLUMNS, ()))


def _problem(row: Row) -> model.StoredProblem:
    window = model.TimeWindow(**json.loads(row["time_window"])) if row["time_window"] else None
    groups, whole = json.loads(row["groups"]), json.loads(row["all_or_nothing"])
    return model.StoredProblem(row["name"], window, groups, whole, score=row["score"])


def _with_ranking(store: Store, problem: model.StoredProblem, row: Row) -> model.StoredProblem:
    """With what its leaderboard needs."""
    measure = "score" if problem.score else "moves"
    return replace(
        problem,
        ranked_by=measure,
        best_known=details.best_known(store, row, measure),
        parameters=details.parameters(store, row["run"], row["name"]),
    )


def _left_out_of_best_known(store: Store, problem: Row, measure: str) -> Iterator[Notice]:
    if count := details.runs_before_upgrade(store, problem, measure):
        yield note(
            "older-results",
            f"the best known results of {problem['name']} leave out {counted(count, 'run')} by an "
            "older hardcase, since this one cannot tell whether the problem is still the same",
        )


def _solver(row: Row, heeds_expectations: bool) -> model.StoredSolver:
    tally = json.loads(row["tally"])
    solver = from_row(
        model.StoredSolver,
        row,
        hash=row["hash"][:_HASH_LENGTH],
        planned=tally.get("planned", 0),
        scored=tally.get("scored", 0),
        mean_score=tally.get("mean_score"),
        points=json.loads(row["points"]),
        unused_files=json.loads(row["unused_files"]),
        counts={verdict: tally.get(verdict, 0) for verdict in model.VERDICTS},
    )
    return solver if heeds_expectations else replace(solver, expected="AC", should_fail=False)


def _input_command(
    out: Path, request: Request, arguments: Mapping[str, str], row: Mapping[str, Any]
) -> str:
    import pandas as pd

    if row["input_hash"]:
        return command(out, "input", row["input_hash"])
    if pd.isna(row["seed"]):
        return ""
    size = None if pd.isna(row["size"]) else int(row["size"])
    return gen_command(request, arguments[row["problem"]], row["family"], size, int(row["seed"]))


def gen_command(request: Request, problem: str, family: str, size: int | None, seed: int) -> str:
    """Prints the input of a recipe, for the problem as the request had it."""
    words = ["hardcase", "gen", problem, family]
    words += [] if size is None else ["--size", str(size)]
    words += ["--seed", str(seed)]
    words += [word for command in request.options.gen for word in ("--gen", command)]
    words += ["--format", request.options.format] if request.options.format else []
    words += ["--subtask", request.options.subtask] if request.options.subtask else []
    words += ["--config", request.flags.config] if request.flags.config else []
    return shlex.join(words).encode(errors="replace").decode()
