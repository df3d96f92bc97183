"""The explorer for a label that is a number: the prediction for every value of one feature."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from ..dataset import Dataset
from ..plots import plane
from ..plots.label_text import short_numbers, with_commas
from ..plots.numbers import ACROSS_AND_UP, choose_feature, feature_and_label
from ..plots.style import COLOURS, INK, QUERY_MARK, class_mark
from ..regressor import KNNRegressor
from ..support import checks
from ..support.checks import Floats, Rows
from ..support.errors import InputError
from ..support.language import tr
from . import controls
from .backdrop import BOTTOM, HEIGHT, TOP, Backdrop
from .explorer import Explorer
from .rows import at_most
from .scene import Layer, Panel, Scene
from .shapes import Lines, Marks, line_like

WIDTH = 500  # pixels. Any wider, and a phone shrinks its words past reading
MOST_ROWS = 400  # k goes up to the number of rows, and every k has a curve of its own
BEYOND = 0.3  # of the feature's range: how far the query can go past the rows
FEWEST_POINTS = 250  # of a curve
BLOCK = 10  # neighbours that share a layer: with one each, a step of k is slow in the browser
MOST_LISTED = 5  # labels in the sentence
NEIGHBOUR_MARK = class_mark(1) | {"mec": INK, "ms": 6}
PREDICTION_MARK: dict[str, Any] = {"marker": "D", "ms": 8, "mfc": "white", "mec": INK, "mew": 2}
CURVE_MARK: dict[str, Any] = {"color": INK, "lw": 1.3}


def prediction_curve(train: Dataset, query: Any = None, k: int = 1, x: Hashable = None) -> Explorer:
    """Move k and a query, and see which rows are averaged. The model uses only the feature `x`.

    `query` is a value of that feature. Without it, the query starts in the middle of the rows.
    """
    plane.check_rows(train, "train")
    if not train.regression:
        raise InputError(
            tr(
                "This explorer needs a number to predict, but these labels are classes. For "
                "classes, use explorers.decision_map."
            )
        )
    if query is not None and np.size(query) != 1:
        raise InputError(tr("This explorer uses one feature, so give one number as the query."))
    train, notes = at_most(train, MOST_ROWS)
    column = choose_feature(train, x)
    values, labels = train.features.iloc[:, column].to_numpy(), train.labels.to_numpy()
    name = plane.feature_names(train, 20)[column]
    start = None if query is None else checks.as_features([np.ravel(query)])[0].item()
    slider = controls.FeatureSlider(name, _with_room(values), start)
    inputs = {"k": controls.k_slider(k, len(train), len(train)), "query": slider}
    model = KNNRegressor(len(train)).fit(values[:, None], labels)
    view = CurveView(feature_and_label(train, column), model, slider)

    def draw(ks: Sequence[int], query: float) -> Scene:
        query = slider.settled(query)
        _, (rows,) = model.kneighbors([query])
        means = model.predictions_for_each_k([query])[:, 0]
        listed = short_numbers(labels[rows[:MOST_LISTED]])
        sentences = {
            k: " ".join([_sentence(k, name, query, listed, means[k - 1]), *notes]) for k in ks
        }
        return Scene(sentences, [view.panel(ks, query, rows, means)], view.legend)

    return Explorer(inputs, draw, dragged=["query"])


class CurveView:
    """The rows, and a curve for every k. Neither depends on the query, so they are made once."""

    def __init__(
        self, points: Dataset, model: KNNRegressor, slider: controls.FeatureSlider
    ) -> None:
        def set_up(ax: Axes) -> None:
            plane.draw_rows(ax, points, ACROSS_AND_UP, fade=True)
            (low, high), edge = ax.get_ylim(), 0.02 * (slider.max - slider.min)
            room_for_star = 0.1 * (high - low)
            ax.set(xlim=(slider.min - edge, slider.max + edge), ylim=(low - room_for_star, high))

        line = plane.legend_entry(tr("every prediction"), **CURVE_MARK)
        self.legend = [
            plane.legend_entry(tr("training row"), ms=8, **class_mark(0)),
            plane.legend_entry(tr("neighbour"), **NEIGHBOUR_MARK | {"ms": 8}),
            plane.legend_entry(tr("your query"), **QUERY_MARK | {"ms": 15}),
            plane.legend_entry(tr("their mean"), ls="", **PREDICTION_MARK),
            line,
        ]
        self.backdrop = Backdrop(WIDTH, set_up)
        self.pixels = self.backdrop.to_pixels(points.features.to_numpy())
        # Each of the slider's steps is a point of the curve, so the query's mean lies on it.
        steps = round((slider.max - slider.min) / slider.step)
        grid = np.linspace(slider.min, slider.max, steps * -(-FEWEST_POINTS // steps) + 1)
        grid = np.array([slider.settled(value) for value in grid])
        self.curves = [
            line_like(_simplified(self.backdrop.to_pixels(np.column_stack([grid, at_k]))), line)
            for at_k in model.predictions_for_each_k(grid[:, None])
        ]

    def panel(self, ks: Sequence[int], query: float, rows: Rows, means: Floats) -> Panel:
        spots = self.backdrop.to_pixels(np.column_stack([np.full(len(means), query), means]))
        # A query has no label, so its star stands on the axis.
        star = np.array([spots[0, 0], HEIGHT - BOTTOM - 13])
        near = self.pixels[rows]
        layers = [Layer([Lines([np.array([star, [star[0], TOP]])], COLOURS[-1], dashed=True)])]
        for k in range(BLOCK, len(near) + 1, BLOCK):
            layers.append(Layer([Marks(near[k - BLOCK : k], NEIGHBOUR_MARK)], from_k=k))
        for k in ks:
            rest = Marks(near[k - k % BLOCK : k], NEIGHBOUR_MARK)
            mean = Marks(spots[k - 1 : k], PREDICTION_MARK)
            layers.append(Layer([rest, self.curves[k - 1], mean], only_k=k))
        layers.append(Layer([Marks(star[None], QUERY_MARK | {"ms": 18})]))
        about = tr(
            "The rows, with the feature across and the label up, and a curve of the predictions. "
            "A star marks the query, at {query:.6g}, and squares mark its neighbours.",
            query=query,
        )
        panel = Panel.over(self.backdrop, about, layers)
        panel.query = star
        return panel


def _with_room(values: Floats) -> Floats:
    """The values, and two past their ends. A feature that is never negative stays so."""
    room = BEYOND * np.ptp(values)
    low = values.min() - room
    return np.append(values, [max(low, 0) if values.min() >= 0 else low, values.max() + room])


def _simplified(pixels: Floats) -> Floats:
    """The same line to the eye, with fewer points."""
    path = Path(pixels)
    path.simplify_threshold = 0.5
    return np.asarray(path.cleaned(simplify=True).vertices)[:-1]  # the last one only says "stop"


def _sentence(k: int, feature: str, query: float, labels: list[str], mean: float) -> str:
    (prediction,) = short_numbers([mean])
    if k == 1:
        return tr(
            "With k = 1 and {feature} = {query:.6g}, the prediction is {prediction}: the label of "
            "the nearest row.",
            feature=feature,
            query=query,
            prediction=prediction,
        )
    if k > MOST_LISTED:
        return tr(
            "With k = {k} and {feature} = {query:.6g}, the prediction is {prediction}: the mean "
            "label of the {k} nearest rows.",
            k=k,
            feature=feature,
            query=query,
            prediction=prediction,
        )
    return tr(
        "With k = {k} and {feature} = {query:.6g}, the prediction is {prediction}: the mean of "
        "{k} labels ({labels}).",
        k=k,
        feature=feature,
        query=query,
        prediction=prediction,
        labels=with_commas(labels[:k]),
    )
