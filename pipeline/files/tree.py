"""A folder or a zip as one tree of files, with the zips inside it opened as folders.

Nothing is unpacked to disk, no link is followed, and a file is read only when it is asked for.
"""

import io
import posixpath
import stat
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from pipeline.files.bounds import MAX_PATH_DEPTH
from pipeline.files.names import NOT_HANDED_IN, is_hidden, natural_key, readable
from pipeline.files.readers import Budget, Disk, Entry, Reader
from pipeline.files.zips import DAMAGE, Zip
from pipeline.model.errors import UserError, cannot_read

MAX_ENTRIES = 50_000
MAX_INNER_ENTRIES = 2_000
MAX_INNER_ZIP_MIB = 32
MAX_READ_MIB = 1024
MAX_ZIP_DEPTH = 2

_FAULTS = {stat.S_IFREG: "", stat.S_IFLNK: "is a symbolic link, and those are not followed"}


class Unreadable(Exception):
    """Its text completes a sentence that begins with the file's name."""


@dataclass(frozen=True, slots=True, eq=False)
class File:
    """`path` is unique in its tree. It can be read unless its entry has a fault."""

    path: PurePosixPath
    entry: Entry


class Tree:
    """`files` in natural order, the `folders` that were seen, and what was `left_out` unopened."""

    def __init__(self, path: Path) -> None:
        self._origin = path
        refusal = (
            f"{path}: its programs and zips come to over {MAX_READ_MIB} MiB; grade it in parts"
        )
        self._budget = Budget(MAX_READ_MIB << 20, UserError(refusal))
        self._files: dict[PurePosixPath, File] = {}
        self._archive: zipfile.ZipFile | None = None
        self.folders: set[PurePosixPath] = set()
        self.left_out: set[PurePosixPath] = set()
        try:
            if path.is_dir():
                self._add_all(Disk(), str(path.absolute()), PurePosixPath(), 0)
            else:
                self._archive = zipfile.ZipFile(path)
                self._add_all(Zip(self._archive), "/", PurePosixPath(), 0)
        except OSError as error:
            raise cannot_read(path, error) from None
        except DAMAGE:
            raise UserError(f"{path}: not a zip, or a damaged one; download it again") from None
        self.files = sorted(self._files.values(), key=lambda file: natural_key(str(file.path)))

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def read(self, file: File, most_mib: int) -> bytes:
        """All of a file, or `Unreadable`."""
        if file.entry.size > most_mib << 20:
            raise Unreadable(f"is larger than the limit of {most_mib} MiB")
        return self.head(file, file.entry.size + 1)

    def head(self, file: File, count: int) -> bytes:
        """At most the first `count` bytes, or `Unreadable`."""
        if file.entry.fault:
            raise Unreadable(file.entry.fault)
        self._budget.spend(count)
        try:
            return file.entry.read(count)
        except PermissionError as error:  # It is not the student's doing.
            raise cannot_read(error.filename, error) from None
        except OSError as error:
            raise Unreadable(f"cannot be read: {error.strerror or error}") from None
        except DAMAGE:
            raise Unreadable("is damaged in the zip") from None

    def _add_all(self, reader: Reader, top: str, at: PurePosixPath, depth: int) -> None:
        places = {top: at}

        def place(entry: Entry) -> PurePosixPath:
            folder, name = posixpath.split(entry.path)
            return places[folder] / readable(name)

        def enter(entry: Entry) -> bool:
            path = place(entry)
            return len(path.parts) - len(at.parts) <= MAX_PATH_DEPTH and not _is_left_out(path.name)

        for entry in reader.walk(top, enter):
            path = place(entry)
            self.folders.add(path.parent)
            if _is_left_out(path.name):
                self.left_out.add(path)
            elif entry.kind == stat.S_IFDIR and enter(entry):
                places[entry.path] = self._unused(path)
                self.folders.add(places[entry.path])
            else:
                fault = entry.fault or _FAULTS.get(entry.kind, "is not an ordinary file")
                self._add(File(self._unused(path), replace(entry, fault=fault)), depth)

    def _add(self, file: File, depth: int) -> None:
        if len(self._files) >= MAX_ENTRIES:
            raise UserError(f"{self._origin}: holds over {MAX_ENTRIES:,} files; grade it in parts")
        if file.path.suffix.lower() == ".zip":
            try:
                inner = self._inner_zip(file, depth)
            except Unreadable as error:
                file = File(file.path, replace(file.entry, size=0, fault=str(error)))
            else:
                self.folders.add(file.path)
                self._add_all(inner, "/", file.path, depth + 1)
                return
        self._files[file.path] = file

    def _inner_zip(self, file: File, depth: int) -> Zip:
        if depth >= MAX_ZIP_DEPTH:
            raise Unreadable("is a zip within too many other zips")
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.read(file, MAX_INNER_ZIP_MIB)))
        except DAMAGE:
            raise Unreadable("is not a zip, or is a damaged one") from None
        if sum(not _is_left_out(name) for name in archive.namelist()) > MAX_INNER_ENTRIES:
            raise Unreadable(f"holds over {MAX_INNER_ENTRIES:,} files")
        return Zip(archive)

    def _unused(self, path: PurePosixPath) -> PurePosixPath:
        """A zip may hold one name twice, and two names may be one once they are normalised."""
        unused, copy = path, 1
        while unused in self._files or unused in self.folders:
            copy += 1
            unused = path.with_stem(f"{path.stem} ({copy})")
        return unused


def _is_left_out(path: str) -> bool:
    return is_hidden(str(PurePosixPath(path)), NOT_HANDED_IN)
