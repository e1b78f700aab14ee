"""Finds, measures and kills the descendants of this process."""

import ctypes
import os

from . import signal

_prctl = ctypes.CDLL(None).prctl
_PR_SET_DUMPABLE = 4
_PR_SET_CHILD_SUBREAPER = 36
_PF_FORKNOEXEC = 0x40
_TICKS_PER_S = os.sysconf("SC_CLK_TCK")
_PAGE_KIB = os.sysconf("SC_PAGE_SIZE") // 1024
_OWN_CHILDREN = "/proc/thread-self/children"
_KERNEL_LISTS_CHILDREN = os.path.exists(_OWN_CHILDREN)


class Process:
    """A reading of /proc/PID/stat. LookupError if the process has gone."""

    def __init__(self, pid: int) -> None:
        field = _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
        self.pid = pid
        self.identity = pid, field[19]
        self.parent = int(field[1])
        self.session = int(field[3])
        self.cpu_s = (int(field[11]) + int(field[12])) / _TICKS_PER_S
        self.reaped_cpu_s = (int(field[13]) + int(field[14])) / _TICKS_PER_S
        self.resident_kib = int(field[21]) * _PAGE_KIB
        self._threads = int(field[17])
        self._blocked = field[0] == b"D"
        self._only_forked = bool(int(field[6]) & _PF_FORKNOEXEC)
        self._mapped = field[20]

    def threads(self) -> list[str]:
        try:
            return os.listdir(f"/proc/{self.pid}/task") if self._threads > 1 else [str(self.pid)]
        except OSError:
            return []

    def borrows_memory_of(self, parent: "Process") -> bool:
        """True between vfork and exec, when the parent waits and both report the same pages."""
        return self._only_forked and parent._blocked and self._mapped == parent._mapped

    def share_kib(self) -> int:
        """Resident memory, with each shared page divided among those that share it."""
        try:
            with open(f"/proc/{self.pid}/smaps_rollup", "rb", buffering=0) as file:
                return int(file.read().partition(b"\nPss:")[2].split()[0])
        except PermissionError:
            return self.resident_kib  # It has made itself unreadable, and gets no discount.
        except (OSError, IndexError):
            return 0

    def queued_s(self) -> float:
        """The longest that one of its threads has spent waiting for a CPU."""
        rows = (_read(f"/proc/{self.pid}/task/{tid}/schedstat").split() for tid in self.threads())
        return max((int(row[1]) for row in rows if row), default=0) / 1e9


def adopt_orphans() -> None:
    """Makes this process the parent of any descendant whose own parent dies."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def allow_inspection(allowed: bool) -> None:
    """Whether the same user's processes may trace this one, or open its memory and descriptors."""
    _prctl(_PR_SET_DUMPABLE, int(allowed), 0, 0, 0)


def open_children() -> int | None:
    """A file that reads as empty while this process has no children, if the kernel has one."""
    return os.open(_OWN_CHILDREN, os.O_RDONLY) if _KERNEL_LISTS_CHILDREN else None


def everyone() -> list[Process]:
    return _alive([int(name) for name in os.listdir("/proc") if name.isdigit()])


def descendants(of: int = 0) -> list[Process]:
    """Parents are read before their children, so no reaped child's time is counted twice."""
    family = _alive([of or os.getpid()])
    others = None if _KERNEL_LISTS_CHILDREN else everyone()
    for member in family:
        if others is None:
            lists = (_read(f"/proc/{member.pid}/task/{tid}/children") for tid in member.threads())
            pids = [int(pid) for listed in lists for pid in listed.split()]
        else:
            pids = [other.pid for other in others if other.parent == member.pid]
        family += _alive(pids)
    return list({member.pid: member for member in family[1:]}.values())


def kill_descendants() -> None:
    """One sweep. Whole groups go, since a process may fork between being seen and being killed."""
    own_group = os.getpgrp()
    for process in descendants():
        try:
            group = os.getpgid(process.pid)
            os.kill(process.pid, signal.SIGKILL)
            if group > 1 and group != own_group:
                os.killpg(group, signal.SIGKILL)
        except OSError:
            continue


def end_descendants() -> None:
    while True:
        kill_descendants()
        try:
            os.wait()
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return


def _alive(pids: list[int]) -> list[Process]:
    found = []
    for pid in pids:
        try:
            found.append(Process(pid))
        except LookupError:
            continue
    return found


def _read(path: str) -> bytes:
    try:
        file = os.open(path, os.O_RDONLY)  # `open` would cost more than the reading does.
        try:
            return b"".join(iter(lambda: os.read(file, 4096), b""))
        finally:
            os.close(file)
    except OSError:
        return b""
