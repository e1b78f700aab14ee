"""Halves a graph of commits until one is left that is bad and has no bad ancestor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from pipeline.files.commits import Commit

State = Literal["good", "bad", "skipped"]


@dataclass(frozen=True, slots=True)
class Culprit:
    commit: Commit
    skipped: Sequence[Commit]
    """Ancestors that could not be judged, so that the fault may be theirs."""


def halve(commits: Sequence[Commit], judge: Callable[[Commit], State]) -> Culprit:
    """`commits` come parents first. The last is bad, and every parent outside them is good."""
    places = {commit.id: place for place, commit in enumerate(commits)}
    reached: list[int] = []  # For each, the bits of its own place and of its ancestors'.
    for place, commit in enumerate(commits):
        reached.append(1 << place)
        for parent in filter(places.__contains__, commit.parents):
            reached[place] |= reached[places[parent]]
    bad, suspects, skipped = len(commits) - 1, reached[-1], set[int]()
    while untried := [p for p in range(bad) if suspects >> p & 1 and p not in skipped]:
        place = max(untried, key=lambda p: _sure_to_clear(reached[p], suspects, p, skipped))
        match judge(commits[place]):
            case "good":
                suspects &= ~reached[place]
            case "bad":
                bad, suspects = place, suspects & reached[place]
            case "skipped":
                skipped.add(place)
    return Culprit(commits[bad], [commits[p] for p in range(bad) if suspects >> p & 1])


def _sure_to_clear(reached: int, suspects: int, place: int, skipped: set[int]) -> int:
    """How many suspects judging this commit rules out at least.

    A commit near a skipped one counts for less, since it may not build either.
    """
    below = (reached & suspects).bit_count()
    cleared = min(below, suspects.bit_count() - below)
    near = [each for each in skipped if suspects >> each & 1]
    return min([cleared, *(abs(place - each) for each in near)])
