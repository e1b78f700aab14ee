"""Turns a suite of the configuration into a request."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pipeline.model.errors import UserError, suggest
from pipeline.settings.config import ConfigFile, all_suites
from pipeline.settings.request import Request, Selection


def from_suite(
    request: Request,
    config: ConfigFile,
    name: str,
    budget_s: float | None,
    seed: int | None,
    fail_on: Literal["any", "new"] | None,
) -> Request:
    """Fills the request in. The last three beat the suite's own, where they are given."""
    suites = all_suites(config)
    if name not in suites:
        raise UserError(f"no suite is called '{name}'; {suggest(name, suites)}")
    suite = suites[name]

    def located(argument: str) -> str:
        """A path in the file is relative to the file; anything else is a name."""
        named = argument in config.values.solvers or argument in config.values.problems
        path = config.locate(argument)
        return str(path) if not named and path.exists() and path != Path(argument) else argument

    selection = Selection(
        tests=suite.tests and str(config.locate(suite.tests)),
        standard=suite.standard or not (suite.cases or suite.tests or suite.time),
        own_tests=suite.cases is not None,
        cases=suite.cases,
        families=suite.families,
        sizes=suite.size,
        hunt_s=budget_s or suite.time,
    )
    return replace(
        request,
        suite=name,
        problems=tuple(map(located, suite.problems)),
        solvers=tuple(map(located, suite.solvers)),
        selection=selection,
        seed=suite.seed if seed is None else seed,
        fail_on=fail_on or suite.fail_on,
    )
