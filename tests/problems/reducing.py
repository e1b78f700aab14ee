"""Drives a problem's reducers and mutators as a hunt does, on bugs given as predicates."""

from contextlib import suppress
from functools import partial
from itertools import islice

from numpy.random import default_rng

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.mutators import mutators_of
from pipeline.problems.reducers.general import reducers_of


def admitted(problem, parent, candidate):
    with suppress(InvalidInput, JudgeError):
        return problem.validity.admit_change(parent, candidate())


def proposals(problem, input):
    """The valid candidates of all the reducers, lazily."""
    candidates = (each for reducer in reducers_of(problem) for each in reducer.propose(input))
    return filter(None, (admitted(problem, input, each) for each in candidates))


def mutants(problem, parent, rounds):
    """The valid ones that the problem's mutators make, in so many turns each."""
    rng, found = default_rng(1), []
    for mutator in mutators_of(problem) * rounds:
        if mutant := mutator.mutate(parent, rng, [parent]):
            with suppress(InvalidInput):
                found.append(problem.validity.admit_change(parent, mutant))
    return found


def descend(start, passes, key, fails, make=lambda parent, each: each):
    """Restarts a pass where it last succeeded, until no pass helps. Counts the calls too."""
    best, calls, improved = start, 0, True
    while improved:
        improved = False
        for propose in passes:
            position = 0
            while True:
                for at, proposal in islice(enumerate(propose(best)), position, None):
                    if (candidate := make(best, proposal)) is not None and key(candidate) < key(
                        best
                    ):
                        calls += 1
                        if fails(candidate):
                            best, position, improved = candidate, at, True
                            break
                else:
                    break
    return best, calls


def shrink(problem, input, fails):
    best, calls = descend(
        input,
        [reducer.propose for reducer in reducers_of(problem)],
        lambda each: (problem.size(each), problem.measure.complexity(each)),
        lambda each: fails(each.data),
        partial(admitted, problem),
    )
    return best.data, calls
