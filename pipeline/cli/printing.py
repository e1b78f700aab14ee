"""What commands print. Users' text passes through `say`, so it cannot drive the terminal."""

from __future__ import annotations

import json as json_module
import os
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pipeline.units import counted
from reports.model import VERDICTS, Failure, Run
from reports.terminal import comparison_text, picture
from reports.wording import mebibytes, one_line, percent, printable, seconds

if TYPE_CHECKING:
    from pipeline.lineup import Lineup
    from pipeline.runs.diff import Diff
    from pipeline.runs.publish import Published
    from pipeline.runs.replay import Replayed

_FIRST_FAILURES = 5
_FIRST_NOTES = 12
_LINES = 14
_WIDTH = 120


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_json(value: object) -> None:
    print(json_module.dumps(value, indent=1))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Columns that no row fills are left out, and those of figures are set to the right."""
    cells = [[_cell(value) for value in row] for row in rows]
    columns = []
    for title, *values in zip(header, *cells, strict=True):
        if any(values):
            width = max(map(len, [title, *values]))
            figures = all(value[:1].isdigit() and len(value) < 14 for value in values if value)
            columns.append(
                [cell.rjust(width) if figures else cell.ljust(width) for cell in [title, *values]]
            )
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else one_line(str(value), 80)


def print_run(published: Published, json: bool) -> None:
    run, written = published.run, (published.folder / "summary.json").read_text()
    for error in run.errors:
        print(f"hardcase: {printable(error)}", file=sys.stderr)
    for failure in [each for each in run.failures if each.verdict == "JE"][:1]:
        print(f"hardcase: JE: {printable(failure.message)}", file=sys.stderr)
        print(
            *_block("stderr", failure.stderr, last=True),
            sep="\n",
            end="\n" * bool(failure.stderr),
            file=sys.stderr,
        )
    if json:
        print(written, end="")
        return
    summary = json_module.loads(written)
    say(*_standings(summary["solvers"], many_problems=len(run.problems) > 1))
    if published.comparison:
        say("", comparison_text(published.comparison))
    else:
        _print_failures(run)
    if run.command == "stress":
        say(*_efforts(run, summary["solvers"]))
    say(*_troubles(run))
    say("", summary["headline"])
    if run.status == "interrupted":
        say("`hardcase resume` finishes it.")
    say(f"report: {published.folder / 'report.html'}")


def _standings(solvers: Sequence[Mapping[str, Any]], many_problems: bool) -> list[str]:
    header = ["problem", "solver", "cases", "verdicts", "points", "max CPU", "max memory", "result"]
    rows = [
        [
            row["problem"] if many_problems else None,
            row["solver"],
            row["tried"],
            ", ".join(f"{row[v]:,} {v}" for v in reversed(VERDICTS) if row[v])
            if row["tried"] == row["cases"]
            else row["verdict"],
            None if row["points"] is None else f"{row['points']:g}",
            row["max_cpu_s"] and seconds(row["max_cpu_s"]),
            row["max_memory_mib"] and mebibytes(row["max_memory_mib"]),
            row["outcome"],
        ]
        for row in solvers
    ]
    return table(header, rows)


def _print_failures(run: Run) -> None:
    news = [each for each in run.failures if not each.expected and each.verdict != "JE"]
    if run.command == "stress" and news:
        print()
        print_failure(news.pop(0))
    if news:
        print()
    for failure in news[:_FIRST_FAILURES]:
        say(_title(failure), f"  {one_line(failure.message)}")
    if len(news) > _FIRST_FAILURES:
        say(f"and {len(news) - _FIRST_FAILURES} more in the report")
    if news:
        say(f"explain one: {news[0].replay_command.replace('replay', 'show', 1)}")


def _efforts(run: Run, solvers: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """For each solver that passed a hunt: what was tried, and how close it came."""
    for row in solvers:
        if row["outcome"] != "passed":
            continue
        efforts = [effort for effort in run.efforts if effort.solver == row["solver"]]
        yield ""
        if efforts:
            rows = [[e.strategy, e.cases, f"{e.seconds:.1f}", e.note] for e in efforts]
            yield from table([f"tried on {row['solver']}", "cases", "core s", "covering"], rows)
        shares = {
            "the move bound": row["max_bound_share"],
            "the time limit": row["max_cpu_s"] and row["max_cpu_s"] / row["cpu_limit_s"],
            "the memory limit": row["max_memory_mib"]
            and row["max_memory_mib"] / row["memory_limit_mib"],
        }
        reached = ", ".join(
            f"{percent(share)} of {name}" for name, share in shares.items() if share
        )
        yield f"{row['solver']} reached {reached or 'no limit that was measured'} (seed {run.seed})"


def _troubles(run: Run) -> Iterator[str]:
    """All that has no failure to stand for it: builds, unmet expectations, notes."""
    from reports.proof import Proof

    lines = []
    failed = {(each.problem, each.solver) for each in run.failures if not each.expected}
    unbuilt = sum(solver.state == "CE" for solver in run.solvers)
    for solver in run.solvers:
        if solver.state == "CE":
            words = solver.detail.strip().splitlines()[: _LINES if unbuilt < 4 else 2]
            lines += [f"{solver.name}: CE", *(f"  {line[: 2 * _WIDTH]}" for line in words)]
        elif solver.state == "not run":
            lines.append(f"{solver.name}: not run: {one_line(solver.detail)}")
        elif solver.complaint and (solver.problem, solver.name) not in failed:
            lines.append(f"{solver.name}: {solver.complaint}")
    for problem in run.problems:
        if problem.time_window:
            lines.append(Proof(problem.name, {}, problem.time_window).time_advice)
    lines += run.notes[:_FIRST_NOTES]
    if len(run.notes) > _FIRST_NOTES:
        lines.append(f"and {len(run.notes) - _FIRST_NOTES} more notes in the report")
    yield from ["", *lines] if lines else ()


def _title(failure: Failure) -> str:
    marks = [counted(failure.count, "case")] if failure.count > 1 else []
    marks += [mark for mark in (failure.doubt, "known" * failure.known) if mark]
    size = "" if failure.size is None else f", size {failure.size:,}"
    where = f"{failure.solver} on {failure.problem}"
    return f"{failure.id}  {failure.verdict} ({failure.reason})  {where}{size}" + (
        f"  [{', '.join(marks)}]" if marks else ""
    )


def print_failure(failure: Failure) -> None:
    say(_title(failure), failure.message)
    say(f"found on {failure.case}" + (f"; {failure.shrinking}" if failure.shrinking else ""))
    if failure.doubt == "flaky":
        say("flaky: it does not fail every time")
    _print_case(failure.input, failure.answer, failure.output, failure.stderr, failure.line)
    _print_explanation(failure.trace, failure.hint, failure.sanitizer)
    say("", f"replay: {failure.replay_command}")


def _print_case(
    input: bytes, answer: bytes | None, output: bytes, stderr: bytes, line: int | None
) -> None:
    say(*_block("input", input), *_block("expected", answer or b"", line))
    say(*_block("output", output, line), *_block("stderr", stderr, last=True))


def _print_explanation(trace: Mapping[str, Any] | None, hint: str, sanitizer: str) -> None:
    if trace:
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        print(f"\n{picture(trace, colour)}")
    for name, words in (("hint", hint), ("sanitizer", sanitizer)):
        say(*(["", f"{name}: {words}"] if words else []))


def _block(title: str, data: bytes, line: int | None = None, last: bool = False) -> list[str]:
    """A few lines: the first, the last, or those that lead up to `line`, which is marked."""
    if not data.strip():
        return []
    total = data.count(b"\n") + (not data.endswith(b"\n"))
    first = max(
        0, total - _LINES if last else min(line or 0, total) - 4 if (line or 0) > _LINES else 0
    )
    count = min(total - first, _LINES if line is None else max(line - first + 2, 4), _LINES + 2)
    shown = data.split(b"\n", first + count)[first : first + count]
    part = f" (lines {first + 1:,} to {first + count:,} of {total:,})" if count < total else ""
    lines = ["", f"{title}{part}:"]
    for number, text in enumerate(shown, first + 1):
        words = printable(text[:_WIDTH]) + ("…" if len(text) > _WIDTH else "")
        lines.append(f"{'>' if number == line else ' '} {words}")
    return lines


def print_replay(replayed: Replayed, failure_id: str, stored_source: bool, json: bool) -> None:
    evidence, record = replayed.evidence, replayed.evidence.record
    if json:
        names = [
            "verdict",
            "reason",
            "message",
            "size",
            "moves",
            "bound",
            "cpu_s",
            "wall_s",
            "memory_mib",
        ]
        fields = {name: getattr(record, name) for name in names}
        extra = {"hint": evidence.hint, "sanitizer": replayed.sanitizer}
        print_json({"id": failure_id, "solver": replayed.solver, **fields, **extra})
        return
    verdict = f"{record.verdict} ({record.reason})" if record.reason else record.verdict
    say(f"{failure_id}  {verdict}  {replayed.solver}" + ", as it was then" * stored_source)
    if record.verdict != "AC":
        say(record.message)
        _print_case(
            evidence.input, evidence.answer, evidence.output, evidence.stderr, evidence.line
        )
        trace = json_module.loads(evidence.trace) if evidence.trace else None
        _print_explanation(trace, evidence.hint, replayed.sanitizer)
        if stored_source:
            say("", "To try a mended solver, add its name to this command.")


def print_diff(diff: Diff, json: bool) -> None:
    for warning in diff.warnings:
        print(f"hardcase: warning: {printable(warning)}", file=sys.stderr)
    if json:
        comparisons = [comparison.as_json() for comparison in diff.comparisons]
        print_json({"comparisons": comparisons, "warnings": diff.warnings, "page": str(diff.page)})
    else:
        say(*(f"{comparison_text(each)}\n" for each in diff.comparisons), f"report: {diff.page}")


def print_lineup(lineup: Lineup, json: bool) -> None:
    (part,) = lineup.parts
    found = [
        {
            "submission": entrant.name,
            "student": entrant.submission.student,
            "language": entrant.language,
            "files": len(source.files) if (source := entrant.submission.source) else 0,
            "trouble": entrant.submission.unreadable or entrant.submission.unsupported,
        }
        for entrant in part.entrants
    ]
    families = [case.family for case in part.plan.listed]
    points = {name: group.points for name, group in part.listing.kit.groups.items()}
    groups = [
        {"group": name, "cases": families.count(name), "points": points.get(name)}
        for name in dict.fromkeys(families)
    ]
    notes = [*(f"passed over {stray}" for stray in part.passed_over), *part.files.errors]
    if json:
        print_json(
            {"submissions": found, "groups": groups, "cases": len(part.plan), "notes": notes}
        )
        return
    tables: list[Sequence[Mapping[str, object]]] = [found, groups]
    for rows in filter(None, tables):
        say(*table(list(rows[0]), [list(row.values()) for row in rows]), "")
    say(
        *notes,
        f"{counted(len(found), 'submission')}, {counted(len(part.plan), 'case')}; nothing was run",
    )


def wrap(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)
