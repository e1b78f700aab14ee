"""The commands for those who set problems: they write tests, and look for holes in them."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from click import Choice, IntRange, argument, command, option

from pipeline.cli import flags as f
from pipeline.cli.running import RunFlags
from pipeline.cli.text import complain, excerpt, print_json, say, table
from pipeline.model.errors import Exit
from pipeline.settings.request import Selection
from reports.wording import counted, listed, one_line

if TYPE_CHECKING:
    from pipeline.workflows.build import Built, Row
    from reports.audit import Audit, Hole

Found = TypeVar("Found")

_MOST_SHOWN = 10
"""Of each kind of hole."""

_shared = f.bundle(
    "shared",
    RunFlags,
    option("--seed", type=int, metavar="S", help="Makes the same inputs again."),
    f.out,
    f.json,
    f.settings,
)
_budget = f.flag(Selection, "deadline_s", "The most to spend.  [default: 60s]", "budget_s")


def _survey(
    workflow: Callable[..., Found], report: Callable[[Found], int], shared: RunFlags, **given: Any
) -> int:
    from pipeline.cli.monitor import TerminalMonitor
    from pipeline.cli.run_text import finish
    from pipeline.runs.driver import Interrupted
    from pipeline.workflows.surveying import ModelRefused

    try:
        return report(workflow(setup=shared.setup(TerminalMonitor()), **f.given(given)))
    except Interrupted:
        return Exit.INTERRUPTED
    except ModelRefused as error:
        code = finish(error.published, shared.json) if error.published else Exit.SOLVER_FAILED
        complain(error.message, input=error.input)
        return code


@command
@argument("problem")
@argument("model")
@argument("wrong", nargs=-1, metavar="[WRONG...]")
@option("--to", "folder", type=f.PATH, required=True, metavar="DIR", help="Where the tests go.")
@option("--max", "most", type=IntRange(1, 1000), metavar="N", help="The most tests.  [default: 50]")
@option(
    "--as", "form", type=Choice(["tests", "icpc"]), help="Or a whole package.  [default: tests]"
)
@_budget
@f.problem_options
@_shared
def build(shared: RunFlags, **arguments: Any) -> int:
    """Write a test set that kills the wrong solutions and the model's mutants.

    Exits 1 if the model is wrong, or a wrong solution survives.
    """
    from pipeline.workflows.build import build

    def report(built: "Built") -> int:
        if shared.json:
            _print_built_json(built)
        else:
            _print_built(built, str(arguments["folder"]))
        return Exit.SOLVER_FAILED if built.survivors else Exit.OK

    return _survey(build, report, shared, **arguments)


@command
@argument("problem")
@argument("solvers", nargs=-1, metavar="[MODEL [SOLVER...]]")
@f.flag(Selection, "tests", "Audit the tests in this folder, and not the problem's own.")
@option("--to", "folder", type=f.PATH, metavar="DIR", help="Where tests that close holes go.")
@_budget
@f.problem_options
@_shared
def audit(shared: RunFlags, **arguments: Any) -> int:
    """Look for holes in a problem's tests.

    Exits 1 if it finds one, such as a wrong mutant of the model that passes every test.
    """
    from pipeline.workflows.audit import audit

    def report(found: "tuple[Audit, Path]") -> int:
        audited, page = found
        if shared.json:
            print_json(audited.as_json() | {"report": str(page)})
        else:
            _print_audit(audited, page)
        return Exit.SOLVER_FAILED if audited.holes else Exit.OK

    return _survey(audit, report, shared, **arguments)


def _print_audit(audited: "Audit", page: Path) -> None:
    for title, holes in audited.by_title.items():
        say(f"{title}:")
        for hole in holes[:_MOST_SHOWN]:
            say(f"  {one_line(hole.text)}", *(f"    {line}" for line in _details(audited, hole)))
        if more := len(holes[_MOST_SHOWN:]):
            say(f"  and {more:,} more in the report")
        say("")
    say(audited.headline, f"looked at {'; '.join(audited.looked_at)}", *audited.notes)
    say(f"report: {page}")


def _details(audited: "Audit", hole: "Hole") -> Iterator[str]:
    if hole.change:
        yield from (f"- {one_line(hole.change.old)}", f"+ {one_line(hole.change.new)}")
    if hole.kind in ("mutant", "solver", "validator"):
        yield from excerpt("input", hole.input or b"")[1:]
    if hole.kind == "checker":
        yield from excerpt("output", hole.output or b"")[1:]
    if hole.doubt:
        yield f"the input may be illegal: {hole.doubt}"
    if hole.test:
        yield f"test: {audited.path_of(hole)}"


def _print_built(built: "Built", folder: str) -> None:
    rows = (
        (row.name + (" ?" if row.doubt else ""), row.size, ", ".join(row.subtasks), *_told(row))
        for row in built.rows
    )
    say(*table(("test", "size", "subtasks", "kills", "why"), rows), "")
    wrote = f"wrote {counted(len(built.rows), 'test')} to {folder}"
    say(f"{wrote}; the time limit is {built.cpu_s:g} s")
    if built.checked:
        say(f"the reference has confirmed the answers of {built.checked:,}")
    if built.mutants_tried:
        say(f"they kill {built.mutants_killed:,} of {counted(built.mutants_tried, 'mutant')} tried")
    say(*map(str, built.notes), *(f"survived: {name}" for name in built.survivors))


def _told(row: "Row") -> tuple[str, str]:
    kills = [f"{name} ({verdict})" for name, verdict in row.kills.items()]
    mutants = [counted(row.mutants, "mutant")] if row.mutants else []
    return ", ".join(filter(None, [listed(kills, 3), *mutants])), listed(row.why, 4)


def _print_built_json(built: "Built") -> None:
    print_json(
        {
            "tests": [row._asdict() for row in built.rows],
            "mutants": {"killed": built.mutants_killed, "tried": built.mutants_tried},
            "survivors": built.survivors,
            "time_limit_s": built.cpu_s,
            "notes": [{"code": each.code, "text": each.text} for each in built.notes],
        }
    )
