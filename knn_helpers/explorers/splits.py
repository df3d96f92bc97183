"""The split explorer: how much one split's score owes to luck."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..plots import plane
from ..plots.charts import accuracy_floor, set_accuracy_axis
from ..plots.style import COLOURS, INK, QUERY_MARK, RING_MARK
from ..splitting import split_rows
from ..support.checks import Rows
from . import controls
from .canvas import Backdrop, new_panels
from .explorer import Explorer, Frame

SEEDS = range(20)
LARGEST_SHARE = 50
MOST_ROWS = 1000  # every step scores twenty splits, so a larger table is sampled
WRONG_MARK: dict[str, Any] = {"marker": "x", "ms": 15, "mew": 2.5, "color": INK, "ls": ""}


def split_luck(train: Dataset, k: int = 3, scale: str | None = "minmax") -> Explorer:
    """Hold validation rows out of `train`. Change the seed, the share, k and the metric."""
    note = ""
    if len(train) > MOST_ROWS:
        note = f" This uses {MOST_ROWS:,} of the {len(train):,} rows."
        train = train.take(split_rows(train.labels.to_numpy(), MOST_ROWS, 0, False)[1])
    table, (numbers, classes) = train.features.to_numpy(), plane.classes_of(train)
    pair = plane.choose_pair(train)
    points, ring_size = plane.points_of(train, pair), plane.marker_size(train) + 5
    fewest_rows = len(split_rows(numbers, LARGEST_SHARE / 100, 0, True)[0])
    inputs = {
        "seed": controls.whole_slider("seed", 0, SEEDS[0], SEEDS[-1]),
        "share": controls.whole_slider("% held back", 20, 10, LARGEST_SHARE, step=5),
        "k": controls.k_slider(k, 25, fewest_rows),
        "metric": controls.metric_menu(),
    }

    @lru_cache(maxsize=1)
    def marks(share: int, metric: tuple[str, float | None]) -> tuple[Rows, NDArray[np.bool_]]:
        """The held-back rows of each seed, and which are right, as [seed, k - 1, row]."""
        held_rows, right = [], []
        for seed in SEEDS:
            kept, held = split_rows(numbers, share / 100, seed, True)
            model = KNNClassifier(inputs["k"].max, *metric, scale=scale)
            winners = model.fit(table[kept], numbers[kept]).winners_for_each_k(table[held])
            held_rows.append(held)
            right.append(model.classes_[winners] == numbers[held])
        return np.array(held_rows), np.array(right)

    @lru_cache(maxsize=1)
    def ground(floor: float) -> tuple[Axes, Axes, Backdrop]:
        legend = plane.legend_entries(classes)
        legend["held back"] = plane.sample(ms=12, **RING_MARK)
        legend["wrong"] = plane.sample(**{**WRONG_MARK, "ms": 10})
        rows_ax, scores_ax = new_panels([(85, 345), (515, 350)], legend)
        plane.draw_rows(rows_ax, train, pair, strips=False)
        rows_ax.set(xlim=rows_ax.get_xlim(), ylim=rows_ax.get_ylim())
        set_accuracy_axis(scores_ax, floor)
        scores_ax.set(xlim=(-1, len(SEEDS)), xticks=SEEDS[::5], xlabel="seed")
        return rows_ax, scores_ax, Backdrop(rows_ax)

    def draw(seed: int, share: int, k: int, metric: tuple[str, float | None]) -> Frame:
        all_held, all_right = marks(share, metric)
        rows_ax, scores_ax, backdrop = ground(accuracy_floor(all_right.mean(axis=2).min()))
        held, right = all_held[seed], all_right[seed, k - 1]
        scores = all_right[:, k - 1].mean(axis=1)
        parts = [
            *rows_ax.plot(*points[held].T, ms=ring_size, **RING_MARK),
            *rows_ax.plot(*points[held[~right]].T, **WRONG_MARK),
            *scores_ax.plot(SEEDS, 100 * scores, "o", color=COLOURS[-1]),
            *scores_ax.plot(seed, 100 * scores[seed], **{**QUERY_MARK, "marker": "D", "ms": 12}),
        ]
        caption = (
            f"With seed {seed}, k = {k} and the {metric[0].capitalize()} distance, "
            f"{right.sum()} of the {len(held)} validation rows are right: {scores[seed]:.1%}. "
            f"Over all {len(SEEDS)} seeds, "
            f"the score runs from {scores.min():.1%} to {scores.max():.1%}.{note}"
        )
        return Frame(backdrop.with_parts(parts), caption)

    return Explorer(train, inputs, draw)
