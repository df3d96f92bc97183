"""The neighbour explorer's picture."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Polygon, Rectangle

from .. import core
from ..dataset import Dataset
from ..plots import plane
from ..plots.style import INK, QUERY_MARK, class_mark, shorten
from ..support.checks import Floats, Rows
from .canvas import PANEL_HEIGHT, Backdrop, new_panels
from .lettering import lettering

LABEL, VALUES, BAR_START, DISTANCE = 0.17, 0.42, 0.81, 0.82  # across the list, from 0 to 1


class NeighbourView:
    """A scatter plot on the left, and the nearest rows listed on the right."""

    def __init__(
        self, data: Dataset, pair: plane.Pair, ranges: Floats, spread: Floats | None
    ) -> None:
        self.table, self.points = data.features.to_numpy(), plane.points_of(data, pair)
        self.numbers, self.classes = plane.classes_of(data)
        self.pair = pair
        self.one_feature = pair[0] == pair[1]
        # With more than two features, no outline on a flat picture holds just the neighbours.
        self.has_outline = self.table.shape[1] <= 2
        self.units = np.ones(2) if spread is None else spread[list(pair)]

        legend = plane.legend_entries(self.classes, with_query=True)
        self.plot, self.list = new_panels([(85, PANEL_HEIGHT), (425, 450)], legend)
        plane.draw_rows(self.plot, data, pair, strips=False)
        self.is_crowded = len(data) > 100
        for line in self.plot.lines:
            line.set_alpha(0.35 if self.is_crowded else 1)
        middle, reach = ranges.mean(axis=1), 0.54 * np.ptp(ranges, axis=1)
        if self.has_outline:  # the same distance is the same length on both axes
            reach = 1.25 * (reach / self.units).max() * self.units
        middle[1] *= not self.one_feature
        self.plot.set_xlim(middle[0] - reach[0], middle[0] + reach[0])
        self.plot.set_ylim(middle[1] - reach[1], middle[1] + reach[1])

        self.list.set(xlim=(0, 1), ylim=(1, -0.07))
        self.list.set_axis_off()
        self.show_values = self.table.shape[1] <= 3
        for x, heading in (0, "row"), (LABEL, "label"), (DISTANCE, "distance"):
            self.list.text(x, -0.01, heading, weight="bold", size=11, va="bottom")
        if self.show_values:
            names = shorten(", ".join(map(str, data.features.columns)), 24)
            self.list.text(VALUES, -0.01, names, size=9 if len(names) > 17 else 11, va="bottom")
        self.backdrop = Backdrop(self.plot)

    def listing(self, distances: Floats, rows: Rows) -> Iterator[Artist]:
        """One line for each near row: its number, label, values and distance."""
        self.line_height = 1 / max(len(rows), 7)
        heights = (np.arange(len(rows)) + 0.5) * self.line_height
        size = min(12, 157 * self.line_height)
        for number in set(self.numbers[rows].tolist()):
            own, mark = self.numbers[rows] == number, class_mark(number)
            # One line for all of a class's bars: a NaN lifts the pen between them.
            bars = BAR_START + np.outer(
                distances[own] / (distances[-1] or 1), [0, 1 - BAR_START, np.nan]
            )
            look: dict[str, Any] = {"lw": 1.25 * size, "alpha": 0.35, "solid_capstyle": "butt"}
            yield from self.list.plot(
                bars.ravel(), heights[own].repeat(3), color=mark["color"], **look
            )
            yield from self.list.plot(np.full(own.sum(), LABEL - 0.03), heights[own], ms=9, **mark)

        digits = (
            ".2f" if 1 <= distances[-1] < 1e6 else ".3f" if 0.01 <= distances[-1] < 1 else ".3g"
        )
        texts = []
        for y, row, distance in zip(heights, rows, distances):
            label = shorten(self.classes[self.numbers[row]], 12 if self.show_values else 30)
            texts += [(0.0, y, str(row)), (LABEL, y, label), (DISTANCE, y, f"{distance:{digits}}")]
            if self.show_values:
                values = ", ".join(f"{value:.6g}" for value in self.table[row])
                texts.append((VALUES, y, shorten(values, 20)))
        yield lettering(self.list, texts, size)

    def voters(self, query: Floats, rows: Rows, radius: float, p: float) -> Iterator[Artist]:
        """What moves with k: lines to the voters, the outline, and a veil over the others."""
        centre = query[list(self.pair)] * [1, not self.one_feature]
        ends = self.points[rows]
        if self.has_outline:
            yield self._outline(centre, radius, p)
        there_and_back = np.hstack([np.tile(centre, (len(ends), 1)), ends]).reshape(-1, 2)
        yield from self.plot.plot(*there_and_back.T, color=INK, lw=1, solid_joinstyle="bevel")
        for number in set(self.numbers[rows].tolist()):
            mark: dict[str, Any] = class_mark(number) | {
                "mec": INK,
                "mew": 1.5,
                "ms": 7 if self.is_crowded else 11,
            }
            yield from self.plot.plot(*ends[self.numbers[rows] == number].T, **mark)
        star: dict[str, Any] = QUERY_MARK | {"ms": 14 if self.is_crowded else 20}
        yield from self.plot.plot(*centre, **star)
        cut = len(rows) * self.line_height
        veil = Rectangle((-0.01, cut), 1.02, 1.01 - cut, color="white", alpha=0.42, clip_on=False)
        yield self.list.add_artist(veil)
        yield from self.list.plot([0, 1], [cut, cut], color=INK, lw=2, clip_on=False)

    def _outline(self, centre: Floats, radius: float, p: float) -> Artist:
        """All the points that are exactly as far from the query as the k-th neighbour."""
        angles = np.linspace(0, 2 * np.pi, 128, endpoint=False)
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        steps = radius * directions / core.length(directions, p)[:, None] * self.units
        return self.plot.add_artist(Polygon(centre + steps, fc="#00000010", ec=INK, lw=1.2))
