"""A folder may hold a whole contest: several sources, each with samples that bear its name."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.files.names import is_hidden, natural_key
from pipeline.model.errors import UserError
from pipeline.model.notices import note
from pipeline.planning.catalogue import Catalogue
from pipeline.planning.finder import SolverFinder
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.testsets.case_files import SAMPLES, CaseFile
from pipeline.problems.testsets.testset import TestSet
from pipeline.programs.languages import language_of
from pipeline.settings.request import Request
from reports.wording import listed

_LABEL = re.compile(r"([0-9]*+[a-z])[0-9]?", re.IGNORECASE)
"""A problem's name in a contest, such as A, B2 or 1927C."""
_SAMPLE_LETTER = re.compile(r"[a-z](?![a-z])", re.IGNORECASE)
_SAMPLE_WORD = re.compile(r"^(?:sample|example|test|problem|task)[ _.-](?=[a-z])", re.IGNORECASE)
_OWN_PROGRAM = re.compile(r"gen|brute|ref|checker|validator|interactor", re.IGNORECASE)

Part = tuple[Request, LoadedProblem, TestSet]
"""One problem: the request with its solvers alone, and its tests."""
_Samples = Mapping[str, Sequence[CaseFile]]
"""By the name of the source that they are for."""


def problems_in(
    request: Request, catalogue: Catalogue, loaded: LoadedProblem, found: TestSet
) -> list[Part]:
    """One for each source that has samples of its own. Most folders are just one problem."""
    folder = Path(loaded.identity)
    is_plain = folder.is_absolute() and not (loaded.read_solvers or loaded.submissions)
    sources = _sources_in(folder, catalogue) if is_plain and not found.groups else []
    if not (samples := _samples(found.tests, sources)):
        return [(request, loaded, found)]
    with_samples = [] if _are_one(list(samples), samples) else sources
    paths = _solvers(request, catalogue, loaded, [s for s in with_samples if _owner(s, samples)])
    owners = {solver: _owner(path, samples) for solver, path in paths.items()}
    if not any(owners.values()) and request.selection.tests is not None:
        samples = {name: tests for name, tests in samples.items() if tests[0].saved_for}
    if not samples or not paths:
        return [(request, loaded, found)]
    named = list(dict.fromkeys(filter(None, owners.values()))) or list(samples)
    problems = [named] if _are_one(named, samples) else [[name] for name in named]
    own, unowned = loaded.definition, [each for each, owner in owners.items() if not owner]
    if lacking := [s for s in unowned if problems[1:] or _is_other_letter(paths[s], named[0])]:
        if len(unowned) == len(owners) and (own.generators or request.selection.input):
            tests = tuple(t for t in found.tests if all(t not in each for each in samples.values()))
            return [(request, loaded, replace(found, tests=tests))]
        raise UserError(
            f"{lacking[0]} has no samples of its own, and those of {listed(list(samples))} are"
            " named after other problems; name its tests with --tests"
        )
    owners |= dict.fromkeys(unowned, named[0])
    is_one_pair = request.policy.paired and not request.suite
    if problems[1:] and (is_one_pair or own.reference or own.generators or own.checkers):
        raise UserError(
            f"by their samples, {listed(named)} are different problems; a comparison, a reference,"
            " a generator or a checker is for only one, so name the solvers of that one"
        )
    parts = []
    for names in problems:
        solvers = tuple(solver for solver, owner in owners.items() if owner in names)
        parts.append((replace(request, solvers=solvers), *_narrowed(loaded, found, samples, names)))
    return parts


def _narrowed(
    loaded: LoadedProblem, found: TestSet, samples: _Samples, names: Sequence[str]
) -> tuple[LoadedProblem, TestSet]:
    """Without the samples of other sources. Tests that bear no source's name stay."""
    own = {(test.input, test.answer): test for name in names for test in samples[name]}
    others = {test for tests in samples.values() for test in tests} - set(own.values())
    found = replace(found, tests=tuple(test for test in found.tests if test not in others))
    if _are_one(list(samples), samples):
        return loaded, found
    left_out = listed([name for name in samples if name not in names])
    said = note("samples", f"{listed(names)} is not run on the samples of {left_out}")
    # An identity of its own keeps its history and its earlier failures from the other problems.
    name = Path(names[0]).stem if samples[names[0]][0].saved_for else names[0]
    loaded = replace(loaded, name=f"{loaded.name}-{name}", identity=f"{loaded.identity}/{name}")
    return loaded, replace(found, notes=(*found.notes, said))


