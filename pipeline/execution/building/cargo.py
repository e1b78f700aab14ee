"""Brings a Cargo project its dependencies, which a build in the sandbox could not fetch.

`cargo vendor` runs outside the sandbox, with the user's own Cargo settings, cache and network. It
runs no code of the project's. The build then runs inside, offline, and never sees ~/.cargo. The
copied crates and what was compiled from them are kept for the next build of the same manifests.
"""

import os
import posixpath
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipeline.execution.building.program import BINARY, LocalProgram
from pipeline.execution.launching.launcher import scratch
from pipeline.execution.toolchain import MissingLanguage, find_tool
from pipeline.files.cache import entry_in, lock_of, use
from pipeline.model.facts import Limits

LIMITS = Limits(cpu_s=1800, wall_s=1800, memory_mib=8192, output_mib=1024)

_FETCH_S = 600
_CRATES = ".crates"
_SHARED = (_CRATES, ".cargo", ".target")
_SETTINGS = '[build]\ntarget-dir = ".target"\n'
_UNREACHABLE = (b"failed to download", b"failed to get `", b"unable to update registry")


class ManifestRefused(Exception):
    """Cargo cannot use the project. The message is its output."""


@contextmanager
def dependencies(program: LocalProgram) -> Iterator[None]:
    """Around the build of a project that has been laid out. Leaves only its binary behind."""
    source, folder, cargo = program.source, program.folder, find_tool("cargo")
    manifests = {
        name: data
        for name, data in source.files.items()
        if posixpath.basename(name) in ("Cargo.toml", "Cargo.lock")
    }
    kept = entry_in(
        program.cache,
        "cargo",
        manifests=manifests,
        manifest=source.flags[1],
        cargo=cargo.identity,
        confined=program.confined,
    )
    with lock_of(use(kept)):
        # Cargo goes by times, and another version may have been built while this one waited.
        for name in source.files:
            os.utime(folder / name)
        if all((kept / name).is_dir() for name in _SHARED):
            for name in _SHARED:
                (kept / name).rename(folder / name)
            shutil.copytree(folder / ".cargo" / "locks", folder, dirs_exist_ok=True)
        else:
            _vendor(cargo.path, folder, source.flags[1])
        built = folder / ".target" / "release" / source.flags[3]
        built.unlink(missing_ok=True)
        try:
            yield
            if built.is_symlink() or not built.is_file():
                raise ManifestRefused(f"cargo made no binary called {built.name}")
            shutil.copy(built, folder / BINARY)
        finally:
            for name in _SHARED:
                scratch.remove(str(kept / name))
                if (folder / name).is_dir() and not (folder / name).is_symlink():
                    (folder / name).rename(kept / name)


def _vendor(cargo: str, folder: Path, manifest: str) -> None:
    """Tries what is on this machine before the network."""
    command = [cargo, "vendor", "--respect-source-config", "--manifest-path", manifest, _CRATES]
    env = {**os.environ, "PATH": os.pathsep.join([os.path.dirname(cargo), *os.get_exec_path()])}
    for more in (["--offline"], []):
        try:
            done = subprocess.run(
                [*command, *more],
                cwd=folder,
                env=env | {"CARGO_TERM_COLOR": "never"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_FETCH_S,
            )
        except subprocess.TimeoutExpired:
            raise MissingLanguage(f"cargo took over {_FETCH_S} s to fetch dependencies") from None
        if not done.returncode:
            break
    else:
        words = done.stderr[max(done.stderr.find(b"error"), 0) :]
        words = words.replace(os.fsencode(f"{folder}/"), b"").strip()
        if any(sign in words for sign in _UNREACHABLE):
            raise MissingLanguage(
                "cargo cannot fetch its dependencies; run `cargo fetch` in the project once you"
                f" are online. It says: {words.decode(errors='replace')}"
            )
        raise ManifestRefused(words.decode(errors="replace"))
    locks = [path for path in folder.rglob("Cargo.lock") if folder / _CRATES not in path.parents]
    for name in (*_SHARED, ".cargo/locks"):
        (folder / name).mkdir(exist_ok=True)
    for path in locks:  # Cargo may just have written it, to name the crates that it copied.
        copy = folder / ".cargo" / "locks" / path.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    (folder / ".cargo" / "config.toml").write_bytes(done.stdout + b"\n" + _SETTINGS.encode())
