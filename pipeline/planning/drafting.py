"""Drafts a format for a problem that has none, from its statement, its inputs and its validator."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import generators
from generators.formats.codec.reading import read_input
from generators.formats.drafting.confirming import confirm_format
from generators.formats.drafting.draft import UNREAD, Draft, guessed_lines
from generators.formats.drafting.drafter import draft_format
from generators.formats.drafting.probing import NoMoreQuestions
from generators.formats.errors import FormatError, Mismatch
from generators.formats.syntax.parsing import parse_format
from pipeline.execution.machine import Machine
from pipeline.files.cache import cached
from pipeline.files.text import read_file
from pipeline.layouts.statements import StatementFile, find_statement
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.model.notices import note
from pipeline.planning.formats import has_validator
from pipeline.problems.format_text import FormatText
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.parts import Rigour
from pipeline.problems.problem import Problem
from pipeline.problems.validators.ctd.as_format import draft_of_ctd
from pipeline.problems.validators.ctd.source import ctd_text

_EXAMPLES = 40
_EXAMPLE_BYTES = 1 << 20
_SAMPLE_BYTES = 20_000
_GENERATED = 20
_ASKING_S = 30
_CONFIRMING_CALL_S = 3
"""A statement's largest input is asked about at once, and a validator may be slow on that."""
_ASKED_BYTES = 200 << 20
"""When the validator has been given this much, it is asked about small inputs only."""


def draft_for(loaded: LoadedProblem, machine: Machine) -> str | None:
    """The text of a format, unless the examples fit no layout or there are none."""
    problem, statement = loaded.definition.open(machine), find_statement(Path(loaded.identity))
    examples = list(_examples(loaded, problem))
    if not _can_be_asked(loaded, problem):
        return _stated(statement, examples) or draft_format(examples, None)

    def draft() -> bytes:
        # A script says exactly what the validator checks, so it needs no confirming.
        known, text = _from_scripts(loaded), None
        if not known and (stated := _stated(statement, examples)):
            text = confirm_format(stated, examples, _hurried_asker(loaded, machine).complaint)
        return (text or draft_format(examples, _Asker(problem).complaint, known) or "").encode()

    # The reader of statements is a part of this code.
    code = list(map(Path.read_bytes, sorted(Path(generators.__file__).parent.rglob("*.py"))))
    facts = {"problem": loaded.definition, "examples": examples, "statement": _text(statement)}
    return cached("formats", draft, **facts, code=code).decode() or None


def with_draft(loaded: LoadedProblem, machine: Machine) -> LoadedProblem:
    """Only where a validator or a statement says what is legal, and no format does.

    If the validator is broken, the run will say so.
    """
    try:
        problem = loaded.definition.open(machine)
        if loaded.definition.format or problem.validity.rigour is Rigour.EXACT:
            return loaded
        if not _can_be_asked(loaded, problem):
            return _with_statement(loaded, problem)
        text = draft_for(loaded, machine)
    except JudgeError:
        return loaded
    if text is None:
        said = f"no format fits the examples of {loaded.name}"
        return _noted(loaded, f"{said}; write a format.txt to hunt beyond them")
    said = "the hunt used a drafted format; `hardcase init format` writes it out"
    return _noted(loaded, said, FormatText(text, "the drafted format", drafted=True))


def _with_statement(loaded: LoadedProblem, problem: Problem) -> LoadedProblem:
    """No validator checks the inputs, so the statement serves only if all of it was understood."""
    statement = find_statement(Path(loaded.identity))
    # Only a package's accepted submissions could bear out what it finds beyond a generator.
    needless = problem.generators and not loaded.submissions
    if not statement or needless or any(each.code == "format-unused" for each in loaded.notes):
        return loaded
    text, unused = _stated(statement, list(_examples(loaded, problem))), "was not used to hunt"
    if text is None:
        why = "no format that fits the tests could be read from it; write a format.txt"
        return _noted(loaded, f"{statement.title} {unused}, since {why}")
    if marked := guessed_lines(text):
        first = text.split("\n")[min(marked) - 1].strip()
        why = f"no validator checks what could not be read from it ({first})"
        step = "run `hardcase init format`, and correct the marked lines"
        return _noted(loaded, f"{statement.title} {unused}, since {why}; {step}")
    said = (
        f"the hunt used a format read from {statement.title}, which no validator checks;"
        " `hardcase init format` writes it out"
    )
    return _noted(loaded, said, FormatText(text, statement.title, drafted=True, unconfirmed=True))


def _noted(loaded: LoadedProblem, said: str, format: FormatText | None = None) -> LoadedProblem:
    definition = replace(loaded.definition, format=format)
    return replace(loaded, definition=definition, notes=(*loaded.notes, note("draft", said)))


def _stated(statement: StatementFile | None, examples: Sequence[bytes]) -> str | None:
    """The format that the statement gives, if that reads all the examples."""
    if not (statement and (document := _text(statement))):
        return None
    from generators.formats.statements.documents import MAX_STATEMENT_KIB
    from generators.formats.statements.drafter import format_from_statement

    if len(document) > MAX_STATEMENT_KIB << 10:
        return None
    by_length = sorted(examples, key=len)
    samples = [each for each in by_length if len(each) <= _SAMPLE_BYTES] or by_length[:1]
    if (stated := format_from_statement(document, samples)) is None:
        return None
    try:
        parsed = parse_format(stated.text)
        for example in by_length[len(samples) :]:
            read_input(parsed, example)
    except (FormatError, Mismatch):
        return None
    foreign = f"{UNREAD} the rules in words, since the statement is not in English\n"
    return stated.text if statement.in_english else stated.text + foreign


def _text(statement: StatementFile | None) -> str:
    """Nobody asked for it to be read, so one that cannot be read stops nothing."""
    with suppress(UserError):
        return statement.text() if statement else ""
    return ""


def _can_be_asked(loaded: LoadedProblem, problem: Problem) -> bool:
    return has_validator(loaded) and problem.validity.refuses_garbage(problem.validity.flags[0])


class _Asker:
    def __init__(self, problem: Problem, call_s: float = math.inf) -> None:
        self._problem, self._room, self._call_s = problem, _ASKED_BYTES, call_s
        self._deadline = time.monotonic() + _ASKING_S

    def complaint(self, data: bytes) -> str | None:
        if (began := time.monotonic()) > self._deadline:
            raise NoMoreQuestions
        self._room -= len(data)
        if self._room < 0 and len(data) > _EXAMPLE_BYTES // 16:
            return "too large to ask"
        try:
            # It must be valid as it is, and not only once it has been tidied.
            tidied = self._problem.load(data, screens=True).data
        except (InvalidInput, JudgeError) as error:
            if isinstance(error, JudgeError) and time.monotonic() - began >= self._call_s:
                raise NoMoreQuestions from None  # It was stopped, which is no refusal.
            return str(error)
        return None if tidied.split() == data.split() else "changed"


def _hurried_asker(loaded: LoadedProblem, machine: Machine) -> _Asker:
    validators = tuple(each.within(_CONFIRMING_CALL_S) for each in loaded.definition.validators)
    hurried = replace(loaded.definition, validators=validators)
    return _Asker(hurried.open(machine), _CONFIRMING_CALL_S)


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
