"""Prints the stored runs, a line each."""

from collections.abc import Sequence
from pathlib import Path

from pipeline.cli.text import print_json, say, table
from reports.model import History, Totals
from reports.outcomes import verdict_counts
from reports.pages.history import history_object, over_other_cases
from reports.wording import figure, seconds, short_commit

_NAMED_LINES = 3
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
    _print_totals(history.totals, last)
    say("", f"history: {page}")


def _print_totals(totals: Sequence[Totals], last: int) -> None:
    """Of the solvers that were hunted last. The page has the commands, and every line."""
    header = ["so far", "problem", "runs", "cases in all", "slowest input", "unreached lines"]
    rows = [
        [each.solver, each.problem, each.runs, each.cases, _slowest(each), _unreached(each)]
        for each in sorted(totals[:last], key=lambda each: (each.problem, each.solver))
    ]
    if rows:
        say("", *table(header, rows))
    if len(totals) > last:
        say(f"and {len(totals) - last:,} more; raise --last")


def _slowest(totals: Totals) -> str:
    if not (found := totals.slowest):
        return ""
    return seconds(found.cpu_s) + ("" if found.size is None else f" at size {found.size:,}")


def _unreached(totals: Totals) -> str:
    if not (found := totals.unreached):
        return ""
    places = [f"{each.path}:{each.number}" for each in found.lines[:_NAMED_LINES]]
    places += ["…"] if len(found.lines) > _NAMED_LINES else []
    count = f"{len(found.lines):,} of {found.lines_with_code:,}"
    return f"{count}: {', '.join(places)}" if places else count
