"""Writes a test set into a folder: as pairs of files, or as a whole ICPC package.

A destination owns a few entries of its folder, such as `secret/`, and replaces those as one. It
refuses to if a file of the user's lies in them, and leaves every other entry alone.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from pipeline.layouts.writing import package, pairs
from pipeline.layouts.writing.records import Result, Solution, Test, TestSet, Written
from pipeline.model.errors import UserError
from pipeline.problems.loaded import LoadedProblem
from pipeline.problems.problem import Problem
from pipeline.store.written import WrittenFiles

__all__ = ["Destination", "Form", "Result", "Solution", "Test", "TestSet", "Written"]

Form = Literal["tests", "icpc"]


@dataclass(frozen=True, slots=True)
class Destination:
    """`problem` is `loaded`, and stays open until the set is written."""

    folder: Path
    form: Form
    loaded: LoadedProblem
    problem: Problem
    files: WrittenFiles

    def check(self) -> None:
        """Raises `UserError` now if `write` would refuse any set. Leaves the folder as it is."""
        with self._explaining():
            above = next(filter(os.path.lexists, (self.folder, *self.folder.absolute().parents)))
            if not above.is_dir():
                raise UserError(f"{above} is no folder; choose another with --to")
            if not os.access(above, os.W_OK | os.X_OK):
                raise UserError(f"{above}: cannot write there; choose another folder with --to")
            if taken := self.files.first_of_the_users(self.folder / name for name in self._owned):
                raise FileExistsError(0, "", taken)
        if self.form == "icpc":
            package.check(self.folder, self.loaded, self.problem)

    def write(self, tests: TestSet) -> Written:
        """Replaces what an earlier call wrote there. If it fails, the folder stays as it was."""
        if self.form == "icpc":
            files, written = package.files_of(tests, self.loaded, self.problem)
        else:
            files, written = pairs.files_of(tests, self.problem)
        with self._explaining(), self.files.replacing(self.folder, self._owned) as new:
            for name, content in files.items():
                (path := new / name).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, PurePosixPath):
                    path.symlink_to(os.path.relpath(new / content, path.parent))
                    continue
                path.write_bytes(content)
                if path.name in ("build", "run"):
                    path.chmod(path.stat().st_mode | 0o111)
        return written

    @property
    def _owned(self) -> tuple[str, ...]:
        return package.ENTRIES if self.form == "icpc" else pairs.ENTRIES

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError as error:
            raise UserError(
                f"{error.filename} is not as hardcase wrote it, and would be lost; move it, or"
                " choose another folder with --to"
            ) from None
        except OSError as error:
            raise UserError(f"{self.folder}: cannot write there: {error.strerror}") from None
