"""Decision maps: what kNN would predict at every point of a plane."""

from collections.abc import Hashable
from functools import cache, lru_cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..evaluation import cross_validate, usual_folds
from ..plots import plane
from ..plots.charts import CURVE_MARKS, draw_curves
from ..scaling import SCALES
from ..scores import baseline
from ..splitting import split_rows
from ..support import checks
from ..support.errors import InputError
from . import controls
from .canvas import Backdrop, emptied, new_panels
from .explorer import Explorer, Frame
from .regions import Winners, grid, paint

SCALE_NAMES = {None: "no", "max": "divide-by-max", "minmax": "min-max", "zscore": "z-score"}
CELLS, CELLS_BESIDE_CURVES = 200, 110  # along each side of a map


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
    if held_back is None:
        train, held_back = map(train.take, split_rows(train.labels.to_numpy(), 0.2, 0, True))
    held_back = held_back.select(*train.features.columns)
    truth, (numbers, classes) = held_back.labels.to_numpy(), plane.classes_of(train)
    true_numbers = pd.Index(classes).get_indexer(pd.Index(truth))
    to_beat = baseline(train.labels, truth)
    inputs = {
        "k": controls.k_slider(k, 25, len(train)),
        "scale": controls.menu(
            "scaling", [(name if key else "none", key) for key, name in SCALE_NAMES.items()], scale
        ),
        **controls.feature_menus(train, plane.choose_pair(train, x, y)),
    }

    panels = cache(lambda: new_panels([(95, 760)], plane.legend_entries(classes)))

    @lru_cache(maxsize=1)
    def ground(pair: plane.Pair) -> tuple[Axes, Backdrop]:
        (ax,) = panels()
        plane.draw_rows(emptied(ax), train, pair)
        return ax, Backdrop(ax)

    @lru_cache(maxsize=1)
    def answers(scale: str | None, pair: plane.Pair) -> Winners:
        """For the held-back rows, and after them for the grid."""
        cells = grid(ground(pair)[0], CELLS, pair[0] == pair[1])
        queries = np.vstack([plane.points_of(held_back, pair), cells])
        return Winners(KNNClassifier(scale=scale), plane.points_of(train, pair), numbers, queries)

    def draw(k: int, scale: str | None, x: int, y: int) -> Frame:
        ax, backdrop = ground((x, y))
        predicted, regions = np.split(answers(scale, (x, y)).at(k), [len(truth)])
        right = np.count_nonzero(predicted == true_numbers)
        caption = (
            f"With k = {k} and {SCALE_NAMES[scale]} scaling, {_using(train, x, y)}, "
            f"{right:,} of the {len(truth):,} held-back rows are right: {right / len(truth):.1%}. "
            f"The baseline is {to_beat:.1%}."
        )
        return Frame(backdrop, caption, paint(ax, regions, CELLS))

    def prepare(k: int, scale: str | None, x: int, y: int) -> None:
        answers(scale, (x, y)).prepare(inputs["k"].max)

    return Explorer(train, inputs, draw, prepare)


def choose_k(
    train: Dataset, k: int = 1, x: Hashable = None, y: Hashable = None, largest_k: int = 50
) -> Explorer:
    """A map beside the training and validation curves of the same min-max scaled model."""
    if len(train) < 2:
        raise InputError("One row cannot be cross-validated. Give at least two.")
    numbers, classes = plane.classes_of(train)
    folds, training_rows = usual_folds(len(train))
    inputs = {
        "k": controls.k_slider(k, largest_k, training_rows),
        "weighted": controls.switch("nearer votes count more"),
        **controls.feature_menus(train, plane.choose_pair(train, x, y)),
    }
    ks = range(1, inputs["k"].max + 1)
    legend = plane.legend_entries(classes)
    legend |= {
        name: plane.sample(**mark) for name, mark in zip([" validation", " training"], CURVE_MARKS)
    }

    panels = cache(lambda: new_panels([(85, 345), (515, 350)], legend))

    @lru_cache(maxsize=1)
    def scene(weighted: bool, pair: plane.Pair) -> tuple[Backdrop, Winners, pd.DataFrame]:
        points, weights = plane.points_of(train, pair), "distance" if weighted else "uniform"
        model = KNNClassifier(ks[-1], weights=weights, scale="minmax").fit(points, numbers)
        curves = cross_validate(points, numbers, ks, folds, scale="minmax", weights=weights)
        curves["training"] = (model.winners_for_each_k(points) == numbers).mean(axis=1)
        map_ax, curve_ax = panels()
        plane.draw_rows(emptied(map_ax), train, pair)
        draw_curves(emptied(curve_ax), [curves["mean"], curves["training"]], "k (neighbours)")
        cells = grid(map_ax, CELLS_BESIDE_CURVES, pair[0] == pair[1])
        return Backdrop(map_ax), Winners(model, points, numbers, cells), curves

    def draw(k: int, weighted: bool, x: int, y: int) -> Frame:
        backdrop, winners, curves = scene(weighted, (x, y))
        map_ax, curve_ax = panels()
        training, validation = curves["training"][k], curves["mean"][k]
        caption = (
            f"With k = {k} and {'weighted' if weighted else 'equal'} votes, {_using(train, x, y)}, "
            f"training accuracy is {training:.1%} and validation accuracy is {validation:.1%}."
        )
        layer = paint(map_ax, winners.at(k), CELLS_BESIDE_CURVES, cursor=(curve_ax, k))
        return Frame(backdrop, caption, layer)

    def prepare(k: int, weighted: bool, x: int, y: int) -> None:
        scene(weighted, (x, y))[1].prepare(ks[-1])

    return Explorer(train, inputs, draw, prepare)


def _using(data: Dataset, x: int, y: int) -> str:
    names = data.features.columns
    return f"using only {names[x]}" + (f" and {names[y]}" if x != y else "")
