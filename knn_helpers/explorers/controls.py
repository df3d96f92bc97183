"""Sliders and menus whose every value works."""

import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import ipywidgets as widgets

from ..dataset import Dataset
from ..plots.names import short_names
from ..plots.plane import Pair
from ..support import checks
from ..support.checks import Floats
from ..support.display import escape
from ..support.errors import InputError

MOST_K = 1000  # every k has a frame of its own in the page
Metric = tuple[str, float | None]  # a name, and p


class Control(NamedTuple):
    """A control as plain data."""

    name: str  # its key in `Explorer.controls`, and its keyword in `Explorer.frames`
    kind: Literal["slider", "menu", "switch"]
    label: str
    value: Any
    choices: list[tuple[str, Any]]  # every value that it offers, each after its text


def describe(name: str, control: Any) -> Control:
    label, value = control.plain_label, control.value
    if isinstance(control, widgets.Dropdown):
        return Control(name, "menu", label, value, list(control.options))
    if isinstance(control, widgets.Checkbox):
        return Control(name, "switch", label, value, [("no", False), ("yes", True)])
    count = round((control.max - control.min) / control.step) + 1
    steps = [nearest_step(control, control.min + n * control.step) for n in range(count)]
    choices = [(format(step, control.readout_format), step) for step in steps]
    return Control(name, "slider", label, value, choices)


def k_slider(k: int, largest_k: int, rows: int) -> widgets.IntSlider:
    """From 1 to `largest_k` (or to k, if that is larger), but never past the number of rows."""
    checks.check_k(k)
    checks.check_k(largest_k)
    largest = min(max(k, largest_k), rows)
    if largest > MOST_K:
        raise InputError(f"An explorer's k can go up to {MOST_K:,}, but not to {largest:,}.")
    return whole_slider("k", min(k, largest), 1, largest).add_class("knn-k")


def whole_slider(name: str, value: int, low: int, high: int, step: int = 1) -> widgets.IntSlider:
    return _named(widgets.IntSlider(value=value, min=low, max=high, step=step), name)


def feature_slider(name: str, value: float, values: Floats) -> widgets.FloatSlider:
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
    return _named(slider, name)


def nearest_step(slider: Any, value: float) -> float:
    """The round value that the slider offers nearest to this one."""
    return round(min(max(value, slider.min), slider.max), -math.floor(math.log10(slider.step)))


def menu(name: str, options: Iterable[tuple[str, Any]], value: Any) -> widgets.Dropdown:
    return _named(widgets.Dropdown(options=list(options), value=value), name)


def feature_menus(data: Dataset, pair: Pair) -> dict[str, widgets.Dropdown]:
    options = [(name, column) for column, name in enumerate(feature_names(data))]
    return {"x": menu("across", options, pair[0]), "y": menu("up", options, pair[1])}


def feature_names(data: Dataset, most: int = 30) -> list[str]:
    names = [n if isinstance(n, str) else f"feature {n}" for n in data.features.columns]
    return short_names(names, most)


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
    return _named(widgets.Checkbox(value=False, indent=False), name)


def _named(control: Any, name: str) -> Any:
    # ipywidgets 7 reads every description as HTML, so we escape it and have version 8 do the same.
    control.description_allow_html = True
    control.description, control.plain_label = escape(name), name
    return control.add_class("knn-control")
