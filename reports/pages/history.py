"""Gathers what index.html shows: every run, and how each solver fared from run to run."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pandas import DataFrame

from reports.model import DISPUTED, VERDICTS, FailureLabel, History, SolverOutcome
from reports.outcomes import RunOutcome, run_outcome
from reports.pages.assets import render
from reports.pages.links import anchor
from reports.pages.plots import Plot
from reports.wording import counted, figure, moment, number, seconds, short_commit

MAX_RUNS = 500
MAX_TRACKS = 8
MAX_SOLVERS = 30
"""The most solvers that one track shows."""
MAX_TOTALS = 300
MAX_POINTS = 6000
STRIP_RUNS = 30
_TRENDS = {
    "core_moves": "Moves per case",
    "mean_score": "Mean score",
    "core_cpu_s": "CPU time per case, s",
}
_TREND_CAPTION = (
    "Over the accepted fixed cases. The line breaks where those cases differ, so that the two "
    "sides cannot be compared. A ring marks a changed source."
)

_OF_A_RUN = ("run", "started", "title", "labels", "status", "exit_code")
_SETTLED = (SolverOutcome.FAILED, SolverOutcome.DISAGREES, SolverOutcome.JUDGE_ERROR)
"""The outcomes that the rest of an unfinished run cannot change."""

Row = Mapping[Any, Any]


@dataclass(frozen=True, slots=True)
class PastRun:
    """One run, with its rows of the history's two frames."""

    solvers: list[Row]
    failures: list[Row] = field(default_factory=list)

    @property
    def run(self) -> Row:
        return self.solvers[0]

    @property
    def new(self) -> list[Row]:
        """The new failures. A solver that failed on no case, as by not building, counts as one."""
        found = [each for each in self.failures if each["label"] == FailureLabel.NEW]
        explained = {(each["problem"], each["solver"]) for each in found}
        return found + [
            {**row, "id": "", "label": FailureLabel.NEW, "message": row["complaint"]}
            | {"verdict": "CE" if row["state"] == "CE" else "not as expected"}
            for row in self.solvers
            if row["outcome"] == SolverOutcome.FAILED
            and not row["old_version"]
            and (row["problem"], row["solver"]) not in explained
        ]

    @property
    def known(self) -> list[Row]:
        """The failures that an earlier run had too, without those of an old version."""
        current = FailureLabel.KNOWN, FailureLabel.STILL_BROKEN
        return [each for each in self.failures if each["label"] in current]

    @property
    def disputed(self) -> list[Row]:
        return [each for each in self.failures if each["label"] == FailureLabel.DISPUTED]

    @property
    def outcome(self) -> RunOutcome:
        run, outcomes = self.run, {row["outcome"] for row in self.solvers}
        labels = {each["label"] for each in self.failures}
        return run_outcome(run["status"], run["exit_code"], run["old_version"], outcomes, labels)

    def link(self, row: Row | None = None) -> str:
        """To its report, or to the evidence on a row of either frame. Empty if there is none."""
        if not self.run["has_report"] or self.run["status"] == "running":
            return ""
        page = f"runs/{quote(self.run['run'])}/report.html"
        return f"{page}#{self._anchor_of(row)}" if row else page

    def _anchor_of(self, row: Row) -> str:
        """Where its report shows one of its failures, or the evidence on one of its solvers."""
        if row.get("id"):
            return f"failure-{row['id']}"
        key = row["problem"], row["solver"]
        own = [each for each in self.failures if (each["problem"], each["solver"]) == key]
        if row["outcome"] in (SolverOutcome.FAILED, SolverOutcome.DISAGREES):
            own = [each for each in own if each["label"] == FailureLabel.NEW]
        own.sort(
            key=lambda each: (
                each["label"] == FailureLabel.DISPUTED,
                each["verdict"] != "JE",
                each["label"] == FailureLabel.EXPECTED,
            )
        )
        return f"failure-{own[0]['id']}" if own else anchor("solver", *key)

    @property
    def commit(self) -> str:
        return short_commit(*_commit_of(self.solvers))

    @property
    def cases(self) -> int:
        return sum(row["tried"] for row in self.solvers)


