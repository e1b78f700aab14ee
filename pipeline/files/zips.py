"""A zip as a reader, and unpacking one to disk."""

import hashlib
import os
import shutil
import stat
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from pipeline.files.bounds import MAX_PATH_DEPTH
from pipeline.files.cache import cache_folder, entry_in, make_once
from pipeline.files.names import readable
from pipeline.files.readers import Budget, Entry, Listing
from pipeline.model.errors import UserError

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)

_TOO_DEEP = "lies too many folders deep"
_MAX_UNPACKED_GIB = 4
_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1


class Zip(Listing):
    """An entry that is unsafe to open has a fault, and a path that stays inside the zip."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        super().__init__()
        for info in archive.infolist():
            name, fault = _name(info), _fault(info)
            parts = PurePosixPath(name).parts
            if name.startswith("/") or ".." in parts:
                fault = f"has a path that leads out of the zip: {name}"
                parts = tuple(part for part in parts if part.strip("./"))
            if len(parts) > MAX_PATH_DEPTH:
                fault, parts = _TOO_DEEP, (parts[0], parts[-1])
            kind = stat.S_IFLNK if stat.S_ISLNK(info.external_attr >> 16) else stat.S_IFREG
            kind = stat.S_IFDIR if name.endswith("/") or not parts else kind
            opener = partial(archive.open, info)
            self._add(Entry("/" + "/".join(parts), kind, info.file_size, opener, fault))


def _name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    # Without the flag a name is CP437 by the standard, but UTF-8 when macOS or Linux wrote it.
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return readable(name).replace("\\", "/")


def _fault(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _ENCRYPTED_FLAG:
        return "is encrypted; zip it again without a password"
    # zipfile puts no bound on how far one piece of bzip2 or LZMA data expands.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in an unusual way; zip it again with the usual method, deflate"
    return ""


def unpacked(archive: Path) -> Path:
    """A folder in the cache, made once for each content."""
    with archive.open("rb") as file:
        content = hashlib.file_digest(file, "sha256").hexdigest()
    folder = entry_in(cache_folder(), "packages", zip=content) / "package"
    try:
        return make_once(folder, partial(_extract, archive))
    except DAMAGE as error:
        raise UserError(f"{archive}: cannot unpack it: {error}") from None


def _extract(archive: Path, folder: Path) -> None:
    folder.mkdir()
    refusal = UserError(f"{archive}: unpacks to more than the limit of {_MAX_UNPACKED_GIB} GiB")
    with zipfile.ZipFile(archive) as file:
        entries = list(Zip(file).walk("/"))
        Budget(_MAX_UNPACKED_GIB << 30, refusal).spend(sum(entry.size for entry in entries))
        # Links are made last, so that nothing is written through one.
        for entry in sorted(entries, key=lambda entry: entry.kind == stat.S_IFLNK):
            path = Path(f"{folder}{entry.path}")
            if entry.fault == _TOO_DEEP:
                raise ValueError(f"{path.name} {entry.fault}")
            if entry.kind == stat.S_IFDIR:
                path.mkdir()
            elif entry.kind == stat.S_IFLNK:
                path.symlink_to(os.fsdecode(entry.read()))
            else:
                with entry.open() as stream, path.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
