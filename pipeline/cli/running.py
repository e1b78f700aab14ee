"""The commands that make a run."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NoReturn

import typer
from typer import Argument, Context, Option

from pipeline import units
from pipeline.cli import flags as f
from pipeline.cli.flags import Text, read, switch, text
from pipeline.config import ConfigFile
from pipeline.errors import UserError
from pipeline.problems.kit import Options
from pipeline.request import Flags, Request, Selection, fresh_seed

if TYPE_CHECKING:
    from pipeline.runs.publish import Published

_HUNT_S = 30.0
_UNTIL_THE_DEADLINE = 10**9

Solvers = Annotated[list[str] | None, Argument(metavar="SOLVER...", show_default=False)]


@f.with_groups(flags=f.settings)
def run(
    context: Context,
    flags: Flags,
    suite: Annotated[str, Argument(metavar="[SUITE]")] = "quick",
    time: Annotated[Text, text("TIME", "The budget, in place of the suite's own.")] = None,
    seed: f.Seed = None,
    fail_on: Annotated[f.FailOn | None, Option(help="'new' lets known failures pass.")] = None,
    shrink_time: f.ShrinkTime = None,
    label: f.Label = None,
    out: f.Out = None,
    json: f.Json = False,
) -> None:
    """Run a suite of config.toml, or a built-in one: quick or nightly."""
    from pipeline.suites import from_suite

    config = f.configuration(flags.config)
    request = _request(context, "run", (), (), Selection(), flags, Options(), seed)
    request = replace(request, shrink_s=read("--shrink-time", units.parse_budget, shrink_time))
    budget_s = read("--time", units.parse_duration, time)
    request = from_suite(request, config, suite, budget_s, seed, fail_on.value if fail_on else None)
    _start(request, config, out, label, json)


@f.with_groups(flags=f.settings, options=f.problem_parts)
def stress(
    context: Context,
    flags: Flags,
    options: Options,
    problem: f.ProblemName,
    solvers: Solvers = None,
    time: Annotated[Text, text("TIME", "How long to hunt.  [default: 30s]")] = None,
    cases: f.Cases = None,
    family: f.Families = None,
    size: f.Sizes = None,
    tests: f.Tests = None,
    exhaustive: Annotated[bool, switch("--exhaustive", "Run every case of a tiny size.")] = False,
    input: Annotated[Text, text("FILE", "Shrink this failing input.")] = None,
    keep_going: Annotated[bool, switch("--keep-going", "Go on after a failure.")] = False,
    shrink_time: f.ShrinkTime = None,
    seed: f.Seed = None,
    label: f.Label = None,
    out: f.Out = None,
    json: f.Json = False,
) -> None:
    """Hunt for a failure, then shrink it."""
    budget_s = read("--time", units.parse_duration, time)
    selection = replace(_selection(tests, cases, family, size), exhaustive=exhaustive, input=input)
    if cases or exhaustive or input or tests:
        selection = replace(selection, deadline_s=budget_s)
    else:
        selection = replace(selection, hunt_s=budget_s or _HUNT_S)
    request = _request(context, "stress", [problem], solvers, selection, flags, options, seed)
    shrink_s = read("--shrink-time", units.parse_budget, shrink_time)
    request = replace(request, keep_going=keep_going, shrink_s=shrink_s)
    _start(request, f.configuration(flags.config), out, label, json)


@f.with_groups(flags=f.settings, options=f.problem_parts)
def grade(
    context: Context,
    flags: Flags,
    options: Options,
    problem: f.ProblemName,
    solvers: Solvers = None,
    tests: f.Tests = None,
    cases: f.Cases = None,
    family: f.Families = None,
    size: f.Sizes = None,
    points: Annotated[
        list[str] | None, text("GROUP=N", "What a subfolder of tests is worth; N:each shares it.")
    ] = None,
    name_pattern: Annotated[Text, text("PATTERN", "Finds students' names, as '{name}_*'.")] = None,
    dry_run: Annotated[bool, switch("--dry-run", "List what was found, and run nothing.")] = False,
    fail_on: Annotated[f.FailOn, Option(help="'new' lets known failures pass.")] = f.FailOn.ANY,
    seed: f.Seed = None,
    label: f.Label = None,
    out: f.Out = None,
    json: f.Json = False,
) -> None:
    """Run every solver on a fixed set: --tests, or the problem's standard set."""
    selection = _selection(tests, cases, family, size)
    selection = replace(selection, standard=not tests and not cases, points=tuple(points or ()))
    request = _request(context, "grade", [problem], solvers, selection, flags, options, seed)
    request = replace(request, name_pattern=name_pattern, fail_on=fail_on.value)
    config = f.configuration(flags.config)
    if dry_run:
        from pipeline.cli.printing import print_lineup
        from pipeline.lineup import resolve

        print_lineup(resolve(request, config, f.out_folder(out, config)), json)
    else:
        _start(request, config, out, label, json)


