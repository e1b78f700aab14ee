"""What a format adds to a problem: families, tiny cases, a mutator, reducers and pictures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from numpy.random import Generator as Rng

from generators.chance import seeded
from generators.choices import Choices
from generators.constants import Constants
from generators.formats.bounds import bounds_reached
from generators.formats.branches import branches_taken
from generators.formats.codec.reading import read_input, read_layout
from generators.formats.codec.rereading import as_read
from generators.formats.codec.writing import write_input
from generators.formats.drafting.draft import guessed_lines
from generators.formats.drawing.families import FormatFamily, families_of, plainer
from generators.formats.drawing.inputs import draw_input
from generators.formats.drawing.recipes import long_seed, recipe_in
from generators.formats.drawing.tiny import CHOICES, every_input, one_of, tiny_inputs
from generators.formats.editing import reduction
from generators.formats.editing.growing import grown, multiplied
from generators.formats.editing.mutation import mutate, revalued
from generators.formats.editing.remixing import lent, remixed
from generators.formats.editing.thinning import other_counts, thinned
from generators.formats.errors import Mismatch
from generators.formats.figures import parts_of
from generators.formats.model.values import Values
from generators.formats.roles import Roles
from generators.formats.syntax.parsing import parse_format
from generators.shapes import Counts
from generators.space import TinyCases
from pipeline.model.errors import InvalidInput, NoSuchCase
from pipeline.model.figure import Figure
from pipeline.model.format_text import FormatText
from pipeline.problems.input import Input, Provenance
from pipeline.problems.parts import (
    Edit,
    Generator,
    Measure,
    Mutator,
    Planter,
    Rigour,
    Subtask,
    Validator,
    Viewer,
)
from pipeline.problems.problem import Problem
from pipeline.problems.reducers.views import ViewReducer

_TRIES = 10
"""For an input that the problem's other validators accept too."""
_TRIES_WHEN_LARGE = 3
_TRIED_BYTES = 200_000
_TINY_SIZES = 10
_PICTURED_BYTES = 20_000
_LARGEST_PARAMETER = 1 << 1000


@cache
def roles_of(text: str, subtask: str = "") -> Roles:
    return Roles(parse_format(text, subtask))


def with_format(problem: Problem, written: FormatText) -> Problem:
    """A drafted format is only a guess, so it refuses no input that a validator has passed."""
    whole = _Codec(written)
    subtasks = whole.roles.format.subtasks
    narrowed = {each.name: _SubtaskCodec(written, each.name) for each in subtasks}
    codec = narrowed[written.subtask] if written.subtask else whole
    families = {
        f"{name}_by_format" if name in problem.generators else name: _Family(codec, family)
        for name, family in families_of(codec.roles).items()
    }
    for name, narrow in () if written.subtask else narrowed.items():
        family = FormatFamily(f"subtask_{name}", f"As mixed, within the subtask {name}.")
        families[family.name] = _Family(narrow, family)
    reducers = (
        ViewReducer(codec.values, partial(each, codec.roles), codec.made_by)
        for each in reduction.PASSES
    )
    validity = problem.validity.adding(first=[whole] if codec is whole else [whole, codec])
    return replace(
        problem,
        validity=replace(problem.validity, draft=codec.fit) if written.drafted else validity,
        generators={**problem.generators, **families},
        list_tiny=lambda: problem.tiny_cases or _by_size(whole.roles, codec),
        list_all=whole.list_all if codec is whole and whole.rigour is Rigour.EXACT else None,
        mutators=(*problem.mutators, codec),
        reducers=(*reducers, *problem.reducers),
        editors=_editors(codec),
        list_rearrangements=codec.list_rearrangements,
        planter=codec.planter,
        thinner=codec.thinned if other_counts(codec.roles) else None,
        measure=_Sizes(whole, problem.measure),
        viewers=(*problem.viewers, whole),
        subtasks=[
            Subtask(each.name, each.points, narrowed[each.name].holds, narrowed[each.name].bounds)
            for each in subtasks
        ],
    )


