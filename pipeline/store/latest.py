"""The link `latest`, which scripts and CI jobs read as the result of the run that they asked for.

From the moment that a run is asked for until one has ended, the link leads nowhere. So a run that
cannot start, or is killed, leaves no earlier pass in its place.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from pipeline.model.notices import notices

_NAME = "latest"
_NOWHERE = "runs/unfinished"
_OUR_TARGETS = re.compile(rf"runs/[0-9]{{8}}-[0-9]{{6}}-[0-9a-f]{{4}}|{_NOWHERE}")


def await_run(out: Path) -> None:
    """A folder that cannot be written to is for the run itself to report."""
    with suppress(OSError):
        if (out / "runs").is_dir() and not _is_users(out / _NAME):
            _link(out / _NAME, _NOWHERE)


def awaits_run(out: Path) -> bool:
    return (out / _NAME).is_symlink() and os.readlink(out / _NAME) == _NOWHERE


def link_latest(out: Path, run_id: str | None) -> None:
    latest = out / _NAME
    if _is_users(latest):
        notices.warning(
            "%s is not hardcase's link to the latest run; remove it to get that link", latest
        )
    elif run_id is None:
        latest.unlink(missing_ok=True)
    else:
        with suppress(PermissionError):  # This file system has no links.
            _link(latest, f"runs/{run_id}")


def _is_users(latest: Path) -> bool:
    ours = latest.is_symlink() and _OUR_TARGETS.fullmatch(os.readlink(latest))
    return os.path.lexists(latest) and not ours


def _link(latest: Path, target: str) -> None:
    link = latest.with_name(f".{os.urandom(8).hex()}.tmp")
    link.symlink_to(target)
    link.replace(latest)
