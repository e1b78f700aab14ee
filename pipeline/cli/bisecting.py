"""The command that finds the commit which broke a solver, and what it prints."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import argument, command, option

from pipeline.cli import flags as f
from pipeline.cli import running, stored
from pipeline.cli.text import print_json, say
from pipeline.files.commits import SHORT
from pipeline.model.errors import Exit, UserError
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions, Request, Selection
from reports.wording import clip, counted, listed, one_line

if TYPE_CHECKING:
    from pipeline.workflows.bisect.bisection import Bisected, Tried


@command
@argument("problem")
@argument("file")
@option("--good", required=True, metavar="REV", help="A commit at which the solver was right.")
@option("--bad", default="HEAD", show_default=True, metavar="REV", help="One at which it is not.")
@option("--failure", metavar="FAILURE", help="Run only this saved failure.")
@f.comparing
@f.problem_parts
@running.makes_a_run
def bisect(
    problem: str,
    file: str,
    good: str,
    bad: str,
    failure: str | None,
    selection: Selection,
    times: int | None,
    output: running.Output,
    **given: Any,
) -> int:
    """Find the first commit at which a solver fails, or is worse.

    The working tree is left as it is. Exits 0 if it names a commit.
    """
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.runs.driver import Interrupted
    from pipeline.workflows.bisect.bisection import Bisection, span_of

    if failure and (selection != Selection() or given["in_rounds"]):
        raise UserError("--failure is the only case, so leave out the flags that choose cases")
    selection = running.paired(selection, times, given["in_rounds"])
    request = running.request_of(selection, problems=(problem,), **given)
    config = f.configuration(request.flags.config)
    out = f.out_folder(output.out, config)
    with ExitStack() as stack:
        if failure:
            request = stack.enter_context(_on_failure(request, out, failure))
        file, request = _configured(file, request, config)
        span = span_of(file, good, bad)
        tell = (lambda _: None) if output.json else _print_step
        try:
            found = Bisection(request, config, out, span, TerminalMonitor(), tell).run(output.label)
        except Interrupted:
            return Exit.INTERRUPTED
    _print_json(found) if output.json else _print(found, file, len(span.commits))
    return Exit.OK if found.culprit else Exit.SOLVER_FAILED


def _configured(name: str, request: Request, config: ConfigFile) -> tuple[str, Request]:
    """A solver of the configuration stands for its file, with its build flags."""
    if (table := config.values.solvers.get(name)) is None:
        return name, request
    cflags = config.values.cflags if request.flags.cflags is None else request.flags.cflags
    flags = replace(request.flags, cflags=f"{cflags} {table.cflags}".strip())
    return str(config.locate(table.path)), replace(request, flags=flags)


@contextmanager
def _on_failure(request: Request, out: Path, name: str) -> Iterator[Request]:
    """The request for that one case, with the flags of the run that found it under its own."""
    from tempfile import TemporaryDirectory

    from pipeline.store.database import open_store
    from pipeline.store.failures import find_failure
    from pipeline.store.runs import get_run
    from pipeline.workflows.one_test import write_as_test

    with TemporaryDirectory(prefix="hardcase-failure-") as folder:
        with open_store(out) as store:
            failure = find_failure(store, name)
            then = get_run(store, failure.run).request.under(request.flags)
            write_as_test(store, failure, Path(folder), partial(stored.reopen, store, None))
        options = then.options if request.options == ProblemOptions() else request.options
        selection = Selection(tests=folder, repeat=request.selection.repeat)
        yield replace(request, selection=selection, flags=then.flags, options=options)


def _print_step(tried: Tried) -> None:
    commit = tried.commit
    subject = clip(one_line(commit.subject), 40)
    say(f"{commit.id[:SHORT]}  {tried.state:7}  {subject:40}  {one_line(tried.why, 120)}")


def _print(found: Bisected, file: str, commits: int) -> None:
    from pipeline.cli.failure_text import print_failure
    from reports.terminal import comparison_text

    if not (found.culprit and found.regression and found.evidence):
        say("", f"{file} is no worse at --bad than at --good on these cases, so no commit is named")
        if found.unsure:
            say(f"They are too few to settle {listed(found.unsure)}; --until-sure draws more")
        return
    run, commit = found.evidence.run, found.culprit.commit
    if found.evidence.comparison:
        say("", comparison_text(found.evidence.comparison))
    if failure := next((each for each in run.failures if each.label == "new"), None):
        say("")
        print_failure(failure)
    say(
        "",
        f"The first of {counted(commits, 'commit')} at which {file} {found.regression.words}:",
        f"  {commit.id}",
        f"  {one_line(commit.subject)}",
        f"  {one_line(commit.author)}, {commit.date[:10]}",
    )
    if skipped := found.culprit.skipped:
        say("These come just before it and could not be judged, so one may be the cause:")
        say(*(f"  {each.id[:SHORT]}  {one_line(each.subject)}" for each in skipped))
    say(f"report: {found.evidence.path('report.html')}")


def _print_json(found: Bisected) -> None:
    culprit, evidence = found.culprit, found.evidence
    about = asdict(culprit.commit) if culprit else {}
    print_json(
        {
            "commit": about.get("id"),
            **{name: about.get(name) for name in ("subject", "author", "date")},
            "regression": found.regression and found.regression.name,
            "skipped": [each.id for each in culprit.skipped] if culprit else [],
            "tried": [{"commit": t.commit.id, "state": t.state, "why": t.why} for t in found.tried],
            "run": evidence and evidence.run.id,
            "comparison": evidence and evidence.comparison and evidence.comparison.as_json(),
        }
    )
