"""The commands that make a run."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import UsageError, argument, command, get_current_context, option

from pipeline.cli import flags as f
from pipeline.model.errors import Exit
from pipeline.settings.request import Flags, GradeOptions, ProblemOptions, Request, Selection

if TYPE_CHECKING:
    from pipeline.runs.driver import Monitor
    from pipeline.runs.publish import Published
    from pipeline.workflows.start import RunSetup


@dataclass(frozen=True, slots=True)
class RunFlags:
    """The flags that all of these commands have."""

    flags: Flags
    json: bool
    seed: int | None = None
    label: str | None = None
    out: Path | None = None

    def setup(self, monitor: "Monitor") -> "RunSetup":
        from pipeline.workflows.start import RunSetup

        command_line = shlex.join(["hardcase", *get_current_context().obj])
        return RunSetup(self.flags, self.seed, self.label, self.out, monitor, command_line)


_run_flags = f.bundle(
    "shared",
    RunFlags,
    option("--seed", type=int, metavar="S", help="Makes the same cases again."),
    option("--label", metavar="NAME", help="A name for this run, such as 'baseline'."),
    f.out,
    f.json,
    f.settings,
)
_verbose = option("--verbose", is_flag=True, help="Add the table of what a hunt tried.")
_solvers = argument("solvers", nargs=-1, metavar="SOLVER...")


def _budget(help: str) -> f.Decorator:
    return f.flag(Selection, "deadline_s", help, parameter="budget_s")


def _run_and_print(
    workflow: Callable[..., "Published"], shared: RunFlags, verbose: bool = False, **arguments: Any
) -> int:
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.cli.run_text import finish

    monitor = TerminalMonitor(prints_failures=not shared.json)
    published = workflow(setup=shared.setup(monitor), **f.given(arguments))
    return finish(published, shared.json, monitor.printed, verbose)


@command
@argument("name", default="quick", metavar="[SUITE]")
@f.flag(Request, "only")
@_budget("The budget, in place of the suite's own.")
@f.flag(Request, "fail_on")
@f.flag(Request, "shrink_s")
@f.flag(Request, "sanitize")
@_verbose
@_run_flags
def run(**arguments: Any) -> int:
    """Run a suite: quick, nightly, or one of config.toml."""
    from pipeline.workflows.suite import run_suite

    return _run_and_print(run_suite, **arguments)


@command
@argument("problem")
@_solvers
@_budget("How long to hunt.  [default: 30s]")
@f.cases("exhaustive", "input")
@f.flag(Request, "keep_going")
@f.flag(Request, "shrink_s")
@f.flag(Request, "sanitize")
@_verbose
@f.problem_options
@_run_flags
def stress(**arguments: Any) -> int:
    """Hunt for a failure, then shrink it."""
    from pipeline.workflows.stress import stress

    return _run_and_print(stress, **arguments)


@command
@argument("problem")
@_solvers
@f.cases(
    "points", f.flag(Selection, "deadline_s", "Draw cases for this long, and drop clear losers.")
)
@f.bundle("grading", GradeOptions)
@option("--dry-run", is_flag=True, help="List what was found, and run nothing.")
@f.problem_options
@_run_flags
def grade(dry_run: bool, shared: RunFlags, **arguments: Any) -> int:
    """Run every solver on a fixed set of cases.

    That is --tests, or --cases, or else the problem's standard set.
    """
    from pipeline.cli.run_text import print_plan
    from pipeline.workflows import grade, start

    if not dry_run:
        return _run_and_print(grade.grade, shared, **arguments)
    print_plan(grade.dry_run(setup=shared.setup(start.SilentMonitor()), **arguments), shared.json)
    return Exit.OK


@command
@argument("names", nargs=-1, metavar="[PROBLEM OLD NEW]")
@option("--suite", metavar="NAME", help="Compare each solver of a suite that has changed.")
@option("--base", metavar="REV", help="The git revision that has the suite's old versions.")
@f.flag(Request, "only")
@f.comparing
@f.problem_options
@_run_flags
def compare(
    names: tuple[str, ...],
    suite: str | None,
    base: str | None,
    only: tuple[str, ...],
    options: ProblemOptions,
    **arguments: Any,
) -> int:
    """Run two solvers on the same cases, and judge the change.

    Exits 1 if NEW fails a case that OLD passes, or is worse on moves, score, CPU time or memory.
    """
    if len(names) == 3 and not (suite or base or only):
        from pipeline.workflows.compare import compare

        return _run_and_print(partial(compare, *names), options=options, **arguments)
    if names or not (suite and base):
        raise UsageError("give either PROBLEM OLD NEW, or --suite NAME and --base REV")
    if options != ProblemOptions():
        raise UsageError("a suite's problems are set up under [problems], and not by flags")
    from pipeline.workflows.suite import compare_suite

    return _run_and_print(partial(compare_suite, suite, base), only=only, **arguments)


@command
@argument("problem")
@argument("file")
@option("--good", required=True, metavar="REV", help="A commit at which the solver was right.")
@option("--bad", default="HEAD", show_default=True, metavar="REV", help="One at which it is not.")
@option("--failure", metavar="FAILURE", help="Run only this saved failure.")
@f.comparing
@f.problem_options
@_run_flags
def bisect(shared: RunFlags, **arguments: Any) -> int:
    """Find the first commit at which a solver fails, or is worse.

    The working tree is left as it is. Exits 0 if it names a commit.
    """
    from pipeline.cli.bisect_text import print_bisection, print_step
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.runs.driver import Interrupted
    from pipeline.workflows.bisect import bisect

    if not shared.json:
        arguments["on_step"] = print_step
    try:
        found = bisect(setup=shared.setup(TerminalMonitor()), **arguments)
    except Interrupted:
        return Exit.INTERRUPTED
    print_bisection(found, shared.json)
    return Exit.OK if found.culprit else Exit.SOLVER_FAILED


@command
@argument("run", required=False)
@f.out
@f.json
@f.settings
def resume(run: str | None, out: Path | None, json: bool, flags: Flags) -> int:
    """Finish a run that was stopped: by default, the last such."""
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.cli.run_text import finish
    from pipeline.workflows.resume import resume

    monitor = TerminalMonitor(prints_failures=not json)
    return finish(resume(run, out, flags, monitor), json, monitor.printed)
