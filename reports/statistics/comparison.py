"""How a new version of a solver differs from an old one, and what that is called."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from pandas import DataFrame

from reports.measures import Measure
from reports.statistics.ratios import Ratio
from reports.wording import counted, listed, one_line

MAX_LISTED = 1000
_RARELY = 10


@dataclass(frozen=True, slots=True)
class Change:
    """A case that at least one version failed. A flaky side reads "AC/WA"."""

    case: str
    family: str
    size: int | None
    seed: int | None
    old: str
    new: str
    message: str
    input_hash: str = ""
    new_failure: str = ""
    """The id of the failure that stands for it in the new version."""


FailureKind = Literal["new", "fixed", "still broken", "not tried"]


class FailureChange(NamedTuple):
    """A failure on cases that only one of two runs has, such as those of its hunt."""

    kind: FailureKind
    id: str
    verdict: str
    message: str
    size: int | None
    cases: int

    @property
    def in_old_run(self) -> bool:
        return self.kind in ("fixed", "not tried")


@dataclass(frozen=True, slots=True)
class MeasuredChange:
    """How one measure differs between the versions."""

    measure: Measure
    threshold: float
    overall: Ratio
    families: Mapping[str, Ratio]
    note: str
    """Why it could not be judged; empty if it could."""
    points: DataFrame = field(compare=False, repr=False)
    """The pairs that were judged: case, family, old, new."""
    gates: bool = True
    """Whether being worse fails the comparison."""
    controlled: bool = True
    """False for times and memory from two runs, between which the machine may have changed."""

    @property
    def label(self) -> str:
        return self.measure.label

    @property
    def worse_families(self) -> list[str]:
        return [family for family, ratio in self.families.items() if ratio.word == "worse"]

    @property
    def loss(self) -> str:
        """Where it is worse, if anywhere."""
        if self.overall.word == "worse":
            return f"{self.label} worse"
        families = self.worse_families
        return f"{self.label} worse on {listed(families, 3)}" if families else ""


@dataclass(frozen=True, slots=True)
class Comparison:
    problem: str
    old_name: str
    new_name: str
    common: int
    newly_broken: Sequence[Change]
    fixed: Sequence[Change]
    still_broken: Sequence[Change]
    flaky: Sequence[Change]
    disputed: Sequence[Change]
    """Their inputs may be illegal, so they count for neither version and against neither."""
    measured: Mapping[str, MeasuredChange]
    caveat: str = ""
    """What could not be judged, and ends the conclusion."""
    same_source: bool = False
    """Both versions have the same source, so any gain is due to chance or the machine."""
    hunted: bool = False
    """The versions come from two runs, and both of those hunted."""
    builds_again: bool = False
    unshared: Sequence[FailureChange] = ()

    @property
    def unbuilt(self) -> bool:
        """The old version built, and the new one does not."""
        return any(change.new == "CE" for change in self.newly_broken[:1])

    @property
    def comparable(self) -> bool:
        return bool(self.common or self.hunted or self.unbuilt or self.builds_again)

    @property
    def unshared_by_kind(self) -> dict[str, list[FailureChange]]:
        return {
            k: [each for each in self.unshared if each.kind == k] for k in get_args(FailureKind)
        }

    @property
    def unshared_place(self) -> str:
        return "in the hunt" if self.hunted else "beyond the common cases"

    @property
    def titles(self) -> tuple[str, str]:
        return f"old: {one_line(self.old_name, 32)}", f"new: {one_line(self.new_name, 32)}"

    @property
    def tone(self) -> Literal["good", "bad", "warn"]:
        """Good only if the new version fails nothing."""
        if self.regressed:
            return "bad"
        fails = self.still_broken or any(change.new != "AC" for change in self.flaky)
        fails = fails or any(each.kind != "fixed" for each in self.unshared)
        return "warn" if fails or self.disputed or not self.comparable else "good"

    @property
    def measures(self) -> list[MeasuredChange]:
        """The measures worth showing: moves and score only if some pair of cases has them."""
        return [m for m in self.measured.values() if m.overall.pairs or m.measure.of_the_machine]

    @property
    def changes(self) -> dict[str, Sequence[Change]]:
        """Few problems ever have a disputed case, so that kind is left out if it is empty."""
        changes = {
            "newly broken": self.newly_broken,
            "fixed": self.fixed,
            "still broken": self.still_broken,
            "flaky": self.flaky,
        }
        return changes | {"disputed": self.disputed} if self.disputed else changes

    @property
    def new_failures(self) -> list[Change]:
        """The cases that the old version always passed and the new one failed, if only once."""
        return [*self.newly_broken, *(change for change in self.flaky if change.old == "AC")]

    @property
    def unsure(self) -> list[str]:
        """The gated measures that more cases could settle. One that few cases have is left out."""
        return [
            each.label
            for each in self.measures
            if each.gates and each.overall.word in ("inconclusive", "worse")
            if not each.overall.sure
            if self.common < _RARELY or each.overall.pairs * _RARELY > self.common
        ]

    @property
    def regressions(self) -> list[str]:
        if self.unbuilt:
            return [f"{self.new_name} does not build"]
        broken = len(self.new_failures)
        found = [f"{counted(broken, 'case')} newly failing"] if broken else []
        if new := self.unshared_by_kind["new"]:
            cases = counted(sum(each.cases for each in new), "case")
            found.append(f"{counted(len(new), 'new failure')} {self.unshared_place} ({cases})")
        return found + [each.loss for each in self.measures if each.gates and each.loss]

    @property
    def regressed(self) -> bool:
        return bool(self.regressions)

    @property
    def conclusion(self) -> str:
        disputed = counted(len(self.disputed), "disputed case")
        unjudged = f"{disputed} not judged" if self.disputed else ""
        parts = self._finding, self._unproven, self._left_to_chance, unjudged, self.caveat
        return "; ".join(filter(None, parts))

    @property
    def _left_to_chance(self) -> str:
        if self.same_source and self.unshared_by_kind["new"]:
            return "the source is unchanged, so the old run may have missed it"
        untried = len(self.unshared_by_kind["not tried"])
        return f"{counted(untried, 'old failure')} not tried again" if untried else ""

    @property
    def _unproven(self) -> str:
        """The gains that a rare large loss on other cases could outweigh."""
        better = [each for each in self.measures if each.overall.word == "better"]
        gains = [each.label for each in better if each.controlled and not each.overall.sure]
        if not gains or self.regressed or self.same_source:
            return ""
        return f"too few cases to rule out a rare large loss in {listed(gains)}"

    @property
    def _finding(self) -> str:
        if not self.comparable:
            return "No common cases to compare"
        gains = [f"{self.new_name} builds again"] if self.builds_again else []
        gains += [f"{counted(len(self.fixed), 'case')} fixed"] if self.fixed else []
        if fixed := self.unshared_by_kind["fixed"]:
            gains.append(f"{counted(len(fixed), 'failure')} {self.unshared_place} fixed")
        better = [m for m in self.measures if m.overall.word == "better"]
        gains += [f"{m.label} better" for m in better if m.controlled or m.gates]
        if len(self.still_broken) == self.common > 0 and not self.regressed:
            return f"Both versions fail every case ({self.common:,} of {self.common:,})"
        chance = ", ".join(gains) if self.same_source else ""
        gains = [] if self.same_source else gains
        if self.regressed:
            but = "; but " + ", ".join(gains) if gains else ""
            return "Regressed: " + ", ".join(self.regressions) + but
        outside = [measure.loss for measure in self.measures if measure.loss]
        outside += [f"{m.label} better" for m in better if not (m.controlled or m.gates)]
        but = f"; outside the gate: {', '.join(outside)}" if outside else ""
        but += f"; the source is unchanged, so this is not its doing: {chance}" if chance else ""
        return ("Improved: " + ", ".join(gains) if gains else "No regression found") + but

    def as_json(self) -> dict[str, Any]:
        changes = {kind.replace(" ", "_"): cases for kind, cases in self.changes.items()}
        changes["disputed"] = self.disputed
        return {
            "problem": self.problem,
            "old": self.old_name,
            "new": self.new_name,
            "regressed": self.regressed,
            "conclusion": self.conclusion,
            "common": self.common,
            "counts": {kind: len(cases) for kind, cases in changes.items()},
            **{kind: [asdict(c) for c in cases[:MAX_LISTED]] for kind, cases in changes.items()},
            "hunt": {
                kind.replace(" ", "_"): [each._asdict() for each in found[:MAX_LISTED]]
                for kind, found in self.unshared_by_kind.items()
            },
            **{
                name: {
                    **asdict(measure.overall),
                    "threshold": measure.threshold,
                    "note": measure.note,
                    "families": {name: asdict(ratio) for name, ratio in measure.families.items()},
                }
                for name, measure in self.measured.items()
            },
        }
