"""Every solver outside faulty/ is right at every size that it takes."""

import random

import pytest

from pipeline.problems.builtin import NAMES
from solvers.corrupted_order import reference as order_reference
from tests.solvers.running import ROOT, call, moves, problem, rejection, sizes_of, start

every_solver = pytest.mark.parametrize(
    ("name", "version"),
    [(name, path.stem) for name in NAMES for path in sorted((ROOT / name).glob("[a-z]*.py"))],
)


def every_family_and_form(name, sizes):
    for family, generator in problem(name).generators.items():
        for size in (size for size in sizes if size in generator.sizes):
            for seed in range(len(problem(name).symmetries)):
                yield problem(name).generate(family, size, seed)


@every_solver
def test_solves_every_family_in_every_form(name, version):
    sizes = [size for size in (1, 2, 3, 4, 5, 8, 17) if size in sizes_of(name, version)]
    for input in every_family_and_form(name, sizes):
        assert not rejection(name, input, call(name, version, input))


@every_solver
def test_solves_a_sample_of_the_tiny_cases(name, version):
    for size, tiny in problem(name).tiny_cases.items():
        if size in sizes_of(name, version):
            for index in random.Random(size).sample(range(tiny.count), min(tiny.count, 200)):
                input = problem(name).tiny(size, index)
                assert not rejection(name, input, call(name, version, input))


@every_solver
def test_solves_hard_cases_of_its_largest_size_as_a_program(name, version):
    worst = next(family for family, each in problem(name).generators.items() if each.worst)
    for family in ("uniform", worst):
        input = problem(name).generate(family, sizes_of(name, version)[-1], 0)
        assert not rejection(name, input, start(name, version, input.data))


@every_solver
def test_a_small_case_needs_no_package_and_may_be_laid_out_anyhow(name, version):
    input = problem(name).generate("uniform", sizes_of(name, version)[2], 0)
    text = b"\r\n " + b"\t\r\n".join(input.data.split())
    assert not rejection(name, input, start(name, version, text, "-S"))


def test_numpy_sweeps_are_right_and_as_short_as_single_swaps(monkeypatch):
    for input in every_family_and_form("corrupted_order", (1, 2, 3, 4, 7, 8, 9)):
        counts = set()
        for threshold in (1, 1000):
            monkeypatch.setattr(order_reference, "NUMPY_PAYS_FROM_N", threshold)
            counts.add(moves("corrupted_order", "reference", input))
        assert len(counts) == 1


def test_simple_corrupted_order_meets_the_bound_exactly():
    for input in every_family_and_form("corrupted_order", [6]):
        assert moves("corrupted_order", "simple", input) == 60
