"""Calls a user's code in our own process: it cannot print, read, exit or hang on our behalf."""

from __future__ import annotations

import io
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any, TypeVar

from pipeline.execution.alarm import Overdue, left_s
from pipeline.model.errors import JudgeError
from pipeline.problems.module.imports import Namespace

Result = TypeVar("Result")

_REPEAT_S = 0.05
_MAX_MESSAGE_CHARS = 1000
_MAX_FRAMES = 40


class _Hang(BaseException):
    """Not an `Exception`, so that the user's own handlers let it through."""


class OutOfTime(JudgeError):
    pass


class OutOfMemory(JudgeError):
    pass


class OutOfStack(JudgeError):
    pass


_KINDS = {_Hang: OutOfTime, MemoryError: OutOfMemory, RecursionError: OutOfStack}


@dataclass(frozen=True, slots=True)
class Guard:
    """Turns whatever goes wrong in one namespace's code into a `JudgeError`."""

    namespace: Namespace
    limit_s: float
    hurried: bool = False
    """The limit is ours, and shorter than the problem's."""

    def call(
        self,
        what: str,
        function: Callable[..., Result],
        *args: Any,
        passing: tuple[type[BaseException], ...] = (),
    ) -> Result:
        """`what` names the function in an error. Exceptions among `passing` are the caller's."""
        try:
            with _silence(), _alarm(self.limit_s):
                return function(*args)
        except passing:
            raise
        except (Exception, SystemExit, _Hang) as error:
            raise self._failure(what, error) from None

    def within(self, limit_s: float) -> Guard:
        return Guard(self.namespace, round(limit_s, 2), True) if limit_s < self.limit_s else self

    def misuse(self, complaint: str) -> JudgeError:
        return JudgeError(f"{self.namespace.entry}: {complaint}")

    def _failure(self, what: str, error: BaseException) -> JudgeError:
        frames = self.namespace.frames(error)[-_MAX_FRAMES:]
        if isinstance(error, _Hang):
            cause = f"stopped after {self.limit_s:g} s"
            cause += "" if self.hurried else ", which is the problem's call_limit_s"
        elif isinstance(error, SystemExit):
            cause = f"it called sys.exit({error.code!r})"
        else:
            detail = error.msg if isinstance(error, SyntaxError) else str(error)
            cause = f"{type(error).__name__}: {detail}".removesuffix(": ")[:_MAX_MESSAGE_CHARS]
        entry = self.namespace.entry
        where = f"{frames[-1].filename}: line {frames[-1].lineno}" if frames else entry
        stack = "".join(traceback.format_list(frames))
        details = f"Traceback (most recent call last):\n{stack}{cause}\n"
        message = f"{where}: {what} failed: {cause}".encode(errors="replace").decode()
        kind = next((_KINDS[each] for each in _KINDS if isinstance(error, each)), JudgeError)
        return kind(message, details.encode(errors="replace"))


@contextmanager
def _silence() -> Iterator[None]:
    """An empty stdin and a stdout that leads nowhere, for C code and child processes too."""
    streams = sys.stdin, sys.stdout
    nowhere = os.open(os.devnull, os.O_RDWR)
    saved = os.dup(0), os.dup(1)
    try:
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        sys.stdin = sys.stdout = io.TextIOWrapper(_Nowhere(), "utf-8", "replace")
        yield
    finally:
        sys.stdin, sys.stdout = streams
        for number, original in enumerate(saved):
            os.dup2(original, number)
            os.close(original)
        os.close(nowhere)


class _Nowhere(io.BytesIO):
    def write(self, data: Any) -> int:
        return len(data)

    def close(self) -> None:
        """Stays open, since the module may have kept it to write to in a later call."""


@contextmanager
def _alarm(limit_s: float) -> Iterator[None]:
    """Raises `_Hang` after the limit, and again until it gets through.

    If a hunt's alarm is due first, it rings then, and `Overdue` is what comes out.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(_: int, frame: FrameType | None) -> None:
        # Raised on the way in or out, it would skip the clean-up below.
        if frame and frame.f_globals.get("__name__") not in (__name__, "contextlib"):
            raise _Hang

    handler = signal.signal(signal.SIGALRM, ring)
    is_hurried = (hunt_s := left_s()) < limit_s
    limit_s = min(limit_s, hunt_s)
    began = time.monotonic()
    outer_s, interval_s = signal.setitimer(signal.ITIMER_REAL, limit_s, _REPEAT_S)
    try:
        yield
    except _Hang:
        if not is_hurried:
            raise
    except Exception:
        if time.monotonic() - began < limit_s:
            raise
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        spent_s = time.monotonic() - began
        if outer_s:
            signal.setitimer(signal.ITIMER_REAL, max(outer_s - spent_s, _REPEAT_S), interval_s)
    # A bare `except:` may have swallowed it, and what followed cannot be trusted.
    if spent_s >= limit_s:
        raise Overdue if is_hurried else _Hang
