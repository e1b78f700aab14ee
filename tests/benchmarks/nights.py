"""Whether nights add up, and whether what they keep stays bounded."""

import json
import sqlite3
import statistics
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from tests.benchmarks.timing import HARDCASE, hardcase, timed

RARE = Path(__file__).with_name("rare")
NIGHTS, NIGHT_S = 5, 10
BLOCKS, BLOCK, SHORT_S = 5, 20, 1
WAYS = "nights", "fresh"


def measure():
    """five nights of 10 s beside five fresh hunts with the same seeds; then 100 short nights"""
    print(*rare_faults(), sep="\n", flush=True)
    with ThreadPoolExecutor() as pool:  # Each has one job.
        for lines in [pool.submit(slowest_input), pool.submit(growth)]:
            print("", *lines.result(), sep="\n", flush=True)


def hunt(way, night, problem, solvers, jobs):
    """Gives its summary and its results folder."""
    out = Path(f"jobs-{jobs}-{way}-{night if way == 'fresh' else ''}")
    words = f"stress --shrink-time 0 --time {NIGHT_S}s --seed {night} --jobs {jobs} --out {out}"
    return hardcase(words, problem, *solvers)[1], out


def rare_faults():
    """Each solver has a limit that about 10,000 random inputs of full size stay within. When a hunt
    breaks it, it is raised by one, which leaves a rarer fault for the next hunt."""
    problem = RARE / "distinct"
    names = sorted(each.name for each in problem.glob("*.c"))
    exposed = {way: exposed_in(way, problem, names) for way in WAYS}
    lines = [row("rare faults exposed", *WAYS)]
    lines += [row(name, *(exposed[way][name] for way in WAYS)) for name in names]
    return [*lines, row("in all", *(exposed[way].total() for way in WAYS))]


def exposed_in(way, problem, names):
    exposed = Counter()
    for night in range(1, NIGHTS + 1):
        solvers = [raised(problem / name, exposed[name], Path(way, name)) for name in names]
        failures = hunt(way, night, problem, solvers, jobs=2)[0]["failures"]
        exposed.update({Path(each["solver"]).name for each in failures})
    return exposed


def raised(solver, by, copy):
    copy.parent.mkdir(exist_ok=True)
    copy.write_text(solver.read_text().replace("LIMIT = ", f"LIMIT = {by} + "))
    return copy


def slowest_input():
    """By the solver's own count of its steps, which has no noise. Its keys are hashed, so no
    family draws its worst case."""
    problem, most = RARE / "distinct", dict.fromkeys(WAYS, 0)
    solver = raised(problem / "deep_tree.c", 100, Path("slow", "tree.c"))
    subprocess.run(["gcc", "-O2", "-w", "-DSTEPS", solver, "-o", "steps"], check=True)
    lines = [row("most steps so far", *WAYS, "ratio")]
    for night in range(1, NIGHTS + 1):
        for way in WAYS:
            for text in costly_inputs(problem, hunt(way, night, problem, [solver], jobs=1)[1]):
                done = subprocess.run(["./steps"], input=text, capture_output=True, text=True)
                most[way] = max(most[way], int(done.stdout))
        ratio = f"{most['nights'] / most['fresh']:.2f}"
        lines.append(row(f"after hunt {night}", *(f"{most[way]:,}" for way in WAYS), ratio))
    return lines


def costly_inputs(problem, out):
    """The best of the corpus by CPU time and by count, and what has failed."""
    query = (
        "SELECT input_hash, family, size, seed, max(score) FROM corpus "
        "WHERE feedback IN ('slowest', 'total count') GROUP BY feedback"
    )
    for digest, family, size, seed, _ in ask(out, query):
        drawn = "gen", problem, family, "--size", size, "--seed", seed
        yield timed(HARDCASE, *(("input", digest, "--out", out) if digest else drawn))[1]
    yield from (path.read_text() for path in out.glob("latest/failures/*/input.txt"))


def growth():
    """Each block begins with an edit. Every tenth night is followed by `prune`."""
    problem, out = RARE / "distinct", Path("short")
    lines = [row("short nights", "entries", "their kB", "store kB", "start s", "ratio")]
    first_s = None
    for block in range(1, BLOCKS + 1):
        solver = raised(problem / "deep_tree.c", 100 + block, Path("sol.c"))
        starts_s = []
        for night in range(1, BLOCK + 1):
            starts_s.append(short_night(problem, solver, out))
            if night % 10 == 0:
                timed(HARDCASE, "prune", "--keep", 1, "--out", out)
        ((entries, packed),) = ask(out, "SELECT entries, bytes FROM corpora")
        sizes = packed // 1000, (out / "results.db").stat().st_size // 1000
        start_s = statistics.median(starts_s)
        first_s = first_s or start_s
        figures = entries, *sizes, f"{start_s:.2f}", f"{start_s / first_s:.2f}"
        lines.append(row(f"after {block * BLOCK}", *figures))
    return lines


def short_night(problem, solver, out):
    """The seconds from the command's start to its first stored result."""
    latest = "SELECT max(solver) FROM results"
    words = f"stress --time {SHORT_S}s --jobs 1 --json --out {out}".split()
    before, began = ask(out, latest) or [(None,)], time.monotonic()
    with subprocess.Popen([HARDCASE, *words, problem, solver], stdout=subprocess.PIPE) as process:
        while process.poll() is None and ask(out, latest) in ([], before):
            time.sleep(0.02)
        start_s = time.monotonic() - began
        assert not json.load(process.stdout)["failures"]
    return start_s


def ask(out, query):
    """No rows while there is no store."""
    address = f"file:{out}/results.db?mode=ro"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as store:
        return store.execute(query).fetchall()
    return []


def row(title, *cells):
    return f"{title:<22}" + "".join(f"{cell:>12}" for cell in cells)