class _Codec(Validator, Viewer):
    """Turns inputs into the format's values and back."""

    def __init__(self, written: FormatText, subtask: str = "") -> None:
        self.roles, self.subtask = roles_of(written.text, subtask), subtask
        self._title, self._guessed = written.title, guessed_lines(written.text)
        self._stated = written.stated
        certain = not (written.drafted or self._guessed)
        self.rigour = Rigour.EXACT if certain else Rigour.PROGRAM
        self._provenance = Provenance.MADE if certain else Provenance.DRAFTED

    def values(self, input: Input) -> Values | None:
        """None for an input that the format does not fit."""
        read = input.view(self._read)
        return None if isinstance(read, Mismatch) else read

    def input(self, values: Values) -> Input:
        return Input(write_input(self.roles.format, values), self._provenance, {self._read: values})

    def made_by(self, make: Callable[[], Values]) -> Input:
        try:
            return self.input(as_read(self.roles.format, make()))
        except Mismatch as error:
            raise InvalidInput(error.cause) from None

    def accept(self, input: Input) -> Input:
        return self.fit(input, required=True)

    def fit(self, input: Input, required: bool) -> Input:
        """Writes an edited input as the format lays it out.

        A line that is marked as guessed always holds, since the validator sets no bound there.
        So do all the lines of a statement.
        """
        read = input.view(self._read)
        if not isinstance(read, Mismatch):
            edited = input.provenance is Provenance.EDITED
            return input.rewritten(write_input(self.roles.format, read)) if edited else input
        if not (required or self._stated) and read.place.line not in self._guessed:
            return input
        where = f"{self._title}, line {read.place.line}" if read.place.line else self._title
        raise InvalidInput(f"{read.cause} ({where})", read.line)

    def mutate(self, parent: Input, rng: Rng, examples: Sequence[Input]) -> Input | None:
        values = self.values(parent)
        return None if values is None else self.made_by(partial(mutate, self.roles, values, rng))

    def planter(self, constants: Constants, large: bool) -> Planter | None:
        from generators.formats.editing.planting import edits_for, plant

        def planted(input: Input, seed: int) -> Input | None:
            if (values := self.values(input)) is None:
                return None
            return self.made_by(partial(plant, self.roles, values, edits, seeded(~seed)))

        edits = list(edits_for(self.roles, constants, large))
        return planted if edits else None

    def thinned(self, input: Input, output: bytes) -> Input | None:
        values = self.values(input)
        return self.made_by(partial(thinned, self.roles, values, output)) if values else None

    def bounds(self, input: Input) -> Mapping[str, bool]:
        values = self.values(input)
        return dict(bounds_reached(self.roles, values, self._guessed)) if values else {}

    def list_rearrangements(self) -> dict[str, Callable[[Input], Input | None]]:
        from generators.formats.editing.rearranging import Rearrangement, rearrangements

        def copy(change: Rearrangement, input: Input) -> Input | None:
            values = self.values(input)
            return None if values is None else self.made_by(partial(change.of, self.roles, values))

        return {each.name: partial(copy, each) for each in rearrangements(self.roles)}

    def list_tiny(self) -> dict[int, TinyCases]:
        found: dict[int, TinyCases] = {}
        limited = f"the {CHOICES} simplest values of each name" if self.roles.size else ""
        for size in self.roles.all_sizes[:_TINY_SIZES]:
            if (many := tiny_inputs(self.roles, size)) is None:
                break
            if count := many.rows(self.roles.format.tables[0]):
                found[size] = TinyCases(count, partial(self._tiny, many), limited)
        return found

    def list_all(self) -> TinyCases | None:
        many = every_input(self.roles)
        count = 0 if many is None else many.rows(self.roles.format.tables[0])
        return TinyCases(count, partial(self._tiny, many)) if many and count else None

    def figures(self, input: Input) -> Sequence[Figure]:
        if len(input.data) > _PICTURED_BYTES or (values := self.values(input)) is None:
            return ()
        parts = parts_of(self.roles, values, trust_names=self.rigour is Rigour.EXACT)
        return [Figure(*part) for part in parts]

    def _read(self, input: Input) -> Values | Mismatch:
        try:
            return read_input(self.roles.format, input.data)
        except Mismatch as error:
            return error.with_traceback(None)

    def _tiny(self, many: Values, index: int) -> Input:
        return self.made_by(partial(one_of, self.roles, many, index))


@dataclass(frozen=True)
class _Editor:
    """A mutator whose edit also gets the examples that fit the format."""

    codec: _Codec
    edit: Callable[[Roles, Values, Sequence[Values], Rng], Values]

    def mutate(self, parent: Input, rng: Rng, examples: Sequence[Input]) -> Input | None:
        if (values := self.codec.values(parent)) is None:
            return None
        others = [each for each in map(self.codec.values, examples) if each is not None]
        return self.codec.made_by(partial(self.edit, self.codec.roles, values, others, rng))


