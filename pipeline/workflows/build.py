"""Writes a test set for a problem, from its model solution."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pipeline.execution.machine import Machine
from pipeline.layouts.writing import Destination, Form, Result, Solution, Test, TestSet
from pipeline.model.errors import UserError
from pipeline.model.notices import Notice, note, warning
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.programs.submission import Submission
from pipeline.runs.survey.bench import Bench, is_right, open_bench
from pipeline.runs.survey.kills import Kills
from pipeline.runs.survey.selecting import Survey
from pipeline.search.survey.candidates import WHOLE, Candidate, Origin
from pipeline.search.survey.choosing import Choice
from pipeline.search.survey.goals import Goal, Need
from pipeline.settings.request import ProblemOptions, Selection
from pipeline.store.database import open_store
from pipeline.store.written import WrittenFiles
from pipeline.workflows import surveying
from pipeline.workflows.start import RunSetup
from reports.wording import counted, listed

USUAL_TESTS = 50
_PURPOSES = {
    Origin.SAMPLE: "a sample",
    Origin.TEST: "one of the problem's tests",
    Origin.SMALL: "a small one, for variety",
    Origin.BETWEEN: "a middling one, for variety",
}


class Row(NamedTuple):
    name: str
    path: str
    size: int
    subtasks: Sequence[str]
    why: Sequence[str]
    kills: Mapping[str, Verdict]
    """By the name of the solution."""
    mutants: int
    """Those that it was seen to kill. It may kill more."""
    doubt: str


@dataclass(frozen=True)
class Built:
    rows: Sequence[Row]
    mutants_killed: int
    mutants_tried: int
    checked: int
    """The tests that the reference has answered too."""
    survivors: Sequence[str]
    cpu_s: float
    notes: Sequence[Notice]


def build(
    problem: str,
    model: str,
    wrong: Sequence[str],
    *,
    folder: Path,
    setup: RunSetup,
    options: ProblemOptions,
    form: Form = "tests",
    most: int = USUAL_TESTS,
    budget_s: float = surveying.DEFAULT_S,
) -> Built:
    """Raises `ModelRefused` if the model is not right."""
    began = time.monotonic()
    selection, setup = Selection(hunt_s=budget_s), replace(setup, seed=setup.seed or 0)
    options = _with_answers(problem, model, setup, options)
    request = setup.request("build", [problem], [model, *wrong], selection, options)
    plan, submission, others = surveying.plan_for(request, setup)
    (planned,) = plan.problems
    if not (planned.opened.generators or planned.loaded.tests):
        raise UserError(f"{planned.name} has no format.txt, generator or test to make inputs from")
    with open_store(setup.out_folder, create=True) as store, Machine(plan.isolation) as machine:
        opened = planned.loaded.definition.open(machine)
        destination = Destination(folder, form, planned.loaded, opened, WrittenFiles(store))
        destination.check()
        notes = surveying.check_model(plan, submission, setup, budget_s)
        with (
            surveying.refusing(plan, store),
            open_bench(plan, submission, setup.monitor) as bench,
        ):
            for each, why in bench.build(others).items():
                raise UserError(f"{each.name} cannot be run:\n{why}")
            effort = max(0.1, most / USUAL_TESTS)
            survey = Survey(bench, surveying.clock_for(began, budget_s), plan.request.seed, effort)
            tests, built = _build(bench, survey, others, most)
        written = destination.write(tests)
    rows = [row._replace(path=str(folder / written.inputs[row.name])) for row in built.rows]
    return replace(built, rows=rows, cpu_s=written.cpu_s, notes=[*notes, *built.notes])


def _with_answers(
    problem: str, model: str, setup: RunSetup, options: ProblemOptions
) -> ProblemOptions:
    """A folder is refused if nothing could answer its inputs, which here the model does."""
    try:
        Catalogue(setup.config).load(problem, options, setup.flags.cflags)
    except UserError:
        if not options.ref and Path(model).is_file():
            return replace(options, ref=model)
    return options


def _build(
    bench: Bench, survey: Survey, others: Sequence[Submission], most: int
) -> tuple[TestSet, Built]:
    survey.explore(survey.explorer.own_tests())
    for name, cause in survey.explorer.invalid.items():
        raise UserError(f"{bench.problem.files.origins[name]}: {cause}")
    if not survey.pool:
        cause = "".join(f" ({each})" for each in survey.explorer.excused[:1])
        cause = " in the time; give more --time" if bench.cut else cause
        raise UserError(f"no valid input of {bench.problem.name} could be made{cause}")
    survey.kills.cpu_s = cpu_s = surveying.time_limit_s(bench, survey.pool)
    solvers = {bench.solver(each, cpu_s): each for each in others}
    wrong = [s for s, each in solvers.items() if not is_right(each)]
    survey.hunt(survey.slips, wrong, most)
    survey.hunt_further([], wrong)
    choice = survey.select(wrong, most)
    if survey.add_slowest(list(choice.reasons)):
        choice = survey.select(wrong, most)
    chosen = sorted(choice.reasons, key=_place)
    final = Kills(bench, survey.explorer)
    final.run_whole(list(solvers), chosen)
    names = dict(zip(chosen, _names(chosen), strict=True))
    slips = Counter(each for slip in survey.slips for each in survey.kills.killers(slip))
    rows, tests, of_model = [], [], {}
    for each, name in names.items():
        killed = (solver for solver in solvers if each in final.killers(solver))
        kills = {solver.name: final.results[solver][each].verdict for solver in killed}
        why, confirmed = _why(each, choice.reasons[each]), survey.confirmed[each]
        rows.append(Row(name, "", each.size, each.subtasks, why, kills, slips[each], each.doubt))
        data, is_sample = each.input.data, each.origin is Origin.SAMPLE
        tests.append(Test(name, data, confirmed.answer, is_sample, each.subtasks, "; ".join(why)))
        of_model[name] = Result(Verdict.AC, confirmed.cpu_s)
    solutions = [_solution(each, final, solver, names) for solver, each in solvers.items()]
    limits = bench.solver(bench.submission, cpu_s).limits
    model = Solution(bench.submission.name, bench.source, of_model)
    dead = [each for each in survey.slips if names.keys() & survey.kills.killers(each)]
    tried = [each for each in survey.slips if survey.kills.results[each]]
    checked = sum(survey.confirmed[each].agreed for each in chosen)
    survivors = [each.name for each in wrong if not final.killers(each)]
    notes = [*surveying.notes_of(bench, survey), *_shortcomings(bench, choice, limits.cpu_s)]
    built = Built(rows, len(dead), len(tried), checked, survivors, cpu_s, notes)
    return TestSet(tests, model, solutions, limits), built


def _solution(
    submission: Submission, kills: Kills, solver: Solver, names: Mapping[Candidate, str]
) -> Solution:
    assert submission.source
    results = {names[c]: Result(r.verdict, r.cpu_s) for c, r in kills.results[solver].items()}
    return Solution(submission.name, submission.source, results)


def _place(candidate: Candidate) -> tuple[int, int, int]:
    """The samples keep their order, and the others go from small to large."""
    if candidate.origin is Origin.SAMPLE:
        return 0, 0, 0
    return 1, candidate.size, len(candidate.input.data)


def _names(chosen: Sequence[Candidate]) -> Iterator[str]:
    for number, each in enumerate(chosen, 1):
        family = each.case.family.replace("_", "-")
        words = {
            Origin.SAMPLE: "sample",
            Origin.TEST: each.case.name.rpartition("/")[2],
            Origin.LARGEST: f"max-{family}",
            Origin.ATTACK: f"max-{family}",
        }.get(each.origin, f"{family}-{each.size}")
        yield f"{number:0{max(2, len(str(len(chosen))))}}-{words}"


def _why(candidate: Candidate, goals: Sequence[Goal]) -> list[str]:
    said = list(dict.fromkeys(_words(each) for each in sorted(goals, key=lambda each: each.need)))
    return said or [_PURPOSES.get(candidate.origin, "a large one, for variety")]


def _words(goal: Goal) -> str:
    words = {
        Need.SAMPLE: "a sample",
        Need.SOLUTION: f"kills {goal.what}",
        Need.SLIP: "kills mutants",
        Need.ATTACK: f"the attack {goal.what}",
    }.get(goal.need, str(goal.what))
    return f"{words} in {goal.subtask}" if goal.subtask else words


def _shortcomings(bench: Bench, choice: Choice, cpu_s: float) -> Iterator[Notice]:
    chosen, problem = choice.reasons, bench.problem.opened
    if unmet := list(dict.fromkeys(map(_words, sorted(choice.unmet, key=lambda g: g.need)))):
        yield warning("too-few-tests", f"--max left no room for: {listed(unmet)}")
    for doubt, count in Counter(each.doubt for each in chosen if each.doubt).items():
        yield warning("guessed", f"{counted(count, 'test')} marked ? may be illegal: {doubt}")
    for each in problem.subtasks if len(bench.models) > 1 else ():
        if not any(each.name in c.subtasks for c in chosen if c.origin is not Origin.SAMPLE):
            yield warning("empty-subtask", f"the subtask {each.name} has no test")
    reached = {bound for each in chosen for at, bound in each.bounds if at == WHOLE}
    stated = problem.measure.bounds(min(chosen, key=lambda each: each.work).input)
    if missed := [each for each in stated if each not in reached and each not in unmet]:
        yield note("bounds", f"no input was found that has {listed(missed)}")
    if not problem.measure.bounded:
        yield warning("no-format", "with no format.txt, the set has no bounds or attacks to go by")
    if (slowest_s := max(each.cpu_s for each in chosen)) > cpu_s:
        yield warning("slow-model", f"the model takes {slowest_s:.2f} s, over the time limit")
