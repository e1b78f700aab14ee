"""Compresses the store's files with Zstandard. Those of earlier stores may be zlib streams."""

import zlib
from collections.abc import Iterable

from zstandard import ZstdCompressor, ZstdError, decompress

from pipeline.model.cases import ContentHash

LARGE_BYTES = 1 << 20
"""From this size on, a file is worth packing in a thread."""

_ZSTANDARD = b"\x28\xb5\x2f\xfd"
"""Begins each of its frames, and fails the check that a zlib stream's first two bytes pass."""


def pack(parts: Iterable[bytes], length: int) -> bytes:
    """`length` is that of all the parts. Raises `ValueError` if they have another."""
    packer = ZstdCompressor(level=1, write_checksum=True).compressobj(length)
    try:
        return b"".join([*map(packer.compress, parts), packer.flush()])
    except ZstdError as error:
        raise ValueError(error) from None


def pack_unchanged(parts: Iterable[bytes], digest: str, length: int) -> bytes | None:
    """None if the parts prove to have another hash."""
    found = ContentHash()
    try:
        packed = pack(map(found.add, parts), length)
    except ValueError:
        return None
    return packed if found.digest == digest else None


def unpack(packed: bytes) -> bytes:
    """Raises `ValueError` if it is damaged."""
    try:
        return decompress(packed) if packed.startswith(_ZSTANDARD) else zlib.decompress(packed)
    # The last two come from a damaged length.
    except (ZstdError, zlib.error, MemoryError, OverflowError) as error:
        raise ValueError(error) from None
