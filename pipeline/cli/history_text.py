"""Prints the stored runs, a line each."""

from pathlib import Path

from pipeline.cli.text import print_json, say, table
from reports.history import history_object, short_commit
from reports.model import History
from reports.wording import figure


def print_history(history: History, last: int, page: Path, json: bool) -> None:
    runs = history_object(history)[-last:]
    if json:
        print_json(runs)
        return
    rows = [
        [
            run["run"] + (f" ({run['labels']})" if run["labels"] else ""),
            run["title"],
            short_commit(run["commit"], run["dirty"]),
            run["exit_code"] if run["status"] == "finished" else run["status"],
            ", ".join(f"{count:,} {verdict}" for verdict, count in run["verdicts"].items()),
            run["moves"],
            figure(run["mean_score"]),
            run["cpu_s"] and f"{run['cpu_s']:.2f}",
            run["new_failures"],
            run["known_failures"],
            ", ".join(run["source_changed"]),
        ]
        for run in runs
    ]
    header = [
        "run",
        "what",
        "commit",
        "exit",
        "verdicts",
        "moves",
        "mean score",
        "CPU s",
        "new",
        "known",
        "source changed",
    ]
    say(*table(header, rows), "", f"history: {page}")
