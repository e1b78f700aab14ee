"""Finds the slips of a Python program. runtime.py has what the inserted text calls.

Nothing has to be compiled, so the schema holds the whole text of each slip, and only the text that
makes none is slowed down by counters.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from pipeline.programs.slips import sites as kinds
from pipeline.programs.slips.sites import NEAREST, Sites, nodes_in, part
from pipeline.programs.source import Source

_NEVER_RUN = ("string", "case_pattern", "type", "decorator", "assert_statement")
_EMPTIES = re.compile(rb"\.clear\(|= ?(?:-?[01]|False|None|\[\]|\{\}|set\(\)|\"\"|'')$")
_TALKS = re.compile(rb"\b(?:print|input|stdin|stdout|exit)\b")
_AS_INT = b"((%s + 2**31) %% 2**32 - 2**31)"


def find(source: Source, spared_lines: Collection[int]) -> Sites:
    sites = Sites(source.files[source.entry], spared_lines)
    for node in nodes_in(_parsed(sites.text), _NEVER_RUN):
        if (visit := _VISITS.get(node.type)) and sites.may_change(node):
            visit(sites, node)
    return sites


def schema(source: Source, sites: Sites) -> Source:
    folder = PurePosixPath(source.entry).parent
    texts = {f"{each.number}.txt": _stepping(each.text(sites.text)) for each in sites.slips}
    # Its suffix has the launcher load what it imports.
    texts["0.py"] = sites.instrumented()
    files = {str(folder / f"hardcase-slip-{name}"): text for name, text in texts.items()}
    runtime = Path(__file__).with_name("runtime.py").read_bytes()
    return replace(source, files={**source.files, **files, source.entry: runtime})


def _parsed(text: bytes) -> Node:
    return Parser(Language(tree_sitter_python.language())).parse(text).root_node


def _stepping(text: bytes) -> bytes:
    sites = Sites(text)
    for node in nodes_in(_parsed(text)) if b"while" in text else ():
        if node.type == "while_statement" and not node.has_error:
            sites.wrap(part(node, "condition"), b"(__step__() and (", b"))")
    return sites.instrumented()


def _reached(sites: Sites, node: Node) -> int:
    counter = sites.count()
    sites.wrap(node, b"(__reached__(%d, (" % counter, b")))")
    return counter


def _comparison(sites: Sites, node: Node) -> None:
    signs = [e for e in node.children_by_field_name("operators") if sites.of(e) in NEAREST]
    if signs and len(node.children) == 3:
        first = sites.count(3)
        sites.wrap(node, b"(__compare__(%d, (" % first, b")))")
        sites.wrap(signs[0], b'), "', b'", (')
        for order, new in enumerate(NEAREST[sites.of(signs[0])]):
            changed = node if new.isalpha() else signs[0]
            sites.add(kinds.COMPARISON, changed, new.capitalize(), first + order)
    elif signs:
        counter = _reached(sites, node)
        for sign in signs:
            if not (new := NEAREST[sites.of(sign)][kinds.EQUAL]).isalpha():
                sites.add(kinds.COMPARISON, sign, new, counter)


def _binary(sites: Sites, node: Node) -> None:
    left, sign, right = (part(node, name) for name in ("left", "operator", "right"))
    operator = sites.of(sign)
    if "string" in (left.type, right.type):
        return
    if operator == b"*" and left.type == "list":
        sites.add(kinds.SHORTER, right, b"(%s - 1)" % sites.of(right), _reached(sites, node))
    elif operator in (b"%", b"//"):
        counter = sites.count()
        name = b"__remainder__" if operator == b"%" else b"__quotient__"
        sites.wrap(node, b"(%s(%d, (" % (name, counter), b")))")
        sites.wrap(sign, b'), "', b'", (')
        if operator == b"%":
            sites.add(kinds.MODULUS, node, sites.of(left), counter)
        else:
            through_float = b"int(%s / %s)" % (sites.of(left), sites.of(right))
            sites.add(kinds.NARROWER, node, through_float, counter)
    elif operator == b"*" or (operator in (b"+", b"-") and right.type != "integer"):
        first = sites.count(3)
        sites.wrap(node, b"(__wide__(%d, (" % first, b")))")
        sites.add(kinds.NARROWER, node, _AS_INT % sites.of(node), first)


def _integer(sites: Sites, node: Node) -> None:
    if (text := sites.of(node)).isdigit() and len(text) < 20:
        counter = _reached(sites, node)
        for new in int(text) - 1, int(text) + 1:
            sites.add(kinds.OFF_BY_ONE, node, b"(-1)" if new < 0 else b"%d" % new, counter)


def _call(sites: Sites, node: Node) -> None:
    arguments = part(node, "arguments").named_children
    if sites.of(part(node, "function")) == b"range" and arguments:
        end = arguments[:2][-1]
        if end.type in ("identifier", "call", "subscript", "attribute"):
            counter = _reached(sites, end)
            for step in b" - 1", b" + 1":
                sites.add(kinds.OFF_BY_ONE, end, sites.of(end) + step, counter)


def _statement(sites: Sites, node: Node) -> None:
    text, inner = sites.of(node), [*node.named_children, node][0]
    if inner.type == "string" or _TALKS.search(text):
        return
    operator = inner.type == "augmented_assignment" and sites.of(part(inner, "operator"))
    kind = kinds.RESET if _EMPTIES.search(text) else kinds.STATEMENT
    counter = sites.count()
    sites.wrap(node, b"__reached__(%d, 0); " % counter)
    sites.add(kinds.MODULUS if operator == b"%=" else kind, node, b"pass", counter)
    if operator and operator in (b"+=", b"-=", b"*="):
        name, value = (sites.of(part(inner, side)) for side in ("left", "right"))
        if b"(" not in name and value != b"1":
            first = sites.count(3)
            sites.wrap(node, b"", b"; __wide__(%d, %s)" % (first, name))
            whole = b"%s %s (%s)" % (name, operator[:1], value)
            sites.add(kinds.NARROWER, node, b"%s = %s" % (name, _AS_INT % whole), first)


_VISITS = {
    "comparison_operator": _comparison,
    "binary_operator": _binary,
    "integer": _integer,
    "call": _call,
    **dict.fromkeys(("expression_statement", "break_statement", "continue_statement"), _statement),
}
