"""One run of a solver, judged; and how a fault of ours becomes a `JE`."""

import logging
import platform
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from pipeline.execution.machine import BuildError, MissingLanguage
from pipeline.judging.affordable import SEARCHING, Patience
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Execution, Start
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding, Verdict

log = logging.getLogger(__name__)


class Prepared(NamedTuple):
    """An instance, ready to run."""

    instance: Any
    input: bytes
    size: int
    family: str = ""
    patience: Patience = SEARCHING
    """With the reference."""
    unchecked: str = ""
    """Why no output can be checked. It is set only on the way to a run."""


class Trial(NamedTuple):
    """One run, judged. A `JE` may have no execution."""

    verdict: Verdict
    finding: Finding
    execution: Execution | None = None
    doubt: str = ""
    stderr: bytes = b""
    hint: str = ""
    dialogue: str = ""
    """Of a failure that had one, as `Dialogue.text` gives it."""
    heard: bytes | None = None
    """The start of what the solver was given to read, where that is not the case's input."""
    inherited: bool = False
    sanitizer: str = ""
    """What the sanitizers found, if it was run under them too."""

    @property
    def start(self) -> Start:
        return self.execution.start if self.execution else Start.FRESH

    @property
    def symptom(self) -> str:
        if self.verdict is Verdict.AC:
            return ""
        return f"{self.verdict}/{self.finding.reason}/{self.finding.symptom}"


def is_inherited(solver: Solver, failure: Trial, again: Callable[[Solver], Trial]) -> bool:
    """Whether the solver's earlier version fails alike, when `again` runs it on that very input."""
    earlier = solver.earlier
    if earlier is None or failure.symptom not in earlier.symptoms:
        return False
    if earlier.source_hash == solver.source_hash:
        return True
    then = replace(solver, id=earlier.id, source_hash=earlier.source_hash, earlier=None)
    return again(then).symptom == failure.symptom


@contextmanager
def our_fault() -> Iterator[None]:
    """Turns whatever goes wrong inside, but for an invalid input, into a `JudgeError`."""
    try:
        yield
    except (JudgeError, InvalidInput):
        raise
    except Exception as error:
        raise as_judge_error(error) from error


def as_judge_error(error: Exception) -> JudgeError:
    if isinstance(error, JudgeError):
        return error
    if isinstance(error, BuildError | MissingLanguage):
        return JudgeError(f"cannot build on {platform.node()}: {error}")
    if isinstance(error, OSError):
        return JudgeError(f"the machine failed us: {error}")
    stderr = "".join(traceback.format_exception(error)).encode(errors="replace")
    return JudgeError(f"a fault in hardcase: {type(error).__name__}: {error}", stderr)


def judge_error(error: Exception) -> Trial:
    fault = as_judge_error(error)
    log.error("JE: %s", fault)
    return Trial(Verdict.JE, Finding("judge_error", fault.message), stderr=fault.stderr)
