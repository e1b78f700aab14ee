"""Runs a saved failure again, and writes failures out as tests."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.execution.launching.sandbox import check_fit_for_class, choose_isolation
from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.files.names import readable
from pipeline.files.text import clean, read_file
from pipeline.judging.evidence import evidence_of, record_of
from pipeline.judging.judge import Contents, Judge
from pipeline.judging.proofs import ReferenceTest, SelfTest
from pipeline.judging.sanitized import run_again
from pipeline.judging.tasks import judge_errors
from pipeline.model.cases import SET_UP, Case, content_hash
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError, NoSuchCase, UserError
from pipeline.model.notices import notices
from pipeline.model.records import Doubt, Evidence, Record, Replayed
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.chosen_tests import chosen_tests
from pipeline.planning.finder import SolverFinder
from pipeline.planning.limits import ProblemLimits
from pipeline.planning.no_effect import NoEffect, refuse
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import AnswerFile
from pipeline.programs.source import Source
from pipeline.search.shrinking.diagnosis import diagnose
from pipeline.settings.config import load_config
from pipeline.settings.request import Flags, Request
from pipeline.store import results
from pipeline.store.database import Store
from pipeline.store.failures import FailureRow, find_failure, latest_of, of_problem, rows_of_run
from pipeline.store.runs import get_run
from pipeline.store.solvers import get_solver, problems_of
from pipeline.store.written import WrittenFiles
from pipeline.workflows.cases import open_problem
from pipeline.workflows.results import in_folder_of, open_results
from reports.atomic import write_atomically
from reports.wording import listed


@dataclass(frozen=True, slots=True)
class Reopened:
    """A failure's problem as its files are now, under the flags that its run had."""

    request: Request
    catalogue: Catalogue
    loaded: LoadedProblem


def failure_for(name: str, solver: str | None, out: Path | None, config: str | None) -> str:
    """The failure that `replay NAME SOLVER` means: `latest` is that solver's, if it has any.

    Another solver is taken for a corrected copy, which is plain only if one solver failed.
    """
    if name != "latest" or solver is None:
        return name
    with open_results(out, config) as store:
        latest, path = find_failure(store, name), Path(os.path.abspath(solver))
        folder = Path(get_run(store, latest.run).request.folder)
        # One that was found in a folder is named by its path below that.
        own = latest_of(store, lambda each: Path(os.path.abspath(folder / each)) == path)
        own = own or latest_of(store, lambda each: f"{path}".endswith(f"/{each}"))
        if own:
            return own.id
        rows = rows_of_run(store, latest.run)
        ids = {row["solver_name"]: row["id"] for row in reversed(rows)}
    if len(ids) > 1:
        choices = listed([f"{id} of {each}" for each, id in sorted(ids.items())], 10)
        raise UserError(
            f"{solver} has no saved failure, and several others do; name one: {choices}"
        )
    return name


def replay_failure(
    name: str,
    solver: str | None,
    original: bool,
    out: Path | None,
    flags: Flags,
    case: str | None = None,
) -> Replayed:
    """On the source that was stored with it, unless a solver is named, and under its own limits."""
    if flags.cflags and solver is None:
        refuse([NoEffect("--cflags", "the stored source keeps its own flags; name a SOLVER")])
    with open_results(out, flags.config) as store:
        failure = find_failure(store, name)
        if case is not None and case != failure.original.name:
            failure = _shown_by(store, failure, case, flags.config)
            original = False  # Nothing was shrunk from it.
        return _replay(store, failure, solver, original, flags)


def _shown_by(store: Store, failure: FailureRow, case: str, config: str | None) -> FailureRow:
    """The failure, with another case of its group in the place of the saved one."""
    if (record := results.record_in(store, failure.group, case)) is None:
        names = list(results.cases_in(store, failure.group)) or [failure.original.name]
        raise UserError(f"failure {failure.id} has no case '{case}'; it has {listed(names)}")
    then = problems_of(store, failure.run)[get_solver(store, failure.solver).problem]
    now = _reopen(store, failure, config).loaded.definition
    if not record.input_hash and then.recipes != now.recipes:
        raise UserError(f"{case} cannot be made again, since its generator has changed")
    return replace(failure, smallest=record.case)


