"""Chooses the sources of one hunt, from what the problem has and what the user has asked for."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random

from generators.constants import constants_in
from pipeline.execution.sanitizer import Checks
from pipeline.model.cases import CLIMB, TINY, VARIANT, Case, draw_bits
from pipeline.model.facts import Start
from pipeline.model.records import CorpusEntry
from pipeline.planning.fixed_plan import narrow, overlap, span
from pipeline.problems.checkers.comparing import ComparingChecker
from pipeline.problems.input import SMALL_BYTES
from pipeline.problems.mutators import editors_for, mutators_of
from pipeline.problems.mutators.thresholds import threshold_finders
from pipeline.problems.parts import Edit
from pipeline.search.corpus import Corpus
from pipeline.search.executors import Counting, Plain, Sanitized, SanitizedIfUnchecked
from pipeline.search.feedbacks import (
    BRANCHES,
    CPU_TIME,
    FEEDBACKS,
    OBJECTIVE,
    OUTPUT,
    Feedback,
)
from pipeline.search.sources.base import Source
from pipeline.search.sources.cases import Cases
from pipeline.search.sources.costliest import Costliest
from pipeline.search.sources.every import EveryInput, every_case
from pipeline.search.sources.examples import Examples
from pipeline.search.sources.mutants import Mutants
from pipeline.search.sources.planted import Planted
from pipeline.search.sources.recipes import Recipes, bands
from pipeline.search.sources.refusals import Admitted, Lengths, ShortOnes
from pipeline.search.sources.replays import Replays
from pipeline.search.sources.starts import (
    STARTS,
    best_near,
    best_quick,
    beyond_counting,
    on_rare_branches,
    slowest,
)
from pipeline.search.sources.thinned import Thinned
from pipeline.search.sources.tiny import TinyInputs, tiniest
from pipeline.search.target import Target
from pipeline.search.threats import by_threat

SANITIZED = "under the sanitizers"

_RESUMED_WORTH = 4
"""Once a source has been through a hunt, more draws add little, and a climb still adds up."""
_COUNTED_WORTH, _BRANCHES_WORTH = 0.5, 2.5
_CLIMB_SIZES = (4, 8, 13, 21, 40, 100)
"""Several, since a solver may treat small n specially."""
_HANDFUL = 100
_SMALL = slice(8)
_TELLING = slice(2, 11)
_MIXED_WORTH = 2
"""Most errors of logic need a few items, and show on few inputs even then."""
_LOW_RUNGS = 2000
"""The sizes above share one turn, since each case is costly and shows what the largest would."""
_SANITIZED_SMALL = slice(40)
_LARGEST_AFTER_S = 0.6
"""A reference may hold a worker for seconds on one such case, and most failures need none."""
_CONSTANTS_AFTER_S = 0.5
_PLANTED_SMALL = slice(64)
_COPIED_STEPS = 50
"""An input can be multiplied in only a few ways, so others soon take its place."""
_NEAR_THE_LIMIT = 0.1
_CODE_CHARACTERS = 50_000
_COUNTING_AFTER_S = 1.5
"""Most failures come sooner, and would wait for the compiler."""
_PEAKS_AFTER_S = 4
"""By then the corpus has costly cases to climb from."""
_SANITIZERS_AFTER_S = {Checks.QUICK: 1.2, Checks.THOROUGH: 20}
"""Most failures come sooner, and each build costs seconds."""


def first_sources(target: Target) -> list[Cases]:
    """All earlier failures, so that a bug that is back is found at once, and is known as such."""
    sanitized = (
        Cases(SANITIZED, cases, executor=Sanitized(checks, waits_for_build=True), is_given=True)
        for checks, cases in target.earlier.undefined.items()
        if target.sanitizes
    )
    return [_given("earlier failures", target.earlier.cases), *sanitized]


def replays_of(target: Target) -> tuple[Replays, Replays, Replays]:
    """For the corpus's rare cases, its costly ones, and those that are to be counted."""
    carried, replays = target.carried, partial(Replays, "corpus", worth=2)
    return (
        replays(carried.rare),
        replays(carried.costly, executor=Plain(Start.FRESH), begins_s=_LARGEST_AFTER_S),
        replays(carried.to_count, executor=Counting(), begins_s=_COUNTING_AFTER_S),
    )


def tests_of(target: Target) -> Cases:
    return _given("samples and tests", target.tests, target.lengths)


