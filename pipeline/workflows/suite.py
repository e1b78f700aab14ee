"""Runs a suite of the configuration, or compares its solvers with those of a git revision."""

from dataclasses import replace

from pipeline.files.commits import Repository
from pipeline.model.errors import UserError, suggest
from pipeline.runs.publish import Published
from pipeline.settings.config import Suite, all_suites
from pipeline.settings.request import (
    CompareOptions,
    FailOn,
    ProblemOptions,
    Request,
    SanitizeMode,
    Selection,
)
from pipeline.settings.schema import overlay
from pipeline.workflows.compare import cases_to_compare
from pipeline.workflows.start import RunSetup


def run_suite(
    name: str,
    *,
    setup: RunSetup,
    only: tuple[str, ...] = (),
    budget_s: float | None = None,
    fail_on: FailOn | None = None,
    shrink_s: float | None = None,
    sanitize: SanitizeMode = "auto",
) -> Published:
    """A budget, `fail_on` or a seed that is given beats the suite's own."""
    suite = _suite(name, setup)
    selection = replace(_core(suite, setup), hunt_s=budget_s or suite.time)
    request = replace(
        _request("run", name, suite, selection, setup),
        only=only,
        fail_on=fail_on or suite.fail_on,
        shrink_s=shrink_s,
        sanitize=sanitize,
    )
    return setup.start(request)


def compare_suite(
    name: str,
    base: str,
    *,
    setup: RunSetup,
    selection: Selection,
    comparing: CompareOptions,
    only: tuple[str, ...] = (),
) -> Published:
    """On the suite's core, unless `selection` or `comparing` asks for other cases."""
    suite, folder = _suite(name, setup), setup.config.path.parent
    if (repository := Repository.holding(folder)) is None:
        raise UserError(f"{folder.resolve()} is not in a git repository, so it has no {base}")
    core = _core(suite, setup)
    if selection.is_fixed or selection.deadline_s or comparing.in_rounds:
        core = Selection(families=core.families, sizes=core.sizes)
    cases = cases_to_compare(overlay(core, selection), comparing)
    request = overlay(_request("compare", name, suite, cases, setup), comparing)
    return setup.start(replace(request, only=only, base=base, base_commit=repository.resolve(base)))


def _suite(name: str, setup: RunSetup) -> Suite:
    if name not in (suites := all_suites(setup.config)):
        raise UserError(f"no suite is called '{name}'; {suggest(name, suites)}")
    return suites[name]


def _core(suite: Suite, setup: RunSetup) -> Selection:
    return Selection(
        tests=suite.tests and str(setup.config.locate(suite.tests)),
        standard=suite.standard or not (suite.cases or suite.tests or suite.time),
        own_tests=suite.cases is not None,
        cases=suite.cases,
        families=suite.families,
        sizes=suite.size,
    )


def _request(command: str, name: str, suite: Suite, cases: Selection, setup: RunSetup) -> Request:
    return replace(
        setup.request(command, suite.problems, suite.solvers, cases, ProblemOptions()),
        suite=name,
        options=ProblemOptions(),  # A suite's `size` is for its core, and caps no generator.
        seed=suite.seed if setup.seed is None else setup.seed,
    )
