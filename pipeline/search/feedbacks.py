"""A feedback says whether a passing case is the first of its kind, or the best yet at something."""

import math
import re
from collections.abc import Hashable, Iterable

from pipeline.judging.trial import Trial
from pipeline.model.cases import Case
from pipeline.model.facts import Start
from pipeline.model.records import Doubt
from pipeline.problems.input import SMALL_BYTES
from pipeline.problems.problem import Problem

Observation = tuple[Hashable, float]
"""A niche, and a score within it. Where only the first of a kind counts, all scores are 0."""

_SPECIAL = (b"", b"-1", b"0", b"1")
_LONGEST_WORD = 20
_READ_BYTES = 10_000
_WHOLE_PART = re.compile(rb"(?<![.0-9])[0-9]{1,40}")


class Feedback:
    """The corpus keeps one case for each of its niches."""

    name: str
    search: str = ""
    """The name of the source that mutates its best cases. Empty if there is to be none."""
    start: Start = Start.REUSED
    """The quickest under which it can be measured. It sees no trial that began more quickly."""
    noise: float = 0
    """The share by which two measurements of one case may differ."""
    niches: int = 1 << 14
    """The most that are kept."""
    counted: bool = False
    """It needs the counting build."""
    by_branch: bool = False
    """Its niches are the solver's branches, so a score says nothing of another niche's."""

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        """None if the trial tells it nothing. A mutant has no `case`."""
        return None

    def observations(
        self, problem: Problem, case: Case | None, trial: Trial
    ) -> Iterable[Observation]:
        """One that sees many niches in a trial has this in place of `observe`."""
        observed = self.observe(problem, case, trial)
        return (observed,) if observed else ()


class Kind(Feedback):
    """The first case of each family, symmetry and doubling of the size, and of the largest size."""

    name = "kind"

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if case is None:
            return None
        size, generator = case.size or 0, problem.generators.get(case.family)
        is_largest = generator and generator.sizes and size == generator.sizes[-1]
        octave = "largest" if is_largest else size.bit_length()
        return (case.family, (case.seed or 0) % len(problem.symmetries), octave), 0


class Unchecked(Feedback):
    """For each family and doubling of the size, a case that the reference has missed: that with
    the largest number in the solver's output."""

    name = "unchecked"
    noise = 0.02

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if trial.doubt is not Doubt.UNCHECKED or case is None or problem.reference is None:
            return None
        output = trial.execution.stdout[:_READ_BYTES] if trial.execution else b""
        numbers = (float(each) for each in _WHOLE_PART.findall(output))
        return (case.family, (case.size or 0).bit_length()), math.log1p(max(numbers, default=0))


class Output(Feedback):
    """One small input for each kind of answer, so that a rare kind is mutated as often as any."""

    name = "output"
    search = "variants"
    niches = 256

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if trial.execution is None or len(trial.input.data) > SMALL_BYTES:
            return None
        tokens = trial.execution.stdout.split() or [b""]
        size = b"%d" % problem.size(trial.input)
        first = kind_of(tokens[0], size, trial.input.data)
        if len(tokens) == 1:
            return first, 0
        return (first, len(tokens).bit_length() // 2, tokens[-1] in _SPECIAL), 0


def kind_of(token: bytes, size: bytes, input: bytes) -> str:
    """A word such as YES is a kind of its own, unless it is made of the input's letters."""
    if token in _SPECIAL or (token.isalpha() and token.translate(None, input)):
        return token[:_LONGEST_WORD].decode()
    if token == size:
        return "the size"
    if not token.lstrip(b"-")[:1].isdigit():
        return f"text {len(token).bit_length()}"
    sign = "negative" if token.startswith(b"-") else "positive"
    return f"{sign} {min(len(token.partition(b'.')[0]), _LONGEST_WORD)}"


class Branches(Feedback):
    """The first small input that runs a branch once, twice, a few times, or many times."""

    name = "branch"
    search = "toward new branches"
    niches = 2048
    counted = by_branch = True

    def observations(
        self, problem: Problem, case: Case | None, trial: Trial
    ) -> Iterable[Observation]:
        if trial.counts is None or len(trial.input.data) > SMALL_BYTES:
            return ()
        counts = trial.counts.own.items()
        return (((branch, min(times.bit_length(), 8)), 0) for branch, times in counts)


class TotalCount(Feedback):
    name = "total count"
    search = "climbing toward the total count"
    counted = True

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if trial.counts is None or len(trial.input.data) > SMALL_BYTES:
            return None
        return problem.size(trial.input).bit_length(), sum(trial.counts.times.values())


class Objective(Feedback):
    """The problem's own measure of how near an output came to failing."""

    name = "objective"
    search = "climbing toward the objective"

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if trial.execution is None or trial.doubt:
            return None
        score = problem.checker.objective(trial.input, trial.execution.stdout, trial.finding)
        return None if score is None else (problem.size(trial.input).bit_length(), score)


class CpuTime(Feedback):
    name = "CPU time"
    search = "climbing toward CPU time"
    start = Start.FORKED  # In a reused process, time and memory are not a case's own.
    noise = 0.25

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if trial.execution is None:
            return None
        return problem.size(trial.input).bit_length(), trial.execution.usage.cpu_s


class Memory(Feedback):
    name = "memory"
    search = "climbing toward memory"
    start = Start.FORKED
    noise = 0.25

    def observe(self, problem: Problem, case: Case | None, trial: Trial) -> Observation | None:
        if trial.execution is None:
            return None
        return problem.size(trial.input).bit_length(), trial.execution.usage.memory_mib


OBJECTIVE, OUTPUT, CPU_TIME, TOTAL_COUNT = Objective(), Output(), CpuTime(), TotalCount()
UNCHECKED, BRANCHES = Unchecked(), Branches()
FEEDBACKS: list[Feedback] = [
    UNCHECKED,
    Kind(),
    OUTPUT,
    OBJECTIVE,
    CPU_TIME,
    Memory(),
    BRANCHES,
    TOTAL_COUNT,
]
