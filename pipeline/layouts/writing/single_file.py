"""Joins a program into one file that needs no flags, which is the form that every judge builds."""

import ast
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress

from pipeline.programs.source import Source

_INCLUDE = re.compile(rb'^[ \t]*+#[ \t]*+include[ \t]*+(["<])([^">\n]++)[">]', re.MULTILINE)
_ONCE = re.compile(rb"^[ \t]*+#[ \t]*+pragma[ \t]++once\b", re.MULTILINE)
_IMPORTER = """\
def _embed(modules):
    import importlib.util, sys

    class Importer:
        def find_spec(self, name, *_):
            is_package = any(each.startswith(name + ".") for each in modules)
            if is_package or name in modules:
                return importlib.util.spec_from_loader(name, self, is_package=is_package)

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            exec(modules.get(module.__name__, ""), vars(module))

    sys.meta_path.insert(0, Importer())


"""


def single_file(source: Source, prelude: str = "") -> bytes | None:
    """With code that runs before its own. None unless it is in C, C++ or Python."""
    if source.language.syntax == "c":
        return prelude.encode() + _with_headers(source)
    if source.language.syntax == "python":
        return _with_prelude(source.files[source.entry], prelude + _modules(source))
    return None


def _with_headers(source: Source) -> bytes:
    files, seen = source.files, set[str]()

    def expanded(name: str, within: Sequence[str] = ()) -> bytes:
        def include(found: re.Match[bytes]) -> bytes:
            wanted = found[2].decode(errors="replace")
            near = [posixpath.dirname(name)] if found[1] == b'"' else []
            folders = *near, *sorted({each.partition("/")[0] for each in files}), ""
            paths = (posixpath.normpath(posixpath.join(each, wanted)) for each in folders)
            header = next((each for each in paths if each in files and each != name), None)
            return found[0] if header is None else expanded(header, (*within, name)) + b"\n"

        if name in within or (name in seen and _ONCE.search(files[name])):
            return b""
        seen.add(name)
        return _INCLUDE.sub(include, _ONCE.sub(b"", files[name]))

    text = expanded(source.entry)
    for name in sorted(files):
        if name not in seen and name.endswith(source.language.suffixes):
            text += b"\n" + expanded(name)
    # Not every judge defines what hardcase does.
    flags = ["-DONLINE_JUDGE"] if b"ONLINE_JUDGE" in text else []
    macros = (each[2:].partition("=") for each in (*flags, *source.flags) if each[:2] == "-D")
    lines = (f"#ifndef {name}\n#define {name} {value or 1}\n#endif\n" for name, _, value in macros)
    return "".join(lines).encode() + text


def _modules(source: Source) -> str:
    """Code that lets the main file import the others."""
    folder = posixpath.dirname(source.entry)
    modules = {
        name.removeprefix(f"{folder}/").removesuffix(".py").removesuffix("/__init__"): text
        for name, text in sorted(source.python_files.items())
        if name != source.entry
    }
    lines = (f"    {name.replace('/', '.')!r}: {text!r},\n" for name, text in modules.items())
    return f"{_IMPORTER}_embed({{\n{''.join(lines)}}})\n" if modules else ""


def _with_prelude(text: bytes, prelude: str) -> bytes:
    """After the lines that must come first: `#!`, the encoding and imports from `__future__`."""
    lines = text.splitlines(keepends=True)
    first = next((at for at, line in enumerate(lines) if not line.startswith(b"#")), len(lines))
    with suppress(SyntaxError, ValueError):
        for node in ast.parse(text).body:
            if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                first = node.end_lineno or first
    added = f"\n{prelude}\n\n".encode() if prelude else b""
    return b"".join([*lines[:first], added, *lines[first:]])
