"""Drafts a format for a problem that has none, from its tests, its generators and its validator."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import generators
from generators.formats.drafting.draft import Draft
from generators.formats.drafting.drafter import draft_format
from generators.formats.drafting.probing import NoMoreQuestions
from pipeline.execution.machine import Machine
from pipeline.files.cache import cache_folder
from pipeline.files.text import clean, read_file
from pipeline.model.cases import content_hash, stored_digest
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.problems.external.definition import ExternalDefinition
from pipeline.problems.formatted.definition import FormattedDefinition, has_validator
from pipeline.problems.interface import OpenProblem, refuses_garbage
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.validators.ctd.as_format import draft_of_ctd
from pipeline.problems.validators.ctd.source import ctd_text
from reports.atomic import write_atomically

_EXAMPLES = 40
_EXAMPLE_BYTES = 1 << 20
_GENERATED = 20
_ASKING_S = 30
_ASKED_BYTES = 200 << 20
"""When the validator has been given this much, it is asked about small inputs only."""


def draft_for(loaded: LoadedProblem, machine: Machine) -> str | None:
    """The text of a format, unless the examples fit no layout or there are none."""
    problem = loaded.definition.open(machine)
    vouches = has_validator(loaded) and refuses_garbage(lambda data: problem.load(data, b""))
    examples = list(_examples(loaded, problem))
    if not vouches:
        return draft_format(examples, None)
    sources = sorted(Path(generators.__file__).parent.rglob("*.py"))
    key = stored_digest(
        (
            loaded.definition.digest,
            [*map(content_hash, [*examples, *map(Path.read_bytes, sources)])],
        )
    )
    with suppress(OSError):
        return (cache_folder() / "formats" / key).read_text(encoding="utf-8") or None
    text = draft_format(examples, _Asker(problem).complaint, _from_scripts(loaded))
    with suppress(OSError):
        write_atomically(cache_folder() / "formats" / key, (text or "").encode())
    return text


def with_draft(loaded: LoadedProblem, machine: Machine) -> LoadedProblem:
    """Only where a validator vouches for each input. If that is broken, the run will say so."""
    try:
        problem = loaded.definition.open(machine)
        if not (has_validator(loaded) and refuses_garbage(lambda data: problem.load(data, b""))):
            return loaded
        text = draft_for(loaded, machine)
    except JudgeError:
        return loaded
    if text is None:
        note = (
            f"no format fits the examples of {loaded.name}; write a format.txt to hunt beyond them"
        )
        return replace(loaded, notes=(*loaded.notes, note))
    note = "the hunt used a drafted format; `hardcase init format` writes it out"
    definition = FormattedDefinition(loaded.definition, text, "the drafted format", drafted=True)
    recipes = stored_digest((loaded.recipes or loaded.definition.digest, text))
    return replace(loaded, definition=definition, recipes=recipes, notes=(*loaded.notes, note))


class _Asker:
    def __init__(self, problem: OpenProblem[Any]) -> None:
        self._problem, self._room = problem, _ASKED_BYTES
        self._deadline = time.monotonic() + _ASKING_S

    def complaint(self, data: bytes) -> str | None:
        if time.monotonic() > self._deadline:
            raise NoMoreQuestions
        self._room -= len(data)
        if self._room < 0 and len(data) > _EXAMPLE_BYTES // 16:
            return "too large to ask"
        try:
            # It must be valid as it is, and not only once it has been tidied.
            tidied = self._problem.render(self._problem.load(data, b""))
        except (InvalidInput, JudgeError) as error:
            return str(error)
        return None if tidied.split() == data.split() else "changed"


def _examples(loaded: LoadedProblem, problem: OpenProblem[Any]) -> Iterator[bytes]:
    sizes = {test: test.input.stat().st_size for test in loaded.tests if test.input.is_file()}
    tests = sorted((test for test in sizes if sizes[test] <= _EXAMPLE_BYTES), key=sizes.__getitem__)
    for test in (
        tests[: _EXAMPLES // 2] + tests[_EXAMPLES // 2 :][:: -max(1, len(tests) * 2 // _EXAMPLES)]
    ):
        with suppress(UserError):
            yield problem.render(problem.load(clean(read_file(test.input)), b"", test.name))
    for family in problem.families.values():
        for seed in range(max(3, _GENERATED // len(problem.families))):
            size = family.sizes and family.sizes[min(seed, len(family.sizes) - 1)]
            with suppress(InvalidInput):
                data = problem.render(problem.generate(family.name, size or None, seed))
                if len(data) > _EXAMPLE_BYTES:
                    break
                yield data


def _from_scripts(loaded: LoadedProblem) -> Draft | None:
    assert isinstance(loaded.definition, ExternalDefinition)
    scripts = filter(None, (ctd_text(each.source) for each in loaded.definition.validators))
    return next(filter(None, map(draft_of_ctd, scripts)), None)
