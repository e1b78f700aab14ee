"""Every solver outside faulty/ is right at every size that it takes."""

import random

import pytest

from pipeline.problems.builtin import NAMES
from solvers.corrupted_order import reference as order_reference
from tests.solvers.running import ROOT, accepted, call, problem, sizes_of, start

every_solver = pytest.mark.parametrize(
    ("name", "version"),
    [(name, path.stem) for name in NAMES for path in sorted((ROOT / name).glob("[a-z]*.py"))],
)


def every_family_and_form(name, sizes):
    for family in problem(name).families.values():
        for size in (size for size in sizes if size in family.sizes):
            for seed in range(len(problem(name).forms)):
                yield problem(name).generate(family.name, size, seed)


@every_solver
def test_solves_every_family_in_every_form(name, version):
    sizes = [size for size in (1, 2, 3, 4, 5, 8, 17) if size in sizes_of(name, version)]
    for instance in every_family_and_form(name, sizes):
        call(name, version, instance)


@every_solver
def test_solves_a_sample_of_the_tiny_cases(name, version):
    for size, tiny in problem(name).tiny_cases.items():
        if size in sizes_of(name, version):
            for index in random.Random(size).sample(range(tiny.count), min(tiny.count, 200)):
                call(name, version, problem(name).tiny(size, index))


@every_solver
def test_solves_hard_cases_of_its_largest_size_as_a_program(name, version):
    worst = next(family.name for family in problem(name).families.values() if family.worst)
    for family in ("uniform", worst):
        instance = problem(name).generate(family, sizes_of(name, version)[-1], 0)
        accepted(name, instance, start(name, version, problem(name).render(instance)))


@every_solver
def test_a_small_case_needs_no_package_and_may_be_laid_out_anyhow(name, version):
    instance = problem(name).generate("uniform", sizes_of(name, version)[2], 0)
    text = b"\r\n " + b"\t\r\n".join(problem(name).render(instance).split())
    accepted(name, instance, start(name, version, text, "-S"))


def test_numpy_sweeps_are_right_and_as_short_as_single_swaps(monkeypatch):
    for instance in every_family_and_form("corrupted_order", (1, 2, 3, 4, 7, 8, 9)):
        counts = set()
        for threshold in (1, 1000):
            monkeypatch.setattr(order_reference, "NUMPY_PAYS_FROM_N", threshold)
            counts.add(call("corrupted_order", "reference", instance).moves)
        assert len(counts) == 1


def test_simple_corrupted_order_meets_the_bound_exactly():
    for instance in every_family_and_form("corrupted_order", [6]):
        assert call("corrupted_order", "simple", instance).moves == 60
