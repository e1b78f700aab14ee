"""Surveys a problem, and selects a test set from what it has found."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from pipeline.model.solver import Solver
from pipeline.programs.slips.sites import Slip
from pipeline.runs.survey.bench import Bench
from pipeline.runs.survey.changing import grown, thresholds, variants
from pipeline.runs.survey.exploring import Explorer
from pipeline.runs.survey.kills import Kills
from pipeline.search.survey.candidates import Candidate, Origin
from pipeline.search.survey.choosing import Choice, choose
from pipeline.search.survey.examining import Confirm, Confirmed
from pipeline.search.survey.goals import Goal, Need, goals_of

_VARIANT_ROUNDS = 2
_FURTHER_ROUNDS = 3
_REFUSED_SHARE = 0.3
"""Past this, the validator seems to hold a rule that the format lacks."""


@dataclass(frozen=True)
class Clock:
    began: float
    budget_s: float

    def at(self, share: float) -> float:
        return self.began + share * self.budget_s


class Survey:
    """Each step may go on until its share of the clock is gone, so that none starves the next."""

    def __init__(self, bench: Bench, clock: Clock, seed: int, effort: float) -> None:
        self._bench, self._clock = bench, clock
        self.explorer = Explorer(bench, seed, effort)
        self.kills = Kills(bench, self.explorer, effort)
        self.pool: list[Candidate] = []
        self.slips: list[Slip] = []
        self.confirmed: dict[Candidate, Confirmed] = {}
        self._goals: dict[Candidate, list[Goal]] = {}

    def explore(self, tests: Sequence[Candidate]) -> None:
        explorer, clock = self.explorer, self._clock
        pool = explorer.without_repeats(sorted(tests, key=lambda c: c.origin is not Origin.SAMPLE))
        pool += explorer.small(clock.at(0.2))
        if explorer.refused > _REFUSED_SHARE * len(pool):
            pool += explorer.admitted(clock.at(0.3))
            pool += grown(explorer, pool, clock.at(0.36))
        for _ in range(_VARIANT_ROUNDS):
            pool += variants(explorer, pool, clock.at(0.4))
        pool += explorer.large(clock.at(0.68))
        pool += thresholds(explorer, pool, clock.at(0.72))
        if any(each.subtasks for each in pool):
            pool = [each for each in pool if each.subtasks or each.origin is Origin.SAMPLE]
        self.pool, self._goals, self.slips = pool, goals_of(pool), self.kills.slips_in(pool)

    def hunt(self, slips: Sequence[Slip], solvers: Sequence[Solver], most: int) -> None:
        """Those that would be chosen anyway are tried first, so that few are needed besides."""
        kills, clock = self.kills, self._clock
        likely = list(choose(self._goals, most).reasons)
        rich = sorted(self.pool, key=lambda each: -len(each.probe.counts) if each.probe else 0)
        # A sample earns no points, so a solution has to fail on another test.
        likely = [each for each in likely if each.origin is not Origin.SAMPLE]
        order = [c for c in dict.fromkeys([*likely, *rich]) if c.origin is not Origin.SAMPLE]
        kills.try_solvers(solvers, likely, clock.at(0.75))
        kills.try_light(slips, [c for c in self.pool if c.origin is Origin.SAMPLE], clock.at(0.8))
        kills.try_light(kills.alive(slips), order, clock.at(0.8))
        kills.try_heavy(kills.alive(slips), order, clock.at(0.88))
        # The rarest kills came last, and their inputs tend to kill the others too.
        needed = {killer for each in slips for killer in kills.killers(each)} - set(likely)
        extra = [each for each in reversed(order) if each in needed]
        kills.try_light([s for s in slips if needed & {*kills.killers(s)}], extra, clock.at(0.88))
        kills.try_solvers(solvers, order, clock.at(0.92))

    def hunt_further(self, slips: Sequence[Slip], solvers: Sequence[Solver]) -> None:
        """For the survivors. Only inputs that kill are kept, so it matters little when it ends."""
        kills, explorer, deadline = self.kills, self.explorer, self._clock.at(0.92)
        for _ in range(_FURTHER_ROUNDS):
            slips, solvers = kills.alive(slips), [s for s in solvers if not kills.killers(s)]
            if not (slips or solvers) or time.monotonic() > deadline:
                break
            for draw in explorer.small, explorer.large:
                new = draw(deadline)
                new += variants(explorer, new, deadline) if draw == explorer.small else []
                kills.try_solvers([s for s in solvers if not kills.killers(s)], new, deadline)
                kills.try_light(kills.alive(slips), new, deadline)
                kills.try_heavy(kills.alive(slips), new, deadline)
                killers = {*chain(*map(kills.killers, slips), *map(kills.killers, solvers))}
                self._goals |= {each: [] for each in new if each in killers}

    def select(self, solvers: Sequence[Solver], most: int) -> Choice:
        """Every candidate in the choice is `confirmed`."""
        kills = defaultdict[Candidate, list[Goal]](list)
        for slip in self.slips:
            for each in self.kills.killers(slip):
                kills[each].append(Goal(Need.SLIP, slip))
        for solver in solvers:
            for each in self.kills.killers(solver):
                kills[each] += [Goal(Need.SOLUTION, solver.name, at) for at in each.scopes]
        while True:
            choice = choose({c: [*own, *kills[c]] for c, own in self._goals.items()}, most)
            if self.confirm(list(choice.reasons)):
                return choice

    def confirm(self, candidates: Sequence[Candidate]) -> bool:
        """Whether all are sound. One that may be illegal, and is not sound, leaves the pool."""
        bench, new = self._bench, [each for each in candidates if each not in self.confirmed]
        new.sort(key=lambda each: each.work)  # So the reference's time goes where it is of use.
        tasks = [
            Confirm(solver=bench.model, candidate=each, original=bench.second_opinion)
            for each in new
        ]
        for each, outcome in zip(new, bench.run("confirming", tasks), strict=True):
            assert isinstance(outcome, Confirmed)
            if outcome.fault:
                self.explorer.hear_of(outcome.fault)
                self._goals.pop(each, None)
                for results in self.kills.results.values():
                    results.pop(each, None)
            else:
                self.confirmed[each] = outcome
        return all(each in self.confirmed for each in candidates)

    def add_slowest(self, chosen: Sequence[Candidate]) -> bool:
        """Whether an input took the model far longer than any chosen, as its work did not show."""
        slowest = max(self._goals, key=lambda each: each.cpu_s)
        if slowest.cpu_s < 3 * max(each.cpu_s for each in chosen) + 0.2:
            return False
        self._goals[slowest].append(Goal(Need.SLOWEST, "the model's slowest by the clock"))
        return True
