import os
import subprocess
import sys
from dataclasses import replace

import pytest

from pipeline.execution.machine import Machine
from pipeline.model.facts import Stop
from tests.execution.programs import LIMITS, program
from tests.needs import needs

TOUCHER = """
    #include <stdio.h>
    #include <stdlib.h>
    int main() {
        long mib = 0; scanf("%ld", &mib);
        volatile char *p = malloc(mib << 20);
        for (long i = 0; i < mib << 20; i += 4096) p[i] = 1;
        for (int c; (c = getchar()) != EOF;) putchar(c);
    }"""
BURN = "import os, signal, time\ndef burn(s):\n    while time.process_time() < s: pass\n"


@needs("gcc")
def test_memory_is_the_programs_own_whatever_the_worker_holds_or_sent(isolation):
    ballast = b"x" * (100 << 20)
    source, limits = program(TOUCHER, "sol.c"), replace(LIMITS, output_mib=32)
    with Machine(isolation) as machine:
        assert machine.run(source, b"100", limits).usage.memory_mib == pytest.approx(100, rel=0.1)
        bulky = ballast[: 16 << 20]
        assert machine.run(source, b"0" + bulky, limits, files={"f": bulky}).stdout == bulky
        for size in (1, 500, 20_000):
            machine.run_many(source, [b"0" + ballast[:size]] * 400, limits, within_s=0.2)
        assert machine.run(source, b"0", limits).usage.memory_mib < 12


@pytest.mark.parametrize("prelude", ["", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)"])
def test_children_that_nobody_waits_for_are_counted(machine, prelude):
    code = """r, w = os.pipe()
if os.fork(): os.close(w); os.read(r, 1)
else: os.setsid(); burn(0.4)"""
    assert 0.2 < machine.run(program(f"{BURN}{prelude}\n{code}"), b"", LIMITS).usage.cpu_s < 0.7


def test_a_run_says_which_time_limit_stopped_it(machine):
    spinner = machine.run(program(BURN + "burn(9)"), b"", LIMITS, stop_cpu_s=0.1)
    assert spinner.stop is Stop.CPU
    assert 0.1 < spinner.usage.cpu_s < 5
    sleeper = machine.run(program(BURN + "time.sleep(9)"), b"", replace(LIMITS, wall_s=0.2))
    assert sleeper.stop is Stop.WALL


@pytest.mark.slow
def test_waiting_for_a_cpu_does_not_count_against_the_wall_limit(machine):
    # It shares one CPU with a rival, so it takes longer than the limit.
    pin = f"os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    rival = subprocess.Popen([sys.executable, "-c", BURN + pin + "burn(30)"])
    try:
        source = program(BURN + pin + "burn(0.4)")
        runs = [machine.run(source, b"", replace(LIMITS, wall_s=0.55)) for _ in range(3)]
    finally:
        rival.kill()
        rival.wait()
    # On a crowded machine the hard cap may come first, but nothing earlier.
    assert all(run.stop is None or run.usage.wall_s > 2.75 for run in runs)
    assert any(run.usage.wall_s > 0.55 for run in runs)


def test_limits_are_in_force_from_the_first_instruction(machine):
    source = program("#!/bin/sh\necho $(ulimit -c) $(ulimit -s) $(ulimit -f)", "sol")
    runs = machine.run_many(source, [b""] * 30, LIMITS, within_s=60)
    assert {run.stdout for run in runs} == {b"0 262144 2048\n"}


def test_long_stderr_keeps_its_beginning_and_end(machine):
    code = "import sys; sys.stderr.write('first' + 'x' * 3_000_000 + 'last')"
    run = machine.run(program(code), b"", LIMITS)
    assert (run.status, run.stderr[:5], run.stderr[-4:]) == (0, b"first", b"last")
    assert b"bytes left out" in run.stderr


@pytest.mark.parametrize(
    ("name", "code"),
    [
        pytest.param(
            "sol.js", "const a = []; for (;;) a.push([a.length, {}]);", marks=needs("node")
        ),
        pytest.param(
            "A.java",
            "class A { public static void main(String[] s) { long[] a = new long[1 << 28]; } }",
            marks=needs("javac"),
        ),
        pytest.param(
            "sol.cpp",
            "char *volatile p; int main() { p = new char[1L << 60]; }",
            marks=needs("g++"),
        ),
    ],
)
def test_a_runtime_that_runs_out_of_memory_is_stopped_for_memory(machine, name, code):
    run = machine.run(program(code, name), b"", replace(LIMITS, memory_mib=100))
    assert run.stop is Stop.MEMORY


@needs("javac")
def test_java_garbage_and_a_large_array_stay_inside_the_limit(machine):
    code = """class A { static Object last;
        static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
        public static void main(String[] s) {
            byte[] kept = new byte[150 << 20];
            for (int i = 0; i < 5000; i++) last = new byte[100000];
            System.out.println(deep(200000) + kept[9]); } }"""
    run = machine.run(program(code, "A.java"), b"", LIMITS)
    assert (run.stdout, run.stop) == (b"200000\n", None)
    assert 150 < run.usage.memory_mib < LIMITS.memory_mib
