"""The worker's end of one launcher."""

import marshal
import os
import resource
import secrets
import signal
import socket
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.execution.alarm import unhurried
from pipeline.execution.launching import launcher
from pipeline.execution.launching.launcher import pipes, processes, scratch, wire
from pipeline.execution.launching.sandbox import SCRATCH_MIB, Isolation, confine, seal
from pipeline.execution.toolchain import PYTHON
from pipeline.model.facts import Execution, Limits, Start, Stop, Usage

_PROGRAM = "/program"
_PACKAGE_PARENT = "/.hardcase"
_REPLY_TIMEOUT_S = 120.0
_CLOSING_S = 1.0


@dataclass(frozen=True, slots=True)
class Command:
    """What a launcher starts. `folder` holds the program, and `shown` are its tools' files."""

    argv: Sequence[str]
    env: Mapping[str, str]
    folder: Path
    shown: Sequence[Path]
    builds: bool = False
    """A build works in `folder`. A program can only read it."""
    preload: list[str] | None = None
    pypy_imports: list[str] | None = None


@dataclass(frozen=True, slots=True)
class RunRequest:
    """One run for each input, as far as `within_s` and their bulk allow."""

    inputs: Sequence[bytes]
    cpu_s: float
    wall_s: float
    within_s: float = 0.0
    args: Sequence[str] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    collect: Sequence[str] = ()
    start: Start = Start.FORKED
    """The launcher forks only if it can. For `REUSED`, the one input is a batch."""

    @property
    def timeout_s(self) -> float:
        """A launcher that has not answered by then is lost."""
        return max(self.within_s, 0) + wire.longest_wall_s(self.wall_s) + _REPLY_TIMEOUT_S

    @property
    def scratch_mib(self) -> int:
        """Room for the files and the program's own, in steps, so that a launcher can be reused."""
        given_mib = sum(map(len, self.files.values())) >> 20
        return SCRATCH_MIB * (1 + (given_mib + SCRATCH_MIB // 2) // SCRATCH_MIB)


class Reply(NamedTuple):
    """From a reused process. `data` is empty if it ended without one."""

    data: bytes
    is_first: bool
    """The process was started for this question."""


class LauncherLost(Exception):
    """`signal` is what ended or stopped it while a program ran, or None for any other end."""

    def __init__(self, words: str, signal: int | None = None) -> None:
        super().__init__(words)
        self.signal = signal


def seen_as(folder: Path, isolation: Isolation) -> str:
    """The path by which a program knows its own folder."""
    return _PROGRAM if isolation.confined else str(folder)


def reservable_mib(limits: Limits) -> int:
    """The memory limit, as far as the kernel will let one stack or heap be reserved."""
    physical_mib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    return int(min(limits.memory_mib, physical_mib * 3 // 4))


def stack_bytes(limits: Limits) -> int:
    """The memory limit, as far as this process may grant it."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    wanted = max(reservable_mib(limits), 8) << 20
    return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)


class Launcher:
    """A live launcher for one command, under one memory limit and one output limit."""

    def __init__(
        self, command: Command, limits: Limits, isolation: Isolation, scratch_mib: int = SCRATCH_MIB
    ) -> None:
        self._output_bytes = int(limits.output_mib * 2**20)
        self._confined = isolation.confined
        self._scratch = ""
        if not isolation.confined:
            self._scratch = os.path.join(tempfile.gettempdir(), f"hardcase-{secrets.token_hex(8)}")
        self._ready = False
        self._resident: tuple[RunRequest, socket.socket] | None = None
        """The run that waits for questions, and our end of its socket."""
        self._quickest = self._start = Start.FRESH if command.preload is None else Start.FORKED
        with ExitStack() as kept, ExitStack() as lent:
            self._channel, far_end = socket.socketpair()
            kept.enter_context(self._channel)
            lent.enter_context(far_end)
            self._stdin, self._stdout, self._transfer, self._log = (
                _memory_file(name, kept) for name in ("stdin", "stdout", "transfer", "log")
            )
            setup = self._setup(command, limits, isolation)
            wire.overwrite(self._transfer, marshal.dumps(vars(setup)))
            descriptors = far_end.fileno(), self._stdin, self._transfer
            self._keeper = subprocess.Popen(
                [*_keeper_command(command, isolation, scratch_mib), *map(str, descriptors)],
                stdin=lent.enter_context(open(f"/proc/self/fd/{self._stdin}", "rb", buffering=0)),
                stdout=self._stdout,
                stderr=self._log,
                pass_fds=descriptors,
                cwd="/",
                env={key: setup.env[key] for key in {"LANG", "LD_LIBRARY_PATH"} & set(setup.env)},
                start_new_session=True,  # Ctrl-C is for the worker, which then closes us.
            )
            self._resources = kept.pop_all()

    def run(self, request: RunRequest) -> list[Execution]:
        """The runs of a non-empty prefix of the inputs. After any exception, only close it."""
        self.start(request)
        return self.finish()

    def ask(self, request: RunRequest, question: bytes) -> Reply:
        """Asks the process that `request` starts. It stays until it ends, or another run comes."""
        resident = self._resident
        if resident and resident[0] == request and (data := _exchange(resident[1], question)):
            return Reply(data, is_first=False)
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, ExitStack() as unless_started:
            unless_started.enter_context(ours).settimeout(request.timeout_s)
            self.lend(theirs.fileno(), theirs.fileno())
            self.start(request)
            unless_started.pop_all()
        self._resident = request, ours
        return Reply(_exchange(ours, question), is_first=True)

    @property
    def lineage(self) -> tuple[int, int]:
        """A process, and how many generations of ours lie between it and the program."""
        return self._keeper.pid, 2 if self._confined else 1

    def fileno(self) -> int:
        """Can be read once `finish` would not wait."""
        return self._channel.fileno()

    def lend(self, stdin: int, stdout: int) -> None:
        """The next run gets these pipes, in place of an input and a captured output."""
        self._await_ready()
        self._send(pipes.OFFER)
        self._receive(_REPLY_TIMEOUT_S)
        with suppress(ConnectionError):
            socket.send_fds(self._channel, [b"\0"], [stdin, stdout], socket.MSG_NOSIGNAL)
        self._receive(_REPLY_TIMEOUT_S)

    def start(self, request: RunRequest) -> None:
        self._await_ready()
        self._timeout_s, self._start = request.timeout_s, min(request.start, self._quickest)
        first, *later = self._prefix(request.inputs)
        wire.overwrite(self._stdin, first)
        sizes = [(name, len(data)) for name, data in request.files.items() if name[-1:] != "/"]
        if sizes:
            wire.overwrite(self._transfer, b"".join(request.files[name] for name, _ in sizes))
        sizes += [(name, 0) for name in request.files if name[-1:] == "/"]
        times = float(request.cpu_s), float(request.wall_s), float(request.within_s)
        self._send(
            (later, list(request.args), sizes, list(request.collect), *times, int(request.start))
        )

    def finish(self) -> list[Execution]:
        runs, collected = self._receive(self._timeout_s)
        os.ftruncate(self._stdin, 0)  # Makes room for a copy of the output.
        files, offset = {}, 0
        for name, size in collected:
            files[name] = os.pread(self._transfer, size, offset)
            offset += size
        executions = [
            Execution(
                status,
                stop and Stop(stop),
                Usage(cpu_s, wall_s, memory_mib),
                wire.read_all(self._stdout, self._output_bytes) if stdout is None else stdout,
                stderr,
                files,
                self._start,
            )
            for status, stop, cpu_s, wall_s, memory_mib, stdout, stderr in runs
        ]
        for file in (self._stdout, self._transfer):
            os.ftruncate(file, 0)  # An idle launcher must not hold on to a large case.
        return executions

    def hang_up(self) -> None:
        """Tells the keeper to end everything, without waiting for it."""
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        with unhurried(), self._resources:
            self._dismiss_resident()
            self._end()

    def _setup(self, command: Command, limits: Limits, isolation: Isolation) -> wire.Setup:
        tmp = self._scratch + scratch.TMP
        return wire.Setup(
            argv=[argument.replace("{tmp}", tmp) for argument in command.argv],
            env={"HOME": tmp, "TMPDIR": tmp, **command.env},
            scratch=self._scratch,
            cwd=seen_as(command.folder, isolation) if command.builds else None,
            confined=isolation.confined,
            memory_mib=float(limits.memory_mib),
            stack_bytes=stack_bytes(limits),
            output_bytes=self._output_bytes,
            preload=command.preload,
            pypy_imports=command.pypy_imports,
        )

    def _prefix(self, inputs: Sequence[bytes]) -> Sequence[bytes]:
        # The launcher writes the later inputs, and is under the program's cap on file size.
        room = wire.BULK_BYTES
        for count in range(1, len(inputs)):
            size = len(inputs[count])
            room -= size + 256  # For the record of its run.
            if room < 0 or size > self._output_bytes:
                return inputs[:count]
        return inputs

    def _await_ready(self) -> None:
        if not self._ready:
            self._receive(_REPLY_TIMEOUT_S)
            self._ready = True
        if self._dismiss_resident():
            self.finish()

    def _dismiss_resident(self) -> bool:
        resident, self._resident = self._resident, None
        if resident:
            resident[1].close()
        return bool(resident)

    def _send(self, message: object) -> None:
        with suppress(ConnectionError):  # The reply that does not come will tell why.
            wire.send(lambda data: self._channel.send(data, socket.MSG_NOSIGNAL), message)

    def _receive(self, timeout_s: float) -> Any:
        self._channel.settimeout(min(timeout_s, 1e8))
        try:
            return wire.receive(self._channel.recv)
        except TimeoutError:
            raise LauncherLost("it stopped answering") from None
        except (EOFError, ConnectionError):
            self._end()
        status = self._keeper.returncode
        if 0 <= status <= wire.KILLED:
            words = wire.read_all(self._log, 1 << 16).decode(errors="replace").strip()
            raise LauncherLost(words.rpartition("\n")[2] or f"it exited with code {status}")
        number = -status if status < 0 else status - wire.KILLED
        raise LauncherLost(f"it was killed by signal {number}", number if self._ready else None)

    def _end(self) -> None:
        if self._keeper.returncode is not None:
            return
        self.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self._keeper.wait(_CLOSING_S)
        if self._keeper.returncode is None or self._keeper.returncode < 0:
            # The keeper was itself killed or stopped, so its work falls to us.
            self._kill_session()
            self._keeper.wait()
            if not self._confined:
                with suppress(OSError):
                    scratch.remove(self._scratch)

    def _kill_session(self) -> None:
        others = processes.everyone()
        doomed = [process.pid for process in others if process.session == self._keeper.pid]
        for pid in doomed:
            doomed += [p.pid for p in others if p.parent == pid and p.session != self._keeper.pid]
        for pid in reversed(doomed):
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)


def _exchange(line: socket.socket, question: bytes) -> bytes:
    try:
        line.send(question, socket.MSG_NOSIGNAL)
        return line.recv(wire.MESSAGE_BYTES)
    except ConnectionError:
        return b""


def _keeper_command(command: Command, isolation: Isolation, scratch_mib: int) -> list[str]:
    package = Path(launcher.__file__).parent
    parent = _PACKAGE_PARENT if isolation.confined else str(package.parent)
    python = [PYTHON, "-I", "-S", "-c", wire.boot_code(parent, "keeper")]
    if not isolation.confined:
        return python
    options = confine(isolation, command.shown, scratch_mib)
    options += ["--ro-bind", str(package), f"{parent}/{package.name}"]
    options += ["--bind" if command.builds else "--ro-bind", str(command.folder), _PROGRAM]
    return seal(options, python)


def _memory_file(name: str, stack: ExitStack) -> int:
    if hasattr(os, "memfd_create"):
        file = os.memfd_create(name)
    else:  # Some builds of Python lack it.
        file, path = tempfile.mkstemp()
        os.unlink(path)
    stack.callback(os.close, file)
    return file
