"""Builds a program for debugging, lays out its input, and gives the command that opens it."""

import json
import os
import shlex
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.execution.building.builds import BuildError, ensure_built
from pipeline.execution.building.program import LocalProgram
from pipeline.execution.launching.client import stack_bytes
from pipeline.execution.launching.sandbox import Isolation
from pipeline.execution.sanitizer import Checks, checked
from pipeline.execution.toolchain import find_tool
from pipeline.files.cache import cache_folder, entry_in, use
from pipeline.files.text import clean, decode, read_file
from pipeline.model.errors import UserError
from pipeline.model.facts import Limits
from pipeline.model.invocation import Invocation
from pipeline.programs.source import Source
from reports.atomic import write_atomically

_HERE = Path(__file__).parent
_UNCONFINED = Isolation(False, "unconfined")
_OWN_BUILD = {"hardcase-debug.txt": b""}
"""Gives it a build of its own, which the user may change without changing any verdict."""
_STOP_AT_A_FINDING = "abort_on_error=1:print_summary=1"


@dataclass(frozen=True, slots=True)
class Fault:
    """A crash or a sanitizer's finding. Without one, a debugger stops at the program's start."""

    checks: Checks
    code: str = ""
    """The text of the line that a sanitizer blamed."""


@dataclass(frozen=True, slots=True)
class DebugSession:
    debugger: Sequence[str]
    """Its command; empty if there is none for the language, or it is not installed."""
    by_hand: Sequence[str]
    """Lines for a shell, which build the program and run it on the input."""
    lack: str
    """Why there is no debugger."""
    folder: Path
    env: Mapping[str, str]
    stack_bytes: int


def prepare(
    source: Source, stdin: bytes, invocation: Invocation, limits: Limits, fault: Fault | None
) -> DebugSession:
    """Raises `BuildError` or `MissingLanguage`. The files stay in the cache."""
    language, real = source.language, _real_paths(source)
    is_c = language.syntax == "c" and "{flags}" in language.build and language.run == ("{binary}",)
    program = _c_program(source, real, fault) if is_c else _built(source)
    own = {str(program.folder / name): path for name, path in real.items()}
    files = {**(source.files if source.among_its_files else {}), **dict(invocation.files)}
    home = use(entry_in(cache_folder(), "debug", stdin=stdin, files=files))
    input, folder = home / "input.txt", home / "work"
    write_atomically(input, stdin)
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        write_atomically(folder / name, data)
    run = program.run_command(limits)
    argv, env = [word.replace("{tmp}", str(home)) for word in run.argv], dict(run.env)
    copies = {str(program.folder / name): source.files[name] for name in source.files}
    texts = {own.get(copy, copy): data for copy, data in copies.items()}
    debugger, lack = list[str](), "only C, C++ and Python open in a debugger"
    if is_c and (gdb := shutil.which("gdb")):
        arguments = f"{shlex.join(invocation.args)} < {shlex.quote(str(input))}"
        debugger = [gdb, *_gdb_options(texts, arguments, fault), argv[0]]
        env |= {name: f"{env[name]}:{_STOP_AT_A_FINDING}" for name in env if "SAN_OPT" in name}
        env |= {"SHELL": "/bin/sh", "DEBUGINFOD_URLS": ""}
    elif is_c:
        lack = "gdb is not installed"
    elif language.syntax == "python" and language.run[-1] == "{entry}":
        paths = {copy: own.get(copy, copy) for copy in copies}
        write_atomically(home / "paths.json", json.dumps(paths).encode())
        start = [str(_HERE / "in_pdb.py"), str(home), "crash" if fault else "start"]
        debugger = [*argv[:-1], *start, argv[-1], *invocation.args]
    stack = stack_bytes(limits)
    settings = [*program.source.language.env, *source.env]
    named = [f"{name}={env[name]}" for name in dict(each.split("=", 1) for each in settings)]
    words = [*(["env", *named] if named else []), *(own.get(word, word) for word in argv)]
    by_hand = [
        *_build_lines(program, real),
        f"cd {shlex.quote(str(folder))}",
        f"ulimit -s {stack >> 10}",
        f"{shlex.join([*words, *invocation.args])} < {shlex.quote(str(input))}",
    ]
    inherited = {name: value for name, value in os.environ.items() if name[:6] != "PYTHON"}
    return DebugSession(debugger, by_hand, lack, folder, inherited | env, stack)


def _real_paths(source: Source) -> dict[str, str]:
    """Of the files that the user still has as they are in the source."""
    real = {}
    for name, place in source.places.items():
        with suppress(UserError):
            if clean(read_file(Path(place))) == source.files.get(name):
                real[name] = os.path.abspath(place)
    return real


def _c_program(source: Source, real: Mapping[str, str], fault: Fault | None) -> LocalProgram:
    """`#line` makes the debugger and the sanitizers name the user's files, and not our copies."""
    marked = {
        name: b"#line 1 %s\n%s" % (_c_string(path), source.files[name])
        for name, path in real.items()
    }
    source = replace(source, files={**source.files, **marked})

    def unoptimised(each: Source) -> LocalProgram:
        return _built(replace(each, flags=(*each.flags, "-g", "-O0")))

    if fault and source.language.sanitize:
        with suppress(BuildError):  # This machine may have no sanitizers.
            return unoptimised(checked(source, fault.checks))
    return unoptimised(source)


def _c_string(path: str) -> bytes:
    return b'"%s"' % b"".join(b"\\%03o" % byte for byte in os.fsencode(path))


def _built(source: Source) -> LocalProgram:
    language = replace(source.language, static=())
    source = replace(source, language=language, files={**source.files, **_OWN_BUILD})
    program = LocalProgram(source, _UNCONFINED, cache_folder(), find_tool)
    ensure_built(program, _UNCONFINED)
    return program


def _build_lines(program: LocalProgram, real: Mapping[str, str]) -> list[str]:
    if not program.source.language.build:
        return []
    laid_out = program.files()  # A Java file may have been renamed for its class.
    own = {name: path for name, path in real.items() if name in laid_out}
    words = [own.get(word, word) for word in program.build_command(static=False).argv]
    return [f"cd {shlex.quote(str(program.folder))}", shlex.join(words)]


def _gdb_options(texts: Mapping[str, bytes], arguments: str, fault: Fault | None) -> list[str]:
    """`texts` are the user's files, by their paths. stops.gdb says what it does with them."""
    blamed = [
        (path, number)
        for path, data in texts.items()
        for number, line in enumerate(decode(data).split("\n"), 1)
        if fault and fault.code and line.strip() == fault.code
    ]
    commands = [
        f"python own_files, blamed_lines = {list(texts)!a}, {blamed!a}",
        f"source {_HERE / 'stops.gdb'}",
        f"set args {arguments}",
        "run" if fault else "start",
    ]
    return ["-q", *(word for command in commands for word in ("-ex", command))]
