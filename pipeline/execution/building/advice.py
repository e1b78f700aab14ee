"""Says what to pass when a header or a module is found only through the user's environment."""

import json
import os
import re
import shlex
from collections.abc import Iterator

from pipeline.settings.cflags import HEADER_PATHS
from pipeline.settings.config import config_folder

# As gcc and clang put it.
_NO_HEADER = re.compile(
    rb"fatal error: '?([^:'\n]{1,255}+)(?:: No such file or directory|' file not found)$", re.M
)
_NO_MODULE = re.compile(rb"^ModuleNotFoundError: No module named '(\w{1,255})[\w.]{0,255}'$", re.M)


def with_advice(stderr: bytes) -> bytes:
    """The advice joins the line of the error, which is the line that every report shows."""
    if found := _NO_HEADER.search(stderr):
        for variable, folder in _holding(HEADER_PATHS, os.fsdecode(found[1])):
            flag = shlex.quote(f"-I{shlex.quote(folder)}")
            return _after(found, f"builds do not see your {variable}, so pass --cflags={flag}")
    if found := _NO_MODULE.search(stderr):
        name = found[1].decode()
        for variable, folder in _holding(("PYTHONPATH",), name, f"{name}.py"):
            key = f"python_path = {json.dumps([os.path.relpath(folder, config_folder())])}"
            return _after(
                found, f"programs do not see your {variable}, so put {key} in config.toml"
            )
    return stderr


def _holding(variables: tuple[str, ...], *names: str) -> Iterator[tuple[str, str]]:
    inside = [name for name in names if not os.path.isabs(name) and ".." not in name]
    for variable in variables:
        for folder in filter(None, os.environ.get(variable, "").split(os.pathsep)):
            if any(os.path.exists(os.path.join(folder, name)) for name in inside):
                yield variable, os.path.abspath(folder)


def _after(found: re.Match[bytes], advice: str) -> bytes:
    return found.string[: found.end()] + os.fsencode(f"; {advice}") + found.string[found.end() :]
