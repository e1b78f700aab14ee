"""Runs every solver on a fixed set of cases."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.planning.run_plan import RunPlan, resolve
from pipeline.runs.publish import Published
from pipeline.settings.request import GradeOptions, ProblemOptions, Request, Selection
from pipeline.settings.schema import overlay
from pipeline.workflows.start import RunSetup


def grade(
    problem: str,
    solvers: Sequence[str],
    *,
    setup: RunSetup,
    selection: Selection,
    options: ProblemOptions,
    grading: GradeOptions,
) -> Published:
    return setup.start(_request(problem, solvers, setup, selection, options, grading))


def dry_run(
    problem: str,
    solvers: Sequence[str],
    *,
    setup: RunSetup,
    selection: Selection,
    options: ProblemOptions,
    grading: GradeOptions,
) -> RunPlan:
    """What `grade` would run."""
    request = _request(problem, solvers, setup, selection, options, grading)
    return resolve(request, setup.config, setup.out_folder, dry=True)


def _request(
    problem: str,
    solvers: Sequence[str],
    setup: RunSetup,
    selection: Selection,
    options: ProblemOptions,
    grading: GradeOptions,
) -> Request:
    request = setup.request("grade", [problem], solvers, selection.as_fixed(), options)
    # Under a deadline the cases come in rounds, so that clear losers can be dropped between them.
    return replace(overlay(request, grading), in_rounds=bool(selection.deadline_s))
