"""What the terminal does while the engine works: progress bars and Ctrl-C."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from pipeline.runs.schedule import Progress

_IN_SECONDS = "{desc}: {percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s"


class TerminalMonitor:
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
