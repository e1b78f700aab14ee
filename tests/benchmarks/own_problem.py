"""The speed targets for a user's own problem, or a package, with a C++ solution."""

import shutil
import statistics
import sys
from pathlib import Path

from tests.benchmarks.timing import (
    HARDCASE,
    JOBS,
    PROGRAMS,
    SECONDS,
    build,
    hardcase,
    rate,
    shell,
    timed,
)

EDITS = 5
WARMING = 5
"""Edits that fill the caches. A header is precompiled once a few builds have wanted it."""
LOOP = """
seed=$(($1 * 1000000)); count=0; end=$((${EPOCHREALTIME/./} + $2 * 1000000))
while ((${EPOCHREALTIME/./} < end)); do
    $3 own/gen.py $((seed + count)) > $1.in && $3 own/brute.py < $1.in > $1.ans &&
        ./sol < $1.in > $1.out && cmp -s $1.out $1.ans || exit 2
    count=$((count + 1))
done
echo $count
"""
PACKAGE_LOOP = """
seed=$(($1 * 1000000)); count=0; end=$((${EPOCHREALTIME/./} + $2 * 1000000))
while ((${EPOCHREALTIME/./} < end)); do
    $3 "$4" $((seed + count)) > $1.in || exit 2
    $3 package/input_validators/validate.py < $1.in
    (($? == 42)) && $3 package/submissions/accepted/ferry.py < $1.in > $1.ans &&
        ./ferry < $1.in > $1.out && cmp -s $1.out $1.ans || exit 2
    count=$((count + 1))
done
echo $count
"""


def package_hunt():
    """The default hunt, with its large cases and its sanitizers, against a loop of tiny cases."""
    shutil.copytree(Path(__file__).with_name("package"), "package", dirs_exist_ok=True)
    build("ferry")
    hardcase("grade package", PROGRAMS / "ferry.cpp")
    loop = rate(shell(PACKAGE_LOOP, SECONDS // 2, sys.executable, PROGRAMS / "ferry_gen.py"))
    flags = f"--time {SECONDS}s --jobs {JOBS} --sandbox on"
    seconds, summary = hardcase(f"stress package {flags}", PROGRAMS / "ferry.cpp")
    assert summary["exit_code"] == 0
    ours = summary["cases"] / seconds
    yield "hunt of a package", ours, loop, "/s", ours / loop, "25 or more, a shell loop"


def edit_to_exit():
    """Each edit leaves the same bug, and has no earlier failure to start from."""
    shutil.copytree(Path(__file__).with_name("own"), "own", dirs_exist_ok=True)
    wrong, ours, plain = Path("own/sol.cpp").read_text().replace("LLONG_MIN", "0"), [], []
    for edit in range(WARMING + EDITS):
        Path("wrong.cpp").write_text(f"{wrong}// {Path.cwd()} {edit}\n")
        words = f"stress own wrong.cpp --jobs {JOBS} --sandbox on --out edit-{edit}"
        seconds, printed = timed(HARDCASE, *words.split())
        assert "replay: " in printed
        ours.append(seconds)
        plain.append(timed("g++", "-O2", "wrong.cpp", "-o", "wrong")[0])
    ours, plain = statistics.median(ours[WARMING:]), statistics.median(plain[WARMING:])
    yield "edit to exit, C++", ours, plain, " s", ours / plain, "1 or less, one g++ -O2"


def tiny_cases():
    shutil.copytree(Path(__file__).with_name("own"), "own", dirs_exist_ok=True)
    timed("g++", "-O2", "own/sol.cpp", "-o", "sol")
    hardcase("grade own own/sol.cpp --cases 1")
    loop = rate(shell(LOOP, SECONDS // 2, sys.executable))
    flags = f"--cases 100000000 --time {SECONDS}s --jobs {JOBS} --sandbox on"
    seconds, summary = hardcase(f"stress own own/sol.cpp {flags}")
    assert summary["verdicts"]["AC"] == summary["cases"]
    ours = summary["cases"] / seconds
    yield "tiny cases, own problem", ours, loop, "/s", ours / loop, "60 or more, a shell loop"
