"""What `list` says of a problem."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pipeline.model.errors import UserError
from pipeline.model.notices import fault, notices
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.limits import configured_limits
from pipeline.planning.suites import Member, members
from pipeline.problems import builtin
from pipeline.settings.config import all_suites, load_config
from pipeline.settings.request import ProblemOptions, Selection
from pipeline.settings.units import sizes_text
from pipeline.workflows.cases import open_problem
from pipeline.workflows.start import RunSetup
from reports.wording import counted


def _describe(catalogue: Catalogue, argument: str, found: Sequence[Member]) -> dict[str, Any]:
    """`found` has it as each of the user's suites does."""
    loaded = found[0].loaded if found else catalogue.load(argument, ProblemOptions())
    finder = SolverFinder(catalogue, loaded)
    named = (each for member in found for each in member.request.solvers)
    in_suites = [each for each in named if not finder.is_for_another_problem(each)]
    limits = configured_limits(loaded, catalogue.config.values)
    groups = [test.group for test in loaded.tests]
    families = [
        {"name": group, "sizes": "", "summary": counted(groups.count(group), "test file")}
        for group in dict.fromkeys(groups)
    ]
    with open_problem(catalogue, loaded) as problem:
        families += [
            {
                "name": name,
                "sizes": sizes_text(each.sizes) if each.sizes else "",
                "summary": each.summary,
            }
            for name, each in problem.generators.items()
        ]
        return {
            "name": loaded.name,
            "argument": argument,
            "cpu_s": limits.cpu_s,
            "memory_mib": limits.memory_mib,
            "families": families,
            "subtasks": [{"name": each.name, "points": each.points} for each in problem.subtasks],
            "forms": list(problem.symmetries),
            "solvers": list(dict.fromkeys([*in_suites, *finder.names()])),
        }


@dataclass(frozen=True, slots=True)
class Listing:
    problems: list[dict[str, Any]]
    suites: list[str]
    languages: dict[str, list[str]]
    """The suffixes of each."""


def _in_suites(catalogue: Catalogue) -> dict[str, list[Member]]:
    """By the argument of each problem. A suite that cannot be run does not hide the rest."""
    found = defaultdict(list)
    for name, suite in catalogue.config.values.suites.items():
        request = RunSetup().request(
            "run", suite.problems, suite.solvers, Selection(), ProblemOptions()
        )
        try:
            runnable, said = members(replace(request, suite=name), catalogue)
        except UserError as error:
            runnable, said = [], [fault("bad-suite", str(error))]
        for each in said:
            notices.warning("%s", each.text)
        for member in runnable if suite.problems else ():
            found[member.loaded.argument].append(member)
    return found


def list_known(problem: str | None, config: str | None) -> Listing:
    """The user's own problems and suites come first. Of the problems, only `problem` if named."""
    catalogue = Catalogue(load_config(config))
    values, found = catalogue.config.values, _in_suites(catalogue)
    own = dict.fromkeys([*values.problems, *found, *catalogue.names])
    arguments = sorted(own, key=lambda each: each in builtin.NAMES)
    if problem:
        named = (each for each in found if found[each][0].loaded.name == problem)
        arguments = [problem if problem in catalogue.names else next(named, problem)]
    return Listing(
        [_describe(catalogue, each, found.get(each, ())) for each in arguments],
        list(dict.fromkeys([*values.suites, *all_suites(catalogue.config)])),
        {name: list(each.suffixes) for name, each in catalogue.languages.items()},
    )
