"""Judges a new version of a solver against an old one, on the cases that both ran."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas import DataFrame, Series

from reports.measures import MEASURES, SCORES_NOT_JUDGED, Measure, Thresholds, measures_of
from reports.model import Run
from reports.ratios import Ratio, paired_ratio
from reports.wording import counted, listed, one_line, seconds

RISK = 0.01
"""The chance of a false "worse" for each measure, and for all the families together: 5% at most."""

MAX_LISTED = 1000
_RARELY = 10

_KEY = ["case", "size", "seed", "input_hash"]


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
    old_failure: str = ""
    new_failure: str = ""
    """The ids of the failures that stand for it."""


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
    measured: Mapping[str, MeasuredChange]
    caveat: str = ""
    """What could not be judged, and ends the conclusion."""
    same_source: bool = False
    """One program ran twice, so no gain is its own doing."""

    @property
    def titles(self) -> tuple[str, str]:
        return f"old: {one_line(self.old_name, 32)}", f"new: {one_line(self.new_name, 32)}"

    @property
    def tone(self) -> Literal["good", "bad", "warn"]:
        """Good only if the new version fails nothing."""
        if self.regressed:
            return "bad"
        fails = self.still_broken or any(change.new != "AC" for change in self.flaky)
        return "warn" if fails or not self.common else "good"

    @property
    def measures(self) -> list[MeasuredChange]:
        """Those worth showing: a problem without moves leaves that one out."""
        return [m for m in self.measured.values() if m.overall.pairs or m.measure.of_the_machine]

    @property
    def changes(self) -> dict[str, Sequence[Change]]:
        return {
            "newly broken": self.newly_broken,
            "fixed": self.fixed,
            "still broken": self.still_broken,
            "flaky": self.flaky,
        }

    @property
    def new_failures(self) -> list[Change]:
        """The cases that the old version always passed and the new one failed, if only once."""
        return [*self.newly_broken, *(change for change in self.flaky if change.old == "AC")]

    @property
    def unsure(self) -> list[str]:
        """The gated measures that more cases could settle: not one that cases hardly ever have."""
        return [
            each.label
            for each in self.measures
            if each.gates and each.overall.word == "inconclusive"
            if self.common < _RARELY or each.overall.pairs * _RARELY > self.common
        ]

    @property
    def regressions(self) -> list[str]:
        broken = len(self.new_failures)
        found = [f"{counted(broken, 'case')} newly failing"] if broken else []
        return found + [each.loss for each in self.measures if each.gates and each.loss]

    @property
    def regressed(self) -> bool:
        return bool(self.regressions)

    @property
    def conclusion(self) -> str:
        return f"{self._finding}; {self.caveat}" if self.caveat else self._finding

    @property
    def _finding(self) -> str:
        if not self.common and not self.regressed:
            return "No common cases to compare"
        gains = [f"{counted(len(self.fixed), 'case')} fixed"] if self.fixed else []
        gains += [f"{m.label} better" for m in self.measures if m.overall.word == "better"]
        if len(self.still_broken) == self.common and not self.regressed:
            return f"Both versions fail every case ({self.common:,} of {self.common:,})"
        chance = ", ".join(gains) if self.same_source else ""
        gains = [] if self.same_source else gains
        if self.regressed:
            but = "; but " + ", ".join(gains) if gains else ""
            return "Regressed: " + ", ".join(self.regressions) + but
        losses = ", ".join(measure.loss for measure in self.measures if measure.loss)
        but = f"; outside the gate: {losses}" if losses else ""
        but += f"; the source is unchanged, so this is not its doing: {chance}" if chance else ""
        return ("Improved: " + ", ".join(gains) if gains else "No regression found") + but

    def as_json(self) -> dict[str, Any]:
        changes = {kind.replace(" ", "_"): cases for kind, cases in self.changes.items()}
        return {
            "problem": self.problem,
            "old": self.old_name,
            "new": self.new_name,
            "regressed": self.regressed,
            "conclusion": self.conclusion,
            "common": self.common,
            "counts": {kind: len(cases) for kind, cases in changes.items()},
            **{kind: [asdict(c) for c in cases[:MAX_LISTED]] for kind, cases in changes.items()},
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


def compare_run(run: Run) -> Comparison:
    """The comparison that a paired run was made for."""
    old, new = run.solvers
    old_rows, new_rows = (run.results[run.results["solver"] == each.name] for each in (old, new))
    score = run.problems[0].score
    return compare(new.problem, old.name, new.name, old_rows, new_rows, run.thresholds, score)


def compare(
    problem: str,
    old_name: str,
    new_name: str,
    old: DataFrame,
    new: DataFrame,
    thresholds: Thresholds,
    score: str = "",
) -> Comparison:
    """`old` and `new` are rows of `Run.results`. Only those of a fixed plan count.

    Scores are judged if `score` says which way is better: "max" or "min".
    """
    pairs = _by_case(old).merge(_by_case(new), on=_KEY, suffixes=("_old", ""))
    pairs = pairs.sort_values("size", kind="stable")
    passed_before, passes = pairs["failed_old"] == 0, pairs["failed"] == 0
    flaky = pairs["flaky_old"] | pairs["flaky"]

    points = {name: _points(pairs, measure) for name, measure in MEASURES.items()}
    lack = dict.fromkeys(MEASURES, "too few cases were accepted for both")
    if not score:
        points["score"] = points["score"].iloc[:0]
    if len(cpu := points["cpu"]):
        # The choice is symmetric in old and new, so that it favours neither.
        points["cpu"] = cpu[np.maximum(cpu["old"], cpu["new"]) >= thresholds.min_cpu_s]
        lack["cpu"] = f"too few cases take {seconds(thresholds.min_cpu_s)} or more"
    family_risk = RISK / max(1, sum(each["family"].nunique() for each in points.values()))

    def change(measure: Measure, points: DataFrame) -> MeasuredChange:
        before, after = points["old"].to_numpy(), points["new"].to_numpy()
        threshold = thresholds.of(measure)
        ratio = partial(
            paired_ratio,
            step=measure.step,
            threshold=threshold,
            higher_is_better=measure.higher_is_better,
            anytime=thresholds.anytime,
        )
        overall = ratio(before, after, risk=RISK)
        families = {
            str(family): ratio(before[rows], after[rows], risk=family_risk)
            for family, rows in points.groupby("family").indices.items()
        }
        note = lack[measure.name] if overall.low is None else ""
        gates = measure.name in thresholds.gate
        return MeasuredChange(measure, threshold, overall, families, note, points, gates)

    return Comparison(
        problem,
        old_name,
        new_name,
        common=len(pairs),
        newly_broken=_broken_build(old, new) or _changes(pairs[~flaky & passed_before & ~passes]),
        fixed=_changes(pairs[~flaky & ~passed_before & passes]),
        still_broken=_changes(pairs[~flaky & ~passed_before & ~passes]),
        flaky=_changes(pairs[flaky]),
        measured={
            name: change(measure, points[name]) for name, measure in measures_of(score).items()
        },
        caveat=_caveat(pairs, score, bool(old["score"].count() or new["score"].count())),
    )


def _caveat(pairs: DataFrame, score: str, has_scores: bool) -> str:
    if not score:
        return SCORES_NOT_JUDGED if has_scores else ""
    accepted = pairs[(pairs["failed_old"] < 1) & (pairs["failed"] < 1)]
    lacking = int((accepted["score_old"].isna() | accepted["score"].isna()).sum())
    return f"{counted(lacking, 'accepted case')} got no score to judge" if lacking else ""


def _broken_build(old: DataFrame, new: DataFrame) -> list[Change]:
    """A version that no longer builds has no case in common with the old one, yet is worse."""
    unbuilt = new[new["verdict"] == "CE"]
    if unbuilt.empty or not (old["verdict"] == "AC").any():
        return []
    row = unbuilt.iloc[0]
    return [Change(row["case"], row["family"], None, None, "AC", "CE", row["message"])]


def _by_case(rows: DataFrame) -> DataFrame:
    """A row for each case. Repeats are merged, since they are not independent evidence."""
    rows = rows[rows["fixed"] & ~rows["verdict"].isin(["JE", "CE"])]
    accepted = rows["verdict"] == "AC"
    measured = accepted & ~rows["warm"]
    groups = rows.assign(
        failed=~accepted,
        flaky=rows["doubt"] == "flaky",
        verdict=rows["verdict"].mask(accepted),
        message=rows["message"].mask(accepted),
        failure=rows["failure"].mask(rows["failure"] == ""),
        **{
            m.column: rows[m.column].astype(float).where(measured if m.of_the_machine else accepted)
            for m in MEASURES.values()
        },
    ).groupby(_KEY, dropna=False, sort=False)
    parts: list[DataFrame | Series[Any]] = [
        groups[["family", "verdict", "message", "failure"]].first(),
        groups[["failed", *(m.column for m in MEASURES.values() if not m.of_the_machine)]].mean(),
        groups[[m.column for m in MEASURES.values() if m.of_the_machine]].median(),
        groups["flaky"].any(),
    ]
    cases = pd.concat(parts, axis=1).reset_index()
    return cases.assign(flaky=cases["flaky"] | cases["failed"].between(0, 1, "neither"))


def _points(pairs: DataFrame, measure: Measure) -> DataFrame:
    old, new = pairs[f"{measure.column}_old"], pairs[measure.column]
    new = new.mask((new - old).abs() < measure.noise, old)
    return pairs[["case", "family"]].assign(old=old, new=new).dropna(subset=["old", "new"])


def _changes(pairs: DataFrame) -> list[Change]:
    def side(verdict: object, flaky: bool) -> str:
        if not isinstance(verdict, str):
            return "flaky" if flaky else "AC"
        return f"AC/{verdict}" if flaky else verdict

    return [
        Change(
            row["case"],
            row["family"],
            row["size"],
            row["seed"],
            side(row["verdict_old"], row["flaky_old"]),
            side(row["verdict"], row["flaky"]),
            next((m for m in (row["message"], row["message_old"]) if isinstance(m, str)), ""),
            row["input_hash"],
            *(
                name if isinstance(name, str) else ""
                for name in (row["failure_old"], row["failure"])
            ),
        )
        for row in pairs.to_dict("records")
    ]
