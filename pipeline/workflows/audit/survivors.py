"""Finds the model's slips, and the other programs, that pass every test and are wrong."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from more_itertools import chunked

from pipeline.model.facts import Start
from pipeline.model.notices import note
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.programs.slips.sites import Slip
from pipeline.programs.source import Source
from pipeline.programs.submission import Submission
from pipeline.runs.survey.bench import Bench
from pipeline.runs.survey.kills import Kills, Target
from pipeline.runs.survey.selecting import Survey
from pipeline.search.survey.candidates import Candidate
from pipeline.search.survey.examining import GUESSED
from pipeline.search.survey.killing import Show, Shown, Tried, TrySolver
from reports.audit import Change, Hole
from reports.wording import counted, one_line

_LIKELY_TESTS = 50
_SHRINK_SHARE = 0.03


class Survivors:
    def __init__(
        self, bench: Bench, survey: Survey, tests: Sequence[Candidate], others: Sequence[Submission]
    ) -> None:
        self._bench, self._survey, self._kills = bench, survey, survey.kills
        self._tests = sorted(tests, key=lambda each: each.work)
        self._others = {bench.solver(each, survey.kills.cpu_s): each for each in others}

    def holes(self, deadline: float, budget_s: float) -> Iterator[Hole]:
        """The first few are confirmed even after the deadline, and so are all the programs."""
        suspects, slots = self._suspects(), self._bench.driver.pool.slots
        for place, some in enumerate(chunked(suspects, 2 * slots)):
            if place and time.monotonic() > deadline and isinstance(some[0], Slip):
                left = counted(len(suspects) - 2 * slots * place, "more mutant")
                said = f"{left} may pass every test and be wrong; give more --time to see"
                self._bench.notes.append(note("unconfirmed", said))
                return
            yield from self._confirmed(some, _SHRINK_SHARE * budget_s)

    def _suspects(self) -> list[Target]:
        """Those that an input kills, and that no test was seen to. The heavy tests come last, since
        most slips that pass the light ones are no mistakes."""
        survey, kills, tests = self._survey, self._kills, self._tests
        light = list(filter(kills.is_light, tests))
        kills.run([(each, tests) for each in self._others])
        kills.run([(each, kills.untried(each, light)) for each in survey.slips])
        solvers = [s for s in self._others if _passes(kills, s, tests)]
        slips = kills.alive(survey.slips)
        survey.hunt(slips, solvers, _LIKELY_TESTS)
        cut = list(self._bench.cut)
        survey.hunt_further(slips, solvers)
        self._bench.cut = cut  # Harmless slips always survive, so this may well use all its time.
        slips = [each for each in slips if kills.killers(each) and self._escapes(each)]
        kills.run([(each, kills.untried(each, tests)) for each in slips if each.counter])
        turns, seen = {}, Counter[int]()
        for each in filter(self._escapes, slips):  # One of each line before a second of any.
            turns[each] = seen[each.line]
            seen[each.line] += 1
        return [*filter(kills.killers, solvers), *sorted(turns, key=turns.__getitem__)]

    def _escapes(self, slip: Slip) -> bool:
        return not set(self._kills.killers(slip)).intersection(self._tests)

    def _confirmed(self, targets: Sequence[Target], shrink_s: float) -> Iterator[Hole]:
        """A slip is now built alone, as any solver is, and has to pass each test so."""
        bench, kills = self._bench, self._kills
        inputs = [each.input for each in self._tests]
        self._survey.confirm([killer for each in targets for killer in kills.killers(each)])
        built = {each: self._program(each) for each in targets if kills.killers(each)}
        slips = [each for each in built if isinstance(each, Slip)]
        tasks = [
            TrySolver(
                solver=built[each][0], source=built[each][1], inputs=inputs, start=Start.FRESH
            )
            for each in slips
        ]
        for slip, tried in zip(slips, bench.run("running the tests", tasks), strict=True):
            assert isinstance(tried, Tried)
            if sum(each.verdict is Verdict.AC for each in tried.results) < len(inputs):
                del built[slip]
        killers = {each: min(kills.killers(each), key=lambda c: c.work) for each in built}
        shows = [
            Show(
                solver=solver,
                source=source,
                original=bench.second_opinion,
                case=killers[target].case,
                input=killers[target].input,
                budget_s=shrink_s,
            )
            for target, (solver, source) in built.items()
        ]
        for target, shown in zip(built, bench.run("shrinking", shows), strict=True):
            assert isinstance(shown, Shown)
            if trial := shown.trial:
                fails = f"{trial.verdict}: {one_line(trial.finding.message, 160)}"
                doubt = GUESSED if shown.guessed else killers[target].doubt
                texts = trial.input.data, trial.input.answer, trial.output
                hole = Hole("solver", "", None, *texts, doubt=doubt)
                yield self._described(hole, target, fails)

    def _program(self, target: Target) -> tuple[Solver, Source]:
        if isinstance(target, Slip):
            return self._kills.standing_alone(target)
        source = self._others[target].source
        assert source
        return target, source

    def _described(self, hole: Hole, target: Target, fails: str) -> Hole:
        if isinstance(target, Solver):
            return replace(hole, text=f"{target.name} gets {fails}")
        source = self._bench.source
        change = Change(source.entry, target.line, *target.lines(source))
        text = f"{target.kind} on line {target.line} of {source.entry} gets {fails}"
        return replace(hole, kind="mutant", text=text, change=change)


def _passes(kills: Kills, solver: Solver, tests: Sequence[Candidate]) -> bool:
    results = kills.results[solver]
    return all(each in results and results[each].verdict is Verdict.AC for each in tests)
