"""A problem's outside checkers as one part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pipeline.model.errors import JudgeError
from pipeline.model.facts import Start
from pipeline.model.verdict import Direction, Finding
from pipeline.problems.checkers.comparing import ADD_A_REFERENCE
from pipeline.problems.checkers.program import CheckerProgram
from pipeline.problems.checkers.scores import credited
from pipeline.problems.input import Input
from pipeline.problems.parts import PARTIAL, AnswerUse, Checker


@dataclass
class ProgramChecker(Checker):
    """An output must pass each program in turn."""

    programs: Sequence[CheckerProgram]
    score: Direction | None
    answer_use = AnswerUse.IF_ANY

    def check(
        self, input: Input, answer: bytes | None, output: bytes, start: Start = Start.FORKED
    ) -> Finding:
        finding = credited(
            self._judge(input, answer, output, start),
            None if self.score else input.flags.full_points,
            lambda: None if answer is None else self._judge(input, answer, answer),
        )
        if answer is None and finding.reason not in ("", PARTIAL):
            self._require_no_answer_needed(input, output)
        return finding

    def screen(self, input: Input, answer: bytes | None, output: bytes) -> Finding:
        return self.check(input, answer, output, Start.REUSED)

    def self_test(self, input: Input, answer: bytes | None) -> list[str]:
        asked = input.data, answer, input.flags.checker_args
        return [warning for each in self.programs for warning in each.self_test(*asked)]

    def _judge(
        self, input: Input, answer: bytes | None, output: bytes, start: Start = Start.FORKED
    ) -> Finding:
        finding = Finding()
        for each in self.programs:
            before = finding
            finding = each.judge(input.data, answer, output, input.flags.checker_args, start)
            if finding.reason:
                break
            if finding.score is None and before.score is not None:
                finding = replace(before, message=finding.message or before.message)
        return finding

    def _require_no_answer_needed(self, input: Input, output: bytes) -> None:
        """A rejection must not be due to the empty file that stands in for the answer."""
        try:
            with_answer = self._judge(input, output, output)
        except JudgeError:
            return
        if not with_answer.reason:
            raise JudgeError(f"the checker needs an answer to compare with; {ADD_A_REFERENCE}")
