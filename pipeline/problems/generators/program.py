"""An outside generator. One in Python runs under a driver, which can record and steer its draws."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from generators.reduce import recorder
from generators.reduce.draws import Draw
from generators.reduce.origin import Origin, recorded_draws, steering_limit_s
from generators.reduce.recorder import RECORDED, STEERED
from pipeline.execution.machine import Machine
from pipeline.execution.reuse import ProgramCall
from pipeline.files.text import clean
from pipeline.model.errors import JudgeError
from pipeline.problems.program import ProblemProgram, ProgramFailed

SEED, SIZE = "{seed}", "{size}"

_SEEDS = 1 << 31  # What `stoi`, `Integer.parseInt` and `numpy.random.seed` all accept.
_SEEDS_TRIED = 12
_DRIVER_FRAME = re.compile(rb'  File "[^"\n]*hardcase_driver.py".*\n(?:    .*\n)*')


class Generator:
    """Its program's `args` are the template, which holds `{seed}` and perhaps `{size}`."""

    def __init__(self, program: ProblemProgram, machine: Machine) -> None:
        self.title = program.title
        self.recordable = program.source.language.syntax == "python"
        self.draws_of = recorded_draws(lambda origin: self.steer(origin, ())[1], JudgeError)
        self._machine = machine
        self._template = program.args
        self._script = PurePosixPath(program.source.entry)
        self._program = replace(program, args=())
        self._unconfirmed: dict[Origin, bytes] = {}
        if self.recordable:
            paths = Path(__file__).with_name("driver.py"), Path(recorder.__file__)
            added = {
                str(self._script.with_name(f"hardcase_{path.name}")): path.read_bytes()
                for path in paths
            }
            files = {**program.source.files, **added}
            source = replace(program.source, files=files, entry=next(iter(added)))
            self._program = replace(self._program, source=source)

    def make_together(self, origins: Sequence[Origin]) -> None:
        """Has a reused process make some, and forgets all else that one has made."""
        made = {each: self._unconfirmed[each] for each in origins if each in self._unconfirmed}
        if self.recordable and origins and origins[0] not in made:  # Only Python gets arguments.
            calls = [ProgramCall(args=self._args(each, "plain")) for each in origins]
            runs = zip(origins, self._program.run_together(self._machine, calls), strict=False)
            made |= {each: clean(run.stdout) for each, run in runs if not (run.status or run.stop)}
        self._unconfirmed = made

    def confirm(self, origin: Origin) -> bool:
        """False if a reused process made this input, and a fresh one does not. All such then go."""
        if (made := self._unconfirmed.pop(origin, None)) is None:
            return True
        with suppress(JudgeError):
            fresh = replace(self._program, fresh=True)
            if fresh.output(self._machine, args=self._args(origin, "plain")) == made:
                return True
        self._machine.stop_reusing(self._program.source)
        self._unconfirmed = {}
        return False

    def make(self, origin: Origin) -> bytes:
        if (made := self._unconfirmed.get(origin)) is not None:
            return made
        args = self._args(origin, "plain")
        try:
            return self._program.output(self._machine, args=args)
        except ProgramFailed as error:
            call = " ".join(args[-len(self._template) :])
            advice = "; --gen can add a {size}" if self._template == (SEED,) else ""
            stderr = _DRIVER_FRAME.sub(b"", error.stderr)
            raise JudgeError(f"{error}. Its arguments were: {call}{advice}", stderr) from None

    def steer(self, origin: Origin, draws: Sequence[Draw]) -> tuple[bytes, Origin]:
        """What it prints when its draws follow these, and the draws that it then really made."""
        origin, tape = origin.steered(draws)
        program = self._program.within(steering_limit_s(draws)) if draws else self._program
        args = self._args(origin, "record")
        execution = program.run(self._machine, b"", args, {STEERED: tape.encode()}, [RECORDED])
        if RECORDED not in program.succeeded(execution).files:
            raise JudgeError(f"{self.title} ended before its draws were saved")
        return clean(execution.stdout), origin.recorded(execution.files[RECORDED].decode())

    def self_test(self, size: int | None) -> list[str]:
        """Warns unless its output depends on the seed, and on nothing else."""
        first = self.make(Origin(1, size))
        if any(self.make(Origin(1, size)) != first for _ in range(3)):
            fault = "gives two outputs for one seed, so its cases cannot be made again"
        elif self._program.by_size_alone:
            return []
        elif all(self.make(Origin(seed, size)) == first for seed in range(2, _SEEDS_TRIED + 1)):
            fault = f"ignores its seed: {_SEEDS_TRIED} seeds gave the same input"
        else:
            return []
        return [f"{self.title} {fault}; seed its random numbers from its first argument"]

    def _args(self, origin: Origin, mode: str) -> list[str]:
        seed = str(origin.seed % _SEEDS)
        args = [arg.replace(SEED, seed).replace(SIZE, str(origin.size)) for arg in self._template]
        return [seed, mode, self._script.name, *args] if self.recordable else args
