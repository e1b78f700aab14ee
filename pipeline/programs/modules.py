"""Finds the modules that a Python program imports from the user's libraries.

They are put beside its main file. There they come before any installed copy, and need no setting
in the sandbox, on another machine, or when a stored program is run again.
"""

import os
import posixpath
import re
import stat
import sys
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from glob import iglob
from importlib.machinery import EXTENSION_SUFFIXES
from typing import NamedTuple

from pipeline.files.names import TEST_SUFFIXES, is_hidden
from pipeline.files.readers import Budget, Reader
from pipeline.files.text import MAX_FILE_MIB, clean
from pipeline.model.errors import UserError
from pipeline.programs.installed import installed_from
from pipeline.programs.languages import Language
from pipeline.programs.syntax import SYNTAXES

_ENDINGS = (".py", *EXTENSION_SUFFIXES)
_MOST_ASKED = 32
"""Asking where a module is installed starts a process, and a student may import any number."""
_COMPUTED_IMPORT = re.compile(rb"""(?:import_module|__import__)\((?!["']\w[\w.]{0,255}+["']\))""")
_READS_FILES = re.compile(rb"__file__|resources|pkgutil")
_LITERAL = re.compile(r"""["']/?(\w[\w./-]{0,255}+)""")


class LibraryFile(NamedTuple):
    name: str
    """Below the folder that it is imported from."""
    path: str
    """Empty for a file that we add."""
    data: bytes


def library_files(
    language: Language, scripts: Mapping[str, bytes], entry: str, main: str, tree: Reader
) -> dict[str, LibraryFile]:
    """What the `scripts` need, by its name in the program. `main` is the real path of `entry`.

    `tree` has the libraries, in the version that the program is from.
    """
    home = posixpath.dirname(entry)
    beside = {posixpath.relpath(name, home or ".") for name in scripts}
    library, taken = _Library(language, beside, main, tree), dict[str, LibraryFile]()
    unread = [(name, "", code) for name, code in scripts.items()]
    while unread:
        importer, name, code = unread.pop()
        wanted = SYNTAXES["python"].wanted_paths(importer, code, entry)
        lacking = (path for path in wanted if path not in scripts and path not in taken)
        found = [
            f for path in lacking for f in library.module(posixpath.relpath(path, home or "."))
        ]
        for file in (*found, *library.unnamed(code, name)):
            if (copy := posixpath.join(home, file.name)) not in scripts and copy not in taken:
                taken[copy] = file
                unread += [(copy, file.name, file.data)] if copy.endswith(_ENDINGS) else []
    for file in list(taken.values()):
        # Without this file a folder loses to a package of its name that is installed.
        top, _, below = file.name.partition("/")
        if below.endswith(".py"):
            empty = LibraryFile(f"{top}/__init__.py", "", b"")
            taken.setdefault(posixpath.join(home, empty.name), empty)
    return taken


