"""Chooses the saved failures that a hunt tries first."""

from collections import defaultdict

from pipeline.execution.sanitizer import Checks
from pipeline.judging.sanitized import fault_of
from pipeline.model import identity
from pipeline.model.cases import EARLIER, Case
from pipeline.model.notices import note
from pipeline.problems.parts import Rigour
from pipeline.problems.validators.validity import Validity
from pipeline.runs.register import PlannedSolver
from pipeline.runs.session import Session
from pipeline.search.target import Earlier
from pipeline.store import failures, solvers


def may_be_tried(validity: Validity, is_unchanged: bool, needs: Rigour = Rigour.PARSER) -> bool:
    """Whether an input that an earlier run stored is offered to today's validators.

    Once its problem has changed, it `needs` a validator of that rigour.
    """
    return is_unchanged or (validity.rigour is not None and validity.rigour >= needs)


def earlier_failures(session: Session, planned: PlannedSolver) -> Earlier:
    """This solver's come first: all as shrunk, and then all as found."""
    problem, store = planned.problem, session.store
    validity, bounds = problem.opened.validity, problem.hunt_scope.sizes
    name, digest = problem.loaded.identity, problem.loaded.definition.digest
    saved = [] if problem.hunt_scope.named else failures.of_problem(store, name)
    saved.sort(key=lambda failure: failure.solver_name != planned.solver.name)
    unchanged = digest, solvers.digest_before_upgrade(store, name, digest)
    tried = [each for each in saved if may_be_tried(validity, each.problem_digest in unchanged)]
    if len(tried) < len(saved):
        why = "its programs have changed, and it has no validator to say that they are valid"
        session.journal.add(
            note("earlier-failures", f"earlier failures of {problem.name} were not tried: {why}")
        )
    inputs = [(each, each.smallest, each.guessed, "") for each in tried]
    inputs += [(each, each.original, each.original_guessed, "-original") for each in tried]
    cases: dict[str, Case] = {}
    undefined, guesses = defaultdict[Checks, list[Case]](list), set()
    for failure, found, guessed, suffix in inputs:
        if bounds and found.size not in bounds:
            continue
        is_test = found.name in validity.test_flags
        title = found.name if is_test else f"{EARLIER}/{failure.id}{suffix}"
        answer_hash = found.answer_hash if failure.problem_digest == digest else ""
        case = Case(title, EARLIER, None, None, found.input_hash, answer_hash)
        case = cases.setdefault(case.input_hash, case)
        # Nothing tells whether the problem was changed together with hardcase.
        unchecked = failure.identity_version != identity.VERSION and validity.rigour is None
        if unchecked or (guessed and validity.rigour is not Rigour.EXACT):
            guesses.add(case.name)
        fault = None if suffix else fault_of(failure.symptom)
        if fault and case not in undefined[fault[0]]:
            undefined[fault[0]].append(case)
    return Earlier(list(cases.values()), dict(undefined), guesses)
