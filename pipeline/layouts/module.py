"""A problem as one Python module, with the tests beside it."""

from collections.abc import Mapping
from pathlib import Path

from pipeline.files.names import readable
from pipeline.model.errors import JudgeError, UserError
from pipeline.problems.definition import Definition
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.module.definition import Module, run_module
from pipeline.problems.options import replace_parts
from pipeline.problems.testsets.testset import TestSet, find_tests
from pipeline.programs.languages import Language
from pipeline.programs.source import read_source
from pipeline.settings.request import ProblemOptions


def recognises(path: Path) -> bool:
    return path.is_file() and path.suffix == ".py"


def load(path: Path, options: ProblemOptions, languages: Mapping[str, Language]) -> LoadedProblem:
    """Runs the module once, here, so that its mistakes show before any worker starts."""
    source = read_source(path, languages)
    try:
        functions, _ = run_module(source)
    except JudgeError as error:
        raise UserError(f"{path}: {str(error).removeprefix(f'{source.entry}: ')}") from None
    folder = path.parent / "tests"
    found = find_tests(folder) if folder.is_dir() else TestSet((), {})
    loaded = LoadedProblem(
        name=readable(path.stem),
        definition=Definition(Module(source)),
        cpu_s=float(functions.limits["time_limit_s"]),
        memory_mib=float(functions.limits["memory_limit_mib"]),
        output_mib=float(functions.limits["output_limit_mib"]),
        tests=found.tests,
        groups=found.groups,
        score=functions.score,
        notes=found.notes,
    )
    return replace_parts(loaded, options, languages)
