"""Prints how a run went, or what it would run.

It is imported before a run starts, so the parts of `reports` that load pandas are imported late.
"""

import json as json_module
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pipeline.cli.failure_text import doubt_lines, failure_title, print_failure
from pipeline.cli.leaderboard_text import leaderboard_lines
from pipeline.cli.text import (
    LINES,
    WIDTH,
    complain,
    print_json,
    say,
    stop_printing,
    table,
)
from pipeline.model import identity
from pipeline.planning.run_plan import RunPlan
from pipeline.runs.publish import Published
from pipeline.settings.policy import POLICIES, Policy
from reports.brief import brief_lines
from reports.model import Failure, FailureLabel, Run
from reports.names import short_names
from reports.outcomes import verdict_counts
from reports.terminal import comparison_text
from reports.wording import counted, figure, listed, mebibytes, one_line, percent, seconds, times

_FIRST_FAILURES = 5
_FIRST_NOTES = 12

SolverSummary = Mapping[str, Any]
"""An entry of "solvers" in summary.json."""


def finish(
    published: Published, json: bool, printed: Failure | None = None, verbose: bool = False
) -> int:
    """Prints a run that has ended, but not the failure `printed` already. Gives its exit code."""
    try:
        print_run(published, json, printed, verbose)
        sys.stdout.flush()
    except BrokenPipeError:
        stop_printing()  # The reader has seen enough, and the exit code is still the run's.
    return published.run.exit_code


def print_run(
    published: Published, json: bool, printed: Failure | None = None, verbose: bool = False
) -> None:
    run, written = published.run, published.path("summary.json").read_text()
    policy = POLICIES[run.command]
    for error in run.errors:
        complain(error)
    counting = [each for each in run.failures if not each.disputed]
    judge_errors = {each.message: each for each in counting if each.verdict == "JE"}
    for failure in list(judge_errors.values())[:_FIRST_FAILURES]:
        complain(f"JE: {failure.message}", failure.stderr, failure.input, failure.output)
        if failure.input:
            complain(f"to see it again: {_show_command(failure)}")
    if json:
        print(written, end="")
        return
    summary = json_module.loads(written)
    if policy.debugs and not verbose and _is_plain_pass(run, summary["solvers"]):
        say(*(_pass_line(run, solver) for solver in summary["solvers"]))
        say(*_notes(run, brief=True), f"report: {published.path('report.html')}")
        say(*_limits(run))
        return
    if printed:
        now = next(each for each in run.failures if each.id == printed.id)
        if now.sanitizer != printed.sanitizer:
            say("", f"sanitizer: {now.sanitizer}")
        say("")
    if not run.base:
        say(*_solver_table(summary["solvers"], many_problems=len(run.problems) > 1))
    elif summary["changed"]:
        say(*_changed_table(summary["changed"]))
    if run.base:
        _list_failures([each for each in counting if each.label == FailureLabel.NEW])
    elif published.comparison:
        _list_failures([each for each in counting if each.doubts])
    else:
        _print_failures(counting, printed, policy)
    _list_failures([each for each in run.failures if each.disputed])
    for solver in summary["solvers"]:
        if verbose:
            say("", *_what_was_tried(run, solver))
    if board := summary.get("leaderboard"):
        say("", *leaderboard_lines(board))
    if notes := list(_notes(run)):
        say("", *notes)
    say("", comparison_text(published.comparison) if published.comparison else summary["headline"])
    if run.status == "interrupted":
        say(_how_to_finish(run))
    if run.gives_marks and len(run.solvers) > 1:
        say(f"gradebook: {published.path('gradebook.csv')}")
    if run.has_feedback and (run.solvers[1:] or run.solvers[0].student):
        say(*_for_the_class(published))
    if board:
        say(f"leaderboard: {published.path('leaderboard.html')}")
    say(f"report: {published.path('report.html')}")
    say(*_limits(run))


def _limits(run: Run) -> list[str]:
    return [*run.limits[:_FIRST_FAILURES], *run.caveats[:_FIRST_FAILURES]]


