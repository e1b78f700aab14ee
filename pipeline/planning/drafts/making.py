"""Drafts a format for a problem that has none, from its statement, its inputs and its validator."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from generators.formats.codec.reading import read_input
from generators.formats.drafting.confirming import confirm_format, held_to, says_more
from generators.formats.drafting.draft import UNREAD, guessed_lines
from generators.formats.drafting.drafter import draft_format
from generators.formats.drafting.probing import NoMoreQuestions, TooSlow
from generators.formats.errors import FormatError, Mismatch
from generators.formats.syntax.parsing import parse_format
from pipeline.execution.alarm import Overdue, alarm
from pipeline.execution.machine import Machine
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.format_text import FormatText
from pipeline.planning.drafts.material import EXAMPLE_BYTES, Draft, Material, Statement
from pipeline.problems.parts import Rigour
from pipeline.problems.problem import Problem
from pipeline.problems.program import ProgramStopped
from pipeline.problems.validators.ctd.as_format import draft_of_ctd
from pipeline.problems.validators.ctd.source import ctd_text

_SAMPLE_BYTES = 20_000
_GENERATED = 20
_FOR_EXAMPLES = 0.25
_FOR_CONFIRMING_CALL = 0.1
"""A statement's largest input is asked about at once, and a validator may be slow on that."""
_FOR_FINISHING = 0.5
"""Each of these is a share of the time for drafting. The last comes on top of it."""
_ASKED_BYTES = 200 << 20
"""When the validator has been given this much, it is asked about small inputs only."""
_WRITES_IT_OUT = "`hardcase init format` writes it out"


def make_draft(material: Material, machine: Machine, within_s: float) -> Draft:
    """Only where a validator or a statement says what is legal, and no format does.

    If the validator is broken, the run will say so.
    """
    with suppress(JudgeError):
        problem = material.definition.open(machine)
        if material.definition.format or problem.validity.rigour is Rigour.EXACT:
            return Draft()
        if _can_be_asked(material, problem):
            return _from_validator(material, problem, within_s)
        # Only a package's accepted submissions could bear out what it finds beyond a generator.
        needless = problem.generators and not material.has_submissions
        if material.statement and not (needless or material.has_unused_format):
            return _from_statement(material.statement, _examples(material, problem, within_s))
    return Draft()


def best_guess(material: Material, machine: Machine, within_s: float) -> str | None:
    """For a person to check, so the examples alone will do."""
    problem = material.definition.open(machine)
    if _can_be_asked(material, problem):
        format = _from_validator(material, problem, within_s).format
        return format.text if format else None
    examples = _examples(material, problem, within_s)
    return _stated(material.statement, examples) or draft_format(examples, None)


def _from_validator(material: Material, problem: Problem, within_s: float) -> Draft:
    asker = _Asker(problem, time.monotonic() + within_s)
    scripts = filter(None, (ctd_text(each.source) for each in material.definition.validators))
    # A script says exactly what the validator checks, so it needs no confirming. It may be lax.
    known = next(filter(None, map(draft_of_ctd, scripts)), None)
    stated = text = None
    try:
        with alarm((1 + _FOR_FINISHING) * within_s):
            examples = _examples(material, problem, within_s)
            read = _stated(material.statement, examples)
            if read and (not known or says_more(read, known)):
                stated = read
                asker.call_s = max(1, _FOR_CONFIRMING_CALL * within_s)
                stated = confirm_format(stated, examples, asker.complaint)
                asker.call_s = math.inf
            validate = held_to(read, asker.complaint) if read and not stated else asker.complaint
            text = stated or draft_format(examples, validate, known)
    except Overdue:
        text, asker.ran_out = stated, True
    had_s = within_s if asker.ran_out else math.inf
    if text is None:
        why = "there was no time to draft a format for" if asker.ran_out else "no format fits"
        remark = f"{why} the examples of {material.name}; write a format.txt to hunt beyond them"
        return Draft(None, remark, had_s)
    format = FormatText(text, "the drafted format", drafted=True, stated=bool(stated))
    return Draft(format, f"the hunt used a drafted format; {_WRITES_IT_OUT}", had_s)


