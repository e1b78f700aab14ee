"""Contests judge Python with PyPy, and set their limits for it."""

import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import PurePosixPath

from pipeline.programs.languages import Language, load_languages
from pipeline.programs.live_imports import OF_PYPY, live_imports, parse
from pipeline.programs.source import Source, may_move_to_pypy

_ASSUMED = "though the package's limits may assume PyPy"


def on_pypy(source: Source, languages: Mapping[str, Language]) -> tuple[Source, str]:
    """A Python program, moved to PyPy if that can run it, and what to tell the user if not."""
    pypy = languages["pypy"]
    if not may_move_to_pypy(source, languages):
        return source, ""
    if not (minor := _minor_version(pypy.run[0])):
        return source, f"{pypy.run[0]} is not installed, so Python runs on CPython, {_ASSUMED}"
    if obstacle := _obstacle(source, minor):
        return source, f"Python that {obstacle} runs on CPython, {_ASSUMED}"
    return replace(source, language=pypy), ""


def off_pypy(source: Source) -> Source:
    """For short runs that give no verdict, where PyPy would spend nearly all its time starting."""
    own = source.language
    if own.name != "pypy" or OF_PYPY & live_imports(source.python_files, source.entry).keys():
        return source
    python = replace(load_languages()["python"], env=own.env, python_path=own.python_path)
    return replace(source, language=python)


def _obstacle(source: Source, minor: int) -> str:
    scripts = source.python_files
    local = {
        part.removesuffix(".py") for name in source.files for part in PurePosixPath(name).parts
    }
    imports = live_imports(scripts, source.entry)
    foreign = imports.keys() - local - sys.stdlib_module_names - OF_PYPY - {"__main__"}
    # An import that may not run is a reason to stay only if it would work on CPython.
    if needed := [name for name in foreign if imports[name] or find_spec(name)]:
        return f"imports {min(needed)[:100]}"
    if any(parse(data) and not parse(data, minor) for data in scripts.values()):
        return f"is too new for this PyPy, which is Python 3.{minor},"
    return ""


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
