"""The small processes that start programs, so that no program is a child of a large worker.

    worker ── [bubblewrap] ── keeper ── launcher ── program ── its children

The launcher serves one program for many runs. Its own descriptors 0, 1 and 2 are the program's:
two files in memory that it shares with the worker, and a pipe that it drains. Requests and
replies pass over a socket. The keeper only waits, and when the worker hangs up, or the launcher
dies or is stopped, it kills whatever is left.

A child inherits its parent's peak memory figure. So this package imports little, and nothing of
hardcase: no `typing`, `dataclasses` or `enum`, and `_signal` in place of `signal`.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal

__all__ = ["TYPE_CHECKING", "signal"]
