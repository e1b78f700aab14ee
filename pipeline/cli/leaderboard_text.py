"""Lays out the leaderboard of summary.json for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from pipeline.cli.text import table
from reports.wording import counted, figure

_PLACES = 20
_BREAKDOWNS = 3
_VERSIONS_IN_A_BREAKDOWN = 3

Json = Mapping[str, Any]


def leaderboard_lines(board: Json) -> Iterator[str]:
    places = board["places"]
    header = ["rank", "version", "relative", "95% interval", f"mean {board['measure']}"]
    header += ["wins", "sole wins", "failed", "against the leader"]
    yield from table(header, [_place(place, len(places) > 1) for place in places[:_PLACES]])
    if len(places) > _PLACES:
        yield f"and {len(places) - _PLACES:,} more in the leaderboard"
    names = [place["solver"] for place in places[:_VERSIONS_IN_A_BREAKDOWN]]
    for breakdown in board["breakdowns"][:_BREAKDOWNS]:
        rows = [_band(band, names) for band in breakdown["bands"]]
        yield from ["", *table([breakdown["parameter"], "cases", *names, "best"], rows)]
    yield from ["", board["conclusion"]]


def _place(place: Json, has_rivals: bool) -> list[object]:
    gap = place["gap"]
    if place["dropped"]:
        gap += f", dropped after {counted(place['cases'], 'case')}"
    wins, sole_wins, gap = (place["wins"], place["sole_wins"], gap) if has_rivals else [None] * 3
    return [
        *(place["rank"], place["solver"], _share(place["relative_score"])),
        None if place["low"] is None else f"{_share(place['low'])} to {_share(place['high'])}",
        *(figure(place["mean"]), wins, sole_wins, place["failed"] or None, gap),
    ]


def _band(band: Json, names: list[str]) -> list[object]:
    scores = band["relative_scores"]
    best = next(iter(scores)) + (", surely" if band["sure"] else "") if len(scores) > 1 else None
    best = "a tie" if band["tied"] else best
    return [band["label"], band["cases"], *(_share(scores.get(name)) for name in names), best]


def _share(value: float | None) -> str:
    return "" if value is None else f"{value:.2%}"
