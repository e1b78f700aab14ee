"""What a class that fails one large test costs in disk and in memory."""

import subprocess
import sys
from pathlib import Path

# The kernel's own peak for this process alone: its workers and solvers are not counted.
_WITH_PEAK = """
import resource, sys
from pipeline.cli.app import run_command
run_command(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def measure():
    """200 submissions that all fail one 5 MB test; 20 are the baseline"""
    Path("p/tests").mkdir(parents=True)
    Path("p/tests/1.in").write_text("123456 " * 714_285 + "\n")
    Path("p/tests/1.ans").write_text("3\n")
    _grade(1)  # Fills the cache of the charts' script, which takes memory once.
    (few_disk, few_memory), (disk, memory) = _grade(20), _grade(200)
    print(f"output folder: {disk:.0f} MB against {few_disk:.0f} MB")
    print(f"main process at its peak: {memory:.0f} MB against {few_memory:.0f} MB", flush=True)


def _grade(count):
    """The megabytes of the output folder, and of the main process."""
    Path(f"class{count}").mkdir()
    for number in range(count):
        Path(f"class{count}/s{number}.sh").write_text(f"#!/bin/sh\necho wrong {number}\n")
    words = f"grade ./p class{count} --out out{count}".split()
    printed = subprocess.check_output([sys.executable, "-P", "-c", _WITH_PEAK, *words], text=True)
    assert len(list(Path(f"out{count}/latest").glob("failures/*/original.txt"))) == count
    disk_kib = int(subprocess.check_output(["du", "-sk", f"out{count}"]).split()[0])
    return disk_kib * 1024 / 1e6, int(printed.split()[-1]) * 1024 / 1e6
