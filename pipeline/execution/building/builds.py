"""Builds programs in the cache. A build is valid once the list of its files is there."""

import json
import logging
import re
import shutil
import signal
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from pipeline.execution.alarm import unhurried
from pipeline.execution.building import cargo
from pipeline.execution.building.advice import with_advice
from pipeline.execution.building.build_parts import REUSE_OBJECT, reuse_object, standard_header
from pipeline.execution.building.program import LocalProgram
from pipeline.execution.launching.client import Command, Launcher, LauncherLost, RunRequest
from pipeline.execution.launching.launcher import scratch
from pipeline.execution.launching.process_limits import address_limit
from pipeline.execution.launching.sandbox import Isolation
from pipeline.files.cache import lock_of, use
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Execution, Limits, Stop

log = logging.getLogger(__name__)

LIMITS = Limits(cpu_s=60, wall_s=120, memory_mib=2048, output_mib=256)

_ATTEMPTS = 4
_BUILDS_PER_HEADER = 4
"""Precompiling a header takes about as long as it saves in three builds."""
_LIST = "files.json"
_MAX_STDOUT_BYTES = 16 << 10
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)
# How compilers say that the machine failed them, or that one of their own children was killed.
_MACHINE_FAULT = re.compile(
    rb"No space left on device|Disk quota exceeded|Input/output error|Cannot allocate memory"
    rb"|out of memory allocating"
    rb"|Resource temporarily unavailable|(?:Killed|Terminated|Interrupt|Hangup) signal terminated"
    rb"|terminated with signal (?:9|15)\b|\(?signal: (?:9|15)\b|execute command: (?:Killed|Term)"
)
_HEADER_FAILURE = re.compile(rb"\.gch|PCH|precompiled header|internal compiler error")
_LINK_FAILURE = re.compile(rb"\bld(?:\.\w++)?: |linker|link(?:ing)? |-static")


class BuildError(Exception):
    """The source does not build. The message is the compiler's output."""


class _MachineFault(Exception):
    """The build failed, it seems through no fault of the source. `output` is the compiler's."""

    def __init__(self, cause: str, output: str = "") -> None:
        super().__init__(cause)
        self.output = output


