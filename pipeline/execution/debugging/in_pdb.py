"""Runs a Python solver under pdb: in_pdb.py FOLDER crash|start SCRIPT [ARGUMENT...]

The solver reads FOLDER/input.txt, and pdb reads the terminal. FOLDER/paths.json has the user's
file for each of the solver's. This runs in the solver's interpreter, and imports nothing of ours.
"""

from __future__ import annotations

import json
import os
import pdb
import sys
import threading
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType, TracebackType
from typing import Any


class Debugger(pdb.Pdb):
    def __init__(self, input: Path, paths: dict[str, str]) -> None:
        super().__init__()
        self._paths = paths
        self._terminal, self._input = os.dup(0), os.open(input, os.O_RDONLY)
        # Streams of its own, since the solver may replace or close those of `sys`.
        self.stdin = open(0, closefd=False)  # noqa: SIM115
        self.stdout = open(1, "w", buffering=1, closefd=False)  # noqa: SIM115
        os.dup2(self._input, 0)

    def cmdloop(self, intro: Any = None) -> None:
        """Line editing works only on descriptor 0, which a solver may read directly too."""
        solvers = sys.stdin, sys.stdout
        os.dup2(self._terminal, 0)
        sys.stdin, sys.stdout = self.stdin, self.stdout
        try:
            super().cmdloop(intro)
        finally:
            os.dup2(self._input, 0)
            sys.stdin, sys.stdout = solvers

    def canonic(self, filename: str) -> str:
        return super().canonic(self._paths.get(filename, filename))

    def compiled(self, copy: str) -> CodeType:
        return compile(Path(copy).read_bytes(), self._paths[copy], "exec", dont_inherit=True)

    def post_mortem(self, error: BaseException) -> None:
        """Opens in the innermost frame of the user's own, and leaves out ours."""
        own, entry = list[TracebackType](), error.__traceback__
        while entry:
            if entry.tb_frame.f_code.co_filename in self._paths.values():
                own.append(entry)
            entry = entry.tb_next
        traceback.print_exception(type(error), error, own[0] if own else None)
        if own:
            own[-1].tb_next = None
            self.reset()
            self.interaction(None, own[0])


def main() -> None:
    _, folder, stop, script, *arguments = sys.argv
    paths = json.loads(Path(folder, "paths.json").read_text())
    sys.argv, sys.path[0] = [script, *arguments], os.path.dirname(script)
    debugger, get_code = Debugger(Path(folder, "input.txt"), paths), SourceFileLoader.get_code

    def code_of(loader: SourceFileLoader, name: str) -> CodeType | None:
        return debugger.compiled(loader.path) if loader.path in paths else get_code(loader, name)

    def thread_failed(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and failure.exc_type is not SystemExit:
            debugger.post_mortem(failure.exc_value)

    SourceFileLoader.get_code = code_of  # type: ignore[assignment]
    threading.excepthook = thread_failed
    sys.breakpointhook = lambda *_, **__: debugger.set_trace(sys._getframe(1))
    sys.modules["__main__"] = solver = ModuleType("__main__")
    solver.__file__ = script
    try:
        if stop == "start":
            debugger.run(debugger.compiled(script), vars(solver))
        else:
            exec(debugger.compiled(script), vars(solver))
    except (Exception, KeyboardInterrupt, SystemExit) as error:
        if not isinstance(error, SystemExit) or error.code:
            debugger.post_mortem(error)


if __name__ == "__main__":
    main()
