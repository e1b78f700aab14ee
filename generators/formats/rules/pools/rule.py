"""The one rule that all the pool lines of a format make together."""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.random import Generator

from generators.formats.errors import Mismatch, shortened
from generators.formats.model.arithmetic import maximum, minimum
from generators.formats.model.code import Check, Code
from generators.formats.model.format import FinalRule, Format, Violation
from generators.formats.model.pools import PoolLine, PoolRepeat
from generators.formats.model.terms import Expr
from generators.formats.model.values import Values
from generators.formats.model.variables import Numeric
from generators.formats.rules.fitting import repair
from generators.formats.rules.pools.mending import Mending
from generators.formats.rules.pools.walk import Walk
from generators.shapes import Fills, Shape

_ROUNDS = 8


class Pools(FinalRule):
    own_shapes = Fills.POOL
    relies_on_bounds = True

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        return False

    def check(self, parsed: Format, values: Values) -> Violation:
        return _violation(parsed, values, strict=False)

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        """The validator carries out the pool lines in a walk of its own."""
        return ()

    def check_made(self, parsed: Format, values: Values) -> Violation:
        return _violation(parsed, values, strict=True)

    def finish(
        self, parsed: Format, values: Values, rng: Generator | None, shape: Shape | None
    ) -> None:
        """The other rules may undo what it changes, so they take turns."""
        random = Random(int(rng.integers(1 << 62)) if rng else 0)
        for turn in range(_ROUNDS):
            use = shape() if shape and not turn else None
            is_done = Mending(parsed, values, random, use, may_drop=bool(rng)).run()
            others = (each for each in parsed.rules if each is not self)
            broken = {each.last for each in others if each.check(parsed, values).rows.any()}
            if is_done and not broken:
                return
            for name in (each for each in parsed.variables if each in broken - parsed.counts):
                if isinstance(name, Numeric):
                    low, high = values.bounds(name)
                    values[name] = maximum(minimum(values[name], high), low)
                repair(parsed, values, name, rng)
        raise Mismatch("the pools and the conditions do not agree", place=self.expr.place)


def _violation(parsed: Format, values: Values, strict: bool) -> Violation:
    """Its rows are those of the top level, which has many while tiny cases are listed."""
    top, walk = parsed.tables[0], Walk(parsed.pooling, values, strict)
    test = walk.turn(PoolRepeat(top, parsed.pooling, frozenset(walk.pools)))
    bad = np.array([not test(row) for row in range(values.rows(top))], bool)
    if not walk.failure:
        return Violation(top, bad)
    line, row = walk.failure
    cells = [(line.near, row)] if line.near else []
    return Violation(top, bad, _cause(walk, line, row), cells, line.place)


def _cause(walk: Walk, line: PoolLine, row: int) -> str:
    pool, times = walk.pools[line.pool], walk.column(line.times, line.table)[row]
    value = shortened(" ".join(str(walk.column(each, line.table)[row]) for each in line.value))
    if times < 0:
        return f"{times} is no number of times"
    if line.puts:
        return f"{line.pool} already holds {value or 'something'}"
    there = min(pool.possible.get(walk.value_of(line)(row), 0), pool.size)
    if line.value:
        return f"{line.pool} holds {f'only {there} of' if there else 'no'} {value}"
    return f"{line.pool} holds only {pool.size}" if pool.size else f"{line.pool} is empty"
