"""How many inputs to make ahead, for a search in which one success makes the rest stale."""

import math
import time

_WIDEST = 64
_BATCH_S = 0.15
_OF_THE_QUICKEST = 6
"""Where a program is slow to start, a batch may take this multiple of the quickest one's time."""
_MOSTLY_STARTING = 3
"""Up to this multiple, a narrower batch would save too little for waste to matter."""


class Width:
    """A batch shares the cost of starting a process, so it grows while it is quick and no waste."""

    def __init__(self, widest: int = _WIDEST) -> None:
        self._widest, self._width, self._began = widest, 1, time.monotonic()
        self._quickest_s = math.inf

    def begin(self) -> int:
        self._began = time.monotonic()
        return self._width

    def end(self, wasted: bool) -> None:
        seconds = time.monotonic() - self._began
        self._quickest_s = min(self._quickest_s, seconds)
        most_s = max(_BATCH_S, _OF_THE_QUICKEST * self._quickest_s)
        if seconds > (_MOSTLY_STARTING * self._quickest_s if wasted else most_s):
            self._width = max(1, self._width // 2)
        else:
            self._width = min(2 * self._width, self._widest)
