"""Lets a problem's own programs include headers from the folders that `--cflags` names."""

from dataclasses import fields, replace
from typing import Any

from pipeline.problems.external.definition import ExternalDefinition
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.program import ProblemProgram
from pipeline.programs.flags import split_flags, with_headers


def with_include_folders(loaded: LoadedProblem, cflags: str) -> LoadedProblem:
    """The other flags are for solvers: a -DLOCAL must not change what a checker does."""
    definition, flags = loaded.definition, split_flags(cflags)
    if not isinstance(definition, ExternalDefinition):
        return loaded

    def given(part: Any) -> Any:
        if isinstance(part, ProblemProgram):
            return replace(part, source=with_headers(part.source, flags))
        return tuple(map(given, part)) if type(part) is tuple else part

    parts = {field.name: given(getattr(definition, field.name)) for field in fields(definition)}
    return replace(loaded, definition=replace(definition, **parts))
