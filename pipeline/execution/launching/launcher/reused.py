"""Runs a Python script many times in one fork, and puts the interpreter's state back in between.

A reused process, in C as in Python, reads a batch on descriptor 0 and writes results on 1:

    a call      the sizes of its arguments and of its input; the arguments, each ended by a zero
                byte; the input
    a result    the size of its output, and its CPU and wall microseconds; the output

Each number has 32 bits. Only a run that exits with 0 has a result. Any other ends the process with
its own status, and the process may also end, with 0, before any call.

If the two descriptors are a socket, it takes one question at a time, and replies whatever the run's
status. Every run has the process's own arguments. A field is a size and that many bytes.

    a question  the number of files; the input as a field; each file's name and a field; the names
                of the files that are wanted back. A zero byte ends each name
    a reply     the status; then as fields the output, stderr, and each wanted file, which has the
                size -1 if there is none, and is removed
"""

import atexit
import builtins
import gc
import io
import os
import stat
import sys
from time import monotonic_ns, process_time_ns

from . import TYPE_CHECKING, wire

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Run = Callable[[list[str]], int]

_MOST_PRINTED = 1 << 20
_MOST_CPU_NS = 100_000_000


def serve(run: "Run", flush: "Callable[[], bool]", named: list[str], args: list[str]) -> int:
    """`run` runs the script and `flush` its files. `named` are the modules that it imports."""
    process = _Process(run, flush, named)
    is_asked = stat.S_ISSOCK(os.fstat(0).st_mode)
    return process.answer_questions(args) if is_asked else process.run_batch()


class _Process:
    def __init__(self, run: "Run", flush: "Callable[[], bool]", named: list[str]) -> None:
        self._run_script, self._flush = run, flush
        self._results = os.dup(1)
        self._streams = os.memfd_create("stdin"), os.memfd_create("stdout"), os.dup(2)
        self._state = _Interpreter(named)
        self._goes_on = True
        gc.freeze()  # Or every run's collection would go through what was saved.

    def run_batch(self) -> int:
        batch, printed = memoryview(wire.read_all(0)), 0
        while batch and printed < _MOST_PRINTED and self._goes_on:
            args_size, input_size = batch[:8].cast("I")
            args = os.fsdecode(bytes(batch[8 : 8 + args_size])).split("\0")[:-1]
            stdin = bytes(batch[8 + args_size : 8 + args_size + input_size])
            batch = batch[8 + args_size + input_size :]
            cpu_ns, wall_ns = process_time_ns(), monotonic_ns()
            if status := self._run(stdin, args):
                return status
            times_us = (process_time_ns() - cpu_ns) // 1000, (monotonic_ns() - wall_ns) // 1000
            output = wire.read_all(self._streams[1])
            os.write(self._results, b"".join([*map(wire.number, (len(output), *times_us)), output]))
            printed += len(output)
        return 0

    def answer_questions(self, args: list[str]) -> int:
        os.dup2(os.memfd_create("stderr"), errors := self._streams[2], inheritable=False)
        while self._goes_on and (question := os.read(self._results, wire.MESSAGE_BYTES)):
            stdin, files, wanted = wire.read_question(question)
            for name, data in files:
                wire.overwrite(file := os.open(name, os.O_WRONLY | os.O_CREAT, 0o666), data)
                os.close(file)
            os.ftruncate(errors, 0)
            os.lseek(errors, 0, os.SEEK_SET)
            status = self._run(stdin, args)
            sys.stderr.flush()
            fields = [*map(wire.read_all, self._streams[1:]), *map(_take_file, wanted)]
            reply = b"".join([wire.number(status), *map(wire.field, fields)])
            if len(reply) > wire.MESSAGE_BYTES:
                break
            os.write(self._results, reply)
        return 0

    def _run(self, stdin: bytes, args: list[str]) -> int:
        wire.overwrite(self._streams[0], stdin)
        os.ftruncate(self._streams[1], 0)
        for file in self._streams[:2]:
            os.lseek(file, 0, os.SEEK_SET)
        for stream, file in enumerate(self._streams):
            os.dup2(file, stream)
        self._state.open_streams()
        status = self._run_script(args)
        alone = _join_threads()
        atexit._run_exitfuncs()
        if not self._flush():
            os._exit(1)
        self._state.put_back()
        self._goes_on = alone and process_time_ns() < _MOST_CPU_NS
        return status


def _take_file(name: bytes) -> bytes | None:
    if not os.access(name, os.F_OK):
        return None
    data = wire.read_all(file := os.open(name, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW))
    os.close(file)
    os.unlink(name)
    return data


def _join_threads() -> bool:
    """Waits for those that an exit would wait for. False if others are left."""
    if not (threading := sys.modules.get("threading")):
        return True
    while others := [t for t in threading.enumerate() if t is not threading.current_thread()]:
        if all(thread.daemon for thread in others):
            return False
        next(thread for thread in others if not thread.daemon).join()
    return True


class _Interpreter:
    """What scripts commonly change. State that lies deeper is left to the fresh runs to notice."""

    def __init__(self, named: list[str]) -> None:
        modules = {sys, builtins, *filter(None, map(sys.modules.get, named))}
        self._names = [(each, dict(each), [*each.values()]) for each in map(vars, modules)]
        self._lists: list[tuple[list[Any], list[Any]]]
        self._lists = [(each, each[:]) for each in (sys.argv, sys.path, sys.meta_path)]
        self._folder = os.path.dirname(sys.argv[0]) + "/"
        self._installed = set(sys.modules)
        self._recursion_limit = sys.getrecursionlimit()
        self._digits = sys.get_int_max_str_digits()
        self._encoding = sys.stdin.encoding, sys.stdin.errors, "\n"

    def open_streams(self) -> None:
        stdin = io.BufferedReader(io.FileIO(0, "r", closefd=False))
        stdout = io.BufferedWriter(io.FileIO(1, "w", closefd=False))
        streams = (
            io.TextIOWrapper(stdin, *self._encoding),
            io.TextIOWrapper(stdout, *self._encoding),
        )
        vars(sys).update(
            stdin=streams[0], __stdin__=streams[0], stdout=streams[1], __stdout__=streams[1]
        )

    def put_back(self) -> None:
        sys.modules.pop("__main__", None)
        if len(sys.modules) >= len(self._installed):
            self._forget_own_modules()
        gc.collect()  # Now, so that no destructor prints into the next run, or closes its files.
        if not getattr(sys.__stdout__, "closed", True):
            sys.__stdout__.flush()  # type: ignore[union-attr]
        for names, saved, values in self._names:
            if names is not vars(sys) and [*names.values()] == values:
                continue  # Most modules are as they were, and this is quicker than to update them.
            names.update(saved)
            if len(names) > len(saved):
                for name in names.keys() - saved.keys():
                    if not isinstance(names[name], type(sys)):  # A submodule stays loaded.
                        del names[name]
        for items, before in self._lists:
            items[:] = before
        sys.setrecursionlimit(self._recursion_limit)
        sys.set_int_max_str_digits(self._digits)
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())

    def _forget_own_modules(self) -> None:
        for name in sys.modules.keys() - self._installed:
            names = getattr(sys.modules[name], "__dict__", {})
            place = names.get("__file__") or next(iter(names.get("__path__", ())), "")
            if place.startswith(self._folder):
                del sys.modules[name]
            else:
                self._installed.add(name)
