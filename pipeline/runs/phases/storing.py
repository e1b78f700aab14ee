"""Copies the tests that the store lacks into it, so that no result outlives its input."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from pipeline.files.text import read_parts
from pipeline.model.errors import UserError
from pipeline.planning.fixed_plan import Files
from pipeline.store.database import Store
from pipeline.store.packing import LARGE_BYTES, pack_unchanged

_AHEAD = 2


def store_files(store: Store, files: Files, pause: Callable[[], None]) -> None:
    """Each is one statement, so the store is not locked while the next is packed.

    `pause` is called many times a second, and may raise to stop the work.
    """

    def parts(digest: str) -> Iterator[bytes]:
        for part in read_parts(files.paths[digest]):
            pause()
            yield part

    def packed(digest: str) -> bytes:
        if (found := pack_unchanged(parts(digest), digest, files.lengths[digest])) is None:
            raise UserError(f"{files.paths[digest]} changed while it was being read; run again")
        return found

    large = []
    for digest in (digest for digest in files.paths if not store.has(digest)):
        if files.lengths[digest] < LARGE_BYTES:
            store.put_packed(digest, packed(digest))
        else:
            large.append(digest)
    # Packing takes longer than writing, so the next are packed meanwhile. The threads have ended
    # before any worker is forked.
    with ThreadPoolExecutor(_AHEAD) as threads:
        packing = [threads.submit(packed, digest) for digest in large[:_AHEAD]]
        for place, digest in enumerate(large, _AHEAD):
            ready = packing.pop(0).result()
            packing += [threads.submit(packed, later) for later in large[place : place + 1]]
            store.put_packed(digest, ready)
