"""A solver under its limits."""

from dataclasses import dataclass

from pipeline.model.facts import Limits


@dataclass(frozen=True, slots=True)
class Solver:
    """A solver on one problem, as tasks name it."""

    id: int
    name: str
    problem_hash: str
    source_hash: str
    limits: Limits
    stop_cpu_s: float
    """It may run past its limit until here, which tells a borderline timeout from a clear one."""
    sizes: range | None = None
