"""Reads the files of a git revision, without checking anything out."""

import io
import os
import posixpath
import re
import stat
from functools import cache, lru_cache, partial
from pathlib import Path

from pipeline.files.commits import Repository, run_git
from pipeline.files.readers import Disk, Entry, Listing, Reader
from pipeline.model.errors import UserError
from pipeline.model.notices import notices


class Revision(Listing):
    """A repository at one revision, with its submodules as that revision has them."""

    def __init__(self, root: Path, revision: str) -> None:
        super().__init__()
        self.repository = Repository(root)
        self._root = os.path.join(root, "")
        self._submodules: dict[str, str] = {}
        self._read_blob = cache(run_git)
        self._list(root, revision)

    def holds(self, path: str) -> bool:
        return path.startswith(self._root)

    def entry(self, path: str) -> Entry | None:
        if not self.holds(path):
            outside = Disk().entry(path)  # Only the way to the repository is today's.
            return outside if outside.kind in (stat.S_IFDIR, stat.S_IFLNK) else None
        if commit := self._submodules.get(path):
            try:
                self._list(Path(path), commit)
            except UserError:
                raise UserError(
                    f"the submodule {os.path.relpath(path)} lacks its commit {commit}; fetch it"
                ) from None
            del self._submodules[path]
        return super().entry(path)

    def add_folder(self, path: str) -> None:
        self._add(Entry(path))

    def _list(self, root: Path, revision: str) -> None:
        listing = run_git(root, ["ls-tree", "-rlz", "--full-tree", "--end-of-options", revision])
        for row in listing.split(b"\0")[:-1]:
            about, name = os.fsdecode(row).split("\t", 1)
            mode, kind, object_id, size = about.split()
            if {"", ".", ".."} & set(name.split("/")):
                continue
            path = posixpath.join(root, name)
            if kind == "blob":
                opener = partial(self._open, root, object_id)
                self._add(Entry(path, stat.S_IFMT(int(mode, 8)), int(size), opener))
            elif os.path.exists(f"{path}/.git"):
                self._add(Entry(posixpath.dirname(path)))
                self._submodules[path] = object_id

    def _open(self, root: Path, blob: str) -> io.BytesIO:
        return io.BytesIO(self._read_blob(root, ("cat-file", "blob", blob)))


class WithUntracked(Reader):
    """A revision, and today's files where git has no version: a library that is kept elsewhere."""

    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._today = cache(self._untracked)

    def entry(self, path: str) -> Entry | None:
        return self._revision.entry(path) or self._today(path)

    def entries(self, folder: str) -> list[Entry]:
        return self._revision.entries(folder) or Disk().entries(folder)

    def read(self, file: Entry) -> bytes:
        if self._revision.entry(file.path):
            return file.read()
        notices.warning(
            "warning: git has no version of what is taken from %s, so a revision gets today's",
            os.path.relpath(posixpath.dirname(file.path)),
        )
        return Disk().read(file)

    def _untracked(self, path: str) -> Entry | None:
        """A file that is new in one of the revision's folders is a change, unless it is ignored."""
        revision, today = self._revision, Disk().entry(path)
        if not (revision.holds(path) and revision.entry(posixpath.dirname(path))):
            return today
        if today.kind == stat.S_IFDIR:
            return None if revision.repository.tracks(Path(path)) else today
        if today.kind == stat.S_IFREG:
            return today if revision.repository.ignores(Path(path)) else None
        return today


_of_commit = lru_cache(maxsize=2)(Revision)
"""The solvers of a suite share one listing. Only a commit's id always means the same files."""


def revision_holding(path: Path, revision: str) -> Revision:
    """The repository in which `path` lies, at a revision."""
    # Today the path may be a link that leads out of its repository.
    real = [Path(os.path.realpath(each)) for each in (path, *path.absolute().parents)]
    folders = [above for each in real for above in (each, *each.parents) if above.is_dir()]
    root = next((each for each in folders if os.path.exists(each / ".git")), None)
    if root is None:
        raise UserError(f"{path}@{revision}: {path} is not in a git repository")
    try:
        found = (_of_commit if re.fullmatch("[0-9a-f]{40}", revision) else Revision)(root, revision)
    except UserError as error:
        raise UserError(f"{path}@{revision}: {error}{Repository(root).shallow_advice()}") from None
    # `../sol.py` may be named from a folder that the revision lacks, such as build/.
    for left in (each.parent for each in path.absolute().parents if each.name == ".."):
        if found.entry(place := os.path.realpath(left)) is None and left.is_dir():
            found.add_folder(place)
    return found
