"""Finds a library of the user's own project that Python imports as if it were anybody's.

That is so after `pip install -e .` or `pip install .`, and with a .pth file or a link.
"""

import os
import site
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from pipeline.programs.languages import Language

_ASK = """
import importlib.util, sys
if spec := importlib.util.find_spec(sys.argv[1]):
    sys.stdout.write("\\n".join(spec.submodule_search_locations or [spec.origin]))
"""
_INSTALLED = {"site-packages", "dist-packages"}
_OURS = Path(__file__).resolve().parents[2]
_TIMEOUT_S = 60


def installed_from(top: str, language: Language, main: str) -> list[str]:
    """Where the project of the program at `main` has this top-level module, less its ending.

    The project is its git repository, or else the working folder.
    """
    here = Path(os.path.abspath(main)).parent
    project = next((up for up in (here, *here.parents) if (up / ".git").exists()), Path.cwd())
    copies = [each for each in (project / top, project / "src" / top) if _is_module(each)]
    command = "".join(language.run[:1])
    if command == "{python}":
        command, plain = sys.executable, [Path(each, top) for each in site.getsitepackages()]
        if not copies and any(_is_module(each) and not each.is_symlink() for each in plain):
            return []  # NumPy and its like need no process to be started.
    places = [Path(os.path.realpath(each)) for each in _ask(command, top)]
    own = [
        each.with_suffix("") if each.is_file() else each
        for each in places
        if each.is_relative_to(project) and _INSTALLED.isdisjoint(each.parts)
    ]
    # Our own packages hold the reference solvers.
    return [str(each) for each in own or (copies if places else []) if each.parent != _OURS]


def _is_module(stem: Path) -> bool:
    return os.path.isfile(stem / "__init__.py") or os.path.isfile(f"{stem}.py")


@lru_cache(maxsize=256)
def _ask(command: str, top: str) -> list[str]:
    """Where an interpreter would find the module. It imports nothing of it."""
    if not os.path.basename(command).startswith(("python", "pypy")):
        return []
    words = [os.path.expanduser(command), "-E", "-c", _ASK, top]
    try:
        done = subprocess.run(words, cwd="/", input=b"", capture_output=True, timeout=_TIMEOUT_S)
    except (OSError, subprocess.TimeoutExpired):
        return []  # Its build will say that the language is missing.
    return [line for line in os.fsdecode(done.stdout).splitlines() if os.path.isabs(line)]
