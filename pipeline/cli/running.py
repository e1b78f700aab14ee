"""The commands that make a run."""

from __future__ import annotations

import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from click import argument, command, get_current_context, option

from pipeline.cli import flags as f
from pipeline.cli.text import complain, stop_printing
from pipeline.settings.request import (
    UNTIL_THE_DEADLINE,
    Flags,
    ProblemOptions,
    Request,
    Selection,
    fresh_seed,
)

if TYPE_CHECKING:
    from pipeline.runs.publish import Published
    from pipeline.settings.config import ConfigFile

_HUNT_S = 30.0

FailOn = Literal["any", "new"] | None

_solvers = argument("solvers", nargs=-1, metavar="SOLVER...")


def _makes_a_run(function: f.Command) -> f.Command:
    return f.seed(f.label(f.out(f.json(f.settings(function)))))


@command
@argument("suite", default="quick")
@f.duration("--time", "budget_s", help="The budget, in place of the suite's own.")
@f.fail_on
@f.shrink_time
@_makes_a_run
def run(
    suite: str, budget_s: float | None, fail_on: FailOn, shrink_s: float | None, **shared: Any
) -> int:
    """Run a suite: quick, nightly, or one of config.toml."""
    from pipeline.settings.suites import from_suite

    config = f.configuration(shared["flags"].config)
    request = replace(
        _request("run", (), (), Selection(), ProblemOptions(), **shared), shrink_s=shrink_s
    )
    request = from_suite(request, config, suite, budget_s, shared["seed"], fail_on)
    return _start(request, config, **shared)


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
@f.problem_parts
@_makes_a_run
def stress(
    problem: str,
    solvers: tuple[str, ...],
    budget_s: float | None,
    selection: Selection,
    keep_going: bool,
    shrink_s: float | None,
    options: ProblemOptions,
    **shared: Any,
) -> int:
    """Hunt for a failure, then shrink it."""
    if selection.is_fixed:
        selection = replace(selection, deadline_s=budget_s)
    else:
        selection = replace(selection, hunt_s=budget_s or _HUNT_S)
    request = _request("stress", (problem,), solvers, selection, options, **shared)
    request = replace(request, keep_going=keep_going, shrink_s=shrink_s)
    return _start(request, f.configuration(request.flags.config), **shared)


@command
@argument("problem")
@_solvers
@f.cases(
    option(
        "--points", multiple=True, metavar="GROUP=N", help="What a subfolder of the tests is worth."
    )
)
@option("--name-pattern", metavar="PATTERN", help="Finds students' names, as '{name}_*'.")
@option("--dry-run", is_flag=True, help="List what was found, and run nothing.")
@f.fail_on
@f.problem_parts
@_makes_a_run
def grade(
    problem: str,
    solvers: tuple[str, ...],
    selection: Selection,
    name_pattern: str | None,
    dry_run: bool,
    fail_on: FailOn,
    options: ProblemOptions,
    **shared: Any,
) -> int:
    """Run every solver on a fixed set of cases.

    That is --tests, or --cases, or else the problem's standard set.
    """
    selection = replace(selection, standard=not selection.is_fixed)
    request = _request("grade", (problem,), solvers, selection, options, **shared)
    request = replace(request, name_pattern=name_pattern, fail_on=fail_on or "any")
    config = f.configuration(request.flags.config)
    if not dry_run:
        return _start(request, config, **shared)
    from pipeline.cli.run_text import print_plan
    from pipeline.planning.run_plan import resolve

    print_plan(resolve(request, config, f.out_folder(shared["out"], config)), shared["json"])
    return 0


@command
@argument("problem")
@argument("old")
@argument("new")
@f.cases(f.duration("--time", "deadline_s", help="Draw cases for this long."))
@f.count("--repeat", "times", help="Run each case N times, for randomised solvers.")
@f.threshold
@f.gate
@f.problem_parts
@_makes_a_run
def compare(
    problem: str,
    old: str,
    new: str,
    selection: Selection,
    times: int | None,
    threshold: float | None,
    gate: tuple[str, ...],
    options: ProblemOptions,
    **shared: Any,
) -> int:
    """Run two solvers on the same cases, and judge the change.

    Exits 1 if NEW fails a case that OLD passes, or is worse on moves, CPU time or memory.
    """
    if selection.deadline_s and not selection.is_fixed:
        selection = replace(selection, cases=UNTIL_THE_DEADLINE)
    selection = replace(selection, standard=not selection.is_fixed, repeat=times or 1)
    request = _request("compare", (problem,), (old, new), selection, options, **shared)
    request = replace(request, threshold=threshold, gate=gate)
    return _start(request, f.configuration(request.flags.config), **shared)


@command
@argument("run", required=False)
@f.out
@f.json
@f.settings
def resume(run: str | None, out: Path | None, json: bool, flags: Flags) -> int:
    """Finish a run that was stopped: by default, the last such."""
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.planning.run_plan import resolve
    from pipeline.runs import lifecycle
    from pipeline.runs.publish import publish
    from pipeline.store.database import open_store
    from pipeline.store.runs import find_run, last_unfinished

    with open_store(out or f.out_folder(None, f.configuration(flags.config))) as store:
        found = last_unfinished(store) if run is None else find_run(store, run)
        if found.finished:
            complain(f"{found.id} has finished; there is nothing to resume")
            return _finish(publish(store, found.id), json)
        request, folder = found.request.under(flags), store.out.absolute()
        with f.in_folder_of(request):
            plan = resolve(request, f.configuration(request.flags.config), folder)
        published = lifecycle.resume(store, plan, found.id, TerminalMonitor())
    return _finish(published, json)


def _request(
    name: str,
    problems: tuple[str, ...],
    solvers: tuple[str, ...],
    selection: Selection,
    options: ProblemOptions,
    *,
    flags: Flags,
    seed: int | None,
    **_: object,
) -> Request:
    return Request(
        command=name,
        command_line=shlex.join(["hardcase", *get_current_context().obj]),
        folder=str(Path.cwd()),
        problems=problems,
        solvers=solvers,
        selection=selection,
        flags=flags,
        options=replace(options, max_size=selection.sizes[1] if selection.sizes else None),
        seed=seed or 0,
        hunt_seed=fresh_seed() if seed is None else seed,
    )


def _start(
    request: Request,
    config: ConfigFile,
    *,
    out: Path | None,
    label: str | None,
    json: bool,
    **_: object,
) -> int:
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.planning.run_plan import resolve
    from pipeline.runs import lifecycle
    from pipeline.store.runs import check_label

    if label is not None:
        check_label(label)
    out = f.out_folder(out, config)
    return _finish(
        lifecycle.start(resolve(request, config, out), out, label, TerminalMonitor()), json
    )


def _finish(published: Published, json: bool) -> int:
    from pipeline.cli.run_text import print_run

    try:
        print_run(published, json)
        sys.stdout.flush()
    except BrokenPipeError:
        stop_printing()  # The reader has seen enough, and the exit code is still the run's.
    return published.run.exit_code
