"""Runs many tiny cases in one process, for as long as fresh processes agree with it.

At the other end is reuse.c, launcher/pypy_batch.py or launcher/reused.py. The last describes what
passes between.
"""

import logging
import os
import struct
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from pipeline.execution.building.program import LocalProgram
from pipeline.execution.launching.client import Reply, RunRequest
from pipeline.execution.launching.launcher import wire
from pipeline.execution.observers.crash import failed
from pipeline.model.facts import EVERY_FILE, Execution, Limits, Start, Usage

log = logging.getLogger(__name__)

FEWEST_TO_REUSE = 3

_CPU_S, _WALL_S = 0.17, 0.5
"""For the whole process, which begins no run after 100 ms. A slower case gains nothing."""
_PYPY_START_S = 0.15
_CHECK_EVERY = {"c": 100, "python": 500}
"""One run in so many is made in a process of its own too, which costs far more in Python."""
_CHECK_STARTS = (Start.FRESH, *[Start.FORKED] * 4)
"""In turn. A fork shows as well what other runs have left behind, in a fraction of the time."""
_FIRST_CHECKED = (1, 20)
"""These replies of each status are checked too, so that a program that differs is soon known."""
_MAX_BACKOFF = 64
"""In batches, or in questions."""
_CALL, _RESULT = struct.Struct("=II"), struct.Struct("=III")
_UNMEASURED = Usage(0.0, 0.0, 0.0)

Serve = Callable[[RunRequest], list[Execution]]
Ask = Callable[[RunRequest, bytes], Reply]


class ProgramCall(NamedTuple):
    stdin: bytes = b""
    args: Sequence[str] = ()


