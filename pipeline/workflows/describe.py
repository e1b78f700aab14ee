"""What `list` says of a problem."""

from typing import Any

from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.limits import configured_limits
from pipeline.settings.request import ProblemOptions
from pipeline.settings.units import sizes_text
from pipeline.workflows.single import open_problem
from reports.wording import counted


def describe_problem(catalogue: Catalogue, name: str) -> dict[str, Any]:
    loaded = catalogue.load(name, ProblemOptions())
    limits = configured_limits(loaded, catalogue.config.values)
    groups = [test.group for test in loaded.tests]
    families = [
        {"name": group, "sizes": "", "summary": counted(groups.count(group), "test file")}
        for group in dict.fromkeys(groups)
    ]
    with open_problem(catalogue, loaded) as problem:
        families += [
            {
                "name": each.name,
                "sizes": sizes_text(each.sizes) if each.sizes else "",
                "summary": each.summary,
            }
            for each in problem.families.values()
        ]
        return {
            "name": loaded.name,
            "cpu_s": limits.cpu_s,
            "memory_mib": limits.memory_mib,
            "families": families,
            "forms": list(problem.forms),
            "solvers": SolverFinder(catalogue, loaded).names(),
        }
