"""Where a run's solvers came from: their files, and the git commits of those."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pipeline.files.commits import Repository
from pipeline.model.errors import UserError
from pipeline.planning.run_plan import PlannedProblem, RunPlan


@dataclass(frozen=True, slots=True)
class SolverPlace:
    path: Path
    revision: str = ""
    """Empty for the working tree."""
    own: bool = True
    """The path is this solver's alone, and not a folder of many or the working folder."""


def place_of(plan: RunPlan, problem: PlannedProblem, name: str) -> SolverPlace:
    """A solver is named after its argument or its table, unless it lies in a folder of many."""
    if own := next((each for each in problem.submissions if each.name == name and each.path), None):
        return SolverPlace(own.path or Path(), own.revision or "")
    tables, arguments = plan.config.values.solvers, plan.request.solvers
    for each in sorted({*arguments, *tables}, key=len, reverse=True):
        if name == each or name.startswith(tuple(each + mark for mark in ("/", "[", " ("))):
            path = str(plan.config.locate(tables[each].path)) if each in tables else each
            if os.path.exists(path):
                return SolverPlace(Path(path), own=not name.startswith(f"{each}/"))
            for at in (index for index, letter in enumerate(path) if letter == "@"):
                if os.path.exists(path[:at]) or "@" not in path[at + 1 :]:
                    return SolverPlace(Path(path[:at]), path[at + 1 :])
    folders = [Path(each) for each in arguments if os.path.exists(each)]
    for folder in folders:
        if os.path.isfile(folder / name):
            return SolverPlace(folder / name)
    if folders:
        return SolverPlace(folders[0], own=len(problem.submissions) == 1)
    home = Path(problem.loaded.identity)
    return SolverPlace(home if home.is_absolute() else Path(), own=False)


class Commits:
    """Asks git once about each repository, and not at all where there is none."""

    def __init__(self) -> None:
        self.of = cache(self._look_up)
        """Gives a place's commit, empty if it has none, and whether it has uncommitted changes."""
        self._resolve, self._is_dirty = cache(Repository.resolve), cache(Repository.is_dirty)

    def _look_up(self, place: SolverPlace) -> tuple[str, bool]:
        if (repository := Repository.holding(place.path)) is None:
            return "", False
        try:
            commit = self._resolve(repository, place.revision or "HEAD")
            if place.revision:
                return commit, False
            untracked = place.own and not repository.tracks(place.path)
            return commit, untracked or self._is_dirty(repository)
        except UserError:  # It has no commit yet, or there is no git: no reason to stop a run.
            return "", False
