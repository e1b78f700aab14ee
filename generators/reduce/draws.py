"""Shrinks the list of a generator's draws. Whatever list it is given, the generator makes the test.

A count is a draw that is followed by that many of something. Passes here only propose.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from generators.reduce.recorder import FLOATS
from generators.reduce.steps import halves, spans, toward


class Draw(NamedTuple):
    """One random choice, among `low` to `high` inclusive, at one place in the script."""

    place: int
    low: int
    high: int
    value: int

    @property
    def simplest(self) -> int:
        return min(max(0, self.low), self.high)

    def at(self, value: int) -> Draw:
        return Draw(self.place, self.low, self.high, value)


Draws = Sequence[Draw]
Items = Mapping[int, tuple[int, ...]]
"""For the position of a draw, the items of a count that it belongs to: two, in a square table."""

_FEW = 4
_REDRAWS = 12
_REDRAWN_DRAWS = 2000


def try_least_counts(draws: Draws) -> Iterator[Draws]:
    """Most bugs show at once in the smallest cases."""
    for at in _settings(draws):
        count = draws[at]
        if len(_scope(draws, at)) > _FEW and _groupings(draws, at):
            for value in range(max(count.low, 1), min(count.value, max(count.low, 1) + 2)):
                yield _changed(draws, {at: value})


def delete_items(draws: Draws) -> Iterator[Draws]:
    """Deletes the draws of a run of items, and lowers their count by as many."""
    for at, count in enumerate(draws):
        if count.value <= count.simplest or not (groupings := _groupings(draws, at)):
            continue
        indices = _indices(draws, at)
        for span in halves(count.value, count.value - count.simplest):
            lowered = {at: count.value - len(span)}
            renumbered = {
                where: draws[where].value - min(past, len(span))
                for where, first in indices.items()
                if (past := draws[where].value - first - span.start) > 0
            }
            for items in groupings:
                gone = {where for where, own in items.items() if any(i in span for i in own)}
                if renumbered:
                    yield _moved_last(_changed(draws, renumbered | lowered), gone)
                yield _moved_last(_changed(draws, lowered), gone)


def delete_computed_items(draws: Draws) -> Iterator[Draws]:
    """The same where the count is computed from a draw, as in `k + 5` or `int(x * 100)`."""
    for at in _settings(draws):
        setting = draws[at]
        if setting.value <= max(setting.simplest, 0) or _groupings(draws, at):
            continue
        places = _by_place(draws, _scope(draws, at)).values()
        for count in sorted({len(positions) for positions in places} - {1}, reverse=True):
            for span in halves(count):
                gone = {own[index] for own in places if len(own) == count for index in span}
                scaled = setting.value * (count - len(span)) // count
                for value in dict.fromkeys((scaled, setting.value - len(span))):
                    if value >= setting.low:
                        yield _moved_last(_changed(draws, {at: value}), gone)


def lower_settings(draws: Draws) -> Iterator[Draws]:
    """Lowers the draws that are made once: sizes, bounds and modes."""
    for at in _settings(draws):
        yield from _lowered(draws, [at])


def flatten_runs(draws: Draws) -> Iterator[Draws]:
    """Sets whole runs of one place's draws to their simplest values."""
    for positions in _by_place(draws, range(len(draws))).values():
        left = [at for at in positions if draws[at].value != draws[at].simplest]
        for span in spans(len(left)):
            if len(span) > 1:
                yield _changed(draws, {left[i]: draws[left[i]].simplest for i in span})
        for divisor in (1 << 16, 1 << 8, 1 << 4, 2) if len(left) > 1 else ():
            yield _changed(draws, {at: _divided(draws[at], divisor) for at in left})


def lower_equal_values(draws: Draws) -> Iterator[Draws]:
    """Lowers equal values together, for the bugs that need them to stay equal."""
    alike = defaultdict(list)
    for at, draw in enumerate(draws):
        alike[draw.value, draw.low, draw.high].append(at)
    for positions in alike.values():
        if len(positions) > 1:
            yield from _lowered(draws, positions)


def lower_values(draws: Draws) -> Iterator[Draws]:
    for at in range(len(draws)):
        yield from _lowered(draws, [at])


def delete_draws(draws: Draws) -> Iterator[Draws]:
    """For loops that have no count, or whose count is computed: later draws move up."""
    for span in halves(len(draws)):
        # Two and three together are a step of a loop that decides by a draw whether to go on.
        for length in range(len(span), _FEW) if len(span) == 1 else [len(span)]:
            gone = range(span.start, min(span.start + length, len(draws)))
            simplest = {at: draws[at].simplest for at in gone}
            yield _moved_last(_changed(draws, simplest), set(gone))


def delete_steps(draws: Draws) -> Iterator[Draws]:
    """Deletes one turn of a loop that also draws in vain, and lowers the setting before it."""
    settings = _settings(draws)
    for start in range(len(draws)):
        before = [at for at in settings if at < start and draws[at].value > draws[at].simplest]
        if before and start not in settings:
            lowered = _changed(draws, {before[-1]: draws[before[-1]].value - 1})
            for stop in range(start + 1, min(start + _FEW, len(draws) + 1)):
                yield _moved_last(lowered, set(range(start, stop)))


