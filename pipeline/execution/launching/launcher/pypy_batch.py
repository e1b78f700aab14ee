"""Serves a batch, as reused.py describes it, with a fork of PyPy for each call.

PyPy takes twenty times as long to start as to fork, and lacks what a launcher needs. So it runs
this file in place of the script, in Python 3.9. Each fork leaves by the interpreter's own exit.
"""

import os
import sys
from time import monotonic_ns

_USUAL = (
    "array bisect collections copy dataclasses decimal fractions functools heapq itertools math"
    " operator queue random re string threading typing"
)
"""Those of these modules that the script imports are loaded before the first fork."""
_MOST_PRINTED = 1 << 20
_MOST_NS = 100_000_000


def _read(file: int) -> bytes:
    return os.pread(file, os.fstat(file).st_size, 0)


def _refill(file: int, data: bytes) -> None:
    os.ftruncate(file, 0)
    os.pwrite(file, data, 0)
    os.lseek(file, 0, os.SEEK_SET)


def _fork_for_each_call() -> "list[str]":
    """Returns only in a fork, with the arguments of its call."""
    batch, results, printed = memoryview(_read(0)), os.dup(1), 0
    for stream, name in enumerate(("stdin", "stdout")):
        os.dup2(file := os.memfd_create(name), stream)
        os.close(file)
    ends_ns = monotonic_ns() + _MOST_NS
    while batch and printed < _MOST_PRINTED and (began_ns := monotonic_ns()) < ends_ns:
        args_size, input_size = batch[:8].cast("I")
        args, batch = bytes(batch[8 : 8 + args_size]), batch[8 + args_size :]
        _refill(0, bytes(batch[:input_size]))
        _refill(1, b"")
        batch = batch[input_size:]
        if not os.fork():
            os.close(results)
            return os.fsdecode(args).split("\0")[:-1]
        _, status, usage = os.wait4(-1, 0)
        if status:
            os._exit(1)
        output, cpu_us = _read(1), int((usage.ru_utime + usage.ru_stime) * 1e6)
        numbers = len(output), cpu_us, (monotonic_ns() - began_ns) // 1000
        os.write(results, b"".join(each.to_bytes(4, sys.byteorder) for each in numbers) + output)
        printed += len(output)
    os._exit(0)


def _main(path: str, imports: "list[str]") -> None:
    del sys.path[0]
    for name in {*imports} & {*_USUAL.split()}:
        __import__(name)
    sys.path.insert(0, folder := os.path.dirname(path))
    local = {name.removesuffix(".py") for name in os.listdir(folder)} - {"__main__"}
    if local & sys.modules.keys():  # A fresh process would import the script's own file.
        return
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    sys.argv = [path, *_fork_for_each_call()]
    sys.modules["__main__"] = script = type(sys)("__main__")
    vars(script).update(__file__=path, __cached__=None, __builtins__=__builtins__)
    exec(code, vars(script))


if __name__ == "__main__":
    _main(sys.argv[1], os.environ.pop("HARDCASE_REUSE").split())
