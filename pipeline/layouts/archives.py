"""A package as the user names it: a folder, or a zip of one."""

import zipfile
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from pipeline.files.names import is_hidden, readable
from pipeline.files.zips import DAMAGE, Zip, unpacked
from pipeline.model.errors import UserError

ARCHIVES = (".zip", ".kpp")


def package_name(path: Path) -> str:
    return readable(path.resolve().name if path.is_dir() else path.stem)


def archived_root(archive: Path, signs: Collection[str]) -> PurePosixPath | None:
    """The zip's top, or else its one folder, if that holds any of these paths."""
    if archive.suffix.lower() not in ARCHIVES:
        return None
    try:
        with zipfile.ZipFile(archive) as file:
            paths = {PurePosixPath(entry.path[1:]) for entry in Zip(file).walk("/")}
    except (OSError, *DAMAGE):
        return None
    tops = [path for path in paths if len(path.parts) == 1 and not is_hidden(path.name)]
    for places in ([PurePosixPath()], tops):
        if found := [place for place in places if any(place / sign in paths for sign in signs)]:
            return found[0] if len(found) == 1 else None
    return None


def package_root(path: Path, signs: Collection[str]) -> Path:
    """The package's folder. A zip is unpacked in the cache, once for each content."""
    if path.is_dir():
        return path
    if (inside := archived_root(path, signs)) is None:
        raise UserError(f"{path}: not a zip of one package with its {next(iter(signs))}")
    return unpacked(path) / inside
