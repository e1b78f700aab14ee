"""Turns SOLVER arguments into named programs, each with what is expected of it."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import solvers
from pipeline.catalogue import Catalogue, Listing
from pipeline.errors import UserError, suggest
from pipeline.execution.flags import with_flags
from pipeline.execution.languages import language_of
from pipeline.problems import builtin
from pipeline.problems.kit import Expectation, Submission
from pipeline.submissions import Declared, declared, find_submissions, read_submission
from pipeline.verdict import Verdict

REFERENCE = "reference"
FAULTY = "faulty"


@dataclass(frozen=True, slots=True)
class Entrant:
    submission: Submission
    sizes: range | None = None
    """The sizes that it declares it can handle."""

    @property
    def name(self) -> str:
        return self.submission.name

    @property
    def language(self) -> str:
        return self.submission.source.language.name if self.submission.source else ""

    def called(self, name: str) -> Entrant:
        return replace(self, submission=replace(self.submission, name=name))

    def bounds_time(self, side: str) -> list[Expectation]:
        """Its rules that bound the time limit on this side: "lower" or "upper"."""
        rules = self.submission.expectations if self.submission.source else ()
        return [rule for rule in rules if rule.bounds_time == side]


def bundled(identity: str) -> dict[str, Path]:
    """The solvers that come with a built-in problem: "reference", "faulty/greedy" and so on."""
    if identity not in builtin.NAMES:
        return {}
    folder = Path(solvers.__file__).parent / identity
    paths = [*sorted(folder.glob("*.*")), *sorted(folder.glob(f"{FAULTY}/*.*"))]
    named = {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}
    order = sorted(named, key=lambda name: name != REFERENCE)
    return {name: named[name] for name in order if not named[name].name.startswith("_")}


class Roster:
    """Finds the solvers of one problem."""

    def __init__(
        self,
        catalogue: Catalogue,
        listing: Listing,
        cflags: str = "",
        name_pattern: str | None = None,
    ) -> None:
        self.notes: list[str] = []
        self._catalogue = catalogue
        self._config = catalogue.config
        self._listing = listing
        self._bundled = bundled(listing.identity)
        self._cflags = cflags
        self._name_pattern = name_pattern
        # A student has no say in which tests count, and a package makes its own claims.
        self._heeds_comments = not (name_pattern or listing.kit.groups or listing.package)

    def defaults(self) -> list[str]:
        """For a suite that names none: the correct bundled solvers and the configured ones."""
        tables = self._config.values.solvers
        return [
            *(name for name in self._bundled if not name.startswith(FAULTY)),
            *(name for name in tables if not self.is_for_another_problem(name)),
        ]

    def names(self) -> list[str]:
        kit = self._listing.kit
        own = [REFERENCE] * bool(kit.reference) + [each.name for each in kit.submissions]
        return list(dict.fromkeys([*self.defaults(), *self._bundled, *own]))

    def is_for_another_problem(self, argument: str) -> bool:
        if table := self._config.values.solvers.get(argument):
            named = table.problem in self._catalogue.names
            problem = table.problem and (
                table.problem if named else str(self._config.locate(table.problem))
            )
            return bool(problem and self._catalogue.identify(problem) != self._listing.identity)
        if argument in self._bundled or Path(argument).exists():
            return False
        return any(argument in bundled(name) for name in builtin.NAMES) and not (
            argument == REFERENCE and self._listing.kit.reference
        )

    def own(self) -> list[Entrant]:
        """The submissions that the problem brings along."""
        return [self._enter(submission) for submission in self._listing.kit.submissions]

    def find(self, arguments: Sequence[str]) -> list[Entrant]:
        """Every solver that the arguments name, once, under a name of its own."""
        found: dict[str, Entrant] = {}
        self._heeds_comments &= not any(each.lower().endswith(".zip") for each in arguments)
        for argument in dict.fromkeys(arguments):
            for entrant in self._find(argument):
                name = entrant.name
                if name in found and found[name] == entrant:
                    continue
                while name in found:
                    name = f"{argument.rstrip('/')}/{name}"
                name = name.encode(errors="replace").decode()
                found[name] = entrant.called(name)
        return list(found.values())

    def _find(self, argument: str) -> Iterator[Entrant]:
        if argument in self._config.values.solvers:
            yield from self._configured(argument)
        elif not Path(argument).is_file() and (named := self.named(argument)):
            yield from map(self._enter, named)
        else:
            yield from map(self._enter, self._at_path(argument))

    def named(self, name: str) -> list[Submission]:
        """The bundled versions, or the problem's own submissions, that a name stands for."""
        kit = self._listing.kit
        if name == REFERENCE and kit.reference:
            return [Submission(REFERENCE, kit.reference)]
        if Path(name).is_dir() and name not in self._bundled:
            return []
        stem = name.rstrip("/")
        return [
            *(
                read_submission(path, key, self._catalogue.languages)
                for key, path in self._bundled.items()
                if stem in (key, key + path.suffix, key.partition("/")[0])
            ),
            *(each for each in kit.submissions if stem in (each.name, each.name.partition("/")[0])),
        ]

    def _configured(self, name: str) -> Iterator[Entrant]:
        table = self._config.values.solvers[name]
        try:
            found = self._at_path(str(self._config.locate(table.path)))
        except UserError as error:
            raise self._config.error(["solvers", name, "path"], str(error)) from None
        expect = [table.expect] if isinstance(table.expect, Verdict) else table.expect
        for submission in found:
            called = name if len(found) == 1 else f"{name}/{submission.name}"
            entrant = self._enter(replace(submission, name=called), table.cflags, frozenset(expect))
            sizes = range(table.size[0], table.size[1] + 1) if table.size else entrant.sizes
            yield replace(entrant, sizes=sizes)

    def _at_path(self, argument: str) -> Sequence[Submission]:
        """A package has its own rules for a submission: included files, languages and claims."""
        package, path, languages = self._listing.package, Path(argument), self._catalogue.languages
        if package is None:
            return self._read(argument)
        from pipeline.problems.package import admit, load_package

        own = path.exists() and path.resolve().is_relative_to(package.resolve() / "submissions")
        if own or (path.is_file() and path.suffix.lower() != ".zip"):
            return load_package(package, self._listing.options, languages, [path]).submissions
        return admit(package, self._read(argument), languages)

    def _read(self, argument: str) -> Sequence[Submission]:
        path, languages = Path(argument), self._catalogue.languages
        if path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip"):
            found = find_submissions(path, languages, self._name_pattern)
            self.notes += [f"passed over {stray}" for stray in found.passed_over]
            if not found.submissions:
                raise UserError(f"{path}: there is no program in it")
            return found.submissions
        if path.exists():
            return [read_submission(path, argument, languages)]
        # A revision may hold an @ too, as in HEAD@{1}, and so may a folder's name.
        for at in (index for index, letter in enumerate(argument) if letter == "@"):
            file = Path(argument[:at])
            if file.name and (file.is_file() or language_of(file, languages)):
                return [read_submission(file, argument, languages, argument[at + 1 :])]
        known = self.names()
        advice = f"; {suggest(argument, known)}" if known and not path.suffix else ""
        raise UserError(f"no solver, file or folder is called '{argument}'{advice}")

    def _enter(
        self,
        submission: Submission,
        cflags: str = "",
        expect: frozenset[Verdict] = frozenset(),
    ) -> Entrant:
        source = submission.source
        if source is None:
            return Entrant(submission)
        if flags := [*_split_flags(self._cflags), *_split_flags(cflags)]:
            submission = replace(submission, source=with_flags(source, flags))
        declaration = Declared()
        try:
            declaration = declared(source) if self._heeds_comments else declaration
        except UserError as error:
            self.notes.append(f"warning: a declaration of {submission.name} is ignored: {error}")
        if expect := expect or declaration.expect:
            rule = Expectation(permitted=expect | {Verdict.AC}, required=expect)
            submission = replace(submission, expectations=(*submission.expectations, rule))
        return Entrant(submission, declaration.sizes)


def _split_flags(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise UserError(f"cannot read the build flags '{text}': {error}") from None
