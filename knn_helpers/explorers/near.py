"""The neighbour explorer: one query, its k nearest rows, and their vote."""

from functools import lru_cache
from typing import Any

import numpy as np

from .. import core
from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..plots import plane
from ..scaling import fit_scaler
from ..support import checks
from ..support.checks import Floats, Rows
from . import controls
from .canvas import Backdrop
from .explorer import Explorer, Frame
from .near_view import NeighbourView

MOST_SLIDERS = 5  # with more, the controls and the picture no longer fit a small screen together
LARGEST_K = 15  # and with more, the list of neighbours is too small to read


def neighbours(
    data: Dataset,
    query: Any = None,
    k: int = 3,
    scale: str | None = None,
    metric: str | None = None,
) -> Explorer:
    """Move a query and k, and see which rows vote. Naming a `metric` adds a menu of metrics.

    The distance uses every feature. The query starts at `query`, or in the middle of the data.
    """
    start, table = checks.as_query_and_features(
        data.features.median() if query is None else query, data.features
    )
    pair, labels = plane.choose_pair(data), data.labels.to_numpy()
    sliders = {
        column: controls.feature_slider(
            data.features.columns[column], start[column], table[:, column]
        )
        for column in sorted(list(dict.fromkeys([*pair, *range(len(start))]))[:MOST_SLIDERS])
    }
    inputs = {"k": controls.k_slider(k, LARGEST_K, len(data))}
    inputs |= {f"feature_{column}": slider for column, slider in sliders.items()}
    if metric:
        inputs["metric"] = controls.metric_menu(metric)
    ranges = np.array([[sliders[column].min, sliders[column].max] for column in pair])

    @lru_cache(maxsize=1)
    def view() -> NeighbourView:
        return NeighbourView(data, pair, ranges, fit_scaler(table, scale).spread if scale else None)

    @lru_cache(maxsize=1)
    def model(metric: tuple[str, float | None]) -> KNNClassifier:
        return KNNClassifier(inputs["k"].max, *metric, scale=scale).fit(table, labels)

    @lru_cache(maxsize=1)
    def search(point: tuple[float, ...], metric: Any) -> tuple[Floats, Rows, Backdrop]:
        (distances,), (rows,) = model(metric).kneighbors(point)
        return distances, rows, view().backdrop.with_parts(view().listing(distances, rows))

    def draw(k: int, metric: Any = ("euclidean", None), **moved: float) -> Frame:
        point = start.copy()
        point[list(sliders)] = list(moved.values())
        distances, rows, listed = search(tuple(point), metric)
        parts = view().voters(point, rows[:k], distances[k - 1], checks.as_power(*metric))
        caption = _caption(k, core.vote(labels[rows[:k]]))
        if k < len(distances) and distances[k - 1] == distances[k]:
            caption += f" Rows {rows[k - 1]} and {rows[k]} are equally far: the earlier one votes."
        if scale:
            caption += " Distances are measured after scaling."
        if len(sliders) < len(start):
            caption += f" The {len(start) - len(sliders)} features with no slider stay fixed."
        return Frame(listed.with_parts(parts), caption)

    return Explorer(data, inputs, draw)


def _caption(k: int, votes: list[tuple[Any, int]]) -> str:
    tally = ", ".join(f"{count} for {label}" for label, count in votes[:4])
    tally += ", …" * (len(votes) > 4)
    winner, most = votes[0]
    if len(votes) > 1 and votes[1][1] == most:
        return f"With k = {k}, the vote is tied: {tally}. The nearest member decides: {winner}."
    return f"With k = {k}, the vote is {tally}. The prediction is {winner}."
