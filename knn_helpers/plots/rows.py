"""Pictures of a table's rows."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..dataset import Dataset
from ..support import checks
from ..support.errors import InputError
from . import plane
from .style import COLOURS, INK, QUERY_MARK, RING_MARK, class_mark, drawing


def scatter(
    data: Dataset,
    x: Hashable = None,
    y: Hashable = None,
    query: Any = None,
    ringed: Dataset | None = None,
    ax: Axes | None = None,
) -> None:
    """The rows on two features, by class, with a star for a query and rings round some rows."""
    with drawing(ax, "Scatter plot of the rows, by class", plane.words_of(data)) as ax:
        pair = plane.choose_pair(data, x, y)
        _draw_scatter(ax, data, pair, query)
        if ringed is not None:
            ax.plot(*plane.points_of(ringed, pair).T, ms=16, **RING_MARK)


def one_distance(data: Dataset, query: Any, row: int, ax: Axes | None = None) -> None:
    """The right triangle between the query and one row of a table with two features."""
    query, table = checks.as_query_and_features(query, data.features)
    if table.shape[1] != 2:
        raise InputError("This picture needs two features. Choose them with data.select(...).")
    (x0, y0), (x1, y1) = ends = np.array([query, table[row]])
    with drawing(ax, "A distance is the long side of a right triangle", plane.words_of(data)) as ax:
        _draw_scatter(ax, data, (0, 1), query)
        ax.plot([x0, x1, x1], [y0, y0, y1], "--", color=INK, zorder=1)
        ax.plot([x0, x1], [y0, y1], color=INK, lw=2.5, zorder=1)
        box = {"facecolor": "white", "edgecolor": "none", "pad": 2}
        middle = ends.mean(axis=0)
        for x, y, text in [
            (middle[0], y0, f"{abs(x1 - x0):g}"),
            (x1, middle[1], f"{abs(y1 - y0):g}"),
            (middle[0], middle[1], "?"),
        ]:
            ax.text(x, y, text, ha="center", va="center", bbox=box, size=14)
        reach = 0.75 * np.ptp(ends, axis=0).max() or 1
        ax.set_xlim(middle[0] - reach, middle[0] + reach)
        ax.set_ylim(middle[1] - reach, middle[1] + reach)
        ax.set_aspect("equal")
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])


def held_back(data: Dataset, splits: Mapping[str, Any], ax: Axes | None = None) -> None:
    """Every row in table order, with one band for each split: {its name: the rows held back}."""
    numbers, classes = plane.classes_of(data)
    size = (8.5, 1.6 + 0.3 * len(splits))
    with drawing(ax, "Which rows are held back", [*plane.words_of(data), *splits], size) as ax:
        for band, rows in enumerate(splits.values()):
            held = np.isin(np.arange(len(data)), rows)
            for number in range(len(classes)):
                for chosen, look in (~held, {"ms": 3.5, "mew": 0, "alpha": 0.5}), (held, {"ms": 9}):
                    own = np.flatnonzero(chosen & (numbers == number))
                    ax.plot(own, np.full(len(own), band), **class_mark(number) | look)
        ax.set_yticks(range(len(splits)), list(splits))
        ax.set_ylim(len(splits) - 0.5, -0.5)
        ax.set_xlabel("row number")
        ax.set_title("large marks: held back      small marks: training")
        plane.add_side_legend(ax, plane.legend_entries(classes))


def folds(data: Dataset, fold_of_row: Any, ax: Axes | None = None) -> None:
    """The rows that each fold of a cross-validation holds back."""
    numbers = checks.as_labels(fold_of_row, len(data))
    held_back(data, {f"fold {n}": np.flatnonzero(numbers == n) for n in np.unique(numbers)}, ax)


def feature_ranges(data: Dataset, scaled: Any = None, ax: Axes | None = None) -> None:
    """Every feature's values on one shared ruler: as they are, or the `scaled` table of them."""
    table, _ = checks.as_features(data.features if scaled is None else scaled)
    names = [str(name) for name in data.features.columns]
    size = (7.5, 1.0 + 0.45 * len(names))
    with drawing(ax, "The values of each feature on one ruler", names, size) as ax:
        for column, values in enumerate(table.T):
            ax.plot(values, np.full(len(values), column), "|", ms=16, color=COLOURS[-1])
        ax.set_yticks(range(len(names)), names)
        ax.set_ylim(len(names) - 0.5, -0.5)
        ax.set_xlabel("value, in each feature's own unit" if scaled is None else "scaled value")


def _draw_scatter(ax: Axes, data: Dataset, pair: plane.Pair, query: Any) -> None:
    plane.draw_rows(ax, data, pair)
    if len(data) <= 10 and pair[0] != pair[1]:
        _number_rows(ax, plane.points_of(data, pair))
    if query is not None:
        x, y = checks.as_query_and_features(query, data.features)[0][list(pair)]
        ax.plot(x, y if pair[0] != pair[1] else 0, **QUERY_MARK)
        ax.set_aspect("equal" if data.features.shape[1] == 2 and len(data) <= 30 else "auto")
    plane.add_side_legend(ax, plane.legend_entries(plane.classes_of(data)[1], query is not None))


def _number_rows(ax: Axes, points: checks.Floats) -> None:
    """Write each row's number on the side away from its nearest neighbour."""
    ax.margins(0.1)
    for row, point in enumerate(points):
        away = min(
            (point - other for other in points if (other != point).any()),
            key=np.linalg.norm,
            default=np.ones(2),
        )
        offset = 13 * away / np.linalg.norm(away)
        ax.annotate(
            str(row), point, tuple(offset), textcoords="offset points", ha="center", va="center"
        )
