"""How time and memory grow with the number of cases."""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.benchmarks.timing import HARDCASE, PROGRAMS, hardcase


def measure():
    """small Tanks cases with a C++ solver; the smaller run is the baseline"""
    solver = PROGRAMS / "solver.cpp"
    hardcase("grade tanks --cases 1", solver)
    print(
        f"{'cases':>10}{'running':>10}{'a case':>10}{'ratio':>7}{'main process':>14}{'reports':>10}"
    )
    baseline_s = None
    for cases in (100_000, 1_000_000):
        running_s, peak_mib, reports_s = watch(solver, cases)
        each_s = running_s / cases
        baseline_s = baseline_s or each_s
        print(
            f"{cases:>10,}{running_s:>8.1f} s{each_s * 1e6:>7.0f} µs{each_s / baseline_s:>7.2f}"
            f"{peak_mib:>10.0f} MiB{reports_s:>8.1f} s",
            flush=True,
        )


def watch(solver, cases):
    """Cases run for as long as the main process has workers; all the rest counts as reports."""
    words = f"stress tanks --cases {cases} --size 5..10 --jobs 2 --out {cases}"
    start = last_busy = time.monotonic()
    process = subprocess.Popen([HARDCASE, *words.split(), solver], stdout=subprocess.DEVNULL)
    main, peak = psutil.Process(process.pid), 0
    while process.poll() is None:
        with suppress(psutil.Error, OSError):
            if Path(f"/proc/{main.pid}/task/{main.pid}/children").read_text():
                last_busy, peak = time.monotonic(), max(peak, main.memory_info().rss)
        time.sleep(0.1)
    assert process.returncode == 0
    return last_busy - start, peak / 2**20, time.monotonic() - last_busy
