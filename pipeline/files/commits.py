"""What git says of a file: the commit that it is from, and the commits between two."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pipeline.model.errors import UserError

SHORT = 10
"""Digits of a commit's id, in a command or a solver's name."""


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    parents: tuple[str, ...]
    author: str
    date: str
    subject: str


@dataclass(frozen=True, slots=True)
class Repository:
    """Is only ever read: not even its index is refreshed."""

    root: Path

    @classmethod
    def holding(cls, path: Path) -> "Repository | None":
        real = Path(os.path.realpath(path))
        roots = (each for each in (real, *real.parents) if os.path.exists(each / ".git"))
        return next(map(cls, roots), None)

    def resolve(self, revision: str) -> str:
        try:
            found = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except UserError as error:
            cause = f"'{revision}' is not a commit of {self.root} ({error})"
            raise UserError(cause + self.shallow_advice()) from None
        return found.strip()

    def shallow_advice(self) -> str:
        """Ends a message that a commit is missing, if the clone may be why."""
        with suppress(UserError):
            if self._git("rev-parse", "--is-shallow-repository").strip() == "true":
                return (
                    "; this clone is shallow, so fetch that commit, as `git fetch --unshallow` or"
                    " `fetch-depth: 0` in GitHub's checkout does"
                )
        return ""

    def commit(self, commit_id: str) -> Commit:
        return self._commits("--max-count=1", commit_id)[0]

    def between(self, old: str, new: str, most: int) -> list[Commit]:
        """Those that `new` has and `old` lacks, parents first; of too many, the `most` newest."""
        return self._commits("--topo-order", "--reverse", f"--max-count={most}", f"{old}..{new}")

    def is_ancestor(self, old: str, new: str) -> bool:
        return not self._commits("--max-count=1", f"{new}..{old}")

    def is_dirty(self) -> bool:
        """Whether a tracked file differs from the commit that is checked out."""
        # The repository may be a student's, and `status` would run the filters that it names.
        keys = self._git("config", "--list", "--name-only", "-z").split("\0")
        drivers = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
        off = {f"{name}.{key}": "" for name in drivers for key in ("clean", "process", "required")}
        if any("=" in key for key in off):
            return True  # It cannot be turned off, so the files cannot be compared.
        settings = [word for key in off for word in ("-c", f"{key}=")]
        asked = "status", "--porcelain", "--untracked-files=no", "--ignore-submodules=all"
        return bool(self._git(*settings, *asked))

    def tracks(self, path: Path) -> bool:
        return bool(self._git("ls-files", "--", os.path.realpath(path)))

    def ignores(self, path: Path) -> bool:
        asked = "ls-files", "--others", "--ignored", "--exclude-standard"
        return bool(self._git(*asked, "--", os.path.realpath(path)))

    def _commits(self, *arguments: str) -> list[Commit]:
        lines = self._git("rev-list", "--format=%P%x00%an%x00%aI%x00%s", *arguments, "--")
        rows = lines.split("\n")[:-1]
        return [
            Commit(heading.removeprefix("commit "), tuple(parents.split()), *about)
            for heading, row in zip(rows[::2], rows[1::2], strict=True)
            for parents, *about in [row.split("\0")]
        ]

    def _git(self, *arguments: str) -> str:
        options = "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor="
        # A partial clone must not fetch.
        said = run_git(self.root, [*options, *arguments], GIT_ALLOW_PROTOCOL="")
        return said.decode(errors="replace")


def run_git(folder: Path, arguments: Sequence[str], **variables: str) -> bytes:
    """What git prints. Raises `UserError` if it fails."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, env=_environment() | variables, capture_output=True
        )
    except OSError as error:
        raise UserError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        words = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
        raise UserError(f"git says: {words}")
    return done.stdout


def _environment() -> dict[str, str]:
    """Without what git exports to a hook, which would lead it to that hook's repository.

    Its configuration stays, and so does the quarantine in which a receiving hook sees a push.
    """
    kept = ("GIT_CONFIG_", "GIT_EXEC_PATH", "GIT_SSH", "GIT_SSL", "GIT_ASKPASS")
    variables = {k: v for k, v in os.environ.items() if k[:4] != "GIT_" or k.startswith(kept)}
    if quarantine := os.environ.get("GIT_QUARANTINE_PATH"):
        variables["GIT_ALTERNATE_OBJECT_DIRECTORIES"] = os.path.abspath(quarantine)
    return variables
