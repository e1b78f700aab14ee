"""Is copied into a Python solver's counting build, and does there what runtime.c does for C."""

import atexit
import os
import signal
from array import array
from collections import defaultdict, deque
from typing import Any

_MOST_CPU_S = 0.5
_MOST_COUNT = 2**32 - 1
_ITEMS_A_STEP = 4
_BITS_A_STEP = 512
_SEQUENCES = frozenset({list, tuple, str, bytes, bytearray, deque})
_COLLECTIONS = _SEQUENCES | {set, frozenset, dict}

# Names like these are neither mangled in a class nor taken by `import *`.
__counts__: defaultdict[int, float] = defaultdict(int)


def __step__(branch: int) -> bool:
    __counts__[branch] += 1
    return True


def __searched__(branch: int, value: Any) -> Any:
    if type(value) in _SEQUENCES:
        __counts__[branch] += len(value) / _ITEMS_A_STEP
    return value


def __handled__(branch: int, value: Any) -> Any:
    """For a value that is built or read as a whole."""
    kind = type(value)
    if kind is int:
        if value.bit_length() > _BITS_A_STEP:
            __counts__[branch] += value.bit_length() // _BITS_A_STEP
    elif kind in _COLLECTIONS:
        __counts__[branch] += len(value) / _ITEMS_A_STEP
    return value


def _begin() -> None:
    report, exit_now = open(os.dup(1), "wb"), os._exit  # noqa: SIM115
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)

    def send_report(ended: bool = True) -> None:
        signal.setitimer(signal.ITIMER_PROF, 0)
        os._exit = exit_now
        rows = list(__counts__.items())
        numbers = [min(int(number), _MOST_COUNT) for row in rows for number in row]
        with report:
            report.write(array("I", [ended, len(rows), *numbers]))

    def stop(status: int, ended: bool = True) -> None:
        send_report(ended)
        exit_now(status)

    os._exit = stop  # type: ignore[assignment]
    atexit.register(send_report)
    signal.signal(signal.SIGPROF, lambda number, _: stop(128 + number, ended=False))
    signal.setitimer(signal.ITIMER_PROF, _MOST_CPU_S)


if __name__ == "hardcase_counting":
    _begin()
