"""Small instances drawn by Hypothesis, which leans toward edges that plain draws rarely hit."""

import time
from dataclasses import dataclass
from typing import Any

from pipeline.files.cache import cache_folder
from pipeline.judging.judge import Judge
from pipeline.judging.tasks import SLICE_S, Outcome, Task
from pipeline.model.facts import Start
from pipeline.model.verdict import Verdict
from pipeline.search.found import SearchOutcome, report

FAMILY = "hypothesis"


class _Stop(BaseException):
    """Hypothesis would take any `Exception` for a finding, and run the case again."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


@dataclass(frozen=True, kw_only=True)
class Examples(Task):
    """One slice of drawing, up to the first failure."""

    sizes: range
    seed: int

    def run(self, judge: Judge) -> Outcome:
        strategy = judge.problem(self.solver.problem_hash).strategy(self.sizes)
        if strategy is None:
            return Outcome()
        import hypothesis
        from hypothesis.configuration import set_hypothesis_home_dir

        set_hypothesis_home_dir(cache_folder() / "hypothesis")
        deadline: float | None = None
        tried = 0

        def attempt(instance: Any) -> None:
            nonlocal tried, deadline
            deadline = deadline or time.monotonic() + SLICE_S  # Its first draw can be slow.
            try:
                prepared = judge.prepare(self.solver, instance, FAMILY)
                if prepared.size in self.sizes:
                    trial = judge.evaluate(self.solver, prepared, Start.FORKED)
                    if trial.verdict is not Verdict.AC:
                        raise _Stop(report(judge, self.solver, FAMILY, prepared, trial))
                    tried += 1
            except Exception as error:
                raise _Stop(self.fail(error)) from None
            if time.monotonic() > deadline:
                raise _Stop(Outcome())

        settings = hypothesis.settings(
            max_examples=10**9,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        try:
            hypothesis.seed(self.seed)(settings(hypothesis.given(strategy)(attempt)))()
        except _Stop as stop:
            found = stop.outcome
            return SearchOutcome(
                found.records, found.evidence, found.files, unrecorded=tried, more=True
            )
        return SearchOutcome(unrecorded=tried)
