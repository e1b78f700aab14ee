"""Compares two stored runs on their common cases."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pandas import DataFrame

from pipeline.files.cache import cache_folder
from pipeline.model.errors import JudgeError
from pipeline.runs.machine_facts import AFFECT_TIMES
from pipeline.runs.publish import with_history_page
from pipeline.store.database import Store
from pipeline.store.frames import load_run
from pipeline.store.runs import find_run, run_folder
from pipeline.store.solvers import problems_of
from pipeline.store.written import WrittenFiles
from reports.files import write_diff
from reports.measures import MEASURES, Thresholds
from reports.model import Run, StoredSolver
from reports.statistics.comparing import compare
from reports.statistics.comparison import Comparison


@dataclass(frozen=True, slots=True)
class Diff:
    comparisons: Sequence[Comparison]
    warnings: Sequence[str]
    page: Path


def diff(
    store: Store, old_name: str, new_name: str, thresholds: Thresholds, direction: str | None = None
) -> Diff:
    """Scores are judged by `direction`, or else by the one that either run had."""
    old, new = (load_run(store, find_run(store, name).id) for name in (old_name, new_name))
    pairs, changed = list(_pairs(old, new)), _changed_problems(store, old, new)
    directions = {each.name: each.score for each in (*old.problems, *new.problems) if each.score}
    comparisons = []
    for a, b in pairs:
        # The same program cannot have got slower: that would be the machine.
        same = a.hash == b.hash
        gate = [name for name in thresholds.gate if not (same and MEASURES[name].of_the_machine)]
        before, after = _rows(old, a, changed), _rows(new, b, changed)
        chosen, score = replace(thresholds, gate=gate), direction or directions.get(a.problem, "")
        comparison = compare(a.problem, a.name, b.name, before, after, chosen, score)
        comparisons.append(replace(comparison, same_source=same))
    if not any(comparison.common or comparison.regressed for comparison in comparisons):
        unbuilt = "".join(
            f" ({s.name} did not build)" for s in (*old.solvers, *new.solvers) if s.state == "CE"
        )
        raise JudgeError(
            f"{old.id} and {new.id} have no case in common{unbuilt}; only fixed plans with the "
            "same problem, solver, sizes and seed can be compared"
        )
    warnings = list(_warnings(old, new, pairs, changed))
    page = run_folder(store, new.id) / f"diff-{old.id}.html"
    written, new = WrittenFiles(store), with_history_page(store, new)
    with written.staged(page.parent) as folder:
        write_diff(old, new, comparisons, warnings, folder / page.name, cache_folder())
    return Diff(comparisons, warnings, written.moved.get(page, page))


def _changed_problems(store: Store, old: Run, new: Run) -> list[str]:
    """Those in which a recipe may now mean another input."""
    before, after = problems_of(store, old.id), problems_of(store, new.id)
    return [n for n in before if n in after and before[n].recipes != after[n].recipes]


def _warnings(
    old: Run, new: Run, pairs: Sequence[tuple[StoredSolver, StoredSolver]], changed: Sequence[str]
) -> Iterator[str]:
    for name in AFFECT_TIMES:
        if (before := old.machine.get(name)) != (after := new.machine.get(name)):
            yield f"the machines differ, so times may too: {name} was {before}, and is {after}"
    for a, b in pairs:
        if (a.cpu_limit_s, a.memory_limit_mib) != (b.cpu_limit_s, b.memory_limit_mib):
            yield f"the limits of {b.name} on {b.problem} differ between the runs"
    for side, run in enumerate((old, new)):
        for solver in run.solvers:
            if not any(pair[side] is solver for pair in pairs):
                yield f"{solver.name} on {solver.problem} is only in {run.id}, and was not compared"
    for name in changed:
        yield f"{name} has changed between the runs, so its generated cases were not compared"


def _pairs(old: Run, new: Run) -> Iterator[tuple[StoredSolver, StoredSolver]]:
    """Solvers of one name; or, where each run has one solver for a problem, those two."""
    for problem in new.problems:
        before, after = (
            [s for s in run.solvers if s.problem == problem.name] for run in (old, new)
        )
        alone = len(before) == len(after) == 1
        yield from ((a, b) for b in after for a in before if alone or a.name == b.name)


def _rows(run: Run, solver: StoredSolver, changed: Sequence[str]) -> DataFrame:
    results = run.results[run.results["seed"].isna()] if solver.problem in changed else run.results
    return results[(results["problem"] == solver.problem) & (results["solver"] == solver.name)]
