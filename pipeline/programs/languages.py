"""Languages as data: `languages.toml`, and the user's changes to it."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from pipeline.model.errors import UserError, suggest
from pipeline.model.facts import Start
from pipeline.programs.syntax import SYNTAXES

_PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")
_WORDS = ("python", "program", "entry", "binary", "main_class")
_LISTS = ("sources", "flags", "static")
MEMORY_WORDS = ("memory_mib", "heap_mib", "first_heap_mib", "stack_kib")
_PLACEHOLDERS = {
    "build": (*_WORDS, *_LISTS),
    "run": (*_WORDS, "tmp", *MEMORY_WORDS),
    "version": ("python",),
}
_KINDS = {
    int: "a whole number",
    str: "a string",
    tuple: 'a list of strings, such as ["one", "two"]',
}


class LanguageError(UserError):
    """A mistake in a `[languages.NAME]` table. `keys` lead to it in the configuration."""

    def __init__(self, cause: str, name: str, key: str = "") -> None:
        super().__init__(f"[languages.{name}]: {cause}")
        self.keys = "languages", name, key


@dataclass(frozen=True, slots=True)
class Language:
    """How to build and run one kind of program. The keys are explained in docs/configuration.md."""

    name: str
    suffixes: tuple[str, ...] = ()
    run: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    static: tuple[str, ...] = ()
    sanitize: tuple[str, ...] = ()
    version: tuple[str, ...] = ()
    env: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    syntax: str = ""
    out_of_memory: str = ""
    runtime_mib: int = 0
    sample: str = ""
    start: str = ""
    problem_start: str = ""

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Language:
        """The language that a checked TOML or JSON table describes."""
        keys: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in table.items()}
        return cls(**keys)

    @property
    def is_built_in(self) -> bool:
        """Whether the user has changed none of its keys."""
        return self == _built_in().get(self.name)

    def quickest_start(self, *, of_solver: bool) -> Start:
        return Start[((self.start if of_solver else self.problem_start) or "fresh").upper()]

    def table(self) -> dict[str, Any]:
        """The keys that are set."""
        return {key: value for key, value in asdict(self).items() if value}

    def hashed_table(self) -> dict[str, Any]:
        """What digests take of it: the user's changes count, and ours to languages.toml do not.

        Stores hold digests, so a key with its built-in value counts as it stands in
        first_release.json, which is never edited. A language added since counts by its name.
        """
        own, built_in = self.table(), _built_in().get(self.name)
        if built_in is None:
            return own
        if self.is_built_in and self.name == "pypy":
            # A package's Python gets it by being on this machine, as it gets a newer compiler.
            return _built_in()["python"].hashed_table()
        if self.name not in _first_release():
            return {"name": self.name} if self.is_built_in else own
        first = {"name": self.name, **_first_release()[self.name]}
        ours = built_in.table()
        keys = {
            key: first.get(key) if own.get(key) == ours.get(key) else own.get(key)
            for key in first | own
        }
        return {key: value for key, value in keys.items() if value}


@cache
def _built_in() -> Mapping[str, Language]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Language.from_table({"name": name, **table}) for name, table in tables.items()}


@cache
def _first_release() -> Any:
    return json.loads(Path(__file__).with_name("first_release.json").read_bytes())


def load_languages(overrides: Mapping[str, Mapping[str, Any]] = {}) -> dict[str, Language]:
    """The built-in languages. Each table of `overrides` adds one, or changes keys of one."""
    tables = {name: asdict(language) for name, language in _built_in().items()}
    for name, changes in overrides.items():
        for key, value in changes.items():
            if fault := _fault(key, value):
                raise LanguageError(fault, name, key)
        # Such a table was written to add the language, perhaps before it was built in.
        whole = {"suffixes", "run"} <= changes.keys() and name not in _first_release()
        table = {**({} if whole else tables.get(name, {})), **changes}
        if not (table.get("run") and "suffixes" in table):
            hint = f"to change a built-in one, {suggest(name, tables)}"
            raise LanguageError(f"a new language needs 'suffixes' and 'run'; {hint}", name)
        if "build" in changes and "version" not in changes:
            table.pop("version", None)  # It would name the compiler that was replaced.
        # A suffix belongs to the last language that claims it.
        for other in tables.values():
            claimed = changes.get("suffixes", ())
            other["suffixes"] = [suffix for suffix in other["suffixes"] if suffix not in claimed]
        tables[name] = table
    return {name: Language.from_table({"name": name, **table}) for name, table in tables.items()}


def language_of(path: PurePath, languages: Mapping[str, Language]) -> Language | None:
    """The language with this file's suffix. Letter case counts only where it must, as in `.C`."""
    for suffix in (path.suffix, path.suffix.lower()):
        for language in languages.values():
            if suffix in language.suffixes:
                return language
    return None


def fill(
    command: Sequence[str], words: Mapping[str, str], lists: Mapping[str, Sequence[str]] = {}
) -> list[str]:
    """A command with its placeholders filled. Those of `lists` give any number of arguments."""
    filled: list[str] = []
    for argument in command:
        whole = _PLACEHOLDER.fullmatch(argument)
        if whole and whole[1] in lists:
            filled += lists[whole[1]]
        else:
            filled.append(_PLACEHOLDER.sub(lambda found: words.get(found[1], found[0]), argument))
    return filled


def _fault(key: str, value: Any) -> str | None:
    from pydantic import NonNegativeInt, TypeAdapter, ValidationError

    kinds = {field.name: type(field.default) for field in fields(Language)[1:]}
    if key not in kinds:
        return f"unknown key '{key}'; {suggest(key, kinds)}"
    schema: Any = {int: NonNegativeInt, str: str, tuple: tuple[str, ...]}[kinds[key]]
    try:
        TypeAdapter(schema).validate_python(value, strict=kinds[key] is not tuple)
    except ValidationError:
        return f"'{key}' must be {_KINDS[kinds[key]]}"
    texts = value if kinds[key] is tuple else [str(value)]
    return next(filter(None, (_text_fault(key, text) for text in texts)), None)


def _text_fault(key: str, item: str) -> str | None:
    if key == "syntax" and item and item not in SYNTAXES:
        return f"unknown syntax '{item}'; {suggest(item, SYNTAXES)}"
    starts = [each.name.lower() for each in Start]
    if key in ("start", "problem_start") and item not in starts:
        return f"unknown start mode '{item}'; {suggest(item, starts)}"
    if key == "out_of_memory":
        try:
            re.compile(item.encode())
        except (re.error, OverflowError, RecursionError) as error:
            return f"'{key}' is not a regular expression: {error}"
    if key == "suffixes" and not item.startswith("."):
        return f"a suffix begins with a dot: write '.{item}'"
    if key == "env" and not re.match(r"\w+=", item):
        return f"'{item}' in 'env' must read NAME=VALUE"
    for name in _PLACEHOLDER.findall(item) if key in _PLACEHOLDERS else ():
        if name not in _PLACEHOLDERS[key]:
            return f"'{key}' has no placeholder {{{name}}}; {suggest(name, _PLACEHOLDERS[key])}"
        if name in _LISTS and item != f"{{{name}}}":
            return f"{{{name}}} in '{key}' must be an argument of its own"
    return None
