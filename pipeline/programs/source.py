"""A program as content: its language and files. Where they came from is no part of it."""

from __future__ import annotations

import json
import os
import posixpath
import stat
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from pipeline.files.bounds import check_depth
from pipeline.files.names import NOT_IN_PROGRAMS, TEST_SUFFIXES, is_hidden
from pipeline.files.readers import Budget, Disk, Entry, Reader
from pipeline.files.text import MAX_FILE_MIB, WIDE_TEXT, clean, decode, is_wide_text
from pipeline.model.errors import UserError
from pipeline.model.identity import digest_of
from pipeline.programs.languages import Language, language_of
from pipeline.programs.syntax import imported_modules, is_source, syntax_of

_FORMAT = 1
ELF = b"\x7fELF"
HEADER_COPIES = "_include"
"""With a number, the folder of a source that holds its headers from one `-I` folder."""
MAIN_STEMS = ("__main__", "main", "index", "solution", "sol", "solve", "run", "solver")
"""What a main file may be called, the surest first."""


class NotAProgram(UserError):
    """No language fits, or a folder has no main file."""


@dataclass(frozen=True)
class Source:
    """`files` have relative POSIX paths, and `entry` is the main one. `flags` go to the build."""

    language: Language
    files: Mapping[str, bytes]
    entry: str
    flags: tuple[str, ...] = ()
    env: tuple[str, ...] = ()
    """NAME=VALUE, for its runs and not for its build."""
    standard: str = ""
    """The C++ standard of its package's judge, which is also the first of `flags`."""
    among_its_files: bool = False
    """Its files are in its working folder."""
    places: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The `real_path` of each file that has one. No digest depends on it."""

    def real_path(self, name: str) -> str:
        """Where the user has one of `files`, as seen from the folder in which the run began.

        A file with no known place, such as one from a zip, keeps its name.
        """
        return self.places.get(posixpath.normpath(name), name)

    @cached_property
    def names_in_messages(self) -> Mapping[str, str]:
        """The real paths of a program that spans several folders. Any other needs only its names.

        A crash in other languages is known by its file's name, so that must not vary.
        """
        spans = len(set(map(posixpath.dirname, self.places.values()))) > 1
        spans = spans or any(name.startswith(HEADER_COPIES) for name in self.places)
        return self.places if spans and self.language.syntax in ("c", "python") else {}

    def by_standard(self, standard: str) -> Source:
        """Any but C++ stays as it is, and so does C++ whose command the user has changed."""
        if self.language.name != "cpp" or not self.language.is_built_in or self.standard:
            return self
        return replace(self, standard=standard, flags=(f"-std={standard}", *self.flags))

    @property
    def python_files(self) -> dict[str, bytes]:
        files = self.files.items()
        return {name: data for name, data in files if name == self.entry or name.endswith(".py")}

    @property
    def code(self) -> list[str]:
        """The text of its main file and then of its other sources, without the comments."""
        syntax = syntax_of(self.language.syntax)
        names = dict.fromkeys([self.entry, *filter(syntax.owns, self.files)])
        texts = (self.files.get(name, b"") for name in names)
        return [syntax.without_comments(each) for each in texts if b"\0" not in each]

    @cached_property
    def digest(self) -> str:
        """Tells whether the user changed the program. It outlasts changes to languages.toml."""
        return digest_of(
            "source",
            language=self.language.identity,
            files=self.files,
            entry=self.entry,
            flags=self.flags,
            env=self.env,
            among_its_files=self.among_its_files,
        )

    @cached_property
    def exact_digest(self) -> str:
        """Covers the very commands that build and run it. For caches, never for a store."""
        return digest_of("exact source", packed=replace(self, places={}).to_bytes())

    def __hash__(self) -> int:
        return hash(self.digest)

    def to_bytes(self) -> bytes:
        """A line of JSON, then the files one after another."""
        names = sorted(self.files)
        head = {
            "format": _FORMAT,
            "language": self.language.table(),
            "entry": self.entry,
            "flags": self.flags,
            "env": self.env,
            "standard": self.standard,
            "among_its_files": self.among_its_files,
            "files": [(name, len(self.files[name])) for name in names],
            **({"places": self.places} if self.places else {}),
        }
        line = json.dumps(head, sort_keys=True).encode()
        return b"".join([line, b"\n", *(self.files[name] for name in names)])

    @classmethod
    def from_bytes(cls, data: bytes) -> Source:
        line, _, body = data.partition(b"\n")
        try:
            head = json.loads(line)
            files, end = {}, 0
            for name, size in head["files"]:
                files[name] = body[end : end + size]
                end += size
            if head["format"] == _FORMAT and end == len(body):
                language = Language.from_table(head["language"])
                flags, env = tuple(head["flags"]), tuple(head.get("env", ()))
                standard, among = head.get("standard", ""), head.get("among_its_files", False)
                places = head.get("places", {})
                return cls(language, files, head["entry"], flags, env, standard, among, places)
        except (ValueError, LookupError, TypeError, AttributeError):
            pass
        raise UserError("a stored program is damaged, or was saved by a newer hardcase")


def read_source(
    path: Path, languages: Mapping[str, Language], revision: str | None = None
) -> Source:
    """A file, or a folder that is one program, with the local sources that it needs."""
    tree, libraries = readers_for(path, revision)
    label = path if revision is None else f"{path}@{revision}"
    target = tree.resolve(str(path.absolute()))
    start = target.path if target else ""
    if target and (target.kind == stat.S_IFDIR or start.endswith((".rs", ".toml"))):
        from pipeline.programs.cargo import CARGO, cargo_build, in_its_edition

        if build := cargo_build(tree, target, str(label)):
            return Source(CARGO, build.files, build.entry, build.flags)
        languages = {**languages, "rust": in_its_edition(languages["rust"], tree, start)}
    if target and target.kind == stat.S_IFREG:
        folder = posixpath.dirname(start)
        # A link may be what gives a file its suffix.
        entry = path.name if language_of(path, languages) else posixpath.basename(start)
        files = {entry: tree.read(target)}
    elif target and (files := _read_folder(tree, start, str(label))):
        folder, entry = start, None
    elif revision is None and path.exists():
        raise NotAProgram(f"{label}: there is no program in it")
    else:
        raise UserError(f"{label}: no such file or folder")
    try:
        source = source_from_files(files, languages, entry=entry)
    except NotAProgram as error:
        raise NotAProgram(f"{label}: {error}") from None
    try:
        source = with_python_libraries(_with_imports(source, libraries, folder), libraries)
    except UserError as error:
        raise UserError(f"{label}: {error}") from None
    return _on_its_interpreter(source, languages)


def readers_for(path: Path, revision: str | None) -> tuple[Reader, Reader]:
    """What to read a program from, and what to read all that it includes or imports from."""
    if revision is None:
        return Disk(), Disk()
    from pipeline.files.revisions import WithUntracked, revision_holding

    tree = revision_holding(path, revision)
    return tree, WithUntracked(tree)


def with_python_libraries(source: Source, tree: Reader) -> Source:
    """With the modules that it imports from the user's libraries, if it is in Python."""
    language = source.language
    if language.syntax != "python":
        return source
    if not (language.python_path or language.overridden):
        names = (name for data in source.python_files.values() for name in imported_modules(data))
        if {name.partition(".")[0] for name in names} <= sys.stdlib_module_names:
            return source
    from pipeline.programs.modules import library_files

    main = source.real_path(source.entry)
    taken = library_files(language, source.python_files, source.entry, main, tree)
    files = {name: each.data for name, each in taken.items()} | dict(source.files)
    places = {name: place_of_file(each.path) for name, each in taken.items() if each.path}
    return replace(source, files=files, places=places | dict(source.places)) if taken else source


