"""Runs a suite of the configuration."""

from dataclasses import replace
from pathlib import Path

from pipeline.model.errors import UserError, suggest
from pipeline.runs.publish import Published
from pipeline.settings.config import ConfigFile, all_suites
from pipeline.settings.request import FailOn, ProblemOptions, SanitizeMode, Selection
from pipeline.workflows.start import RunSetup


def run_suite(
    name: str,
    *,
    setup: RunSetup,
    budget_s: float | None = None,
    fail_on: FailOn | None = None,
    shrink_s: float | None = None,
    sanitize: SanitizeMode = "auto",
) -> Published:
    """A budget, `fail_on` or a seed that is given beats the suite's own."""
    config, suites = setup.config, all_suites(setup.config)
    if name not in suites:
        raise UserError(f"no suite is called '{name}'; {suggest(name, suites)}")
    suite = suites[name]
    selection = Selection(
        tests=suite.tests and str(config.locate(suite.tests)),
        standard=suite.standard or not (suite.cases or suite.tests or suite.time),
        own_tests=suite.cases is not None,
        cases=suite.cases,
        families=suite.families,
        sizes=suite.size,
        hunt_s=budget_s or suite.time,
    )
    problems = [_located(each, config) for each in suite.problems]
    solvers = [_located(each, config) for each in suite.solvers]
    request = replace(
        setup.request("run", problems, solvers, selection, ProblemOptions()),
        suite=name,
        options=ProblemOptions(),  # A suite's `size` is for its core, and caps no generator.
        seed=suite.seed if setup.seed is None else setup.seed,
        fail_on=fail_on or suite.fail_on,
        shrink_s=shrink_s,
        sanitize=sanitize,
    )
    return setup.start(request)


def _located(argument: str, config: ConfigFile) -> str:
    """A path in the file is relative to the file; anything else is a name."""
    named = argument in config.values.solvers or argument in config.values.problems
    path = config.locate(argument)
    return str(path) if not named and path.exists() and path != Path(argument) else argument
