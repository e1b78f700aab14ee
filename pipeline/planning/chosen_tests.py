"""Settles which test files a run has, and what they are worth."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.model.errors import UserError, suggest
from pipeline.model.notices import note, warning
from pipeline.model.students import EVERY_GROUP, NO_GROUP, ShownGroups
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.testsets.testset import POINTS_FILE, TestSet, find_tests, with_points
from pipeline.settings.request import Request
from reports.wording import listed

if TYPE_CHECKING:
    from pipeline.problems.points.tree import PointGroup

_POINTS_BELONG = "it belongs in the folder tests/, or in the one that --tests names"


def chosen_tests(request: Request, loaded: LoadedProblem) -> TestSet:
    """Those of `--tests`, or else the problem's own."""
    selection = request.selection
    if selection.tests is not None:
        found = find_tests(Path(selection.tests), selection.points)
    else:
        found = TestSet(loaded.tests, loaded.groups)
        if selection.points and not loaded.tests:
            raise UserError(f"--points needs tests, and {loaded.name} has none; add --tests DIR")
        if selection.points:
            found = with_points(found, selection.points, loaded.name)
        elif not found.groups and (stray := Path(loaded.identity, POINTS_FILE)).is_file():
            found = replace(
                found, notes=(warning("points", f"{stray} is not read; {_POINTS_BELONG}"),)
            )
    return _with_samples_of(request.solvers, found)


def point_tree(request: Request, loaded: LoadedProblem, chosen: TestSet) -> PointGroup:
    """The problem's own, unless `--tests` or `--points` changed what it is about."""
    from pipeline.problems.points.tree import independent_groups  # Most runs have no points.

    if loaded.points and request.selection.tests is None and chosen.groups == loaded.groups:
        return loaded.points
    return independent_groups(chosen.groups, chosen.tests)


def check_shown(names: Sequence[str], groups: Collection[str]) -> None:
    for name in names:
        shown = ShownGroups((name,))
        if name not in (EVERY_GROUP, NO_GROUP) and not any(group in shown for group in groups):
            raise UserError(f"--show-inputs: no group is called '{name}'; {suggest(name, groups)}")
    if NO_GROUP in names and len(set(names)) > 1:
        raise UserError(f"--show-inputs {NO_GROUP} cannot go with other groups")


def _with_samples_of(solvers: Sequence[str], found: TestSet) -> TestSet:
    """One folder may hold the samples that an editor saved for every problem of a contest."""
    inputs: dict[str, set[Path]] = {}
    for test in (each for each in found.tests if each.saved_for):
        inputs.setdefault(test.saved_for, set()).add(test.input)
    if not inputs:
        return found
    named = inputs.keys() & {Path(solver.partition("@")[0]).name for solver in solvers}
    sources, notes = sorted(named or inputs), found.notes
    if not set.intersection(*(inputs[source] for source in sources)):
        trouble = (
            f"cph saved samples for {listed(sources)}, which look like different problems; run"
            " one of those alone, or name its .prob file with --tests"
        )
        if named:
            raise UserError(trouble)
        sources, notes = [], (*notes, note("samples", trouble))
    elif not named:
        notes += (note("samples", f"the samples are those that cph saved for {listed(sources)}"),)
    unique = {(t.input, t.answer): t for t in found.tests if t.saved_for in sources}
    tests = (test for test in found.tests if not test.saved_for or test in unique.values())
    return replace(found, tests=tuple(tests), notes=notes)
