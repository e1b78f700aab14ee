"""An ICPC or Kattis problem package, legacy or 2025-09, as a folder of programs with flags."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from pipeline.layouts.archives import archived_root, package_name, package_root
from pipeline.layouts.icpc.data import Node, check_tests, flags_of, read_data
from pipeline.layouts.icpc.domjudge import special_run
from pipeline.layouts.icpc.expectations import SubmissionRules
from pipeline.layouts.icpc.kinds import of_its_kind, with_run_program
from pipeline.layouts.icpc.layout import SIGNS, WEAK_SIGNS, Layout
from pipeline.layouts.icpc.listed_tests import with_listed_tests
from pipeline.layouts.icpc.metadata import read_metadata
from pipeline.layouts.icpc.programs import Programs
from pipeline.layouts.icpc.scoring import read_scoring
from pipeline.layouts.icpc.scoring.legacy import counted_tests
from pipeline.layouts.icpc.scoring.shares import Scoring
from pipeline.layouts.icpc.submissions import packaged, read_solvers, reference_among
from pipeline.layouts.icpc.table import read_table
from pipeline.layouts.icpc.validators import input_validators, output_validators
from pipeline.model.errors import UserError, cannot_read
from pipeline.model.notices import note
from pipeline.problems.definition import Definition
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.options import apply_options
from pipeline.problems.program import ProblemProgram
from pipeline.problems.testsets.case_files import CaseFile
from pipeline.programs.languages import Language
from pipeline.settings.request import ProblemOptions

_OF_A_FOLDER = re.compile(r"(gen|brute|checker|validator|interactor)(\.\w+)?|tests?", re.I)


def recognises(path: Path) -> bool:
    """Whether a folder or a zip is meant as a package, though perhaps not a sound one."""
    if not path.is_dir():
        return archived_root(path, SIGNS + WEAK_SIGNS) is not None
    if any((path / sign).exists() for sign in SIGNS):
        return True
    has_tests = any(any((path / sign).rglob("*.in")) for sign in WEAK_SIGNS)
    return has_tests and not any(_OF_A_FOLDER.fullmatch(each.name) for each in path.iterdir())


def load(path: Path, options: ProblemOptions, languages: Mapping[str, Language]) -> LoadedProblem:
    """Refuses by name what it cannot grade rightly."""
    try:
        layout = Layout(package_root(path, SIGNS + WEAK_SIGNS), None if path.is_dir() else path)
        programs = Programs(layout, read_metadata(layout), languages)
        return _load(package_name(path), programs, options)
    except OSError as error:
        raise cannot_read(error.filename or path, error) from None


def _load(name: str, programs: Programs, options: ProblemOptions) -> LoadedProblem:
    layout, metadata = programs.layout, programs.metadata
    data, made = with_listed_tests(read_data(layout, metadata), programs)
    check_tests(data, layout)
    data = counted_tests(data, programs)
    if layout.children(static := layout.root / "static_validator"):
        layout.note(static, "is not run: no group has a `static_validation_score`")
    replaced = options.checker or options.interactor
    runner = None if metadata.interactive or options.interactor else special_run(layout)
    checkers = () if replaced else output_validators(programs, runner)
    scoring = read_scoring(
        data.under(metadata.grading), programs, bool(checkers or replaced or runner)
    )
    tests = _tests(data, scoring)
    table = read_table(layout.root / "submissions" / "submissions.yaml")
    rules = SubmissionRules(
        table, metadata.version, [test.name for test in tests], scoring, layout.note
    )
    submissions = packaged(programs, rules)

    gives_points = scoring is not None and scoring.counts_scores
    checkers = tuple(
        replace(each, sought=rules.messages, gives_points=gives_points) for each in checkers
    )
    parts = _parts(programs, data, reference_among(submissions, rules), checkers, options)
    parts = of_its_kind(parts, metadata, options, layout.root)
    parts = with_run_program(parts, programs, runner) if runner else parts
    parts = apply_options(parts, options, layout.root, programs.languages)
    judged = parts.reference or parts.checkers or parts.interactor
    if not judged and (bare := next((test for test in tests if not test.answer), None)):
        raise UserError(f"{bare.input}: this test needs an answer, here {bare.input.stem}.ans")
    return LoadedProblem(
        name=name,
        definition=parts,
        cpu_s=metadata.cpu_s,
        memory_mib=metadata.memory_mib,
        output_mib=metadata.output_mib,
        tests=tests,
        made=made,
        groups={name: share.group for name, share in scoring.shares.items()} if scoring else {},
        submissions=tuple(submissions),
        read_solvers=partial(read_solvers, programs, rules),
        points=scoring.tree if scoring else None,
        score=scoring.open_ended if scoring else None,
        timing=metadata.timing,
        assumes_pypy=True,
        validates_as_samples=data.knows_only_samples and not options.validator,
        notes=tuple(note("package", each) for each in layout.notes),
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
    programs: Programs,
    data: Node,
    reference: ProblemProgram | None,
    checkers: tuple[ProblemProgram, ...],
    options: ProblemOptions,
) -> Definition:
    validators = input_validators(programs)
    custom = len(checkers) or bool(options.checker or options.interactor)
    flags = partial(
        flags_of,
        layout=programs.layout,
        metadata=programs.metadata,
        validators=validators,
        checkers=custom,
    )
    by_case = {case.name: flags(case.settings, case.files) for case in data.all_cases()}
    by_group = [*by_case.values(), *(flags(each, {}) for each in data.awaited)]
    return Definition(
        reference=reference,
        checkers=checkers,
        convention="icpc",
        validators=tuple(filter(None, validators.values())),
        icpc_validators=True,
        validators_missing=None in validators.values(),
        # The last group is commonly the one with the full constraints.
        flags=tuple(dict.fromkeys(reversed(by_group))),
        case_flags=by_case,
    )
