"""Compares two stored runs on their common cases, and by the failures of their hunts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.files.cache import cache_folder
from pipeline.model.errors import JudgeError
from pipeline.planning import no_effect
from pipeline.runs.machine_facts import AFFECT_TIMES
from pipeline.runs.publish import drop_dead_links, judge_old_runs, with_history_page, write_files
from pipeline.runs.register import across_runs
from pipeline.runs.unshared import SolverInRun, failure_changes
from pipeline.settings.config import load_config
from pipeline.store.database import Store
from pipeline.store.frames import load_run
from pipeline.store.runs import find_run, run_folder
from pipeline.store.solvers import problems_of
from pipeline.store.written import WrittenFiles
from pipeline.workflows.results import open_results
from reports.diff import Diff
from reports.files import write_diff
from reports.measures import MEASURES, Thresholds
from reports.model import Run, StoredSolver
from reports.overview import overview_of
from reports.statistics.comparing import compare
from reports.statistics.comparison import Comparison


def diff_runs(
    old: str,
    new: str,
    threshold: float | None,
    gate: tuple[str, ...],
    score: str | None,
    out: Path | None,
    config: str | None,
) -> tuple[Diff, Path]:
    """With its page. Scores are judged in the direction `score`, or else that of either run."""
    table = load_config(config, suites=False).values.compare
    with open_results(out, config) as store:
        judge_old_runs(store)
        before, after = (_load(store, name) for name in (old, new))
        no_effect.refuse(no_effect.for_diff([before, after], gate, score))
        diff = _diff(store, before, after, across_runs(table, threshold, gate), score)
        page, written = run_folder(store, after.id) / f"diff-{before.id}.html", WrittenFiles(store)
        with written.staged(page.parent) as folder:
            write_diff(diff, folder / page.name, cache_folder())
        drop_dead_links(store, after.id)
    return diff, written.moved.get(page, page)


def _load(store: Store, name: str) -> Run:
    """The page links into the run's report, which an unfinished run may lack or have outgrown."""
    found = find_run(store, name)
    if not found.finished:
        return write_files(store, found.id).run
    return with_history_page(store, load_run(store, found.id))


def _diff(store: Store, old: Run, new: Run, thresholds: Thresholds, direction: str | None) -> Diff:
    pairs, unpaired = list(_pairs(old, new)), _unpaired_recipes(store, old, new)
    directions = {each.name: each.score for each in (*old.problems, *new.problems) if each.score}
    comparisons = []
    for a, b in pairs:
        before, after = SolverInRun(store, old, a), SolverInRun(store, new, b)
        score = direction or directions.get(a.problem, "")
        comparisons.append(_compare(before, after, thresholds, score, a.problem not in unpaired))
    if not any(comparison.comparable for comparison in comparisons):
        unbuilt = [s.name for s in (*old.solvers, *new.solvers) if s.state == "CE"]
        causes = [*(f"{name} did not build" for name in unbuilt), *unpaired.values()]
        why = "".join(f" ({cause})" for cause in causes)
        raise JudgeError(
            f"{old.id} and {new.id} have no case in common{why}; only two hunts, or fixed plans "
            "with the same problem, solver, sizes and seed, can be compared"
        )
    warnings = [*_warnings(old, new, pairs), *unpaired.values()]
    return Diff(overview_of(old), overview_of(new), comparisons, warnings)


def _compare(
    old: SolverInRun, new: SolverInRun, thresholds: Thresholds, score: str, by_recipe: bool
) -> Comparison:
    a, b = old.solver, new.solver
    # The same program cannot have got slower: that would be the machine.
    same = a.hash == b.hash
    gate = [name for name in thresholds.gate if not (same and MEASURES[name].of_the_machine)]
    before, after = (s.rows if by_recipe else s.rows[s.rows["seed"].isna()] for s in (old, new))
    paired = compare(
        a.problem, a.name, b.name, before, after, replace(thresholds, gate=gate), score
    )
    comparison = replace(
        paired,
        same_source=same,
        hunted=old.hunted and new.hunted,
        builds_again=(a.state, b.state) == ("CE", "ran"),
    )
    if paired.unbuilt or not comparison.comparable:
        return comparison
    shared = {change.case for changes in paired.changes.values() for change in changes}
    return replace(comparison, unshared=list(failure_changes(old, new, shared)))


def _unpaired_recipes(store: Store, old: Run, new: Run) -> dict[str, str]:
    """The problems in which a recipe may now mean another input, each with a warning."""
    before, after = problems_of(store, old.id), problems_of(store, new.id)
    cause = "has changed between the runs"
    if old.identity_version != new.identity_version:
        cause = "may generate other inputs since hardcase was upgraded between the runs"
    return {
        name: f"{name} {cause}, so its generated cases were not compared"
        for name in before
        if name in after and before[name].recipes != after[name].recipes
    }


def _warnings(
    old: Run, new: Run, pairs: Sequence[tuple[StoredSolver, StoredSolver]]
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


def _pairs(old: Run, new: Run) -> Iterator[tuple[StoredSolver, StoredSolver]]:
    """Solvers of one name; or, where each run has one solver for a problem, those two."""
    for problem in new.problems:
        before, after = (
            [s for s in run.solvers if s.problem == problem.name] for run in (old, new)
        )
        alone = len(before) == len(after) == 1
        yield from ((a, b) for b in after for a in before if alone or a.name == b.name)
