"""Applies the user's options: programs named by flags, and how tokens are compared."""

import math
import os
import shlex
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pipeline.files.names import readable
from pipeline.model.errors import UserError
from pipeline.problems.comparison.tokens import Spacing
from pipeline.problems.definition import Definition
from pipeline.problems.generators.finding import as_families, generators_at
from pipeline.problems.input import CaseFlags
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.program import ProblemProgram
from pipeline.programs.flags import with_headers
from pipeline.programs.languages import Language
from pipeline.programs.source import read_source
from pipeline.settings.cflags import split_flags
from pipeline.settings.request import ProblemOptions

ROLES = {
    "gen": "generator",
    "ref": "reference",
    "checker": "checker",
    "validator": "validator",
    "interactor": "interactor",
}
"""What the program of each option is called in messages."""


def replace_parts(
    loaded: LoadedProblem, options: ProblemOptions, languages: Mapping[str, Language]
) -> LoadedProblem:
    """The same problem, with those of its programs replaced that `options` names."""
    if not options.names_programs:
        return loaded
    definition = loaded.definition
    own_rules = options.ref or options.interactor or options.passes
    if options.checker and not own_rules:
        # An outside checker expects an answer file, though its rules may be stricter.
        definition = replace(definition, answers_pass=False)
        if bundled := loaded.bundled.get("reference"):
            solver = ProblemProgram("the reference solver", read_source(bundled, languages))
            definition = replace(definition, reference=solver)
    return replace(loaded, definition=apply_options(definition, options, Path(), languages))


def with_include_folders(definition: Definition, cflags: str) -> Definition:
    """The other flags are for solvers: a -DLOCAL must not change what a checker does."""
    flags = split_flags(cflags)
    return definition.with_each_program(
        lambda each: replace(each, source=with_headers(each.source, flags))
    )


def apply_options(
    definition: Definition,
    options: ProblemOptions,
    folder: Path,
    languages: Mapping[str, Language],
) -> Definition:
    """The definition, with the programs that `options` names. Paths may also be below `folder`."""
    named = {
        option: _read(option, *_split(option, command, folder), languages)
        for option in ROLES
        if option != "gen" and (command := getattr(options, option))
    }
    generators = [
        _read("gen", each, args, languages)
        for path, args in (_split("gen", command, folder) for command in options.gen)
        for each in generators_at(path, languages)
    ]
    if generators:
        definition = replace(definition, generators=as_families(generators, options.max_size))
    if reference := named.get("ref"):
        definition = replace(definition, reference=reference)
    if checker := named.get("checker"):
        definition = replace(definition, checkers=(checker,), convention=options.convention)
    if interactor := named.get("interactor"):
        checkers = definition.checkers if checker else ()
        definition = replace(
            definition, interactor=interactor, checkers=checkers, convention=options.convention
        )
    if options.passes:
        if not (definition.interactor or definition.checkers):
            raise UserError("--passes needs a checker or an interactor, to make each next input")
        if not definition.interactor and definition.convention not in ("auto", "icpc"):
            raise UserError("--passes needs an ICPC checker, which writes FEEDBACK/nextpass.in")
        definition = replace(definition, passes=options.passes)
    if validator := named.get("validator"):
        definition = replace(
            definition, validators=(validator,), icpc_validators=False, validators_missing=False
        )

    tolerance = options.float_tolerance
    if tolerance is not None and not (math.isfinite(tolerance) and tolerance >= 0):
        raise UserError(f"--float-tolerance {tolerance}: give a number such as 1e-6")
    return replace(
        definition,
        flags=tuple(dict.fromkeys(_flags(flags, options) for flags in definition.flags)),
        case_flags={case: _flags(flags, options) for case, flags in definition.case_flags.items()},
    )


def _flags(flags: CaseFlags, options: ProblemOptions) -> CaseFlags:
    comparison = flags.comparison
    if (tolerance := options.float_tolerance) is not None:
        comparison = replace(comparison, absolute=tolerance, relative=tolerance)
    if options.compare:
        comparison = replace(comparison, spacing=Spacing(options.compare))
    return replace(
        flags,
        comparison=replace(comparison, ignore_case=comparison.ignore_case or options.ignore_case),
        checker_args=() if options.checker or options.interactor else flags.checker_args,
        validator_args=() if options.validator else flags.validator_args,
    )


def _split(option: str, command: str, folder: Path) -> tuple[Path, list[str]]:
    """A path, perhaps followed by arguments. A path alone needs no quotes."""
    args: list[str] = []
    if not (path := _find(command, folder)):
        try:
            name, *args = shlex.split(command)
        except ValueError:
            raise UserError(
                f"--{option} {command!r}: give a path, with its quotes closed"
            ) from None
        if not (path := _find(name, folder)):
            launcher = args and _find(args[0], folder)
            advice = f"; leave out '{name}', since the language is known" if launcher else ""
            raise UserError(f"--{option}: there is no file '{name}'{advice}")
    return path, args


def _read(
    option: str, path: Path, args: list[str], languages: Mapping[str, Language]
) -> ProblemProgram:
    title = f"the {ROLES[option]} {readable(path.name)}"
    return ProblemProgram(title, read_source(path, languages), args=tuple(args))


def _find(name: str, folder: Path) -> Path | None:
    paths = Path(os.path.expanduser(name)), folder / name
    return next((path for path in paths if name and os.path.exists(path)), None)
