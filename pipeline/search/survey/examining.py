"""The tasks that make candidates, and that confirm those which are to be kept."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from pipeline.execution.launching.launcher.wire import MESSAGE_BYTES
from pipeline.execution.machine import BuildError
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.judging.trial import Trial
from pipeline.model.cases import VARIANT, Case
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.problems.mutators import mutators_of
from pipeline.problems.parts import PARTIAL, REFUSED, Mutator
from pipeline.problems.problem import Problem
from pipeline.problems.program import CannotStart
from pipeline.problems.references.costs import Budget
from pipeline.problems.references.oracle import QUICK_REFUSAL_S
from pipeline.programs.pypy import off_pypy
from pipeline.programs.slips.schema import STALLED, Probe, Schema, read_report, schema_of
from pipeline.search.sources.refusals import first_try
from pipeline.search.survey.candidates import WHOLE, Candidate, Fault, Origin
from pipeline.search.survey.running import (
    is_plain,
    run_schema,
    run_unchecked,
    verdict_of,
    with_time,
)

GUESSED = "the format is a guess, and a validator may have missed a rule"
_UNPROMISED = "the reference, which refuses some inputs, could not answer it"
_OWN = Origin.SAMPLE, Origin.TEST
_BUILDS = 4
_ERROR_LINE = r"{}:(\d++):\d++: ++(?:error|required from here|note: in expansion of macro)"
_PROBED_STEPS = {True: 2_000_000_000, False: 3_000_000}
"""By whether the schema is compiled. Past this, a probe tells only of the start of a run."""
_OPINION = Budget(1.5, spare_s=1)


@dataclass(slots=True)
class Instrumented(Outcome):
    schema: Schema | None = None


@dataclass(frozen=True, kw_only=True)
class Instrument(Task):
    """A parser knows no types or macros, so the lines that the compiler objects to are spared."""

    def run(self, judge: Judge) -> Outcome:
        source, spared = judge.source(self.solver), set[int]()
        error_line = _ERROR_LINE.format(re.escape(source.entry.rpartition("/")[2]))
        for _ in range(_BUILDS):
            schema = schema_of(source, spared)
            try:
                judge.machine.build(schema.source)
            except BuildError as error:
                if (lines := set(map(int, re.findall(error_line, str(error))))) <= spared:
                    break
                spared |= lines
            else:
                return Instrumented(schema=schema)
        return Instrumented()


@dataclass(slots=True)
class Examined(Outcome):
    candidates: list[Candidate] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Examine(Task):
    """Makes the cases, and a small change to each parent. `solver` is the model."""

    original: Solver
    """The model on the problem that has its own reference."""
    schema: Schema | None
    origin: Origin
    subtask: str = WHOLE
    cases: Sequence[Case] = ()
    parents: Sequence[Input] = ()
    seed: int = 0
    mutators: Callable[[Problem], Sequence[Mutator]] = mutators_of
    family: str = VARIANT
    """Of the changed inputs."""
    first_tries: bool = False
    """A case is left out if its family's first attempt is refused, and not drawn ever plainer."""

    def run(self, judge: Judge) -> Outcome:
        problem, outcome = judge.problem(self.solver), Examined()
        made = [*self._drawn(problem, outcome), *self._changed(problem)]
        made = list({input.data: (case, input) for case, input in made}.values())
        short = all(len(input.data) <= SMALL_BYTES for _, input in made)
        start = Start.REUSED if short and not self._is_own else Start.FRESH
        trials = self._trials(judge, [input for _, input in made], start)
        for (case, input), trial in zip(made, trials, strict=True):
            if fault := _fault_in(problem, input, trial):
                outcome.faults.append(fault)
            elif candidate := self._candidate(judge, case, input, trial):
                candidate.fresh = start is Start.FRESH
                outcome.candidates.append(candidate)
        if self.schema and (found := outcome.candidates):
            probes = self._probes(judge, self.schema, found, max(start, Start.FORKED))
            for candidate, probe in zip(found, probes, strict=True):
                candidate.probe = probe
        return outcome

    @property
    def _is_own(self) -> bool:
        return self.origin in _OWN

    def _drawn(self, problem: Problem, outcome: Outcome) -> Iterator[tuple[Case, Input]]:
        for case in self.cases:
            complaints: list[str] = []
            try:
                if not self.first_tries or first_try(problem, case):
                    yield case, problem.input_of(case, self.files, complaints)
            except InvalidInput as error:
                if case.seed is None:
                    outcome.invalid[case.name] = str(error)
            outcome.counts.invalid += bool(complaints)

    def _changed(self, problem: Problem) -> Iterator[tuple[Case, Input]]:
        from numpy.random import default_rng

        rng, mutators = default_rng(self.seed), self.mutators(problem)
        for parent in self.parents if mutators else ():
            with suppress(InvalidInput, JudgeError):
                mutator = mutators[int(rng.integers(len(mutators)))]
                child = mutator.mutate(parent, rng, self.parents[:8])
                if child and child.data != parent.data:
                    child.family = VARIANT
                    yield (
                        Case(self.family, self.family),
                        problem.validity.admit_change(parent, child),
                    )

    def _trials(self, judge: Judge, inputs: Sequence[Input], start: Start) -> Iterator[Trial]:
        model, source = self.solver, judge.source(self.solver)
        is_light = start and self.origin is Origin.SMALL
        screening = off_pypy(source) if is_light else source
        screened = run_unchecked(judge, model, screening, inputs, start)
        for input, trial in zip(inputs, screened, strict=True):
            if trial.symptom and start:
                yield from run_unchecked(judge, model, source, [input], Start.FRESH)
            else:
                yield trial

    def _candidate(self, judge: Judge, case: Case, input: Input, trial: Trial) -> Candidate | None:
        """None if it lies in no subtask, or the reference refuses it."""
        problem, oracle = judge.problem(self.solver), judge.problem(self.original).oracle
        subtasks = [each for each in problem.subtasks if each.holds(input)]
        doubt = GUESSED if problem.validity.is_guess(input) else ""
        if problem.subtasks and not (subtasks or self._is_own):
            return None
        if oracle.may_refuse and not self._is_own:
            try:
                oracle.answer(input, QUICK_REFUSAL_S)
            except BrokenPromise:
                return None
            except JudgeError:
                doubt = doubt or _UNPROMISED
        branches = problem.measure.branches(input)
        reached = {WHOLE: {**problem.measure.bounds(input), **branches}}
        reached |= {each.name: {**each.bounds(input), **branches} for each in subtasks}
        needs_answer = problem.is_batch and input.answer is None
        assert trial.execution
        return Candidate(
            input=replace(input, answer=trial.output) if needs_answer else input,
            case=case,
            origin=self.origin,
            drawn_in=self.subtask,
            size=problem.size(input),
            doubt=doubt,
            subtasks=tuple(each.name for each in subtasks),
            bounds=tuple((at, b) for at, own in reached.items() for b in own if own[b]),
            output=trial.output if problem.is_batch else b"",
            cpu_s=trial.execution.usage.cpu_s,
        )

    def _probes(
        self, judge: Judge, schema: Schema, found: Sequence[Candidate], start: Start
    ) -> Iterator[Probe | None]:
        """None where the schema, with no slip, does not do as the model does."""
        problem, inputs = judge.problem(self.solver), [each.input for each in found]
        solver = with_time(self.solver, 3 * self.solver.limits.cpu_s)
        header = schema.header(None, _PROBED_STEPS[schema.is_compiled])
        light = self.origin is Origin.SMALL
        trials = run_schema(judge, solver, schema, header, inputs, start, light)
        for input, trial in zip(inputs, trials, strict=True):
            if not (run := trial.execution):
                yield None
                continue
            if is_plain(problem, inputs):
                probe, printed = read_report(run.stdout)
                trial = trial._replace(execution=replace(run, stdout=printed))
            else:
                probe, _ = read_report(run.stderr)
            is_sound = run.status == STALLED or verdict_of(problem, input, trial) is Verdict.AC
            yield probe if is_sound else None


