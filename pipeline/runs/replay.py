"""Runs a saved failure again, and exports a problem's failures as tests."""

from __future__ import annotations

from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.execution.sandbox import choose_isolation
from pipeline.judging.judge import Contents, Judge, judge_error
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.model.records import Evidence, Record
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.limits import ProblemLimits
from pipeline.problems.interface import make_instance
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.source import Source
from pipeline.runs.single import open_problem
from pipeline.search.shrink import diagnose
from pipeline.settings.config import FILE_NAME, ConfigFile, load_config
from pipeline.settings.request import Flags, Request
from pipeline.store import failures
from pipeline.store.database import Row, Store
from pipeline.store.runs import request_of
from reports.atomic import write_atomically


@dataclass(frozen=True, slots=True)
class Replayed:
    solver: str
    evidence: Evidence
    sanitizer: str = ""


def replay(
    store: Store, failure: Row, solver_argument: str | None, flags: Flags, original: bool
) -> Replayed:
    """On the source that was stored with it, unless a solver is named, and under its own limits."""
    (stored,) = store.rows("SELECT * FROM solvers WHERE id = ?", failure["solver"])
    request, catalogue, loaded = _reopen(store, failure, flags.config)
    if solver_argument is None:
        name, source = stored["name"], Source.from_bytes(store.get(stored["source_hash"]))
    else:
        choices = flags.cflags, request.flags.cflags, catalogue.config.values.cflags
        cflags = next(each for each in choices if each is not None)
        name, source = _one_solver(SolverFinder(catalogue, loaded, cflags), solver_argument)

    then = (
        stored[f"{name}_limit_{unit}"]
        for name, unit in (("cpu", "s"), ("memory", "mib"), ("output", "mib"))
    )
    chosen = ProblemLimits(next(then), next(then), next(then), loaded.timing).under(flags)
    limits, stop_s = chosen.with_time((chosen.cpu_s or 0) * (flags.time_multiplier or 1))
    definition = loaded.definition
    solver = Solver(0, name, definition.digest, source.digest, limits, stop_s)
    case = failures.smallest_case(failure)
    if original:
        case = failures.original_case(failure)._replace(seed=None)
    case = _without_stale_answer(case, failure, loaded)
    files = store.files([case.input_hash, case.answer_hash])
    mode = flags.sandbox or request.flags.sandbox or catalogue.config.values.sandbox
    with Machine(choose_isolation(mode, [store.out.resolve()])) as machine:
        judge = Judge(Contents({definition.digest: definition}, {source.digest: source}), machine)
        try:
            machine.build(source)
            prepared = judge.prepare_case(solver, case, files)
        except BuildError as error:
            record = Record(0, *case, Verdict.CE, "build", message=str(error))
            return Replayed(name, Evidence(record))
        except MissingLanguage as error:
            raise JudgeError(f"{name} was not run: {error}") from None
        except InvalidInput as error:
            raise UserError(
                f"failure {failure['id']} no longer fits its problem: {error}"
            ) from None
        except JudgeError as error:
            record = judge.record(solver, case, None, judge_error(error))
            return Replayed(name, Evidence(record, stderr=error.stderr))
        trial = judge.evaluate(solver, prepared)
        record = judge.record(solver, case, prepared.size, trial)
        sanitizer = diagnose(judge, solver, prepared, trial)
        evidence = judge.evidence(solver, record, prepared, trial)
        return Replayed(name, replace(evidence, record=record._replace(doubt="")), sanitizer)


def _reopen(
    store: Store, failure: Row, config: str | None
) -> tuple[Request, Catalogue, LoadedProblem]:
    """A failure's problem as its files are now, under the flags that its run had."""
    (run,) = store.rows("SELECT * FROM runs WHERE id = ?", failure["run"])
    query = "SELECT argument FROM problems WHERE run = ? AND name = ?"
    (argument,) = store.column(query, failure["run"], failure["problem"])
    request = request_of(run)
    folder = Path(request.folder) if Path(request.folder).is_dir() else Path.cwd()
    catalogue = Catalogue(_config(config, folder, request.flags.config))
    with chdir(folder):
        return request, catalogue, catalogue.load(argument, request.options)


def _without_stale_answer(case: Case, failure: Row, loaded: LoadedProblem) -> Case:
    """If the problem has changed, it may be the reference that was mended."""
    kit = loaded
    from_a_file = any(test.name == case.name and test.answer for test in kit.tests)
    can_answer = kit.reference or loaded.answers_itself
    stale = kit.definition.digest != failure["digest"] and can_answer and not from_a_file
    return case._replace(answer_hash="") if stale else case


def _config(given: str | None, folder: Path, stored: str | None) -> ConfigFile:
    path = Path(given).absolute() if given else folder / (stored or FILE_NAME)
    return load_config(path) if given or stored or path.exists() else ConfigFile()


def _one_solver(finder: SolverFinder, argument: str) -> tuple[str, Source]:
    found = finder.find([argument])
    if len(found) > 1:
        raise UserError(f"{argument} holds {len(found)} solvers, and replay takes one")
    submission = found[0]
    if submission.source is None:
        raise UserError(f"{argument}: {submission.unreadable or submission.unsupported}")
    return submission.name, submission.source


def export(store: Store, identity: str, folder: Path) -> list[Path]:
    """Writes ID.in for each distinct saved input of a problem, and ID.ans where there is one."""
    saved = {each["input_hash"]: each for each in reversed(failures.of_problem(store, identity))}
    written = []
    for failure in saved.values():
        folder.mkdir(parents=True, exist_ok=True)
        files = {".in": store.get(failure["input_hash"]), ".ans": _answer_today(store, failure)}
        for suffix, data in files.items():
            if data is not None:
                written.append(folder / f"{failure['id']}{suffix}")
                write_atomically(written[-1], data)
    return written


def _answer_today(store: Store, failure: Row) -> bytes | None:
    if not failure["answer_hash"]:
        return None
    _, catalogue, loaded = _reopen(store, failure, None)
    case = _without_stale_answer(failures.smallest_case(failure), failure, loaded)
    if case.answer_hash:
        return store.get(case.answer_hash)
    with open_problem(catalogue, loaded) as problem:
        try:
            return problem.answer(make_instance(problem, case, store.files([case.input_hash])))
        except InvalidInput:
            return None  # `grade` will say why, where the input can be seen and removed.
