"""Finds the commit at which a solver began to fail, or got worse."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.model.errors import UserError
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import CompareOptions, Flags, ProblemOptions, Request, Selection
from pipeline.settings.schema import overlay
from pipeline.workflows.bisect.bisection import Bisected, Bisection, Tried, span_of
from pipeline.workflows.compare import cases_to_compare
from pipeline.workflows.failures.checkout import seen_from_here
from pipeline.workflows.failures.export import write_as_test
from pipeline.workflows.failures.finding import saved_failure
from pipeline.workflows.failures.reopened import reopen
from pipeline.workflows.start import RunSetup


def bisect(
    problem: str,
    file: str,
    good: str,
    bad: str = "HEAD",
    *,
    setup: RunSetup,
    selection: Selection,
    options: ProblemOptions,
    comparing: CompareOptions,
    failure: str | None = None,
    on_step: Callable[[Tried], None] = lambda _: None,
) -> Bisected:
    """A saved `failure` is the only case, if one is named. `on_step` gets each judged commit."""
    if failure and (selection != Selection(repeat=selection.repeat) or comparing.in_rounds):
        raise UserError("--failure is the only case, so leave out the flags that choose cases")
    cases = cases_to_compare(selection, comparing)
    request = overlay(setup.request("bisect", [problem], [], cases, options), comparing)
    with TemporaryDirectory(prefix="hardcase-failure-") as folder:
        if failure:
            request = _on_failure(request, setup.out_folder, failure, Path(folder))
        file, request = _configured(file, request, setup.config)
        return Bisection(request, setup, span_of(file, good, bad), on_step).run()


def _on_failure(request: Request, out: Path, name: str, folder: Path) -> Request:
    """The request for that one case, written into `folder`, with the flags that its run had."""
    now = reopen(saved_failure(name, out, request.flags.config), request.flags)
    write_as_test(now, folder)
    then = seen_from_here(now.saved.then)
    own = request.options != ProblemOptions()
    options = request.options if own else replace(then.options, gen=())
    selection = Selection(tests=str(folder), repeat=request.selection.repeat)
    flags = overlay(then.flags, request.flags)
    return replace(request, selection=selection, flags=flags, options=options)


def _configured(name: str, request: Request, config: ConfigFile) -> tuple[str, Request]:
    """A solver of the configuration stands for its file, with its build flags."""
    if (table := config.values.solvers.get(name)) is None:
        return name, request
    if table.cflags:
        own = config.locate_flags(table.cflags)
        cflags = f"{config.settings(request.flags).cflags} {own}".strip()
        request = request.under(Flags(cflags=cflags))
    return str(config.locate(table.path)), request