def _fault_in(problem: Problem, input: Input, trial: Trial) -> Fault | None:
    """A test's own answer is checked here. A reference is only asked by `Confirm`."""
    finding, verdict = trial.finding, trial.verdict
    if not trial.symptom and problem.is_batch and input.answer is not None:
        try:
            finding, verdict = problem.check(input, trial.output), Verdict.WA
        except JudgeError as error:
            if not problem.validity.is_guess(input):
                raise
            return Fault(input, f"JE: {error.message}", excused=True)
    if trial.refusal or (trial.execution and trial.execution.status == REFUSED):
        return Fault(input, "it breaks a promise of the statement", excused=True)
    if not finding.reason:
        return None
    return Fault(input, f"{verdict}: {finding.message}", problem.validity.is_guess(input))


@dataclass(slots=True, kw_only=True)
class Confirmed(Outcome):
    fault: Fault | None = None
    answer: bytes | None = None
    cpu_s: float = 0
    agreed: bool = False
    """The reference has answered it too."""


@dataclass(frozen=True, kw_only=True)
class Confirm(Task):
    """Does afresh whatever a short cut did for a candidate, and asks the checker and `original`."""

    candidate: Candidate
    original: Solver | None

    def run(self, judge: Judge) -> Outcome:
        problem, candidate = judge.problem(self.solver), self.candidate
        input, output, cpu_s = candidate.input, candidate.output, candidate.cpu_s
        guessed = problem.validity.is_guess(input)
        try:
            if len(input.data) <= MESSAGE_BYTES:  # No reused validator is given more.
                problem.validity.admit(replace(input, views={}), screens=False)
        except (InvalidInput, JudgeError) as error:
            return Confirmed(fault=Fault(input, str(error), excused=True))
        if not candidate.fresh:
            source = judge.source(self.solver)
            (trial,) = run_unchecked(judge, self.solver, source, [input], Start.FRESH)
            if fault := _fault_in(problem, input, trial):
                return Confirmed(fault=fault._replace(message=f"when run again, {fault.message}"))
            output, cpu_s = trial.output, trial.execution.usage.cpu_s if trial.execution else 0
        if not problem.is_batch:
            return Confirmed(answer=problem.oracle.answer(input), cpu_s=cpu_s)
        unanswered, theirs = replace(input, answer=None), None
        if self.original:
            problem = judge.problem(self.original)
            unanswered.views[problem.measure.size] = candidate.size  # It takes long to read again.
            try:
                theirs = problem.oracle.answer_within(unanswered, _OPINION)
            except JudgeError as error:
                # A reference's own fault is no reason to blame the model, but it does tell against
                # an input that is in doubt.
                is_absent = isinstance(error, CannotStart)
                if isinstance(error, BrokenPromise) or (guessed and not is_absent):
                    return Confirmed(fault=Fault(input, error.message, excused=True))
        answer, others = output, [] if theirs is None else [theirs]
        pairs = [(each, output) for each in (output, *others)]
        if candidate.origin in _OWN and input.answer not in (None, candidate.output):
            # A checker may want more of an answer file than of an output.
            answer = input.answer or b""
            pairs = [(answer, each) for each in (output, *others)]
        for pair in dict.fromkeys(pairs):
            if complaint := _complaint(problem, unanswered, *pair):
                return Confirmed(fault=Fault(input, complaint, guessed))
        return Confirmed(answer=answer, cpu_s=cpu_s, agreed=theirs is not None)


def _complaint(problem: Problem, input: Input, answer: bytes, output: bytes) -> str:
    try:
        finding = problem.checker.check(input, answer, output)
    except JudgeError as error:
        return f"JE: {error.message}"
    return "" if finding.reason in ("", PARTIAL) else f"WA: {finding.message}"
