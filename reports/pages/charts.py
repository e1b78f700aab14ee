"""The charts, without their data. Slow to import, so `assets` keeps what it makes in the cache.

Each reads the data named "rows". A row brings its own colour and shape, and its tooltip as "tip".
Text and grid lines take their colours from the style sheet, so they follow light and dark.
"""

from typing import Any, Literal

import altair as alt
import vl_convert

RED, GREY = "#e5484d", "#8b93a1"
_EXPORT = "window.vegaEmbed = vegaEmbed;"
CROSS = "M-1,-1L1,1M-1,1L1,-1"


def build() -> dict[str, Any]:
    """The script that draws charts, and the specification of each by name."""
    charts = {
        "bound": _against_size(alt.Scale(zero=True, nice=False), "%"),
        "amount": _against_size(alt.Scale(type="log", nice=False, padding=14), ",~r"),
        "signed": _against_size(alt.Scale(zero=False, nice=False, padding=14), ",~r"),
        "pairs": _pairs("log"),
        "signed pairs": _pairs("linear"),
        "trend": _trend(),
    }
    version = ".".join(alt.VEGALITE_VERSION.split(".")[:2])
    known = version in vl_convert.get_vegalite_versions()
    return {
        "script": vl_convert.javascript_bundle(_EXPORT, version if known else None),
        "specs": {name: _finish(chart) for name, chart in charts.items()},
    }


def _finish(chart: Any) -> dict[str, Any]:
    spec: dict[str, Any] = (
        chart.properties(width="container", height="container", background="transparent")
        .configure(font="system-ui, sans-serif")
        .configure_view(stroke=None)
        .configure_axis(
            domain=False,
            ticks=False,
            labelPadding=6,
            labelFontSize=11,
            titleFontWeight="normal",
            labelOverlap="greedy",
            labelSeparation=4,
        )
        .configure_axisX(labelFlush=15)  # Or a label near the edge is cut to another number.
        .to_dict()
    )
    return spec


def _rows(*kinds: str) -> Any:
    return alt.Chart(alt.NamedData("rows")).transform_filter(
        alt.FieldOneOfPredicate(field="kind", oneOf=list(kinds))
    )


def _series() -> dict[str, Any]:
    return {
        "color": alt.Color("colour:N", scale=None),
        "shape": alt.Shape("shape:N", scale=None),
        "tooltip": alt.Tooltip("tip:N"),
    }


def _axis(title: str | None, numbers: str = ",~r") -> Any:
    # A logarithmic axis has a tick for every digit. Only those with a label get a line.
    labelled: Any = {"condition": {"test": "datum.label", "value": 1}, "value": 0}
    return alt.Axis(title=title, format=numbers, tickCount=5, gridOpacity=labelled)


def _against_size(scale: Any, numbers: str) -> Any:
    size_scale = alt.Scale(type="log", nice=False, padding=10)
    x = alt.X("x:Q", scale=size_scale, axis=_axis("size"))
    y = alt.Y("y:Q", scale=scale, axis=_axis(None, numbers))
    limits = _rows("limit").encode(y=y)
    return alt.layer(
        _rows("floor").mark_tick(color=GREY, orient="horizontal", size=9).encode(x=x, y=y),
        _rows("point").mark_point(filled=True, size=34, opacity=0.7).encode(x=x, y=y, **_series()),
        limits.mark_rule(color=RED, strokeDash=[5, 4]),
        limits.mark_text(align="left", x=2, dy=-7).encode(text="tip:N"),
        _rows("expected")
        .mark_point(shape=CROSS, size=40, strokeWidth=1.5)
        .encode(x=x, y=y, color=_series()["color"], tooltip="tip:N"),
        _rows("failure")
        .mark_point(shape=CROSS, color=RED, size=70, strokeWidth=2, opacity=1)
        .encode(x=x, y=y, tooltip="tip:N"),
    )


def _pairs(kind: Literal["log", "linear"]) -> Any:
    scale = alt.Scale(
        type=kind, zero=False if kind == "linear" else alt.Undefined, nice=False, padding=10
    )
    place = {
        "x": alt.X("x:Q", scale=scale, axis=_axis("old")),
        "y": alt.Y("y:Q", scale=scale, axis=_axis("new")),
    }
    return alt.layer(
        _rows("diagonal").mark_line(color=GREY, strokeDash=[5, 4], strokeWidth=1).encode(**place),
        _rows("point").mark_point(filled=True, size=34, opacity=0.7).encode(**place, **_series()),
    )


def _trend() -> Any:
    place = {
        "x": alt.X(
            "x:Q",
            scale=alt.Scale(nice=False, zero=False, padding=10),
            axis=alt.Axis(title="run", format="d", tickMinStep=1, grid=False),
        ),
        "y": alt.Y("y:Q", axis=_axis(None)),
    }
    runs = _rows("point", "changed").encode(**place)
    return alt.layer(
        runs.mark_line(strokeWidth=1.5).encode(color=_series()["color"], detail="line:N"),
        runs.mark_point(filled=True, size=30, opacity=1).encode(**_series()),
        _rows("changed").mark_point(size=220, color=GREY, opacity=1).encode(**place),
    )
