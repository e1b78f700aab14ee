"""What many C and C++ builds share, and so is built once: the standard header, and reuse.c."""

import re
from pathlib import Path

from pipeline.programs.languages import Language
from pipeline.programs.source import Source

REUSE_OBJECT = "reuse.o"

_HEADER = "bits/stdc++.h"
_INCLUDES_IT = re.compile(rb'#[ \t]*+include[ \t]*+[<"]bits/stdc\+\+\.h')
_GNU = re.compile(r"(?:^|[/-])g(?:\+\+|cc)(?:-[\d.]++)?$")


def standard_header(source: Source) -> Source | None:
    """What to build so that g++ finds <bits/stdc++.h> compiled, if the source could use that.

    g++ itself passes over a header that does not fit, as after `#define _GLIBCXX_DEBUG`.
    """
    language = source.language
    if not (_is_gnu(language) and "{sources}" in language.build and "{binary}" in language.build):
        return None
    if any(name.endswith("stdc++.h") for name in source.files):
        return None
    if not _INCLUDES_IT.search(source.files[source.entry]):
        return None
    changes = {"{sources}": ("-c", "-x", "c++-header", "all.h"), "{binary}": (f"{_HEADER}.gch",)}
    build = tuple(new for word in language.build for new in changes.get(word, (word,)))
    # A second #include looks for the text beside the compiled header.
    files = {"all.h": f"#include <{_HEADER}>\n", _HEADER: f"#include_next <{_HEADER}>\n"}
    maker = Language("header", build=build, env=language.env, paths=language.paths)
    return Source(
        maker, {name: text.encode() for name, text in files.items()}, "all.h", source.flags
    )


def reuse_object(source: Source) -> Source | None:
    """What to build and link in, if the source's process may be reused."""
    language = source.language
    if (
        language.syntax != "c"
        or "-static" not in language.static
        or "{static}" not in language.build
    ):
        return None
    if "reused" not in (language.start, language.problem_start):
        return None
    plain = "-O2", "-fPIE", "-fno-builtin", "-fno-stack-protector", "-fcf-protection=none"
    build = language.build[0], *plain, "-c", "-x", "c", "reuse.c", "-o", REUSE_OBJECT
    maker = Language("reuse", build=build, env=language.env, paths=language.paths)
    return Source(maker, {"reuse.c": Path(__file__).with_name("reuse.c").read_bytes()}, "reuse.c")


def _is_gnu(language: Language) -> bool:
    return language.syntax == "c" and bool(language.build and _GNU.search(language.build[0]))
