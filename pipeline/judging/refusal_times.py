"""Tells when a reference that could not afford an input would have refused it by then."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

from pipeline.judging.judge import Judge
from pipeline.judging.sanitized import run_for
from pipeline.judging.trial import Trial
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError, Unaffordable
from pipeline.model.solver import Solver
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.references.costs import HUNT_BUDGET
from pipeline.problems.references.oracle import QUICK_REFUSAL_S

_ENOUGH = 3
_LARGE_DRAWS, _SMALL_DRAWS = 16, 40
_SMALL_SIZE = 6


def why_likely_legal(judge: Judge, solver: Solver, failure: Trial) -> str:
    """For a failure whose input the reference has had `FINAL_BUDGET` for. Empty if it is unknown.

    One place must refuse inputs, and quickly even large ones, so that it comes before the costly
    part. And an illegal input must not be enough to make the solver fail so.
    """
    problem, program = (
        judge.problem(solver),
        judge.contents.definitions[solver.problem_hash].reference,
    )
    if not (program and problem.is_batch and program.count_refusals() == 1):
        return ""
    if not (_refuses_quickly(problem, failure.input) and _survives_illegal(judge, solver, failure)):
        return ""
    return (
        "the reference could not afford this input, which is taken as legal: it has not refused it,"
        f" and refuses others as large within {QUICK_REFUSAL_S:g} s"
    )


def _refuses_quickly(problem: Problem, input: Input) -> bool:
    assert problem.reference
    size, refused = problem.size(input), 0
    for drawn in _draws(problem, size, _LARGE_DRAWS):
        if problem.size(drawn) < size:
            continue
        try:
            problem.reference.answer(drawn, QUICK_REFUSAL_S)
        except BrokenPromise:
            if (refused := refused + 1) == _ENOUGH:
                return True
        except JudgeError:
            continue
        else:
            break  # Some inputs of this size are easy, so a refusal may end a whole search too.
    return False


def _survives_illegal(judge: Judge, solver: Solver, failure: Trial) -> bool:
    problem, survived = judge.problem(solver), 0
    for drawn in _draws(problem, _SMALL_SIZE, _SMALL_DRAWS):
        if refusal := problem.refusal(drawn, HUNT_BUDGET):
            illegal = replace(drawn, views={})
            problem.oracle.adopt(illegal, Unaffordable(refusal))  # Or the solver would not be run.
            if run_for(judge, solver, illegal, failure.symptom).verdict is failure.verdict:
                return False
            survived += 1
    return survived >= _ENOUGH


def _draws(problem: Problem, size: int, count: int) -> Iterator[Input]:
    """From each family in turn, at this size and the next, or as near as the family has them."""
    for seed, (family, generator) in enumerate(islice(cycle(problem.generators.items()), count)):
        sizes = generator.sizes
        near = min(max(size + seed % 2, sizes[0]), sizes[-1]) if sizes else None
        with suppress(InvalidInput, JudgeError):
            yield problem.generate(family, near, seed)