def source_from_files(
    files: Mapping[str, bytes],
    languages: Mapping[str, Language],
    *,
    language: str | None = None,
    entry: str | None = None,
) -> Source:
    """One program from files in memory. Works out the language and entry point if not given."""
    if language is not None and language not in languages:
        raise NotAProgram(f"no language is called '{language}'")
    files = {
        name: clean(data) if _is_text(name, data, languages) else data
        for name, data in _inside(files).items()
        if name == entry or not is_hidden(name, NOT_IN_PROGRAMS)
    }
    kinds = {name: _kind(name, data, languages) for name, data in files.items()}
    if language is not None:
        chosen = languages[language]
        fitting = [name for name in files if PurePosixPath(name).suffix in chosen.suffixes]
        fitting = fitting or [name for name, kind in kinds.items() if kind == chosen]
        kinds = dict.fromkeys([entry] if entry else fitting or files, chosen)
    known = {name: kind for name, kind in kinds.items() if kind}
    if entry is not None and entry not in files:
        raise NotAProgram(f"its main file {entry} is missing")
    if not known or (entry is not None and entry not in known):
        suffixes = " ".join(suffix for kind in languages.values() for suffix in kind.suffixes)
        raise NotAProgram(f"not an executable, a #! script or source with a suffix of: {suffixes}")
    entry = entry or _main_file(files, known)
    if known[entry].syntax and is_wide_text(files[entry]):
        raise NotAProgram(f"{entry} {WIDE_TEXT}")
    return _on_its_interpreter(Source(known[entry], files, entry), languages)