def redraw_smaller(draws: Draws) -> Iterator[Draws]:
    """Leaves a dead end: lowers a setting, and draws everything else anew from small values."""
    if len(draws) > _REDRAWN_DRAWS:
        return
    settings = _settings(draws)
    others = sorted(set(range(len(draws))) - set(settings))
    rng = Random(0)
    for at in settings:
        if not _groupings(draws, at):
            continue
        for value in range(draws[at].simplest, draws[at].value)[: 2 * _FEW]:
            for attempt in range(_REDRAWS):
                reach = (1, 2, 4, 1 << 64)[attempt % 4]
                values = {where: _near_simplest(draws[where], reach, rng) for where in others}
                yield _changed(draws, values | {at: value})


PASSES: Sequence[Callable[[Draws], Iterator[Draws]]] = (
    try_least_counts,
    delete_items,
    delete_computed_items,
    lower_settings,
    flatten_runs,
    lower_equal_values,
    lower_values,
    delete_draws,
    delete_steps,
    redraw_smaller,
)


def _groupings(draws: Draws, at: int) -> list[Items]:
    """The ways in which the draws after this one could be the items that it counts."""
    count = draws[at].value
    if count < 1:
        return []
    scope = _scope(draws, at)
    places = _by_place(draws, scope).values()
    lists = {
        where: (index + count - len(positions),)
        for positions in places
        if len(positions) == count or (len(positions) > 1 and abs(len(positions) - count) == 1)
        for index, where in enumerate(positions)
    }
    cells = {
        where: (index * count // len(positions), index % count)
        for positions in places
        if len(positions) % count == 0 and positions[0] not in lists
        for index, where in enumerate(positions)
    }
    groupings: list[Items] = [lists] if lists else []
    if cells:
        groupings += [
            lists | {where: (cell[axis],) for where, cell in cells.items()} for axis in (0, 1)
        ]
    if any(len(positions) == count * count > 1 for positions in places):
        groupings.append({**lists, **cells})
    return [_with_inner_draws(draws, scope, items) for items in groupings]


def _with_inner_draws(draws: Draws, scope: range, items: Items) -> Items:
    """Adds the draws made inside a counted loop but not in step with it, as by an inner loop."""
    loop_ends = {draws[where].place: where for where in sorted(items)}
    inner, whole, latest = set(), dict(items), None
    for where in scope:
        if where in items:
            latest = where
        elif latest is not None:
            if where < loop_ends[draws[latest].place]:
                inner.add(draws[where].place)
            if draws[where].place in inner:
                whole[where] = items[latest]
    return whole


def _indices(draws: Draws, at: int) -> dict[int, int]:
    """The draws that seem to pick one of a count's items, with the number of the first item."""
    count = draws[at].value
    return {
        where: first
        for positions in _by_place(draws, _scope(draws, at)).values()
        if count - 2 <= max(draws[where].high for where in positions) <= count
        for first in [int(min(draws[where].low for where in positions) > 0)]
        for where in positions
    }


def _scope(draws: Draws, at: int) -> range:
    """The draws up to the next one at the same place, which begins the next test or row."""
    later = range(at + 1, len(draws))
    end = next((where for where in later if draws[where].place == draws[at].place), len(draws))
    return range(at + 1, end)


def _settings(draws: Draws) -> list[int]:
    places = _by_place(draws, range(len(draws))).values()
    return [positions[0] for positions in places if len(positions) == 1]


def _by_place(draws: Draws, positions: Iterable[int]) -> dict[int, list[int]]:
    places = defaultdict(list)
    for at in positions:
        places[draws[at].place].append(at)
    return places


def _lowered(draws: Draws, positions: Sequence[int]) -> Iterator[Draws]:
    draw = draws[positions[0]]
    # A float has 53 bits, of which a test seldom shows the last 33.
    unit = 1 << 33 if (draw.low, draw.high) == (0, FLOATS - 1) else 1
    lower = [unit * value for value in toward(-(-draw.value // unit), draw.simplest)]
    mirrored = [-draw.value] if 0 < -draw.value <= draw.high else []
    for value in lower + mirrored:
        yield _changed(draws, dict.fromkeys(positions, value))


def _divided(draw: Draw, divisor: int) -> int:
    """Rounds away from the simplest value, so that a negative number stays negative."""
    distance = -(-abs(draw.value - draw.simplest) // divisor)
    return draw.simplest + (distance if draw.value > draw.simplest else -distance)


def _near_simplest(draw: Draw, reach: int, rng: Random) -> int:
    return rng.randint(max(draw.low, draw.simplest - reach), min(draw.high, draw.simplest + reach))


def _changed(draws: Draws, values: Mapping[int, int]) -> list[Draw]:
    changed = list(draws)
    for at, value in values.items():
        changed[at] = draws[at].at(value)
    return changed


def _moved_last(draws: Draws, gone: set[int]) -> list[Draw]:
    """Deletes draws, but keeps them in reserve for a place that turns out to need as many."""
    kept = [draw for at, draw in enumerate(draws) if at not in gone]
    return kept + [draws[at] for at in sorted(gone)]
