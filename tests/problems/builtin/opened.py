"""The built-in problems, opened for tests that work on tables."""

from functools import cache
from importlib import import_module

from pipeline.problems.builtin.engine import Engine
from pipeline.problems.builtin.parts import table_problem
from tests.problems.builtin import plain

_COMPILING = Engine(budget=-1)


@cache
def opened(name, compiled=False, collisions=False):
    """A problem that always interprets, or always runs compiled code."""
    module = import_module(f"pipeline.problems.builtin.{name}")
    rules = module.LENIENT_RULES if collisions else module.RULES
    return table_problem(rules, _COMPILING if compiled else Engine(budget=10**18))


def input_of(problem, table):
    return problem.measure.input(table)


def table_of(name, input):
    return opened(name).measure.table(input)


def generated(name, family, n, seed):
    return table_of(name, opened(name).generate(family, n, seed))


def finding_on(name, table, output, **options):
    problem = opened(name, **options)
    return problem.check(input_of(problem, table), output)


def hint_on(name, table, output):
    problem = opened(name)
    return problem.checker.hint(input_of(problem, table), None, output)


def trace_of(name, table, output, **options):
    problem = opened(name, **options)
    return problem.checker.trace(input_of(problem, table), None, output)


def solved_case(name, family="uniform", n=6, seed=0):
    """A table and the plain solver's moves."""
    table = generated(name, family, n, seed)
    return table, plain.solve(name, table.tolist())
