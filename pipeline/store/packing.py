"""Compresses the store's files: small ones with zlib, and large ones with Zstandard.

On tests, Zstandard is several times as fast as zlib's fastest level, and packs them smaller.
"""

import zlib
from collections.abc import Iterable

from pipeline.model.cases import ContentHash

LARGE_BYTES = 1 << 20

_ZSTANDARD = b"\x28\xb5\x2f\xfd"
"""Begins each of its frames, and fails the check that a zlib stream's first two bytes pass."""


def pack(parts: Iterable[bytes], length: int) -> bytes:
    """`length` is that of all the parts. Raises `ValueError` if a large file has another."""
    if length < LARGE_BYTES:
        return zlib.compress(b"".join(parts), 1)
    from zstandard import ZstdCompressor, ZstdError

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


def is_large(packed: bytes) -> bool:
    return packed.startswith(_ZSTANDARD)


def unpack(packed: bytes) -> bytes:
    """Raises `ValueError` if it is damaged."""
    if not is_large(packed):
        try:
            return zlib.decompress(packed)
        except zlib.error as error:
            raise ValueError(error) from None
    from zstandard import ZstdError, decompress

    try:
        return decompress(packed)
    except (ZstdError, MemoryError, OverflowError) as error:  # Its length may be what is damaged.
        raise ValueError(error) from None