def _replay(
    store: Store, failure: FailureRow, argument: str | None, original: bool, flags: Flags
) -> Replayed:
    now = _reopen(store, failure, flags.config)
    stored = get_solver(store, failure.solver)
    loaded, settings = now.loaded, now.catalogue.config.settings(now.request.under(flags).flags)
    if argument is None:
        name, source = stored.name, Source.from_bytes(store.get(stored.source_hash))
        in_class = stored.in_class
    else:
        finder = SolverFinder(now.catalogue, loaded, settings.cflags)
        found = finder.one(argument, "replay takes one")
        if found.source is None:
            raise UserError(f"{argument}: {found.unreadable or found.unsupported}")
        name, source = found.name, found.source
        in_class = found.in_class or (stored.in_class and f"/{name}".endswith(f"/{stored.name}"))
    then = stored.limits
    chosen = ProblemLimits(then.cpu_s, then.memory_mib, then.output_mib, loaded.timing).under(flags)
    limits, stop_s = chosen.with_time((chosen.cpu_s or then.cpu_s) * (flags.time_multiplier or 1))
    definition = loaded.definition
    solver = Solver(0, name, definition.digest, source.digest, limits, stop_s)
    case = failure.original._replace(seed=None) if original else failure.smallest
    case = _without_stale_answer(case, failure, loaded)
    files, answer_files = dict(store.files([case.input_hash, case.answer_hash])), {}
    # The answer file may be what was at fault, and may have been corrected.
    doubts_answer = failure.verdict == Verdict.JE and case.input_hash
    if doubts_answer and (path := _answer_file(case, files[case.input_hash], now)):
        answer = read_file(path)
        case = case._replace(answer_hash=content_hash(answer))
        files[case.answer_hash] = answer
        is_package = bool(loaded.submissions)
        answer_files[case.name] = AnswerFile(readable(os.path.relpath(path)), is_package)
    problems, sources = {definition.digest: definition}, {source.digest: source}
    contents = Contents(problems, sources, answer_files={definition.digest: answer_files})
    isolation = choose_isolation(settings.sandbox, [store.out.resolve()])
    if in_class:
        check_fit_for_class(isolation, settings.sandbox)
    with Machine(isolation) as machine:
        judge = Judge(contents, machine)
        try:
            machine.build(source)
            if case.family == SET_UP.family and (fault := _prove(judge, solver, case, files)):
                return Replayed(name, fault)
            input = judge.problem(solver).input_of(case, files)
        except BuildError as error:
            record = Record(0, *case, Verdict.CE, "build", message=str(error))
            return Replayed(name, Evidence(record))
        except MissingLanguage as error:
            raise JudgeError(f"{name} was not run: {error}") from None
        except (InvalidInput, NoSuchCase) as error:
            raise UserError(f"failure {failure.id} no longer fits its problem: {error}") from None
        except JudgeError as error:
            return Replayed(name, judge_errors([solver], case, error).evidence[0])
        trial = run_again(judge, solver, input, failure.symptom)
        if trial.refusal:
            raise UserError(f"failure {failure.id} no longer fits its problem: {trial.refusal}")
        trial = trial if trial.doubt is Doubt.UNCHECKED else trial._replace(doubt=Doubt.NONE)
        evidence = evidence_of(judge, solver, record_of(solver, case, trial), trial)
        evidence = replace(evidence, guessed=original and failure.original_guessed)
        return Replayed(name, evidence, diagnose(judge, solver, trial))


def _prove(judge: Judge, solver: Solver, case: Case, files: Mapping[str, bytes]) -> Evidence | None:
    """Tries the problem's own programs again. Most of their faults are a `JudgeError`."""
    problem = judge.problem(solver)
    SelfTest(solver=solver, cases=[case], files=files).run(judge)
    if not (problem.reference and problem.needs_answer):
        return None
    outcome = ReferenceTest(solver=solver, cases=[case], files=files).run(judge)
    return next(iter(outcome.evidence), None)


