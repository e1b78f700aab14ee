"""Reads config.toml. `Config` and its tables, with the options that they inherit, are its keys.

They are plain dataclasses, so that a command with nothing to validate never imports pydantic.
"""

import re
import shlex
import stat
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, ClassVar, get_args, get_origin

from pipeline.files.bounds import load_toml
from pipeline.files.text import read_exact_text
from pipeline.model.errors import UserError, suggest
from pipeline.model.verdict import Verdict
from pipeline.settings.cflags import split_flags, with_search_folders
from pipeline.settings.request import (
    DEFAULT_OUT,
    FailOn,
    Flags,
    LimitOptions,
    MeasureName,
    ProblemOptions,
    SandboxMode,
    Settings,
)
from pipeline.settings.schema import Record, declarations, overlay
from pipeline.settings.units import Budget, Count, Duration, Positive, Share, Sizes, parse_positive

FILE_NAME = "config.toml"

_KEYS_OF_OTHER_TOOLS = {"jobs", "languages", "out", "sandbox", "scheduler"}
_OPTIONS = declarations(Settings) | declarations(ProblemOptions)


def _key_of(field_name: str) -> str:
    return _OPTIONS[field_name].key if field_name in _OPTIONS else field_name


def keys_of(table: Any) -> dict[str, Any]:
    """The keys of a table, each with its type."""
    return {_key_of(each.name): each.type for each in fields(table)}


class _Table:
    __pydantic_config__: ClassVar = {"extra": "forbid", "alias_generator": _key_of}


@dataclass(frozen=True)
class Suite(_Table):
    problems: tuple[str, ...] = ()
    solvers: tuple[str, ...] = ()
    cases: Count | None = None
    size: Sizes | None = None
    families: tuple[str, ...] = ()
    tests: str | None = None
    standard: bool = False
    time: Duration | None = None
    seed: int = 0
    fail_on: FailOn = "any"


@dataclass(frozen=True)
class SolverTable(_Table):
    path: str
    problem: str | None = None
    expect: tuple[Verdict, ...] | Verdict = ()
    size: Sizes | None = None
    cflags: str = ""


@dataclass(frozen=True)
class ProblemTable(_Table, ProblemOptions, LimitOptions):
    path: str | None = None


@dataclass(frozen=True)
class CompareTable(_Table):
    moves: Share | None = None
    score: Share | None = None
    cpu: Share | None = None
    memory: Share | None = None
    min_cpu: Budget | None = None
    gate: tuple[MeasureName, ...] = ()


@dataclass(frozen=True)
class Config(_Table, Settings):
    out: str | None = None
    shrink_time: Budget = 20.0
    python_path: tuple[str, ...] | str = ()
    suites: dict[str, Suite] = field(default_factory=dict)
    solvers: dict[str, SolverTable] = field(default_factory=dict)
    problems: dict[str, ProblemTable] = field(default_factory=dict)
    languages: dict[str, dict[str, Any]] = field(default_factory=dict)
    compare: CompareTable = CompareTable()

    # The defaults of the settings that always have a value.
    sandbox: SandboxMode = "auto"
    cflags: str = ""
    time_multiplier: Positive = 1.0


@dataclass(frozen=True)
class ConfigFile:
    """A configuration, and where it came from."""

    values: Config = field(default_factory=Config)
    path: Path = Path(FILE_NAME)
    text: str = ""
    home: Path = field(default_factory=Path)
    """Where results go and names count from: the working folder, or one above that has the file."""

    def settings(self, flags: Flags) -> Config:
        """The values in force: the flags that are set, and otherwise the file's."""
        return overlay(self._with_located_paths(self.values), flags)

    def problem_options(self, table: ProblemTable, flags: ProblemOptions) -> ProblemOptions:
        """The options in force: the flags that are set, and otherwise the table's."""
        return overlay(overlay(ProblemOptions(), self._with_located_paths(table)), flags)

    def out_folder(self) -> Path:
        return self.home / DEFAULT_OUT if self.values.out is None else self.locate(self.values.out)

    def locate(self, path: str) -> Path:
        """A path in the file, as seen from the working folder."""
        return self.path.parent / Path(path).expanduser()

    def locate_flags(self, cflags: str) -> str:
        """Build flags in the file, with their folders as seen from the working folder."""
        if self.path.parent == Path():
            return cflags
        flags = with_search_folders(split_flags(cflags), lambda each: [self._locate_file(each)])
        return shlex.join(flags)

    def python_path(self) -> tuple[str, ...]:
        """As absolute paths. One may be gone, and be listed for the sake of older revisions."""
        given = self.values.python_path
        folders = [self.locate(each) for each in ([given] if isinstance(given, str) else given)]
        if folders and not any(each.is_dir() for each in folders):
            raise self.error(["python_path"], f"python_path: there is no folder {folders[0]}")
        return tuple(str(each.absolute()) for each in folders)

    def error(self, keys: Sequence[str], cause: str) -> UserError:
        line = line_of(self.text, keys)
        where = f"{self.path}: line {line}" if line else str(self.path)
        return UserError(f"{where}: {cause}")

    def _with_located_paths(self, table: Record) -> Record:
        changes: dict[str, Any] = {}
        for name, declared in _OPTIONS.items():
            if declared.option.path and (value := getattr(table, name, None)):
                locate: Callable[[str], str] = {
                    "file": self._locate_file,
                    "command": self._locate_command,
                    "flags": self.locate_flags,
                }[declared.option.path]
                changes[name] = (
                    locate(value) if isinstance(value, str) else tuple(map(locate, value))
                )
        return replace(table, **changes)

    def _locate_file(self, path: str) -> str:
        return str(self.locate(path))

    def _locate_command(self, command: str) -> str:
        if self.path.parent == Path():
            return command
        if (whole := self.locate(command)).exists():  # A file's name may hold spaces.
            return str(whole)
        try:
            program, *arguments = shlex.split(command)
        except ValueError:
            return command  # The problem's loader says what is wrong with it.
        return shlex.join([self._locate_file(program), *arguments])


