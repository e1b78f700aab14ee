"""Runs a C or C++ program under AddressSanitizer and UBSan, to find the line at fault."""

from __future__ import annotations

import posixpath
import re
from dataclasses import replace

from pipeline.execution.machine import BuildError, Machine, MissingLanguage
from pipeline.files.text import line_at
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Limits
from pipeline.programs.source import Source

# A leak is no fault in a solver, and a failed allocation must behave as it does without them.
_OPTIONS = (
    "ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1",
    "UBSAN_OPTIONS=print_stacktrace=1",
)
_FINDING = re.compile(
    r"^.*: runtime error: (.+)|ERROR: AddressSanitizer: (?:attempting )?([\w-]+)", re.M
)
_PLACE = re.compile(r"^(.+?):(\d{1,9}):\d++: runtime error|^ ++#\d++ 0x\w++ in .+:\d{1,9}$", re.M)
_NUMBERED = re.compile(r"(.*?):(\d{1,9})(?::\d{1,9})?")


def sanitize(
    machine: Machine, source: Source, stdin: bytes, limits: Limits, slowdown: float = 5
) -> str:
    """The first finding, as "sol.cpp:12: heap-buffer-overflow" above that source line.

    Empty if there is none, or if this language or machine has no sanitizers.
    """
    language = source.language
    if not language.sanitize:
        return ""
    checked = replace(
        source,
        language=replace(language, static=(), env=(*_OPTIONS, *language.env)),
        flags=(*source.flags, *language.sanitize),
    )
    roomy = replace(
        limits,
        cpu_s=limits.cpu_s * slowdown + 1,
        wall_s=limits.wall_s * slowdown + 1,
        memory_mib=limits.memory_mib * 3 + 512,
    )
    try:
        report = machine.run(checked, stdin, roomy).stderr.decode(errors="replace")
    except (BuildError, MissingLanguage, JudgeError):
        return ""
    if not (finding := _FINDING.search(report)):
        return ""
    fault = finding[1] or finding[2]
    for place in _PLACE.finditer(report, finding.start()):
        # A frame reads "function path", and either may hold spaces.
        frame = None if place[1] else _NUMBERED.fullmatch(place[0].partition(" in ")[2])
        where, number = (frame or place)[1].replace(" ./", " "), int((frame or place)[2])
        for name, data in source.files.items():
            if f" {posixpath.normpath(where)}".endswith(f" {name}") and number:
                return f"{name}:{number}: {fault}\n    {line_at(data, number).strip()}"
    return fault
