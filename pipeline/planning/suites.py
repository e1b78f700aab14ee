"""Finds the problems of a suite and the solvers of each, by name, by path or by pattern."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from pipeline.files.names import is_hidden, natural_key, readable
from pipeline.model.errors import UserError, suggest
from pipeline.model.notices import Notice, fault, note
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.planning.versions import split_version
from pipeline.problems.loaded import LoadedProblem
from pipeline.programs.languages import language_of
from pipeline.programs.source import needed_by
from pipeline.programs.submission import Submission
from pipeline.programs.syntax import syntax_of
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import Request
from reports.wording import listed


class SuiteProblem(NamedTuple):
    argument: str
    """How a command in the working folder names it."""
    name: str = ""
    """In place of its own, such as its path from a pattern's first wildcard on."""
    matched: bool = False
    """A pattern found it."""

    @property
    def label(self) -> str:
        return self.name or Path(self.argument).name


class Member(NamedTuple):
    request: Request
    """With this problem's solvers alone."""
    loaded: LoadedProblem


def members(request: Request, catalogue: Catalogue) -> tuple[list[Member], list[Notice]]:
    """The problems that can be run, and what to say of the rest. One does not stop the others."""
    config, entries = catalogue.config, request.problems or catalogue.names
    every = suite_problems(request.suite, entries, catalogue)
    patterns = [each for each in request.solvers if _is_solver_pattern(each, every, catalogue)]
    named = [_located(each, config) for each in request.solvers if each not in patterns]
    folders = [_folder_of(each, catalogue) for each in every]
    for pattern in patterns:
        if not any(_files_in(folder, [pattern], config) for folder in folders):
            cause = f"'{pattern}' matches no file in any problem's folder"
            raise config.error(["suites", request.suite, "solvers"], cause)
    found: list[Member] = []
    notices: list[Notice] = []
    for problem in _chosen(every, request.only, catalogue):
        try:
            loaded = catalogue.load(problem.argument, request.options, request.flags.cflags)
        except UserError as error:
            if not problem.matched:
                raise
            notices.append(fault("bad-problem", f"{problem.argument} was not run: {error}"))
            continue
        loaded = replace(loaded, name=problem.name or loaded.name)
        files = _files_in(_folder_of(problem, catalogue), patterns, config)
        matched, unknown = _solvers_among(files, loaded, catalogue)
        notices += [note("passed-over", f"passed over {each}: it is no source") for each in unknown]
        own = replace(request, solvers=(*named, *matched))
        if matched or _has_other_solvers(own, problem, bool(patterns), catalogue, loaded):
            found.append(Member(own, loaded))
        elif request.problems:
            notices.append(fault("no-solver", _no_solver(problem, patterns, config)))
    if not found and notices:
        raise UserError("; ".join(each.text for each in notices[:5]))
    return found, notices


def suite_problems(suite: str, entries: Sequence[str], catalogue: Catalogue) -> list[SuiteProblem]:
    """Each problem once. An entry that begins with `!` takes problems away."""
    config, top = catalogue.config, catalogue.config.path.parent
    tables = {catalogue.identify(name): name for name in config.values.problems}
    found: dict[str, SuiteProblem] = {}
    for entry in (each for each in entries if each[:1] != "!"):
        if not _is_pattern(entry, config):
            argument = _located(entry, config)
            # Two tables may set up one folder in two ways.
            key = argument if tables.get(identity := catalogue.identify(argument)) else identity
            found[key] = SuiteProblem(argument)
            continue
        if not (paths := list(_problem_paths(entry, config))):
            raise config.error(["suites", suite, "problems"], f"'{entry}' matches no problem")
        fixed = len(list(takewhile(lambda part: not glob.has_magic(part), Path(entry).parts)))
        for path in paths:
            argument = f"./{path}" if str(top / path) in catalogue.names else str(top / path)
            if table := tables.get(identity := catalogue.identify(argument)):
                found.setdefault(table, SuiteProblem(table, matched=True))
            else:
                name = readable("/".join(path.parts[fixed:]).removesuffix(".py")) or path.name
                found.setdefault(identity, SuiteProblem(argument, name, matched=True))
    left_out = [each[1:] for each in entries if each[:1] == "!"]
    gone = {(top / path).resolve() for each in left_out for path in _glob(each, top)}
    kept = [each for each in found.values() if Path(catalogue.identify(each.argument)) not in gone]
    return _with_distinct_names(kept, catalogue)


