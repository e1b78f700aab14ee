"""Numbers and users' text, worded alike on pages, in files and in the terminal."""

import re
from collections.abc import Sequence

# Controls but tab and newline, marks that reorder text, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def printable(text: str | bytes) -> str:
    """The text with control characters and bad bytes spelled out. Newlines and tabs stay."""
    if isinstance(text, bytes):
        text = text.decode(errors="backslashreplace")
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def clip(text: str, most: int = 300) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def one_line(text: str, most: int = 300) -> str:
    return clip(" ".join(printable(clip(text, 4 * most)).split()), most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else noun + 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def seconds(value_s: float | None) -> str:
    if value_s is None:
        return ""
    if value_s < 0.9995:
        return f"{value_s * 1000:.{1 if value_s < 0.00995 else 0}f} ms"
    if value_s < 120:
        return f"{value_s:.3g} s"
    return f"{value_s / 60:.0f} min" if value_s < 7200 else f"{value_s / 3600:.1f} h"


def mebibytes(value_mib: float | None) -> str:
    return "" if value_mib is None else f"{value_mib:,.{1 if value_mib < 9.95 else 0}f} MiB"


def percent(share: float | None) -> str:
    """Never rounds to 100%, since that is the line between a pass and a failure."""
    if share is None:
        return ""
    if share != 1 and abs(share - 1) < 0.005:
        return f"{min(share, 0.999) if share < 1 else max(share, 1.001):.1%}"
    return "<1%" if 0 < share < 0.01 else f"{share:,.0%}"


def number(value: float | None) -> str:
    return "" if value is None else f"{value:,.2f}".rstrip("0").rstrip(".")


def figure(value: float | None) -> str:
    """A score or a parameter, of any size."""
    if value is None:
        return ""
    return number(value) if 100 <= abs(value) < 1e18 else f"{value + 0.0:.6g}"


def times(ratio: float | None) -> str:
    if ratio is None:
        return "–"
    if not 0.001 <= ratio <= 1000:
        return "<×0.001" if ratio < 1 else ">×1000"
    return f"×{ratio:.{3 if ratio < 10 else 1}f}"


def moment(started: str) -> str:
    """An ISO 8601 time in UTC, to the minute."""
    return started[:16].replace("T", " ") + " UTC"


def short_commit(commit: str | None, dirty: bool) -> str:
    if not commit:
        return ""
    return f"{commit[:10]} (dirty)" if dirty else commit[:10]
