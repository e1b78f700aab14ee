"""What the worker and the launcher say to each other."""

import marshal
import os
import sys

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any

BULK_BYTES = 96 << 10
"""A batch carries about this much each way. More would show in every program's memory figure."""

MESSAGE_BYTES = 1 << 16
"""The most in a question to a reused process, or in its reply. See reused.py."""

KILLED = 128
"""The keeper exits with this plus the signal that ended or stopped the launcher."""

FRESH, FORKED, REUSED = range(3)
"""The start modes, as `pipeline.model.facts.Start` numbers them."""

Run = tuple[int, str | None, float, float, float, bytes | None, bytes]
"""Status, stop, CPU s, wall s, MiB, stdout (None if it was left in its file), stderr."""

Sizes = list[tuple[str, int]]
"""The names and sizes of the files that lie one after another in the transfer."""


class Setup:
    """What holds for all the runs of one launcher. Paths are as seen from inside the sandbox."""

    def __init__(
        self,
        *,
        argv: list[str],
        env: dict[str, str],
        scratch: str,
        cwd: str | None,
        confined: bool,
        memory_mib: float,
        stack_bytes: int,
        output_bytes: int,
        preload: list[str] | None,
        pypy_imports: list[str] | None,
    ) -> None:
        self.argv = argv
        self.env = env
        self.scratch = scratch
        self.cwd = cwd
        self.confined = confined
        self.memory_mib = memory_mib
        self.stack_bytes = stack_bytes
        self.output_bytes = output_bytes
        self.preload = preload
        """The modules of an interpreter to fork, or None to start the program afresh."""
        self.pypy_imports = pypy_imports
        """The modules that a script on PyPy imports. None for any other program."""


def longest_wall_s(wall_s: float) -> float:
    """The end of a run, however long it has waited for a CPU."""
    return 5 * wall_s


def boot_code(parent: str, module: str) -> str:
    """Python that imports one module of this package from the folder `parent`, and runs it."""
    return (
        f"import sys; sys.path.append({parent!a}); from launcher.{module} import main; "
        "sys.path.pop(); main(*map(int, sys.argv[1:]))"
    )


def read_setup(transfer: int) -> Setup:
    return Setup(**marshal.loads(read_all(transfer)))


def read_all(file: int, most: int | None = None) -> bytes:
    size = os.fstat(file).st_size
    return os.pread(file, size if most is None else min(size, most), 0)


def overwrite(file: int, data: bytes) -> None:
    written = os.pwrite(file, data, 0)
    while written < len(data):
        written += os.pwrite(file, memoryview(data)[written:], written)
    os.ftruncate(file, written)


def number(value: int) -> bytes:
    return value.to_bytes(4, sys.byteorder, signed=True)


def field(data: bytes | None) -> bytes:
    return number(-1) if data is None else number(len(data)) + data


def question(stdin: bytes, files: "Mapping[str, bytes]", wanted: "Sequence[str]") -> bytes:
    given = (os.fsencode(name) + b"\0" + field(data) for name, data in files.items())
    return b"".join(
        [number(len(files)), field(stdin), *given, os.fsencode("\0".join([*wanted, ""]))]
    )


def read_question(data: bytes) -> tuple[bytes, list[tuple[bytes, bytes]], list[bytes]]:
    """The input, the files with their names, and the names of those that are wanted."""
    stdin, rest = _cut_field(data[4:])
    files = []
    for _ in range(_first_number(data)):
        name, rest = rest.split(b"\0", 1)
        content, rest = _cut_field(rest)
        files.append((name, content or b""))
    return stdin or b"", files, rest.split(b"\0")[:-1]


def read_reply(data: bytes) -> tuple[int, list[bytes | None]]:
    """The status and the fields."""
    fields, rest = [], data[4:]
    while rest:
        content, rest = _cut_field(rest)
        fields.append(content)
    return _first_number(data), fields


def _first_number(data: bytes) -> int:
    return int.from_bytes(data[:4], sys.byteorder, signed=True)


def _cut_field(data: bytes) -> tuple[bytes | None, bytes]:
    size = _first_number(data)
    return (None, data[4:]) if size < 0 else (data[4 : 4 + size], data[4 + size :])


def send(write: "Callable[[memoryview], int]", message: "Any") -> None:
    body = marshal.dumps(message)
    rest = memoryview(len(body).to_bytes(4) + body)
    while rest:
        rest = rest[write(rest) :]


def receive(read: "Callable[[int], bytes]") -> "Any":
    """The next message, or EOFError. The two sides take turns, so no read can take in two."""
    data = b""
    while len(data) < 4 + int.from_bytes(data[:4]):
        if not (more := read(1 << 16)):
            raise EOFError
        data += more
    return marshal.loads(memoryview(data)[4:])
