"""How an option is declared: as a field of a record, from which its flag and its key both derive.

    passes: Annotated[Count | None, Option("The most runs on one case.")] = None

That is the flag `--passes N`, the key `passes`, and a field of the stored request. A `bool` is a
switch, a `Literal` a choice, and a `tuple[X, ...]` a flag that may be repeated.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Record = TypeVar("Record", bound="DataclassInstance")


@dataclass(frozen=True, slots=True)
class Option:
    help: str = ""
    """Without it, the option is a key and has no flag."""
    metavar: str | None = None
    name: str = ""
    """As users spell it, if not as the field is. The flag has dashes for its underscores."""
    short_flag: str = ""
    path: Literal["file", "command", "flags"] | None = None
    """In config.toml, the value, a command's first word or a folder of `-I` is relative to it."""


@dataclass(frozen=True, slots=True)
class Syntax:
    """Annotates a type that users write in a way of its own, alike in a flag and in a key."""

    parse: Callable[[Any], object]
    """Raises `ValueError` with the cause."""
    metavar: str

    def __get_pydantic_core_schema__(self, *_: object) -> object:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(self.parse)


class Declaration(NamedTuple):
    option: Option
    key: str
    type: Any
    """Of a value that is set, so without `| None`."""
    syntax: Syntax | None


def declarations(record: "type[DataclassInstance]") -> dict[str, Declaration]:
    """The options among a record's fields, by the field's name."""
    found = {}
    for field in fields(record):
        kind, option = _unwrap(field.type)
        if isinstance(option, Option):
            if NoneType in get_args(kind):
                kind = get_args(kind)[0]
            found[field.name] = Declaration(option, option.name or field.name, *_unwrap(kind))
    return found


def _unwrap(kind: Any) -> tuple[Any, Any]:
    """A type, and its last annotation if it has any."""
    if get_origin(kind) is not Annotated:
        return kind, None
    inner, *others, last = get_args(kind)
    return (Annotated[inner, *others] if others else inner), last


def overlay(base: Record, given: "DataclassInstance") -> Record:
    """`base`, with those of its fields that `given` has too and has not left at their defaults."""
    shared = {field.name for field in fields(base)}
    changes = {
        field.name: getattr(given, field.name)
        for field in fields(given)
        if field.name in shared and getattr(given, field.name) != field.default
    }
    return replace(base, **changes)
