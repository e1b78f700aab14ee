"""Which families to try first at the largest size, where there is time for only a few."""

import re
from collections import Counter
from collections.abc import Mapping

from pipeline.problems.parts import Generator


def by_threat(generators: Mapping[str, Generator], code: str = "") -> list[str]:
    """An attack goes first if the solver's code has its kind of victim, and otherwise last.

    Among equals, each part of the input has one shape before any has a second.
    """
    turns, keys = Counter[tuple[int, str]](), {}
    for name, each in generators.items():
        threat = (2 if re.search(each.victims, code) else -1) if each.victims else int(each.worst)
        keys[name] = -threat, turns[threat, each.part] if each.part else 0, bool(each.sizes)
        turns[threat, each.part] += 1
    return sorted(keys, key=keys.__getitem__)
