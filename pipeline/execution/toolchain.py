"""Finds compilers and interpreters, and the files that they need to work."""

import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pipeline.programs.languages import Language
from pipeline.programs.placeholders import fill

# Started by a relative path, Python keeps the `..` in its own, which the sandbox cannot follow.
_FOLDER, _NAME = os.path.split(sys.executable)
PYTHON = os.path.join((os.path.realpath if ".." in _FOLDER else os.path.abspath)(_FOLDER), _NAME)
"""The interpreter that runs hardcase."""

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# Only these are taken from an installation, since its folder may also be the user's project.
_INSTALLED = ("bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "*-linux-*")
_ALSO_INSTALLED = {
    "go": ("go", "go.env", "pkg", "src", "VERSION"),
    "kotlinc": ("build.txt",),
    "mono": ("etc/mono",),
}
_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",  # Or the order of a set of strings changes from run to run.
    "OMP_NUM_THREADS": "1",  # OpenBLAS and MKL obey it too. Their idle threads cost CPU time.
}


class MissingLanguage(Exception):
    """Says which program this machine lacks."""


@dataclass(frozen=True, slots=True)
class Tool:
    """`needs` are the files and folders that the sandbox must show for it to work."""

    path: str
    needs: tuple[Path, ...]
    identity: str
    """Changes when the tool is replaced. Found without starting it."""


def find_tool(name: str) -> Tool:
    """The program that the user's shell would run, past any version manager's shim."""
    path = _behind_shim(_which(name))
    real = path.resolve()
    status = real.stat()
    identity = f"{real}:{status.st_size}:{status.st_mtime_ns}"
    needs = [need for link in _links(path) for need in _installation(link)]
    if str(path) == PYTHON:
        needs += _installation(Path(sys.base_prefix, "bin", "python"))
        needs += [Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []
    return Tool(str(path), tuple(filter(os.path.exists, needs)), identity)


def tool_names(language: Language) -> list[str]:
    """The programs that its build and run commands start, apart from what the build makes."""
    names = fill([*language.build[:1], *language.run[:1]], {"python": PYTHON})
    return [name for name in names if "{" not in name]


def interpreter_of(script: bytes) -> list[str]:
    """The command that runs a script, by its #! line. Nothing for a binary.

    The line may be from another machine, or from a stranger. So only the interpreter's name
    counts, which is looked up as any tool is, and `python` is the one that runs hardcase.
    """
    if not script.startswith(b"#!"):
        return [] if b"\0" in script else ["bash" if shutil.which("bash") else "sh"]
    words = os.fsdecode(script[2:].partition(b"\n")[0]).replace("\0", "").split()
    if words and os.path.basename(words[0]) == "env":
        words = words[2:] if words[1:2] == ["-S"] else words[1:]
    name = os.path.basename(words[0]) if words else "sh"
    return [PYTHON if re.fullmatch("python3?", name) else name, *words[1:]]


def environment(language: Language, tools: Iterable[Tool]) -> dict[str, str]:
    """All that a program or its compiler is told of the world, but for its scratch folders."""
    folders = [*(os.path.dirname(tool.path) for tool in tools), *_SYSTEM_PATH]
    variables = {**_ENVIRONMENT, "PATH": os.pathsep.join(dict.fromkeys(folders))}
    if os.path.isdir(os.path.join(prefix := os.path.dirname(folders[0]), "conda-meta")):
        variables["CONDA_PREFIX"] = prefix  # Conda's wrapper scripts find their programs by it.
    if libraries := os.environ.get("LD_LIBRARY_PATH"):
        variables["LD_LIBRARY_PATH"] = libraries
    if site.ENABLE_USER_SITE:
        variables["PYTHONUSERBASE"] = site.getuserbase()
    return variables | dict(setting.split("=", 1) for setting in language.env)


def _which(name: str) -> Path:
    for folder in os.get_exec_path():
        found = shutil.which(os.path.expanduser(name), path=folder)
        # ccache stands in for a compiler, and needs a home to write to.
        if found and Path(found).resolve().name != "ccache":
            return Path(os.path.abspath(found))
    raise MissingLanguage(f"{name} is not installed, or is not on the PATH")


def _behind_shim(path: Path) -> Path:
    """rustup, pyenv, asdf and their kin all answer `MANAGER which NAME`."""
    rustup, root = path.resolve().with_name("rustup"), path.parent.parent
    manager = None
    if rustup.exists() and rustup.samefile(path):
        manager = str(rustup)
    elif path.parent.name == "shims":
        places = os.pathsep.join([str(root / "bin"), *os.get_exec_path()])
        manager = shutil.which(root.name.lstrip("."), path=places)
    if manager is None:
        return path
    answer = subprocess.run(
        [manager, "which", path.name], cwd="/", stdin=subprocess.DEVNULL, capture_output=True
    )
    target = Path(os.fsdecode(answer.stdout).strip())
    if not target.is_file():
        raise MissingLanguage(f"{Path(manager).name} has no {path.name} selected")
    return target


def _links(path: Path) -> Iterator[Path]:
    """A path, and each one that it leads to."""
    yield path
    while path.is_symlink():
        path = Path(os.path.normpath(path.parent.resolve() / path.readlink()))
        yield path
    yield path.resolve()


def _installation(program: Path) -> list[Path]:
    prefix, home = program.parent.parent, Path(os.path.expanduser("~"))
    if program.parent.name != "bin" or prefix in (home, home / ".local", Path("/"), Path("/usr")):
        return [program]
    patterns = (*_INSTALLED, *_ALSO_INSTALLED.get(program.name, ()))
    return [part for pattern in patterns for part in prefix.glob(pattern)]
