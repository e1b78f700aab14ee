"""Where things that can be made again are kept: builds, and the charts' script."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from pipeline.model.errors import UserError


def cache_folder() -> Path:
    """`hardcase` in the user's cache folder, or a private temporary one if that is read-only."""
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    choices = Path(base, "hardcase"), Path(tempfile.gettempdir(), f"hardcase-cache-{os.getuid()}")
    for folder in choices:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError:
            continue
        # Programs are run from here, so a folder that someone else made will not do.
        if folder.stat().st_uid == os.getuid() and os.access(folder, os.W_OK):
            return folder.resolve()
    raise UserError(f"cannot write to {choices[0]}; set XDG_CACHE_HOME to a folder of your own")
