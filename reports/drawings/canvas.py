"""Collects SVG shapes, and frames whatever was drawn. All text is escaped here."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from reports.wording import printable

NARROW_PX = 440
"""A picture of this width can still be read on a phone."""
_CHAR_PX, _LINE_PX = 7.5, 16
_MARGIN_PX = 4
_ANCHORS = {-1: "end", 0: "middle", 1: "start"}
_NUMBER = re.compile(r"-?[0-9]++(?:\.[0-9]++)?")

Rows = Sequence[Sequence[str]]


class Figure(NamedTuple):
    """As `pipeline.model.figure.Figure`."""

    kind: str
    title: str
    rows: Rows
    vertices: Sequence[str] = ()
    first_row: int = 1
    first_column: int = 1


class Box(NamedTuple):
    """Points and sizes are complex numbers, in pixels, with y downward."""

    centre: complex
    size: complex

    def meets(self, other: "Box") -> bool:
        gap, reach = self.centre - other.centre, (self.size + other.size) / 2
        return abs(gap.real) < reach.real and abs(gap.imag) < reach.imag


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[Markup] = []
        self._texts: list[Markup] = []
        self._corners: list[complex] = []
        self._taken: list[Box] = []

    @property
    def size(self) -> complex:
        return extent(self._corners)

    def box(self, box: Box, kind: str, rx: float = 3) -> None:
        corner, size = self._take(box), box.size
        rect = Markup(
            '<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:g}"/>'
        )
        self._shapes.append(rect.format(kind, corner.real, corner.imag, size.real, size.imag, rx))

    def path(self, commands: str, points: Sequence[complex], kind: str) -> None:
        """`commands` has a letter for each point, or a space where the last command goes on."""
        self._corners += points
        steps = (f"{c}{p.real:.1f},{p.imag:.1f}" for c, p in zip(commands, points, strict=True))
        self._shapes.append(Markup('<path class="{}" d="{}"/>').format(kind, "".join(steps)))

    def text(self, at: complex, words: str, kind: str = "", side: int = 0) -> None:
        """Centred, or wholly to the left (-1) or the right (1). It lies above every shape."""
        self._take(text_box(at, words, side))
        text = Markup('<text class="{}" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>')
        self._texts.append(text.format(kind, at.real, at.imag, _ANCHORS[side], printable(words)))

    def is_free(self, box: Box) -> bool:
        """Whether no text and no box is there yet."""
        return not any(map(box.meets, self._taken))

    def svg(self, title: str) -> Markup:
        left = min(p.real for p in self._corners) - _MARGIN_PX
        top = min(p.imag for p in self._corners) - _MARGIN_PX
        size = self.size + 2 * complex(_MARGIN_PX, _MARGIN_PX)
        frame = Markup(
            '<svg role="img" aria-label="{}" viewBox="{:.0f} {:.0f} {:.0f} {:.0f}" '
            'style="--width:{:.0f}px">{}</svg>'
        )
        inside = Markup().join([*self._shapes, *self._texts])
        return frame.format(printable(title), left, top, size.real, size.imag, size.real, inside)

    def _take(self, box: Box) -> complex:
        """Gives its upper left corner."""
        self._taken.append(box)
        self._corners += [box.centre - box.size / 2, box.centre + box.size / 2]
        return self._corners[-2]


def text_width(texts: Iterable[str]) -> float:
    """That of the widest. A letter beyond ASCII may take two places."""
    places = (sum(1 if char.isascii() else 2 for char in printable(text)) for text in texts)
    return max(places, default=0) * _CHAR_PX


def text_box(at: complex, words: str, side: int = 0) -> Box:
    width = text_width([words])
    return Box(at + side * width / 2, complex(width, _LINE_PX))


def extent(points: Sequence[complex]) -> complex:
    xs, ys = [p.real for p in points], [p.imag for p in points]
    return complex(max(xs) - min(xs), max(ys) - min(ys))


def numbers(tokens: Sequence[str]) -> list[Fraction] | None:
    """Exact, so that neighbours near 10^18 stay apart. None unless all are plain numbers."""
    return list(map(Fraction, tokens)) if all(map(_NUMBER.fullmatch, tokens)) else None
