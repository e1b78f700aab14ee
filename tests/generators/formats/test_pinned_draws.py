"""A stored recipe must mean the same input for as long as `DRAWING_VERSION` stays the same."""

import hashlib

import pytest

from generators.formats.codec.writing import write_input
from generators.formats.drawing import DRAWING_VERSION
from generators.formats.drawing.families import families_of
from generators.formats.drawing.tiny import one_of, tiny_inputs
from tests.generators.formats.samples import FORMATS, drawn, roles_of

PINNED_VERSION = 5
PINNED = {
    "parent list": "1fbb1d1fbc2a",
    "connected simple graph": "9b7263ebe773",
    "two numbers": "a7a4e9cc17e0",
    "decimals and tokens": "4f1daa09b495",
    "distinct, sorted and summed": "d1f7d706fcc7",
    "words": "b437ac4bac82",
    "permutation from 0": "047e36ce2237",
    "tests, a tree and queries": "c39e72e324d9",
    "acyclic graph": "bf6b7ab638cb",
    "maze": "1645d8b1850f",
}


def digest(text):
    """Of each family's name and one of its inputs, and of a few tiny inputs."""
    roles, made = roles_of(text), []
    for seed, (name, family) in enumerate(families_of(roles).items()):
        if family.sized:
            size = 4 if name == "many_tests" else (3, 8, 40)[seed % 3]
            made.append(f"{name}\n{drawn(text, name, size, seed)}".encode())
    if tiny := tiny_inputs(roles, roles.all_sizes[1]):
        count = tiny.rows(roles.format.tables[0])
        made += [write_input(roles.format, one_of(roles, tiny, i)) for i in range(count)[-3:]]
    return hashlib.sha256(b"\0".join(made)).hexdigest()[:12]


@pytest.mark.parametrize("name", PINNED)
def test_a_recipe_gives_the_input_that_it_always_has(name):
    assert (DRAWING_VERSION, digest(FORMATS[name])) == (PINNED_VERSION, PINNED[name]), (
        "drawing has changed, so stored recipes now mean other inputs: raise DRAWING_VERSION in "
        "generators/formats/drawing/__init__.py, and then pin the new version and digests here"
    )
