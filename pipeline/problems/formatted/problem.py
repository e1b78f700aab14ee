"""Puts a format in front of another problem, which still answers, checks and has the last word."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from generators.chance import seeded
from generators.formats.codec.reading import read_input, require_layout
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of, plainer
from generators.formats.drawing.inputs import draw_input
from generators.formats.drawing.tiny import CHOICES, one_of, tiny_inputs
from generators.formats.editing import reduction
from generators.formats.editing.mutation import mutate
from generators.formats.errors import Mismatch
from generators.formats.figures import parts_of
from generators.formats.model.values import Values
from generators.formats.roles import Roles
from generators.reduce.passes import Candidate, Reduction
from generators.space import TinyCases
from pipeline.files.text import clean
from pipeline.model.cases import Case
from pipeline.model.errors import InvalidInput, JudgeError, NoReference, NoSuchCase, Unaffordable
from pipeline.model.figure import Figure
from pipeline.model.trace import Trace
from pipeline.model.verdict import Finding
from pipeline.problems.interface import Family, OpenProblem, Rng, refuses_miscounts

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from pipeline.problems.protocols.referee import Referee

_TRIES = 10
"""For an input that the other problem's validator accepts too."""
_TRIES_WHEN_LARGE = 3
_TRIED_BYTES = 200_000
_TINY_SIZES = 10
_DRAWN_BYTES = 20_000


@dataclass(frozen=True, eq=False)
class FormattedInput:
    inner: Any
    values: Values | None
    """None for a valid input that a drafted format does not fit."""