def _is_plain_pass(run: Run, solvers: Sequence[SolverSummary]) -> bool:
    """Scores are worth the table, and a pass with a disputed failure is not plain."""
    passed = all(each["outcome"] == "passed" and each["mean_score"] is None for each in solvers)
    return passed and run.status == "finished" and not (run.exit_code or run.failures)


def _pass_line(run: Run, solver: SolverSummary) -> str:
    passed = counted(solver["accepted"], "case")
    line = f"{solver['solver']} passed {passed} in {seconds(run.elapsed_s)}"
    line += f" with --seed {run.seed}" if run.results["seed"].notna().any() else ""
    if shares := _shares_of_limits(solver):
        nearest = max(shares, key=shares.__getitem__)
        line += f", and reached {percent(shares[nearest])} of {nearest}"
    return line


def _shares_of_limits(solver: SolverSummary) -> dict[str, float]:
    shares = {
        "the move bound": solver["max_bound_share"],
        "the time limit": (solver["max_cpu_s"] or 0) / solver["cpu_limit_s"],
        "the memory limit": (solver["max_memory_mib"] or 0) / solver["memory_limit_mib"],
    }
    return {limit: share for limit, share in shares.items() if share}


def _how_to_finish(run: Run) -> str:
    if run.identity_version == identity.VERSION:
        return "The run was stopped; `hardcase resume` finishes it."
    return (
        "The run was stopped, and cannot be resumed, since an older hardcase began it. "
        f"To start it again: {run.command_line}"
    )


def _for_the_class(published: Published) -> Iterator[str]:
    from reports.classroom.marks import SITE_FILES, import_warnings
    from reports.overview import overview_of

    run, folder = published.run, published.folder
    shown = listed([group for group in run.results["family"].unique() if run.shows(group)])
    what = f"the cases of {shown}" if shown else "no inputs"
    yield f"feedback: {folder / 'feedback'} (shows {what})"
    if not run.confined:
        yield "warning: with the sandbox off, a program could copy hidden tests onto its page"
    for site, name in SITE_FILES.items():
        if (folder / name).exists():
            yield f"marks for {site.title()}: {published.path(name)}"
    if any(solver.site for solver in run.solvers):
        yield from import_warnings(overview_of(run))


def _solver_table(solvers: Sequence[SolverSummary], many_problems: bool) -> list[str]:
    header = ["problem", "solver", "cases", "verdicts", "points", "mean score", "max CPU"]
    header += ["max memory", "result"]
    names = short_names(row["solver"] for row in solvers)
    rows = [
        [
            row["problem"] if many_problems else None,
            names[row["solver"]],
            row["tried"],
            verdict_counts(row, row["accepted"], row["disputed"]),
            None if row["points"] is None else f"{row['points']:g}",
            figure(row["mean_score"] if row["AC"] == row["cases"] or not solvers[1:] else None),
            row["max_cpu_s"] and seconds(row["max_cpu_s"]),
            row["max_memory_mib"] and mebibytes(row["max_memory_mib"]),
            row["outcome"],
        ]
        for row in solvers
    ]
    return table(header, rows)


def _changed_table(changed: Sequence[Mapping[str, Any]]) -> list[str]:
    """The ratios are new over old."""
    rows = [
        [row["problem"], row["name"], row["cases"], *ratios, row["result"]]
        for row in changed
        for ratios in [[each and times(each) for each in (row["cpu_ratio"], row["memory_ratio"])]]
    ]
    return table(["problem", "solver", "cases", "CPU time", "memory", "result"], rows)


def _print_failures(failures: Sequence[Failure], printed: Failure | None, policy: Policy) -> None:
    unexpected = [each for each in failures if not each.excused and each.verdict != "JE"]
    if unexpected and policy.debugs and not printed:
        print()
        print_failure(printed := unexpected[0])
    if printed:
        unexpected = [each for each in unexpected if not _repeats(each, printed)]
    _list_failures(unexpected, with_inputs=policy.suite)


def _repeats(failure: Failure, printed: Failure) -> bool:
    """Each of two solvers has their disagreement."""
    sides = failure.other_solver, failure.solver
    is_mirrored = failure.is_disagreement and sides == (printed.solver, printed.other_solver)
    return is_mirrored or failure.id == printed.id


