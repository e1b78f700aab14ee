"""What a bisection looks for, and whether a comparison with the good version shows it."""

from dataclasses import dataclass

from pipeline.workflows.bisect.halving import State
from reports.statistics.comparison import Change, Comparison, MeasuredChange
from reports.statistics.ratios import Ratio


@dataclass(frozen=True, slots=True)
class NewFailures:
    """Only these cases count, with these verdicts: another bug on the way is not the one sought."""

    failures: frozenset[tuple[str, int | None, int | None, str]]
    name = "failure"

    @property
    def words(self) -> str:
        return f"fails with {' or '.join(sorted({each[-1] for each in self.failures}))}"

    def state(self, comparison: Comparison) -> State:
        now = set(map(_key, comparison.new_failures))
        if now & self.failures:
            return "bad"
        # A crash on each of these cases would hide a wrong answer.
        hidden = {each[:-1] for each in now} >= {each[:-1] for each in self.failures}
        return "skipped" if hidden else "good"


@dataclass(frozen=True, slots=True)
class Loss:
    """A measure that got worse."""

    name: str
    label: str
    family: str | None
    """The family in which it is worse, if it is not worse overall."""
    ratio: float

    @property
    def words(self) -> str:
        return f"is worse in {self.label}" + (f" on {self.family}" if self.family else "")

    def state(self, comparison: Comparison) -> State:
        change = comparison.measured.get(self.name)
        found = _ratio(change, self.family) if change else None
        if found is None or found.ratio is None or found.low is None:
            # Either it fails nearly all the cases, or both versions are too quick to be timed.
            return "skipped" if comparison.new_failures else "good"
        if found.word == "inconclusive":  # It is then taken for the end that it is nearer to.
            return "bad" if abs(found.ratio - self.ratio) < abs(found.ratio - 1) else "good"
        return "bad" if found.word == "worse" else "good"


Regression = NewFailures | Loss


def regression_in(comparison: Comparison, measure_first: bool) -> Regression | None:
    """Prefers new failures to a loss, unless `measure_first`; and moves or score to CPU time."""
    losses = [each for each in comparison.measures if each.gates and each.loss]
    if comparison.new_failures and not (measure_first and losses):
        return NewFailures(frozenset(map(_key, comparison.new_failures)))
    if not losses:
        return None
    change = min(
        losses, key=lambda each: (each.measure.of_the_machine, each.overall.word != "worse")
    )
    family = None if change.overall.word == "worse" else change.worse_families[0]
    found = _ratio(change, family)
    return Loss(change.measure.name, change.label, family, (found and found.ratio) or 1.0)


def _ratio(change: MeasuredChange, family: str | None) -> Ratio | None:
    return change.overall if family is None else change.families.get(family)


def _key(change: Change) -> tuple[str, int | None, int | None, str]:
    return change.case, change.size, change.seed, change.new.removeprefix("AC/")
