"""Labelled rows as points on two axes: the ground that most pictures are drawn on."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.transforms import offset_copy

from ..dataset import Dataset
from ..support.checks import Floats, Labels, Rows
from ..support.errors import InputError
from ..support.language import tr
from .label_text import short_names, text_width
from .style import INK, QUERY_MARK, WIDTH, class_mark

MOST_POINTS = 1500  # more would hide one another, and slow the sliders
MOST_IN_LEGEND = 36
LARGEST_MARK = 20  # in points, for the spot with the most rows on it
Pair = tuple[int, int]  # the positions of two features; the same one twice means one feature


def check_rows(data: Any, name: str = "data", may_be_empty: bool = False) -> None:
    """Refuse anything but a Dataset that has something to draw."""
    if not isinstance(data, Dataset):
        raise InputError(
            tr(
                "A picture needs a Dataset as `{name}`, but this is of type {type}. Make one with "
                "knn.Dataset(features, labels).",
                name=name,
                type=type(data).__name__,
            )
        )
    if len(data) == 0 and not may_be_empty:
        raise InputError(tr("There is nothing to draw, because `{name}` has no rows.", name=name))


def classes_of(data: Dataset) -> tuple[Rows, Labels]:
    """The class number of each row, and the classes, in the classifier's order."""
    if data.regression:
        raise InputError(
            tr(
                "This picture shows classes, but the label is a number to predict. Use "
                "plots.scatter or explorers.prediction_curve."
            )
        )
    return pd.factorize(data.labels.to_numpy(), sort=True)


def choose_pair(data: Dataset, x: Hashable = None, y: Hashable = None) -> Pair:
    """The named features. Any not named are chosen to pull the classes apart."""
    named = [column_of(data, name) for name in (x, y) if name is not None]
    if len(named) == 2:
        return named[0], named[1]
    table = data.features.reset_index(drop=True)
    class_averages = table.groupby(classes_of(data)[0]).transform("mean")
    separation = class_averages.var() / table.var()
    # A 0/1 feature piles the rows on two lines, so it is chosen only for want of others.
    varied = table.nunique() > 2
    separation = separation.where(varied, separation / 1000)
    first = named[0] if named else int(separation.fillna(0).argmax())
    # A second feature that only repeats the first within each class shows nothing new.
    within = table - class_averages
    with np.errstate(all="ignore"):
        repeats = within.corrwith(within.iloc[:, first]).fillna(0) ** 2
    merit = (separation * (1 - repeats)).fillna(0).to_numpy(copy=True)
    merit[first] = -1
    second = int(merit.argmax())
    first_goes_across = x is not None or (y is None and first < second)
    return (first, second) if first_goes_across else (second, first)


def column_of(data: Dataset, name: Hashable) -> int:
    """A feature's position. A column of words stands for its 0/1 feature, if it has just one."""
    names: list[Hashable] = list(data.features.columns)
    if isinstance(name, str) and name not in names:
        features = [feature for feature in data.words.get(name, []) if feature in names]
        if len(features) == 1:
            return names.index(features[0])
        if features:
            raise InputError(
                tr(
                    "{name!r} is a column of words, and an axis needs numbers. Each of its words "
                    "became a feature that is 0 or 1. Choose one of those: {features}.",
                    name=name,
                    features=features,
                )
            )
        if name == data.labels.name:
            raise InputError(
                tr(
                    "{name!r} is the label, which the picture shows already. Name a feature. "
                    "Choose from {names}.",
                    name=name,
                    names=names,
                )
            )
    return names.index(data.select([name]).features.columns[0])  # which refuses an unknown name


def points_of(data: Dataset, pair: Pair, strips: Labels | None = None) -> Floats:
    """The rows as (x, y). With one feature, y is 0, or one lower for each class of `strips`."""
    points = data.features.iloc[:, list(pair)].to_numpy(copy=True)
    if pair[0] == pair[1]:
        points[:, 1] = 0 if strips is None else -class_numbers(data, strips)
    return points


def class_numbers(data: Dataset, classes: Labels) -> Rows:
    """Each row's place among another table's classes. A class that it lacks comes after them."""
    return pd.Index(classes).get_indexer(pd.Index(data.labels)) % (len(classes) + 1)


def draw_rows(ax: Axes, data: Dataset, pair: Pair, strips: bool = True, fade: bool = False) -> None:
    """Draw the rows by class, and label the axes. One feature gets a strip for each class.

    With `fade`, a crowd of rows is pale, so that what is drawn over it stands out.
    """
    numbers, classes = classes_of(data)
    points = points_of(data, pair, classes if strips else None)
    marks, notes = _marks(points, numbers), []
    _draw_marks(ax, marks, marker_size(data))
    if fade and len(data) > 100:
        for line in ax.lines:
            line.set_alpha(0.35)
    if (drawn := marks["rows"].sum()) < len(data):
        notes.append(tr("{drawn:,} of {rows:,} rows drawn.", drawn=drawn, rows=len(data)))
    if marks["rows"].max() > 1:
        notes.append(tr("A larger mark is several rows."))
    if notes:
        ax.set_title(" ".join(notes), loc="right", size=9, pad=2)
    ax.set(xlabel=axis_label(data, pair[0]), ylabel=axis_label(data, pair[1]))
    ax.yaxis.set_visible(pair[0] != pair[1])
    ax.update_datalim([points.min(axis=0), points.max(axis=0)])
    ax.autoscale_view()
    for axis, values in zip("xy", points.T):
        ax.locator_params(axis, nbins=5, integer=bool(np.all(values % 1 == 0)))  # type: ignore[arg-type]


