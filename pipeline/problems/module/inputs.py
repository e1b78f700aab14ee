"""Turns the values that a module works with into inputs, and back."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from hardcase.authoring.outcomes import Reject
from hardcase.authoring.problem import Function
from hardcase.authoring.tokens import Tokens
from pipeline.files.text import clean
from pipeline.model.errors import InvalidInput
from pipeline.problems.input import Input
from pipeline.problems.module.checking import message_of
from pipeline.problems.module.guard import Guard
from pipeline.problems.parts import Measure, Rigour, Validator

_VIEW = "module"


class _Parsed(NamedTuple):
    size: int
    spare: list[Any]
    """Every call gets a newly parsed value, which it may change. The first gets the one that was
    left from validating, so that a case is usually parsed once."""


class ModuleInputs(Validator, Measure):
    rigour = Rigour.PARSER

    def __init__(self, single: Mapping[str, Function], guard: Guard) -> None:
        self._single, self.guard = single, guard
        self.name = "size" if "size" in single else ""

    def accept(self, input: Input) -> Input:
        if _VIEW in input.views:
            return input
        if "render" not in self._single:
            self.size(input)
            return input
        value = self.guard.call("parse", self._parse, input.data, passing=(InvalidInput,))
        made = self.made_by("render", lambda: value)
        return replace(input, data=made.data, views=made.views)

    def size(self, input: Input) -> int:
        if _VIEW not in input.views:
            input.views[_VIEW] = self.guard.call(
                "parse", self._read, input.data, passing=(InvalidInput,)
            )
        parsed: _Parsed = input.views[_VIEW]
        return parsed.size

    def made_by(self, what: str, make: Callable[[], Any]) -> Input:
        """The input of something that must only make valid ones."""
        try:
            return self.guard.call(what, lambda: self.input(make()), passing=(InvalidInput,))
        except InvalidInput as error:
            raise self.guard.misuse(f"{what} made an input that parse rejects: {error}") from None

    # The methods below call the module's functions, so they run only under the guard.

    def value(self, input: Input) -> Any:
        parsed = input.views.get(_VIEW)
        return parsed.spare.pop() if parsed and parsed.spare else self._parse(input.data)

    def input(self, value: Any) -> Input:
        render = self._single.get("render")
        if not render and not isinstance(value, str):
            raise TypeError(f"a {type(value).__name__} needs a function marked @problem.render")
        data = encode(render(value) if render else value)
        return Input(data, views={_VIEW: self._read(data)})

    def if_valid(self, value: Any) -> Input | None:
        try:
            return self.input(value)
        except InvalidInput:
            return None

    def _read(self, data: bytes) -> _Parsed:
        value, measure = self._parse(data), self._single.get("size")
        return _Parsed(operator.index(measure(value)) if measure else len(data.split()), [value])

    def _parse(self, data: bytes) -> Any:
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


def decode(data: bytes) -> str:
    return data.decode(errors="replace")


def encode(text: object) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected text, and got a value of type {type(text).__name__}")
    return clean(text.encode())
