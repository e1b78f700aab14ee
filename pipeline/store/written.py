"""Writes and removes files, and never one that hardcase did not write or that was edited since.

The store has the hash of each file that was written, and a file that it has no record of is the
user's. The hash is stored before the file is written, so no crash leaves ours looking like theirs.
"""

import errno
import os
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pipeline.model.cases import ContentHash, content_hash
from pipeline.model.notices import notices
from pipeline.store.database import Store
from reports.atomic import write_atomically

_LARGE_BYTES = 64 << 10
_VERSIONS_KEPT = 16
STAGING = ".hardcase-new-"


def beside(path: Path) -> Path:
    """Where a file goes if the user has one at `path`."""
    return path.with_name(f"hardcase-{path.name}")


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
        if not (path.is_symlink() or path.is_file()):
            return False
        hashes = self._store.column("SELECT hash FROM written WHERE path = ?", self._key(path))
        return bool(hashes) and self._own_hash(path) in hashes

    def first_of_the_users(self, paths: Iterable[Path]) -> Path | None:
        """A file at or below one of these that hardcase may not replace."""
        files = (file for path in paths for file in _files_at(path))
        return next((file for file in files if not self.may_replace(file)), None)

    def is_taken(self, path: Path, digest: str | None = None) -> bool:
        """Whether a file of the user's is there, with another content than that of `digest`."""
        return not self.may_replace(path) and self._hash_of(path) != digest

    def place_for(self, path: Path, digest: str | None = None) -> Path:
        """The path itself, or another beside it where the user has taken that."""
        while self.is_taken(path, digest):
            path = beside(path)
        return path

    def write(self, files: Mapping[Path, bytes]) -> None:
        places = self._enter({path: content_hash(data) for path, data in files.items()})
        for path, place in places.items():
            write_atomically(place, files[path])

    def write_stored(self, hashes: Mapping[Path, str]) -> None:
        """Writes files of the store. A large one that several folders hold is on disk once."""
        copies = defaultdict(list)
        for path, place in self._enter(hashes).items():
            copies[hashes[path]].append(place)
        for digest, places in copies.items():
            data = self._store.get(digest)
            if len(data) >= _LARGE_BYTES and len({place.parent for place in places}) > 1:
                _write_linked(places, data)
            else:
                for place in places:
                    write_atomically(place, data)

    @contextmanager
    def staged(self, folder: Path) -> Iterator[Path]:
        """Gives an empty folder, whose files then move into `folder`. The pages come last."""
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=STAGING, dir=folder) as name:
            yield Path(name)
            files = [path for path in Path(name).rglob("*") if path.is_file()]
            files.sort(key=lambda path: (path.suffix == ".html", -len(path.parts)))
            moves = {folder / path.relative_to(name): path for path in files}
            places = self._enter({path: self._hash_of(new) for path, new in moves.items()})
            for path, place in places.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                moves[path].replace(place)

    @contextmanager
    def replacing(self, folder: Path, names: Collection[str]) -> Iterator[Path]:
        """Gives an empty folder, whose entries then take the place of these: all of them or none.

        Raises `FileExistsError` if that would cost the user a file.
        """
        made = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=STAGING, dir=folder) as name:
                new, old = Path(name, "new"), Path(name, "old")
                new.mkdir()
                old.mkdir()
                yield new
                names = sorted({*names, *os.listdir(new)})
                if taken := self.first_of_the_users(folder / each for each in names):
                    raise FileExistsError(errno.EEXIST, "it is not as hardcase wrote it", taken)
                files = _files_at(new)
                self._record({folder / f.relative_to(new): self._own_hash(f) for f in files})
                moves = ((folder, old), (new, folder))
                _move_all([(start / each, end / each) for start, end in moves for each in names])
        finally:
            with suppress(OSError):  # Only an empty folder goes.
                for each in made:
                    each.rmdir()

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

    def _own_hash(self, path: Path) -> str:
        """That of a link is not its target's, so the user's link to a file of ours stays theirs."""
        if path.is_symlink():
            return content_hash(b"\0link to " + os.fsencode(path.readlink()))
        return self._hash_of(path)

    def _hash_of(self, path: Path) -> str:
        """Empty if it cannot be read."""
        try:
            status = path.stat()
            if status.st_size < _LARGE_BYTES:
                return content_hash(path.read_bytes()) if path.is_file() else ""
            # Links to one large file are read once.
            key = status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns
            if key not in self._hashes:
                with path.open("rb") as file:
                    self._hashes[key] = ContentHash(iter(lambda: file.read(1 << 20), b"")).digest
            return self._hashes[key]
        except OSError:
            return ""

    def _enter(self, hashes: Mapping[Path, str]) -> dict[Path, Path]:
        """Records files that are about to be written, and gives the place of each.

        Leaves out any that is there already, so a user's file with that content stays theirs.
        """
        places = {}
        for path, digest in hashes.items():
            place = self.place_for(path, digest)
            if place != path:
                self.moved[path] = place
                notices.warning(
                    "%s stays, since it may have your edits; until you remove it, see %s",
                    *(path, place),
                )
            if self._hash_of(place) != digest:
                places[path] = place
        self._record({place: hashes[path] for path, place in places.items()})
        return places

    def _record(self, hashes: Mapping[Path, str]) -> None:
        with self._store.transaction():
            for path, digest in hashes.items():
                key = self._key(path)
                self._store.insert("written", {"path": key, "hash": digest}, "REPLACE")
                self._store.execute(
                    "DELETE FROM written WHERE rowid IN (SELECT rowid FROM written "
                    "WHERE path = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                    *(key, _VERSIONS_KEPT),
                )

    def _key(self, path: Path) -> bytes:
        """Relative within the results folder, so that the folder can be moved."""
        out, path = self._store.out.absolute(), path.absolute()
        return os.fsencode(path.relative_to(out) if path.is_relative_to(out) else path)


def _files_at(path: Path) -> Iterator[Path]:
    """All but the folders, at or below a path. No link is followed."""
    if path.is_dir() and not path.is_symlink():
        for child in sorted(path.iterdir()):
            yield from _files_at(child)
    elif os.path.lexists(path):
        yield path


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Renames those that exist, in order. If one fails, the others go back."""
    with ExitStack() as undo:
        for start, end in moves:
            if os.path.lexists(start):
                start.rename(end)
                undo.callback(end.rename, start)
        undo.pop_all()


def _write_linked(places: Sequence[Path], data: bytes) -> None:
    """As hard links to one file, which is read-only because an edit would change them all."""
    first, *others = places
    write_atomically(first, data)
    for place in others:
        try:
            first.chmod(first.stat().st_mode & ~0o222)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.unlink(missing_ok=True)
            place.hardlink_to(first)
        except OSError:  # This file system has no such links.
            write_atomically(place, data)
