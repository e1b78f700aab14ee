"""What a glance at a source tells: whether it starts a program, and which files it refers to.

Each syntax is one row of `SYNTAXES`. A guessed file that does not exist costs nothing.
A student writes the text, so each pattern takes linear time: tests/fuzz holds them to that.
"""

import ast
import posixpath
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from pipeline.programs import java
from pipeline.programs.encoding import as_compiled

_C_NOISE = r"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)'"""
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp")
_NEVER = "(?!)"
_MOST_PLACES = 20_000
_MOST_ROOTS = 64
_DEEPEST_MODULE = 16
_LONGEST_PATH = 1024


def _matches(pattern: str) -> Callable[[bytes], list[str]]:
    return lambda data: re.findall(pattern, data.decode(errors="surrogateescape"))


_IMPORT_LINES = _matches(r"\b(?:import|include|require|from|mod)\b.*")


@dataclass(frozen=True, slots=True)
class Syntax:
    """The defaults serve a language of the user's own. Patterns are sought outside the `noise`."""

    suffixes: tuple[str, ...] = ()
    """The only files that are followed, apart from what `headers.is_header` lets through."""
    noise: str = _C_NOISE
    main: str = r"\bmain\s*\((?![^()]*\)\s*;)"
    needs_main: bool = False
    action: str = _NEVER
    """What shows that a script does something, though it has no `main`."""
    imports: Callable[[bytes], list[str]] = _IMPORT_LINES
    """The names that a file refers to, as it writes them."""
    declares: Callable[[bytes], Iterable[str]] = lambda data: ()
    """The names that lead to a file, apart from its own."""
    places: Callable[[list[str], bytes, str, str], Iterable[str]] = lambda *_: ()
    """Where its imports may lie, seen from a file. Also given its data, path and main folder."""

    def owns(self, path: str) -> bool:
        return path.lower().endswith(self.suffixes)

    def has_main(self, data: bytes) -> bool:
        return self._has(self.main, data)

    def starts(self, data: bytes) -> bool:
        """Whether it does something when it is run, rather than only defining things."""
        return self._has(f"{self.main}|{self.action}", data)

    def without_comments(self, data: bytes) -> str:
        def kept(noise: re.Match[str]) -> str:
            return " " if noise[0].startswith(("/", "#", '"""', "'''")) else noise[0]

        return re.sub(self.noise, kept, data.decode(errors="replace"))

    def wanted_paths(self, path: str, data: bytes, entry: str) -> Iterator[str]:
        """Where the file at `path`, part of the program at `entry`, may look for other files."""
        here = posixpath.dirname(path)
        top = posixpath.relpath(posixpath.join("/", entry, ".."), posixpath.join("/", here))
        names = [name for name in dict.fromkeys(self.imports(data)) if len(name) <= _LONGEST_PATH]
        for name in islice(self.places(names, data, path, top), _MOST_PLACES):
            if not posixpath.isabs(name) and "\0" not in name:
                yield posixpath.normpath(posixpath.join(here, name))

    def _has(self, pattern: str, data: bytes) -> bool:
        code = re.sub(self.noise, "", data.decode(errors="replace"))
        return re.search(pattern, code, re.MULTILINE) is not None


def _c_places(names: list[str], data: bytes, path: str, top: str) -> Iterator[str]:
    for name in names:
        if name[0] == '"':
            yield name[1:]
        # The compiler seeks a <name> in the program's folder too, after the system's.
        yield posixpath.join(top, name[1:])


