"""Runs a Python script many times in one fork, and puts the interpreter's state back in between.

A reused process, in C as in Python, reads a batch on descriptor 0 and writes results on 1:

    a call      the sizes of its arguments and of its input; the arguments, each ended by a zero
                byte; the input
    a result    the size of its output, and its CPU and wall microseconds; the output

Each number has 32 bits. Only a run that exits with 0 has a result. Any other ends the process with
its own status, and the process may also end, with 0, before any call.
"""

import atexit
import builtins
import gc
import io
import os
import sys
from time import monotonic_ns, process_time_ns

from . import TYPE_CHECKING, wire

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MOST_PRINTED = 1 << 20
_MOST_CPU_NS = 50_000_000


def serve(run: "Callable[[list[str]], int]", flush: "Callable[[], bool]", named: list[str]) -> int:
    """`run` runs the script and `flush` its files. `named` are the modules that it imports."""
    batch, results = memoryview(wire.read_all(0)), os.dup(1)
    files = os.memfd_create("stdin"), os.memfd_create("stdout"), os.dup(2)
    state, printed = _Interpreter(named), 0
    while batch and printed < _MOST_PRINTED and process_time_ns() < _MOST_CPU_NS:
        args_size, input_size = batch[:8].cast("I")
        args = os.fsdecode(bytes(batch[8 : 8 + args_size])).split("\0")[:-1]
        wire.overwrite(files[0], bytes(batch[8 + args_size : 8 + args_size + input_size]))
        batch = batch[8 + args_size + input_size :]
        os.ftruncate(files[1], 0)
        for file in files[:2]:
            os.lseek(file, 0, os.SEEK_SET)
        for stream, file in enumerate(files):
            os.dup2(file, stream)
        state.open_streams()
        cpu_ns, wall_ns = process_time_ns(), monotonic_ns()
        status = run(args)
        alone = _join_threads()
        atexit._run_exitfuncs()
        if status or not flush():
            return status or 1
        state.put_back()
        output = wire.read_all(files[1])
        head = len(output), (process_time_ns() - cpu_ns) // 1000, (monotonic_ns() - wall_ns) // 1000
        os.write(results, b"".join([*(n.to_bytes(4, sys.byteorder) for n in head), output]))
        printed += len(output)
        if not alone:
            break
    return 0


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
        self._names = [(vars(module), dict(vars(module))) for module in modules]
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
        for names, saved in self._names:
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
