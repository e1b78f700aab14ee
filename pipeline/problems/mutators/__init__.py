"""The parts that change an input a little."""

from collections.abc import Callable, Sequence
from functools import partial

from pipeline.problems.mutators.text import TextMutator
from pipeline.problems.parts import Edit, Mutator
from pipeline.problems.problem import Problem

MUTATORS: list[Callable[[Problem], Mutator | None]] = [TextMutator.of]
"""The general mutators. Each factory gives None for a problem that it cannot serve."""


def mutators_of(problem: Problem) -> list[Mutator]:
    return [*problem.mutators, *filter(None, (each(problem) for each in MUTATORS))]


def editors_for(edit: Edit) -> Callable[[Problem], Sequence[Mutator]]:
    """A worker can be sent it, and applies it to its own problem."""
    return partial(_editors, edit)


def _editors(edit: Edit, problem: Problem) -> Sequence[Mutator]:
    return problem.editors.get(edit, ())
