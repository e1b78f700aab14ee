"""What a solver and its judge said to each other, of which a bounded part is kept.

As text it is like a package's `.interaction` file: the judge's lines begin with "<", the
solver's with ">", and "---" parts two passes. Any other line is a remark of ours, in brackets.
A turn is one line, and each side's turns are counted from 1 in each pass.
"""

import re
from collections import deque
from collections.abc import Collection, Iterator

JUDGE, SOLVER = "<", ">"
NEXT_PASS = "---"

_NAMES = {JUDGE: "judge", SOLVER: "solver"}
_FIRST_SPEECHES, _LAST_SPEECHES, _HELD_SPEECHES = 20, 60, 600
_EARLIER_PASSES = 4
_EDGE_BYTES = 32_000
_EDGE_TURNS, _BATCH_EDGE_TURNS = 6, 150
_TURN_BYTES, _BATCH_BYTES, _QUOTED_BYTES = 200, 20_000, 60
_MOST_NAMED = 5


class _Speech:
    """Both ends of what one side said before the other spoke."""

    __slots__ = ("breaks", "earlier", "head", "size", "speaker", "tail")

    def __init__(self, speaker: str, earlier: dict[str, int]) -> None:
        """`earlier` says how many turns each side has had."""
        self.speaker, self.earlier = speaker, earlier
        self.head, self.tail = bytearray(), bytearray()
        self.size = self.breaks = 0

    @property
    def last(self) -> int:
        """The number of its last turn, which may lack a line break."""
        unended = not (self.tail or self.head).endswith(b"\n")
        return self.earlier[self.speaker] + self.breaks + unended

    def add(self, data: bytes) -> None:
        room = _EDGE_BYTES - len(self.head)
        self.head += data[:room]
        self.size += len(data)
        self.breaks += data.count(b"\n")
        if len(data) > room:
            self.tail += data[max(room, len(data) - _EDGE_BYTES) :]
            del self.tail[:-_EDGE_BYTES]

    def turns(self) -> dict[int, bytes]:
        """Those that are held, by number."""
        first = self.earlier[self.speaker] + 1
        if self.size == len(self.head) + len(self.tail):
            return dict(enumerate(_split(self.head + self.tail), first))
        # The lines at the cut are broken, and are shown only for want of others.
        early, late = _split(self.head), _split(self.tail)
        early, late = early[:-1] or early, late[1:] or ["…".encode() + late[0]]
        return dict(enumerate(late, self.last + 1 - len(late))) | dict(enumerate(early, first))


class Dialogue:
    """Keeps the first and the last turns, of the first and the last passes."""

    def __init__(self) -> None:
        self._passes: list[str] = []
        self.pass_number = 1
        self.restart_pass()

    def next_pass(self) -> None:
        self._passes.append(self._pass_text(""))
        if len(self._passes) > _EARLIER_PASSES:
            self._passes[1:3] = ["[passes are left out]\n"]
        self.pass_number += 1
        self.restart_pass()

    def restart_pass(self) -> None:
        self._first: list[_Speech] = []
        self._last: deque[_Speech] = deque(maxlen=_HELD_SPEECHES)
        self._speech: _Speech | None = None
        self._solvers_last: _Speech | None = None

    def add(self, speaker: str, data: bytes) -> None:
        if not data:
            return
        if not (speech := self._speech) or speaker != speech.speaker:
            earlier = speech.earlier | {speech.speaker: speech.last} if speech else None
            speech = self._speech = _Speech(speaker, earlier or {JUDGE: 0, SOLVER: 0})
            (self._first if len(self._first) < _FIRST_SPEECHES else self._last).append(speech)
            if speaker == SOLVER:
                self._solvers_last = speech
        speech.add(data)

    def last_turn(self) -> str:
        """As `the solver's turn 3, "? 5"`. Empty if the solver has had none in this pass."""
        if not (speech := self._solvers_last):
            return ""
        quoted = _cut(speech.turns()[speech.last], _QUOTED_BYTES)
        return f'the solver\'s turn {speech.last}, "{quoted}"'

    def text(self, message: str = "") -> str:
        """The turns whose numbers the judge's `message` may be naming are kept too."""
        return f"{NEXT_PASS}\n".join([*self._passes, self._pass_text(message)])

    def _pass_text(self, message: str) -> str:
        numbers = map(int, re.findall(r"\b[0-9]{1,9}\b", message)[:_MOST_NAMED])
        named = {number + off for number in numbers for off in range(-1, 3)}
        lines, shown = [], {JUDGE: 0, SOLVER: 0}
        for speech, number, text in self._kept(named):
            before = speech.earlier | {speech.speaker: number - 1}
            lines += [
                f"[left out: the {_NAMES[side]}'s turns {shown[side] + 1} to {count}]"
                for side, count in before.items()
                if count > shown[side]
            ]
            lines.append(speech.speaker + text)
            shown = before | {speech.speaker: number}
        return "\n".join(lines or ["[neither said anything]"]) + "\n"

    def _kept(self, named: Collection[int]) -> Iterator[tuple[_Speech, int, str]]:
        """Far more is kept of the solver's last batch, since the fault may be anywhere in it."""
        speeches = [*self._first, *self._last]
        for at, speech in enumerate(speeches):
            turns, start, last = speech.turns(), speech.earlier[speech.speaker], speech.last
            edge, most_bytes = _EDGE_TURNS, _TURN_BYTES
            if speech is self._solvers_last:
                edge, most_bytes = _BATCH_EDGE_TURNS, max(most_bytes, _BATCH_BYTES // len(turns))
            elif _FIRST_SPEECHES <= at < len(speeches) - _LAST_SPEECHES:
                edge = 0
            for number in sorted(turns):
                is_named = speech.speaker == SOLVER and (number in named or number - start in named)
                if is_named or not start + edge < number <= last - edge:
                    yield speech, number, _cut(turns[number], most_bytes)


def _split(data: bytearray) -> list[bytes]:
    return bytes(data).removesuffix(b"\n").split(b"\n")


def _cut(line: bytes, most_bytes: int) -> str:
    text = line[:most_bytes].removesuffix(b"\r").decode(errors="replace")
    return f"{text}…" if len(line) > most_bytes else text
