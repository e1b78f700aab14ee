"""A saved failure with its problem as the files are now, and a solver to try it on."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.execution.launching.sandbox import check_fit_for_class, choose_isolation
from pipeline.execution.machine import Machine, MissingLanguage
from pipeline.judging.judge import Contents, Judge
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError, UserError
from pipeline.model.notices import notices
from pipeline.model.solver import Solver
from pipeline.model.verdict import Symptom
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.limits import ProblemLimits
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import AnswerFile
from pipeline.programs.source import Source
from pipeline.programs.submission import Submission
from pipeline.settings.config import Config, load_config
from pipeline.settings.request import Flags
from pipeline.settings.schema import overlay
from pipeline.store.database import open_store
from pipeline.store.failure_folder import SavedFailure
from pipeline.store.solvers import solvers_of
from pipeline.workflows.failures.checkout import cflags_from, in_this_checkout, solver_arguments
from pipeline.workflows.results import in_folder


@dataclass(frozen=True, slots=True)
class Reopened:
    saved: SavedFailure
    flags: Flags
    """Those that are given now, which beat those of its run."""
    catalogue: Catalogue
    loaded: LoadedProblem

    @property
    def settings(self) -> Config:
        return self.catalogue.config.settings(overlay(self.saved.then.flags, self.flags))

    def case(self, original: bool = False) -> Case:
        """Without its answer if the problem has changed: the reference may have been corrected."""
        case, loaded = self.saved.original if original else self.saved.smallest, self.loaded
        from_a_file = any(test.name == case.name and test.answer for test in loaded.tests)
        can_answer = loaded.reference or loaded.definition.base
        changed = loaded.definition.digest != self.saved.then.problem_digest
        return case._replace(answer_hash="") if changed and can_answer and not from_a_file else case

    def files(self, case: Case) -> dict[str, bytes]:
        hashes = filter(None, [case.input_hash, case.answer_hash])
        return {digest: self.saved.read(digest) for digest in hashes}

    def named_solver(self, argument: str) -> Submission:
        cflags = self.flags.cflags
        if cflags is None:
            cflags = cflags_from(Path(self.saved.then.folder), self.settings.cflags)
        finder = SolverFinder(self.catalogue, self.loaded, cflags)
        found = _readable(finder.one(argument, "a failure is run on one"))
        is_the_same = f"/{found.name}".endswith(f"/{self.saved.failure.solver}")
        return replace(found, in_class=found.in_class or (self.saved.then.in_class and is_the_same))

    def stored_solver(self) -> Submission:
        """The failure's solver as it was then. Only the store has that."""
        return self._as_own(Source.from_bytes(self.saved.read(self.saved.source_hash)))

    def present_solver(self) -> Submission:
        """The failure's solver as its files are now."""
        then, name = self.saved.then, self.saved.failure.solver
        finder = SolverFinder(self.catalogue, self.loaded, self.settings.cflags)
        with in_folder(then.folder):
            argument, many = solver_arguments(self.saved, self.catalogue.config)
            try:
                among = [each for each in finder.find(many) if each.name == name]
                found = among[0] if among else finder.one(argument, "a failure is run on one")
            except UserError as error:
                raise UserError(f"cannot find {name}, so name a SOLVER: {error}") from None
        source = _readable(found).source
        assert source
        if then.solver_digest not in ("", source.digest):
            notices.warning("%s has changed since the failure was found", name)
        return self._as_own(source)

    def peers_of(self, submission: Submission) -> list[Submission]:
        """The others of a disagreement. `submission` stands for the one of its name, if any."""
        own, opponents = self.saved.failure.solver, Symptom.parse(self.saved.then.symptom).opponents
        replaced = submission.name if submission.name in opponents else own
        return [self._peer(name) for name in (own, *opponents) if name != replaced]

    def _peer(self, name: str) -> Submission:
        """As it was then, if the store still has that."""
        saved, hashes = self.saved, {}
        if saved.row:
            with open_store(saved.place) as store:
                rows = solvers_of(store, saved.row.run)
            hashes = {e.name: e.source_hash for e in rows if e.problem == saved.failure.problem}
        failure, then = replace(saved.failure, solver=name), replace(saved.then, solver_digest="")
        saved = saved._replace(failure=failure, then=then, source_hash=hashes.get(name, ""))
        peer = replace(self, saved=saved)
        return peer.stored_solver() if saved.source_hash else peer.present_solver()

    def _as_own(self, source: Source) -> Submission:
        """Its files are named as from the working folder, and not from that of the run."""
        then = self.saved.then
        places = {
            name: os.path.relpath(os.path.join(then.folder, place))
            for name, place in source.places.items()
        }
        source = replace(source, places=places)
        return Submission(self.saved.failure.solver, source, in_class=then.in_class)

    @contextmanager
    def judging(
        self,
        submission: Submission,
        answer_files: Mapping[str, AnswerFile] = {},
        peers: Sequence[Submission] = (),
    ) -> Iterator[tuple[Judge, Solver]]:
        """Under the limits of its run, unless others are given."""
        definition, then = self.loaded.definition, self.saved.then.limits
        own = ProblemLimits(then.cpu_s, then.memory_mib, then.output_mib, self.loaded.timing)
        chosen, multiplier = own.under(self.flags), self.flags.time_multiplier or 1
        limits, stop_s = chosen.with_time((chosen.cpu_s or then.cpu_s) * multiplier)
        named = [(each.name, each.source) for each in (submission, *peers) if each.source]
        solver, *others = (
            Solver(number, name, definition.digest, source.digest, limits, stop_s)
            for number, (name, source) in enumerate(named)
        )
        solver = replace(solver, peers=tuple(others))
        problems, sources = {definition.digest: definition}, {s.digest: s for _, s in named}
        contents = Contents(problems, sources, answer_files={definition.digest: answer_files})
        isolation = choose_isolation(self.settings.sandbox, [self.saved.place.resolve()])
        if submission.in_class:
            check_fit_for_class(isolation, self.settings.sandbox)
        with Machine(isolation) as machine:
            try:
                yield Judge(contents, machine), solver
            except MissingLanguage as error:
                raise JudgeError(f"{solver.name} was not run: {error}") from None
            except InvalidInput as error:
                raise self.misfit(error) from None

    def misfit(self, cause: object) -> UserError:
        return UserError(f"failure {self.saved.failure.id} no longer fits its problem: {cause}")


def reopen(saved: SavedFailure, flags: Flags) -> Reopened:
    """Under the configuration of its run, unless `flags` name another."""
    found_in, saved = saved.then.folder, in_this_checkout(saved, flags)
    then = saved.then
    try:
        with in_folder(then.folder):
            file = load_config(then.flags.config)
            catalogue = Catalogue(replace(file, path=file.path.absolute()), strict=False)
            loaded = catalogue.load(then.problem, then.options, then.flags.cflags)
    except UserError as error:
        if then.folder == found_in:
            raise
        raise UserError(
            f"{error}\nThe failure was found in {found_in}, and {then.folder} was taken for a "
            "copy of that. Run this inside the copy"
        ) from None
    return Reopened(saved, flags, catalogue, loaded)


def _readable(found: Submission) -> Submission:
    if found.source is None:
        raise UserError(f"{found.name}: {found.unreadable or found.unsupported}")
    return found
