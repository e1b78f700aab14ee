"""Judges outputs by a problem's reference and checkers, and makes sure that they can be trusted."""

import math
from collections.abc import Callable
from dataclasses import replace

from pipeline.execution.machine import Machine
from pipeline.model.errors import JudgeError
from pipeline.model.verdict import Finding
from pipeline.problems.checkers.program import PARTIAL, Checker
from pipeline.problems.external.spec import ExternalInput, ExternalSpec
from pipeline.problems.interface import GARBAGE
from pipeline.problems.program import CannotStart
from pipeline.problems.references.program import Reference

ADD_A_REFERENCE = "add a brute.* program or --ref, or an .ans file beside each test"

Compare = Callable[[ExternalInput, bytes | None, bytes], Finding]
"""Judges where there is no checker. Takes an input, its answer and an output."""


class OutputChecks:
    """The reference runs when an answer is first needed, and once for each instance."""

    def __init__(self, spec: ExternalSpec, machine: Machine, compare: Compare) -> None:
        self._spec, self._machine, self._compare = spec, machine, compare
        self._checkers = [
            Checker(each, spec.convention, spec.answers_pass, machine, bool(spec.score))
            for each in spec.checkers
        ]
        self.reference = Reference(spec.reference, spec.spares, machine) if spec.reference else None

    def answer(self, instance: ExternalInput, cpu_s: float = math.inf) -> bytes | None:
        if instance.answer is not None or self.reference is None:
            return instance.answer
        return self.reference.answer(instance, cpu_s)

    def check(self, instance: ExternalInput, answer: bytes | None, output: bytes) -> Finding:
        finding = self._judge(instance, answer, output)
        if _rejects(finding):
            self.check_reference(instance, answer)
            if answer is None and self._checkers:
                self._check_missing_answer(instance, output)
        return finding

    def self_test(self, instance: ExternalInput, answer: bytes | None) -> list[str]:
        self.check_reference(instance, answer)
        warnings = []
        for checker in self._checkers:
            if answer is not None:
                # One that fails on the right answer is broken, and not merely fragile.
                warnings += checker.test_order(instance.data, answer, instance.flags.checker_args)
            warnings += self._try_nonsense(checker, instance, answer)
        return warnings

    def check_reference(self, instance: ExternalInput, answer: bytes | None) -> None:
        """Where the reference's own output is rejected, a solver's rejection proves nothing."""
        reference = self._spec.reference if self._spec.answers_pass else None
        if reference and answer is not None and instance.answer is None:
            finding = self._judge(instance, answer, answer)
            if _rejects(finding):
                raise JudgeError(f"the checker rejects {reference.title}: {finding.message}")

    def _check_missing_answer(self, instance: ExternalInput, output: bytes) -> None:
        """A rejection must not be due to the empty file that stands in for the answer."""
        try:
            with_answer = self._judge(instance, output, output)
        except JudgeError:
            return
        if not with_answer.reason:
            raise JudgeError(f"the checker needs an answer to compare with; {ADD_A_REFERENCE}")

    def _try_nonsense(
        self, checker: Checker, instance: ExternalInput, answer: bytes | None
    ) -> list[str]:
        title, args = checker.program.title, instance.flags.checker_args
        try:
            findings = [checker.judge(instance.data, answer, out, args) for out in (b"", GARBAGE)]
        except CannotStart:
            return []  # The first case will say so.
        except JudgeError as error:
            return [f"a solver with an empty or malformed output will get JE: on one, {error}"]
        if any(finding.reason for finding in findings):
            return []
        complaint = (
            f"{title} accepts both an empty output and garbage; to reject an output it must exit"
            " with 1 (testlib) or 43 (ICPC)"
        )
        if scores := [finding.score for finding in findings if finding.score is not None]:
            # A score can stand for the rejection, unless it would beat the right answers.
            if self._spec.score == "max" or (self._spec.score and min(scores) > 0):
                return [f"{title} rejects nothing: an invalid output only gets a bad score"]
            if not self._spec.score:
                complaint += "; or, if its score alone judges an output, give --score max or min"
        if answer is None or answer.strip():
            raise JudgeError(complaint, findings[-1].message.encode())
        return [complaint]

    def _judge(self, instance: ExternalInput, answer: bytes | None, output: bytes) -> Finding:
        if not self._checkers:
            return self._compare(instance, answer, output)
        finding = Finding()
        for checker in self._checkers:
            before = finding
            finding = checker.judge(instance.data, answer, output, instance.flags.checker_args)
            if finding.reason:
                break
            if finding.score is None and before.score is not None:
                finding = replace(before, message=finding.message or before.message)
        return finding


def _rejects(finding: Finding) -> bool:
    return finding.reason not in ("", PARTIAL)
