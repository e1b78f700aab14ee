"""A package's programs as sources: with its constants filled in, and its included files added."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from pipeline.files.text import clean, read_file
from pipeline.layouts.icpc.layout import Layout
from pipeline.layouts.icpc.metadata import Metadata, Version
from pipeline.layouts.icpc.table import substitute
from pipeline.model.errors import UserError
from pipeline.model.facts import Limits
from pipeline.problems.program import ProblemProgram
from pipeline.problems.validators.ctd.source import CTD, ctd_source
from pipeline.programs.dialects import is_prolog, is_python_2
from pipeline.programs.languages import Language, language_of
from pipeline.programs.source import (
    MAIN_STEMS,
    NotAProgram,
    Source,
    named_main,
    read_source,
    script_source,
    source_from_files,
)
from pipeline.programs.syntax import syntax_of

_CODES = {
    "python": ("python3", "python3numpy"),
    "pypy": ("python3",),
    "delphi": ("pascal",),
    "c": ("c", "cgmp"),
    "cpp": ("cpp", "cppgmp"),
}
"""The format's codes for our languages, where they are not just our name."""
_NEED_LIBRARIES = ("cgmp", "cppgmp")
_LINKED = ("c", "go", "rust")
"""The syntaxes whose main file is whichever has `main`, whatever it is called."""
_ON_THE_JVM = ("java", "kotlin", "scala")
"""The languages whose entry point is a class."""
_HEADERS = (".h", ".hh", ".hpp")
_NOT_PROGRAMS = (*_HEADERS, ".md", ".txt", ".yaml", ".pyc", ".class", ".o")
_MACHINE_CODE = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_AMPLE = Limits(cpu_s=120, wall_s=300, memory_mib=4096, output_mib=256)


class Unsupported(UserError):
    """A program in a language that is not configured."""


