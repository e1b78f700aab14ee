"""Where things that can be made again are kept: builds, and the charts' script."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from pipeline.model.errors import UserError


def cache_folder() -> Path:
    """`hardcase` in the user's cache folder, or a private temporary one if that is read-only."""
    private = Path(tempfile.gettempdir(), f"hardcase-cache-{os.getuid()}")
    choices = user_cache_path("hardcase"), private
    for folder in choices:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError:
            continue
        # Programs are run from here, so a folder that someone else made will not do.
        if folder.stat().st_uid == os.getuid() and os.access(folder, os.W_OK):
            return folder.resolve()
    raise UserError(f"cannot write to {choices[0]}; set XDG_CACHE_HOME to a folder of your own")
