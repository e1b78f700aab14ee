"""A new rule is one class and one entry."""

from contextlib import suppress

import pytest

from generators.chance import seeded
from generators.formats.codec.reading import read_input
from generators.formats.codec.writing import write_input
from generators.formats.drawing.families import families_of
from generators.formats.drawing.inputs import draw_input
from generators.formats.drawing.tiny import tiny_inputs
from generators.formats.editing.mutation import mutate
from generators.formats.editing.reduction import PASSES
from generators.formats.errors import FormatError, Mismatch
from generators.formats.roles import Roles
from generators.formats.rules import RULES
from generators.formats.rules.named import RowRule
from generators.formats.syntax.parsing import parse_format
from generators.shapes.slots import Slots
from tests.generators.formats.samples import numbers

TEXT = "t\nrepeat t:\n  n\n  a[n]\nwhere\n1 <= t <= 3\n1 <= n <= 99\n1 <= a <= 1e9\nmirrored(a)"


class Mirrored(RowRule):
    """A list reads the same backward. Chance alone would never draw or keep that."""

    spelling = "mirrored"
    cause = "differs from its mirror image"

    def breaking(self, lists, column):
        return column != Slots(None, 0, 0, lists).backward(column)

    def repair(self, parsed, values, rng):
        slots, column = values.slots(self.last, rng), values[self.last]
        first_half = 2 * slots.position < slots.count
        values[self.last] = slots.either(column, slots.backward(column), first_half)


@pytest.fixture
def roles():
    RULES.append(Mirrored)
    yield Roles(parse_format(TEXT))
    RULES.remove(Mirrored)


def lists_of(roles, values):
    return numbers(write_input(roles.format, values).decode())[2::2]


def test_without_its_entry_it_is_unknown():
    with pytest.raises(FormatError, match="there is no function 'mirrored'"):
        parse_format(TEXT)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("mirored(a)", "did you mean 'mirrored'"),
        ("mirrored(a, a)", "mirrored takes one argument"),
        ("mirrored(t)", "mirrored needs names from one list"),
        ("not mirrored(a)", "mirrored must stand on a line of its own"),
    ],
)
def test_its_misuse_is_explained(roles, written, cause):
    with pytest.raises(FormatError, match=cause):
        parse_format(TEXT.replace("mirrored(a)", written))


def test_it_is_checked(roles):
    with pytest.raises(Mismatch) as caught:
        read_input(roles.format, b"2\n3\n1 2 1\n4\n5 6 7 5\n")
    message = "line 5: a = 6 differs from its mirror image, which breaks `mirrored(a)`"
    assert str(caught.value) == message


def test_it_is_drawn_and_kept_by_mutation(roles):
    values, rng = draw_input(roles, families_of(roles)["uniform"], 40, seeded(0)), seeded(1)
    assert max(len(set(each)) for each in lists_of(roles, values)) == 20
    for _ in range(10):
        before, values = lists_of(roles, values), mutate(roles, values, rng)
        assert before != lists_of(roles, values) == [a[::-1] for a in lists_of(roles, values)]
    assert tiny_inputs(roles, 4).rows(roles.format.tables[0]) == 3**2


def test_it_is_kept_by_shrinking(roles):
    def cost(values):
        return sum(map(len, lists_of(roles, values))), lists_of(roles, values)

    def failing(values):
        for proposal in (each for propose in PASSES for each in propose(roles, values)):
            with suppress(Mismatch):
                lists = lists_of(roles, proposed := proposal())
                assert lists == [each[::-1] for each in lists]
                if any(len(set(each)) > 1 for each in lists):
                    yield proposed

    values = read_input(roles.format, b"2\n2\n8 8\n6\n70 5 900 900 5 70\n")
    while smaller := next((each for each in failing(values) if cost(each) < cost(values)), None):
        values = smaller
    assert lists_of(roles, values) == [[1, 2, 1]]
