"""The small interfaces of which a problem is made.

Any part may raise `JudgeError` when a program or module of the problem's own fails. Parts only
propose inputs: `Validity` decides whether a solver gets one, and with which arguments and files.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from generators.numbers import REAL
from pipeline.model.verdict import Finding
from pipeline.problems.input import Input
from reports.scanning import count_tokens

if TYPE_CHECKING:
    from numpy.random import Generator as Rng

    from generators.choices import Choices
    from generators.reduce.draws import Draws
    from generators.reduce.origin import Origin
    from pipeline.model.figure import Figure
    from pipeline.model.trace import Trace

GARBAGE = b"?!garbage #~ -x7 \\@\n"
PARTIAL = "partial"
"""The reason of an output that is worth some points, and not all."""

REFUSED = 43
"""The exit code by which a reference says that an input breaks a promise of the statement."""

_PARAMETERS = 8

Candidate = Callable[[], Input]
"""Makes a proposed input, which may cost a run of a program."""
Planter = Callable[[Input, int], Input | None]
"""Puts constants from some code into an input, as a seed says. It may raise `InvalidInput`."""


class Generator(ABC):
    """Makes the inputs of one family."""

    summary: str
    title: str = ""
    """How messages name its program, if it has one."""
    sizes: range | None = None
    """None if it chooses the size itself."""
    worst: bool = False
    """Known to need the longest answers or the most work, so it goes first among costly cases."""
    victims: str = ""
    """For an attack: a pattern of what the code of a solver that it can break would hold."""
    part: str = ""
    """The kind of part that it shapes, if the families differ in that."""
    mixes: bool = False
    """It draws on all the other families, and so is worth more cases than any of them."""
    lenient: bool = False
    """It cannot know every rule, so a recipe with no valid input is skipped, and is no error."""
    counts_seeds: bool = False
    """Its users know cases by their seeds, so a plan takes those in order: 0, 1, 2."""
    has_tiny_sizes: bool = False
    """Its least sizes have few inputs, so a plan gives them few cases."""
    long_seed: Callable[[int, int], int] | None = None
    """If its inputs may miss their size: from a recipe, a seed that gives its input at any size."""
    compose: Callable[[int, Choices], Input] | None = None
    """If its choices can be changed one at a time: their input at a size, or `NoSuchCase`."""

    @abstractmethod
    def attempts(self, size: int | None, seed: int) -> Iterable[Input]:
        """The same every time. The first valid one is the recipe's input."""

    def screen(self, recipes: Sequence[tuple[int | None, int]]) -> Sequence[Input]:
        """The inputs of the first few sizes and seeds, if a reused process makes them sooner."""
        return ()

    def afresh(self, screened: Input) -> Input:
        """The same object, unless a fresh process makes other bytes."""
        return screened

    def draws(self, origin: Origin) -> Draws:
        """The random draws behind an input, if they can be recorded."""
        return ()

    def steer(self, origin: Origin, draws: Draws) -> Input:
        """What it makes when its draws follow these."""
        raise NotImplementedError

    def called_with(self, made: Input) -> str:
        """The arguments of its program for that input, if it has one."""
        return ""

    def self_test(self) -> list[str]:
        """Gives warnings, or raises `JudgeError` if it makes nothing."""
        return []


class Rigour(IntEnum):
    """How much of an input's rules a validator can be taken to know."""

    PARSER = auto()
    """It reads an input, and may check no more than that takes."""
    PROGRAM = auto()
    """It is meant to refuse every invalid input, and may have missed a rule."""
    EXACT = auto()
    """It is the statement of the rules."""


class Validator(ABC):
    rigour: Rigour

    @abstractmethod
    def accept(self, input: Input) -> Input:
        """The input in the form that a solver gets, or else `InvalidInput`."""

    def screen(self, input: Input) -> Input:
        """As `accept`, and sooner if a reused process may decide."""
        return self.accept(input)

    def confirm(self, input: Input) -> None:  # noqa: B027
        """Raises `InvalidInput` if a reused process accepted it, and a fresh one does not."""

    def self_test(self, valid: Input) -> list[str]:
        return []


class Edit(Enum):
    """What a mutator does that is more than a small change."""

    GROW = auto()
    """It makes an input larger, or changes one that has been grown."""
    MULTIPLY = auto()
    """It puts many copies of a short input side by side."""
    REVALUE = auto()
    """It keeps the sizes and the structure, and gives one name new values throughout."""
    REMIX = auto()
    """It makes a whole input of the values in its examples."""


