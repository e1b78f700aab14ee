"""What the rules that are written as a call, such as `distinct(a)`, have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from generators.formats.errors import FormatError
from generators.formats.model.arithmetic import Mask, Rows
from generators.formats.model.code import Check, Code, provided
from generators.formats.model.format import Format, Rule, Violation
from generators.formats.model.terms import Expr, Ref, RuleCall, Variable
from generators.formats.model.values import Values


class NamedRule(Rule):
    """Its arguments are names from one list or `repeat`, and it holds within each such list."""

    spelling: ClassVar[str]
    arguments: ClassVar[range] = range(1, 2)
    """How many it may have."""
    takes_text: ClassVar[bool] = False
    relies_on_bounds = True

    def __init__(self, expr: Expr) -> None:
        self.names: list[Variable] = []
        for arg in expr.parts:
            if not (isinstance(arg, Ref) and arg.table is expr.parts[0].table and arg.table.parent):
                raise FormatError(arg.place, f"{self.spelling} needs names from one list or repeat")
            self.names.append(arg.variable)
        super().__init__(expr)

    @classmethod
    def recognises(cls, expr: Expr) -> bool:
        return isinstance(expr, RuleCall) and expr.name == cls.spelling

    def gather(self, values: Values) -> tuple[Rows, Rows, list[NDArray[Any]]]:
        """The rows that have all its names, the list that each is in, and their columns."""
        rows = values.rows_with(self.expr, self.table)
        lists = values.owners[self.table.number][rows]
        return rows, lists, [values[each][rows] for each in self.names]

    def in_python(self, parsed: Format, code: Code) -> Iterable[Check]:
        yield self.call(code)

    def call(
        self, code: Code, *more: Expr | str, only: Sequence[str] = (), values: Sequence[str] = ()
    ) -> Check:
        """Calls the library's `is_SPELLING` with the values of each list, and then with `more`."""
        assert self.table.parent
        at = code.at(self.table)
        values = values or [code.held(each, at) for each in self.names]
        rows = code.listed(self.table, values, [*code.present(self.expr, at), *only])
        args = [rows, *(each if isinstance(each, str) else code.of(each, at[:-1]) for each in more)]
        within = provided(code.taken(self.table.branches, at))
        return Check(self.table.parent, f"is_{self.spelling}({', '.join(args)})", within)


class RowRule(NamedRule):
    """A named rule that single rows can be blamed for breaking."""

    cause: ClassVar[str]
    """What is wrong with a row that breaks it."""

    @abstractmethod
    def breaking(self, lists: Rows, *columns: NDArray[Any]) -> Mask:
        """The rows that break it, given the list that each is in and a column for each argument."""

    def check(self, parsed: Format, values: Values) -> Violation:
        bad = np.zeros(values.rows(self.table), bool)
        rows, lists, columns = self.gather(values)
        bad[rows] = self.breaking(lists, *columns)
        return Violation(self.table, bad, self.cause)
