"""Gathers what leaderboard.html shows."""

import math
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from reports.model import Run
from reports.pages.assets import render
from reports.statistics.leaderboard import Leaderboard

MAX_CASES = 1000
MAX_COLUMNS = 12


@dataclass(frozen=True, slots=True)
class CaseCell:
    """One version on one case. Without a `figure`, `verdict` says why, if it ran."""

    figure: float | None
    share: float | None
    verdict: str
    output: str
    picture: str
    """These two are links, or empty."""


@dataclass(frozen=True, slots=True)
class CaseLine:
    case: str
    parameters: list[float | None]
    best: float | None
    input: str
    cells: list[CaseCell]


def leaderboard_html(run: Run, board: Leaderboard, cache: Path) -> bytes:
    table, problem = board.table, board.problem
    shown = [place.solver for place in board.places[:MAX_COLUMNS]]
    columns = {solver.name: at for at, solver in enumerate(table.solvers)}
    names = [each.parameter for each in board.breakdowns]
    failed = run.results[run.results["verdict"] != "AC"]
    verdicts = dict(zip(zip(failed["solver"], failed["case"]), failed["verdict"]))  # noqa: B905

    def link(kind: str, solver: str, case: str) -> str:
        return quote(run.kept.get((kind, solver, case), ""))

    def cell(row: int, solver: str, case: str) -> CaseCell:
        return CaseCell(
            _finite(table.figures[row, columns[solver]]),
            _finite(table.shares[row, columns[solver]]),
            verdicts.get((solver, case), ""),
            link("output", solver, case),
            link("picture", solver, case),
        )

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
    values = {"run": run, "board": board, "shown": shown, "names": names, "lines": lines}
    return render("leaderboard.html", cache, **values, has_charts=False)


def _finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None
