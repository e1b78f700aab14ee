"""Runs a solver and an interactor at once, each under a launcher and limits of its own.

    solver ══ two pipes ══ worker ══ two pipes ══ interactor

The worker passes on every byte, and so can record it. Neither program ever meets a closed pipe
when it writes, and one sees the end of its input only when the worker knows why the other fell
silent. So which of them ended first does not depend on a race.
"""

import fcntl
import os
import select
import signal
import sys
import termios
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from io import FileIO

from pipeline.execution.launching.activity import Activity, Look, below, look_at
from pipeline.execution.launching.client import Launcher, LauncherLost, RunRequest
from pipeline.model.dialogue import JUDGE, SOLVER, Dialogue
from pipeline.model.facts import Execution, Limits, Start, Stop
from pipeline.programs.source import Source

_HELD_BYTES = 1 << 20
"""A program can write this much that the other has not read, as under problemtools."""
KEPT_BYTES = 1 << 20
_CHUNK_BYTES = 1 << 16
_TICK_S = 0.01
_SEEMING_DEADLOCK_S = 1.0
_STUCK = (Activity.BLOCKED, Activity.WAITING)


@dataclass(frozen=True, slots=True)
class Party:
    """One of the two programs, and what `Machine.run` would be told about it."""

    source: Source
    limits: Limits
    args: Sequence[str] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    collect: Sequence[str] = ()
    start: Start = Start.FRESH
    stop_cpu_s: float | None = None

    def request(self, wall_s: float) -> RunRequest:
        cpu_s = self.limits.cpu_s if self.stop_cpu_s is None else self.stop_cpu_s
        return RunRequest([b""], cpu_s, wall_s, 0.0, self.args, self.files, self.collect)


@dataclass(frozen=True, slots=True)
class Conversation:
    """Each `stdout` is the start of what that program said."""

    solver: Execution
    interactor: Execution
    interactor_first: bool = False
    """It ended without having been told that the solver had."""
    accepted: bool = False
    """It ended with one of the accepting exit codes."""
    deadlock: bool = False
    """Each waited for the other, so the solver was stopped."""
    unread: bool = False
    """The interactor had filled the pipe, and the solver was not reading."""
    interrupted: bool = False
    """We killed a program, so its status says nothing."""


class Side:
    """One running program, and the worker's ends of its pipes."""

    def __init__(self, speaker: str, party: Party, launcher: Launcher, stack: ExitStack) -> None:
        self.speaker, self.limits, self.launcher = speaker, party.limits, launcher
        its_input, self.inlet = _pipe(stack)
        self.outlet, its_output = _pipe(stack)
        with its_input, its_output:
            launcher.lend(its_input.fileno(), its_output.fileno())
        os.set_blocking(self.inlet.fileno(), False)
        os.set_blocking(self.outlet.fileno(), False)
        self.pending = bytearray()
        """What it has yet to be given."""
        self.said = bytearray()
        self.said_bytes = 0
        self.ended: Execution | None = None
        self.stop: Stop | None = None
        self.killed = False
        self.look = Look(Activity.WORKING)
        self.slept_s = self.waited_s = 0.0

    def write(self) -> None:
        try:
            if not self.inlet.closed:
                del self.pending[: self.inlet.write(self.pending) or 0]
                return
        except BrokenPipeError:
            pass
        self.pending.clear()

    def unread_bytes(self) -> int:
        if self.inlet.closed:
            return 0
        return int.from_bytes(fcntl.ioctl(self.inlet, termios.FIONREAD, bytes(4)), sys.byteorder)

    def pids(self) -> list[int]:
        return [] if self.ended else below(*self.launcher.lineage)

    def kill(self, stop: Stop | None = None) -> None:
        self.killed, self.stop = True, self.stop or stop
        for pid in self.pids():
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)

    def failed(self) -> bool:
        run, limits = self.ended, self.limits
        assert run
        over = run.usage.cpu_s > limits.cpu_s or run.usage.memory_mib > limits.memory_mib
        return bool(run.status or run.stop or over)

    def execution(self, others_cpu_s: float) -> Execution:
        run = self.ended
        assert run
        own_s = max(run.usage.wall_s - max(self.waited_s, others_cpu_s), run.usage.cpu_s)
        usage = replace(run.usage, wall_s=min(own_s, run.usage.wall_s))
        return replace(run, stop=self.stop or run.stop, usage=usage, stdout=bytes(self.said))


