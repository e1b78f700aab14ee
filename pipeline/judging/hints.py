"""Lets a hint through only if more than chance speaks for it.

A checker's hint says that undoing some mistake makes one output right. On a small case many a
mistake fits that the solver never made, so the solver is also tried on a few other cases.
"""

import re
import time
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from pipeline.judging.judge import Judge
from pipeline.judging.trial import Trial
from pipeline.model.cases import EARLIER
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.solver import Solver
from pipeline.model.verdict import Verdict
from pipeline.problems.problem import Problem

_SEVERAL = 3
_OTHER_CASES = 12
_OTHER_SIZE = 12
_OTHERS_WITHIN_S = 2.0


class _Rejection(NamedTuple):
    input: bytes
    symptom: str
    mistake: str


def hint_for(judge: Judge, solver: Solver, shown: Trial, original: Trial, family: str) -> str:
    """The hint for `shown`, which is `original` or was shrunk from it, found in `family`."""
    problem = judge.problem(solver)
    if not (hint := _guess(problem, shown)):
        return _thread_hint(shown)
    others = [each for each in _rejections(judge, solver) if each.input != shown.input.data]
    mistake = _mistake(hint)
    if sum(each.mistake == mistake for each in others) >= _SEVERAL:
        return hint
    # A case that is tiny, or that an earlier run has shrunk, is no witness for itself.
    shrunk_before = family == EARLIER and bool(problem.generators)
    is_witness = problem.size(original.input) not in problem.tiny_cases and not shrunk_before
    alike = [each.mistake for each in others if each.symptom == shown.symptom]
    refuted = bool(alike) and mistake not in alike
    if is_witness and not refuted and _mistake(_guess(problem, original)) == mistake:
        return hint
    return _thread_hint(shown)


def _guess(problem: Problem, trial: Trial) -> str:
    if trial.verdict is not Verdict.WA or trial.execution is None:
        return ""
    answer = problem.answer_to_check(trial.input)
    return problem.checker.hint(trial.input, answer, trial.execution.stdout)


@lru_cache(maxsize=16)
def _rejections(judge: Judge, solver: Solver) -> frozenset[_Rejection]:
    return frozenset(_try_others(judge, solver))


def _try_others(judge: Judge, solver: Solver) -> Iterator[_Rejection]:
    problem, deadline = judge.problem(solver), time.monotonic() + _OTHERS_WITHIN_S
    for seed, family in enumerate(islice(cycle(problem.generators), _OTHER_CASES)):
        size = _OTHER_SIZE
        for sizes in filter(None, (solver.sizes, problem.generators[family].sizes)):
            size = min(max(size, sizes[0]), sizes[-1])
        try:
            input = problem.generate(family, size, seed)
        except (JudgeError, InvalidInput):
            continue
        if solver.takes(problem.size(input)):
            trial = judge.run_one(solver, input)
            if trial.verdict is Verdict.WA:
                yield _Rejection(input.data, trial.symptom, _mistake(_guess(problem, trial)))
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
