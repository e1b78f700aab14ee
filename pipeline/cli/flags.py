"""The flags that several commands share."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager, chdir
from dataclasses import fields
from pathlib import Path
from typing import Any

import click
from click import Choice, option

from pipeline.settings import units
from pipeline.settings.config import ConfigFile, load_config
from pipeline.settings.request import DEFAULT_OUT, Flags, ProblemOptions, Request, Selection
from reports.measures import MEASURES

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def parsed(*names: str, parse: Callable[[object], object], metavar: str, help: str) -> Decorator:
    """A flag that is read as its key in the configuration is."""

    def convert(_: click.Context, __: click.Parameter, value: str | None) -> object:
        try:
            return None if value is None else parse(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return option(*names, callback=convert, metavar=metavar, help=help)


duration = functools.partial(parsed, parse=units.parse_duration, metavar="TIME")
count = functools.partial(parsed, parse=units.parse_count, metavar="N")
amount = functools.partial(parsed, parse=units.parse_positive)


def bundle(name: str, record: Any, *flags: Decorator) -> Decorator:
    """Adds flags to a command, which gets them as one `record` in its parameter `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(**values: Any) -> Any:
            own = {
                each.name: values.pop(each.name) for each in fields(record) if each.name in values
            }
            return command(**values, **{name: record(**own)})

        decorated: Command = call
        for flag in reversed(flags):
            decorated = flag(decorated)
        return decorated

    return decorate


PATH = click.Path(path_type=Path, readable=False)

out = option(
    "--out", type=PATH, metavar="DIR", help="Where results are kept.  [default: hardcase-out]"
)
config = option("--config", metavar="FILE", help="The configuration.  [default: config.toml]")
json = option("--json", is_flag=True, help="Print JSON.")
seed = option("--seed", type=int, metavar="S", help="Makes the same cases again.")
label = option("--label", metavar="NAME", help="A name for this run, such as 'baseline'.")
input_format = option(
    "--format", metavar="FILE", help="What a valid input is.  [default: format.txt]"
)
gen = option(
    "--gen",
    multiple=True,
    callback=lambda _, __, given: given if len(given) > 1 else next(iter(given), None),
    metavar="COMMAND",
    help="A generator, perhaps with {seed} and {size}; may be repeated.",
)
sanitize = option(
    "--sanitize", type=Choice(["auto", "off"]), help="Hunt under the sanitizers too, in C and C++."
)
score = option(
    "--score", type=Choice(["max", "min"]), help="The problem is scored, and this way is better."
)
fail_on = option("--fail-on", type=Choice(["any", "new"]), help="'new' lets known failures pass.")
sandbox = option(
    "--sandbox", type=Choice(["auto", "on", "off"]), help="Confine solvers with bubblewrap."
)
shrink_time = parsed(
    "--shrink-time",
    "shrink_s",
    parse=units.parse_budget,
    metavar="TIME",
    help="For each failure; 0 turns shrinking off.  [default: 20s]",
)
threshold = parsed(
    "--threshold",
    parse=units.parse_share,
    metavar="SHARE",
    help="The least change that counts, as 5%.",
)
gate = option(
    "--gate",
    multiple=True,
    type=Choice(list(MEASURES)),
    help="Let only this measure fail the comparison; may be repeated.",
)

_LIMITS = (
    config,
    duration("--time-limit", "time_limit_s", help="CPU time for one case, as 2s or 500ms."),
    amount("--memory-limit", "memory_limit_mib", metavar="MIB", help="Peak resident memory."),
    amount("--output-limit", "output_limit_mib", metavar="MIB", help="Size of the output."),
    amount("--time-multiplier", metavar="X", help="Stretches time limits for a slow machine."),
    option("--cflags", metavar="FLAGS", help="Added to C and C++ builds."),
    sandbox,
    count("--jobs", "-j", help="Worker processes.  [default: all cores]"),
)
limits = bundle("flags", Flags, *_LIMITS)
settings = bundle(
    "flags",
    Flags,
    *_LIMITS,
    option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)

problem_parts = bundle(
    "options",
    ProblemOptions,
    gen,
    input_format,
    option("--ref", metavar="FILE", help="The solver that gives the right answers."),
    option("--checker", metavar="FILE", help="The program that judges an output."),
    option("--validator", metavar="FILE", help="The program that judges an input."),
    option("--interactor", metavar="FILE", help="The program that a solver talks with."),
    count("--passes", help="The most runs on one case."),
    option(
        "--convention",
        type=Choice(["auto", "testlib", "icpc", "answer-first"]),
        default="auto",
        help="How the checker and the interactor are called.",
    ),
    amount("--float-tolerance", metavar="EPS", help="For numbers in a token comparison."),
    option("--ignore-case", is_flag=True, help="In a token comparison."),
    option(
        "--compare",
        type=Choice(["tokens", "lines", "exact"]),
        help="Whether spaces and line breaks count.  [default: tokens]",
    ),
    parsed(
        "--io-files",
        parse=units.parse_io_files,
        metavar="IN,OUT",
        help="The files that solvers read and write, in place of stdin and stdout.",
    ),
    score,
)


def cases(*more: Decorator) -> Decorator:
    """The flags that choose cases, and `more` of them, as the parameter `selection`."""
    return bundle(
        "selection",
        Selection,
        option("--tests", metavar="DIR", help="Run the *.in files in this folder, at any depth."),
        count("--cases", help="A fixed plan of this many drawn cases."),
        option(
            "--family",
            "families",
            multiple=True,
            metavar="NAME",
            help="Draw only from this; may be repeated.",
        ),
        parsed(
            "--size",
            "sizes",
            parse=units.parse_sizes,
            metavar="A..B",
            help="Draw only these sizes.",
        ),
        *more,
    )


def comparing(command: Command) -> Command:
    """The flags that choose the cases of a comparison, and say how it is judged."""
    timed = cases(duration("--time", "deadline_s", help="Draw cases for this long."))
    repeat = count("--repeat", "times", help="Run each case N times, for randomised solvers.")
    until_sure = option(
        "--until-sure", "in_rounds", is_flag=True, help="Stop once each gated measure is settled."
    )
    return timed(repeat(until_sure(threshold(gate(command)))))


def configuration(path: str | None, *unused: str) -> ConfigFile:
    return load_config(None if path is None else Path(path), unused)


def out_folder(given: Path | None, file: ConfigFile) -> Path:
    if given is None and file.values.out is not None:
        return file.locate(file.values.out)
    return given or DEFAULT_OUT


def in_folder_of(request: Request) -> AbstractContextManager[None]:
    """A stored request's paths are relative to the folder in which it was made."""
    return chdir(request.folder if Path(request.folder).is_dir() else ".")
