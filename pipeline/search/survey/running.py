"""Runs the model and its schema, whose outputs the caller judges."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline.judging.judge import Judge
from pipeline.judging.protocols import PROTOCOLS
from pipeline.judging.protocols.setup import Setup
from pipeline.judging.trial import Trial
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.input import Input
from pipeline.problems.problem import Problem
from pipeline.problems.protocols.batch import BatchProtocol
from pipeline.programs.pypy import off_pypy
from pipeline.programs.slips.schema import Schema, told
from pipeline.programs.source import Source

_BATCH_S = 0.02
_WIDEST = 200


def is_plain(problem: Problem, inputs: Sequence[Input]) -> bool:
    protocol = problem.protocol
    return isinstance(protocol, BatchProtocol) and all(map(protocol.is_plain, inputs))


def run_unchecked(
    judge: Judge, solver: Solver, source: Source, inputs: Sequence[Input], start: Start
) -> Iterator[Trial]:
    """A trial for each input, made no sooner than need be. Only a referee judges outputs here."""
    problem, done, width = judge.problem(solver), 0, 1
    start = min(start, source.language.quickest_start(of_solver=False))
    while some := inputs[done : done + width]:
        setup = Setup(judge.machine, problem, solver, source, start, _BATCH_S, unanswered=some)
        for trial in PROTOCOLS[problem.protocol.name](setup, some):
            done += 1
            yield trial
        width = min(2 * width, _WIDEST)


def run_schema(
    judge: Judge,
    solver: Solver,
    schema: Schema,
    header: bytes,
    inputs: Sequence[Input],
    start: Start,
    light: bool,
) -> Iterator[Trial]:
    """`light` if none of the inputs takes it long."""
    source = off_pypy(schema.source) if light else schema.source
    if is_plain(judge.problem(solver), inputs):
        inputs = [Input(header + each.data) for each in inputs]
    else:
        source = told(source, header)
    return run_unchecked(judge, solver, source, inputs, start)


def verdict_of(problem: Problem, answered: Input, trial: Trial) -> Verdict:
    """Of a trial that is still unchecked."""
    if trial.verdict is not Verdict.AC or not problem.is_batch or trial.output == answered.answer:
        return trial.verdict
    try:
        return Verdict.WA if problem.check(answered, trial.output, True).reason else Verdict.AC
    except JudgeError:
        return Verdict.JE


def with_time(solver: Solver, cpu_s: float) -> Solver:
    limits = replace(solver.limits, cpu_s=cpu_s, wall_s=3 * cpu_s + 2)
    return replace(solver, limits=limits, stop_cpu_s=cpu_s)