def suite_solvers(request: Request, finder: SolverFinder) -> list[Submission]:
    """Under names that do not depend on the subfolder from which the suite is run."""
    named = [each for each in request.solvers if not finder.is_for_another_problem(each)]
    found = finder.find(named) if request.solvers else finder.find(finder.defaults()) + finder.own()
    home = f"{finder.catalogue.config.home}/"
    return [replace(each, name=each.name.removeprefix(home)) for each in found]


def _is_pattern(entry: str, config: ConfigFile) -> bool:
    return glob.has_magic(entry) and not (split_version(entry) or config.locate(entry).exists())


def _is_solver_pattern(entry: str, every: Sequence[SuiteProblem], catalogue: Catalogue) -> bool:
    """A plain `sol.py` is one too, if only the problems' folders have such a file."""
    config = catalogue.config
    if entry in config.values.solvers or config.locate(entry).exists():
        return False
    folders = (_folder_of(each, catalogue) for each in every)
    return _is_pattern(entry, config) or any(os.path.isfile(each / entry) for each in folders)


def _located(argument: str, config: ConfigFile) -> str:
    """A path in the file is relative to the file; anything else is a name."""
    spellings = argument, re.split(r"[@\[]", argument)[0]
    if {*spellings} & {*config.values.solvers, *config.values.problems}:
        return argument
    path = config.locate(argument)
    exists = any(config.locate(each).exists() for each in spellings)
    return str(path) if exists and path != Path(argument) else argument


def _glob(pattern: str, folder: Path) -> list[Path]:
    found = glob.glob(os.path.expanduser(pattern), root_dir=folder, recursive=True)
    shown = (each for each in found if not is_hidden(os.path.basename(each.rstrip("/"))))
    return list(map(Path, sorted(shown, key=natural_key)))


def _problem_paths(pattern: str, config: ConfigFile) -> Iterator[Path]:
    """Folders, or files if the pattern gives their suffix. `**` stops at each problem."""
    top, out, taken = config.path.parent, config.out_folder().resolve(), set[Path]()
    for path in _glob(pattern, top):
        if not taken.isdisjoint(path.parents) or (top / path).resolve().is_relative_to(out):
            continue
        if (top / path).is_dir():
            fits = "**" not in pattern or not _only_groups(top / path)
        else:
            fits = path.suffix == Path(pattern).suffix != "" and path.name != "__init__.py"
        if fits:
            taken.add(path)
            yield path


def _only_groups(folder: Path) -> bool:
    """Whether a folder holds nothing but other folders, and perhaps a word about them."""
    return all(
        each.name != "tests" if each.is_dir() else each.suffix == ".md" or each.stem == "__init__"
        for each in folder.iterdir()
        if not is_hidden(each.name)
    )


def _chosen(
    every: Sequence[SuiteProblem], wanted: Sequence[str], catalogue: Catalogue
) -> Sequence[SuiteProblem]:
    """Those that `--problem` names: by name, by path, or by a last name that only one has."""
    chosen, names = [], [each.label for each in every]
    for word in wanted:
        places = catalogue.identify(word), catalogue.identify(str(catalogue.config.locate(word)))
        found = [each for each in every if word in (each.label, each.argument)]
        found = found or [each for each in every if catalogue.identify(each.argument) in places]
        found = found or [each for each in every if Path(each.argument).stem == word]
        if not found:
            raise UserError(f"the suite has no problem '{word}'; {suggest(word, names)}")
        if found[1:]:
            paths = listed([each.argument for each in found])
            raise UserError(f"'{word}' could be any of {paths}; give --problem its path")
        chosen += found
    return [each for each in every if each in chosen or not wanted]