class Relay:
    """Carries one conversation. `accepting` are the interactor's exit codes that let the solver
    go on to its own end."""

    def __init__(self, dialogue: Dialogue, accepting: Collection[int]) -> None:
        self._dialogue, self._accepting = dialogue, accepting
        self._interactor_first = self._deadlock = self._unread = False
        self._stuck_s = 0.0
        self._spoken = False
        self.lost_solver = False
        """After `LauncherLost`: whether that was the solver's launcher."""

    def run(self, parties: Sequence[Party], launchers: Sequence[Launcher]) -> Conversation:
        """Takes the solver and then the interactor. After any exception, close both launchers."""
        # A launcher cannot tell whose time is passing, so its own limit is a last resort.
        wall_s = sum(party.limits.wall_s for party in parties)
        requests = [party.request(wall_s) for party in parties]
        with ExitStack() as stack:
            solver = self._solver = Side(SOLVER, parties[0], launchers[0], stack)
            judge = self._judge = Side(JUDGE, parties[1], launchers[1], stack)
            self._pairs = (judge, solver), (solver, judge)
            judge.launcher.start(requests[1])
            solver.launcher.start(requests[0])
            looked = time.monotonic()
            give_up = looked + requests[0].timeout_s
            while not (solver.ended and judge.ended):
                self._carry()
                if (now := time.monotonic()) - looked >= _TICK_S:
                    self._inspect(min(now - looked, 10 * _TICK_S))
                    looked = time.monotonic()
                    if now > give_up:
                        raise LauncherLost("it stopped answering")
        return Conversation(
            solver.execution(judge.ended.usage.cpu_s),
            judge.execution(solver.ended.usage.cpu_s),
            self._interactor_first,
            judge.ended.status in self._accepting and not judge.ended.stop,
            self._deadlock,
            self._unread,
            solver.killed or judge.killed,
        )

    def _carry(self) -> None:
        events = select.poll()
        for side, other in self._pairs:
            if not side.ended:
                events.register(side.launcher, select.POLLIN)
            if not side.outlet.closed and len(other.pending) < _HELD_BYTES:
                events.register(side.outlet, select.POLLIN)
            if side.pending:
                events.register(side.inlet, select.POLLOUT)
        ready = dict(events.poll(1000 * _TICK_S))
        for side, other in self._pairs:
            if side.pending:
                side.write()
                self._spoken |= not side.inlet.closed and side.inlet.fileno() in ready
            if not side.outlet.closed and side.outlet.fileno() in ready:
                self._hear(side, other)
            if not side.ended and side.launcher.fileno() in ready:
                self._end(side, other)
        solver, judge = self._solver, self._judge
        if judge.ended and not solver.pending and not solver.killed:
            solver.inlet.close()
        if solver.ended and not judge.pending and not solver.failed():
            judge.inlet.close()

    def _hear(self, side: Side, other: Side) -> bool:
        """Passes on what is in its pipe. False if there was nothing."""
        data = side.outlet.read(_CHUNK_BYTES)
        if data == b"":
            side.outlet.close()
        if not data:
            return False
        self._spoken = True
        side.said_bytes += len(data)
        if len(side.said) < KEPT_BYTES:
            side.said += data
        if not (side.killed and other.ended):
            self._dialogue.add(side.speaker, data)
        other.pending += data
        other.write()
        if side.said_bytes > side.limits.output_mib * 2**20 and side is self._solver:
            side.kill(Stop.OUTPUT)
        return True

    def _end(self, side: Side, other: Side) -> None:
        self.lost_solver = side is self._solver
        side.ended = run = side.launcher.finish()[0]
        self.lost_solver = False
        while not side.outlet.closed and self._hear(side, other):
            pass
        if side is self._judge:
            self._interactor_first = not (other.killed or (other.ended and side.inlet.closed))
            if (run.stop or run.status not in self._accepting) and not other.ended:
                other.kill()
        side.inlet.close()
        side.pending.clear()

    def _inspect(self, passed_s: float) -> None:
        solver, judge = self._solver, self._judge
        still = not self._spoken
        for side in (solver, judge):
            if side.killed:
                side.kill()  # It may not have started when it was first killed.
            before, side.look = side.look, look_at(side.pids())
            still = still and side.look == before
        for side, other in self._pairs:
            mine, others = side.look.activity, other.look.activity
            if mine is Activity.WORKING:
                continue
            if side is solver and len(judge.pending) > _HELD_BYTES // 2 and solver.unread_bytes():
                side.slept_s += passed_s  # It waits only because it talks and does not listen.
            elif not other.ended and others not in _STUCK and mine in _STUCK:
                side.waited_s += passed_s
            elif other.ended or (others is not Activity.WORKING and mine not in _STUCK):
                side.slept_s += passed_s
        if self._spoken:
            self._stuck_s = 0.0
        self._spoken = False
        if solver.ended:
            # It has dealt with all that the solver said before it failed.
            if not judge.pending and judge.look.activity is not Activity.WORKING:
                judge.inlet.close()
        elif solver.look.activity in _STUCK and judge.look.activity in _STUCK:
            self._stuck_s += passed_s
            certain = still and solver.look.activity is judge.look.activity is Activity.BLOCKED
            if certain or self._stuck_s > _SEEMING_DEADLOCK_S:
                self._break_deadlock()
        elif not self._seems_stuck():
            self._stuck_s = 0.0
        if solver.slept_s > solver.limits.wall_s:
            self._stop_solver()
        elif judge.slept_s > judge.limits.wall_s:
            judge.kill(Stop.WALL)

    def _seems_stuck(self) -> bool:
        """Allows for the odd moment's work of a runtime's own threads."""
        self._stuck_s -= 5 * _TICK_S
        return self._stuck_s > 0

    def _break_deadlock(self) -> None:
        self._stuck_s = 0.0
        for side, other in self._pairs:
            if side.outlet.closed and not other.inlet.closed and not other.pending:
                other.inlet.close()  # It closed its output on purpose, and awaits the reply.
                return
        self._deadlock = self._deadlock or not self._solver.killed
        self._stop_solver()

    def _stop_solver(self) -> None:
        if not self._solver.killed:
            self._unread = len(self._solver.pending) >= _HELD_BYTES
            self._solver.kill(Stop.WALL)
            self._judge.kill()


def _pipe(stack: ExitStack) -> tuple[FileIO, FileIO]:
    reading, writing = os.pipe()
    return stack.enter_context(FileIO(reading, "r")), stack.enter_context(FileIO(writing, "w"))
