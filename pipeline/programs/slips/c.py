"""Finds the slips of a C or C++ program. runtime.h has what the inserted text calls."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from pipeline.programs.slips import sites as kinds
from pipeline.programs.slips.sites import EQUAL, NEAREST, Sites, above, nodes_in, part
from pipeline.programs.source import Source

_NEVER_RUN = (
    *("template_argument_list", "template_parameter_list", "sizeof_expression", "decltype"),
    *("static_assert_declaration", "enum_specifier", "parameter_list", "attribute_specifier"),
)
_CONSTANT_INSIDE = ("array_declarator", "field_declaration", "preproc_if", "case_statement")
_HOLDS_A_VALUE = (
    *("binary_expression", "init_declarator", "assignment_expression", "subscript_expression"),
    *("subscript_argument_list", "conditional_expression", "argument_list", "return_statement"),
)
_OF_CONSTANTS = re.compile(rb"\b(?:constexpr|consteval|constinit|static)\b")
_WHOLE = re.compile(rb"(0|[1-9][0-9]{0,17})([uUlL]{0,3})")
_HUGE = re.compile(rb"(?:[0-9']{13,25}+|0[xX][0-9a-fA-F]{12,16}+)[uUlL]{0,3}|[0-9.]{1,9}+e1[2-8]")
_WIDE = re.compile(rb"(?:unsigned )?long(?: long)?(?: int)?|u?int64_t|ll|LL|i64")
_EMPTIES = re.compile(rb"(?:memset|fill|fill_n|clear|assign|reset)\(|= ?(?:-?[01]|false|\{\});")
_TALKS = re.compile(rb"scanf|printf|puts|getline|putchar|flush|sync_with|\btie\(|assert|freopen")
_HAS_EFFECTS = re.compile(rb"\+\+|--|[(=\n]")
_STANDARD_HEADER = re.compile(rb"^[ \t]*+#[ \t]*+include[ \t]*+[<\"]bits/stdc\+\+\.h.*+\n", re.M)
_MOST_APART = 3
"""Of each kind, since each needs a build of its own."""


def find(source: Source, spared_lines: Collection[int]) -> Sites:
    sites = Sites(source.files[source.entry], spared_lines)
    grammar = tree_sitter_c if source.entry.endswith(".c") else tree_sitter_cpp
    root = Parser(Language(grammar.language())).parse(sites.text).root_node
    nodes = [each for each in nodes_in(root, _NEVER_RUN) if not each.has_error]
    for node in nodes:
        if (visit := _VISITS.get(node.type)) and sites.may_change(node) and _runs(sites, node):
            visit(sites, node)
    _declarations(sites, nodes)
    return sites


def schema(source: Source, sites: Sites) -> Source:
    """The runtime follows the standard header, which can only be precompiled if it comes first."""
    text = sites.instrumented()
    header = _STANDARD_HEADER.search(text)
    at = header.end() if header and b"#if" not in text[: header.start()] else 0
    runtime = b"#define HARDCASE_COUNTERS %d\n" % sites.counters
    runtime += Path(__file__).with_name("runtime.h").read_bytes()
    runtime += b"#line %d\n" % (text.count(b"\n", 0, at) + 1)
    return replace(source, files={**source.files, source.entry: text[:at] + runtime + text[at:]})


def _runs(sites: Sites, node: Node) -> bool:
    """Whether it is in a function's body, and need not be known to the compiler."""
    in_body, inner = False, node
    for outer in above(node):
        in_body |= outer.type == "compound_statement"
        is_constant_part = outer.type in _CONSTANT_INSIDE and not in_body
        if is_constant_part and (outer.type != "case_statement" or inner == outer.children[1]):
            return False
        if outer.type in ("declaration", "function_definition") and outer.named_children:
            head = sites.text[outer.start_byte : outer.named_children[-1].start_byte]
            if outer.type == "function_definition":
                head = head.replace(b"static", b"")
            elif b"const" in head and not re.search(rb"[(\[]", sites.of(outer)):
                return False
            if _OF_CONSTANTS.search(head):
                return False
        inner = outer
    return in_body


def _binary(sites: Sites, node: Node) -> None:
    left, sign, right = (part(node, name) for name in ("left", "operator", "right"))
    operator = sites.of(sign)
    is_step = operator in (b"+", b"-") and sites.of(right) in (b"1", b"2")
    if operator in NEAREST:
        first = sites.count(3)
        _split(sites, node, b"HARDCASE_COMPARE", first)
        ends_a_loop = node.parent is not None and node.parent.type == "for_statement"
        for order, new in enumerate(NEAREST[operator]):
            if new.isalpha() and not ends_a_loop:
                sites.add(kinds.COMPARISON, node, b"1" if new == b"true" else b"0", first + order)
            elif not new.isalpha() and (order == EQUAL or not ends_a_loop):
                sites.add(kinds.COMPARISON, sign, new, first + order)
    elif operator == b"%":
        counter = sites.count()
        _split(sites, node, b"HARDCASE_REMAINDER", counter)
        sites.add(kinds.MODULUS, node, sites.of(left), counter)
    elif operator in (b"+", b"-", b"*", b"/") and not is_step:
        first = sites.count(4)
        sites.wrap(node, b"HARDCASE_NARROW(%d, (" % first, b"))")
        _add_narrower(sites, node, b"", sites.of(node), first)


