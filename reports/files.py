"""Writes the files of a run, of the history and of a diff."""

import json
from pathlib import Path

from reports.atomic import write_atomically
from reports.classroom.feedback import feedback_files
from reports.classroom.marks import import_tables
from reports.diff import Diff
from reports.exports.junit import junit_xml
from reports.exports.spreadsheets import gradebook_csv, results_csv, summary_csv, table_csv
from reports.exports.summary import summary_object
from reports.measures import MEASURES
from reports.model import History, Run
from reports.overview import Overview, overview_of
from reports.pages.assets import render
from reports.pages.history import history_html
from reports.pages.leaderboard_page import leaderboard_html
from reports.pages.links import Links, report_of
from reports.pages.page import report_html
from reports.pages.plots import with_plots
from reports.proof import proofs_of


def write_run(run: Run, folder: Path, cache: Path) -> Overview:
    """Writes every file of a run but its log and failures/. The page comes last."""
    overview = overview_of(run)
    summary = json.dumps(summary_object(overview), indent=1, allow_nan=False)
    markdown = render("summary.md", cache, run=run, overview=overview, proofs=proofs_of(overview))
    write_atomically(folder / "summary.json", summary.encode() + b"\n")
    write_atomically(folder / "summary.csv", summary_csv(overview))
    write_atomically(folder / "summary.md", markdown)
    write_atomically(folder / "junit.xml", junit_xml(overview))
    # No other file gives a setter each submission's points by subtask.
    has_points = run.graded and not run.of_versions and any(p.groups for p in run.problems)
    if run.gives_marks or has_points:
        write_atomically(folder / "gradebook.csv", gradebook_csv(overview))
    if run.has_feedback:
        for name, data in feedback_files(overview, cache):
            write_atomically(folder / "feedback" / name, data)
        for name, (heading, *rows) in import_tables(overview).items():
            write_atomically(folder / name, table_csv(heading, rows))
    if overview.leaderboard:
        page = leaderboard_html(overview, overview.leaderboard, cache)
        write_atomically(folder / "leaderboard.html", page)
    write_atomically(folder / "results.csv", results_csv(run.results))
    write_atomically(folder / "report.html", report_html(overview, cache))
    return overview


def write_history(history: History, folder: Path, cache: Path) -> None:
    """Writes index.html, which links to runs/ID/report.html."""
    write_atomically(folder / "index.html", history_html(history, cache))


def write_diff(diff: Diff, path: Path, cache: Path) -> None:
    old, new = diff.old.run, diff.new.run
    ordered = sorted(diff.comparisons, key=lambda each: (not each.regressed, not each.comparable))
    shown = with_plots([each for each in ordered if each.comparable][:20])
    judged = {m.measure.name for each in ordered for m in each.measured.values() if m.overall.pairs}
    page = render(
        "diff.html",
        cache,
        diff=diff,
        old_links=Links(old, report_of(old.id)),
        new_links=Links(new, report_of(new.id)),
        all=ordered,
        columns={name: each.label for name, each in MEASURES.items() if name in judged},
        comparisons=shown,
        has_charts=any(plots for _, plots in shown),
    )
    write_atomically(path, page)
