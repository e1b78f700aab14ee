"""The `hardcase` command: parses arguments and prints.

A command imports its workflow when it is called, so that `--help` and `check` start quickly.
"""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

GC_THRESHOLD = 250_000
"""Imports and batches of records make many objects and no cycles, so cycles are sought rarely."""


def main(for_python: bool = False) -> NoReturn:
    sys.stdout, sys.stderr = (each or open(os.devnull, "w") for each in (sys.stdout, sys.stderr))  # noqa: SIM115
    try:
        _forget_working_folder()
    except OSError as error:
        print(f"hardcase: cannot use the working folder: {error.strerror}", file=sys.stderr)
        sys.exit(2)
    # NumPy does no linear algebra here, and its idle threads would only slow start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if for_python:
            from pipeline.cli.from_python import answer_call

            code = answer_call(sys.argv[1:])
        else:
            from pipeline.cli.app import run_command

            code = run_command(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    gc.freeze()  # Spares the last collection, which is slow once pandas is loaded.
    sys.exit(code)


def _forget_working_folder() -> None:
    """PYTHONPATH may point at it, where a user's queue.py would hide that of the library."""
    here = os.path.realpath(".")
    if here != str(Path(__file__).resolve().parents[2]):
        sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != here]
