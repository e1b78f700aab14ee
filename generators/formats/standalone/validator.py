"""The text of the validator: it reads by the layout, and then checks what each rule asks for."""

import ast
import builtins
import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from textwrap import indent

from generators.formats.errors import FormatError, FormatPlace
from generators.formats.model.code import Code
from generators.formats.model.format import Format
from generators.formats.model.pools import Action, PoolBlock, PoolLine, PoolRepeat, lines_in
from generators.formats.model.terms import Number
from generators.formats.rules import crossings
from generators.formats.standalone import library
from generators.formats.standalone.reading import nested, reading
from generators.formats.syntax.parsing import parse_format

_HEAD = '''#!/usr/bin/env python3
"""Exits with 42 if its standard input is valid, and otherwise with 43.

`--subtask NAME` asks for that subtask's conditions too. Positions count from 1.
"""

from __future__ import annotations
'''
_OWN_NAMES = ("validate", "text", "subtask", "rule", "_")


def validator_of(text: str) -> str:
    """Raises `FormatError` for a rule that has no function in the library."""
    whole = parse_format(text)
    code = Code([*_definitions(), *dir(builtins), *_OWN_NAMES], re.findall(r"\w+", text))
    read, common = reading(whole, code), _checks(whole, code)
    blocks = list(common)
    for subtask in whole.subtasks:
        narrow = parse_format(text, subtask.name)
        own_read, own = reading(narrow, code), _checks(narrow, code)
        if own_read == read:
            own = [each for each in own if each not in common]
        else:  # It has fewer letters, tokens or decimals.
            own = ["text.go_to(0)", own_read, *code.totals, *own]
        blocks += [nested([f"if subtask == {subtask.name!r}"], "\n\n".join(own))] if own else []
    body = "\n\n".join([read, *code.totals, *blocks])
    function = f"def validate(text, subtask):\n{indent(body, '    ')}"
    names = [each.name for each in whole.subtasks]
    start = f'if __name__ == "__main__":\n    sys.exit(main(validate, {names!r}))\n'
    needed = _needed(f"{function}\n{start}")
    imports = sorted(each for each in needed if each.startswith(("import ", "from ")))
    others = [each for each in needed if each not in imports]
    return "\n\n\n".join(["\n".join([_HEAD, *imports]), function, *others, start])


def _checks(parsed: Format, code: Code) -> list[str]:
    """A block for each line of the format, and one for the pools."""
    lines: dict[str, dict[tuple[tuple[str, ...], tuple[str, ...]], list[str]]] = {}
    for rule in parsed.checking_order:
        for table, truth, within in rule.in_python(parsed, code):
            _require_known(truth, rule.expr.place)
            loops = *map(code.loop, table.path[1:]), *within
            counters = tuple(each.split()[1] for each in loops if each.startswith("for "))
            title = rule.expr.place.text.strip() or truth
            lines.setdefault(title, {}).setdefault((loops, counters), []).append(truth)
    blocks = []
    for title, checks in lines.items():
        statements = (
            nested(loops, _require(" and ".join(dict.fromkeys(truths)), "rule", counters))
            for (loops, counters), truths in checks.items()
        )
        blocks.append("\n".join([f"rule = {title!r}", *statements]))
    if pool_lines := lines_in(parsed.pooling):
        starts = _empty_pools({each.pool for each in pool_lines}, pool_lines, code)
        blocks.append("\n".join([*starts, *_pool_steps(parsed.pooling, pool_lines, code)]))
    return blocks


def _require(truth: str, rule: str, counters: Sequence[str]) -> str:
    return f"require({', '.join([truth, rule, *counters])})"


def _require_known(truth: str, place: FormatPlace) -> None:
    calls = (each.func for each in ast.walk(ast.parse(truth)) if isinstance(each, ast.Call))
    for name in (each.id for each in calls if isinstance(each, ast.Name)):
        if name.startswith("is_") and name not in _definitions():
            raise FormatError(place, "this cannot be written into a validator")


def _is_ordered(pool: str, lines: Sequence[PoolLine]) -> bool:
    """Whether it is always known which value goes, and that takes their order."""
    own = [each for each in lines if each.pool == pool]
    ends = [each.end for each in own if each.action is Action.TAKE and not each.value]
    return bool(ends) and all(ends)


def _empty_pools(pools: Iterable[str], lines: Sequence[PoolLine], code: Code) -> Iterator[str]:
    for pool in sorted(pools):
        kind = "OrderedPool" if _is_ordered(pool, lines) else "Pool"
        yield f"{code.name(pool, ('pool', pool))} = {kind}()"


def _pool_steps(block: PoolBlock, lines: Sequence[PoolLine], code: Code) -> Iterator[str]:
    for step in block:
        if isinstance(step, PoolLine):
            yield _pool_line(step, lines, code)
        elif isinstance(step, PoolRepeat):
            body = *_empty_pools(step.emptied, lines, code), *_pool_steps(step.body, lines, code)
            yield nested([code.loop(step.table)], "\n".join(body))
        else:
            for number, branch in enumerate(step.branches):
                (taken,) = code.taken(((step.choice, number),), code.at(step.choice.table))
                if branch:
                    yield nested([f"if {taken}"], "\n".join(_pool_steps(branch, lines, code)))


def _pool_line(line: PoolLine, lines: Sequence[PoolLine], code: Code) -> str:
    at = code.at(line.table)
    args = [code.of(each, at) for each in line.value]
    args = [f"({', '.join(args)})"] if len(args) > 1 else args
    if line.times != Number(1):
        args.append(f"times={code.of(line.times, at)}")
    if line.end and line.action is Action.TAKE and _is_ordered(line.pool, lines):
        args.append(f"end={line.end.value!r}")
    call = f"{code.name(line.pool, ('pool', line.pool))}.{line.action.name.lower()}"
    return _require(f"{call}({', '.join(args)})", repr(line.place.text.strip()), at)


@cache
def _definitions() -> dict[str, str]:
    """The text that defines or imports each name of the library, in an order that runs."""
    found: dict[str, str] = {}
    for source in map(inspect.getsource, (library, crossings)):
        lines = source.split("\n")
        for node in ast.parse(source).body:
            match node:
                case ast.Import(names):
                    found |= {each.name: f"import {each.name}" for each in names}
                case ast.ImportFrom(module, names):
                    found |= {each.name: f"from {module} import {each.name}" for each in names}
                case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                    start = node.lineno - 1 - len(getattr(node, "decorator_list", ()))
                    found[name] = "\n".join(lines[start : node.end_lineno])
    return found


def _needed(program: str) -> list[str]:
    """The definitions that it uses, and that those use."""
    definitions, used, unread = _definitions(), set[str](), [program]
    while unread:
        names = {
            each.id for each in ast.walk(ast.parse(unread.pop())) if isinstance(each, ast.Name)
        }
        unread += (definitions[each] for each in names & definitions.keys() - used)
        used |= names
    return [text for name, text in definitions.items() if name in used]
