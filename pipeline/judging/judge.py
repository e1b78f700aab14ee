"""A worker's one job: run a solver on inputs, and say how it did.

Short cuts only screen. A failure leaves here once its input, its answer and its run have each come
from a fresh process, and `Judge._confirm` is the one place that sees to that.
"""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from pipeline.execution.alarm import unhurried
from pipeline.execution.counting.builds import CountingBuilds
from pipeline.execution.machine import Machine
from pipeline.execution.sanitizer import SanitizerBuilds
from pipeline.judging.objections import unless_objected
from pipeline.judging.protocols import PROTOCOLS
from pipeline.judging.protocols.setup import Setup
from pipeline.judging.trial import Trial, judge_error, passed_over, passing_over
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.records import NOT_CHECKED, Doubt
from pipeline.model.solver import Solver
from pipeline.model.students import ShownGroups
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems.definition import Definition
from pipeline.problems.input import SMALL_BYTES, Input, Provenance
from pipeline.problems.problem import AnswerFile, Problem
from pipeline.problems.references.costs import HUNT_BUDGET, Budget
from pipeline.programs.source import Source

log = logging.getLogger(__name__)

_FRESH_TRIES = 3
_REMEMBERED_BYTES = 64 << 20
_ENDED_CLEANLY = (Verdict.AC, Verdict.WA, Verdict.JE)


@dataclass(frozen=True, slots=True)
class Contents:
    """The problems and programs of a run, by content hash. Sent to each worker once."""

    definitions: Mapping[str, Definition]
    sources: Mapping[str, Source]
    shown: ShownGroups | None = None
    """None unless the run has pages for students."""
    answer_files: Mapping[str, Mapping[str, AnswerFile]] = field(default_factory=dict)
    """For each problem, by the name of the test."""


class Judge:
    """Holds one worker's open problems and launchers."""

    def __init__(self, contents: Contents, machine: Machine) -> None:
        self.contents = contents
        self.machine = machine
        self.sanitizer_builds = SanitizerBuilds(machine)
        self.counting_builds = CountingBuilds(machine)
        self._problems: dict[tuple[str, bool], Problem] = {}
        self._remembered: dict[tuple[str, Case], Input] = {}
        self._room_bytes = _REMEMBERED_BYTES
        self._always_fresh: set[str] = set()
        self._longest_fresh: dict[int, int] = {}

    def problem(self, solver: Solver) -> Problem:
        digest = solver.problem_hash
        if (key := (digest, solver.draft is not None)) not in self._problems:
            definition = self.contents.definitions[digest]
            problem = replace(definition, format=solver.draft or definition.format).open(
                self.machine
            )
            files = self.contents.answer_files.get(digest, {})
            self._problems[key] = replace(problem, answer_files=files)
        return self._problems[key]

    def source(self, solver: Solver) -> Source:
        return self.contents.sources[solver.source_hash]

    def add(self, source: Source) -> None:
        """A program that was made after the workers had started."""
        sources = {**self.contents.sources, source.digest: source}
        self.contents = replace(self.contents, sources=sources)

    def setup(self, solver: Solver) -> Setup:
        """For one fresh run."""
        return Setup(self.machine, self.problem(solver), solver, self.source(solver))

    def remembered_input(
        self, solver: Solver, case: Case, files: Mapping[str, bytes], complaints: list[str]
    ) -> Input:
        """Spares the next solver the generator, the validators and the reference."""
        key = solver.problem_hash, case
        if key in self._remembered:
            return self._remembered[key]
        input = self.problem(solver).input_of(case, files, complaints)
        answer_bytes = len(input.answer or b"")
        if self._room_bytes > len(input.data) + answer_bytes:
            self._remembered[key] = input
            self._room_bytes -= 2 * len(input.data) + answer_bytes + 1024
        return input

    def run_one(self, solver: Solver, input: Input, budget: Budget = HUNT_BUDGET) -> Trial:
        return next(self.run(solver, [input], budget=budget))

    def run(
        self,
        solver: Solver,
        inputs: Sequence[Input],
        start: Start = Start.FRESH,
        within_s: float = 0,
        budget: Budget = HUNT_BUDGET,
        sought: str | None = None,
    ) -> Iterator[Trial]:
        """Judges at least the first of `inputs`. No program gets a quicker start than `start`.

        If only one symptom is `sought`, no other is confirmed. A trial whose input is not the one
        that was given is the last, since what made that one may have spoilt the rest.
        """
        trials = self._screen(solver, inputs, start, within_s, budget)
        if solver.objector:
            ask = partial(self.run, solver.objector, start=Start.REUSED, budget=budget, sought="")
            trials = unless_objected(self.problem(solver), list(trials), ask)
        for screened in trials:
            if screened.verdict is Verdict.AC or sought not in (None, screened.symptom):
                yield screened
                continue
            with unhurried():
                trial = self._confirm(solver, screened, budget)
            yield trial
            if trial.input is not screened.input:
                return

    def _confirm(self, solver: Solver, screened: Trial, budget: Budget) -> Trial:
        problem, trial = self.problem(solver), screened
        try:
            input = problem.afresh(screened.input)
            same = input is screened.input and problem.oracle.confirm(input)
            if refusal := problem.oracle.refusal(input, budget, insists=True) if same else "":
                return passed_over(input, refusal)
        except Exception as error:
            return judge_error(error, screened.input)
        if not same:
            trial = self._fresh(solver, input, budget)
        elif screened.start is not Start.FRESH and screened.verdict is not Verdict.JE:
            trial = self._repeat(solver, screened, budget)
        if trial.verdict is not Verdict.AC and _may_be_pasted(input):
            from pipeline.judging.pasted_tests import with_lookalikes_named

            trial = with_lookalikes_named(
                problem, trial, lambda plain: self._fresh(solver, plain, budget)
            )
        if trial.verdict in (Verdict.AC, Verdict.JE):
            return trial
        return trial.held_against(solver, lambda then: self._fresh(then, input, budget))

    def _repeat(self, solver: Solver, screened: Trial, budget: Budget) -> Trial:
        for attempt in range(_FRESH_TRIES):
            trial = self._fresh(solver, screened.input, budget)
            if screened.start is Start.REUSED and _seen(trial) != _seen(screened):
                self.machine.stop_reusing(self.source(solver))
            if trial.verdict is not Verdict.AC:
                return trial._replace(doubt=trial.doubt or Doubt.FLAKY) if attempt else trial
        # It fails at random, or the short cut misled it. Only fresh processes can tell which.
        log.info("%s failed when %s, and passed fresh", solver.name, screened.start.name.lower())
        self._always_fresh.add(solver.source_hash)
        return trial

    def _fresh(self, solver: Solver, input: Input, budget: Budget) -> Trial:
        return next(self._screen(solver, [input], Start.FRESH, 0, budget))

    def _screen(
        self, solver: Solver, inputs: Sequence[Input], start: Start, within_s: float, budget: Budget
    ) -> Iterator[Trial]:
        """A reference that is known to refuse inputs goes first, whatever the checker needs."""
        try:
            problem = self.problem(solver)
            refusals = problem.oracle.may_refuse and _refusals(
                problem, inputs, start, within_s, budget
            )
        except Exception as error:
            yield judge_error(error, inputs[0])
            return
        run = partial(self._trials, solver, start=start, within_s=within_s, budget=budget)
        yield from passing_over(inputs, refusals, run) if refusals else run(inputs)

    def _trials(
        self, solver: Solver, inputs: Sequence[Input], start: Start, within_s: float, budget: Budget
    ) -> Iterator[Trial]:
        judged = 0
        try:
            problem = self.problem(solver)
            screens = start is Start.REUSED
            if problem.needs_answer and screens:
                problem.oracle.screen(inputs)
            inputs, start = self._alike(solver, inputs, start)
            unanswered: dict[Input, str] = {}
            if problem.needs_answer:
                inputs, unanswered = _answered(problem, inputs, within_s, budget)
            source = self.source(solver)
            setup = Setup(
                self.machine, problem, solver, source, start, within_s, unanswered, screens
            )
            for trial in PROTOCOLS[problem.protocol.name](setup, inputs):
                if trial.verdict is Verdict.AC and (why := unanswered.get(trial.input)):
                    finding = Finding(message=NOT_CHECKED + why)
                    trial = trial._replace(finding=finding, doubt=Doubt.UNCHECKED)
                elif trial.verdict not in _ENDED_CLEANLY:
                    _rule_out_the_case(problem, trial.input, budget)
                yield trial
                judged += 1
        except Exception as error:
            yield judge_error(error, inputs[judged])

    def _alike(
        self, solver: Solver, inputs: Sequence[Input], wanted: Start
    ) -> tuple[Sequence[Input], Start]:
        """The first inputs that can all begin in one way, and that way."""
        source = self.source(solver)
        wanted = min(wanted, source.language.quickest_start(of_solver=True))
        start = self.machine.possible_start(source, wanted)
        if start is Start.FRESH or solver.source_hash in self._always_fresh:
            return inputs, Start.FRESH
        # A short cut hides the cost and the faults of starting up, so the first input gets a fresh
        # process, and so does one that is twice as long as the last that got one.
        seen_bytes = self._longest_fresh.get(solver.id, -1)
        if smaller := list(takewhile(lambda each: len(each.data) <= seen_bytes, inputs)):
            return smaller, start
        self._longest_fresh[solver.id] = min(2 * len(inputs[0].data), SMALL_BYTES)
        return inputs[:1], Start.FRESH


