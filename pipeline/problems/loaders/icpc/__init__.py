"""An ICPC or Kattis problem package, legacy or 2025-09, as a folder of programs with flags."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from pipeline.files.names import readable
from pipeline.model.errors import UserError
from pipeline.problems.external.definition import ExternalDefinition
from pipeline.problems.external.options import apply_options
from pipeline.problems.external.program import ProblemProgram
from pipeline.problems.loaded import LoadedProblem, ReadSolvers
from pipeline.problems.loaders.icpc.data import SECRET, Node, flags_of, read_data
from pipeline.problems.loaders.icpc.expectations import SubmissionRules
from pipeline.problems.loaders.icpc.kinds import of_its_kind
from pipeline.problems.loaders.icpc.layout import ARCHIVES, METADATA, Layout, archived_root, unpack
from pipeline.problems.loaders.icpc.metadata import read_metadata
from pipeline.problems.loaders.icpc.programs import Programs, Unsupported
from pipeline.problems.loaders.icpc.scoring import Scoring, read_scoring
from pipeline.problems.loaders.icpc.submissions import admitted, best_accepted, chosen, packaged
from pipeline.problems.loaders.icpc.table import read_table
from pipeline.problems.testset import CaseFile
from pipeline.programs.languages import Language
from pipeline.programs.source import NotAProgram
from pipeline.programs.submission import Submission
from pipeline.settings.request import ProblemOptions


def recognises(path: Path) -> bool:
    """Whether a folder or a zip is meant as a package, though perhaps not a sound one."""
    if path.is_dir():
        return (path / METADATA).is_file() or (path / "data" / SECRET).is_dir()
    return path.suffix.lower() in ARCHIVES and archived_root(path) is not None


def load(
    path: Path,
    options: ProblemOptions,
    languages: Mapping[str, Language],
    submissions: Sequence[Path] = (),
) -> LoadedProblem:
    """Refuses by name what it cannot grade rightly. `submissions` replace the package's own."""
    name = readable(path.resolve().name if path.is_dir() else path.stem)
    with _opened(path, languages) as programs:
        loaded = _load(name, programs, options, submissions)
    return replace(loaded, read_solvers=partial(_read_solvers, path, options, languages))


def _read_solvers(
    package: Path,
    options: ProblemOptions,
    languages: Mapping[str, Language],
    read: ReadSolvers,
    argument: str,
) -> Sequence[Submission]:
    """With the package's included files, languages and claims."""
    path = Path(argument)
    own = path.exists() and path.resolve().is_relative_to(package.resolve() / "submissions")
    if own or (path.is_file() and path.suffix.lower() != ".zip"):
        return load(package, options, languages, [path]).submissions
    return admit(package, read(argument), languages)


def admit(
    path: Path, submissions: Sequence[Submission], languages: Mapping[str, Language]
) -> list[Submission]:
    """Solvers from a class's folder or a git revision, as the package at `path` would take them."""
    with _opened(path, languages) as programs:
        return [admitted(submission, programs) for submission in submissions]


@contextmanager
def _opened(path: Path, languages: Mapping[str, Language]) -> Iterator[Programs]:
    try:
        root = path if path.is_dir() else unpack(path)
        yield Programs(Layout(root), read_metadata(root), languages)
    except OSError as error:
        raise UserError(f"{error.filename or path}: cannot read it: {error.strerror}") from None


def _load(
    name: str, programs: Programs, options: ProblemOptions, own: Sequence[Path]
) -> LoadedProblem:
    layout, metadata = programs.layout, programs.metadata
    if layout.children(static := layout.root / "static_validator"):
        raise UserError(f"{static}: hardcase does not support static validators")
    data = read_data(layout, metadata)
    scoring = read_scoring(data, metadata)
    tests = _tests(data, scoring)
    table = read_table(layout.root / "submissions" / "submissions.yaml")
    rules = SubmissionRules(table, metadata.version, [test.name for test in tests], scoring)
    submissions = packaged(programs, rules)

    reference = None
    if (best := best_accepted(submissions, rules)) and best.source:
        reference = ProblemProgram(f"the reference {best.name}", best.source)
    parts = _parts(programs, data, reference, options)
    parts = of_its_kind(parts, metadata, options, layout.root)
    parts = apply_options(parts, options, layout.root, programs.languages)
    return LoadedProblem(
        name=name,
        definition=parts,
        cpu_s=metadata.cpu_s,
        memory_mib=metadata.memory_mib,
        output_mib=metadata.output_mib,
        tests=tests,
        groups={name: share.group for name, share in scoring.shares.items()} if scoring else {},
        submissions=tuple(chosen(own, programs, rules) if own else submissions),
        reference=parts.reference.source if parts.reference else None,
        timing=metadata.timing,
        notes=tuple(layout.notes),
    )


def _tests(data: Node, scoring: Scoring | None) -> tuple[CaseFile, ...]:
    """A test's group is the one that it scores in, or else its folder."""
    shares = scoring.shares if scoring else {}
    scored = {case.name: name for name, share in shares.items() for case in share.node.all_cases()}
    return tuple(
        CaseFile(
            case.name, scored.get(case.name, case.name.rpartition("/")[0]), case.input, case.answer
        )
        for case in data.all_cases()
    )


def _parts(
    programs: Programs, data: Node, reference: ProblemProgram | None, options: ProblemOptions
) -> ExternalDefinition:
    replaced = options.checker or options.interactor
    checkers = () if replaced else _output_validators(programs)
    validators = _input_validators(programs)
    custom = bool(checkers or replaced)
    by_case = {
        case.name: flags_of(case.settings, programs.metadata, validators, custom)
        for case in data.all_cases()
    }
    return ExternalDefinition(
        reference=reference,
        checkers=checkers,
        convention="icpc",
        validators=tuple(filter(None, validators.values())),
        icpc_validators=True,
        validators_missing=None in validators.values(),
        # The last group is commonly the one with the full constraints.
        flags=tuple(dict.fromkeys(reversed(by_case.values()))),
        case_flags=by_case,
    )


def _input_validators(programs: Programs) -> dict[str, ProblemProgram | None]:
    """By name. One that cannot be run here is None, and is noted."""
    layout = programs.layout
    found: dict[str, ProblemProgram | None] = {}
    for folder in ("input_validators", "input_format_validators"):
        for path in programs.within(layout.root / folder):
            try:
                found[path.name] = programs.validator(path, "input")
            except (Unsupported, NotAProgram) as error:
                found[path.name] = None
                layout.note(path, f"is not run: {error}")
    return found


def _output_validators(programs: Programs) -> tuple[ProblemProgram, ...]:
    root, declared = programs.layout.root, programs.metadata.custom_validator
    single, several = root / "output_validator", root / "output_validators"
    paths = programs.within(several)
    if any(programs.layout.files(single)):
        paths.append(single)
    if paths and declared is False:
        raise UserError(
            f"{paths[0]}: there is an output validator, but {METADATA} does not say"
            " `validation: custom`; add that line, or remove the validator"
        )
    if not paths and (declared or (declared is None and single.exists())):
        raise UserError(
            f"{several if declared else single}: the custom output validator is missing"
        )
    validators = []
    for path in paths:
        try:
            validators.append(programs.validator(path, "output"))
        except (Unsupported, NotAProgram) as error:
            raise UserError(f"{path}: cannot run this output validator: {error}") from None
    return tuple(validators)
