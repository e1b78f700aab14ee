"""The whole of a shown test, as links on a student's page."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from typing import NamedTuple

from reports.model import Explanation

MOST_EMBEDDED_BYTES = 4 << 20
"""For one page, which must stay small enough to mail."""


class Download(NamedTuple):
    title: str
    name: str
    size_bytes: int
    href: str

    @property
    def embedded(self) -> bool:
        return self.href.startswith("data:")


class Downloads:
    """A file lies within the page while there is room, and otherwise beside it."""

    def __init__(self, read_file: Callable[[str], bytes]) -> None:
        self._read_file, self._room_bytes = read_file, MOST_EMBEDDED_BYTES
        self._sizes: dict[str, int] = {}
        self._beside: dict[str, str] = {}

    def begin_page(self) -> None:
        self._room_bytes = MOST_EMBEDDED_BYTES

    def of(self, shown: Explanation) -> list[Download]:
        stem = shown.case.rpartition("/")[2]
        files = (
            ("input", f"{stem}.in", shown.input_hash),
            ("expected answer", f"{stem}.ans", shown.answer_hash),
            *((f"file {name}", name.rpartition("/")[2], at) for name, at in shown.files.items()),
        )
        return [self._download(title, name, digest) for title, name, digest in files if digest]

    def beside(self) -> Iterator[tuple[str, bytes]]:
        """The path and the bytes of each file for which some page had no room."""
        return ((path, self._read_file(digest)) for digest, path in self._beside.items())

    def _download(self, title: str, name: str, digest: str) -> Download:
        if digest not in self._sizes:
            self._sizes[digest] = len(self._read_file(digest))
        size_bytes = self._sizes[digest]
        if size_bytes > self._room_bytes:
            href = self._beside[digest] = f"tests/{digest}.txt"
        else:
            self._room_bytes -= size_bytes
            encoded = b64encode(self._read_file(digest)).decode()
            href = f"data:application/octet-stream;base64,{encoded}"
        return Download(title, name, size_bytes, href)
