"""Turns the programs in a folder or a zip into submissions, and accounts for every other file."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from pipeline.files.names import TEST_SUFFIXES, natural_key, readable
from pipeline.files.text import clean
from pipeline.files.tree import Tree
from pipeline.programs.languages import Language
from pipeline.programs.source import NotAProgram, source_from_files
from pipeline.programs.submission import Submission
from pipeline.programs.submissions.code import EXECUTABLE, UNSUPPORTED, Code, examine
from pipeline.programs.submissions.downloads import hand_ins, place_of
from pipeline.programs.submissions.loose import gather_loose_files
from pipeline.programs.submissions.owners import own_folders
from pipeline.programs.submissions.programs import ProgramFiles, find_programs
from pipeline.programs.submissions.sites import uploads_in
from pipeline.programs.submissions.students import NamePattern
from pipeline.programs.submissions.texts import named_by_language

_UNREMARKABLE = frozenset({"__init__.py", "__pycache__"})


@dataclass(frozen=True, slots=True)
class Found:
    """Each line of `passed_over` reads "path: why"."""

    submissions: tuple[Submission, ...]
    passed_over: tuple[str, ...]
    matched: bool = False
    """The pattern of names fits somebody."""


def find_submissions(
    path: Path, languages: Mapping[str, Language], name_pattern: str | None = None
) -> Found:
    """Everything that was handed in below a folder or in a zip, in natural order."""
    pattern = NamePattern(name_pattern) if name_pattern else None
    with closing(Tree(path)) as tree:
        files = named_by_language(tree, languages)
        renamed = [
            f"{old.path}: it is read as {new.path.name} instead"
            for old, new in zip(tree.files, files, strict=True)
            if new is not old
        ]
        sizes = {file.path: file.entry.size for file in files} | dict.fromkeys(tree.folders, 0)
        uploads = uploads_in(sizes)
        handed = hand_ins(files, tree, uploads, languages) if uploads else []
        files = [file for file in files if not (uploads and place_of(file.path, uploads))]
        files = gather_loose_files(files, tree, languages, pattern) if pattern else files
        examined = {file.path: examine(file, tree, languages) for file in files}
    code = [file for file in examined.values() if file]
    wrappers = {folder for place in uploads for folder in place.parents}
    folders = {folder for folder in tree.folders - wrappers if not place_of(folder, uploads)}
    programs = find_programs(code, folders - _test_folders(examined))
    if pattern:
        programs += _strays_of_students(examined, programs, pattern)

    submissions = []
    students = _students(programs, pattern) if pattern else {}
    strays = list(_passed_over(examined, tree, programs))
    unused = _by_owner(strays, programs, pattern)
    for program in programs:
        name = str(program.name) if program.name.parts else readable(path.resolve().name)
        submission = _submission(name, program, languages)
        submission = replace(submission, unused_files=tuple(unused[program.name]))
        if pattern:
            submission = replace(submission, student=students[program.name] or name)
        submissions.append(submission)
    matched = any(students.values())
    passed_over = [*renamed, *(f"{file}: {why}" for file, why in strays)]
    for hand_in in handed:
        student = pattern.student([hand_in.place.name]) if pattern else ""
        matched |= bool(student)
        own = tuple(f"{file}: {why}" for file, why in hand_in.passed_over.items())
        for program in hand_in.programs:
            submission = _submission(str(program.name), program, languages)
            submissions.append(
                replace(
                    submission,
                    student=student if student and not hand_in.anonymous else hand_in.student,
                    account=hand_in.account,
                    unreadable=hand_in.lack or submission.unreadable,
                    unused_files=own,
                )
            )
        passed_over += own
    submissions.sort(key=lambda submission: natural_key(submission.name))
    return Found(tuple(submissions), tuple(sorted(passed_over, key=natural_key)), matched)


def _submission(name: str, program: ProgramFiles, languages: Mapping[str, Language]) -> Submission:
    if not program.files:
        return Submission(name, None, unreadable=f"there is no program in {name}")
    main = program.files[0]
    if main.family == UNSUPPORTED:
        return Submission(name, None, unsupported=f"{main.path.name} {main.fault}")
    for file in program.files:
        if file.fault:
            return Submission(name, None, unreadable=f"{file.path.name} {file.fault}")
    if not clean(main.data).strip():
        return Submission(name, None, unreadable=f"{main.path.name} is empty")
    root = _common_folder([file.path for file in program.files])
    files = {str(file.path.relative_to(root)): file.data for file in program.files}
    entry = str(main.path.relative_to(root))
    try:
        return Submission(
            name, source_from_files(files, languages, language=main.language, entry=entry)
        )
    except NotAProgram as error:
        return Submission(name, None, unreadable=str(error))


def _students(programs: Sequence[ProgramFiles], pattern: NamePattern) -> dict[PurePosixPath, str]:
    """A folder that wraps every submission names a student only if nothing in it does."""
    names = [program.name for program in programs]
    wrapper = _common_folder(names)
    inner = {name: name.relative_to(wrapper) for name in names}
    found = {name: pattern.student([*path.parts, str(path)]) for name, path in inner.items()}
    if any(found.values()):
        return found
    return {name: pattern.student([*wrapper.parts, str(name)]) for name in names}


def _common_folder(paths: Sequence[PurePosixPath]) -> PurePosixPath:
    return PurePosixPath(os.path.commonpath([path.parent for path in paths]) if paths else "")


def _test_folders(examined: Mapping[PurePosixPath, Code | None]) -> set[PurePosixPath]:
    """The folders that hold test data and nothing else."""
    data: set[PurePosixPath] = set()
    other: set[PurePosixPath] = set()
    for path, code in examined.items():
        is_data = not code and (path.suffix.lower() in TEST_SUFFIXES or path.name == "points.toml")
        (data if is_data else other).update(path.parents)
    return data - other


def _strays_of_students(
    examined: Mapping[PurePosixPath, Code | None],
    programs: Sequence[ProgramFiles],
    pattern: NamePattern,
) -> list[ProgramFiles]:
    """Gives a row to each student who handed in something, but nothing that is a program."""
    seen = {pattern.student([part]) for program in programs for part in program.name.parts} | {""}
    owned = {program.name for program in programs}
    shared = {name.parent for name in owned if name.parts} or {PurePosixPath()}
    taken = {path for program in programs for path in _paths(program)}
    strays = []
    for path in examined:
        if path.parent in shared - owned and path not in taken and not _is_boilerplate(path):
            student = pattern.student([path.name])
            if student not in seen:
                seen.add(student)
                strays.append(ProgramFiles(path))
    return strays


def _is_boilerplate(path: PurePosixPath) -> bool:
    return path.stem.lower() == "readme" or path.suffix.lower() in TEST_SUFFIXES


def _paths(program: ProgramFiles) -> list[PurePosixPath]:
    return [file.path for file in program.files] or [program.name]


def _passed_over(
    examined: Mapping[PurePosixPath, Code | None], tree: Tree, programs: Sequence[ProgramFiles]
) -> Iterator[tuple[PurePosixPath, str]]:
    for path in tree.left_out:
        if path.name not in _UNREMARKABLE:
            yield path, "hidden, or left by a tool"
    for program in programs:
        for file in program.files[1:]:
            if file.starts:
                yield file.path, f"not run by itself, since {program.files[0].path} uses it"
    taken = {path for program in programs for path in _paths(program)}
    test_folders = _test_folders(examined)
    for folder in test_folders:
        if folder.parts and (folder.parent not in test_folders or not folder.parent.parts):
            yield folder, "test data"
    for path, code in examined.items():
        listed = path.parent in test_folders and path.parent.parts
        if path not in taken and not listed and path.name not in _UNREMARKABLE:
            yield path, _why_not(path, code)


def _by_owner(
    strays: Sequence[tuple[PurePosixPath, str]],
    programs: Sequence[ProgramFiles],
    pattern: NamePattern | None,
) -> Mapping[PurePosixPath, list[str]]:
    """By the name of a program, the files that lie in its folder or bear its student's name."""
    in_folder = own_folders({program.name: _paths(program)[0] for program in programs})
    namesakes = defaultdict(list)
    for program in programs:
        if pattern and (student := pattern.student([program.name.name])):
            namesakes[program.name.parent, student].append(program.name)
    owned = defaultdict(list)
    for path, why in strays:
        owners = [in_folder[folder] for folder in path.parents if folder in in_folder]
        if pattern and not owners:
            owners = namesakes[path.parent, pattern.student([path.name])]
        for owner in owners:
            owned[owner].append(f"{path}: {why}")
    return owned


def _why_not(path: PurePosixPath, code: Code | None) -> str:
    if not code:
        return "test data" if path.suffix.lower() in TEST_SUFFIXES else "not a program"
    if code.family == EXECUTABLE:
        return "an executable or a script beside the source"
    return (
        "no part of the program beside it" if code.language else "a header that no program may use"
    )
