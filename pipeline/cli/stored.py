"""The commands that work on stored runs and failures."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from pipeline.cli import flags as f
from pipeline.cli.flags import Text, switch
from pipeline.errors import Exit, UserError
from pipeline.request import Flags
from pipeline.units import counted
from pipeline.verdict import Verdict

if TYPE_CHECKING:
    from pipeline.store.database import Store

RunName = Annotated[str, Argument(metavar="RUN", show_default=False)]


@contextmanager
def _store(out: Path | None, config: Text) -> Iterator["Store"]:
    from pipeline.store.database import open_store

    with open_store(out or f.out_folder(None, f.configuration(config, "suites"))) as store:
        yield store


def show(
    failure: Annotated[Text, Argument(metavar="[FAILURE]", show_default=False)] = None,
    out: f.Out = None,
    config: f.ConfigPath = None,
    json: f.Json = False,
) -> None:
    """Explain a failure, named by its id or its folder: by default, the latest."""
    from pipeline.cli.printing import print_failure, print_json
    from pipeline.runs.publish import failure_json
    from pipeline.store.failures import find_failure
    from pipeline.store.frames import load_failure

    with _store(out, config) as store:
        found = load_failure(store, find_failure(store, failure))
    if json:
        print_json(failure_json(found) | {"input": found.input.decode(errors="replace")})
    else:
        print_failure(found)


@f.with_groups(flags=f.settings)
def replay(
    flags: Flags,
    failure: Annotated[str, Argument(metavar="FAILURE", show_default=False)],
    solver: Annotated[Text, Argument(metavar="[SOLVER]", show_default=False)] = None,
    original: Annotated[bool, switch("--original", "Use the input as it was found.")] = False,
    out: f.Out = None,
    json: f.Json = False,
) -> None:
    """Run a failure again: on the source as it was then, or on a mended SOLVER."""
    from pipeline.cli.printing import print_replay
    from pipeline.runs import replay as replaying
    from pipeline.store.failures import find_failure

    with _store(out, flags.config) as store:
        found = find_failure(store, failure)
        replayed = replaying.replay(store, found, solver, flags, original)
    print_replay(replayed, found["id"], stored_source=solver is None, json=json)
    codes: dict[str, Exit] = {Verdict.AC: Exit.OK, Verdict.JE: Exit.OUR_FAULT}
    raise typer.Exit(codes.get(replayed.evidence.record.verdict, Exit.SOLVER_FAILED))


def export(
    problem: f.ProblemName,
    folder: Annotated[Path, Argument(metavar="DIR", show_default=False)],
    out: f.Out = None,
    config: f.ConfigPath = None,
) -> None:
    """Write a problem's saved failures as *.in files, for `grade --tests`."""
    from pipeline.catalogue import Catalogue
    from pipeline.cli.printing import say
    from pipeline.runs import replay as replaying

    identity = Catalogue(f.configuration(config, "suites")).identify(problem)
    with _store(out, config) as store:
        written = replaying.export(store, identity, folder)
        if not written:
            raise UserError(f"{store.out} has no saved failures of {problem}")
    say(*map(str, written))


def print_input(
    digest: Annotated[str, Argument(metavar="HASH", show_default=False)],
    out: f.Out = None,
    config: f.ConfigPath = None,
) -> None:
    """Print a stored input, by the input_hash of its row in results.csv."""
    with _store(out, config) as store:
        if not store.has(digest):
            raise UserError(f"{store.out} has no input with the hash '{digest}'")
        sys.stdout.buffer.write(store.get(digest))


def report(
    run: Annotated[str, Argument(metavar="[RUN]")] = "latest",
    out: f.Out = None,
    config: f.ConfigPath = None,
    json: f.Json = False,
) -> None:
    """Write a run's report again, from the store."""
    from pipeline.cli.printing import print_run
    from pipeline.runs.publish import publish
    from pipeline.store.runs import find_run

    with _store(out, config) as store:
        print_run(publish(store, find_run(store, run)["id"]), json)


def history(
    last: Annotated[int, Option(min=1, metavar="N", help="How many runs to print.")] = 20,
    out: f.Out = None,
    config: f.ConfigPath = None,
    json: f.Json = False,
) -> None:
    """List the runs, and write index.html again."""
    from pipeline.cli.history import print_history
    from pipeline.runs.publish import publish_history
    from pipeline.store.frames import load_history

    with _store(out, config) as store:
        publish_history(store)
        print_history(load_history(store), last, store.out / "index.html", json)


def diff(
    old: RunName,
    new: RunName,
    threshold: f.Threshold = None,
    out: f.Out = None,
    config: f.ConfigPath = None,
    json: f.Json = False,
) -> None:
    """Compare two stored runs on their common cases. Exits 1 if the second is worse.

    A RUN is an id, a label, `latest` or `previous`.
    """
    from pipeline.cli.printing import print_diff
    from pipeline.runs import diff as diffing
    from pipeline.runs.register import thresholds

    table = f.configuration(config, "suites").values.compare
    with _store(out, config) as store:
        found = diffing.diff(store, old, new, thresholds(table, threshold))
    print_diff(found, json)
    regressed = any(comparison.regressed for comparison in found.comparisons)
    raise typer.Exit(Exit.SOLVER_FAILED if regressed else Exit.OK)


def label(
    run: RunName,
    name: Annotated[str, Argument(metavar="NAME", show_default=False)],
    out: f.Out = None,
    config: f.ConfigPath = None,
) -> None:
    """Give a run a name, such as 'baseline'. `prune` spares it."""
    from pipeline.store.runs import find_run, set_label

    with _store(out, config) as store:
        run_id = find_run(store, run)["id"]
        set_label(store, run_id, name)
    print(f"{run_id} is now '{name}'")


def prune(
    keep: Annotated[int, Option(min=0, metavar="N", help="How many of the newest runs stay.")] = 30,
    dry_run: Annotated[bool, switch("--dry-run", "Say what would go, and remove nothing.")] = False,
    out: f.Out = None,
    config: f.ConfigPath = None,
) -> None:
    """Remove old runs. Saved failures and labelled runs stay."""
    from pipeline.runs import prune as pruning

    with _store(out, config) as store:
        pruned = pruning.prune(store, keep, dry_run)
    for run_id in pruned.runs:
        print(run_id)
    did = f"{'would remove' if dry_run else 'removed'} {counted(len(pruned.runs), 'run')}"
    print(f"{did}; kept {counted(pruned.failures_kept, 'saved failure')}")
