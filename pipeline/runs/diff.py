"""Compares two stored runs on their common cases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pandas import DataFrame

from pipeline.cache import cache_folder
from pipeline.errors import JudgeError
from pipeline.store.database import Store
from pipeline.store.frames import load_run
from pipeline.store.runs import find_run, run_folder
from reports.comparison import Comparison, compare
from reports.files import write_diff
from reports.model import Run, SolverInfo, Thresholds

_SAME_MACHINE = ("Host", "Processor", "Workers", "System", "Python", "Isolation", "Time multiplier")


@dataclass(frozen=True, slots=True)
class Diff:
    comparisons: Sequence[Comparison]
    warnings: Sequence[str]
    page: Path


def diff(store: Store, old_name: str, new_name: str, thresholds: Thresholds) -> Diff:
    old, new = (load_run(store, find_run(store, name)["id"]) for name in (old_name, new_name))
    pairs = list(_pairs(old, new))
    comparisons = [
        compare(a.problem, a.name, b.name, _rows(old, a), _rows(new, b), thresholds)
        for a, b in pairs
    ]
    if not any(comparison.common for comparison in comparisons):
        raise JudgeError(
            f"{old.id} and {new.id} have no case in common; only fixed plans with the same "
            "problem, solver and seed can be compared"
        )
    warnings = [
        f"the machines differ, so times may too: {name} was {before}, and is {after}"
        for name in _SAME_MACHINE
        if (before := old.machine.get(name)) != (after := new.machine.get(name))
    ]
    warnings += [
        f"the limits of {b.name} on {b.problem} differ between the runs"
        for a, b in pairs
        if (a.cpu_limit_s, a.memory_limit_mib) != (b.cpu_limit_s, b.memory_limit_mib)
    ]
    page = run_folder(store, new.id) / f"diff-{old.id}.html"
    page.parent.mkdir(parents=True, exist_ok=True)
    write_diff(old, new, comparisons, warnings, page, cache_folder())
    return Diff(comparisons, warnings, page)


def _pairs(old: Run, new: Run) -> Iterator[tuple[SolverInfo, SolverInfo]]:
    """Solvers of one name; or, where each run has one solver for a problem, those two."""
    for problem in new.problems:
        before, after = (
            [s for s in run.solvers if s.problem == problem.name] for run in (old, new)
        )
        alone = len(before) == len(after) == 1
        yield from ((a, b) for b in after for a in before if alone or a.name == b.name)


def _rows(run: Run, solver: SolverInfo) -> DataFrame:
    results = run.results
    return results[(results["problem"] == solver.problem) & (results["solver"] == solver.name)]
