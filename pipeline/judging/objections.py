"""Passes over the failures on guesses that an accepted submission fails too."""

from collections.abc import Callable, Iterator, Sequence

from pipeline.judging.input_counts import LIKE_DISPUTED
from pipeline.judging.trial import Trial, passed_over
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem

_WRONG = (Verdict.WA, Verdict.RE)


def unless_objected(
    problem: Problem, trials: Sequence[Trial], ask: Callable[[Sequence[Input]], Iterator[Trial]]
) -> Iterator[Trial]:
    """`ask` runs that submission on at least the first of some inputs, which share a start."""
    in_doubt = [
        e.input for e in trials if e.verdict in _WRONG and problem.validity.is_guess(e.input)
    ]
    verdicts: dict[Input, Verdict] = {}
    for trial in trials:
        if trial.input in in_doubt and trial.input not in verdicts:
            rest = in_doubt[in_doubt.index(trial.input) :]
            verdicts.update(zip(rest, (each.verdict for each in ask(rest)), strict=False))
        is_objected = verdicts.get(trial.input) in _WRONG
        yield passed_over(trial.input, LIKE_DISPUTED) if is_objected else trial
