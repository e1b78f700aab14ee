"""Lays out the leaderboard of summary.json for the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from pipeline.cli.text import table
from reports.wording import counted, figure, one_line

_PLACES = 20
_BREAKDOWNS = 3
_VERSIONS_IN_A_BREAKDOWN = 3

Json = Mapping[str, Any]


def leaderboard_lines(board: Json) -> Iterator[str]:
    places = board["places"]
    header = ["rank", "version", "failed", "relative", "95% interval", f"mean {board['measure']}"]
    header += ["wins", "sole wins", "result"]
    yield from table(header, [_place(place, len(places) > 1) for place in places[:_PLACES]])
    if len(places) > _PLACES:
        yield f"and {len(places) - _PLACES:,} more in the leaderboard"
    names = {place["solver"]: place["short_name"] for place in places}
    shown = list(names)[:_VERSIONS_IN_A_BREAKDOWN]
    for breakdown in board["breakdowns"][:_BREAKDOWNS]:
        header = [breakdown["parameter"], "cases", *(names[name] for name in shown), "best"]
        rows = [
            [band["label"], band["cases"], *(_in_band(band, n) for n in shown), _best(band, names)]
            for band in breakdown["bands"]
        ]
        yield from ["", *table([one_line(title) for title in header], rows)]
    yield from ["", board["conclusion"]]


def _place(place: Json, has_rivals: bool) -> list[object]:
    gap = place["gap"]
    if place["dropped"]:
        gap += f", dropped after {counted(place['cases'], 'case')}"
    wins, sole_wins, gap = (place["wins"], place["sole_wins"], gap) if has_rivals else [None] * 3
    return [
        *(place["rank"], place["short_name"], place["failed"] or None),
        _share(place["relative_score"]),
        None if place["low"] is None else f"{_share(place['low'])} to {_share(place['high'])}",
        *(figure(place["mean"]), wins, sole_wins, gap),
    ]


def _in_band(band: Json, name: str) -> str:
    failed = band["failed"].get(name)
    return f"{failed:,} failed" if failed else _share(band["relative_scores"].get(name))


def _best(band: Json, names: Mapping[str, str]) -> str:
    first, *others = band["relative_scores"]
    if band["tied"]:
        return "a tie"
    return names[first] + (", surely" if band["sure"] else "") if others else ""


def _share(value: float | None) -> str:
    return "" if value is None else f"{value:.2%}"