def _split(sites: Sites, node: Node, macro: bytes, counter: int) -> None:
    sites.wrap(node, b"%s(%d, " % (macro, counter), b")")
    sites.wrap(part(node, "left"), b"(", b"),")
    sites.wrap(part(node, "right"), b", (", b")")


def _add_narrower(sites: Sites, node: Node, before: bytes, value: bytes, first: int) -> None:
    sites.add(kinds.NARROWER, node, b"%s(int)(%s)" % (before, value), first)
    sites.add(kinds.NARROWER, node, b"%s(float)(%s)" % (before, value), first + 1)


def _number(sites: Sites, node: Node) -> None:
    outer, whole = node.parent, _WHOLE.fullmatch(sites.of(node))
    if not (whole and outer and outer.type in _HOLDS_A_VALUE and outer.parent):
        return
    value = int(whole[1])
    if outer.type == "argument_list" and _TALKS.search(sites.of(outer.parent)):
        return
    if outer.type == "return_statement" and _is_in_main(sites, node):
        return
    first = sites.count(2)
    sites.wrap(node, b"(", b" + hardcase_shift(%d))" % first)
    for counter, new in (first, value - 1), (first + 1, value + 1):
        text = b"%d%s" % (new, whole[2])
        sites.add(kinds.OFF_BY_ONE, node, b"(%s)" % text if new < 0 else text, counter)


def _is_in_main(sites: Sites, node: Node) -> bool:
    functions = (e for e in above(node) if e.type in ("function_definition", "lambda_expression"))
    name = (function := next(functions, None)) and function.child_by_field_name("declarator")
    return name is not None and sites.of(name).startswith(b"main")


def _statement(sites: Sites, node: Node) -> None:
    text, inner = sites.of(node), node.named_children[:1]
    changes = ("assignment_expression", "update_expression", "call_expression")
    if node.type == "expression_statement" and not (inner and inner[0].type in changes):
        return
    if _TALKS.search(text) or b"{\n" in text:
        return
    operator = inner and inner[0].type == changes[0] and sites.of(part(inner[0], "operator"))
    kind = kinds.RESET if _EMPTIES.search(text) else kinds.STATEMENT
    counter = sites.count()
    sites.wrap(node, b"{ if (!hardcase_makes(%d)) { " % counter, b" } }")
    sites.add(kinds.MODULUS if operator == b"%=" else kind, node, b";", counter)
    if operator and operator in (b"+=", b"-=", b"*="):
        name, value = (sites.of(part(inner[0], side)) for side in ("left", "right"))
        if not _HAS_EFFECTS.search(name):
            first = sites.count(4)
            sites.wrap(inner[0], b"", b"; HARDCASE_STORE(%d, (%s))" % (first, name))
            whole = b"%s %s (%s)" % (name, operator[:1], value)
            _add_narrower(sites, inner[0], name + b" = ", whole, first)


_VISITS = {
    "binary_expression": _binary,
    "number_literal": _number,
    **dict.fromkeys(("expression_statement", "break_statement", "continue_statement"), _statement),
}


def _declarations(sites: Sites, nodes: list[Node]) -> None:
    arrays, types, constants = [], [], []
    for node in nodes:
        size, type = node.child_by_field_name("size"), node.child_by_field_name("type")
        if node.type == "array_declarator" and size and not re.fullmatch(rb"\d", sites.of(size)):
            arrays.append(size)
        declares = node.type in ("declaration", "field_declaration", "type_descriptor")
        if declares and type and _WIDE.fullmatch(sites.of(type)):
            types.append(type)
        if node.type == "number_literal" and _HUGE.fullmatch(sites.of(node).lstrip(b"-")):
            constants.append(node)
    for node in arrays[:_MOST_APART]:
        sites.add(kinds.SHORTER, node, b"(%s) / 2" % sites.of(node), None)
    # The schema narrows what is calculated, so what is only stored goes first.
    types.sort(key=lambda node: b"=" in sites.of(node.parent or node))
    for node in types[:_MOST_APART]:
        sites.add(kinds.NARROWER, node, b"int", None)
    for node in constants[:_MOST_APART]:
        sign = b"-" if sites.of(node).startswith(b"-") else b""
        sites.add(kinds.CONSTANT, node, sign + b"2000000000", None)
