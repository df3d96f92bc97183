"""Sliders and menus whose every value works."""

import math
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import ipywidgets as widgets
import numpy as np

from ..dataset import Dataset
from ..plots.plane import Pair, feature_names
from ..support import checks
from ..support.checks import Floats
from ..support.display import escape
from ..support.errors import InputError
from ..support.language import Message, tr

MOST_K = 1000  # every k has a frame of its own in the page
METRIC_NAMES = {
    "manhattan": Message("Manhattan (p = 1)"),
    "euclidean": Message("Euclidean (p = 2)"),
    "minkowski": Message("Minkowski, p = 4"),
    "chebyshev": Message("Chebyshev"),
}
P_OF = {"minkowski": 4}  # the other metrics take no p


class Control(NamedTuple):
    """A control as plain data."""

    name: str  # its key in `Explorer.controls`, and its keyword in `Explorer.frames`
    kind: Literal["slider", "menu", "switch"]
    label: str
    value: Any
    choices: list[tuple[str, Any]]  # every value that it offers, each after its text


def as_plain_data(name: str, control: Any) -> Control:
    label, value = control.plain_label, control.value
    if isinstance(control, widgets.Dropdown):
        return Control(name, "menu", label, value, list(control.options))
    if isinstance(control, widgets.Checkbox):
        return Control(name, "switch", label, value, [(tr("no"), False), (tr("yes"), True)])
    count = round((control.max - control.min) / control.step) + 1
    steps = [control.min + n * control.step for n in range(count)]
    if isinstance(control, FeatureSlider):
        steps = [control.nearest(step) for step in steps]
    choices = [(format(step, control.readout_format), step) for step in steps]
    return Control(name, "slider", label, value, choices)


def k_slider(k: int, largest_k: int, rows: int) -> widgets.IntSlider:
    """From 1 to `largest_k` (or to k, if that is larger), but never past the number of rows."""
    checks.check_k(k)
    checks.check_k(largest_k)
    largest = min(max(k, largest_k), rows)
    if largest > MOST_K:
        raise InputError(
            tr(
                "An explorer's k can go up to {most:,}, but not to {largest:,}.",
                most=MOST_K,
                largest=largest,
            )
        )
    slider = whole_slider("k", min(k, largest), 1, largest)
    slider.continuous_update = False  # the browser follows it, so Python need only hear of the end
    return slider.add_class("knn-k")


def whole_slider(name: str, value: int, low: int, high: int, step: int = 1) -> widgets.IntSlider:
    return _named(widgets.IntSlider(value=value, min=low, max=high, step=step), name)


class FeatureSlider(widgets.FloatSlider):  # type: ignore[misc]
    """About a hundred steps that cover a feature's values. One of them is exactly `start`."""

    def __init__(self, name: str, values: Floats, start: float | None) -> None:
        middle = float(np.median(values) if start is None else start)
        low, high = min(values.min(), middle), max(values.max(), middle)
        self.digits = -round(math.log10((high - low or abs(high) or 1) / 100))
        self.start = round(middle, self.digits) if start is None else middle
        # The browser moves a slider to its nearest step, so the steps are counted from the start.
        step, off_round = 10.0**-self.digits, self.start - round(self.start, self.digits)
        first = 10 * step * math.floor(round((low - off_round) / step / 10, 6))
        last = max(
            10 * step * math.ceil(round((high - off_round) / step / 10, 6)), first + 10 * step
        )
        ends = [self._step_near(end + off_round) for end in (first, last)]
        shown = max(self.digits + 2 * (off_round != 0), 0)
        super().__init__(
            self.start, min=ends[0], max=ends[1], step=step, readout_format=f".{shown}f"
        )
        _named(self, name)

    def nearest(self, value: float) -> float:
        """The nearest value that the slider offers."""
        return self._step_near(min(max(value, self.min), self.max))

    def settled(self, value: float) -> float:
        """The browser's 0.30000000000000004 as 0.3, or equal distances would not be equal."""
        step = self._step_near(value)
        return step if abs(step - value) < self.step * 1e-6 else value

    def _step_near(self, value: float) -> float:
        steps = round((value - self.start) * 10.0**self.digits)
        return (
            round(self.start + steps / 10.0**self.digits, self.digits + 8) if steps else self.start
        )


def menu(name: str, texts: Mapping[Any, str], value: Any) -> widgets.Dropdown:
    """`texts` gives the text that is shown for each value."""
    options = [(str(text), option) for option, text in texts.items()]
    return _named(widgets.Dropdown(options=options, value=value), name)


def feature_menus(data: Dataset, pair: Pair) -> dict[str, widgets.Dropdown]:
    """Their values are the features' own names, in full."""
    texts = dict(zip(data.features.columns, feature_names(data)))
    x, y = (list(texts)[column] for column in pair)
    return {"x": menu(tr("across"), texts, x), "y": menu(tr("up"), texts, y)}


def metric_menu(metric: str = "euclidean") -> widgets.Dropdown:
    checks.check_choice("metric", metric, checks.POWERS)
    return menu(tr("metric"), METRIC_NAMES, metric)


def switch(name: str) -> widgets.Checkbox:
    return _named(widgets.Checkbox(value=False, indent=False), name)


def _named(control: Any, name: str) -> Any:
    # ipywidgets 7 reads every description as HTML, so we escape it and have version 8 do the same.
    control.description_allow_html = True
    control.description, control.plain_label = escape(name), name
    return control.add_class("knn-control")
