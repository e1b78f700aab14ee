"""Makes a new input of the values that the samples have.

A setter picks values that mean something, such as right angles, real dates and well-formed words.
Those meet by chance far more often than drawn ones, and keep rules that no format states.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from generators.chance import below, pick
from generators.formats.drawing.families import MIXED
from generators.formats.drawing.inputs import draw_input
from generators.formats.model.terms import Ref, Variable
from generators.formats.model.values import Values
from generators.formats.model.variables import Word
from generators.formats.roles import Roles
from generators.formats.rules.fitting import refitted

_SIZES = slice(2, 10)
_FEW = 3
"""Half of the time a name takes only so many of its values."""
_TRIES = 4


def lent(roles: Roles) -> list[Variable]:
    """The names whose values mean the same in an input of another size."""
    tied = {*roles.positions, *roles.ruled, *roles.ends}
    return [each for each in (*roles.values, *roles.words) if each not in tied]


def remixed(roles: Roles, parent: Values, samples: Sequence[Values], rng: Generator) -> Values:
    """Raises `Mismatch`. If it can, it gives one in which no rule had to bring in another value."""
    size = pick(rng, roles.all_sizes[_SIZES] or roles.all_sizes)
    drawn = draw_input(roles, MIXED, size, rng)
    pools = {each: _pool(each, samples or [parent]) for each in lent(roles)}
    pools = {each: pool for each, pool in pools.items() if len(pool)}
    for _ in range(_TRIES):
        values = drawn.copy()
        for each, pool in pools.items():
            some = rng.choice(np.unique(pool), _FEW) if below(rng, 2) else pool
            values[each] = rng.choice(some, values.rows(each.table))
            if isinstance(each, Word):
                values[each.length] = np.array(list(map(len, values[each])), np.int64)
        refitted(roles.format, values)
        if all({*_pool(each, [values])} <= {*pool} for each, pool in pools.items()):
            break
    return values


def _pool(variable: Variable, samples: Sequence[Values]) -> NDArray[Any]:
    """Without what fills its column in the rows of other branches."""
    own = (each[variable][each.rows_with(Ref(variable), variable.table)] for each in samples)
    return np.concatenate(list(own))
