"""A page for each student.

The template gets these records and never the run, so it cannot print a classmate or a hidden case.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from reports.classroom.downloads import Download, Downloads
from reports.classroom.marks import Choice, Mark, choices
from reports.classroom.mistakes import MISTAKES, tally
from reports.dialogue import ShownTurn, turns_of
from reports.model import DISPUTED, Explanation, Run, counted_verdicts
from reports.overview import Overview
from reports.pages.assets import render
from reports.statistics.summaries import SolverSummary

_LONGEST_FILE_NAME_BYTES = 120


@dataclass(frozen=True, slots=True)
class FirstFailure:
    """Of a hidden case, it holds only the place, the verdict and the common mistakes."""

    place: int
    """The case's position in its group, from 1."""
    verdict: str
    mistakes: Sequence[str]
    hidden: bool = True
    case: str = ""
    message: str = ""
    hint: str = ""
    excerpts: Sequence[Mapping[str, Any]] = ()
    turns: Sequence[ShownTurn] = ()
    downloads: Sequence[Download] = ()
    arguments: str = ""


@dataclass(frozen=True, slots=True)
class GroupMark:
    name: str
    passed: int
    tests: int
    earned: float | None
    worth: float | None
    all_or_nothing: bool
    first: FirstFailure | None


@dataclass(frozen=True, slots=True)
class Work:
    """The program that gives a student's mark."""

    name: str
    language: str
    state: str
    detail: str
    cpu_limit_s: float
    memory_limit_mib: float
    mark: Mark
    groups: Sequence[GroupMark]
    mistakes: Sequence[tuple[str, int]]
    unused_files: Sequence[str]


def feedback_files(overview: Overview, cache: Path) -> Iterator[tuple[str, bytes]]:
    """The path and the bytes of each student's page, and of the shown tests too large for one."""
    run, taken = overview.run, set[str]()
    downloads = Downloads(run.read_file)
    for choice in choices(overview):
        downloads.begin_page()
        solver = choice.best.solver
        student = solver.student or solver.name
        named = student.endswith(solver.student_id)
        page = render(
            "feedback.html",
            cache,
            student=student,
            problem=solver.problem,
            started=run.started,
            work=_work(run, choice, downloads),
            passed_over=choice.passed_over,
            wording=MISTAKES,
        )
        yield _file_name(student, "" if named else solver.student_id, taken), page
    yield from downloads.beside()


def _work(run: Run, choice: Choice, downloads: Downloads) -> Work:
    summary, solver = choice.best, choice.best.solver
    explanations = run.explanations.get(solver.name, ())
    groups = _groups(run, summary, {each.case: each for each in explanations}, downloads)
    return Work(
        solver.name,
        solver.language,
        solver.state,
        solver.detail if solver.state != "ran" else "",
        solver.cpu_limit_s,
        solver.memory_limit_mib,
        choice.mark,
        sorted(groups, key=lambda group: not run.shows(group.name)),
        tally(explanations),
        solver.unused_files,
    )


def _groups(
    run: Run, summary: SolverSummary, explanations: Mapping[str, Explanation], downloads: Downloads
) -> Iterator[GroupMark]:
    solver, results = summary.solver, run.results.iloc[summary.rows]
    problem = next(each for each in run.problems if each.name == solver.problem)
    for key, rows in results.groupby("family", sort=False):
        group, verdicts = str(key), counted_verdicts(rows)
        failed = (verdicts != "AC").to_numpy()
        first = None
        if failed.any() and solver.state == "ran":
            counts = failed & (verdicts != DISPUTED).to_numpy()
            place = int((counts if counts.any() else failed).argmax())
            case, message = rows.iloc[place][["case", "message"]]
            verdict, explanation = verdicts.iloc[place], explanations.get(case, Explanation(case))
            first = FirstFailure(place + 1, verdict, explanation.mistakes)
            # What a faulty judge says may be about any case at all.
            if run.shows(group) and verdict not in ("JE", DISPUTED):
                first = _shown(first, message, explanation, downloads)
        worth = problem.groups.get(group)
        earned = None if worth is None or solver.unchecked else solver.points.get(group, 0)
        # A group that takes its lowest score may give a part of its points.
        whole = group in problem.all_or_nothing and bool(worth) and earned in (None, 0, worth)
        yield GroupMark(group, int((~failed).sum()), len(rows), earned, worth, whole, first)


def _shown(
    first: FirstFailure, message: str, explanation: Explanation, downloads: Downloads
) -> FirstFailure:
    return replace(
        first,
        hidden=False,
        case=explanation.case,
        message=message,
        hint=explanation.hint,
        excerpts=explanation.excerpts,
        turns=turns_of(explanation.dialogue),
        downloads=downloads.of(explanation),
        arguments=explanation.arguments,
    )


def _file_name(student: str, student_id: str, taken: set[str]) -> str:
    """Safe on any system, and unique even where letter case does not count."""
    safe = re.sub(r"[^\w. -]+", "_", student).strip(". -") or "student"
    stem = safe.encode()[:_LONGEST_FILE_NAME_BYTES].decode(errors="ignore")
    name = stem = f"{stem}_{student_id[:40]}" if student_id else stem
    copy = 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem} ({copy})"
    taken.add(name.casefold())
    return f"{name}.html"
