"""Resolves a request against the files and the configuration as they are now."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pipeline.cases import Case
from pipeline.catalogue import Catalogue, Listing
from pipeline.config import ConfigFile
from pipeline.errors import UserError
from pipeline.execution.facts import Limits
from pipeline.execution.machine import Machine
from pipeline.execution.sandbox import Isolation, choose_isolation
from pipeline.judge import Contents, Solver
from pipeline.plan import Files, Plan, Scope, make_plan, make_scope
from pipeline.problems.interface import Problem
from pipeline.problems.kit import TimingRule
from pipeline.problems.testset import find_tests
from pipeline.request import Request
from pipeline.roster import Entrant, Roster
from pipeline.units import parse_positive

_STOP_FACTOR = 2.0
"""A solver runs on to this multiple of its time limit: load does not explain that much."""


@dataclass(frozen=True, slots=True)
class Part:
    """One problem of a run."""

    listing: Listing
    problem: Problem[Any]
    """Open only to be asked what it can do: workers do all the rest."""
    scope: Scope
    hunt_scope: Scope
    plan: Plan
    files: Files
    hunt_tests: Sequence[Case]
    """The tests that a hunt opens with, when no plan has run them."""
    pacing_tests: Sequence[Case]
    entrants: Sequence[Entrant]
    pacers: Sequence[Entrant]
    """The submissions whose times give the time limit, if nothing else does."""
    notes: Sequence[str]
    """On the finding of its solvers, such as the files that were passed over."""
    cpu_s: float | None
    memory_mib: float
    output_mib: float

    @property
    def name(self) -> str:
        return self.listing.kit.name


@dataclass(frozen=True, slots=True)
class Lineup:
    request: Request
    config: ConfigFile
    parts: Sequence[Part]
    isolation: Isolation

    @property
    def title(self) -> str:
        return f"{self.request.command} {self.request.suite or self.parts[0].name}"

    @property
    def scheduler(self) -> str | None:
        return self.request.flags.scheduler or self.config.values.scheduler

    @property
    def sandbox(self) -> Literal["auto", "on", "off"]:
        return self.request.flags.sandbox or self.config.values.sandbox

    @property
    def contents(self) -> Contents:
        entrants = [each for part in self.parts for each in (*part.entrants, *part.pacers)]
        sources = [each.submission.source for each in entrants]
        definitions = [part.listing.kit.definition for part in self.parts]
        return Contents(
            {definition.digest: definition for definition in definitions},
            {source.digest: source for source in sources if source},
        )

    def multiplier(self, language: str = "") -> float:
        """The overall time multiplier, times that of the language."""
        overall = self.request.flags.time_multiplier or self.config.values.time_multiplier
        own = self.config.values.languages.get(language, {}).get("time_multiplier", 1)
        try:
            return overall * parse_positive(own)
        except ValueError as error:
            keys = ["languages", language, "time_multiplier"]
            raise self.config.error(keys, f"{'.'.join(keys)}: {error}") from None

    def solver(self, number: int, part: Part, entrant: Entrant, cpu_s: float) -> Solver:
        """The entrant as tasks name it, under a problem's time limit of `cpu_s`."""
        source, kit = entrant.submission.source, part.listing.kit
        cpu_s = round(cpu_s * self.multiplier(entrant.language), 6)
        wall_s, stop_s = time_limits(cpu_s, kit.timing)
        limits = Limits(cpu_s, wall_s, part.memory_mib, part.output_mib)
        digest = source.digest if source else ""
        return Solver(
            number, entrant.name, kit.definition.digest, digest, limits, stop_s, entrant.sizes
        )


def time_limits(cpu_s: float, timing: TimingRule | None) -> tuple[float, float]:
    """The wall limit that goes with a CPU limit, and the CPU time at which a run is stopped."""
    factor = max(_STOP_FACTOR, timing.too_slow_factor if timing else 0)
    return round(factor * cpu_s + 1, 3), factor * cpu_s + 0.1


