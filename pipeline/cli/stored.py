"""The commands that work on stored runs and failures."""

import sys
from pathlib import Path
from typing import Any

from click import IntRange, argument, command, option

from pipeline.cli import flags as f
from pipeline.cli.text import print_json, say, stop_printing
from pipeline.model.errors import Exit
from pipeline.model.verdict import Verdict
from pipeline.settings.request import CompareOptions, Flags, ProblemOptions
from reports.wording import counted


def _on_the_store(function: f.Command) -> f.Command:
    return f.out(f.config(function))


_original = option("--original", is_flag=True, help="Use the input as it was found.")


@command
@argument("failure", default="latest")
@_on_the_store
@f.json
def show(failure: str, out: Path | None, config: str | None, json: bool) -> None:
    """Explain a failure.

    FAILURE is an id or a folder; by default, the latest.
    """
    from pipeline.cli.failure_text import print_failure
    from pipeline.store.failure_folder import failure_json
    from pipeline.workflows.failures.finding import saved_failure

    found = saved_failure(failure, out, config).failure
    if json:
        print_json(failure_json(found) | {"input": found.input.decode(errors="replace")})
    else:
        print_failure(found, with_triage=True)


@command
@argument("failure")
@argument("solver", required=False)
@_original
@option("--case", metavar="NAME", help="Use another case that failed in the same way.")
@f.out
@f.json
@f.local_settings
def replay(
    failure: str,
    solver: str | None,
    original: bool,
    case: str | None,
    out: Path | None,
    json: bool,
    flags: Flags,
) -> int:
    """Run a failure again.

    It runs on the source as it was then, or on a corrected SOLVER. Exits 1 if it still fails,
    unless the failure is disputed.
    """
    from pipeline.cli.failure_text import print_replay
    from pipeline.model.records import AGREES, Doubt
    from pipeline.workflows.failures.finding import failure_for
    from pipeline.workflows.failures.replay import replay_failure

    found = failure_for(failure, solver, out, flags.config)
    saved, replayed = found.failure, replay_failure(found, solver, original, flags, case)
    print_replay(replayed, saved, stored_source=solver is None and bool(found.row), json=json)
    record = replayed.evidence.record
    if saved.disputed and record.verdict != Verdict.CE:
        return Exit.OK
    is_unchecked = record.doubt == Doubt.UNCHECKED and AGREES not in record.message
    if saved.verdict == Verdict.WA and is_unchecked:
        return Exit.OUR_FAULT
    codes: dict[str, Exit] = {Verdict.AC: Exit.OK, Verdict.JE: Exit.OUR_FAULT}
    return codes.get(record.verdict, Exit.SOLVER_FAILED)


@command
@argument("failure", default="latest")
@argument("solver", required=False)
@_original
@f.out
@f.bundle("flags", Flags, "cflags", "sandbox", "config")
def debug(failure: str, solver: str | None, original: bool, out: Path | None, flags: Flags) -> int:
    """Open a failure in gdb or pdb.

    It stops at the crash or the sanitizer's line, and otherwise at the start. For languages other
    than C, C++ and Python, it prints the commands that run the solver on the input.
    """
    from pipeline.cli.debugger import open_debugger
    from pipeline.workflows.failures.debug import debug_failure
    from pipeline.workflows.failures.finding import failure_for

    saved = failure_for(failure, solver, out, flags.config)
    return open_debugger(debug_failure(saved, solver, original, flags))


@command
@argument("problem")
@argument("folder", type=f.PATH, metavar="DIR")
@_on_the_store
def export(problem: str, folder: Path, out: Path | None, config: str | None) -> None:
    """Write a problem's saved failures as *.in files."""
    from pipeline.workflows.failures.export import export_failures

    say(*map(str, export_failures(problem, folder, out, config)))


@command("input")
@argument("name", default="latest", metavar="[FAILURE|HASH]")
@_original
@_on_the_store
def print_input(name: str, original: bool, out: Path | None, config: str | None) -> None:
    """Print a failure's input, or that with an input_hash of results.csv."""
    from pipeline.workflows.failures.finding import saved_input

    data = saved_input(name, original, out, config)
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:
        stop_printing()  # The reader has seen enough.


@command
@argument("run", default="latest")
@_on_the_store
@f.json
def report(run: str, out: Path | None, config: str | None, json: bool) -> None:
    """Write a run's report again, from the store."""
    from pipeline.cli.run_text import print_run
    from pipeline.workflows.history import write_report

    print_run(write_report(run, out, config), json)


@command
@option("--last", type=IntRange(min=1), default=20, metavar="N", help="How many runs to print.")
@_on_the_store
@f.json
def history(last: int, out: Path | None, config: str | None, json: bool) -> None:
    """List the runs, and write index.html again."""
    from pipeline.cli.history_text import print_history
    from pipeline.workflows.history import write_history

    runs, page = write_history(out, config)
    print_history(runs, last, page, json)


@command
@argument("old", metavar="RUN")
@argument("new", metavar="RUN")
@f.flag(CompareOptions, "threshold")
@f.flag(CompareOptions, "gate")
@f.flag(ProblemOptions, "score")
@_on_the_store
@f.json
def diff(json: bool, **arguments: Any) -> int:
    """Compare two stored runs. Exits 1 if the second is worse.

    A RUN is an id, a label, `latest` or `previous`.
    """
    from pipeline.cli.diff_text import print_diff
    from pipeline.workflows.diff import diff_runs

    found, page = diff_runs(**arguments)
    print_diff(found, page, json)
    return Exit.SOLVER_FAILED if found.regressed else Exit.OK


@command
@argument("run")
@argument("name")
@_on_the_store
def label(run: str, name: str, out: Path | None, config: str | None) -> None:
    """Give a run a name, such as 'baseline'. `prune` spares it."""
    from pipeline.workflows.results import label_run

    print(f"{label_run(run, name, out, config)} is now '{name}'")


@command
@option(
    "--keep",
    type=IntRange(min=0),
    default=30,
    show_default=True,
    metavar="N",
    help="The newest runs to keep.",
)
@option("--dry-run", is_flag=True, help="Say what would go, and remove nothing.")
@_on_the_store
def prune(keep: int, dry_run: bool, out: Path | None, config: str | None) -> None:
    """Remove old runs. Saved failures, best scores and labelled runs stay."""
    from pipeline.workflows.history import prune_runs

    pruned = prune_runs(keep, dry_run, out, config)
    say(*pruned.runs)
    did = f"{'would remove' if dry_run else 'removed'} {counted(len(pruned.runs), 'run')}"
    print(f"{did}; kept {counted(pruned.failures_kept, 'saved failure')}")
