"""Which limits hold: a flag beats the problem's table, then the configuration, then its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.model.errors import UserError
from pipeline.model.expectations import TimingRule
from pipeline.model.facts import Limits
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.testsets.case_files import CaseFile
from pipeline.settings.config import Config, ProblemTable
from pipeline.settings.request import LimitOptions, Request

_STOP_FACTOR = 2.0
"""A solver is stopped at this multiple of its time limit, which a busy machine cannot explain."""


@dataclass(frozen=True, slots=True)
class ProblemLimits:
    cpu_s: float | None
    """None until the problem's submissions have given it one."""
    memory_mib: float
    output_mib: float
    timing: TimingRule | None

    def under(self, given: LimitOptions) -> "ProblemLimits":
        """These limits, with any that are given in their place."""
        return ProblemLimits(
            given.time_limit_s or self.cpu_s,
            given.memory_limit_mib or self.memory_mib,
            given.output_limit_mib or self.output_mib,
            self.timing,
        )

    def with_time(self, cpu_s: float, graded: bool = True) -> tuple[Limits, float]:
        """A solver's limits, and the CPU time at which it is stopped.

        Only a `graded` run says whether a slow submission misses the limit by the package's margin.
        """
        factor = max(_STOP_FACTOR, self.timing.too_slow_factor if self.timing and graded else 0)
        wall_s = round(factor * cpu_s + 1, 3)
        return Limits(cpu_s, wall_s, self.memory_mib, self.output_mib), factor * cpu_s + 0.1


def configured_limits(problem: LoadedProblem, config: Config) -> ProblemLimits:
    own = ProblemLimits(problem.cpu_s, problem.memory_mib, problem.output_mib, problem.timing)
    return own.under(config).under(config.problems.get(problem.argument, ProblemTable()))


def limits_of_run(
    problem: LoadedProblem, tests: Sequence[CaseFile], config: Config, request: Request
) -> ProblemLimits:
    """A problem that states no limits has those that an editor saved for these tests or solvers."""
    saved = {test.saved_limits for test in tests if test.saved_limits}
    if not saved and request.selection.tests is not None:
        names = {"", *(Path(each).name for each in request.solvers)}
        saved = {t.saved_limits for t in problem.tests if t.saved_limits and t.saved_for in names}
    stated = [
        replace(problem, cpu_s=cpu_s or problem.cpu_s, memory_mib=memory_mib or problem.memory_mib)
        for cpu_s, memory_mib in saved
        if not problem.states_limits
    ]
    first, *others = (
        configured_limits(each, config).under(request.flags) for each in stated or [problem]
    )
    for other in (each for each in others if each != first):
        flag = "--time-limit" if other.cpu_s != first.cpu_s else "--memory-limit"
        raise UserError(
            f"the samples of {problem.name} were saved with different limits; give {flag}"
        )
    return first
