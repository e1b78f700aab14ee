"""Undefined behaviour as a failure: the sanitizers report it, and there is no answer to check."""

from dataclasses import replace

from pipeline.execution.sanitizer import Checks, SanitizerFault, find_faults
from pipeline.judging.judge import Judge
from pipeline.judging.trial import Trial, passed_over
from pipeline.model.errors import InvalidInput
from pipeline.model.invocation import Invocation
from pipeline.model.records import Doubt
from pipeline.model.solver import Solver
from pipeline.model.verdict import CONTRADICTION, WITHOUT_ANSWER, Finding, Symptom, Verdict
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.protocols.batch import BatchProtocol
from pipeline.problems.references.costs import FINAL_BUDGET, HUNT_BUDGET, WHOLE_BUDGET, Budget

UNDEFINED = "undefined_behaviour"

_SLOWDOWN = 2


def faults_on(
    judge: Judge, solver: Solver, checks: Checks, input: Input, slowdown: float = _SLOWDOWN
) -> list[SanitizerFault] | None:
    """None if the solver cannot be run under the sanitizers."""
    protocol = judge.problem(solver).protocol
    call = (protocol if isinstance(protocol, BatchProtocol) else BatchProtocol()).call(input)
    invocation = Invocation(tuple(call.args), tuple(call.files.items()))
    source = judge.source(solver)
    return find_faults(
        judge.machine, source, checks, call.stdin, invocation, solver.limits, slowdown
    )


def had_fault(
    judge: Judge, solver: Solver, checks: Checks, input: Input, fault: SanitizerFault
) -> bool:
    """Whether the solver's previous version has this fault on this very input."""
    if solver.previous is None:
        return False
    if solver.previous.source_hash == solver.source_hash:
        return True
    then = replace(solver, source_hash=solver.previous.source_hash)
    return any(each.key == fault.key for each in faults_on(judge, then, checks, input) or ())


def fault_of(symptom: str) -> tuple[Checks, str] | None:
    """For undefined behaviour, the build that shows it and the key of its fault."""
    parsed = Symptom.parse(symptom)
    name, _, key = parsed.detail.partition("/")
    return (
        (Checks[name], key) if parsed.reason == UNDEFINED and name in Checks.__members__ else None
    )


def as_failure(trial: Trial, checks: Checks, fault: SanitizerFault) -> Trial:
    """`trial` is the ordinary build's, which was accepted."""
    message = str(fault).partition("\n")[0]
    if trial.doubt is Doubt.UNCHECKED:
        message += f"; its answer was {trial.finding.message}"
    finding = Finding(UNDEFINED, message, f"{checks.name}/{fault.key}")
    return trial._replace(
        verdict=Verdict.RE, finding=finding, doubt=Doubt.NONE, sanitizer=str(fault)
    )


def is_checkable(problem: Problem, input: Input) -> bool:
    return not (problem.needs_answer and problem.oracle.obtain(input, FINAL_BUDGET))


def run_again(
    judge: Judge, solver: Solver, input: Input, symptom: str, budget: Budget = HUNT_BUDGET
) -> Trial:
    """For a case that had the symptom. If that took an answer, the reference gets all its time."""
    verdict, reason, _ = Symptom.parse(symptom)
    if reason == CONTRADICTION:
        from pipeline.judging.contradictions import Relation, try_relation

        return try_relation(judge, solver, Relation.of(symptom), input, budget=budget)
    if reason in WITHOUT_ANSWER:
        from pipeline.judging.peers import panel_for

        return panel_for(judge, solver).hear(solver, input, budget)
    return run_for(judge, solver, input, symptom, WHOLE_BUDGET if verdict is Verdict.WA else budget)


def run_for(
    judge: Judge, solver: Solver, input: Input, symptom: str, budget: Budget = HUNT_BUDGET
) -> Trial:
    """Judges an input, under the sanitizers too if it takes them to see the symptom."""
    trial, sought = judge.run_one(solver, input, budget), fault_of(symptom)
    if sought is None or trial.symptom or trial.refusal:
        return trial
    if not (faults := faults_on(judge, solver, sought[0], input)):
        return trial
    fault = next((each for each in faults if each.key == sought[1]), faults[0])
    if trial.doubt is not Doubt.UNCHECKED:
        return trial._replace(sanitizer=str(fault))
    try:
        judge.problem(solver).validity.confirm(input)
    except InvalidInput as error:
        return passed_over(input, str(error))
    return known_or_new(judge, solver, as_failure(trial, sought[0], fault))


def known_or_new(judge: Judge, solver: Solver, failure: Trial) -> Trial:
    return failure.held_against(
        solver, lambda then: run_for(judge, then, failure.input, failure.symptom)
    )
