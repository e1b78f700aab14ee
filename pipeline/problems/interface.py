"""The one interface behind which every form of problem sits."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeAlias, TypeVar, cast

from pipeline.files.text import clean
from pipeline.model.cases import TINY, Case
from pipeline.model.errors import InvalidInput, JudgeError
from pipeline.model.facts import IoFiles
from pipeline.model.invocation import Invocation
from pipeline.model.verdict import Finding

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy
    from numpy.random import Generator

    from generators.reduce.passes import Reduction
    from generators.space import TinyCases
    from pipeline.execution.machine import Machine
    from pipeline.model.figure import Figure
    from pipeline.model.trace import Trace
    from pipeline.problems.protocols.referee import Referee
    from pipeline.programs.source import Source

Instance = TypeVar("Instance")
# Names for annotations, so that no form of problem must load NumPy or Hypothesis to have them.
Rng: TypeAlias = "Generator"
Strategy: TypeAlias = "SearchStrategy[Any]"

GARBAGE = b"?!garbage #~ -x7 \\@\n"
_PARAMETERS = 8
_NUMBER = re.compile(rb"[+-]?[0-9]{1,30}(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,2})?")


@dataclass(frozen=True, slots=True)
class Family:
    """A named way to make instances."""

    name: str
    summary: str
    sizes: range | None
    """None if its generator chooses the size itself."""
    worst: bool = False
    """Known to need the longest answers or the most work, so it goes first among costly cases."""


class OpenProblem(ABC, Generic[Instance]):
    """A problem, open in one process. Only reading, rendering and checking are required.

    Instances can be pickled, and are never changed once made. Any method may raise `JudgeError`
    when a program or module of the problem's own fails.
    """

    families: Mapping[str, Family] = {}
    forms: Sequence[str] = ("plain",)
    """The symmetric forms of an instance. A seed chooses `forms[seed % len(forms)]`."""
    tiny_cases: Mapping[int, TinyCases] = {}
    """The sizes that `tiny` covers."""
    named_cases: Collection[str] = ()
    """The tests that `load` must be told by name, since they have flags of their own."""
    way = "batch"
    """How one of its cases is run: a key of `pipeline.judging.ways.WAYS`."""
    io_files = IoFiles()
    """For the way "files"."""
    counts_seeds = False
    """Its users know cases by their seeds, so a plan takes those in order: 0, 1, 2."""
    sources: Sequence[Source] = ()
    """Programs of its own that a run will need, and may build side by side before it does."""
    can_mutate = False
    validates = False
    """`load` refuses every input that is not valid."""
    draws_suffice = False
    """Its families know every rule of an input, so that edited tests add little."""
    needs_answer = False
    """`check` asks for `answer`, so it is called only once `answer_within` has succeeded."""
    size_name = ""
    """The words before a size, such as "n =" or "len(s) =". To give them is to say that the
    families reach the largest size that the statement allows."""

    @abstractmethod
    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> Instance:
        """Reads a file as it was saved, or raises `InvalidInput`.

        `case` is the name of the test, for problems whose flags differ from test to test.
        """

    @abstractmethod
    def render(self, instance: Instance) -> bytes:
        """The clean input that a solver reads."""

    @abstractmethod
    def size(self, instance: Instance) -> int:
        """The n of the statement, or else a count of tokens."""

    @abstractmethod
    def check(self, instance: Instance, output: bytes) -> Finding:
        """Judges any bytes at all."""

    def referee(self, instance: Instance) -> Referee:
        """Leads one solver through this case, in place of `check`, if `way` is not "batch"."""
        raise JudgeError("this problem is neither interactive nor multi-pass")

    def generate(self, family: str, size: int | None, seed: int) -> Instance:
        """The valid instance of this recipe, the same every time, or else `NoSuchCase`."""
        raise KeyError(family)

    def generate_together(self, cases: Sequence[Case]) -> None:
        """May make the inputs of these recipes in a reused process, for `generate` to hand out."""

    def confirm_input(self, case: Case) -> bool:
        """False if a reused generator made this case, and a fresh one makes another.

        `generate` then gives the true input, of this case and of all others.
        """
        return True

    def invocation(self, instance: Instance) -> Invocation:
        """The solver's arguments and files, if `way` is "invoked"."""
        return Invocation()

    def tiny(self, size: int, index: int) -> Instance:
        """Instance `index` of `tiny_cases[size]`, from 0."""
        if not 0 <= index < self.tiny_cases[size].count:
            raise IndexError(index)
        return cast(Instance, self.tiny_cases[size].instance(index))

    def strategy(self, sizes: range) -> SearchStrategy[Instance] | None:
        """Valid instances for Hypothesis to draw, of the small ones among `sizes`."""
        return None

    def mutate(self, instance: Instance, rng: Rng) -> Instance:
        """A valid instance of the same size, close to this one. Needs `can_mutate`."""
        return instance

    def can_edit(self, instance: Instance) -> bool:
        """Whether something vouches for changed copies of its text, and they can have answers."""
        return False

    def edited(self, instance: Instance, data: bytes) -> Instance:
        """Such a copy, or else `InvalidInput`."""
        raise InvalidInput("nothing vouches for an edited input")

    def objective(self, instance: Instance, output: bytes, finding: Finding) -> float | None:
        """How near an accepted answer came to failing: higher is nearer, among one size."""
        return None

    def reductions(self) -> Sequence[Reduction[Instance]]:
        """Passes that propose simpler instances, the cheap and bold ones first.

        A candidate that raises `InvalidInput` or `JudgeError` as it is made is passed over.
        """
        return ()

    def complexity(self, instance: Instance) -> tuple[int, ...]:
        """Orders the instances of one size: shrinking goes toward the least."""
        data = self.render(instance)
        return len(data), int.from_bytes(data)

    def shrink_advice(self, instance: Instance) -> str:
        """What the user could add so that this instance shrinks further, if anything."""
        return ""

    def answer(self, instance: Instance) -> bytes | None:
        """The answer that outputs are checked against, where there is one."""
        return None

    def answer_within(self, instance: Instance, cpu_s: float) -> bytes | None:
        """As `answer`, which then has it at no cost; or raises `Unaffordable` after `cpu_s`.

        With 0 it gives only an answer that is at hand. A problem that wraps another passes this
        on, and `needs_answer` too.
        """
        return self.answer(instance)

    def answer_together(self, instances: Sequence[Instance]) -> Sequence[float | None]:
        """May make answers in a reused process. Gives the CPU seconds of each that it made."""
        return ()

    def confirm_answer(self, instance: Instance) -> bool:
        """As `confirm_input`, for a reused reference and `answer`."""
        return True

    def trace(self, instance: Instance, output: bytes) -> Trace | None:
        """A picture of the moves around the fault."""
        return None

    def parameters(self, instance: Instance) -> Mapping[str, float]:
        """The figures by which results are broken down: by default, those on the first line."""
        words = self.render(instance)[:400].partition(b"\n")[0].split()[:_PARAMETERS]
        return {
            f"number {place}": float(word)
            for place, word in enumerate(words, 1)
            if _NUMBER.fullmatch(word)
        }

    def visualise(self, instance: Instance, output: bytes) -> bytes | None:
        """The page of HTML that the problem's own visualiser makes of an output."""
        return None

    def figures(self, instance: Instance) -> Sequence[Figure]:
        """The parts of the input that can be drawn."""
        return ()

    def hint(self, instance: Instance, output: bytes) -> str:
        """The common mistake that would explain a rejected answer, if one does."""
        return ""

    def self_test(self, instance: Instance) -> list[str]:
        """Tries the problem's own programs before any solver is judged, and returns warnings.

        Raises `JudgeError` if their verdicts could not be trusted.
        """
        return []


