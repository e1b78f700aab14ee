"""The speed targets for a user's own problem: gen.py, brute.py and a C++ solution."""

import fcntl
import shutil
import statistics
import sys
import time
from pathlib import Path

from pipeline.files.cache import cache_folder
from tests.benchmarks.timing import HARDCASE, JOBS, SECONDS, hardcase, rate, shell, timed

EDITS = 5
LOOP = """
seed=$(($1 * 1000000)); count=0; end=$((${EPOCHREALTIME/./} + $2 * 1000000))
while ((${EPOCHREALTIME/./} < end)); do
    $3 own/gen.py $((seed + count)) > $1.in && $3 own/brute.py < $1.in > $1.ans &&
        ./sol < $1.in > $1.out && cmp -s $1.out $1.ans || exit 2
    count=$((count + 1))
done
echo $count
"""


def edit_to_exit():
    """Each edit leaves the same bug, and has no earlier failure to start from."""
    shutil.copytree(Path(__file__).with_name("own"), "own", dirs_exist_ok=True)
    wrong, ours, plain = Path("own/sol.cpp").read_text().replace("LLONG_MIN", "0"), [], []
    for edit in range(EDITS + 1):  # The first fills the caches.
        Path("wrong.cpp").write_text(f"{wrong}// {Path.cwd()} {edit}\n")
        words = f"stress own wrong.cpp --jobs {JOBS} --sandbox on --out edit-{edit}"
        seconds, printed = timed(HARDCASE, *words.split())
        assert "replay: " in printed
        if not edit:
            await_headers()
        ours.append(seconds)
        plain.append(timed("g++", "-O2", "wrong.cpp", "-o", "wrong")[0])
    ours, plain = statistics.median(ours[1:]), statistics.median(plain[1:])
    yield "edit to exit, C++", ours, plain, " s", ours / plain, "1.2 or less, one g++ -O2"


def await_headers():
    """The first hunt leaves their compilers running, and each holds a lock."""
    time.sleep(2)
    for path in cache_folder().glob("headers/*/lock"):
        with path.open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)


def tiny_cases():
    shutil.copytree(Path(__file__).with_name("own"), "own", dirs_exist_ok=True)
    timed("g++", "-O2", "own/sol.cpp", "-o", "sol")
    hardcase("grade own own/sol.cpp --cases 1")
    loop = rate(shell(LOOP, SECONDS // 2, sys.executable))
    flags = f"--cases 100000000 --time {SECONDS}s --jobs {JOBS} --sandbox on"
    seconds, summary = hardcase(f"stress own own/sol.cpp {flags}")
    assert summary["verdicts"]["AC"] == summary["cases"]
    ours = summary["cases"] / seconds
    yield "tiny cases, own problem", ours, loop, "/s", ours / loop, "30 or more, a shell loop"
