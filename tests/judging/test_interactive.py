"""Solvers and interactors that really talk, judged one case at a time."""

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.judging.judge import Contents, Judge
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Limits, Start
from pipeline.model.invocation import Invocation
from pipeline.model.solver import Solver
from pipeline.problems.definition import Definition
from pipeline.problems.input import CaseFlags
from pipeline.problems.program import ProblemProgram
from pipeline.programs.languages import load_languages
from pipeline.programs.source import source_from_files
from reports.dialogue import turns_of

HEAD = "import os, sys, time\n"
LIMITS = Limits(cpu_s=5, wall_s=20, memory_mib=256, output_mib=8)
TESTLIB = """\
n = int(open(sys.argv[1]).read())
print(n, flush=True)
reply = sys.stdin.readline()
open(sys.argv[2], "w").write(reply)
sys.exit(0 if reply.strip() == str(2 * n) else "not twice")
"""
ICPC = """\
n = int(open(sys.argv[1]).read())
print(n, flush=True)
right = sys.stdin.readline().strip() == str(2 * n)
open(sys.argv[3] + "judgemessage.txt", "a").write("" if right else "not twice")
sys.exit(42 if right else 43)
"""
RIGHT = "print(2 * int(input()), flush=True)\n"
WRONG = "print(input(), flush=True)\n"
TWO_PASSES = """\
n, kept = int(open(sys.argv[1]).read()), sys.argv[3] + "deep/kept"
%s
if sys.stdin.readline().strip() != str(2 * n):
    sys.exit(43)
assert not os.path.exists(sys.argv[3] + "nextpass.in")
if not os.path.exists(kept):
    os.mkdir(sys.argv[3] + "deep")
    open(kept, "w").close()
    open(sys.argv[3] + "nextpass.in", "w").write("50\\n")
sys.exit(42)
"""


def source(text):
    return source_from_files({"main.py": (HEAD + text).encode()}, load_languages())


def program(text, title="the interactor"):
    return ProblemProgram(title, source(text))


@pytest.fixture(scope="module")
def machine():
    with Machine(choose_isolation("auto")) as opened:
        yield opened


@pytest.fixture
def run(machine):
    def judged(text, interactor=TESTLIB, limits=LIMITS, start=Start.FRESH, **parts):
        definition = Definition(interactor=interactor and program(interactor), **parts)
        code = source(text)
        judge = Judge(Contents({"p": definition}, {"s": code}), machine)
        solver = Solver(0, "sol", "p", "s", limits, limits.cpu_s)
        return next(judge.run(solver, [judge.problem(solver).load(b"3\n")], start))

    return judged


def test_a_solver_gets_the_arguments_and_files_of_its_test(run):
    flags = CaseFlags(invocation=Invocation(("factor",), (("factor", b"2"),)))
    text = "print(int(open(sys.argv[1]).read()) * int(input()), flush=True)\n"
    assert run(text, flags=(flags,), reference=program(text)).verdict == "AC"


@pytest.mark.parametrize("interactor", [TESTLIB, ICPC], ids=["testlib", "icpc"])
def test_either_convention_is_found_and_a_failure_keeps_its_dialogue(run, interactor):
    assert (
        run(RIGHT, interactor).verdict == run(RIGHT, interactor, start=Start.FORKED).verdict == "AC"
    )
    trial = run(WRONG, interactor)
    assert (trial.verdict, trial.finding.message) == ("WA", "not twice")
    end = """[end: the judge rejected after reading the solver's turn 1, "3": not twice]"""
    assert (trial.dialogue(), trial.heard) == (f"<3\n>3\n{end}\n", b"3\n")


@pytest.mark.parametrize("then", ["input()", "os._exit(1)", "while True: print(1)"])
def test_a_rejection_wins_over_whatever_the_solver_does_next(run, then):
    assert run(WRONG + then).verdict == "WA"


def test_a_crash_wins_over_the_rejection_or_the_crash_that_it_causes(run):
    assert run("1 / 0").finding.reason == "ZeroDivisionError"
    assert run("1 / 0", "input()").finding.reason == "ZeroDivisionError"


def test_a_solver_must_end_cleanly_after_it_is_accepted(run):
    assert run(RIGHT + "input()").finding.reason == "EOFError"


def test_an_interactor_that_crashes_blames_nobody(run):
    trial = run(RIGHT, "print(1, flush=True); input(); 1 / 0")
    assert trial.verdict == "JE"
    assert trial.dialogue().startswith("<1\n>2\n[end: JE after the solver's turn 1,")
    assert "must reject one that ends too early" in run("", "input()").finding.message


