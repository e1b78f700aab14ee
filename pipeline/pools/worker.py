"""The loop of a worker process: a task in, log records and an outcome out, all on one pipe.

A worker shares no lock or queue with another, so it can be killed at any moment.
"""

import ctypes
import logging
import os
import platform
import signal
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from multiprocessing_logging import MultiProcessingHandler

from pipeline.execution.launching.sandbox import Isolation, choose_isolation
from pipeline.execution.machine import Machine
from pipeline.judging.judge import Contents, Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.errors import JudgeError, UserError
from pipeline.pools.pipe import Pipe
from pipeline.settings.request import SandboxMode

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1
_FLUSH_S = 0.1


@dataclass(frozen=True, slots=True)
class WorkerSetup:
    """What a worker is given once."""

    contents: Contents
    sandbox: SandboxMode
    isolation: Isolation | None
    """None on another machine, which has to find out for itself what works there."""


class _Outbox(logging.Handler):
    """Sends whole messages, since log records come from another thread than outcomes."""

    def __init__(self, connection: Pipe) -> None:
        super().__init__()
        self._connection = connection
        self._sending = threading.Lock()

    def emit(self, record: logging.LogRecord) -> None:
        self.send(record)

    def send(self, message: object) -> None:
        # A run that stops closes the pipe, which the worker learns when it next reads.
        with self._sending, suppress(ConnectionError):
            self._connection.send(message)


class _LogRelay(MultiProcessingHandler):  # type: ignore[misc]
    """Gathers the records of one worker's threads, and passes them on to its outbox.

    Each worker has its own. Their queue has a lock, and a worker that was killed while it held a
    shared one would silence all the others.
    """

    def __init__(self, outbox: _Outbox) -> None:
        super().__init__("log relay", outbox)

    def flush(self) -> None:
        deadline = time.monotonic() + _FLUSH_S
        while self.queue.qsize() and time.monotonic() < deadline:
            time.sleep(0.001)

    def handleError(self, record: logging.LogRecord) -> None:
        """A dismissal may come in the middle of logging, and must still end the worker."""
        if isinstance(error := sys.exception(), Dismissed):
            raise error
        super().handleError(record)


def serve(connection: Pipe, setup: WorkerSetup, parent: int, idle_s: float | None = None) -> None:
    """Runs tasks until the pipe closes, SIGTERM comes, or no task has come for `idle_s`."""
    _detach(parent)
    outbox = _Outbox(connection)
    relay = _LogRelay(outbox)
    logger = logging.getLogger("pipeline")
    logger.handlers = [relay]
    logger.setLevel(logging.INFO)
    logger.propagate = False
    try:
        try:
            isolation = setup.isolation or choose_isolation(setup.sandbox, [Path.cwd()])
        except UserError as error:
            refusal = JudgeError(f"on {platform.node()}: {error}")
            while connection.poll(idle_s):
                outbox.send(connection.recv().fail(refusal))
            return
        log.info("worker started on %s", platform.node())
        with Machine(isolation) as machine:
            judge = Judge(setup.contents, machine)
            while connection.poll(idle_s):
                outcome = _perform(connection.recv(), judge, isolation)
                relay.flush()  # The run may end as soon as it has this outcome.
                outbox.send(outcome)
    except (EOFError, ConnectionError, Dismissed):
        pass


def _perform(task: Task, judge: Judge, isolation: Isolation) -> Outcome:
    started = time.monotonic()
    try:
        outcome = task.run(judge)
    except Exception as error:
        outcome = task.fail(error)
    outcome.seconds = time.monotonic() - started
    outcome.host, outcome.isolation = platform.node(), isolation
    return outcome


class Dismissed(BaseException):
    """Unwinds a worker. Not `SystemExit`, which a user's module may raise and be blamed for."""


def _detach(parent: int) -> None:
    """Only the parent hears Ctrl-C, and the worker never outlives it."""
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, _dismiss)
    end_with(parent)


def end_with(parent: int) -> None:
    """Has this process killed once the thread that started it has ended, however it ends."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def _dismiss(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise Dismissed
