"""Works out each variable's bounds in terms of earlier ones, so that drawing rarely goes wrong.

This is Fourier and Motzkin's elimination, from the last variable to the first: `l <= r <= n` bounds
r by l and n, and passes `l <= n` on to l. Bounds only guide; the conditions have the last word.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

from generators.formats.arithmetic import TooLarge, calculate
from generators.formats.errors import FormatError
from generators.formats.model import (
    GRAPH_RULES,
    Expr,
    Format,
    Graph,
    Kind,
    Variable,
    apply,
    number,
    of,
)
from generators.formats.names import first_not_whole

AtMost = tuple[Expr, Expr]
"""The first is at most the second."""

_MOST_BOUNDS = 6
_MOST_VERTICES = 10**7


def derive_bounds(parsed: Format) -> None:
    """Fills in the variables' bounds and the graphs. Raises `FormatError` if one has none."""
    known = [each for condition in parsed.conditions for each in _inequalities(condition)]
    known += [each for rule in parsed.conditions for each in _permutation(rule, known)]
    sums = [
        (a, b) for a, b in known if a.op == "sum" and a.table and a.args[0].table is not a.table
    ]
    # What lists and graphs ask of their counts depends on the bounds, so there are two rounds.
    _eliminate(parsed, known + [(total.args[0], most) for total, most in sums])
    parsed.graphs = list(_graphs(parsed))
    known += [each for total, most in sums for each in _shares(total, most)]
    known += [each for graph in parsed.graphs for each in _edge_counts(graph, parsed)]
    known += [each for rule in parsed.conditions for each in _room(rule, parsed.graphs)]
    known += [each for least, total in known for each in _reach(least, total)]
    known += [
        (number(0), table.count)
        for table in parsed.tables
        if table.count and not table.branches and -math.inf < span(table.count)[0] < 0
    ]
    _eliminate(parsed, known)
    for variable in parsed.variables:
        if variable.kind is not Kind.WORD:
            _require_bounds(variable)


def outer_bound(variable: Variable, side: str) -> Expr | None:
    """The "low" or "high" bound that all the rows of one list have in common."""
    bounds = variable.lows if side == "low" else variable.highs
    common = [each for each in bounds if each.table is not variable.table]
    if len(common) < 2:
        return common[0] if common else None
    return _simple("max" if side == "low" else "min", *common)


def _inequalities(condition: Expr) -> Iterator[AtMost]:
    if condition.op in ("<", "<=", "==", ">=", ">"):
        left, right = condition.args[:: -1 if ">" in condition.op else 1]
        if any(each.tokens or each.letters for each in (condition.last,) if each):
            return
        if "=" not in condition.op:
            decimals = max(each.decimals for each in condition.variables)
            exact = not decimals and not any(
                e.op == "/" or isinstance(e.value, float) for e in condition.walk()
            )
            left = _simple("+", left, number(1 if exact else 0.4 / 10**decimals))
        left, right = (replace(side, place=condition.place) for side in (left, right))
        yield left, right
        if condition.op == "==":
            yield right, left


def _permutation(rule: Expr, known: Sequence[AtMost]) -> Iterator[AtMost]:
    """It counts from 1, unless a bound says otherwise."""
    if rule.op == "permutation":
        (values,) = rule.args
        low = next((a for a, b in known if b == values and a.table is not values.table), number(1))
        yield low, values
        yield values, _simple("+", values.value.table.count, _simple("-", low, number(1)))


def _eliminate(parsed: Format, known: Sequence[AtMost]) -> None:
    pool = [(left, right, False) for left, right in known]
    for variable in reversed(parsed.variables):
        if variable.kind not in (Kind.NUMBER, Kind.LENGTH):
            continue
        found: dict[bool, dict[Expr, None]] = {True: {}, False: {}}
        for left, right, from_inside in pool:
            if apply("-", left, right).last is variable:
                for is_high, bound in _isolate(variable, left, right):
                    # A list that is empty asks nothing, so it must not rule out the least counts.
                    if (is_high or not from_inside) and (
                        not bound.table or bound.table in variable.table.path
                    ):
                        found[is_high][bound] = None
        if variable.kind is Kind.LENGTH and not found[False]:
            found[False][number(1)] = None
        variable.lows, variable.highs = _tightest(found[False], max), _tightest(found[True], min)
        for low, high in product(variable.lows, variable.highs):
            if low.op == high.op == "number" and low.value > high.value:
                cause = f"no input satisfies this: {variable.name} must be at least {low.value}"
                cause += f" and at most {high.value}"
                raise FormatError(high.place if high.place.line else variable.place, cause)
            gap = apply("-", low, high)
            if low != high and gap.last:
                pool.append((low, high, gap.last.table is not variable.table))
    for variable in parsed.variables:
        variable.least = max((span(each)[0] for each in variable.lows), default=-math.inf)
        variable.most = min((span(each)[1] for each in variable.highs), default=math.inf)


