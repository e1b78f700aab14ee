"""What the finders of slips have in common: a slip, and the text that is being instrumented."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tree_sitter import Node

from pipeline.programs.source import Source

COMPARISON, OFF_BY_ONE, NARROWER = "a comparison", "an off-by-one", "a narrower type"
SHORTER, RESET, MODULUS = "a shorter array", "a missing reset", "a missing modulus"
STATEMENT, CONSTANT = "a missing statement", "a smaller constant"

NEAREST = {
    b"<": (b"false", b"<=", b"!="),
    b"<=": (b"==", b"<", b"true"),
    b">": (b"!=", b">=", b"false"),
    b">=": (b"true", b">", b"=="),
    b"==": (b"<=", b"false", b">="),
    b"!=": (b">", b"true", b"<"),
}
"""For each comparison, the one that differs from it only if the left is less, equal or greater."""
EQUAL = 1


class Slip(NamedTuple):
    """The bytes from `start` to `end` of the main file become `new`."""

    number: int
    kind: str
    line: int
    start: int
    end: int
    new: bytes
    counter: int | None
    """It counts the times that the slip would change a value. None if no schema can hold it."""

    def text(self, old: bytes) -> bytes:
        return old[: self.start] + self.new + old[self.end :]

    def made_in(self, source: Source) -> Source:
        text = self.text(source.files[source.entry])
        return replace(source, files={**source.files, source.entry: text})

    def lines(self, source: Source) -> tuple[str, str]:
        """The line as it was, and as it is with the slip."""
        text = source.files[source.entry]
        before = text[text.rfind(b"\n", 0, self.start) + 1 : self.start]
        after = text[self.end :].partition(b"\n")[0]
        old, new = (
            b" ".join((before + middle + after).split()).decode(errors="replace")
            for middle in (text[self.start : self.end], self.new)
        )
        return old, new


@dataclass
class Sites:
    """Instruments only by inserting text, so that every line keeps its number."""

    text: bytes
    spared_lines: Collection[int] = ()
    slips: list[Slip] = field(default_factory=list)
    counters: int = 1
    _insertions: list[tuple[int, int, bytes]] = field(default_factory=list)

    def of(self, node: Node) -> bytes:
        return self.text[node.start_byte : node.end_byte]

    def may_change(self, node: Node) -> bool:
        lines = range(node.start_point.row + 1, node.end_point.row + 2)
        return not (node.has_error or any(line in self.spared_lines for line in lines))

    def count(self, counters: int = 1) -> int:
        """Gives the first of so many new counters."""
        self.counters += counters
        return self.counters - counters

    def add(self, kind: str, node: Node, new: bytes, counter: int | None) -> None:
        place = node.start_point.row + 1, node.start_byte, node.end_byte
        self.slips.append(Slip(len(self.slips) + 1, kind, *place, new, counter))

    def wrap(self, node: Node, before: bytes, after: bytes = b"") -> None:
        """Of two around the same text, the earlier is the outer."""
        order = len(self._insertions) + 1
        self._insertions += (node.start_byte, order, before), (node.end_byte, -order, after)

    def instrumented(self) -> bytes:
        parts, done = list[bytes](), 0
        for place, _, inserted in sorted(self._insertions):
            parts += self.text[done:place], inserted
            done = place
        return b"".join([*parts, self.text[done:]])


def nodes_in(root: Node, closed: Collection[str] = ()) -> Iterator[Node]:
    """Each before those inside it. One of a `closed` type is left out, with all that it holds."""
    waiting = [root]
    while waiting:
        if (node := waiting.pop()).type not in closed:
            yield node
            waiting += reversed(node.named_children)


def above(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield (node := parent)


def part(node: Node, name: str) -> Node:
    """One that the grammar requires."""
    found = node.child_by_field_name(name)
    assert found
    return found
