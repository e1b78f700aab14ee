"""Files that stay in the store until they are read or sent, so that a task holds no copy."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class StoredFiles(Mapping[str, bytes]):
    """By hash. Another process receives it as a plain `dict`."""

    digests: Collection[str]
    read: Callable[[str], bytes]

    def __getitem__(self, digest: str) -> bytes:
        if digest not in self.digests:
            raise KeyError(digest)
        return self.read(digest)

    def __iter__(self) -> Iterator[str]:
        return iter(self.digests)

    def __len__(self) -> int:
        return len(self.digests)

    def __reduce__(self) -> tuple[type[dict[str, bytes]], tuple[list[tuple[str, bytes]]]]:
        return dict, (list(self.items()),)
