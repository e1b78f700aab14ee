"""Resolves a request against the files and the configuration as they are now."""

import os
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.execution.launching.sandbox import Isolation, check_fit_for_class, choose_isolation
from pipeline.execution.machine import Machine
from pipeline.files.names import readable
from pipeline.judging.judge import Contents
from pipeline.layouts.statements import find_statement
from pipeline.model.cases import Case
from pipeline.model.errors import UserError
from pipeline.model.notices import Notice, fault, warning
from pipeline.model.solver import PreviousVersion, Solver
from pipeline.model.students import ShownGroups
from pipeline.planning import no_effect
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.chosen_tests import check_shown, chosen_tests, point_tree
from pipeline.planning.contest import Part, problems_in
from pipeline.planning.finder import SolverFinder
from pipeline.planning.fixed_plan import Files, Plan, Scope, make_plan, make_scope
from pipeline.planning.limits import ProblemLimits, limits_of_run
from pipeline.planning.marking import gives_marks
from pipeline.planning.versions import sweep
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import AnswerFile, Problem
from pipeline.programs.source import Source
from pipeline.programs.submission import Submission
from pipeline.settings.config import Config, ConfigFile
from pipeline.settings.request import Request, SandboxMode

if TYPE_CHECKING:
    from pipeline.planning.drafts.material import Draft, Material

_FIRST_TESTS = 3
_MOST_LOOKALIKES = 5


@dataclass(frozen=True, slots=True)
class PlannedProblem:
    """One problem of a run."""

    loaded: LoadedProblem
    opened: Problem
    """Open only to be asked what it can do: workers do all the rest."""
    scope: Scope
    hunt_scope: Scope
    fixed: Plan
    files: Files
    hunt_tests: Sequence[Case]
    """The tests that a hunt opens with, when no plan has run them."""
    timed_tests: Sequence[Case]
    first_tests: Sequence[Case]
    """An accepted submission has a say on other inputs only if it passes these in this run."""
    submissions: Sequence[Submission]
    timed: Sequence[Submission]
    """The submissions whose times give the time limit, if nothing else does.

    A hunt asks them before it blames a solver.
    """
    notes: Sequence[Notice]
    """On the finding of its solvers, such as the files that were passed over."""
    limits: ProblemLimits
    undrafted: "Material | None" = None
    """Set if the hunt is to draft a format as it goes."""
    drafting_s: float = 0
    """What drafting has taken of the hunt's time beforehand."""

    @property
    def name(self) -> str:
        return self.loaded.name

    @property
    def notices(self) -> list[Notice]:
        """All that there is to say of it before anything has run."""
        unreadable = (fault("bad-test", each) for each in self.files.errors)
        pasted = [warning("lookalike", each) for each in self.files.lookalikes.values()]
        return [*self.loaded.notes, *self.notes, *unreadable, *pasted[:_MOST_LOOKALIKES]]

    @property
    def answer_files(self) -> dict[str, AnswerFile]:
        """Those that a reference might contradict, by the name of the test."""
        paths = self.files.answers if self.opened.reference else {}
        is_package = bool(self.loaded.submissions)
        return {
            name: AnswerFile(readable(os.path.relpath(path)), final=is_package)
            for name, path in paths.items()
        }


