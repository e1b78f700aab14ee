"""`hardcase debug`, with the real gdb and pdb."""

import os
import pty
import select
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import COMMAND
from tests.needs import needs

TESTS = {"p/1.in": "3\n", "p/1.ans": "6\n"}
HELPER = "import json\n\n\ndef read(text):\n    return json.loads(text + ']')\n"
INTERACTOR = 'read n < "$1"; echo $((n + 4)); read r; [ "$r" = 14 ] && exit 42; exit 43\n'


def fail(hc, files, command, *flags):
    write_files(Path(), TESTS | files)
    hc(command, "-j", 1, *flags, code=1)


def debug(typed, *arguments):
    """All that it prints while this is typed."""
    done = subprocess.run(
        [*COMMAND, "debug", *arguments],
        input=typed,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=60,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def test_pdb_opens_at_the_exception_in_the_users_own_module(hc):
    solver = "import helper\nall = open(0).read()\nprint(helper.read(all))\n"
    fail(hc, {"my code/sol.py": solver, "my code/helper.py": HELPER}, "grade ./p", "my code/sol.py")
    said = debug("p text\nup\np len(all) + 40\nq\n")
    assert "JSONDecodeError" in said
    assert f"> {Path.cwd()}/my code/helper.py(5)read()" in said
    assert "(Pdb) '3\\n'" in said
    assert "(Pdb) 42" in said


def test_pdb_reads_the_terminal_and_stops_at_the_start_of_a_wrong_answer(hc):
    fail(hc, {"sol.py": "n = int(input())\nprint(n + 1)\n"}, "grade ./p sol.py")
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([*COMMAND, "debug"], **streams) as process:
        try:
            said = b""
            for prompts, typed in enumerate([b"next\n", b"p n * 111\n", b"continue\n"], 1):
                while said.count(b"(Pdb) ") < prompts:
                    assert select.select([ours], [], [], 60)[0], said
                    said += os.read(ours, 4096)
                os.write(ours, typed)
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert f"> {Path.cwd()}/sol.py(1)<module>()".encode() in said
    assert b"333" in said


@pytest.mark.slow
def test_pdb_gets_named_files_a_threads_exception_and_the_stored_source_of_a_lost_file(hc):
    solver = (
        "import threading\n"
        "def main():\n    n = int(open('in.txt').read())\n    print(1 // (n - 3))\n"
        "threading.Thread(target=main).start()\n"
    )
    fail(hc, {"sol.py": solver}, "grade ./p sol.py --io-files in.txt,-")
    Path("sol.py").unlink()
    said = debug("p n * 111\nq\n")
    assert "as it was then" in said
    assert "sol.py(4)main()" in said
    assert "333" in said


@pytest.mark.slow
def test_an_interactive_solver_hears_what_the_interactor_said(hc):
    files = {"talk.sh": INTERACTOR, "sol.py": "n = int(input())\nprint([][n], flush=True)\n"}
    fail(hc, files, "grade ./p sol.py --interactor talk.sh")
    assert "777" in debug("p n * 111\nq\n")


@pytest.mark.slow
@needs("gcc", "gdb")
def test_gdb_stops_at_the_sanitizers_line_in_the_users_header(hc):
    header = "int at(int *values, int index) {\n    return values[index];\n}\n"
    solver = (
        '#include <stdio.h>\n#include <stdlib.h>\n#include "at.h"\n'
        'int main() {\n    int n;\n    scanf("%d", &n);\n'
        '    printf("%d\\n", at(calloc(3, 4), n) * 0);\n}\n'
    )
    files = {"my lib/at.h": header, "sol.c": solver}
    fail(hc, files, "stress ./p sol.c --tests p --shrink-time 1", "--cflags=-I'my lib'")
    os.chdir("p")
    said = debug("print index * 111\ninfo source\n", "--out", "../hardcase-out")
    assert "heap-buffer-overflow" in said
    assert f"Current source file is {Path.cwd().parent}/my lib/at.h" in said
    assert "= 333" in said


@pytest.mark.slow
@needs("gcc", "gdb")
def test_gdb_leaves_the_librarys_frames_at_a_crash_and_starts_a_wrong_answer_at_main(hc):
    solver = (
        "#include <assert.h>\n#include <stdio.h>\n"
        'int main() {\n    int n;\n    scanf("%%d", &n);\n    %s;\n}\n'
    )
    fail(hc, {"sol.c": solver % "assert(n != 3)"}, "grade ./p sol.c")
    said = debug("print n * 111\n")
    assert f"in main () at {Path.cwd()}/sol.c:6" in said
    assert "= 333" in said
    fail(hc, {"sol.c": solver % 'puts("7")'}, "grade ./p sol.c")
    said = debug("next\nprint n * 111\n")
    assert f"main () at {Path.cwd()}/sol.c:5" in said
    assert "= 333" in said


@pytest.mark.slow
@needs("gcc")
def test_without_gdb_it_prints_commands_that_work(hc, monkeypatch):
    solver = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", n * 111); }\n'
    fail(hc, {"sol.c": solver}, "grade ./p sol.c")
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda n, **k: None if n == "gdb" else which(n, **k))
    printed = hc("debug")
    assert "gdb is not installed" in printed.err
    assert f"{Path.cwd()}/sol.c" in printed.out
    assert subprocess.check_output(["sh", "-ec", printed.out]) == b"333"


def test_a_students_program_leaves_the_sandbox_only_if_the_user_says_so(hc):
    fail(hc, {"all/ann.sh": "echo 1\n", "all/bo.sh": "echo 6\n"}, "grade ./p all --sandbox off")
    hc("debug")
    assert "outside the sandbox" in hc("debug --sandbox auto", code=2).err
    assert "outside the sandbox" in hc("debug latest all/bo.sh --sandbox on", code=2).err
