"""Drives a problem's passes as the shrinker does, on bugs given as predicates."""

from contextlib import suppress
from itertools import islice

from pipeline.model.errors import InvalidInput, JudgeError


def made(candidate):
    with suppress(InvalidInput, JudgeError):
        return candidate()


def proposals(problem, instance):
    """The valid candidates of all the passes, lazily."""
    candidates = (made(each) for propose in problem.reductions() for each in propose(instance))
    return (each for each in candidates if each is not None)


def descend(start, passes, key, fails, make=lambda each: each):
    """Restarts a pass where it last succeeded, until no pass helps. Counts the calls too."""
    best, calls, improved = start, 0, True
    while improved:
        improved = False
        for propose in passes:
            position = 0
            while True:
                for at, proposal in islice(enumerate(propose(best)), position, None):
                    if (candidate := make(proposal)) is not None and key(candidate) < key(best):
                        calls += 1
                        if fails(candidate):
                            best, position, improved = candidate, at, True
                            break
                else:
                    break
    return best, calls


def shrink(problem, instance, fails):
    best, calls = descend(
        instance,
        problem.reductions(),
        lambda each: (problem.size(each), problem.complexity(each)),
        lambda each: fails(problem.render(each)),
        made,
    )
    return problem.render(best), calls