def is_built(program: LocalProgram) -> bool:
    """Whether all that the build made is still there. A crash or a cleaner may have taken some."""
    try:
        sizes = json.loads((program.home / _LIST).read_bytes())
        return all((program.folder / name).lstat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def ensure_built(program: LocalProgram, isolation: Isolation) -> None:
    """Failures are not kept: the missing library may have been installed by the next run."""
    try:
        use(program.home)
        if not is_built(program):
            with unhurried(), lock_of(program.home):
                if not is_built(program):
                    _build(program, isolation)
    except OSError as error:
        raise JudgeError(f"cannot build in {program.home.parent}: {error.strerror}") from None


def header_of(program: LocalProgram) -> LocalProgram | None:
    """The precompiled header that its build would use, built or not."""
    source = standard_header(program.source)
    return program.part(source) if source else None


def _build(program: LocalProgram, isolation: Isolation) -> None:
    (program.home / _LIST).unlink(missing_ok=True)
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            _compile(program, isolation)
            break
        except BuildError as error:
            _blame_a_broken_compiler(error, program, isolation)
            raise
        except (_MachineFault, LauncherLost) as error:
            if not attempts_left:
                if isinstance(error, _MachineFault) and _is_forged(error, program, isolation):
                    raise BuildError(error.output) from None
                raise JudgeError(f"cannot build {program.source.entry}: {error}") from None
    paths = [path for path in program.folder.rglob("*") if not path.is_dir()]
    sizes = {str(path.relative_to(program.folder)): path.lstat().st_size for path in paths}
    (program.home / _LIST).write_text(json.dumps(sizes))


def _compile(program: LocalProgram, isolation: Isolation) -> None:
    language = program.source.language
    _lay_out(program)
    if language.name == "cargo":
        try:
            with cargo.dependencies(program):
                _make(program, isolation, cargo.LIMITS)
        except cargo.ManifestRefused as error:
            raise BuildError(str(error)) from None
    elif language.build:
        _make(program, isolation, LIMITS)


def _make(program: LocalProgram, isolation: Isolation, limits: Limits) -> None:
    language = program.source.language
    done = _run_compiler(program, isolation, limits, static=True)
    standard = program.source.standard
    if (
        done.status
        and standard
        and re.search(rb"error: .{0,60}-std=" + re.escape(standard.encode()), done.stderr)
    ):
        # The compiler is older than the package's judge, so the language's own standard must do.
        program.source = replace(program.source, standard="", flags=program.source.flags[1:])
        done = _run_compiler(program, isolation, limits, static=True)
    if done.status and language.static and not done.stop and _LINK_FAILURE.search(done.stderr):
        done = _run_compiler(program, isolation, limits, static=False)
    if done.stop:
        passed = {
            Stop.CPU: f"{limits.cpu_s} s of CPU time",
            Stop.WALL: f"{limits.wall_s} s",
            Stop.MEMORY: f"{limits.memory_mib} MiB of memory",
            Stop.OUTPUT: f"{limits.output_mib} MiB for a file",
        }
        raise BuildError(f"the build passed its limit of {passed[done.stop]}")
    if done.status:
        raise BuildError(_output(program, done))
    if language.name == "script" and not (program.folder / "run").is_file():
        raise BuildError("the build script made no file called run")


def _lay_out(program: LocalProgram) -> None:
    scratch.remove(str(program.folder))
    for name, data in program.files().items():
        path = program.folder / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except (FileExistsError, IsADirectoryError, NotADirectoryError):
            raise BuildError(f"{name}: a file and a folder have the same name") from None
        path.chmod(0o755)  # A source keeps no modes, and any file may be a script that one calls.


def _run_compiler(
    program: LocalProgram, isolation: Isolation, limits: Limits, *, static: bool
) -> Execution:
    """Adds the precompiled header and reuse.o, and tries without them if the error names either."""
    command = program.build_command(static=static)
    argv, shown = list(command.argv), list(command.shown)
    if header := _precompiled_header(program, isolation):
        argv, shown = [*argv, "-I", str(header.folder)], [*shown, header.folder]
    if reuse := static and _reuse_object(program, isolation):
        argv += "-x", "none", str(reuse), "-Wl,--wrap=_exit,--wrap=_Exit"
        shown.append(reuse)
    program.reuse_mark.unlink(missing_ok=True)
    done = _run(program, replace(command, argv=argv, shown=shown), isolation, limits)
    if not done.status and reuse:
        program.reuse_mark.touch()
    blamed = (header and _HEADER_FAILURE.search(done.stderr)) or (
        reuse and re.search(rb"reuse\.o|__(?:wrap|real)__[eE]xit|--wrap", done.stderr)
    )
    return _run(program, command, isolation, limits) if done.status and blamed else done


def _precompiled_header(program: LocalProgram, isolation: Isolation) -> LocalProgram | None:
    """None until enough builds have wanted it. So a first run never waits for one."""
    if not (header := header_of(program)):
        return None
    with suppress(BuildError, JudgeError):
        tally = use(header.home) / "wanted"
        if not is_built(header):
            with tally.open("ab") as marks:
                marks.write(b".")
            if tally.stat().st_size % _BUILDS_PER_HEADER == 0:
                log.info("precompiling <bits/stdc++.h>, to speed up later builds")
                ensure_built(header, isolation)
    return header if is_built(header) else None


def _reuse_object(program: LocalProgram, isolation: Isolation) -> Path | None:
    if source := reuse_object(program.source):
        with suppress(BuildError, JudgeError):
            ensure_built(part := program.part(source), isolation)
            return part.folder / REUSE_OBJECT
    return None


def _run(
    program: LocalProgram, command: Command, isolation: Isolation, limits: Limits
) -> Execution:
    with closing(Launcher(command, limits, isolation)) as launcher:
        (done,) = launcher.run(RunRequest([b""], limits.cpu_s, limits.wall_s))
    if done.status and not done.stop:
        if done.status in _FROM_OUTSIDE:
            raise _MachineFault(f"the compiler was killed by signal {-done.status}")
        # Compilers quote the source, which may say anything.
        for words in dict.fromkeys(_MACHINE_FAULT.findall(done.stderr)):
            if not any(words in data for data in program.source.files.values()):
                cause = f"{words.decode()} (building in {program.home.parent})"
                raise _MachineFault(cause, _output(program, done))
    return done


def _output(program: LocalProgram, done: Execution) -> str:
    words = program.with_own_names(done.stdout[:_MAX_STDOUT_BYTES] + done.stderr)
    text = with_advice(words).decode(errors="replace").strip()
    return text or f"the build failed with status {done.status}"


def _blame_a_broken_compiler(
    error: BuildError, program: LocalProgram, isolation: Isolation
) -> None:
    """A sample that fails in other words proves nothing: the build may need more of a source."""
    name = program.source.language.name
    if not (failure := _failure_of_sample(program, isolation)):
        return
    if limit := address_limit():
        raise JudgeError(limit.too_low_for(name)) from None
    if failure == str(error):
        hint = f"; if the sandbox hides a folder, list it under `paths` in [languages.{name}]"
        why = f"{failure}{hint if isolation.confined else ''}"
        raise JudgeError(f"no {name} program can be built: {why}") from None


def _is_forged(fault: _MachineFault, program: LocalProgram, isolation: Isolation) -> bool:
    """A source can make its compiler say anything, so the machine is asked, and not the text."""
    has_room = shutil.disk_usage(program.home).free > LIMITS.output_mib * 2**20
    if address_limit() and "memory" in str(fault):
        return False
    return bool(fault.output and has_room and _failure_of_sample(program, isolation) == "")


def _failure_of_sample(program: LocalProgram, isolation: Isolation) -> str | None:
    """Why the language's sample does not build in the program's place. None if it has no sample."""
    if not program.source.language.sample:
        return None
    try:
        _compile(program.sample_in_its_place(), isolation)
    except (BuildError, _MachineFault, LauncherLost) as error:
        return str(error) or "the build was lost"
    return ""