def _draw_marks(ax: Axes, marks: Any, smallest: float) -> None:
    """Rows of one class on one spot make one larger mark. Other classes there stand beside it."""
    most = marks["rows"].max()
    growth = min(1 / 3, np.log(LARGEST_MARK / smallest) / np.log(max(most, 2)))
    marks = marks.assign(
        size=(2 * smallest * marks["rows"] ** growth).round() / 2,
        shared=marks.duplicated(["x", "y"], keep=False),
    )
    sharing = np.unique(marks["number"][marks["shared"]])
    reach = marks["size"][marks["shared"]].max() * min(0.3 + 0.1 * len(sharing), 1.5)
    for (number, size, shared), group in marks.groupby(["number", "size", "shared"]):
        # Small marks lie on top, so that a large one cannot cover them.
        line = Line2D(group["x"], group["y"], ms=size, zorder=2 - size / 100, **class_mark(number))
        if shared:
            turn = 2 * np.pi * np.searchsorted(sharing, number) / len(sharing)
            aside = reach * np.cos(turn), reach * np.sin(turn)
            line.set_transform(
                offset_copy(ax.transData, ax.get_figure(root=True), *aside, "points")
            )
        ax.add_artist(line)
    if len(sharing) and most > 8:
        ax.margins(0.12)  # room for large marks that stand beside a corner


def _marks(points: Floats, numbers: Rows) -> Any:
    """A mark for each class on each spot, with its count of rows. Too many are sampled."""
    rows = pd.DataFrame({"x": points[:, 0], "y": points[:, 1], "number": numbers})
    marks = rows.value_counts(sort=False).reset_index(name="rows")
    if len(marks) <= MOST_POINTS:
        return marks
    one_of_each = np.unique(marks["number"], return_index=True)[1]
    chances = marks["rows"] / len(rows)
    some = np.random.default_rng(0).choice(len(marks), MOST_POINTS, replace=False, p=chances)
    return marks.iloc[np.union1d(some, one_of_each)]


def marker_size(data: Dataset) -> float:
    return 10 if len(data) <= 30 else 7 if len(data) <= 300 else 5.5


def feature_names(data: Dataset, most: int = 30) -> list[str]:
    """To show, never to type: a long one is cut short."""
    names = [
        n if isinstance(n, str) else tr("feature {number}", number=n) for n in data.features.columns
    ]
    return short_names(names, most)


def axis_label(data: Dataset, column: int) -> str:
    label, unit = feature_names(data, 36)[column], data.units.get(data.features.columns[column])
    return f"{label} ({unit})" if unit else label


def legend_entries(classes: Labels, with_query: bool = False) -> list[Line2D]:
    """A marker for each class, and for the query's star."""
    names = short_names(classes[:MOST_IN_LEGEND])
    entries = [legend_entry(name, ms=9, **class_mark(number)) for number, name in enumerate(names)]
    if len(classes) > MOST_IN_LEGEND:
        entries.append(
            legend_entry(tr("and {count} more", count=len(classes) - MOST_IN_LEGEND), ls="")
        )
    if with_query:
        entries.append(legend_entry(tr("the query"), **{**QUERY_MARK, "ms": 15}))
    return entries


def legend_entry(label: str, **mark: Any) -> Line2D:
    return Line2D([], [], label=label, **mark)


def legend_above(ax: Axes, entries: list[Line2D]) -> None:
    """There it can cover no point, and takes none of the picture's width."""
    room = 100 * WIDTH - 70  # what the y axis leaves
    corner = "lower right"  # not translated: matplotlib's word
    add_legend(ax, entries, room, loc=corner, bbox_to_anchor=(1, 1), borderpad=0.9)


def add_legend(to: Axes | SubFigure, entries: list[Line2D], room: float, **place: Any) -> Legend:
    size, columns = legend_layout(entries, room)
    texts = [str(entry.get_label()) for entry in entries]  # or "_other" would be left out
    look: dict[str, Any] = {"fontsize": size, "labelcolor": INK, "frameon": False}
    look |= {"labelspacing": 0.3, "columnspacing": 0.8, "handletextpad": 0.2, "handlelength": 1.4}
    return to.legend(entries, texts, ncols=columns, borderaxespad=0, **look, **place)


def legend_layout(entries: list[Line2D], room: float) -> tuple[int, int]:
    """The size of the text, and how many columns fit in `room` pixels."""
    size = 12 if len(entries) <= 6 else 9
    widths = sorted((text_width(str(entry.get_label())) for entry in entries), reverse=True)
    pixels = np.cumsum([size * (0.75 * letters + 3.2) for letters in widths])
    return size, max(1, int(np.sum(pixels <= room)))
