"""The neighbour explorer: one query, its k nearest rows, and their vote."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..plots import plane
from ..scaling import fit_scaler
from ..support import checks
from ..support.language import tr
from . import captions, controls
from .explorer import Explorer
from .near_view import NeighbourView
from .scene import Scene

MOST_SLIDERS = 5  # with more, the controls and the picture no longer fit a small screen together
LARGEST_K = 15  # and with more, the list of neighbours is longer than the picture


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
    plane.check_rows(data)
    medians = data.features.median()
    start, table = checks.as_query_and_features(medians if query is None else query, data.features)
    pair, names = plane.choose_pair(data), plane.feature_names(data, 20)
    sliders = {
        column: controls.FeatureSlider(
            names[column], table[:, column], None if query is None else start[column]
        )
        for column in sorted(list(dict.fromkeys([*pair, *range(len(start))]))[:MOST_SLIDERS])
    }
    inputs = {"k": controls.k_slider(k, LARGEST_K, len(data))}
    inputs |= {f"feature_{column}": slider for column, slider in sliders.items()}
    if metric:
        inputs["metric"] = controls.metric_menu(metric)
    ranges = np.array([[sliders[column].min, sliders[column].max] for column in pair])
    view = NeighbourView(data, pair, ranges, fit_scaler(table, scale).spread if scale else None)
    listed = inputs["k"].max
    notes = [tr("Distances are measured after scaling.")] if scale else []
    if len(sliders) < len(start):
        notes.append(
            tr(
                "Only {sliders} of the {features} features have a slider: the rest stay fixed.",
                sliders=len(sliders),
                features=len(start),
            )
        )

    @lru_cache(maxsize=1)
    def model(metric: str) -> KNNClassifier:
        # One more than is listed, to see whether the last voter only just got in.
        searched = min(listed + 1, len(data))
        model = KNNClassifier(searched, metric, controls.P_OF.get(metric), scale=scale)
        return model.fit(table, view.numbers)

    def draw(ks: Sequence[int], metric: str = "euclidean", **moved: float) -> Scene:
        point = start.copy()
        for column, slider in sliders.items():
            point[column] = slider.settled(moved[f"feature_{column}"])
        (distances,), (rows,) = model(metric).kneighbors(point)
        votes = captions.votes(ks, view.labels_of(rows), distances, view.names_of(rows))
        sentences = {k: " ".join([vote, *notes]) for k, vote in votes.items()}
        distances, rows = distances[:listed], rows[:listed]
        power = checks.as_power(metric, controls.P_OF.get(metric))
        panels = view.panels(point, distances, rows, ks, power)
        return Scene(sentences, panels, view.legend, view.listing(distances, rows))

    return Explorer(inputs, draw, dragged=[f"feature_{column}" for column in dict.fromkeys(pair)])
