"""What an audit has found in a problem's tests, and its page."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from reports.wording import clip, counted

Kind = Literal["mutant", "solver", "bound", "invalid", "repeat", "alike", "checker", "validator"]

TITLES: dict[Kind, str] = {
    "mutant": "Wrong mutants that pass every test",
    "solver": "Wrong programs that pass every test",
    "bound": "Bounds that no test reaches",
    "invalid": "Invalid tests",
    "repeat": "Repeated tests",
    "alike": "Answers that are all alike",
    "checker": "Spoilt outputs that the checker does not reject",
    "validator": "Spoilt inputs that the validator accepts",
}
"""In the order in which they are shown."""

_SHOWN = 2000


@dataclass(frozen=True, slots=True)
class Change:
    """The one line in which a mutant differs from the model."""

    file: str
    line: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Hole:
    kind: Kind
    text: str
    change: Change | None = None
    input: bytes | None = None
    answer: bytes | None = None
    output: bytes | None = None
    test: str = ""
    """The name of the test that would close it, which has `input` and `answer`."""
    doubt: str = ""
    """Why the input is not certain to be legal, if it is not."""

    @property
    def texts(self) -> dict[str, str]:
        """The start of each that it has."""
        parts = {"input": self.input, "answer": self.answer, "output": self.output}
        starts = {name: data[: _SHOWN + 1] for name, data in parts.items() if data is not None}
        return {name: clip(data.decode(errors="replace"), _SHOWN) for name, data in starts.items()}


@dataclass(frozen=True, slots=True)
class Audit:
    problem: str
    tests: int
    holes: Sequence[Hole]
    looked_at: Sequence[str]
    """What was checked, each in a few words."""
    notes: Sequence[str]
    folder: Path
    """Where the tests that would close the holes are."""
    command_line: str

    @property
    def headline(self) -> str:
        found = counted(len(self.holes), "hole") if self.holes else "no hole"
        return f"found {found} in the {counted(self.tests, 'test')} of {self.problem}"

    @property
    def by_title(self) -> dict[str, list[Hole]]:
        found = {title: [h for h in self.holes if h.kind == kind] for kind, title in TITLES.items()}
        return {title: holes for title, holes in found.items() if holes}

    def path_of(self, hole: Hole) -> str | None:
        return str(self.folder / f"{hole.test}.in") if hole.test else None

    def as_json(self) -> dict[str, Any]:
        holes = [
            {"kind": each.kind, "text": each.text, "change": each.change and asdict(each.change)}
            | {name: each.texts.get(name) for name in ("input", "answer", "output")}
            | {"test": self.path_of(each), "doubt": each.doubt}
            for holes in self.by_title.values()
            for each in holes
        ]
        return {"problem": self.problem, "tests": self.tests, "holes": holes, "notes": self.notes}


def audit_html(audit: Audit, cache: Path) -> bytes:
    from reports.pages.assets import render

    return render("audit.html", cache, audit=audit, has_charts=False)
