"""A reused process gives what a fresh one gives, or else it is not used."""

from dataclasses import replace

import pytest

from pipeline.execution import reuse
from pipeline.execution.launching.client import Launcher
from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.execution.reuse import ProgramCall
from pipeline.model.facts import Start
from tests.execution.programs import LANGUAGES, LIMITS, program
from tests.needs import needs

pytestmark = needs("gcc", "g++")

# One program, so one build. The input's first number chooses what it does.
C = r"""
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
int n, total = 7, large[30000000], filled[9000] = {1};
__thread int own = 3;
char buffer[1 << 16], *cursor = buffer;
void last(void) { printf("last %d\n", total); }
__attribute__((destructor)) void very_last(void) { puts("end"); }
void *work(void *_) { total += n + own++; return 0; }
void *idle(void *_) { pause(); return 0; }
int count(void) { static int calls; return ++calls; }
void leave(int depth) { if (depth) leave(depth - 1); printf("%d\n", total += n); exit(0); }
__attribute__((noinline)) int stack(void) {
    volatile int never_set[9000], found = never_set[n];
    for (int i = 0; i < 9000; i++) never_set[i] = 1;
    return found;
}
__attribute__((noinline)) int leftovers(void) {
    volatile long never_set[4000];
    int deepest = 0;
    while (deepest < 4000 && !never_set[deepest]) deepest++;
    for (int i = 0; i < 4000; i++) never_set[i] = 1;
    return deepest;
}
void freed(void) {
    for (int size = 64; size < 1 << 20; size *= 8) {
        volatile char *block = malloc(size);
        printf("%d ", block[40]), block[40] = 7, free((void *)block);
        block = malloc(size), printf("%d ", block[40]);
    }
}
int main(void) {
    int what;
    pthread_t thread;
    struct stat input;
    if (scanf("%d %d", &what, &n) != 2) return 9;
    switch (what) {
    case 0: printf("%d %d %d %d\n", total += n, count(), rand(), own++); break;
    case 1: leave(100);
    case 2: pthread_create(&thread, 0, work, 0), pthread_join(thread, 0), last(); break;
    case 3: printf("%d %d\n", large[29999999] += n, filled[8999] += n); break;
    case 4: cursor += fread(cursor, 1, 999, stdin), printf("%s%ld", buffer, cursor - buffer); break;
    case 5: atexit(last), total += n; break;
    case 6: fstat(0, &input), puts(mmap(0, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0)); break;
    case 7: for (int size = 8; size < 1 << 24; size *= 8) printf("%d ", ((int *)malloc(size))[1]++);
            break;
    case 8: printf("%d\n", fileno(fopen("/dev/null", "r"))), fclose(stdin), fclose(stdout); break;
    case 9: printf("lost"), dprintf(1, "%d", n), _exit(0);
    case 10: if (!fork()) exit(0); wait(0), printf("%d %d\n", n, !getenv("HARDCASE_REUSE")); break;
    case 11: printf("%d\n", stack()); break;
    case 12: printf("%d\n", leftovers()); break;
    case 13: freed(); break;
    case 14: pthread_create(&thread, 0, idle, 0), printf("%d\n", n); break;
    case 15: if (n == 3) abort(); break;
    case 16: while (n == 3) __asm__ volatile(""); break;
    }
}
"""
C_HABITS = "static_state exit threads large_arrays input_buffer atexit mmap heap files _exit fork"
C_HABITS += " unset_variable stack_left_by_start_up heap_left_by_free"
CPP = r"""
#include <iostream>
#include <thread>
#include <vector>
int next() { int n; std::cin >> n; return n; }
static int quick = (std::ios::sync_with_stdio(false), 0), first = next();
std::vector<int> seen(3);
struct Last { ~Last() { std::cout << seen.size() << '\n'; } } last;
int main() {
    std::thread([] { seen.resize(seen.size() + next()); }).join();
    try { throw first; } catch (int n) { std::cout << n + 0.5 << std::fixed << ' '; }
}
"""
PYTHON = {
    "static_state": "import helper, math; helper.seen += [input()]; print(helper.seen, math.pi)\n"
    "math.pi = 3; print(hasattr(math, 'x')); math.x = 1",
    "exit": "import sys; print(input(), sys.argv[1:]); exit()",
    "threads": "import threading; threading.Thread(target=lambda: print(input())).start()",
    "large_arrays": "a = [0] * 10**5; a[-1] += len(input()); print(a[-1])",
    "input_buffer": "import builtins, io, os\nprint(input.__name__)\n"
    "builtins.input = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline; print(input())",
    "open_0": "f = open(0)\ndef g(): pass\nprint(f.read())",
    "atexit": "import atexit; atexit.register(print, input()); print(1)",
    "own_stdout": "import io, os, sys; sys.stdout = out = io.StringIO(); print(input())\n"
    "os.write(1, out.getvalue().encode())",
    "unclosed": "out = open(1, 'w'); out.write(input())\ndef f(): pass",
    "destructor": "class A:\n    def __del__(self): print(N)\nN = input(); a = A()",
    "settings": "import decimal, sys; c = decimal.getcontext(); c.prec += 1\n"
    "sys.setrecursionlimit(sys.getrecursionlimit() + 1); print(c.prec, sys.getrecursionlimit())",
}