def place_of_file(path: str) -> str:
    """As `Source.places` has it."""
    return os.path.relpath(os.path.realpath(path))


def one_file(language: Language, code: str) -> Source:
    name = "main" + "".join(language.suffixes[:1])
    return Source(language, {name: code.encode()}, name)


def script_source(files: Mapping[str, bytes]) -> Source:
    """A program with a `run` script, or with a `build` script that makes one."""
    scripts = {name: files[name] for name in ("build", "run") if name in files}
    build = ("{program}/build",) if "build" in scripts else ()
    cleaned = {name: clean(data) for name, data in scripts.items() if not data.startswith(ELF)}
    language = Language("script", build=build, run=("{program}/run",))
    return Source(language, _inside(files) | cleaned, "run" if "run" in scripts else "build")


def needed_by(syntax: str, files: Mapping[str, bytes], entry: str | None = None) -> set[str]:
    """Those of the files that another of them includes or imports."""
    rules = syntax_of(syntax)
    return {
        path
        for name, data in files.items()
        if rules.owns(name) or (syntax == "c" and _is_header(name, data))
        for path in rules.wanted_paths(name, data, entry or name)
        if path != name and path in files
    }


def named_main(paths: Iterable[str], stems: Sequence[str] = MAIN_STEMS) -> list[str]:
    """The paths that have the first of the stems that any has."""
    own = {path: PurePosixPath(path).stem.lower() for path in paths}
    best = next((stem for stem in stems if stem in own.values()), None)
    return [path for path, stem in own.items() if stem == best]


def may_move_to_pypy(source: Source, languages: Mapping[str, Language]) -> bool:
    """Not if the user has chosen an interpreter, or has turned PyPy off."""
    is_ours = source.language.name == "python" and "run" not in source.language.overridden
    return is_ours and "{python}" not in languages["pypy"].run


def _on_its_interpreter(source: Source, languages: Mapping[str, Language]) -> Source:
    """Moves a program that needs PyPy to it, whether or not that is installed."""
    scripts = source.python_files if may_move_to_pypy(source, languages) else {}
    if not any(b"pypy" in data for data in scripts.values()):
        return source
    from pipeline.programs.live_imports import OF_PYPY, live_imports

    imports = live_imports(scripts, source.entry)
    needed = any(imports.get(name) for name in OF_PYPY)
    return replace(source, language=languages["pypy"]) if needed else source


def _is_header(path: str, data: bytes) -> bool:
    from pipeline.programs.headers import is_header  # Few programs have any other file.

    return is_header(path, data)


def _inside(files: Mapping[str, bytes]) -> dict[str, bytes]:
    for name in files:
        if name.startswith("/") or "\0" in name or ".." in name.split("/"):
            raise NotAProgram(f"the path {name!r} leads out of the program's folder")
    return {posixpath.normpath(name): data for name, data in files.items()}


