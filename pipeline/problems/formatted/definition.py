"""A format as it travels to a worker, and the checks that it must pass before it does."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from generators.chance import seeded
from generators.formats.codec.reading import read_input
from generators.formats.drafting.draft import GUESSED, guessed_lines
from generators.formats.drawing.families import families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.errors import FormatError, Mismatch
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format
from pipeline.execution.machine import Machine
from pipeline.files.names import readable
from pipeline.files.text import clean, read_file, read_text
from pipeline.model.cases import stored_digest
from pipeline.model.errors import UserError
from pipeline.problems.external.definition import ExternalDefinition
from pipeline.problems.formatted.problem import FormattedProblem
from pipeline.problems.interface import OpenProblem, ProblemDefinition
from pipeline.problems.loaded import LoadedProblem

MAX_FORMAT_KIB = 64
_SAMPLE_GROUPS = ("sample", "samples")
_TESTS_TRIED = 20
_TEST_BYTES = 1 << 16


@dataclass(frozen=True)
class FormattedDefinition:
    inner: ProblemDefinition
    text: str
    title: str
    drafted: bool = False

    @property
    def digest(self) -> str:
        """A draft changes no rule, so the problem stays the same one."""
        if self.drafted:
            return self.inner.digest
        return stored_digest((self.inner.digest, _meaning(self.text)))

    def open(self, machine: Machine) -> OpenProblem[Any]:
        return FormattedProblem(
            self.inner.open(machine),
            _roles(self.text),
            self.title,
            self.drafted,
            guessed_lines(self.text),
        )


def with_format(loaded: LoadedProblem, path: Path, named: bool) -> LoadedProblem:
    """Refuses a format that has a mistake, that no input satisfies, or that a sample breaks."""
    if len(read_file(path)) > MAX_FORMAT_KIB << 10:
        raise UserError(f"{path}: larger than the limit of {MAX_FORMAT_KIB} KiB for a format")
    text = read_text(path)
    try:
        roles = _roles(text)
        _require_an_input(roles)
    except FormatError as error:
        prose = not any(sign in text for sign in "<≤=") and "where" not in text.split("\n")
        if named or not prose:
            raise UserError(f"{path}: {error}") from None
        note = f"{path} is passed over, since it is no format: {str(error).splitlines()[0]}"
        return replace(loaded, notes=(*loaded.notes, note))
    _require_samples(roles, path, loaded)
    if guessed_lines(text) and not (named or has_validator(loaded)):
        note = f"warning: {path} was not used, since nothing vouches for its lines marked "
        note += f"`{GUESSED}`; check them against the statement, and delete the marks"
        return replace(loaded, notes=(*loaded.notes, note))
    definition = FormattedDefinition(loaded.definition, text, readable(path.name))
    recipes = stored_digest((loaded.recipes or loaded.definition.digest, _meaning(text)))
    return replace(loaded, definition=definition, recipes=recipes)


@cache
def _roles(text: str) -> Roles:
    return Roles(parse_format(text))


def _meaning(text: str) -> list[str]:
    """Comments and blank lines change no case."""
    lines = (line.partition(" #")[0].rstrip() for line in text.split("\n"))
    return [line for line in lines if line and not line.lstrip().startswith("#")]


def _require_an_input(roles: Roles) -> None:
    sizes = roles.all_sizes
    for size in (sizes[0], sizes[min(len(sizes) - 1, 50)], sizes[min(len(sizes) - 1, 2000)]):
        try:
            draw_input(roles, families_of(roles)["mixed"], size, seeded(0))
            return
        except Mismatch as error:
            refusal = error
    cause = "found no input that satisfies this; if there are some, they are too rare to be drawn"
    raise FormatError(refusal.place, cause if refusal.place.line else refusal.cause)


def _require_samples(roles: Roles, path: Path, loaded: LoadedProblem) -> None:
    """Any other test may be the one at fault, unless the format refuses them all."""
    small = (
        each
        for each in loaded.tests
        if each.input.is_file() and each.input.stat().st_size <= _TEST_BYTES
    )
    tests, refusals = list(islice(small, _TESTS_TRIED)), []
    for test in tests:
        try:
            read_input(roles.format, clean(read_file(test.input)))
        except Mismatch as error:
            line = f" (line {error.place.line})" if error.place.line else ""
            refusals.append(UserError(f"{test.input}: {error}\nMend {path}{line}, or this test."))
            if test.group in _SAMPLE_GROUPS:
                raise refusals[-1] from None
    if tests and len(refusals) == len(tests):
        raise refusals[0]


def has_validator(loaded: LoadedProblem) -> bool:
    """Whether programs of its own judge every input, all of them can run."""
    spec = loaded.definition
    return (
        isinstance(spec, ExternalDefinition)
        and bool(spec.validators)
        and not (spec.validators_missing or spec.inner)
    )