class _Library:
    """The folders of `python_path`, of a PYTHONPATH in the language's `env`, and installed ones."""

    def __init__(
        self, language: Language, beside: Collection[str], main: str, tree: Reader
    ) -> None:
        """`beside` are the program's own files, as seen from its main file."""
        self._language, self._beside, self._main, self._tree = language, beside, main, tree
        variables = dict(each.split("=", 1) for each in language.env)
        # What pip has put into a folder is not the user's, and may not work in parts.
        self._folders = [*language.python_path] + [
            folder
            for folder in variables.get("PYTHONPATH", "").split(os.pathsep)
            if os.path.isabs(folder) and not any(iglob("*.dist-info", root_dir=folder))
        ]
        self._stems = cache(self._find_stems)
        self._unknown = 0

    def module(self, name: str) -> Iterator[LibraryFile]:
        """The file that `name` stands for, as in "lib/graph.py", or its compiled form."""
        stem = name.removesuffix(".py")
        top = stem.partition("/")[0]
        for folder in self._stems(top):
            for ending in _ENDINGS:
                if file := self._tree.find(folder + stem.removeprefix(top) + ending):
                    data = self._tree.read(file)
                    if file.path.endswith(_ENDINGS):  # A link may lead to an answer.
                        data = clean(data) if ending == ".py" else data
                        yield LibraryFile(stem + ending, file.path, data)
                    return

    def unnamed(self, code: bytes, name: str) -> Iterator[LibraryFile]:
        """What a file may need though no import names it. Only a library's file has a `name`."""
        is_compiled = name.endswith(".so")
        if is_compiled or _COMPUTED_IMPORT.search(code):
            literals = [] if is_compiled else _LITERAL.findall(code.decode(errors="replace"))
            for top in dict.fromkeys(re.split("[./]", each)[0] for each in (name, *literals)):
                for stem in self._stems(top):
                    yield from (
                        each for each in self._all(top, stem) if each.name.endswith(_ENDINGS)
                    )
        if name and not is_compiled and _READS_FILES.search(code):
            yield from self._data(code.decode(errors="replace"), name)

    def _data(self, code: str, module: str) -> Iterator[LibraryFile]:
        """The files and folders that a module names, in its own folder or in one above."""
        literals = _LITERAL.findall(re.sub(r"sys\.path\b.*", "", code))
        top = re.split("[./]", module)[0]
        for stem in self._stems(top):
            for depth in range(module.count("/") + 1):
                above = module.split("/")[:depth]
                folder = posixpath.join(stem, *above[1:]) if above else posixpath.dirname(stem)
                for literal in (each for each in dict.fromkeys(literals) if not is_hidden(each)):
                    found = self._all(posixpath.join(*above, literal), f"{folder}/{literal}")
                    yield from (each for each in found if not each.name.endswith(_ENDINGS))

    def _all(self, name: str, path: str) -> Iterator[LibraryFile]:
        """A file, or those in a folder, but for hidden ones and tests."""
        if not (top := self._tree.resolve(path)):
            return
        refusal = UserError(f"{path}: larger than the limit of {MAX_FILE_MIB} MiB for a program")
        budget = Budget(MAX_FILE_MIB << 20, refusal)
        for entry in self._tree.walk(top.path) if top.kind == stat.S_IFDIR else [top]:
            below = entry.path.removeprefix(top.path)
            if entry.kind == stat.S_IFREG and not (
                is_hidden(below) or entry.path.endswith(TEST_SUFFIXES)
            ):
                budget.spend(entry.size)
                yield LibraryFile(name + below, entry.path, self._tree.read(entry))

    def _find_stems(self, top: str) -> list[str]:
        """Where a top-level module lies, less its ending. A namespace package may have several."""
        is_own = f"{top}.py" in self._beside or f"{top}/__init__.py" in self._beside
        if is_own or not top.isidentifier() or top == "hardcase":
            return []
        stems = [posixpath.join(folder, top) for folder in self._folders]
        is_standard = top in sys.stdlib_module_names
        if not (is_standard or any(map(self._is_module, stems))):
            self._unknown += 1
            if self._unknown <= _MOST_ASKED:
                stems += installed_from(top, self._language, self._main)
        if module := next(filter(self._is_module, stems), None):
            return [module]
        if is_standard:
            return []
        portions = [stem for stem in stems if (found := self._tree.resolve(stem)) and found.kind]
        today = [f"{stem}{end}" for stem in stems for end in ("/__init__.py", ".py")]
        if not portions and (new := next(filter(os.path.isfile, today), None)):
            raise UserError(
                f"it imports {top}, and that revision has no {os.path.relpath(new)}; if the library"
                " has moved, add the folder that it was in to python_path"
            )
        return portions

    def _is_module(self, stem: str) -> bool:
        return any(self._tree.find(stem + end) for end in ("/__init__.py", *_ENDINGS))
