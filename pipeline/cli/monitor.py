"""What the terminal does while the engine works: progress bars and Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from pipeline.cli.failure_text import print_failure
from pipeline.cli.text import stop_printing
from pipeline.runs.schedule import Progress
from reports.model import Failure

_IN_SECONDS = "{desc}: {percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s"


class TerminalMonitor:
    def __init__(self, prints_failures: bool = False) -> None:
        self._prints_failures = prints_failures
        self.printed: Failure | None = None

    def found(self, failure: Failure) -> None:
        if self._prints_failures:
            self.printed = failure
            try:
                print_failure(failure)
                sys.stdout.flush()
            except BrokenPipeError:
                stop_printing()

    @contextmanager
    def stop_requests(self) -> Iterator[threading.Event]:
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

    @contextmanager
    def showing(self, progress: Progress | None) -> Iterator[Callable[[], object]]:
        """Draws on a terminal, and stays quiet in a log."""
        if progress is None or not progress.total or not sys.stderr.isatty():
            yield lambda: None
            return
        from tqdm import tqdm

        # Workers are forked from this process, so the bar gets no thread and no shared lock.
        tqdm.monitor_interval = 0
        tqdm.set_lock(threading.RLock())
        with tqdm(
            desc=progress.label,
            total=progress.total,
            unit=progress.unit,
            bar_format=_IN_SECONDS if progress.unit == "s" else None,
            leave=False,
        ) as bar:
            yield lambda: bar.update(min(progress.read(), progress.total) - bar.n)