@f.with_groups(flags=f.settings, options=f.problem_parts)
def compare(
    context: Context,
    flags: Flags,
    options: Options,
    problem: f.ProblemName,
    old: Annotated[str, Argument(metavar="OLD", show_default=False)],
    new: Annotated[str, Argument(metavar="NEW", show_default=False)],
    tests: f.Tests = None,
    cases: f.Cases = None,
    time: Annotated[Text, text("TIME", "Draw cases for this long.")] = None,
    family: f.Families = None,
    size: f.Sizes = None,
    repeat: Annotated[Text, text("N", "Run each case N times, for randomised solvers.")] = None,
    threshold: f.Threshold = None,
    seed: f.Seed = None,
    label: f.Label = None,
    out: f.Out = None,
    json: f.Json = False,
) -> None:
    """Run two solvers on the same cases, and judge the change. Exits 1 if NEW is worse."""
    selection = replace(
        _selection(tests, cases, family, size),
        standard=not (tests or cases or time),
        repeat=read("--repeat", units.parse_count, repeat) or 1,
        deadline_s=read("--time", units.parse_duration, time),
    )
    if time and not tests and not cases:
        selection = replace(selection, cases=_UNTIL_THE_DEADLINE)
    request = _request(context, "compare", [problem], [old, new], selection, flags, options, seed)
    _start(replace(request, threshold=threshold), f.configuration(flags.config), out, label, json)


@f.with_groups(flags=f.settings)
def resume(
    flags: Flags,
    run: Annotated[Text, Argument(metavar="[RUN]", show_default=False)] = None,
    out: f.Out = None,
    json: f.Json = False,
) -> None:
    """Finish a run that was stopped: by default, the last such."""
    from pipeline.runs import conduct

    _finish(conduct.resume(f.out_folder(out, f.configuration(flags.config)), run, flags), json)


def _selection(tests: Text, cases: Text, families: list[str] | None, size: Text) -> Selection:
    if tests == "":
        raise UserError("--tests: the name of the folder is empty")
    return Selection(
        tests=tests,
        cases=read("--cases", units.parse_count, cases),
        families=tuple(families or ()),
        sizes=read("--size", units.parse_sizes, size),
    )


def _request(
    context: Context,
    command: Literal["run", "grade", "stress", "compare"],
    problems: Sequence[str],
    solvers: Sequence[str] | None,
    selection: Selection,
    flags: Flags,
    options: Options,
    seed: int | None,
) -> Request:
    return Request(
        command=command,
        command_line=shlex.join(["hardcase", *context.obj]),
        folder=str(Path.cwd()),
        problems=tuple(problems),
        solvers=tuple(solvers or ()),
        selection=selection,
        flags=flags,
        options=replace(options, max_size=selection.sizes and selection.sizes[1]),
        seed=seed or 0,
        hunt_seed=fresh_seed() if seed is None else seed,
    )


def _start(request: Request, config: ConfigFile, out: Path | None, label: Text, json: bool) -> None:
    from pipeline.runs import conduct

    _finish(conduct.start(request, config, f.out_folder(out, config), label), json)


def _finish(published: "Published", json: bool) -> NoReturn:
    from pipeline.cli.printing import print_run

    print_run(published, json)
    raise typer.Exit(published.run.exit_code)