def _is_text(name: str, data: bytes, languages: Mapping[str, Language]) -> bool:
    # A language of the user's own may be binary, as a .jar is.
    kind = _kind(name, data, languages)
    if kind is None:
        return is_source(name)
    return bool(kind.syntax) or (not data.startswith(ELF) and "\0" not in decode(data[:4096]))


def _kind(name: str, data: bytes, languages: Mapping[str, Language]) -> Language | None:
    by_suffix = language_of(PurePosixPath(name), languages)
    # Byte 16 of an ELF file tells an object file, which cannot be run.
    runnable = data[16:17] != b"\1" if data.startswith(ELF) else decode(data[:16]).startswith("#!")
    return by_suffix or (languages.get("executable") if runnable else None)


def _main_file(files: Mapping[str, bytes], kinds: Mapping[str, Language]) -> str:
    """Narrows the candidates by one sign after another, until one is left."""
    rules = {name: syntax_of(kind.syntax) for name, kind in kinds.items()}
    syntaxes = {kind.syntax for kind in kinds.values()} - {"java"}
    libraries = {name for syntax in syntaxes for name in needed_by(syntax, files)}
    mains = {name for name in kinds if kinds[name].syntax and rules[name].has_main(files[name])}

    def narrowed(names: list[str], sign: Callable[[str], bool]) -> list[str]:
        return [name for name in names if sign(name)] or names

    names = narrowed(sorted(kinds), lambda name: kinds[name].name != "executable")
    names = narrowed(names, lambda name: name in mains or not rules[name].needs_main)
    names = narrowed(names, lambda name: name not in libraries)
    names = named_main(names, MAIN_STEMS[:-1]) or names  # `solver` is often a library.
    names = narrowed(narrowed(names, mains.__contains__), lambda name: "/" not in name)
    names = narrowed(named_main(names) or names, lambda name: rules[name].starts(files[name]))
    if len(names) > 1:
        listed = ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")
        raise NotAProgram(f"cannot tell which file is the main one ({listed}); call it 'main'")
    return names[0]


def _read_folder(tree: Reader, folder: str, label: str) -> dict[str, bytes]:
    refusal = NotAProgram(f"{label}: larger than the limit of {MAX_FILE_MIB} MiB for a program")
    files, budget = {}, Budget(MAX_FILE_MIB << 20, refusal)

    def enter(entry: Entry) -> bool:
        check_depth(label, (below := entry.path[len(folder) :]).count("/"))
        return "/." not in below

    try:
        entries = list(tree.walk(folder, enter))
    except OSError:
        return {}
    for path in sorted(entry.path for entry in entries):
        name, found = posixpath.relpath(path, folder), tree.find(path)
        if not found or is_hidden(name, NOT_IN_PROGRAMS) or found.path.endswith(TEST_SUFFIXES):
            continue
        if found.path.startswith(f"{folder}/") or is_source(found.path):
            budget.spend(found.size)
            files[name] = tree.read(found)
    return files


def _with_imports(source: Source, tree: Reader, folder: str) -> Source:
    """Adds what the files need, and names all of them from the deepest folder that they share."""
    syntax, in_c = syntax_of(source.language.syntax), source.language.syntax == "c"
    entry = posixpath.join(folder, source.entry)
    files = {posixpath.join(folder, name): data for name, data in source.files.items()}
    unread = [path for path in files if path == entry or syntax.owns(path)]
    while unread:
        importer = unread.pop()
        for path in syntax.wanted_paths(importer, files[importer], entry):
            if path in files or not (in_c or syntax.owns(path)) or not (found := tree.find(path)):
                continue
            name = posixpath.relpath(found.path, folder).replace("../", "")
            if is_hidden(name, NOT_IN_PROGRAMS):
                continue
            if syntax.owns(found.path) or (in_c and _is_header(name, tree.read(found))):
                files[path] = clean(tree.read(found))
                unread.append(path)
    root = posixpath.commonpath([folder, *map(posixpath.dirname, files)])
    named = {posixpath.relpath(path, root): data for path, data in files.items()}
    places = {name: place_of_file(posixpath.join(root, name)) for name in named}
    return Source(source.language, named, posixpath.relpath(entry, root), places=places)
