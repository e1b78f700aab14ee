"""Fills a survey's pool of candidates: the problem's own tests, draws, and changes of those."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from random import Random

from more_itertools import chunked, roundrobin

from pipeline.execution.machine import Machine
from pipeline.files.text import read_file
from pipeline.model.cases import TINY, VARIANT, Case, content_hash, hashes_in
from pipeline.model.students import ShownGroups
from pipeline.planning.fixed_plan import Families, span, tiny_case
from pipeline.problems.mutators import mutators_of
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem
from pipeline.runs.survey.bench import Bench
from pipeline.search.sources.every import every_case
from pipeline.search.sources.recipes import Recipes, bands, spread
from pipeline.search.survey.candidates import GROWN, WHOLE, Candidate, Fault, Origin
from pipeline.search.survey.examining import Examine, Examined
from pipeline.search.threats import by_threat

# In estimated seconds, for a set of the usual size.
_SMALL_S, _BETWEEN_S, _ATTACKS_S, _LARGEST_S = 2.5, 4.0, 11.0, 9.0
_ADMITTED_S = 0.7
_TRIAL_SIZES = slice(4, 9), slice(8, 16), slice(14, 30)
_ADMITTED_SIZES = slice(8, 24), slice(20, 64), slice(64, 1000), slice(-1, None)
_BEST_FAMILIES = 3
_SMALL_UP_TO = 33
_AT_ONCE, _TASK_S = 100, 0.2


class ModelFails(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


@dataclass
class _Stream:
    """Cases are taken in waves, while what they are estimated to have cost is within its share."""

    cases: Iterator[Case]
    origin: Origin
    subtask: str
    share_s: float
    most: int
    wave: int = 1
    first_tries: bool = False
    taken: int = 0
    spent_s: float = 0

    @property
    def width(self) -> int:
        """How many cases go into one task."""
        if not self.spent_s:
            return self.wave if self.origin is Origin.SMALL else 1
        return max(1, min(_AT_ONCE, int(_TASK_S * self.taken / self.spent_s)))

    def learn(self, costs_s: Sequence[float]) -> None:
        self.taken, self.spent_s = self.taken + self.wave, self.spent_s + sum(costs_s)
        fitting = round(self.taken * (self.share_s / self.spent_s - 1)) if costs_s else 0
        self.wave = max(0, min(fitting, 5 * self.taken, self.most - self.taken))


class Explorer:
    """`effort` scales how much each call looks at."""

    def __init__(self, bench: Bench, seed: int, effort: float = 1) -> None:
        self._bench, self.random, self.effort = bench, Random(seed), effort
        self._seen: set[str] = set()
        self.excused: list[str] = []
        """Why each input that may be illegal was left out."""
        self.invalid: dict[str, str] = {}
        """Why each of these tests is."""
        self.refused = 0
        """How many cases had an attempt that a validator refused."""
        scopes = [name for name in bench.definitions if name != WHOLE] or [WHOLE]
        machine = Machine(bench.plan.isolation)
        self._problems = {name: bench.definitions[name].open(machine) for name in scopes}
        problem, definition = bench.problem.opened, bench.problem.loaded.definition
        self._recipes = Recipes(seed, len(problem.symmetries), 0)
        syntax = bench.source.language.syntax
        is_quick = syntax in ("c", "python") and problem.is_batch and not any(definition.io_files)
        self.start_s = (0.001 if syntax == "c" else 0.002) if is_quick else 0.03
        self._step_s = 3e-9 if syntax == "c" else 4e-7
        self._making_byte_s = 3e-7 if definition.validators else 6e-8

    def run_s(self, candidate: Candidate) -> float:
        """An estimate for a run of the model, which is the same on any machine."""
        byte_s = self._step_s / 10 + 1e-8
        start_s = self.start_s * (1 if candidate.is_short else 4)
        return start_s + candidate.steps * self._step_s + len(candidate.input.data) * byte_s

    def own_tests(self, deadline: float = math.inf) -> list[Candidate]:
        """Repeats included."""
        problem, tasks = self._bench.problem, []
        for case in (*problem.fixed.listed, *problem.hunt_tests):
            files = {each: read_file(problem.files.paths[each]) for each in hashes_in([case])}
            origin = Origin.SAMPLE if case.family in ShownGroups(()) else Origin.TEST
            tasks.append(replace(self._task(origin, WHOLE), cases=[case], files=files))
        found = self._examine("reading the tests", tasks, deadline)
        return [each for own in found for each in own]

    def small(self, deadline: float) -> list[Candidate]:
        return self._drain("drawing small inputs", self._small_streams, deadline)

    def large(self, deadline: float) -> list[Candidate]:
        return self._drain("drawing large inputs", self._large_streams, deadline)

    def changed(
        self,
        parents: Sequence[Candidate],
        deadline: float,
        mutators: Callable[[Problem], Sequence[Mutator]] = mutators_of,
        family: str = VARIANT,
        at_once: int = _AT_ONCE,
    ) -> list[Candidate]:
        """One try at a change of each."""
        origin = Origin.BETWEEN if family == GROWN else Origin.SMALL
        task = replace(self._task(origin, WHOLE), mutators=mutators, family=family)
        tasks = [
            replace(task, parents=[each.input for each in some], seed=self.random.getrandbits(32))
            for some in chunked(parents, at_once)
        ]
        return self._new(self._examine("changing inputs", tasks, deadline))

    def admitted(self, deadline: float) -> list[Candidate]:
        """Tries which families keep the rule that most break, and then draws more from those."""
        found = self._drain("drawing valid inputs", partial(self._trial_streams, None), deadline)
        passed = Counter(each.case.family for each in found)
        best = [name for name, _ in passed.most_common(_BEST_FAMILIES)]
        streams = partial(self._trial_streams, best)
        return found + (self._drain("drawing valid inputs", streams, deadline) if best else [])

    def _trial_streams(
        self, chosen: Sequence[str] | None, name: str, problem: Problem, share: float
    ) -> Iterator[_Stream]:
        lenient = {n: e.sizes for n, e in problem.generators.items() if e.lenient and e.sizes}
        own: Families = {n: sizes for n, sizes in lenient.items() if not chosen or n in chosen}
        stream = partial(_Stream, origin=Origin.BETWEEN, subtask=name, first_tries=True)
        for part in (_TRIAL_SIZES if not chosen else _ADMITTED_SIZES) if own else ():
            sized: Families = {n: sizes for n, sizes in own.items() if sizes and sizes[part]}
            cases, most = self._recipes.rounds(sized, part), len(own) * (4 if chosen else 1)
            yield stream(cases, share_s=share * _ADMITTED_S, most=most, wave=len(own))

    def _small_streams(self, name: str, problem: Problem, share: float) -> Iterator[_Stream]:
        generators, recipes = problem.generators, self._recipes
        families = {n: e.sizes for n, e in generators.items() if e.sizes or not e.worst}
        stream = partial(_Stream, origin=Origin.SMALL, subtask=name, wave=8)
        share_s, most = share * _SMALL_S, round(share * 1000) + 8
        for part in (slice(3), slice(2, 8), slice(7, _SMALL_UP_TO)) if families else ():
            sized = {n: sizes for n, sizes in families.items() if not sizes or sizes[part]}
            cases = recipes.rounds(self._shuffled(sized), part)
            yield stream(cases, share_s=share_s * 0.28, most=most // 3)
        start = self.random.getrandbits(32)
        tiny = problem.tiny_cases.items() if TINY not in generators else ()
        listed: list[Iterator[Case]] = [
            map(partial(tiny_case, n), spread(each.count, start)) for n, each in tiny
        ]
        if every := problem.every_input:
            listed.append(every_case(every.count, start))
        yield stream(roundrobin(*listed), share_s=share_s * 0.16, most=most // 4)

    def _large_streams(self, name: str, problem: Problem, share: float) -> Iterator[_Stream]:
        generators, recipes = problem.generators, self._recipes
        families = self._shuffled({family: each.sizes for family, each in generators.items()})
        attacks = [family for family in by_threat(generators) if generators[family].worst]
        for family in attacks:
            cases = recipes.rounds({family: families[family]}, slice(-1, None))
            yield _Stream(cases, Origin.ATTACK, name, share * _ATTACKS_S / len(attacks), 6)
        if rest := {n: sizes for n, sizes in families.items() if sizes and n not in attacks}:
            cases = recipes.rounds(rest, slice(-1, None))
            yield _Stream(cases, Origin.LARGEST, name, share * _LARGEST_S, 3 * len(rest), wave=2)
        sizes = span(families)
        ladder = [b for b in bands(sizes) if b[-1] >= sizes[0] + _SMALL_UP_TO] if sizes else []
        for band in ladder:
            cases = recipes.within(self._shuffled(families), band)
            most = 1 + round(share * 200 / len(ladder))
            yield _Stream(cases, Origin.BETWEEN, name, share * _BETWEEN_S / len(ladder), most)

    def _shuffled(self, families: dict[str, range | None]) -> dict[str, range | None]:
        """A subtask's own family adds nothing here, since each subtask is drawn with all."""
        narrow = {f"subtask_{name}" for name in self._problems}
        names = [name for name in families if name not in narrow]
        return {name: families[name] for name in self.random.sample(names, len(names))}

    def _drain(self, label: str, streams_of: "_Streams", deadline: float) -> list[Candidate]:
        share, found = self.effort / len(self._problems), []
        streams = [s for name, p in self._problems.items() for s in streams_of(name, p, share)]
        streams.sort(key=lambda each: each.origin is not Origin.ATTACK)
        while streams:
            owners, tasks = [], []
            for stream in streams:
                for some in chunked(islice(stream.cases, stream.wave), stream.width):
                    owners.append(stream)
                    task = self._task(stream.origin, stream.subtask)
                    tasks.append(replace(task, cases=some, first_tries=stream.first_tries))
            made = self._examine(label, tasks, deadline)
            for stream in streams:
                own = (some for by, some in zip(owners, made, strict=True) if by is stream)
                stream.learn([self.cost_s(each) for some in own for each in some])
            found += self._new(made)
            streams = [each for each in streams if each.wave]
        return found

    def cost_s(self, candidate: Candidate) -> float:
        return 2 * self.run_s(candidate) + len(candidate.input.data) * self._making_byte_s

    def _task(self, origin: Origin, subtask: str) -> Examine:
        bench = self._bench
        return Examine(
            solver=bench.models[subtask],
            original=bench.original,
            schema=bench.schema,
            origin=origin,
            subtask=subtask,
        )

    def _examine(
        self, label: str, tasks: Sequence[Examine], deadline: float
    ) -> list[list[Candidate]]:
        found: list[list[Candidate]] = []
        for outcome in self._bench.run(label, tasks, deadline):
            examined = outcome if isinstance(outcome, Examined) else Examined()
            for fault in examined.faults:
                self.hear_of(fault)
            self.invalid |= examined.invalid
            self.refused += examined.counts.invalid
            found.append(examined.candidates)
        return found

    def hear_of(self, fault: Fault) -> None:
        if not fault.excused:
            raise ModelFails(fault)
        self.excused.append(fault.message)

    def _new(self, made: Sequence[Sequence[Candidate]]) -> list[Candidate]:
        return self.without_repeats([each for own in made for each in own])

    def without_repeats(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those that no call has given before."""
        kept = []
        for each in candidates:
            if (key := content_hash(each.input.data)) not in self._seen:
                self._seen.add(key)
                kept.append(each)
        return kept


_Streams = Callable[[str, Problem, float], Iterator[_Stream]]
