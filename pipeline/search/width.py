"""How many inputs to make ahead, for a search in which one success makes the rest stale."""

import time

_WIDEST = 64
_BATCH_S = 0.05


class Width:
    """A batch shares the cost of starting a process, so it grows while it is quick and no waste."""

    def __init__(self, widest: int = _WIDEST) -> None:
        self._widest, self._width, self._began = widest, 1, time.monotonic()

    def begin(self) -> int:
        self._began = time.monotonic()
        return self._width

    def end(self, wasted: bool) -> None:
        if wasted or time.monotonic() - self._began > _BATCH_S:
            self._width = max(1, self._width // 2)
        else:
            self._width = min(2 * self._width, self._widest)
