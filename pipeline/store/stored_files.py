"""Files that stay in the store until they are read or sent, so that a task holds no copy."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from pipeline.model.errors import JudgeError
from pipeline.store.packing import unpack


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

    def __reduce__(self) -> tuple[type["SentFiles"], tuple[dict[str, bytes]]]:
        return SentFiles, ({digest: self.read_packed(digest) for digest in self.digests},)


class SentFiles(Mapping[str, bytes]):
    """Files travel packed, or all workers would wait for one process to unpack them."""

    def __init__(self, packed: dict[str, bytes]) -> None:
        self._packed = packed
        self._plain: dict[str, bytes] = {}

    def __getitem__(self, digest: str) -> bytes:
        if digest in self._packed:
            try:
                self._plain[digest] = unpack(self._packed[digest])
            except ValueError:
                raise JudgeError(f"the store is damaged: file {digest} is broken") from None
            del self._packed[digest]
        return self._plain[digest]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._plain, *self._packed])

    def __len__(self) -> int:
        return len(self._plain) + len(self._packed)
