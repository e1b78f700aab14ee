"""Drafts a format for a problem that has none, from its tests, its generators and its validator."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import generators
from generators.formats.drafting.draft import Draft
from generators.formats.drafting.drafter import draft_format
from generators.formats.drafting.probing import NoMoreQuestions
from pipeline.execution.machine import Machine
from pipeline.files.cache import cached
from pipeline.files.text import read_file
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.model.notices import note
from pipeline.planning.formats import has_validator
from pipeline.problems.definition import FormatText
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.parts import Rigour
from pipeline.problems.problem import Problem
from pipeline.problems.validators.ctd.as_format import draft_of_ctd
from pipeline.problems.validators.ctd.source import ctd_text

_EXAMPLES = 40
_EXAMPLE_BYTES = 1 << 20
_GENERATED = 20
_ASKING_S = 30
_ASKED_BYTES = 200 << 20
"""When the validator has been given this much, it is asked about small inputs only."""


def draft_for(loaded: LoadedProblem, machine: Machine) -> str | None:
    """The text of a format, unless the examples fit no layout or there are none."""
    problem = loaded.definition.open(machine)
    examples = list(_examples(loaded, problem))
    if not _can_be_asked(loaded, problem):
        return draft_format(examples, None)

    def draft() -> bytes:
        text = draft_format(examples, _Asker(problem).complaint, _from_scripts(loaded))
        return (text or "").encode()

    code = list(map(Path.read_bytes, sorted(Path(generators.__file__).parent.rglob("*.py"))))
    drafted = cached("formats", draft, problem=loaded.definition, examples=examples, code=code)
    return drafted.decode() or None


def with_draft(loaded: LoadedProblem, machine: Machine) -> LoadedProblem:
    """Only where a validator checks each input, and nothing else states the rules.

    If the validator is broken, the run will say so.
    """
    definition = loaded.definition
    try:
        problem = definition.open(machine)
        stated = definition.format or problem.validity.rigour is Rigour.EXACT
        if stated or not _can_be_asked(loaded, problem):
            return loaded
        text = draft_for(loaded, machine)
    except JudgeError:
        return loaded
    if text is None:
        said = (
            f"no format fits the examples of {loaded.name}; write a format.txt to hunt beyond them"
        )
    else:
        said = "the hunt used a drafted format; `hardcase init format` writes it out"
        definition = replace(
            definition, format=FormatText(text, "the drafted format", drafted=True)
        )
    return replace(loaded, definition=definition, notes=(*loaded.notes, note("draft", said)))


def _can_be_asked(loaded: LoadedProblem, problem: Problem) -> bool:
    return has_validator(loaded) and problem.validity.refuses_garbage(problem.validity.flags[0])


class _Asker:
    def __init__(self, problem: Problem) -> None:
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
            tidied = self._problem.load(data).data
        except (InvalidInput, JudgeError) as error:
            return str(error)
        return None if tidied.split() == data.split() else "changed"


def _examples(loaded: LoadedProblem, problem: Problem) -> Iterator[bytes]:
    sizes = {test: test.input.stat().st_size for test in loaded.tests if test.input.is_file()}
    tests = sorted((test for test in sizes if sizes[test] <= _EXAMPLE_BYTES), key=sizes.__getitem__)
    smallest, larger = tests[: _EXAMPLES // 2], tests[_EXAMPLES // 2 :]
    for test in smallest + larger[:: -max(1, len(tests) * 2 // _EXAMPLES)]:
        with suppress(UserError):
            yield problem.load(read_file(test.input), name=test.name).data
    for name, family in problem.generators.items():
        for seed in range(max(3, _GENERATED // len(problem.generators))):
            size = family.sizes and family.sizes[min(seed, len(family.sizes) - 1)]
            with suppress(InvalidInput):
                data = problem.generate(name, size or None, seed).data
                if len(data) > _EXAMPLE_BYTES:
                    break
                yield data


def _from_scripts(loaded: LoadedProblem) -> Draft | None:
    scripts = filter(None, (ctd_text(each.source) for each in loaded.definition.validators))
    return next(filter(None, map(draft_of_ctd, scripts)), None)
