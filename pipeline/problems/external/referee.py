"""Cases that are led by an interactor, or by a checker that asks for more passes."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from weakref import WeakKeyDictionary

from pipeline.execution.launching.conversation import Conversation, Party
from pipeline.execution.machine import Machine
from pipeline.model.dialogue import JUDGE, SOLVER, Dialogue
from pipeline.model.errors import JudgeError
from pipeline.model.facts import Execution
from pipeline.model.verdict import Finding
from pipeline.problems.checkers.program import (
    ICPC_ACCEPTED,
    ICPC_WRONG,
    NEXT_INPUT,
    PARTIAL,
    Checker,
)
from pipeline.problems.external.checks import Compare, OutputChecks
from pipeline.problems.external.spec import ExternalInput, ExternalSpec
from pipeline.problems.interface import GARBAGE
from pipeline.problems.program import ProblemProgram
from pipeline.problems.protocols.referee import Pass

_FEEDBACK, _OUTPUT = "feedback/", "output.txt"
_ACCEPTING = {"icpc": (ICPC_ACCEPTED,), "testlib": (0, 7), "answer-first": (0, 7)}
_TESTLIB_WORDS = (b"ok ", b"wrong answer ", b"wrong output format ", b"unexpected eof ", b"FAIL ")
_UNDECLARED_PASSES = 10
_PROBE_CPU_S = 1


class RefereedChecks(OutputChecks):
    """The reference is a solver like any other here, so it is run through the passes too."""

    def __init__(self, spec: ExternalSpec, machine: Machine, compare: Compare) -> None:
        super().__init__(spec, machine, compare)
        self.spec, self.machine = spec, machine
        program = spec.interactor or spec.checkers[0]
        convention = spec.convention if spec.interactor else "icpc"
        convention = "testlib" if spec.leaves_output else convention
        self.leader = Checker(program, convention, True, machine, bool(spec.score))
        self._left: WeakKeyDictionary[ExternalInput, bytes | JudgeError] = WeakKeyDictionary()

    def referee(self, instance: ExternalInput) -> "CaseReferee":
        return CaseReferee(self, instance, self.answer(instance))

    def answer(self, instance: ExternalInput, cpu_s: float | None = None) -> bytes | None:
        """For a checker after an interactor, it is the OUTPUT that the reference leads to.

        That is a solver and no brute force, so it always has its whole limit.
        """
        self._settle(instance)
        if instance.answer is None and self.spec.reference and self.checks_output:
            return self.left_by_reference(instance)
        return instance.answer

    @property
    def checks_output(self) -> bool:
        judged = bool(self.spec.checkers) or self.spec.leaves_output
        return judged and self.leader.convention not in ("auto", "icpc")

    def check_reference(self, instance: ExternalInput, answer: bytes | None) -> None:
        if self.spec.reference and self.spec.answers_pass and instance.answer is None:
            self.left_by_reference(instance)
            if self.checks_output:
                super().check_reference(instance, answer)

    def left_by_reference(self, instance: ExternalInput) -> bytes:
        reference = self.spec.reference
        assert reference
        if instance not in self._left:
            try:
                self._left[instance] = self._play(reference, instance)
            except JudgeError as error:
                self._left[instance] = JudgeError(error.message, error.stderr)
        if isinstance(known := self._left[instance], JudgeError):
            raise JudgeError(known.message, known.stderr)
        return known

    def self_test(self, instance: ExternalInput, answer: bytes | None) -> list[str]:
        self.check_reference(instance, answer)
        program = self.leader.program
        warnings = []
        if self.spec.interactor and self.spec.checkers and not self.checks_output:
            warnings.append(f"the checker is not used: {program.title} leaves it no OUTPUT")
        findings = []
        try:
            for output in (b"", GARBAGE):
                case = CaseReferee(self, instance, answer)
                findings.append(case.conclude(case.call(program.within(_PROBE_CPU_S), output)))
                if findings[-1].reason or findings[-1].score is not None or case.goes_on:
                    findings.pop()
        except JudgeError as error:
            return [*warnings, f"a solver that ends early or prints nonsense may get JE: {error}"]
        if len(findings) == 2:
            complaint = (
                f"{program.title} accepts both silence and garbage; to reject a solver it must"
                " exit with 1 (testlib) or 43 (ICPC)"
            )
            if self.spec.convention == "auto":
                raise JudgeError(complaint)
            warnings.append(complaint)
        return warnings

    def _play(self, reference: ProblemProgram, instance: ExternalInput) -> bytes:
        case = CaseReferee(self, instance, None, with_checker=False)
        for each in case.passes(reference.party(self.machine), Dialogue()):
            talk = each.conversation
            if talk and talk.deadlock:
                raise JudgeError(
                    f"{reference.title} and {self.leader.program.title} wait for each other;"
                    " each must flush what it prints"
                )
            if not (talk and talk.interactor_first and each.finding().reason):
                reference.succeeded(reference.unstopped(each.solver))
            if (finding := each.finding()).reason not in ("", PARTIAL):
                title = self.leader.program.title
                raise JudgeError(f"{title} rejects {reference.title}: {finding.message}")
        return case.output

    def _settle(self, instance: ExternalInput) -> None:
        """Finds an interactor's convention by how it treats a solver that says nothing."""
        leader = self.leader
        if leader.convention != "auto":
            return
        leader.program.party(self.machine)  # One that does not build has no convention.
        source = leader.program.source
        icpc = all(re.search(rb"\b%d\b" % code, source.files[source.entry]) for code in (42, 43))
        leader.convention = "icpc"
        with suppress(JudgeError):
            run = CaseReferee(self, instance, instance.answer).call(
                leader.program.within(_PROBE_CPU_S), b""
            )
            icpc = icpc and not run.stderr.startswith(_TESTLIB_WORDS)
            icpc = icpc or run.status in (ICPC_ACCEPTED, ICPC_WRONG)
        leader.convention = "icpc" if icpc else "testlib"


