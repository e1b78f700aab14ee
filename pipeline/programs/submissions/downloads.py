"""Finds each student's program in a course site's download."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from pipeline.files.tree import File, Tree
from pipeline.programs.languages import Language
from pipeline.programs.submission import Account
from pipeline.programs.submissions.code import EXECUTABLE, UNSUPPORTED, Code, examine
from pipeline.programs.submissions.programs import ProgramFiles, programs_of_owner
from pipeline.programs.submissions.sites import Upload

# Canvas adds "-1" to a name that the student has used before, and a browser adds " (1)".
_COPY = re.compile(r"(?:-[0-9]{1,3}| ?\([0-9]{1,3}\)){1,3}$")


@dataclass(slots=True)
class HandIn:
    """All that one student handed in."""

    student: str
    account: Account
    place: PurePosixPath
    """The first of the files or folders that the site named."""
    programs: list[ProgramFiles] = field(default_factory=list)
    lack: str = ""
    """Why there is no program, if there is none."""
    passed_over: dict[PurePosixPath, str] = field(default_factory=dict)

    @property
    def anonymous(self) -> bool:
        """Its id is all the name that it has."""
        return bool(self.account.id) and self.student.endswith(self.account.id)


def hand_ins(
    tree: Tree, uploads: Mapping[PurePosixPath, Upload], languages: Mapping[str, Language]
) -> list[HandIn]:
    """Students are told apart by their ids, since names repeat."""
    files = defaultdict(list)
    for file in tree.files:
        if place := place_of(file.path, uploads):
            files[place].append(file)
    owned: dict[tuple[str, str], dict[PurePosixPath, Upload]] = defaultdict(dict)
    for place, upload in sorted(uploads.items(), key=lambda each: (each[1].number, each[0])):
        owned[upload.account.site, upload.account.id or upload.student][place] = upload
    found = []
    for own in owned.values():
        code = {
            place: [each for file in files[place] if (each := examine(file, tree, languages))]
            for place in own
        }
        found.append(_hand_in(own, files, code, tree, languages))
    _keep_usual_programs(found, uploads)
    return found


def place_of(path: PurePosixPath, uploads: Mapping[PurePosixPath, Upload]) -> PurePosixPath | None:
    """The upload that a path is, or lies in."""
    return next((place for place in (path, *path.parents) if place in uploads), None)


def _hand_in(
    own: Mapping[PurePosixPath, Upload],
    files: Mapping[PurePosixPath, Sequence[File]],
    code: Mapping[PurePosixPath, Sequence[Code]],
    tree: Tree,
    languages: Mapping[str, Language],
) -> HandIn:
    first, *_ = sorted(own, key=lambda place: bool(own[place].typed))
    late = any(upload.account.late for upload in own.values())
    hand_in = HandIn(own[first].student, replace(own[first].account, late=late), first)
    with_code = [place for place in own if code[place]]
    with_code = [place for place in with_code if not own[place].typed] or with_code
    texts = b"\n".join(each.data for place in with_code for each in code[place])
    names = {place: _first_name(own[place].file, texts) for place in with_code}
    # Only Canvas numbers its uploads, and so tells which of two is the later.
    latest = {names[place] if own[place].number else place: place for place in with_code}
    kept = list(latest.values())
    for place in with_code:
        if place not in kept:
            hand_in.passed_over[place] = f"uploaded again as {latest[names[place]].name}"

    origins = {each: each.path for place in kept for each in code[place]}
    if len(kept) > 1:
        folder = kept[0].with_suffix("")
        origins = {}
        for place in kept:
            clashes = sum(names[other] == names[place] for other in kept) > 1
            inside = own[place].file if clashes else names[place]
            for file in files[place]:
                path = folder / (inside or place.name) / file.path.relative_to(place)
                if moved := examine(replace(file, path=path), tree, languages):
                    origins[moved] = file.path
        hand_in.programs = [
            replace(each, name=origins[each.files[0]]) if len(each.files) == 1 else each
            for each in programs_of_owner(folder, list(origins))
        ]
    elif kept and kept[0] in tree.folders:
        hand_in.programs = programs_of_owner(kept[0], list(origins))
    else:
        hand_in.programs = [ProgramFiles(each.path, (each,)) for each in origins if each.language]
    hand_in.programs = _likeliest([each for each in hand_in.programs if each.files])

    used = {origins[file] for program in hand_in.programs for file in program.files}
    for place, upload in own.items():
        for file in files[place] if place not in hand_in.passed_over else ():
            if file.path not in used:
                hand_in.passed_over[file.path] = upload.typed or "no part of the student's program"
    if not hand_in.programs:
        hand_in.programs = [ProgramFiles(first)]
        what = own[first].typed
        hand_in.lack = f"only {what} was handed in, and no file" if what else ""
        hand_in.passed_over.pop(first, None)
    return hand_in


def _first_name(name: str, texts: bytes) -> str:
    """The name that a file had for its author: without a copy's number, unless a source uses it."""
    path = PurePosixPath(name)
    stem = _COPY.sub("", path.stem)
    return stem + path.suffix if stem and f'{name}"'.encode() not in texts else name


def _likeliest(programs: list[ProgramFiles]) -> list[ProgramFiles]:
    """Beside a source that does something, the rest is notes, binaries or leftovers."""
    sources = [
        each
        for each in programs
        if each.files[0].starts and each.files[0].family not in (EXECUTABLE, UNSUPPORTED)
    ]
    unrun = [each for each in programs if each.files[0].family == UNSUPPORTED]
    return [*sources, *unrun] if sources else programs


def _keep_usual_programs(found: Sequence[HandIn], uploads: Mapping[PurePosixPath, Upload]) -> None:
    """Of a student's several programs, takes the one named as most of the class named theirs."""

    def name(program: ProgramFiles) -> str:
        path = program.files[0].path
        given = uploads[path].file if path in uploads else path.name
        return _COPY.sub("", PurePosixPath(given).stem).casefold()

    alone = [each.programs[0] for each in found if len(each.programs) == 1]
    counts = Counter(name(program) for program in alone if program.files)
    usual = {each for each, count in counts.items() if count > max(1, counts.total() / 2)}
    for hand_in in (each for each in found if len(each.programs) > 1):
        chosen = [program for program in hand_in.programs if name(program) in usual]
        if len(chosen) == 1:
            why = f"most of the class calls the program '{name(chosen[0])}', so that one was run"
            others = (each for each in hand_in.programs if each is not chosen[0])
            hand_in.passed_over |= {each.name: why for each in others}
            hand_in.programs = chosen
