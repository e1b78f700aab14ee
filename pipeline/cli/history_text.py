"""Prints the stored runs, a line each."""

from __future__ import annotations

import json as json_module
from pathlib import Path
from typing import Any

from pipeline.cli.text import print_json, say, table
from reports.history import was_known
from reports.model import VERDICTS, History


def print_history(history: History, last: int, page: Path, json: bool) -> None:
    runs = _runs(history)[-last:]
    if json:
        print_json(runs)
        return
    rows = [
        [
            run["run"] + (f" ({run['labels']})" if run["labels"] else ""),
            run["title"],
            run["exit_code"] if run["status"] == "finished" else run["status"],
            ", ".join(f"{count:,} {verdict}" for verdict, count in run["verdicts"].items()),
            run["moves"],
            run["cpu_s"] and f"{run['cpu_s']:.2f}",
            run["new_failures"],
            run["known_failures"],
            ", ".join(run["source_changed"]),
        ]
        for run in runs
    ]
    header = ["run", "what", "exit", "verdicts", "moves", "CPU s", "new", "known", "source changed"]
    say(*table(header, rows), "", f"history: {page}")


def _runs(history: History) -> list[dict[str, Any]]:
    solvers, failures = (
        json_module.loads(frame.to_json(orient="records"))
        for frame in (history.solvers, history.failures)
    )
    runs: dict[str, dict[str, Any]] = {}
    hashes: dict[tuple[str, str], str] = {}
    for row in solvers:
        own = {
            name: row[name] for name in ("run", "started", "title", "labels", "status", "exit_code")
        }
        run = runs.setdefault(row["run"], own | {"solvers": [], "source_changed": []})
        run["solvers"].append({name: value for name, value in row.items() if name not in own})
        key = row["problem"], row["solver"]
        if hashes.get(key, row["solver_hash"]) != row["solver_hash"]:
            run["source_changed"].append(row["solver"])
        hashes[key] = row["solver_hash"]
    for run in runs.values():
        counts = {v: sum(solver[v] for solver in run["solvers"]) for v in reversed(VERDICTS)}
        run["verdicts"] = {verdict: count for verdict, count in counts.items() if count}
        run["moves"] = int(sum(solver["core_moves"] or 0 for solver in run["solvers"])) or None
        run["cpu_s"] = sum(solver["core_cpu_s"] or 0 for solver in run["solvers"]) or None
        run["new_failures"] = run["known_failures"] = 0
    for failure in failures:
        if not failure["expected"]:
            run = runs[failure["run"]]
            run["known_failures" if was_known(failure, run) else "new_failures"] += 1
    return list(runs.values())
