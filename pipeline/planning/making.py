"""Makes those test files of a package that are not yet in the cache."""

import os
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path

from pipeline.execution.launching.sandbox import Isolation
from pipeline.execution.machine import Machine
from pipeline.files.cache import make_once, use
from pipeline.model.errors import JudgeError, UserError
from pipeline.model.notices import notices
from pipeline.problems.loaded import FileToMake
from pipeline.problems.testsets.case_files import CaseFile


def as_empty(tests: Sequence[CaseFile], made: Mapping[Path, FileToMake]) -> list[CaseFile]:
    """For a plan that is only listed, for which nothing may run."""
    return [
        replace(test, input=Path(os.devnull), answer=None)
        if test.input in made or test.answer in made
        else test
        for test in tests
    ]


def make_tests(
    tests: Sequence[CaseFile], made: Mapping[Path, FileToMake], isolation: Isolation, jobs: int
) -> None:
    """Raises `JudgeError` if a program fails: with a test left out, a wrong solver might pass."""
    by_program: dict[str, list[list[FileToMake]]] = {}
    for test in tests:
        files = [made[path] for path in (test.input, test.answer) if path and path in made]
        if missing := [file for file in files if not _is_kept(file.path)]:
            by_program.setdefault(missing[0].maker, []).append(missing)
    # The programs take turns, so that they are built side by side.
    waiting = deque(filter(None, chain.from_iterable(zip_longest(*by_program.values()))))
    if not waiting:
        return
    notices.warning("making the files of %d of the tests; later runs reuse them", len(waiting))

    def work() -> None:
        try:
            with Machine(isolation) as machine, suppress(IndexError):
                while True:
                    for file in waiting.popleft():
                        _make(file, machine)
        finally:
            waiting.clear()

    with ThreadPoolExecutor(jobs) as pool:
        try:
            for worker in [pool.submit(work) for _ in range(min(jobs, len(waiting)))]:
                worker.result()
        finally:
            waiting.clear()


def _is_kept(path: Path) -> bool:
    with suppress(OSError):
        use(path.parent)
    return path.exists()


def _make(file: FileToMake, machine: Machine) -> None:
    try:
        make_once(file.path, lambda path: path.write_bytes(file.content(machine)))
    except JudgeError as error:
        cause = f"cannot make the test file {file.path.name}: {error}"
        raise JudgeError(cause, error.stderr) from None
    except OSError as error:
        raise UserError(f"cannot write {file.path}: {error.strerror}") from None
