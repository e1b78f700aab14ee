"""The program's working folder and temporary folder, which every run finds empty."""

import os
import stat

from .wire import Sizes

BOX, TMP = "/box", "/tmp"
_MOST_COLLECTED_BYTES = 256 << 20


class Scratch:
    def __init__(self, root: str, cwd: str | None) -> None:
        self._box = root + BOX
        self._tmp = root + TMP
        self._cwd = cwd or self._box
        # The sandbox may have mounted a toolchain that lives in /tmp.
        self._mounts = {self._box: [], self._tmp: os.listdir(self._tmp)}
        self._empty()

    def tidy(self) -> None:
        """Costs two system calls, unless a folder was touched."""
        if self._stamps() != self._clean:
            self._empty()

    def unpack(self, transfer: int, sizes: Sizes) -> None:
        offset = 0
        for name, size in sizes:
            path = f"{self._box}/{name}"
            os.makedirs(os.path.dirname(path), exist_ok=True)
            if not name.endswith("/"):
                with open(path, "wb", buffering=0) as file:
                    offset += _copy(transfer, offset, size, file.fileno())

    def pack(self, transfer: int, names: list[str]) -> Sizes:
        """A name that ends in "/" stands for all that is in that folder."""
        sizes = []
        os.lseek(transfer, 0, os.SEEK_SET)
        for name in (found for asked in names for found in self._within(asked)):
            if name.endswith("/"):
                sizes.append((name, 0))
                continue
            try:
                # A named pipe must not block us, nor a link lead us elsewhere.
                file = os.open(f"{self._box}/{name}", os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
            except OSError:
                continue
            if stat.S_ISREG(os.fstat(file).st_mode):
                sizes.append((name, _copy(file, 0, _MOST_COLLECTED_BYTES, transfer)))
            os.close(file)
        return sizes

    def _within(self, name: str) -> list[str]:
        if not name.endswith("/"):
            return [name]
        found = []
        for folder, _, files in os.walk(f"{self._box}/{name[:-1]}"):
            inner = folder[len(self._box) + 1 :]
            found += [f"{inner}/{file}" for file in ("", *files)]
        return found

    def _stamps(self) -> tuple[float, ...] | None:
        try:
            box, tmp = os.lstat(self._box), os.lstat(self._tmp)
        except OSError:
            return None
        return box[stat.ST_MTIME], box.st_ctime_ns, box.st_mode, tmp[stat.ST_MTIME], tmp.st_ctime_ns

    def _empty(self) -> None:
        for folder, mounts in self._mounts.items():
            if os.path.islink(folder) or os.path.isfile(folder):
                os.unlink(folder)
            os.makedirs(folder, exist_ok=True)
            _clear(folder, mounts)
            # Time stamps may be coarser than a run is long, but any change moves one off zero.
            os.utime(folder, (0, 0))
        os.chdir(self._cwd)
        self._clean = self._stamps()


def remove(folder: str) -> None:
    """Removes a folder if it is there, whatever the depth and permissions of what is in it."""
    if os.path.isdir(folder) and not os.path.islink(folder):
        _clear(folder, [])
        os.rmdir(folder)


def _clear(top: str, keep: list[str]) -> None:
    # Deeper entries are moved up to the top, so no path grows too long and nothing recurses.
    os.chmod(top, 0o700)
    pending = [f"{top}/{name}" for name in os.listdir(top) if name not in keep]
    while pending:
        path = pending.pop()
        if not _open_folder(path):
            os.unlink(path)
            continue
        for name in os.listdir(path):
            if _open_folder(inner := f"{path}/{name}"):
                pending.append(f"{top}/{os.urandom(12).hex()}")
                os.rename(inner, pending[-1])
            else:
                os.unlink(inner)
        os.rmdir(path)


def _open_folder(path: str) -> bool:
    """Gives us the right to empty a folder. False for anything else."""
    if is_folder := stat.S_ISDIR(os.lstat(path).st_mode):
        os.chmod(path, 0o700)
    return is_folder


def _copy(source: int, offset: int, most: int, target: int) -> int:
    done = 0
    while done < most and (sent := os.sendfile(target, source, offset + done, most - done)):
        done += sent
    return done
