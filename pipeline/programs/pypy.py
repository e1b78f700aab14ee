"""Contests judge Python with PyPy, and set their limits for it."""

import ast
import shutil
import subprocess
import sys
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from pipeline.programs.encoding import as_compiled
from pipeline.programs.languages import Language, load_languages
from pipeline.programs.source import Source
from pipeline.programs.syntax import imported_modules

_ASSUMED = "though the package's limits may assume PyPy"


def on_pypy(source: Source, languages: Mapping[str, Language]) -> tuple[Source, str]:
    """A Python program, moved to PyPy if that can run it, and what to tell the user if not."""
    language, pypy = source.language, languages["pypy"]
    if language.name != "python" or language.run != load_languages()["python"].run:
        return source, ""
    if "{python}" in pypy.run:  # The user has turned it off.
        return source, ""
    if not (minor := _minor_version(pypy.run[0])):
        return source, f"{pypy.run[0]} is not installed, so Python runs on CPython, {_ASSUMED}"
    if obstacle := _obstacle(source, minor):
        return source, f"Python that {obstacle} runs on CPython, {_ASSUMED}"
    return replace(source, language=pypy), ""


def _obstacle(source: Source, minor: int) -> str:
    scripts = [
        d for name, d in source.files.items() if name == source.entry or name.endswith(".py")
    ]
    local = {
        part.removesuffix(".py") for name in source.files for part in PurePosixPath(name).parts
    }
    imported = {name.partition(".")[0] for data in scripts for name in imported_modules(data)}
    if foreign := imported - local - sys.stdlib_module_names - {"", "__pypy__"}:
        return f"imports {min(foreign)[:100]}"
    if any(_parses(data, sys.version_info.minor) and not _parses(data, minor) for data in scripts):
        return f"is too new for this PyPy, which is Python 3.{minor},"
    return ""


def _parses(data: bytes, minor: int) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(as_compiled("python", data), feature_version=(3, minor))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


@cache
def _minor_version(tool: str) -> int | None:
    """None unless it is there and starts: a version manager's shim may have nothing behind it."""
    if not (path := shutil.which(tool)):
        return None
    command = [path, "-I", "-S", "-c", "import sys; print(sys.version_info[1])"]
    try:
        return int(subprocess.run(command, input=b"", capture_output=True, timeout=60).stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
