"""Gathers what report.html shows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reports.coverage import Unreached
from reports.model import Effort, SolverOutcome
from reports.overview import Overview
from reports.pages.assets import render
from reports.pages.cases import Call, Cases, Grid, alike_cases, closest_calls, grid_of
from reports.pages.evidence import entries_of
from reports.pages.links import Links
from reports.pages.plots import Plot, size_plots, with_plots
from reports.proof import Proof, proofs_of
from reports.statistics.summaries import SolverSummary, ranked

MAX_COMPARISONS = 20
MAX_SOLVERS = 500
MAX_DETAILED_SOLVERS = 200
"""The most solvers that the grids and charts show."""


@dataclass(frozen=True, slots=True)
class Section:
    """All that the page says of one problem."""

    problem: str
    summaries: Sequence[SolverSummary]
    grid: Grid | None
    plots: Sequence[Plot]
    calls: Sequence[Call]
    efforts: Sequence[Effort]
    proof: Proof | None
    unreached: Sequence[Unreached]


def report_html(overview: Overview, cache: Path) -> bytes:
    run = overview.run
    if run.graded:
        table = ranked(overview.summaries)
    else:
        table = list(enumerate(sorted(overview.summaries, key=_urgency), 1))
    cases, entries = Cases(run.results), entries_of(overview.failures)
    sections = _sections(overview, cases)
    worst_first = sorted(overview.comparisons, key=lambda each: not each.regressed)
    comparisons = with_plots([each for each in worst_first if each.common][:MAX_COMPARISONS])
    return render(
        "report.html",
        cache,
        run=run,
        interrupted=run.status == "interrupted",
        overview=overview,
        table=table[:MAX_SOLVERS],
        comparisons=comparisons,
        entries=entries,
        alike=alike_cases(run, cases, [entry.failure for entry in entries]),
        links=Links(run, left_out={failure.id for failure in overview.failures[len(entries) :]}),
        sections=sections,
        has_charts=any(s.plots for s in sections) or any(plots for _, plots in comparisons),
    )


def _urgency(summary: SolverSummary) -> tuple[bool, bool]:
    fine = summary.outcome in (SolverOutcome.PASSED, SolverOutcome.EXPECTED)
    return fine, fine and summary.solver.should_fail


def _sections(overview: Overview, cases: Cases) -> list[Section]:
    run = overview.run
    detailed = sorted((s for s in overview.summaries if s.tried and s.cases), key=_urgency)
    detailed = detailed[:MAX_DETAILED_SOLVERS]
    by_problem = defaultdict(list)
    for summary in detailed:
        by_problem[summary.solver.problem].append(summary)
    proofs = {proof.problem: proof for proof in proofs_of(overview)}
    sections = []
    for name in (problem.name for problem in run.problems):
        summaries = by_problem[name]
        efforts = [effort for effort in run.efforts if effort.problem == name]
        if summaries or efforts or name in proofs:
            grid = grid_of(cases, summaries, len(detailed)) if summaries else None
            plots = size_plots(cases, summaries, len(detailed)) if summaries else []
            calls = closest_calls(run, cases, summaries)
            unreached = [each for each in run.unreached if efforts and each.problem == name]
            proof = proofs.get(name)
            sections.append(Section(name, summaries, grid, plots, calls, efforts, proof, unreached))
    return sections
