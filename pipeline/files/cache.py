"""Keeps what can be made again: builds, unpacked zips, generated tests, drafted formats.

An entry is the folder `KIND/KEY`, whose key is a digest of all that went into it. Entries are
evicted once they have lain unused for a month, or earlier, the least recently used first, if the
cache is over its size. None is evicted while a process that has used it still runs.
"""

import fcntl
import functools
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir, mkdtemp
from typing import BinaryIO

from platformdirs import user_cache_path

from pipeline.model.errors import UserError
from pipeline.model.identity import digest_of

MAX_CACHE_GIB = 8
MAX_UNUSED_DAYS = 30

_DAY_S = 24 * 3600
_LEASES = ".leases"
_LAST_EVICTION = ".evicted"


def cache_folder() -> Path:
    """`hardcase` in the user's cache folder, or a private temporary one if that is read-only."""
    private = Path(gettempdir(), f"hardcase-cache-{os.getuid()}")
    choices = user_cache_path("hardcase"), private
    for folder in choices:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError:
            continue
        # Programs are run from here, so a folder that someone else made will not do.
        if folder.stat().st_uid == os.getuid() and os.access(folder, os.W_OK):
            return folder.resolve()
    raise UserError(f"cannot write to {choices[0]}; set XDG_CACHE_HOME to a folder of your own")


def entry_in(root: Path, kind: str, /, **facts: object) -> Path:
    """Where the entry for these facts lies in the cache `root`. Nothing is made yet."""
    return root / kind / digest_of(kind, **facts)[:32]


def use(entry: Path) -> Path:
    """Makes the entry's folder if need be, and keeps it for as long as this process runs."""
    lease(entry.parents[1])
    entry.mkdir(parents=True, exist_ok=True)
    os.utime(entry)
    return entry


@contextmanager
def lock_of(entry: Path) -> Iterator[None]:
    """To hold while changing an entry. It keeps out other threads and other processes."""
    with _locked(entry) as file:
        try:
            yield
        finally:
            fcntl.flock(file, fcntl.LOCK_UN)  # A process forked meanwhile has the file open too.


def _locked(folder: Path, flags: int = 0) -> BinaryIO:
    with ExitStack() as unless_locked:
        file = unless_locked.enter_context((folder / ".lock").open("ab"))
        fcntl.flock(file, fcntl.LOCK_EX | flags)
        unless_locked.pop_all()
    return file


def make_once(path: Path, make: Callable[[Path], object]) -> Path:
    """A file or folder of an entry. If it is missing, `make` writes it at the path it is given."""
    entry = use(path.parent)
    if not path.exists():
        with lock_of(entry), TemporaryDirectory(dir=entry) as scratch:
            if not path.exists():
                make(unfinished := Path(scratch, path.name))
                unfinished.rename(path)
    return path


def recall(entry: Path) -> bytes | None:
    """What was last kept in this entry."""
    with suppress(OSError):
        return (use(entry) / "value").read_bytes()
    return None


def keep(entry: Path, value: bytes) -> None:
    """A full disk only costs the time to make it again."""
    with suppress(OSError), TemporaryDirectory(dir=use(entry)) as scratch:
        (unfinished := Path(scratch, "value")).write_bytes(value)
        unfinished.replace(entry / "value")


@functools.cache
def lease(root: Path) -> BinaryIO:
    """A lock that this process holds until it ends, in a folder as old as its first use.

    Leases begin and entries are evicted under the root's lock, so no eviction misses a lease.
    """
    (root / _LEASES).mkdir(parents=True, exist_ok=True)
    with lock_of(root):
        held = _locked(Path(mkdtemp(dir=root / _LEASES)))
        with suppress(OSError):
            in_use_since = _oldest_lease(root)
            stamp = root / _LAST_EVICTION
            if not stamp.exists() or stamp.stat().st_mtime < time.time() - _DAY_S:
                stamp.touch()
                _evict(root, in_use_since)
    return held


def _oldest_lease(root: Path) -> float:
    """When it began. Those of processes that have ended are removed."""
    beginnings = []
    for each in (root / _LEASES).iterdir():
        try:
            with _locked(each, fcntl.LOCK_NB):
                _remove(each)
        except BlockingIOError:
            beginnings.append(each.stat().st_mtime)
    return min(beginnings, default=time.time())


def _evict(root: Path, in_use_since: float) -> None:
    last_used = {entry: entry.lstat().st_mtime for entry in root.glob("[!.]*/*")}
    oldest_kept = time.time() - MAX_UNUSED_DAYS * _DAY_S
    room_bytes = MAX_CACHE_GIB << 30
    for entry, used in sorted(last_used.items(), key=lambda pair: -pair[1]):
        room_bytes -= _size_bytes(entry)
        if used < in_use_since and (used < oldest_kept or room_bytes < 0):
            _remove(entry)


def _size_bytes(entry: Path) -> int:
    size = 0
    with suppress(OSError, RecursionError):  # A build may be changing it, or have nested it deep.
        for path in (entry, *entry.rglob("*")):
            size += path.lstat().st_size
    return size


def _remove(entry: Path) -> None:
    """Moves it away first, so that half an entry is never taken for a whole one."""
    with suppress(OSError, RecursionError), TemporaryDirectory(dir=entry.parent) as waste:
        entry.rename(Path(waste, entry.name))
