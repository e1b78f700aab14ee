"""Finds the solvers of a suite that have changed since a revision, each with its old version."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from pipeline.files.revisions import revision_holding
from pipeline.model.errors import UserError
from pipeline.model.notices import Notice, note, warning
from pipeline.model.verdict import Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.contest import Part
from pipeline.planning.finder import SolverFinder
from pipeline.planning.suites import suite_solvers
from pipeline.problems.builtin import REFERENCE
from pipeline.programs.languages import language_of
from pipeline.programs.submission import Submission
from pipeline.settings.request import Request
from reports.wording import counted, listed

_MOST_NAMED = 10

Versions = Sequence[Submission]
"""A solver's old and new version; or the new one alone, which must then pass every case."""


def changes(
    request: Request, parts: Sequence[Part], catalogue: Catalogue
) -> tuple[list[tuple[Part, Versions]], list[Notice]]:
    """A problem comes once for each of its changed solvers, so that it has one comparison."""
    cflags = catalogue.config.settings(request.flags).cflags
    changed: list[tuple[Part, Versions]] = []
    notices: list[Notice] = []
    unchanged, meant_to_fail = 0, []
    for own, loaded, tests in parts:
        finder, found = SolverFinder(catalogue, loaded, cflags), []
        for new in suite_solvers(own, finder):
            if any(rule.permitted != {Verdict.AC} for rule in new.expectations):
                meant_to_fail.append(new.name)
            elif versions := _versions(new, request, finder, notices):
                found.append(versions)
            else:
                unchanged += 1
        names = [versions[-1].name for versions in found]
        folder = os.path.dirname(min(names, key=len, default="")) + "/"
        for solver, versions in zip(names, found, strict=True):
            name = f"{loaded.name} ({solver.removeprefix(folder)})" if found[1:] else loaded.name
            changed.append(((own, replace(loaded, name=name), tests), versions))
    if unchanged:
        notices.append(note("unchanged", f"{counted(unchanged, 'unchanged solver')} not run"))
    for why, names in ("meant to fail", meant_to_fail), ("gone", list(_gone(request, catalogue))):
        if names:
            notices.append(note("left-out", f"{why}, so not run: {listed(names, _MOST_NAMED)}"))
    return changed, notices


def _versions(
    new: Submission, request: Request, finder: SolverFinder, notices: list[Notice]
) -> Versions:
    """Empty if it has not changed."""
    if new.revision or (new.path is None and new.name in (REFERENCE, *finder.problem.bundled)):
        return []
    try:
        path = new.path and str(new.path.absolute())
        if path and not revision_holding(Path(path), request.base_commit).resolve(path):
            return [new]
        old = finder.at_revision(new, request.base_commit)
    except UserError as error:
        notices.append(warning("no-old-version", f"{new.name} is judged alone: {error}"))
        return [new]
    if old.source and new.source and old.source.digest == new.source.digest:
        return []
    return [replace(old, name=f"{new.name}@{request.base}"), new]


def _gone(request: Request, catalogue: Catalogue) -> Iterator[str]:
    """The sources that the suite's patterns would have matched then, and that are no more."""
    top = os.path.realpath(catalogue.config.path.parent)
    patterns = [
        os.path.normpath(f"{top}/{problem}/{solver}")
        for problem in request.problems
        for solver in request.solvers
    ]
    for entry in revision_holding(Path(top), request.base_commit).walk(top):
        fits = any(fnmatchcase(entry.path, pattern) for pattern in patterns)
        is_gone = fits and not os.path.lexists(entry.path)
        if is_gone and language_of(Path(entry.path), catalogue.languages):
            yield os.path.relpath(entry.path, top)