@dataclass(frozen=True)
class RunPlan:
    request: Request
    config: ConfigFile
    problems: Sequence[PlannedProblem]
    isolation: Isolation
    previous: Mapping[tuple[str, str], PreviousVersion] = field(default_factory=dict)
    """By the names of the problem and the solver, where the run tells known failures from new."""
    previous_sources: Sequence[Source] = ()
    notices: Sequence[Notice] = ()
    """On what a suite leaves out. An error among them fails the run."""

    @property
    def title(self) -> str:
        return f"{self.request.command} {self.request.suite or self.problems[0].name}"

    @cached_property
    def settings(self) -> Config:
        return self.config.settings(self.request.flags)

    @property
    def scheduler(self) -> str | None:
        address = self.request.flags.scheduler or self.config.values.scheduler
        return None if address == "local" else address

    @property
    def jobs(self) -> int:
        return _jobs(self.settings)

    @property
    def sandbox(self) -> SandboxMode:
        """What each machine is asked for."""
        mode = self.settings.sandbox
        return "on" if mode == "auto" and self.has_class else mode

    @property
    def has_class(self) -> bool:
        return any(each.in_class for problem in self.problems for each in problem.submissions)

    @cached_property
    def gives_marks(self) -> bool:
        """Its solvers may be students', so it writes a gradebook and their pages."""
        return any(gives_marks(self.request, p.loaded, p.submissions) for p in self.problems)

    @property
    def contents(self) -> Contents:
        sources = [s.source for each in self.problems for s in (*each.submissions, *each.timed)]
        definitions = [problem.loaded.definition for problem in self.problems]
        return Contents(
            {definition.digest: definition for definition in definitions},
            {source.digest: source for source in (*sources, *self.previous_sources) if source},
            shown=ShownGroups(self.request.show_inputs) if self.gives_marks else None,
            answer_files={p.loaded.definition.digest: p.answer_files for p in self.problems},
        )

    def multiplier(self, language: str = "") -> float:
        """The overall time multiplier, times that of the language."""
        table = self.settings.languages.get(language, {})
        return self.settings.time_multiplier * float(table.get("time_multiplier", 1))

    def solver(
        self, number: int, problem: PlannedProblem, submission: Submission, cpu_s: float
    ) -> Solver:
        """The submission as tasks name it, under a problem's time limit of `cpu_s`."""
        source, definition = submission.source, problem.loaded.definition
        cpu_s = round(cpu_s * self.multiplier(submission.language), 6)
        limits, stop_s = problem.limits.with_time(cpu_s, not self.request.policy.debugs)
        digest = source.digest if source else ""
        previous = self.previous.get((problem.name, submission.name))
        keeps = self.request.keep_outputs
        ranked = self.request.policy.graded and (problem.loaded.score or problem.submissions[1:])
        return Solver(
            number,
            submission.name,
            definition.digest,
            digest,
            limits,
            stop_s,
            submission.sizes,
            previous=previous,
            memory_first=submission.may_run_out_of_memory,
            defeats_checker=submission.defeats_checker,
            detailed=bool(ranked or keeps),
            keeps_outputs=keeps,
            draft=definition.format if definition.format and definition.format.drafted else None,
        )

    def drafted(self, problem: PlannedProblem, draft: "Draft") -> PlannedProblem:
        """The problem of a hunt, once it has its draft."""
        from pipeline.planning.drafts import with_draft

        loaded = with_draft(problem.loaded, draft)
        opened = loaded.definition.open(Machine(self.isolation))
        scope = make_scope(opened, problem.scope.tests, self.request.selection)
        return replace(
            problem, loaded=loaded, opened=opened, scope=scope, hunt_scope=scope, undrafted=None
        )


def resolve(request: Request, config: ConfigFile, out: Path, dry: bool = False) -> RunPlan:
    """Raises `UserError` for whatever is wrong with the request, before any solver has run.

    The tests that a package generates are made now, unless the plan is `dry`.
    """
    catalogue = Catalogue(config)
    found, notices = _load_problems(request, catalogue)
    hidden = [out, *(path for _, each in found if (path := Path(each.identity)).is_absolute())]
    solvers = {solver for own, _ in found for solver in own.solvers}
    hidden += [Path(path) for path in (request.selection.tests, *solvers) if path]
    isolation = choose_isolation(
        config.settings(request.flags).sandbox,
        [
            path.resolve()
            for path in hidden
            if path.is_dir() or path == out or path.suffix == ".zip"
        ],
    )
    parts = [
        part
        for own, loaded in found
        for part in problems_in(own, catalogue, loaded, chosen_tests(own, loaded))
    ]
    if request.base:
        from pipeline.planning.changes import changes

        changed, left_out = changes(request, parts, catalogue)
        problems = [_plan_problem(part, catalogue, isolation, dry, pair) for part, pair in changed]
        notices += left_out
    else:
        problems = [_plan_problem(part, catalogue, isolation, dry) for part in parts]
    if not (request.base or any(problem.submissions for problem in problems)):
        raise UserError(
            f"name a solver to run on {problems[0].name}: a source file, an executable or a folder"
        )
    problems = [problem for problem in problems if problem.submissions]
    names = [problem.name for problem in problems]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UserError(f"two problems are called '{twice}'; name them under [problems]")
    plan = RunPlan(request, config, problems, isolation, notices=notices)
    if plan.has_class and not (dry or plan.scheduler):
        check_fit_for_class(isolation, plan.sandbox)
    return plan


def _load_problems(
    request: Request, catalogue: Catalogue
) -> tuple[Sequence[tuple[Request, LoadedProblem]], list[Notice]]:
    """Each with the request for its own solvers."""
    if request.suite:
        from pipeline.planning.suites import members

        return members(request, catalogue)
    options, cflags = request.options, request.flags.cflags
    return [(request, catalogue.load(name, options, cflags)) for name in request.problems], []


