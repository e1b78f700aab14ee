"""Feeds spoilt outputs to a problem's checker, and spoilt inputs to its validator."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.checkers.argument_order import spoilt_copies
from pipeline.problems.checkers.proof import with_odd_numbers
from pipeline.problems.input import Input, Provenance
from pipeline.problems.parts import GARBAGE, Rigour, Validator
from pipeline.problems.problem import Problem
from pipeline.problems.validators.program import ProgramValidator
from reports.audit import Hole

_TESTS = 4
_NUMBER = re.compile(rb"(?<!\S)-?[0-9]++(?:\.[0-9]++)?(?!\S)")
_NUMBERS = re.compile(rb"[0-9. -]*[0-9]")
_MOST_TOKENS = 24
_HUGE = b"1" + b"0" * 30


def checker_holes(problem: Problem, tests: Sequence[Input]) -> Iterator[Hole]:
    """An output that only differs from the answer may be right, so one pass proves nothing."""
    answered = {each.answer: each for each in _shortest(tests) if (each.answer or b"").strip()}
    passes: dict[str, list[Hole | None]] = {}
    crashes: dict[str, Hole] = {}
    for answer, input in islice(answered.items(), _TESTS):
        assert answer
        for what, output in _spoilt_outputs(answer):
            try:
                finding = problem.checker.check(input, answer, output)
            except JudgeError as error:
                text = f"on {what}, {error.message}"
                crashes.setdefault(what, Hole("checker", text, None, input.data, answer, output))
                continue
            is_passed = not finding.reason and finding.score is None
            hole = Hole("checker", f"it accepts {what}", None, input.data, answer, output)
            passes.setdefault(what, []).append(hole if is_passed else None)
    yield from crashes.values()
    yield from (holes[0] for holes in passes.values() if holes[0] and all(holes))


def _spoilt_outputs(answer: bytes) -> Iterator[tuple[str, bytes]]:
    spoilt = [("an empty output", b""), ("garbage", GARBAGE)]
    spoilt.append(("garbage after the answer", answer.rstrip() + b"\n" + GARBAGE))
    shorter = answer.rsplit(None, 1)[:-1]
    spoilt += [("an answer that lacks its last token", each + b"\n") for each in shorter]
    spoilt += [("an answer with a token changed", each) for each in spoilt_copies(answer)]
    spoilt += [("an answer with all its numbers changed", e) for e in with_odd_numbers(answer)]
    spoilt.append(("nan in place of each number", _NUMBER.sub(b"nan", answer)))
    return (each for each in spoilt if each[1] != answer)


def validator_holes(problem: Problem, tests: Sequence[Input]) -> Iterator[Hole]:
    """Only inputs that a written format refuses, or whose lines of numbers are untidy."""
    validators, found = problem.validity.validators, dict[str, Hole]()
    programs = [each for each in validators if isinstance(each, ProgramValidator)]
    exact = [each for each in validators if each.rigour is Rigour.EXACT]
    for test in _shortest(tests)[:_TESTS] if programs else ():
        spoilt = [(what, what, data) for what, data in _untidy(test.data).items()]
        for data in _changed(test.data, problem.measure.bounds(test)) if exact else ():
            if why := _refusal(exact, test, data):
                spoilt.append((re.sub(r"-?\d+", "", why), f"an input in which {why}", data))
        for key, what, data in spoilt:
            if key not in found and not _refusal(programs, test, data):
                found[key] = Hole("validator", f"it accepts {what}", input=data)
    return iter(found.values())


def _untidy(data: bytes) -> dict[str, bytes]:
    first, _, rest = data.partition(b"\n")
    spoilt = {}
    if _NUMBERS.fullmatch(first):
        spoilt["garbage"] = GARBAGE
        spoilt["a space at the end of a line"] = first + b" \n" + rest
        spoilt["a blank line at the start"] = b"\n" + data
        spoilt["two spaces in a row"] = first.replace(b" ", b"  ", 1) + b"\n" + rest
        if re.match(rb"[2-9][0-9]{0,5}\s", data):
            spoilt["a number with a leading zero"] = b"0" + data
    if _NUMBERS.fullmatch(data.rstrip().rpartition(b"\n")[2]):
        spoilt["garbage after the end"] = data + GARBAGE
        spoilt["a last line that does not end"] = data.rstrip()
    return {what: each for what, each in spoilt.items() if each != data}


def _changed(data: bytes, bounds: Mapping[str, bool]) -> Iterator[bytes]:
    """Each of the first numbers in turn is put just beside each bound."""
    yield from (each + b"\n" for each in data.rsplit(None, 1)[:-1])
    numbers = {_HUGE}
    for bound in bounds:
        with suppress(ValueError):
            numbers |= {b"%d" % (int(bound.rpartition(" ")[2]) + step) for step in (-1, 1)}
    for token in islice(_NUMBER.finditer(data), _MOST_TOKENS):
        for number in sorted(numbers, key=lambda each: (len(each), each)):
            yield data[: token.start()] + number + data[token.end() :]


def _refusal(validators: Sequence[Validator], test: Input, data: bytes) -> str:
    try:
        for validator in validators:
            validator.accept(Input(data, Provenance.EDITED, flags=test.flags))
    except InvalidInput as error:
        return error.cause
    except JudgeError as error:
        return error.message
    return ""


def _shortest(tests: Sequence[Input]) -> list[Input]:
    return sorted(tests, key=lambda each: len(each.data))
