"""Pictures of a table's rows."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..dataset import Dataset
from ..support import checks
from ..support.errors import InputError
from ..support.language import tr
from . import plane
from .label_text import short_names, short_numbers, with_commas
from .numbers import scatter_of_numbers
from .style import COLOURS, INK, QUERY_MARK, RING_MARK, class_mark, drawing

MOST_DESCRIBED = 8  # classes or features in a description, which someone has to listen to


def scatter(
    data: Dataset,
    x: Hashable = None,
    y: Hashable = None,
    query: Any = None,
    ringed: Dataset | None = None,
    ax: Axes | None = None,
) -> None:
    """The rows on two features, by class, with a star for a query and rings round some rows.

    A label that is a number goes up the picture, and the feature `x` across.
    """
    plane.check_rows(data)
    if data.regression:
        if y not in (None, data.labels.name) or query is not None or ringed is not None:
            raise InputError(
                tr(
                    "The label is a number, so it goes up the picture. Name just one feature to "
                    "go across, and give no query and no ringed rows."
                )
            )
        return scatter_of_numbers(data, x, ax)
    pair = plane.choose_pair(data, x, y)
    star = None if query is None else checks.as_query_and_features(query, data.features)[0]
    about, width = [_about_scatter(data, pair)], len(set(pair))
    if star is not None:
        about.append(
            tr("A star marks the query, at {spot}.", spot=_spots(star[None, pair[:width]]))
        )
    rings = None if ringed is None else _rings(data, pair, ringed)
    if rings is not None:
        about.append(
            tr("Rings mark these spots: {spots}.", spots=_spots(rings[:, :width]))
            if len(rings)
            else tr("No row is ringed.")
        )
    with drawing(ax, " ".join(about)) as ax:
        _draw_scatter(ax, data, pair, star)
        if rings is not None:
            ax.plot(*rings.T, ms=16, **RING_MARK)


def one_distance(data: Dataset, query: Any, row: int, ax: Axes | None = None) -> None:
    """The right triangle between the query and one row of a table with two features."""
    plane.check_rows(data)
    query, table = checks.as_query_and_features(query, data.features)
    if table.shape[1] != 2:
        raise InputError(tr("This picture needs two features. Choose them with data.select(...)."))
    (x0, y0), (x1, y1) = ends = np.array([query, data.take([row]).features.iloc[0]])
    about = tr(
        "A right triangle joins the query at {query} to the row at {row}. Its short sides are "
        "{across:g} and {up:g}. The long side is the distance.",
        query=_spots(ends[:1]),
        row=_spots(ends[1:]),
        across=abs(x1 - x0),
        up=abs(y1 - y0),
    )
    with drawing(ax, about) as ax:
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
    plane.check_rows(data)
    if not isinstance(splits, Mapping):
        raise InputError(tr('Give each split a name, such as {"my split": test_rows}.'))
    numbers, classes = plane.classes_of(data)
    places = Dataset(np.arange(len(data))[:, None], data.labels.to_numpy())
    parts = [places.take(rows) for rows in splits.values()]
    about = [tr("Which rows are held back.")]
    for name, part in zip(splits, parts):
        counts = part.labels.value_counts().reindex(classes[:MOST_DESCRIBED], fill_value=0)
        listed = with_commas(
            tr("{count} {label}", count=count, label=label) for label, count in counts.items()
        )
        about.append(
            tr(
                "{name}: {held} of {rows} rows, with {listed}.",
                name=name,
                held=len(part),
                rows=len(data),
                listed=listed,
            )
        )
    height = 1.4 + 0.3 * len(splits)
    with drawing(ax, " ".join(about), height) as ax:
        for band, part in enumerate(parts):
            held = np.isin(np.arange(len(data)), part.labels.index)
            for number in range(len(classes)):
                for chosen, look in (~held, {"ms": 3.5, "mew": 0, "alpha": 0.5}), (held, {"ms": 9}):
                    own = np.flatnonzero(chosen & (numbers == number))
                    ax.plot(own, np.full(len(own), band), **class_mark(number) | look)
        ax.set_yticks(range(len(splits)), short_names(splits))
        ax.set_ylim(len(splits) - 0.5, -0.5)
        # After a split, rows keep their old numbers, which are not their places.
        in_place = np.array_equal(data.labels.index, np.arange(len(data)))
        across = tr("row number") if in_place else tr("place in this table")
        key = tr("large marks: held back, small: training")
        ax.set_xlabel(f"{across}\n{key}")
        plane.legend_above(ax, plane.legend_entries(classes))


def folds(data: Dataset, fold_of_row: Any, ax: Axes | None = None) -> None:
    """The rows that each fold of a cross-validation holds back."""
    plane.check_rows(data)
    numbers = checks.as_labels(fold_of_row, len(data))
    splits = {
        tr("fold {number}", number=n): np.flatnonzero(numbers == n) for n in np.unique(numbers)
    }
    held_back(data, splits, ax)


def feature_ranges(data: Dataset, scaled: Any = None, ax: Axes | None = None) -> None:
    """Every feature's values along one number line: as they are, or the `scaled` table of them."""
    plane.check_rows(data)
    table, known = checks.as_features(data.features)
    if scaled is not None:
        table = checks.as_queries(scaled, table.shape[1], known)
    names = short_names(data.features.columns, 24)
    ranges = []
    for name, values in zip(data.features.columns, table.T[:MOST_DESCRIBED].round(9)):
        low, high = short_numbers([values.min(), values.max()])
        ranges.append(tr("{name} runs from {low} to {high}", name=name, low=low, high=high))
    if (count := len(names) - MOST_DESCRIBED) > 0:
        about = tr(
            "The values of each feature along one number line: {ranges}, and there are {count} "
            "more.",
            ranges=with_commas(ranges),
            count=count,
        )
    else:
        about = tr(
            "The values of each feature along one number line: {ranges}.",
            ranges=with_commas(ranges),
        )
    with drawing(ax, about, 1.0 + 0.45 * len(names)) as ax:
        for column, values in enumerate(table.T):
            ax.plot(values, np.full(len(values), column), "|", ms=16, color=COLOURS[-1])
        ax.set_yticks(range(len(names)), names)
        ax.set_ylim(len(names) - 0.5, -0.5)
        ax.set_xlabel(
            tr("value, in each feature's own unit") if scaled is None else tr("scaled value")
        )


