"""The files that belong to a package, and what is odd about them."""

import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from pipeline.files.bounds import check_depth
from pipeline.files.names import is_hidden, readable
from pipeline.layouts.icpc.table import Table
from pipeline.model.errors import UserError

METADATA, DOMJUDGE_INI = "problem.yaml", "domjudge-problem.ini"
SAMPLE, SECRET = "sample", "secret"
SIGNS = (METADATA, DOMJUDGE_INI, f"data/{SECRET}")
"""Any of these makes a folder a package."""
WEAK_SIGNS = (f"data/{SAMPLE}", SECRET)
"""These do, unless the folder has the parts of a folder problem."""

_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}(\.c\+\+)?")
_TOPS = (".git", "contest.yaml", "problems.yaml")


class Layout:
    """Lists a package as its specification says to, and notes what that leaves out."""

    def __init__(self, root: Path, archive: Path | None = None) -> None:
        self.root, self.archive = root, archive
        self.notes: dict[str, None] = {}
        real = root.resolve()
        marked = (each for top in _TOPS for each in real.parents if (each / top).exists())
        alone = archive or (real / ".git").exists()
        self._real_root = real
        self._repository = real if alone else next(marked, real.parent)

    @property
    def has_metadata(self) -> bool:
        return (self.root / METADATA).exists()

    def note(self, path: Path, what: str) -> None:
        self.notes[f"{'the package' if path == self.root else self.name(path)} {what}"] = None

    def name(self, path: Path) -> str:
        return readable(os.path.relpath(path, self.root))

    def known(self, table: Table, keys: Collection[str], decisive: Collection[str]) -> Table:
        """Notes any other key, unless it looks like a misspelling of one that decides verdicts."""
        for key in table:
            if key not in keys:
                meant = get_close_matches(key, keys, n=1, cutoff=0.85)
                if meant and meant[0] in decisive and meant[0] not in table:
                    raise table.error(key, f"unknown key '{key}'; did you mean '{meant[0]}'?")
                self.note(table.path, f"has the unknown key '{key}', which is ignored")
        self.note_repeated(table)
        return table

    def note_repeated(self, table: Table) -> None:
        for key in table.repeated:
            self.note(table.path, f"gives '{key}' twice, and the last one counts")

    def children(self, folder: Path, any_name: bool = False) -> list[Path]:
        """In the specification's order. Empty if there is no such folder."""
        if not folder.is_dir():
            return []
        check_depth(self.root, len(folder.parts) - len(self.root.parts))
        kept = []
        for path in sorted(folder.iterdir()):
            if is_hidden(path.name) or path.name.endswith("~"):
                continue
            if not (_NAME.fullmatch(path.name) or (any_name and path.name.isprintable())):
                self.note(path, "is passed over: a name has only letters, digits, _, . and -")
                continue
            if path.is_symlink():
                self._check_link(path, Path(os.path.realpath(path)))
            kept.append(path)
        return kept

    def files(self, folder: Path) -> Iterator[Path]:
        for path in self.children(folder):
            yield from self.files(path) if path.is_dir() else [path]

    def _check_link(self, path: Path, target: Path) -> None:
        if any(above.resolve().is_relative_to(target) for above in path.parents):
            raise UserError(f"{path}: links to a folder that it lies in")
        if target.is_relative_to(self._real_root):
            return
        shared = target.is_relative_to(self._repository) and not path.readlink().is_absolute()
        if not shared or "/." in f"/{target.relative_to(self._repository)}":
            raise UserError(
                f"{path}: links to {target}, which is outside the package, and no relative link"
                " to an ordinary file of its repository; put a copy in its place"
            )
        self.note(path, f"links to {os.path.relpath(target, self._real_root)}, outside the package")
