"""Turns a trial into what the store keeps: a record, and for a failure its evidence."""

import platform
from contextlib import suppress
from dataclasses import replace

from pipeline.judging.figures import figures_json
from pipeline.judging.hints import hint_for
from pipeline.judging.judge import Judge
from pipeline.judging.trial import Trial, our_fault
from pipeline.model.cases import Case
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.records import Evidence, Record, Standing
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.references.costs import HUNT_BUDGET, PLAN_BUDGET, Budget

_HOST = platform.node()
_MESSAGE_CHARS = 2000
_UNCHECKED_OUTPUT_BYTES = 1 << 20


def budget_for(case: Case | Record) -> Budget:
    return HUNT_BUDGET if case.position is None else PLAN_BUDGET


def record_of(solver: Solver, case: Case, trial: Trial) -> Record:
    finding, execution = trial.finding, trial.execution
    usage = execution.usage if execution else None
    return Record(
        solver.id,
        *case,
        str(trial.verdict),
        finding.reason and _storable(finding.reason),
        finding.reason and _storable(trial.symptom),
        finding.message and _storable(finding.message),
        _in_range(finding.moves),
        _in_range(finding.bound),
        _in_range(finding.lower_bound),
        finding.score,
        usage.cpu_s if usage else None,
        usage.wall_s if usage else None,
        usage.memory_mib if usage else None,
        trial.start is not Start.FRESH,
        str(trial.doubt),
        _HOST,
        int(Standing.KNOWN if trial.known else Standing.CONFIRMED),
        finding.score_is_share,
    )


def evidence_of(
    judge: Judge, solver: Solver, record: Record, trial: Trial, original: Trial | None = None
) -> Evidence:
    """`original` is the failure that this one was shrunk from."""
    input, output = trial.input, trial.output
    if trial.verdict is not Verdict.WA:
        output = output[:_UNCHECKED_OUTPUT_BYTES]
    evidence = Evidence(
        record,
        input=input.data,
        output=output,
        stderr=trial.stderr,
        line=trial.finding.line,
        move=trial.finding.move,
        token=trial.finding.token,
        hint=trial.hint,
        other=trial.other,
        dialogue=trial.dialogue() if trial.dialogue else "",
    )
    if trial.verdict is Verdict.JE:
        return evidence
    problem = judge.problem(solver)
    # The verdict stands even if it cannot be illustrated.
    with suppress(JudgeError), our_fault():
        answer = problem.oracle.answer_within(input, budget_for(record))
        evidence = replace(evidence, answer=answer)
        evidence = replace(evidence, figures=figures_json(problem, input))
        if trial.dialogue or trial.other:  # Traces and hints take one whole output, and an answer.
            return evidence
        if trace := problem.checker.trace(input, answer, output):
            evidence = replace(evidence, trace=trace.to_json())
        hint = problem.disagreement(input, output) if trial.verdict is Verdict.WA else ""
        hint = hint or hint_for(judge, solver, trial, original or trial, record.family)
        evidence = replace(evidence, hint=hint or trial.hint)
    return evidence


def _storable(text: str) -> str:
    return text[:_MESSAGE_CHARS].encode(errors="replace").decode()


def _in_range(number: int | None) -> int | None:
    """None for a number that a solver made too large for the store's floats to hold exactly."""
    return number if number is None or -(1 << 53) < number < 1 << 53 else None