class Reuse:
    """One worker's reuse of one program."""

    def __init__(self, program: LocalProgram) -> None:
        self._entry = program.source.entry
        self._mark = program.home / "differs-when-reused"
        self._every = _CHECK_EVERY["c" if program.reuse_mark.exists() else "python"]
        self._start_s = _PYPY_START_S if program.is_on_pypy else 0
        self._unchecked = self._every - 1  # So the first batch is checked.
        self._check_starts = cycle(_CHECK_STARTS)
        self._differs = False
        self._backoff = self._batches_to_skip = 0
        self._replies = Counter[int]()
        """By status. The first of a process is left out, since no run came before it."""
        self._starts_in_a_row = 0
        self._questions_to_skip = FEWEST_TO_REUSE - 1

    def give_up(self) -> None:
        """The mark lies with the build, so it holds for other workers and later runs too."""
        log.info("%s differs when its process is reused: no more of that", self._entry)
        self._differs = True
        with suppress(OSError):
            self._mark.touch()

    def run(
        self, calls: Sequence[ProgramCall], limits: Limits, serve: Serve, strict: bool = False
    ) -> list[Execution]:
        """The runs of a prefix, which may be empty. One that failed is fresh, and is the last.

        If `strict`, there are none where a run may have gone wrong although it exited with 0.
        """
        self._batches_to_skip -= 1
        if self._batches_to_skip >= 0 or self._differs or self._mark.exists():
            return []
        batch = b"".join(map(_packed, calls))
        times = min(limits.cpu_s, _CPU_S + self._start_s), min(limits.wall_s, _WALL_S)
        collect = [EVERY_FILE] if strict else []
        (whole,) = serve(RunRequest([batch], *times, collect=collect, start=Start.REUSED))
        runs = _unpacked(whole)[: len(calls)] if whole.usage.memory_mib <= limits.memory_mib else []
        if strict and _hides_a_fault(whole, runs):
            runs = []
        # Reuse gains nothing while the program is slow or leaves threads behind, so back off.
        self._backoff = 0 if len(runs) > 1 else min(2 * self._backoff + 1, _MAX_BACKOFF)
        self._batches_to_skip = self._backoff

        def alone(call: ProgramCall, start: Start) -> Execution:
            request = RunRequest([call.stdin], limits.cpu_s, limits.wall_s, args=call.args)
            return serve(replace(request, start=start))[0]

        checks, self._unchecked = divmod(self._unchecked + len(runs), self._every)
        # From the end, where the most is left over from other runs.
        for place in range(len(runs) - 1, -1, -self._every)[:checks]:
            reused, runs[place] = runs[place], alone(calls[place], next(self._check_starts))
            if runs[place].status or runs[place].stop or runs[place].stdout != reused.stdout:
                self.give_up()
                return []
        if whole.status and not whole.stop and len(runs) < len(calls):
            runs.append(alone(calls[len(runs)], Start.FRESH))
            if not runs[-1].status:
                self.give_up()
                return []
        return runs

    def answer(self, call: RunRequest, ask: Ask, serve: Serve) -> Execution | None:
        """One run, whatever its status, in a process that then waits for the next call.

        None if the call is better left to a process of its own.
        """
        self._questions_to_skip -= 1
        if self._questions_to_skip >= 0 or self._differs:
            return None
        files = {name: data for name, data in call.files.items() if name[-1] != "/"}
        if len(call.inputs[0]) + sum(map(len, files.values())) > wire.MESSAGE_BYTES // 2:
            return None
        times = min(call.cpu_s, _CPU_S), min(call.wall_s, _WALL_S)
        # The launcher makes the folders, by laying out the files with nothing in them.
        empty = dict.fromkeys(call.files, b"")
        process = RunRequest([b""], *times, args=call.args, files=empty, start=Start.REUSED)
        reply = ask(process, wire.question(call.inputs[0], files, call.collect))
        self._pace(reply)
        status, fields = wire.read_reply(reply.data)
        if len(fields) != 2 + len(call.collect) or self._differs:
            return None
        stdout, stderr, *contents = fields
        left = {n: data for n, data in zip(call.collect, contents, strict=True) if data is not None}
        run = Execution(status, None, _UNMEASURED, stdout or b"", stderr or b"", left, Start.REUSED)
        return run if reply.is_first else self._checked(run, call, serve)

    def _pace(self, reply: Reply) -> None:
        """Backs off while no process lives to reply twice, as when the program is slow."""
        self._starts_in_a_row = self._starts_in_a_row + 1 if reply.is_first else 0
        if reply.is_first:
            self._differs |= self._mark.exists()
            if self._starts_in_a_row % 2 == 0:
                self._questions_to_skip = min(self._starts_in_a_row**2, _MAX_BACKOFF)

    def _checked(self, run: Execution, call: RunRequest, serve: Serve) -> Execution:
        """Now and then, the run of a process of its own in its place."""
        self._replies[run.status] += 1
        if (count := self._replies[run.status]) % self._every and count not in _FIRST_CHECKED:
            return run
        (alone,) = serve(replace(call, start=next(self._check_starts)))
        if alone.stop or _outcome(alone) != _outcome(run):
            self.give_up()
        return alone


def _outcome(run: Execution) -> tuple[object, ...]:
    return run.status, failed(run), run.stdout, run.files


def _hides_a_fault(whole: Execution, runs: Sequence[Execution]) -> bool:
    """The runs share their stderr and their folder, so neither tells which one is at fault."""
    wrote_instead = any(whole.files.values()) and not all(run.stdout.strip() for run in runs)
    return wrote_instead or failed(replace(whole, status=0))


def _packed(call: ProgramCall) -> bytes:
    args = os.fsencode("\0".join([*call.args, ""])) if call.args else b""
    return _CALL.pack(len(args), len(call.stdin)) + args + call.stdin


def _unpacked(whole: Execution) -> list[Execution]:
    """The program could have written anything here, and may have been stopped half way."""
    data, end, runs = whole.stdout, 0, []
    while (start := end + _RESULT.size) <= len(data):
        size, cpu_us, wall_us = _RESULT.unpack_from(data, end)
        if (end := start + size) > len(data):
            break
        usage = Usage(cpu_us / 1e6, wall_us / 1e6, whole.usage.memory_mib)
        runs.append(Execution(0, None, usage, data[start:end], b"", start=Start.REUSED))
    return runs