class FormattedProblem(OpenProblem[FormattedInput]):
    """A `drafted` format is only a guess, so it refuses nothing, and vouches for nothing."""

    def __init__(
        self,
        inner: OpenProblem[Any],
        roles: Roles,
        title: str,
        drafted: bool,
        guessed: Container[int],
    ) -> None:
        self._guessed = guessed
        """The numbers of the format's lines that are marked so."""
        self._lax: bool | None = None
        self._inner, self._roles, self._title, self._drafted = inner, roles, title, drafted
        self._own = {
            f"{name}_by_format" if name in inner.families else name: family
            for name, family in families_of(roles).items()
        }
        self.families = {**inner.families} | {
            name: Family(name, each.summary, roles.all_sizes if each.sized else None, each.worst)
            for name, each in self._own.items()
        }
        self.forms, self.named_cases = inner.forms, inner.named_cases
        self.way, self.io_files, self.needs_answer = inner.way, inner.io_files, inner.needs_answer
        self.sources = inner.sources
        self.can_mutate, self.validates = True, inner.validates or not drafted
        self.draws_suffice = not (drafted or inner.validates)
        self.size_name = f"{roles.size.name} =" if roles.size else "the value"

    @cached_property
    def tiny_cases(self) -> Mapping[int, TinyCases]:  # type: ignore[override]
        if own := self._inner.tiny_cases:
            return {
                n: TinyCases(each.count, partial(self._inner_tiny, n), each.symmetry)
                for n, each in own.items()
            }
        found: dict[int, TinyCases] = {}
        limited = f"the {CHOICES} simplest values of each name" * bool(self._roles.size)
        for size in self._roles.all_sizes[:_TINY_SIZES]:
            if (many := tiny_inputs(self._roles, size)) is None:
                break
            if count := many.rows(self._roles.format.tables[0]):
                found[size] = TinyCases(count, partial(self._tiny, many), limited)
        return found

    def load(self, data: bytes, answer: bytes | None = None, case: str = "") -> FormattedInput:
        values = self._read(clean(data))
        return FormattedInput(self._inner.load(data, answer, case), values)

    def render(self, instance: FormattedInput) -> bytes:
        return self._inner.render(instance.inner)

    def size(self, instance: FormattedInput) -> int:
        if instance.values is None:
            return self._inner.size(instance.inner)
        return self._roles.size_of(instance.values)

    def complexity(self, instance: FormattedInput) -> tuple[int, ...]:
        data = self.render(instance)
        return data.count(b" ") + data.count(b"\n"), len(data), int.from_bytes(data)

    def generate(self, family: str, size: int | None, seed: int) -> FormattedInput:
        if family not in self._own:
            made = self._inner.generate(family, size, seed)
            try:
                return self._wrap(made)
            except InvalidInput as error:
                shown = b"The input begins:\n" + self._inner.render(made)[:1000]
                raise JudgeError(f"family {family} made an invalid input: {error}", shown) from None
        rng, sizes, room = seeded(seed), self._roles.all_sizes, _TRIED_BYTES
        for turn in range(_TRIES):
            wanted = sizes[int(rng.integers(min(len(sizes), 3)))] if size is None else size
            try:
                values = draw_input(
                    self._roles, plainer(self._own[family], wanted, turn), wanted, rng
                )
            except Mismatch as error:
                raise NoSuchCase(f"{family} has no input of size {wanted}: {error}") from None
            data = write_input(self._roles.format, values)
            try:
                return FormattedInput(self._inner.load(data), values)
            except InvalidInput as error:
                refusal, room = error, room - len(data)
            if room < 0 and turn >= _TRIES_WHEN_LARGE - 1:
                break
        raise NoSuchCase(f"{family} made no valid input of size {wanted}: {refusal}")

    def generate_together(self, cases: Sequence[Case]) -> None:
        self._inner.generate_together(cases)

    def confirm_input(self, case: Case) -> bool:
        return self._inner.confirm_input(case)

    def strategy(self, sizes: range) -> "SearchStrategy[FormattedInput] | None":
        if (inner := self._inner.strategy(sizes)) is None:
            return None
        from hypothesis import reject

        return inner.map(lambda made: _if_valid(partial(self._wrap, made)) or reject())

    def mutate(self, instance: FormattedInput, rng: Rng) -> FormattedInput:
        for _ in range(_TRIES if instance.values else 0):
            assert instance.values
            if found := _if_valid(
                partial(self._made, partial(mutate, self._roles, instance.values, rng))
            ):
                return found
        return instance

    def can_edit(self, instance: FormattedInput) -> bool:
        return not self._drafted or self._inner.can_edit(instance.inner)

    def edited(self, instance: FormattedInput, data: bytes) -> FormattedInput:
        """A lax validator may miss a wrong count or a bound, so a draft has a say in those."""
        if not self._drafted:
            return self.load(data)
        edit = partial(self._inner.edited, instance.inner)
        if self._lax is None:
            self._lax = not refuses_miscounts(edit, self.render(instance))
        try:
            if self._lax:
                require_layout(self._roles.format, data)
            made = edit(data)
        except Mismatch as error:
            raise InvalidInput(error.cause) from None
        try:
            return FormattedInput(made, read_input(self._roles.format, data))
        except Mismatch as error:
            if error.place.line in self._guessed:
                raise InvalidInput(error.cause) from None
            return FormattedInput(made, None)

    def reductions(self) -> Sequence[Reduction[FormattedInput]]:
        own = [partial(self._by_structure, each) for each in reduction.PASSES]
        return [*own, *(partial(self._by_inner, each) for each in self._inner.reductions())]

    def shrink_advice(self, instance: FormattedInput) -> str:
        """Where the format fits, only a missing reference can stand in the way."""
        if instance.values:
            try:
                self._inner.answer_within(self._inner.load(self.render(instance)), 0)
            except NoReference:
                return self._inner.shrink_advice(instance.inner)
            except Unaffordable:
                pass
            return ""
        return self._inner.shrink_advice(instance.inner)

    def parameters(self, instance: FormattedInput) -> Mapping[str, float]:
        """The numbers at the top level, and the greatest of each size below it."""
        if (values := instance.values) is None:
            return {}
        return {
            each.name: min(max(values[each].max(), -(1 << 1000)), 1 << 1000) / 10**each.decimals
            for each in self._roles.numbers
            if (each in self._roles.sizes or not each.table.parent) and values.rows(each.table)
        }

    def figures(self, instance: FormattedInput) -> Sequence[Figure]:
        if instance.values is None or len(self.render(instance)) > _DRAWN_BYTES:
            return ()
        return [Figure(*part) for part in parts_of(self._roles, instance.values)]

    def check(self, instance: FormattedInput, output: bytes) -> Finding:
        return self._inner.check(instance.inner, output)

    def referee(self, instance: FormattedInput) -> "Referee":
        return self._inner.referee(instance.inner)

    def objective(self, instance: FormattedInput, output: bytes, finding: Finding) -> float | None:
        return self._inner.objective(instance.inner, output, finding)

    def answer(self, instance: FormattedInput) -> bytes | None:
        return self._inner.answer(instance.inner)

    def answer_within(self, instance: FormattedInput, cpu_s: float) -> bytes | None:
        return self._inner.answer_within(instance.inner, cpu_s)

    def answer_together(self, instances: Sequence[FormattedInput]) -> Sequence[float | None]:
        return self._inner.answer_together([each.inner for each in instances])

    def confirm_answer(self, instance: FormattedInput) -> bool:
        return self._inner.confirm_answer(instance.inner)

    def trace(self, instance: FormattedInput, output: bytes) -> Trace | None:
        return self._inner.trace(instance.inner, output)

    def hint(self, instance: FormattedInput, output: bytes) -> str:
        return self._inner.hint(instance.inner, output)

    def self_test(self, instance: FormattedInput) -> list[str]:
        return self._inner.self_test(instance.inner)

    def _read(self, data: bytes) -> Values | None:
        try:
            return read_input(self._roles.format, data)
        except Mismatch as error:
            if self._drafted:
                return None
            where = f"{self._title}, line {error.place.line}" if error.place.line else self._title
            raise InvalidInput(f"{error.cause} ({where})", error.line) from None

    def _wrap(self, inner: Any) -> FormattedInput:
        return FormattedInput(inner, self._read(self._inner.render(inner)))

    def _made(self, make: Callable[[], Values]) -> FormattedInput:
        try:
            values = make()
        except Mismatch as error:
            raise InvalidInput(error.cause) from None
        return FormattedInput(self._inner.load(write_input(self._roles.format, values)), values)

    def _tiny(self, many: Values, index: int) -> FormattedInput:
        try:
            return self._made(partial(one_of, self._roles, many, index))
        except InvalidInput as error:
            raise NoSuchCase(str(error)) from None

    def _inner_tiny(self, size: int, index: int) -> FormattedInput:
        try:
            return self._wrap(self._inner.tiny(size, index))
        except InvalidInput as error:
            raise NoSuchCase(str(error)) from None

    def _by_structure(
        self, propose: Callable[[Roles, Values], reduction.Proposals], instance: FormattedInput
    ) -> Iterator[Candidate[FormattedInput]]:
        proposals = propose(self._roles, instance.values) if instance.values else ()
        return (partial(self._made, each) for each in proposals)

    def _by_inner(
        self, propose: Reduction[Any], instance: FormattedInput
    ) -> Iterator[Candidate[FormattedInput]]:
        return (partial(lambda make: self._wrap(make()), each) for each in propose(instance.inner))


def _if_valid(make: Callable[[], FormattedInput]) -> FormattedInput | None:
    with suppress(InvalidInput):
        return make()
    return None
