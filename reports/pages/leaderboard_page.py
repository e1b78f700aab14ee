"""Gathers what leaderboard.html shows."""

import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from reports.outcomes import failure_tone
from reports.overview import Overview
from reports.pages.assets import render
from reports.pages.links import Links
from reports.statistics.breakdown import Band
from reports.statistics.leaderboard import Leaderboard

MAX_CASES = 1000
MAX_COLUMNS = 12
MAX_EVIDENCE = 2000
"""The most failed cases that are explained on the page."""
_WORST_FIRST = ("bad", "warn", "quiet")
_FAILED_COLUMNS = ["solver", "case", "verdict", "failure"]


@dataclass(frozen=True, slots=True)
class CaseCell:
    """One version on one case. Without a `figure`, `verdict` says why, if it ran."""

    figure: float | None
    share: float | None
    verdict: str
    tone: str
    evidence: str
    output: str
    picture: str
    """These three are links, or empty."""


@dataclass(frozen=True, slots=True)
class CaseLine:
    case: str
    parameters: list[float | None]
    best: float | None
    input: str
    cells: list[CaseCell]


def leaderboard_html(overview: Overview, board: Leaderboard, cache: Path) -> bytes:
    run, table, problem = overview.run, board.table, board.problem
    shown = [place.solver for place in board.places[:MAX_COLUMNS]]
    columns = {solver.name: at for at, solver in enumerate(table.solvers)}
    names = [each.parameter for each in board.breakdowns]
    failed = run.results[run.results["verdict"] != "AC"]
    tones = {failure.id: failure_tone(failure) for failure in run.failures}
    verdicts = {
        (solver, case): (verdict, tones.get(failure, "bad"))
        for solver, case, verdict, failure in failed[_FAILED_COLUMNS].to_numpy()
    }
    failed_cases: dict[str, dict[str, str]] = defaultdict(dict)
    for (solver, case), (_, tone) in verdicts.items():
        failed_cases[solver][case] = tone
    links = Links(run, "report.html")

    def link(kind: str, solver: str, case: str) -> str:
        return quote(run.kept.get((kind, solver, case), ""))

    def cell(row: int, solver: str, case: str) -> CaseCell:
        verdict, tone = verdicts.get((solver, case), ("", ""))
        has_room = len(links.unsaved) < MAX_EVIDENCE
        return CaseCell(
            _finite(table.figures[row, columns[solver]]),
            _finite(table.shares[row, columns[solver]]),
            verdict,
            tone,
            links.case(problem.name, solver, case) if verdict and has_room else "",
            link("output", solver, case),
            link("picture", solver, case),
        )

    def worst(solver: str, parameter: str = "", band: Band | None = None) -> tuple[str, str]:
        """The tone of its worst failure, on all cases or in one band, and a case that has it."""
        met = [
            (tone, case)
            for case, tone in failed_cases[solver].items()
            if not band
            or band.low <= problem.parameters.get(case, {}).get(parameter, math.nan) <= band.high
        ]
        return min(met, key=lambda each: _WORST_FIRST.index(each[0]), default=("bad", ""))

    def in_band(solver: str, parameter: str, band: Band) -> tuple[str, str]:
        """The tone of its failures there, and the link to one."""
        tone, case = worst(solver, parameter, band)
        return tone, case and links.case(problem.name, solver, case)

    lines = [
        CaseLine(
            case,
            [problem.parameters.get(case, {}).get(name) for name in names],
            _finite(table.best[row]),
            link("input", "", case),
            [cell(row, solver, case) for solver in shown],
        )
        for row, case in enumerate(table.cases[:MAX_CASES])
    ]
    return render(
        "leaderboard.html",
        cache,
        run=run,
        overview=overview,
        board=board,
        shown=shown,
        short={place.solver: place.short_name for place in board.places},
        evidence={each.solver.name: links.solver(each) for each in overview.summaries},
        worst=worst,
        in_band=in_band,
        names=names,
        lines=lines,
        links=links,
        has_charts=False,
    )


def _finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None
