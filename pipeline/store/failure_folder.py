"""A saved failure with all that it takes to run it again, from the store or from its folder alone.

A folder may have come from anywhere, so nothing in it is believed until it has been checked.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from pipeline.files.text import decode, read_file
from pipeline.model.cases import Case, content_hash
from pipeline.model.errors import UserError
from pipeline.model.facts import Limits
from pipeline.model.verdict import Symptom, Verdict
from pipeline.settings.request import DEFAULT_OUT, Flags, ProblemOptions
from pipeline.store.database import Store
from pipeline.store.failure_files import FailureFiles, Read, reader
from pipeline.store.failures import FailureRow
from pipeline.store.frames import command, load_failure
from pipeline.store.runs import get_run
from pipeline.store.solvers import get_solver
from reports.dialogue import numbered_lines
from reports.model import Failure
from reports.terminal import picture

FAILURE_FILE, REPLAY_FILE = "failure.json", "replay.json"
VERSION = 1

_Record = TypeVar("_Record")


@dataclass(frozen=True, slots=True)
class Circumstances:
    """How a failure came about. Its paths are as its run had them, so relative to `folder`."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "allow_inf_nan": False}

    run: str
    folder: str
    problem: str
    problem_digest: str
    options: ProblemOptions
    flags: Flags
    tests: str | None
    solvers: tuple[str, ...]
    """The run's SOLVER arguments."""
    in_suite: bool
    """A suite's solvers are named as from the folder of its configuration."""
    solver_digest: str
    in_class: bool
    limits: Limits
    symptom: str
    original_guessed: bool


class SavedFailure(NamedTuple):
    failure: Failure
    then: Circumstances
    original: Case
    smallest: Case
    read: Read
    """Gives its files by their hashes."""
    place: Path
    """The results folder that has it, or else its own folder."""
    row: FailureRow | None = None
    """None if it was read from its folder, which holds no source."""
    source_hash: str = ""


def from_store(store: Store, row: FailureRow, failure: Failure | None = None) -> SavedFailure:
    request, solver = get_run(store, row.run).request, get_solver(store, row.solver)
    then = Circumstances(
        run=row.run,
        folder=request.folder,
        problem=row.problem_argument,
        problem_digest=row.problem_digest,
        options=request.options,
        flags=request.flags,
        tests=request.selection.tests,
        solvers=request.solvers,
        in_suite=bool(request.suite),
        solver_digest=solver.digest,
        in_class=solver.in_class,
        limits=solver.limits,
        symptom=row.symptom,
        original_guessed=row.original_guessed,
    )
    cases = row.original._replace(seed=None), row.smallest
    failure = failure or load_failure(store, row)
    return SavedFailure(failure, then, *cases, reader(store), store.out, row, solver.source_hash)


def failure_json(failure: Failure) -> dict[str, object]:
    """All but the bytes and the picture."""
    left_out = {"files", "trace", "figures", "since"}
    kept = {f.name: getattr(failure, f.name) for f in fields(failure) if f.name not in left_out}
    return kept | {
        "since": failure.since and asdict(failure.since),
        "triage": list(map(asdict, failure.triage)),
    }


def stored_files(saved: SavedFailure) -> dict[str, str]:
    """The hash of each file that its folder gets from the store, by the file's name."""
    assert isinstance(saved.failure.files, FailureFiles)
    hashes = dict(saved.failure.files.hashes)
    if saved.original.answer_hash and saved.original.input_hash != saved.smallest.input_hash:
        hashes["original_answer"] = saved.original.answer_hash
    return {f"{name}.txt": digest for name, digest in hashes.items()}


def made_files(saved: SavedFailure) -> dict[str, bytes]:
    """The other files of its folder."""
    failure, then = saved.failure, saved.then
    given = {"options": _given(then.options), "flags": _given(then.flags)}
    replay = {"version": VERSION, "then": asdict(then) | given}
    replay |= {"files": stored_files(saved), "trace": failure.trace}
    texts = {
        FAILURE_FILE: json.dumps(failure_json(failure), indent=2) + "\n",
        REPLAY_FILE: json.dumps(replay) + "\n",
        "dialogue.txt": failure.dialogue,
        "turns.txt": "".join(f"{line}\n" for line in numbered_lines(failure.dialogue)),
    }
    return {name: text.encode() for name, text in texts.items() if text}


