"""Judges a new version of a solver against an old one, on the cases that both ran."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pandas import DataFrame, Series

from reports.measures import MEASURES, SCORES_NOT_JUDGED, Measure, Thresholds, measures_of
from reports.model import DISPUTED, Run, StoredSolver, counted_verdicts, is_unchecked
from reports.statistics.comparison import Change, Comparison, MeasuredChange
from reports.statistics.ratios import paired_ratio
from reports.wording import counted, seconds

RISK = 0.01
"""The chance of a false "worse" for each measure, and for all the families together: 5% at most."""

_KEY = ["case", "size", "seed", "input_hash"]


def compare_run(run: Run) -> Comparison:
    """The comparison that a run of two solvers was made for."""
    (comparison,) = comparisons_of(run)
    return comparison


def comparisons_of(run: Run) -> list[Comparison]:
    """They share the risk of a false "worse", or a large suite would seldom pass."""
    pairs = [(old, new) for old, new in run.pairs if not (run.base and old.state == "CE")]
    if not pairs:
        return []
    scores = {each.name: each.score for each in run.problems}
    places = run.results.groupby(["problem", "solver"], observed=True).indices

    def of_pair(old: StoredSolver, new: StoredSolver) -> Comparison:
        before, after = (run.results.iloc[places.get((s.problem, s.name), [])] for s in (old, new))
        judged_by = run.thresholds, scores[new.problem], RISK / len(pairs)
        return compare(new.problem, old.name, new.name, before, after, *judged_by)

    return [of_pair(old, new) for old, new in pairs]


def compare(
    problem: str,
    old_name: str,
    new_name: str,
    old: DataFrame,
    new: DataFrame,
    thresholds: Thresholds,
    score: str = "",
    risk: float = RISK,
) -> Comparison:
    """`old` and `new` are rows of `Run.results`. Only those of a fixed plan count.

    Scores are judged if `score` says which way is better: "max" or "min".
    """
    pairs = _by_case(old).merge(_by_case(new), on=_KEY, suffixes=("_old", ""))
    pairs = pairs.sort_values("size", kind="stable")
    common = len(pairs)
    is_disputed = pairs["disputed_old"] | pairs["disputed"]
    pairs, disputed = pairs[~is_disputed], pairs[is_disputed]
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
    family_risk = risk / max(1, sum(each["family"].nunique() for each in points.values()))

    def change(measure: Measure, points: DataFrame) -> MeasuredChange:
        before, after = points["old"].to_numpy(), points["new"].to_numpy()
        threshold = thresholds.of(measure)
        controlled = thresholds.side_by_side or not measure.of_the_machine
        ratio = partial(
            paired_ratio,
            step=measure.step,
            threshold=threshold,
            higher_is_better=measure.higher_is_better,
            anytime=thresholds.anytime,
            controlled=controlled,
        )
        overall = ratio(before, after, risk=risk)
        families = {
            str(family): ratio(before[rows], after[rows], risk=family_risk)
            for family, rows in points.groupby("family").indices.items()
        }
        note = lack[measure.name] if overall.low is None else ""
        gates = measure.name in thresholds.gate
        return MeasuredChange(
            measure, threshold, overall, families, note, points, gates, controlled
        )

    return Comparison(
        problem,
        old_name,
        new_name,
        common=common,
        newly_broken=_broken_build(old, new) or _changes(pairs[~flaky & passed_before & ~passes]),
        fixed=_changes(pairs[~flaky & ~passed_before & passes & ~pairs["unchecked"]]),
        still_broken=_changes(pairs[~flaky & ~passed_before & ~passes]),
        flaky=_changes(pairs[flaky]),
        disputed=_changes(disputed),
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
    if unbuilt.empty or (old["verdict"] == "CE").all():
        return []
    row = unbuilt.iloc[0]
    return [Change(row["case"], row["family"], None, None, "AC", "CE", row["message"])]


def _by_case(rows: DataFrame) -> DataFrame:
    """A row for each case. Repeats are merged, since they are not independent evidence."""
    rows = rows[rows["fixed"] & ~counted_verdicts(rows).isin(["JE", "CE"])]
    accepted = rows["verdict"] == "AC"
    measured = accepted & ~rows["warm"]
    groups = rows.assign(
        failed=~accepted,
        flaky=rows["doubt"] == "flaky",
        unchecked=is_unchecked(rows),
        disputed=rows["doubt"] == DISPUTED,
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
        groups[["flaky", "disputed", "unchecked"]].any(),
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
            row["failure"] if isinstance(row["failure"], str) else "",
        )
        for row in pairs.to_dict("records")
    ]