@dataclass(frozen=True, slots=True)
class Programs:
    """Reads the programs of one package."""

    layout: Layout
    metadata: Metadata
    languages: Mapping[str, Language]

    def within(self, folder: Path) -> list[Path]:
        """Each file or folder here is one program, apart from headers, documents and builds."""
        paths = self.layout.children(folder)
        return [
            path
            for path in paths
            if not _is_left_by_a_build(path, paths)
            and (
                any(self.layout.files(path))
                if path.is_dir()
                else path.suffix not in _NOT_PROGRAMS and path.name.upper() != "README"
            )
        ]

    def judge(self, path: Path, role: str) -> ProblemProgram:
        """An output validator or a grader, which the problem cannot do without."""
        try:
            source = self._program_source(path, self.files_of(path))
        except (Unsupported, NotAProgram) as error:
            raise UserError(f"{path}: cannot run this {role}: {error}") from None
        title = f"the {role}" if path.name == "output_validator" else f"the {role} {path.name}"
        return ProblemProgram(title, source, self.metadata.validation)

    def input_validator(self, path: Path) -> ProblemProgram:
        """It finds its own data files around it. The format sets it no limits."""
        files = self.files_of(path)
        if not _has_scripts(path, files) and (script := self._ctd_script(files)):
            source = _as_built(ctd_source(Path(script), files[script]))
        else:
            source = self._program_source(path, files)
        data = {
            name: text
            for name, text in files.items()
            if name != source.entry
            and not (name.endswith(_HEADERS) or language_of(PurePosixPath(name), self.languages))
        }
        return ProblemProgram(f"the input validator {path.name}", source, _AMPLE, files=data)

    def generator(self, paths: Sequence[Path]) -> ProblemProgram:
        """One file or folder, or several of which the first is the entry point."""
        if len(paths) == 1:
            return self.input_validator(paths[0])  # The two are built and started alike.
        files = {name: data for path in paths for name, data in self.files_of(path).items()}
        entry = paths[0].name if paths[0].name in files else None
        source = _as_built(self._source(files, self._language(files), entry))
        return ProblemProgram("", source, files=files)

    def _program_source(self, path: Path, files: Mapping[str, bytes]) -> Source:
        if _has_scripts(path, files):
            return _as_built(script_source(files))
        language = self._language(files)
        if path.is_dir():
            return _as_built(self._source(files, language))
        source = read_source(path, self.languages)  # It may share a header with the others.
        return _as_built(replace(source, files=self._filled(source.files)))

    def _ctd_script(self, files: Mapping[str, bytes]) -> str | None:
        """The one Checktestdata script, unless a program that can run lies beside it."""
        scripts = [name for name in files if name.endswith(CTD.suffixes)]
        other = any(language_of(PurePosixPath(name), self.languages) for name in files)
        return scripts[0] if len(scripts) == 1 and not other else None

    def submission(self, path: Path, code: str = "", entry: str = "") -> Source:
        """One of submissions/, with the language and entry point that may be declared for it."""
        files = self.files_of(path)
        language = self._named(code) if code else self._language(files)
        main_class = entry if language.name in _ON_THE_JVM and entry not in files else ""
        entry = _file_of(main_class, files) if main_class else entry
        if fault := self._broken_rule(files, language, code):
            self.layout.note(path, f"is run, though {fault}")
        source = self._as_judged(files, language, entry or None, code)
        return (
            _started_at(main_class, source)
            if main_class and entry in ("", source.entry)
            else source
        )

    def outside_submission(self, given: Path | Source) -> Source:
        """A user's own program, with what it imports, as this package's judge would take it."""
        source = read_source(given, self.languages) if isinstance(given, Path) else given
        if fault := self._broken_rule(source.files, source.language, ""):
            raise NotAProgram(fault)
        judged = self._as_judged(source.files, source.language, source.entry, "")
        return replace(judged, places=source.places)

    def _broken_rule(self, files: Mapping[str, bytes], language: Language, code: str) -> str:
        codes = _codes(files, language, code)
        allowed, most_kib = self.metadata.languages, self.metadata.code_kib
        if allowed and not set(codes) & set(allowed):
            return f"it is in {codes[0]}, and the problem allows {', '.join(allowed)}"
        if most_kib and (size := sum(map(len, files.values()))) > most_kib * 1024:
            return f"its {size} bytes are over the code limit of {most_kib:g} KiB"
        return ""

    def _as_judged(
        self, files: Mapping[str, bytes], language: Language, entry: str | None, code: str
    ) -> Source:
        """With the included files. If any file may be data, the program runs in their folder."""
        source = _as_built(self._with_included(files, language, entry, code))
        code_files = (*_HEADERS, *language.suffixes)
        has_data = any(
            name != source.entry and not name.endswith(code_files) for name in source.files
        )
        return replace(source, among_its_files=has_data)

    def _with_included(
        self, files: Mapping[str, bytes], language: Language, entry: str | None, code: str
    ) -> Source:
        codes = _codes(files, language, code)
        top = self.layout.root / "include"
        own = [top / name for name in codes if (top / name).is_dir()]
        included: dict[str, bytes] = {}
        for folder in filter(Path.is_dir, [top / "default", *own[:1]]):
            included |= self.files_of(folder)
        if not included:
            return self._source(files, language, entry)
        beside = posixpath.dirname(entry or "")
        driver = _driver(included, language)
        merged = {**files, **{posixpath.join(beside, name): included[name] for name in included}}
        if driver:
            entry = posixpath.join(beside, driver)
        elif language.syntax in _LINKED:
            entry = None
        else:
            entry = entry or self._source(files, language).entry
        return self._source(merged, language, entry)

    def _source(
        self, files: Mapping[str, bytes], language: Language, entry: str | None = None
    ) -> Source:
        entry = entry or _driver(files, language, legacy=self.metadata.version is Version.LEGACY)
        return source_from_files(files, self.languages, language=language.name, entry=entry)

    def _language(self, files: Mapping[str, bytes]) -> Language:
        found = {
            name: language
            for name in files
            if (language := language_of(PurePosixPath(name), self.languages))
        }
        if any(name.endswith(".py") and is_python_2(files[name]) for name in found):
            return self._named("python2")
        if any(
            kind.name == "perl" and kind.is_built_in and is_prolog(files[name])
            for name, kind in found.items()
        ):
            return self._named("prolog")
        if len(kinds := set(found.values())) == 1:
            return kinds.pop()
        if found:
            return source_from_files(files, self.languages).language
        suffixes = sorted({PurePosixPath(name).suffix or name for name in files})
        raise Unsupported(f"no language is configured for {', '.join(suffixes)}")

    def _named(self, code: str) -> Language:
        ours = next((name for name, codes in _CODES.items() if code in codes), code)
        if code in self.languages or (ours in self.languages and code not in _NEED_LIBRARIES):
            return self.languages.get(code) or self.languages[ours]
        raise Unsupported(f"no language is configured for {code}")

    def files_of(self, path: Path) -> dict[str, bytes]:
        root, paths = (path, self.layout.files(path)) if path.is_dir() else (path.parent, [path])
        return self._filled({each.relative_to(root).as_posix(): read_file(each) for each in paths})

    def _filled(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        constants = self.metadata.constants
        return {name: _fill(data, constants) for name, data in files.items()}


def _has_scripts(path: Path, files: Mapping[str, bytes]) -> bool:
    return path.is_dir() and ("build" in files or "run" in files)


def _is_left_by_a_build(path: Path, beside: Sequence[Path]) -> bool:
    """As `sol`, `sol.exe`, `sol.dSYM` and `a.out` are beside `sol.cpp`."""
    if path.suffix not in ("", ".exe", ".out", ".bin", ".dSYM") or not any(
        other != path and path.stem in (other.stem, other.name, "a") for other in beside
    ):
        return False
    if path.is_dir():
        return path.suffix == ".dSYM"
    with path.open("rb") as file:
        return file.read(4).startswith(_MACHINE_CODE)


def _file_of(main_class: str, files: Mapping[str, bytes]) -> str:
    """The file that the class is named after, if any. Kotlin makes `EchoKt` of echo.kt."""
    wanted = main_class.rpartition(".")[2].lower()
    for name in files:
        path = PurePosixPath(name.lower())
        if path.suffix in (".java", ".kt", ".scala") and wanted in (path.stem, f"{path.stem}kt"):
            return name
    return ""


def _started_at(main_class: str, source: Source) -> Source:
    """A jar names no class of its own if several have a `main`."""
    run = source.language.run
    if run[-2:-1] != ("-jar",):
        return source
    language = replace(source.language, run=(*run[:-2], "-cp", run[-1], main_class))
    return replace(source, language=language)


def _as_built(source: Source) -> Source:
    """In problemtools' standard of C++: gnu++23, by the name that more compilers know."""
    return source.by_standard("gnu++2b")


def _codes(files: Mapping[str, bytes], language: Language, code: str) -> tuple[str, ...]:
    codes = (code,) if code else _CODES.get(language.name, (language.name,))
    is_bash = codes == ("executable",) and any(name.endswith(".sh") for name in files)
    return ("bash",) if is_bash else codes


def _driver(files: Mapping[str, bytes], language: Language, *, legacy: bool = False) -> str | None:
    """The file that the format makes the entry point by its name alone."""
    names = [name for name in files if "/" not in name and syntax_of(language.syntax).owns(name)]
    stems = MAIN_STEMS[:2]
    found = named_main(names, stems[::-1] if legacy else stems)
    return found[0] if found and language.syntax not in _LINKED else None


def _fill(data: bytes, constants: Mapping[str, str]) -> bytes:
    """Text in any encoding gets the constants, and a binary file stays as it is."""
    if not constants or b"\0" in (text := clean(data)):
        return data
    return filled if (filled := substitute(text, constants)) != text else data