def _from_statement(statement: Statement, examples: Sequence[bytes]) -> Draft:
    """No validator checks the inputs, so the statement serves only if all of it was understood."""
    unused = f"{statement.title} was not used to hunt, since"
    if (text := _stated(statement, examples)) is None:
        why = "no format that fits the tests could be read from it; write a format.txt"
        return Draft(remark=f"{unused} {why}")
    if marked := guessed_lines(text):
        first = text.split("\n")[min(marked) - 1].strip()
        why = f"no validator checks what could not be read from it ({first})"
        step = "run `hardcase init format`, and correct the marked lines"
        return Draft(remark=f"{unused} {why}; {step}")
    used = f"the hunt used a format read from {statement.title}, which no validator checks"
    format = FormatText(text, statement.title, drafted=True, unconfirmed=True)
    return Draft(format, f"{used}; {_WRITES_IT_OUT}")


def _stated(statement: Statement | None, examples: Sequence[bytes]) -> str | None:
    """The format that the statement gives, if that reads all the examples."""
    if not (statement and statement.text):
        return None
    from generators.formats.statements.documents import MAX_STATEMENT_KIB
    from generators.formats.statements.drafter import format_from_statement

    if len(statement.text) > MAX_STATEMENT_KIB << 10:
        return None
    by_length = sorted(examples, key=len)
    samples = [each for each in by_length if len(each) <= _SAMPLE_BYTES] or by_length[:1]
    if (stated := format_from_statement(statement.text, samples)) is None:
        return None
    try:
        parsed = parse_format(stated.text)
        for example in by_length[len(samples) :]:
            read_input(parsed, example)
    except (FormatError, Mismatch):
        return None
    foreign = f"{UNREAD} the rules in words, since the statement is not in English\n"
    return stated.text if statement.in_english else stated.text + foreign


def _can_be_asked(material: Material, problem: Problem) -> bool:
    validity = problem.validity
    return material.definition.has_validators and validity.refuses_garbage(validity.flags[0])


class _Asker:
    def __init__(self, problem: Problem, deadline: float) -> None:
        self._problem, self._deadline, self._room = problem, deadline, _ASKED_BYTES
        self.call_s = math.inf
        self.ran_out = False

    def complaint(self, data: bytes) -> str | None:
        self._room -= len(data)
        if self._room < 0 and len(data) > EXAMPLE_BYTES // 16:
            return "too large to ask"
        try:
            if (left_s := self._deadline - time.monotonic()) <= 0:
                raise Overdue
            with alarm(min(left_s, self.call_s)):
                # It must be valid as it is, and not only once it has been tidied.
                tidied = self._problem.load(data, screens=True).data
        except (Overdue, ProgramStopped):  # That is no refusal.
            self.ran_out = True
            raise (TooSlow if time.monotonic() < self._deadline else NoMoreQuestions) from None
        except (InvalidInput, JudgeError) as error:
            return str(error)
        return None if tidied == data or tidied.split() == data.split() else "changed"


def _examples(material: Material, problem: Problem, within_s: float) -> list[bytes]:
    """The first ones, if it takes long to make and validate them."""
    found: list[bytes] = []
    deadline = time.monotonic() + _FOR_EXAMPLES * within_s
    for example in _every_example(material, problem):
        found.append(example)
        if time.monotonic() > deadline and len(example) > _SAMPLE_BYTES:
            break
    return found


def _every_example(material: Material, problem: Problem) -> Iterator[bytes]:
    for test, data in material.tests:
        with suppress(InvalidInput):
            yield problem.load(data, name=test).data
    for name, family in problem.generators.items():
        for seed in range(max(3, _GENERATED // len(problem.generators))):
            size = family.sizes and family.sizes[min(seed, len(family.sizes) - 1)]
            with suppress(InvalidInput):
                data = problem.generate(name, size or None, seed).data
                if len(data) > EXAMPLE_BYTES:
                    break
                yield data