def every_input(target: Target) -> tuple[EveryInput | None, list[Source]]:
    """For a problem with few inputs: their source, and what is left to do once all have passed."""
    scope, problem = target.scope, target.problem
    if scope.named or scope.sizes or target.solver.sizes or not (every := problem.every_input):
        return None, []
    cases = partial(every_case, every.count, target.seed)
    # A short cut is only checked now and then, so a handful of inputs get none.
    executor = Plain(Start.FRESH if every.count <= _HANDFUL else Start.REUSED)
    source = EveryInput(
        "every possible input", cases(), left=every.count, executor=executor, worth=10
    )
    sanitized = Sanitized(Checks.QUICK, waits_for_build=True)
    last = Cases(SANITIZED, islice(cases(), _HANDFUL), executor=sanitized)
    return source, [last] if target.sanitizes else []


def sources_for(target: Target) -> list[Source]:
    """Those that most often find a failure at once come first, unless that has been tried."""
    choice = _Choice(target)
    found = list(choice.small())
    if not target.scope.named:
        found += choice.tiny()
    found += choice.large()
    if not (target.scope.named or target.awaits_draft):
        found += [*choice.mutants(), *choice.edits(), *choice.climbs(), *choice.examples()]
    if not target.scope.named:
        found += [*choice.rearranged(), *choice.thinned(), *choice.constants()]
    if target.sanitizes:
        found += choice.sanitized()
    if target.problem.is_batch:
        found += choice.counted()
    if target.carried.seconds:  # Or short nights would all end before the same ones.
        Random(target.seed).shuffle(found)
    return found


