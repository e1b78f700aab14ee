"""The commands that work on stored runs and failures."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from click import IntRange, argument, command, option

from pipeline.cli import flags as f
from pipeline.cli.text import complain, print_json, say
from pipeline.model.errors import Exit, UserError
from pipeline.model.verdict import Verdict
from pipeline.settings.request import Flags
from reports.wording import counted

if TYPE_CHECKING:
    from pipeline.store.database import Store
    from pipeline.store.failures import FailureRow
    from pipeline.workflows.replay import Reopened


def _on_the_store(function: f.Command) -> f.Command:
    return f.out(f.config(function))


@contextmanager
def _store(out: Path | None, config: str | None) -> Iterator[Store]:
    from pipeline.store.database import open_store

    with open_store(out or f.out_folder(None, f.configuration(config, "suites"))) as store:
        yield store


def reopen(store: Store, config: str | None, failure: FailureRow) -> Reopened:
    from pipeline.planning.catalogue import Catalogue
    from pipeline.store.runs import get_run
    from pipeline.workflows.replay import Reopened

    request = get_run(store, failure.run).request.under(Flags(config=config))
    with f.in_folder_of(request):
        file = f.configuration(request.flags.config)
        catalogue = Catalogue(replace(file, path=file.path.absolute()))
        loaded = catalogue.load(failure.problem_argument, request.options, request.flags.cflags)
    return Reopened(request, catalogue, loaded)


@command
@argument("failure", required=False)
@_on_the_store
@f.json
def show(failure: str | None, out: Path | None, config: str | None, json: bool) -> None:
    """Explain a failure.

    FAILURE is an id or a folder; by default, the latest.
    """
    from pipeline.cli.failure_text import print_failure
    from pipeline.runs.publish import failure_json, judge_old_runs
    from pipeline.store.failures import find_failure
    from pipeline.store.frames import load_failure

    with _store(out, config) as store:
        judge_old_runs(store)
        found = load_failure(store, find_failure(store, failure))
    if json:
        print_json(failure_json(found) | {"input": found.input.decode(errors="replace")})
    else:
        print_failure(found)


@command
@argument("failure")
@argument("solver", required=False)
@option("--original", is_flag=True, help="Use the input as it was found.")
@f.out
@f.json
@f.limits
def replay(
    failure: str, solver: str | None, original: bool, out: Path | None, json: bool, flags: Flags
) -> int:
    """Run a failure again.

    It runs on the source as it was then, or on a mended SOLVER.
    """
    from pipeline.cli.failure_text import print_replay
    from pipeline.store.failures import find_failure
    from pipeline.workflows import replay as replaying

    with _store(out, flags.config) as store:
        found = find_failure(store, failure)
        now = reopen(store, flags.config, found)
        replayed = replaying.replay(store, found, now, solver, flags, original)
    print_replay(replayed, found.id, stored_source=solver is None, json=json)
    codes: dict[str, Exit] = {Verdict.AC: Exit.OK, Verdict.JE: Exit.OUR_FAULT}
    return codes.get(replayed.evidence.record.verdict, Exit.SOLVER_FAILED)


@command
@argument("problem")
@argument("folder", type=f.PATH, metavar="DIR")
@_on_the_store
def export(problem: str, folder: Path, out: Path | None, config: str | None) -> None:
    """Write a problem's saved failures as *.in files."""
    from pipeline.planning.catalogue import Catalogue
    from pipeline.store.failures import of_problem
    from pipeline.workflows import replay as replaying

    identity = Catalogue(f.configuration(config, "suites")).identify(problem)
    with _store(out, config) as store:
        if not of_problem(store, identity):
            raise UserError(f"{store.out} has no saved failures of {problem}")
        written = replaying.export(store, identity, folder, partial(reopen, store, None))
    say(*map(str, written))


@command("input")
@argument("digest", metavar="HASH")
@_on_the_store
def print_input(digest: str, out: Path | None, config: str | None) -> None:
    """Print a stored input, by its input_hash in results.csv."""
    with _store(out, config) as store:
        if not store.has(digest):
            raise UserError(f"{store.out} has no input with the hash '{digest}'")
        sys.stdout.buffer.write(store.get(digest))


@command
@argument("run", default="latest")
@_on_the_store
@f.json
def report(run: str, out: Path | None, config: str | None, json: bool) -> None:
    """Write a run's report again, from the store."""
    from pipeline.cli.run_text import print_run
    from pipeline.runs.publish import publish
    from pipeline.store.runs import find_run

    with _store(out, config) as store:
        print_run(publish(store, find_run(store, run).id), json)


@command
@option("--last", type=IntRange(min=1), default=20, metavar="N", help="How many runs to print.")
@_on_the_store
@f.json
def history(last: int, out: Path | None, config: str | None, json: bool) -> None:
    """List the runs, and write index.html again."""
    from pipeline.cli.history_text import print_history
    from pipeline.runs.publish import publish_history
    from pipeline.store.frames import load_history

    with _store(out, config) as store:
        page = publish_history(store)
        print_history(load_history(store), last, page, json)


@command
@argument("old", metavar="RUN")
@argument("new", metavar="RUN")
@f.threshold
@f.gate
@f.score
@_on_the_store
@f.json
def diff(
    old: str,
    new: str,
    threshold: float | None,
    gate: tuple[str, ...],
    score: str | None,
    out: Path | None,
    config: str | None,
    json: bool,
) -> int:
    """Compare two stored runs on their common cases. Exits 1 if the second is worse.

    A RUN is an id, a label, `latest` or `previous`.
    """
    from pipeline.runs.register import thresholds
    from pipeline.workflows import diff as diffing
    from reports.terminal import comparison_text

    table = f.configuration(config, "suites").values.compare
    with _store(out, config) as store:
        found = diffing.diff(store, old, new, thresholds(table, threshold, gate), score)
    for warning in found.warnings:
        complain(f"warning: {warning}")
    if json:
        comparisons = [comparison.as_json() for comparison in found.comparisons]
        print_json(
            {"comparisons": comparisons, "warnings": found.warnings, "page": str(found.page)}
        )
    else:
        say(*(f"{comparison_text(each)}\n" for each in found.comparisons), f"report: {found.page}")
    regressed = any(comparison.regressed for comparison in found.comparisons)
    return Exit.SOLVER_FAILED if regressed else Exit.OK


@command
@argument("run")
@argument("name")
@_on_the_store
def label(run: str, name: str, out: Path | None, config: str | None) -> None:
    """Give a run a name, such as 'baseline'. `prune` spares it."""
    from pipeline.store.runs import find_run, set_label

    with _store(out, config) as store:
        run_id = find_run(store, run).id
        set_label(store, run_id, name)
    print(f"{run_id} is now '{name}'")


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
    """Remove old runs. Saved failures and labelled runs stay."""
    from pipeline.runs.publish import publish_history
    from pipeline.store import prune as pruning

    with _store(out, config) as store:
        pruned = pruning.prune(store, keep, dry_run)
        if not dry_run:
            publish_history(store)
    say(*pruned.runs)
    did = f"{'would remove' if dry_run else 'removed'} {counted(len(pruned.runs), 'run')}"
    print(f"{did}; kept {counted(pruned.failures_kept, 'saved failure')}")
