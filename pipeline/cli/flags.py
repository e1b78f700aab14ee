"""The flags that several commands share."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument, Option

from pipeline import units
from pipeline.config import ConfigFile, load_config
from pipeline.errors import UserError
from pipeline.problems.kit import Options
from pipeline.request import DEFAULT_OUT, Flags

T = TypeVar("T")


class Sandbox(StrEnum):
    AUTO = "auto"
    ON = "on"
    OFF = "off"


class Convention(StrEnum):
    AUTO = "auto"
    TESTLIB = "testlib"
    ICPC = "icpc"


class FailOn(StrEnum):
    ANY = "any"
    NEW = "new"


def text(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False)


def switch(name: str, help: str) -> Any:
    return Option(name, help=help)


Text = str | None
ProblemName = Annotated[str, Argument(metavar="PROBLEM", show_default=False)]
Out = Annotated[Path | None, text("DIR", "Where results are kept.  [default: hardcase-out]")]
ConfigPath = Annotated[Text, text("FILE", "The configuration.  [default: config.toml]")]
Json = Annotated[bool, switch("--json", "Print JSON.")]
Seed = Annotated[int | None, text("S", "Makes the same cases again.")]
Cases = Annotated[Text, text("N", "A fixed plan of this many drawn cases.")]
Families = Annotated[list[str] | None, text("NAME", "Draw only from this family; may be repeated.")]
Sizes = Annotated[Text, text("A..B", "Draw only these sizes.")]
Tests = Annotated[Text, text("DIR", "Run the *.in files in this folder, at any depth.")]
Label = Annotated[Text, text("NAME", "A name for this run, such as 'baseline'.")]
ShrinkTime = Annotated[Text, text("TIME", "For each failure; 0 turns it off.  [default: 20s]")]
Threshold = Annotated[
    float | None, Option(min=0, metavar="SHARE", help="The least change that counts, as 0.05.")
]
SandboxMode = Annotated[
    Sandbox | None, Option(help="Confine solvers with bubblewrap.  [default: auto]")
]


def read(flag: str, parse: Callable[[object], T], value: str | None) -> T | None:
    try:
        return None if value is None else parse(value)
    except ValueError as error:
        raise UserError(f"{flag}: {error}") from None


def settings(
    config: ConfigPath = None,
    jobs: Annotated[
        Text, text("N", "Worker processes.  [default: all cores]", "--jobs", "-j")
    ] = None,
    time_limit: Annotated[Text, text("TIME", "CPU time for one case, as 2s or 500ms.")] = None,
    memory_limit: Annotated[Text, text("MIB", "Peak resident memory.")] = None,
    output_limit: Annotated[Text, text("MIB", "Size of the output.")] = None,
    time_multiplier: Annotated[Text, text("X", "Stretches time limits for a slow machine.")] = None,
    cflags: Annotated[Text, text("FLAGS", "Added to C and C++ builds.")] = None,
    sandbox: SandboxMode = None,
    scheduler: Annotated[Text, text("ADDRESS", "Run on this Dask cluster.")] = None,
) -> Flags:
    return Flags(
        config=config,
        jobs=read("--jobs", units.parse_count, jobs),
        sandbox=sandbox.value if sandbox else None,
        scheduler=scheduler,
        cflags=cflags,
        time_limit_s=read("--time-limit", units.parse_duration, time_limit),
        memory_limit_mib=read("--memory-limit", units.parse_positive, memory_limit),
        output_limit_mib=read("--output-limit", units.parse_positive, output_limit),
        time_multiplier=read("--time-multiplier", units.parse_positive, time_multiplier),
    )


def problem_parts(
    gen: Annotated[Text, text("COMMAND", "The generator, perhaps with {seed} and {size}.")] = None,
    ref: Annotated[Text, text("FILE", "The solver that gives the right answers.")] = None,
    checker: Annotated[Text, text("FILE", "The program that judges an output.")] = None,
    validator: Annotated[Text, text("FILE", "The program that judges an input.")] = None,
    convention: Annotated[Convention, Option(help="How the checker is called.")] = Convention.AUTO,
    float_tolerance: Annotated[Text, text("EPS", "For numbers in a token comparison.")] = None,
    ignore_case: Annotated[bool, switch("--ignore-case", "In a token comparison.")] = False,
) -> Options:
    return Options(
        gen=gen,
        ref=ref,
        checker=checker,
        validator=validator,
        convention=convention.value,
        float_tolerance=read("--float-tolerance", units.parse_positive, float_tolerance),
        ignore_case=ignore_case,
    )


def with_groups(
    **groups: Callable[..., object],
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Puts each group's flags in place of the parameter of that name, which gets its result."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def call(**values: Any) -> None:
            for name, group in groups.items():
                keys = inspect.signature(group).parameters
                values[name] = group(**{key: values.pop(key) for key in keys})
            command(**values)

        parameters = [
            parameter.replace(kind=parameter.KEYWORD_ONLY)
            for function in (command, *groups.values())
            for parameter in inspect.signature(function).parameters.values()
            if parameter.name not in groups
        ]
        vars(call)["__signature__"] = inspect.Signature(parameters)
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return call

    return decorate


def configuration(path: str | None, *unused: str) -> ConfigFile:
    return load_config(None if path is None else Path(path), unused)


def out_folder(out: Path | None, config: ConfigFile) -> Path:
    if out is None and config.values.out is not None:
        return config.locate(config.values.out)
    return out or DEFAULT_OUT