def resolve(request: Request, config: ConfigFile, out: Path) -> Lineup:
    """Raises `UserError` for whatever is wrong with the request, before anything has run."""
    catalogue = Catalogue(config)
    listings = [
        catalogue.load(name, request.options) for name in request.problems or catalogue.names
    ]
    hidden = [out, *(Path(each.identity) for each in listings if Path(each.identity).is_absolute())]
    hidden += [Path(path) for path in (request.selection.tests, *request.solvers) if path]
    isolation = choose_isolation(
        request.flags.sandbox or config.values.sandbox,
        [path.resolve() for path in hidden if path.is_dir() or path == out],
    )
    parts = [_resolve_part(request, catalogue, listing, isolation) for listing in listings]
    if not any(part.entrants for part in parts):
        raise UserError(
            f"name a solver to run on {parts[0].name}: a source file, an executable or a folder"
        )
    parts = [part for part in parts if part.entrants]
    names = [part.name for part in parts]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise UserError(f"two problems are called '{twice}'; name them under [problems]")
    lineup = Lineup(request, config, parts, isolation)
    for language in config.values.languages:
        lineup.multiplier(language)
    return lineup


def _resolve_part(
    request: Request, catalogue: Catalogue, listing: Listing, isolation: Isolation
) -> Part:
    flags, selection, values = request.flags, request.selection, catalogue.config.values
    kit, table = listing.kit, listing.table
    tests, groups, notes = kit.tests, kit.groups, kit.notes
    if selection.tests is not None:
        found = find_tests(Path(selection.tests), selection.points)
        tests, groups = found.tests, found.groups
    elif selection.points:
        raise UserError("--points needs --tests: its groups are that folder's subfolders")
    if request.command in ("stress", "compare") or selection.families:
        groups = {}  # Only a whole set earns points.
    problem = kit.definition.open(Machine(isolation))
    scope = make_scope(problem, tests, selection)
    if scope.sizes and scope.families and not any(scope.families.values()) and not request.suite:
        notes += (
            '--size has no effect on a generator without one, as in --gen "gen.py {seed} {size}"',
        )
    listing = replace(listing, kit=replace(kit, groups=groups, notes=notes))
    files = Files()
    cflags = values.cflags if flags.cflags is None else flags.cflags
    roster = Roster(catalogue, listing, cflags, request.name_pattern)
    cpu_s = flags.time_limit_s or table.time_limit or values.time_limit or kit.cpu_s
    plan = make_plan(problem, scope, selection, request.seed, files)
    # A test's size is not known before it is read, so --size leaves tests out of a hunt.
    opens_hunt = selection.hunt_s and not len(plan) and not (scope.sizes and scope.families)
    return Part(
        listing,
        problem,
        scope,
        # A suite's `size` is for its core, so that its hunt can go up to the largest.
        make_scope(problem, tests, replace(selection, sizes=None)) if len(plan) else scope,
        plan,
        files,
        files.cases(scope.tests) if opens_hunt else [],
        [] if cpu_s else files.cases(kit.tests),
        _entrants(request, roster),
        [] if cpu_s else [each for each in roster.own() if each.bounds_time("lower")],
        roster.notes,
        cpu_s,
        flags.memory_limit_mib or table.memory_limit or values.memory_limit or kit.memory_mib,
        flags.output_limit_mib or table.output_limit or values.output_limit or kit.output_mib,
    )


def _entrants(request: Request, roster: Roster) -> list[Entrant]:
    if request.command == "compare":
        return _rivals(request.solvers, roster)
    if request.command == "run":
        named = [name for name in request.solvers if not roster.is_for_another_problem(name)]
        return (
            roster.find(named) if request.solvers else roster.find(roster.defaults()) + roster.own()
        )
    return roster.find(request.solvers) if request.solvers else roster.own()


def _rivals(arguments: Sequence[str], roster: Roster) -> list[Entrant]:
    rivals = []
    for argument in arguments:
        found = roster.find([argument])
        if len(found) > 1:
            raise UserError(f"{argument} holds {len(found)} solvers, and compare takes one a side")
        rivals += found
    old, new = rivals
    if old.name == new.name:
        return [old.called(f"{old.name} (old)"), new.called(f"{new.name} (new)")]
    return rivals
