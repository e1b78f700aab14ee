"""An outside input validator: it reads the input, and exits with 0 (testlib) or 42 (ICPC)."""

import math
import re
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from pipeline.execution.machine import Machine
from pipeline.execution.observers.crash import explain_crash, failed
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import Start
from pipeline.problems.checkers.program import ICPC_ACCEPTED
from pipeline.problems.input import SMALL_BYTES, CaseFlags, Input, Provenance
from pipeline.problems.parts import GARBAGE, Rigour, Validator
from pipeline.problems.program import ProblemProgram, ProgramStopped, crashed, first_message
from pipeline.problems.validators.ctd.source import CTD, ctd_text
from pipeline.problems.validators.spot_checks import Undecided
from pipeline.programs.source import Source

# Validators reject by failed assertions and failed parsing, but no input explains these.
_OWN_FAULTS = ("NameError", "ImportError", "ModuleNotFoundError", "SyntaxError")
_UNTIDY = (b"  ", b" \n", b"\n ", b"\n\n", b"\t", b"\r", b"\v", b"\f")
_TESTLIB_LINE = re.compile(r"\s?\(stdin, line ([0-9]{1,9})\)")
_FIRST_PATIENCE_S, _LEAST_PATIENCE_S = 1.0, 0.02
_OF_THE_QUICKEST, _SLOW_S = 4, 0.1


class _Program:
    """Once it has exited with 42, or if it belongs to a package, nothing else means valid."""

    def __init__(self, program: ProblemProgram, icpc: bool, machine: Machine) -> None:
        self.program = program
        self._icpc = icpc
        self.machine = machine
        self._patience_s, self._quickest_s = _FIRST_PATIENCE_S, math.inf
        self._slow_verdicts: set[bool] = set()
        """Whether it accepted, for the short inputs that it was slow on."""

    def validate(
        self,
        data: bytes,
        args: Sequence[str],
        files: Mapping[str, bytes],
        start: Start,
        hurries: bool,
    ) -> Start:
        """How the run that accepted it began. Raises `InvalidInput` with the validator's words.

        Many a validator never ends on some illegal inputs. If this call `hurries`, it therefore
        gets little time, and less after each such input. One that has been slow only to accept
        gets a moment, and is then `Undecided`.
        """
        least_s = _LEAST_PATIENCE_S + _OF_THE_QUICKEST * self._quickest_s
        glances = hurries and self._slow_verdicts == {True}
        cpu_s = least_s if glances else max(self._patience_s, least_s) if hurries else math.inf
        try:
            execution = self.program.ask(self.machine, data, args, files, start=start, cpu_s=cpu_s)
        except ProgramStopped as error:
            if glances:
                raise Undecided(error.message) from None
            self._patience_s /= 3
            self._slow_verdicts.add(False)
            raise
        if execution.start is not Start.REUSED:
            self._quickest_s = min(self._quickest_s, execution.usage.cpu_s)
        self._icpc |= execution.status == ICPC_ACCEPTED
        accepts = execution.status == ICPC_ACCEPTED or not (self._icpc or failed(execution))
        if len(data) <= SMALL_BYTES and execution.usage.cpu_s > least_s + _SLOW_S:
            self._slow_verdicts.add(accepts)
        if accepts:
            return execution.start
        said = first_message(execution.stderr, execution.stdout) or f"exit code {execution.status}"
        if crashed(execution):
            crash = explain_crash(execution)
            killed = execution.status < 0 and execution.status != -signal.SIGABRT
            if killed or crash.reason in _OWN_FAULTS:
                raise self.program.failure(execution)
            said = crash.message if execution.status >= 0 else said
        line = _TESTLIB_LINE.search(said)
        cause = _TESTLIB_LINE.sub("", said).removeprefix("FAIL ")
        raise InvalidInput(f"{self.program.title} refuses it: {cause}", line and int(line[1]))


class ProgramValidator(Validator):
    """All of a problem's outside validators, of which an input must pass each."""

    rigour = Rigour.PROGRAM

    def __init__(self, programs: Sequence[ProblemProgram], icpc: bool, machine: Machine) -> None:
        self.machine = machine
        self._scripts = [_script(each) for each in programs if each.source.language == CTD]
        started = (each for each in programs if each.source.language != CTD)
        self._programs = [*enumerate(_Program(each, icpc, machine) for each in started)]

    def accept(self, input: Input, start: Start = Start.FORKED) -> Input:
        """A judge would not tidy a package's test, and an edit has to be valid as it is."""
        as_it_is = input.test or input.provenance is Provenance.EDITED
        is_made_up = start is Start.REUSED and input.provenance is not Provenance.MADE
        hurries, complaints = is_made_up and len(input.data) <= SMALL_BYTES, []
        is_laid_out = is_made_up and input.provenance is Provenance.DRAFTED
        for data in [input.data] if as_it_is else _tidied(input.data):
            try:
                reused = self._validate(data, input.flags, start, hurries, is_laid_out)
            except InvalidInput as error:
                complaints.append(error)
            else:
                (input := input.rewritten(data)).views[self] = reused
                return input
        raise complaints[0]

    def screen(self, input: Input) -> Input:
        return self.accept(input, Start.REUSED)

    def confirm(self, input: Input) -> None:
        if not (reused := input.views.get(self)):
            return
        try:
            input.views[self] = self._validate(input.data, input.flags, Start.FRESH)
        except (InvalidInput, JudgeError) as error:
            for source in reused:
                self.machine.stop_reusing(source)
            raise InvalidInput(str(error)) from None

    def self_test(self, valid: Input) -> list[str]:
        try:
            self._validate(GARBAGE, valid.flags, Start.FORKED)
        except (InvalidInput, JudgeError):
            return []
        return ["the validator accepts nonsense, so shrinking does not rely on it"]

    def _validate(
        self,
        data: bytes,
        flags: CaseFlags,
        start: Start,
        hurries: bool = False,
        is_laid_out: bool = False,
    ) -> list[Source]:
        """Gives the validators that accepted it in a reused process.

        A script mostly checks the layout, and is slow. So it goes last if a draft has seen to that.
        """
        for script in () if is_laid_out else self._scripts:
            script(data)
        fault, reused = None, []
        files = dict(flags.invocation.files)
        for index, program in list(self._programs):
            args = flags.validator_args[index] if flags.validator_args else ()
            try:
                if program.validate(data, args, files, start, hurries) is Start.REUSED:
                    reused.append(program.program.source)
            except JudgeError as error:
                # It may rely on another to refuse what it cannot read, and so goes after that.
                fault = fault or error
                self._programs.sort(key=lambda each: each[0] == index)
        for script in self._scripts if is_laid_out else ():
            script(data)
        if fault:
            raise fault
        return reused


def _script(program: ProblemProgram) -> Callable[[bytes], None]:
    from pipeline.problems.validators.ctd.validator import run_ctd  # Few problems have a script.

    return partial(run_ctd, program.title, ctd_text(program.source) or b"", program.limits.cpu_s)


def _tidied(data: bytes) -> Iterator[bytes]:
    """The input, and then the same with more and more of an editor's stray white space removed."""
    yield data
    if data.endswith(b"\n") and not (data[:1].isspace() or any(each in data for each in _UNTIDY)):
        return
    trimmed = [line.rstrip() for line in data.rstrip().splitlines()]
    spaced = [b" ".join(line.split()) for line in trimmed]
    forms = (trimmed, spaced, filter(None, trimmed), filter(None, spaced))
    texts = dict.fromkeys(b"".join(line + b"\n" for line in form) for form in forms)
    yield from (text for text in texts if text != data)
