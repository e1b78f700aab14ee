"""What a zip's entries are called, which are safe to open, and unpacking one to disk."""

from __future__ import annotations

import hashlib
import os
import stat
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.files.cache import cache_folder
from pipeline.files.names import readable
from pipeline.model.errors import UserError

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
LINK_FAULT = "is a symbolic link, and those are not followed"

_MAX_UNPACKED_GIB = 4
_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1


def entry_name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    # Without the flag a name is CP437 by the standard, but UTF-8 when macOS or Linux wrote it.
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return readable(name).replace("\\", "/")


def entry_fault(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _ENCRYPTED_FLAG:
        return "is encrypted; zip it again without a password"
    # zipfile puts no bound on how far one piece of bzip2 or LZMA data expands.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is compressed in an unusual way; zip it again with the usual method, deflate"
    return LINK_FAULT if _is_link(info) else ""


def unpacked(archive: Path) -> Path:
    """A folder in the cache, made once for each content."""
    with archive.open("rb") as file:
        target = cache_folder() / "packages" / hashlib.file_digest(file, "sha256").hexdigest()[:32]
    if not target.exists():
        target.parent.mkdir(exist_ok=True)
        try:
            with TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as scratch:
                _extract(archive, scratch)
                os.rename(scratch, target)
        except DAMAGE as error:
            raise UserError(f"{archive}: cannot unpack it: {error}") from None
        except OSError:
            if not target.exists():  # Otherwise another run was quicker.
                raise
    return target


def _extract(archive: Path, folder: str) -> None:
    with zipfile.ZipFile(archive) as file:
        if sum(info.file_size for info in file.infolist()) > _MAX_UNPACKED_GIB << 30:
            raise UserError(f"{archive}: unpacks to more than the limit of {_MAX_UNPACKED_GIB} GiB")
        paths = {Path(file.extract(info, folder)): info for info in file.infolist()}
    # Links are made last, so that nothing is written through one.
    for path, info in paths.items():
        if _is_link(info):
            target = os.fsdecode(path.read_bytes())
            path.unlink()
            path.symlink_to(target)


def _is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)
