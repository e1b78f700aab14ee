"""Says in a line why a program crashed."""

from __future__ import annotations

import re
import signal
from dataclasses import dataclass, replace

from pipeline.model.facts import Execution

OUR_PREFIX = "hardcase: "  # Begins a line of stderr that we wrote for the program.

_LONGEST = 300
_ANYWHERE = ("RecursionError", "StackOverflowError", "RangeError")
_MEANINGS = {
    "SIGSEGV": "invalid memory access",
    "SIGFPE": "arithmetic error, such as a division by zero",
    "SIGILL": "illegal instruction, as after a missing return",
}
_PYTHON_FRAME = re.compile(r'^  File "(.+)", line (\d+).*\n(?:    (?!\s*[~^]+$)(.*)\n)?', re.M)
_PYTHON_ERROR = re.compile(r"^([A-Za-z_][\w.<>]*)(?::.*)?$", re.M)
_JAVA_ERROR = re.compile(r'^(?:Exception in thread ".*?"|Caused by:) (([\w.$]+).*)', re.M)
_JAVA_FRAME = re.compile(r"^\tat [^/(]+\((.+:\d+)\)$", re.M)  # The JDK's own frames hold a "/".
_RUST_PANIC = re.compile(r"^thread '.*'.* panicked at (.+?:\d+):\d+:\n(.*)", re.M)
_NODE_ERROR = re.compile(r"^((\w*Error)\b.*)\n(?:.*\n)*?(?=    at )", re.M)
_NODE_FRAME = re.compile(r"^    at (?:.* \()?(?!node:)([^()\n]+?:\d+):\d+\)?$", re.M)
_LAST_WORDS = (
    re.compile(
        r"^terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?", re.M
    ),
    re.compile(r"^[^:\n]*: (.+?:\d+): .*: (Assertion .* failed)", re.M),
    re.compile(rf"^{OUR_PREFIX}(.*)", re.M),
)


@dataclass(frozen=True, slots=True)
class Crash:
    """`reason` is the same for the same symptom: "SIGSEGV", "IndexError", "exit_code"."""

    reason: str
    message: str
    place: str = ""
    """Tells two crashes of one reason apart: the line's text if it is known, else its number."""


def explain_crash(execution: Execution) -> Crash:
    """For a run whose status is not 0."""
    stderr = execution.stderr.decode(errors="replace")
    if execution.status < 0:
        crash = _signalled(-execution.status, stderr)
    else:
        crash = (
            _python(stderr)
            or _java(stderr)
            or _rust(stderr)
            or _node(stderr)
            or _exited(execution.status, stderr)
        )
    long = len(crash.message) > _LONGEST
    return replace(crash, message=crash.message[: _LONGEST - 3] + "...") if long else crash


def _signalled(number: int, stderr: str) -> Crash:
    try:
        name = signal.Signals(number).name
    except ValueError:
        name = f"SIG{number}"
    for pattern in _LAST_WORDS:
        if found := pattern.search(stderr):
            words = list(filter(None, found.groups()))
            place = words[-1] if words[-1].startswith("Assertion") else words[0]
            return Crash(name, f"killed by {name}: {': '.join(words)}", place)
    meaning = _MEANINGS.get(name) or (signal.strsignal(number) or "unknown signal").lower()
    return Crash(name, f"killed by {name} ({meaning})")


def _exited(status: int, stderr: str) -> Crash:
    last = stderr.strip().rpartition("\n")[2].strip()
    return Crash("exit_code", f"exit code {status}" + (f": {last}" if last else ""))


def _python(stderr: str) -> Crash | None:
    frames = list(_PYTHON_FRAME.finditer(stderr))
    if not frames or not (error := _PYTHON_ERROR.search(stderr, frames[-1].end())):
        return None
    # The program's own files have relative paths.
    own = [frame for frame in frames if not frame[1].startswith(("/", "<"))]
    path, line, code = (own or frames)[-1].groups()
    place = f"{path}:{line}: {code.strip()}" if code else f"{path}:{line}"
    return _located(error[1], error[0], place)


def _java(stderr: str) -> Crash | None:
    if not (errors := list(_JAVA_ERROR.finditer(stderr))):
        return None
    frame = _JAVA_FRAME.search(stderr, errors[-1].end())
    return _located(errors[-1][2], errors[-1][1], frame[1] if frame else None)


def _rust(stderr: str) -> Crash | None:
    panic = _RUST_PANIC.search(stderr)
    return _located("panic", panic[2], panic[1]) if panic else None


def _node(stderr: str) -> Crash | None:
    if "\n    at " not in stderr or not (error := _NODE_ERROR.search(stderr)):
        return None
    frame = _NODE_FRAME.search(stderr, error.end())
    return _located(error[2], error[1], frame[1] if frame else None)


def _located(kind: str, words: str, place: str | None) -> Crash:
    words = words[: _LONGEST * 2 // 3]  # Leaves room for the place.
    reason = kind.rpartition(".")[2]
    # The text of a line survives edits above it. A stack runs out at any line.
    steady = "" if reason in _ANYWHERE else re.sub(r"^.*?:\d+: ", "", place or "")
    return Crash(reason, f"{words} ({place})" if place else words, steady)
