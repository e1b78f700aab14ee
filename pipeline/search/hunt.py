"""The hunt: shares its time, not its case count, among every way to find a failure."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, cycle, islice
from typing import Any

from pipeline.execution.sanitizer import Checks
from pipeline.judging.judge import SMALL_INPUT_BYTES
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.cases import TINY, Case, draw_bits
from pipeline.model.facts import Start
from pipeline.model.records import UNCONFIRMED, Record
from pipeline.model.verdict import Verdict
from pipeline.planning.fixed_plan import Scope, narrow, overlap, span
from pipeline.problems.interface import OpenProblem
from pipeline.search import sweeps
from pipeline.search.climb import Goal
from pipeline.search.strategies import (
    CaseStrategy,
    ClimbStrategy,
    EarlierFailures,
    ExamplesStrategy,
    HuntTarget,
    Strategy,
)
from pipeline.search.undefined import SanitizerStrategy
from pipeline.search.variants import LargeVariants, Variants, VariantsStrategy
from reports.model import Effort

# Shares of the time. A strategy that runs dry, or that a problem lacks, leaves it to the rest.
_EARLIER = 0.5
_TESTS = 0.3
_SMALL = 0.10
_LADDER = 0.18
_PROBES = 0.20
_LARGEST = 0.28
_LARGEST_CHEAP = 0.08
_UNSIZED_WORST = 0.05
"""For a family that is always as large as can be, and that a few cases say all about."""
_TINY = 0.07
_EXAMPLES = 0.03
_VARIANTS = 0.40
_SPARE_VARIANTS = 0.06
_LARGE_VARIANTS = 0.05
_CLIMBS = 0.20
_PEAK_CLIMBS = 0.025
_OPENING = 0.6
_SANITIZED_SMALL = 0.04
_SANITIZED_LADDER = 0.06
_SANITIZED_LARGEST = 0.20
_WITHOUT_MOVES = 2.2
"""Where there is no objective to climb, the small and tiny cases get this multiple of theirs."""

_SANITIZERS_AFTER_S = 1.2
_THOROUGH_AFTER_S = 20
"""Of the hunt's own time. Most failures come sooner, and a second build costs seconds."""
_SANITIZED_SIZES = 40

_PROMPT_BANDS = 6
_BAND_DELAY = 3
"""The higher bands begin one by one, or their first cases would hold up all the small ones."""
_CLIMB_SIZES = (4, 8, 13, 21, 40, 100)
"""Several, since a solver may treat small n specially."""
_CLIMB_STARTS = 4
_EDITED_TESTS = 6
_EDITED_SIZES = 8
_DRAWN_EVERY = 4
_AFFORDABLE_S = 0.06
"""A climb from a slower case would take too few steps to get anywhere."""
_KEPT_ROWS = 500_000
"""Past this, a long hunt only counts the cases that pass, so that its report stays quick."""