class _Choice:
    def __init__(self, target: Target) -> None:
        self._target, self._problem = target, target.problem
        generators = target.problem.generators
        symmetries, first = len(target.problem.symmetries), target.recorded * 1000
        self._recipes = Recipes(target.seed, symmetries, first, self._affordable)
        self._families = narrow(target.scope.families, target.solver.sizes)
        code = "\n".join(target.code)[:_CODE_CHARACTERS]
        order = by_threat({name: generators[name] for name in self._families}, code)
        self._worst_first = {name: self._families[name] for name in order}
        self._short_tests = [e for e in target.tests if target.lengths[e.input_hash] <= SMALL_BYTES]
        self._sizes = span(self._families)
        self._small, *self._ladder = bands(self._sizes) if self._sizes else [range(0)]
        # A family that is the worst and has no size is always as large as can be.
        self._unsized = {name: None for name, sizes in self._families.items() if not sizes}
        self._always_large = [name for name in self._unsized if generators[name].worst]

    def small(self) -> Iterator[Source]:
        small = partial(Cases, "small sizes", closes=True)
        yield small(self._recipes.within(self._families, self._small))
        generators = self._problem.generators
        if mixing := {n: sizes for n, sizes in self._families.items() if generators[n].mixes}:
            draws = self._recipes.within(mixing, (self._sizes or self._small)[_TELLING])
            yield small(draws, group="mixed", worth=_MIXED_WORTH)
        unsized = {name: None for name in self._unsized if name not in self._always_large}
        yield Cases("random draws", self._recipes.rounds(unsized), closes=True)
        if own := {n: sizes for n, sizes in self._worst_first.items() if generators[n].lenient}:
            yield Admitted("families that get through", self._recipes, own, self._target.seed)

    def tiny(self) -> Iterator[Source]:
        start, before = draw_bits(self._target.seed, TINY), self._target.carried.tiny
        yield TinyInputs(self._problem, self._sizes or range(0), start, before)

    def large(self) -> Iterator[Source]:
        def describe(seen: Counter[int], families: Collection[str]) -> str:
            return f"size {max(seen)}; {len(families)} of {len(self._families)} families"

        sweeps = {band: self._recipes.within(self._families, band) for band in self._ladder}
        high = [sweeps.pop(band) for band in self._ladder if band.start > _LOW_RUNGS]
        for cases in *sweeps.values(), _in_turn(high):
            yield Cases("ladder of sizes", cases, worth=1.5)
        after_s = _LARGEST_AFTER_S if self._problem.needs_answer else 0
        # Most bugs that outlast the first second need the largest size.
        executor = SanitizedIfUnchecked() if self._target.sanitizes else Plain(Start.FRESH)
        largest = partial(Cases, executor=executor, begins_s=after_s, worth=3.2)
        sized = {name: sizes for name, sizes in self._worst_first.items() if sizes and self._ladder}
        for name, sizes in self._worst_first.items():
            if name in sized or name in self._always_large:
                yield largest("largest size", self._recipes.largest(name, sizes), describe=describe)
        if sized:
            yield Costliest(
                "costliest kinds",
                sized,
                self._affordable,
                composes=not self._target.scope.named,
                carried=self._target.carried,
                executor=Plain(Start.FRESH),
                begins_s=_COUNTING_AFTER_S,
            )

    def mutants(self) -> Iterator[Source]:
        if not mutators_of(self._problem):
            return
        mutants = partial(Mutants, sizes=self._target.scope.sizes)
        if sizes := self._sizes:
            for size in sorted({min(max(n, sizes[0]), sizes[-1]) for n in _CLIMB_SIZES}):
                starts = partial(self._drawn_at, size)
                best = best_near(size, self._carried(OBJECTIVE))
                # However well a climb goes, the corpus keeps only its best step.
                yield mutants(OBJECTIVE.search, OBJECTIVE, CLIMB, starts, resumes=best, worth=2)
        yield mutants(OUTPUT.search, OUTPUT, VARIANT, self._varied, closes=True)
        if threshold_finders(self._problem):
            yield mutants(
                "where the answer changes",
                OUTPUT,
                VARIANT,
                self._with_large_numbers,
                mutators=threshold_finders,
                begins_s=_COUNTING_AFTER_S,
            )

    def edits(self) -> Iterator[Source]:
        edited = partial(Mutants, sizes=self._target.scope.sizes)
        edits, samples = self._problem.editors, self._short_tests[:STARTS]
        if Edit.REMIX in edits and samples:
            remixed = partial(edited, mutators=editors_for(Edit.REMIX), closes=True)
            yield remixed("values of the samples", OUTPUT, VARIANT, lambda corpus, seed: samples)
        if Edit.REVALUE in edits:
            slow = partial(slowest, _NEAR_THE_LIMIT * self._target.solver.limits.cpu_s)
            revalued = partial(edited, mutators=editors_for(Edit.REVALUE), worth=6)
            yield revalued("slow cases with new values", CPU_TIME, CLIMB, slow, patience=30)
        late = partial(edited, family=VARIANT, starts=self._varied, after_refusals=True)
        if Edit.MULTIPLY in edits:
            starts = partial(self._to_multiply, tiniest(self._problem, self._target.seed))
            copies = partial(late, starts=starts, mutators=editors_for(Edit.MULTIPLY))
            yield copies("many copies", ShortOnes(), patience=_COPIED_STEPS, worth=3)
        if Edit.GROW in edits:
            yield late("grown", Lengths(), mutators=editors_for(Edit.GROW), worth=4)

    def climbs(self) -> Iterator[Source]:
        if not mutators_of(self._problem):
            return
        # Where every rule is known, the families draw most of what variants would find.
        group = OUTPUT.search if self._problem.validity.is_exact else "peaks"
        climb = partial(Mutants, sizes=self._target.scope.sizes, begins_s=_PEAKS_AFTER_S)
        for feedback in (each for each in FEEDBACKS if each.search and each is not OUTPUT):
            own = partial(climb, feedback.search, feedback, CLIMB)
            starts = partial(best_quick, feedback)
            if feedback is BRANCHES:
                yield own(on_rare_branches, executor=Counting(), worth=_BRANCHES_WORTH)
            elif feedback.counted:
                worth = _RESUMED_WORTH if self._target.carried.seconds else _COUNTED_WORTH
                yield own(starts, executor=Counting(), worth=worth)
            else:
                peak = beyond_counting if feedback is CPU_TIME else starts
                yield own(peak, executor=Plain(feedback.start), group=group)

    def examples(self) -> Iterator[Source]:
        if self._problem.examples:
            bounds = overlap(
                overlap(range(1 << 62), self._target.scope.sizes), self._target.solver.sizes
            )
            yield Examples("Hypothesis", self._sizes or bounds, group="variants")

    def rearranged(self) -> Iterator[Source]:
        """With a checker, an output may name positions, and two right ones need not be alike."""
        problem = self._problem
        by_token = problem.is_batch and isinstance(problem.checker, ComparingChecker)
        if by_token and problem.reference and problem.rearrangements:
            from pipeline.search.sources.rearranged import Rearranged

            yield Rearranged("rearranged copies", self._recipes, self._families)

    def thinned(self) -> Iterator[Source]:
        if self._problem.thinner and self._problem.reference and self._problem.needs_answer:
            yield Thinned("large with few queries", begins_s=_PEAKS_AFTER_S, worth=2)

    def constants(self) -> Iterator[Source]:
        """Those in the code of the solver and the reference, as sizes and as values."""
        recipes, families, reference = self._recipes, self._families, self._problem.reference
        codes = self._target.code, reference.code() if reference else ()
        constants = constants_in("\n".join(each)[:_CODE_CHARACTERS] for each in codes)
        if not ((sizes := self._sizes) and (constants.numbers or constants.words)):
            return
        name, after_s = "constants of the code", _CONSTANTS_AFTER_S
        if near := [
            c + step for step in (0, 1, -1) for c in constants.numbers if c + step in sizes
        ]:
            streams = [recipes.within(families, range(size, size + 1)) for size in near]
            yield Cases(name, _in_turn(streams), begins_s=after_s, worth=0.5)
        planted = partial(Planted, name, constants=constants, sizes=sizes, begins_s=after_s)
        if self._problem.planter(constants, False):
            yield planted(recipes.rounds(families, _PLANTED_SMALL), large=False)
        if self._ladder and self._problem.planter(constants, True):
            largest = recipes.rounds(families, slice(-1, None))
            late = partial(planted, executor=Plain(Start.FRESH), begins_s=_PEAKS_AFTER_S)
            yield late(largest, large=True, worth=0.5)

    def sanitized(self) -> Iterator[Source]:
        recipes, families = self._recipes, self._families
        small = partial(recipes.rounds, families, _SANITIZED_SMALL)
        largest = recipes.rounds(self._worst_first, slice(-1, None))
        yield _sanitized(Checks.QUICK, small())
        yield _sanitized(Checks.QUICK, largest)
        yield _sanitized(Checks.QUICK, self._up_the_ladder())
        yield _sanitized(Checks.THOROUGH, small())

    def counted(self) -> Iterator[Source]:
        """They give the climbs on counts their starts, and show which lines are reached."""
        recipes, families, target = self._recipes, self._families, self._target
        counted = partial(
            Cases, "counted", executor=Counting(), begins_s=_COUNTING_AFTER_S, worth=0.3
        )
        yield counted(recipes.rounds(families, _SANITIZED_SMALL))
        yield counted(self._up_the_ladder())
        if families or mutators_of(self._problem):
            yield counted([*target.earlier.cases, *target.tests], target.lengths, repeats=True)

    def _up_the_ladder(self) -> Iterator[Case]:
        return _in_turn([self._recipes.within(self._families, band) for band in self._ladder])

    def _carried(self, feedback: Feedback) -> list[CorpusEntry]:
        return [each for each in self._target.carried.entries if each.feedback == feedback.name]

    def _affordable(self, family: str, size: int) -> int:
        sizes = self._families[family] or range(size, size + 1)
        return max(sizes[0], self._target.pace.affordable(family, size))

    def _drawn_at(self, size: int, corpus: Corpus, seed: int) -> list[Case]:
        """From a few families, so that climbs begin on different hills."""
        able = [name for name, sizes in self._families.items() if size in (sizes or ())]
        names = Random(seed).choices(able, k=STARTS) if able and corpus.of(OBJECTIVE) else []
        return [self._recipes.draw(name, range(size, size + 1)) for name in names]

    def _with_large_numbers(self, corpus: Corpus, seed: int) -> list[Case]:
        """The samples, a short input, and the largest, since a size may be a single number."""
        cases = [each.case for each in corpus.of(OUTPUT)]
        largest = sorted(cases, key=lambda each: each.size or 0)[-1:]
        samples = self._short_tests[:STARTS]
        some = Random(seed).sample(cases, min(len(cases), max(1, STARTS - 1 - len(samples))))
        return list(dict.fromkeys([*samples, *largest, *some]))

    def _to_multiply(self, tiny: Iterator[Case], corpus: Corpus, seed: int) -> list[Case]:
        return [*self._varied(corpus, seed), *islice(tiny, STARTS)]

    def _varied(self, corpus: Corpus, seed: int) -> list[Case]:
        """The first tests, which are the samples; other tests; small draws; and rare outputs."""
        random, tests = Random(seed), self._short_tests

        def some(cases: Sequence[Case]) -> list[Case]:
            return random.sample(cases, min(STARTS, len(cases)))

        names = [name for name in self._families if name not in self._always_large]
        random.shuffle(names)
        drawn = self._recipes.rounds({name: self._families[name] for name in names}, _SMALL)
        rare = [each.case for each in corpus.of(OUTPUT)]
        return [*tests[:STARTS], *some(tests[STARTS:]), *some(rare), *islice(drawn, STARTS // 2)]


def _in_turn(streams: Sequence[Iterable[Case]]) -> Iterator[Case]:
    return (case for cases in zip(*streams, strict=False) for case in cases)


def _given(name: str, cases: Sequence[Case], lengths: Mapping[str, int] = {}) -> Cases:
    return Cases(name, cases, lengths, executor=Plain(Start.FRESH), is_given=True)


def _sanitized(checks: Checks, cases: Iterable[Case]) -> Source:
    """A small case costs as much as fifty plain ones, in which a fault that does harm shows too."""
    executor, after_s = Sanitized(checks), _SANITIZERS_AFTER_S[checks]
    return Cases(SANITIZED, cases, executor=executor, begins_s=after_s, worth=0.06)