@pytest.fixture
def own_machine(tmp_path):
    """What a machine learns of a program stays in its cache."""
    with Machine(choose_isolation("auto"), tmp_path) as machine:
        yield machine


def calls(what, count=5, args=False):
    return [
        ProgramCall(b"%d %d\n" % (what, n) + b"x" * (9 - n), [str(n)] * args) for n in range(count)
    ]


def assert_same(machine, source, batch):
    runs = machine.run_reused(source, batch, LIMITS)
    fresh = [machine.run(source, each.stdin, LIMITS, args=each.args) for each in batch]
    assert [(run.status, run.stdout) for run in runs] == [(0, run.stdout) for run in fresh]
    assert {run.start for run in runs[:-1]} == {Start.REUSED}


@pytest.mark.parametrize(("what", "habit"), list(enumerate(C_HABITS.split())))
def test_c_gives_the_same_reused_as_fresh(machine, what, habit):
    assert_same(machine, program(C, "sol.c"), calls(what))


def test_cpp_runs_its_constructors_and_destructors_each_time(machine):
    assert_same(machine, program(CPP, "sol.cpp"), calls(1))


@pytest.mark.parametrize("code", PYTHON.values(), ids=PYTHON)
def test_python_gives_the_same_reused_as_fresh(machine, code):
    assert_same(machine, program(code, others={"helper.py": "seen = []"}), calls(1, 3, args=True))


def on_pypy(code, **others):
    return replace(program(code, others=others), language=LANGUAGES["pypy"])


@needs("pypy3")
def test_pypy_gives_the_same_reused_as_fresh(machine):
    """One program, since each takes PyPy long to build."""
    habits = [code for name, code in PYTHON.items() if name != "destructor"]
    code = f"import sys; exec({habits!r}[int(sys.argv[1])], globals())"
    source = on_pypy(code, **{"helper.py": "seen = []"})
    batch = [ProgramCall(b"%d\n" % n, [str(n)]) for n in [*range(len(habits)), 0]]
    for first in range(0, len(batch) - 2, 3):
        assert_same(machine, source, batch[first : first + 3])


@needs("pypy3")
def test_on_pypy_a_crash_comes_from_a_fresh_process(machine):
    source = on_pypy("import random; assert input()[2] != '3'; print(random.__name__)")
    runs = machine.run_reused(source, calls(0), LIMITS)
    assert [run.status for run in runs] == [0, 0, 0, 1]
    assert runs[-1].start is Start.FRESH
    assert b"AssertionError" in runs[-1].stderr


@pytest.mark.parametrize(
    ("what", "endings"),
    [(14, [(0, None)] * 5), (15, [(0, None)] * 3 + [(-6, None), (0, None)])],
    ids=["thread_left_running", "crash"],
)
def test_what_cannot_be_put_back_ends_the_process_and_loses_no_case(machine, what, endings):
    inputs, runs = [each.stdin for each in calls(what)], []
    with machine.another() as other:
        while left := inputs[len(runs) :]:
            source = program(C, "sol.c")
            runs += other.run_many(source, left, LIMITS, start=Start.REUSED, within_s=9)
    assert [(run.status, run.stop) for run in runs] == endings
    assert {run.start for run in runs if run.status} <= {Start.FRESH}


def test_a_slow_case_is_left_to_a_process_of_its_own(machine):
    with machine.another() as other:
        runs = other.run_reused(program(C, "sol.c"), calls(16), LIMITS)
    assert [(run.status, run.stop) for run in runs] == [(0, None)] * 3


def test_a_share_of_the_passes_is_run_fresh(machine):
    source, starts = program(C, "sol.c"), []
    while len(starts) < 1000:
        runs = machine.run_reused(source, calls(0)[:1] * 250, LIMITS)
        assert runs
        starts += [run.start for run in runs]
    assert 10 <= starts.count(Start.FRESH) <= 14


