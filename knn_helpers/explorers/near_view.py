"""The neighbour explorer's pictures and its list."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from .. import core
from ..dataset import Dataset
from ..plots import plane
from ..plots.label_text import short_names, text_width, with_and
from ..plots.style import INK, QUERY_MARK, class_mark
from ..support.checks import Floats, Rows
from ..support.display import escape
from ..support.language import tr, tr_plural
from .backdrop import BOTTOM, HEIGHT, LEFT, RIGHT, TOP, Backdrop
from .rows import class_marks
from .scene import Layer, Listing, Panel
from .shapes import Lines, Marks, TextShape, icon

SIDE = HEIGHT - TOP - BOTTOM  # both pictures are square
MOST_WITHOUT_CLOSE_UP = 30  # rows
MOST_LISTED_FEATURES, MOST_TAGS = 3, 15
ANGLES = np.linspace(0, 2 * np.pi, 65)
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])


class NeighbourView:
    """All the rows, a close-up of the nearest if there are many, and a list of the nearest."""

    def __init__(
        self, data: Dataset, pair: plane.Pair, ranges: Floats, spread: Floats | None
    ) -> None:
        self.table, self.points = data.features.to_numpy(), plane.points_of(data, pair)
        self.numbers, classes = plane.classes_of(data)
        self.class_names, self.index = short_names(classes), data.features.index
        self.legend = plane.legend_entries(classes, with_query=True)
        self.pair, self.one_feature = pair, pair[0] == pair[1]
        self.is_crowded = len(data) > MOST_WITHOUT_CLOSE_UP
        few = self.table.shape[1] <= MOST_LISTED_FEATURES
        self.listed_features = plane.feature_names(data, 14) if few else []
        self.axis_names = [plane.feature_names(data)[column] for column in pair]
        # With more than two features, no outline on a flat picture holds just the neighbours.
        self.has_outline = self.table.shape[1] <= 2
        self.units = np.ones(2) if spread is None else spread[list(pair)]

        middle, self.reach = ranges.mean(axis=1), 0.55 * np.ptp(ranges, axis=1)
        if self.has_outline:  # the same distance is the same length on both axes
            self.reach = 1.1 * (self.reach / self.units).max() * self.units
        middle[1] *= not self.one_feature
        limits = np.column_stack([middle - self.reach, middle + self.reach])

        def set_up(ax: Axes) -> None:
            plane.draw_rows(ax, data, pair, strips=False, fade=True)
            ax.set(xlim=limits[0], ylim=limits[1])

        self.backdrop = Backdrop(LEFT + SIDE + RIGHT, set_up)

    def labels_of(self, rows: Rows) -> list[str]:
        return [self.class_names[number] for number in self.numbers[rows]]

    def names_of(self, rows: Rows) -> list[str]:
        """Each row's own number, which it keeps through a split."""
        return [str(name) for name in self.index[rows]]

    def listing(self, distances: Floats, rows: Rows) -> Listing:
        farthest = distances[-1]
        digits = ".2f" if 1 <= farthest < 1e6 else ".3f" if 0.01 <= farthest < 1 else ".3g"
        lines = []
        for row, name, label, distance in zip(
            rows, self.names_of(rows), self.labels_of(rows), distances
        ):
            values = [f"{value:.6g}" for value in self.table[row, : len(self.listed_features)]]
            share = distance / (farthest or 1)
            bar = f'<span class="knn-bar" style="--share:{share:.0%}">{distance:{digits}}</span>'
            lines.append([escape(name), _icon(self.numbers[row]) + escape(label), *values, bar])
        headings = [tr("row"), tr("label"), *self.listed_features, tr("distance")]
        return Listing([escape(heading) for heading in headings], lines)

    def panels(
        self, query: Floats, distances: Floats, rows: Rows, ks: Sequence[int], p: float
    ) -> list[Panel]:
        centre = query[list(self.pair)] * [1, not self.one_feature]
        # All the points that are exactly as far from the query as the k-th neighbour.
        unit_outline = DIRECTIONS / core.length(DIRECTIONS, p)[:, None] * self.units
        outlines = {k: centre + distances[k - 1] * unit_outline for k in ks if self.has_outline}

        def layers(to_pixels: Callable[[Floats], Floats], in_detail: bool) -> list[Layer]:
            rings = [
                Layer([Lines([to_pixels(outline)], fill="#00000010")], only_k=k)
                for k, outline in outlines.items()
            ]
            return [
                *rings,
                *self._voters(to_pixels(centre), to_pixels(self.points[rows]), rows, in_detail),
            ]

        place = dict(zip(self.axis_names, query[list(self.pair)]))
        where = with_and([f"{name} = {value:.6g}" for name, value in place.items()])
        about = tr(
            "The rows by class. A star marks the query, at {where}. Lines join it to its voters.",
            where=where,
        )
        whole = Panel.over(
            self.backdrop, about, layers(self.backdrop.to_pixels, not self.is_crowded)
        )
        whole.query = self.backdrop.to_pixels(centre)
        if not self.is_crowded:
            return [whole]

        to_show = np.vstack([self.points[rows], *outlines.values()])
        reach = (1.25 * np.abs((to_show - centre) / self.reach).max() or 0.05) * self.reach
        whole.layers.append(Layer([Lines([self.backdrop.to_pixels(centre + reach * SQUARE)])]))
        return [whole, self._close_up(centre, reach, rows, layers)]

    def _close_up(
        self, centre: Floats, reach: Floats, rows: Rows, layers: Callable[..., list[Layer]]
    ) -> Panel:
        """The square round the query, enlarged."""
        width, middle = SIDE + 4, np.array([SIDE / 2 + 2, TOP + SIDE / 2])

        def to_pixels(points: Floats) -> Floats:
            return middle + (points - centre) / reach * [SIDE / 2, -SIDE / 2]

        note = tr(
            "The square, close up:\nonly the {count} nearest rows", count=len(rows)
        ).splitlines()
        ground = [
            Lines([middle + SQUARE * SIDE / 2]),
            *(
                TextShape(middle + [0, SIDE / 2 + 17 + 20 * n], line, 16)
                for n, line in enumerate(note)
            ),
            *class_marks(to_pixels(self.points[rows]), self.numbers[rows], ms=9, alpha=0.5),
        ]
        about = tr(
            "A close-up of the query and its {count} nearest rows, which the table lists.",
            count=len(rows),
        )
        return Panel(about, width, (0, 0, width, HEIGHT), [Layer(ground), *layers(to_pixels, True)])

    def _voters(self, star: Floats, ends: Floats, rows: Rows, in_detail: bool) -> Iterator[Layer]:
        """Each voter joins at its own k: its line, and over all the lines, its mark."""
        for k, end in enumerate(ends, 1):
            yield Layer([Lines([np.array([star, end])])], from_k=k)
        look = {"mec": INK, "mew": 1.5 if in_detail else 0.8, "ms": 11 if in_detail else 6}
        for k, (end, number) in enumerate(zip(ends, self.numbers[rows].tolist()), 1):
            yield Layer([Marks(end[None], class_mark(number) | look)], from_k=k)
        yield Layer([Marks(star[None], QUERY_MARK | {"ms": 18 if in_detail else 12})])
        if in_detail:
            yield from self._tags(star, ends, rows)

    def _tags(self, star: Floats, ends: Floats, rows: Rows) -> Iterator[Layer]:
        """Each voter's row number. Where voters share a spot, how many of them there are."""
        sharing, so_far = Counter(map(tuple, ends.tolist())), Counter[tuple[float, ...]]()
        taken, places = np.vstack([star, ends[:MOST_TAGS]]), {}
        for k, (end, name) in enumerate(zip(ends, self.names_of(rows)), 1):
            spot, is_alone = tuple(end), sharing[tuple(end)] == 1
            if k <= MOST_TAGS and spot not in places:
                places[spot] = _clear_place(end, name if is_alone else _row_count(0), taken)
                taken = np.vstack([taken, places[spot]])
                if is_alone:
                    yield Layer([TextShape(places[spot], name)], from_k=k)
            so_far[spot] += 1
            counts = [
                TextShape(place, _row_count(so_far[spot]))
                for spot, place in places.items()
                if sharing[spot] > 1
            ]
            if counts:
                yield Layer(counts, only_k=k)


def _row_count(count: int) -> str:
    return tr_plural("{count} row", "{count} rows", count)


def _clear_place(end: Floats, text: str, taken: Floats) -> Floats:
    """A place for words beside a voter, as far as can be from what is there already."""
    reach = np.array([13 + 4.5 * text_width(text), 19])
    places = end + DIRECTIONS[::8] * reach
    distances = core.length((places[:, None] - taken) / reach, 2)
    return places[(1 / np.maximum(distances, 0.01) ** 4).sum(axis=1).argmin()]


@cache
def _icon(number: int) -> str:
    return icon(plane.legend_entry("", ms=8, **class_mark(number)))