def _folder_of(problem: SuiteProblem, catalogue: Catalogue) -> Path:
    """Where its solvers are sought. A built-in problem has that of the configuration."""
    config = catalogue.config
    if (table := config.values.problems.get(problem.argument)) and table.path is not None:
        path = config.locate(table.path)
    else:
        path = config.path if problem.argument in catalogue.names else Path(problem.argument)
    return path if path.is_dir() else path.parent


def _files_in(folder: Path, patterns: Sequence[str], config: ConfigFile) -> list[Path]:
    """A pattern may also spell out the way from the configuration, as `verify/*/sol.*` does."""
    found = []
    for pattern in patterns:
        way, parts = Path(os.path.relpath(folder, config.path.parent)), Path(pattern).parts
        depth = len(way.parts)
        leads_here = 0 < depth < len(parts) and way.match("/".join(parts[:depth]))
        below = _glob(pattern, folder) or (leads_here and _glob("/".join(parts[depth:]), folder))
        found += [folder / each for each in below or ()]
    return list(dict.fromkeys(found))


def _solvers_among(
    paths: Sequence[Path], loaded: LoadedProblem, catalogue: Catalogue
) -> tuple[list[str], list[Path]]:
    """The solvers, and the files in no known language. Neither has the problem's own programs."""
    from pipeline.layouts.folder import is_by_product

    definition = loaded.definition
    programs = [definition.reference, *(each.program for each in definition.generators)]
    own = [each.source for each in (*programs, *definition.programs) if each]
    entries = {os.path.realpath(each.real_path(each.entry)) for each in own} | {loaded.identity}
    paths = [path for path in paths if os.path.realpath(path) not in entries]
    kinds = {path: language_of(path, catalogue.languages) for path in paths if path.is_file()}
    texts = {os.path.realpath(path): path.read_bytes() for path, kind in kinds.items() if kind}
    parts = {os.path.realpath(place) for each in own for place in each.places.values()}
    for syntax in {kind.syntax for kind in kinds.values() if kind}:
        parts |= needed_by(syntax, texts)

    def is_solver(path: Path) -> bool:
        real, kind = os.path.realpath(path), kinds.get(path)
        if kind is None:
            return (path / "Cargo.toml").is_file()
        is_helper = real in parts and not syntax_of(kind.syntax).starts(texts[real])
        return not is_helper and path.name != "__init__.py"

    unknown = [path for path, kind in kinds.items() if not (kind or is_by_product(path))]
    return [str(path) for path in paths if is_solver(path)], unknown


def _has_other_solvers(
    request: Request,
    problem: SuiteProblem,
    has_patterns: bool,
    catalogue: Catalogue,
    loaded: LoadedProblem,
) -> bool:
    """A solver that is for every problem must not hide that a folder lacks its own."""
    if not (has_patterns or problem.matched):
        return True
    finder, tables = SolverFinder(catalogue, loaded), catalogue.config.values.solvers
    named = request.solvers if has_patterns or request.solvers else finder.defaults()
    named = [each for each in named if not finder.is_for_another_problem(each)]
    if has_patterns and problem.matched:
        return any(each in tables and tables[each].problem for each in named)
    return bool(named or (loaded.submissions and not (has_patterns or request.solvers)))


def _no_solver(problem: SuiteProblem, patterns: Sequence[str], config: ConfigFile) -> str:
    lack = 'the suite has no `solvers`, such as ["sol.*"]'
    lack = f"none there matches {listed(patterns)}" if patterns else lack
    path = os.path.relpath(problem.argument, config.path.parent)
    way_out = f'; if it is no problem, add "!{path}" to `problems`' if problem.matched else ""
    return f"{problem.argument} has no solver: {lack}{way_out}"


def _with_distinct_names(found: Sequence[SuiteProblem], catalogue: Catalogue) -> list[SuiteProblem]:
    """Those of one name go by their paths, but for one that is built in or configured."""
    counts = Counter(each.label for each in found)

    def distinct(problem: SuiteProblem) -> SuiteProblem:
        if counts[problem.label] == 1 or problem.argument in catalogue.names:
            return problem
        path = os.path.relpath(problem.argument, catalogue.config.path.parent)
        return problem._replace(name=readable(f"./{path}" if path == problem.label else path))

    return list(map(distinct, found))
