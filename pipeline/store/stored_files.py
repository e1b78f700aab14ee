"""Files that stay in the store until they are read or sent, so that a task holds no copy."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from pipeline.model.errors import JudgeError
from pipeline.store.packing import is_large, unpack


@dataclass(frozen=True, slots=True, eq=False)
class StoredFiles(Mapping[str, bytes]):
    """By hash. Another process receives it as `SentFiles`."""

    digests: Collection[str]
    read: Callable[[str], bytes]
    read_packed: Callable[[str], bytes]

    def __getitem__(self, digest: str) -> bytes:
        if digest not in self.digests:
            raise KeyError(digest)
        return self.read(digest)

    def __iter__(self) -> Iterator[str]:
        return iter(self.digests)

    def __len__(self) -> int:
        return len(self.digests)

    def __reduce__(self) -> tuple[type["SentFiles"], tuple[dict[str, bytes], dict[str, bytes]]]:
        plain, packed = {}, {}
        for digest in self.digests:
            if is_large(stored := self.read_packed(digest)):
                packed[digest] = stored
            else:
                plain[digest] = self.read(digest)
        return SentFiles, (plain, packed)


@dataclass(frozen=True, slots=True, eq=False)
class SentFiles(Mapping[str, bytes]):
    """Large files travel packed, or all workers would wait for one process to unpack them."""

    plain: dict[str, bytes]
    packed: dict[str, bytes]

    def __getitem__(self, digest: str) -> bytes:
        if digest in self.packed:
            try:
                self.plain[digest] = unpack(self.packed[digest])
            except ValueError:
                raise JudgeError(f"the store is damaged: file {digest} is broken") from None
            del self.packed[digest]
        return self.plain[digest]

    def __iter__(self) -> Iterator[str]:
        return iter([*self.plain, *self.packed])

    def __len__(self) -> int:
        return len(self.plain) + len(self.packed)
