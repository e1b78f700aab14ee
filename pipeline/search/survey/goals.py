"""What a test set should do, and which of that each candidate does."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from pipeline.search.feedbacks import kind_of
from pipeline.search.survey.candidates import THRESHOLD, WHOLE, Candidate, Origin

_LINES_READ = 100
_BYTES_READ = 4096
_THRESHOLDS = 6
_MOST_KINDS = 8
"""Past this, the answers are words of many sorts and no kinds."""
_NAMES = {"": "empty", "text": "text", "positive": "positive", "negative": "negative"}


class Need(IntEnum):
    """The most pressing first. A set that is too small for all leaves out the last."""

    SAMPLE = auto()
    SOLUTION = auto()
    SLOWEST = auto()
    BOUND = auto()
    ANSWER = auto()
    SLIP = auto()
    ATTACK = auto()
    VARIETY = auto()
    """Whatever room is left goes to inputs on which the model behaves in new ways."""


class Goal(NamedTuple):
    need: Need
    what: Hashable
    """In words for the user, unless it is a slip or only variety."""
    subtask: str = WHOLE
    number: int = 0
    """Tells apart the goals of which several are wanted."""


def goals_of(pool: Sequence[Candidate]) -> dict[Candidate, list[Goal]]:
    """All but the kills."""
    goals = {each: list(_own_goals(each)) for each in pool}
    kinds = {each: answer_kinds(each) for each in pool}
    usual = dict(Counter(kind for own in kinds.values() for kind in own).most_common(_MOST_KINDS))
    for each, own in kinds.items():
        for kind in filter(usual.__contains__, own):
            goals[each] += [Goal(Need.ANSWER, f"the answer {kind}", at) for at in each.scopes]
            goals[each].append(Goal(Need.VARIETY, (kind, each.origin, each.size.bit_length() // 2)))
            if each.origin in (Origin.LARGEST, Origin.ATTACK):
                goals[each].append(Goal(Need.ANSWER, f"the answer {kind} at the largest size"))
    edges = [each for each in pool if each.case.family == THRESHOLD]
    # The longest numbers are the likeliest to be rounded. The two sides of a place stay together.
    edges.sort(key=lambda each: -max(map(len, each.input.data.split())))
    for number, each in enumerate(edges[:_THRESHOLDS]):
        goals[each].append(Goal(Need.ANSWER, "just where the answer changes", number=number))
    by_scope = defaultdict(list)
    for each in pool:
        for scope in each.scopes:
            by_scope[scope].append(each)
    for scope, own_pool in by_scope.items():
        for each in _peaks(own_pool, lambda each: each.work, 0.98):
            goals[each].append(Goal(Need.SLOWEST, "the model's slowest", scope))
        for each in _peaks(own_pool, _longest_number, 0.9):
            goals[each].append(Goal(Need.ANSWER, "the greatest answer", scope))
    for counter, holders in _by_counter(pool).items():
        for share in 0.5, 0.9:
            for each in _peaks(holders, holders.__getitem__, share):
                goals[each].append(Goal(Need.VARIETY, ("peak", counter, share)))
        for each in pool:
            times = min(holders.get(each, 0), 2)
            goals[each].append(Goal(Need.VARIETY, (counter, times, each.is_short)))
    return goals


def answer_kinds(candidate: Candidate) -> list[str]:
    """Those of the first lines: a word, 0, 1, -1, or any other positive or negative number."""
    if candidate.input.answer is None:
        return []
    lines = candidate.output[:_BYTES_READ].splitlines()[:_LINES_READ]
    letters = bytes(set(candidate.input.data[:_BYTES_READ]))
    firsts = dict.fromkeys(first for line in lines for first in line.split()[:1]) or [b""]
    kinds = (kind_of(first, b"", letters).partition(" ")[0] for first in firsts)
    return list(dict.fromkeys(f"is {_NAMES.get(kind, kind)}" for kind in kinds))


def _own_goals(candidate: Candidate) -> Iterator[Goal]:
    family, origin = candidate.case.family, candidate.origin
    if origin is Origin.SAMPLE:
        yield Goal(Need.SAMPLE, candidate.case.name)
        return
    yield from (Goal(Need.BOUND, bound, at) for at, bound in candidate.bounds)
    if origin is Origin.ATTACK:
        yield Goal(Need.ATTACK, family, candidate.drawn_in)
    yield Goal(Need.VARIETY, (family, origin, candidate.drawn_in))
    yield Goal(Need.VARIETY, ("size", candidate.size if candidate.size < 9 else 0))
    yield Goal(Need.VARIETY, ("octave", candidate.size.bit_length()))


def _peaks(
    pool: Iterable[Candidate], measure: Callable[[Candidate], float], share: float
) -> list[Candidate]:
    measures = {each: measure(each) for each in pool}
    most = max(measures.values(), default=0)
    return [each for each, own in measures.items() if most and own >= share * most]


def _longest_number(candidate: Candidate) -> int:
    tokens = (each.lstrip(b"-").partition(b".")[0] for each in candidate.output[-999:].split()[-9:])
    return max((int(each) for each in tokens if each.isdigit() and len(each) < 40), default=0)


def _by_counter(pool: Sequence[Candidate]) -> Mapping[int, Mapping[Candidate, int]]:
    """Counters that always agree, as those of one line do, are given once."""
    found = defaultdict[int, dict[Candidate, int]](dict)
    for each in pool:
        for counter, count in each.probe.counts.items() if each.probe else ():
            found[counter][each] = count
    distinct = {tuple(holders.items()): counter for counter, holders in sorted(found.items())}
    return {counter: found[counter] for counter in distinct.values()}
