"""One solver's hunt, in the main process: deals slices in turn, and keeps the corpus."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pipeline.judging.sanitized import fault_of
from pipeline.judging.tasks import SLICE_S, Outcome, ReadFiles, Task
from pipeline.model.cases import Case, draw_bits, hashes_in
from pipeline.model.notices import note, warning
from pipeline.model.records import FailureGroup, Standing
from pipeline.model.solver import Solver
from pipeline.model.verdict import Symptom, Verdict
from pipeline.search.carried import Finished
from pipeline.search.corpus import Corpus
from pipeline.search.doubts import Doubted, Doubts
from pipeline.search.feedbacks import FEEDBACKS
from pipeline.search.loop import Slice, SliceOutcome
from pipeline.search.ranking import Recipe
from pipeline.search.rewards import reward_for
from pipeline.search.scheduler import Scheduler
from pipeline.search.sources.base import Source
from pipeline.search.sources.choice import (
    SANITIZED,
    every_input,
    first_sources,
    replays_of,
    sources_for,
    tests_of,
)
from pipeline.search.sources.costliest import Costliest
from pipeline.search.sources.tiny import TinyInputs
from pipeline.search.target import Target
from reports.model import Effort

_OPENING_SHARE = 0.2
"""For this share of its time, a changed solver's rare cases go first. So do its costly ones."""
_REFUSED_SLICES = 4
_ASKING_S = 2.5
_KEPT_ROWS = 500_000
"""Past this, a long hunt only counts the cases that pass, so that its report stays quick."""


@dataclass(slots=True)
class _Tally:
    """What the sources of one name have tried."""

    source: Source
    seconds: float = 0.0
    slowest_s: float = 0.0
    sizes: Counter[int] = field(default_factory=Counter)
    families: set[str] = field(default_factory=set)


