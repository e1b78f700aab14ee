"""A source made concrete for this machine: its files on disk, its tools and its commands."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pipeline.execution.building.advice import with_advice
from pipeline.execution.launching.client import Command, reservable_mib, seen_as, stack_bytes
from pipeline.execution.launching.sandbox import OUR_PACKAGES, Isolation
from pipeline.execution.toolchain import (
    PYTHON,
    MissingLanguage,
    Tool,
    environment,
    interpreter_of,
    tool_names,
)
from pipeline.files.cache import entry_in
from pipeline.model.facts import Execution, Limits, Start, Stop
from pipeline.programs import java
from pipeline.programs.encoding import STRICT_SYNTAXES, as_compiled
from pipeline.programs.placeholders import MEMORY_WORDS, fill
from pipeline.programs.source import HEADER_COPIES, Source, needed_by, one_file
from pipeline.programs.syntax import imported_modules, syntax_of

_LAYOUT = 7
"""Part of every key: raise it when reuse.c changes, or a source would be built differently."""

BINARY = "program.bin"
_LARGEST_RUNTIME_STACK_KIB = 1 << 20  # The JVM accepts no more.
_LAZY_NUMPY_MODULES = ("fft", "polynomial", "random")


class LocalProgram:
    """Raises MissingLanguage if this machine lacks one of its tools, or cannot read its code."""

    def __init__(
        self, source: Source, isolation: Isolation, cache: Path, find_tool: Callable[[str], Tool]
    ) -> None:
        self.source = source
        self.cache = cache
        self._find_tool = find_tool
        self._isolation = isolation
        self.confined = isolation.confined
        language = source.language
        if not all(data.isascii() for data in source.files.values()):
            from pipeline.programs.legacy_text import unreadable_code

            if fault := unreadable_code(source):
                raise MissingLanguage(fault)
        self._renamed = _java_names(source) if language.syntax == "java" else {}
        self._tools = [find_tool(name) for name in tool_names(language)]
        self.home = entry_in(
            cache,
            "builds",
            layout=_LAYOUT,
            source=(replace(source, env=()) if source.env else source).exact_digest,
            # A confined build has seen less of the machine, and knows its folder by another path.
            confined=isolation.confined,
            tools=[tool.identity for tool in self._tools],
        )
        self.folder = self.home / "program"
        self._inside = seen_as(self.folder, isolation)
        self._out_of_memory = re.compile(language.out_of_memory.encode() or rb"(?!)", re.MULTILINE)

    @property
    def reuse_mark(self) -> Path:
        """This file exists if reuse.c was linked in."""
        return self.home / "reusable"

    def sample_in_its_place(self) -> LocalProgram:
        """The language's sample, to be built in this program's folder."""
        sample = self.part(one_file(self.source.language, self.source.language.sample))
        sample.home, sample.folder, sample._inside = self.home, self.folder, self._inside
        return sample

    def part(self, source: Source) -> LocalProgram:
        """Something that its build shares with others, such as a precompiled header."""
        return LocalProgram(source, self._isolation, self.cache, self._find_tool)

    def possible_start(self, wanted: Start) -> Start:
        """The quickest start, up to `wanted`, that it can be given."""
        run = self.source.language.run
        if run[0] == "{python}" and _runs_a_script(run):
            return wanted
        can_reuse = self.is_on_pypy or (run == ("{binary}",) and self.reuse_mark.exists())
        return wanted if wanted is Start.REUSED and can_reuse else Start.FRESH

    @property
    def is_on_pypy(self) -> bool:
        run = self.source.language.run
        return posixpath.basename(run[0]).startswith("pypy3") and _runs_a_script(run)

    def files(self) -> dict[str, bytes]:
        """What goes into the folder before the build."""
        files = dict(self.source.files)
        for old, new in self._renamed.items():
            files[new] = files.pop(old)
        if (syntax := self.source.language.syntax) in STRICT_SYNTAXES:
            for name in {self._entry(), *filter(syntax_of(syntax).owns, files)}:
                files[name] = as_compiled(syntax, files[name])
        if syntax == "python":
            # Without this file a folder loses to any installed package of its name, such as ours.
            for name in self.source.files:
                for folder in PurePosixPath(name).parents:
                    if folder.name in OUR_PACKAGES and f"{folder}.py" not in files:
                        files.setdefault(f"{folder}/__init__.py", b"")
        return files

    def build_command(self, *, static: bool) -> Command:
        source, language = self.source, self.source.language
        lists = {
            "sources": [_as_argument(self._renamed.get(name, name)) for name in self._units()],
            "flags": source.flags,
            "static": language.static if static else (),
        }
        words = self._words() | {"entry": _as_argument(self._entry())}
        return replace(self._command(fill(language.build, words, lists)), builds=True)

    def run_command(self, limits: Limits, start: Start = Start.FRESH) -> Command:
        language, memory_mib = self.source.language, reservable_mib(limits)
        # A runtime must notice its stack's end before the kernel does.
        stack_kib = min(stack_bytes(limits) // 1024 * 7 // 8, _LARGEST_RUNTIME_STACK_KIB)
        heap_mib = max(memory_mib - language.runtime_mib, memory_mib // 2, 8)
        sizes = {
            "memory_mib": str(memory_mib),
            "heap_mib": str(heap_mib),
            "first_heap_mib": str(max(heap_mib // 4, 8)),
            "stack_kib": str(stack_kib),
        }
        command = self._command(fill(language.run, self._words() | sizes), sizes)
        if settings := dict(each.split("=", 1) for each in self.source.env):
            command = replace(command, env={**command.env, **settings})
        if self.is_on_pypy:
            return replace(command, pypy_imports=self._imports())
        forks = self.possible_start(min(start, Start.FORKED))
        return replace(command, preload=self._imports()) if forks else command

    def interpret(self, execution: Execution) -> Execution:
        """Gives files their user's names, and tells a runtime that ran out of memory."""
        stop = execution.stop
        if execution.status and not stop and self._out_of_memory.search(execution.stderr):
            stop = Stop.MEMORY
        stderr = self.with_own_names(execution.stderr)
        stderr = with_advice(stderr) if execution.status else stderr
        return replace(execution, stop=stop, stderr=stderr)

    def with_own_names(self, text: bytes) -> bytes:
        text = re.sub(rb"(?:file://|(?<![\w./-]))%s/" % _pattern(self._inside), b"", text)
        for old, new in self._renamed.items():
            if old != new:
                staged = rb"(?:%s|\b%s)(?=:\d)" % (_pattern(new), _pattern(posixpath.basename(new)))
                text = re.sub(staged, os.fsencode(old).replace(b"\\", rb"\\"), text)
        return _with_real_paths(text, paths) if (paths := self.source.names_in_messages) else text

    def _entry(self) -> str:
        return self._renamed.get(self.source.entry, self.source.entry)

    def _words(self) -> dict[str, str]:
        source = self.source
        is_java = source.language.syntax == "java"
        main_class = java.outline(source.files[source.entry]).main_class if is_java else None
        return {
            "python": PYTHON,
            "program": self._inside,
            "entry": f"{self._inside}/{self._entry()}",
            "binary": f"{self._inside}/{BINARY}",
            "main_class": main_class or PurePosixPath(self._entry()).stem,
        }

    def _units(self) -> list[str]:
        """The files to name to the compiler: not those that another one includes."""
        source, language = self.source, self.source.language
        included = needed_by("c", source.files, source.entry) if language.syntax == "c" else ()
        others = [name for name in source.files if name != source.entry and name not in included]
        others = [name for name in others if not name.startswith(HEADER_COPIES)]
        return [source.entry, *sorted(name for name in others if name.endswith(language.suffixes))]

    def _command(self, argv: Sequence[str], sizes: Mapping[str, str] = {}) -> Command:
        language = self.source.language
        # A build has no sizes, and so none of the variables that hold one.
        env = [
            s for s in fill(language.env, sizes) if not any(f"{{{w}}}" in s for w in MEMORY_WORDS)
        ]
        tools = list(self._tools)
        if argv[0].startswith(f"{self._inside}/"):
            argv = [*self._interpreter(argv[0].removeprefix(f"{self._inside}/")), *argv]
        if not argv[0].startswith(f"{self._inside}/"):
            tools.append(self._find_tool(argv[0]))
            argv = [tools[-1].path, *argv[1:]]
        # The launcher needs our Python, and a script that calls `python3` should get it too.
        tools.insert(0 if not self._tools else len(tools), self._find_tool(PYTHON))
        shown = [need for tool in tools for need in tool.needs]
        shown += [Path(os.path.abspath(os.path.expanduser(path))) for path in language.paths]
        return Command(
            argv, environment(replace(language, env=tuple(env)), tools), self.folder, shown
        )

    def _interpreter(self, name: str) -> list[str]:
        try:
            with (self.folder / name).open("rb") as file:
                return interpreter_of(file.read(256))
        except OSError:
            return []

    def _imports(self) -> list[str]:
        scripts = [
            data
            for name, data in self.source.files.items()
            if name == self.source.entry or name.endswith(".py")
        ]
        names = [name for data in scripts for name in imported_modules(data) if name[0] != "."]
        if "numpy" in names:
            text = b"".join(scripts)
            names += [
                f"numpy.{lazy}" for lazy in _LAZY_NUMPY_MODULES if f".{lazy}".encode() in text
            ]
        return list(dict.fromkeys(names))


