"""The split explorer: how much one split's score owes to luck."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..classifier import KNNClassifier
from ..dataset import Dataset
from ..plots import plane
from ..plots.charts import accuracy_floor
from ..plots.style import COLOURS, QUERY_MARK, RING_MARK
from ..splitting import split_rows
from ..support.checks import Rows
from ..support.language import tr
from . import captions, controls
from .backdrop import Backdrop, accuracy_axes
from .explorer import Explorer
from .rows import WRONG_MARK, at_most, crosses, duplicates_in
from .scene import Layer, Panel, Scene
from .shapes import Marks

SEEDS = range(20)
SHARES = range(10, 51, 5)  # in %
MOST_ROWS = 1000  # every step scores twenty splits, so a larger table is sampled
SEED_MARK = {"marker": "o", "ms": 6, "color": COLOURS[-1]}
THIS_SEED_MARK = QUERY_MARK | {"marker": "D", "ms": 10}


def split_luck(train: Dataset, k: int = 3, scale: str | None = "minmax") -> Explorer:
    """Hold validation rows out of `train`. Change the seed, the share, k and the metric."""
    plane.check_rows(train, "train")
    train, notes = at_most(train, MOST_ROWS)
    table, (numbers, classes) = train.features.to_numpy(), plane.classes_of(train)
    pair, groups = plane.choose_pair(train), duplicates_in(train)

    @cache
    def splits(share: int) -> list[tuple[Rows, Rows]]:
        return [split_rows(numbers, share / 100, seed, True, groups) for seed in SEEDS]

    fewest_rows = min(len(kept) for share in SHARES for kept, _ in splits(share))
    inputs = {
        "seed": controls.whole_slider(tr("seed"), 0, SEEDS[0], SEEDS[-1]),
        "share": controls.whole_slider(tr("% held back"), 20, SHARES[0], SHARES[-1], SHARES.step),
        "k": controls.k_slider(k, 25, fewest_rows),
        "metric": controls.metric_menu(),
    }
    legend = [
        *plane.legend_entries(classes),
        plane.legend_entry(tr("held back"), ms=12, **RING_MARK),
        plane.legend_entry(tr("wrong"), **WRONG_MARK),
        plane.legend_entry(tr("this seed"), **THIS_SEED_MARK),
    ]
    rows_ground = Backdrop(420, lambda ax: plane.draw_rows(ax, train, pair, strips=False))
    pixels = rows_ground.to_pixels(plane.points_of(train, pair))
    ring = RING_MARK | {"ms": plane.marker_size(train) + 5}
    about_rows = tr(
        "The {rows:,} rows by class. Rings mark those that this seed holds back, and crosses mark "
        "the ones that kNN gets wrong.",
        rows=len(train),
    )

    @lru_cache(maxsize=4)
    def marks(share: int, metric: str) -> list[NDArray[np.bool_]]:
        """For each seed, which held-back rows are right, as [k - 1, row]."""
        right = []
        for kept, held in splits(share):
            model = KNNClassifier(inputs["k"].max, metric, controls.P_OF.get(metric), scale=scale)
            winners = model.fit(table[kept], numbers[kept]).winners_for_each_k(table[held])
            right.append(model.classes_[winners] == numbers[held])
        return right

    def draw(ks: Sequence[int], seed: int, share: int, metric: str) -> Scene:
        all_right, (_, held) = marks(share, metric), splits(share)[seed]
        all_scores = np.array([right.mean(axis=1) for right in all_right])
        axes = accuracy_axes(accuracy_floor(all_scores.min()), tr("seed"), -1, SEEDS[-1] + 0.9)
        sentences, on_rows, on_scores = {}, [Layer([Marks(pixels[held], ring)])], []
        for k in ks:
            right, scores = all_right[seed][k - 1], all_scores[:, k - 1]
            dots = axes.to_pixels(np.column_stack([SEEDS, 100 * scores]))
            on_rows.append(Layer(crosses(pixels[held[~right]]), only_k=k))
            on_scores.append(
                Layer([Marks(dots, SEED_MARK), Marks(dots[[seed]], THIS_SEED_MARK)], only_k=k)
            )
            caption = captions.split_score(k, seed, metric, right.sum(), len(held), scores)
            sentences[k] = " ".join([caption, *notes])
        about_scores = tr(
            "The accuracy with each of {seeds} seeds, as a dot for each.", seeds=len(SEEDS)
        )
        panels = [
            Panel.over(rows_ground, about_rows, on_rows),
            Panel.over(axes, about_scores, on_scores),
        ]
        return Scene(sentences, panels, legend)

    return Explorer(inputs, draw)
