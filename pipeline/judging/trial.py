"""One run of a solver, judged; and how a fault of ours becomes a `JE`."""

import logging
import platform
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pipeline.execution.machine import BuildError, MissingLanguage
from pipeline.model.counts import Counts
from pipeline.model.errors import BrokenPromise, InvalidInput, JudgeError
from pipeline.model.facts import Execution, Start
from pipeline.model.records import Doubt, OtherRun
from pipeline.model.solver import Solver
from pipeline.model.verdict import Finding, Symptom, Verdict
from pipeline.problems.input import Input

log = logging.getLogger(__name__)


class Trial(NamedTuple):
    """One run, judged. A `JE` may have no execution."""

    verdict: Verdict
    finding: Finding
    input: Input
    execution: Execution | None = None
    doubt: Doubt = Doubt.NONE
    stderr: bytes = b""
    hint: str = ""
    dialogue: Callable[[], str] | None = None
    """Writes out that of a failure. It may run the judge again, so only evidence asks for it."""
    heard: bytes | None = None
    """The start of what the solver was given to read, where that is not the case's input."""
    known: bool = False
    """The solver's previous version fails this very input with the same symptom."""
    sanitizer: str = ""
    """What the sanitizers found, if it was run under them too."""
    refusal: str = ""
    """Why the reference refuses the input. The verdict then means nothing, and gets no record."""
    counts: Counts | None = None
    """What the counting build executed, if it ran the input too."""
    other: OtherRun | None = None
    peers: tuple[tuple[Solver, "Trial"], ...] = ()
    """What the solver's peers got on this input, if any was asked."""

    @property
    def output(self) -> bytes:
        return self.execution.stdout if self.execution else b""

    @property
    def start(self) -> Start:
        return self.execution.start if self.execution else Start.FRESH

    @property
    def symptom(self) -> str:
        if self.verdict is Verdict.AC:
            return ""
        return str(Symptom(self.verdict, self.finding.reason, self.finding.symptom))

    def held_against(self, solver: Solver, run: Callable[[Solver], "Trial"]) -> "Trial":
        """This failure, marked as known if the previous version fails alike when `run` runs it."""
        previous = solver.previous
        if previous is None or self.symptom not in previous.symptoms:
            return self
        then = replace(solver, id=previous.id, source_hash=previous.source_hash, previous=None)
        unchanged = previous.source_hash == solver.source_hash
        return self._replace(known=unchanged or run(then).symptom == self.symptom)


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


def passed_over(input: Input, refusal: str) -> Trial:
    """It has no symptom, so nothing that looks for a failure takes it for one."""
    return Trial(Verdict.AC, Finding(), input, refusal=refusal)


def passing_over(
    inputs: Sequence[Input], refusals: Sequence[str], run: Callable[[list[Input]], Iterator[Trial]]
) -> Iterator[Trial]:
    """In the order of the first inputs, of which only those with an empty refusal are `run`."""
    trials = None
    for input, refusal in zip(inputs, refusals, strict=False):
        if refusal:
            yield passed_over(input, refusal)
            continue
        trials = trials or run([e for e, why in zip(inputs, refusals, strict=False) if not why])
        if not (trial := next(trials, None)):
            return
        yield trial


def judge_error(error: Exception, input: Input) -> Trial:
    if isinstance(error, BrokenPromise):
        return passed_over(input, error.message)
    fault = as_judge_error(error)
    log.error("JE: %s", fault)
    input = Input(fault.input) if fault.input and not input.data else input
    return Trial(Verdict.JE, Finding("judge_error", fault.message), input, stderr=fault.stderr)
