"""A pool of forked workers that survives the death of any of them.

`multiprocessing.Pool` hangs when a worker is killed, and `ProcessPoolExecutor` fails all pending
work, so this pool is made of plain processes with a pipe each.
"""

import logging
import multiprocessing
import os
import signal
import time
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from pipeline.judging.tasks import Outcome, Task
from pipeline.model.errors import JudgeError
from pipeline.pools import MAX_LOSSES
from pipeline.pools.worker import WorkerSetup, serve

log = logging.getLogger(__name__)

_GRACE_S = 0.4


@dataclass(slots=True)
class _Worker:
    process: BaseProcess
    connection: Connection
    task: Task | None = None
    losses: int = 0


class LocalPool:
    def __init__(self, setup: WorkerSetup, jobs: int) -> None:
        self.slots = jobs
        self._setup = setup
        self._workers: list[_Worker] = []

    def submit(self, task: Task, losses: int = 0) -> None:
        worker = next((each for each in self._workers if each.task is None), None) or self._start()
        worker.task, worker.losses = task, losses
        with suppress(ConnectionError):  # It died while idle, as `collect` will see.
            worker.connection.send(task)

    def collect(self, timeout_s: float) -> list[tuple[Task, Outcome]]:
        readable = wait([worker.connection for worker in self._workers], timeout_s)
        finished = []
        for worker in [each for each in self._workers if each.connection in readable]:
            try:
                message = worker.connection.recv()
            except (EOFError, OSError):
                message = self._replace(worker)
            if isinstance(message, logging.LogRecord):
                logging.getLogger(message.name).handle(message)
            elif message is not None and worker.task is not None:
                finished.append((worker.task, message))
                worker.task = None
        return finished

    def close(self) -> None:
        for worker in self._workers:
            worker.process.terminate()
            worker.connection.close()
        deadline = time.monotonic() + _GRACE_S
        for worker in self._workers:
            worker.process.join(max(0, deadline - time.monotonic()))
            worker.process.kill()
            worker.process.join()
        self._workers.clear()

    def _start(self) -> _Worker:
        context = multiprocessing.get_context("fork")
        ours, theirs = context.Pipe()
        parent = os.getpid()

        def work() -> None:
            for inherited in (ours, *(worker.connection for worker in self._workers)):
                inherited.close()
            serve(theirs, self._setup, parent)

        process = context.Process(target=work)
        process.start()
        theirs.close()
        self._workers.append(_Worker(process, ours))
        return self._workers[-1]

    def _replace(self, worker: _Worker) -> Outcome | None:
        """Gives a dead worker's task to another, or gives the task up."""
        self._workers.remove(worker)
        worker.connection.close()
        worker.process.kill()
        worker.process.join()
        code = worker.process.exitcode or 0
        how = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        log.warning("worker %s died (%s)", worker.process.pid, how)
        if worker.task is None:
            return None
        if worker.losses + 1 < MAX_LOSSES:
            self.submit(worker.task, worker.losses + 1)
            return None
        return worker.task.fail(JudgeError(f"{MAX_LOSSES} workers in a row died on it ({how})"))
