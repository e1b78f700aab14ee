"""Puts a built-in problem's rules and generators behind the problem interface."""

from __future__ import annotations

from collections.abc import Sequence

from numpy.random import Generator

from generators.reduce.passes import Reduction, ready_made
from generators.space import Strategy, Table
from pipeline.model.errors import JudgeError, UserError, suggest
from pipeline.model.trace import Trace
from pipeline.model.verdict import Finding
from pipeline.problems.builtin.checker import MoveChecker
from pipeline.problems.builtin.engine import Engine
from pipeline.problems.builtin.hints import find_mistakes
from pipeline.problems.builtin.rules import Rules
from pipeline.problems.builtin.table_text import parse_table, render_table
from pipeline.problems.builtin.tracer import trace_answer
from pipeline.problems.interface import Family, OpenProblem


class TableProblem(OpenProblem[Table]):
    """A problem whose instance is a table of integers, and whose answer is a list of moves."""

    can_mutate = True
    validates = True

    def __init__(self, rules: Rules, engine: Engine | None = None) -> None:
        self._rules = rules
        self._space = space = rules.space
        self._checker = MoveChecker(rules, engine or Engine())
        self.families = {
            name: Family(name, family.summary, space.sizes, family.worst)
            for name, family in space.families.items()
        }
        self.forms = tuple(space.forms)
        self.tiny_cases = space.tiny_cases

    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> Table:
        return parse_table(data, self._rules)

    def render(self, instance: Table) -> bytes:
        return render_table(self._rules.size(instance), instance)

    def size(self, instance: Table) -> int:
        return self._rules.size(instance)

    def check(self, instance: Table, output: bytes) -> Finding:
        return self._checker.check(instance, output)

    def generate(self, family: str, size: int | None, seed: int) -> Table:
        sizes = self._space.sizes
        if family not in self.families:
            raise UserError(f"no family is called '{family}'; {suggest(family, self.families)}")
        if size is None or size not in sizes:
            raise UserError(f"the size must be between {sizes[0]} and {sizes[-1]}, not {size}")
        table = self._space.generate(family, size, seed)
        if table.shape != self._rules.shape(size):
            cause = f"its shape is {table.shape}"
        elif why_invalid := self._rules.why_invalid(table):
            cause = why_invalid.cause
        else:
            return table
        raise JudgeError(f"{family} made an invalid input at size {size}, seed {seed}: {cause}")

    def strategy(self, sizes: range) -> Strategy | None:
        small = [n for n in self._space.strategy_sizes if n in sizes]
        if not small:
            return None
        from hypothesis.strategies import one_of

        return one_of([self._space.strategy(n) for n in small])

    def mutate(self, instance: Table, rng: Generator) -> Table:
        return self._space.mutate(instance, rng)

    def objective(self, instance: Table, output: bytes, finding: Finding) -> float | None:
        if finding.moves is None or self._rules.bound_is_minimum:
            return finding.moves
        return finding.moves / (finding.bound or 1)

    def reductions(self) -> Sequence[Reduction[Table]]:
        return [ready_made(each) for each in self._space.reductions]

    def complexity(self, instance: Table) -> tuple[int, ...]:
        return self._space.complexity(instance)

    def trace(self, instance: Table, output: bytes) -> Trace:
        return trace_answer(self._checker, instance, output)

    def hint(self, instance: Table, output: bytes) -> str:
        return find_mistakes(self._checker, instance, output)
