"""Sliders and menus whose every value works."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from ..dataset import Dataset
from ..plots.plane import Pair
from ..plots.style import shorten
from ..support import checks
from ..support.checks import Floats
from ..support.display import escape


def k_slider(k: int, largest_k: int, rows: int) -> widgets.IntSlider:
    """From 1 to `largest_k` (or to k, if that is larger), but never past the number of rows."""
    checks.check_k(k)
    checks.check_k(largest_k)
    largest = min(max(k, largest_k), rows)
    return whole_slider("k", min(k, largest), 1, largest)


def whole_slider(name: str, value: int, low: int, high: int, step: int = 1) -> widgets.IntSlider:
    return _named(widgets.IntSlider(value=value, min=low, max=high, step=step), name)


def feature_slider(name: Any, value: float, values: Floats) -> widgets.FloatSlider:
    """About a hundred round steps that cover the feature's values and the starting value."""
    low, high = min(values.min(), value), max(values.max(), value)
    digits = -round(math.log10((high - low or abs(high) or 1) / 100))
    coarse = 10.0 ** (1 - digits)
    low, high = math.floor(low / coarse) * coarse, math.ceil(high / coarse) * coarse
    slider = widgets.FloatSlider(
        value=value,
        min=min(round(low, digits), value),
        max=max(round(high if high > low else low + coarse, digits), value),
        step=10.0**-digits,
        readout_format=f".{max(digits, 0)}f",
    )
    return _named(slider, shorten(name, 16))


def menu(name: str, options: Iterable[tuple[str, Any]], value: Any) -> widgets.Dropdown:
    control = widgets.Dropdown(options=list(options))
    control.index = [option for _, option in control.options].index(value)
    return _named(control, name)


def feature_menus(data: Dataset, pair: Pair) -> dict[str, widgets.Dropdown]:
    options = [(str(name), column) for column, name in enumerate(data.features.columns)]
    return {"x": menu("across", options, pair[0]), "y": menu("up", options, pair[1])}


def metric_menu(metric: str = "euclidean") -> widgets.Dropdown:
    """Its values are (metric, p)."""
    checks.check_choice("metric", metric, checks.POWERS)
    options = [
        ("Manhattan (p = 1)", ("manhattan", None)),
        ("Euclidean (p = 2)", ("euclidean", None)),
        ("Minkowski, p = 4", ("minkowski", 4)),
        ("Chebyshev", ("chebyshev", None)),
    ]
    return menu("metric", options, (metric, None))


def switch(name: str) -> widgets.Checkbox:
    return _named(widgets.Checkbox(value=False), name)


def _named(control: Any, name: str) -> Any:
    # ipywidgets 7 reads every description as HTML, so we escape it and have version 8 do the same.
    control.description_allow_html = True
    control.description = escape(name)
    control.style.description_width = "110px"
    control.layout = widgets.Layout(width="420px", max_width="95%")
    return control
