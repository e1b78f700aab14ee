"""Adds a user's build flags to a source, with the headers that they point to."""

import os
import posixpath
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from pipeline.files.text import clean, read_file
from pipeline.model.errors import UserError
from pipeline.programs.source import Source, place_of_file
from pipeline.programs.syntax import SYNTAXES

_C = SYNTAXES["c"]
_SEARCH_FLAGS = ("-I", "-isystem", "-iquote", "-idirafter")
_SYSTEM_HEADERS = ("/usr/include", "/usr/local/include")


def with_flags(source: Source, flags: Sequence[str]) -> Source:
    """The headers that it takes from each `-I` folder become part of the source.

    So the build sees them in the sandbox and on other machines, and is redone when they change.
    """
    if "{flags}" not in source.language.build:
        return source
    folders: dict[str, str] = {}
    rewritten = tuple(_rewrite(flags, folders))
    files, places = dict(source.files), dict(source.places)
    unread: list[tuple[str, dict[str, str]]] = [(name, {}) for name in files if folders]
    while unread:
        includer, beside = unread.pop()
        for included in _C.imports(files[includer]):
            quoted, name = included[0] == '"', included[1:]
            for inside, outside in {**(beside if quoted else {}), **folders}.items():
                copy = posixpath.normpath(posixpath.join(inside, name))
                path = os.path.join(outside, name)
                if copy not in files and _is_header(path, copy, folders):
                    files[copy] = clean(read_file(Path(path)))
                    places[copy] = place_of_file(path)
                    unread.append((copy, {posixpath.dirname(copy): os.path.dirname(path)}))
    return replace(source, files=files, places=places, flags=(*source.flags, *rewritten))


def with_headers(source: Source, flags: Sequence[str]) -> Source:
    """As `with_flags`, for `-I` and its kin alone. A source that needs none is unchanged."""
    searching = [
        flag
        for before, flag in pairwise(["", *flags])
        if flag.startswith(_SEARCH_FLAGS) or before in _SEARCH_FLAGS
    ]
    extended = with_flags(source, searching)
    system = [Path(flag) for flag in extended.flags if flag.startswith(_SYSTEM_HEADERS)]
    names = [name[1:] for data in source.files.values() if system for name in _C.imports(data)]
    installed = any(os.path.isfile(folder / name) for folder in system for name in names)
    return extended if installed or extended.files != source.files else source


def split_flags(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UserError(f"cannot read the build flags '{text}': {error}") from None


def _rewrite(flags: Sequence[str], folders: dict[str, str]) -> Iterator[str]:
    rest = iter(flags)
    for flag in rest:
        option = next((known for known in _SEARCH_FLAGS if flag.startswith(known)), None)
        if option is None:
            yield flag
            continue
        folder = os.path.realpath(os.path.expanduser(flag.removeprefix(option) or next(rest, ".")))
        if not folder.startswith(_SYSTEM_HEADERS):
            copy = f"_include{len(folders) + 1}"
            folders[copy], folder = folder, copy
        yield from (option, folder)


def _is_header(path: str, copy: str, folders: dict[str, str]) -> bool:
    top = folders.get(copy.partition("/")[0])
    real = os.path.realpath(path)
    if top is None or not os.path.isfile(real) or "/." in real.removeprefix(top):
        return False
    if _C.owns(real):
        return True
    from pipeline.programs.headers import is_header

    return is_header(os.path.relpath(real, top), read_file(Path(real)))
