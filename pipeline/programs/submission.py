"""A solver as it was found."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.files.names import readable
from pipeline.model.errors import UserError
from pipeline.model.expectations import Expectation
from pipeline.model.verdict import Verdict
from pipeline.programs.languages import Language
from pipeline.programs.source import Source, read_source


@dataclass(frozen=True, slots=True)
class Account:
    """A student as a course site knows them."""

    site: str = ""
    """One of "moodle", "canvas" and "canvas anonymous"."""
    id: str = ""
    late: bool = False


@dataclass(frozen=True, slots=True)
class Submission:
    """A solver as it was found. Without a source, `unreadable` or `unsupported` says why."""

    name: str
    source: Source | None
    expectations: tuple[Expectation, ...] = ()
    """Empty if nothing was declared, which means that every case must be accepted."""
    points: tuple[float, float] | None = None
    """The range in which its points must lie."""
    student: str = ""
    unreadable: str = ""
    """A fault of the submission, such as a folder with no program in it: `CE`."""
    unsupported: str = ""
    """A gap of ours, such as a language that is not configured: "not run"."""
    sizes: range | None = None
    """The sizes that it declares it can handle."""
    account: Account = Account()
    in_class: bool = False
    """It is taken for somebody else's work, so it runs unconfined only if the user says so."""
    unused_files: tuple[str, ...] = ()
    """Those of its author's files that were passed over. Each reads "path: why"."""
    path: Path | None = field(default=None, compare=False)
    """The file or folder that is this solver alone, if the user has one."""
    revision: str | None = None
    """The git revision from which `path` was read."""

    @property
    def language(self) -> str:
        return self.source.language.name if self.source else ""

    @property
    def may_run_out_of_memory(self) -> bool:
        """Whether that is among the verdicts required of it, and a timeout is not."""
        required = {verdict for rule in self.expectations for verdict in rule.required}
        return Verdict.MLE in required and Verdict.TLE not in required

    @property
    def may_not_build(self) -> bool:
        return any(Verdict.CE in rule.permitted for rule in self.expectations)

    @property
    def defeats_checker(self) -> bool:
        return any(Verdict.JE in rule.permitted for rule in self.expectations)

    def bounds_time(self, side: str) -> list[Expectation]:
        """Its rules that bound the time limit on this side: "lower" or "upper"."""
        return [rule for rule in self.expectations if self.source and rule.bounds_time == side]


def read_submission(
    path: Path, name: str, languages: Mapping[str, Language], revision: str | None = None
) -> Submission:
    """One program that the user named, with the headers and imports that it needs."""
    if revision is None and not os.path.exists(path):
        raise UserError(f"{path}: there is no such file")
    return Submission(readable(name), read_source(path, languages, revision))
