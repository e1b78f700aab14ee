"""The ways in which a group makes one grade of its members' grades."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from pipeline.execution.machine import Machine
from pipeline.model.errors import JudgeError
from pipeline.model.expectations import Group
from pipeline.problems.points.scored_tests import Grade
from pipeline.problems.program import ProblemProgram

TOTALS: Mapping[str, Callable[[list[float]], float]] = {
    "sum": sum,
    "avg": fmean,
    "min": min,
    "max": max,
}

_WORST_FIRST = ("RTE", "MLE", "TLE", "OLE", "WA", "AC")


class Aggregator(ABC):
    @abstractmethod
    def combine(self, grades: Sequence[Grade], machine: Machine) -> Grade: ...

    def is_settled_by(self, failure: Grade) -> bool:
        """Whether the other members no longer matter, once one has this grade."""
        return False


class Sum(Aggregator):
    def combine(self, grades: Sequence[Grade], machine: Machine) -> Grade:
        return Grade("AC", round(sum(grade.points for grade in grades), 9))


class Minimum(Aggregator):
    def combine(self, grades: Sequence[Grade], machine: Machine) -> Grade:
        return Grade("AC", round(min(grade.points for grade in grades), 9))

    def is_settled_by(self, failure: Grade) -> bool:
        return failure.points <= 0


@dataclass(frozen=True)
class PassCount(Aggregator):
    """All or nothing, or an equal share for each accepted test. With no tests, nothing."""

    worth: Group

    def combine(self, grades: Sequence[Grade], machine: Machine) -> Grade:
        share = fmean(grade.accepted for grade in grades) if grades else 0.0
        return Grade("AC", self.worth.points * share if self.worth.per_test or share == 1 else 0.0)

    def is_settled_by(self, failure: Grade) -> bool:
        return not self.worth.per_test


@dataclass(frozen=True)
class DefaultGrader(Aggregator):
    """The legacy ICPC format's default grader, with what its `grader_flags` choose."""

    total: str
    verdict_mode: str
    accept_if_any_accepted: bool
    ignore_sample: bool

    def combine(self, grades: Sequence[Grade], machine: Machine) -> Grade:
        if self.ignore_sample:
            grades = grades[-1:]
        errors = [grade.verdict for grade in grades if not grade.accepted]
        points = TOTALS[self.total]([grade.points for grade in grades])
        excused = self.accept_if_any_accepted and len(errors) < len(grades)
        if excused or self.verdict_mode == "always_accept" or not errors:
            return Grade("AC", points)
        if self.verdict_mode == "first_error":
            return Grade(errors[0], points)
        return Grade(min(errors, key=_WORST_FIRST.index), points)


@dataclass(frozen=True)
class GraderProgram(Aggregator):
    """Reads a line with a verdict and a score for each member, and prints one such line."""

    program: ProblemProgram
    args: tuple[str, ...]

    def combine(self, grades: Sequence[Grade], machine: Machine) -> Grade:
        lines = "".join(f"{grade.verdict} {float(grade.points)}\n" for grade in grades)
        said = self.program.output(machine, lines.encode(), self.args).decode(errors="replace")
        try:
            verdict, score = said.split()
            if verdict in _WORST_FIRST and math.isfinite(float(score)):
                return Grade(verdict, float(score))
        except ValueError:
            pass
        title = self.program.title
        raise JudgeError(f"{title} prints {said[:60]!r}, and not a verdict and a score")
