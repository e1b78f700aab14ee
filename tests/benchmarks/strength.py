"""How soon the hunt exposes each faulty solver, and that it accuses no right one."""

import shutil

from pipeline.problems.builtin import FAULTY, NAMES, bundled
from tests.benchmarks.timing import hardcase


def measure():
    """seconds of the whole command, without shrinking; '-' if 30 s of hunting found nothing"""
    print(f"{'solver':<44}{'hunt':>6}{'uniform':>9}  found as")
    for problem in NAMES:
        for solver in bundled(problem):
            seconds, found = hunt(problem, solver)
            uniform = hunt(problem, solver, "--family", "uniform")[0] if FAULTY in solver else ""
            print(f"{f'{problem} {solver}':<44}{seconds:>6}{uniform:>9}  {found}", flush=True)


def hunt(problem, solver, *flags):
    """In a folder of its own, so that no earlier failure helps."""
    shutil.rmtree("hardcase-out", ignore_errors=True)
    seconds, summary = hardcase("stress --shrink-time 0", problem, solver, *flags)
    for failure in summary["failures"]:
        return f"{seconds:.1f}", f"{failure['verdict']}, {failure['family']}, n = {failure['size']}"
    return "-", f"passed {summary['tried']:,} cases"
