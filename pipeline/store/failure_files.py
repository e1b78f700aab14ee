"""A failure's bytes, which stay in the store until someone reads them."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from pipeline.store.database import Row, Store, open_store

_NAMES = ("input", "original", "output", "stderr", "answer", "other_input", "other_output")
_RECENT = 8
"""Enough that a test which a whole class fails is unpacked once."""
_RECENT_BYTES = 160 << 20

Read = Callable[[str], bytes]


@dataclass(frozen=True, slots=True, eq=False)
class FailureFiles(Mapping[str, bytes]):
    hashes: Mapping[str, str]
    read: Read

    def __getitem__(self, name: str) -> bytes:
        return self.read(self.hashes[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.hashes)

    def __len__(self) -> int:
        return len(self.hashes)


def hashes_of(row: Row) -> dict[str, str]:
    """The hashes in a row of `failures`, under the names that `Failure.files` has."""
    return {name: digest for name in _NAMES if (digest := row[f"{name}_hash"])}


def reader(store: Store) -> Read:
    """Reads stored files, even once the store is closed, as it is when a run is printed."""
    recent: dict[str, bytes] = {}

    def read(digest: str) -> bytes:
        recent[digest] = data = recent.pop(digest) if digest in recent else unpacked(digest)
        while len(recent) > _RECENT or sum(map(len, recent.values())) > _RECENT_BYTES:
            del recent[next(iter(recent))]
        return data

    def unpacked(digest: str) -> bytes:
        try:
            return store.get(digest)
        except sqlite3.ProgrammingError:
            with open_store(store.out) as again:
                return again.get(digest)

    return read
