"""Runs a Python script in a fork of the launcher, as a fresh interpreter would run it."""

import atexit
import builtins
import gc
import io
import os
import sys

from . import TYPE_CHECKING, processes, reused, signal

if TYPE_CHECKING:
    from typing import NoReturn

_NEVER_PRELOADED = ("__main__", "__hello__", "__phello__", "antigravity", "idlelib", "this")
_BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_FAILED_FLUSH = 120
_MOST_FRAMES = 2**31 - 1
_DIVE = """
def dive():
    try:
        return dive() + 1
    except RecursionError:
        return 1
frames = dive() + 1
"""


def prepare(argv: list[str], preload: list[str], private: tuple[int, ...]) -> "Script | None":
    """Prepares this interpreter to be forked.

    None if a fork could not behave as a fresh process. `private` are closed in each fork.
    """
    path = argv[-1]
    folder = os.path.dirname(path)
    if sys.path[:1] == [""]:
        del sys.path[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == "launcher"]:
        del sys.modules[name]
    sys.argv = [path]
    local = {name.removesuffix(".py") for name in os.listdir(folder)} - {"__main__"}
    for name in preload:
        if name.partition(".")[0] not in (*local, *_NEVER_PRELOADED):
            _try_import(name)
    sys.stdout.flush()
    if local & sys.modules.keys() or len(os.listdir("/proc/self/task")) > 1:
        return None  # One of its files hides a loaded module, or a library has started threads.
    if not sys.flags.safe_path:
        sys.path.insert(0, folder)
    return Script(path, preload, private)


def _try_import(name: str) -> None:
    try:
        __import__(name)
    except BaseException:
        return  # Not a module, or a broken one: the script will find out for itself.


class Script:
    """Everything is prepared before the fork, since each page that a fork touches is copied."""

    def __init__(self, path: str, imports: list[str], private: tuple[int, ...]) -> None:
        with open(path, "rb") as file:
            self._code = compile(file.read(), path, "exec", dont_inherit=True)
        self._imports, self._private = imports, private
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
        self._names = {"__file__": path, "__cached__": None, "__loader__": loader}
        self._own_main = sys.modules["__main__"]  # Held, or each fork would spend time freeing it.
        self._loaded = len(sys.modules)
        # `random` seeds itself again after a fork, but NumPy does not.
        self._numpy_random = sys.modules.get("numpy.random")
        self._our_frames: int | None = None
        gc.collect()

    def start(self, args: list[str], batch: bool = False) -> int:
        """Gives the pid of one run, or of a process that is reused for a `batch`."""
        if self._our_frames is None:
            self._our_frames = self._count_our_frames()
            _hide_frames(self._our_frames)
        gc.freeze()
        return os.fork() or self._live(args, batch)

    def _count_our_frames(self) -> int:
        """How much of the recursion limit is in use below the script. As deep a call as `_live`."""
        names: dict[str, int] = {}
        (lambda: exec(_DIVE, names))()
        return sys.getrecursionlimit() - names["frames"]

    def _live(self, args: list[str], batch: bool) -> "NoReturn":
        status = 1
        try:
            os.setpgid(0, 0)
            for descriptor in self._private:
                os.close(descriptor)
            processes.allow_inspection(True)
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
            if self._numpy_random:
                self._numpy_random.seed(int.from_bytes(os.urandom(4)))
            if batch:
                os._exit(reused.serve(self._run, _flush_all, self._imports, args))
            status = self._run(args)
            if not self._shut_down():
                status = _FAILED_FLUSH
            if status < 0:
                signal.signal(-status, signal.SIG_DFL)
                signal.raise_signal(-status)
        finally:
            os._exit(status)

    def _run(self, args: list[str]) -> int:
        sys.argv += args
        # Made here, since the collector never frees what is older than the fork.
        sys.modules["__main__"] = type(sys)("__main__")
        vars(sys.modules["__main__"]).update(self._names, __builtins__=builtins, __annotations__={})
        try:
            exec(self._code, vars(sys.modules["__main__"]))
        except BaseException as error:
            return _report(error)
        return 0

    def _shut_down(self) -> bool:
        """The steps of an interpreter's exit that can print. False if stdout was not written."""
        if threading := sys.modules.get("threading"):
            threading._shutdown()
        atexit._run_exitfuncs()
        written = _flush(sys.stdout)
        _flush(sys.stderr)
        if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
            self._finalise()
        return written

    def _finalise(self) -> None:
        """Frees what the script made, so that its files are closed and its destructors run."""
        _flush_files()
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        while len(sys.modules) > self._loaded:
            sys.modules.popitem()
        sys.modules.pop("__main__", None)
        gc.collect()
        _flush(sys.stdout)
        _flush(sys.stderr)


def _hide_frames(ours: int) -> None:
    """Whatever limit the script reads or sets, it counts only the script's own frames."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(min(limit + ours, _MOST_FRAMES) if 1 < limit <= _MOST_FRAMES else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(
        setrecursionlimit=setrecursionlimit, getrecursionlimit=lambda: get_limit() - ours
    )


def _flush_all() -> bool:
    written = _flush(sys.stdout)
    _flush_files()
    return written


def _flush_files() -> None:
    # The collector may close a file before the buffer in front of it.
    for made in gc.get_objects():
        if type(made) in _BUFFERED:
            _flush(made)


def _report(error: BaseException) -> int:
    """Prints what ended the script, and gives the status that Python would."""
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) & 0xFF
        print(error.code, file=sys.stderr)
        return 1
    error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error, error.__traceback__)
    return -signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1


def _flush(stream: object) -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()  # type: ignore[attr-defined]
    except Exception:
        return False
    return True
