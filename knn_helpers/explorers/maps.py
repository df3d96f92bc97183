"""Decision maps: what kNN would predict at every point of a plane."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..evaluation import FOLDS, cross_validate, fewest_training_rows
from ..plots import plane
from ..plots.charts import CURVE_MARKS, accuracy_floor
from ..plots.label_text import with_and
from ..scaling import SCALES
from ..scores import baseline
from ..splitting import fold_numbers, split_rows
from ..support import checks
from ..support.checks import Floats, Rows
from ..support.errors import InputError
from ..support.language import tr
from . import captions, controls
from .backdrop import Backdrop, accuracy_axes
from .explorer import Explorer
from .regions import grid, outlines
from .rows import WRONG_MARK, at_most, class_marks, crosses, duplicates_in
from .scene import Layer, Panel, Scene
from .shapes import Lines, line_like

CELLS, CELLS_BESIDE_CURVES = 200, 110  # along each side of a map
MOST_CROSSES = 200
MOST_CROSS_VALIDATED = LARGE = 5000  # rows


def decision_map(
    train: Dataset,
    held_back: Dataset | None = None,
    k: int = 3,
    scale: str | None = None,
    x: Hashable = None,
    y: Hashable = None,
) -> Explorer:
    """Change k, the scaling and the two features, and see the regions and the accuracy follow.

    The accuracy is that on `held_back`. Without it, a fifth of `train` is held back here.
    """
    checks.check_choice("scale", scale, [None, *SCALES])
    plane.check_rows(train, "train")
    if held_back is None:
        parts = split_rows(plane.classes_of(train)[0], 0.2, 0, True, duplicates_in(train))
        train, held_back = map(train.take, parts)
    plane.check_rows(held_back, "held_back")
    held_back = held_back.select(*train.features.columns)
    truth, (numbers, classes) = held_back.labels.to_numpy(), plane.classes_of(train)
    true_numbers = plane.class_numbers(held_back, classes)
    to_beat = baseline(train.labels, truth)
    inputs = {
        "k": controls.k_slider(k, 25, len(train)),
        # A menu goes blank on a choice whose value is None, so this one has "none".
        "scale": controls.menu(tr("scaling"), captions.SCALE_NAMES, scale or "none"),
        **controls.feature_menus(train, plane.choose_pair(train, x, y)),
    }
    legend = [
        *plane.legend_entries(classes),
        plane.legend_entry(tr("held back and wrong"), **WRONG_MARK),
    ]

    @lru_cache(maxsize=1)
    def ground(pair: plane.Pair) -> Backdrop:
        def set_up(ax: Axes) -> None:
            ax.update_datalim(plane.points_of(held_back, pair, classes))
            plane.draw_rows(ax, train, pair)

        return Backdrop(500, set_up)  # any wider, and its words are too small on a phone

    def draw(ks: Sequence[int], scale: str | None, x: Hashable, y: Hashable) -> Scene:
        pair = plane.choose_pair(train, x, y)
        features = _named(train, pair)
        backdrop, scale = ground(pair), scale or "none"
        model = KNNClassifier(max(ks), scale=None if scale == "none" else scale)
        model.fit(plane.points_of(train, pair), numbers)
        # A frame that goes ahead of the others is seen for only a moment, so it can be coarser.
        cells = CELLS if len(ks) == inputs["k"].max else CELLS // 2
        queries = np.vstack([plane.points_of(held_back, pair), grid(backdrop, cells, x == y)])
        winners = model.winners_for_each_k(queries)
        pixels = backdrop.to_pixels(plane.points_of(held_back, pair, classes))
        sentences, layers = {}, []
        for k in ks:
            predicted, regions = np.split(winners[k - 1], [len(truth)])
            wrong = np.flatnonzero(predicted != true_numbers)
            right, marked = len(truth) - len(wrong), wrong[:MOST_CROSSES]
            parts = [
                captions.map_score(k, scale, features, right, len(truth)),
                tr("The baseline is {baseline}.", baseline=f"{to_beat:.1%}"),
            ]
            if len(marked) < len(wrong):
                parts.append(
                    tr(
                        "Crosses mark {marked} of the {wrong:,} wrong rows.",
                        marked=len(marked),
                        wrong=len(wrong),
                    )
                )
            sentences[k] = " ".join(parts)
            shapes = [
                *outlines(regions, cells, backdrop.box, inputs["k"].max),
                *class_marks(pixels[marked], true_numbers[marked], ms=plane.marker_size(train) + 2),
                *crosses(pixels[marked]),
            ]
            layers.append(Layer(shapes, only_k=k))
        about_crosses = tr("Crosses mark the held-back rows that it gets wrong.")
        about = f"{_about_map(features)} {about_crosses}"
        return Scene(sentences, [Panel.over(backdrop, about, layers)], legend)

    return Explorer(inputs, draw, current_k_first=True, is_large=len(train) >= LARGE)


def choose_k(
    train: Dataset, k: int = 1, x: Hashable = None, y: Hashable = None, largest_k: int = 50
) -> Explorer:
    """A map beside the training and validation curves of five folds, all min-max scaled."""
    plane.check_rows(train, "train")
    if len(train) < 2:
        raise InputError(tr("One row cannot be cross-validated. Give at least two."))
    train, notes = at_most(train, MOST_CROSS_VALIDATED)
    numbers, classes = plane.classes_of(train)
    folds, groups = min(FOLDS, len(train)), duplicates_in(train)
    fold_of_row = fold_numbers(numbers, folds, 0, groups)
    inputs = {
        "k": controls.k_slider(k, largest_k, fewest_training_rows(fold_of_row)),
        "weighted": controls.switch(tr("nearer votes count more")),
        **controls.feature_menus(train, plane.choose_pair(train, x, y)),
    }
    every_k = range(1, inputs["k"].max + 1)
    curve_entries = [
        plane.legend_entry(name, **mark)
        for name, mark in zip([tr("validation"), tr("training")], CURVE_MARKS)
    ]
    legend = [*plane.legend_entries(classes), *curve_entries]

    @lru_cache(maxsize=1)
    def ground(pair: plane.Pair) -> Backdrop:
        return Backdrop(420, lambda ax: plane.draw_rows(ax, train, pair))

    @lru_cache(maxsize=1)
    def accuracies(weights: str, pair: plane.Pair) -> tuple[Floats, Floats]:
        """On validation rows and on the training rows, at every k."""
        points = plane.points_of(train, pair)
        scores = cross_validate(
            points, numbers, every_k, folds, scale="minmax", weights=weights, groups=groups
        )
        model = KNNClassifier(every_k[-1], weights=weights, scale="minmax")
        return scores["mean"].to_numpy(), _training_accuracy(model, points, numbers, fold_of_row)

    def draw(ks: Sequence[int], weighted: bool, x: Hashable, y: Hashable) -> Scene:
        pair = plane.choose_pair(train, x, y)
        features = _named(train, pair)
        weights = "distance" if weighted else "uniform"
        validation, training = accuracies(weights, pair)
        sentences = {}
        for k in ks:
            caption = captions.accuracies(k, weighted, features, training[k - 1], validation[k - 1])
            sentences[k] = " ".join([caption, *notes])
        backdrop = ground(pair)
        model = KNNClassifier(max(ks), weights=weights, scale="minmax")
        model.fit(plane.points_of(train, pair), numbers)
        winners = model.winners_for_each_k(grid(backdrop, CELLS_BESIDE_CURVES, x == y))
        maps = [
            Layer(outlines(winners[k - 1], CELLS_BESIDE_CURVES, backdrop.box, len(every_k)), k)
            for k in ks
        ]
        floor = accuracy_floor(min(validation.min(), training.min()))
        axes = accuracy_axes(floor, tr("k (neighbours)"), 0, every_k[-1] * 1.02 + 0.5)
        lines = [
            line_like(axes.to_pixels(np.column_stack([every_k, 100 * scores])), entry)
            for scores, entry in zip([validation, training], curve_entries)
        ]
        cursors = [Layer([Lines([axes.to_pixels(np.array([[k, -5], [k, 105]]))])], k) for k in ks]
        about_curves = tr(
            "Accuracy against k, from 1 to {largest_k}. Training accuracy starts at "
            "{training_first:.1%} and ends at {training_last:.1%}. Validation accuracy starts at "
            "{validation_first:.1%}, is highest at k = {best_k} with {highest:.1%}, and ends at "
            "{validation_last:.1%}.",
            largest_k=every_k[-1],
            training_first=training[0],
            training_last=training[-1],
            validation_first=validation[0],
            best_k=validation.round(12).argmax() + 1,
            highest=validation.max(),
            validation_last=validation[-1],
        )
        panels = [
            Panel.over(backdrop, _about_map(features), maps),
            Panel.over(axes, about_curves, [Layer(lines), *cursors]),
        ]
        return Scene(sentences, panels, legend)

    return Explorer(inputs, draw, current_k_first=True, is_large=len(train) >= LARGE)


def _training_accuracy(
    model: KNNClassifier, points: Floats, numbers: Rows, fold_of_row: Rows
) -> Floats:
    """At every k, the mean of each fold's model's accuracy on all the rows that it learnt from.

    A model of all the rows has more voters, so it underfits later. That would part the two curves
    at a large k, and look like overfitting.
    """
    scores = []
    for fold in np.unique(fold_of_row):
        learnt, truth = points[fold_of_row != fold], numbers[fold_of_row != fold]
        winners = model.fit(learnt, truth).winners_for_each_k(learnt)
        scores.append((model.classes_[winners] == truth).mean(axis=1))
    return np.mean(scores, axis=0)


def _named(data: Dataset, pair: plane.Pair) -> str:
    return with_and([plane.feature_names(data)[column] for column in dict.fromkeys(pair)])


def _about_map(features: str) -> str:
    return tr(
        "A map of the training rows by {features}, with each place tinted by the class that kNN "
        "predicts there.",
        features=features,
    )
