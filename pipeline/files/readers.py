"""One way to read a folder, a zip (in `zips`) and a git revision (in `revisions`)."""

import io
import os
import posixpath
import stat
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from pipeline.files.text import read_file
from pipeline.model.errors import UserError

_MOST_LINKS = 40


@dataclass(frozen=True, slots=True)
class Entry:
    """`kind` is a file type of `stat`. A link opens as the path that it holds."""

    path: str
    kind: int = stat.S_IFDIR
    size: int = 0
    open: Callable[[], IO[bytes]] = io.BytesIO
    fault: str = ""

    def read(self, count: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(count)


@dataclass(slots=True)
class Budget:
    """Refuses what comes to too many bytes, such as a zip that expands hugely."""

    unspent: int
    refusal: UserError

    def spend(self, count: int) -> None:
        self.unspent -= count
        if self.unspent < 0:
            raise self.refusal


class Reader(ABC):
    """Paths are absolute. Only `resolve` and `find` follow links."""

    @abstractmethod
    def entry(self, path: str) -> Entry | None: ...

    @abstractmethod
    def entries(self, folder: str) -> list[Entry]: ...

    def read(self, file: Entry) -> bytes:
        return file.read()

    def walk(self, folder: str, enter: Callable[[Entry], bool] = bool) -> Iterator[Entry]:
        """All below a folder, parents first. A folder that will not open comes as a faulty file."""
        unseen = self.entries(folder)[::-1]
        while unseen:
            entry = unseen.pop()
            try:
                if entry.kind == stat.S_IFDIR and enter(entry):
                    unseen += self.entries(entry.path)[::-1]
            except OSError as error:
                entry = replace(entry, kind=0, fault=f"cannot be read: {error.strerror}")
            yield entry

    def resolve(self, path: str) -> Entry | None:
        """The entry that a path leads to, by this reader's own links."""
        parts, at, links = path.split("/")[::-1], Entry("/"), 0
        while parts:
            entry = self.entry(posixpath.normpath(posixpath.join(at.path, parts.pop())))
            if entry is None or at.kind != stat.S_IFDIR or links > _MOST_LINKS:
                return None
            if entry.kind == stat.S_IFLNK:
                target, links = os.fsdecode(entry.read()), links + 1
                parts += target.split("/")[::-1]
                entry = Entry("/") if target.startswith("/") else at
            at = entry
        return at

    def find(self, path: str) -> Entry | None:
        """The regular file that a path leads to."""
        entry = self.resolve(path)
        return entry if entry and entry.kind == stat.S_IFREG else None


class Disk(Reader):
    def entry(self, path: str) -> Entry:
        try:
            status = os.lstat(path)
        except OSError as error:
            return Entry(path, 0, fault=f"cannot be read: {error.strerror}")
        if stat.S_ISLNK(status.st_mode):
            return Entry(path, stat.S_IFLNK, 0, lambda: io.BytesIO(os.readlink(os.fsencode(path))))
        return Entry(path, stat.S_IFMT(status.st_mode), status.st_size, lambda: open(path, "rb"))

    def entries(self, folder: str) -> list[Entry]:
        return [self.entry(os.path.join(folder, name)) for name in sorted(os.listdir(folder))]

    def read(self, file: Entry) -> bytes:
        return read_file(Path(file.path))


class Listing(Reader):
    """Entries that come as one list, which may name a file twice and need not name its folders."""

    def __init__(self) -> None:
        self._by_path = {"/": Entry("/")}
        self._by_folder: dict[str, list[Entry]] = defaultdict(list, {"/": []})

    def entry(self, path: str) -> Entry | None:
        return self._by_path.get(path)

    def entries(self, folder: str) -> list[Entry]:
        return self._by_folder.get(folder, [])

    def _add(self, entry: Entry) -> None:
        if entry.kind == stat.S_IFDIR:
            if entry.path in self._by_folder:
                return
            self._by_folder[entry.path] = []
        self._add(parent := Entry(posixpath.dirname(entry.path)))
        self._by_folder[parent.path].append(entry)
        self._by_path[entry.path] = entry
