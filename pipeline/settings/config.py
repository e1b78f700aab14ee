"""Reads config.toml. `Config` and its tables are the list of keys.

They are plain dataclasses, so that a command with nothing to validate never imports pydantic.
"""

import re
import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, get_args, get_type_hints

from pipeline.files.bounds import load_toml
from pipeline.files.text import read_text
from pipeline.model.errors import UserError, suggest
from pipeline.model.verdict import Verdict
from pipeline.settings.units import (
    parse_budget,
    parse_count,
    parse_duration,
    parse_io_files,
    parse_positive,
    parse_share,
    parse_sizes,
)

FILE_NAME = "config.toml"


@dataclass(frozen=True)
class _ReadBy:
    """Has pydantic read a value with the parser that its flag uses."""

    parse: Callable[[Any], object]

    def __get_pydantic_core_schema__(self, *_: object) -> object:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(self.parse)


Duration = Annotated[float, _ReadBy(parse_duration)]
Budget = Annotated[float, _ReadBy(parse_budget)]
Positive = Annotated[float, _ReadBy(parse_positive)]
Count = Annotated[int, _ReadBy(parse_count)]
Share = Annotated[float, _ReadBy(parse_share)]
FileNames = Annotated[str, _ReadBy(parse_io_files)]
Sizes = Annotated[tuple[int, int], _ReadBy(parse_sizes)]


class _Table:
    __pydantic_config__: ClassVar = {"extra": "forbid", "allow_inf_nan": False}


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
    fail_on: Literal["any", "new"] = "any"


@dataclass(frozen=True)
class SolverTable(_Table):
    path: str
    problem: str | None = None
    expect: tuple[Verdict, ...] | Verdict = ()
    size: Sizes | None = None
    cflags: str = ""


@dataclass(frozen=True)
class ProblemTable(_Table):
    path: str | None = None
    time_limit: Duration | None = None
    memory_limit: Positive | None = None
    output_limit: Positive | None = None
    gen: str | None = None
    format: str | None = None
    ref: str | None = None
    checker: str | None = None
    validator: str | None = None
    interactor: str | None = None
    passes: Count | None = None
    convention: Literal["auto", "testlib", "icpc", "answer-first"] = "auto"
    float_tolerance: Positive | None = None
    ignore_case: bool = False
    compare: Literal["tokens", "lines", "exact"] | None = None
    io_files: FileNames | None = None
    max_size: Count | None = None
    allow_collisions: bool = False
    score: Literal["max", "min"] | None = None

    @property
    def switches(self) -> tuple[str, ...]:
        return ("allow_collisions",) * self.allow_collisions


@dataclass(frozen=True)
class CompareTable(_Table):
    moves: Share | None = None
    score: Share | None = None
    cpu: Share | None = None
    memory: Share | None = None
    min_cpu: Budget | None = None
    gate: tuple[Literal["moves", "score", "cpu", "memory"], ...] = ()


@dataclass(frozen=True)
class Config(_Table):
    out: str | None = None
    jobs: Count | None = None
    sandbox: Literal["auto", "on", "off"] = "auto"
    scheduler: str | None = None
    cflags: str = ""
    shrink_time: Budget = 20.0
    time_limit: Duration | None = None
    memory_limit: Positive | None = None
    output_limit: Positive | None = None
    time_multiplier: Positive = 1.0
    suites: dict[str, Suite] = field(default_factory=dict)
    solvers: dict[str, SolverTable] = field(default_factory=dict)
    problems: dict[str, ProblemTable] = field(default_factory=dict)
    languages: dict[str, dict[str, Any]] = field(default_factory=dict)
    compare: CompareTable = CompareTable()


@dataclass(frozen=True)
class ConfigFile:
    """A configuration, and where it came from."""

    values: Config = field(default_factory=Config)
    path: Path = Path(FILE_NAME)
    text: str = ""

    def locate(self, path: str) -> Path:
        """A path in the file, as seen from the working folder."""
        return self.path.parent / Path(path).expanduser()

    def error(self, keys: Sequence[str], cause: str) -> UserError:
        line = line_of(self.text, keys)
        where = f"{self.path}: line {line}" if line else str(self.path)
        return UserError(f"{where}: {cause}")


def load_config(path: Path | None, unused: Collection[str] = ()) -> ConfigFile:
    """The given file, else config.toml if there is one. The `unused` tables are not read."""
    if path is None and not Path(FILE_NAME).exists():
        return ConfigFile()
    path = path or Path(FILE_NAME)
    file = ConfigFile(path=path, text=read_text(path))
    try:
        tables = load_toml(path, file.text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}: not valid TOML: {error}") from None
    tables = {key: value for key, value in tables.items() if key not in unused}
    values = _validate(tables, file) if tables else Config()
    for name, table in values.languages.items():
        if (key := "time_multiplier") in table:  # `load_languages` checks the other keys.
            try:
                table[key] = parse_positive(table[key])
            except ValueError as error:
                keys = ["languages", name, key]
                raise file.error(keys, f"{'.'.join(keys)}: {error}") from None
    return replace(file, values=values)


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
            known = [entry.name for entry in fields(kind)]
            kind = get_type_hints(kind).get(key)
        elif getattr(kind, "__origin__", None) is dict:
            kind = get_args(kind)[1]
        else:
            break
        keys.append(key)
    return keys, known


def line_of(text: str, keys: Sequence[str]) -> int | None:
    """The line that sets the longest leading part of these keys. tomllib does not keep lines."""
    best, best_length = None, 0
    table: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[([^\]]+)\]", line):
            here = table = _split_key(header[1])
        elif pair := re.match(r"""((?:"[^"]*"|'[^']*'|[^#="'])+)=""", line):
            here = table + _split_key(pair[1])
        else:
            continue
        length = min(len(here), len(keys))
        if length > best_length and here[:length] == list(keys[:length]):
            best, best_length = number, length
    return best


def _split_key(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(r"\"[^\"]*\"|'[^']*'|[\w-]+", dotted)]
