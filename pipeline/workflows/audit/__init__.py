"""Looks for holes in the tests that a problem already has."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.files.cache import cache_folder
from pipeline.files.text import clean, read_file
from pipeline.model.cases import content_hash
from pipeline.model.errors import InvalidInput, UserError
from pipeline.model.notices import Notice, note
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.chosen_tests import chosen_tests
from pipeline.problems.builtin import REFERENCE
from pipeline.problems.checkers.comparing import ComparingChecker
from pipeline.problems.input import Input
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import Problem
from pipeline.problems.testsets.case_files import CaseFile
from pipeline.runs.survey.bench import open_bench, right_ones
from pipeline.runs.survey.selecting import Clock, Survey
from pipeline.search.survey.candidates import WHOLE, Candidate
from pipeline.settings.request import ProblemOptions, Request, Selection
from pipeline.store.database import Store, open_store
from pipeline.store.written import WrittenFiles
from pipeline.workflows import surveying
from pipeline.workflows.audit.spoiling import checker_holes, validator_holes
from pipeline.workflows.audit.survivors import Survivors
from pipeline.workflows.cases import open_problem
from pipeline.workflows.start import RunSetup
from reports.audit import Audit, Hole, audit_html
from reports.wording import counted, listed

_SEARCHING_SHARE = 0.7
_MOST_EFFORT = 2
_FEWEST_ALIKE = 3


@dataclass
class _Findings:
    inputs: list[Input] = field(default_factory=list)
    """Those of the valid tests."""
    holes: list[Hole] = field(default_factory=list)
    looked_at: list[str] = field(default_factory=list)
    notes: list[Notice] = field(default_factory=list)


def audit(
    problem: str,
    solvers: Sequence[str],
    *,
    setup: RunSetup,
    options: ProblemOptions,
    tests: str | None = None,
    folder: Path | None = None,
    budget_s: float = surveying.DEFAULT_S,
) -> tuple[Audit, Path]:
    """With its page. The first of the `solvers` is the model. Raises `ModelRefused`."""
    began, selection = time.monotonic(), Selection(tests=tests, hunt_s=budget_s)
    catalogue = Catalogue(setup.config, holds_format_to_tests=False)
    loaded = catalogue.load(problem, options, setup.flags.cflags)
    request = setup.request("audit", [problem], solvers or _own_model(loaded), selection, options)
    if not (files := (chosen := chosen_tests(request, loaded)).tests):
        raise UserError(f"{loaded.name} has no tests to audit; name their folder with --tests")
    with open_store(setup.out_folder, create=True) as store:
        with open_problem(catalogue, loaded) as opened:
            if request.solvers:
                found = _with_model(request, setup, store, Clock(began, budget_s))
            else:
                found = _without_model(opened, files)
            found.holes += _repeats(files, by_group=bool(chosen.groups or opened.subtasks))
            found.looked_at.append("repeats")
            _try_programs(loaded, opened, found)
        place = store.out / "audits" / re.sub(r"[^\w-]", "_", loaded.name)
        notes = list(map(str, found.notes))
        holes, inputs = list(_named(found.holes)), folder or place / "tests"
        audit = Audit(
            loaded.name, len(files), holes, found.looked_at, notes, inputs, setup.command_line
        )
        return audit, _write(audit, place, WrittenFiles(store))


def _own_model(loaded: LoadedProblem) -> list[str]:
    """A brute force is too slow to serve."""
    bundled = [REFERENCE] if REFERENCE in loaded.bundled else []
    return [each.name for each in right_ones(loaded)[:1]] or bundled


def _with_model(request: Request, setup: RunSetup, store: Store, clock: Clock) -> _Findings:
    plan, model, others = surveying.plan_for(request, setup)
    notes = surveying.check_model(plan, model, setup, clock.budget_s)
    with surveying.refusing(plan, store), open_bench(plan, model, setup.monitor) as bench:
        unbuilt = bench.build(others)
        notes += [note("unbuilt", f"{each.name} cannot be run") for each in unbuilt]
        clock = surveying.clock_for(clock.began, clock.budget_s)
        searching = replace(clock, budget_s=_SEARCHING_SHARE * clock.budget_s)
        effort = min(_MOST_EFFORT, max(0.1, searching.budget_s / surveying.DEFAULT_S))
        survey = Survey(bench, searching, request.hunt_seed, effort)
        tests, origins = survey.explorer.own_tests(), bench.problem.files.origins
        invalid = survey.explorer.invalid.items()
        holes = [Hole("invalid", f"{origins[name]}: {cause}") for name, cause in invalid]
        if not tests:
            return _Findings([], holes, ["the validity of the tests"], notes)
        survey.explore(tests)
        survey.kills.cpu_s = surveying.time_limit_s(bench, tests)
        runnable = [each for each in others if each not in unbuilt]
        holes += Survivors(bench, survey, tests, runnable).holes(clock.at(1), clock.budget_s)
        holes += _missed_bounds(survey, tests)
        if len({tuple(each.output[:999].split()) for each in survey.pool}) > 1:
            holes += _alike([each.input for each in tests])
        mutants = sum(bool(survey.kills.results[each]) for each in survey.slips)
        looked_at = [f"{counted(mutants, 'mutant')} of {model.name}"] if mutants else []
        looked_at += [counted(len(runnable), "other program")] if runnable else []
        looked_at += ["bounds"] if bench.problem.opened.measure.bounded else []
        notes += surveying.notes_of(bench, survey)
    return _Findings([each.input for each in tests], holes, [*looked_at, "answers"], notes)


def _without_model(problem: Problem, tests: Sequence[CaseFile]) -> _Findings:
    found, reached = _Findings(), defaultdict[str, bool](bool)
    for test in tests:
        try:
            answer = read_file(test.answer) if test.answer else None
            input = problem.load(read_file(test.input), answer, test.name)
        except InvalidInput as error:
            found.holes.append(Hole("invalid", f"{test.input}: {error}"))
            continue
        for bound, is_reached in problem.measure.bounds(input).items():
            reached[bound] |= is_reached
        found.inputs.append(replace(input, views={}))
    found.holes += [Hole("bound", f"no test has {b}") for b in reached if not reached[b]]
    found.holes += _alike(found.inputs)
    found.looked_at += ["bounds", "answers"] if reached else ["answers"]
    found.notes.append(note("no-mutants", "no mutants were tried; name a model solution for that"))
    return found


def _missed_bounds(survey: Survey, tests: Sequence[Candidate]) -> Iterator[Hole]:
    """Only those that a valid input is known to reach: two bounds may rule out a third."""
    reached = {bound for each in tests for bound in each.bounds}
    witnesses: dict[tuple[str, str], Candidate] = {}
    for each in sorted(survey.pool, key=lambda each: each.work):
        witnesses |= {b: each for b in each.bounds if b not in reached and b not in witnesses}
    survey.confirm(list(dict.fromkeys(witnesses.values())))
    for (subtask, bound), each in witnesses.items():
        is_news = subtask == WHOLE or (WHOLE, bound) not in witnesses
        if is_news and (confirmed := survey.confirmed.get(each)):
            text = f"no test {f'of the subtask {subtask} ' if subtask else ''}has {bound}"
            yield Hole("bound", text, None, each.input.data, confirmed.answer, doubt=each.doubt)


def _alike(inputs: Sequence[Input]) -> Iterator[Hole]:
    answers = [each.answer for each in inputs if each.answer is not None]
    if len(answers) >= _FEWEST_ALIKE and answers[0].strip():
        first = answers[0].split()
        if all(each.split() == first for each in answers):
            yield Hole("alike", f"all {len(answers)} tests have this answer", answer=answers[0])


def _repeats(tests: Sequence[CaseFile], by_group: bool) -> Iterator[Hole]:
    """A link is meant, and so is a copy in another group that has points of its own."""
    copies = defaultdict[object, dict[Path, str]](dict)
    for test in (each for each in tests if each.input.is_file()):
        key = content_hash(clean(read_file(test.input))), test.group if by_group else ""
        copies[key].setdefault(test.input.resolve(), test.name)
    for names in (list(each.values()) for each in copies.values() if len(each) > 1):
        yield Hole("repeat", f"{listed(names)} have the same input")


def _try_programs(loaded: LoadedProblem, problem: Problem, found: _Findings) -> None:
    if problem.is_batch and not isinstance(problem.checker, ComparingChecker):
        found.holes += checker_holes(problem, found.inputs)
        found.looked_at.append("the checker")
    if loaded.definition.validators:
        found.holes += validator_holes(problem, found.inputs)
        found.looked_at.append("the validator")


def _named(holes: Sequence[Hole]) -> Iterator[Hole]:
    """Holes that one input closes share its test."""
    for hole in holes:
        is_test = hole.input is not None and hole.kind in ("mutant", "solver", "bound")
        yield replace(hole, test=f"hole-{content_hash(hole.input or b'')[:8]}") if is_test else hole


def _write(audit: Audit, place: Path, files: WrittenFiles) -> Path:
    files.remove(place / "tests")
    page, tests = place / "audit.html", dict[Path, bytes]()
    for hole in (each for each in audit.holes if each.test):
        parts: Mapping[str, bytes | None] = {"in": hole.input, "ans": hole.answer}
        for suffix, data in parts.items():
            tests |= {} if data is None else {audit.folder / f"{hole.test}.{suffix}": data}
    files.write({**tests, page: audit_html(audit, cache_folder())})
    return files.moved.get(page, page)
