"""The counting build of a C or C++ program, and the lines that each of its branches runs."""

import logging
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.execution.building.program import BINARY
from pipeline.execution.machine import Machine, MissingLanguage
from pipeline.model.counts import Line
from pipeline.model.facts import Limits
from pipeline.programs.languages import Language
from pipeline.programs.source import Source

log = logging.getLogger(__name__)

_RUNTIME = "hardcase_counting.o"
_CALLBACK = "__sanitizer_cov_trace_pc"
_WRAPPED = ("memmove", "memcpy", "memset", "memcmp", "strlen")
# Optimisation would merge lines and turn branches into arithmetic.
# With DWARF 5, objdump 2.40 takes the first header for the main file.
_FLAGS = (
    *("-fsanitize-coverage=trace-pc", "-O0", "-gdwarf-4", "-g1", "-no-pie"),
    *(f"-fno-builtin-{name}" for name in _WRAPPED),
    *(f"-Wl,--wrap={name}" for name in _WRAPPED),
)
_LISTING_LIMITS = Limits(cpu_s=20, wall_s=40, memory_mib=2048, output_mib=256)
_FUNCTION = re.compile(r"^[0-9a-f]++ <", re.M)
_PLACE = re.compile(r"(.+):(\d++)(?: \(discriminator \d++\))?")
_JUMPS = ("jmp", "jmpq", "ret", "retq", "b", "br")
_NO_CODE = (b"", b"{", b"}", b"};")


def instrumented(machine: Machine, source: Source) -> Source:
    """Builds it, or raises `BuildError`."""
    language = source.language
    build = language.build[0], "-O2", "-fno-stack-protector", "-c", "-x", "c", "runtime.c"
    maker = Language(
        "counting", run=("{binary}",), build=build, env=language.env, paths=language.paths
    )
    code = Path(__file__).with_name("runtime.c").read_bytes()
    runtime = machine.built_file(Source(maker, {"runtime.c": code}, "runtime.c"), "runtime.o")
    counting = replace(
        source, files={**source.files, _RUNTIME: runtime}, flags=(*source.flags, *_FLAGS, _RUNTIME)
    )
    machine.build(counting)
    return counting


def lines_of(machine: Machine, build: Source, source: Source) -> dict[int, set[Line]]:
    """Empty where there is no objdump."""
    objdump = Source(Language("objdump", run=("objdump",)), {"none": b""}, "none")
    files = {BINARY: machine.built_file(build, BINARY)}

    def listing(*options: str) -> str:
        run = machine.run(objdump, b"", _LISTING_LIMITS, args=[*options, BINARY], files=files)
        return "" if run.status else run.stdout.decode(errors="replace")

    try:
        symbols = listing("--syms").splitlines()
    except MissingLanguage as error:
        log.info("the lines of %s are not known: %s", source.entry, error)
        return {}
    # The program's code ends where the runtime begins. The libraries would take seconds.
    end = next((each.split()[0] for each in symbols if each.endswith(f" {_CALLBACK}")), "0")
    code = listing("-d", "--line-numbers", "--no-show-raw-insn", f"--stop-address=0x{end}")
    own = _own_lines(source, machine.folder_as_seen(build))
    branches = defaultdict(set)
    for function in _FUNCTION.split(code):
        for branch, place in _places(function):
            if line := own.get(place):
                branches[branch].add(line)
    return dict(branches)


def _own_lines(source: Source, folder: str) -> dict[tuple[str, int], Line]:
    return {
        (posixpath.join(folder, name), number): Line(name, number)
        for name, data in source.files.items()
        for number, text in enumerate(data.splitlines(), 1)
        if text.strip() not in _NO_CODE
    }


def _places(function: str) -> Iterator[tuple[int, tuple[str, int]]]:
    """The branch, the file and the line of each instruction.

    A branch runs from its call of the runtime to the next call or jump. Code that has no call,
    such as a lone `break`, is given to the function's first branch, lest it be thought unreached.
    """
    first = branch = 0
    place, follows_call, strays = ("", 0), False, []
    for text in function.splitlines():
        if not text.startswith(" "):
            if found := _PLACE.fullmatch(text):
                place = posixpath.normpath(found[1]), int(found[2])
            continue
        address, *words = text.split()
        if follows_call:
            branch = int(address.rstrip(":"), 16)
            first = first or branch
        if follows_call := text.endswith(f"<{_CALLBACK}>"):
            continue
        if branch:
            yield branch, place
        else:
            strays.append(place)
        if any(word in _JUMPS for word in words[:2]):
            branch = 0
    yield from ((first, each) for each in strays if first)
