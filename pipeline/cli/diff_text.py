"""Prints how two stored runs differ."""

from pathlib import Path

from pipeline.cli.text import complain, print_json, say, table
from reports.diff import Diff
from reports.outcomes import verdict_counts
from reports.terminal import comparison_text
from reports.wording import short_commit


def print_diff(diff: Diff, page: Path, json: bool) -> None:
    for warning in diff.warnings:
        complain(f"warning: {warning}")
    if json:
        print_json(diff.as_json() | {"page": str(page)})
        return
    rows = [
        [
            side,
            each.run.id,
            short_commit(each.run.commit, each.run.dirty),
            each.outcome,
            each.cases,
            verdict_counts(each.verdicts, each.accepted, each.disputed),
        ]
        for side, each in (("old", diff.old), ("new", diff.new))
    ]
    say(*table(["", "run", "commit", "result", "cases", "verdicts"], rows), "")
    say(*(f"{comparison_text(each)}\n" for each in diff.comparisons))
    if [each.conclusion for each in diff.comparisons] != [diff.headline]:
        say(diff.headline)
    say(f"report: {page}")
