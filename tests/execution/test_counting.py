"""The counting builds: what they count, and which lines they call reached."""

from dataclasses import replace

import pytest

from pipeline.execution.counting.builds import CountingBuilds
from pipeline.execution.counting.python import instrumented
from pipeline.model.counts import StillBuilding
from pipeline.model.facts import Limits
from pipeline.programs.languages import load_languages
from pipeline.programs.source import one_file, source_from_files
from tests.harness import wait_until
from tests.needs import needs

LIMITS = Limits(2, 4, 256, 16)

C = """\
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "lib/twice.h"
char text[1 << 20];
int main(void) {
    int mode, n;
    scanf("%d %d", &mode, &n);
    for (int i = 0; i < n; i++)
        printf("%d", twice(i));
    if (mode == 1)
        exit(0);
    if (mode == 2)
        *(volatile int *)0 = 1;
    while (mode == 3)
        n++;
    for (int i = 0; mode == 4 && i < n; i++)
        memmove(text, text + 1, n);
}
"""
HEADER = """\
static int twice(int x) {
    if (x < 0)
        return 0;
    return 2 * x;
}
"""
PYTHON = '''\
"""Its docstring and this import must stay first."""
from __future__ import annotations
import os
from lib.twice import twice
mode, n = map(int, input().split())
print(*[twice(i) for i in range(n)])
if mode == 1:
    os._exit(0)
if mode == 2:
    raise ValueError
while mode == 3:
    n += 1
items = list(range(n))
found = mode == 4 and [i in items for i in range(n)]
'''
MODULE = """\
def twice(x):
    if x < 0:
        return 0
    return 2 * x
"""
CPP = """\
#include <cstdio>
#include <unordered_set>
#include <vector>
int main() {
    long step, erased;
    std::scanf("%ld %ld", &step, &erased);
    std::unordered_set<long> seen(1000);
    for (long i = 0; i < 500; i++) seen.insert(i * (step ? seen.bucket_count() : 1));
    std::vector<long> items(5000);
    while (items.size()) items.erase(erased ? items.begin() : items.end() - 1);
}
"""
PROGRAMS = [
    pytest.param({"main.c": C, "lib/twice.h": HEADER}, id="c", marks=needs("gcc", "objdump")),
    pytest.param({"main.py": PYTHON, "lib/twice.py": MODULE}, id="python"),
]


def built(machine, files):
    source = source_from_files({k: v.encode() for k, v in files.items()}, load_languages())
    builds = CountingBuilds(machine)

    def outcome():
        try:
            return [builds.of(source)]
        except StillBuilding:
            return None

    return wait_until(outcome)[0]


def count(build, text):
    return build.count([text.encode()], LIMITS, 0)[0]


def total(build, text):
    return sum(count(build, text).times.values())


@pytest.mark.parametrize("files", PROGRAMS)
def test_counts_are_exact_in_a_reused_process_too(machine, files):
    build = built(machine, files)
    alone = [count(build, f"0 {n}") for n in (7, 30, 7, 11)]
    assert build.count([b"0 7", b"0 30", b"0 7", b"0 11"], LIMITS, 10) == alone
    assert 7 in alone[0].own.values()
    assert 30 in alone[1].own.values()


@pytest.mark.parametrize("files", PROGRAMS)
def test_an_exit_a_crash_and_an_endless_loop_all_have_their_counts(machine, files):
    build = built(machine, files)
    runs = [count(build, f"{mode} 9") for mode in (1, 2, 3)]
    assert [(9 in each.own.values(), each.ended) for each in runs] == [
        (True, True),
        (True, False),
        (True, False),
    ]


@pytest.mark.parametrize("files", PROGRAMS)
def test_a_loop_that_one_line_hides_is_counted(machine, files):
    build = built(machine, files)
    assert total(build, "0 2000") < 5 * total(build, "0 500")
    assert total(build, "4 2000") > 12 * total(build, "4 500")


@pytest.mark.parametrize("files", PROGRAMS)
def test_the_lines_are_those_of_the_solver_and_its_library(machine, files):
    build = built(machine, files)
    count(build, "1 2"), count(build, "4 2")
    ((_, inputs, lines, reached),) = build.take_coverage(1)
    missed = {code.rstrip(";") for line, (_, code) in lines.items() if line not in reached}
    assert inputs == 2
    assert missed in (
        {"return 0", "*(volatile int *)0 = 1", "n++"},
        {"return 0", "raise ValueError", "n += 1"},
    )
    assert build.take_coverage(1) == []


@needs("g++")
def test_work_inside_the_standard_library_is_counted(machine):
    build = built(machine, {"main.cpp": CPP})
    assert total(build, "1 0") > 3 * total(build, "0 0")
    assert total(build, "0 1") > 3 * total(build, "0 0")


@needs("gcc")
def test_a_program_that_cannot_be_built_so_has_no_counts(machine):
    code = "#ifndef __OPTIMIZE__\n#error\n#endif\nint main(void) {}"
    assert built(machine, {"main.c": code}) is None


@pytest.mark.parametrize(("code", "language"), [("print(1)", "python"), ("import pypyjit", "pypy")])
def test_a_solver_on_pypy_is_counted_on_cpython_if_that_can_run_it(code, language):
    languages = load_languages()
    source = replace(one_file(languages["python"], code), language=languages["pypy"])
    assert instrumented(source)[0].language.name == language