def _runs_a_script(run: Sequence[str]) -> bool:
    return run[-1] == "{entry}" and not {"-c", "-m"} & set(run)


def _pattern(path: str) -> bytes:
    return re.escape(os.fsencode(path))


def _with_real_paths(text: bytes, paths: Mapping[str, str]) -> bytes:
    """A file is named before a colon, or in a traceback's quotes, perhaps by way of `..`."""

    def real(found: re.Match[bytes]) -> bytes:
        name = os.fsdecode(found[0])
        return os.fsencode(paths.get(posixpath.normpath(name), name))

    letter = rb"[\w./+\x80-\xff-]"
    odd = [_pattern(name) for name in paths if not re.fullmatch(letter + b"+", os.fsencode(name))]
    any_name = b"|".join([*odd, letter + b"++"])
    return re.sub(rb'(?<!%s)(?:%s)(?=:|", line )' % (letter, any_name), real, text)


def _as_argument(name: str) -> str:
    """A compiler would read `-a.c` as an option, and `@a.c` as a file of options."""
    return f"./{name}" if name.startswith(("-", "@")) else name


def _java_names(source: Source) -> dict[str, str]:
    """`javac` wants each file named after its public class."""
    names: dict[str, str] = {}
    for name, data in source.files.items():
        if name == source.entry or name.endswith(".java"):
            path = PurePosixPath(name)
            wanted = str(path.with_name(f"{java.outline(data).public_type or path.stem}.java"))
            names[name] = name if wanted in source.files or wanted in names.values() else wanted
    return names
