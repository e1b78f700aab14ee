"""Shortens long names that are shown side by side, such as those of a sweep."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile

from reports.wording import clip

_SHORT = 32
_LONGEST = 110
_PART = re.compile(r"[^\[\],/]+")


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Each name as the parts that not all of them have. Short names stay, and no two become equal.

    Long names that differ as `a.py[K=1,T=5]` and `a.py[K=1,T=9]` do become `T=5` and `T=9`.
    """
    whole = {name: name for name in names}
    if len(whole) < 2 or max(map(len, whole)) <= _SHORT:
        return whole
    parts = {name: _PART.findall(name) for name in whole}
    shared = set.intersection(*map(set, parts.values()))
    own = {name: [p for p in each if p not in shared] or [name] for name, each in parts.items()}
    width = min(_SHORT, max(8, _LONGEST // max(map(len, own.values()))))
    cut = _cut_where_they_differ(sorted({part for each in own.values() for part in each}), width)
    short = {name: ",".join(cut[part] for part in each) for name, each in own.items()}
    return short if len(set(short.values())) == len(short) else whole


def _cut_where_they_differ(parts: Sequence[str], width: int) -> dict[str, str]:
    """`parts` are sorted, so the one that is most like each is its neighbour."""
    alike = [0, *(_common_length(*pair) for pair in pairwise(parts)), 0]
    cut = {}
    for part, neighbours in zip(parts, pairwise(alike), strict=True):
        start = min(max(neighbours) - width // 2, len(part) - width)
        cut[part] = clip(part, width) if start <= 0 else "…" + clip(part[start:], width)
    return cut


def _common_length(first: str, second: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
