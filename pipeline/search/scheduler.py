"""Gives a hunt's time to the sources that yield."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from pipeline.judging.tasks import SLICE_S

Arm = TypeVar("Arm")

_TELLING_S = 0.02
"""A slice this long moves the reward half way to its own. A shorter one tells less, and
so does each arm of its group."""


@dataclass(slots=True)
class _Account:
    reward: float = 1.0
    charged_s: float = 0.0
    """Its time so far, in which a second counts for more while the reward is low."""
    last_slice_s: float = SLICE_S
    under_way: int = 0
    arms: int = 1

    @property
    def due(self) -> float:
        return self.charged_s + self.under_way * self.last_slice_s / self.reward


class Scheduler(Generic[Arm]):
    """Each group gets time in proportion to its recent reward, and so does each arm in its group.

    Time is shared and not cases, so that thousands of tiny ones cannot crowd out a few large ones.
    Among equals, the one that was added first goes first.
    """

    def __init__(self) -> None:
        self._groups: dict[Hashable, tuple[_Account, dict[Arm, _Account]]] = {}
        self._accounts: dict[Arm, tuple[_Account, _Account]] = {}

    def add(self, arm: Arm, group: Hashable) -> None:
        shared, arms = self._groups.setdefault(group, (_Account(), {}))
        arms[arm] = _Account()
        shared.arms = len(arms)
        self._accounts[arm] = shared, arms[arm]

    def in_turn(self) -> Iterator[Arm]:
        """All the arms, the one that is most due first."""
        for _, arms in sorted(self._groups.values(), key=lambda group: group[0].due):
            yield from sorted(arms, key=lambda arm: arms[arm].due)

    def begin(self, arm: Arm) -> None:
        for account in self._accounts[arm]:
            account.under_way += 1

    def end(self, arm: Arm, seconds: float, reward: float) -> None:
        """`reward` is above 0, and 1 for a usual arm at its best."""
        for account in self._accounts[arm]:
            weight = min(1, seconds / min(account.arms * _TELLING_S, SLICE_S)) / 2
            account.under_way -= 1
            if account.arms == 1:  # If it yields nothing, it loses its share within two slices.
                account.reward *= (reward / account.reward) ** weight
            else:  # The barren arms of a group must not drag down the others.
                account.reward += (reward - account.reward) * weight
            account.charged_s += seconds / account.reward
            account.last_slice_s = seconds
