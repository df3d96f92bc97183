"""Pictures of results: a sort, a vote, shares, curves and a confusion matrix."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import core
from ..support.errors import InputError
from ..support.language import tr
from .label_text import short_names, short_numbers, text_width, with_commas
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
    about = tr(
        "Row numbers travel with their distances. The distances are {distances}. Their ranks are "
        "{ranks}, and argsort gives {order}.",
        distances=with_commas(texts),
        ranks=ranks.tolist(),
        order=order.tolist(),
    )
    with drawing(ax, about, width=max(WIDTH, 0.85 * len(values))) as ax:
        box = {"boxstyle": "round,pad=0.35", "facecolor": "#EEEEEE", "edgecolor": INK}
        centred: dict[str, Any] = {"ha": "center", "va": "center"}
        for row, (text, rank) in enumerate(zip(texts, ranks)):
            name = tr("row {row}", row=row)
            for place, height in (row, 3), (rank, 1):
                ax.text(place, height, f"{name}\n{text}", bbox=box, size=13, **centred)
            arrow = {"arrowstyle": "->", "color": INK, "lw": 1.5}
            ax.annotate("", (rank, 1.5), (row, 2.5), arrowprops=arrow)
            ax.text(row, 4, str(rank), color=COLOURS[-1], size=14, **centred)
            ax.text(rank, 0, str(row), weight="bold", size=18, **centred)
        middle = (len(values) - 1) / 2
        ax.text(middle, 4.6, tr("rank: where does each distance go?"), size=13, **centred)
        ax.text(middle, -0.6, tr("argsort: once sorted, which row is here?"), size=13, **centred)
        ax.set(xlim=(-0.5, len(values) - 0.5), ylim=(-0.9, 4.9))
        ax.set_axis_off()


def bars(values: Any, label: str, ax: Axes | None = None) -> None:
    """One bar for each item of a dict or Series. `label` says what the numbers are."""
    series = _as_numbers(values)
    names, texts = short_names(series.index, 24), short_numbers(series)
    about = tr("Bar chart of {label}. {values}.", label=label, values=_listed(series.index, texts))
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
    series = _as_numbers(scores)
    if not series.between(0, 1).all():
        raise InputError(
            tr(
                "An accuracy is a share from 0 to 1, but these run from {lowest:g} to "
                "{highest:g}. If they are percentages, divide them by 100.",
                lowest=series.min(),
                highest=series.max(),
            )
        )
    series = _in_order(series, chosen)
    about = tr(
        "Accuracy against {label}. It starts at {first:.1%} ({first_setting}) and ends at "
        "{last:.1%} ({last_setting}). The highest is {highest:.1%} ({highest_setting}), and the "
        "lowest {lowest:.1%} ({lowest_setting}).",
        label=label,
        first=series.iloc[0],
        first_setting=series.index[0],
        last=series.iloc[-1],
        last_setting=series.index[-1],
        highest=series.max(),
        highest_setting=series.idxmax(),
        lowest=series.min(),
        lowest_setting=series.idxmin(),
    )
    about = _with_marks(about, chosen, None if baseline is None else f"{baseline:.1%}")
    with drawing(ax, about, 3.2) as ax:
        _draw_curve(ax, 100 * series, label, chosen, None if baseline is None else 100 * baseline)
        set_accuracy_axis(
            ax, accuracy_floor(min(series.min(), 1 if baseline is None else baseline))
        )


def error_curve(
    errors: Any,
    label: str = "k",
    ax: Axes | None = None,
    chosen: Any = None,
    baseline: float | None = None,
) -> None:
    """The mean absolute error against a setting. The arguments are as in `accuracy_curve`."""
    series = _in_order(_as_numbers(errors), chosen)
    first, last, lowest = short_numbers([series.iloc[0], series.iloc[-1], series.min()])
    about = tr(
        "Mean absolute error against {label}. It starts at {first} ({first_setting}) and ends at "
        "{last} ({last_setting}). The lowest is {lowest} ({lowest_setting}).",
        label=label,
        first=first,
        first_setting=series.index[0],
        last=last,
        last_setting=series.index[-1],
        lowest=lowest,
        lowest_setting=series.idxmin(),
    )
    about = _with_marks(about, chosen, None if baseline is None else short_numbers([baseline])[0])
    with drawing(ax, about, 3.2) as ax:
        _draw_curve(ax, series, label, chosen, baseline)
        # From zero, so that a small difference looks small.
        ax.set(
            ylabel=tr("mean absolute error"), ylim=(0, 1.1 * max(series.max(), baseline or 0) or 1)
        )
        ax.grid(axis="y", color="#DDDDDD")


def _in_order(series: "pd.Series[float]", chosen: Any) -> "pd.Series[float]":
    if chosen is not None and chosen not in series.index:
        raise InputError(
            tr("chosen = {chosen!r} is not one of the settings that have a score.", chosen=chosen)
        )
    return series.sort_index() if pd.api.types.is_numeric_dtype(series.index) else series


def _with_marks(about: str, chosen: Any, baseline: str | None) -> str:
    sentences = [about]
    if chosen is not None:
        sentences.append(tr("A ring marks the chosen one, {chosen}.", chosen=chosen))
    if baseline is not None:
        sentences.append(tr("The baseline is {baseline}.", baseline=baseline))
    return " ".join(sentences)


def _draw_curve(
    ax: Axes, series: "pd.Series[float]", label: str, chosen: Any, baseline: float | None
) -> None:
    numeric = pd.api.types.is_numeric_dtype(series.index)
    drawn = series if numeric else series.set_axis(short_names(series.index, 14))
    ax.plot(drawn.index, drawn, marker="o" if len(series) <= 40 else "", **CURVE_MARKS[0])
    legend = []
    if baseline is not None:
        level = np.full(len(drawn), baseline)
        legend += ax.plot(drawn.index, level, label=tr("baseline"), **CURVE_MARKS[1])
    if chosen is not None:
        spot, text = drawn[series.index == chosen], tr("chosen: {chosen}", chosen=chosen)
        legend += ax.plot(spot.index, spot, label=text, ms=14, clip_on=False, **RING_MARK)
    if legend:
        legend_above(ax, legend)
    if numeric:
        ax.xaxis.set_major_locator(_ticks_for(series.index))
    ax.set_xlabel(label)


def accuracy_floor(lowest: float) -> float:
    """Where the axis starts, in %: low enough that one flower does not look like a cliff."""
    return min(70, lowest * 100 // 10 * 10)


def set_accuracy_axis(ax: Axes, floor: float) -> None:
    ax.set_ylim(floor - 2, 102)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 10]))
    ax.set_ylabel(tr("accuracy (%)"))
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
        ax.imshow(counts, cmap="Blues", vmin=0, aspect="auto")  # not translated: a colour map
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
        ax.set(xlabel=tr("predicted class"), ylabel=tr("true class"))


def _squared(matrix: Any) -> pd.DataFrame:
    """True classes down, and the same classes across in the same order."""
    if np.ndim(matrix) != 2 or not np.size(matrix):
        raise InputError(tr("This picture needs a table of counts: use knn.confusion_matrix(...)."))
    table = pd.DataFrame(matrix)
    if table.index.name == "predicted":
        table = table.T
    if not table.columns.isin(table.index).any() or table.select_dtypes(exclude="number").size:
        raise InputError(
            tr(
                "This table is not a confusion matrix, which has classes down, classes across, "
                "and counts inside. Make one with knn.confusion_matrix(truth, predicted)."
            )
        )
    classes = list(dict.fromkeys([*table.index, *table.columns]))
    return table.reindex(index=classes, columns=classes).fillna(0)


def _about_confusion(matrix: pd.DataFrame) -> str:
    sentences = [tr("Confusion matrix.")]
    for truth, row in matrix.iterrows():
        met = row[row > 0]
        sentences.append(
            tr(
                "True class {truth}, predicted as {counts}.",
                truth=truth,
                counts=_listed(met.index, short_numbers(met)),
            )
            if len(met)
            else tr("True class {truth} has no rows.", truth=truth)
        )
    return " ".join(sentences)


def _as_numbers(values: Any) -> "pd.Series[float]":
    if isinstance(values, pd.DataFrame):
        raise InputError(
            tr(
                "This picture needs one column, but the table has {columns}. Choose one in square "
                "brackets, such as table[{column!r}].",
                columns=values.columns.tolist(),
                column=next(iter(values), "mean"),
            )
        )
    series = pd.to_numeric(pd.Series(values), errors="coerce").astype(float)
    if series.empty or not np.isfinite(series).all():
        raise InputError(
            tr('This picture needs a number for each name, such as {"a": 0.5, "b": 0.9}.')
        )
    return series


def _listed(names: Any, texts: list[str]) -> str:
    return with_commas(
        tr("{name}: {value}", name=name, value=text) for name, text in zip(names, texts)
    )


def _ticks_for(values: Any) -> MaxNLocator:
    return MaxNLocator(6, integer=bool(np.all(values % 1 == 0)), steps=[1, 2, 5, 10])
