"""The launcher: runs one program on each batch of inputs that the worker sends."""

import errno
import os
import resource
import sys
from time import monotonic

from . import TYPE_CHECKING, pipes, processes, scratch, signal, wire
from .watch import WAKING, Stderr, Watch

if TYPE_CHECKING:
    from typing import NoReturn

# Why exec can fail through the program's own fault: it is for another machine, or is damaged.
_UNRUNNABLE = (errno.ENOEXEC, errno.ENOENT, errno.ELIBBAD)
# reuse.c looks at the last. The kernel may object to a copy put back over the C library's rseq.
_REUSE = {b"GLIBC_TUNABLES": b"glibc.pthread.rseq=0", b"HARDCASE_REUSE": b"1"}
_PYPY_BATCH = os.path.join(os.path.dirname(__file__), "pypy_batch.py")


def main(channel: int, feed: int, transfer: int) -> "NoReturn":
    """Serves until the worker hangs up. `feed` is the file behind descriptor 0, open to write."""
    log = os.dup(2)
    setup = wire.read_setup(transfer)
    status = 0
    try:
        Server(setup, channel, feed, transfer, log).serve()
    except (EOFError, ConnectionError, SystemExit):
        status = wire.KILLED + signal.SIGHUP
    except BaseException:
        os.dup2(log, 2)
        sys.excepthook(*sys.exc_info())
        status = 1
    finally:
        # The keeper does the same, but it may be the one that was killed.
        processes.end_descendants()
        if not setup.confined:
            scratch.remove(setup.scratch)
        os._exit(status)


class Server:
    def __init__(self, setup: wire.Setup, channel: int, feed: int, transfer: int, log: int) -> None:
        self._setup = setup
        self._channel, self._feed, self._transfer = channel, feed, transfer
        self._keeper = os.getppid()
        self._pipes: list[int] = []
        self._children = processes.open_children()
        processes.adopt_orphans()
        processes.allow_inspection(False)
        signal.pthread_sigmask(signal.SIG_SETMASK, (*WAKING, signal.SIGPIPE, signal.SIGXFSZ))
        self._stderr = Stderr()
        self._scratch = scratch.Scratch(setup.scratch, setup.cwd)
        private = tuple(
            filter(None, (channel, feed, transfer, log, self._stderr.pipe, self._children))
        )
        for descriptor in private:
            os.set_inheritable(descriptor, False)
        self._env = {os.fsencode(name): os.fsencode(value) for name, value in setup.env.items()}
        self._script, self._mode = None, wire.FRESH
        if setup.preload is not None:
            from .warm import prepare

            self._script = prepare(setup.argv, setup.preload, private)
            self._stderr.take()
        if not self._script:
            for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
                signal.signal(ignored_by_python, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        self._cap_files(True)

    def serve(self) -> None:
        reply: object = "ready"
        while True:
            wire.send(lambda data: os.write(self._channel, data), reply)
            message = wire.receive(lambda size: os.read(self._channel, size))
            if message == pipes.OFFER:
                self._pipes, reply = pipes.receive(self._channel), "ready"
            else:
                reply = self._answer(*message)

    def _answer(
        self,
        later_inputs: list[bytes],
        args: list[str],
        files: wire.Sizes,
        collect: list[str],
        cpu_s: float,
        wall_s: float,
        within_s: float,
        mode: int,
    ) -> tuple[list[wire.Run], wire.Sizes]:
        """The worker has put the first input in place, and a large output ends the batch and
        stays in place, so nothing large is ever held here."""
        setup, self._mode = self._setup, mode
        if mode == wire.REUSED and setup.preload is not None and not self._script:
            while self._pipes:
                os.close(self._pipes.pop())
            return [(0, None, 0.0, 0.0, 0.0, b"", b"")], []  # Only a fork could be reused.
        limits = cpu_s, wall_s, setup.memory_mib, setup.output_bytes
        watch = Watch(self._stderr, self._keeper, self._children, limits, setup.cwd is not None)
        if files:
            self._cap_files(False)
            self._scratch.unpack(self._transfer, files)
            self._cap_files(True)
        deadline = monotonic() + within_s
        runs = [self._run(watch, args)]
        room = wire.BULK_BYTES
        for data in later_inputs:
            stdout, stderr = runs[-1][-2:]
            room -= wire.BULK_BYTES if stdout is None else len(stdout) + len(stderr)
            if room <= 0 or monotonic() >= deadline:
                break
            self._scratch.tidy()
            wire.overwrite(self._feed, data)
            runs.append(self._run(watch, args))
        collected = []
        if collect:
            self._cap_files(False)
            collected = self._scratch.pack(self._transfer, collect)
            self._cap_files(True)
        self._scratch.tidy()
        return runs, collected

    def _run(self, watch: Watch, args: list[str]) -> wire.Run:
        os.lseek(0, 0, os.SEEK_SET)
        os.lseek(1, 0, os.SEEK_SET)
        os.ftruncate(1, 0)
        started = monotonic()
        try:
            pid = (
                pipes.start_on(self._pipes, self._start, args) if self._pipes else self._start(args)
            )
        except OSError as error:
            if error.errno not in _UNRUNNABLE:
                raise
            words = f"cannot start {self._setup.argv[0]}: {error.strerror}\n"
            return 126, None, 0.0, 0.0, 0.0, b"", os.fsencode(words)
        status, stop, cpu_s, wall_s, memory_mib = watch.follow(pid, started)
        size = os.lseek(1, 0, os.SEEK_END)
        if size > self._setup.output_bytes or status == -signal.SIGXFSZ:
            stop = stop or "output"
            size = min(size, self._setup.output_bytes)
        stdout = os.pread(1, size, 0) if size <= wire.BULK_BYTES // 4 else None
        return status, stop, cpu_s, wall_s, memory_mib, stdout, self._stderr.take()

    def _start(self, args: list[str]) -> int:
        reused = self._mode == wire.REUSED
        if self._script and self._mode != wire.FRESH:
            return self._script.start(args, reused)
        argv, env = self._setup.argv, self._env | _REUSE if reused else self._env
        if reused and (imports := self._setup.pypy_imports) is not None:
            argv = [*argv[:-1], _PYPY_BATCH, argv[-1]]
            env = self._env | {b"HARDCASE_REUSE": os.fsencode(" ".join(imports))}
        return os.posix_spawn(argv[0], argv + args, env, setpgroup=0, setsigmask=())

    def _cap_files(self, capped: bool) -> None:
        """The program inherits the cap. One byte over it shows that the program wanted more."""
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        soft = self._setup.output_bytes + 1 if capped else hard
        if hard != resource.RLIM_INFINITY:
            soft = min(soft, hard)
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
