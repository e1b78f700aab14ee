"""The drafted format of a problem that has none: how it is asked for, and where it is kept."""

import json
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import generators
from pipeline.execution.machine import Machine
from pipeline.files.cache import cache_folder, entry_in, keep, recall
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import Outcome, Task
from pipeline.model.format_text import FormatText
from pipeline.model.notices import note, routine
from pipeline.planning.drafts.material import Draft, Material
from pipeline.problems.loaded import LoadedProblem

LONGEST_S = 30.0
_OF_A_HUNT = 1 / 3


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
    from pipeline.planning.drafts.making import (
        make_draft,  # A run that needs no draft is spared NumPy.
    )

    keep_draft(material, draft := make_draft(material, machine, within_s))
    return draft


def with_draft(loaded: LoadedProblem, draft: Draft) -> LoadedProblem:
    is_routine = draft.format and not draft.format.unconfirmed
    remarks = [(routine if is_routine else note)("draft", draft.remark)] if draft.remark else []
    definition = replace(loaded.definition, format=draft.format or loaded.definition.format)
    return replace(loaded, definition=definition, notes=(*loaded.notes, *remarks))


@dataclass(slots=True, kw_only=True)
class Drafted(Outcome):
    draft: Draft


@dataclass(frozen=True, kw_only=True)
class Drafting(Task):
    """Lets a hunt run its first cases meanwhile."""

    material: Material
    within_s: float

    def run(self, judge: Judge) -> Outcome:
        from pipeline.planning.drafts.making import make_draft

        return Drafted(draft=make_draft(self.material, judge.machine, self.within_s))


def _entry(material: Material) -> Path:
    # The reader of statements is a part of this code.
    code = list(map(Path.read_bytes, sorted(Path(generators.__file__).parent.rglob("*.py"))))
    return entry_in(cache_folder(), "formats", **material._asdict(), code=code)