def _refusals(
    problem: Problem, inputs: Sequence[Input], start: Start, within_s: float, budget: Budget
) -> list[str]:
    """For as many of the first inputs as there is time for, why the reference refuses each."""
    deadline, refusals = time.monotonic() + within_s, []
    if start is Start.REUSED:
        problem.oracle.screen(inputs)
    for input in inputs:
        refusals.append(problem.refusal(input, budget))
        if time.monotonic() > deadline:
            break
    return refusals


def _answered(
    problem: Problem, inputs: Sequence[Input], within_s: float, budget: Budget
) -> tuple[Sequence[Input], dict[Input, str]]:
    """As many as there is time to make answers for, and the reason for each that gets none."""
    deadline, unanswered = time.monotonic() + within_s, dict[Input, str]()
    for place, input in enumerate(inputs):
        if place and time.monotonic() > deadline and problem.oracle.is_unanswered(input):
            return inputs[:place], unanswered
        try:
            if why := problem.oracle.obtain(input, budget):
                unanswered[input] = why
        except JudgeError:
            if place:
                return inputs[:place], unanswered  # Cases are reported in order, so this one waits.
            raise
    return inputs, unanswered


def _rule_out_the_case(problem: Problem, input: Input, budget: Budget) -> None:
    """Raises `JudgeError` if the reference crashes too, or is wrong on an input that is a guess."""
    if not problem.needs_answer:
        problem.oracle.obtain(input, budget)
    is_answered = problem.is_batch and not problem.oracle.is_unanswered(input)
    if is_answered and problem.validity.is_guess(input):
        problem.check_reference(input)


def _may_be_pasted(input: Input) -> bool:
    is_ascii = input.data.isascii() and (input.answer or b"").isascii()
    return input.provenance is Provenance.SAVED and not is_ascii


def _seen(trial: Trial) -> tuple[Verdict, bytes | None]:
    return trial.verdict, trial.execution.stdout if trial.execution else None
