"""The commands that make a run."""

import shlex
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from click import argument, command, get_current_context, option

from pipeline.cli import flags as f
from pipeline.cli.text import complain
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import UNTIL_THE_DEADLINE, Flags, Request, Selection, fresh_seed

_HUNT_S = 30.0
_UNTIL_SURE_S = 600.0

_solvers = argument("solvers", nargs=-1, metavar="SOLVER...")


@dataclass(frozen=True, slots=True)
class Output:
    label: str | None
    out: Path | None
    json: bool


def makes_a_run(function: f.Command) -> f.Command:
    return f.seed(f.bundle("output", Output, f.label, f.out, f.json)(f.settings(function)))


@command
@argument("suite", default="quick")
@f.duration("--time", "budget_s", help="The budget, in place of the suite's own.")
@f.fail_on
@f.shrink_time
@f.sanitize
@makes_a_run
def run(suite: str, budget_s: float | None, output: Output, **given: Any) -> int:
    """Run a suite: quick, nightly, or one of config.toml."""
    from pipeline.settings.suites import from_suite

    config, request = f.configuration(given["flags"].config), request_of(Selection(), **given)
    request = from_suite(request, config, suite, budget_s, given["seed"], given["fail_on"])
    return _start(request, config, output)


@command
@argument("problem")
@_solvers
@f.duration("--time", "budget_s", help="How long to hunt.  [default: 30s]")
@f.cases(
    option("--exhaustive", is_flag=True, help="Run every case of a tiny size."),
    option("--input", metavar="FILE", help="Shrink this failing input."),
)
@option("--keep-going", is_flag=True, help="Go on after a failure.")
@f.shrink_time
@f.sanitize
@f.problem_parts
@makes_a_run
def stress(
    problem: str, budget_s: float | None, selection: Selection, output: Output, **given: Any
) -> int:
    """Hunt for a failure, then shrink it."""
    if selection.is_fixed:
        selection = replace(selection, deadline_s=budget_s)
    else:
        selection = replace(selection, hunt_s=budget_s or _HUNT_S)
    # A plain --cases keeps to the problem's own families, so that a seed keeps its cases.
    drafts = bool(selection.hunt_s or selection.families or selection.exhaustive)
    request = request_of(selection, problems=(problem,), drafts=drafts, **given)
    return _start(request, f.configuration(request.flags.config), output)


@command
@argument("problem")
@_solvers
@f.cases(
    option(
        "--points", multiple=True, metavar="GROUP=N", help="What a subfolder of the tests is worth."
    ),
    f.duration("--time", "deadline_s", help="Draw cases for this long, and drop clear losers."),
)
@option("--name-pattern", metavar="PATTERN", help="Finds students' names, as '{name}_*'.")
@option(
    "--show-inputs",
    multiple=True,
    metavar="GROUP",
    help="Students may see these cases; or 'all' or 'none'.  [default: the samples]",
)
@option(
    "--param",
    "params",
    multiple=True,
    metavar="NAME=V1,V2",
    help="A version for each value, in its environment; may be repeated.",
)
@option("--keep-outputs", is_flag=True, help="Keep every input and output, and its visualisation.")
@option("--stop-early", is_flag=True, help="Leave a group of tests at its first failure.")
@option("--dry-run", is_flag=True, help="List what was found, and run nothing.")
@f.fail_on
@f.problem_parts
@makes_a_run
def grade(problem: str, selection: Selection, dry_run: bool, output: Output, **given: Any) -> int:
    """Run every solver on a fixed set of cases.

    That is --tests, or --cases, or else the problem's standard set.
    """
    selection = _fixed(selection)
    given["in_rounds"] = bool(selection.deadline_s)
    request = request_of(selection, problems=(problem,), **given)
    config = f.configuration(request.flags.config)
    if not dry_run:
        return _start(request, config, output)
    from pipeline.cli.run_text import print_plan
    from pipeline.planning.run_plan import resolve

    print_plan(resolve(request, config, f.out_folder(output.out, config), dry=True), output.json)
    return 0


@command
@argument("problem")
@argument("old")
@argument("new")
@f.comparing
@f.problem_parts
@makes_a_run
def compare(
    problem: str,
    old: str,
    new: str,
    selection: Selection,
    times: int | None,
    output: Output,
    **given: Any,
) -> int:
    """Run two solvers on the same cases, and judge the change.

    Exits 1 if NEW fails a case that OLD passes, or is worse on moves, score, CPU time or memory.
    """
    selection = paired(selection, times, given["in_rounds"])
    request = request_of(selection, problems=(problem,), solvers=(old, new), **given)
    return _start(request, f.configuration(request.flags.config), output)


@command
@argument("run", required=False)
@f.out
@f.json
@f.settings
def resume(run: str | None, out: Path | None, json: bool, flags: Flags) -> int:
    """Finish a run that was stopped: by default, the last such."""
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.cli.run_text import finish
    from pipeline.planning.run_plan import resolve
    from pipeline.runs import lifecycle
    from pipeline.runs.publish import publish
    from pipeline.store.database import open_store
    from pipeline.store.runs import find_run, last_unfinished

    with open_store(out or f.out_folder(None, f.configuration(flags.config))) as store:
        found = last_unfinished(store) if run is None else find_run(store, run)
        if found.finished:
            complain(f"{found.id} has finished; there is nothing to resume")
            return finish(publish(store, found.id), json)
        request, folder = found.request.under(flags), store.out.absolute()
        with f.in_folder_of(request):
            plan = resolve(request, f.configuration(request.flags.config), folder)
        monitor = TerminalMonitor(prints_failures=not json)
        published = lifecycle.resume(store, plan, found.id, monitor)
    return finish(published, json, monitor.printed)


def paired(selection: Selection, times: int | None, until_sure: bool) -> Selection:
    """The cases on which two versions are compared."""
    if until_sure and not selection.is_fixed:
        selection = replace(selection, deadline_s=selection.deadline_s or _UNTIL_SURE_S)
    return replace(_fixed(selection), repeat=times or 1)


def _fixed(selection: Selection) -> Selection:
    """If it names no cases: as many as there is time for, or else the standard set."""
    if selection.deadline_s and not selection.is_fixed:
        return replace(selection, cases=UNTIL_THE_DEADLINE)
    return replace(selection, standard=not selection.is_fixed)


def request_of(selection: Selection, seed: int | None, **given: Any) -> Request:
    """`given` has the flags that are fields of a request. One that is not set keeps its default."""
    context = get_current_context()
    request = Request(
        command=str(context.command.name),
        command_line=shlex.join(["hardcase", *context.obj]),
        folder=str(Path.cwd()),
        selection=selection,
        seed=seed or 0,
        hunt_seed=fresh_seed() if seed is None else seed,
        **{name: value for name, value in given.items() if value is not None},
    )
    max_size = selection.sizes[1] if selection.sizes else None
    return replace(request, options=replace(request.options, max_size=max_size))


def _start(request: Request, config: ConfigFile, output: Output) -> int:
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.cli.run_text import finish
    from pipeline.runs.lifecycle import start

    out = f.out_folder(output.out, config)
    monitor = TerminalMonitor(prints_failures=not output.json)
    return finish(start(request, config, out, output.label, monitor), output.json, monitor.printed)
