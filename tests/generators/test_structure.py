"""The guesses at what a number counts, as shrinking uses them."""

import pytest

from generators.reduce.text import delete_counted
from generators.rows import join, split


@pytest.mark.parametrize(
    ("data", "shorter"),
    [
        (b"2\n5 6\n7 8\n", b"1\n6\n8\n"),
        (b"3\n7 8\n4 5 6\n", b"2\n8\n5 6\n"),
        (b"9 3 abc\n", b"9 2 bc\n"),
        (b"2\n.#\n#x\n", b"1\nx\n"),
        (b"3\n4 5 6\n1 2\n2 3\n", b"2\n5 6\n2 3\n"),
        (b"2\n7\n8 9\n6\n5 4\n", b"1\n6\n5 4\n"),
    ],
    ids=["parallel lists", "parents", "own line", "square", "list and tree", "tests"],
)
def test_an_item_goes_from_all_that_its_count_counts(data, shorter):
    assert shorter in map(join, delete_counted(split(data)))
