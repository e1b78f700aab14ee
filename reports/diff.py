"""Answers "is the second of two runs worse?" once, for the terminal, JSON and the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reports.exports.summary import brief_object
from reports.outcomes import RunOutcome, Tone
from reports.overview import Overview
from reports.statistics.comparison import Comparison
from reports.wording import counted


@dataclass(frozen=True, slots=True)
class Diff:
    old: Overview
    new: Overview
    comparisons: Sequence[Comparison]
    warnings: Sequence[str]

    @property
    def regressed(self) -> list[Comparison]:
        return [each for each in self.comparisons if each.regressed]

    @property
    def tone(self) -> Tone:
        """Good only if the new run passed, since some of what it ran may have no counterpart."""
        if self.regressed:
            return "bad"
        tones = {each.tone for each in self.comparisons if each.comparable}
        return "good" if tones == {"good"} and self.new.outcome is RunOutcome.PASSED else "warn"

    @property
    def headline(self) -> str:
        total = len(self.comparisons)
        if total > 1 and self.regressed:
            return f"{len(self.regressed):,} of {counted(total, 'solver')} regressed"
        finding = self.comparisons[0].conclusion if total == 1 else "No regression found"
        if self.regressed or self.new.outcome is RunOutcome.PASSED:
            return finding
        return f"{finding}; the new run {self.new.outcome.in_words}"

    def as_json(self) -> dict[str, Any]:
        return {
            "headline": self.headline,
            "old": brief_object(self.old),
            "new": brief_object(self.new),
            "comparisons": [each.as_json() for each in self.comparisons],
            "warnings": self.warnings,
        }