def _answer_file(case: Case, data: bytes, now: Reopened) -> Path | None:
    """That of the test with this input, if it is still there."""
    with in_folder_of(now.request), suppress(UserError):
        for test in chosen_tests(now.request, now.loaded).tests:
            is_named = case.name in (test.name, SET_UP.name)
            if test.answer and is_named and clean(read_file(test.input)) == clean(data):
                return test.answer.absolute()
    return None


def _without_stale_answer(case: Case, failure: FailureRow, loaded: LoadedProblem) -> Case:
    """If the problem has changed, it may be the reference that was corrected."""
    from_a_file = any(test.name == case.name and test.answer for test in loaded.tests)
    can_answer = loaded.reference or loaded.definition.base
    stale = loaded.definition.digest != failure.problem_digest and can_answer and not from_a_file
    return case._replace(answer_hash="") if stale else case


def export_failures(problem: str, folder: Path, out: Path | None, config: str | None) -> list[Path]:
    """Writes ID.in for each distinct saved input of a problem, and ID.ans where there is one."""
    identity = Catalogue(load_config(config, suites=False)).identify(problem)
    with open_results(out, config) as store:
        saved = {each.smallest.input_hash: each for each in reversed(of_problem(store, identity))}
        if not saved:
            raise UserError(f"{store.out} has no saved failures of {problem}")
        written, paths = WrittenFiles(store), list[Path]()
        for failure in saved.values():
            now = _reopen(store, failure, config)
            try:
                files = _test_files(store, failure, now, folder, failure.id)
            except (InvalidInput, BrokenPromise) as error:
                notices.warning(
                    "failure %s is left out, as it is now invalid: %s", failure.id, error
                )
                continue
            taken = [path for path in files if written.is_taken(path, content_hash(files[path]))]
            if taken:
                notices.warning("%s is not as hardcase wrote it; its test stays as it is", taken[0])
            else:
                written.write(files)
                paths += files
    return paths


def write_as_test(store: Store, failure: FailureRow, folder: Path) -> None:
    """Writes into an empty folder. A problem's test keeps its name, by which it finds its flags."""
    name, now = failure.smallest.name, _reopen(store, failure)
    is_own_test = any(test.name == name for test in now.loaded.tests)
    try:
        files = _test_files(store, failure, now, folder, name if is_own_test else failure.id)
    except (InvalidInput, BrokenPromise) as error:
        raise UserError(f"failure {failure.id} no longer fits its problem: {error}") from None
    for path, data in files.items():
        write_atomically(path, data)


def _test_files(
    store: Store, failure: FailureRow, now: Reopened, folder: Path, name: str
) -> dict[Path, bytes]:
    """Raises `InvalidInput` or `BrokenPromise` if the problem as it is now refuses the input."""
    case = _without_stale_answer(failure.smallest, failure, now.loaded)
    files = {folder / f"{name}.in": store.get(case.input_hash)}
    with open_problem(now.catalogue, now.loaded) as problem:
        input = problem.input_of(case, store.files([case.input_hash]))
        problem.require_promise(input)
        if case.answer_hash:
            files[folder / f"{name}.ans"] = store.get(case.answer_hash)
        elif failure.smallest.answer_hash and (answer := problem.oracle.answer(input)) is not None:
            files[folder / f"{name}.ans"] = answer
    return files


def _reopen(store: Store, failure: FailureRow, config: str | None = None) -> Reopened:
    """The failure's problem, under the configuration of its run unless another is named."""
    request = get_run(store, failure.run).request.under(Flags(config=config))
    with in_folder_of(request):
        file = load_config(request.flags.config)
        catalogue = Catalogue(replace(file, path=file.path.absolute()), strict=False)
        loaded = catalogue.load(failure.problem_argument, request.options, request.flags.cflags)
    return Reopened(request, catalogue, loaded)
