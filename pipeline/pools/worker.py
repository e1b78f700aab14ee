"""The loop of a worker process: a task in, log records and an outcome out, all on one pipe.

A worker shares no lock or queue with anyone, so it can be killed at any moment.
"""

import ctypes
import logging
import os
import platform
import signal
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NoReturn

from multiprocessing_logging import MultiProcessingHandler

from pipeline.execution.launching.sandbox import Isolation, choose_isolation
from pipeline.execution.machine import Machine
from pipeline.judging.judge import Contents, Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.errors import JudgeError, UserError
from pipeline.pools.pipe import Pipe

log = logging.getLogger(__name__)

_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True, slots=True)
class WorkerSetup:
    """What a worker is given once."""

    contents: Contents
    sandbox: Literal["auto", "on", "off"]
    isolation: Isolation | None
    """None on another machine, which has to find out for itself what works there."""


class _PipeHandler(MultiProcessingHandler):  # type: ignore[misc]
    """multiprocessing-logging's handler, on this worker's pipe in place of its shared queue.

    That queue has a lock, and a worker killed while holding it would hang the whole run.
    """

    def __init__(self, connection: Pipe) -> None:
        logging.Handler.__init__(self)
        self._connection = connection

    def _send(self, record: logging.LogRecord) -> None:
        self._connection.send(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A run that stops closes the pipe and dismisses the worker. Neither is an error."""
        error = sys.exception()
        if isinstance(error, Dismissed):
            raise error
        if not isinstance(error, ConnectionError):
            super().handleError(record)

    def close(self) -> None:
        logging.Handler.close(self)


def serve(connection: Pipe, setup: WorkerSetup, parent: int, idle_s: float | None = None) -> None:
    """Runs tasks until the pipe closes, SIGTERM comes, or no task has come for `idle_s`."""
    _detach(parent)
    logger = logging.getLogger("pipeline")
    logger.handlers = [_PipeHandler(connection)]
    logger.setLevel(logging.INFO)
    logger.propagate = False
    try:
        try:
            isolation = setup.isolation or choose_isolation(setup.sandbox, [Path.cwd()])
        except UserError as error:
            refusal = JudgeError(f"on {platform.node()}: {error}")
            while connection.poll(idle_s):
                connection.send(connection.recv().fail(refusal))
            return
        log.info("worker started on %s", platform.node())
        with Machine(isolation) as machine:
            judge = Judge(setup.contents, machine)
            while connection.poll(idle_s):
                connection.send(_perform(connection.recv(), judge, isolation))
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
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def _dismiss(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise Dismissed
