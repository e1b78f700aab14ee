"""Finds the first commit at which a solver fails, or is worse.

Each step compares a commit with the good one, as `compare` would, in a folder that is thrown away.
Sources are read from git's objects, so nothing is checked out. Only the last comparison is kept.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.files.commits import SHORT, Commit, Repository
from pipeline.model.errors import JudgeError, UserError
from pipeline.planning.run_plan import RunPlan, resolve
from pipeline.runs import lifecycle
from pipeline.runs.publish import Published
from pipeline.settings.request import Request
from pipeline.workflows.bisect.halving import Culprit, State, halve
from pipeline.workflows.bisect.regression import Regression, regression_in
from pipeline.workflows.start import RunSetup
from reports.model import Run, StoredSolver
from reports.statistics.comparing import compare_run
from reports.statistics.comparison import Comparison
from reports.wording import one_line

MOST_COMMITS = 20_000


@dataclass(frozen=True, slots=True)
class Span:
    """A solver's file, and the commits after `good` up to a bad one, parents first."""

    file: str
    good: Commit
    commits: Sequence[Commit]


@dataclass(frozen=True, slots=True)
class Tried:
    commit: Commit
    state: State
    why: str


@dataclass(frozen=True, slots=True)
class Bisected:
    span: Span
    tried: Sequence[Tried]
    regression: Regression | None = None
    """None if the bad commit is no worse, and then so are `culprit` and `evidence`."""
    culprit: Culprit | None = None
    evidence: Published | None = None
    """The culprit, compared with a good version."""
    unsure: Sequence[str] = ()
    """Without a regression: the measures that the cases did not settle."""


def span_of(file: str, good: str, bad: str) -> Span:
    if Path(file).is_dir() and not Path(file, "Cargo.toml").exists():
        raise UserError(f"{file} is a folder; name its main file, whose imports come along")
    if (repository := Repository.holding(Path(file))) is None:
        raise UserError(f"{file} is not in a git repository, so it has no commits to bisect")
    old, new = repository.resolve(good), repository.resolve(bad)
    if old == new:
        raise UserError(f"--good {good} and --bad {bad} are the same commit; name an earlier one")
    if not repository.is_ancestor(old, new):
        advice = "; swap them" if repository.is_ancestor(new, old) else ""
        raise UserError(f"--good {good} is not an ancestor of --bad {bad}{advice}")
    commits = repository.between(old, new, MOST_COMMITS + 1)
    if len(commits) > MOST_COMMITS:
        raise UserError(f"{good}..{bad} is over the limit of {MOST_COMMITS:,} commits")
    return Span(file, repository.commit(old), commits)


class Bisection:
    def __init__(
        self, request: Request, setup: RunSetup, span: Span, on_step: Callable[[Tried], None]
    ) -> None:
        self._request, self._setup, self._span, self._on_step = request, setup, span, on_step
        self._tried: list[Tried] = []
        self._by_source: dict[str, State] = {}

    def run(self) -> Bisected:
        good, bad = self._span.good, self._span.commits[-1]
        first = self._run(self._plan(good, bad))
        comparison = self._check_ends(first)
        regression = regression_in(comparison, measure_first=bool(self._request.gate))
        self._record(first.solvers[0].hash, Tried(good, "good", "given as good"))
        state: State = "bad" if regression else "good"
        self._record(first.solvers[1].hash, Tried(bad, state, comparison.conclusion))
        if regression is None:
            return Bisected(self._span, self._tried, unsure=comparison.unsure)
        self._pin_cases(comparison)
        culprit = halve(self._span.commits, lambda commit: self._judge(commit, regression))
        evidence = self._setup.start(self._request_for(good, culprit.commit))
        return Bisected(self._span, self._tried, regression, culprit, evidence)

    def _check_ends(self, run: Run) -> Comparison:
        for flag, solver in zip(("--good", "--bad"), run.solvers, strict=True):
            if why := _why_not_built(solver):
                raise UserError(f"{solver.name} {why}; give {flag} a commit that builds")
        if not (comparison := compare_run(run)).common:
            raise UserError(run.errors[0] if run.errors else "there is no case to bisect on")
        if comparison.still_broken and not comparison.regressed:
            broken = comparison.still_broken[0]
            raise UserError(
                f"{comparison.old_name} is not good: it too gets {broken.old} on {broken.case}; "
                "give --good an earlier commit"
            )
        return comparison

    def _pin_cases(self, comparison: Comparison) -> None:
        """Every commit must get the cases at which the first comparison stopped."""
        selection = self._request.selection
        cases = selection.cases
        if cases and (selection.deadline_s or self._request.in_rounds):
            cases = min(cases, comparison.common * 5 // 4)  # The workers left gaps near the end.
        selection = replace(selection, cases=cases, deadline_s=None)
        self._request = replace(self._request, selection=selection, in_rounds=False)

    def _judge(self, commit: Commit, regression: Regression) -> State:
        try:
            plan = self._plan(self._span.good, commit)
        except UserError as error:  # All else has been resolved before, so it is this version.
            return self._record("", Tried(commit, "skipped", one_line(str(error))))
        source = plan.problems[0].submissions[1].source
        for digest, state in self._by_source.items():
            if source and source.digest.startswith(digest):
                return state
        run = self._run(plan)
        if why := _why_not_built(run.solvers[1]):
            return self._record(run.solvers[1].hash, Tried(commit, "skipped", why))
        comparison = compare_run(run)
        found = Tried(commit, regression.state(comparison), comparison.conclusion)
        return self._record(run.solvers[1].hash, found)

    def _record(self, digest: str, tried: Tried) -> State:
        if digest:
            self._by_source[digest] = tried.state
        self._tried.append(tried)
        self._on_step(tried)
        return tried.state

    def _request_for(self, *commits: Commit) -> Request:
        names = tuple(f"{self._span.file}@{commit.id[:SHORT]}" for commit in commits)
        return replace(self._request, solvers=names)

    def _plan(self, *commits: Commit) -> RunPlan:
        return resolve(self._request_for(*commits), self._setup.config, self._setup.out_folder)

    def _run(self, plan: RunPlan) -> Run:
        with TemporaryDirectory(prefix="hardcase-bisect-") as scratch:
            run = lifecycle.try_out(plan, Path(scratch), self._setup.monitor)
            for failure in run.failures:
                if failure.verdict == "JE":
                    raise JudgeError(f"with {failure.solver}: {failure.message}", failure.stderr)
        return run


def _why_not_built(solver: StoredSolver) -> str:
    if solver.state == "not run":
        return f"cannot be run: {one_line(solver.detail)}"
    return one_line(solver.complaint) if solver.state == "CE" else ""
