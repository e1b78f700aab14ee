"""The keeper: starts the launcher, outlives it, and leaves no process or file behind."""

import os
import resource
import select
import sys

from . import TYPE_CHECKING, processes, scratch, server, signal, wire
from .watch import MOST_PROCESSES

if TYPE_CHECKING:
    from typing import NoReturn


def main(channel: int, feed: int, transfer: int) -> "NoReturn":
    setup = wire.read_setup(transfer)
    processes.adopt_orphans()
    # What the worker ignored or blocked would otherwise be ignored or blocked in every program.
    for number in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    if not setup.confined:
        for folder in ("", scratch.BOX, scratch.TMP):
            os.mkdir(setup.scratch + folder, 0o700)
    try:
        if not (launcher := os.fork()):
            _become_launcher(setup, (channel, feed, transfer))
        processes.allow_inspection(False)
        status = _wait(launcher, channel)
    finally:
        processes.end_descendants()
        if not setup.confined:
            scratch.remove(setup.scratch)
    os._exit(status)


def _become_launcher(setup: wire.Setup, descriptors: tuple[int, int, int]) -> "NoReturn":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # A program may raise its own. The stack still counts as memory.
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(resource.RLIMIT_STACK, (setup.stack_bytes, hard))
    # Since Linux 5.14 this counts the threads of one sandbox, and not all that the user has.
    release = os.uname().release.replace("-", ".").split(".")
    if setup.confined and (int(release[0]), int(release[1])) >= (5, 14):
        allowed = resource.getrlimit(resource.RLIMIT_NPROC)[0]
        if not 0 <= allowed <= MOST_PROCESSES:
            resource.setrlimit(resource.RLIMIT_NPROC, (MOST_PROCESSES, MOST_PROCESSES))
    if setup.preload is None:
        server.main(*descriptors)
    # Only a new interpreter has the flags, environment and stack that a fresh program gets.
    boot = wire.boot_code(os.path.dirname(os.path.dirname(__file__)), "server")
    os.execve(setup.argv[0], [*setup.argv[:-1], "-c", boot, *sys.argv[1:]], setup.env)


def _wait(launcher: int, channel: int) -> int:
    """Our exit code, once the launcher has ended or stopped, or the worker has hung up."""
    alarm, bell = os.pipe2(os.O_NONBLOCK)
    signal.set_wakeup_fd(bell)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    events = select.poll()
    events.register(alarm, select.POLLIN)
    events.register(channel, select.POLLRDHUP)
    while True:
        pid, status = os.waitpid(launcher, os.WNOHANG | os.WUNTRACED)
        if pid and os.WIFEXITED(status):
            return os.WEXITSTATUS(status)
        if pid:
            return wire.KILLED + (os.WSTOPSIG if os.WIFSTOPPED(status) else os.WTERMSIG)(status)
        if channel in dict(events.poll()):
            return wire.KILLED + signal.SIGHUP
        os.read(alarm, 256)
