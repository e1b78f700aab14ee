"""Tells from /proc whether a launcher's program works, sleeps or waits on a pipe."""

import os
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from pipeline.execution.launching.launcher import processes

# Parts of the names of the kernel's functions in which a thread can sleep.
_ON_A_PIPE = (b"pipe_read", b"pipe_write", b"pipe_wait")
_ON_A_CHILD = (b"do_wait",)
_ON_EVENTS = (b"ep_poll", b"epoll_wait", b"poll_schedule", b"do_select", b"do_sys_poll")
_ON_A_TIMER = (b"nanosleep",)


class Activity(Enum):
    WORKING = auto()
    """It runs or waits for a CPU, or it is just starting or ending."""
    BLOCKED = auto()
    """Only a pipe can wake it."""
    WAITING = auto()
    """It seems to wait on a pipe, but another thread or an event loop may have a timer."""
    SLEEPING = auto()


class Look(NamedTuple):
    activity: Activity
    progress: tuple[bytes, ...] = ()
    """Is the same in two looks only if no thread has run between them."""


def look_at(pids: list[int]) -> Look:
    places, progress = [], []
    try:
        for pid in pids:
            for thread in os.listdir(f"/proc/{pid}/task"):
                folder = Path(f"/proc/{pid}/task/{thread}")
                status = (folder / "status").read_bytes()
                if (state := status.partition(b"\nState:\t")[2][:1]) in (b"R", b"D"):
                    return Look(Activity.WORKING)
                if state != b"Z":
                    places.append(_place(folder))
                    progress.append(status.partition(b"\nvoluntary_ctxt_switches")[2])
    except OSError:
        return Look(Activity.WORKING)
    return Look(_activity(places), tuple(progress))


def below(pid: int, generations: int) -> list[int]:
    """The descendants of a process, without the first `generations` of them."""
    depth = {pid: 0}
    for member in processes.descendants(pid):
        depth[member.pid] = depth.get(member.parent, generations) + 1
    return [member for member, level in depth.items() if level > generations]


def _place(thread: Path) -> bytes:
    try:
        return (thread / "wchan").read_bytes()
    except OSError:
        return b""  # This kernel does not tell, so the wall time limit must do.


def _activity(places: list[bytes]) -> Activity:
    def count(names: tuple[bytes, ...]) -> int:
        return sum(any(name in place for name in names) for place in places)

    if not places:
        return Activity.WORKING
    if count(_ON_A_PIPE) and count(_ON_A_PIPE + _ON_A_CHILD) == len(places):
        return Activity.BLOCKED
    if count(_ON_A_PIPE + _ON_EVENTS) and not count(_ON_A_TIMER):
        return Activity.WAITING
    return Activity.SLEEPING
