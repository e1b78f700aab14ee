"""Reads a problem's format.txt, and holds it against the problem's tests."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from generators.formats.codec.reading import read_input
from generators.formats.drafting.draft import guessed_lines, marks_in
from generators.formats.drawing.trial import require_an_input
from generators.formats.errors import FormatError, Mismatch
from generators.formats.roles import Roles
from generators.formats.syntax.doubts import lost_powers
from generators.formats.syntax.parsing import lines_of
from pipeline.files.names import readable
from pipeline.files.text import clean, is_wide_text, read_exact_text, read_file
from pipeline.model.errors import UserError, suggest
from pipeline.model.format_text import FormatText
from pipeline.model.notices import note, warning
from pipeline.problems.format_parts import roles_of
from pipeline.problems.loaded import LoadedProblem

MAX_FORMAT_KIB = 64
_SAMPLE_GROUPS = ("sample", "samples")
_TESTS_TRIED = 20
_TEST_BYTES = 1 << 16


def with_format(loaded: LoadedProblem, path: Path, named: bool, subtask: str = "") -> LoadedProblem:
    """Refuses a format that has a mistake, that no input satisfies, or that a sample breaks."""
    if len(read_file(path)) > MAX_FORMAT_KIB << 10:
        raise UserError(f"{path}: larger than the limit of {MAX_FORMAT_KIB} KiB for a format")
    text = read_exact_text(path)
    try:
        roles = roles_of(text)
        require_an_input(roles)
        for each in roles.format.subtasks:
            require_an_input(roles_of(text, each.name))
    except FormatError as error:
        prose = not any(sign in text for sign in "<≤=") and "where" not in text.split("\n")
        if named or not prose:
            raise UserError(f"{path}: {error}") from None
        why = f"{path} is passed over, since it is no format: {str(error).splitlines()[0]}"
        return replace(loaded, notes=(*loaded.notes, note("format-unused", why)))
    _require_samples(roles, path, loaded)
    if subtask and subtask not in (names := [each.name for each in roles.format.subtasks]):
        raise UserError(f"{path}: no subtask is called '{subtask}'; {suggest(subtask, names)}")
    if guessed_lines(text) and not (named or loaded.definition.has_validators):
        why = f"{path} was not used, since no validator checks its lines marked "
        why += f"{marks_in(text)}; check them against the statement, and delete the marks"
        return replace(loaded, notes=(*loaded.notes, warning("format-unused", why)))
    written = FormatText(text, readable(path.name), subtask=subtask)
    doubts = [each for line in lines_of(text) for each in lost_powers(line)]
    notes = (*loaded.notes, *(warning("lost-power", f"{path}: {each}") for each in doubts))
    return replace(loaded, definition=replace(loaded.definition, format=written), notes=notes)


def _require_samples(roles: Roles, path: Path, loaded: LoadedProblem) -> None:
    """Any other test may be the one at fault, unless the format refuses them all."""
    small = (
        each
        for each in loaded.tests
        if each.input.is_file() and each.input.stat().st_size <= _TEST_BYTES
    )
    tests, refusals = list(islice(small, _TESTS_TRIED)), []
    for test in tests:
        if is_wide_text(data := clean(read_file(test.input))):
            continue  # That is no fault of the format's, and is reported when the test is run.
        try:
            read_input(roles.format, data)
        except Mismatch as error:
            line = f" (line {error.place.line})" if error.place.line else ""
            advice = f"Correct {path}{line}, or this test."
            refusals.append(UserError(f"{test.input}: {error}\n{advice}"))
            if test.group in _SAMPLE_GROUPS:
                raise refusals[-1] from None
    if tests and len(refusals) == len(tests):
        raise refusals[0]
