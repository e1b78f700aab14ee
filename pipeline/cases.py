"""A case is a recipe, or the hash of bytes that are kept."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from pipeline.problems.interface import Problem

TINY = "tiny"
"""The family of a census. Its seed is the instance's index."""
EARLIER = "earlier"
"""The family of the failures that earlier runs saved."""

# Seeds stay below 2**31, so that a generator can read one with atoi and a spreadsheet keeps it.
_SEED_BITS = 30


class Case(NamedTuple):
    name: str
    family: str
    size: int | None = None
    seed: int | None = None
    input_hash: str = ""
    answer_hash: str = ""
    repeat: int = 0
    position: int | None = None
    """Its place in a fixed plan; None in a hunt."""


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def draw_bits(run_seed: int, name: str) -> int:
    """64 random bits that depend on the run's seed and one name, and on nothing else."""
    return int.from_bytes(hashlib.blake2b(f"{run_seed}/{name}".encode(), digest_size=8).digest())


def case_seed(bits: int, form: int, forms: int) -> int:
    """A seed, from the low `bits`, that chooses the given one of a problem's symmetric forms."""
    seed = bits & ((1 << _SEED_BITS) - 1)
    return seed - seed % forms + form % forms


def make_instance(problem: Problem[Any], case: Case, files: Mapping[str, bytes]) -> Any:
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
