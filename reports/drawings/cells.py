"""Grids and arrays."""

from collections import Counter
from fractions import Fraction

from reports.drawings.canvas import NARROW_PX, Box, Canvas, Figure, numbers, text_width

_SIDE = 24
_BAR = 48
_TINTS = 5


def grid(figure: Figure) -> Canvas:
    """Where there are few different values, as in a maze, each but the background is tinted."""
    canvas, (columns, width) = Canvas(), _columns(figure)
    counts = Counter(cell for row in figure.rows for cell in row)
    marked = sorted(counts.keys() - {".", "0"}) if len(counts) <= _TINTS else []
    for r, row in enumerate(figure.rows):
        canvas.text(complex(-width / 2 - 5, r * _SIDE), str(figure.first_row + r), "label", -1)
        for c, cell in enumerate(row):
            at = complex(c * width, r * _SIDE)
            tint = f" tint{marked.index(cell)}" if cell in marked else ""
            canvas.box(Box(at, complex(width - 1, _SIDE - 1)), f"square{tint}", 2)
            canvas.text(at, cell)
    for c, number in enumerate(columns):
        canvas.text(complex(c * width, 2 - _SIDE), number, "label")
    return canvas


def array(figure: Figure) -> Canvas:
    """Numbered cells, in as many lines as it takes. Numbers get a bar from zero."""
    canvas, (columns, width), (items,) = Canvas(), _columns(figure), figure.rows
    values = (numbers(items) if len(items) > 1 else None) or []
    low, high = min([Fraction(0), *values]), max([Fraction(0), *values])
    across = max(1, int(NARROW_PX / width))
    pitch = 2 * _SIDE + (_BAR + 4 if high > low else 0)
    for i, item in enumerate(items):
        at = complex(i % across * width, i // across * pitch)
        if high > low:
            zero, value = (float(_BAR * (v - low) / (high - low)) for v in (0, values[i]))
            centre = at - 1j * (_SIDE / 2 + 3 + (zero + value) / 2)
            size = complex(min(width - 6, 28), max(1, abs(value - zero)))
            canvas.box(Box(centre, size), "bar", 1)
        canvas.box(Box(at, complex(width - 1, _SIDE - 1)), "square", 2)
        canvas.text(at, item)
        canvas.text(at + 1j * (_SIDE - 3), columns[i], "label")
    return canvas


def _columns(figure: Figure) -> tuple[list[str], float]:
    """Their numbers, and a width that holds any of those and any cell."""
    columns = [str(figure.first_column + c) for c in range(max(map(len, figure.rows)))]
    cells = (cell for row in figure.rows for cell in row)
    return columns, max(_SIDE, text_width([*columns, *cells]) + 9)
