"""Runs a saved failure again, and exports a problem's failures as tests."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.judging.judge import Contents, Judge
from pipeline.judging.sanitized import evaluate_again
from pipeline.judging.trial import judge_error
from pipeline.model.cases import Case, content_hash
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.model.notices import notices
from pipeline.model.records import UNCHECKED, Evidence, Record, Replayed
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.limits import ProblemLimits
from pipeline.problems.interface import make_instance
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.source import Source
from pipeline.search.diagnosis import diagnose
from pipeline.search.shrink import insisting
from pipeline.settings.request import Flags, Request
from pipeline.store import failures
from pipeline.store.database import Store
from pipeline.store.failures import FailureRow
from pipeline.store.solvers import get_solver
from pipeline.store.written import WrittenFiles
from pipeline.workflows.single import open_problem


@dataclass(frozen=True, slots=True)
class Reopened:
    """A failure's problem as its files are now, under the flags that its run had."""

    request: Request
    catalogue: Catalogue
    loaded: LoadedProblem


def replay(
    store: Store,
    failure: FailureRow,
    now: Reopened,
    argument: str | None,
    flags: Flags,
    original: bool,
) -> Replayed:
    """On the source that was stored with it, unless a solver is named, and under its own limits."""
    stored = get_solver(store, failure.solver)
    loaded, config = now.loaded, now.catalogue.config.values
    given = now.request.under(flags).flags
    if argument is None:
        name, source = stored.name, Source.from_bytes(store.get(stored.source_hash))
    else:
        cflags = config.cflags if given.cflags is None else given.cflags
        found = SolverFinder(now.catalogue, loaded, cflags).one(argument, "replay takes one")
        if found.source is None:
            raise UserError(f"{argument}: {found.unreadable or found.unsupported}")
        name, source = found.name, found.source
    then = stored.limits
    chosen = ProblemLimits(then.cpu_s, then.memory_mib, then.output_mib, loaded.timing).under(flags)
    limits, stop_s = chosen.with_time((chosen.cpu_s or then.cpu_s) * (flags.time_multiplier or 1))
    definition = loaded.definition
    solver = Solver(0, name, definition.digest, source.digest, limits, stop_s)
    case = failure.original._replace(seed=None) if original else failure.smallest
    case = _without_stale_answer(case, failure, loaded)
    files = store.files([case.input_hash, case.answer_hash])
    mode = given.sandbox or config.sandbox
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
            raise UserError(f"failure {failure.id} no longer fits its problem: {error}") from None
        except JudgeError as error:
            record = judge.record(solver, case, None, judge_error(error))
            return Replayed(name, Evidence(record, stderr=error.stderr))
        trial = evaluate_again(judge, solver, insisting(prepared, failure.symptom), failure.symptom)
        record = judge.record(solver, case, prepared.size, trial)
        sanitizer = diagnose(judge, solver, prepared, trial)
        evidence = judge.evidence(solver, record, prepared, trial)
        record = record if record.doubt == UNCHECKED else record._replace(doubt="")
        return Replayed(name, replace(evidence, record=record), sanitizer)


def _without_stale_answer(case: Case, failure: FailureRow, loaded: LoadedProblem) -> Case:
    """If the problem has changed, it may be the reference that was mended."""
    from_a_file = any(test.name == case.name and test.answer for test in loaded.tests)
    can_answer = loaded.reference or loaded.answers_itself
    stale = loaded.definition.digest != failure.problem_digest and can_answer and not from_a_file
    return case._replace(answer_hash="") if stale else case


def export(
    store: Store, identity: str, folder: Path, reopen: Callable[[FailureRow], Reopened]
) -> list[Path]:
    """Writes ID.in for each distinct saved input of a problem, and ID.ans where there is one."""
    oldest_first = reversed(failures.of_problem(store, identity))
    saved = {each.smallest.input_hash: each for each in oldest_first}
    written, paths = WrittenFiles(store), list[Path]()
    for failure in saved.values():
        case, answer = failure.smallest, answer_today(store, failure, reopen)
        contents = {".in": store.get(case.input_hash), ".ans": answer}
        files = {folder / f"{failure.id}{s}": d for s, d in contents.items() if d is not None}
        taken = [path for path, data in files.items() if written.is_taken(path, content_hash(data))]
        if taken:
            notices.warning("%s is not as hardcase wrote it; its test stays as it is", taken[0])
        else:
            written.write(files)
            paths += files
    return paths


def answer_today(
    store: Store, failure: FailureRow, reopen: Callable[[FailureRow], Reopened]
) -> bytes | None:
    if not failure.smallest.answer_hash:
        return None
    now = reopen(failure)
    case = _without_stale_answer(failure.smallest, failure, now.loaded)
    if case.answer_hash:
        return store.get(case.answer_hash)
    with open_problem(now.catalogue, now.loaded) as problem:
        try:
            return problem.answer(make_instance(problem, case, store.files([case.input_hash])))
        except InvalidInput:
            return None  # `grade` will say why, where the input can be seen and removed.
