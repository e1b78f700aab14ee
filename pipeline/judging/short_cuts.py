"""Decides which inputs a solver may be screened on, and which get a fresh process."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from pipeline.execution.machine import BuildError, Machine
from pipeline.model.facts import Start
from pipeline.model.solver import Solver
from pipeline.problems.input import SMALL_BYTES, Input
from pipeline.programs.source import Source

_STAND_IN_RUNS = 100
"""After so many on CPython, a solver gets one on its own PyPy."""
_PYPY_START_S = 0.1
_MOST_LOST_S = 0.5


class Runs(NamedTuple):
    inputs: Sequence[Input]
    start: Start
    source: Source
    """The solver's own, or the same on CPython where that stands in for PyPy."""


class ShortCuts:
    """One worker's."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._given_up: set[str] = set()
        self._longest_fresh: dict[int, int] = {}
        self._stand_ins: dict[str, Source] = {}
        self._stood_in = Counter[int]()
        self._lost_s = defaultdict[int, float](float)
        """How much longer the stand-in has taken than PyPy takes to start."""

    def first(self, solver: Solver, source: Source, inputs: Sequence[Input], wanted: Start) -> Runs:
        """The first inputs that can all begin in one way."""
        wanted = min(wanted, source.language.quickest_start(of_solver=True))
        if wanted is Start.FRESH or solver.source_hash in self._given_up:
            return Runs(inputs, Start.FRESH, source)
        screening = self._stand_in(solver, source) if source.language.name == "pypy" else source
        if (start := self._machine.possible_start(screening, wanted)) is Start.FRESH:
            return Runs(inputs, start, source)
        # A short cut hides the cost and the faults of starting up, so each new largest input, the
        # first among them, gets a fresh process.
        seen_bytes = self._longest_fresh.get(solver.id, -1)
        smaller = list(takewhile(lambda each: len(each.data) <= seen_bytes, inputs))
        if smaller and self._stood_in[solver.id] < _STAND_IN_RUNS:
            return Runs(smaller, start, screening)
        del self._stood_in[solver.id]
        self._longest_fresh[solver.id] = max(seen_bytes, min(len(inputs[0].data), SMALL_BYTES))
        return Runs(inputs[:1], Start.FRESH, source)

    def stood_in(self, solver: Solver, cpu_s: float) -> None:
        self._stood_in[solver.id] += 1
        self._lost_s[solver.id] += cpu_s - _PYPY_START_S
        if self._lost_s[solver.id] > _MOST_LOST_S:
            self.give_up(solver)

    def give_up(self, solver: Solver) -> None:
        self._given_up.add(solver.source_hash)

    def _stand_in(self, solver: Solver, source: Source) -> Source:
        from pipeline.programs.pypy import on_cpython  # Few solvers need it.

        if solver.source_hash not in self._stand_ins:
            self._stand_ins[solver.source_hash] = stand_in = on_cpython(source)
            try:
                self._machine.build(stand_in)
            except BuildError:
                self._stand_ins[solver.source_hash] = source
        return self._stand_ins[solver.source_hash]
