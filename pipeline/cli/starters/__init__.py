"""Working examples of a problem or a checker, for `hardcase init`. Each is stored as NAME.txt."""

import os
import shlex
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Literal

from pipeline.model.errors import UserError

_ARGUMENTS = {"folder": (".", "sol.py"), "module": ("pancakes.py", "greedy.py"), "checker": (".",)}


@dataclass(frozen=True, slots=True)
class Starter:
    """The files that were written, and the command to run next, from the same working folder."""

    files: tuple[Path, ...]
    command: str


def write_starter(kind: Literal["folder", "module", "checker"], folder: Path) -> Starter:
    """Writes all of a starter's files or none, and never over another."""
    contents = {
        folder / stored.name.removesuffix(".txt"): stored.read_bytes()
        for stored in (resources.files(__name__) / kind).iterdir()
        if stored.name.endswith(".txt")
    }
    paths = sorted(contents)
    rivals = sorted(folder.glob("checker.*")) if kind == "checker" else ()  # In any language.
    if taken := [str(path) for path in rivals or paths if os.path.lexists(path)]:
        raise UserError(
            f"{', '.join(taken)}: already there, so nothing was written;"
            f" try `hardcase init {kind} NEW_FOLDER`"
        )
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in paths:
            with path.open("xb") as file:
                written.append(path)
                file.write(contents[path])
    except OSError as error:
        for path in written:
            path.unlink()
        raise UserError(f"{folder}: cannot write a starter there: {error.strerror}") from None
    arguments = [_as_argument(folder / name) for name in _ARGUMENTS[kind]]
    arguments += ["SOLVER"] if kind == "checker" else []
    return Starter(tuple(paths), shlex.join(["hardcase", "stress", *arguments]))


def _as_argument(path: Path) -> str:
    """A bare word could be taken for a built-in problem, and a leading dash for a flag."""
    text = str(path)
    bare = len(path.parts) == 1 and not path.suffix and not path.is_absolute()
    return f"./{text}" if bare or text.startswith("-") else text