def _list_failures(failures: Sequence[Failure], with_inputs: bool = False) -> None:
    if not failures:
        return
    print()
    for failure in failures[:_FIRST_FAILURES]:
        hints = [f"hint: {failure.hint}"] if failure.hint else []
        details = failure.message, *hints, *doubt_lines(failure)
        say(failure_title(failure), *(f"  {one_line(each)}" for each in details))
        if with_inputs:
            say(*(f"  {line}" for line in brief_lines(failure)))
    if len(failures) > _FIRST_FAILURES:
        say(f"and {len(failures) - _FIRST_FAILURES} more in the report")
    say(f"explain one: {_show_command(failures[0])}")


def _show_command(failure: Failure) -> str:
    return failure.replay_command.replace("replay", "show", 1)


def _what_was_tried(run: Run, solver: SolverSummary) -> Iterator[str]:
    """What a hunt tried on a solver, and how close that came to each limit."""
    name = solver["solver"]
    rows = [
        [e.strategy, e.cases, f"{e.seconds:.1f}", e.note]
        for e in run.efforts
        if (e.problem, e.solver) == (solver["problem"], name)
    ]
    yield from table([f"tried on {name}", "cases", "core s", "covering"], rows)
    shares = _shares_of_limits(solver).items()
    reached = ", ".join(f"{percent(share)} of {limit}" for limit, share in shares)
    seed = f"With --seed {run.seed}, " if run.results["seed"].notna().any() else ""
    yield f"{seed}{name} reached {reached or 'no measured limit'}."


def _notes(run: Run, brief: bool = False) -> Iterator[str]:
    """What no failure reports: failed builds, unmet expectations, and the run's own notes."""
    from reports.proof import Proof

    failed = {
        (each.problem, each.solver) for each in run.failures if not (each.expected or each.disputed)
    }
    few_unbuilt = sum(solver.state == "CE" for solver in run.solvers) < _FIRST_FAILURES
    for solver in run.solvers:
        if solver.state == "CE":
            yield f"{solver.name}: CE"
            words = solver.detail.strip().splitlines()[: LINES if few_unbuilt else 2]
            yield from (f"  {line[: 2 * WIDTH]}" for line in words)
        elif solver.state == "not run":
            yield f"{solver.name}: not run: {one_line(solver.detail)}"
        elif solver.complaint and (
            (solver.problem, solver.name) not in failed or solver.unconfirmed
        ):
            yield f"{solver.name}: {solver.complaint}"
        if solver.left_out and not POLICIES[run.command].suite:
            yield f"{solver.name}: {counted(solver.left_out, 'case')} left out, beyond its sizes"
    for problem in run.problems:
        if problem.time_window:
            yield Proof(problem.name, {}, problem.time_window).time_advice
    yield from () if brief else run.coverage[:_FIRST_NOTES]
    notes = [each for each in run.notes if not (brief and each in run.routine)]
    yield from notes[:_FIRST_NOTES]
    if len(notes) > _FIRST_NOTES:
        yield f"and {len(notes) - _FIRST_NOTES} more notes in the report"


def print_plan(plan: RunPlan, json: bool) -> None:
    (problem,) = plan.problems
    found: list[dict[str, object]] = [
        {
            "submission": submission.name,
            "student": submission.student,
            "id": submission.account.id,
            "language": submission.language,
            "files": len(source.files) if (source := submission.source) else 0,
            "trouble": submission.unreadable or submission.unsupported,
        }
        for submission in problem.submissions
    ]
    points = {name: group.points for name, group in problem.loaded.groups.items()}
    groups: list[dict[str, object]] = [
        {"group": name, "cases": cases, "points": points.get(name)}
        for name, cases in Counter(case.family for case in problem.fixed.listed).items()
    ]
    notes = list(map(str, problem.notices))
    if json:
        print_json(
            {"submissions": found, "groups": groups, "cases": len(problem.fixed), "notes": notes}
        )
        return
    for rows in (found, groups):
        if rows:
            say(*table(list(rows[0]), [list(row.values()) for row in rows]), "")
    totals = f"{counted(len(found), 'submission')}, {counted(len(problem.fixed), 'case')}"
    say(*notes, f"{totals}; nothing was run")
