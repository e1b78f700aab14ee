"""Follows one run to its end: measures it, stops it at a limit, and leaves none of it alive."""

import fcntl
import os
import select
import sys
from time import monotonic

from . import signal
from .processes import Process, descendants, kill_descendants
from .wire import longest_wall_s

WAKING = (signal.SIGCHLD, signal.SIGIO)
"""Blocked in the launcher, which waits for them: a child has ended, or has written to stderr."""

MOST_PROCESSES = 1024
_TICK_S = 0.01
_LONGEST_TICK_S = 0.1
_KEPT_BYTES = 16 << 10


class Stderr:
    """Makes descriptor 2 a pipe, and keeps both ends of what passes through it.

    A file would count against the cap on file size, and so let stderr decide a verdict.
    """

    def __init__(self) -> None:
        self.pipe, inlet = os.pipe()
        os.dup2(inlet, 2)
        os.close(inlet)
        fcntl.fcntl(self.pipe, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(self.pipe, fcntl.F_SETFL, os.O_ASYNC)
        self._ready = select.poll()
        self._ready.register(self.pipe, select.POLLIN)
        self._head = self._tail = b""
        self._size = 0

    def drain(self) -> bool:
        """Reads once, so that a flood cannot keep us from the limits. False if it was empty."""
        if not self._ready.poll(0):
            return False
        data = os.read(self.pipe, 1 << 16)
        self._size += len(data)
        room = _KEPT_BYTES - len(self._head)
        self._head += data[:room]
        self._tail = (self._tail + data[room:])[-_KEPT_BYTES:]
        return bool(data)

    def take(self) -> bytes:
        while self.drain():
            pass
        if not self._size:
            return b""
        fcntl.fcntl(2, fcntl.F_SETFL, 0)  # The program may have left the pipe non-blocking.
        left_out = self._size - len(self._head) - len(self._tail)
        gap = b"\n[%d bytes left out]\n" % left_out if left_out else b""
        text = self._head + gap + self._tail
        self._head = self._tail = b""
        self._size = 0
        return text


class Watch:
    """Enforces one set of limits, on one run after another."""

    def __init__(
        self,
        stderr: Stderr,
        keeper: int,
        children: int | None,
        limits: tuple[float, float, float, int],
        builds: bool,
    ) -> None:
        # No figure of a build is shown, and looking at a compiler's processes is costly.
        self._tick_s = _LONGEST_TICK_S if builds else _TICK_S
        self._stderr = stderr
        self._keeper = keeper
        self._children = children
        self._most_cpu_s, self._most_wall_s, self._most_mib, self._most_bytes = limits

    def follow(self, pid: int, started: float) -> tuple[int, str | None, float, float, float]:
        """Status, stop, CPU seconds, wall seconds and peak MiB."""
        self._pid = pid
        self._status: int | None = None
        self._reaped_cpu_s = self._seen_cpu_s = self._queued_s = 0.0
        self._peak_kib = 0
        self._cpu_s_of: dict[tuple[int, bytes], float] = {}
        stop = None
        now, tick = started, started + self._tick_s
        while True:
            woken = signal.sigtimedwait(WAKING, max(tick - now, 0))
            if woken and woken.si_signo == signal.SIGIO:
                self._stderr.drain()
            alive = self._reap()
            now = monotonic()
            if self._status is not None:
                break
            if now >= tick:
                if stop := self._inspect(now - started):
                    break
                # Looking at many processes is slow, and must not take a CPU from them.
                tick = now + min(max(self._tick_s, 5 * (monotonic() - now)), _LONGEST_TICK_S)
        while alive:
            kill_descendants()
            if alive := self._reap():
                signal.sigtimedwait((signal.SIGCHLD,), _TICK_S)
        assert self._status is not None
        cpu_s = max(self._reaped_cpu_s, self._seen_cpu_s)
        return self._status, stop, cpu_s, now - started, self._peak_kib / 1024

    def _reap(self) -> bool:
        """Counts the children that have ended. True if there are others."""
        try:
            while True:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
                if not pid:
                    return True
                self._reaped_cpu_s += usage.ru_utime + usage.ru_stime
                self._peak_kib = max(self._peak_kib, usage.ru_maxrss)
                if pid == self._pid and self._status is None:
                    self._status = os.waitstatus_to_exitcode(status)
                    if self._children is not None and not os.pread(self._children, 1, 0):
                        return False  # The usual case, and cheaper than the exception.
        except ChildProcessError:
            return False

    def _inspect(self, wall_s: float) -> str | None:
        """The limit that the run has passed, if any."""
        if os.getppid() != self._keeper:
            sys.exit()  # Nobody is left to notice if the worker dies.
        family = descendants()
        self._count_cpu(family)
        self._count_memory(family)
        if self._seen_cpu_s > self._most_cpu_s:
            return "cpu"
        if self._peak_kib > self._most_mib * 1024 or len(family) > MOST_PROCESSES:
            return "memory"
        if os.fstat(1).st_size > self._most_bytes:
            return "output"
        if wall_s > self._most_wall_s:
            self._queued_s = max([self._queued_s, *(member.queued_s() for member in family)])
            if wall_s > min(self._most_wall_s + self._queued_s, longest_wall_s(self._most_wall_s)):
                return "wall"
        return None

    def _count_cpu(self, family: list[Process]) -> None:
        # Two lower bounds. The second holds children that the kernel reaped without counting
        # them, as it does when their parent ignores SIGCHLD.
        counted = self._reaped_cpu_s + sum(member.cpu_s + member.reaped_cpu_s for member in family)
        self._cpu_s_of.update((member.identity, member.cpu_s) for member in family)
        self._seen_cpu_s = max(self._seen_cpu_s, counted, sum(self._cpu_s_of.values()))

    def _count_memory(self, family: list[Process]) -> None:
        self._peak_kib = max([self._peak_kib, *(member.resident_kib for member in family)])
        if sum(member.resident_kib for member in family) <= self._peak_kib:
            return
        by_pid = {member.pid: member for member in family}
        owners = [
            member
            for member in family
            if member.parent not in by_pid or not member.borrows_memory_of(by_pid[member.parent])
        ]
        shares = [member.share_kib() for member in owners]
        if sum(shares) > self._peak_kib:
            # A process that ends during one pass hands its share to those read after it.
            again = [member.share_kib() for member in owners]
            self._peak_kib = max(self._peak_kib, sum(map(min, shares, again)))
