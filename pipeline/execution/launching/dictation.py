"""Finds how far a judge read what a solver said, by saying it to the judge again, slowly.

A buffered reader takes a whole batch from the pipe at once, so a conversation does not show at
which line the judge stopped. Here it gets a line only when it has dealt with the one before.
"""

import math
import select
import signal
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from pipeline.execution.launching.activity import Activity, Look, look_at
from pipeline.execution.launching.client import Launcher, LauncherLost
from pipeline.execution.launching.conversation import KEPT_BYTES, Party, Side
from pipeline.model.dialogue import JUDGE, SOLVER
from pipeline.model.facts import Execution

_PAUSE_S = 0.0002
_FIRST_LINES, _LAST_LINES = 20, 180
"""Those of a long dialogue that are given one by one."""


class Reading(NamedTuple):
    run: Execution
    exchange: Sequence[tuple[str, bytes]]
    """What the judge read and what it replied, in its own order, each with its speaker."""
    wanted_more: bool
    """It went on to the end of its input."""

    @property
    def read(self) -> bytes:
        return b"".join(data for speaker, data in self.exchange if speaker == SOLVER)


def reading_of(
    dictate: Callable[[Sequence[bytes]], Reading], said: bytes, original: Execution
) -> Reading | None:
    """None unless the judge does again just what it did in its `original` run."""
    if original.stop or original.status == -signal.SIGKILL:
        return None
    lines = pieces = BytesIO(said[:KEPT_BYTES]).readlines()
    if len(lines) > _FIRST_LINES + _LAST_LINES:
        step = math.isqrt(len(lines))
        blocks = [b"".join(lines[at : at + step]) for at in range(0, len(lines), step)]
        near = max(_FIRST_LINES + 1, dictate(blocks).read.count(b"\n") - step - _LAST_LINES)
        pieces = [*lines[:_FIRST_LINES], b"".join(lines[_FIRST_LINES:near]), *lines[near:]]
    reading = dictate(pieces)
    cut_short = len(said) >= KEPT_BYTES and len(reading.read) == KEPT_BYTES
    return None if cut_short or _deeds(reading.run) != _deeds(original) else reading


def dictate(party: Party, launcher: Launcher, pieces: Sequence[bytes]) -> Reading:
    """Gives a judge each piece when it is idle. After any exception, close the launcher."""
    request, waiting = party.request(party.limits.wall_s), deque(pieces)
    exchange: list[tuple[str, bytes]] = []
    idleness = _Idleness()
    with ExitStack() as stack:
        judge, ending = Side(JUDGE, party, launcher, stack), select.poll()
        ending.register(launcher, select.POLLIN)
        launcher.start(request)
        give_up, latest = time.monotonic() + request.timeout_s, None
        while True:
            ended, is_idle = ending.poll(0), idleness.check(judge.pids())
            while data := judge.outlet.read(KEPT_BYTES):
                exchange.append((JUDGE, data))
            if ended:
                break
            if time.monotonic() > give_up:
                raise LauncherLost("it stopped answering")
            if is_idle and not judge.pending and not judge.unread_bytes():
                if waiting:
                    latest = len(exchange)
                    exchange.append((SOLVER, waiting.popleft()))
                    judge.pending += exchange[latest][1]
                else:
                    judge.inlet.close()
            if judge.pending:
                with suppress(BrokenPipeError):
                    del judge.pending[: judge.inlet.write(judge.pending) or 0]
            time.sleep(_PAUSE_S)
        unread_bytes = len(judge.pending) + judge.unread_bytes()
        if latest is not None and unread_bytes >= len(exchange[latest][1]):
            del exchange[latest]
        replies = b"".join(data for speaker, data in exchange if speaker == JUDGE)
        return Reading(replace(launcher.finish()[0], stdout=replies), exchange, judge.inlet.closed)


class _Idleness:
    """Tells when none of a judge's processes has run since the last check."""

    def __init__(self) -> None:
        self._look = Look(Activity.WORKING)
        self._main: list[int] = []

    def check(self, pids: list[int]) -> bool:
        before, self._look = self._look, look_at(pids)
        if self._look != before or before.activity is Activity.WORKING:
            return False
        self._look, self._main = Look(Activity.WORKING), self._main or pids[:1]
        # A child that outlives the judge may still be reading.
        return look_at(self._main).activity is not Activity.WORKING


def _deeds(run: Execution) -> tuple[object, ...]:
    return run.status, run.stdout[:KEPT_BYTES], run.stderr, run.files
