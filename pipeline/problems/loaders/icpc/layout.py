"""The files that belong to a package, whether it is a folder or a zip."""

from __future__ import annotations

import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pipeline.files.bounds import check_depth
from pipeline.files.names import is_hidden, readable
from pipeline.files.zips import DAMAGE, Zip, unpacked
from pipeline.model.errors import UserError

ARCHIVES = (".zip", ".kpp")
METADATA = "problem.yaml"

_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}")


class Layout:
    """Lists a package as its specification says to, and notes what that leaves out."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.notes: dict[str, None] = {}
        self._real_root = root.resolve()

    def note(self, path: Path, what: str) -> None:
        self.notes[f"{self.name(path)} {what}"] = None

    def name(self, path: Path) -> str:
        return readable(path.relative_to(self.root).as_posix())

    def children(self, folder: Path) -> list[Path]:
        """In the specification's order. None if there is no such folder."""
        if not folder.is_dir():
            return []
        check_depth(self.root, len(folder.parts) - len(self.root.parts))
        kept = []
        for path in sorted(folder.iterdir()):
            if is_hidden(path.name) or path.name.endswith("~"):
                continue
            if not _NAME.fullmatch(path.name):
                self.note(path, "is passed over: a name has only letters, digits, _, . and -")
                continue
            if path.is_symlink():
                target = Path(os.path.realpath(path))
                if not target.is_relative_to(self._real_root):
                    raise UserError(f"{path}: links to {target}, which is outside the package")
                if any(above.resolve() == target for above in path.parents):
                    raise UserError(f"{path}: links to a folder that it lies in")
            kept.append(path)
        return kept

    def files(self, folder: Path) -> Iterator[Path]:
        for path in self.children(folder):
            yield from self.files(path) if path.is_dir() else [path]


def archived_root(archive: Path) -> PurePosixPath | None:
    """The folder in a zip that holds problem.yaml, if it is a zipped package."""
    try:
        with zipfile.ZipFile(archive) as file:
            paths = [PurePosixPath(entry.path[1:]) for entry in Zip(file).walk("/")]
    except (OSError, *DAMAGE):
        return None
    found = [path.parent for path in paths if path.name == METADATA and len(path.parts) <= 2]
    return found[0] if len(found) == 1 else None


def unpack(archive: Path) -> Path:
    """The package's folder, unpacked in the cache once for each content."""
    if (inside := archived_root(archive)) is None:
        raise UserError(f"{archive}: not a zip of one package with its {METADATA}")
    return unpacked(archive) / inside
