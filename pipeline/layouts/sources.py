"""The programs of a package that is built with headers from elsewhere in it."""

import os
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from pipeline.files.text import clean
from pipeline.model.errors import UserError
from pipeline.programs.source import Source
from pipeline.programs.syntax import SYNTAXES


def inside(root: Path, name: str, where: str) -> Path:
    """A file that the package's description at `where` names."""
    if "\0" in name or not Path(os.path.realpath(root / name)).is_relative_to(root.resolve()):
        raise UserError(f"{where}: {name!r} lies outside the package")
    return root / name


def with_package_headers(
    source: Source, read: Callable[[str], bytes | None], shared: Mapping[str, bytes]
) -> Source:
    """Adds what a C or C++ source includes.

    A header is looked for beside its includer, where `read` gives files by their path in the
    package; and then among `shared`, which stand for the compiler's include path.
    """
    if source.language.syntax != "c":
        return source
    files = dict(source.files)
    unread = list(files)
    while unread:
        includer = unread.pop()
        for included in SYNTAXES["c"].imports(files[includer]):
            name = included[1:]
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(includer), name))
            near = included[0] == '"' and not beside.startswith(("../", "/"))
            found = (files.get(beside) or read(beside)) if near else None
            path, data = (beside, found) if found is not None else (name, shared.get(name))
            if data is not None and path not in files:
                files[path] = clean(data)
                unread.append(path)
    # The package's random.h or testlib.h comes before one that the machine has.
    return replace(source, files=files, flags=(*source.flags, "-iquote", "."))
