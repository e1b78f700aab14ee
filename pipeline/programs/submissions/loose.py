"""Puts a student's program together again, where a course site has renamed each of its files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from pipeline.files.tree import File, Tree
from pipeline.programs.languages import Language
from pipeline.programs.submissions.code import Code, examine
from pipeline.programs.submissions.programs import find_programs
from pipeline.programs.submissions.students import NamePattern


def gather_loose_files(
    found: Sequence[File], tree: Tree, languages: Mapping[str, Language], pattern: NamePattern
) -> list[File]:
    """The files, with `cy_3_13_Main.java` and `cy_3_14_Helper.java` moved into one folder.

    Files that are no single program, such as two attempts, stay as they are.
    """
    owned = defaultdict(list)
    for file in found:
        student = pattern.student([file.path.name])
        if student and not pattern.student(file.path.parent.parts):
            owned[file.path.parent, student].append(file)
    moved: dict[PurePosixPath, File] = {}
    for files in owned.values():
        if len(files) > 1:
            moved |= _as_one_program(
                [f for f in files if examine(f, tree, languages)], tree, languages
            )
    return [moved.get(file.path, file) for file in found]


def _as_one_program(
    files: Sequence[File], tree: Tree, languages: Mapping[str, Language]
) -> dict[PurePosixPath, File]:
    """Drops one field after another from the names, until the files refer to each other."""
    if len(files) < 2:
        return {}
    folder = files[0].path.with_suffix("")
    for fields in range(1, min(file.path.name.count("_") for file in files) + 1):
        renamed = [replace(f, path=folder / f.path.name.split("_", fields)[-1]) for f in files]
        code = [each for file in renamed if (each := examine(file, tree, languages))]
        whole = [each for each in find_programs(code, [folder]) if len(each.files) == len(files)]
        if whole and len({each.path for each in renamed}) == len(files) and _linked(whole[0].files):
            return {file.path: new for file, new in zip(files, renamed, strict=True)}
    return {}


def _linked(files: Sequence[Code]) -> bool:
    """A C file needs no mention, since the linker finds it."""
    return all(
        any(other.uses(file) for other in files) or (file.family == "c" and file.language)
        for file in files[1:]
    )
