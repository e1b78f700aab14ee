"""What runs on a Dask worker: each of its threads hands tasks to a worker process of our own.

A process has a main thread for timers and an interpreter lock to itself, and a checker that
crashes in it takes no Dask worker down.
"""

import logging
import multiprocessing
import os
import pickle
import subprocess
import sys
import threading
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from typing import Any

from pipeline import __version__
from pipeline.judging.tasks import Outcome
from pipeline.pools.pipe import Pipe
from pipeline.pools.worker import serve

_IDLE_S = 60.0
"""A process whose client has vanished ends by itself after this long."""
_CHILDREN = "hardcase_children"


@dataclass(frozen=True, slots=True)
class Reply:
    logs: list[logging.LogRecord]
    outcome: Outcome | None
    """None if the process died."""


class _Child:
    def __init__(self, setup: bytes) -> None:
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            # -P keeps the Dask worker's folder off the import path.
            command = [sys.executable, "-P", "-m", __name__, str(theirs.fileno()), str(os.getpid())]
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )
        ours.send_bytes(setup)
        self.connection = Pipe(ours)

    def close(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(1)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


def installed_version() -> str:
    return __version__


def perform(
    version: str, run: str, setup: bytes, task: bytes, files: dict[str, bytes]
) -> bytes | str:
    """A pickled `Reply`, or this machine's version of hardcase if that is not the caller's.

    Only built-in types cross, so that any two versions can tell each other so.
    """
    from distributed import get_worker

    if version != __version__:
        return __version__
    worker = get_worker()
    children: dict[tuple[str, int], _Child] = vars(worker).setdefault(_CHILDREN, {})
    key = run, threading.get_ident()
    logs: list[logging.LogRecord] = []
    try:
        if key not in children or children[key].process.poll() is not None:
            children[key] = _Child(setup)
        connection = children[key].connection
        connection.send(replace(pickle.loads(task), files=files))
        while isinstance(message := _receive(connection, worker), logging.LogRecord):
            logs.append(message)
    except (EOFError, OSError):
        if child := children.pop(key, None):
            child.close()
        message = None
    return pickle.dumps(Reply(logs, message))


def _receive(connection: Pipe, worker: Any) -> Any:
    """Dask cannot stop a thread, so this one looks whether its client has gone."""
    key = worker.get_current_task()
    while not connection.poll(0.25):
        if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
            raise EOFError
    return connection.recv()


def dismiss(run: str, dask_worker: object) -> None:
    """Ends this machine's processes of one run."""
    children: dict[tuple[str, int], _Child] = vars(dask_worker).get(_CHILDREN, {})
    for key in [key for key in list(children) if key[0] == run]:
        if child := children.pop(key, None):
            child.close()


if __name__ == "__main__":
    pipe: Connection = Connection(int(sys.argv[1]))
    serve(Pipe(pipe), pipe.recv(), int(sys.argv[2]), _IDLE_S)
