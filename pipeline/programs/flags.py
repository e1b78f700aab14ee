"""Adds a user's build flags to a source, with the headers that they point to."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from pipeline.files.readers import Disk, Reader
from pipeline.files.text import clean
from pipeline.model.errors import UserError
from pipeline.programs.source import HEADER_COPIES, Source, place_of_file
from pipeline.programs.syntax import SYNTAXES
from pipeline.settings.cflags import HEADER_PATHS, SEARCH_FLAGS, with_search_folders

_C = SYNTAXES["c"]
_SYSTEM_HEADERS = ("/usr/include", "/usr/local/include")


def with_flags(source: Source, flags: Sequence[str], tree: Reader | None = None) -> Source:
    """The headers that it takes from each `-I` folder of `tree` become part of the source.

    So the build sees them in the sandbox and on other machines, and is redone when they change.
    That holds too for the folders that its language's own command or environment names.
    """
    language, headers = source.language, _Headers(tree or Disk())
    if "{flags}" in language.build:
        source = replace(
            source, flags=(*source.flags, *with_search_folders(flags, headers.instead))
        )
    if language.syntax == "c" and not language.is_built_in:
        build = tuple(with_search_folders(language.build, headers.before))
        env = tuple(map(headers.in_setting, language.env))
        language = replace(language, build=build, env=env)
    if not headers.folders:
        return source
    extended = headers.added_to(source)
    return replace(extended, language=language) if extended.files != source.files else source


def with_headers(source: Source, flags: Sequence[str]) -> Source:
    """As `with_flags`, for `-I` and its kin alone. A source that needs none is unchanged."""
    searching = [
        flag
        for before, flag in pairwise(["", *flags])
        if flag.startswith(SEARCH_FLAGS) or before in SEARCH_FLAGS
    ]
    extended = with_flags(source, searching)
    system = [Path(flag) for flag in extended.flags if flag.startswith(_SYSTEM_HEADERS)]
    names = [name[1:] for data in source.files.values() if system for name in _C.imports(data)]
    installed = any(os.path.isfile(folder / name) for folder in system for name in names)
    return extended if installed or extended.files != source.files else source


class _Headers:
    """The folders that a build searches, each with a copy in the program's own folder."""

    def __init__(self, tree: Reader) -> None:
        self._tree = tree
        self.folders: dict[str, str] = {}
        """By the name of the copy."""
        self._still_searched: set[str] = set()

    def instead(self, folder: str) -> list[str]:
        """What to search in place of a folder."""
        folder = os.path.join(os.getcwd(), os.path.expanduser(folder))
        if (real := os.path.realpath(folder)).startswith(_SYSTEM_HEADERS):
            return [real]
        self.folders[copy := f"{HEADER_COPIES}{len(self.folders) + 1}"] = folder
        return [copy]

    def before(self, folder: str) -> list[str]:
        """A language's own folder stays after its copy, for a header that a macro names."""
        if not os.path.isabs(folder) or folder.startswith(_SYSTEM_HEADERS):
            return [folder]
        self._still_searched.add(folder)
        return [*self.instead(folder), folder]

    def in_setting(self, setting: str) -> str:
        name, _, value = setting.partition("=")
        if name not in HEADER_PATHS:
            return setting
        return f"{name}={':'.join(new for old in value.split(':') for new in self.before(old))}"

    def added_to(self, source: Source) -> Source:
        files, places = dict(source.files), dict(source.places)
        names = {place: name for name, place in places.items() if name in files}
        forced = [f"<{name}" for flag, name in pairwise(source.flags) if flag == "-include"]
        unread = [(forced, "", ""), *((_C.imports(data), "", "") for data in files.values())]
        while unread:
            for copy, top, path in self._candidates(*unread.pop()):
                if copy in files or (data := self._read(top, path)) is None:
                    continue
                places[copy] = place_of_file(path)
                if (first := names.setdefault(places[copy], copy)) != copy:
                    # `#pragma once` would take a second copy for another header.
                    way = posixpath.relpath(first, posixpath.dirname(copy) or ".")
                    files[copy] = os.fsencode(f'#include "{way}"\n')
                else:
                    files[copy] = data
                    unread.append((_C.imports(data), copy, path))
        return replace(source, files=files, places=places)

    def _candidates(
        self, includes: Sequence[str], includer: str, includer_path: str
    ) -> Iterator[tuple[str, str, str]]:
        """For each place where a header may be: its copy, the folder searched, and its path."""
        for mark, name in ((each[0], each[1:]) for each in includes):
            for inside, top in self.folders.items():
                if (copy := posixpath.normpath(f"{inside}/{name}")).startswith(f"{inside}/"):
                    yield copy, top, posixpath.join(top, name)
            if includer and mark == '"':
                top = posixpath.dirname(includer_path)
                copy = posixpath.normpath(posixpath.join(posixpath.dirname(includer), name))
                if not copy.startswith(("../", "/")):
                    yield copy, top, posixpath.join(top, name)

    def _read(self, top: str, path: str) -> bytes | None:
        """None unless a header is there."""
        if not (found := self._tree.find(path)):
            if top in self._still_searched and os.path.isfile(path):
                raise UserError(
                    f"it would be built with today's {place_of_file(path)}, which that revision"
                    " lacks; name the folder with -I in cflags, and not under [languages]"
                )
            return None
        below = os.path.relpath(found.path, os.path.realpath(top)).replace("../", "")
        if "/." in f"/{below}":
            return None
        data = self._tree.read(found)
        if not _C.owns(found.path):
            from pipeline.programs.headers import is_header

            if not is_header(below, data):
                return None
        return clean(data)
