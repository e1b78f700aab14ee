"""Finds out which candidates kill the model's slips and the other solvers."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from pipeline.judging.tasks import Task
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.programs.slips.sites import Slip
from pipeline.programs.source import Source
from pipeline.runs.survey.bench import Bench
from pipeline.runs.survey.exploring import Explorer
from pipeline.search.survey.candidates import Candidate
from pipeline.search.survey.killing import Result, Tried, TrySlip, TrySolver

_MOST_SLIPS = 400
_LIGHT_S, _HEAVY_S = 0.3, 10.0
"""In estimated seconds: for one slip on light inputs, and for all slips on the others."""
_MOST_HEAVY = 12

Target = Slip | Solver


class Kills:
    def __init__(self, bench: Bench, explorer: Explorer, effort: float = 1) -> None:
        self._bench, self._explorer, self._effort = bench, explorer, effort
        self.results = defaultdict[Target, dict[Candidate, Result]](dict)
        """Of every run that was made."""
        self.unbuilt: set[Target] = set()
        self.cpu_s = bench.model.limits.cpu_s
        """The time limit of a slip that is built apart."""

    def killers(self, target: Target) -> list[Candidate]:
        return [each for each, result in self.results[target].items() if result.kills]

    def alive(self, slips: Iterable[Slip]) -> list[Slip]:
        return [each for each in slips if not (each in self.unbuilt or self.killers(each))]

    def slips_in(self, pool: Sequence[Candidate]) -> list[Slip]:
        """Those that change a value on some input, and those of which that is not known."""
        bench = self._bench
        if not bench.schema:
            return []
        if pool and not any(each.probe for each in pool):
            bench.lacks_slips("it does not behave the same once they are built into it")
            return []
        counted = {counter for each in pool if each.probe for counter in each.probe.counts}
        slips = [s for s in bench.schema.slips if s.counter is None or s.counter in counted]
        most = _MOST_SLIPS if self._explorer.start_s < 0.01 else _MOST_SLIPS // 5
        return sorted(Random(0).sample(slips, min(len(slips), most)))

    def is_light(self, candidate: Candidate) -> bool:
        explorer = self._explorer
        return candidate.is_short and explorer.run_s(candidate) < explorer.start_s + 0.01

    def try_light(self, slips: Iterable[Slip], pool: Sequence[Candidate], deadline: float) -> None:
        """Each gets the first of the light inputs on which it changes something."""
        light = list(filter(self.is_light, pool))
        most = 2 + round(self._effort * _LIGHT_S / self._explorer.start_s)
        self.run([(each, self.untried(each, light)[:most]) for each in slips], deadline)

    def try_heavy(self, slips: Sequence[Slip], pool: Sequence[Candidate], deadline: float) -> None:
        """Each gets a few of the others: in turn the first, and where it changes most."""
        heavy = [each for each in pool if not self.is_light(each)]
        lists: dict[Slip, list[Candidate]] = {}
        # One that has passed many light inputs is most likely no mistake at all.
        weights = {s: 1 if s.counter and len(self.results[s]) > 20 else 4 for s in slips}
        for slip, weight in sorted(weights.items(), key=lambda each: -each[1]):
            first = self.untried(slip, heavy)
            most = sorted(first, key=lambda each: -_changes(slip, each))
            order = dict.fromkeys(each for pair in zip(most, first, strict=True) for each in pair)
            left_s, lists[slip] = self._effort * _HEAVY_S * weight / sum(weights.values()), []
            for each in list(order)[:_MOST_HEAVY]:
                if left_s > 0:
                    lists[slip].append(each)
                    left_s -= self._explorer.run_s(each)
        self.run(lists.items(), deadline)

    def try_solvers(
        self, solvers: Iterable[Solver], pool: Sequence[Candidate], deadline: float
    ) -> None:
        """In each subtask where nothing has killed it yet."""
        ordered = sorted(pool, key=lambda each: -math.inf if self.is_light(each) else -each.work)
        lists = []
        for solver in solvers:
            lost = {scope for each in self.killers(solver) for scope in each.scopes}
            for scope in sorted({scope for each in pool for scope in each.scopes} - lost):
                own = (each for each in self.untried(solver, ordered) if scope in each.scopes)
                lists.append((solver, list(own)))
        self.run(lists, deadline)

    def run_whole(self, solvers: Sequence[Solver], tests: Sequence[Candidate]) -> None:
        """Each on every test, afresh. As on a judge, a timeout ends its subtask."""
        while True:
            lists = []
            for solver in solvers:
                results = self.results[solver].items()
                late = (each for each, r in results if r.kills and r.verdict is Verdict.TLE)
                lost = {scope for each in late for scope in each.scopes}
                rest = [c for c in self.untried(solver, tests) if not lost.issuperset(c.scopes)]
                lists += [(solver, rest)] if rest and solver not in self.unbuilt else []
            if not lists:
                return
            self.run(lists, start=Start.FRESH)

    def untried(self, target: Target, pool: Iterable[Candidate]) -> list[Candidate]:
        """Those that might kill it."""
        tried = self.results[target]
        found = (each for each in pool if each not in tried)
        return [each for each in found if isinstance(target, Solver) or _changes(target, each)]

    def run(
        self,
        lists: Iterable[tuple[Target, Sequence[Candidate]]],
        deadline: float = math.inf,
        start: Start = Start.REUSED,
    ) -> None:
        """Each goes through its list up to the first that kills it."""
        lists = [(target, own) for target, own in lists if own and target not in self.unbuilt]
        of_slips = any(isinstance(target, Slip) for target, _ in lists)
        tasks = [self._task(target, own, start) for target, own in lists]
        label = "trying mutants" if of_slips else "trying solutions"
        outcomes = self._bench.run(label, tasks, deadline)
        for (target, own), outcome in zip(lists, outcomes, strict=True):
            if isinstance(outcome, Tried):
                self.results[target].update(zip(own, outcome.results, strict=False))
                if not outcome.results:
                    self.unbuilt.add(target)

    def standing_alone(self, slip: Slip) -> tuple[Solver, Source]:
        """The model with that slip and no other change."""
        bench, source = self._bench, slip.made_in(self._bench.source)
        return bench.solver(replace(bench.submission, source=source), self.cpu_s), source

    def _task(self, target: Target, own: Sequence[Candidate], start: Start) -> Task:
        inputs, bench = [each.input for each in own], self._bench
        if isinstance(target, Solver):
            return TrySolver(solver=target, inputs=inputs, start=start)
        if target.counter is None:
            solver, source = self.standing_alone(target)
            return TrySolver(solver=solver, source=source, inputs=inputs)
        assert bench.schema
        return TrySlip(
            solver=bench.model,
            schema=bench.schema,
            slip=target,
            inputs=inputs,
            steps=max(each.steps for each in own),
            cpu_s=max(each.cpu_s for each in own),
            light=all(map(self.is_light, own)),
        )


def _changes(slip: Slip, candidate: Candidate) -> int:
    """How often it would change a value. Where that is not known, the work stands in."""
    if slip.counter is None:
        return candidate.work
    if not (probe := candidate.probe):
        return 0
    return probe.counts.get(slip.counter, 0)
