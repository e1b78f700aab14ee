"""Says which problems, suites and languages there are."""

from dataclasses import dataclass
from typing import Any

from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import all_suites, load_config
from pipeline.workflows.describe import describe_problem


@dataclass(frozen=True, slots=True)
class Listing:
    problems: list[dict[str, Any]]
    suites: list[str]
    languages: dict[str, list[str]]
    """The suffixes of each."""


def list_known(problem: str | None = None, config: str | None = None) -> Listing:
    """Of the problems, only `problem` if one is named."""
    catalogue = Catalogue(load_config(config))
    return Listing(
        [describe_problem(catalogue, name) for name in ([problem] if problem else catalogue.names)],
        list(all_suites(catalogue.config)),
        {name: list(each.suffixes) for name, each in catalogue.languages.items()},
    )
