"""`check`, `gen` and `solve`, from the name of a problem."""

from dataclasses import replace
from pathlib import Path

from pipeline.model.verdict import Finding
from pipeline.planning.catalogue import Catalogue
from pipeline.settings.config import load_config
from pipeline.settings.request import ProblemOptions
from pipeline.workflows import single


def check_output(
    problem: str,
    input: Path,
    output: Path,
    answer: Path | None,
    options: ProblemOptions,
    config: str | None = None,
) -> tuple[Finding, str]:
    """The finding, and a hint if the output is wrong."""
    catalogue = Catalogue(load_config(config, ["suites"]))
    return single.check(catalogue, catalogue.load(problem, options), input, output, answer)


def generate_input(
    problem: str,
    family: str,
    size: int | None,
    seed: int,
    form: str | None,
    options: ProblemOptions,
    config: str | None = None,
) -> bytes:
    catalogue = Catalogue(load_config(config, ["suites"]))
    loaded = catalogue.load(problem, replace(options, max_size=size))
    loaded = single.with_family(catalogue, loaded, family)
    with single.open_problem(catalogue, loaded) as opened:
        return single.generate(opened, loaded, family, size, seed, form)


def solve_input(
    problem: str, input: Path, options: ProblemOptions, config: str | None = None
) -> bytes:
    """The reference's answer."""
    catalogue = Catalogue(load_config(config, ["suites"]))
    loaded = catalogue.load(problem, options)
    with single.open_problem(catalogue, loaded) as opened:
        return single.solve(catalogue, loaded, opened, single.read_instance(opened, loaded, input))
