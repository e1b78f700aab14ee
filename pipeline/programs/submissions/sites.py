"""Reads whose work each file is from the names that Moodle and Canvas give to a download."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from pipeline.programs.submission import Account

_LONGEST_NAME = 400  # No file system has longer ones, and a zip's must not stall the patterns.

# A folder for each plugin, with or without the last "_"; or else that name before each file's.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?P<plugin>[a-z0-9]*)(?:_(?P<file>.*))?",
    re.DOTALL,
)
_CANVAS_END = r"_(?:(?P<upload>[1-9][0-9]*)_(?P<file>.+)|(?P<entry>text|link)\.html)"
_CANVAS_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_)?(?P<name>anon)(?P<also_late>_LATE)?_(?P<id>[A-Za-z0-9]+){_CANVAS_END}"
)
_CANVAS = re.compile(
    rf"(?P<name>[^ -/:-^]+?)(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]*){_CANVAS_END}", re.DOTALL
)


@dataclass(frozen=True, slots=True)
class Upload:
    """One file or folder of a download."""

    student: str
    account: Account
    file: str = ""
    """Its name without the site's prefix. Empty for a folder that the site made."""
    number: int = 0
    """Higher for a later upload, where the site tells."""
    typed: str = ""
    """What it is, if it was typed into the site and not uploaded: "online text" or "a link"."""


def uploads_in(paths: Iterable[PurePosixPath]) -> dict[PurePosixPath, Upload]:
    """Those of these files and folders that a site has named. None lies within another."""
    siblings = defaultdict(list)
    for path in paths:
        if 0 < len(path.name) <= _LONGEST_NAME:
            siblings[path.parent].append(path)
    found: dict[PurePosixPath, Upload] = {}
    for folder in sorted(siblings, key=lambda each: len(each.parts)):
        if found.keys().isdisjoint([folder, *folder.parents]):
            here = siblings[folder]
            moodle = {path: each for path in here if (each := _from_moodle(path.name))}
            canvas = {path: each for path in here if (each := _from_canvas(path.name))}
            found |= moodle or (canvas if _is_canvas(canvas, len(here)) else {})
    return found


def _from_moodle(name: str) -> Upload | None:
    if not (match := _MOODLE.fullmatch(name)):
        return None
    student, number = match["name"], match["id"] or ""
    if student == "Participant":  # Everyone, under anonymous grading.
        student += f" {number}"
    typed = "online text" if match["plugin"] == "onlinetext" else ""
    return Upload(student, Account("moodle", number), match["file"] or "", typed=typed)


def _from_canvas(name: str) -> Upload | None:
    if match := _CANVAS_ANONYMOUS.fullmatch(name):
        student = f"anon_{match['id']}"
        account = Account(
            "canvas anonymous", match["id"], bool(match["late"] or match["also_late"])
        )
    elif match := _CANVAS.fullmatch(name):
        student, account = match["name"], Account("canvas", match["id"], bool(match["late"]))
    else:
        return None
    typed = {"text": "online text", "link": "a link"}.get(match["entry"], "")
    return Upload(student, account, match["file"] or name, int(match["upload"] or 0), typed)


def _is_canvas(uploads: Mapping[PurePosixPath, Upload], among: int) -> bool:
    """Numbers in a name prove little, as in `hw_2024_10_ana.py`: they must behave like ids."""
    people = {(each.account.id, each.student) for each in uploads.values()}
    files = [each.number for each in uploads.values() if each.number]
    return (
        2 * len(uploads) >= among
        and len(people) == len({number for number, _ in people})
        and len(files) == len(set(files))
    )
