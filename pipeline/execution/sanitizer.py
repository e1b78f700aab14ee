"""Runs a C or C++ program under AddressSanitizer and UBSan, to find the line at fault."""

import posixpath
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from pathlib import Path

from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.files.text import line_at
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Limits
from pipeline.model.invocation import Invocation
from pipeline.programs.source import Source

# A leak is no fault in a solver, and a failed allocation must behave as it does without them.
# The library's assertions abort, and only a handled abort says where.
_OPTIONS = (
    "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:handle_abort=1",
    "UBSAN_OPTIONS=print_stacktrace=1",
)
_FINDING = re.compile(
    r"^.*: runtime error: (.+)|ERROR: AddressSanitizer: (?:attempting )?([\w-]+)", re.M
)
_PLACE = re.compile(r"^(.+?):(\d{1,9}):\d++: runtime error|^ ++#\d++ 0x\w++ in .+:\d{1,9}$", re.M)
_NUMBERED = re.compile(r"(.*?):(\d{1,9})(?::\d{1,9})?")
_ASSERTION = re.compile(
    r"^/(?>.*?/c\+\+/)(?>.*?: (?=Assertion '))(Assertion '.*' failed)"
    r"|^Error: ((?s:.{1,1000}?))\.?\n\n",
    re.M,
)
_OF_RESOURCES = ("stack-overflow", "out-of-memory", "allocator", "requested", "failed", "hard")
"""How findings begin that the sanitizers' own need for stack and memory can explain."""
_GO_ON = "-fsanitize-recover=undefined,float-cast-overflow"
"""Or one harmless overflow would hide all that follows."""
_OWN_ALLOCATOR = re.compile(rb"\boperator\s++(?:new|delete)\b")


class Checks(Enum):
    """What is added to the flags of the language."""

    PLAIN = ()
    QUICK = (_GO_ON, "-O1", "-D_GLIBCXX_ASSERTIONS")
    THOROUGH = (_GO_ON, "-D_GLIBCXX_DEBUG")
    """Checks iterators and orderings too, which makes a binary search take linear time."""


@dataclass(frozen=True, slots=True)
class SanitizerFault:
    what: str
    place: str = ""
    """As "sol.cpp:12"."""
    code: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.what}\n    {self.code}" if self.place else self.what

    @property
    def key(self) -> str:
        """The same for one fault on any input, and after edits above its line."""
        kind = re.sub(r"0x\w+|-?[\d.]+(?:e[+-]\d+)?|^-?(?:nan|inf) |:.*", "", self.what)
        return f"{' '.join(kind.split()[:3])}: {self.code}"


class SanitizerBuilds:
    """Builds in the background, one at a time, so that no ordinary case waits for a compiler."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._ended: set[str] = set()
        self._thread: threading.Thread | None = None

    def begin(self, source: Source, checks: Checks) -> bool:
        """False if it has ended, or if a build is under way."""
        build = checked(source, checks)
        if build.digest in self._ended or (self._thread and self._thread.is_alive()):
            return False
        self._thread = threading.Thread(target=self._build, args=[build], daemon=True)
        self._thread.start()
        return True

    def has_ended(self, source: Source, checks: Checks) -> bool:
        """Starts the build if it can. One that has ended may have failed."""
        if self.begin(source, checks) and self._thread:
            self._thread.join(0.05)  # It may be in the cache.
        return checked(source, checks).digest in self._ended

    def _build(self, build: Source) -> None:
        with suppress(BuildError, MissingLanguage, JudgeError), self._machine.another() as machine:
            machine.build(build)
        self._ended.add(build.digest)


def find_faults(
    machine: Machine,
    source: Source,
    checks: Checks,
    stdin: bytes,
    invocation: Invocation,
    limits: Limits,
    slowdown: float,
) -> list[SanitizerFault] | None:
    """None if this language or machine has no sanitizers."""
    if not source.language.sanitize:
        return None
    roomy = replace(
        limits,
        cpu_s=limits.cpu_s * slowdown + 1,
        wall_s=limits.wall_s * slowdown + 1,
        memory_mib=limits.memory_mib * 3 + 512,
    )
    try:
        args, files = invocation
        stderr = machine.run(
            checked(source, checks), stdin, roomy, args=args, files=dict(files)
        ).stderr
    except (BuildError, MissingLanguage, JudgeError):
        return None
    report = stderr.decode(errors="replace")
    if "Shadow memory range" in report or "ReserveShadowMemoryRange" in report:
        return None
    findings, faults = list(_FINDING.finditer(report)), []
    for finding, following in zip(findings, [*findings[1:], None], strict=False):
        what = finding[1] or finding[2]
        if what == "ABRT":
            if not (said := _ASSERTION.search(report)):
                continue  # The program's own assert, or an exception.
            what = " ".join((said[1] or said[2]).split())
        if checks is Checks.PLAIN or finding[1] or not what.startswith(_OF_RESOURCES):
            end = following.start() if following else None
            faults.append(_located(what, report[finding.start() : end], source))
    return faults


@lru_cache(maxsize=64)
def checked(source: Source, checks: Checks) -> Source:
    language = source.language
    build = replace(
        source,
        language=replace(language, static=(), env=(*_OPTIONS, *language.env)),
        flags=(*source.flags, *language.sanitize, *checks.value),
    )
    allocates = ".cpp" in language.suffixes and any(
        map(_OWN_ALLOCATOR.search, source.files.values())
    )
    return _for_own_allocator(build) if allocates else build


def _for_own_allocator(build: Source) -> Source:
    """A vector cannot mark its spare room in a pool whose blocks are not aligned."""
    operators = Path(__file__).with_name("allocation.cpp").read_bytes()
    return replace(
        build,
        files={**build.files, "hardcase_allocation.cpp": operators},
        flags=(*build.flags, "-U_GLIBCXX_SANITIZE_VECTOR"),
    )


def _located(what: str, report: str, source: Source) -> SanitizerFault:
    for place in _PLACE.finditer(report):
        # A frame reads "function path", and either may hold spaces.
        frame = None if place[1] else _NUMBERED.fullmatch(place[0].partition(" in ")[2])
        where, number = (frame or place)[1].replace(" ./", " "), int((frame or place)[2])
        spellings = f" {where}", f" {posixpath.normpath(where)}"
        for file, data in source.files.items():
            name = source.names_in_messages.get(file, file)
            if number and any(each.endswith(f" {name}") for each in spellings):
                return SanitizerFault(what, f"{name}:{number}", line_at(data, number).strip())
    return SanitizerFault(what)