@lru_cache(maxsize=256)
def imported_modules(data: bytes) -> list[str]:
    """Every dotted name that a Python file imports. A relative one keeps its leading dots."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(as_compiled("python", data))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # The build will say what is wrong.
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = ("." * node.level + (node.module or ""))[:_LONGEST_PATH]
            stem = f"{module}." if node.module else module
            names += [module, *(stem + alias.name for alias in node.names if alias.name != "*")]
        elif isinstance(node, ast.Call | ast.Assign):
            names += _named_in_strings(node)
    return names


def _named_in_strings(node: ast.AST) -> list[str]:
    """The modules of `import_module("name")`, and those that `import *` takes from a package."""
    match node:
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [ast.Constant(str(name))]):
            return [name] if name and called in ("import_module", "__import__") else []
        case ast.Assign([ast.Name("__all__")], ast.List(items) | ast.Tuple(items)):
            return [f".{each.value!s}" for each in items if isinstance(each, ast.Constant)]
    return []


def _python_places(names: list[str], data: bytes, path: str, top: str) -> Iterator[str]:
    roots = [top, "."]
    # A script that extends sys.path nearly always adds its parent, or a folder that it names.
    for line in re.findall(r"sys\.path\b.*", data.decode(errors="replace")):
        named = re.findall(r"""["']/?([\w./-]{1,255}+)["']""", line)
        roots += [posixpath.join(base, name) for base in (".", "..") for name in (".", *named)]
    roots = list(dict.fromkeys(roots))[:_MOST_ROOTS]
    for name in names:
        level = len(name) - len(name.lstrip("."))
        parts = name[level:].split(".")[:_DEEPEST_MODULE]
        for root in ["." + "/.." * (level - 1)] if level else roots:
            for depth in range(1, len(parts) + 1):
                stem = "/".join(parts[:depth]) or "."
                yield from (f"{root}/{stem}.py", f"{root}/{stem}/__init__.py")


def _java_imports(data: bytes) -> list[str]:
    """A type of the same package needs no import, so any name may be one."""
    outline = java.outline(data)
    return [*outline.imports, *sorted(outline.names)]


def _java_places(names: list[str], data: bytes, path: str, top: str) -> Iterator[str]:
    package = java.outline(data).package
    root = "../" * len(package.split(".")) if package else ""
    types = [name for name in names if "." not in name and not name[:1].islower()]
    yield from (f"{name}.java" for name in types)
    for stem in (root + name.replace(".", "/") for name in names if "." in name):
        yield from (f"{stem}.java", f"{posixpath.dirname(stem)}.java")
        if stem.endswith("*"):
            yield from (f"{stem[:-1]}{name}.java" for name in types)


def _javascript_places(names: list[str], data: bytes, path: str, top: str) -> list[str]:
    return [name + end for name in names if name[0] == "." for end in ("", ".js", "/index.js")]


def _rust_places(names: list[str], data: bytes, path: str, top: str) -> Iterator[str]:
    for name in names:
        if name[0] == '"':
            yield name[1:]
        else:
            for folder in (".", posixpath.splitext(posixpath.basename(path))[0]):
                yield from (f"{folder}/{name}.rs", f"{folder}/{name}/mod.rs")


SYNTAXES = {
    "c": Syntax(
        suffixes=(*_HEADERS, ".c", ".cc", ".cpp", ".cxx", ".c++"),
        needs_main=True,
        # A name keeps its opening mark, which says where it is sought.
        imports=_matches(r'(?m)^[ \t]*#[ \t]*include[ \t]*(["<][^">\n\0]+)[">]'),
        places=_c_places,
    ),
    "go": Syntax(suffixes=(".go",), main=r"\bfunc\s+main\s*\(", needs_main=True),
    "java": Syntax(
        suffixes=(".java",),
        noise=f"(?s:{java.NOISE.pattern})",
        main=rf"\b{java.MAIN}",
        needs_main=True,
        imports=_java_imports,
        declares=lambda data: java.outline(data).types,
        places=_java_places,
    ),
    "javascript": Syntax(
        suffixes=(".js", ".mjs", ".cjs"),
        main=r"\brequire\.main\s*===?\s*module\b",
        # It reads or prints, and exports nothing.
        action=r"\A(?!(?s:.*)(?:\bexports\b|^export\b))"
        r"(?s:.*)\b(?:console\.log\b|process\.std|readFileSync\b)",
        imports=_matches(
            r"\b(?:require|import|from)\s*+\(?\s*+(?:[\w.]{0,40}\(?__dirname\s*+[,+]\s*+)?"
            r"""["'`]([^"'`\n]+)"""
        ),
        places=_javascript_places,
    ),
    "python": Syntax(
        suffixes=(".py",),
        noise=r"""#.*|(\"\"\"|''')(?s:.*?)\1""",
        main=r"__name__\s*==\s*.__main__",
        action=r"^(?:(?:if|for|while|with|print)\b|(?!sys\.set)[\w.]+\("
        r"|try:\s++(?!import|from)|(?!def\b|class\b)\S.*(?:\bprint\(|;\s*+(?!sys\.set)[\w.]++\())",
        imports=imported_modules,
        places=_python_places,
    ),
    "rust": Syntax(
        suffixes=(".rs",),
        main=r"\bfn\s+main\s*\(",
        needs_main=True,
        # A module's name, or a path with its opening quote.
        imports=_matches(
            r'(?:\bmod\s+(?=\w+\s*;)|(?:#\[\s*path\s*=|\binclude!\s*\()\s*(?="))(\w+|"[^"\n]+)'
        ),
        places=_rust_places,
    ),
}


def syntax_of(name: str) -> Syntax:
    return SYNTAXES.get(name) or Syntax()


def is_source(path: str) -> bool:
    return any(syntax.owns(path) for syntax in SYNTAXES.values())
