"""How often a comparison, or a busy machine, gives a false answer."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.timing import PROGRAMS, hardcase
from tests.harness import ROOT

TRIALS = 20
# A fixed amount of work before main, so that its time carries the machine's real noise.
WORK = "static int work = [] { for (volatile long i = 0; i < %dL; i = i + 1); return 0; }();\n"
PADDING = """
import io, sys
out, sys.stdout = sys.stdout, io.TextIOWrapper(io.BytesIO())
main()
sys.stdout.flush()
count, *moves = sys.stdout.buffer.getvalue().decode().splitlines()
moves += ["1 1 1 1"] * round(0.05 * len(moves))
print(len(moves), *moves, sep="\\n", file=out)
"""


def measure():
    """real runs; each comparison has 40 cases and a seed of its own"""
    steps = round(10**8 / cpu_s(working("probe.cpp", 10**8)))
    base, slower = working("base.cpp", steps * 0.04), working("slower.cpp", steps * 0.05)
    reference = ROOT / "solvers/corrupted_order/reference.py"
    Path("padded.py").write_text(reference.read_text().partition("if __name__")[0] + PADDING)
    trials = {
        "a solver against itself, called worse": ("tanks", base, base, None),
        "25% more CPU time, caught": ("tanks", base, slower, "cpu"),
        "5% more moves, caught": ("corrupted_order", reference, "padded.py", "moves"),
    }
    for title, (problem, old, new, name) in trials.items():
        found = [compare(problem, old, new, seed) for seed in range(TRIALS)]
        hits = sum(each[name]["word"] == "worse" if name else each["regressed"] for each in found)
        ratios = sorted(each[name or "cpu"]["ratio"] for each in found)
        print(
            f"{title}: {hits} of {TRIALS} (ratios {ratios[0]:.3f} to {ratios[-1]:.3f})", flush=True
        )
    under_load(working("busy.cpp", steps * 0.15))


def working(name, steps):
    Path(name).write_text(WORK % steps + (PROGRAMS / "solver.cpp").read_text())
    return name


def cpu_s(solver):
    return hardcase("grade tanks --cases 9 --size 5 --jobs 1", solver)[1]["solvers"][0][
        "mean_cpu_s"
    ]


def compare(problem, old, new, seed):
    flags = f"--cases 40 --family uniform --size 8..14 --seed {seed}"
    return hardcase(f"compare {flags}", problem, old, new)[1]["comparison"]


def under_load(solver):
    limit_s = cpu_s(solver) / 0.6
    spin = "import time\nend = time.time() + 600\nwhile time.time() < end: pass"
    rivals = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        _, summary = hardcase(
            f"grade tanks --cases 200 --size 5 --time-limit {limit_s:.3f}", solver
        )
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    counts = summary["verdicts"]
    print(f"at 60% of its limit beside two busy processes: {counts['AC']} AC, {counts['TLE']} TLE")
