"""Turns the terms of a Checktestdata script into functions of what has been read so far."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pipeline.problems.validators.ctd.syntax import CtdVariable, Operation, Term, Value

_MOST_BITS = 1 << 22


class ScriptFault(Exception):
    """The script asks for something that has no meaning."""


@dataclass(slots=True)
class CtdState:
    data: bytes
    deadline: float
    at: int = 0
    scalars: dict[str, Value] = field(default_factory=dict)
    arrays: dict[str, dict[Any, Value]] = field(default_factory=dict)
    counts: dict[str, Counter[Value]] = field(default_factory=dict)
    """How often each value occurs, in the arrays that `INARRAY` has asked about."""


Evaluate = Callable[[CtdState], Any]
Assign = Callable[[CtdState, Any], None]


def evaluator(term: Term) -> Evaluate:
    """Its function raises `KeyError` for a variable that is not set."""
    if isinstance(term, CtdVariable):
        name = term.name
        if not term.indices:
            return lambda state: state.scalars[name]
        index = _index(term)
        return lambda state: state.arrays[name][index(state)]
    if not isinstance(term, Operation):
        return lambda _: term
    if term.name == "ISEOF":
        return lambda state: state.at == len(state.data)
    names = [each.name for each in term.operands if isinstance(each, CtdVariable)]
    if term.name == "UNIQUE":
        return lambda state: _unique(state, names)
    left, right = evaluator(term.operands[0]), evaluator(term.operands[-1])
    if function := _BINARY.get(term.name):
        return lambda state: function(left(state), right(state))
    others: dict[str, Evaluate] = {
        "&&": lambda state: left(state) and right(state),
        "||": lambda state: left(state) or right(state),
        "!": lambda state: not left(state),
        "neg": lambda state: -left(state),
        "STRLEN": lambda state: len(left(state)),
        "MATCH": lambda state: state.at < len(state.data) and state.data[state.at] in left(state),
        "INARRAY": lambda state: _occurs(state, left(state), names[-1]),
    }
    return others[term.name]


def assigner(variable: Term | None) -> Assign:
    if not isinstance(variable, CtdVariable):
        return lambda _state, _value: None
    name, index = variable.name, _index(variable)

    def scalar(state: CtdState, value: Value) -> None:
        state.scalars[name] = value

    def element(state: CtdState, value: Value) -> None:
        array, key = state.arrays.setdefault(name, {}), index(state)
        if (counts := state.counts.get(name)) is not None:
            counts[value] += 1
            if key in array:
                counts[array[key]] -= 1
        array[key] = value

    return element if variable.indices else scalar


def _index(variable: CtdVariable) -> Evaluate:
    parts = [evaluator(each) for each in variable.indices]
    return parts[0] if len(parts) == 1 else lambda state: tuple([part(state) for part in parts])


def _array(state: CtdState, name: str) -> dict[Any, Value]:
    return state.arrays.get(name) or ({(): state.scalars[name]} if name in state.scalars else {})


def _unique(state: CtdState, names: list[str]) -> bool:
    arrays = [_array(state, name) for name in names]
    indices = arrays[0].keys()
    if any(array.keys() != indices for array in arrays[1:]):
        return False
    rows = zip(*(map(array.get, indices) for array in arrays), strict=True)
    return len(set(rows)) == len(indices)


def _occurs(state: CtdState, value: Value, name: str) -> bool:
    if name not in state.counts:
        state.counts[name] = Counter(state.arrays.get(name, {}).values())
    return state.counts[name][value] > 0 or state.scalars.get(name) == value


def _divide(left: Any, right: Any) -> Any:
    """Integers are divided as in C, toward zero."""
    if isinstance(left, Decimal) or isinstance(right, Decimal):
        return left / right
    return -(-left // right) if (left < 0) != (right < 0) else left // right


def _remainder(left: Any, right: Any) -> int:
    if not (isinstance(left, int) and isinstance(right, int)):
        raise ScriptFault("% needs two integers")
    return int(left - right * _divide(left, right))


def _multiply(left: Any, right: Any) -> Any:
    product = +left * +right
    if isinstance(product, int) and product.bit_length() > _MOST_BITS:
        raise OverflowError
    return product


def _power(base: Any, exponent: Any) -> Any:
    if not isinstance(exponent, int) or exponent < 0:
        raise ScriptFault("an exponent must be an integer from 0")
    if isinstance(base, int) and (base.bit_length() - 1) * exponent > _MOST_BITS:
        raise OverflowError
    return base**exponent


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, bytes) != isinstance(right, bytes):
        raise TypeError
    return bool(left == right)


_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "+": lambda left, right: left + +right,  # The sign refuses a string.
    "-": operator.sub,
    "*": _multiply,
    "/": _divide,
    "%": _remainder,
    "^": _power,
}
