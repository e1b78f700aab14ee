"""Grids and arrays."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from reports.drawings.canvas import CHAR_WIDTH, Canvas, Rows, numbers

_SIDE = 24
_BAR = 48
_ARRAY_WIDTH = 560
_TINTS = 5


def grid(rows: Rows, vertices: Sequence[str]) -> Canvas:
    """Where there are few different values, as in a maze, each but the background is tinted."""
    canvas, width = Canvas(), _cell_width(rows)
    counts = Counter(cell for row in rows for cell in row)
    marked = sorted(counts.keys() - {".", "0"}) if len(counts) <= _TINTS else []
    for r, row in enumerate(rows):
        canvas.text(complex(-width / 2 - 5, r * _SIDE), str(r + 1), "label", -1)
        for c, cell in enumerate(row):
            tint = f" tint{marked.index(cell)}" if cell in marked else ""
            canvas.box(complex(c * width, r * _SIDE), width - 1, _SIDE - 1, f"square{tint}", 2)
            canvas.text(complex(c * width, r * _SIDE), cell)
    for c in range(max(map(len, rows))):
        canvas.text(complex(c * width, 2 - _SIDE), str(c + 1), "label")
    return canvas


def array(rows: Rows, vertices: Sequence[str]) -> Canvas:
    """Numbered cells, in as many lines as it takes. Numbers get a bar from zero."""
    canvas, width, (items,) = Canvas(), _cell_width(rows), rows
    values = (numbers(items) if len(items) > 1 else None) or []
    low, high = min([Fraction(0), *values]), max([Fraction(0), *values])
    across = max(1, int(_ARRAY_WIDTH / width))
    pitch = 2 * _SIDE + (_BAR + 4 if high > low else 0)
    for i, item in enumerate(items):
        at = complex(i % across * width, i // across * pitch)
        if high > low:
            zero, value = (float(_BAR * (v - low) / (high - low)) for v in (0, values[i]))
            centre = at - 1j * (_SIDE / 2 + 3 + (zero + value) / 2)
            canvas.box(centre, min(width - 6, 28), max(1, abs(value - zero)), "bar", 1)
        canvas.box(at, width - 1, _SIDE - 1, "square", 2)
        canvas.text(at, item)
        canvas.text(at + 1j * (_SIDE - 3), str(i + 1), "label")
    return canvas


def _cell_width(rows: Rows) -> float:
    return max(_SIDE, max(len(cell) for row in rows for cell in row) * CHAR_WIDTH + 9)
