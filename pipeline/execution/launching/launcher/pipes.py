"""Gives one run the worker's pipes as its standard input and output, in place of the files."""

import os
import sys

from . import TYPE_CHECKING, wire

if TYPE_CHECKING:
    from collections.abc import Callable

OFFER = "pipes"
"""The worker says this, awaits its echo, and then sends two descriptors with one byte."""

_INT_BYTES = 4


def receive(channel: int) -> list[int]:
    import _socket  # Here, so that it adds to no other program's memory figure.

    wire.send(lambda data: os.write(channel, data), OFFER)
    end = _socket.socket(fileno=os.dup(channel))
    try:
        _, attached, _, _ = end.recvmsg(1, _socket.CMSG_SPACE(2 * _INT_BYTES))
    finally:
        end.close()
    if not attached:
        raise EOFError
    data = attached[0][2]
    return [int.from_bytes(data[at : at + _INT_BYTES], sys.byteorder) for at in (0, _INT_BYTES)]


def start_on(pipes: list[int], start: "Callable[[list[str]], int]", args: list[str]) -> int:
    """Starts the program, which is then the only one to hold `pipes`. Empties that list."""
    files = os.dup(0), os.dup(1)
    for number in (1, 0):
        os.dup2(pipe := pipes.pop(), number)
        os.close(pipe)
    try:
        return start(args)
    finally:
        for number, file in enumerate(files):
            os.dup2(file, number)
            os.close(file)
