"""Lets a hint through only if more than chance speaks for it.

A problem's hint says that undoing some mistake makes one output right. On a small case many a
mistake fits that the solver never made, so the solver is also tried on a few other cases.
"""

import re
import time
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple, Protocol

from pipeline.judging.trial import Prepared, Trial
from pipeline.model.cases import EARLIER
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.interface import OpenProblem

_SEVERAL = 3
_OTHER_CASES = 12
_OTHER_SIZE = 12
_OTHERS_WITHIN_S = 2.0


class _Judging(Protocol):
    def problem(self, digest: str) -> OpenProblem[Any]: ...

    def prepare(self, solver: Solver, instance: Any, family: str) -> Prepared: ...

    def evaluate(self, solver: Solver, prepared: Prepared) -> Trial: ...


class Judged(NamedTuple):
    prepared: Prepared
    trial: Trial


class _Rejection(NamedTuple):
    input: bytes
    symptom: str
    mistake: str


class Hints:
    """One worker's. It tries a solver on the other cases once, and only if there is a hint."""

    def __init__(self, judge: _Judging) -> None:
        self._judge = judge
        self._others: dict[tuple[str, str], set[_Rejection]] = {}

    def explain(self, solver: Solver, shown: Judged, original: Judged, family: str) -> str:
        """The hint for `shown`, which is `original` or was shrunk from it, found in `family`."""
        if not (hint := self._guess(solver, shown)):
            return _thread_hint(shown.trial)
        key = solver.problem_hash, solver.source_hash
        if key not in self._others:
            self._others[key] = set(self._reject_others(solver))
        others = [each for each in self._others[key] if each.input != shown.prepared.input]
        mistake = _mistake(hint)
        if sum(each.mistake == mistake for each in others) >= _SEVERAL:
            return hint
        problem = self._judge.problem(solver.problem_hash)
        # A case that is tiny, or that an earlier run has shrunk, is no witness for itself.
        shrunk_before = family == EARLIER and bool(problem.families)
        is_witness = original.prepared.size not in problem.tiny_cases and not shrunk_before
        alike = [each.mistake for each in others if each.symptom == shown.trial.symptom]
        refuted = bool(alike) and mistake not in alike
        if is_witness and not refuted and _mistake(self._guess(solver, original)) == mistake:
            return hint
        return _thread_hint(shown.trial)

    def _guess(self, solver: Solver, judged: Judged) -> str:
        prepared, trial = judged
        if trial.verdict is not Verdict.WA or trial.execution is None:
            return ""
        problem = self._judge.problem(solver.problem_hash)
        return problem.hint(prepared.instance, trial.execution.stdout)

    def _reject_others(self, solver: Solver) -> Iterator[_Rejection]:
        judge, deadline = self._judge, time.monotonic() + _OTHERS_WITHIN_S
        problem = judge.problem(solver.problem_hash)
        for seed, family in enumerate(islice(cycle(problem.families.values()), _OTHER_CASES)):
            size = _OTHER_SIZE
            for sizes in filter(None, (solver.sizes, family.sizes)):
                size = min(max(size, sizes[0]), sizes[-1])
            try:
                instance = problem.generate(family.name, size if family.sizes else None, seed)
            except (JudgeError, InvalidInput):
                continue
            prepared = judge.prepare(solver, instance, family.name)
            if solver.sizes is None or prepared.size in solver.sizes:
                trial = judge.evaluate(solver, prepared)
                if trial.verdict is Verdict.WA:
                    guess = self._guess(solver, Judged(prepared, trial))
                    yield _Rejection(prepared.input, trial.symptom, _mistake(guess))
            if time.monotonic() > deadline:
                return


def _mistake(hint: str) -> str:
    """A hint without its figures, which differ from case to case."""
    return re.sub(r"[0-9]+", "", hint)


def _thread_hint(trial: Trial) -> str:
    """Java and Python exit with 0 although a thread, as used for a deep stack, has crashed."""
    if b"Exception in thread" not in trial.stderr:
        return ""
    return "an exception ended one of its threads, which does not change the exit code; see stderr"