def _tightest(bounds: dict[Expr, None], best: Any) -> list[Expr]:
    constants = [each for each in bounds if each.op == "number"]
    others = [each for each in bounds if each.op != "number"][:_MOST_BOUNDS]
    return [best(constants, key=lambda each: each.value), *others] if constants else others


def _require_bounds(variable: Variable) -> None:
    missing = [
        side
        for side, value in (("lower", variable.least), ("upper", variable.most))
        if abs(value) == math.inf
    ]
    if missing:
        what = "no bounds" if len(missing) == 2 else f"no {missing[0]} bound"
        advice = f"add a line below `where`, such as 1 <= {variable.name} <= 100"
        raise FormatError(variable.place, f"{variable.name} has {what}; {advice}")


def _isolate(variable: Variable, left: Expr, right: Expr) -> Iterator[tuple[bool, Expr]]:
    """The bounds that `left <= right` puts on a variable, each with whether it is a high one."""
    if (variable in left.variables) == (variable in right.variables):
        return
    is_high = variable in left.variables
    side, bound = (left, right) if is_high else (right, left)
    while side.op != "variable":
        if side.op == "abs" and is_high:
            yield from _isolate(variable, side.args[0], bound)
            yield from _isolate(variable, _simple("-", number(0), bound), side.args[0])
        if side.op == ("max" if is_high else "min") or side.op == (
            "greatest" if is_high else "least"
        ):
            for arg in side.args:
                yield from _isolate(variable, *((arg, bound) if is_high else (bound, arg)))
        if is_high and (degree := _degree(side)):
            root = _simple("root", bound, number(degree))
            yield from _isolate(variable, side.args[0], root)
        if side.op not in ("+", "-", "*", "/", "//"):
            return
        first = variable in side.args[0].variables
        inner, other = side.args[:: 1 if first else -1]
        if variable in other.variables:
            return
        if side.op in ("/", "//") and not first:
            if not is_high:
                most = _simple(side.op, other, _simple("max", bound, number(1)))
                yield from _isolate(variable, inner, most)
            return
        if side.op == "+":
            bound = _simple("-", bound, other)
        elif side.op == "-":
            bound, is_high = (
                (_simple("+", bound, other), is_high)
                if first
                else (_simple("-", other, bound), not is_high)
            )
        elif other.op == "number" and other.value <= 0:
            return
        elif side.op != "*":
            spare = _simple("-", other, number(1)) if is_high and side.op == "//" else number(0)
            bound = _simple("+", _simple("*", bound, other), spare)
        elif any(each.decimals for each in side.variables) or isinstance(other.value, float):
            bound = _simple("/", bound, other)
        else:
            other = _simple("max", other, number(1))
            bound = _simple(
                "//",
                bound if is_high else _simple("+", bound, _simple("-", other, number(1))),
                other,
            )
        side = inner
    yield is_high, bound


def _degree(expr: Expr) -> int:
    """Of a power of a whole number, such as `n ^ 3` or `n * n`. Otherwise 0."""
    if expr.op not in ("^", "*") or first_not_whole(expr):
        return 0
    base, other = expr.args
    if expr.op == "*":
        return 2 * (base == other)
    return int(other.value) if other.op == "number" and 1 < other.value < 64 else 0


def _simple(op: str, *args: Expr) -> Expr:
    made = apply(op, *args)
    if all(arg.op == "number" for arg in args):
        return Expr("number", value=calculate(op, *(arg.value for arg in args)), place=made.place)
    return args[0] if (op, args[1].value) in (("+", 0), ("-", 0), ("*", 1), ("//", 1)) else made


def span(expr: Expr) -> tuple[Any, Any]:
    """No input gives it a value outside these two."""
    unknown = -math.inf, math.inf
    if expr.op == "number":
        return expr.value, expr.value
    if expr.op == "variable":
        tokens = expr.value.tokens
        return (tokens[0], tokens[-1]) if tokens else (expr.value.least, expr.value.most)
    if expr.op == "count":
        return 0, 1 << 40
    spans = [span(arg) for arg in expr.args]
    if any(abs(end) == math.inf for each in spans for end in each):
        return unknown
    if expr.op in ("share", "greatest", "least"):
        return spans[-1][0], spans[0][1]
    if expr.op == "sum":
        table = expr.args[0].table
        return span(apply("*", expr.args[0], table.count if table and table.count else 1))
    if expr.op in ("%", "gcd", "abs"):
        return 0, max(abs(end) for end in spans[-1])
    if expr.op not in ("+", "-", "*", "/", "//", "^", "root", "min", "max"):
        return unknown
    try:
        corners = [calculate(expr.op, *each) for each in product(*spans)]
    except TooLarge:
        return unknown
    return min(corners), max(corners)


def _shares(total: Expr, most: Expr) -> Iterator[AtMost]:
    """Under `sum(n) <= most`, each n gets a share, and there can be only so many of them."""
    (term,) = total.args
    unit, table = span(term)[0], term.table
    if unit >= 0 and table and table.count:
        yield term, Expr("share", (most, number(math.ceil(unit))), table, most.place)
        if unit >= 1:
            yield _simple("*", table.count, number(math.ceil(unit))), most


