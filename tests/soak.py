"""Kills a run's own processes at random, and compares the end with an undisturbed run.

The suite does a short one. For a long one: python -m tests.soak [KILLS]
"""

import contextlib
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import psutil

from tests.harness import alive, descendants, outcomes, spawn, stored_rows, tanks_solver, wait_until


@dataclass(frozen=True)
class Soak:
    kills: Counter
    disturbed: list
    undisturbed: list


def victims(process, kind):
    if kind == "main":
        return [psutil.Process(process.pid)]
    workers = psutil.Process(process.pid).children()
    return (
        workers
        if kind == "worker"
        else [each for each in descendants(process) if each not in workers]
    )


def soak(folder, kills, cases, seed):
    rng, done = random.Random(seed), Counter(worker=0, launcher=0, main=0)
    solver, out = folder / "a.py", folder / "disturbed"
    solver.write_text(
        tanks_solver(
            "time.sleep(0.03)\nassert len(moves) % 7\nmoves = moves[: len(moves) % 11 and None]"
        )
    )
    plan = ["grade tanks --size 5..30 --cases", cases, solver]
    process = spawn(*plan, "--out", out)
    for kind in cycle(done):
        saved = stored_rows(out)
        wait_until(lambda: stored_rows(out) > saved or process.poll() is not None)  # noqa: B023
        time.sleep(rng.uniform(0, 0.15))
        if done.total() == kills or process.poll() is not None:
            break
        family = descendants(process)
        with contextlib.suppress(psutil.NoSuchProcess, IndexError):
            rng.choice(victims(process, kind)).kill()
            done[kind] += 1
        if kind == "main":
            process.communicate()
            wait_until(lambda: not alive(family), timeout_s=10)  # noqa: B023
            process = spawn("resume --out", out)
    process.communicate()
    spawn(*plan, "--out", folder / "undisturbed", "--jobs", 4).communicate()
    return Soak(done, outcomes(out), outcomes(folder / "undisturbed"))


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as scratch:
        result = soak(Path(scratch), count, 16 * count, random.randrange(1 << 32))
    same = result.disturbed == result.undisturbed
    print(f"kills: {dict(result.kills)}; {len(result.disturbed)} cases; the same: {same}")
    sys.exit(not same or result.kills.total() < count)
