"""Files by absolute path, as they are on disk or as they were in a git revision."""

from __future__ import annotations

import os
import posixpath
import subprocess
from pathlib import Path

from pipeline.files.text import read_file
from pipeline.model.errors import UserError

_GIT_LINK = b"120000"
_MOST_LINKS = 16


class Disk:
    def find(self, path: str) -> str | None:
        """The regular file that a path leads to, through any links."""
        return os.path.realpath(path) if os.path.isfile(path) else None

    def read(self, path: str) -> bytes:
        return read_file(Path(path))

    def below(self, folder: str) -> list[str]:
        """The files at any depth in a folder."""
        paths = []
        for parent, folders, names in os.walk(folder):
            folders[:] = [name for name in folders if not name.startswith(".")]
            paths += [os.path.join(parent, name) for name in names]
        return sorted(paths)


class Revision(Disk):
    """The repository that holds `path`, at one revision."""

    def __init__(self, path: Path, revision: str) -> None:
        self._label = f"{path}@{revision}"
        path = path.resolve()
        self._folder = next(folder for folder in (path, *path.parents) if folder.is_dir())
        root = os.fsdecode(self._git("rev-parse", "--show-toplevel")).removesuffix("\n")
        self._blobs = {}
        listing = self._git("ls-tree", "-rz", "--full-tree", "--end-of-options", revision)
        for row in listing.split(b"\0")[:-1]:
            about, name = row.split(b"\t", 1)
            mode, kind, blob = about.split()
            if kind == b"blob":
                self._blobs[posixpath.join(root, os.fsdecode(name))] = mode, blob.decode()

    def find(self, path: str) -> str | None:
        for _ in range(_MOST_LINKS):
            if path not in self._blobs:
                break
            if self._blobs[path][0] != _GIT_LINK:
                return path
            target = os.fsdecode(self.read(path))
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
        return None

    def read(self, path: str) -> bytes:
        return self._git("cat-file", "blob", self._blobs[path][1])

    def below(self, folder: str) -> list[str]:
        return [path for path in self._blobs if path.startswith(f"{folder}/")]

    def _git(self, *arguments: str) -> bytes:
        try:
            done = subprocess.run(["git", *arguments], cwd=self._folder, capture_output=True)
        except OSError as error:
            raise UserError(f"{self._label}: cannot run git: {error.strerror}") from None
        if done.returncode:
            words = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            raise UserError(f"{self._label}: git says: {words}")
        return done.stdout
