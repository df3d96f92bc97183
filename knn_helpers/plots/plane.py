"""Labelled rows as points on two axes: the ground that most pictures are drawn on."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..dataset import Dataset
from ..support.checks import Floats, Labels, Rows
from .style import QUERY_MARK, class_mark, shorten

MOST_POINTS = 1500  # more would hide one another, and slow the sliders
MOST_IN_LEGEND = 36
Pair = tuple[int, int]  # the positions of two features; the same one twice means one feature


def classes_of(data: Dataset) -> tuple[Rows, Labels]:
    """The class number of each row, and the classes, in the classifier's order."""
    return pd.factorize(data.labels.to_numpy(), sort=True)


def words_of(data: Dataset) -> list[Any]:
    """All the text of a table that a picture may show."""
    return [*data.features.columns, *data.units.values(), *data.labels.unique(), data.labels.name]


def choose_pair(data: Dataset, x: Hashable = None, y: Hashable = None) -> Pair:
    """The named features. Any not named are chosen to pull the classes apart."""
    names: list[Hashable] = list(data.features.columns)
    named = [name for name in (x, y) if name is not None]
    for name in named:
        data.select(name)  # refuses an unknown name
    if len(named) == 2:
        return names.index(x), names.index(y)
    table = data.features.reset_index(drop=True)
    class_averages = table.groupby(classes_of(data)[0]).transform("mean")
    separation = class_averages.var() / table.var()
    first = names.index(named[0]) if named else int(separation.fillna(0).argmax())
    # A second feature that only repeats the first within each class shows nothing new.
    within = table - class_averages
    with np.errstate(all="ignore"):
        repeats = within.corrwith(within.iloc[:, first]).fillna(0) ** 2
    merit = (separation * (1 - repeats)).fillna(0).to_numpy(copy=True)
    merit[first] = -1
    second = int(merit.argmax())
    first_goes_across = x is not None or (y is None and first < second)
    return (first, second) if first_goes_across else (second, first)


def points_of(data: Dataset, pair: Pair) -> Floats:
    """The rows as (x, y). With one feature, y is 0."""
    points = data.features.iloc[:, list(pair)].to_numpy(copy=True)
    if pair[0] == pair[1]:
        points[:, 1] = 0
    return points


def draw_rows(ax: Axes, data: Dataset, pair: Pair, strips: bool = True) -> None:
    """Draw the rows by class, and label the axes. One feature gets a strip for each class."""
    points, (numbers, classes) = points_of(data, pair), classes_of(data)
    ax.set(xlabel=axis_label(data, pair[0]), ylabel=axis_label(data, pair[1]))
    ax.yaxis.set_visible(pair[0] != pair[1])
    if pair[0] == pair[1] and strips:
        points[:, 1] = -numbers
    shown = np.arange(len(data))
    if len(data) > MOST_POINTS:
        one_of_each = np.unique(numbers, return_index=True)[1]
        sample = np.random.default_rng(0).choice(len(data), MOST_POINTS, replace=False)
        shown = np.union1d(sample, one_of_each)
        ax.set_title(f"{len(shown):,} of {len(data):,} rows drawn", loc="right", size=9, pad=2)
    size = marker_size(data)
    for number in range(len(classes)):
        rows = shown[numbers[shown] == number]
        ax.add_line(Line2D(points[rows, 0], points[rows, 1], ms=size, **class_mark(number)))
    ax.update_datalim([points.min(axis=0), points.max(axis=0)])
    ax.autoscale_view()
    ax.locator_params(nbins=5)


def marker_size(data: Dataset) -> float:
    return 10 if len(data) <= 30 else 7 if len(data) <= 300 else 5.5


def axis_label(data: Dataset, column: int) -> str:
    name = data.features.columns[column]
    label = shorten(name, 36) if isinstance(name, str) else f"feature {name}"
    return f"{label} ({data.units[name]})" if name in data.units else label


def legend_entries(classes: Labels, with_query: bool = False) -> dict[str, Line2D]:
    """Text and sample marker for each class, and for the query's star."""
    entries = {}
    for number, label in enumerate(classes[:MOST_IN_LEGEND]):
        text = shorten(label)
        entries[str(label) if text in entries else text] = sample(ms=9, **class_mark(number))
    if len(classes) > MOST_IN_LEGEND:
        entries[f"and {len(classes) - MOST_IN_LEGEND} more"] = sample(ls="")
    if with_query:
        entries["the query"] = sample(**{**QUERY_MARK, "ms": 15})
    return entries


def sample(**mark: Any) -> Line2D:
    return Line2D([], [], **mark)


def add_side_legend(ax: Axes, entries: dict[str, Line2D]) -> None:
    """Beside the axes, where it can cover no point."""
    ax.legend(
        list(entries.values()),
        list(entries),
        loc="upper left",
        bbox_to_anchor=(1, 1),
        ncols=1 + (len(entries) - 1) // 16,
        fontsize=12 if len(entries) <= 10 else 9,
        columnspacing=0.5,
    )
