"""How soon the hunt exposes each faulty solver, and that it accuses no right one."""

import shutil
from pathlib import Path

from pipeline.problems.builtin import FAULTY, NAMES, bundled
from tests.benchmarks.timing import hardcase

EVERYDAY = Path(__file__).with_name("everyday")
KINDS = {
    "wrong": "wrong solvers",
    "beyond": "that are wrong only where the brute force cannot answer, against a fast reference",
    "right": "right solvers",
}
LOOP = ("--cases", 300, "--sanitize", "off")


def measure():
    """seconds of the whole command, without shrinking; '-' if the hunt found nothing"""
    measure_everyday()
    print(f"\n{'solver':<44}{'hunt':>6}{'uniform':>9}  found as")
    for problem in NAMES:
        for solver in bundled(problem):
            seconds, found = hunt(problem, solver)
            uniform = hunt(problem, solver, "--family", "uniform")[0] if FAULTY in solver else ""
            print(f"{f'{problem} {solver}':<44}{seconds:>6}{uniform:>9}  {found}", flush=True)


def measure_everyday():
    """everyday problems from format.txt and a brute force, beside a loop around their gen.py"""
    print(f"{'solver':<52}{'format':>7}{'gen.py':>7}  found as")
    for kind, meaning in KINDS.items():
        failed = []
        for solver in sorted(EVERYDAY.glob(f"*/{kind}/*")):
            problem = solver.parents[1]
            flags = ("--ref", next(problem.glob("right/*"))) if kind == "beyond" else ()
            seconds, found = hunt(only(problem, "format.txt"), solver, *flags)
            looped = hunt(only(problem, "gen.py"), solver, *LOOP, *flags)[0]
            failed.append((seconds != "-", looped != "-"))
            name = str(solver.relative_to(EVERYDAY))
            print(f"{name:<52}{seconds:>7}{looped:>7}  {found}", flush=True)
        by_format, by_loop = map(sum, zip(*failed, strict=True))
        print(f"of {len(failed)} {meaning}, {by_format} fail by format and {by_loop} by gen.py")


def only(problem, name):
    """A folder with the problem's brute force and one more of its files."""
    folder = Path(Path(name).stem, problem.name)
    folder.mkdir(parents=True, exist_ok=True)
    for each in (name, "brute.py"):
        shutil.copy(problem / each, folder)
    return folder


def hunt(problem, solver, *flags):
    """In a folder of its own, so that no earlier failure helps."""
    shutil.rmtree("hardcase-out", ignore_errors=True)
    seconds, summary = hardcase("stress --shrink-time 0", problem, solver, *flags)
    for failure in summary["failures"]:
        return f"{seconds:.1f}", f"{failure['verdict']}, {failure['family']}, n = {failure['size']}"
    return "-", f"passed {summary['tried']:,} cases"
