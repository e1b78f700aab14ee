"""Runs two solvers on the same cases, and judges the change."""

from dataclasses import replace

from pipeline.runs.publish import Published
from pipeline.settings.request import CompareOptions, ProblemOptions, Selection
from pipeline.settings.schema import overlay
from pipeline.workflows.start import RunSetup

DEFAULT_UNTIL_SURE_S = 600.0


def compare(
    problem: str,
    old: str,
    new: str,
    *,
    setup: RunSetup,
    selection: Selection,
    options: ProblemOptions,
    comparing: CompareOptions,
) -> Published:
    cases = cases_to_compare(selection, comparing)
    request = setup.request("compare", [problem], [old, new], cases, options)
    return setup.start(overlay(request, comparing))


def cases_to_compare(selection: Selection, comparing: CompareOptions) -> Selection:
    if comparing.in_rounds and not selection.is_fixed:
        selection = replace(selection, deadline_s=selection.deadline_s or DEFAULT_UNTIL_SURE_S)
    return selection.as_fixed()
