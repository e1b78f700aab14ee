"""Turns the values that a module works with into text, and back."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from generators.reduce.origin import Origin
from pipeline.files.text import clean
from pipeline.model.errors import InvalidInput
from pipeline.problems.authoring.outcomes import Reject
from pipeline.problems.authoring.problem import Function
from pipeline.problems.authoring.tokens import Tokens
from pipeline.problems.module.checking import message_of


@dataclass(frozen=True, slots=True)
class ModuleInput:
    """An instance as the engine holds it: text, which needs none of the module's classes.

    Every call gets a newly parsed value, which it may change. The first gets the `spare` one that
    was left from validating, so that a case is usually parsed once.
    """

    data: bytes
    size: int
    answer: bytes | None = None
    origin: Origin | None = field(default=None, compare=False)
    spare: list[Any] = field(default_factory=list, compare=False, repr=False)
    made_answer: list[bytes] = field(default_factory=list, compare=False, repr=False)

    def __reduce__(self) -> tuple[type[ModuleInput], tuple[Any, ...]]:
        return ModuleInput, (self.data, self.size, self.answer, self.origin)


class ModuleInputs:
    """Its methods call the module's functions, so they run only under the guard."""

    def __init__(self, single: Mapping[str, Function]) -> None:
        self._single = single

    def parse(self, data: bytes) -> Any:
        if "parse" not in self._single:
            return decode(data)
        tokens = Tokens(decode(data))
        try:
            value = self._single["parse"](tokens)
            tokens.end()
        except Reject as rejection:
            raise InvalidInput(message_of(rejection), rejection.line) from None
        if value is None:
            raise TypeError("parse must return the instance, and returned None")
        return value

    def read(self, data: bytes, answer: bytes | None = None) -> ModuleInput:
        value = self.parse(data)
        measure = self._single.get("size")
        size = operator.index(measure(value)) if measure else len(data.split())
        return ModuleInput(data, size, answer, spare=[value])

    def value(self, instance: ModuleInput) -> Any:
        return instance.spare.pop() if instance.spare else self.parse(instance.data)

    def text(self, value: Any) -> bytes:
        render = self._single.get("render")
        if not render and not isinstance(value, str):
            raise TypeError(f"a {type(value).__name__} needs a function marked @problem.render")
        return encode(render(value) if render else value)

    def if_valid(self, value: Any) -> ModuleInput | None:
        try:
            return self.read(self.text(value))
        except InvalidInput:
            return None


def decode(data: bytes) -> str:
    return data.decode(errors="replace")


def encode(text: object) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected text, and got a value of type {type(text).__name__}")
    return clean(text.encode())
