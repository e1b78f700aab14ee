"""Tells one person's folder from a section's, where no course site says whose each file is."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from pipeline.programs.submissions.code import EXECUTABLE, UNSUPPORTED, Code
from pipeline.programs.syntax import syntax_of

# The folders of a project, which are never named after a student.
_SOURCE_FOLDERS = frozenset({"src", "source", "sources"})
OTHER_FOLDERS = frozenset(
    {"bin", "build", "data", "doc", "docs", "include", "lib", "out", "target", "test", "tests"}
)

_READS = re.compile(
    rb"(?i)\b(?:input|fileinput|stdin|f?scan\w*|cin|get(?:s|c|char|line|contents)\w*|fgets|interact"
    rb"|system\.in|read\w*|f?open|ifstream)\b"
)
_PRINTS = re.compile(rb"(?i)print|write|cout|put[sc]|interact|console\.log")
_LIBRARY_NAME = re.compile(r"(?i)(?:my_?)?(?:helper|util|lib|common|function|tool)(?:s|ities)?")
# What a name says of a file's purpose, as in `old`, `sum_v2` and `ana_solution (1)`.
_ROLE = re.compile(
    r"(?i)(?:(?:^|[\W_])(?:attempt|backup|brute|copy|draft|final|gen|generator|main|naive|new|old"
    r"|sol|solution|starter|template|try|v|version)[ _-]?\d?| ?\(\d\)){1,3}$"
)


def is_source(file: Code) -> bool:
    return bool(file.language) and file.family not in (EXECUTABLE, UNSUPPORTED)


def is_layout(name: str) -> bool:
    return name.lower() in _SOURCE_FOLDERS or name.lower() in OTHER_FOLDERS


def reads_and_prints(file: Code) -> bool:
    return is_source(file) and bool(_READS.search(file.data) and _PRINTS.search(file.data))


def could_be_solution(file: Code) -> bool:
    """Whether it gives an answer by itself. A library's own test reads no input, and is guarded."""
    if not (file.starts and is_source(file) and _PRINTS.search(file.data)):
        return False
    return reads_and_prints(file) or not syntax_of(file.family).has_main(file.data)


def named_library(file: Code) -> bool:
    return bool(_LIBRARY_NAME.fullmatch(file.path.stem))


def people_in(code: Sequence[Code]) -> set[str]:
    """The names that may be students', of the files and subfolders that are solutions."""
    people = set()
    for file, place in _places(code).items():
        if not could_be_solution(file) or _SOURCE_FOLDERS.intersection(file.path.parts):
            continue
        if place == file.path.name:
            has_role = file.named_main or file.named_test or named_library(file)
            place = file.path.stem
        else:
            has_role = is_layout(place)
        if not has_role and (name := _ROLE.sub("", place)):
            people.add(name)
    return people


def sections_among(
    folders: Mapping[PurePosixPath, Sequence[Code]],
) -> tuple[set[PurePosixPath], bool]:
    """Those that are sections, and whether the others are plainly students' folders.

    Folders side by side are of one kind, so the clear cases decide for the rest.
    """
    people = {folder: people_in(code) for folder, code in folders.items() if code}
    counts = Counter(name for names in people.values() for name in names)
    # A name that most folders have is the task's, and no student's.
    usual = {name for name, count in counts.items() if count > max(1, len(people) / 2)}
    personal = {
        folder
        for folder, names in people.items()
        if not names or names & usual or _is_one_project(folders[folder])
    }
    others = people.keys() - personal
    crowded = sum(len(people[folder]) > 1 for folder in others)
    return (others if crowded > len(personal) else set()), len(personal) > max(1, crowded)


def own_folders(mains: Mapping[PurePosixPath, PurePosixPath]) -> dict[PurePosixPath, PurePosixPath]:
    """Each program's name, by the widest folder that is plainly its author's alone, if any is.

    A folder with one program may yet be a section, or wrap a whole class, in which the others
    handed in none. So most of the folders beside it must hold one program too, under a name that
    is no student's, or is that of the folder. `mains` has each program's main file, by its name.
    """
    programs = {_narrowest(name, main): name for name, main in mains.items()}
    holds = Counter(place for name in programs for place in (name, *name.parents))
    only = {place.parent: place for place in holds if holds[place.parent] == 1 and place.parts}
    namesakes = Counter((folder.parent, _person(inner)) for folder, inner in only.items())
    folders = holds.keys() - {*programs, PurePosixPath()}
    beside = Counter(folder.parent for folder in folders)

    def names_nobody_else(folder: PurePosixPath) -> bool:
        person = _person(only[folder])
        is_the_tasks = namesakes[folder.parent, person] > max(1, beside[folder.parent] / 2)
        return not person or is_the_tasks or folder.name.casefold() in re.split(r"[\W_]", person)

    majority: Counter[PurePosixPath] = Counter()
    for folder in folders:
        majority[folder.parent] += 1 if folder in only and names_nobody_else(folder) else -1

    def is_personal(folder: PurePosixPath) -> bool:
        return holds[folder] == 1 < len(programs) and majority[folder.parent] > 0

    named = (place for place in programs if place.parts and holds[place] == 1)
    return {[at, *takewhile(is_personal, at.parents)][-1]: programs[at] for at in named}


def _narrowest(name: PurePosixPath, main: PurePosixPath) -> PurePosixPath:
    """A program may bear the name of a section, and lie in its author's folder there."""
    if _SOURCE_FOLDERS.intersection(main.parts):
        return name
    inside = (folder for folder in main.parents if name in folder.parents)
    return next((folder for folder in inside if _person(folder)), name)


def _person(place: PurePosixPath) -> str:
    """What may be a student's name in that of a file or a folder."""
    return "" if is_layout(place.name) else _ROLE.sub("", place.stem).casefold()


def _is_one_project(code: Sequence[Code]) -> bool:
    places = _places(code)
    loose = [file for file in code if places[file] == file.path.name]
    programs = {places[file] for file in code if file.starts or places[file] != file.path.name}
    return len(programs) < 2 or any(map(named_library, loose))


def _places(code: Sequence[Code]) -> dict[Code, str]:
    """The name of each file, or of its subfolder, in the deepest folder that holds them all."""
    top = os.path.commonpath([file.path.parent for file in code] or [PurePosixPath()])
    return {file: file.path.relative_to(top).parts[0] for file in code}
