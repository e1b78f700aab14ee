"""Collects SVG shapes, and frames whatever was drawn. All text is escaped here."""

from collections.abc import Sequence
from fractions import Fraction

from markupsafe import Markup

from reports.wording import printable

CHAR_WIDTH = 7.5
_MARGIN = 4

Rows = Sequence[Sequence[str]]


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[Markup] = []
        self._texts: list[Markup] = []
        self._corners: list[complex] = []

    def box(self, centre: complex, width: float, height: float, kind: str, rx: float = 3) -> None:
        half = complex(width, height) / 2
        corner = centre - half
        self._corners += [corner, centre + half]
        sizes = {"x": corner.real, "y": corner.imag, "width": width, "height": height, "rx": rx}
        self._shapes.append(_element("rect", kind, sizes))

    def path(self, commands: str, points: Sequence[complex], kind: str) -> None:
        """`commands` has a letter for each point, or a space where the last command goes on."""
        self._corners += points
        steps = (f"{c}{p.real:.1f},{p.imag:.1f}" for c, p in zip(commands, points, strict=True))
        self._shapes.append(Markup('<path class="{}" d="{}"/>').format(kind, "".join(steps)))

    def text(self, at: complex, words: str, kind: str = "", side: int = 0) -> None:
        """Centred, or wholly to the left (-1) or the right (1). It lies above every shape."""
        words = printable(words)
        half = complex(len(words) * CHAR_WIDTH / 2, 8)
        at += side * half.real
        self._corners += [at - half, at + half]
        self._texts.append(_element("text", kind, {"x": at.real, "y": at.imag}, words))

    def svg(self, title: str) -> Markup:
        xs, ys = [p.real for p in self._corners], [p.imag for p in self._corners]
        left, top = min(xs) - _MARGIN, min(ys) - _MARGIN
        width, height = max(xs) + _MARGIN - left, max(ys) + _MARGIN - top
        frame = Markup(
            '<svg role="img" aria-label="{}" viewBox="{:.0f} {:.0f} {:.0f} {:.0f}" '
            'style="--width:{:.0f}px">{}</svg>'
        )
        inside = Markup().join([*self._shapes, *self._texts])
        return frame.format(printable(title), left, top, width, height, width, inside)


def numbers(tokens: Sequence[str]) -> list[Fraction] | None:
    """Exact, so that neighbours near 10^18 stay apart. None unless all are finite numbers."""
    try:
        return [Fraction(t) if t.lstrip("+-").isdigit() else Fraction(float(t)) for t in tokens]
    except (ValueError, OverflowError):
        return None


def _element(tag: str, kind: str, sizes: dict[str, float], words: str = "") -> Markup:
    figures = Markup(" ".join(f'{name}="{round(size, 1):g}"' for name, size in sizes.items()))
    return Markup('<{0} class="{1}" {2}>{3}</{0}>').format(tag, kind, figures, words)
