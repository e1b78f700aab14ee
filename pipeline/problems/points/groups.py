"""Groups that may depend on other tests, and whose tests may get points from the checker."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pipeline.model.errors import JudgeError
from pipeline.model.verdict import Verdict
from pipeline.problems.checkers.program import PARTIAL

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine
    from pipeline.model.records import Record

Total = Literal["pass-fail", "sum", "min"]


@dataclass(frozen=True, slots=True)
class ScoredGroup:
    name: str
    worths: Mapping[str, float | None]
    """The most that each test can score, or None if there is no bound."""
    total: Total
    """Under "pass-fail", as under "min", each test is worth the whole group."""
    needs: frozenset[str] = frozenset()
    """It scores nothing unless these tests are accepted."""


@dataclass(frozen=True, slots=True)
class GroupPoints:
    groups: Sequence[ScoredGroup]
    least_as: str = ""
    """If set, the group that scores least gives all the points, under this name."""
    testlib: Literal["points", "percent"] | None = None
    """What a partly right output's score means. None where an ICPC validator gives scores."""

    def earned(self, results: Mapping[str, Record], machine: Machine) -> dict[str, float]:
        passed = {name for name, record in results.items() if record.verdict == Verdict.AC}
        points = {}
        for group in self.groups:
            scores = [self._score(group, results.get(name)) for name in group.worths]
            total = sum(scores) if group.total == "sum" else min(scores)
            points[group.name] = round(total, 9) if group.needs <= passed else 0.0
        return {self.least_as: min(points.values())} if self.least_as else points

    def settled_by(self, failure: Record) -> Collection[str] | None:
        own = next((group for group in self.groups if failure.name in group.worths), None)
        lost = [group for group in self.groups if failure.name in group.needs]
        if own and own.total != "sum" and not (self.testlib and failure.reason == PARTIAL):
            lost.append(own)
        return {name for group in lost for name in group.worths} if own or lost else None

    def _score(self, group: ScoredGroup, record: Record | None) -> float:
        if record is None:
            return 0.0
        worth = group.worths[record.name]
        if self.testlib and record.reason == PARTIAL and record.score is not None:
            return record.score * ((worth or 0) / 100 if self.testlib == "percent" else 1)
        if record.verdict != Verdict.AC:
            return 0.0
        return (worth or 0) if self.testlib else _validator_score(record, worth, group.total)


def _validator_score(record: Record, worth: float | None, total: Total) -> float:
    score = record.score
    if worth is None:
        if score is not None and score >= 0 and not record.score_is_share:
            return score
        fault = "has no max_score, so the output validator must write a score from 0 to score.txt"
    elif score is None:
        return worth
    elif total == "pass-fail":
        fault = "is in a pass-fail group, and the output validator gives it a score"
    elif record.score_is_share:
        return score * worth
    elif 0 <= score <= worth + 1e-9:
        return score
    else:
        fault = f"is worth {worth:g}, and the output validator gives it {score:g}"
    raise JudgeError(f"the test {record.name} {fault}")
