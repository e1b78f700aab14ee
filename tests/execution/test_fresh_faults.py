"""What fails in the fresh processes of `grade` also fails in `stress`, whatever its short cuts."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import verdicts
from tests.needs import needs

# Every input is as long as the first, which is the only one that must start fresh.
GENERATOR = "import random, sys; random.seed(int(sys.argv[1])); print(random.randint(1, 9))"
FLAGS = "--cases 30 --seed 1 -j 1"
SOLVER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(void) {
    char digit;
    int wrong = 0;
    if (read(0, &digit, 1) == 1 && digit == '7') { %s }
    printf("%%d\n", wrong != 0);
}
"""
FAULTS = {
    "stack": "volatile int seen[2000]; for (int i = 0; i < 1800; i++) wrong |= seen[i];",
    "heap": "volatile int *a = malloc(400); a[50] = 1; free((void *)a);"
    " a = malloc(400); wrong = a[50];",
    "past_a_large_block": "volatile char *a = malloc(1 << 20); a[(1 << 20) + 5000] = 1;",
}


@needs("gcc")
@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_reused_process_has_the_memory_of_a_fresh_one(hc, fault):
    files = {"p/gen.py": GENERATOR, "p/brute.py": "print(0)", "sol.c": SOLVER % fault}
    write_files(Path(), files | {"config.toml": "[languages.c]\nsanitize = []"})
    hc(f"grade ./p sol.c {FLAGS} --out graded", code=1)
    hc(f"stress ./p sol.c {FLAGS} --shrink-time 0.1s --out stressed", code=1)
    assert verdicts("stressed") == verdicts("graded")


@needs("pypy3")
def test_a_solver_that_is_graded_on_pypy_is_stressed_on_pypy(hc):
    files = {
        "p/problem.yaml": "name: Zero\nlimits:\n  time_limit: 5\n",
        "p/data/sample/1.in": "1",
        "p/data/sample/1.ans": "0",
        "p/submissions/accepted/a.py": "print(0)",
        "gen.py": GENERATOR,
        "sol.py": "import sys; print(int(input() == '7' and sys.implementation.name == 'pypy'))",
    }
    write_files(Path(), files)
    hc(f"stress ./p sol.py --gen gen.py {FLAGS} --shrink-time 0.1s", code=1)
    assert verdicts() == {"sol.py": {"AC", "WA"}}