def test_the_checks_of_python_begin_with_a_new_interpreter_and_return_to_one(machine, monkeypatch):
    monkeypatch.setitem(reuse._CHECK_EVERY, "python", 3)
    with machine.another() as other:
        batches = [other.run_reused(program("print(1)"), calls(0, 3), LIMITS) for _ in range(6)]
    assert [runs[-1].start for runs in batches] == [Start.FRESH, *[Start.FORKED] * 4, Start.FRESH]


@pytest.mark.parametrize("last", ["print(os.environ['N'])", "assert os.environ['N'] == 'x'"])
def test_a_program_that_differs_is_never_reused_again(own_machine, last):
    source = program(f"import os; os.environ['N'] = os.environ.get('N', '') + 'x'\n{last}")
    assert own_machine.run_reused(source, calls(0), LIMITS) == []
    with own_machine.another() as other:
        assert other._reuse(source).run(calls(0), LIMITS, serve=pytest.fail) == []


# Each does what its input says, with a file that it is given and one that it may leave.
JUDGES = {
    "check.c": r"""
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
int runs;
int main(int argc, char **argv) {
    int what;
    char word[99] = "";
    if (scanf("%d", &what) + fscanf(fopen(argv[1], "r"), "%98s", word) < 1) return 9;
    printf("%s %d\n", word, ++runs), fflush(stdout);
    if (what == 43) fprintf(fopen("feedback/said.txt", "a"), "not %s", word), fputs("no", stderr);
    assert(what != 6);
    if (what == 11) *(volatile int *)0 = 1;
    if (what == 42) _Exit(what);
    exit(what);
}
""",
    "check.py": """
import os, sys
what, word = int(input()), open(sys.argv[1]).read()
print(word, flush=True)
if what == 43: open("feedback/said.txt", "a").write("not " + word); sys.stderr.write("no")
assert what != 6
if what == 11: os.kill(os.getpid(), 11)
exit(what)
""",
}


def asked(machine, source, statuses, how="ask"):
    runs = []
    for place, status in enumerate(statuses):
        given = {"args": ["given.txt"], "collect": ["feedback/said.txt"]}
        given["files"] = {"given.txt": b"x" * (20 - place % 20), "feedback/": b""}
        runs.append(getattr(machine, how)(source, b"%d\n" % status, LIMITS, **given))
    return runs


def seen(run):
    return run.status, run.stdout, run.stderr, run.files


@pytest.mark.parametrize("name", JUDGES)
def test_a_judge_replies_as_a_fresh_one_would_whatever_its_exit_code(machine, name, monkeypatch):
    monkeypatch.setattr("pipeline.execution.reuse._FIRST_CHECKED", ())
    monkeypatch.setattr("pipeline.execution.reuse._WALL_S", 30)
    source, statuses = program(JUDGES[name], name), [42, 43, 43, 0, 6, 42, 6, 1, 43, 42]
    starts, lend = [], Launcher.lend
    monkeypatch.setattr(Launcher, "lend", lambda *args: starts.append(lend(*args)))
    with machine.another() as other:
        assert asked(other, source, [0, 0]) == [None, None]
        runs = asked(other, source, statuses)
        assert list(map(seen, runs)) == list(map(seen, asked(other, source, statuses, "run")))
    assert {run.start for run in runs} == {Start.REUSED}
    assert len(starts) == 1


@pytest.mark.parametrize("name", JUDGES)
def test_a_judge_that_crashes_is_left_to_a_process_of_its_own(machine, name):
    with machine.another() as other:
        runs = asked(other, program(JUDGES[name], name), [0, 0, 42, 11, *[43] * 9])
    assert (runs[2].status, runs[3], runs[-1].status) == (42, None, 43)


def test_a_share_of_a_judges_replies_is_fresh_for_each_exit_code(machine):
    with machine.another() as other:
        runs = asked(other, program(JUDGES["check.c"], "check.c"), [42] * 400 + [43] * 9)
    fresh = [run.status for run in runs if run and run.start is Start.FRESH]
    assert 4 <= fresh.count(42) <= 6
    assert fresh.count(43) == 1


def test_a_judge_that_cannot_be_forked_is_not_asked(machine):
    source = program("import stat; exit(stat.CODE)", others={"stat.py": "CODE = 42"})
    with machine.another() as other:
        assert asked(other, source, [0] * 3) == [None] * 3
        assert asked(other, source, [0], "run")[0].start is Start.FRESH


def test_a_run_that_confirms_is_a_new_interpreter(machine):
    source = program("print(open('/proc/self/cmdline').read().endswith('sol.py\\0'))")
    runs = [machine.run(source, b"", LIMITS, start=Start.REUSED, confirms=c) for c in (False, True)]
    assert [(run.start, run.stdout) for run in runs] == [
        (Start.FORKED, b"False\n"),
        (Start.FRESH, b"True\n"),
    ]
