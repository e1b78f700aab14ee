"""An outside checker, called as testlib or as ICPC packages call one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pipeline.execution.machine import Machine
from pipeline.model.errors import JudgeError
from pipeline.model.expectations import NOT_THE_JUDGE_MESSAGE
from pipeline.model.facts import Execution, Start
from pipeline.model.verdict import Direction, Finding
from pipeline.problems.checkers.argument_order import OrderCheck
from pipeline.problems.checkers.printed_verdict import PrintedVerdicts, refuse_if_rejection
from pipeline.problems.checkers.proof import BY_EXIT_CODE, RejectionProof
from pipeline.problems.checkers.scores import (
    MULTIPLIER_FILE,
    SCORE_FILE,
    printed_score,
    written_score,
)
from pipeline.problems.comparison.tokens import WRONG_ANSWER
from pipeline.problems.parts import PARTIAL
from pipeline.problems.program import ProblemProgram, crashed, first_message

Convention = Literal["auto", "testlib", "icpc", "answer-first"]

ICPC_ACCEPTED, ICPC_WRONG = 42, 43

NEXT_INPUT = "feedback/nextpass.in"

_TESTLIB_WRONG, _TESTLIB_FORMAT, _TESTLIB_FAILED, _TESTLIB_SCORE = 1, (2, 4, 8), 3, 7
_TESTLIB_REJECTS = (b"wrong answer ", b"wrong output format ", b"unexpected eof ")
_SCORE = re.compile(
    r"(?:points\s+|score\W*)?([+-]?(?:[0-9]*+\.)?[0-9]++(?:e[+-]?[0-9]{1,2})?)", re.I
)
# testlib's _pc(n) exits with n, whatever else that code means.
_PARTLY = re.compile(r"partially correct \(([0-9]{1,3})\)")
_MESSAGES = ("feedback/judgemessage.txt", "feedback/teammessage.txt")
_SURELY_KEPT = 1000
_SCORES = (SCORE_FILE, MULTIPLIER_FILE)


@dataclass
class CheckerProgram:
    """Under "auto", the first case that it is asked about settles its convention."""

    program: ProblemProgram
    convention: Convention
    answers_pass: bool
    machine: Machine
    score: Direction | None = None
    """If set, points are a score. Otherwise they say that the answer is only partly right."""

    def __post_init__(self) -> None:
        uses_testlib = any(b"registerTestlibCmd" in s for s in self.program.source.files.values())
        self._order = OrderCheck(self.program.title, self.convention, uses_testlib)
        self._proof = RejectionProof(self.program.title, BY_EXIT_CODE, self.score, self.faults)
        self._printed = PrintedVerdicts(self.program.title)

    def judge(
        self, data: bytes, answer: bytes | None, output: bytes, args: Sequence[str], start: Start
    ) -> Finding:
        self.settle(data, answer, output, args)
        finding = self._ask(data, args, answer, output, start)
        if self.faults(finding):
            return finding
        judging = partial(self._ask, data, args, answer)
        self._proof.before_accepting(judging, answer, output)
        self._printed.check(judging, answer, output, finding)
        if answer is not None and self.convention != "icpc":
            self._order.check_acceptance(partial(self._ask, data, args), answer, output)
        return finding

    def faults(self, finding: Finding) -> bool:
        """Whether it rejects the output, or accepts it and withholds points."""
        if finding.reason or finding.score is None or not self.program.gives_points:
            return bool(finding.reason)
        return finding.score < 1 if finding.score_is_share else finding.score <= 0

    def self_test(self, data: bytes, answer: bytes | None, args: Sequence[str]) -> list[str]:
        """Raises `JudgeError` if it never rejects, or takes the output for the answer."""
        try:
            self.settle(data, answer, b"", args)
        except JudgeError:
            if answer is None:
                return []  # It has no right output to go by, until a solver gives one.
            raise
        if answer is not None and self.convention != "icpc":
            self._order.test(partial(self._ask, data, args), answer)
        return self._proof.test(partial(self._ask, data, args, answer), answer)

    def _ask(
        self,
        data: bytes,
        args: Sequence[str],
        answer: bytes | None,
        output: bytes,
        start: Start = Start.FORKED,
    ) -> Finding:
        """A reused process may accept an output. Anything else is for a fresh one to say."""
        call = self._call_icpc if self.convention == "icpc" else self._call_testlib
        execution = call(data, answer or b"", output, args, start)
        if execution.start is not Start.REUSED:
            return self._finding(execution)
        with suppress(JudgeError):
            if not self.faults(finding := self._finding(execution)):
                return finding
        fresh = call(data, answer or b"", output, args, Start.FRESH)
        if fresh.status != execution.status:
            self.machine.stop_reusing(self.program.source)
        return self._finding(fresh)

    def _finding(self, execution: Execution) -> Finding:
        if NEXT_INPUT in execution.files:
            raise JudgeError(
                f"{self.program.title} writes nextpass.in; give --passes, or in a package"
                " `type: multi-pass`"
            )
        return self.read(execution)

    def read(self, execution: Execution) -> Finding:
        """What a run under the settled convention means."""
        return (self._read_icpc if self.convention == "icpc" else self._read_testlib)(execution)

    def settle(self, data: bytes, answer: bytes | None, output: bytes, args: Sequence[str]) -> None:
        """Finds the convention by the right answer, or by `output` if there is none."""
        if self.convention != "auto":
            return
        probe = data, answer or b"", output if answer is None else answer, args, Start.FORKED
        icpc = self._call_icpc(*probe)
        if icpc.status in (ICPC_ACCEPTED, ICPC_WRONG):
            self.convention = "icpc"
            return
        testlib = self._call_testlib(*probe)
        may_be_wrong = answer is None or not self.answers_pass
        if (
            testlib.status in (0, _TESTLIB_SCORE)
            or testlib.stderr.startswith((*_TESTLIB_REJECTS, b"FAIL ", b"partially correct"))
            or (may_be_wrong and not self._mentions(ICPC_WRONG))
        ):
            self.convention = "testlib"
            return
        if crashed(icpc) and crashed(testlib):
            raise self.program.failure(icpc if self._mentions(ICPC_WRONG) else testlib)
        raise JudgeError(
            f"cannot tell how to call {self.program.title}: given "
            f"{'an output' if may_be_wrong else 'the right answer'}, it exits with "
            f"{testlib.status} as testlib's `INPUT OUTPUT ANSWER`, and with {icpc.status} as "
            "ICPC's `INPUT ANSWER FEEDBACK/ < OUTPUT`; correct it, or give --convention",
            testlib.stderr + icpc.stderr,
        )

    def _mentions(self, code: int) -> bool:
        texts = self.program.source.files.values()
        # Nothing can be read from a compiled program, so it may.
        return any(b"\0" in text or re.search(rb"\b%d\b" % code, text) for text in texts)

    def _call_icpc(
        self, data: bytes, answer: bytes, output: bytes, args: Sequence[str], start: Start
    ) -> Execution:
        files = {"input.txt": data, "answer.txt": answer, "feedback/": b""}
        collect = *_MESSAGES, *_SCORES, NEXT_INPUT
        return self.program.ask(self.machine, output, [*files, *args], files, collect, start)

    def _call_testlib(
        self, data: bytes, answer: bytes, output: bytes, args: Sequence[str], start: Start
    ) -> Execution:
        files = {"input.txt": data, "output.txt": output, "answer.txt": answer}
        last = "answer.txt", "output.txt"
        names = ["input.txt", *(last if self.convention == "answer-first" else reversed(last))]
        return self.program.ask(self.machine, b"", [*names, *args], files, start=start)

    def _read_icpc(self, execution: Execution) -> Finding:
        if crashed(execution) and execution.status not in (ICPC_ACCEPTED, ICPC_WRONG):
            raise self.program.failure(execution)
        left = execution.files
        message = _icpc_message(execution, self.program.sought)
        if execution.status == ICPC_WRONG:
            return Finding(WRONG_ANSWER, message or f"{self.program.title} rejects the output")
        if execution.status != ICPC_ACCEPTED:
            raise JudgeError(
                f"{self.program.title} exited with {execution.status}, and not with 42 or 43",
                execution.stderr or message.encode(),
            )
        score, is_share = written_score(self.program.title, left)
        if score is None and not self.program.scores_by_file:
            score = self._printed_score(execution, *(left.get(name, b"") for name in _MESSAGES))
        return Finding(message=message, score=score, score_is_share=is_share)

    def _read_testlib(self, execution: Execution) -> Finding:
        status, message = execution.status, first_message(execution.stderr, execution.stdout)
        if partly := _PARTLY.match(message):
            return self._points(message, float(partly[1]))
        if status == 0:
            return self._acceptance(self.program.succeeded(execution), message)
        # A rejection may quote the output, and an output may look like a traceback.
        quotes = status > 0 and execution.stderr.startswith(_TESTLIB_REJECTS)
        if crashed(execution) and not quotes:
            raise self.program.failure(execution)
        if status == _TESTLIB_SCORE:
            score = _SCORE.match(message)
            return self._points(
                message, float(score[1]) if score else self._printed_score(execution)
            )
        if status == _TESTLIB_WRONG or status in _TESTLIB_FORMAT:
            message = message or f"{self.program.title} rejects the output"
            return Finding(WRONG_ANSWER, message, "format" if status in _TESTLIB_FORMAT else "")
        if status == _TESTLIB_FAILED:
            raise JudgeError(f"{self.program.title} gave up: {message}", execution.stderr)
        raise self.program.failure(execution)

    def _acceptance(self, execution: Execution, message: str) -> Finding:
        score = self._printed_score(execution)
        if score is None:
            for stream in execution.stdout, execution.stderr:
                refuse_if_rejection(first_message(stream), self.program, execution)
        return Finding(message=message, score=score)

    def _points(self, message: str, score: float | None) -> Finding:
        return Finding("" if self.score and score is not None else PARTIAL, message, score=score)

    def _printed_score(self, execution: Execution, *more: bytes) -> float | None:
        streams = execution.stdout, execution.stderr, *more
        return printed_score(self.program.title, *streams, strict=bool(self.score))


def _icpc_message(execution: Execution, sought: Sequence[str]) -> str:
    """An output validator's message, in which a package's expectations search for `sought`.

    Only judgemessage.txt counts for that, and all of it, though a record keeps just the start.
    """
    judge, team = (execution.files.get(name, b"") for name in _MESSAGES)
    message = first_message(judge, team, execution.stderr)
    if not judge.strip():
        misleads = any(text in message for text in sought)
        return NOT_THE_JUDGE_MESSAGE + message if misleads else message
    later = [text for text in sought if text.encode() in judge]
    return "".join(f"…{text}… " for text in later if text not in message[:_SURELY_KEPT]) + message
