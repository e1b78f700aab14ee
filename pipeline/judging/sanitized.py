"""Undefined behaviour as a failure: the sanitizers report it, and there is no answer to check."""

from dataclasses import replace

from pipeline.execution.sanitizer import Checks, SanitizerFault, find_faults
from pipeline.judging.affordable import LAST_WORD
from pipeline.judging.judge import Judge
from pipeline.judging.trial import Prepared, Trial, is_inherited
from pipeline.model.records import UNCHECKED
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding, Verdict

UNDEFINED = "undefined_behaviour"

_SLOWDOWN = 2


def faults_on(
    judge: Judge, solver: Solver, checks: Checks, case: Prepared
) -> list[SanitizerFault] | None:
    """None if the solver cannot be run under the sanitizers."""
    if judge.problem(solver.problem_hash).way == "invoked":
        return None  # Without its test's arguments and files, a sound solver might crash.
    source = judge.contents.sources[solver.source_hash]
    named = judge.problem(solver.problem_hash).io_files.input
    return find_faults(judge.machine, source, checks, case.input, solver.limits, _SLOWDOWN, named)


def had_fault(
    judge: Judge, solver: Solver, checks: Checks, case: Prepared, fault: SanitizerFault
) -> bool:
    """Whether the solver's earlier version has this fault on this very input."""
    if solver.earlier is None:
        return False
    if solver.earlier.source_hash == solver.source_hash:
        return True
    then = replace(solver, source_hash=solver.earlier.source_hash)
    return any(each.key == fault.key for each in faults_on(judge, then, checks, case) or ())


def checks_of(symptom: str) -> Checks | None:
    """The build that shows this symptom, if it is one of undefined behaviour."""
    _, reason, name, *_ = [*symptom.split("/"), "", ""]
    return Checks[name] if reason == UNDEFINED and name in Checks.__members__ else None


def as_failure(trial: Trial, checks: Checks, fault: SanitizerFault) -> Trial:
    """`trial` is the ordinary build's, which was accepted."""
    message = str(fault).partition("\n")[0]
    if trial.doubt == UNCHECKED:
        message += f"; its answer was {trial.finding.message}"
    finding = Finding(UNDEFINED, message, f"{checks.name}/{fault.key}")
    return trial._replace(verdict=Verdict.RE, finding=finding, doubt="", sanitizer=str(fault))


def is_checkable(judge: Judge, solver: Solver, case: Prepared) -> bool:
    if not judge.problem(solver.problem_hash).needs_answer:
        return True
    return not judge.reference(solver.problem_hash).obtain(case.instance, case.family, LAST_WORD)


def evaluate_again(judge: Judge, solver: Solver, case: Prepared, symptom: str) -> Trial:
    """Judges a case that had the symptom: under the sanitizers too, if it takes them to see it."""
    trial, checks = judge.evaluate(solver, case), checks_of(symptom)
    if checks is None or trial.verdict is not Verdict.AC:
        return trial
    if not (faults := faults_on(judge, solver, checks, case)):
        return trial
    failures = [as_failure(trial, checks, fault) for fault in faults]
    failure = next((each for each in failures if each.symptom == symptom), failures[0])
    if trial.doubt != UNCHECKED:
        return trial._replace(sanitizer=failure.sanitizer)
    return against_earlier(judge, solver, case, failure)


def against_earlier(judge: Judge, solver: Solver, case: Prepared, failure: Trial) -> Trial:
    """Marks undefined behaviour as inherited, if the solver's earlier version has it here too."""

    def again(then: Solver) -> Trial:
        return evaluate_again(judge, then, case, failure.symptom)

    return failure._replace(inherited=is_inherited(solver, failure, again))