class Hunt:
    """`stops` if one failure that counts is all that is wanted. `careful` if triage must see each
    failure before the next is looked for. `share_s` is about the time that it will get."""

    def __init__(
        self,
        target: Target,
        read: ReadFiles,
        stops: bool = True,
        careful: bool = False,
        share_s: float = 0,
    ) -> None:
        self.solver = target.solver
        self.paused = False
        """It has met a failure, and goes on only if triage finds that this does not count."""
        self.seconds = 0.0
        self._seed, self._rows = target.seed, target.recorded
        self._read, self._stops, self._careful = read, stops, careful
        self.given_up = 0
        """How many inputs took more than their share of the time."""
        self._corpus, self._doubts = Corpus(FEEDBACKS), Doubts(is_quick=careful)
        self._objector: Solver | None = None
        self._opening_s = _OPENING_SHARE * share_s
        self._first = first_sources(target)
        self._earlier_guesses = target.earlier.guesses
        self._tests = tests_of(target)
        self._test_names = {each.name for each in target.tests}
        self._tallies: dict[str, _Tally] = {}
        self.aim_at(target)
        self._under_way: dict[int, Source] = {}
        self._rests_until: dict[object, float] = defaultdict(float)
        """By executor."""
        self._reported: dict[str, bool] = {}
        self._slices = self._refused_slices = 0
        self._mutants: dict[str, bytes] = {}
        """Those of the corpus, since the next slice is dealt before the last one is saved."""

    def aim_at(self, target: Target) -> None:
        """Chooses its sources, anew once the problem has a draft. No slice may be under way."""
        self.solver, self._pace = target.solver, target.pace
        self._scheduler = Scheduler[Source]()
        self._every, self._last = every_input(target)
        given = [*self._first, self._tests, *filter(None, [self._every])]
        for entry in target.carried.entries:
            self._corpus.add(entry)
        self.replays = rare, costly, counted = replays_of(target)
        self._earlier_s = target.carried.seconds
        openers: list[Source] = (
            [rare, counted, costly] if target.carried.changed else [rare, counted]
        )
        self._opening = dict.fromkeys(openers, 0.0)
        """The sources that go ahead of their turn, with the time that each has had."""
        self._sources = *given, *self.replays, *sources_for(target), *self._last
        for source in self._sources:
            self._scheduler.add(source, source.group or source.name)
            self._tallies.setdefault(source.name, _Tally(source)).source = source

    @property
    def committed_s(self) -> float:
        return self.seconds + len(self._under_way) * SLICE_S

    @property
    def is_exhausted(self) -> bool:
        """Whether the solver has passed every input that the problem allows."""
        return self._every is not None and self._every.settles_all

    @property
    def finished_tiny(self) -> Mapping[int, Finished]:
        return next((each.finished for each in self._sources if isinstance(each, TinyInputs)), {})

    @property
    def costliest_recipes(self) -> tuple[list[Recipe], list[Recipe]] | None:
        return next((each.recipes for each in self._sources if isinstance(each, Costliest)), None)

    @property
    def awaits_earlier_failures(self) -> bool:
        return any(source in self._first for source in self._under_way.values())

    def resume(self, groups: Collection[FailureGroup], objector: Solver | None = None) -> bool:
        """`groups` are its solver's failures, after triage. Gives whether a pause ends.

        `objector` is an accepted submission that has failed on each of the last few.
        """
        upheld = {each.symptom for each in groups if each.standing != Standing.DISPUTED}
        disputed = {each.symptom for each in groups} - upheld
        self._doubts.settle(disputed)
        self._objector = None if upheld else objector
        for symptom in disputed:
            if fault := fault_of(symptom):  # A legal input may still show it.
                self._reported.pop(fault[1], None)
        was_paused, verdicts = self.paused, {Symptom.parse(each).verdict for each in upheld}
        self.paused = Verdict.JE in verdicts or (self._stops and bool(verdicts))
        return was_paused and not self.paused

    def next_task(self) -> Task | None:
        if self.paused:
            return None
        if task := next(filter(None, map(self._slice_of, self._first)), None):
            return task
        if self.awaits_earlier_failures:
            return None
        if self.is_exhausted:
            return next(filter(None, map(self._slice_of, [self._tests, *self._last])), None)
        due = (each for each in self._scheduler.in_turn() if each not in self._last)
        is_closing = self._pace.is_closing(self._confirming_s)
        in_turn = sorted(due, key=lambda e: (self._is_early(e), is_closing and not e.closes))
        return next(filter(None, map(self._slice_of, [*self._openers(), *in_turn])), None)

    def done(self, task: Task, outcome: Outcome) -> None:
        assert isinstance(task, Slice)
        assert isinstance(outcome, SliceOutcome)
        source = self._under_way.pop(id(task))
        source.done(task.work, outcome)
        counts = outcome.counts
        refused = counts.invalid + counts.refused + counts.doubted
        self._refused_slices += refused > outcome.sizes.total()
        tally = self._tallies[source.name]
        tally.seconds += outcome.seconds
        tally.slowest_s = max(tally.slowest_s, outcome.slowest_s)
        tally.sizes += outcome.sizes
        tally.families.update(record.family for record in outcome.records)
        self.seconds += outcome.seconds
        if source in self._opening:
            self._opening[source] += outcome.seconds
        self._hear_executor(source, outcome)
        self._keep(outcome)
        self._learn_costs(source, outcome)
        # The time that a reference spends in vain has a budget of its own.
        own_s = max(0, outcome.seconds - outcome.unanswered_s)
        reward = reward_for(outcome, self.solver.limits.cpu_s, tally.slowest_s)
        self._scheduler.end(source, own_s, source.worth * reward)
        if source in self._first and outcome.invalid:
            why = "some earlier failures no longer fit the problem, and were left out"
            outcome.notes.append(note("earlier-failures", why))
        judged = (each.name for each in outcome.records if each.verdict != Verdict.JE)
        outcome.guesses.update(name for name in judged if name in self._earlier_guesses)
        # Only a test is the user's to mend. What an earlier run has stored may well be outdated.
        tests = () if source in self._first else self._test_names
        outcome.invalid = {name: why for name, why in outcome.invalid.items() if name in tests}
        self.hear_of_failures(outcome)

    def hear_of_failures(self, outcome: Outcome) -> None:
        """In a slice of its own, or of a hunt that ran its solver as a peer."""
        for record in (e for e in outcome.records if e.symptom and e.solver == self.solver.id):
            self._doubts.hear(outcome, record)
            is_error = record.verdict == Verdict.JE
            self.paused |= record.name not in outcome.guesses if is_error else self._stops
            if fault := fault_of(record.symptom):
                self._reported[fault[1]] = record.standing == Standing.KNOWN

    def efforts(self, problem: str) -> Iterator[Effort]:
        for name, tally in self._tallies.items():
            if tally.sizes:
                covered = tally.source.describe(tally.sizes, tally.families)
                cases = tally.sizes.total()
                yield Effort(problem, self.solver.name, name, cases, tally.seconds, covered)

    @property
    def _confirming_s(self) -> float:
        """A solver that hangs runs to its stop, and then the accepted submissions may be asked."""
        stop_s = self.solver.stop_cpu_s
        return max(stop_s, min(stop_s + _ASKING_S, 2 * _ASKING_S) if self._careful else 0)

    def _is_early(self, source: Source) -> bool:
        return self._earlier_s + self.seconds < source.begins_s

    def _openers(self) -> Iterator[Source]:
        for source, spent_s in self._opening.items():
            under_way = sum(each is source for each in self._under_way.values())
            if spent_s + under_way * SLICE_S < self._opening_s and not self._is_early(source):
                yield source

    def _slice_of(self, source: Source) -> Task | None:
        if time.monotonic() < self._rests_until[source.executor]:
            return None
        if source.after_refusals and self._refused_slices < _REFUSED_SLICES:
            return None
        seed = draw_bits(self._seed, f"slice {self._rows}/{self._slices}")
        if not (found := source.next(self._corpus, seed)):
            return None
        allowance = self._pace.allowance
        is_closing = self._pace.is_closing(self._confirming_s)
        task = Slice(
            solver=self.solver
            if source.is_given
            else replace(self.solver, objector=self._objector),
            files=self._files(found[1]),
            work=found[0],
            executor=source.executor,
            feedbacks=FEEDBACKS,
            stop_at_failure=self._stops or self._careful,
            reported=dict(self._reported),
            allowance=allowance._replace(input_s=math.inf) if source.is_given else allowance,
            doubted=Doubted() if source.is_given else self._doubts.doubted(is_closing),
        )
        self._slices += 1
        self._scheduler.begin(source)
        self._under_way[id(task)] = source
        return task

    def _files(self, cases: Sequence[Case]) -> Mapping[str, bytes]:
        own = {each: self._mutants[each] for each in hashes_in(cases) if each in self._mutants}
        stored = self._read(each for each in hashes_in(cases) if each not in own)
        return {**stored, **own} if own else stored

    def _hear_executor(self, source: Source, outcome: SliceOutcome) -> None:
        if outcome.building:
            self._rests_until[source.executor] = time.monotonic() + SLICE_S
        if outcome.cannot_run:
            self._rests_until[source.executor] = float("inf")
        if outcome.cannot_run and source.name == SANITIZED and not self._tallies[SANITIZED].sizes:
            why = f"{self.solver.name} cannot be built or run {source.name} here"
            outcome.notes.append(note("no-sanitizers", why))
        for key, text in outcome.harmless.items():
            if key not in self._reported:
                outcome.notes.append(warning("undefined-behaviour", text))
            self._reported[key] = False

    def _learn_costs(self, source: Source, outcome: SliceOutcome) -> None:
        if time.monotonic() < self._pace.deadline and not source.is_given:
            ran = outcome.sizes.total()
            # What another build costs says nothing of the plain one.
            costs = () if source.executor.name else outcome.costs
            self._pace.learn(costs, outcome.seconds / ran if ran else math.inf)
            self.given_up += outcome.gave_up and not source.executor.name

    def _keep(self, outcome: SliceOutcome) -> None:
        """Leaves in the outcome what the store should have. Only the corpus's mutants get rows."""
        outcome.corpus = list(filter(self._corpus.add, outcome.corpus))
        kept = {entry.case.input_hash for entry in outcome.corpus}
        every_row = self._rows <= _KEPT_ROWS
        outcome.records = [
            each
            for each in outcome.records
            if each.symptom
            or (each.input_hash in kept if each.input_hash in outcome.files else every_row)
        ]
        if outcome.files:
            named = {each.input_hash for each in outcome.records}
            outcome.files = {key: data for key, data in outcome.files.items() if key in named}
            held, new = self._corpus.hashes(), self._mutants | outcome.files
            self._mutants = {key: data for key, data in new.items() if key in held}
        self._rows += len(outcome.records)
