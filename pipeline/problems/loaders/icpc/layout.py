"""The files that belong to a package, whether it is a folder or a zip."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from pipeline.files.cache import cache_folder
from pipeline.files.names import is_hidden, readable
from pipeline.model.errors import UserError

ARCHIVES = (".zip", ".kpp")
METADATA = "problem.yaml"

_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]{0,254}")
_MAX_UNPACKED_GIB = 4
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)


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
        kept = []
        for path in sorted(folder.iterdir()):
            if is_hidden(path.name) or path.name == "__pycache__" or path.name.endswith("~"):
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
            paths = [PurePosixPath(name) for name in file.namelist()]
    except (OSError, zipfile.BadZipFile):
        return None
    found = [path.parent for path in paths if path.name == METADATA and len(path.parts) <= 2]
    return found[0] if len(found) == 1 else None


def unpack(archive: Path) -> Path:
    """The package's folder, unpacked in the cache once for each content."""
    if (inside := archived_root(archive)) is None:
        raise UserError(f"{archive}: not a zip of one package with its {METADATA}")
    with archive.open("rb") as file:
        target = cache_folder() / "packages" / hashlib.file_digest(file, "sha256").hexdigest()[:32]
    if not target.exists():
        target.parent.mkdir(exist_ok=True)
        scratch = Path(tempfile.mkdtemp(dir=target.parent))
        try:
            _extract(archive, scratch)
            scratch.rename(target)
        except _DAMAGED as error:
            raise UserError(f"{archive}: cannot unpack it: {error}") from None
        except OSError:
            if not target.exists():  # Otherwise another run was quicker.
                raise
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return target / inside


def _extract(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as file:
        if sum(member.file_size for member in file.infolist()) > _MAX_UNPACKED_GIB << 30:
            raise UserError(f"{archive}: unpacks to more than the limit of {_MAX_UNPACKED_GIB} GiB")
        paths = {Path(file.extract(member, folder)): member for member in file.infolist()}
    # Links are made last, so that nothing is written through one.
    for path, member in paths.items():
        if stat.S_ISLNK(member.external_attr >> 16):
            target = os.fsdecode(path.read_bytes())
            path.unlink()
            path.symlink_to(target)
