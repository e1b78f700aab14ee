"""Where each solution goes in a package, and the time limit under which that is true."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from pipeline.layouts.writing.pairs import SAMPLE, Folder, free_name
from pipeline.layouts.writing.records import Files, Solution, TestSet
from pipeline.layouts.writing.single_file import single_file
from pipeline.model.expectations import TimingRule
from pipeline.model.notices import notices
from pipeline.model.verdict import Verdict
from pipeline.programs.source import Source

USUAL_TIMING = TimingRule(accepted_factor=2, too_slow_factor=1.5, resolution_s=1)

_FOLDERS = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_NOISE = 1.2
"""A margin that a package states is this much less than was measured."""


class Timing(NamedTuple):
    cpu_s: float
    rule: TimingRule
    """The margins that hold on both sides of it."""


def timing_of(tests: TestSet, folders: Sequence[Folder], stated: bool) -> Timing:
    """The limit of the runs, if it is `stated` or has the usual margins.

    Otherwise the nearest that has them. It is whole seconds if it can be, as Kattis needs.
    """
    own_s = tests.limits.cpu_s
    slowest_s = max((each.cpu_s for each in tests.model.results.values()), default=0)
    # One that ran into the limit with time to spare was waiting, and does so under any limit.
    timeouts = (each for each in _timeouts(tests.others, folders) if each >= own_s)
    too_slow_s = min(timeouts, default=math.inf)
    least_s = slowest_s * USUAL_TIMING.accepted_factor * _NOISE
    most_s = too_slow_s / USUAL_TIMING.too_slow_factor
    choices = [own_s] if least_s <= own_s <= most_s or (stated and slowest_s < own_s) else []
    for steps in (1, 10):
        low = max(1, math.ceil(least_s * steps))
        nearest = max(low, math.floor(min(own_s, most_s) * steps)) / steps
        choices += [nearest] if nearest <= most_s else []
    cpu_s = choices[0] if choices else max(own_s, math.ceil(slowest_s * _NOISE))
    rule = TimingRule(
        _margin(cpu_s / _NOISE / max(slowest_s, 1e-9), USUAL_TIMING.accepted_factor),
        _margin(too_slow_s / cpu_s, USUAL_TIMING.too_slow_factor),
        1 if cpu_s == int(cpu_s) else 0.1 if round(cpu_s, 1) == cpu_s else cpu_s,
    )
    if replace(rule, resolution_s=1) != USUAL_TIMING:
        late = f", and a slow solution fails with {too_slow_s:.2f} s" if most_s < cpu_s else ""
        notices.warning(
            "the time limit of %g s leaves little room: the model takes %.2f s%s",
            *(cpu_s, slowest_s, late),
        )
    return Timing(cpu_s, rule)


def submissions_of(
    tests: TestSet, folders: Sequence[Folder], cpu_s: float
) -> tuple[Files, dict[str, Any]]:
    """The programs, and what submissions.yaml has to add to the names of their folders."""
    files, claims, names = Files(), dict[str, Any](), list[str]()
    total = sum(each.points for each in folders)
    for solution in (tests.model, *tests.others):
        verdicts = {each.path: _verdicts(solution, each, cpu_s) for each in folders}
        # As judges have it, the first failure gives the verdict, and a sample costs no points.
        counted = [each for each in folders if not (total and each.path == SAMPLE)]
        failures = [
            v for each in counted for v in verdicts[each.path] if v not in (Verdict.AC, None)
        ]
        passed = [each for each in counted if set(verdicts[each.path]) == {Verdict.AC}]
        points = sum(each.points for each in passed)
        if solution is tests.model:
            folder = "accepted"
        elif not failures or (total and points == total):
            notices.warning("%s is left out of the package, which it would pass", solution.name)
            continue
        else:
            folder = "partially_accepted" if total and passed else _FOLDERS.get(failures[0], "")
        if not folder:
            notices.warning(
                "%s is left out: a package has no folder for %s", solution.name, failures[0]
            )
            continue
        names.append(free_name(PurePosixPath(solution.name).stem, names))
        if not (own := _files_of(solution.source, names[-1])):
            notices.warning("%s is left out of the package: it is no source code", solution.name)
            continue
        files |= {f"submissions/{folder}/{name}": text for name, text in own.items()}
        seen = {each and _FOLDERS.get(each, each) for own in verdicts.values() for each in own}
        if folder == "partially_accepted":
            claims[f"{folder}/{next(iter(own)).partition('/')[0]}"] = {"score": points}
        elif folder != "accepted" and seen - {Verdict.AC, folder}:
            claims[folder] = {"permitted": ["AC", "WA", "TLE", "RTE"], "use_for_time_limit": False}
    return files, claims


def _timeouts(solutions: Sequence[Solution], folders: Sequence[Folder]) -> Iterator[float]:
    """The longest time of a solution in each group where its first failure is a timeout."""
    scored = [[each] for each in folders if each.points]
    for solution in solutions:
        for group in scored or [list(folders)]:
            found = (solution.results.get(t.name) for each in group for t in each.tests.values())
            failures = [each for each in found if each and each.verdict is not Verdict.AC]
            if failures and failures[0].verdict is Verdict.TLE:
                yield max(each.cpu_s for each in failures if each.verdict is Verdict.TLE)


def _margin(measured: float, usual: float) -> float:
    return usual if measured >= usual else max(1, math.floor(measured * 10) / 10)


def _verdicts(solution: Solution, folder: Folder, cpu_s: float) -> list[Verdict | None]:
    """Under that time limit. None for a test that it was not run on."""
    results = (solution.results.get(each.name) for each in folder.tests.values())
    return [
        (Verdict.TLE if each.cpu_s > cpu_s else each.verdict) if each else None for each in results
    ]


def _files_of(source: Source, name: str) -> dict[str, bytes]:
    """In some languages a class must have the name of its file, which therefore stays."""
    if (text := single_file(source)) is not None:
        return {name + (source.language.suffixes or [".py"])[0]: text}
    if not source.language.suffixes:
        return {}
    if len(source.files) == 1 and PurePosixPath(source.entry).stem == name:
        return {PurePosixPath(source.entry).name: source.files[source.entry]}
    return {f"{name}/{path}": text for path, text in source.files.items()}
