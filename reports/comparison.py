"""Judges a new version of a solver against an old one, on the cases that both ran."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from pandas import DataFrame, Series

from reports.model import Run, Thresholds
from reports.ratios import Ratio, paired_ratio
from reports.wording import counted, listed, seconds

RISK = 0.01
"""The chance of a false "worse" for each measure, and for all the families together: 4% in all."""

MIN_MEMORY_CHANGE_MIB = 1.0
"""Peak memory varies by some pages with the process that started the solver."""

MAX_LISTED = 1000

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


@dataclass(frozen=True, slots=True)
class Measure:
    name: str
    label: str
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
    moves: Measure
    cpu: Measure
    memory: Measure

    @property
    def measures(self) -> list[Measure]:
        """Those worth showing: a problem without moves leaves that one out."""
        return [*([self.moves] if self.moves.overall.pairs else []), self.cpu, self.memory]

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
    def regressions(self) -> list[str]:
        broken = len(self.new_failures)
        found = [f"{counted(broken, 'case')} newly failing"] if broken else []
        return found + [each.loss for each in self.measures if each.gates and each.loss]

    @property
    def regressed(self) -> bool:
        return bool(self.regressions)

    @property
    def conclusion(self) -> str:
        if not self.common and not self.regressed:
            return "No common cases to compare"
        gains = [f"{counted(len(self.fixed), 'case')} fixed"] if self.fixed else []
        gains += [f"{m.label} better" for m in self.measures if m.overall.word == "better"]
        if self.regressed:
            but = "; but " + ", ".join(gains) if gains else ""
            return "Regressed: " + ", ".join(self.regressions) + but
        losses = ", ".join(measure.loss for measure in self.measures if measure.loss)
        but = f"; outside the gate: {losses}" if losses else ""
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
                measure.name: {
                    **asdict(measure.overall),
                    "threshold": measure.threshold,
                    "note": measure.note,
                    "families": {name: asdict(ratio) for name, ratio in measure.families.items()},
                }
                for measure in (self.moves, self.cpu, self.memory)
            },
        }


def compare_run(run: Run) -> Comparison:
    """The comparison that a run of "compare" was made for."""
    old, new = run.solvers
    old_rows, new_rows = (run.results[run.results["solver"] == each.name] for each in (old, new))
    return compare(new.problem, old.name, new.name, old_rows, new_rows, run.thresholds)


def compare(
    problem: str,
    old_name: str,
    new_name: str,
    old: DataFrame,
    new: DataFrame,
    thresholds: Thresholds,
) -> Comparison:
    """`old` and `new` are rows of `Run.results`. Only those of a fixed plan count."""
    pairs = _by_case(old).merge(_by_case(new), on=_KEY, suffixes=("_old", ""))
    pairs = pairs.sort_values("size", kind="stable")
    passed_before, passes = pairs["failed_old"] == 0, pairs["failed"] == 0
    flaky = pairs["flaky_old"] | pairs["flaky"]

    moves, cpu, memory = (_points(pairs, name) for name in ("moves", "cpu_s", "memory_mib"))
    # The choice is symmetric in old and new, so that it favours neither.
    timed = cpu[np.maximum(cpu["old"], cpu["new"]) >= thresholds.min_cpu_s]
    too_quick = f"too few cases take {seconds(thresholds.min_cpu_s)} or more"
    too_few = "too few cases were accepted for both"
    alike = (memory["new"] - memory["old"]).abs() < MIN_MEMORY_CHANGE_MIB
    memory = memory.assign(new=memory["new"].mask(alike, memory["old"]))
    family_risk = RISK / max(1, sum(each["family"].nunique() for each in (moves, timed, memory)))

    def measure(
        name: str, label: str, points: DataFrame, step: float, threshold: float, lack: str
    ) -> Measure:
        before, after = points["old"].to_numpy(), points["new"].to_numpy()
        overall = paired_ratio(before, after, step=step, threshold=threshold, risk=RISK)
        families = {
            str(family): paired_ratio(
                before[rows], after[rows], step=step, threshold=threshold, risk=family_risk
            )
            for family, rows in points.groupby("family").indices.items()
        }
        note = lack if overall.low is None else ""
        return Measure(
            name, label, threshold, overall, families, note, points, name in thresholds.gate
        )

    return Comparison(
        problem,
        old_name,
        new_name,
        common=len(pairs),
        newly_broken=_broken_build(old, new) or _changes(pairs[~flaky & passed_before & ~passes]),
        fixed=_changes(pairs[~flaky & ~passed_before & passes]),
        still_broken=_changes(pairs[~flaky & ~passed_before & ~passes]),
        flaky=_changes(pairs[flaky]),
        moves=measure("moves", "moves", moves, 1, thresholds.moves, too_few),
        cpu=measure(
            "cpu", "CPU time", timed, 0.001, thresholds.cpu, too_quick if len(cpu) else too_few
        ),
        memory=measure("memory", "memory", memory, 0.25, thresholds.memory, too_few),
    )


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
        moves=rows["moves"].astype(float).where(accepted),
        cpu_s=rows["cpu_s"].where(measured),
        memory_mib=rows["memory_mib"].where(measured),
    ).groupby(_KEY, dropna=False, sort=False)
    parts: list[DataFrame | Series[Any]] = [
        groups[["family", "verdict", "message"]].first(),
        groups[["failed", "moves"]].mean(),
        groups[["cpu_s", "memory_mib"]].median(),
        groups["flaky"].any(),
    ]
    cases = pd.concat(parts, axis=1).reset_index()
    return cases.assign(flaky=cases["flaky"] | cases["failed"].between(0, 1, "neither"))


def _points(pairs: DataFrame, column: str) -> DataFrame:
    points = pairs[["case", "family"]].assign(old=pairs[f"{column}_old"], new=pairs[column])
    return points.dropna(subset=["old", "new"])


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
        )
        for row in pairs.to_dict("records")
    ]
