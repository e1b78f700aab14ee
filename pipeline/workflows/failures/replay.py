"""Runs a saved failure again."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pipeline.execution.machine import BuildError
from pipeline.files.names import readable
from pipeline.files.text import clean, read_file
from pipeline.judging.evidence import evidence_of, record_of
from pipeline.judging.judge import Judge
from pipeline.judging.proofs import ReferenceTest, SelfTest
from pipeline.judging.sanitized import run_again
from pipeline.judging.tasks import judge_errors
from pipeline.model.cases import SET_UP, Case, content_hash
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.records import Doubt, Evidence, Record, Replayed
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.planning.no_effect import NoEffect, refuse
from pipeline.problems.problem import AnswerFile
from pipeline.problems.testsets.testset import find_tests
from pipeline.search.shrinking.diagnosis import diagnose
from pipeline.settings.request import Flags
from pipeline.store import results
from pipeline.store.database import open_store
from pipeline.store.failure_folder import SavedFailure
from pipeline.store.solvers import get_solver, problems_of
from pipeline.workflows.failures.reopened import Reopened, reopen
from pipeline.workflows.results import in_folder
from reports.wording import listed


def replay_failure(
    saved: SavedFailure, solver: str | None, original: bool, flags: Flags, case: str | None = None
) -> Replayed:
    """On the source that was stored with it, if any is, unless a solver is named."""
    if flags.cflags and solver is None and saved.row:
        refuse([NoEffect("--cflags", "the stored source keeps its own flags; name a SOLVER")])
    now = reopen(saved, flags)
    if case is not None and case != saved.original.name:
        now = replace(now, saved=now.saved._replace(smallest=_other_case(now, case)))
        original = False  # Nothing was shrunk from it.
    return _replay(now, solver, original)


def _other_case(now: Reopened, name: str) -> Case:
    """One of the failure's group, other than the saved one."""
    if (failure := now.saved.row) is None:
        raise UserError(f"{now.saved.place} holds only the case '{now.saved.original.name}'")
    with open_store(now.saved.place) as store:
        if (record := results.record_in(store, failure.group, name)) is None:
            names = list(results.cases_in(store, failure.group)) or [failure.original.name]
            raise UserError(f"failure {failure.id} has no case '{name}'; it has {listed(names)}")
        then = problems_of(store, failure.run)[get_solver(store, failure.solver).problem]
    if not record.input_hash and then.recipes != now.loaded.definition.recipes:
        raise UserError(f"{name} cannot be made again, since its generator has changed")
    return record.case


def _replay(now: Reopened, argument: str | None, original: bool) -> Replayed:
    if argument is None:
        submission = now.stored_solver() if now.saved.row else now.present_solver()
    else:
        submission = now.named_solver(argument)
    name, then, case = submission.name, now.saved.then, now.case(original)
    files, answer_files = now.files(case), {}
    # The answer file may be what was at fault, and may have been corrected.
    doubts_answer = now.saved.failure.verdict == Verdict.JE and case.input_hash
    if doubts_answer and (path := _answer_file(case, files[case.input_hash], now)):
        answer = read_file(path)
        case = case._replace(answer_hash=content_hash(answer))
        files[case.answer_hash] = answer
        is_package = bool(now.loaded.submissions)
        answer_files[case.name] = AnswerFile(readable(os.path.relpath(path)), is_package)
    with now.judging(submission, answer_files, now.peers_of(submission)) as (judge, solver):
        try:
            judge.machine.build(judge.source(solver))
            if case.family == SET_UP.family and (fault := _prove(judge, solver, case, files)):
                return Replayed(name, fault)
            input = judge.problem(solver).input_of(case, files)
        except BuildError as error:
            record = Record(0, *case, Verdict.CE, "build", message=str(error))
            return Replayed(name, Evidence(record))
        except JudgeError as error:
            return Replayed(name, judge_errors([solver], case, error).evidence[0])
        trial = run_again(judge, solver, input, then.symptom)
        if trial.refusal:
            raise now.misfit(trial.refusal)
        trial = trial if trial.doubt is Doubt.UNCHECKED else trial._replace(doubt=Doubt.NONE)
        evidence = evidence_of(judge, solver, record_of(solver, case, trial), trial)
        evidence = replace(evidence, guessed=original and then.original_guessed)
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
    then = now.saved.then
    with in_folder(then.folder), suppress(UserError):
        for test in find_tests(Path(then.tests)).tests if then.tests else now.loaded.tests:
            is_named = case.name in (test.name, SET_UP.name)
            if test.answer and is_named and clean(read_file(test.input)) == clean(data):
                return test.answer.absolute()
    return None