def _given(options: ProblemOptions | Flags) -> dict[str, object]:
    values = asdict(options)
    return {f.name: values[f.name] for f in fields(options) if values[f.name] != f.default}


def read_folder(folder: Path) -> SavedFailure:
    described, replay = _read_json(folder / FAILURE_FILE), _read_json(folder / REPLAY_FILE)
    if isinstance(version := replay.get("version"), int) and version > VERSION:
        raise UserError(f"{folder} was written by a newer hardcase; upgrade this one to read it")
    then = _checked(Circumstances, replay.get("then"), folder / REPLAY_FILE)
    listed = _checked(dict[str, str], replay.get("files"), folder / REPLAY_FILE)
    names = ["input", "original", "output", "stderr", "answer", "original_answer"]
    names += ["other_input", "other_output"]
    hashes = {name: listed[f"{name}.txt"] for name in names if f"{name}.txt" in listed}
    own = {"files": {}, "replay_command": command(DEFAULT_OUT, "replay", str(folder))}
    failure = _checked(Failure, described | own, folder / FAILURE_FILE)
    if not re.fullmatch("[0-9a-f]{8}", failure.id) or failure.verdict not in list(Verdict):
        raise _spoilt(folder / FAILURE_FILE, "its id or its verdict is not one of hardcase's")
    try:
        Symptom.parse(then.symptom)
        if trace := replay.get("trace"):
            picture(trace, colour=False)
        if version != VERSION or not {*names[:4]} <= {*hashes}:
            raise ValueError("its version or a file's hash is missing")
        if failure.other_solver and "other_output" not in hashes:
            raise ValueError("the hash of the other output is missing")
        if min(asdict(then.limits).values()) <= 0 or "\\x00" in ascii((then, failure.solver)):
            raise ValueError("a limit or a name is impossible")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _spoilt(folder / REPLAY_FILE, str(error)) from None
    read = _reader(folder.absolute(), hashes)
    failure = replace(failure, files=FailureFiles(hashes, read), trace=trace)
    answer = hashes.get("answer", "")
    smallest = Case(failure.case, failure.family, failure.size, None, hashes["input"], answer)
    original = smallest
    if hashes["original"] != hashes["input"]:
        found = hashes["original"], hashes.get("original_answer", "")
        original = Case(failure.case, failure.family, failure.original_size, None, *found)
    return SavedFailure(failure, then, original, smallest, read, folder.absolute())


def _reader(folder: Path, hashes: Mapping[str, str]) -> Read:
    def read(digest: str) -> bytes:
        path = next(folder / f"{name}.txt" for name in hashes if hashes[name] == digest)
        if content_hash(data := _read(path)) != digest:
            raise _spoilt(path, "it has been changed or cut short")
        return data

    return read


def _read(path: Path) -> bytes:
    """Not from a pipe or a device, which might never end."""
    if path.is_file():
        return read_file(path)
    if path.name == FAILURE_FILE:
        inside = sorted(path.parent.glob(f"failures/*/{FAILURE_FILE}"))
        advice = f"; name one such as {inside[0].parent}" if inside else ""
        raise UserError(f"{path.parent} is not a failure's folder, for want of {path.name}{advice}")
    older = ", or an older hardcase wrote the folder" if path.name == REPLAY_FILE else ""
    raise _spoilt(path, f"it is missing{older}")


def _read_json(path: Path) -> dict[str, Any]:
    try:
        return _checked(dict[str, Any], json.loads(decode(_read(path))), path)
    except (ValueError, RecursionError) as error:
        raise _spoilt(path, f"not valid JSON: {error}") from None


def _checked(kind: type[_Record], value: object, path: Path) -> _Record:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(kind).validate_python(value)
    except ValidationError as failure:
        error = failure.errors()[0]
    where = ".".join(map(str, error["loc"]))
    if error["type"] == "unexpected_keyword_argument":
        raise UserError(f"{path}: unknown key '{where}'; a newer hardcase may have written it")
    raise _spoilt(path, f"{where}: {error['msg']}".removeprefix(": "))


def _spoilt(path: Path, how: str) -> UserError:
    return UserError(f"{path} is damaged ({how}); copy the failure's folder again")
