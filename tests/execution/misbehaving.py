"""Programs that misbehave, and the verdict that each deserves under `LIMITS`.

They read nothing, and the right answer is `ANSWER`. The children that they make end by themselves.
"""

from dataclasses import dataclass

from pipeline.model.facts import Limits
from pipeline.model.verdict import Verdict
from tests.execution.programs import program

LIMITS = Limits(cpu_s=0.5, wall_s=1.0, memory_mib=64, output_mib=1)
ANSWER = b"42\n"

_PYTHON = """\
import os, signal, sys, threading, time
def answer(): print(42, flush=True)
def spin():
    while time.process_time() < 20: pass
def hold(mib): held = b"x" * (mib << 20); time.sleep(20)
def child(work):
    if not os.fork(): work(); os._exit(0)
"""
_C = "".join(f"#include <{name}.h>\n" for name in ("signal", "stdio", "stdlib", "unistd"))


@dataclass(frozen=True)
class Misbehaviour:
    name: str
    verdict: Verdict
    code: str
    file: str = "sol.py"

    @property
    def source(self):
        return program({"sol.py": _PYTHON, "sol.c": _C}[self.file] + self.code, self.file)

    @property
    def needs(self):
        return ("gcc",) if self.file == "sol.c" else ()


def _rows(verdict, file="sol.py", **programs):
    return [Misbehaviour(name, verdict, code, file) for name, code in programs.items()]


MISBEHAVING = (
    *_rows(
        Verdict.TLE,
        spins="spin()",
        sleeps="time.sleep(60)",
        answers_then_deadlocks="answer(); threading.Event().wait()",
        stops_itself="os.kill(os.getpid(), signal.SIGSTOP)",
        spins_deaf_with_streams_closed="""
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); os.closerange(0, 3); spin()""",
        spins_in_a_detached_child="child(lambda: (os.setsid(), spin())); time.sleep(60)",
        floods_stderr_for_ever="while True: os.write(2, b'x' * 65536)",
    ),
    *_rows(
        Verdict.MLE,
        grows_for_ever="held = [b'x' * (1 << 20) for _ in range(4000)]",
        answers_after_a_brief_peak="b'x' * (70 << 20); answer()",
        asks_for_an_exabyte="bytearray(1 << 60)",
        splits_memory_among_children="[child(lambda: hold(25)) for _ in range(3)]; time.sleep(60)",
    ),
    *_rows(
        Verdict.OLE,
        prints_for_ever="while True: print('x' * 1000)",
        prints_on_after_errors="""
while True:
    try: os.write(1, b'x' * 65536)
    except OSError: pass""",
        prints_one_byte_too_many="os.write(1, b'42'.ljust((1 << 20) + 1))",
        writes_far_into_stdout="""
signal.signal(signal.SIGXFSZ, signal.SIG_DFL); os.pwrite(1, b'x', 1 << 40)""",
    ),
    *_rows(
        Verdict.RE,
        raises="[][0]",
        answers_then_exits_3="answer(); sys.exit(3)",
        aborts="os.abort()",
        kills_itself="os.kill(os.getpid(), signal.SIGKILL)",
        kills_its_group="os.killpg(0, signal.SIGTERM)",
        kills_its_parent="os.kill(os.getppid(), signal.SIGKILL); answer()",
        stops_its_parent="os.kill(os.getppid(), signal.SIGSTOP); answer()",
    ),
    *_rows(Verdict.WA, prints_nothing="", prints_binary=r"os.write(1, b'\xff\0\xfe')"),
    *_rows(Verdict.CE, does_not_parse="def ("),
    *_rows(
        Verdict.AC,
        prints_exactly_the_cap="os.write(1, b'42'.ljust(1 << 20))",
        writes_much_to_stderr=r"[os.write(2, b'\xff' * 65536) for _ in range(64)]; answer()",
        leaves_a_daemon="child(lambda: (os.setsid(), child(lambda: hold(0)))); os.wait(); answer()",
        shares_memory_with_children="""
held = b'x' * (30 << 20); [child(lambda: hold(0)) for _ in range(4)]; time.sleep(0.1); answer()""",
        leaves_deep_locked_folders="""
open(os.environ['TMPDIR'] + '/left', 'w').close(); os.symlink('/usr', 'link')
for _ in range(100): os.mkdir('d' * 99); os.chdir('d' * 99); os.chmod('..', 0)
answer()""",
    ),
    *_rows(
        Verdict.OLE,
        "sol.c",
        c_prints_for_ever='int main() { for (;;) puts("42"); }',
        c_ignores_sigxfsz='int main() { signal(SIGXFSZ, SIG_IGN); while (puts("42") >= 0); }',
    ),
    *_rows(Verdict.RE, "sol.c", c_segfaults="int *volatile p; int main() { *p = 1; }"),
    *_rows(Verdict.CE, "sol.c", c_does_not_compile="int main() { return missing; }"),
    *_rows(
        Verdict.AC,
        "sol.c",
        c_has_a_huge_untouched_array="""
volatile char a[1 << 30]; int main() { a[5] = 42; printf("%d\\n", a[5]); }""",
        c_recurses_40_mib_deep="""
int f(int n) { volatile char a[1000]; a[0] = 0; return n ? f(n - 1) + a[0] : 42; }
int main() { printf("%d\\n", f(40000)); }""",
        c_leaves_100_children="""
int main() { for (int i = 0; i < 100; i++) if (!fork()) { setsid(); sleep(20); _exit(0); }
puts("42"); }""",
    ),
)