def _rings(data: Dataset, pair: plane.Pair, ringed: Dataset) -> checks.Floats:
    """Where the ringed rows lie in the picture. Their features are found by name."""
    plane.check_rows(ringed, "ringed", may_be_empty=True)
    names = data.features.columns[list(pair)].unique()
    return plane.points_of(ringed.select(*names), (0, len(names) - 1), plane.classes_of(data)[1])


def _about_scatter(data: Dataset, pair: plane.Pair) -> str:
    names = data.features.columns[list(dict.fromkeys(pair))]
    sentences = [
        tr(
            "Scatter plot of {rows:,} rows, with {x} across and {y} up.",
            rows=len(data),
            x=names[0],
            y=names[1],
        )
        if len(names) == 2
        else tr("{rows:,} rows along {x}, with a strip for each class.", rows=len(data), x=names[0])
    ]
    numbers, classes = plane.classes_of(data)
    for number, label in enumerate(classes[:MOST_DESCRIBED]):
        own = data.features.loc[numbers == number, names]
        sentences.append(_about_class(label, own))
    return " ".join(sentences)


def _about_class(label: Any, rows: Any) -> str:
    """Where most of its rows lie, on one feature or on two."""
    usual = [(name, *short_numbers(rows[name].quantile([0.1, 0.9], "nearest"))) for name in rows]
    (x, left, right), (y, low, high) = usual[0], usual[-1]
    if len(usual) == 1:
        return tr(
            "Class {label}: mostly {x} from {left} to {right}.",
            label=label,
            x=x,
            left=left,
            right=right,
        )
    return tr(
        "Class {label}: mostly {x} from {left} to {right} and {y} from {low} to {high}.",
        label=label,
        x=x,
        left=left,
        right=right,
        y=y,
        low=low,
        high=high,
    )


def _spots(points: Any) -> str:
    listed = [f"({', '.join(f'{x:g}' for x in point)})" for point in points[:MOST_DESCRIBED]]
    return with_commas(listed + ["…"] * (len(points) > MOST_DESCRIBED))


def _draw_scatter(ax: Axes, data: Dataset, pair: plane.Pair, query: checks.Floats | None) -> None:
    plane.draw_rows(ax, data, pair)
    if len(data) <= 10 and pair[0] != pair[1]:
        _number_rows(ax, plane.points_of(data, pair), data.labels.index)
    if query is not None:
        x, y = query[list(pair)]
        ax.plot(x, y if pair[0] != pair[1] else 1, **QUERY_MARK)  # 1 is above every class's strip
        # Equal axes make lengths true, which helps only while both features are in view.
        if data.features.shape[1] == 2 and len(data) <= 30:
            narrow, wide = sorted(np.ptp(plane.points_of(data, pair), axis=0))
            ax.set_aspect("equal" if wide <= 4 * narrow else "auto")
    plane.legend_above(ax, plane.legend_entries(plane.classes_of(data)[1], query is not None))


def _number_rows(ax: Axes, points: checks.Floats, rows: Any) -> None:
    """Write each row's number on the side away from its nearest neighbour."""
    ax.margins(0.1)
    for point in np.unique(points, axis=0):
        away = min(
            (point - other for other in points if (other != point).any()),
            key=np.linalg.norm,
            default=np.ones(2),
        )
        here = rows[(points == point).all(axis=1)]
        offset = (7 + 6 * len(here)) * away / np.linalg.norm(away)
        ax.annotate(
            ", ".join(map(str, here)),
            point,
            tuple(offset),
            textcoords="offset points",  # not translated: matplotlib's word
            ha="center",
            va="center",
        )