@dataclass(frozen=True, slots=True)
class SolverRun:
    """One solver in one run."""

    row: Row
    changed: bool
    """Its source differs from that of its run before."""
    link: str

    @property
    def state(self) -> str:
        if self.row["status"] != "finished" and self.row["outcome"] not in _SETTLED:
            return str(self.row["status"])
        clean = self.row["outcome"] in (SolverOutcome.PASSED, SolverOutcome.NOT_RUN)
        if clean and self.row["disputed"]:
            return DISPUTED
        failed = self.row["outcome"] in (SolverOutcome.FAILED, SolverOutcome.KNOWN)
        return "old version" if failed and self.row["old_version"] else str(self.row["outcome"])


@dataclass(frozen=True, slots=True)
class Track:
    """The runs of one title on one problem."""

    title: str
    problem: str
    runs: Sequence[Row]
    solvers: Mapping[str, Sequence[SolverRun | None]]
    """For each solver, an item for each of `runs`."""
    plots: Sequence[Plot]


def history_html(history: History, cache: Path) -> bytes:
    ids = history.solvers["run"].unique()
    entries: dict[str, PastRun] = {}
    for row in _records(history.solvers, ids[-MAX_RUNS:]):
        entries.setdefault(row["run"], PastRun([])).solvers.append(row)
    for row in _records(history.failures, list(entries)):
        entries[row["run"]].failures.append(row)
    tracks = _tracks(list(entries.values()))
    return render(
        "history.html",
        cache,
        total=len(ids),
        interrupted=list(history.solvers["status"][-1:]) == ["interrupted"],
        entries=list(entries.values())[::-1],
        tracks=tracks,
        totals=sorted(history.totals[:MAX_TOTALS], key=lambda each: (each.problem, each.solver)),
        hunted=len(history.totals),
        states={run.state for t in tracks for runs in t.solvers.values() for run in runs if run},
        strip_runs=STRIP_RUNS,
        has_charts=any(track.plots for track in tracks),
    )


def history_object(history: History) -> list[dict[str, Any]]:
    """What `history --json` prints: each run with its totals and its solvers."""
    runs: dict[str, dict[str, Any]] = {}
    hashes: dict[tuple[str, str], str] = {}
    solvers = history.solvers.drop(columns=["suite", "core_set", "has_report", "has_leaderboard"])
    for row in json.loads(solvers.to_json(orient="records")):
        own = {name: row[name] for name in _OF_A_RUN}
        run = runs.setdefault(own["run"], own | {"solvers": [], "source_changed": []})
        run["solvers"].append(row)
        key = row["problem"], row["solver"]
        if hashes.get(key, row["solver_hash"]) != row["solver_hash"]:
            run["source_changed"].append(row["solver"])
        hashes[key] = row["solver_hash"]
    entries = {name: PastRun(run["solvers"]) for name, run in runs.items()}
    for row in _records(history.failures, list(runs)):
        entries[row["run"]].failures.append(row)
    for name, run in runs.items():
        counts = {v: sum(solver[v] for solver in run["solvers"]) for v in reversed(VERDICTS)}
        run["commit"], run["dirty"] = _commit_of(run["solvers"])
        run["verdicts"] = {verdict: count for verdict, count in counts.items() if count}
        run["outcome"] = entries[name].outcome
        for count in ("cases", "tried", "accepted", "disputed"):
            run[count] = sum(solver[count] for solver in run["solvers"])
        run["moves"] = int(sum(solver["core_moves"] or 0 for solver in run["solvers"])) or None
        scores = [s["mean_score"] for s in run["solvers"] if s["mean_score"] is not None]
        run["mean_score"] = sum(scores) / len(scores) if scores else None
        run["cpu_s"] = sum(solver["core_cpu_s"] or 0 for solver in run["solvers"]) or None
        run["new_failures"] = len(entries[name].new)
        run["known_failures"] = len(entries[name].known)
        run["disputed_failures"] = len(entries[name].disputed)
    return list(runs.values())