def test_a_solver_that_does_not_flush_is_stopped_without_waiting_for_a_limit(run):
    trial = run("print(2 * int(input())); sys.stdin.read()")
    assert (trial.verdict, trial.finding.reason, trial.doubt) == ("TLE", "deadlock", "")
    assert "flush" in trial.hint
    assert trial.dialogue().startswith("<3\n[end: TLE: it and the interactor each wait")


def test_a_thread_that_waits_while_another_sleeps_is_no_deadlock(run):
    late = "lambda: (time.sleep(0.2), print(6, flush=True))"
    assert (
        run(f"import threading; threading.Thread(target={late}).start(); sys.stdin.read()").verdict
        == "AC"
    )


@pytest.mark.parametrize("solver", ["time.sleep(60)", "print('x' * 4_000_000)"])
def test_a_solver_that_never_reads_is_blamed(run, solver):
    limits = Limits(5, 0.3, 256, 8)
    trial = run(solver, "print('y' * 4_000_000)", limits, convention="testlib")
    assert trial.verdict == "TLE"
    assert "full pipe" in trial.hint
    assert len(trial.dialogue()) < 25_000


def test_a_solver_may_end_without_reading_it_all(run):
    wants_silence = "print('y' * 4_000_000); sys.exit(bool(sys.stdin.read()))"
    assert run("", wants_silence, convention="testlib").verdict == "AC"


@pytest.mark.slow
def test_the_interactors_time_is_not_the_solvers(run):
    slow = "while time.process_time() < 0.4: pass\ntime.sleep(0.4)\n" + TESTLIB
    trial = run(RIGHT, slow, Limits(0.3, 0.3, 256, 8), convention="testlib")
    assert trial.verdict == "AC"


def test_endless_output_is_stopped(run):
    limits = Limits(5, 20, 256, 1)
    trial = run("while True: print('x' * 999)", "sys.stdin.read()", limits, convention="testlib")
    assert trial.verdict == "OLE"


def test_an_interactor_may_close_its_output_and_await_the_reply(run):
    closing = TESTLIB.replace("reply = ", "os.close(1); reply = ")
    assert run("print(2 * int(sys.stdin.read()))", closing, convention="testlib").verdict == "AC"


def test_the_solver_cannot_see_the_interactors_files(run):
    if not choose_isolation("auto").confined:
        pytest.skip("needs bubblewrap")
    look = "input(); print(os.listdir('/box') + os.listdir('/tmp/.'), os.listdir('/program'))"
    assert "input.txt" not in (dialogue := run(look).dialogue())
    assert "main.py" in dialogue


def test_a_checker_judges_the_output_by_the_one_that_the_reference_leads_to(run):
    lenient = TESTLIB.rpartition("sys.exit")[0]
    same = "sys.exit(0 if open(sys.argv[2]).read() == open(sys.argv[3]).read() else 'differs')"
    parts = {"checkers": (program(same),), "reference": program(RIGHT), "convention": "testlib"}
    assert run(RIGHT, lenient, **parts).verdict == "AC"
    trial = run(WRONG, lenient, **parts)
    assert trial.finding.message == "differs"
    assert trial.dialogue().endswith("rejected the outcome of the whole dialogue: differs]\n")


def test_a_case_that_the_reference_fails_too_blames_nobody(run):
    trial = run(WRONG, reference=program(WRONG, "the reference"))
    assert trial.verdict == "JE"
    assert "rejects the reference" in trial.finding.message


def test_an_interactor_that_accepts_anything_is_refused(machine):
    problem = Definition(interactor=program("print('WA')")).open(machine)
    with pytest.raises(JudgeError, match="accepts both an empty output and garbage"):
        problem.self_test(problem.load(b"3\n"))


@pytest.mark.parametrize("interactive", [True, False])
def test_the_next_pass_gets_the_next_input_and_the_same_feedback_folder(run, interactive):
    parts = {"interactor": TWO_PASSES % "print(n, flush=True)", "convention": "icpc"}
    if not interactive:
        parts |= {"interactor": None, "checkers": (program(TWO_PASSES % ""),)}
    assert run(RIGHT, passes=2, **parts).verdict == "AC"
    trial = run("input(); print(6)", passes=2, **parts)
    assert trial.verdict == "WA"
    assert trial.dialogue().startswith("<3\n>6\n---\n<50\n>6\n[end: in pass 2, the judge rejected")
    assert trial.finding.message.startswith("pass 2: ")
    assert "asks for pass 2, and the limit is 1" in run(RIGHT, passes=1, **parts).finding.message


