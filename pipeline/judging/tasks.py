"""The work that pools carry to workers, and what comes back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.execution.launching.sandbox import Isolation
from pipeline.judging.input_counts import InputCounts
from pipeline.judging.judge import Judge
from pipeline.judging.trial import judge_error
from pipeline.model.cases import SET_UP, Case
from pipeline.model.records import Evidence, Record, Results
from pipeline.model.solver import Solver
from pipeline.problems.input import Input

SLICE_S = 0.25
"""How long a task works before it reports. A single case may take longer."""

ReadFiles = Callable[[Iterable[str]], Mapping[str, bytes]]
"""From hashes to the bytes that a task must carry."""


@dataclass(slots=True)
class Outcome(Results):
    """What a task found, and where. A kind of task that has more to say has its own kind."""

    rest: Sequence[Case] = ()
    """Cases that there was no time for."""
    invalid: dict[str, str] = field(default_factory=dict)
    """Why each of these cases is not a valid input."""
    refused: dict[int, str] = field(default_factory=dict)
    """Why no valid input could be drawn for each of these positions of a plan."""
    guesses: set[str] = field(default_factory=set)
    """The failing cases whose inputs are not certain to be legal."""
    unanswered: set[str] = field(default_factory=set)
    """The failing cases that the reference has neither answered nor refused."""
    likely_legal: str = ""
    """Why those are taken to be legal all the same, if they are."""
    counts: InputCounts = field(default_factory=InputCounts)
    inputs: dict[str, bytes] = field(default_factory=dict)
    """Those of the failing cases that have only a recipe, by the case's name."""
    answers: dict[str, bytes] = field(default_factory=dict)
    """What the reference made of the failing cases."""
    seconds: float = 0.0
    host: str = ""
    isolation: Isolation | None = None

    def add(self, other: Results) -> None:
        self.records += other.records
        self.evidence += other.evidence


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    solver: Solver
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The bytes that the task refers to by hash."""

    @abstractmethod
    def run(self, judge: Judge) -> Outcome:
        """Is called in a worker."""

    def fail(self, error: Exception) -> Outcome:
        """The outcome when `run` raised, or its workers kept dying."""
        return judge_errors([self.solver], SET_UP, error)


def judge_errors(solvers: Sequence[Solver], case: Case, error: Exception) -> Outcome:
    """For a case that has no input to show, unless the error has one."""
    trial = judge_error(error, Input(b""))
    why = trial.finding
    message = why.message.encode(errors="replace").decode()
    records = [
        Record(solver.id, *case, trial.verdict.value, why.reason, trial.symptom, message)
        for solver in solvers
    ]
    evidence = [Evidence(record, trial.input.data, stderr=trial.stderr) for record in records]
    return Outcome(records, evidence)