class Mutator(Protocol):
    def mutate(self, parent: Input, rng: Rng, examples: Sequence[Input]) -> Input | None:
        """A new input close to `parent`, if it finds one. `examples` are known to be legal."""


class Reducer(Protocol):
    def propose(self, input: Input) -> Iterator[Candidate]:
        """Simpler inputs, the boldest first. A candidate that raises an error is passed over."""


class ScreenedAnswer(NamedTuple):
    data: bytes
    cpu_s: float
    by_short_cut: bool


class Reference(ABC):
    title: str

    @abstractmethod
    def answer(self, input: Input, cpu_s: float) -> bytes | None:
        """Raises `BrokenPromise`, or `Unaffordable` after `cpu_s`.

        None if it passes, and leaves nothing to compare.
        """

    def code(self) -> Sequence[str]:
        """The texts of its program, without the comments."""
        return ()

    def may_refuse(self) -> bool:
        """Whether its code shows that it refuses some inputs."""
        return False

    def is_understudied(self) -> bool:
        """Whether another program screens for it, so that its own costs say nothing of that."""
        return False

    def screen(self, inputs: Sequence[Input]) -> Mapping[Input, ScreenedAnswer]:
        """Some answers, if a reused process makes them sooner."""
        return {}

    def confirms(self, input: Input, screened: bytes) -> bool:
        """Whether a fresh process gives the same answer."""
        return True

    def self_test(self, input: Input, answer: bytes) -> None:  # noqa: B027
        """Raises `JudgeError` if the answer that it gave is not one to this input."""


class AnswerUse(Enum):
    NEVER = auto()
    IF_ANY = auto()
    ALWAYS = auto()


class Checker(ABC):
    answer_use: AnswerUse = AnswerUse.NEVER
    no_answer: str = ""
    """What to tell the user if it always uses an answer, and a case has none."""
    empty_output: bytes = b""
    """The output that says nothing, such as a list of no moves."""

    @abstractmethod
    def check(self, input: Input, answer: bytes | None, output: bytes) -> Finding:
        """Judges any bytes at all."""

    def screen(self, input: Input, answer: bytes | None, output: bytes) -> Finding:
        """As `check`, and sooner if a reused process may accept the output."""
        return self.check(input, answer, output)

    def hint(self, input: Input, answer: bytes | None, output: bytes) -> str:
        """The common mistake that would explain a rejected output, if one does."""
        return ""

    def trace(self, input: Input, answer: bytes | None, output: bytes) -> Trace | None:
        """A picture of the moves around the fault."""
        return None

    def objective(self, input: Input, output: bytes, finding: Finding) -> float | None:
        """How near an accepted output came to failing: higher is nearer, among one size."""
        return None

    def self_test(self, input: Input, answer: bytes | None) -> list[str]:
        """Gives warnings, or raises `JudgeError` if its verdicts could not be trusted."""
        return []


class Viewer:
    def figures(self, input: Input) -> Sequence[Figure]:
        """The parts of the input that can be drawn."""
        return ()

    def page(self, input: Input, output: bytes) -> bytes | None:
        """An output as HTML."""
        return None


class Subtask(NamedTuple):
    name: str
    points: float
    holds: Callable[[Input], bool]
    """For a valid input."""
    bounds: Callable[[Input], Mapping[str, bool]] = lambda input: {}
    """As `Measure.bounds`, with those that the subtask has tightened."""


class Measure:
    """How large and how simple an input is. This one knows nothing of its structure."""

    name = ""
    """The words before a size, such as "n =". Empty if the size is a count of tokens."""
    bounded = False
    """The problem's families reach the largest size that the statement allows."""

    def size(self, input: Input) -> int:
        return count_tokens(input.data)

    def complexity(self, input: Input) -> tuple[int, ...]:
        """Orders the inputs of one size: shrinking goes toward the least."""
        return len(input.data), int.from_bytes(input.data)

    def branches(self, input: Input) -> Mapping[str, bool]:
        """Whether it takes each branch of the format."""
        return {}

    def bounds(self, input: Input) -> Mapping[str, bool]:
        """Whether it reaches each bound of the format, such as "n = 100"."""
        return {}

    def parameters(self, input: Input) -> Mapping[str, float]:
        """The figures by which results are broken down."""
        words = input.data[:400].partition(b"\n")[0].split()[:_PARAMETERS]
        return {
            f"number {n}": float(word) for n, word in enumerate(words, 1) if REAL.fullmatch(word)
        }
