"""Sends objects between processes. `Connection.send` and `recv` would each copy a large test."""

import os
import pickle
from multiprocessing.connection import Connection
from typing import Any


class Pipe:
    """One end. It never reads past a message, so its descriptor tells whether another waits."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.fileno, self.poll, self.close = connection.fileno, connection.poll, connection.close

    def send(self, message: object) -> None:
        parts = _Parts()
        pickle.dump(message, parts)  # All of it first, so that a fault leaves none half sent.
        for part in parts:
            rest = memoryview(part)
            while rest:
                rest = rest[os.write(self.fileno(), rest) :]

    def recv(self) -> Any:
        """Raises `EOFError` if the other end has closed, even within a message."""
        return pickle.load(_Reader(self.fileno()))


class _Parts(list[bytes]):
    """The pickler writes each large `bytes` as the very object."""

    write = list.append


class _Reader:
    """The unpickler reads a frame at a time, and a large `bytes` straight into its place."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def readinto(self, buffer: bytearray | memoryview) -> int:
        rest = memoryview(buffer)
        while rest:
            if not (count := os.readv(self._descriptor, [rest])):
                raise EOFError
            rest = rest[count:]
        return len(buffer)

    def read(self, size: int) -> bytes:
        self.readinto(buffer := bytearray(size))
        return bytes(buffer)

    def readline(self) -> bytes:
        raise pickle.UnpicklingError("only protocols with frames are sent")
