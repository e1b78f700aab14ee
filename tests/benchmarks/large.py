"""What grading large tests costs in time and in memory, beside a shell loop."""

import json
import os
import resource
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

from tests.benchmarks.timing import HARDCASE, PROGRAMS, build, hardcase, timed

_TESTS = 10
_NUMBERS = 5_000_000
_LOOP = """
for test in tests/*.in; do ./solver < $test > output; cmp -s output ${test%.in}.ans; done
sha256sum tests/*
"""


def measure():
    """ten tests of 50 MB; the baseline is a shell loop of the solver and cmp, then sha256sum"""
    write_inputs()
    print(f"{'':44}{'time':>8}{'baseline':>10}{'ratio':>7}{'of CPU':>8}{'memory':>11}")
    for answers, defines in (("one number", []), ("50 MB", ["ALL"])):
        write_answers(defines)
        for verdict, more in (("AC", []), ("WA", ["WRONG"])):
            write_solver([*defines, *more])
            loop_s, loop_cpu_s, _ = _costs(lambda: timed("sh", "-c", _LOOP))
            for form in ("folder", "package"):
                shutil.rmtree("out", ignore_errors=True)
                seconds, cpu_s, peak_mib = _costs(lambda: grade(form, verdict))  # noqa: B023
                print(
                    f"{f'{form}, answers of {answers}, all {verdict}':44}{seconds:>6.1f} s"
                    f"{loop_s:>8.1f} s{seconds / loop_s:>7.2f}{cpu_s / loop_cpu_s:>8.2f}"
                    f"{peak_mib:>7.0f} MiB",
                    flush=True,
                )


def write_inputs():
    Path("tests").mkdir()
    rng = np.random.default_rng(1)
    for number in range(_TESTS):
        text = rng.integers(ord("1"), ord("9") + 1, (_NUMBERS, 10), dtype=np.uint8)
        text[:, -1], text[9::10, -1] = ord(" "), ord("\n")
        text.tofile(f"tests/{number}.in")


def write_answers(defines):
    """Then links the tests into a folder problem and into a package."""
    write_solver(defines)
    for test in Path("tests").glob("*.in"):
        with test.open("rb") as given, test.with_suffix(".ans").open("wb") as answer:
            subprocess.run(["./solver"], stdin=given, stdout=answer, check=True)
    for place in ("folder/tests", "package/data/secret"):
        shutil.rmtree(place, ignore_errors=True)
        shutil.copytree("tests", place, copy_function=os.link)
    Path("package/problem.yaml").write_text("name: Sum\n")


def write_solver(defines):
    """Neither side is charged for building it."""
    text = "".join(f"#define {name}\n" for name in defines) + (PROGRAMS / "sum.cpp").read_text()
    Path("solver.cpp").write_text(text)
    build("sum", *(f"-D{name}" for name in defines), into="solver")
    hardcase("grade tanks solver.cpp --cases 1 --out warm")


def grade(form, verdict):
    """The peak in MiB of all its processes together, with the files that they hold in memory."""
    words = f"grade ./{form} solver.cpp --jobs 2 --time-limit 10 --output-limit 64 --out out"
    process = subprocess.Popen([HARDCASE, *words.split()], stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        peak = max(peak, sum(dict(_memory(process.pid)).values()))
        time.sleep(0.05)
    assert json.loads(Path("out/latest/summary.json").read_text())["verdicts"][verdict] == _TESTS
    return peak / 2**20


def _memory(pid):
    """The bytes of each process from this one down, and of their files. Shared ones count once."""
    with suppress(OSError):
        _, found, rest = Path(f"/proc/{pid}/smaps_rollup").read_text().partition("\nPss:")
        yield pid, int(rest.split()[0]) << 10 if found else 0
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            yield from _memory(child)
        for link in os.scandir(f"/proc/{pid}/fd"):
            if os.readlink(link).startswith("/memfd:"):
                yield ("file", link.stat().st_ino), link.stat().st_blocks * 512


def _costs(work):
    """Its wall seconds, the CPU seconds of the processes that it starts, and what it gives."""
    start, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    result = work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.monotonic() - start, sum(after[:2]) - sum(before[:2]), result
