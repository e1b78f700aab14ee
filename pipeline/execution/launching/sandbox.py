"""Confines a launcher, and so all that it starts, with bubblewrap."""

import glob
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pipeline.execution.launching.launcher.scratch import BOX, TMP
from pipeline.execution.toolchain import PYTHON, find_tool
from pipeline.model.errors import UserError
from pipeline.settings.request import SandboxMode

SCRATCH_MIB = 256
OUR_PACKAGES = ("generators", "pipeline", "reports", "solvers")

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib*", "/nix/store", "/gnu/store", "/home/linuxbrew")
_SETTINGS = ("alternatives", "ld.so.*", "localtime", "java*", "crypto-policies", "ssl/openssl.cnf")
_SWITCHES = {
    "kernel.apparmor_restrict_unprivileged_userns": ("1", 0),  # Ubuntu, from 23.10.
    "kernel.unprivileged_userns_clone": ("0", 1),
    "user.max_user_namespaces": ("0", 15000),
}
"""The kernel's settings that stop bubblewrap: the value that does, and one that does not."""
_DEVICES = ("null", "zero", "full", "random", "urandom")
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": TMP,
}


@dataclass(frozen=True, slots=True)
class Isolation:
    """`description` says what is in force, or why nothing is."""

    confined: bool
    description: str
    hidden: tuple[Path, ...] = ()
    bounded: bool = False
    """Whether the scratch folders have a size, which bubblewrap can give them from 0.7."""


_IN_FORCE = "bubblewrap: no network, read-only system, no home folder, private scratch"
_IN_FULL = Isolation(True, f"{_IN_FORCE} of {SCRATCH_MIB} MiB", bounded=True)


def begin_trying_sandbox() -> None:
    """So that `choose_isolation` need not wait for it."""
    if found := shutil.which("bwrap"):
        _probe(found, *_probe_command(_IN_FULL))


def choose_isolation(mode: SandboxMode, hidden: Sequence[Path] = ()) -> Isolation:
    """Tries the sandbox. `hidden` stay invisible even if they lie in something that is mounted."""
    if sys.platform != "linux":
        raise UserError("hardcase runs programs on Linux only; use WSL 2 or a container")
    if mode == "off":
        return Isolation(False, "unconfined: the sandbox is turned off")
    paths = tuple(path.resolve() for path in hidden)
    isolation = replace(_IN_FULL, hidden=paths)
    obstacle = _obstacle(isolation)
    if obstacle and "--size" in obstacle:
        isolation = replace(isolation, description=f"{_IN_FORCE} of any size", bounded=False)
        obstacle = _obstacle(isolation)
    if obstacle is None:
        return isolation
    if mode == "on":
        raise UserError(f"cannot use the sandbox: {obstacle}. Or pass --sandbox off")
    return Isolation(False, f"unconfined: {obstacle}")


def check_fit_for_class(isolation: Isolation, mode: SandboxMode) -> None:
    """Unconfined, a student's program or its build could read the answers."""
    if not isolation.confined and mode != "off":
        raise UserError(
            "a class needs the sandbox, or its programs could read the answers and your files; "
            f"here they would run {isolation.description}. If you trust them, pass --sandbox off"
        )


def confine(isolation: Isolation, shown: Iterable[Path], scratch_mib: int) -> list[str]:
    """Options for a sandbox that shows the system and `shown`, read-only. `seal` ends them."""
    options = ["--unshare-all", "--as-pid-1", "--cap-drop", "ALL", "--proc", "/proc"]
    for folder in (BOX, TMP):
        options += ["--size", str(scratch_mib << 20)] if isolation.bounded else []
        options += ["--tmpfs", folder]
    for device in _DEVICES:
        options += ["--dev-bind", f"/dev/{device}", f"/dev/{device}"]
    for link, target in _LINKS.items():
        options += ["--symlink", target, link]
    return options + _mounts(shown, isolation.hidden)


def seal(options: Sequence[str], command: Sequence[str]) -> list[str]:
    bwrap = shutil.which("bwrap") or "bwrap"
    return [bwrap, *options, "--remount-ro", "/", "--chdir", "/", "--", *command]


def _mounts(shown: Iterable[Path], hidden: Iterable[Path]) -> list[str]:
    patterns = (*_SYSTEM, *(f"/etc/{name}" for name in _SETTINGS))
    system = [Path(path) for pattern in patterns for path in glob.glob(pattern)]
    visible = {path for path in (*system, *shown) if path.exists()}
    # Our own packages hold the reference solvers.
    ours = [Path(__file__).resolve().parents[3] / name for name in OUR_PACKAGES]
    secret = [Path(os.path.expanduser("~")).resolve(), *ours, *hidden]
    # A folder can be reached by more than one name, as /lib and /usr/lib are.
    real = {mount: mount.resolve() for mount in visible}
    covered = {
        mount / path.relative_to(target)
        for mount, target in real.items()
        for path in secret
        if path.is_relative_to(target) and path.exists()
    } - visible
    # The folders that lead to a mount in /tmp must not be a place to leave files.
    in_tmp = {Path(*path.parts[:3]) for path in visible if path.is_relative_to(TMP)}
    options: list[str] = []
    read_only: list[str] = []
    showing = {path: path in visible for path in sorted(visible | covered | in_tmp)}

    def inherited(path: Path) -> bool | None:
        return next((showing[up] for up in path.parents if up in showing), None)

    for path, shows in showing.items():
        if inherited(path) == shows:
            continue
        target = real.get(path, path)
        if target != path and path.is_file() and showing.get(target, inherited(target)):
            # A compiler or an interpreter looks for its other files beside its real self.
            options += ["--symlink", str(target), str(path)]
        elif shows:
            options += ["--ro-bind", str(path), str(path)]
        elif path.is_dir():
            options += ["--tmpfs", str(path)]
            read_only += ["--remount-ro", str(path)]
        else:
            options += ["--ro-bind", os.devnull, str(path)]
    return options + read_only


def _obstacle(isolation: Isolation) -> str | None:
    if not (found := shutil.which("bwrap")):
        return "bubblewrap (bwrap) is not installed; try `sudo apt install bubblewrap`"
    try:
        probe = _probe(found, *_probe_command(isolation)).result()
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"bubblewrap does not start ({error})"
    words = " ".join(probe.stderr.decode(errors="replace").split())
    return f"bubblewrap does not work here ({words}){remedy(words)}" if probe.returncode else None


def _probe_command(isolation: Isolation) -> list[str]:
    options = confine(replace(isolation, hidden=()), find_tool(PYTHON).needs, SCRATCH_MIB)
    return seal(options, [PYTHON, "-I", "-S", "-c", ""])


@cache
def _probe(_found_at: str, *command: str) -> Future[subprocess.CompletedProcess[bytes]]:
    """Once for each bubblewrap, since `bisect` makes many runs in one process."""
    return ThreadPoolExecutor(1).submit(
        subprocess.run, command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60
    )


def remedy(words: str, settings: Path = Path("/proc/sys")) -> str:
    """What would let bubblewrap make its namespaces, given its complaint."""
    for name, (blocking, allowing) in _SWITCHES.items():
        with suppress(OSError):
            if (settings / name.replace(".", "/")).read_text().strip() == blocking:
                return f"; to allow it, run `sudo sysctl -w {name}={allowing}`"
    if any(sign in words.lower() for sign in ("permi", "namespace")):
        return "; it needs user namespaces, which Docker grants with --privileged"
    return ""
