"""The legacy package format's points: each folder's grader sums up the results within it."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from pipeline.model.errors import JudgeError

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.model.records import Record
    from pipeline.problems.program import ProblemProgram

TOTALS: Mapping[str, Callable[[list[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}
VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")

_WORST_FIRST = ("RTE", "MLE", "TLE", "OLE", "WA", "AC")
_AS_GRADERS_KNOW = {"AC": "AC", "TLE": "TLE", "RE": "RTE", "MLE": "RTE"}


class _Grade(NamedTuple):
    verdict: str
    score: float
    parts: Mapping[str, float] = {}
    """The scores of this folder and of those within it, as far as they count."""


@dataclass(frozen=True, slots=True)
class GradedFolder:
    name: str
    items: Sequence[str | GradedFolder]
    """Its tests and folders, in the order in which a judge runs them."""
    flags: tuple[str, ...]
    grader: ProblemProgram | None
    """None for the default one."""
    breaks: bool
    accept_score: float
    reject_score: float

    def tests(self) -> Iterator[str]:
        for item in self.items:
            yield from [item] if isinstance(item, str) else item.tests()


@dataclass(frozen=True, slots=True)
class GraderPoints:
    root: GradedFolder
    shown: Mapping[str, str]
    """The folder of each group. Their scores add up to the root's."""
    validator_scores: bool

    def earned(self, results: Mapping[str, Record], machine: Machine) -> dict[str, float]:
        """Nothing at all, and not 0, for a rejected submission: there, less may be better."""
        grade = self._grade(self.root, results, machine)
        if grade.verdict != "AC":
            return {}
        return {group: grade.parts.get(folder, 0.0) for group, folder in self.shown.items()}

    def settled_by(self, failure: Record) -> Collection[str] | None:
        folder = self.root
        while failure.name not in folder.items:
            inner = (each for each in folder.items if not isinstance(each, str))
            if not (found := next((f for f in inner if failure.name in f.tests()), None)):
                return None
            folder = found
        return set(folder.tests()) if folder.breaks else ()

    def _grade(
        self, folder: GradedFolder, results: Mapping[str, Record], machine: Machine
    ) -> _Grade:
        grades = []
        for item in folder.items:
            if isinstance(item, str):
                grades.append(self._of_test(folder, results.get(item)))
            else:
                grades.append(self._grade(item, results, machine))
            if folder.breaks and grades[-1].verdict != "AC":
                break
        if folder.grader:
            verdict, score = _ask(folder.grader, folder.flags, grades, machine)
        else:
            verdict, score = _by_default(folder, grades)
        if verdict != "AC":
            return _Grade(verdict, folder.reject_score, {folder.name: folder.reject_score})
        parts = {name: part for grade in grades for name, part in grade.parts.items()}
        return _Grade(verdict, score, parts | {folder.name: score})

    def _of_test(self, folder: GradedFolder, record: Record | None) -> _Grade:
        if record is None or record.verdict != "AC":
            verdict = _AS_GRADERS_KNOW.get(record.verdict if record else "", "WA")
            return _Grade(verdict, folder.reject_score)
        if not self.validator_scores or record.score is None:
            return _Grade("AC", folder.accept_score)
        return _Grade("AC", record.score * (folder.accept_score if record.score_is_share else 1))


def _by_default(folder: GradedFolder, grades: Sequence[_Grade]) -> tuple[str, float]:
    flags = folder.flags
    grades = grades[-1:] if "ignore_sample" in flags and not folder.name else grades
    errors = [grade.verdict for grade in grades if grade.verdict != "AC"]
    mode = next((flag for flag in reversed(flags) if flag in VERDICT_MODES), "")
    total = TOTALS[next((flag for flag in reversed(flags) if flag in TOTALS), "sum")]
    score = total([grade.score for grade in grades])
    excused = "accept_if_any_accepted" in flags and len(errors) < len(grades)
    if excused or mode == "always_accept" or not errors:
        return "AC", score
    return errors[0] if mode == "first_error" else min(errors, key=_WORST_FIRST.index), score


def _ask(
    grader: ProblemProgram, flags: Sequence[str], grades: Sequence[_Grade], machine: Machine
) -> tuple[str, float]:
    lines = "".join(f"{grade.verdict} {float(grade.score)}\n" for grade in grades)
    said = grader.output(machine, lines.encode(), flags).decode(errors="replace")
    try:
        verdict, score = said.split()
        if verdict in _WORST_FIRST and math.isfinite(float(score)):
            return verdict, float(score)
    except ValueError:
        pass
    raise JudgeError(f"{grader.title} prints {said[:60]!r}, and not a verdict and a score")
