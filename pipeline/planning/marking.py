"""Tells a grade of students' programs from a setter's or a contestant's grade of their own."""

import os
from collections.abc import Sequence
from pathlib import Path

from pipeline.model.verdict import Verdict
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.submission import Submission
from pipeline.settings.request import Request


def gives_marks(request: Request, problem: LoadedProblem, solvers: Sequence[Submission]) -> bool:
    """Whether the run writes a gradebook and students' pages. In doubt it does."""
    if not request.policy.graded:
        return False
    named = {Path(argument).resolve() for argument in request.solvers if os.path.exists(argument)}
    some_must_fail = any(map(_must_fail, solvers))
    if any(each.in_class for each in solvers):
        # One student's comment must not cost the class its marks.
        return not (some_must_fail and named == {Path(problem.identity, "solutions")})
    places = [place for place in named if not _belongs_to(problem, place)]
    if not places or request.params or some_must_fail:
        return False
    if len(places) > 1:
        return not problem.score  # Those of a scored problem are versions.
    if len(solvers) > 1:
        return False  # They are revisions of one, or it is held against the problem's own.
    has_teachers_points = bool(problem.groups) and not problem.submissions
    is_class_of_one = places[0].is_dir() and Path(solvers[0].name).name != places[0].name
    return has_teachers_points or is_class_of_one


def _belongs_to(problem: LoadedProblem, place: Path) -> bool:
    folder = Path(problem.identity)
    if problem.submissions:
        return place.is_relative_to(folder)
    return place.is_file() and place.parent in (folder, folder / "solutions")


def _must_fail(solver: Submission) -> bool:
    return any(rule.required - {Verdict.AC} for rule in solver.expectations)