def load_config(path: Path | str | None, suites: bool = True) -> ConfigFile:
    """The given file, else the nearest config.toml if there is one.

    Without its `suites` it often has nothing to validate, so a command starts quicker.
    """
    home = config_folder() if path is None else Path()
    if path is None and not (home / FILE_NAME).exists():
        return ConfigFile()
    path = home / FILE_NAME if path is None else Path(path)
    file = ConfigFile(path=path, text=read_exact_text(path), home=home)
    try:
        tables = load_toml(path, file.text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: not valid TOML: {error}") from None
    if not suites:
        tables.pop("suites", None)
    values = _validate(tables, file) if tables else Config()
    for name, table in values.languages.items():
        if (key := "time_multiplier") in table:  # `load_languages` checks the other keys.
            try:
                table[key] = parse_positive(table[key])
            except ValueError as error:
                keys = ["languages", name, key]
                raise file.error(keys, f"{'.'.join(keys)}: {error}") from None
    return replace(file, values=values)


def config_folder() -> Path:
    """The nearest folder that has a configuration, going up; or else the working folder."""
    if Path(FILE_NAME).exists():
        return Path()
    with suppress(OSError):
        for levels, folder in enumerate(folders_of_the_project(Path.cwd())):
            if (folder / FILE_NAME).is_file() and _is_ours(folder / FILE_NAME):
                return Path(*[".."] * levels)
    return Path()


def folders_of_the_project(here: Path) -> Iterator[Path]:
    """From `here` up to the top of a git repository, or to below a shared folder such as /tmp."""
    yield here
    for below, folder in pairwise([here, *here.parents]):
        if (below / ".git").exists() or folder.stat().st_mode & stat.S_ISVTX:
            break
        yield folder


def _is_ours(path: Path) -> bool:
    """Other tools call their file config.toml too. Ours need not be valid, for that is reported."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    keys = {keys[0] for _, keys in _keys_by_line(text) if keys}
    known = keys_of(Config).keys()
    return bool(keys & (known - _KEYS_OF_OTHER_TOOLS)) or keys <= known


def default_config_path() -> Path:
    """The commented file that holds the built-in suites: in a wheel, or else in a checkout."""
    packed = Path(__file__).with_name(FILE_NAME)
    return packed if packed.exists() else packed.parents[2] / FILE_NAME


def all_suites(config: ConfigFile) -> dict[str, Suite]:
    return load_config(default_config_path()).values.suites | config.values.suites


def _validate(tables: Mapping[str, Any], file: ConfigFile) -> Config:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(Config).validate_python(tables)
    except ValidationError as failure:
        # A mistyped key also shows as a missing one, and says more.
        error = min(failure.errors(), key=lambda e: e["type"] != "unexpected_keyword_argument")
    keys, known = _walk(error["loc"])
    if error["type"] == "unexpected_keyword_argument":
        raise file.error(keys, f"unknown key '{keys[-1]}'; {suggest(keys[-1], known)}")
    cause = {
        "missing": "this key is required",
        "tuple_type": 'this must be a list, such as ["a", "b"]',
        "dataclass_type": "this must be a table",
    }.get(error["type"], error["msg"].removeprefix("Value error, "))
    raise file.error(keys, f"{'.'.join(keys)}: {cause}")


def _walk(location: Sequence[int | str]) -> tuple[list[str], list[str]]:
    """The keys in one of pydantic's locations, and those known in the last table on the way."""
    keys: list[str] = []
    known: list[str] = []
    kind: Any = Config
    for key in map(str, location):
        if is_dataclass(kind):
            known, kind = list(keys_of(kind)), keys_of(kind).get(key)
        elif get_origin(kind) is dict:
            kind = get_args(kind)[1]
        else:
            break
        keys.append(key)
    return keys, known


def line_of(text: str, keys: Sequence[str]) -> int | None:
    """The line that sets the longest leading part of these keys. tomllib does not keep lines."""
    best, best_length = None, 0
    for number, here in _keys_by_line(text):
        length = min(len(here), len(keys))
        if length > best_length and here[:length] == list(keys[:length]):
            best, best_length = number, length
    return best


def _keys_by_line(text: str) -> Iterator[tuple[int, list[str]]]:
    table: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[([^\]]+)\]", line):
            table = _split_key(header[1])
            yield number, table
        elif pair := re.match(r"""((?:"[^"]*"|'[^']*'|[^#="'])+)=""", line):
            yield number, table + _split_key(pair[1])


def _split_key(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(r"\"[^\"]*\"|'[^']*'|[\w-]+", dotted)]
