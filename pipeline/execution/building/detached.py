"""Precompiles a standard header in a process that outlives the command, so nobody waits for it."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from pipeline.execution.building.builds import precompile
from pipeline.execution.building.program import LocalProgram
from pipeline.execution.launching.sandbox import Isolation
from pipeline.execution.toolchain import PYTHON, find_tool
from pipeline.programs.source import Source

_NICENESS = 10
_BOOT = (
    "import os, sys; os.fork() and os._exit(0); sys.path.insert(0, sys.argv[1]); "
    f"from {__name__} import main; main()"
)


def precompile_detached(source: Source, isolation: Isolation, builds: Path) -> None:
    """The process holds none of our streams or locks, and a build's limits see that it ends."""
    subprocess.run(
        [PYTHON, "-P", "-c", _BOOT, Path(__file__).parents[3]],
        input=pickle.dumps((source, isolation, builds)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def main() -> None:
    source, isolation, builds = pickle.load(sys.stdin.buffer)
    os.nice(_NICENESS)
    precompile(LocalProgram(source, isolation, builds, find_tool), isolation)
