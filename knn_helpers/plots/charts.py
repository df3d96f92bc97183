"""Pictures of results: a sort, a vote, shares, curves and a confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import core
from .style import COLOURS, INK, drawing, shorten

# These stand for results, not classes, so they keep clear of the first classes' colours.
CURVE_MARKS: list[dict[str, Any]] = [
    {"color": INK, "ls": "-", "lw": 2},
    {"color": COLOURS[3], "ls": "--", "lw": 2.5},
]


def argsort(distances: Any, ax: Axes | None = None) -> None:
    """A few distances before and after sorting, with what argsort gives and what ranks are."""
    order = core.nearest(distances, len(distances))
    values, ranks = np.asarray(distances), np.argsort(order)
    with drawing(ax, "Row numbers travel with their distances", size=(8, 3.6)) as ax:
        box = {"boxstyle": "round,pad=0.35", "facecolor": "#EEEEEE", "edgecolor": INK}
        centred: dict[str, Any] = {"ha": "center", "va": "center"}
        for row, (value, rank) in enumerate(zip(values, ranks)):
            for place, height in (row, 3), (rank, 1):
                ax.text(place, height, f"row {row}\n{value:.2f}", bbox=box, **centred)
            arrow = {"arrowstyle": "->", "color": INK, "lw": 1.5}
            ax.annotate("", (rank, 1.5), (row, 2.5), arrowprops=arrow)
            ax.text(row, 4, str(rank), color=COLOURS[-1], size=14, **centred)
            ax.text(rank, 0, str(row), weight="bold", size=18, **centred)
        names = ["argsort:\nwhich row is here?", "sorted", "distances", "rank:\nwhere does it go?"]
        ax.set_yticks([0, 1, 3, 4], names)
        ax.set(xlim=(-0.6, len(values) - 0.4), ylim=(-0.5, 4.5), xticks=[], frame_on=False)
        ax.tick_params(length=0)


def bars(values: Any, label: str, ax: Axes | None = None) -> None:
    """One bar for each item of a dict or Series. `label` says what the numbers are."""
    series = pd.Series(values)
    names = [shorten(name) for name in series.index]
    with drawing(ax, f"Bar chart: {label}", [label, *names], (7, 1 + 0.45 * len(names))) as ax:
        drawn = ax.barh(range(len(names)), series, color=COLOURS[-1])
        ax.bar_label(drawn, [f"{round(value, 1):g}" for value in series], padding=4)
        ax.set_yticks(range(len(names)), names)
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
        ax.set_xlabel(label)
        ax.margins(x=0.1)
        ax.invert_yaxis()


def accuracy_curve(scores: Any, label: str = "k", ax: Axes | None = None) -> None:
    """Accuracy against a setting, from a dict or Series: {setting: accuracy from 0 to 1}."""
    with drawing(ax, f"Accuracy against {label}", [label], (7, 3.4)) as ax:
        draw_curves(ax, [pd.Series(scores)], label)
        ax.lines[-1].set_marker("o")


def draw_curves(ax: Axes, curves: Sequence["pd.Series[float]"], label: str) -> None:
    for scores, mark in zip(curves, CURVE_MARKS):
        ax.plot(scores.index, 100 * scores.to_numpy(), **mark)
    set_accuracy_axis(ax, accuracy_floor(min(scores.min() for scores in curves)))
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.set_xlabel(label)


def accuracy_floor(lowest: float) -> float:
    """Where the axis starts, in %: low enough that one flower does not look like a cliff."""
    return min(70, lowest * 100 // 10 * 10)


def set_accuracy_axis(ax: Axes, floor: float) -> None:
    ax.set_ylim(floor - 2, 102)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 10]))
    ax.set_ylabel("accuracy (%)")
    ax.grid(axis="y", color="#DDDDDD")


def confusion(matrix: pd.DataFrame, ax: Axes | None = None) -> None:
    """A confusion matrix as shaded squares. Right answers lie on the diagonal."""
    counts, names = matrix.to_numpy(), [shorten(name) for name in matrix.index]
    few = len(names) <= 8
    side = min(3.2 + 0.25 * len(names), 9)
    with drawing(ax, "Confusion matrix", names, (side + 1, side)) as ax:
        ax.imshow(counts, cmap="Blues", vmin=0, aspect="auto")
        size = 12 if few else min(9, 400 / len(names))
        for row, column in np.argwhere(few | (counts > 0)):
            colour = "white" if counts[row, column] > 0.55 * counts.max() else INK
            text = str(counts[row, column])
            ax.text(column, row, text, ha="center", va="center", color=colour, size=size)
        ax.set_xticks(range(len(names)), names, size=size)
        if sum(map(len, names)) > 16:
            for label in ax.get_xticklabels():
                label.set(rotation=30 if few else 60, ha="right", rotation_mode="anchor")
        ax.set_yticks(range(len(names)), names, size=size)
        ax.set(xlabel="predicted class", ylabel="true class")
