"""Compares the answer's lines, or the tokens of its one line, with the output's in any order."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from generators.numbers import REAL
from reports.wording import counted

_SHOWN_BYTES = 60
_NEIGHBOURS = 16
"""A line of real numbers may be paired with so many of the nearest lines of the other text."""
_CELL = 4
"""In tolerances. Numbers in one cell sort as equals, so that the next number decides."""
_LARGEST = 1e300

Point = tuple[float, ...]


class InOrder(Protocol):
    """How one item is compared with another."""

    @property
    def absolute(self) -> float | None: ...

    @property
    def relative(self) -> float | None: ...

    def accepts(self, output: bytes, answer: bytes) -> bool: ...


class Mismatch(NamedTuple):
    message: str
    line: int | None
    """Of the output."""


class _Unpaired(NamedTuple):
    """An item of each text that has no partner in the other, where there is one."""

    extra: bytes | None = None
    missing: bytes | None = None


def mismatch_in_any_order(comparison: InOrder, output: bytes, answer: bytes) -> Mismatch | None:
    """Each item must come as often as in the answer. Blank lines and spacing do not count."""
    by_line = len(_lines(answer)) != 1
    split: Callable[[bytes], list[bytes]] = _lines if by_line else bytes.split
    given, right = split(output), split(answer)
    extra, missing = _unpaired(comparison, given, right)
    if extra is None and missing is None:
        return None
    said = []
    if len(given) != len(right):
        wanted = counted(len(right), "line" if by_line else "token")
        said.append(f"expected {wanted}, found {len(given):,}")
    if missing is not None:
        how = "comes too seldom" if missing in given else "is missing"
        said.append(f"{_shown(missing)} {how}")
    if extra is not None:
        said.append(f"{_shown(extra)} {'comes too often' if extra in right else 'is not expected'}")
    lines = enumerate(output.split(b"\n"), 1)
    line = next((number for number, text in lines if extra in split(text)), None)
    return Mismatch(f"in any order: {'; '.join(said)}", line)


def _lines(text: bytes) -> list[bytes]:
    return list(filter(None, (b" ".join(line.split()) for line in text.splitlines())))


def _shown(item: bytes) -> str:
    return repr(item[:_SHOWN_BYTES].decode(errors="replace") + ("…" if item[_SHOWN_BYTES:] else ""))


def _unpaired(comparison: InOrder, given: list[bytes], right: list[bytes]) -> _Unpaired:
    found, wanted = Counter(given), Counter(right)
    exact = _Unpaired(next(iter(found - wanted), None), next(iter(wanted - found), None))
    if not any(exact) or (comparison.absolute is None and comparison.relative is None):
        return exact
    # Only items that differ in nothing but their numbers can be partners.
    groups = defaultdict[tuple[bytes, ...], tuple[list[bytes], list[bytes]]](lambda: ([], []))
    for side, items in enumerate((given, right)):
        for item in items:
            words = tuple(b"" if REAL.fullmatch(token) else token for token in item.split())
            groups[words][side].append(item)
    return next(filter(any, (_match(comparison, *each) for each in groups.values())), _Unpaired())


def _match(comparison: InOrder, given: list[bytes], right: list[bytes]) -> _Unpaired:
    """Sorting pairs them off, unless errors within the tolerance have changed the order."""
    points = {item: _point(comparison, item) for item in (*given, *right)}

    def place(item: bytes) -> tuple[Point, Point]:
        return tuple(each // _CELL for each in points[item]), points[item]

    given, right = sorted(given, key=place), sorted(right, key=place)
    if len(given) == len(right) and all(map(comparison.accepts, given, right)):
        return _Unpaired()
    if not (given and right and points[given[0]]):
        return _Unpaired(
            next(iter(given[len(right) :]), None), next(iter(right[len(given) :]), None)
        )
    partners = _partners(
        [points[each] for each in given],
        [points[each] for each in right],
        lambda row, column: comparison.accepts(given[row], right[column]),
    )
    taken = set(partners)
    return _Unpaired(
        next((item for item, partner in zip(given, partners, strict=True) if partner < 0), None),
        next((item for at, item in enumerate(right) if at not in taken), None),
    )


def _point(comparison: InOrder, item: bytes) -> Point:
    """Its numbers, on a scale where the tolerance is about 1 at every magnitude."""
    absolute, relative = comparison.absolute or 1e-100, comparison.relative or 1e-100
    numbers = (float(token) for token in item.split() if REAL.fullmatch(token))
    scaled = (min(max(each / absolute * relative, -_LARGEST), _LARGEST) for each in numbers)
    return tuple(math.asinh(each) / relative for each in scaled)


def _partners(
    given: Sequence[Point], right: Sequence[Point], are_alike: Callable[[int, int], bool]
) -> list[int]:
    """For each of `given`, its place in `right` under a largest matching, or else -1."""
    import numpy as np
    from scipy.sparse import csr_matrix, lil_matrix
    from scipy.sparse.csgraph import maximum_bipartite_matching
    from scipy.spatial import KDTree

    ranks = range(1, _NEIGHBOURS + 1)
    _, nearest = KDTree(right).query(np.array(given), ranks, p=math.inf, distance_upper_bound=_CELL)
    edges = lil_matrix((len(given), len(right)), dtype=bool)
    for row, near in enumerate(np.asarray(nearest).tolist()):
        alike = sorted(at for at in {row, *near} if at < len(right) and are_alike(row, at))
        edges.rows[row], edges.data[row] = alike, [True] * len(alike)
    return list(maximum_bipartite_matching(csr_matrix(edges), perm_type="column"))
