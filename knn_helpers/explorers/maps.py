"""Decision maps: what kNN would predict at every point of a plane."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..evaluation import FOLDS, cross_validate, fewest_training_rows
from ..plots import plane
from ..plots.charts import CURVE_MARKS, accuracy_floor, set_accuracy_axis
from ..scaling import SCALES
from ..scores import baseline
from ..splitting import fold_numbers, split_rows
from ..support import checks
from ..support.checks import Floats, Rows
from ..support.errors import InputError
from . import controls
from .backdrop import Backdrop
from .explorer import Explorer
from .regions import grid, outlines
from .rows import WRONG_MARK, at_most, class_marks, copies_in, crosses
from .scene import Layer, Panel, Scene
from .shapes import Lines, curve

# A menu goes blank on a choice whose value is None, so this one says "none".
SCALE_NAMES = {"none": "no", "max": "divide-by-max", "minmax": "min-max", "zscore": "z-score"}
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
        parts = split_rows(train.labels.to_numpy(), 0.2, 0, True, copies_in(train))
        train, held_back = map(train.take, parts)
    plane.check_rows(held_back, "held_back")
    held_back = held_back.select(*train.features.columns)
    truth, (numbers, classes) = held_back.labels.to_numpy(), plane.classes_of(train)
    # A class that the training rows lack is numbered after theirs.
    true_numbers = pd.Index(classes).get_indexer(pd.Index(truth)) % (len(classes) + 1)
    to_beat, names = baseline(train.labels, truth), controls.feature_names(train)
    scales = [("none" if key == "none" else name, key) for key, name in SCALE_NAMES.items()]
    inputs = {
        "k": controls.k_slider(k, 25, len(train)),
        "scale": controls.menu("scaling", scales, scale or "none"),
        **controls.feature_menus(train, plane.choose_pair(train, x, y)),
    }
    legend = plane.legend_entries(classes) | {"held back and wrong": plane.sample(**WRONG_MARK)}

    def held_places(pair: plane.Pair) -> Floats:
        """With one feature, each class has a strip of its own."""
        places = plane.points_of(held_back, pair)
        places[:, 1] -= true_numbers * (pair[0] == pair[1])
        return places

    @lru_cache(maxsize=1)
    def ground(pair: plane.Pair) -> Backdrop:
        def set_up(ax: Axes) -> None:
            ax.update_datalim(held_places(pair))
            plane.draw_rows(ax, train, pair)

        return Backdrop(620, set_up)

    def draw(ks: Sequence[int], scale: str | None, x: int, y: int) -> Scene:
        backdrop, scale = ground((x, y)), scale or "none"
        model = KNNClassifier(max(ks), scale=None if scale == "none" else scale)
        model.fit(plane.points_of(train, (x, y)), numbers)
        # A frame that goes ahead of the others is seen for only a moment, so it can be coarser.
        cells = CELLS if len(ks) == inputs["k"].max else CELLS // 2
        queries = np.vstack([plane.points_of(held_back, (x, y)), grid(backdrop, cells, x == y)])
        winners, pixels = model.winners_for_each_k(queries), backdrop.to_pixels(held_places((x, y)))
        sentences, layers = {}, []
        for k in ks:
            predicted, regions = np.split(winners[k - 1], [len(truth)])
            wrong = np.flatnonzero(predicted != true_numbers)
            right, marked = len(truth) - len(wrong), wrong[:MOST_CROSSES]
            sentences[k] = (
                f"With k = {k} and {SCALE_NAMES[scale]} scaling, using only {_both(names, x, y)}, "
                f"{right:,} of the {len(truth):,} held-back rows are right: "
                f"{right / len(truth):.1%}. The baseline is {to_beat:.1%}."
            )
            if len(marked) < len(wrong):
                sentences[k] += f" Crosses mark {len(marked)} of the {len(wrong):,} wrong rows."
            shapes = [
                *outlines(regions, cells, backdrop.box, inputs["k"].max),
                *class_marks(pixels[marked], true_numbers[marked], ms=plane.marker_size(train) + 2),
                *crosses(pixels[marked]),
            ]
            layers.append(Layer(shapes, only_k=k))
        about = f"{_about_map(names, x, y)} Crosses mark the held-back rows that it gets wrong."
        return Scene(sentences, [Panel.over(backdrop, about, layers)], legend)

    return Explorer(inputs, draw, current_k_first=True, is_large=len(train) >= LARGE)


def choose_k(
    train: Dataset, k: int = 1, x: Hashable = None, y: Hashable = None, largest_k: int = 50
) -> Explorer:
    """A map beside the training and validation curves of five folds, all min-max scaled."""
    plane.check_rows(train, "train")
    if len(train) < 2:
        raise InputError("One row cannot be cross-validated. Give at least two.")
    train, note = at_most(train, MOST_CROSS_VALIDATED)
    (numbers, classes), names = plane.classes_of(train), controls.feature_names(train)
    folds, groups = min(FOLDS, len(train)), copies_in(train)
    fold_of_row = fold_numbers(numbers, folds, 0, groups)
    inputs = {
        "k": controls.k_slider(k, largest_k, fewest_training_rows(fold_of_row)),
        "weighted": controls.switch("nearer votes count more"),
        **controls.feature_menus(train, plane.choose_pair(train, x, y)),
    }
    every_k = range(1, inputs["k"].max + 1)
    samples = [plane.sample(**mark) for mark in CURVE_MARKS]
    # The spaces keep these apart from classes with the same names.
    legend = plane.legend_entries(classes) | dict(zip([" validation", " training"], samples))

    @lru_cache(maxsize=1)
    def ground(pair: plane.Pair) -> Backdrop:
        return Backdrop(420, lambda ax: plane.draw_rows(ax, train, pair))

    @lru_cache(maxsize=8)
    def curve_ground(floor: float) -> Backdrop:
        def set_up(ax: Axes) -> None:
            set_accuracy_axis(ax, floor)
            ax.set(xlim=(0, every_k[-1] * 1.02 + 0.5), xlabel="k (neighbours)")
            ax.locator_params("x", nbins=6, integer=True, steps=[1, 2, 5, 10])

        return Backdrop(420, set_up)

    @lru_cache(maxsize=1)
    def accuracies(weights: str, pair: plane.Pair) -> tuple[Floats, Floats]:
        """On validation rows and on the training rows, at every k."""
        points = plane.points_of(train, pair)
        scores = cross_validate(
            points, numbers, every_k, folds, scale="minmax", weights=weights, groups=groups
        )
        model = KNNClassifier(every_k[-1], weights=weights, scale="minmax")
        return scores["mean"].to_numpy(), _training_accuracy(model, points, numbers, fold_of_row)

    def draw(ks: Sequence[int], weighted: bool, x: int, y: int) -> Scene:
        weights = "distance" if weighted else "uniform"
        validation, training = accuracies(weights, (x, y))
        sentences = {
            k: f"With k = {k} and {'weighted' if weighted else 'equal'} votes, using only "
            f"{_both(names, x, y)}, training accuracy is {training[k - 1]:.1%} and validation "
            f"accuracy is {validation[k - 1]:.1%}.{note}"
            for k in ks
        }
        backdrop = ground((x, y))
        model = KNNClassifier(max(ks), weights=weights, scale="minmax")
        model.fit(plane.points_of(train, (x, y)), numbers)
        winners = model.winners_for_each_k(grid(backdrop, CELLS_BESIDE_CURVES, x == y))
        maps = [
            Layer(outlines(winners[k - 1], CELLS_BESIDE_CURVES, backdrop.box, len(every_k)), k)
            for k in ks
        ]
        axes = curve_ground(accuracy_floor(min(validation.min(), training.min())))
        lines = [
            curve(axes.to_pixels(np.column_stack([every_k, 100 * scores])), sample)
            for scores, sample in zip([validation, training], samples)
        ]
        cursors = [Layer([Lines([axes.to_pixels(np.array([[k, -5], [k, 105]]))])], k) for k in ks]
        about_curves = (
            f"Accuracy against k, from 1 to {every_k[-1]}. Training accuracy starts at "
            f"{training[0]:.1%} and ends at {training[-1]:.1%}. Validation accuracy starts at "
            f"{validation[0]:.1%}, is highest at k = {validation.round(12).argmax() + 1} with "
            f"{validation.max():.1%}, and ends at {validation[-1]:.1%}."
        )
        panels = [
            Panel.over(backdrop, _about_map(names, x, y), maps),
            Panel.over(axes, about_curves, [Layer(lines), *cursors]),
        ]
        return Scene(sentences, panels, legend)

    return Explorer(inputs, draw, current_k_first=True, is_large=len(train) >= LARGE)


def _training_accuracy(
    model: KNNClassifier, points: Floats, numbers: Rows, fold_of_row: Rows
) -> Floats:
    """At every k, asking each fold's model about the next fold, which it has learnt from.

    A model of all the rows has more voters, so it underfits later. That would open a gap between
    the two curves at a large k, and look like overfitting.
    """
    folds, right = fold_of_row.max() + 1, np.zeros(model.k)
    for fold in range(folds):
        learnt, asked = fold_of_row != fold, fold_of_row == (fold + 1) % folds
        winners = model.fit(points[learnt], numbers[learnt]).winners_for_each_k(points[asked])
        right += (model.classes_[winners] == numbers[asked]).sum(axis=1)
    return right / len(points)


def _both(names: list[str], x: int, y: int) -> str:
    return names[x] if x == y else f"{names[x]} and {names[y]}"


def _about_map(names: list[str], x: int, y: int) -> str:
    return (
        f"A map of the training rows by {_both(names, x, y)}, "
        "with each place tinted by the class that kNN predicts there."
    )