def _editors(codec: _Codec) -> dict[Edit, Sequence[Mutator]]:
    found: dict[Edit, Sequence[Mutator]] = {}
    if codec.roles.size:
        found[Edit.GROW] = _Editor(codec, grown), codec
        found[Edit.MULTIPLY] = (_Editor(codec, multiplied),)
    if codec.roles.size and codec.roles.free_values:
        found[Edit.REVALUE] = (_Editor(codec, revalued),)
    if lent(codec.roles):
        found[Edit.REMIX] = (_Editor(codec, remixed),)
    return found


class _SubtaskCodec(_Codec):
    def holds(self, input: Input) -> bool:
        return self.values(input) is not None

    def accept(self, input: Input) -> Input:
        try:
            return super().accept(input)
        except InvalidInput as error:
            raise NoSuchCase(f"it is outside the subtask {self.subtask}: {error.cause}") from None


def _by_size(whole: Roles, codec: _Codec) -> dict[int, TinyCases]:
    """Where a subtask fixes n, its tiny cases grow by another name, and all have the size n."""
    listed, size, own = codec.list_tiny(), whole.size, codec.roles.size
    if not (listed and size) or (own and own.name == size.name):
        return listed
    fixed = (each for each in codec.roles.sizes if each.name == size.name and not each.room)
    return {int(each.bounds.least): listed[max(listed)] for each in fixed}


class _Family(Generator):
    lenient = has_tiny_sizes = True

    def __init__(self, codec: _Codec, family: FormatFamily) -> None:
        self._codec, self._family = codec, family
        self.summary, self.worst = family.summary, family.worst
        self.victims = family.shape.victims if family.shape else ""
        self.part = family.shape.fills.name if family.shape and family.sized else family.name
        self.mixes = family.shape is None and family.counts is Counts.ANY
        self.sizes = codec.roles.all_sizes if family.sized else None
        self.long_seed = self._long_seed if family.sized else None
        self.compose = self._compose if family.sized else None

    def _compose(self, size: int, choices: Choices) -> Input:
        from generators.formats.drawing.composing import compose

        try:
            return self._codec.input(compose(self._codec.roles, self._family, size, choices))
        except Mismatch as error:
            raise NoSuchCase(str(error)) from None

    def _long_seed(self, size: int, seed: int) -> int:
        # Twice the largest size is still the largest once it has been rounded.
        return long_seed(2 * size if size == self._codec.roles.all_sizes[-1] else size, seed)

    def attempts(self, size: int | None, seed: int) -> Iterator[Input]:
        roles, room = self._codec.roles, _TRIED_BYTES
        if size is not None:
            size, seed = recipe_in(self._long_seed(size, seed))
            size = min(size, roles.all_sizes[-1])
        rng = seeded(seed)
        smallest = roles.all_sizes[:3]
        for turn in range(_TRIES):
            wanted = smallest[int(rng.integers(len(smallest)))] if size is None else size
            try:
                values = draw_input(roles, plainer(self._family, wanted, turn), wanted, rng)
            except Mismatch as error:
                raise NoSuchCase(f"there is no such input of size {wanted}: {error}") from None
            yield (attempt := self._codec.input(values))
            room -= len(attempt.data)
            if room < 0 and turn >= _TRIES_WHEN_LARGE - 1:
                return


class _Sizes(Measure):
    """A valid input may break a draft. `otherwise` measures it if even its layout differs."""

    bounded = True

    def __init__(self, codec: _Codec, otherwise: Measure) -> None:
        self._codec, self._roles, self._otherwise = codec, codec.roles, otherwise
        self.name = f"{codec.roles.size.name} =" if codec.roles.size else "the value"

    def size(self, input: Input) -> int:
        values = self._codec.values(input)
        try:
            return self._roles.size_of(values or read_layout(self._roles.format, input.data))
        except Mismatch:
            return self._otherwise.size(input)

    def complexity(self, input: Input) -> tuple[int, ...]:
        return input.data.count(b" ") + input.data.count(b"\n"), *super().complexity(input)

    def branches(self, input: Input) -> Mapping[str, bool]:
        values = self._codec.values(input)
        return dict(branches_taken(self._roles.format, values)) if values else {}

    def bounds(self, input: Input) -> Mapping[str, bool]:
        return self._codec.bounds(input)

    def parameters(self, input: Input) -> Mapping[str, float]:
        """The numbers at the top level, and the greatest of each size below it."""
        if (values := self._codec.values(input)) is None:
            return {}
        return {
            each.name: min(max(values[each].max(), -_LARGEST_PARAMETER), _LARGEST_PARAMETER)
            / 10**each.decimals
            for each in self._roles.numbers
            if (each in self._roles.sizes or not each.table.parent) and values.rows(each.table)
        }
