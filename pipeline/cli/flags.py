"""Makes flags of the options that `settings/request.py` declares, and holds the shared ones."""

import functools
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click

from pipeline.settings.request import CompareOptions, Flags, ProblemOptions, Selection
from pipeline.settings.schema import Syntax, declarations

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

_declarations = functools.cache(declarations)


def flag(record: Any, name: str, help: str = "", parameter: str = "") -> Decorator:
    """The flag of a record's field. A command may give it a help and a parameter of its own."""
    option, key, kind, syntax = _declarations(record)[name]
    repeatable = get_origin(kind) is tuple and get_args(kind)[-1] is Ellipsis
    if repeatable:
        kind = get_args(kind)[0]
    reading: dict[str, Any]
    if syntax:
        reading = {"callback": _parser(syntax), "metavar": option.metavar or syntax.metavar}
    elif kind is bool:
        reading = {"is_flag": True}
    elif get_origin(kind) is Literal:
        reading = {"type": click.Choice(get_args(kind))}
    else:
        reading = {"type": kind, "metavar": option.metavar}
    names = filter(None, [f"--{key.replace('_', '-')}", option.short_flag, parameter or name])
    return click.option(*names, multiple=repeatable, help=help or option.help, **reading)


def _parser(syntax: Syntax) -> Callable[[click.Context, click.Parameter, object], object]:
    def parse(_: click.Context, __: click.Parameter, value: object) -> object:
        try:
            return None if value is None else syntax.parse(value)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None

    return parse


def bundle(parameter: str, record: Any, *flags: str | Decorator) -> Decorator:
    """Adds flags to a command, which gets them as one `record` in its `parameter`.

    A string names a field of the record. By default, they are all the flags that it declares.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(**values: Any) -> Any:
            own = {each.name: values.pop(each.name, None) for each in fields(record)}
            return command(**values, **{parameter: record(**given(own))})

        decorated: Command = call
        for each in reversed(flags or _flag_names(record)):
            decorated = (flag(record, each) if isinstance(each, str) else each)(decorated)
        return decorated

    return decorate


def _flag_names(record: Any) -> list[str]:
    return [name for name, declared in _declarations(record).items() if declared.option.help]


def given(values: dict[str, Any]) -> dict[str, Any]:
    """Without the flags that were left out, so that their defaults hold."""
    return {name: value for name, value in values.items() if value is not None}


def cases(*more: str | Decorator) -> Decorator:
    """The flags that choose cases, and `more` of them, as the parameter `selection`."""
    return bundle("selection", Selection, "tests", "cases", "families", "sizes", *more)


def comparing(command: Command) -> Command:
    """The flags that choose the cases of a comparison, and say how it is judged."""
    return cases("deadline_s", "repeat")(bundle("comparing", CompareOptions)(command))


PATH = click.Path(path_type=Path, readable=False)

out = click.option(
    "--out", type=PATH, metavar="DIR", help="Where results are kept.  [default: hardcase-out]"
)
json = click.option("--json", is_flag=True, help="Print JSON.")
config = flag(Flags, "config")
settings = bundle("flags", Flags)
local_settings = bundle("flags", Flags, *(n for n in _flag_names(Flags) if n != "scheduler"))
problem_options = bundle("options", ProblemOptions)
