"""Outside generators as families: which files are generators, and what each family is called."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pipeline.files.names import is_hidden, natural_key, readable
from pipeline.files.text import clean, read_file
from pipeline.problems.generators.program import SEED, SIZE, GeneratorFamily
from pipeline.problems.program import ProblemProgram
from pipeline.programs.languages import Language, language_of
from pipeline.programs.source import NotAProgram, needed_by, read_source

FAMILY = "gen"
"""The family of a generator that is the only one."""

_DEFAULT_MAX_SIZE = 10
_GENERATOR = re.compile(r"gen(?!e(?!rat)|om)", re.I)  # Not genetic.cpp, general.py or genome.py.


def as_families(
    programs: Sequence[ProblemProgram], max_size: int | None = None
) -> tuple[GeneratorFamily, ...]:
    """Each is named after its file. Those of one name are numbered from the second on."""
    taken, families = Counter[str](), []
    for program in programs:
        stem = PurePosixPath(program.title.removeprefix("the generator ")).stem
        taken[stem] += 1
        name = stem if taken[stem] == 1 else f"{stem}-{taken[stem]}"
        sized = any(SIZE in arg for arg in program.args)
        seeded = any(SEED in arg for arg in program.args)
        if not seeded:
            program = replace(program, args=(SEED, *program.args))
        sizes = range(1, (max_size or _DEFAULT_MAX_SIZE) + 1) if sized else None
        name = name if len(programs) > 1 else FAMILY
        families.append(GeneratorFamily(name, program, sizes, by_size_alone=sized and not seeded))
    return tuple(families)


def generators_among(paths: Iterable[Path], languages: Mapping[str, Language]) -> list[Path]:
    """The sources called gen*.*, but for those that another source there includes or imports."""
    sources = [path for path in paths if path.is_file() and language_of(path, languages)]
    named = [path for path in sources if _GENERATOR.match(path.name)]
    if len(named) < 2:
        return named
    programs = _programs(named, languages)
    return [path for path in named if path in programs or path.stem.lower() == FAMILY]


def generators_at(path: Path, languages: Mapping[str, Language]) -> list[Path]:
    """A folder that has no one main file holds several generators."""
    if not path.is_dir():
        return [path]
    try:
        read_source(path, languages)
    except NotAProgram:
        files = sorted(path.iterdir(), key=lambda child: natural_key(readable(child.name)))
        sources = [each for each in files if each.is_file() and not is_hidden(each.name)]
        if found := _programs(sources, languages):
            return found
        raise
    return [path]


def _programs(paths: Sequence[Path], languages: Mapping[str, Language]) -> list[Path]:
    kinds = {path: kind for path in paths if (kind := language_of(path, languages))}
    files = {path.name: clean(read_file(path)) for path in kinds}
    parts = {name for kind in set(kinds.values()) for name in needed_by(kind.syntax, files)}
    return [path for path in kinds if path.name not in parts and path.stem != "__init__"]