class ProblemDefinition(Protocol):
    """All that a worker needs to open a problem. Can be pickled, and refers to no user's path."""

    @property
    def digest(self) -> str:
        """Changes whenever the rules, or a program that applies them, change."""

    def open(self, machine: Machine) -> OpenProblem[Any]:
        """Is quick: programs are built when they are first needed."""


def make_instance(problem: OpenProblem[Any], case: Case, files: Mapping[str, bytes]) -> Any:
    """Follows the recipe, or reads the bytes in `files`. Where there are both, the bytes win."""
    if case.seed is None:
        return problem.load(files[case.input_hash], files.get(case.answer_hash), case.name)
    if case.family == TINY and TINY not in problem.families and case.size is not None:
        return problem.tiny(case.size, case.seed)
    sized = problem.families[case.family].sizes is not None
    instance = problem.generate(case.family, case.size if sized else None, case.seed)
    if case.input_hash and problem.render(instance) != files[case.input_hash]:
        # Its generator is seeded by the clock, so only the bytes can bring the case back.
        return make_instance(problem, case._replace(seed=None), files)
    return instance


def output_text(output: bytes) -> bytes:
    """A solver's output as clean text, for every form of problem that reads it by tokens."""
    # One character and a stray zero, as from a C string, only look like UTF-16.
    return output if len(output) == 2 and 0 in output else clean(output)


def refuses_garbage(read: Callable[[bytes], object]) -> bool:
    """Whether passing a validator or a parser means anything."""
    try:
        read(GARBAGE)
    except (InvalidInput, JudgeError):
        return True
    return False


def refuses_miscounts(read: Callable[[bytes], object], valid: bytes) -> bool:
    """Whether a validator notices a token too few at the end, and a line too many."""
    *before, last = valid.rstrip().rpartition(b"\n")
    shorter = b"".join(before) + last.rpartition(b" ")[0]
    for spoilt in (shorter.rstrip() + b"\n", valid + last + b"\n"):
        with suppress(InvalidInput, JudgeError):
            read(spoilt)
            return False
    return True
