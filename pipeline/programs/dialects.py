"""Tells apart the languages that share a suffix in a package."""

import ast
import re
import warnings

from pipeline.files.text import clean
from pipeline.programs.encoding import as_compiled

_SHEBANG = re.compile(rb"#!.*(?:python|pypy)([23])")
_OF_PYTHON_2 = re.compile(rb"\bprint[ \t]+[^ \t(=]|\b(?:raw_input|xrange)\b")
_GONE = {"raw_input", "xrange"}


def is_python_2(data: bytes) -> bool:
    """By its #! line; or else by a print statement, or a built-in that Python 3 lacks."""
    if version := _SHEBANG.match(text := clean(data)):
        return version[1] == b"2"
    if not _OF_PYTHON_2.search(text):
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(as_compiled("python", data))))
    except SyntaxError as error:
        return "parentheses in call to 'print'" in error.msg
    except (ValueError, RecursionError, MemoryError):
        return False
    defined = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.alias)}
    called = {n.func.id for n in nodes if isinstance(n, ast.Call) and isinstance(n.func, ast.Name)}
    # One that is written for both versions defines the old names, or guards their calls.
    return bool(called & _GONE - defined) and not re.search(rb"NameError|version_info", text)


def is_prolog(data: bytes) -> bool:
    """The format gives .pl to Prolog too. Its programs have rules, and no variable has a `$`."""
    text = clean(data)
    return b":-" in text and b"$" not in text and not text.startswith(b"#!")