def _reach(least: Expr, total: Expr) -> Iterator[AtMost]:
    """Under `k <= sum(a)` or `k <= max(a)`, k is at most what the items can come to."""
    if total.op in ("sum", "greatest") and least.last and total.args[0].op == "variable":
        items: Variable = total.args[0].value
        count, high = items.table.count, outer_bound(items, "high")
        plain = items.kind is Kind.NUMBER and not (items.stands_in or items.table.branches)
        if plain and count and high and least.last.number < items.number:
            most = high if least.last not in high.variables else number(items.most)
            if most.value != math.inf:
                yield least, _simple("*", count, most) if total.op == "sum" else most


def _graphs(parsed: Format) -> Iterator[Graph]:
    rules: dict[frozenset[Variable], list[Expr]] = {}
    for rule in parsed.conditions:
        if rule.op in (*GRAPH_RULES, "distinct") and len(rule.args) == 2:
            rules.setdefault(rule.variables, []).append(rule)
    taken: set[Variable] = set()
    for ends, own in rules.items():
        if declared := [rule for rule in own if rule.op in GRAPH_RULES]:
            first, second = (arg.value for arg in declared[0].args)
            if len(ends) < 2 or any(
                end.kind not in (Kind.NUMBER, Kind.INDEX) or end.decimals for end in ends
            ):
                raise FormatError(
                    declared[0].place, "the ends of an edge must be two whole numbers"
                )
            taken |= ends
            yield _graph(first, second, {rule.op for rule in own})
    for first, second in pairwise(parsed.variables):
        alike = first.table is second.table and outer_bound(first, "high") == outer_bound(
            second, "high"
        )
        if alike and not taken & {first, second} and _is_vertex(first) and _is_vertex(second):
            taken |= {first, second}
            yield _graph(
                first, second, {rule.op for rule in rules.get(frozenset((first, second)), ())}
            )


def _is_vertex(variable: Variable) -> bool:
    """Whether it picks any one of n things, as u does in `1 <= u, v <= n`."""
    bounds = [*variable.lows, *variable.highs]
    plain = variable.kind is Kind.NUMBER and not (variable.decimals or variable.in_list)
    free = all(each.table is not variable.table for each in bounds)
    counted = variable.least in (0, 1) and variable.most <= _MOST_VERTICES
    return plain and free and counted and any(each.variables for each in variable.highs)


def _graph(first: Variable, second: Variable, rules: set[str]) -> Graph:
    def widest(side: str, op: str) -> Expr:
        found = list(
            dict.fromkeys(filter(None, (outer_bound(end, side) for end in (first, second))))
        )
        if not found:
            raise FormatError(
                first.place, f"give {first.name} and {second.name} the bounds of a vertex"
            )
        return _simple(op, *found) if len(found) > 1 else found[0]

    return Graph((first, second), rules, widest("low", "min"), widest("high", "max"))


def _edge_counts(graph: Graph, parsed: Format) -> Iterator[AtMost]:
    first, second = graph.ends
    edges, spanning = first.table.count, _simple("-", graph.high, graph.low)
    if edges is None or first.stands_in:
        return
    vertices = _simple("+", spanning, number(1))
    if graph.rules & {"tree", "connected"}:
        yield spanning, edges
    if "tree" in graph.rules:
        yield edges, spanning
    ordered = any(first in bound.variables for bound in (*second.lows, *second.highs))
    pairs = _simple("*", vertices, spanning)
    if "simple" in graph.rules or (
        "distinct" in graph.rules and ("acyclic" in graph.rules or ordered)
    ):
        yield edges, _simple("//", pairs, number(2))
    elif "distinct" in graph.rules:
        yield edges, _simple("*", vertices, vertices) if allows_loops(graph, parsed) else pairs
    elif not allows_loops(graph, parsed) and span(edges)[1] < math.inf:
        yield edges, _simple("*", spanning, number(max(1, span(edges)[1])))


def allows_loops(graph: Graph, parsed: Format) -> bool:
    ends = {of(end) for end in graph.ends}
    apart = any(
        each.op in ("!=", "<", ">") and set(each.args) == ends for each in parsed.conditions
    )
    return not (apart or graph.rules & {"tree", "simple", "acyclic"})


def _room(rule: Expr, graphs: Sequence[Graph]) -> Iterator[AtMost]:
    """Distinct values need as many to choose from."""
    if rule.op != "distinct" or any(rule.variables == set(each.ends) for each in graphs):
        return
    room = number(1)
    for variable in (arg.value for arg in rule.args):
        low, high = outer_bound(variable, "low"), outer_bound(variable, "high")
        if not (low and high) or variable.decimals or variable.stands_in:
            return
        room = _simple("*", _simple("+", _simple("-", high, low), number(1)), room)
    yield rule.args[0].value.table.count, room
