"""Cuts work short wherever it is: in our own code, or in a wait for a program.

A process has one timer, which only its main thread hears.
"""

import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

_REPEAT_S = 0.05
_LONGEST_S = 1e8
_FRAGILE = ("importlib", "logging", "numba")
"""Each would be left in a state that nothing can mend, so the alarm rings again later."""


class Overdue(BaseException):
    """Not an `Exception`, since it is no fault of a program's, and nothing may take it for one."""


@contextmanager
def alarm(limit_s: float) -> Iterator[None]:
    """Raises `Overdue` in the block after this long. An earlier alarm around it goes first."""
    if limit_s >= left_s() or not _is_main_thread():
        yield
        return
    handler, outer_ends = signal.signal(signal.SIGALRM, _ring), time.monotonic() + left_s()
    _set(max(limit_s, 1e-3))
    try:
        yield
    finally:
        _set(max(outer_ends - time.monotonic(), _REPEAT_S))
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def unhurried() -> Iterator[None]:
    """Stops the clock of any alarm, for work that must come to its end."""
    if (remaining_s := left_s()) == math.inf or not _is_main_thread():
        yield
        return
    _set(math.inf)
    try:
        yield
    finally:
        _set(max(remaining_s, _REPEAT_S))  # A moment is left to hand on what the work has found.


def left_s() -> float:
    """Until the alarm rings. Infinite if none is set."""
    return signal.getitimer(signal.ITIMER_REAL)[0] or math.inf


def _set(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_REAL, seconds if seconds < _LONGEST_S else 0, _REPEAT_S)


def _ring(_: int, frame: FrameType | None) -> None:
    if frame is None or frame.f_globals.get("__name__") in (__name__, "contextlib"):
        return  # On the way in or out of a block, it would skip the clean-up.
    modules = (each.f_globals.get("__name__", "") for each, _ in walk_stack(frame))
    cleans_up = not isinstance(sys.exception(), Exception | None)
    if not (cleans_up or any(name.startswith(_FRAGILE) for name in modules)):
        raise Overdue


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