class Hunt:
    """One solver's hunt. `first` is the number of cases that the run already has for it.

    `undefined` has those of the `earlier` failures that only a sanitizer build shows.
    `lengths` are those of the tests' files, by hash.
    """

    def __init__(
        self,
        target: HuntTarget,
        problem: OpenProblem[Any],
        scope: Scope,
        earlier: Sequence[Case],
        tests: Sequence[Case],
        first: int = 0,
        undefined: Mapping[Checks, Sequence[Case]] = {},
        lengths: Mapping[str, int] = {},
    ) -> None:
        self.target = target
        self.paused = False
        """It has met a failure and stops, unless that proves to be a false alarm."""
        self._failed = False
        self._rows = first
        self._problem = problem
        self._recipes = sweeps.Recipes(target.seed, len(problem.forms), first * 1000)
        self._families = narrow(scope.families, target.solver.sizes)
        self._largest = sweeps.LargestCases(self._recipes, problem, self._families)
        self._peaks: dict[Goal, tuple[float, Case]] = {}
        self._peak_files: dict[Goal, Mapping[str, bytes]] = {}
        self._earlier = EarlierFailures(
            target, "earlier failures", _EARLIER, earlier, start=Start.FRESH
        )
        # Their times order the largest cases, so each gets a process of its own.
        probing = partial(CaseStrategy, target, "ladder of sizes", _PROBES, start=Start.FORKED)
        self._probes = probing(self._largest.probes())
        self._smaller = probing(self._largest.smaller_probes(), after=self._probes)
        own_tests = CaseStrategy(
            target, "samples and tests", _TESTS, tests, start=Start.FRESH, lengths=lengths
        )
        self._settled: set[str] = set()
        self._small: list[Strategy] = []
        self._strategies: list[Strategy] = [self._earlier, own_tests]
        self._strategies += [
            SanitizerStrategy(target, _EARLIER, cases, checks, self._settled, waits=True)
            for checks, cases in undefined.items()
        ]
        self._strategies += self._draws()
        if not scope.named:
            self._strategies += self._searches(scope.sizes)
        if not (scope.named or scope.sizes or target.solver.sizes):
            small = (each for each in tests if lengths.get(each.input_hash, 0) <= SMALL_INPUT_BYTES)
            self._strategies += self._variants(list(small))
        self._strategies.sort(key=lambda each: each not in (self._earlier, own_tests, *self._small))
        self._later = list(self._sanitized()) if target.sanitize and self._families else []
        self._owners: dict[int, Strategy] = {}

    @property
    def seconds(self) -> float:
        return sum(strategy.committed_s for strategy in self._strategies)

    def resume(self, failed: bool) -> None:
        """`failed` if a failure of its solver stands."""
        self.paused = failed and (self.paused or self.target.stop_at_failure)
        self._failed = self._failed and failed

    def next_task(self) -> Task | None:
        if self.paused:
            return None
        while self._later and self.seconds >= self._later[0][0]:
            self._strategies.append(self._later.pop(0)[1])
        # The saved failures have the first word, so that a bug that is back is known as such.
        opening = not self._earlier.finished and not self._earlier.seconds
        for strategy in sorted(self._strategies, key=lambda strategy: strategy.due):
            if opening and strategy is not self._earlier and self._earlier.under_way:
                return None
            if task := strategy.task():
                strategy.under_way += 1
                self._owners[id(task)] = strategy
                return task
        return None

    def done(self, task: Task, outcome: Outcome) -> None:
        strategy = self._owners.pop(id(task))
        strategy.under_way -= 1
        if self._failed:  # Another worker was first.
            outcome.records = [record for record in outcome.records if not record.symptom]
            outcome.evidence = []
        strategy.done(task, outcome)
        self._largest.learn(outcome.records, probed=strategy in (self._probes, self._smaller))
        if self._small and (passed := next((r for r in outcome.records if not r.symptom), None)):
            for each in self._small if passed.moves is None and passed.score is None else ():
                each.share *= _WITHOUT_MOVES
            self._small = []
        for record in outcome.records:
            if not record.symptom:
                self._note_peaks(record, outcome.files)
            elif self.target.stop_at_failure or record.verdict == Verdict.JE:
                self.paused = True
                self._failed = self._failed or record.doubt != UNCONFIRMED
        if self._rows > _KEPT_ROWS:
            outcome.records = [record for record in outcome.records if record.symptom]
        self._rows += len(outcome.records)

    def best_cases(self) -> list[Outcome]:
        """The best case of each climb."""
        climbs = (each for each in self._strategies if isinstance(each, ClimbStrategy))
        return [climb.best for climb in climbs if climb.best]

    def efforts(self, problem: str) -> Iterator[Effort]:
        for name in dict.fromkeys(each.name for each in self._strategies if each.cases):
            same = [each for each in self._strategies if each.name == name]
            cases, seconds = sum(each.cases for each in same), sum(each.seconds for each in same)
            covered = same[0].covered(same)
            yield Effort(problem, self.target.solver.name, name, cases, seconds, covered)

    def _draws(self) -> Iterator[Strategy]:
        draws = partial(CaseStrategy, self.target)
        for worst, share in ((False, _LARGEST), (True, _UNSIZED_WORST)):
            alike = {
                name: sizes
                for name, sizes in self._families.items()
                if self._problem.families[name].worst == worst
            }
            yield draws("random draws", share, sweeps.sweep(self._recipes, alike, None))
        if not (sizes := span(self._families)):
            return
        small, *ladder = sweeps.bands(sizes)
        cases = sweeps.sweep(self._recipes, self._families, small)
        self._small.append(draws("small sizes", _SMALL, cases))
        yield self._small[-1]
        for place, band in enumerate(ladder):
            cases = sweeps.sweep(self._recipes, self._families, band)
            strategy = draws(self._probes.name, _LADDER / len(ladder), cases)
            strategy.begins = _BAND_DELAY * max(0, place - _PROMPT_BANDS)
            yield strategy
        if ladder:
            yield from (self._probes, self._smaller)
            largest = partial(
                draws, "largest size", start=Start.FRESH, describe=self._describe_largest
            )
            yield largest(_OPENING, self._largest.opening())
            yield largest(_LARGEST, self._largest.costly())
            yield largest(_LARGEST_CHEAP, self._largest.cheap(), after=self._probes)

    def _searches(self, bounds: range | None) -> Iterator[Strategy]:
        target, problem = self.target, self._problem
        sizes = span(self._families)
        tiny = {
            n: each.count for n, each in sorted(problem.tiny_cases.items()) if n in (sizes or ())
        }
        start = draw_bits(target.seed, TINY)
        cases = (case for n, total in tiny.items() for case in sweeps.every_tiny(n, total, start))
        every = CaseStrategy(target, "every tiny case", _TINY, cases, describe=self._describe_tiny)
        self._small.append(every)
        yield every
        anything = overlap(overlap(range(1 << 62), bounds), target.solver.sizes)
        yield ExamplesStrategy(target, _EXAMPLES, sizes or anything)
        if not problem.can_mutate:
            return
        rungs = sorted({min(max(n, sizes[0]), sizes[-1]) for n in _CLIMB_SIZES}) if sizes else []
        for size in rungs:
            starts = partial(self._starts, range(size, size + 1))
            yield ClimbStrategy(target, Goal.OBJECTIVE, _CLIMBS / len(rungs), starts)
        for goal in Goal:
            reading = replace(target, read=partial(self._read_peak, goal))
            yield ClimbStrategy(reading, goal, _PEAK_CLIMBS, partial(self._peak, goal))

    def _variants(self, tests: Sequence[Case]) -> Iterator[Strategy]:
        """From the first tests, which are the samples, some later ones, and a few drawn inputs."""
        drawn = sweeps.rounds(self._recipes, self._families, slice(_EDITED_SIZES))
        later = cycle(tests[_EDITED_TESTS:])
        first = tests[:_EDITED_TESTS]
        starts = (
            [*first, *islice(later, 1), *islice(drawn, not (first and (turn + 1) % _DRAWN_EVERY))]
            for turn in count()
        )
        strategy = partial(VariantsStrategy, self.target, starts=starts, pool={})
        if self._problem.draws_suffice:
            yield strategy("variants", _SPARE_VARIANTS, Variants)
        else:
            yield strategy("variants", _VARIANTS, Variants)
            yield strategy("large variants", _LARGE_VARIANTS, LargeVariants)

    def _sanitized(self) -> Iterator[tuple[float, Strategy]]:
        """Each with the hunt's time at which it begins."""
        strategy = partial(SanitizerStrategy, self.target, settled=self._settled)
        small = partial(sweeps.rounds, self._recipes, self._families, slice(_SANITIZED_SIZES))
        worst_first = sorted(
            self._families, key=lambda name: not self._problem.families[name].worst
        )
        ordered = {name: self._families[name] for name in worst_first}
        largest = sweeps.rounds(self._recipes, ordered, slice(-1, None))
        yield _SANITIZERS_AFTER_S, strategy(_SANITIZED_SMALL, small(), Checks.QUICK)
        yield _SANITIZERS_AFTER_S, strategy(_SANITIZED_LARGEST, largest, Checks.QUICK)
        ladder = sweeps.every_band(self._recipes, self._families)
        yield _SANITIZERS_AFTER_S, strategy(_SANITIZED_LADDER, ladder, Checks.QUICK)
        yield _THOROUGH_AFTER_S, strategy(_SANITIZED_SMALL, small(), Checks.THOROUGH)

    def _starts(self, size: range) -> list[Case]:
        """From a few families, so that climbs begin on different hills."""
        able = [name for name, sizes in self._families.items() if sizes and size[0] in sizes]
        if not able:
            return []
        first = self._recipes.draw(able[0], size)
        picks = (draw_bits(first.seed or 0, str(turn)) % len(able) for turn in range(_CLIMB_STARTS))
        return [self._recipes.draw(able[pick], size) for pick in picks]

    def _note_peaks(self, record: Record, files: Mapping[str, bytes]) -> None:
        if (record.wall_s or 0) > _AFFORDABLE_S:
            return
        for goal, height in (
            (Goal.OBJECTIVE, record.moves or 0),
            (Goal.CPU, record.cpu_s or 0),
            (Goal.MEMORY, record.memory_mib or 0),
        ):
            if goal not in self._peaks or height > self._peaks[goal][0]:
                self._peaks[goal] = height, record.case
                self._peak_files[goal] = files

    def _peak(self, goal: Goal) -> list[Case]:
        probed = self._probes.finished or self._probes not in self._strategies
        return [self._peaks[goal][1]] if probed and goal in self._peaks else []

    def _read_peak(self, goal: Goal, hashes: Iterable[str]) -> Mapping[str, bytes]:
        """A new task is made before the last outcome is saved, so the store may lack its bytes."""
        own = self._peak_files[goal]
        return {**own, **self.target.read(each for each in hashes if each not in own)}

    def _describe_tiny(self, seen: Counter[int], _: set[str]) -> str:
        return "; ".join(describe_tiny(self._problem, n, seen[n]) for n in sorted(seen))

    def _describe_largest(self, seen: Counter[int], families: set[str]) -> str:
        return f"size {max(seen)}; {len(families)} of {len(self._families)} families"


def describe_tiny(problem: OpenProblem[Any], size: int, seen: int) -> str:
    tiny = problem.tiny_cases[size]
    part = "all" if seen >= tiny.count else f"{seen:,} of"
    symmetry = f", up to {tiny.symmetry}" if tiny.symmetry else ""
    return f"{part} {tiny.count:,} of size {size}{symmetry}"


class Hunts:
    """A schedule that shares the time evenly among hunts, until the deadline or it `waits`."""

    def __init__(
        self, hunts: Sequence[Hunt], deadline: float, waits: Callable[[], bool] = bool
    ) -> None:
        self._waits = waits
        self._hunts = {hunt.target.solver.id: hunt for hunt in hunts}
        self._deadline = deadline

    def next_task(self, slots: int) -> Task | None:
        if time.monotonic() >= self._deadline or self._waits():
            return None
        hunts = sorted(self._hunts.values(), key=lambda hunt: hunt.seconds)
        return next(filter(None, (hunt.next_task() for hunt in hunts)), None)

    def done(self, task: Task, outcome: Outcome) -> None:
        self._hunts[task.solver.id].done(task, outcome)
