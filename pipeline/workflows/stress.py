"""Hunts for a failure, then shrinks it."""

from collections.abc import Sequence
from dataclasses import replace

from pipeline.runs.publish import Published
from pipeline.settings.request import ProblemOptions, SanitizeMode, Selection
from pipeline.workflows.start import RunSetup

DEFAULT_HUNT_S = 30.0


def stress(
    problem: str,
    solvers: Sequence[str],
    *,
    setup: RunSetup,
    selection: Selection,
    options: ProblemOptions,
    budget_s: float | None = None,
    keep_going: bool = False,
    shrink_s: float | None = None,
    sanitize: SanitizeMode = "auto",
) -> Published:
    """If `selection` names cases, those are run in place of a hunt, within any budget."""
    if selection.is_fixed:
        selection = replace(selection, deadline_s=budget_s)
    else:
        selection = replace(selection, hunt_s=budget_s or DEFAULT_HUNT_S)
    request = setup.request("stress", [problem], solvers, selection, options)
    request = replace(request, keep_going=keep_going, shrink_s=shrink_s, sanitize=sanitize)
    return setup.start(request)
