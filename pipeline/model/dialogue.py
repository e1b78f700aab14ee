"""What a solver and its judge said to each other, of which a bounded part is kept.

As text it is like a package's `.interaction` file: the judge's lines begin with "<", the
solver's with ">", and "---" parts two passes. Any other line is a remark of ours.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

JUDGE, SOLVER = "<", ">"
NEXT_PASS = "---"

_FIRST_TURNS, _LAST_TURNS = 20, 60
_EARLIER_PASSES = 4
_EDGE_BYTES = 1000
_EDGE_LINES = 6
_LINE_BYTES = 200


@dataclass(slots=True)
class _Turn:
    """Both ends of what one side said before the other spoke."""

    speaker: str
    head: bytes = b""
    tail: bytes = b""
    size: int = 0

    def lines(self) -> Iterator[str]:
        if self.size == len(self.head) + len(self.tail):
            lines = _split(self.head + self.tail)
            if len(lines) <= 2 * _EDGE_LINES + 1:
                yield from map(self._line, lines)
                return
            first = last = lines
        else:
            # The lines at the cut are broken, and are shown only for want of others.
            first, last = _split(self.head), _split(self.tail)
            first, last = first[:-1] or first, last[1:] or last
        yield from map(self._line, first[:_EDGE_LINES])
        yield f"[the middle of {self.size:,} bytes is left out]"
        yield from map(self._line, last[-_EDGE_LINES:])

    def _line(self, line: bytes) -> str:
        text = line[:_LINE_BYTES].removesuffix(b"\r").decode(errors="replace")
        return self.speaker + (f"{text}…" if len(line) > _LINE_BYTES else text)


class Dialogue:
    """Keeps the first and the last turns, of the first and the last passes."""

    def __init__(self) -> None:
        self._passes: list[str] = []
        self.restart_pass()

    def next_pass(self) -> None:
        self._passes.append(self._pass_text())
        if len(self._passes) > _EARLIER_PASSES:
            self._passes[1:3] = ["[passes are left out]\n"]
        self.restart_pass()

    def restart_pass(self) -> None:
        self._first: list[_Turn] = []
        self._last: deque[_Turn] = deque(maxlen=_LAST_TURNS)
        self._turn = _Turn("")
        self._turns = 0

    def add(self, speaker: str, data: bytes) -> None:
        turn = self._turn
        if speaker != turn.speaker:
            turn = self._turn = _Turn(speaker)
            self._turns += 1
            (self._first if self._turns <= _FIRST_TURNS else self._last).append(turn)
        room = _EDGE_BYTES - len(turn.head)
        turn.head += data[:room]
        turn.size += len(data)
        if len(data) > room:
            turn.tail = (turn.tail + data[max(room, len(data) - _EDGE_BYTES) :])[-_EDGE_BYTES:]

    def text(self) -> str:
        return f"{NEXT_PASS}\n".join([*self._passes, self._pass_text()])

    def _pass_text(self) -> str:
        lines = [line for turn in self._first for line in turn.lines()]
        if left_out := self._turns - len(self._first) - len(self._last):
            lines.append(f"[turns left out: {left_out:,}]")
        lines += [line for turn in self._last for line in turn.lines()]
        return "\n".join(lines or ["[neither said anything]"]) + "\n"


def _split(data: bytes) -> list[bytes]:
    return data.removesuffix(b"\n").split(b"\n") if data else []
