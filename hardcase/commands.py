"""`stress`, `grade` and `compare` as functions. Each starts the engine in a process of its own.

A flag is a keyword, with `_` for `-`. Bad input raises `ValueError`. If a fault of the problem's
or of hardcase's leaves no result at all, that raises `RuntimeError`.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from numbers import Number
from tempfile import TemporaryFile

from hardcase.results import Result

StrPath = str | os.PathLike[str]

_ENGINE = "from hardcase.__main__ import main; main(for_python=True)"
_BAD_INPUT = 2
_STOPPING_S = 5


def stress(problem: StrPath, solver: StrPath | Iterable[StrPath] = (), **flags: object) -> Result:
    """Hunts for a failure, then shrinks it: `stress("subarray", "sol.py", time="10s")`."""
    __tracebackhide__ = True
    return _run("stress", problem, [solver], flags)


def grade(problem: StrPath, solver: StrPath | Iterable[StrPath] = (), **flags: object) -> Result:
    """Runs every solver on a fixed set of cases: `grade("subarray", ["a.py", "b.cpp"])`."""
    __tracebackhide__ = True
    return _run("grade", problem, [solver], flags)


def compare(
    problem: StrPath | None = None,
    old: StrPath | None = None,
    new: StrPath | None = None,
    **flags: object,
) -> Result:
    """Judges a change: `compare("subarray", "sol.py@HEAD", "sol.py")`."""
    __tracebackhide__ = True
    return _run("compare", problem, [old, new], flags)


def _run(
    command: str, problem: StrPath | None, solvers: list[object], flags: Mapping[str, object]
) -> Result:
    __tracebackhide__ = True
    if isinstance(problem, os.PathLike):  # Path("./tanks") has lost what told it from a name.
        problem = os.path.join(".", problem)
    with TemporaryFile() as reply, TemporaryFile() as stderr:
        call = {
            "command": command,
            "arguments": _words([problem, *solvers]),
            "flags": {name: _flag_value(value) for name, value in flags.items()},
            "caller": os.getpid(),
            "reply": reply.fileno(),
        }
        engine = subprocess.Popen(
            [sys.executable, "-P", "-c", _ENGINE, json.dumps(call)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            pass_fds=[reply.fileno()],
        )
        try:
            code = engine.wait()
        finally:
            _stop(engine)
        reply.seek(0)
        stderr.seek(0)
        pickled, said = reply.read(), stderr.read().decode(errors="replace")
    if code == _BAD_INPUT:
        raise ValueError(said.strip().removeprefix("hardcase: "))
    if code < 0 or not pickled:
        raise RuntimeError(said.strip() or f"hardcase was stopped, and its exit code is {code}")
    sys.stderr.write(said)
    result: Result = pickle.loads(pickled)
    return result


def _stop(engine: subprocess.Popen[bytes]) -> None:
    """After Ctrl-C or a test's timeout. It is given a moment to save what it has."""
    try:
        engine.terminate()
        with suppress(subprocess.TimeoutExpired):
            engine.wait(_STOPPING_S)
    finally:
        engine.kill()
        engine.wait()


def _flag_value(value: object) -> bool | list[str]:
    return value if isinstance(value, bool) else _words(value)


def _words(value: object) -> list[str]:
    """As they would be typed."""
    match value:
        case None:
            return []
        case str() | bytes() | os.PathLike():
            return [os.fsdecode(value)]
        case Number():
            return [str(value)]
        case timedelta():
            return [f"{value.total_seconds():f}"]
        case range(step=1):
            return [f"{value.start}..{value.stop - 1}"]
        case Mapping():
            return [f"{name}={','.join(_words(each))}" for name, each in value.items()]
        case Iterable():
            return [word for each in value for word in _words(each)]
    raise TypeError(f"hardcase takes names, paths, numbers and lists of them, and not {value!r}")