def _plan_problem(
    part: Part,
    catalogue: Catalogue,
    isolation: Isolation,
    dry: bool,
    versions: Sequence[Submission] = (),
) -> PlannedProblem:
    """Its solvers are the request's, unless the `versions` to compare are given."""
    request, loaded, found = part
    selection, settings = request.selection, catalogue.config.settings(request.flags)
    tests, groups, notes = found.tests, found.groups, loaded.notes + found.notes
    if not request.policy.heeds_expectations or request.runs_a_part:
        groups = {}  # Only a whole set earns points.
    opened = loaded.definition.open(Machine(isolation))
    if loaded.made:
        from pipeline.planning.making import as_empty, make_tests

        if dry:
            tests = tuple(as_empty(tests, loaded.made))
        elif selection.input is None:
            wanted = [t for t in tests if not selection.families or t.group in selection.families]
            make_tests(wanted, loaded.made, isolation, _jobs(settings))
    known = {*opened.generators, *(test.group for test in tests)}
    only_known = selection.families and known.issuperset(selection.families)
    scope = make_scope(opened, tests, selection) if request.policy.suite else None
    undrafted, drafting_s = None, 0.0
    if not only_known and _drafts(request, loaded):
        loaded, undrafted, drafting_s = _draft(request, replace(loaded, notes=notes), isolation)
        opened, notes = loaded.definition.open(Machine(isolation)), loaded.notes
    # A suite's core stays the same from night to night, so only its hunt draws from a draft.
    scope = scope or make_scope(opened, tests, selection)
    check_shown(request.show_inputs, {*opened.generators, *(test.group for test in tests)})
    checks_package = request.policy.graded and not (request.solvers or request.options.gen)
    tests_suffice = loaded.tests_suffice or (checks_package and not selection.families)
    if tests_suffice and selection.standard and not selection.cases and scope.tests:
        scope = replace(scope, families={})
    files = Files()
    plan = make_plan(opened, scope, selection, request.seed, files)
    planned_tests = sum(case.seed is None for case in plan.listed) + len(files.errors)
    if request.policy.graded and planned_tests < len(scope.tests):
        groups = {}  # The tests that --cases leaves out would count as failed.
    points = point_tree(request, loaded, found) if groups else None
    loaded = replace(loaded, groups=groups, points=points, notes=notes)
    finder = SolverFinder(
        catalogue,
        loaded,
        settings.cflags,
        request.name_pattern,
        request.policy.graded,
        bool(request.show_inputs),
    )
    limits = limits_of_run(loaded, tests, catalogue.config.values, request)
    # A test's size is not known before it is read, so --size leaves tests out of a hunt.
    opens_hunt = selection.hunt_s and not len(plan) and not (scope.sizes and scope.families)
    submissions = versions or _submissions(request, finder)
    times = request.policy.shrinks or not limits.cpu_s
    if submissions and not request.suite:
        no_effect.refuse(no_effect.for_cases(request, opened, scope, plan))
        no_effect.refuse(
            no_effect.for_solvers(request, loaded, submissions, finder.pattern_matched)
        )
    timed = [each for each in (finder.own() if times else ()) if each.bounds_time("lower")]
    at_hand = (test for test in loaded.tests if test.input.is_file())
    # A suite's `size` is for its core, so that its hunt can go up to the largest.
    hunt_scope = make_scope(
        opened, tests, replace(selection, sizes=None) if len(plan) else selection
    )
    return PlannedProblem(
        loaded=loaded,
        opened=opened,
        scope=scope,
        hunt_scope=hunt_scope,
        fixed=plan,
        files=files,
        hunt_tests=files.cases(scope.tests) if opens_hunt else [],
        timed_tests=[] if limits.cpu_s else files.cases(loaded.tests),
        submissions=sweep(submissions, request.params) if request.params else submissions,
        first_tests=files.cases(islice(at_hand, _FIRST_TESTS if timed else 0)),
        timed=timed,
        notes=finder.notes,
        limits=limits,
        undrafted=undrafted,
        drafting_s=drafting_s,
    )


def _draft(
    request: Request, loaded: LoadedProblem, isolation: Isolation
) -> tuple[LoadedProblem, "Material | None", float]:
    """Leaves the asking of a validator to the hunt, unless the plan depends on what it says."""
    from pipeline.planning import drafts
    from pipeline.planning.drafts.material import material_of

    selection, material = request.selection, material_of(loaded)
    within_s, began = drafts.time_to_draft_s(selection.hunt_s), time.monotonic()
    only_hunts = request.drafts and selection.hunt_s and not (selection.families or selection.sizes)
    if only_hunts and loaded.definition.validators and not drafts.kept_draft(material, within_s):
        return loaded, material, 0
    with Machine(isolation) as machine:
        draft = drafts.draft_now(material, machine, within_s)
    return drafts.with_draft(loaded, draft), None, min(within_s, time.monotonic() - began)


def _drafts(request: Request, loaded: LoadedProblem) -> bool:
    """Whether to try for a draft. A suite does so only from a statement."""
    if loaded.definition.format:
        return False
    if request.drafts and loaded.definition.validators:
        return True
    wanted = request.drafts or (request.policy.suite and request.selection.hunt_s)
    return bool(wanted and find_statement(Path(loaded.identity)))


def _jobs(settings: Config) -> int:
    return settings.jobs or len(os.sched_getaffinity(0))


def _submissions(request: Request, finder: SolverFinder) -> list[Submission]:
    if request.policy.paired:
        return _old_and_new(request.solvers, finder)
    if request.suite:
        from pipeline.planning.suites import suite_solvers

        return suite_solvers(request, finder)
    return finder.find(request.solvers) if request.solvers else finder.own()


def _old_and_new(arguments: Sequence[str], finder: SolverFinder) -> list[Submission]:
    old, new = (finder.one(argument, "compare takes one a side") for argument in arguments)
    if old.name == new.name:
        return [replace(old, name=f"{old.name} (old)"), replace(new, name=f"{new.name} (new)")]
    return [old, new]
