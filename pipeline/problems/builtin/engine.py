"""Runs the scanner and the replays: as they are written, or compiled by Numba once that pays."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from pipeline.files.cache import cache_folder

SMALL_WORK = 4_000
"""Work is the bytes of an answer plus the cells of its table. This little never loads Numba."""

WORK_WORTH_LOADING = 6_000_000
"""Takes about as long to interpret as Numba takes to load."""

Kernel = Callable[..., tuple[int, int]]


class Engine:
    """Interprets until that has cost as much as loading Numba, so it never pays over twice."""

    def __init__(self, budget: int = WORK_WORTH_LOADING) -> None:
        self._work_left = budget
        self._machine_code: dict[Kernel, Kernel] = {}

    def compiles(self, work: int) -> bool:
        """Whether this piece of work should run compiled. Counts it."""
        if work > SMALL_WORK:
            self._work_left -= work
        return self._work_left < 0

    def run_compiled(self, kernel: Kernel, *args: Any) -> tuple[int, int]:
        if kernel not in self._machine_code:
            self._machine_code[kernel] = _compile(kernel, args)
        return self._machine_code[kernel](*args)


def _compile(kernel: Kernel, args: tuple[Any, ...]) -> Kernel:
    """Keeps the code in our own cache folder, since the installation may be read-only."""
    numba: Any = import_module("numba")
    signature = tuple(map(numba.typeof, args))
    try:
        # Numba has only this one setting for the folder, which it reads at each `njit`.
        numba.config.CACHE_DIR = str(cache_folder() / "numba")
        compiled: Kernel = numba.njit(signature, cache=True)(kernel)
    except Exception:
        # A damaged, full or unwritable cache fails in many ways, and none should cost a verdict.
        compiled = numba.njit(signature)(kernel)
    return compiled
