"""Cases that are led by an interactor, or by a checker that asks for more passes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, partial

from pipeline.execution.launching.conversation import Conversation, Party
from pipeline.execution.machine import Machine
from pipeline.model.dialogue import JUDGE, SOLVER, Dialogue
from pipeline.model.errors import BrokenPromise, JudgeError
from pipeline.model.facts import Execution
from pipeline.model.verdict import Finding
from pipeline.problems.checkers.printed_verdict import PrintedVerdicts, refuse_if_rejection
from pipeline.problems.checkers.program import ICPC_ACCEPTED, ICPC_WRONG, NEXT_INPUT, CheckerProgram
from pipeline.problems.checkers.proof import BY_EXIT_CODE, RejectionProof
from pipeline.problems.checkers.scores import credited
from pipeline.problems.input import Input
from pipeline.problems.parts import PARTIAL, Checker, Reference
from pipeline.problems.program import ProblemProgram, first_message
from pipeline.problems.protocols.referee import Pass

_FEEDBACK, _OUTPUT = "feedback/", "output.txt"
_ACCEPTING = {"icpc": (ICPC_ACCEPTED,), "testlib": (0, 7), "answer-first": (0, 7)}
_TESTLIB_WORDS = (b"ok ", b"wrong answer ", b"wrong output format ", b"unexpected eof ", b"FAIL ")
_UNDECLARED_PASSES = 10
_PROBE_CPU_S = 1


@dataclass
class ProgramReferee:
    """The `leader` is an interactor, or a checker that asks for more passes."""

    leader: CheckerProgram
    name: str
    most_passes: int | None
    checker: Checker | None
    """Judges the OUTPUT that a testlib interactor leaves."""
    reference: ProblemProgram | None
    machine: Machine
    plain_passes: frozenset[int]

    def __post_init__(self) -> None:
        self._proof = RejectionProof(self.leader.program.title, BY_EXIT_CODE, faults=_tells_apart)
        self._printed = PrintedVerdicts(self.leader.program.title)

    @property
    def checks_output(self) -> bool:
        return self.checker is not None and self.leader.convention not in ("auto", "icpc")

    def passes(self, input: Input, solver: Party, dialogue: Dialogue) -> Iterator[Pass]:
        self._settle(input)
        answer = input.answer
        if answer is None and self.checks_output:
            answer = self.left_by_reference(input)
        return _Case(self, input, answer).passes(solver, dialogue)

    def left_by_reference(self, input: Input) -> bytes | None:
        """The OUTPUT that the reference leads to. Raises `JudgeError` if it fails."""
        played = self.played(input)
        return played.output if played and self.checks_output else None

    def played(self, input: Input) -> "_Case | None":
        """The case as the reference left it. Raises `JudgeError` if that fails."""
        if isinstance(played := input.view(self._play), JudgeError):
            raise copy(played)
        return played

    def self_test(self, input: Input, answer: bytes | None) -> list[str]:
        self._settle(input)
        if self.checker and not self.checks_output:
            raise JudgeError(
                f"the checker would judge nothing: {self.leader.program.title} follows the ICPC"
                " convention, and leaves it no OUTPUT; move the checks into it, and remove the"
                " checker"
            )
        return self._proof.test(partial(self._hear, input, answer), None)

    def before_accepting(
        self, input: Input, answer: bytes | None, said: bytes, finding: Finding
    ) -> None:
        judging = partial(self._hear, input, answer)
        self._proof.before_accepting(judging, None, said)
        self._printed.check(judging, None, said, finding)

    def _hear(self, input: Input, answer: bytes | None, said: bytes) -> Finding:
        """What it makes of a solver that says this, whatever it is told."""
        case = _Case(self, input, answer)
        finding = case.conclude(case.call(self.leader.program.within(_PROBE_CPU_S), said))
        return Finding("another_pass") if case.goes_on else finding

    def _play(self, input: Input) -> "_Case | JudgeError | None":
        if not (reference := self.reference):
            return None
        self._settle(input)
        case, title = _Case(self, input, None, with_checker=False), self.leader.program.title
        try:
            for each in case.passes(reference.party(self.machine), Dialogue()):
                reference.heed_refusal(each.solver)
                talk = each.conversation
                if talk and talk.deadlock:
                    raise JudgeError(
                        f"{reference.title} and {title} wait for each other;"
                        " each must flush what it prints"
                    )
                if not (talk and talk.interactor_first and each.finding().reason):
                    reference.succeeded(reference.unstopped(each.solver))
                if (finding := each.finding()).reason not in ("", PARTIAL):
                    raise JudgeError(f"{title} rejects {reference.title}: {finding.message}")
        except BrokenPromise as error:
            return copy(error)
        except JudgeError as error:
            return JudgeError(error.message, error.stderr)
        return case

    def _settle(self, input: Input) -> None:
        """Finds an interactor's convention by how it treats a solver that says nothing."""
        leader = self.leader
        if leader.convention != "auto":
            return
        leader.program.party(self.machine)  # One that does not build has no convention.
        source = leader.program.source
        icpc = all(re.search(rb"\b%d\b" % code, source.files[source.entry]) for code in (42, 43))
        leader.convention = "icpc"
        with suppress(JudgeError):
            run = _Case(self, input, input.answer).call(leader.program.within(_PROBE_CPU_S), b"")
            icpc = icpc and not run.stderr.startswith(_TESTLIB_WORDS)
            icpc = icpc or run.status in (ICPC_ACCEPTED, ICPC_WRONG)
        leader.convention = "icpc" if icpc else "testlib"


