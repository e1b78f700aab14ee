"""Intervals on a line, and points and polygons in a plane."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product

from reports.drawings.canvas import Box, Canvas, Figure, Rows, numbers, text_box

_LINE = 240
_ROW = 20
_PLANE = 240
_LEAST_GAP = 6
_DOT = 8
_MAX_NAMED_POINTS = 16


def intervals(figure: Figure) -> Canvas | None:
    """One to a row. Ends that differ are never drawn as one, since that is where the bugs are."""
    rows = figure.rows
    if not (values := numbers([token for row in rows for token in row[:2]])):
        return None
    canvas, place, ends = Canvas(), _scale(values, _LINE), sorted(set(values))
    if any(place[b] - place[a] < _LEAST_GAP for a, b in pairwise(ends)):
        gap = max(_LEAST_GAP, _LINE / (len(ends) - 1))
        place = {end: gap * rank for rank, end in enumerate(ends)}
        canvas.text(complex(0, len(rows) * _ROW), "in order, not to scale", "label", 1)
    for x in place.values():
        canvas.path("ML", [complex(x, -_ROW / 2), complex(x, (len(rows) - 0.5) * _ROW)], "rule")
    for i, row in enumerate(rows):
        left, right = sorted(place[value] for value in values[2 * i : 2 * i + 2])
        canvas.box(Box(complex((left + right) / 2, i * _ROW), right - left + 4 + 9j), "bar")
        canvas.text(complex(-12, i * _ROW), str(figure.first_row + i), "label", -1)
        words = " ".join([f"[{row[0]}, {row[1]}]", *row[2:]])
        canvas.text(complex(place[ends[-1]] + 12, i * _ROW), words, side=1)
    return canvas


def points(figure: Figure) -> Canvas | None:
    """A few points are named, if there is room to name them all."""
    few = len(figure.rows) <= _MAX_NAMED_POINTS
    return (_plane(figure, named=True) if few else None) or _plane(figure, named=False)


def _plane(figure: Figure, named: bool) -> Canvas | None:
    """With y upward. Both axes have one scale, unless that would flatten the picture."""
    rows = figure.rows
    xs, ys = (numbers([row[axis] for row in rows]) for axis in (0, 1))
    if not xs or not ys:
        return None
    spans = [max(values) - min(values) for values in (xs, ys)]
    common = max(spans) if 8 * min(spans) >= max(spans) else None
    across, up = _scale(xs, _PLANE, common), _scale(ys, -_PLANE, common)
    places = [complex(across[x], up[y]) for x, y in zip(xs, ys, strict=True)]
    canvas, corner = Canvas(), complex(max(across.values()), min(up.values()))
    canvas.path("MLL", [1j * corner.imag, 0, corner.real], "rule")
    if figure.kind == "polygon":
        canvas.path("M" + "L" * len(places), [*places, places[0]], "edge")
    dots: dict[complex, list[Sequence[str]]] = {}
    for at, row in zip(places, rows, strict=True):
        near = next((dot for dot in dots if abs(dot - at) < _DOT / 2), at)
        dots.setdefault(near, []).append(row)
    for at in dots:
        canvas.box(Box(at, complex(_DOT, _DOT)), "bar", _DOT / 2)
    bottom = 0.0
    for at, hidden in dots.items():
        if lines := _names(hidden) if named else [f"{len(hidden)} points"] if hidden[1:] else []:
            if not (spots := _room_beside(canvas, at, lines, list(dots))):
                return None
            for spot, line in zip(spots, lines, strict=True):
                canvas.text(spot, line, "weight")
                bottom = max(bottom, spot.imag)
    notes = [
        f"{name} from {rows[values.index(min(values))][axis]}"
        f" to {rows[values.index(max(values))][axis]}"
        for axis, (name, values) in enumerate((("x", xs), ("y", ys)))
    ]
    if not common and all(spans):
        notes.append("the axes differ in scale")
    for i, note in enumerate(notes):
        canvas.text(complex(0, bottom + 22 + 16 * i), note, "label", 1)
    return canvas


def _names(rows: Rows) -> list[str]:
    """A line for each different row."""
    names = [" ".join([f"({x}, {y})", *more]) for x, y, *more in rows]
    counts = {name: names.count(name) for name in names}
    return [f"{name} ×{count}" if count > 1 else name for name, count in counts.items()]


def _room_beside(
    canvas: Canvas, at: complex, lines: Sequence[str], dots: Sequence[complex]
) -> list[complex] | None:
    """The centre of each line, at a corner of the dot where they can mean no other dot."""
    inward = 1 if at.real < _PLANE / 2 else -1
    for side, down in product((inward, -inward), (-1, 1)):
        start = at + complex(side * 5, down * 13)
        boxes = [text_box(start + 17j * down * i, line, side) for i, line in enumerate(lines)]
        others = [Box(dot, 3 * complex(_DOT, _DOT)) for dot in dots if dot != at]
        if all(canvas.is_free(box) and not any(map(box.meets, others)) for box in boxes):
            return [box.centre for box in boxes]
    return None


def _scale(
    values: Sequence[Fraction], length: int, span: Fraction | None = None
) -> dict[Fraction, float]:
    low = min(values)
    whole = span or max(values) - low or 1
    return {value: float((value - low) / whole * length) for value in values}
