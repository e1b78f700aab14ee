"""The drafted format of a problem that has none: what it is made from, and where it is kept."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

import generators
from pipeline.execution.machine import Machine
from pipeline.files.cache import cache_folder, entry_in, keep, recall
from pipeline.files.text import read_file
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.layouts.statements import find_statement
from pipeline.model.errors import UserError
from pipeline.model.format_text import FormatText
from pipeline.model.notices import note
from pipeline.problems.definition import Definition
from pipeline.problems.loaded import LoadedProblem

LONGEST_S = 30.0
EXAMPLE_BYTES = 1 << 20
_EXAMPLES = 40
_OF_A_HUNT = 1 / 3


class Statement(NamedTuple):
    title: str
    text: str
    in_english: bool


class Material(NamedTuple):
    """All that a format is drafted from. It refers to no path, so any worker can use it."""

    name: str
    definition: Definition
    tests: tuple[tuple[str, bytes], ...]
    """Some of them, by name, as they were saved."""
    statement: Statement | None
    has_submissions: bool
    has_unused_format: bool


@dataclass(frozen=True, slots=True)
class Draft:
    format: FormatText | None = None
    remark: str = ""
    within_s: float | None = None
    """The time that a validator was asked for; infinite if that was enough. None if none was."""


def material_of(loaded: LoadedProblem) -> Material:
    found, statement = find_statement(Path(loaded.identity)), None
    if found:
        statement = Statement(found.title, "", found.in_english)
        with suppress(UserError):  # Nobody asked for it to be read, so that stops nothing.
            statement = statement._replace(text=found.text())
    unused = any(each.code == "format-unused" for each in loaded.notes)
    tests = tuple(_some_tests(loaded))
    return Material(
        loaded.name, loaded.definition, tests, statement, bool(loaded.submissions), unused
    )


def time_to_draft_s(hunt_s: float | None) -> float:
    return min(LONGEST_S, _OF_A_HUNT * (hunt_s or math.inf))


def kept_draft(material: Material, within_s: float) -> Draft | None:
    """That of an earlier run, unless it was cut short and there is now twice the time."""
    if not (material.definition.validators and (kept := recall(_entry(material)))):
        return None
    fields = json.loads(kept)
    draft = Draft(**fields | {"format": fields["format"] and FormatText(**fields["format"])})
    return draft if 2 * (draft.within_s or 0) > within_s else None


def keep_draft(material: Material, draft: Draft) -> None:
    if draft.within_s is not None:
        keep(_entry(material), json.dumps(asdict(draft)).encode())


def draft_now(material: Material, machine: Machine, within_s: float = LONGEST_S) -> Draft:
    if kept := kept_draft(material, within_s):
        return kept
    from pipeline.planning.drafting import make_draft  # A run that needs no draft is spared NumPy.

    keep_draft(material, draft := make_draft(material, machine, within_s))
    return draft


def with_draft(loaded: LoadedProblem, draft: Draft) -> LoadedProblem:
    remarks = [note("draft", draft.remark)] if draft.remark else []
    definition = replace(loaded.definition, format=draft.format or loaded.definition.format)
    return replace(loaded, definition=definition, notes=(*loaded.notes, *remarks))


@dataclass(slots=True)
class Drafted(Outcome):
    draft: Draft = Draft()


@dataclass(frozen=True, kw_only=True)
class Drafting(Task):
    """Lets a hunt run its first cases meanwhile."""

    material: Material
    within_s: float

    def run(self, judge: Judge) -> Outcome:
        from pipeline.planning.drafting import make_draft

        return Drafted(draft=make_draft(self.material, judge.machine, self.within_s))


def _some_tests(loaded: LoadedProblem) -> Iterator[tuple[str, bytes]]:
    sizes = {test: test.input.stat().st_size for test in loaded.tests if test.input.is_file()}
    tests = sorted((test for test in sizes if sizes[test] <= EXAMPLE_BYTES), key=sizes.__getitem__)
    smallest, larger = tests[: _EXAMPLES // 2], tests[_EXAMPLES // 2 :]
    for test in smallest + larger[:: -max(1, len(tests) * 2 // _EXAMPLES)]:
        with suppress(UserError):
            yield test.name, read_file(test.input)


def _entry(material: Material) -> Path:
    # The reader of statements is a part of this code.
    code = list(map(Path.read_bytes, sorted(Path(generators.__file__).parent.rglob("*.py"))))
    return entry_in(cache_folder(), "formats", **material._asdict(), code=code)