@dataclass
class PlayingReference(Reference):
    """It is a solver like any other and no brute force, so it always has its whole limit."""

    referee: ProgramReferee
    title: str

    def answer(self, input: Input, cpu_s: float) -> bytes | None:
        return self.referee.left_by_reference(input)

    def code(self) -> Sequence[str]:
        return self.referee.reference.source.code if self.referee.reference else ()

    def may_refuse(self) -> bool:
        return bool(self.referee.reference and self.referee.reference.count_refusals() > 0)


@dataclass
class _Case:
    """Carries the next input and the feedback folder from one pass to the next."""

    referee: ProgramReferee
    input: Input
    answer: bytes | None
    with_checker: bool = True
    goes_on: bool = False
    output: bytes = b""
    """What a testlib interactor last left."""
    finding: Finding | None = None
    """What it last made of the solver."""
    feedback: Mapping[str, bytes] = field(default_factory=dict)
    number: int = 1

    def __post_init__(self) -> None:
        self._input = self.input.data
        self._leader = self.referee.leader
        self._icpc = self._leader.convention == "icpc"

    def passes(self, solver: Party, dialogue: Dialogue) -> Iterator[Pass]:
        args, files = self.input.flags.invocation
        solver = replace(solver, args=[*args, *solver.args], files={**solver.files, **dict(files)})
        yield self._run(solver, dialogue)
        while self.goes_on:
            self.goes_on = False
            self.number += 1
            dialogue.next_pass()
            yield self._run(solver, dialogue)

    def call(self, program: ProblemProgram, output: bytes) -> Execution:
        """Runs the leading program on an output that is already whole."""
        return program.run(self.referee.machine, output, *self._arguments())

    def conclude(self, run: Execution) -> Finding:
        """What the leading program's run means, and whether a pass follows."""
        left = dict(run.files)
        following = left.pop(NEXT_INPUT, None)
        finding = self._leader.read(replace(run, stdout=b"", files=left))
        if not self._icpc:
            return self._conclude_testlib(finding, left.get(_OUTPUT, b""))
        self.feedback = left
        if following is None:
            return finding
        title, most = self._leader.program.title, self.referee.most_passes or _UNDECLARED_PASSES
        if run.status != ICPC_ACCEPTED:
            raise JudgeError(f"{title} both rejects the solver and writes nextpass.in")
        if self.number >= most:
            raise JudgeError(f"{title} asks for pass {most + 1}, and the limit is {most}")
        self._input, self.goes_on = following, True
        return Finding()

    def _conclude_testlib(self, finding: Finding, output: bytes) -> Finding:
        """An interactor that gives points for the last pass leaves the checker nothing to judge."""
        self.finding, self.output = finding, output
        has_points, checker = finding.reason == PARTIAL, self.referee.checker
        if not self._leader.score:
            finding = credited(finding, self.input.flags.full_points, self._finding_of_jury)
        if finding.reason:
            return finding
        if self.number < (self.referee.most_passes or 1):
            self._input, self.goes_on = output, True
            return Finding()
        if self.with_checker and checker and not has_points:
            return checker.check(self.input, self.answer, output)
        return finding

    def _finding_of_jury(self) -> Finding | None:
        """The reference plays without the checker, and is its own standard."""
        played = self.referee.played(self.input) if self.with_checker else self
        return played.finding if played else None

    def _run(self, solver: Party, dialogue: Dialogue) -> Pass:
        if self.referee.name != "interactive" or self.number in self.referee.plain_passes:
            return self._feed(solver, dialogue)
        return self._converse(solver, dialogue)

    def _arguments(self) -> tuple[list[str], dict[str, bytes], list[str]]:
        """The arguments, the files that they name, and what to bring back."""
        data, answer = {"input.txt": self._input}, {"answer.txt": self.answer or b""}
        files = data | (answer | {_FEEDBACK: b""} if self._icpc else {_OUTPUT: b""} | answer)
        args = [*files, *self.input.flags.checker_args]
        return args, {**files, **self.feedback}, [_FEEDBACK if self._icpc else _OUTPUT]

    def _feed(self, solver: Party, dialogue: Dialogue) -> Pass:
        run = self.referee.machine.run(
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
        if not self._icpc:
            conclude = partial(self._conclude_testlib, Finding(), run.stdout)
            return Pass(run, self._input, cache(lambda: self._proved(conclude(), run)))
        machine, program, arguments = self.referee.machine, self._leader.program, self._arguments()
        checked = cache(lambda: program.run(machine, run.stdout, *arguments))
        return Pass(
            run,
            self._input,
            cache(lambda: self._proved(self.conclude(checked()), run)),
            reading=lambda: machine.reading(
                program.party(machine, *arguments), run.stdout, checked()
            ),
        )

    def _converse(self, solver: Party, dialogue: Dialogue) -> Pass:
        machine, program = self.referee.machine, self._leader.program
        interactor = program.party(machine, *self._arguments())
        talk = machine.converse(solver, interactor, dialogue, _ACCEPTING[self._leader.convention])
        finding = cache(lambda: self._proved(self._read(talk), talk.solver))
        reading = partial(machine.reading, interactor, talk.solver.stdout, talk.interactor)
        return Pass(talk.solver, talk.interactor.stdout, finding, talk, reading)

    def _proved(self, finding: Finding, solver: Execution) -> Finding:
        """What the solver said is the only model of a conversation that there is to spoil."""
        if self.with_checker and self.number == 1 and not (self.goes_on or _tells_apart(finding)):
            self.referee.before_accepting(
                self.input, self.answer, solver.stdout, self.finding or finding
            )
        return finding

    def _read(self, talk: Conversation) -> Finding:
        try:
            finding = self.conclude(self._leader.program.unstopped(talk.interactor))
        except JudgeError as error:
            if talk.interactor_first or talk.interactor.status in (0, ICPC_ACCEPTED, ICPC_WRONG):
                raise
            advice = "the solver had ended, and an interactor must reject one that ends too early"
            raise JudgeError(f"{error}; {advice}", error.stderr) from None
        if not (self.goes_on or _tells_apart(finding)):
            last_line = talk.interactor.stdout.rstrip().rpartition(b"\n")[2]
            refuse_if_rejection(first_message(last_line), self._leader.program, talk.interactor)
        return finding


def _tells_apart(finding: Finding) -> bool:
    return bool(finding.reason) or finding.score is not None
