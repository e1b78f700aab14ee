"""What a user may write in a `[languages.NAME]` table."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, StrictStr, ValidationError, ValidationInfo, field_validator

from pipeline.model.errors import suggest
from pipeline.model.facts import Start
from pipeline.programs.placeholders import MEMORY_WORDS, PLACEHOLDER
from pipeline.programs.syntax import SYNTAXES

_WORDS = ("python", "program", "entry", "binary", "main_class")
_LISTS = ("sources", "flags", "static")
_PLACEHOLDERS = {
    "build": (*_WORDS, *_LISTS),
    "run": (*_WORDS, "tmp", *MEMORY_WORDS),
    "version": ("python",),
}

Text = Annotated[StrictStr, Field(description="a string")]
Texts = Annotated[tuple[Text, ...], Field(description='a list of strings, such as ["one", "two"]')]


class LanguageTable(BaseModel, extra="forbid"):
    suffixes: Texts = ()
    run: Texts = ()
    build: Texts = ()
    static: Texts = ()
    sanitize: Texts = ()
    version: Texts = ()
    env: Texts = ()
    paths: Texts = ()
    syntax: Text = ""
    out_of_memory: Text = ""
    runtime_mib: int = Field(0, ge=0, strict=True, description="a whole number")
    sample: Text = ""
    start: Text = ""
    problem_start: Text = ""

    @field_validator("suffixes")
    @classmethod
    def _suffixes(cls, suffixes: Texts) -> Texts:
        for suffix in suffixes:
            if not suffix.startswith("."):
                raise ValueError(f"a suffix begins with a dot: write '.{suffix}'")
        return suffixes

    @field_validator(*_PLACEHOLDERS)
    @classmethod
    def _command(cls, command: Texts, info: ValidationInfo) -> Texts:
        key = str(info.field_name)
        for argument in command:
            for name in PLACEHOLDER.findall(argument):
                if name not in _PLACEHOLDERS[key]:
                    hint = suggest(name, _PLACEHOLDERS[key])
                    raise ValueError(f"'{key}' has no placeholder {{{name}}}; {hint}")
                if name in _LISTS and argument != f"{{{name}}}":
                    raise ValueError(f"{{{name}}} in '{key}' must be an argument of its own")
        return command

    @field_validator("env")
    @classmethod
    def _env(cls, settings: Texts) -> Texts:
        for setting in settings:
            if not re.match(r"\w+=", setting):
                raise ValueError(f"'{setting}' in 'env' must read NAME=VALUE")
        return settings

    @field_validator("syntax")
    @classmethod
    def _syntax(cls, name: str) -> str:
        return _one_of(SYNTAXES, name, "syntax") if name else name

    @field_validator("start", "problem_start")
    @classmethod
    def _start(cls, name: str) -> str:
        return _one_of([each.name.lower() for each in Start], name, "start mode")

    @field_validator("out_of_memory")
    @classmethod
    def _pattern(cls, pattern: str) -> str:
        try:
            re.compile(pattern.encode())
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"'out_of_memory' is not a regular expression: {error}") from None
        return pattern


class TableFault(NamedTuple):
    key: str
    cause: str


def first_fault(table: Mapping[str, Any]) -> TableFault | None:
    try:
        LanguageTable.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
        key, known = str(first["loc"][0]), LanguageTable.model_fields
        if key not in known:
            return TableFault(key, f"unknown key '{key}'; {suggest(key, known)}")
        if first["type"] == "value_error":
            return TableFault(key, str(first["ctx"]["error"]))
        return TableFault(key, f"'{key}' must be {known[key].description}")
    return None


def _one_of(known: Collection[str], name: str, what: str) -> str:
    if name not in known:
        raise ValueError(f"unknown {what} '{name}'; {suggest(name, known)}")
    return name
