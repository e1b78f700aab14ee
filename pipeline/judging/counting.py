"""Counts what a solver executes on a problem's inputs. No verdict ever rests on such a run."""

from collections.abc import Sequence
from itertools import takewhile

from pipeline.judging.judge import Judge
from pipeline.model.counts import Counts
from pipeline.model.errors import JudgeError
from pipeline.model.solver import Solver
from pipeline.problems.input import Input
from pipeline.problems.protocols.batch import BatchProtocol


def counts_on(judge: Judge, solver: Solver, inputs: Sequence[Input]) -> list[Counts]:
    """For at least the first input, or none if it cannot be counted. Raises `StillBuilding`."""
    protocol = judge.problem(solver).protocol
    build = judge.counting_builds.of(judge.source(solver))
    if not (build and isinstance(protocol, BatchProtocol)):
        return []
    try:
        if plain := [each.data for each in takewhile(protocol.is_plain, inputs)]:
            return build.count(plain, solver.limits, within_s=0.1)
        stdin, args, files, _ = protocol.call(inputs[0])
        return [build.count_call(stdin, args, files, solver.limits)]
    except JudgeError:
        return []
