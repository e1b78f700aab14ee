"""A case is a recipe, or the hash of bytes that are kept."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

TINY = "tiny"
"""The family of a problem's tiny cases. Its seed is the instance's index."""
EVERY = "every"
"""The family of all the inputs of a problem that has few. Its seed is the input's index."""
EARLIER = "earlier"
"""The family of the failures that earlier runs saved."""
CORPUS = "corpus"
"""The family of the inputs with no recipe that earlier hunts kept."""
CLIMB = "climb"
VARIANT = "variant"
"""The family of the inputs that a hunt makes by editing valid ones."""
GIVEN = "input"
"""The family of the one input that `--input` names."""

# Seeds stay below 2**31, so that a generator can read one with atoi and a spreadsheet keeps it.
_SEED_BITS = 30
_HASH_LENGTH = 24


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


SET_UP = Case("set-up", "set-up")
"""Stands for the case in a `JE` that came before any."""


def made_up_case(family: str, digest: str) -> Case:
    """For an input that has no recipe, and is no test or saved failure."""
    return Case(f"{family}/{digest[:8]}", family, input_hash=digest)


def is_made_up(case: Case) -> bool:
    return case.seed is None and case.name == made_up_case(case.family, case.input_hash).name


def hashes_in(cases: Iterable[Case]) -> Iterator[str]:
    return (digest for case in cases for digest in (case.input_hash, case.answer_hash) if digest)


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_HASH_LENGTH]


class ContentHash:
    """The `content_hash` and the length of bytes that come in parts."""

    def __init__(self, parts: Iterable[bytes] = ()) -> None:
        self._hash, self.length = hashlib.sha256(), 0
        for part in parts:
            self.add(part)

    def add(self, part: bytes) -> bytes:
        self._hash.update(part)
        self.length += len(part)
        return part

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:_HASH_LENGTH]


def draw_bits(run_seed: int, name: str) -> int:
    """64 random bits that depend on the run's seed and one name, and on nothing else."""
    return int.from_bytes(hashlib.blake2b(f"{run_seed}/{name}".encode(), digest_size=8).digest())


def case_seed(bits: int, symmetry: int, symmetries: int) -> int:
    """A seed, from the low `bits`, that chooses the given one of a problem's symmetries."""
    seed = bits & ((1 << _SEED_BITS) - 1)
    return seed - seed % symmetries + symmetry % symmetries
