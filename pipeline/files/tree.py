"""A folder or a zip as one tree of files, with the zips inside it opened as folders.

Nothing is unpacked to disk, no link is followed, and a file is read only when it is asked for.
"""

from __future__ import annotations

import io
import stat
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from pipeline.files.names import NOT_HANDED_IN, is_hidden, natural_key, readable
from pipeline.files.zips import DAMAGE, LINK_FAULT, entry_fault, entry_name
from pipeline.model.errors import UserError

MAX_ENTRIES = 50_000
MAX_INNER_ENTRIES = 2_000
MAX_INNER_ZIP_MIB = 32
MAX_READ_MIB = 1024
MAX_ZIP_DEPTH = 2
MAX_PATH_DEPTH = 40


class Unreadable(Exception):
    """Its text completes a sentence that begins with the file's name."""


@dataclass(frozen=True, slots=True, eq=False)
class File:
    """Either has a `fault`, or can be opened."""

    path: PurePosixPath
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    fault: str = ""


class Tree:
    """`files` in natural order, the `folders` that were seen, and what was `left_out` unopened."""

    def __init__(self, path: Path) -> None:
        self._origin = path
        self._unspent = MAX_READ_MIB << 20
        self._files: dict[PurePosixPath, File] = {}
        self._archive: zipfile.ZipFile | None = None
        self.folders: set[PurePosixPath] = set()
        self.left_out: set[PurePosixPath] = set()
        try:
            if path.is_dir():
                self._add_folder(path, PurePosixPath())
            else:
                self._archive = zipfile.ZipFile(path)
                self._add_archive(self._archive, PurePosixPath(), 0)
        except OSError as error:
            raise UserError(f"{path}: cannot read it: {error.strerror}") from None
        except DAMAGE:
            raise UserError(f"{path}: not a zip, or a damaged one; download it again") from None
        self.files = sorted(self._files.values(), key=lambda file: natural_key(str(file.path)))

    def close(self) -> None:
        if self._archive:
            self._archive.close()

    def read(self, file: File, most_mib: int) -> bytes:
        """All of a file, or `Unreadable`."""
        if file.size > most_mib << 20:
            raise Unreadable(f"is larger than the limit of {most_mib} MiB")
        return self.head(file, file.size + 1)

    def head(self, file: File, count: int) -> bytes:
        """At most the first `count` bytes, or `Unreadable`."""
        if file.fault:
            raise Unreadable(file.fault)
        self._unspent -= count
        if self._unspent < 0:
            raise UserError(
                f"{self._origin}: its programs and zips come to over {MAX_READ_MIB} MiB;"
                " grade it in parts"
            )
        try:
            with file.open() as stream:
                return stream.read(count)
        except PermissionError as error:  # It is not the student's doing.
            raise UserError(f"{error.filename}: cannot read it: {error.strerror}") from None
        except OSError as error:
            raise Unreadable(f"cannot be read: {error.strerror or error}") from None
        except DAMAGE:
            raise Unreadable("is damaged in the zip") from None

    def _add_folder(self, folder: Path, at: PurePosixPath) -> None:
        for child in sorted(folder.iterdir()):
            path = at / readable(child.name)
            if self._leaves_out(path):
                continue
            try:
                status = child.lstat()
                if stat.S_ISDIR(status.st_mode) and len(path.parts) <= MAX_PATH_DEPTH:
                    path = self._unused(path)
                    self._add_folder(child, path)
                    self.folders.add(path)
                else:
                    opener: Callable[[], Any] = partial(child.open, "rb")
                    self._add(File(path, status.st_size, opener, _odd_kind(status.st_mode)))
            except OSError as error:
                self._add(File(path, fault=f"cannot be read: {error.strerror}"))

    def _add_archive(self, archive: zipfile.ZipFile, at: PurePosixPath, depth: int) -> None:
        for info in archive.infolist():
            name = entry_name(info)
            inside = PurePosixPath(name)
            fault = entry_fault(info)
            if inside.is_absolute() or ".." in inside.parts:
                fault = f"has a path that leads out of the zip: {name}"
                inside = PurePosixPath(*(part for part in inside.parts if part.strip("./")))
            if len(inside.parts) > MAX_PATH_DEPTH:
                fault = "lies too many folders deep"
                inside = PurePosixPath(inside.parts[0], inside.name)
            if not inside.parts or self._leaves_out(at / inside):
                continue
            self.folders.update(at / folder for folder in inside.parents)
            if name.endswith("/"):
                self.folders.add(at / inside)
            else:
                opener = partial(archive.open, info)
                self._add(File(at / inside, info.file_size, opener, fault), depth)

    def _add(self, file: File, depth: int = 0) -> None:
        if len(self._files) >= MAX_ENTRIES:
            raise UserError(f"{self._origin}: holds over {MAX_ENTRIES:,} files; grade it in parts")
        file = replace(file, path=self._unused(file.path))
        if file.path.suffix.lower() == ".zip":
            try:
                archive = self._inner_archive(file, depth)
            except Unreadable as error:
                file = File(file.path, fault=str(error))
            else:
                self.folders.add(file.path)
                self._add_archive(archive, file.path, depth + 1)
                return
        self._files[file.path] = file

    def _inner_archive(self, file: File, depth: int) -> zipfile.ZipFile:
        if depth >= MAX_ZIP_DEPTH:
            raise Unreadable("is a zip within too many other zips")
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.read(file, MAX_INNER_ZIP_MIB)))
        except DAMAGE:
            raise Unreadable("is not a zip, or is a damaged one") from None
        kept = [info for info in archive.infolist() if not _left_out(PurePosixPath(info.filename))]
        if len(kept) > MAX_INNER_ENTRIES:
            raise Unreadable(f"holds over {MAX_INNER_ENTRIES:,} files")
        return archive

    def _leaves_out(self, path: PurePosixPath) -> bool:
        if part := _left_out(path):
            self.folders.update(part.parents)
            self.left_out.add(part)
        return part is not None

    def _unused(self, path: PurePosixPath) -> PurePosixPath:
        """A zip may hold one name twice, and two names may be one once they are normalised."""
        unused, copy = path, 1
        while unused in self._files or unused in self.folders:
            copy += 1
            unused = path.with_stem(f"{path.stem} ({copy})")
        return unused


def _left_out(path: PurePosixPath) -> PurePosixPath | None:
    """The outermost part of a path that a tool left behind, if there is one."""
    for count, part in enumerate(path.parts, 1):
        if is_hidden(part, NOT_HANDED_IN):
            return PurePosixPath(*path.parts[:count])
    return None


def _odd_kind(mode: int) -> str:
    if stat.S_ISLNK(mode):
        return LINK_FAULT
    return "" if stat.S_ISREG(mode) else "is not an ordinary file"