def over_other_cases(history: History) -> set[str]:
    """The runs whose totals cover other cases than those of the last run with the same title."""
    cases: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in _records(history.solvers, history.solvers["run"].unique()):
        if row["core_cases"]:
            cases[row["run"], row["title"]].append(str(row["core_set"]))
    found, last = set(), dict[str, object]()
    for (run, title), own in cases.items():
        if last.get(title, sorted(own)) != sorted(own):
            found.add(run)
        last[title] = sorted(own)
    return found


def _commit_of(solvers: Sequence[Row]) -> tuple[str | None, bool]:
    """The commit of a run's last solver that has one, and whether any had uncommitted changes."""
    commits = (row.get("commit") for row in reversed(solvers))
    return next(filter(None, commits), None), any(row.get("dirty") for row in solvers)


def _records(frame: DataFrame, runs: Any) -> list[Row]:
    """The rows of these runs. A missing figure reads 0, which is never plotted."""
    if frame.empty:
        return []
    if "mean_score" in frame:  # A score of 0 is one to plot.
        frame = frame.assign(has_score=frame["mean_score"].notna())
    rows = frame[frame["run"].isin(runs)].to_numpy(dtype=object, na_value=0).tolist()
    names = list(frame.columns)
    return [dict(zip(names, row, strict=True)) for row in rows]


def _tracks(entries: Sequence[PastRun]) -> list[Track]:
    """The tracks with two runs or more: suites first, and the latest first."""
    groups: dict[tuple[str, str], list[PastRun]] = defaultdict(list)
    for entry in reversed(entries):
        for problem in dict.fromkeys(row["problem"] for row in entry.solvers):
            groups[entry.run["title"], problem].append(entry)
    repeated = [key for key, runs in groups.items() if len(runs) > 1]
    keys = sorted(repeated, key=lambda key: not groups[key][0].run["suite"])[:MAX_TRACKS]
    return [_track(*key, groups[key], MAX_POINTS // (2 * len(keys))) for key in keys]


def _track(title: str, problem: str, latest_first: Sequence[PastRun], most_points: int) -> Track:
    rows = (row for entry in latest_first for row in entry.solvers if row["problem"] == problem)
    names = list(dict.fromkeys(row["solver"] for row in rows))[:MAX_SOLVERS]
    entries = latest_first[: max(STRIP_RUNS, most_points // len(names))][::-1]
    solvers: dict[str, list[SolverRun | None]] = {name: [None] * len(entries) for name in names}
    hashes: dict[str, str] = {}
    for at, entry in enumerate(entries):
        for row in entry.solvers:
            if row["problem"] == problem and (name := row["solver"]) in solvers:
                changed = hashes.get(name, row["solver_hash"]) != row["solver_hash"]
                solvers[name][at] = SolverRun(row, changed, entry.link(row))
                hashes[name] = row["solver_hash"]
    first = len(latest_first) - len(entries) + 1
    trends = (_trend(name, column, solvers, first) for column, name in _TRENDS.items())
    plots = [plot for plot in trends if len({row[2] for row in plot.rows}) > 1]
    return Track(title, problem, [entry.run for entry in entries], solvers, plots)


def _trend(
    title: str, column: str, solvers: Mapping[str, Sequence[SolverRun | None]], first: int
) -> Plot:
    rows, is_score = [], column == "mean_score"
    present = "has_score" if is_score else column
    for series, solver_runs in enumerate(solvers.values()):
        stretch, cases = 0, None
        for x, each in enumerate(solver_runs, first):
            # A run that was cut short has other cases, so its mean would be a false step.
            if each and each.row["status"] == "finished" and each.row.get(present):
                mean = each.row[column] / (1 if is_score else each.row["core_cases"])
                say = {"core_moves": number, "mean_score": figure}.get(column, seconds)
                tip = f"{moment(each.row['started'])}: {say(mean)}"
                tip += f" over {counted(each.row['core_cases'], 'accepted case')}"
                # Means over different cases say nothing about each other, so no line joins them.
                if each.row["core_set"] != cases:
                    stretch, cases = stretch + 1, each.row["core_set"]
                kind = "changed" if each.changed else "point"
                rows.append((kind, series, x, float(f"{mean:.5g}"), tip, stretch))
    return Plot(title, _TREND_CAPTION, "trend", rows)
