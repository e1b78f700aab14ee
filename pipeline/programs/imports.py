"""Guesses which other files a source file needs. A guess that does not exist costs nothing."""

from __future__ import annotations

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator

from pipeline.programs import java

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp")
SOURCE_SUFFIXES = {
    "c": (*_HEADERS, ".c", ".cc", ".cpp", ".cxx", ".c++"),
    "java": (".java",),
    "javascript": (".js", ".mjs", ".cjs"),
    "python": (".py",),
    "rust": (".rs",),
}
"""The only files that are followed, so that no `#include` can fetch an answer or a secret."""


def wanted_paths(syntax: str, path: str, data: bytes, entry: str) -> Iterator[str]:
    """Where the file at `path`, part of the program at `entry`, may look for other files."""
    here, top = posixpath.dirname(path), posixpath.dirname(entry)
    text = data.decode(errors="surrogateescape")
    match syntax:
        case "c":
            quoted = [name for name, is_quoted in included_names(data) if is_quoted]
            places = [(folder, name) for name in quoted for folder in (here, top)]
        case "java":
            places = [(here, name) for name in _java(data)]
        case "javascript":
            places = [(here, name) for name in _javascript(text)]
        case "python":
            places = list(_python(data, here, top))
        case "rust":
            places = [(here, name) for name in _rust(text, posixpath.basename(path))]
        case _:
            places = []
    for folder, name in places:
        if not posixpath.isabs(name) and "\0" not in name:
            yield posixpath.normpath(posixpath.join(folder, name))


def included_names(data: bytes) -> list[tuple[str, bool]]:
    """What each `#include` names, and whether in quotes."""
    found = re.findall(rb'(?m)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n\0]+)[">]', data)
    return [(name.decode(errors="surrogateescape"), mark == b'"') for mark, name in found]


def imported_modules(data: bytes) -> list[str]:
    """Every dotted name that a Python file imports. A relative one keeps its leading dots."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # The build will say what is wrong.
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            stem = f"{module}." if node.module else module
            names += [module, *(stem + alias.name for alias in node.names if alias.name != "*")]
    return names


def _python(data: bytes, here: str, top: str) -> Iterator[tuple[str, str]]:
    roots = [top, here]
    # A script that extends sys.path nearly always adds its parent, or a folder that it names.
    for line in re.findall(r"sys\.path\b.*", data.decode(errors="replace")):
        named = re.findall(r"""["']/?([\w./-]+)["']""", line)
        for base in (here, posixpath.join(here, "..")):
            roots += [base, *(posixpath.join(base, name) for name in named)]
    for name in imported_modules(data):
        level = len(name) - len(name.lstrip("."))
        parts = name[level:].split(".")
        for root in [posixpath.join(here, "../" * (level - 1))] if level else roots:
            for depth in range(1, len(parts) + 1):
                stem = "/".join(parts[:depth]) or "."
                yield from ((root, f"{stem}.py"), (root, f"{stem}/__init__.py"))


def _java(data: bytes) -> Iterator[str]:
    outline = java.outline(data)
    root = "../" * len(outline.package.split(".")) if outline.package else ""
    types = sorted(name for name in outline.names if not name[0].islower())
    yield from (f"{name}.java" for name in types)
    for imported in outline.imports:
        stem = root + imported.replace(".", "/")
        yield from (f"{stem}.java", f"{posixpath.dirname(stem)}.java")
        if stem.endswith("*"):
            yield from (f"{stem[:-1]}{name}.java" for name in types)


def _javascript(text: str) -> Iterator[str]:
    for name in re.findall(r"""\b(?:require|import|from)\s*\(?\s*["'`](\.[^"'`\n]*)""", text):
        yield from (name, f"{name}.js", f"{name}/index.js")


def _rust(text: str, file_name: str) -> Iterator[str]:
    for name in re.findall(r"\bmod\s+(\w+)\s*;", text):
        for folder in (".", posixpath.splitext(file_name)[0]):
            yield from (f"{folder}/{name}.rs", f"{folder}/{name}/mod.rs")
    yield from re.findall(r'(?:#\[\s*path\s*=|\binclude!\s*\()\s*"([^"\n]+)"', text)
