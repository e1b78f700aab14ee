"""Writes and removes files, and never one that hardcase did not write or that was edited since.

The store has the hash of each file that was written. It is entered before the file is, so no crash
leaves a file of ours that looks like the user's.
"""

import os
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from pipeline.model.cases import ContentHash, content_hash
from pipeline.model.notices import notices
from pipeline.store.database import Store
from reports.atomic import write_atomically

_SHARED_FROM_BYTES = 64 << 10
_VERSIONS_KEPT = 16
_BESIDE = "hardcase-"
STAGING = ".hardcase-new-"

# Version 1 of the store has no hashes, so what it wrote is known by name, and its index by title.
_OF_VERSION_1 = re.compile(
    r"report\.html|summary\.(json|csv|md)|junit\.xml|gradebook\.csv|results\.csv|diff-[-\w]+\.html"
    r"|failures/[0-9a-f]{8}/((input|original|output|stderr|answer)\.txt|failure\.json)"
)
_INDEX_TITLE = "<title>History · hardcase</title>".encode()


class WrittenFiles:
    """For one task, such as a report: it remembers what it has read."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.moved: dict[Path, Path] = {}
        """Where each file went whose own name was taken."""
        self._hashes: dict[tuple[int, ...], str] = {}

    def may_replace(self, path: Path) -> bool:
        """Whether nothing is there, or only what hardcase wrote."""
        if not os.path.lexists(path):
            return True
        if path.is_symlink() or not path.is_file():
            return False
        if hashes := self._store.column("SELECT hash FROM written WHERE path = ?", self._key(path)):
            return self.hash_of(path) in hashes
        if path.name.removeprefix(_BESIDE) == "index.html" and path.parent == self._store.out:
            with suppress(OSError), path.open("rb") as file:
                return _INDEX_TITLE in file.read(1024)
        return self._is_of_version_1(path)

    def adopt(self, paths: Iterable[Path], hashes: Collection[str]) -> None:
        """Takes those of the files for its own that have one of these contents."""
        with self._store.transaction():
            for path in paths:
                if (digest := self.hash_of(path)) in hashes:
                    self._store.insert(
                        "written", {"path": self._key(path), "hash": digest}, "IGNORE"
                    )

    def place_for(self, path: Path) -> Path:
        """The path itself, or another beside it where the user has taken that."""
        while not self.may_replace(path):
            path = path.with_name(_BESIDE + path.name)
        return path

    def write(self, files: Mapping[Path, bytes]) -> None:
        places = self._enter({path: content_hash(data) for path, data in files.items()})
        for path, place in places.items():
            write_atomically(place, files[path])

    def write_stored(self, hashes: Mapping[Path, str]) -> None:
        """Writes files of the store. Large ones with one content are links to one copy."""
        for path, place in self._enter(hashes).items():
            if self.hash_of(place) != hashes[path] and not self._link(place, hashes[path]):
                data = self._store.get(hashes[path])
                write_atomically(place, data)
                if len(data) >= _SHARED_FROM_BYTES:
                    with suppress(OSError):
                        place.chmod(place.stat().st_mode & ~0o222)  # An edit would change them all.

    @contextmanager
    def staged(self, folder: Path) -> Iterator[Path]:
        """Gives an empty folder, whose files then move into `folder`. The pages come last."""
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=STAGING, dir=folder) as name:
            yield Path(name)
            files = [path for path in Path(name).rglob("*") if path.is_file()]
            files.sort(key=lambda path: (path.suffix == ".html", -len(path.parts)))
            moves = {folder / path.relative_to(name): path for path in files}
            places = self._enter({path: self.hash_of(new) for path, new in moves.items()})
            for path, place in places.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                moves[path].replace(place)

    def remove(self, folder: Path, sparing: Path | None = None) -> None:
        """Removes our files below a folder, and the folders that this leaves empty."""
        removed: list[Path] = []
        for above, _, names in os.walk(folder):
            if not (sparing and Path(above).is_relative_to(sparing)):
                removed += filter(self.may_replace, (Path(above, name) for name in names))
        for path in removed:
            path.unlink(missing_ok=True)
        with self._store.transaction():
            for path in removed:
                self._store.execute("DELETE FROM written WHERE path = ?", self._key(path))
        emptied = {above for path in removed for above in path.parents}
        for each in sorted(emptied, reverse=True):
            if each.is_relative_to(folder):
                with suppress(OSError):
                    each.rmdir()

    def hash_of(self, path: Path) -> str:
        """Empty if it cannot be read."""
        try:
            status = path.stat()
            if status.st_size < _SHARED_FROM_BYTES:
                return content_hash(path.read_bytes()) if path.is_file() else ""
            key = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns
            if key not in self._hashes:
                with path.open("rb") as file:
                    self._hashes[key] = ContentHash(iter(lambda: file.read(1 << 20), b"")).digest
            return self._hashes[key]
        except OSError:
            return ""

    def _enter(self, hashes: Mapping[Path, str]) -> dict[Path, Path]:
        """Where each of these files goes."""
        places = {path: self.place_for(path) for path in hashes}
        with self._store.transaction():
            for path, place in places.items():
                if place != path:
                    self.moved[path] = place
                    notices.warning(
                        "%s is not as hardcase wrote it, and stays; see %s", path, place
                    )
                key = self._key(place)
                self._store.insert("written", {"path": key, "hash": hashes[path]}, "REPLACE")
                self._store.execute(
                    "DELETE FROM written WHERE rowid IN (SELECT rowid FROM written "
                    "WHERE path = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                    *(key, _VERSIONS_KEPT),
                )
        return places

    def _link(self, path: Path, digest: str) -> bool:
        """Makes the path another name for a large file of ours, if there is one with this hash."""
        query = "SELECT path FROM written WHERE hash = ? ORDER BY rowid"
        for (key,) in self._store.connection.execute(query, [digest]):
            twin = self._store.out / os.fsdecode(key)
            with suppress(OSError):  # It is gone, or the file system has no such links.
                status = twin.lstat()
                if status.st_size < _SHARED_FROM_BYTES:
                    return False
                if not status.st_mode & 0o222 and self.hash_of(twin) == digest:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.unlink(missing_ok=True)
                    path.hardlink_to(twin)
                    return True
        return False

    def _is_of_version_1(self, path: Path) -> bool:
        if not path.is_relative_to(runs := self._store.out / "runs"):
            return False
        run_id, *rest = path.relative_to(runs).parts
        old = self._store.row("SELECT 1 FROM runs WHERE id = ? AND NOT files_hashed", run_id)
        return bool(old and _OF_VERSION_1.fullmatch("/".join(rest)))

    def _key(self, path: Path) -> bytes:
        """Relative within the results folder, so that the folder can be moved."""
        out, path = self._store.out.absolute(), path.absolute()
        return os.fsencode(path.relative_to(out) if path.is_relative_to(out) else path)
