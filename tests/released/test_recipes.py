"""A family, a size and a seed give the input that they gave, and a seed the same plan."""

from hashlib import sha256

import pytest

from tests.harness import rows
from tests.released.record import read, restore_folder

RECIPES = read("recipes.toml")


def digest(result):
    return sha256(result.out.encode()).hexdigest()


@pytest.mark.parametrize("problem", RECIPES["families"])
def test_every_family_makes_the_same_input(hc, problem):
    pinned = RECIPES["families"][problem]
    assert {
        name: digest(hc(f"gen {problem} {name} {RECIPES['flags']}")) for name in pinned
    } == pinned


@pytest.mark.parametrize("problem", RECIPES["forms"])
def test_every_form_makes_the_same_input(hc, problem):
    pinned = RECIPES["forms"][problem]
    command = f"gen {problem} uniform {RECIPES['flags']} --form"
    assert {name: digest(hc(command, name)) for name in pinned} == pinned


@pytest.mark.parametrize("kind", RECIPES["starters"])
def test_a_starters_generator_makes_the_same_input(hc, kind):
    pinned = RECIPES["starters"][kind]
    hc("init", kind)
    assert digest(hc(pinned["command"])) == pinned["sha256"]


@pytest.mark.parametrize("name", RECIPES["plans"])
def test_a_seed_chooses_the_same_cases(hc, name):
    pinned = RECIPES["plans"][name]
    restore_folder()
    hc(pinned["command"], code=None)
    assert [[row["case"], row["size"], row["seed"]] for row in rows()] == pinned["cases"]
