"""The parts that change an input a little."""

from collections.abc import Callable

from pipeline.problems.mutators.text import TextMutator
from pipeline.problems.parts import Mutator
from pipeline.problems.problem import Problem

MUTATORS: list[Callable[[Problem], Mutator | None]] = [TextMutator.of]
"""The general mutators. Each factory gives None for a problem that it cannot serve."""


def mutators_of(problem: Problem) -> list[Mutator]:
    return [*problem.mutators, *filter(None, (each(problem) for each in MUTATORS))]
