"""Keeps the pool busy with a schedule, and stops when asked to."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from pipeline.judging.tasks import Outcome, Task
from pipeline.pools import Pool
from pipeline.runs.schedule import Progress, Schedule

_POLL_S = 0.05

Handle = Callable[[Task, Outcome], None]


class Interrupted(Exception):
    """The user asked the run to stop."""


@contextmanager
def deferred_signals() -> Iterator[threading.Event]:
    """Ctrl-C, SIGTERM and a closed terminal set a flag, so that no write is cut in half.

    A second Ctrl-C interrupts at once.
    """
    asked = threading.Event()

    def ask(number: int, _: FrameType | None) -> None:
        if asked.is_set() and number == signal.SIGINT:
            raise KeyboardInterrupt
        asked.set()

    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, ask) for number in numbers}
    try:
        yield asked
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class Driver:
    def __init__(self, pool: Pool, stop: threading.Event) -> None:
        self._pool = pool
        self._stop = stop
        self._under_way = 0
        self._chores: list[Callable[[], object]] = []

    def meanwhile(self, chore: Callable[[], object]) -> None:
        """Has this process do something the next time that it would only wait for workers."""
        self._chores.append(chore)

    def drain(
        self,
        schedule: Schedule,
        handle: Handle,
        progress: Progress | None = None,
    ) -> None:
        """Runs the schedule dry."""
        with _progress(progress) as show:
            self._fill(schedule)
            while self._under_way and self._chores:
                self._chores.pop()()
            while self._under_way:
                finished = self._pool.collect(_POLL_S)
                self._under_way -= len(finished)
                for task, outcome in finished:
                    schedule.done(task, outcome)
                if not self._stop.is_set():
                    self._fill(schedule)  # Before the saving, so that no worker waits for it.
                for task, outcome in finished:
                    handle(task, outcome)
                if self._stop.is_set():
                    raise Interrupted
                show()

    def run_alone(self, task: Task) -> Outcome:
        """With nothing else under way."""
        self._pool.submit(task)
        while not self._stop.is_set():
            for _, outcome in self._pool.collect(_POLL_S):
                return outcome
        raise Interrupted

    def _fill(self, schedule: Schedule) -> None:
        while self._under_way < self._pool.slots and (task := schedule.next_task(self._pool.slots)):
            self._pool.submit(task)
            self._under_way += 1


@contextmanager
def _progress(progress: Progress | None) -> Iterator[Callable[[], object]]:
    """Draws on a terminal, and stays quiet in a log."""
    if progress is None or not progress.total or not sys.stderr.isatty():
        yield lambda: None
        return
    layout = (
        "{desc}: {percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s" if progress.unit == "s" else None
    )
    from tqdm import tqdm

    # Workers are forked from this process, so the bar gets no thread and no shared lock.
    tqdm.monitor_interval = 0
    tqdm.set_lock(threading.RLock())
    with tqdm(
        desc=progress.label,
        total=progress.total,
        unit=progress.unit,
        bar_format=layout,
        leave=False,
    ) as bar:
        yield lambda: bar.update(min(progress.read(), progress.total) - bar.n)
