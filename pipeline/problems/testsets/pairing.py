"""Tells from their names which files are inputs, and which answer belongs to each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pipeline.files.names import readable

LOOKED_FOR = (
    "looked for files such as 1.in with 1.ans, 1.out or 1.sol; 01 with 01.a; input1.txt with "
    "output1.txt; in/ beside out/; or samples saved by cph or Competitive Companion"
)

# The first wins: an `.out` may be what some solver last printed.
_ANSWER_WORDS = (
    "ans", "answer", "expected_output", "expected-output", "expected", "exp", "a", "ok", "sol",
    "out", "output",
)  # fmt: skip
_INPUT_SUFFIXES = (".in", ".input", ".inp")
_PLAIN_SUFFIX = re.compile(r"(\.txt|\.dat|\.[0-9]+)?", re.IGNORECASE)
_INPUT_WORD = re.compile(r"input|(?<![a-z])inp?(?![a-z])", re.IGNORECASE)
_INPUT_FOLDERS = ("in", "input", "inputs")
_ANSWER_FOLDERS = ("ans", "answer", "answers", "expected", "out", "output", "outputs")


@dataclass(frozen=True, slots=True)
class Pair:
    """`name` is empty for a plain `input.txt`."""

    name: str
    input: Path
    answer: Path | None


def pairs_among(files: Sequence[Path], apart: Sequence[Path] | None = None) -> list[Pair]:
    """The tests among one folder's files. For an `in/`, `apart` has the files of its `out/`."""
    beside, elsewhere = _by_name(files), _by_name(apart or ())
    strict = any(path.suffix.lower() == ".in" for path in files)
    pairs = []
    for path in files:
        name, answer_names, plain = _read_name(path)
        answer = _first(answer_names, beside)
        if apart is not None and (plain or _PLAIN_SUFFIX.fullmatch(path.suffix)):
            answer = answer or _first([*answer_names, path.name, f"{path.stem}.txt"], elsewhere)
            plain = path.stem.lower() != "readme"
        # Beside `.in` files, another name needs an answer to prove that it is a test.
        if answer or (plain and (not strict or path.suffix.lower() == ".in")):
            pairs.append(Pair(readable(name), path, answer))
    answers = {pair.answer for pair in pairs}
    return [pair for pair in pairs if pair.input not in answers]


def is_input_folder(folder: Path) -> bool:
    return folder.name.lower() in _INPUT_FOLDERS


def answer_folder(siblings: Sequence[Path]) -> Path | None:
    """The folder that holds the answers to an `in/` among these."""
    folders = {path.name.lower(): path for path in siblings if path.is_dir()}
    return next((folders[name] for name in _ANSWER_FOLDERS if name in folders), None)


def _read_name(path: Path) -> tuple[str, list[str], bool]:
    """The test's name, those that its answer may have, and whether it is plainly an input."""
    by_suffix = [f"{path.stem}.{word}" for word in _ANSWER_WORDS]
    if path.suffix.lower() in _INPUT_SUFFIXES:
        return path.stem, by_suffix, True
    if not _PLAIN_SUFFIX.fullmatch(path.suffix):
        return path.name, [], False
    ending = path.suffix if path.suffix[1:].isalpha() else ""
    stem = path.name.removesuffix(ending)
    if words := list(_INPUT_WORD.finditer(stem)):
        before, after = stem[: words[-1].start()], stem[words[-1].end() :]
        name = (before.rstrip("._- ") + after).strip("._- ")
        return name, [f"{before}{word}{after}{ending}" for word in _ANSWER_WORDS], True
    # `sol` beside `sol.out` is a program and what it printed.
    numbered = ending or any(letter.isdigit() for letter in stem)
    names = [f"{stem}.{word}{end}" for word in _ANSWER_WORDS for end in dict.fromkeys(["", ending])]
    return stem, names if numbered else [], path.name.isdigit()


def _by_name(files: Sequence[Path]) -> dict[str, Path]:
    """Under its name in lower case, and under its own, which wins where two differ only in case."""
    return {path.name.lower(): path for path in files} | {path.name: path for path in files}


def _first(names: Sequence[str], files: dict[str, Path]) -> Path | None:
    found = (files.get(name) or files.get(name.lower()) for name in names)
    return next(filter(None, found), None)
