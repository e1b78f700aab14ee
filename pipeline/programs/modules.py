"""Adds to a Python program the modules that it imports from the user's libraries.

They are put beside its main file. There they come before any installed copy, and need no setting
in the sandbox, on another machine, or when a stored program is run again.
"""

import os
import posixpath
import re
import stat
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from glob import iglob
from importlib.machinery import EXTENSION_SUFFIXES

from pipeline.files.names import TEST_SUFFIXES, is_hidden
from pipeline.files.readers import Reader
from pipeline.files.text import clean
from pipeline.model.errors import UserError
from pipeline.programs.installed import installed_from
from pipeline.programs.source import Source, place_of_file, read_folder
from pipeline.programs.syntax import SYNTAXES

_ENDINGS = (".py", *EXTENSION_SUFFIXES)
_MOST_ASKED = 32
"""Asking where a module is installed starts a process, and a student may import any number."""
_COMPUTED_IMPORT = re.compile(rb"""(?:import_module|__import__)\((?!["']\w[\w.]{0,255}+["']\))""")
_READS_FILES = re.compile(rb"__file__|resources|pkgutil")
_LITERAL = re.compile(r"""["']/?(\w[\w./-]{0,255}+)""")


def with_modules(source: Source, tree: Reader) -> Source:
    """`tree` has the libraries, in the version that the program is from."""
    library, home = _Library(source, tree), posixpath.dirname(source.entry)
    files, places = dict(source.files), dict(source.places)
    unread = list(source.python_files)
    while unread:
        importer = unread.pop()
        wanted = SYNTAXES["python"].wanted_paths(importer, files[importer], source.entry)
        names = [posixpath.relpath(path, home or ".") for path in wanted if path not in files]
        found = [each for name in names for each in library.module(name)]
        own = "" if importer in source.files else posixpath.relpath(importer, home or ".")
        for name, path, data in [*found, *library.unnamed(files[importer], own)]:
            if (copy := posixpath.join(home, name)) not in files:
                files[copy], places[copy] = data, place_of_file(path)
                unread += [copy] if copy.endswith(_ENDINGS) else []
    for name in files.keys() - source.files.keys():
        # Without this file a folder loses to a package of its name that is installed.
        top, _, below = posixpath.relpath(name, home or ".").partition("/")
        if below and name.endswith(".py"):
            files.setdefault(posixpath.join(home, top, "__init__.py"), b"")
    return replace(source, files=files, places=places) if files != source.files else source


_Found = tuple[str, str, bytes]
"""A file's name below the folder that it is imported from, its path, and what it holds."""


class _Library:
    """The folders of `python_path`, of a PYTHONPATH in the language's `env`, and installed ones."""

    def __init__(self, source: Source, tree: Reader) -> None:
        self._source, self._tree = source, tree
        variables = dict(each.split("=", 1) for each in source.language.env)
        # What pip has put into a folder is not the user's, and may not work in parts.
        self._folders = [*source.language.python_path] + [
            folder
            for folder in variables.get("PYTHONPATH", "").split(os.pathsep)
            if os.path.isabs(folder) and not any(iglob("*.dist-info", root_dir=folder))
        ]
        self._stems = cache(self._find_stems)
        self._unknown = 0

    def module(self, name: str) -> Iterator[_Found]:
        """The file that `name` stands for, as in "lib/graph.py", or its compiled form."""
        stem = name.removesuffix(".py")
        top = stem.partition("/")[0]
        for folder in self._stems(top):
            for ending in _ENDINGS:
                if file := self._tree.find(folder + stem.removeprefix(top) + ending):
                    data = self._tree.read(file)
                    if file.path.endswith(_ENDINGS):  # A link may lead to an answer.
                        yield stem + ending, file.path, clean(data) if ending == ".py" else data
                    return

    def unnamed(self, code: bytes, name: str) -> Iterator[_Found]:
        """What a file may need though no import names it. Only a library's file has a `name`."""
        is_compiled = name.endswith(".so")
        if is_compiled or _COMPUTED_IMPORT.search(code):
            literals = [] if is_compiled else _LITERAL.findall(code.decode(errors="replace"))
            for top in dict.fromkeys(re.split("[./]", each)[0] for each in (name, *literals)):
                for stem in self._stems(top):
                    yield from (each for each in self._all(top, stem) if each[0].endswith(_ENDINGS))
        if name and not is_compiled and _READS_FILES.search(code):
            yield from self._data(code.decode(errors="replace"), name)

    def _data(self, code: str, module: str) -> Iterator[_Found]:
        """The files and folders that a module names, in its own folder or in one above."""
        literals = _LITERAL.findall(re.sub(r"sys\.path\b.*", "", code))
        top = re.split("[./]", module)[0]
        for stem in self._stems(top):
            for depth in range(module.count("/") + 1):
                above = module.split("/")[:depth]
                folder = posixpath.join(stem, *above[1:]) if above else posixpath.dirname(stem)
                for literal in (each for each in dict.fromkeys(literals) if not is_hidden(each)):
                    found = self._all(posixpath.join(*above, literal), f"{folder}/{literal}")
                    yield from (each for each in found if not each[0].endswith(_ENDINGS))

    def _all(self, name: str, path: str) -> Iterator[_Found]:
        entry = self._tree.resolve(path)
        if entry and entry.kind == stat.S_IFDIR:
            for below, data in read_folder(self._tree, entry.path, path).items():
                yield posixpath.join(name, below), f"{entry.path}/{below}", data
        elif entry and entry.kind == stat.S_IFREG and not entry.path.endswith(TEST_SUFFIXES):
            yield name, entry.path, self._tree.read(entry)

    def _find_stems(self, top: str) -> list[str]:
        """Where a top-level module lies, less its ending. A namespace package may have several."""
        source = self._source
        beside = posixpath.join(posixpath.dirname(source.entry), top)
        is_own = {f"{beside}.py", f"{beside}/__init__.py"} & source.files.keys()
        if is_own or not top.isidentifier() or top == "hardcase":
            return []
        stems = [posixpath.join(folder, top) for folder in self._folders]
        is_standard = top in sys.stdlib_module_names
        if not (is_standard or any(map(self._is_module, stems))):
            self._unknown += 1
            stems += installed_from(top, source) if self._unknown <= _MOST_ASKED else []
        if module := next(filter(self._is_module, stems), None):
            return [module]
        if is_standard:
            return []
        portions = [stem for stem in stems if (found := self._tree.resolve(stem)) and found.kind]
        today = [f"{stem}{end}" for stem in stems for end in ("/__init__.py", ".py")]
        if not portions and (new := next(filter(os.path.isfile, today), None)):
            raise UserError(
                f"it imports {top}, and that revision has no {place_of_file(new)}; if the library"
                " has moved, add the folder that it was in to python_path"
            )
        return portions

    def _is_module(self, stem: str) -> bool:
        return any(self._tree.find(stem + end) for end in ("/__init__.py", *_ENDINGS))
