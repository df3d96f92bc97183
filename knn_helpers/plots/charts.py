"""Pictures of results: a sort, a vote, shares, curves and a confusion matrix."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import core
from ..support.errors import InputError
from .names import short_names, short_numbers, text_width
from .plane import legend_above
from .style import COLOURS, INK, RING_MARK, WIDTH, drawing

# These stand for results, not classes, so they keep clear of the first classes' colours.
CURVE_MARKS: list[dict[str, Any]] = [
    {"color": INK, "ls": "-", "lw": 2},
    {"color": COLOURS[3], "ls": "--", "lw": 2.5},
]


def argsort(distances: Any, ax: Axes | None = None) -> None:
    """A few distances before and after sorting, with what argsort gives and what ranks are."""
    order = core.nearest(distances, len(distances))
    values, ranks = np.asarray(distances), np.argsort(order)
    texts = [f"{value:.2f}" for value in values] if values.max() >= 1 else short_numbers(values)
    about = (
        f"Row numbers travel with their distances. The distances are {', '.join(texts)}. "
        f"Their ranks are {ranks.tolist()}, and argsort gives {order.tolist()}."
    )
    with drawing(ax, about, width=max(WIDTH, 0.85 * len(values))) as ax:
        box = {"boxstyle": "round,pad=0.35", "facecolor": "#EEEEEE", "edgecolor": INK}
        centred: dict[str, Any] = {"ha": "center", "va": "center"}
        for row, (text, rank) in enumerate(zip(texts, ranks)):
            for place, height in (row, 3), (rank, 1):
                ax.text(place, height, f"row {row}\n{text}", bbox=box, size=13, **centred)
            arrow = {"arrowstyle": "->", "color": INK, "lw": 1.5}
            ax.annotate("", (rank, 1.5), (row, 2.5), arrowprops=arrow)
            ax.text(row, 4, str(rank), color=COLOURS[-1], size=14, **centred)
            ax.text(rank, 0, str(row), weight="bold", size=18, **centred)
        middle = (len(values) - 1) / 2
        ax.text(middle, 4.6, "rank: where does each distance go?", size=13, **centred)
        ax.text(middle, -0.6, "argsort: once sorted, which row is here?", size=13, **centred)
        ax.set(xlim=(-0.5, len(values) - 0.5), ylim=(-0.9, 4.9))
        ax.set_axis_off()


def bars(values: Any, label: str, ax: Axes | None = None) -> None:
    """One bar for each item of a dict or Series. `label` says what the numbers are."""
    series = _as_numbers(values)
    names, texts = short_names(series.index, 24), short_numbers(series)
    about = f"Bar chart of {label}. {_listed(series.index, texts)}."
    with drawing(ax, about, 1 + 0.45 * len(names)) as ax:
        drawn = ax.barh(range(len(names)), series, color=COLOURS[-1])
        ax.bar_label(drawn, texts, padding=4)
        ax.set_yticks(range(len(names)), names)
        ax.xaxis.set_major_locator(_ticks_for(series))
        ax.set_xlabel(label)
        ax.margins(x=0.15)
        ax.invert_yaxis()


def accuracy_curve(
    scores: Any,
    label: str = "k",
    ax: Axes | None = None,
    chosen: Any = None,
    baseline: float | None = None,
) -> None:
    """Accuracy against a setting, from a dict or Series: {setting: accuracy from 0 to 1}.

    The `chosen` setting gets a ring, and a `baseline` a dashed line.
    """
    curve = _as_numbers(scores)
    if not curve.between(0, 1).all():
        raise InputError(
            f"An accuracy is a share from 0 to 1, but these run from {curve.min():g} to "
            f"{curve.max():g}. If they are percentages, divide them by 100."
        )
    curve = _in_order(curve, chosen)
    about = (
        f"Accuracy against {label}. It starts at {curve.iloc[0]:.1%} ({curve.index[0]}) and ends "
        f"at {curve.iloc[-1]:.1%} ({curve.index[-1]}). The highest is {curve.max():.1%} "
        f"({curve.idxmax()}), and the lowest {curve.min():.1%} ({curve.idxmin()})."
    )
    about += _about_marks(chosen, None if baseline is None else f"{baseline:.1%}")
    with drawing(ax, about, 3.2) as ax:
        _draw_curve(ax, 100 * curve, label, chosen, None if baseline is None else 100 * baseline)
        set_accuracy_axis(ax, accuracy_floor(min(curve.min(), 1 if baseline is None else baseline)))


def error_curve(
    errors: Any,
    label: str = "k",
    ax: Axes | None = None,
    chosen: Any = None,
    baseline: float | None = None,
) -> None:
    """The mean absolute error against a setting. The arguments are as in `accuracy_curve`."""
    curve = _in_order(_as_numbers(errors), chosen)
    first, last, lowest = short_numbers([curve.iloc[0], curve.iloc[-1], curve.min()])
    about = (
        f"Mean absolute error against {label}. It starts at {first} ({curve.index[0]}) and ends "
        f"at {last} ({curve.index[-1]}). The lowest is {lowest} ({curve.idxmin()})."
    )
    about += _about_marks(chosen, None if baseline is None else short_numbers([baseline])[0])
    with drawing(ax, about, 3.2) as ax:
        _draw_curve(ax, curve, label, chosen, baseline)
        # From zero, so that a small difference looks small.
        ax.set(ylabel="mean absolute error", ylim=(0, 1.1 * max(curve.max(), baseline or 0) or 1))
        ax.grid(axis="y", color="#DDDDDD")


def _in_order(curve: "pd.Series[float]", chosen: Any) -> "pd.Series[float]":
    if chosen is not None and chosen not in curve.index:
        raise InputError(f"chosen = {chosen!r} is not one of the settings that have a score.")
    return curve.sort_index() if pd.api.types.is_numeric_dtype(curve.index) else curve


def _about_marks(chosen: Any, baseline: str | None) -> str:
    about = "" if chosen is None else f" A ring marks the chosen one, {chosen}."
    return about if baseline is None else f"{about} The baseline is {baseline}."


def _draw_curve(
    ax: Axes, curve: "pd.Series[float]", label: str, chosen: Any, baseline: float | None
) -> None:
    numeric = pd.api.types.is_numeric_dtype(curve.index)
    drawn = curve if numeric else curve.set_axis(short_names(curve.index, 14))
    ax.plot(drawn.index, drawn, marker="o" if len(curve) <= 40 else "", **CURVE_MARKS[0])
    legend = []
    if baseline is not None:
        level = np.full(len(drawn), baseline)
        legend += ax.plot(drawn.index, level, label="baseline", **CURVE_MARKS[1])
    if chosen is not None:
        spot, text = drawn[curve.index == chosen], f"chosen: {chosen}"
        legend += ax.plot(spot.index, spot, label=text, ms=14, clip_on=False, **RING_MARK)
    if legend:
        legend_above(ax, legend)
    if numeric:
        ax.xaxis.set_major_locator(_ticks_for(curve.index))
    ax.set_xlabel(label)


def accuracy_floor(lowest: float) -> float:
    """Where the axis starts, in %: low enough that one flower does not look like a cliff."""
    return min(70, lowest * 100 // 10 * 10)


def set_accuracy_axis(ax: Axes, floor: float) -> None:
    ax.set_ylim(floor - 2, 102)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 10]))
    ax.set_ylabel("accuracy (%)")
    ax.grid(axis="y", color="#DDDDDD")


def confusion(matrix: pd.DataFrame, ax: Axes | None = None) -> None:
    """A confusion matrix as shaded squares. Right answers lie on the diagonal."""
    matrix = _squared(matrix)
    counts, names = matrix.to_numpy(), short_names(matrix.index)
    few = len(names) <= 8
    side = min(3.2 + 0.25 * len(names), 9)
    longest = max(map(text_width, names))
    height, width = side + 0.05 * max(longest - 10, 0), side + 0.1 * max(longest, 10)
    with drawing(ax, _about_confusion(matrix), height, width) as ax:
        ax.imshow(counts, cmap="Blues", vmin=0, aspect="auto")
        size = 12 if few else min(9, 400 / len(names))
        for row, column in np.argwhere(few | (counts > 0)):
            colour = "white" if counts[row, column] > 0.65 * counts.max() else INK
            (text,) = short_numbers([counts[row, column]])
            ax.text(column, row, text, ha="center", va="center", color=colour, size=size)
        ax.set_xticks(range(len(names)), names, size=size)
        if sum(map(text_width, names)) > 16:
            for label in ax.get_xticklabels():
                label.set(rotation=30 if few else 60, ha="right", rotation_mode="anchor")
        ax.set_yticks(range(len(names)), names, size=size)
        ax.set(xlabel="predicted class", ylabel="true class")


def _squared(matrix: Any) -> pd.DataFrame:
    """True classes down, and the same classes across in the same order."""
    if np.ndim(matrix) != 2 or not np.size(matrix):
        raise InputError("This picture needs a table of counts: use knn.confusion_matrix(...).")
    table = pd.DataFrame(matrix)
    if table.index.name == "predicted":
        table = table.T
    if not table.columns.isin(table.index).any() or table.select_dtypes(exclude="number").size:
        raise InputError(
            "This table is not a confusion matrix, which has classes down, classes across, and "
            "counts inside. Make one with knn.confusion_matrix(truth, predicted)."
        )
    classes = list(dict.fromkeys([*table.index, *table.columns]))
    return table.reindex(index=classes, columns=classes).fillna(0)


def _about_confusion(matrix: pd.DataFrame) -> str:
    sentences = ["Confusion matrix."]
    for truth, row in matrix.iterrows():
        met = row[row > 0]
        sentences.append(
            f"True class {truth}, predicted as {_listed(met.index, short_numbers(met))}."
            if len(met)
            else f"True class {truth} has no rows."
        )
    return " ".join(sentences)


def _as_numbers(values: Any) -> "pd.Series[float]":
    if isinstance(values, pd.DataFrame):
        raise InputError(
            f"This picture needs one column, but the table has {values.columns.tolist()}. "
            f"Choose one in square brackets, such as table[{next(iter(values), 'mean')!r}]."
        )
    series = pd.to_numeric(pd.Series(values), errors="coerce").astype(float)
    if series.empty or not np.isfinite(series).all():
        raise InputError('This picture needs a number for each name, such as {"a": 0.5, "b": 0.9}.')
    return series


def _listed(names: Any, texts: list[str]) -> str:
    return ", ".join(f"{name}: {text}" for name, text in zip(names, texts))


def _ticks_for(values: Any) -> MaxNLocator:
    return MaxNLocator(6, integer=bool(np.all(values % 1 == 0)), steps=[1, 2, 5, 10])
