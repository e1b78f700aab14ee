"""Turns SOLVER arguments into named programs, each with what is expected of it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pipeline.files.readers import Disk
from pipeline.model.errors import UserError, suggest
from pipeline.model.expectations import Expectation
from pipeline.model.notices import Notice, note
from pipeline.model.verdict import Verdict
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.versions import split_version, version
from pipeline.problems import builtin
from pipeline.problems.builtin import FAULTY, REFERENCE
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.flags import with_flags
from pipeline.programs.languages import language_of
from pipeline.programs.source import (
    HEADER_COPIES,
    Source,
    place_of_file,
    readers_for,
    with_python_libraries,
)
from pipeline.programs.submission import Submission, read_submission
from pipeline.programs.submissions.classmates import Classmates
from pipeline.programs.submissions.declarations import Declared, declared
from pipeline.programs.submissions.students import NamePattern
from pipeline.settings.cflags import split_flags
from pipeline.settings.config import SolverTable


@dataclass
class SolverFinder:
    """Finds the solvers of one problem."""

    catalogue: Catalogue
    problem: LoadedProblem
    cflags: str = ""
    name_pattern: str | None = None
    graded: bool = False
    shows_inputs: bool = False
    notes: list[Notice] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._config, problem = self.catalogue.config, self.problem
        self.pattern_matched = False
        # A student's comments must not choose their tests, and a package has its own expectations.
        self._marks = bool(self.name_pattern or problem.groups or self.shows_inputs)
        self._reads_declarations = not (self._marks or problem.read_solvers)

    def defaults(self) -> list[str]:
        """For a suite that names none: the correct bundled solvers and the configured ones."""
        tables = self._config.values.solvers
        return [
            *(name for name in self.problem.bundled if not name.startswith(FAULTY)),
            *(name for name in tables if not self.is_for_another_problem(name)),
        ]

    def names(self) -> list[str]:
        problem = self.problem
        reference = [REFERENCE] if problem.reference else []
        own = [each.name for each in problem.submissions]
        yours = [name for name in self.defaults() if name in self._config.values.solvers]
        return list(dict.fromkeys([*yours, *self.defaults(), *problem.bundled, *reference, *own]))

    def is_for_another_problem(self, argument: str) -> bool:
        if table := self._config.values.solvers.get(self._as_configured(argument)[0]):
            other = table.problem
            if other and other not in self.catalogue.names:
                other = str(self._config.locate(other))
            identify = self.catalogue.identify
            return bool(other and identify(other) != identify(self.problem.argument))
        if argument in self.problem.bundled or Path(argument).exists():
            return False
        return any(argument in builtin.bundled(name) for name in builtin.NAMES) and not (
            argument == REFERENCE and self.problem.reference
        )

    def own(self) -> list[Submission]:
        """The submissions that the problem brings along."""
        folder = Path(self.problem.identity)
        folder = folder / "submissions" if (folder / "submissions").is_dir() else folder
        own = map(self._complete, self.problem.submissions)
        return [_found_at(each, folder) if folder.is_dir() else each for each in own]

    def find(self, arguments: Sequence[str]) -> list[Submission]:
        """Every solver that the arguments name, once, under a name of its own."""
        found: dict[str, Submission] = {}
        self._reads_declarations &= not any(each.lower().endswith(".zip") for each in arguments)
        named = self._class_among(arguments)
        classmates = Classmates(named.values())
        for argument in dict.fromkeys(arguments):
            for submission in self._find(argument):
                if place := named.get(argument):
                    source = submission.source
                    if source and place.is_file() and place.suffix.lower() != ".zip":
                        source = classmates.without_theirs(source, place)
                    submission = replace(submission, source=source, in_class=True)
                if submission.in_class and submission.source:
                    submission = replace(submission, source=_without_own_places(submission.source))
                name = submission.name
                if name in found and found[name] == submission:
                    continue
                while name in found:
                    name = f"{argument.rstrip('/')}/{name}"
                name = name.encode(errors="replace").decode()
                found[name] = replace(submission, name=name)
        return list(found.values())

    def one(self, argument: str, rule: str) -> Submission:
        """The only solver that the argument names. `rule` ends the error if there are more."""
        first, *more = self.find([argument])
        if more:
            raise UserError(f"{argument} holds {len(more) + 1} solvers, and {rule}")
        return first

    def at_revision(self, solver: Submission, revision: str) -> Submission:
        """One that was found here, as it was then, with the libraries of that revision."""
        if solver.path is None:
            raise UserError(f"{solver.name} is no file or folder, so it has no revisions")
        name, own_rules = f"{solver.name}@{revision}", self.problem.read_solvers
        then = read_submission(solver.path, name, self.catalogue.languages, revision)
        (then,) = own_rules(lambda _: [then], f"{solver.path}@{revision}") if own_rules else [then]
        source = then.source and solver.source and replace(then.source, env=solver.source.env)
        then = replace(then, source=source or then.source, path=solver.path, revision=revision)
        tables = self._config.values.solvers
        called = solver.name, *(solver.name.partition(mark)[0] for mark in "/[")
        return self._complete(then, next((tables[each] for each in called if each in tables), None))

    def _as_configured(self, argument: str) -> tuple[str, str | None]:
        """The name and the revision in NAME@REV, if NAME is a solver of the configuration."""
        tables = self._config.values.solvers
        if argument not in tables and not os.path.exists(argument):
            for name in tables:
                if argument.startswith(f"{name}@"):
                    return name, argument.removeprefix(f"{name}@")
        return argument, None

    def _class_among(self, arguments: Sequence[str]) -> dict[str, Path]:
        """Where each lies, if they are a class: several that get marks, or any that gets a page."""
        if not (self.graded and self._marks):
            return {}
        packaged = [Path(self.problem.identity, name) for name in ("submissions", "solutions")]
        own = packaged if self.problem.submissions else []
        places = {
            argument: place
            for argument in arguments
            if os.path.exists(argument)
            and not any(map((place := Path(argument).resolve()).is_relative_to, own))
        }
        return places if self.shows_inputs or len({*places.values()}) > 1 else {}

    def _find(self, argument: str) -> Iterator[Submission]:
        name, revision = self._as_configured(argument)
        if argument in self._config.values.solvers:
            yield from self._configured(argument)
        elif (split := split_version(argument)) and not Path(argument).exists():
            yield from (version(each, split[1]) for each in self._find(split[0]))
        elif revision is not None:
            yield from (self.at_revision(each, revision) for each in self._configured(name))
        elif not Path(argument).is_file() and (named := self.named(argument)):
            yield from map(self._complete, named)
        else:
            yield from map(self._complete, self._at_path(argument))

    def named(self, name: str) -> list[Submission]:
        """The bundled versions, or the problem's own submissions, that a name stands for."""
        problem = self.problem
        if name == REFERENCE and problem.reference:
            return [Submission(REFERENCE, problem.reference)]
        if Path(name).is_dir() and name not in self.problem.bundled:
            return []
        stem = name.rstrip("/")
        bundled = [
            read_submission(path, key, self.catalogue.languages)
            for key, path in problem.bundled.items()
            if stem in (key, key + path.suffix, key.partition("/")[0])
        ]
        own = [s for s in problem.submissions if stem in (s.name, s.name.partition("/")[0])]
        return bundled + own

    def _configured(self, name: str) -> Iterator[Submission]:
        table = self._config.values.solvers[name]
        try:
            found = self._at_path(str(self._config.locate(table.path)))
        except UserError as error:
            raise self._config.error(["solvers", name, "path"], str(error)) from None
        for submission in found:
            called = name if len(found) == 1 else f"{name}/{submission.name}"
            yield self._complete(replace(submission, name=called), table)

    def _at_path(self, argument: str) -> Sequence[Submission]:
        own_rules = self.problem.read_solvers
        found = own_rules(self._read, argument) if own_rules else self._read(argument)
        return [each if each.path else _found_at(each, Path(argument)) for each in found]

    def _read(self, argument: str) -> Sequence[Submission]:
        path, languages = Path(argument), self.catalogue.languages
        if _is_cargo_project(path):
            name = argument.rstrip("/") if argument.strip("./") else path.resolve().name
            return [replace(read_submission(path, name, languages), path=path)]
        if path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip"):
            from pipeline.programs.submissions.find import find_submissions

            found = find_submissions(path, languages, self.name_pattern)
            self.pattern_matched |= found.matched
            self.notes += [
                note("passed-over", f"passed over {stray}") for stray in found.passed_over
            ]
            if not found.submissions:
                raise UserError(f"{path}: there is no program in it")
            is_class = path.is_file() or (self.graded and len(found.submissions) > 1)
            return [
                replace(each, in_class=is_class or bool(each.student)) for each in found.submissions
            ]
        if path.exists():
            student = (
                NamePattern(self.name_pattern).student(path.parts) if self.name_pattern else ""
            )
            self.pattern_matched |= bool(student)
            return [
                replace(
                    read_submission(path, argument, languages),
                    student=student,
                    in_class=bool(student),
                )
            ]
        # A revision may hold an @ too, as in HEAD@{1}, and so may a folder's name.
        for at in (index for index, letter in enumerate(argument) if letter == "@"):
            file = Path(argument[:at])
            is_source = file.name and (file.is_file() or language_of(file, languages))
            if is_source or (at and _is_cargo_project(file)):
                then = read_submission(file, argument, languages, revision := argument[at + 1 :])
                return [replace(then, path=file, revision=revision)]
        known = self.names()
        advice = f"; {suggest(argument, known)}" if known and not path.suffix else ""
        raise UserError(f"no solver, file or folder is called '{argument}'{advice}")

    def _complete(self, submission: Submission, table: SolverTable | None = None) -> Submission:
        """Adds its libraries, its interpreter, and the verdicts and sizes declared for it."""
        if submission.source is None:
            return submission
        table = table or SolverTable("")
        source = self._with_libraries(submission, submission.source, table.cflags)
        submission = replace(submission, source=source)
        if self.problem.assumes_pypy:
            from pipeline.programs.pypy import on_pypy

            source, why = on_pypy(source, self.catalogue.languages)
            submission = replace(submission, source=source)
            if why and note("interpreter", why) not in self.notes:
                self.notes.append(note("interpreter", why))
        declaration = Declared()
        try:
            if self._reads_declarations and not submission.account.site:
                declaration = declared(source)
        except UserError as error:
            if not submission.in_class:
                raise
            # One student's comment must not stop the others from being graded.
            return replace(submission, source=None, unsupported=str(error))
        listed = [table.expect] if isinstance(table.expect, Verdict) else table.expect
        if expect := frozenset(listed) or declaration.expect:
            rule = Expectation(permitted=expect | {Verdict.AC}, required=expect)
            submission = replace(submission, expectations=(*submission.expectations, rule))
        sizes = range(table.size[0], table.size[1] + 1) if table.size else declaration.sizes
        return replace(submission, sizes=sizes)

    def _with_libraries(self, submission: Submission, source: Source, cflags: str) -> Source:
        if not source.places:  # It was not read by itself, so it lacks its modules too.
            if (path := submission.path) and not submission.in_class:
                main = path / source.entry if path.is_dir() else path
                source = replace(source, places={source.entry: place_of_file(str(main))})
            if source.language.python_path or not submission.in_class:
                source = with_python_libraries(source, Disk())
        flags = [*split_flags(self.cflags), *split_flags(self._config.locate_flags(cflags))]
        if not flags and source.language.is_built_in:
            return source
        _, tree = readers_for(submission.path or Path(), submission.revision)
        try:
            return with_flags(source, flags, tree)
        except UserError as error:
            raise UserError(f"{submission.name}: {error}") from None


def _without_own_places(source: Source) -> Source:
    """Classmates' programs may be one source, whose messages must name neither's folder."""
    shared = {name: at for name, at in source.places.items() if name.startswith(HEADER_COPIES)}
    return replace(source, places=shared)


def _found_at(submission: Submission, place: Path) -> Submission:
    """With its path, if it is all of the file `place`, or a file or folder in that folder."""
    is_file = place.is_file() and place.suffix.lower() != ".zip"
    path = place if is_file else place / submission.name
    return replace(submission, path=path) if os.path.exists(path) else submission


def _is_cargo_project(path: Path) -> bool:
    return (path / "Cargo.toml").is_file()
