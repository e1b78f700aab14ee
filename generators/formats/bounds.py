"""Which of its format's bounds an input reaches."""

from collections.abc import Container, Iterator

from generators.formats.model.terms import Number, Ref
from generators.formats.model.values import Values
from generators.formats.roles import Roles


def bounds_reached(
    roles: Roles, values: Values, guessed_lines: Container[int] = ()
) -> Iterator[tuple[str, bool]]:
    """Each bound that is a number or another name, as in "r = n", with whether any row is at it."""
    for variable in (each for each in roles.numbers if each.room > 0):
        own, bounds = Ref(variable), variable.bounds
        rows = values.rows_with(own, variable.table)
        column = values.column(own, variable.table)[rows]
        for bound in (*bounds.lows, *bounds.highs):
            if bound.place.line in guessed_lines or bound in bounds.exact:
                continue
            if isinstance(bound, Number) and bound.value in (bounds.least, bounds.most):
                yield f"{variable.name} = {bound.value}", bool((column == bound.value).any())
            elif isinstance(bound, Ref) and not bound.in_units:
                other = values.column(bound, variable.table)[rows]
                yield f"{variable.name} = {bound.variable.name}", bool((column == other).any())
