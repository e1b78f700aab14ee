"""Names the common mistakes in a wrong answer: only if undoing them makes it an accepted one."""

import re
from collections.abc import Callable, Iterator

from generators.numbers import REAL, real_of
from reports.scanning import TOKEN

MOST_OUTPUT_BYTES = 64 << 10
_MOST_CHECKS = 6

_NUMBER_IN_TEXT = re.compile(rb"(?<![\w.+-])[+-]?[0-9]++(?:\.[0-9]++)?+(?!\w)")
_END_OF_PROMPT = re.compile(rb"[:?>=]|\b(?:is|are) ")
_LETTER = re.compile(rb"[A-Za-z\x80-\xff]")
_DENIAL = re.compile(rb"\b(?:no|not|never|minus|negative|impossible)\b", re.IGNORECASE)
_LIST_MARKS = bytes.maketrans(b"[](),'", b" " * 6)

_Repaired = tuple[tuple[str, ...], bytes]
"""The mistakes that were undone, and the output without them."""


def mistakes_in(
    output: bytes, answer: bytes | None, accepts: Callable[[bytes], bool]
) -> tuple[str, ...]:
    """The mistakes that alone make it wrong, as keys of `reports.classroom.mistakes.MISTAKES`."""
    if len(output) > MOST_OUTPUT_BYTES:
        return ()
    tried, length = {output}, None if answer is None else len(answer.split())
    for undone, text in _without_extras(output):
        if not text.strip() or length not in (None, len(text.split())):
            continue
        for more, repaired in _respelled(text, answer):
            if repaired not in tried and len(tried) <= _MOST_CHECKS:
                tried.add(repaired)
                if accepts(repaired):
                    return undone + more
    return ()


def _without_extras(output: bytes) -> Iterator[_Repaired]:
    unprompted = _by_line(output, _after_prompt)
    bare = unprompted, _by_line(unprompted, _only_numbers), _by_line(output, _only_numbers)
    wordless = [((), output), *((("extra_words",), text) for text in dict.fromkeys(bare))]
    for undone, text in wordless:
        if not undone or text != output:
            yield undone, text
            if (plain := _by_line(text, _without_list_marks)) != text:
                yield (*undone, "list_marks"), plain


def _by_line(text: bytes, repair: Callable[[bytes], bytes]) -> bytes:
    """Repairs each line, and drops one of which nothing is left."""
    pairs = ((line, repair(line)) for line in text.splitlines())
    return b"".join(new + b"\n" for old, new in pairs if new or not old)


def _after_prompt(line: bytes) -> bytes:
    ends = [match.end() for match in _END_OF_PROMPT.finditer(line)]
    return line[ends[-1] :].strip().removesuffix(b".") if ends else line


def _only_numbers(line: bytes) -> bytes:
    if not _LETTER.search(line) or _DENIAL.search(line) or all(map(REAL.fullmatch, line.split())):
        return line
    return b" ".join(_NUMBER_IN_TEXT.findall(line))


def _without_list_marks(line: bytes) -> bytes:
    listed = b", " in line or line.lstrip().startswith((b"[", b"("))
    return b" ".join(line.translate(_LIST_MARKS).split()) if listed else line


def _respelled(text: bytes, answer: bytes | None) -> Iterator[_Repaired]:
    """One change after another, so that none is named which was not needed."""
    undone: tuple[str, ...] = ()
    yield undone, text
    for name, respell in (("number_format", _as_number), ("letter_case", _in_case)):
        if (changed := _by_token(text, answer, respell)) != text:
            undone, text = (*undone, name), changed
            yield undone, text
    if answer is not None and text.split() == answer.split():
        yield (*undone, "layout"), answer


def _by_token(text: bytes, answer: bytes | None, respell: Callable[[bytes, bytes], bytes]) -> bytes:
    wanted = iter((answer or b"").split())
    return TOKEN.sub(lambda token: respell(token[0], next(wanted, b"")), text)


def _as_number(given: bytes, right: bytes) -> bytes:
    """Spells a number as the answer does. 011 for 11 stays: they may be strings of digits."""
    if given == right or (value := real_of(given)) is None:
        return given
    if (wanted := real_of(right)) is None:
        whole, point, zeros = given.partition(b".")
        return whole if whole and point and not zeros.strip(b"0") else given
    written_out = not (given + right).translate(None, b"+-").isdigit()
    return right if written_out and value == wanted else given


def _in_case(given: bytes, right: bytes) -> bytes:
    return right if given.lower() == right.lower() else given