def _sources_in(folder: Path, catalogue: Catalogue) -> list[Path]:
    return sorted(
        path
        for path in (folder.iterdir() if folder.is_dir() else ())
        if language_of(path, catalogue.languages)
        and not (is_hidden(path.name) or _OWN_PROGRAM.fullmatch(path.stem))
    )


def _samples(tests: Sequence[CaseFile], sources: Sequence[Path]) -> _Samples:
    """Those that cph saved say whose they are. Of the others, only their names can tell."""
    stems = [path.stem for path in sources]
    unsaved = [test for test in tests if not test.saved_for] if stems else []
    guessed = {test: _begun_by(_names_of(test), stems) for test in unsaved}
    strays = [test for test, stem in guessed.items() if not stem]
    # In a folder of tests or a numbered series, a name may be a source's by chance.
    if not all(map(_is_loose, strays)):
        guessed = {test: stem for test, stem in guessed.items() if _is_loose(test)}
    if any(test.name[0].isdigit() for test in strays):
        guessed = {test: stem for test, stem in guessed.items() if not stem.isdigit()}
    if any(map(_LABEL.fullmatch, guessed.values())):  # B's samples may come before B's source.
        letters = ((test, _SAMPLE_LETTER.match(test.name)) for test in strays if test in guessed)
        guessed |= {test: letter[0] for test, letter in letters if letter}
    samples = defaultdict(list)
    for test in tests:
        if owner := test.saved_for or guessed.get(test):
            samples[owner].append(test)
    return {name: samples[name] for name in sorted(samples, key=natural_key)}


def _is_loose(test: CaseFile) -> bool:
    """Whether it lies among the sources."""
    return test.group == SAMPLES and not test.name.startswith(f"{SAMPLES}/")


def _names_of(test: CaseFile) -> Iterator[str]:
    """A subfolder counts only if it is named like A, since `small/` may be a group."""
    *folders, name = test.name.split("/")
    yield from filter(_LABEL.fullmatch, folders)
    yield from (test.input.name, name, _SAMPLE_WORD.sub("", name))


def _begun_by(names: Iterator[str], stems: Collection[str]) -> str:
    """The longest stem with which a name begins, as A begins A_1 and a1, but not Ab."""
    for name in names:
        fitting = (stem for stem in stems if name.lower().startswith(stem.lower()))
        for stem in sorted(fitting, key=len, reverse=True):
            after = name[len(stem) : len(stem) + 1]
            if not (after.isdigit() if stem[-1].isdigit() else after.isalpha()):
                return stem
    return ""


def _owner(solver: Path, samples: _Samples) -> str:
    """A_brute.py shares the samples of A.cpp, unless it has its own."""
    if solver.name in samples:
        return solver.name
    stems = {Path(n).stem if tests[0].saved_for else n: n for n, tests in samples.items()}
    return stems.get(_begun_by(iter([solver.name]), stems), "")


def _solvers(
    request: Request, catalogue: Catalogue, loaded: LoadedProblem, sources: Sequence[Path]
) -> dict[str, Path]:
    """Each solver's file. To name none, or the folder itself, is to name all its `sources`."""
    arguments, tables = list(request.solvers), catalogue.config.values.solvers
    if request.suite:
        finder = SolverFinder(catalogue, loaded)
        arguments = [
            a for a in arguments or finder.defaults() if not finder.is_for_another_problem(a)
        ]
    here = Path.cwd()
    if sources and all(str(Path(each).resolve()) == loaded.identity for each in arguments):
        arguments = [str(s.relative_to(here) if s.is_relative_to(here) else s) for s in sources]
    return {
        each: Path(tables[each].path if each in tables else each.partition("@")[0])
        for each in arguments
    }


def _are_one(names: Sequence[str], samples: _Samples) -> bool:
    """Sources that share a sample are for one problem."""
    return bool(set.intersection(*({(t.input, t.answer) for t in samples[n]} for n in names)))


def _is_other_letter(solver: Path, owner: str) -> bool:
    one, other = (_LABEL.fullmatch(path.stem.lower()) for path in (solver, Path(owner)))
    return bool(one and other and one[1] != other[1])
