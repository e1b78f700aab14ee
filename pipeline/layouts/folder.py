"""A problem as a folder of ordinary programs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.files.names import is_hidden, natural_key, readable
from pipeline.model.errors import UserError, cannot_read
from pipeline.model.notices import note
from pipeline.problems.definition import Definition
from pipeline.problems.generators.finding import generators_among
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.options import ROLES, apply_options
from pipeline.problems.testsets.case_files import tests_among
from pipeline.problems.testsets.saved_samples import saved_among
from pipeline.problems.testsets.testset import TestSet, find_tests
from pipeline.programs.languages import Language, language_of
from pipeline.settings.request import FORMAT_FILE, ProblemOptions

_STEMS = {option: option for option in ROLES} | {"ref": "brute"}
_TEST_FOLDERS = ("tests", "test", "testcases")
_BY_PRODUCTS = re.compile(
    r"\.(ans|bak|class|d|dsym|err|exe|h|hpp|in|json|log|md|o|obj|orig|out|pdb|pyc|toml|txt|yaml)"
)


def recognises(path: Path) -> bool:
    return path.is_dir()


def load(path: Path, options: ProblemOptions, languages: Mapping[str, Language]) -> LoadedProblem:
    """Finds gen.*, brute.* and the like, and the tests, unless `options` names others."""
    try:
        children = [child for child in path.iterdir() if not is_hidden(child.name)]
    except OSError as error:
        raise cannot_read(path, error) from None
    children.sort(key=lambda child: natural_key(child.name))
    programs: dict[str, Any] = {
        option: getattr(options, option) or _find_program(option, children, languages)
        for option in ROLES
    }
    programs["gen"] = programs["gen"] or ()
    options = replace(options, **programs)
    definition = apply_options(Definition(), options, path, languages)

    folders = [path / name for name in _TEST_FOLDERS if (path / name).is_dir()]
    found = find_tests(folders[0]) if folders else TestSet((), {})
    tests = (*tests_among(path, found.tests), *found.tests)
    judged = definition.reference or definition.checkers or definition.interactor
    if tests and not (judged or definition.generators or any(test.answer for test in tests)):
        raise UserError(
            f"{path}: no test has an .ans or .out file; add those, or add brute.* (or --ref) to"
            " make the answers, or checker.* (or --checker)"
        )
    formatted = options.format or (path / FORMAT_FILE).is_file()
    bare = not (tests or definition.generators or judged or formatted)
    empty = note("empty", f"{path} has no gen.*, brute.*, checker.* or tests of its own")
    # An interactive problem's samples are left out, so no test brings its limits.
    saved = {each.limits for each in saved_among(path.iterdir())} if definition.interactor else ()
    cpu_s, memory_mib = (len(saved) == 1 and next(iter(saved))) or (None, None)
    return LoadedProblem(
        name=readable(path.resolve().name) or "problem",
        definition=definition,
        cpu_s=cpu_s or 2,
        memory_mib=memory_mib or 1024,
        states_limits=False,
        output_mib=64,
        tests=tests,
        groups=found.groups,
        notes=found.notes or ((empty,) if bare else ()),
    )


def is_by_product(path: Path) -> bool:
    """Whether a file is one of those that lie beside a program and bear its name."""
    return bool(_BY_PRODUCTS.fullmatch(path.suffix.lower())) or path.name.endswith("~")


def _find_program(
    option: str, children: Sequence[Path], languages: Mapping[str, Language]
) -> str | tuple[str, ...] | None:
    """A source wins over what was built from it. One in an unknown language is not passed over."""
    named = [
        child
        for child in children
        if child.stem.lower() == _STEMS[option]
        and not is_by_product(child)
        and (child.suffix or not child.is_dir() or _holds_source(child, languages))
    ]
    best = (
        [child for child in named if language_of(child, languages)]
        or [child for child in named if child.suffix]
        or named
    )
    if option == "gen":
        sources = generators_among(children, languages)
        folders = [child for child in named if child.is_dir()]
        others = [] if any(child in sources for child in best) else best
        return tuple(dict.fromkeys(map(str, [*others, *sources, *folders]))) or None
    if len(best) > 1:
        raise UserError(
            f"{best[0].parent}: {' and '.join(child.name for child in best)} could each be the"
            f" {ROLES[option]}; choose one with --{option}"
        )
    return str(best[0]) if best else None


def _holds_source(folder: Path, languages: Mapping[str, Language]) -> bool:
    return any(language_of(path, languages) for path in folder.glob("*"))
