"""Holds the values of an input against a format's rules, and says what is wrong."""

import numpy as np

from generators.formats.errors import Mismatch, shortened
from generators.formats.model.arithmetic import TooLarge
from generators.formats.model.format import Format, Violation
from generators.formats.model.terms import Expr, Ref, Total
from generators.formats.model.values import Values
from generators.formats.model.variables import Index

LineNumbers = dict[int, list[int]]
"""For each variable, the line of the input on which each of its values stands."""


def check(parsed: Format, values: Values, lines: LineNumbers | None = None) -> None:
    """Raises `Mismatch` for the first rule that does not hold."""
    for rule in parsed.checking_order:
        try:
            violation = rule.check(parsed, values)
        except TooLarge as error:
            raise Mismatch(str(error), place=rule.expr.place) from None
        except OverflowError:
            raise Mismatch("a decimal is too large to divide", place=rule.expr.place) from None
        if np.count_nonzero(violation.rows):  # Of a few rows, `any` takes many times as long.
            raise _explain(values, rule.expr, violation, lines)


def _explain(values: Values, expr: Expr, found: Violation, lines: LineNumbers | None) -> Mismatch:
    table, row = found.table, int(found.rows.argmax())
    shown, numbers = {}, []
    if lines and found.cells:
        numbers = [
            lines[each.number][at] for each, at in found.cells if not isinstance(each, Index)
        ]
    for part in expr.walk(into_totals=False) if found.cells is None else ():
        if isinstance(part, Total):
            names = ", ".join(sorted(each.name for each in part.variables))
            total = values.column(part, table)[row]
            shown[f"the {type(part).__name__.lower()} of {names}"] = str(total)
        elif isinstance(part, Ref):
            variable = part.variable
            if variable.table in table.path:
                own = values.ancestors(table, variable.table)[row : row + 1]
                shown[variable.name] = variable.spell(values[variable][own].tolist())[0]
            else:
                own = np.flatnonzero(values.ancestors(variable.table, table) == row)
            if lines and len(own) and not isinstance(variable, Index):
                numbers.append(lines[variable.number][own[0]])
    facts = ", ".join(f"{name} = {shortened(text)}" for name, text in shown.items())
    what = " ".join(filter(None, (facts, found.cause)))
    place = found.place or expr.place
    rule = f"`{place.text.strip()}`"
    words = f"{what}, which breaks {rule}" if what else f"this breaks {rule}"
    return Mismatch(words, max(numbers, default=None), place)
