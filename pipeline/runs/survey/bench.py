"""A problem, its model and its other solvers, set up with workers and a clock."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace

from pipeline.execution.machine import Machine
from pipeline.judging.building import Build, BuildAhead, Unbuilt
from pipeline.judging.judge import Contents
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.notices import Notice, warning
from pipeline.model.solver import Solver
from pipeline.planning.drafts import draft_now
from pipeline.planning.run_plan import PlannedProblem, RunPlan
from pipeline.problems.definition import Definition
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.program import ProblemProgram
from pipeline.programs.slips.schema import Schema, can_slip
from pipeline.programs.source import Source
from pipeline.programs.submission import Submission
from pipeline.runs.driver import Driver, Monitor
from pipeline.runs.lab import same_text
from pipeline.runs.lifecycle import open_pool
from pipeline.runs.schedule import Queue
from pipeline.search.survey.candidates import WHOLE
from pipeline.search.survey.examining import Instrument, Instrumented
from pipeline.search.survey.running import with_time
from pipeline.triage.expectations import must_pass

_UNSTATED_LIMIT_S = 5.0
_MODEL_FACTOR = 2
"""The model may take this multiple of the time limit, lest noise decide what it can answer."""


@dataclass
class Bench:
    """For every solver but `original`, the problem's reference is the model."""

    plan: RunPlan
    problem: PlannedProblem
    submission: Submission
    source: Source
    driver: Driver
    models: Mapping[str, Solver]
    """The model, on the whole problem and on each of its subtasks."""
    definitions: Mapping[str, Definition]
    """Likewise."""
    original: Solver
    schema: Schema | None = None
    notes: list[Notice] = field(default_factory=list)
    cut: list[str] = field(default_factory=list)
    """The work that the clock has ended."""

    @property
    def model(self) -> Solver:
        return self.models[WHOLE]

    @property
    def second_opinion(self) -> Solver | None:
        """`original`, if its reference is another program than the model."""
        problem, source = self.problem, self.source
        has_one = has_other_reference(problem, source) or other_right_one(problem, source)
        return self.original if has_one else None

    def solver(self, submission: Submission, cpu_s: float) -> Solver:
        solver = self.plan.solver(0, self.problem, submission, cpu_s)
        return replace(solver, problem_hash=self.model.problem_hash, draft=None)

    def run(
        self, label: str, tasks: Sequence[Task], deadline: float = math.inf
    ) -> list[Outcome | None]:
        """In the order of the tasks, with None for any that the deadline came before."""
        queue, outcomes = Queue(tasks), dict[int, Outcome]()

        def keep(task: Task, outcome: Outcome) -> None:
            for each in outcome.evidence:
                raise JudgeError(each.record.message, each.stderr)
            outcomes[id(task)] = outcome

        def is_over() -> bool:
            return time.monotonic() > deadline

        if not is_over():
            self.driver.drain(queue, keep, queue.progress(label, "task"), is_over=is_over)
        if len(outcomes) < len(tasks) and label not in self.cut:
            self.cut.append(label)
        return [outcomes.get(id(task)) for task in tasks]

    def build(self, others: Sequence[Submission]) -> dict[Submission, str]:
        """Gives what is wrong with each of the `others` that cannot be run."""
        built = [each for each in (self.submission, *others) if each.source]
        tasks: list[Task] = [Build(solver=self.solver(each, 1)) for each in built]
        own = self.problem.loaded.definition.programs
        ahead = [BuildAhead(solver=self.model, source=each.source) for each in own]
        first = [Instrument(solver=self.model)] if can_slip(self.source) else []
        outcomes = self.run("building", [*first, *tasks, *ahead])
        unbuilt = {each: each.unreadable or each.unsupported for each in others if not each.source}
        for each, outcome in zip(built, outcomes[len(first) :], strict=False):
            if isinstance(outcome, Unbuilt):
                unbuilt[each] = outcome.detail
        if self.submission in unbuilt:
            raise UserError(f"{self.submission.name} does not build:\n{unbuilt[self.submission]}")
        self.schema = outcomes[0].schema if isinstance(outcomes[0], Instrumented) else None
        if not self.schema:
            why = "they do not build" if first else "it is not in C, C++ or Python"
            self.lacks_slips(why)
        return unbuilt

    def lacks_slips(self, why: str) -> None:
        said = f"no mutants of {self.submission.name} were tried, since {why}"
        self.notes.append(warning("no-mutants", said))


def is_right(submission: Submission) -> bool:
    """Whether it is declared to pass every test, as a package's accepted submissions are."""
    return bool(submission.expectations) and must_pass(submission)


def right_ones(problem: LoadedProblem) -> list[Submission]:
    """Its own. First come those whose mutants are the quickest to run."""

    def rank(submission: Submission) -> int:
        syntax = submission.source.language.syntax if submission.source else ""
        return {"c": 0, "python": 1}.get(syntax, 2)

    return sorted((e for e in problem.submissions if e.source and is_right(e)), key=rank)


def has_other_reference(problem: PlannedProblem, model: Source | None) -> bool:
    opened = problem.opened
    has_one = bool(opened.reference and opened.answers_pass)
    return has_one and not same_text(model, problem.loaded.reference)


def other_right_one(problem: PlannedProblem, model: Source | None) -> ProblemProgram | None:
    """An accepted submission that can stand in for a reference that is the model itself."""
    for each in right_ones(problem.loaded):
        if each.source and not same_text(each.source, model):
            return ProblemProgram(f"the submission {each.name}", each.source)
    return None


def drafted(plan: RunPlan) -> RunPlan:
    """With a format for its one problem, if one is to be drafted."""
    if plan.problems[1:]:
        raise UserError("the folder holds several problems; name the solvers of one")
    if not (material := plan.problems[0].undrafted):
        return plan
    with Machine(plan.isolation) as machine:
        draft = draft_now(material, machine)
    return replace(plan, problems=[plan.drafted(plan.problems[0], draft)])


@contextmanager
def open_bench(plan: RunPlan, model: Submission, monitor: Monitor) -> Iterator[Bench]:
    (problem,), source = plan.problems, model.source
    if source is None:
        raise UserError(f"{model.name}: {model.unreadable or model.unsupported}")
    own = problem.loaded.definition
    if not has_other_reference(problem, source) and (other := other_right_one(problem, source)):
        own = replace(own, reference=other, answers_pass=True)
    reference = ProblemProgram(f"the model {model.name}", source)
    definitions = {WHOLE: (whole := replace(own, reference=reference, answers_pass=True))}
    for each in problem.opened.subtasks if whole.format and not whole.format.subtask else ():
        assert whole.format
        definitions[each.name] = replace(whole, format=replace(whole.format, subtask=each.name))
    solver = plan.solver(0, problem, model, problem.limits.cpu_s or _UNSTATED_LIMIT_S)
    solver = replace(with_time(solver, _MODEL_FACTOR * solver.limits.cpu_s), draft=None)
    solver = replace(solver, problem_hash=own.digest)
    models = {name: replace(solver, problem_hash=each.digest) for name, each in definitions.items()}
    by_digest = {each.digest: each for each in (own, *definitions.values())}
    contents = Contents(by_digest, {**plan.contents.sources, source.digest: source})
    with closing(open_pool(plan, contents)) as pool, monitor.stop_requests() as stop:
        driver = Driver(pool, monitor, stop)
        yield Bench(plan, problem, model, source, driver, models, definitions, solver)
