"""The commands that work on one case."""

import json as json_module
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pipeline.cli import flags as f
from pipeline.cli.flags import Text, text
from pipeline.errors import Exit, JudgeError
from pipeline.problems.interface import Finding
from pipeline.problems.kit import Options
from pipeline.verdict import Verdict

_STDIN = Path("/dev/stdin")


def _file(argument: str) -> Path:
    return _STDIN if argument == "-" else Path(argument)


@f.with_groups(options=f.problem_parts)
def check(
    options: Options,
    problem: f.ProblemName,
    input: Annotated[str, Argument(metavar="INPUT", show_default=False)],
    output: Annotated[str, Argument(metavar="OUTPUT", show_default=False)],
    answer: Annotated[
        Path | None, text("FILE", "The right answer, if there is no reference.")
    ] = None,
    config: f.ConfigPath = None,
    json: f.Json = False,
) -> None:
    """Judge one answer. A file may be '-', for standard input."""
    from pipeline import single
    from pipeline.catalogue import Catalogue
    from reports.wording import printable

    catalogue = Catalogue(f.configuration(config, "suites"))
    listing = catalogue.load(problem, options)
    try:
        with single.open_problem(catalogue, listing) as opened:
            instance = single.read_instance(opened, listing, _file(input), answer, _file(output))
            finding, hint = single.check(opened, instance, _file(output))
    except JudgeError as error:
        if json:
            _print_finding(Verdict.JE, Finding("judge_error", error.message), "")
        raise
    verdict = Verdict.WA if finding.reason else Verdict.AC
    if json:
        _print_finding(verdict, finding, hint)
    elif finding.reason:
        print(printable(f"WA ({finding.reason}): {finding.message}"))
        print(printable(f"hint: {hint}\n") if hint else "", end="")
    else:
        figures = {
            "moves": finding.moves,
            "bound": finding.bound,
            "lower bound": finding.lower_bound,
        }
        said = ", ".join(f"{name} {value}" for name, value in figures.items() if value is not None)
        print(f"AC: {said}" if said else "AC")
    raise typer.Exit(Exit.SOLVER_FAILED if finding.reason else Exit.OK)


def _print_finding(verdict: Verdict, finding: Finding, hint: str) -> None:
    names = ["reason", "message", "moves", "bound", "lower_bound", "move", "line", "score"]
    fields = {name: getattr(finding, name) for name in names}
    print(json_module.dumps({"verdict": verdict, **fields, "hint": hint}))


def gen(
    problem: f.ProblemName,
    family: Annotated[str, Argument(metavar="FAMILY", show_default=False)],
    size: Annotated[int | None, Option(min=0, metavar="N", help="[default: 10]")] = None,
    seed: Annotated[int, Option(min=0, metavar="S", help="As in results.csv.")] = 0,
    form: Annotated[Text, text("NAME", "A symmetric form; otherwise the seed chooses.")] = None,
    gen: Annotated[Text, text("COMMAND", "The generator, perhaps with {seed} and {size}.")] = None,
    ref: Annotated[Text, text("FILE", "The solver that gives the right answers.")] = None,
    config: f.ConfigPath = None,
) -> None:
    """Print one input."""
    from pipeline import single
    from pipeline.catalogue import Catalogue

    catalogue = Catalogue(f.configuration(config, "suites"))
    listing = catalogue.load(problem, Options(gen=gen, ref=ref, max_size=size))
    with single.open_problem(catalogue, listing) as opened:
        sys.stdout.buffer.write(single.generate(opened, listing, family, size, seed, form))


@f.with_groups(options=f.problem_parts)
def solve(
    options: Options,
    problem: f.ProblemName,
    input: Annotated[str, Argument(metavar="[INPUT]", show_default=False)] = "-",
    config: f.ConfigPath = None,
) -> None:
    """Print the reference solver's answer to a file, or to standard input."""
    from pipeline import single
    from pipeline.catalogue import Catalogue

    catalogue = Catalogue(f.configuration(config, "suites"))
    listing = catalogue.load(problem, options)
    with single.open_problem(catalogue, listing) as opened:
        instance = single.read_instance(opened, listing, _file(input))
        sys.stdout.buffer.write(single.solve(catalogue, listing, opened, instance))
