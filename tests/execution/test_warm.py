import pytest

from pipeline.model.facts import Start
from tests.execution.programs import LIMITS, program

BOTH = Start.FRESH, Start.FORKED
BESIDE = {
    "helper.py": "seen = []\nout = open(1, 'w', closefd=False)",
    "solvers/mine.py": "NAME = 'mine'",
}
SCRIPTS = {
    "names": ("import sys; print(__name__, __spec__, sys.argv[1:])", "__main__ None ['-a']\n", 0),
    "open_0": ("import os; print(os.fstat(0).st_size, open(0).read())", "3 1 2\n", 0),
    "dev_stdin": ("print(open('/dev/stdin').read())", "1 2\n", 0),
    "exit_code": ("print(1); exit(259)", "1\n", 3),
    "exit_text": ("import sys; sys.exit('no')", "", 1),
    "traceback": ("def f(): return 1 // 0\nf()", "", 1),
    "atexit": ("import atexit; atexit.register(print, 'last'); print(1)", "1\nlast\n", 0),
    "unclosed": ("out = open(1, 'w'); out.write('kept')\ndef f(): pass", "kept", 0),
    "destructor": ("class A:\n    def __del__(self): print(N)\nN = 7; a = A()", "7\n", 0),
    "state": (
        "import helper, math; helper.seen += [hasattr(math, 'x')]; math.x = 1\n"
        "helper.out.write(str(helper.seen))",
        "[False]",
        0,
    ),
    "own_solvers_folder": ("from solvers.mine import NAME; print(NAME)", "mine\n", 0),
    "thread": (
        "import sys, threading; sys.setrecursionlimit(10**6); threading.stack_size(1 << 26)\n"
        "def f(n): return n and f(n - 1) + 1\n"
        "threading.Thread(target=lambda: print(f(50000))).start()",
        "50000\n",
        0,
    ),
    "default_depth": ("def f(n): return n and f(n - 1) + 1\nprint(f(995))", "995\n", 0),
    "pool": (
        "import multiprocessing as m\ndef f(x): return -x\n"
        "if __name__ == '__main__':\n    with m.Pool(1) as p: print(p.map(f, [1]))",
        "[-1]\n",
        0,
    ),
    "descriptors": ("import os; print(os.listdir('/proc/self/fd'))", "['0', '1', '2', '3']\n", 0),
}


@pytest.mark.parametrize(("code", "stdout", "status"), SCRIPTS.values(), ids=SCRIPTS)
def test_a_fork_behaves_as_a_fresh_interpreter(machine, code, stdout, status):
    source = program(code, others=BESIDE)
    runs = [
        machine.run(source, b"1 2", LIMITS, args=["-a"], start=s) for s in (*BOTH, Start.FORKED)
    ]
    expected = stdout.encode(), status, runs[0].stderr
    assert [(run.stdout, run.status, run.stderr) for run in runs] == [expected] * 3


def test_imports_are_loaded_already_and_random_numbers_are_fresh(machine):
    source = program("""
        import sys; loaded = "numpy.random" in sys.modules
        import random, numpy as np
        print(loaded, random.random(), np.random.random(), hash("a"))""")
    runs = machine.run_many(source, [b""] * 3, LIMITS, start=Start.FORKED, within_s=60)
    loaded, ours, numpys, hashes = zip(*(run.stdout.split() for run in runs), strict=True)
    assert set(loaded) == {b"True"}
    assert (len(set(ours)), len(set(numpys)), len(set(hashes))) == (3, 3, 1)


def test_a_local_module_wins_over_one_that_was_preloaded(machine):
    source = program(
        "import fractions, numbers; print(numbers.MINE)", others={"numbers.py": "MINE = 1"}
    )
    fresh, warm = (machine.run(source, b"", LIMITS, start=s) for s in BOTH)
    assert (warm.stdout, warm.status) == (fresh.stdout, fresh.status)
    source = program("import struct; print(struct.MINE)", others={"struct.py": "MINE = 1"})
    assert machine.run(source, b"", LIMITS, start=Start.FORKED).stdout == b"1\n"


def test_a_fork_is_under_the_limits_and_other_languages_ignore_warm(machine):
    spinner, script = program("while True: pass"), program("#!/bin/sh\necho 1", "sol")
    assert machine.run(spinner, b"", LIMITS, start=Start.FORKED, stop_cpu_s=0.05).stop == "cpu"
    assert tuple(machine.possible_start(each, Start.FORKED) for each in (script, spinner)) == BOTH
    assert machine.run(script, b"", LIMITS, start=Start.FORKED).stdout == b"1\n"


def test_a_fork_never_recurses_deeper_than_a_fresh_interpreter(machine):
    source = program("""
        def dive(depth):
            try: return dive(depth + 1)
            except RecursionError: return depth
        print(dive(0))""")
    fresh, warm = (int(machine.run(source, b"", LIMITS, start=s).stdout) for s in BOTH)
    assert fresh - 3 <= warm <= fresh
