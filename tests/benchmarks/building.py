"""How many wrong solutions a built test set kills, when `build` is shown none of them.

ONLY="dag_routes portal_maze" keeps to some problems, PROBLEMS=DIR takes those of another folder
that is laid out like everyday/, and TIME=5m allows for a busy machine.
"""

import os
from pathlib import Path

from tests.benchmarks.strength import EVERYDAY, only
from tests.benchmarks.timing import hardcase

TESTS = 50
# Parts are run in a scratch folder.
PROBLEMS = Path(os.environ.get("PROBLEMS", EVERYDAY)).absolute()


def measure():
    """wrong solutions that 50 tests kill: built from format, brute force and model, or drawn"""
    wanted, killed = os.environ.get("ONLY", "").split(), []
    for problem in sorted(each.parent for each in PROBLEMS.glob("*/format.txt")):
        if wanted and problem.name not in wanted:
            continue
        folder, model = only(problem, "format.txt"), min(problem.glob("right/*"))
        wrong = sorted([*problem.glob("wrong/*"), *problem.glob("beyond/*")])
        tests, time = Path("built", problem.name), os.environ.get("TIME", "60s")
        seconds, built = hardcase("build", folder, model, "--to", tests, "--time", time)
        if "tests" not in built:
            print(f"{problem.name}: {model.name} was refused as the model", flush=True)
            killed += [(False, False)] * len(wrong)
            continue
        mutants, notes = built["mutants"], " ".join(each["code"] for each in built["notes"])
        print(
            f"{problem.name}: {len(built['tests'])} tests in {seconds:.0f} s kill"
            f" {mutants['killed']} of {mutants['tried']} mutants  {notes}"
        )
        for solver in wrong:
            by_built = verdict(folder, solver, "--tests", tests)
            by_drawn = verdict(folder, solver, "--cases", TESTS, "--ref", model)
            killed.append((by_built != "-", by_drawn != "-"))
            name = str(solver.relative_to(problem))
            print(f"  {name:<40}built {by_built:<5}drawn {by_drawn}", flush=True)
    built, drawn = map(sum, zip(*killed, strict=True))
    print(f"of {len(killed)} wrong solutions, the built tests kill {built} and the drawn {drawn}")


def verdict(problem, solver, *flags):
    """Its first failure, in the ordinary build."""
    _, summary = hardcase("stress --shrink-time 0 --sanitize off", problem, solver, *flags)
    return summary["failures"][0]["verdict"] if summary["exit_code"] == 1 else "-"
