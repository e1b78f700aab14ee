"""Holds a solver's output against its own on a rearranged copy of the input."""

import re
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from typing import NamedTuple, Self

from pipeline.judging.judge import Judge
from pipeline.judging.trial import Trial, passed_over
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Start
from pipeline.model.records import AGREES, Doubt, OtherRun
from pipeline.model.solver import Solver
from pipeline.model.verdict import CONTRADICTION, Finding, Symptom, Verdict
from pipeline.problems.checkers.contrast import contrast_tokens
from pipeline.problems.comparison.tokens import Spacing
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import HUNT_BUDGET, Budget

_CASE_NUMBER = re.compile(rb"(?im)^(?:case|test|scenario) ?#?[0-9]++:?")


class Effect(Enum):
    """What a rearrangement does to the answer. The one that says most comes first."""

    NONE = "be the same"
    REORDERS = "have the same tokens"
    CUTS = "be the end of the first"
    REPEATS = "be the first twice"

    def breach(self, input: Input, output: bytes, changed: bytes) -> Finding:
        """How the output for a rearranged copy of `input` is not as this effect would have it."""
        comparison = input.flags.comparison
        if self is Effect.NONE:
            return contrast_tokens(comparison, output, changed)
        tokens, others = (
            _CASE_NUMBER.sub(b"", comparison.text(e)).split() for e in (output, changed)
        )
        if self is Effect.CUTS:
            tokens = tokens[max(0, len(tokens) - len(others)) :]
        if self is Effect.REPEATS:
            tokens *= 2
        spacing = Spacing.ANY_ORDER if self is Effect.REORDERS else Spacing.TOKENS
        comparison = replace(comparison, spacing=spacing)
        found = contrast_tokens(comparison, b" ".join(tokens), b" ".join(others))
        return replace(found, line=None, token=None)  # They count in the texts as changed.


class Relation(NamedTuple):
    """A rearrangement, by its name, and the effect that it had on the reference's answers."""

    name: str
    effect: Effect

    @classmethod
    def of(cls, symptom: str) -> Self:
        effect, _, name = Symptom.parse(symptom).detail.partition("/")
        return cls(name, Effect[effect])


def copy_of(problem: Problem, input: Input, name: str) -> Input | None:
    """None unless the rearrangement gives a valid input, and another one."""
    rearrange = problem.rearrangements.get(name)
    with suppress(InvalidInput, JudgeError):
        if rearrange and (copy := rearrange(input)) and copy.data.split() != input.data.split():
            copy.family, copy.test = input.family, input.test
            return problem.validity.admit_change(input, copy)
    return None


def contradiction(solver: Solver, relation: Relation, first: Trial, second: Trial) -> Trial:
    """The failure that the trials of an input and of its copy show, or else the first.

    If both outputs are checked and right, it is the relation that fails. The pass then has `other`.
    """
    if first.symptom or first.refusal or second.refusal:
        return first
    if second.symptom:
        return second
    breach = relation.effect.breach(first.input, first.output, second.output)
    if not breach.reason:
        return first
    first = first._replace(other=OtherRun(solver.name, second.output, second.input.data))
    if Doubt.UNCHECKED not in (first.doubt, second.doubt):
        return first
    message = (
        f"{solver.name} contradicts itself: with {relation.name}, the output should "
        f"{relation.effect.value}. With the second as the answer, {breach.message}"
    )
    symptom = f"{relation.effect.name}/{relation.name}"
    finding = replace(breach, reason=CONTRADICTION, message=message, symptom=symptom)
    return first._replace(verdict=Verdict.WA, finding=finding, doubt=Doubt.NONE)


def try_relation(
    judge: Judge,
    solver: Solver,
    relation: Relation,
    input: Input,
    start: Start = Start.FRESH,
    budget: Budget = HUNT_BUDGET,
) -> Trial:
    """Runs the solver on an input and on its copy. Only fresh runs can show a contradiction."""
    first = next(judge.run(solver, [input], start, budget=budget))
    if first.symptom or not (copy := copy_of(judge.problem(solver), first.input, relation.name)):
        return first
    second = next(judge.run(solver, [copy], start, budget=budget))
    trial = contradiction(solver, relation, first, second)
    if trial.other and max(first.start, second.start) is not Start.FRESH:
        return try_relation(judge, solver, relation, first.input, budget=budget)
    if trial.other:
        try:
            for each in first, second:
                judge.problem(solver).validity.confirm(each.input)
        except InvalidInput as error:
            return passed_over(first.input, str(error))
    if trial.doubt is Doubt.UNCHECKED and not second.refusal:
        message = f"{trial.finding.message}{AGREES}its output for the second input"
        return trial._replace(finding=Finding(message=message))
    return trial
