"""Languages as data: `languages.toml`, and the user's changes to it."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from pipeline.model.errors import UserError, suggest
from pipeline.model.facts import Start


class LanguageError(UserError):
    """A mistake in a `[languages.NAME]` table. `keys` lead to it in the configuration."""

    def __init__(self, cause: str, name: str, key: str = "") -> None:
        super().__init__(f"[languages.{name}]: {cause}")
        self.keys = "languages", name, key


@dataclass(frozen=True, slots=True)
class Language:
    """How to build and run one kind of program. The manual's reference explains the keys."""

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
    overridden: tuple[str, ...] = ()
    """The keys of a built-in language to which the user has given other values."""
    python_path: tuple[str, ...] = field(default=(), compare=False)
    """Where its programs' libraries are read from. A program holds them, so it is never stored."""

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> Language:
        """The language that a checked TOML or JSON table describes."""
        return cls(**_with_tuples(table))

    @property
    def is_built_in(self) -> bool:
        """Whether the user has changed none of its keys."""
        return self == _built_in().get(self.name)

    def quickest_start(self, *, of_solver: bool) -> Start:
        return Start[((self.start if of_solver else self.problem_start) or "fresh").upper()]

    def table(self) -> dict[str, Any]:
        """The keys that are set."""
        return {key: value for key, value in asdict(self).items() if value and key != "python_path"}

    @property
    def identity(self) -> dict[str, Any]:
        """What a program's digest takes of it: the user's changes, but not ours to the table."""
        if self.name not in _built_in():
            return self.table()
        return {key: getattr(self, key) for key in ("name", *self.overridden)}


def _with_tuples(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in table.items()}


@cache
def _built_in() -> Mapping[str, Language]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Language.from_table({"name": name, **table}) for name, table in tables.items()}


def load_languages(overrides: Mapping[str, Mapping[str, Any]] = {}) -> dict[str, Language]:
    """The built-in languages. Each table of `overrides` adds one, or changes keys of one."""
    languages = dict(_built_in())
    for name, table in overrides.items():
        # Here, so that only those who have such a table wait for pydantic.
        from pipeline.programs.language_table import first_fault

        if fault := first_fault(table):
            raise LanguageError(fault.cause, name, fault.key)
        changes = _with_tuples(table)
        ours = _built_in().get(name)
        overridden = tuple(k for k, value in changes.items() if ours and value != getattr(ours, k))
        if "build" in changes:
            changes.setdefault("version", ())  # It would name the compiler that was replaced.
        language = replace(languages.get(name, Language(name)), **changes, overridden=overridden)
        if not language.run or not (name in languages or "suffixes" in changes):
            hint = f"to change a built-in one, {suggest(name, languages)}"
            raise LanguageError(f"a new language needs 'suffixes' and 'run'; {hint}", name)
        # A suffix belongs to the last language that claims it.
        for other in list(languages.values()):
            kept = (each for each in other.suffixes if each not in changes.get("suffixes", ()))
            languages[other.name] = replace(other, suffixes=tuple(kept))
        languages[name] = language
    return languages


def language_of(path: PurePath, languages: Mapping[str, Language]) -> Language | None:
    """The language with this file's suffix. Letter case counts only where it must, as in `.C`."""
    for suffix in (path.suffix, path.suffix.lower()):
        for language in languages.values():
            if suffix in language.suffixes:
                return language
    return None