@dataclass
class CaseReferee:
    """Carries the next input and the feedback folder from one pass to the next."""

    checks: RefereedChecks
    instance: ExternalInput
    answer: bytes | None
    with_checker: bool = True
    goes_on: bool = False
    output: bytes = b""
    """What a testlib interactor last left."""
    feedback: Mapping[str, bytes] = field(default_factory=dict)
    number: int = 1

    def __post_init__(self) -> None:
        self._input = self.instance.data
        self._leader = self.checks.leader
        self._icpc = self._leader.convention == "icpc"

    def passes(self, solver: Party, dialogue: Dialogue) -> Iterator[Pass]:
        args, files = self.instance.flags.invocation
        solver = replace(solver, args=[*args, *solver.args], files={**solver.files, **dict(files)})
        run = self._converse if self.checks.spec.interactor else self._feed
        yield run(solver, dialogue)
        while self.goes_on:
            self.goes_on = False
            self.number += 1
            dialogue.next_pass()
            yield run(solver, dialogue)

    def vouch(self) -> None:
        self.checks.check_reference(self.instance, self.answer)

    def call(self, program: ProblemProgram, output: bytes) -> Execution:
        """Runs the leading program on an output that is already whole."""
        return program.run(self.checks.machine, output, *self._arguments())

    def conclude(self, run: Execution) -> Finding:
        """What the leading program's run means, and whether a pass follows."""
        left = dict(run.files)
        following = left.pop(NEXT_INPUT, None)
        finding = self._leader.read(replace(run, stdout=b"", files=left))
        title, declared = self._leader.program.title, self.checks.spec.passes
        if self._icpc:
            self.feedback = left
            if following is not None and run.status != ICPC_ACCEPTED:
                raise JudgeError(f"{title} both rejects the solver and writes nextpass.in")
            most = declared or _UNDECLARED_PASSES
            if following is not None and self.number >= most:
                raise JudgeError(f"{title} asks for pass {most + 1}, and the limit is {most}")
        elif not finding.reason:
            self.output = left.get(_OUTPUT, b"")
            if self.number < (declared or 1):
                following = self.output
            elif self.with_checker and self.checks.checks_output:
                return self.checks.check(self.instance, self.answer, self.output)
        if following is None:
            return finding
        self._input, self.goes_on = following, True
        return Finding()

    def _arguments(self) -> tuple[list[str], dict[str, bytes], list[str]]:
        """The arguments, the files that they name, and what to bring back."""
        data, answer = {"input.txt": self._input}, {"answer.txt": self.answer or b""}
        files = data | (answer | {_FEEDBACK: b""} if self._icpc else {_OUTPUT: b""} | answer)
        args = [*files, *self.instance.flags.checker_args]
        return args, {**files, **self.feedback}, [_FEEDBACK if self._icpc else _OUTPUT]

    def _feed(self, solver: Party, dialogue: Dialogue) -> Pass:
        run = self.checks.machine.run(
            solver.source,
            self._input,
            solver.limits,
            args=solver.args,
            files=solver.files,
            start=solver.start,
            stop_cpu_s=solver.stop_cpu_s,
        )
        dialogue.add(JUDGE, self._input)
        dialogue.add(SOLVER, run.stdout)
        program = self._leader.program
        return Pass(run, self._input, cache(lambda: self.conclude(self.call(program, run.stdout))))

    def _converse(self, solver: Party, dialogue: Dialogue) -> Pass:
        machine, program = self.checks.machine, self._leader.program
        interactor = program.party(machine, *self._arguments())
        talk = machine.converse(solver, interactor, dialogue, _ACCEPTING[self._leader.convention])
        return Pass(talk.solver, talk.interactor.stdout, cache(lambda: self._read(talk)), talk)

    def _read(self, talk: Conversation) -> Finding:
        try:
            return self.conclude(self._leader.program.unstopped(talk.interactor))
        except JudgeError as error:
            if talk.interactor_first or talk.interactor.status in (0, ICPC_ACCEPTED, ICPC_WRONG):
                raise
            advice = "the solver had ended, and an interactor must reject one that ends too early"
            raise JudgeError(f"{error}; {advice}", error.stderr) from None
