"""What `build` and `audit` share: finding the model, holding it to the reference, and the clock."""

import shlex
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from pipeline.model.errors import Exit, UserError
from pipeline.model.notices import Level, Notice, note, warning
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.run_plan import RunPlan, resolve
from pipeline.problems.parts import AnswerUse
from pipeline.programs.submission import Submission
from pipeline.runs.publish import Published
from pipeline.runs.survey.bench import Bench, drafted, has_other_reference, other_right_one
from pipeline.runs.survey.exploring import ModelFails
from pipeline.runs.survey.selecting import Clock, Survey
from pipeline.search.survey.candidates import Candidate
from pipeline.settings.request import Request, Selection
from pipeline.store.database import Store
from pipeline.store.written import WrittenFiles
from pipeline.triage.timing import derive_limit_s
from pipeline.workflows.start import RunSetup
from pipeline.workflows.stress import stress
from reports.wording import counted, listed, one_line

DEFAULT_S = 60.0
_CHECKING_SHARE = 0.05
_LEAST_SHARE = 0.5
"""Of the time, however long drafting and building have taken."""


@dataclass
class ModelRefused(Exception):
    """With the run that shows it to be wrong, or else the input."""

    message: str
    published: Published | None = None
    input: bytes = b""


def plan_for(request: Request, setup: RunSetup) -> tuple[RunPlan, Submission, list[Submission]]:
    """With the model, which is the first of the request's solvers, and the others."""
    plan = drafted(resolve(request, setup.config, setup.out_folder))
    (planned,) = plan.problems
    finder = SolverFinder(Catalogue(setup.config), planned.loaded, plan.settings.cflags)
    finder.one(request.solvers[0], "there is one model")
    first, *rest = planned.submissions
    return plan, first, rest


def check_model(plan: RunPlan, model: Submission, setup: RunSetup, budget_s: float) -> list[Notice]:
    """A short hunt, as `stress` makes it."""
    (planned,), request = plan.problems, plan.request
    opened = planned.opened
    judges_alone = not opened.is_batch or opened.checker.answer_use is AnswerUse.NEVER
    if not (judges_alone or has_other_reference(planned, model.source)):
        why = f"{planned.name} has no other program that answers its inputs"
        said = warning("unchecked-model", f"{model.name} was taken to be right, since {why}")
        return [] if other_right_one(planned, model.source) else [said]
    published = stress(
        request.problems[0],
        request.solvers[:1],
        setup=replace(setup, seed=request.seed),
        selection=Selection(),
        options=request.options,
        budget_s=max(0.5, _CHECKING_SHARE * budget_s),
    )
    if published.run.exit_code != Exit.OK:
        raise ModelRefused(f"the model {model.name} has to pass `stress` first", published)
    return []


@contextmanager
def refusing(plan: RunPlan, store: Store) -> Iterator[None]:
    """Saves an input on which the model fails."""
    try:
        yield
    except ModelFails as error:
        input, path, files = error.fault.input, store.out / "model-fails.in", WrittenFiles(store)
        files.write({path: input.data})
        model = plan.request.solvers[0]
        words = plan.request.problems[0], model, "--input", str(files.moved.get(path, path))
        again = f"hardcase stress {shlex.join(words)}"
        message = f"the model {model} fails, with {error.fault.message}\nto shrink it: {again}"
        raise ModelRefused(message, input=input.data) from None


def clock_for(began: float, budget_s: float) -> Clock:
    now = time.monotonic()
    return Clock(now, max(began + budget_s - now, _LEAST_SHARE * budget_s))


def time_limit_s(bench: Bench, pool: Sequence[Candidate]) -> float:
    """The problem's own, or what the model's time would give it."""
    limits = bench.problem.limits
    if limits.cpu_s:
        return limits.cpu_s
    if not limits.timing:
        raise UserError(f"{bench.problem.name} states no time limit; set it with --time-limit")
    slowest_s = max(each.cpu_s for each in pool) / bench.plan.multiplier(bench.submission.language)
    return derive_limit_s(limits.timing, slowest_s)


def notes_of(bench: Bench, survey: Survey) -> Iterator[Notice]:
    yield from (each for each in bench.problem.notices if each.level is not Level.ROUTINE)
    yield from bench.notes
    if bench.problem.opened.validity.incomplete:
        yield warning("unvalidated", "a validator cannot be run here; its rules were not checked")
    if excused := survey.explorer.excused:
        inputs = f"{counted(len(excused), 'input')} that may be illegal"
        yield note("left-out", f"left out {inputs}; the first: {one_line(excused[0])}")
    if bench.cut:
        effect = "so the result is weaker, and may differ from run to run; give more --time"
        yield warning("cut-short", f"the time ran out while {listed(bench.cut)}, {effect}")
