"""An outside input validator: it reads the input, and exits with 0 (testlib) or 42 (ICPC)."""

import re
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial

from pipeline.execution.machine import Machine
from pipeline.execution.observers.crash import explain_crash
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.problems.checkers.program import ICPC_ACCEPTED
from pipeline.problems.external.spec import CaseFlags, ExternalSpec
from pipeline.problems.interface import refuses_garbage
from pipeline.problems.program import ProblemProgram, crashed, first_message
from pipeline.problems.validators.ctd.source import CTD, ctd_text

# Validators reject by failed assertions and failed parsing, but no input explains these.
_OWN_FAULTS = ("NameError", "ImportError", "ModuleNotFoundError", "SyntaxError")
_UNTIDY = (b"  ", b" \n", b"\n ", b"\n\n", b"\t", b"\r", b"\v", b"\f")
_TESTLIB_LINE = re.compile(r"\s?\(stdin, line ([0-9]{1,9})\)")


class Validator:
    """Once it has exited with 42, or if it belongs to a package, nothing else means valid."""

    def __init__(self, program: ProblemProgram, icpc: bool, machine: Machine) -> None:
        self.program = program
        self._icpc = icpc
        self._machine = machine

    def validate(self, data: bytes, args: Sequence[str], files: Mapping[str, bytes] = {}) -> None:
        """Raises `InvalidInput` with the validator's own words."""
        execution = self.program.run(self._machine, data, args, files)
        self._icpc |= execution.status == ICPC_ACCEPTED
        if execution.status == (ICPC_ACCEPTED if self._icpc else 0):
            return
        said = first_message(execution.stderr, execution.stdout) or f"exit code {execution.status}"
        if crashed(execution):
            crash = explain_crash(execution)
            killed = execution.status < 0 and execution.status != -signal.SIGABRT
            if killed or crash.reason in _OWN_FAULTS:
                raise self.program.failure(execution)
            said = crash.message if execution.status > 0 else said
        line = _TESTLIB_LINE.search(said)
        cause = _TESTLIB_LINE.sub("", said).removeprefix("FAIL ")
        raise InvalidInput(f"{self.program.title} refuses it: {cause}", line and int(line[1]))


class Validators:
    """All of a problem's validators. With none, every input passes."""

    def __init__(self, spec: ExternalSpec, machine: Machine) -> None:
        programs = [each for each in spec.validators if each.source.language != CTD]
        self._scripts = [_script(each) for each in spec.validators if each.source.language == CTD]
        self._all = [
            *enumerate(Validator(each, spec.icpc_validators, machine) for each in programs)
        ]
        self.vouch = cache(lambda flags: refuses_garbage(partial(self.validate, flags=flags)))

    def validate(self, data: bytes, flags: CaseFlags) -> None:
        for script in self._scripts:
            script(data)
        fault = None
        for index, validator in list(self._all):
            args = flags.validator_args[index] if flags.validator_args else ()
            try:
                validator.validate(data, args, dict(flags.invocation.files))
            except JudgeError as error:
                # It may rely on another to refuse what it cannot read, and so goes after that.
                fault = fault or error
                self._all.sort(key=lambda each: each[0] == index)
        if fault:
            raise fault

    def first_valid(self, data: bytes, choices: Iterable[CaseFlags]) -> tuple[bytes, CaseFlags]:
        """The first valid reading of `data`, or else the complaint about the plainest one."""
        complaints = []
        for text in _tidied(data):
            for flags in choices:
                try:
                    self.validate(text, flags)
                    return text, flags
                except InvalidInput as error:
                    complaints.append(error)
        raise complaints[0]


def _script(program: ProblemProgram) -> Callable[[bytes], None]:
    from pipeline.problems.validators.ctd.validator import CtdValidator

    return CtdValidator(
        program.title, ctd_text(program.source) or b"", program.limits.cpu_s
    ).validate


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
