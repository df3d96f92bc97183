"""Pictures for a label that is a number."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..dataset import Dataset
from ..scores import mean_absolute_error
from ..support.language import tr
from . import plane
from .label_text import short_names, short_numbers
from .style import INK, drawing

ACROSS_AND_UP = 0, 1


def choose_feature(data: Dataset, x: Hashable = None) -> int:
    """The named feature, or else the one that rises or falls most steadily with the label."""
    if x is not None:
        return plane.column_of(data, x)
    ranks = data.features.rank().reset_index(drop=True)
    label_ranks = data.labels.rank().reset_index(drop=True)
    with np.errstate(all="ignore"):
        return int(ranks.corrwith(label_ranks).abs().fillna(0).argmax())


def feature_and_label(data: Dataset, column: int) -> Dataset:
    """One feature beside the label, as two features of one class, which `plane` can draw."""
    (label,), unit = short_names([data.labels.name], 36), data.units.get(data.labels.name)
    names = [plane.axis_label(data, column), f"{label} ({unit})" if unit else label]
    return _as_points(data.features.iloc[:, column], data.labels, names)


def scatter_of_numbers(data: Dataset, x: Hashable, ax: Axes | None) -> None:
    points = feature_and_label(data, choose_feature(data, x))
    (across, up), table = points.features.columns, points.features
    left, right, low, high = short_numbers(table.agg(["min", "max"]).to_numpy().T.ravel())
    about = tr(
        "Scatter plot of {rows:,} rows. Across is {across}, from {left} to {right}. Up is the "
        "label, {up}, from {low} to {high}.",
        rows=len(data),
        across=across,
        left=left,
        right=right,
        up=up,
        low=low,
        high=high,
    )
    with drawing(ax, about) as ax:
        plane.draw_rows(ax, points, ACROSS_AND_UP)


def predicted_against_true(truth: Any, predicted: Any, ax: Axes | None = None) -> None:
    """A mark for each row. A perfect prediction lies on the dashed line."""
    (error,) = short_numbers([mean_absolute_error(truth, predicted)])
    points = _as_points(truth, predicted, [tr("true value"), tr("predicted value")])
    table = points.features.to_numpy()
    about = tr(
        "Predicted against true values, for {rows:,} rows. Too high: {too_high:,}. Too low: "
        "{too_low:,}. The mean absolute error is {error}.",
        rows=len(table),
        too_high=np.sum(table[:, 1] > table[:, 0]),
        too_low=np.sum(table[:, 1] < table[:, 0]),
        error=error,
    )
    with drawing(ax, about) as ax:
        plane.draw_rows(ax, points, ACROSS_AND_UP)
        ends = [table.min(), table.max()]
        line = ax.plot(ends, ends, "--", color=INK, zorder=1, label=tr("a perfect prediction"))
        plane.legend_above(ax, line)


def _as_points(across: Any, up: Any, names: list[str]) -> Dataset:
    table = np.column_stack([np.ravel(across), np.ravel(up)]).astype(float)
    different = names if names[0] != names[1] else [names[0], f"{names[1]} (2)"]
    return Dataset(pd.DataFrame(table, columns=different), np.zeros(len(table), dtype=int))