def test_a_checker_that_the_interactor_would_leave_idle_is_an_error(machine):
    problem = Definition(interactor=program(ICPC), checkers=(program("sys.exit(1)"),)).open(machine)
    with pytest.raises(JudgeError, match="the checker would judge nothing"):
        problem.self_test(problem.load(b"3\n"))


def test_a_checker_that_asks_for_an_undeclared_pass_accepts_nobody(run):
    trial = run(RIGHT, None, checkers=(program(TWO_PASSES % ""),), convention="icpc")
    assert (trial.verdict, "--passes" in trial.finding.message) == ("JE", True)


def test_to_reject_and_to_ask_for_a_pass_is_a_judge_error(run):
    both = "open(sys.argv[3] + 'nextpass.in', 'w').close(); sys.exit(43)"
    assert run(RIGHT, both, passes=2).verdict == "JE"


def test_a_testlib_interactors_output_is_its_next_input(run):
    assert run("input(); print(6)", passes=2).dialogue().startswith("<3\n>6\n---\n<6\n>6\n[end")


def test_a_solver_that_floods_a_slow_interactor_and_ignores_its_replies_is_blamed(run):
    slow = "while input(): print(1, flush=True); time.sleep(0.01)"
    limits = Limits(5, 0.3, 256, 8)
    assert run("while True: print('? 1' * 99)", slow, limits, convention="testlib").verdict == "TLE"


BATCH = "input(); print(*(f'? {-i if i == %d else i}' for i in range(1, %d + 1)), sep='\\n')"
LINE_BY_LINE = """\
print(1, flush=True)
for line in sys.stdin:
    if "-" in line:
        print("a negative query", file=sys.stderr)
        sys.exit(%d)
    %s
"""
UNREAD = "[the solver wrote more, which the judge never read]"


@pytest.mark.parametrize(
    ("interactor", "convention", "illegal", "count"),
    [
        (LINE_BY_LINE % (1, "pass"), "testlib", 40, 66),
        (LINE_BY_LINE % (43, "print('yes', flush=True)"), "icpc", 40, 66),
        (LINE_BY_LINE % (1, "print('yes', flush=True)"), "testlib", 3000, 5000),
    ],
    ids=["silent", "replying", "long"],
)
def test_a_batch_ends_at_the_query_that_was_rejected(run, interactor, convention, illegal, count):
    text = run(BATCH % (illegal, count), interactor, convention=convention).dialogue()
    *_, query, remark, end = turns_of(text)
    assert (query.label, query.text, remark.text) == (f"solver {illegal}", f"? -{illegal}", UNREAD)
    assert f"""rejected after reading the solver's turn {illegal}, "? -{illegal}":""" in end.text


def test_a_query_that_follows_the_rejection_is_left_out(run):
    slow = "input(); print(-1, flush=True); time.sleep(0.2); sys.exit('no')"
    text = run("print('a', flush=True); input(); print('b')", slow, convention="testlib").dialogue()
    assert text.splitlines()[:3] == [">a", "<-1", UNREAD]


@pytest.mark.parametrize(
    ("count", "message"),
    [(66, "no"), pytest.param(900, "query 400 is negative", marks=pytest.mark.slow)],
)
def test_a_batch_that_is_judged_as_a_whole_keeps_its_illegal_query(run, count, message):
    whole, illegal = (
        f"print(1, flush=True); sys.stdin.read(); sys.exit({message!r})",
        count * 4 // 9,
    )
    text = run(BATCH % (illegal, count), whole, convention="testlib").dialogue()
    assert (f"solver {illegal}", f"? -{illegal}") in [(t.label, t.text) for t in turns_of(text)]
    assert "rejected at the end of the solver's output" in text


def test_a_checker_of_several_passes_is_followed_to_the_line_that_it_rejects(run):
    checker = program(LINE_BY_LINE % (43, "pass"))
    text = run(BATCH % (2, 66), None, checkers=(checker,), convention="icpc", passes=2).dialogue()
    assert text.splitlines()[:4] == ["<3", ">? 1", ">? -2", UNREAD]


def test_a_judge_that_does_not_repeat_itself_is_not_said_to_have_read_a_turn(run):
    random = "print(os.urandom(8).hex(), flush=True); input(); sys.exit('no')"
    *_, remark, end = run(BATCH % (1, 3), random, convention="testlib").dialogue().splitlines()
    assert remark == "[the judge may not have read the solver's last turns]"
    assert "rejected at or before the solver's turn" in end
