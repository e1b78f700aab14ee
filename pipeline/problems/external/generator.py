"""An outside generator. One in Python runs under a driver, which can record and steer its draws."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from generators.reduce.draws import Draw
from pipeline.files.text import clean
from pipeline.model.errors import JudgeError
from pipeline.problems.external.program import ProblemProgram
from pipeline.problems.external.recorder import RECORDED, STEERED

if TYPE_CHECKING:
    from pipeline.execution.machine import Machine

SEED, SIZE = "{seed}", "{size}"

_SEEDS = 1 << 31  # What `stoi`, `Integer.parseInt` and `numpy.random.seed` all accept.
_SIZE_PLACE = 0  # The recorder's places are odd.
_SEEDS_TRIED = 12
_DRIVER_FRAME = re.compile(rb'  File "[^"\n]*hardcase_driver.py".*\n(?:    .*\n)*')


@dataclass(frozen=True, slots=True)
class Origin:
    """How the generator made an input. `draws` is None until they are recorded."""

    seed: int
    size: int | None
    draws: tuple[Draw, ...] | None = None


class Generator:
    """Its program's `args` are the template, which holds `{seed}` and perhaps `{size}`."""

    def __init__(self, program: ProblemProgram, machine: Machine) -> None:
        self.title = program.title
        self.recordable = program.source.language.syntax == "python"
        self._machine = machine
        self._template = program.args
        self._script = PurePosixPath(program.source.entry)
        self._program = replace(program, args=())
        if self.recordable:
            added = {
                str(self._script.with_name(f"hardcase_{name}")): (
                    Path(__file__).with_name(name).read_bytes()
                )
                for name in ("driver.py", "recorder.py")
            }
            files = {**program.source.files, **added}
            source = replace(program.source, files=files, entry=next(iter(added)))
            self._program = replace(self._program, source=source)

    def make(self, origin: Origin) -> bytes:
        args = self._args(origin, "plain")
        try:
            return self._program.output(self._machine, args=args)
        except JudgeError as error:
            if not error.message.startswith(f"{self.title} failed"):
                raise
            call = " ".join(args[-len(self._template) :])
            advice = "; --gen can add a {size}" if self._template == (SEED,) else ""
            stderr = _DRIVER_FRAME.sub(b"", error.stderr)
            raise JudgeError(f"{error}. Its arguments were: {call}{advice}", stderr) from None

    def steer(self, origin: Origin, draws: Sequence[Draw]) -> tuple[bytes, Origin]:
        """What it prints when its draws follow these, and the draws that it then really made.

        The size counts as the first draw, so that it shrinks with the items that it counts.
        """
        size = next((draw.value for draw in draws if draw.place == _SIZE_PLACE), origin.size)
        origin = Origin(origin.seed, size)
        tape = "".join("{:x} {:x} {:x} {:x}\n".format(*d) for d in draws if d.place != _SIZE_PLACE)
        # Steering may send a script into an endless loop, which must not use up the shrinking time.
        program = self._program.within(1 + len(draws) / 20_000) if draws else self._program
        args = self._args(origin, "record")
        execution = program.run(self._machine, b"", args, {STEERED: tape.encode()}, [RECORDED])
        if RECORDED not in program.succeeded(execution).files:
            raise JudgeError(f"{self.title} ended before its draws were saved")
        numbers = iter([int(word, 16) for word in execution.files[RECORDED].split()])
        made = [Draw(*four) for four in zip(numbers, numbers, numbers, numbers, strict=False)]
        if size is not None:
            made.insert(0, Draw(_SIZE_PLACE, 1, size, size))
        return clean(execution.stdout), replace(origin, draws=tuple(made))

    def self_test(self, size: int | None) -> list[str]:
        """Warns unless its output depends on the seed, and on nothing else."""
        first = self.make(Origin(1, size))
        if any(self.make(Origin(1, size)) != first for _ in range(3)):
            return [
                f"{self.title} gives two outputs for one seed, so its cases cannot be made again;"
                " seed its random numbers from its first argument"
            ]
        if all(self.make(Origin(seed, size)) == first for seed in range(2, _SEEDS_TRIED + 1)):
            return [
                f"{self.title} ignores its seed: {_SEEDS_TRIED} seeds gave the same input;"
                " seed its random numbers from its first argument"
            ]
        return []

    def _args(self, origin: Origin, mode: str) -> list[str]:
        seed = str(origin.seed % _SEEDS)
        args = [arg.replace(SEED, seed).replace(SIZE, str(origin.size)) for arg in self._template]
        return [seed, mode, self._script.name, *args] if self.recordable else args
