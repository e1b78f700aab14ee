"""The speed targets. Every baseline runs on as many jobs as hardcase does."""

import compileall
import random
import statistics
import sys
import time
from pathlib import Path

from pipeline.problems.builtin import load_builtin
from pipeline.settings.request import ProblemOptions
from tests.benchmarks.own_problem import edit_to_exit, package_hunt, tiny_cases
from tests.benchmarks.timing import (
    HARDCASE,
    JOBS,
    PROGRAMS,
    SECONDS,
    build,
    hardcase,
    rate,
    shell,
    side_by_side,
    timed,
)
from tests.harness import ROOT

CPP = PROGRAMS / "solver.cpp"
PYTHON = ROOT / "solvers/tanks/reference.py"
STRESS_LOOP = """
seed=$(($1 * 1000000)); count=0; end=$((${EPOCHREALTIME/./} + $2 * 1000000))
while ((${EPOCHREALTIME/./} < end)); do
    ./gen $((seed + count)) > $1.in && "${@:3}" < $1.in > $1.out && ./checker $1.in $1.out || exit 2
    count=$((count + 1))
done
echo $count
"""
GRADE_LOOP = """
for test in tests/$1-*.in; do
    "${@:2}" < $test > $1.out && ./checker $test $1.out || exit 2
done
echo 0
"""


def measure():
    """whole commands, with limits, sandbox, store and report"""
    for package in ("pipeline", "generators", "reports"):
        compileall.compile_dir(ROOT / package, quiet=1)  # As installing does.
    for name in ("gen", "solver", "checker", "spawn", "swaps"):
        build(name)
    hardcase("grade tanks --cases 1", CPP, PYTHON)  # Fills the caches.
    print(f"{'work':<28}{'hardcase':>11}{'baseline':>11}{'ratio':>8}  target, and baseline")
    for part in (package_hunt, edit_to_exit, tiny_cases, small_cases, grading, checking, starting):
        for work, ours, theirs, unit, ratio, target in part():
            figures = (
                f"{value:,.0f}{unit}" if value > 99 else f"{value:.3g}{unit}"
                for value in (ours, theirs)
            )
            print(
                f"{work:<28}{''.join(f'{each:>11}' for each in figures)}{ratio:>8.2f}  {target}",
                flush=True,
            )


def stress_rate(solver):
    flags = f"--family uniform --size 5..10 --time {SECONDS}s --jobs {JOBS} --sandbox on"
    seconds, summary = hardcase(f"stress tanks {flags}", solver)
    assert summary["exit_code"] == 0
    return summary["cases"] / seconds


def small_cases():
    loop = rate(shell(STRESS_LOOP, SECONDS, "./solver"))
    ours = stress_rate(CPP)
    static = build("solver", "-static", into="static")
    bare = rate([["./spawn", static, f"{job}.in", SECONDS] for job in range(JOBS)])
    yield "small cases, C++", ours, loop, "/s", ours / loop, "5 or more, a shell loop"
    yield "small cases, C++", ours, bare, "/s", ours / bare, "2 or more, bare posix_spawn"
    loop = rate(shell(STRESS_LOOP, SECONDS, sys.executable, PYTHON))
    ours = stress_rate(PYTHON)
    yield "small cases, Python", ours, loop, "/s", ours / loop, "10 or more, a shell loop"


def grading():
    tanks, rng = load_builtin("tanks", ProblemOptions()).definition.open(None), random.Random(0)
    Path("tests").mkdir()
    for number in range(200):
        instance = tanks.generate("uniform", rng.randint(5, 500), number)
        Path(f"tests/{number % JOBS}-{number}.in").write_bytes(instance.data)
    ours, loop = [], []
    while sum(ours) < SECONDS:
        seconds, summary = hardcase(
            f"grade tanks --tests tests --jobs {JOBS} --sandbox on", CPP, PYTHON
        )
        assert summary["verdicts"]["AC"] == 400
        ours.append(seconds)
        solvers = (["./solver"], [sys.executable, PYTHON])
        loop.append(sum(side_by_side(shell(GRADE_LOOP, *solver))[1] for solver in solvers))
    ours, loop = statistics.median(ours), statistics.median(loop)
    yield "200 inputs, C++ and Python", ours, loop, " s", loop / ours, "1 or more, a shell loop"


def checking():
    problem = load_builtin("corrupted_order", ProblemOptions()).definition.open(None)
    instance = problem.generate("diagonal_shift", 1000, 0)
    Path("big.in").write_bytes(instance.data)
    Path("big.out").write_text(timed(HARDCASE, "solve", "corrupted_order", "big.in")[1])
    answer = Path("big.out").read_bytes()
    ours, theirs = [], []
    for _ in range(9):
        start = time.process_time()
        finding = problem.check(instance, answer)
        ours.append(time.process_time() - start)
        theirs.append(float(timed("./swaps", "big.in", "big.out")[1]))
        assert (finding.reason, finding.moves) == ("", 1_998_000)
    ours, theirs = statistics.median(ours), statistics.median(theirs)
    yield "checking 2 million swaps", ours, theirs, " s", theirs / ours, "3 or more, scanf in C++"


def starting():
    sample = ROOT / "pipeline/problems/builtin/samples/tanks/1"
    commands = {
        "hardcase --help": [HARDCASE, "--help"],
        "check on a sample": [HARDCASE, "check", "tanks", f"{sample}.in", f"{sample}.ans"],
    }
    for work, command in commands.items():
        pairs = [
            (timed(*command)[0], timed(sys.executable, "-c", "import numpy")[0]) for _ in range(25)
        ]
        ours, numpy = map(statistics.median, zip(*pairs, strict=True))
        yield work, ours, numpy, " s", ours / numpy, "3 or less, importing NumPy"
