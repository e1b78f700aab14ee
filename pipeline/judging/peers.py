"""Runs a solver's peers on the inputs that have no answer, so that each is checked by the others.

One peer is asked at first, and all only if it does not agree. A peer's run is its own case too.
"""

import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby, takewhile

from pipeline.execution.alarm import unhurried
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import SLICE_S
from pipeline.judging.trial import Trial, judge_error
from pipeline.judging.votes import Vote, has_a_vote
from pipeline.model.errors import Unaffordable
from pipeline.model.facts import Start
from pipeline.model.records import NOT_CHECKED, Doubt
from pipeline.model.solver import Solver
from pipeline.model.verdict import DISAGREEMENT, Finding, Verdict
from pipeline.problems.checkers.contrast import serves_as_answer
from pipeline.problems.input import Input
from pipeline.problems.references.costs import HUNT_BUDGET, Budget

_NO_REFERENCE = "the checker needs an answer, and there is no reference"
_PEER_S = 2 * SLICE_S
"""For a batch. A peer that is no slower than the solver gets through all of it."""


class Panel:
    """What one worker knows of the peers of one problem."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._longest_bytes: dict[int, int] = {}
        """A peer that has failed is asked first only about inputs half as long."""
        self._checker_needs_answer = False

    def compare(
        self, solver: Solver, inputs: Sequence[Input], trials: Iterable[Trial], start: Start
    ) -> Iterator[Trial]:
        """At least the first of the solver's `trials`, which are yet to be run on `inputs`."""
        self._prepare(solver, inputs)
        for votes, group in groupby(map(partial(self._as_voter, solver), trials), has_a_vote):
            if not votes:
                yield from group
                continue
            left, deadline = deque(group), time.monotonic() + _PEER_S
            while left:
                for trial in self._ask_a_peer(solver, list(left), start, deadline):
                    yield trial
                    if trial.input is not left.popleft().input:
                        return  # What made the rest may have spoilt them.
                if left and time.monotonic() > deadline:
                    return

    def screen(self, solver: Solver, inputs: Sequence[Input], within_s: float) -> Iterator[Trial]:
        """For shrinking: asks every peer about at least the first input, answered or not."""
        self._prepare(solver, inputs)
        voters, columns = (solver, *solver.peers), []
        for each in voters:
            trials = self._judge.run(each, inputs, Start.REUSED, within_s, sought="")
            columns.append([self._as_voter(each, trial) for trial in trials])
            inputs = inputs[: len(columns[-1])]
        for row in zip(*columns, strict=False):
            voting = {v: trial for v, trial in zip(voters, row, strict=True) if has_a_vote(trial)}
            is_wrong = any(trial.verdict is Verdict.WA for trial in row)
            suspect = is_wrong or Vote(self._judge, voting).is_split
            yield self.hear(solver, row[0].input) if suspect else row[0]

    @unhurried()
    def hear(
        self,
        solver: Solver,
        input: Input,
        budget: Budget = HUNT_BUDGET,
        failed: Mapping[Solver, Trial] = {},
    ) -> Trial:
        """Runs the solver and its peers fresh, apart from those that have just `failed`."""
        problem = self._judge.problem(solver)
        try:
            input = problem.afresh(input)
        except Exception as error:
            return judge_error(error, input)
        trials = dict(failed)
        for each in (solver, *solver.peers):
            if each is solver or (each not in failed and each.takes(problem.size(input))):
                trials[each] = self._as_voter(each, self._judge.run_one(each, input, budget))
        voting = {each: trial for each, trial in trials.items() if has_a_vote(trial)}
        return _of(solver, trials | Vote(self._judge, voting).verdicts())

    def _ask_a_peer(
        self, solver: Solver, own: Sequence[Trial], start: Start, deadline: float
    ) -> Iterator[Trial]:
        peer = next((each for each in solver.peers if self._is_asked(each, own[0].input)), None)
        if peer is None:
            yield own[0]
            return
        inputs = list(takewhile(partial(self._is_asked, peer), (each.input for each in own)))
        trials = self._judge.run(peer, inputs, start, max(0, deadline - time.monotonic()))
        for mine, theirs in zip(own, trials, strict=False):
            if has_a_vote(theirs) and theirs.input is mine.input:
                vote = Vote(self._judge, {solver: mine, peer: theirs})
                if not vote.is_split:
                    yield _of(solver, vote.verdicts())
                    continue
            heard = self.hear(solver, mine.input, failed={peer: theirs} if theirs.symptom else {})
            for each, trial in heard.peers:
                if trial.symptom and trial.finding.reason != DISAGREEMENT:
                    self._longest_bytes[each.id] = len(trial.input.data) // 2
            yield heard
            return

    def _is_asked(self, peer: Solver, input: Input) -> bool:
        is_short = len(input.data) <= self._longest_bytes.get(peer.id, math.inf)
        return is_short and peer.takes(self._judge.problem(peer).size(input))

    def _prepare(self, solver: Solver, inputs: Sequence[Input]) -> None:
        for input in inputs if self._checker_needs_answer else ():
            if input.answer is None:
                self._judge.problem(solver).oracle.adopt(input, Unaffordable(_NO_REFERENCE))

    def _as_voter(self, solver: Solver, trial: Trial) -> Trial:
        """Sees that an input which has no answer for one solver gets none for the next.

        A checker that fails for want of an answer is no fault here, since a peer can give one.
        """
        problem, input = self._judge.problem(solver), trial.input
        is_bare = problem.reference is None and input.answer is None
        checker_failed = trial.verdict is Verdict.JE and trial.execution and is_bare
        if checker_failed and serves_as_answer(problem.checker, input, trial.output):
            self._checker_needs_answer = True
            finding = Finding(message=NOT_CHECKED + _NO_REFERENCE)
            trial = Trial(Verdict.AC, finding, input, trial.execution, Doubt.UNCHECKED)
        if has_a_vote(trial):
            why = trial.finding.message.removeprefix(NOT_CHECKED)
            problem.oracle.adopt(input, Unaffordable(why))
        return trial


def panel_for(judge: Judge, solver: Solver) -> Panel:
    return _panel(judge, solver.problem_hash)


@lru_cache(maxsize=64)
def _panel(judge: Judge, problem_hash: str) -> Panel:
    return Panel(judge)


def _of(solver: Solver, trials: Mapping[Solver, Trial]) -> Trial:
    peers = tuple((each, trial) for each, trial in trials.items() if each is not solver)
    return trials[solver]._replace(peers=peers)
