"""The built-in problems, opened for tests."""

from functools import cache
from importlib import import_module

from pipeline.problems.builtin.engine import Engine
from pipeline.problems.builtin.problem import TableProblem
from tests.problems.builtin import plain

_COMPILING = Engine(patience=-1)


@cache
def opened(name, compiled=False, collisions=False):
    """A problem that always interprets, or always runs compiled code."""
    module = import_module(f"pipeline.problems.builtin.{name}")
    rules = module.LENIENT_RULES if collisions else module.RULES
    return TableProblem(rules, _COMPILING if compiled else Engine(patience=10**18))


def solved_case(name, family="uniform", n=6, seed=0):
    """An instance and the plain solver's moves."""
    table = opened(name).generate(family, n, seed)
    return table, plain.solve(name, table.tolist())
