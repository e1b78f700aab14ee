"""A package whose statement promises an even n, which no validator checks."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.files import write_files
from tests.harness import OUT

DOWN = "n = int(input())\nprint(n // 2)"
UP = "n = int(input())\nprint(n - n // 2)"
WRONG_ON_100 = "n = int(input())\nprint(0 if n == 100 else n - n // 2)"
"""On an odd n it agrees with `UP`, and so not with `DOWN`."""
SELDOM_100 = "import random; print(random.choice([3, 5, 7, 9, 11, 13, 100]))"
STRESS = "stress ./p sol.py --gen gen.py --seed 1 --jobs 1"
GENERATED = f"{STRESS} --family gen --shrink-time 0"


def write_package(solver, generator, metadata="limits: {time_limit: 20}", **accepted):
    """The first accepted submission by name is the reference."""
    files = {"problem.yaml": metadata, "data/sample/1.in": "2\n", "data/sample/1.ans": "1\n"}
    for name, source in (accepted or {"a": DOWN, "b": UP}).items():
        files[f"submissions/accepted/{name}.py"] = source
    write_files(Path("p"), files)
    write_files(Path(), {"sol.py": solver, "gen.py": generator})


def findings(table="failures"):
    """For each failure of the latest run, what each step of triage found."""
    latest = "SELECT id FROM solvers WHERE run = (SELECT id FROM runs ORDER BY number DESC)"
    query = f"SELECT triage FROM {table} WHERE solver IN ({latest}) AND triage != '' ORDER BY rowid"
    with closing(sqlite3.connect(OUT / "results.db")) as store:
        texts = [text for (text,) in store.execute(query)]
    return [{each["step"]: each["text"] for each in json.loads(text)} for text in texts]
