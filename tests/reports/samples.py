"""Small runs, built as the store would build them."""

import json
from dataclasses import replace

import pandas as pd

from pipeline.problems.builtin import load_builtin
from pipeline.settings.policy import POLICIES
from pipeline.settings.request import ProblemOptions
from pipeline.triage.judgement import judge
from reports.model import (
    RESULT_COLUMNS,
    VERDICTS,
    Failure,
    History,
    Run,
    StoredProblem,
    StoredSolver,
    counted_verdicts,
)

HOSTILE = '=cmd|</script><img src=x onerror="window.hacked=1">]]>&amp;\x1b[2J\x00\x07\u202e`*_@team'


def rows(solver="a", count=1, **columns):
    """Accepted fixed cases. Each column is one value, or a value for each case."""
    defaults = {
        "run": "r1",
        "problem": "tanks",
        "solver": solver,
        "case": [f"case{i}" for i in range(count)],
        "family": "uniform",
        "size": range(5, 5 + count),
        "seed": range(count),
        "verdict": "AC",
        "moves": 10,
        "bound": 20,
        "lower_bound": 5,
        "cpu_s": 0.1,
        "wall_s": 0.2,
        "memory_mib": 8.0,
        "score": None,
        "repeat": 0,
        "fixed": True,
        "warm": False,
    }
    values = dict.fromkeys(RESULT_COLUMNS, "") | defaults | columns
    return pd.DataFrame(values, index=range(count)).astype(RESULT_COLUMNS)


def joined(*frames):
    return pd.concat(frames, ignore_index=True) if frames else rows(count=0)


def solver(name="a", **fields):
    limits = {"cpu_limit_s": 1.0, "memory_limit_mib": 256.0}
    known = {"problem": "tanks", "hash": "h1", "language": "cpp", "state": "ran", **limits}
    return StoredSolver(name=name, **known | fields)


def failure(solver="a", **fields):
    defaults = {
        "id": "f1",
        "problem": "tanks",
        "verdict": "WA",
        "reason": "unsolved",
        "message": "row 2 has no tank",
        "count": 1,
        "case": "case0",
        "family": "uniform",
        "size": 5,
        "original_size": 50,
        "replay_command": "hardcase replay f1",
    }
    files = {"input": b"5\n", "original": b"50\n", "output": b"0\n", "stderr": b"", "answer": None}
    files = {name: fields.pop(name, data) for name, data in files.items()}
    return Failure(solver=solver, files=files, **defaults | fields)


def run(*frames, **fields):
    """Unless they are given, the solvers and the problems are those of the rows."""
    results = joined(*frames)
    pairs = results[["problem", "solver"]].drop_duplicates().to_numpy()
    solvers = fields.get("solvers") or [solver(name, problem=problem) for problem, name in pairs]
    defaults = {
        "id": "r1",
        "command": "run",
        "title": "run quick",
        "command_line": "hardcase run",
        "started": "2026-01-02T03:04:05+00:00",
        "elapsed_s": 12.5,
        "status": "finished",
        "exit_code": 0,
        "seed": 1,
        "machine": {"host": "box"},
        "problems": [StoredProblem(name) for name in dict.fromkeys(s.problem for s in solvers)],
        "solvers": solvers,
        "results": results,
        "failures": [],
        "input_command": lambda row: f"hardcase gen tanks {row['family']} --size {row['size']}",
    }
    made = Run(**defaults | fields)
    ids = {(each.solver, each.verdict): each.id for each in reversed(made.failures)}
    keys = zip(results["solver"], results["verdict"], results["failure"], strict=True)
    results["failure"] = pd.array([own or ids.get((s, v), "") for s, v, own in keys], dtype="str")
    policy = POLICIES[made.command]
    unheeded = {} if policy.heeds_expectations else {"expected": "AC", "should_fail": False}
    solvers = [replace(each, counts=_counts(results, each), **unheeded) for each in made.solvers]
    made = replace(made, graded=policy.graded, gives_marks=policy.graded, paired=policy.paired)
    return judge(replace(made, solvers=solvers))[0]


def _counts(results, solver):
    own = results[(results["problem"] == solver.problem) & (results["solver"] == solver.name)]
    counts = counted_verdicts(own).value_counts()
    return {verdict: int(counts.get(verdict, 0)) for verdict in VERDICTS}


def history(nights, failures=()):
    """Each night and each failure is a dict of what differs from a clean run of solver "a"."""
    night = {
        "started": "2026-01-02T03:04:05+00:00",
        "title": "run nightly",
        "labels": "",
        "status": "finished",
        "exit_code": 0,
        "problem": "tanks",
        "solver": "a",
        "solver_hash": "h1",
        "state": "ran",
        "complaint": "",
        "outcome": "passed",
        "suite": True,
        "old_version": False,
        "core_set": "c1",
        "has_report": True,
        "has_leaderboard": False,
        **dict.fromkeys(("cases", "tried", "accepted"), 10),
        "disputed": 0,
        **dict.fromkeys(VERDICTS, 0),
        "AC": 10,
        "core_cases": 10,
        "core_moves": 500,
        "core_cpu_s": 1.5,
    }
    fault = {"id": "f1", "problem": "tanks", "solver": "a", "verdict": "WA", "reason": "unsolved"}
    fault |= {"message": "row 2", "count": 1, "size": 5, "label": "new"}
    return History(
        pd.DataFrame([night | each for each in nights], columns=["run", *night]),
        pd.DataFrame([fault | each for each in failures], columns=["run", *fault]),
    )


def judged(problem_name, given, output, /, **fields):
    """The failure that the real checker and tracer make of an answer."""
    problem = load_builtin(problem_name, ProblemOptions()).definition.open(None)
    instance = problem.load(given.encode())
    finding = problem.check(instance, output.encode())
    found = {name: getattr(finding, name) for name in ("reason", "message", "line", "move")}
    found |= {
        "problem": problem_name,
        "input": given.encode(),
        "output": output.encode(),
        "size": problem.size(instance),
        "moves": finding.moves,
        "bound": finding.bound,
        "trace": json.loads(problem.checker.trace(instance, None, output.encode()).to_json()),
    }
    return failure(**found | fields)
