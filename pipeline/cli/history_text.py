"""Prints the stored runs, a line each."""

from pathlib import Path

from pipeline.cli.text import print_json, say, table
from reports.model import History
from reports.outcomes import verdict_counts
from reports.pages.history import history_object, over_other_cases
from reports.wording import figure, short_commit

_FOOTNOTE = "* Over other accepted cases than the last such run, so the figures do not compare."


def print_history(history: History, last: int, page: Path, json: bool) -> None:
    runs = history_object(history)[-last:]
    if json:
        print_json(runs)
        return
    other_cases = over_other_cases(history) & {run["run"] for run in runs}
    rows = [
        [
            run["run"] + (f" ({run['labels']})" if run["labels"] else ""),
            run["title"],
            short_commit(run["commit"], run["dirty"]),
            run["outcome"],
            run["tried"],
            verdict_counts(run["verdicts"], run["accepted"], run["disputed"]),
            run["moves"],
            figure(run["mean_score"]),
            run["cpu_s"] and f"{run['cpu_s']:.2f}",
            "*" if run["run"] in other_cases else "",
            run["new_failures"],
            run["known_failures"],
            run["disputed_failures"] or None,
            ", ".join(run["source_changed"]),
        ]
        for run in runs
    ]
    header = [
        "run",
        "what",
        "commit",
        "result",
        "cases",
        "verdicts",
        "moves",
        "mean score",
        "CPU s",
        "",
        "new",
        "known",
        "disputed",
        "source changed",
    ]
    say(*table(header, rows))
    if other_cases:
        say(_FOOTNOTE)
    say("", f"history: {page}")
