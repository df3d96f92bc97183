"""What stays still in an explorer's picture: the axes and the rows.

matplotlib sets them up, with the code that the plots use. We then read them off as shapes, since
its own drawing would take longer than all else that a change of menu needs.
"""

import base64
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, SubFigure

from ..plots.charts import set_accuracy_axis
from ..plots.label_text import text_width, wrapped
from ..support.checks import Floats
from ..support.language import current_language
from .shapes import DPI, TEXT_SIZE, Lines, ManyMarks, Shape, TextShape, mark_of

HEIGHT = 340  # of every panel, in pixels
LEFT, TOP, RIGHT, BOTTOM = 88, 30, 18, 50  # the margins round the axes
Box = tuple[float, float, float, float]  # left, top, width and height


class Backdrop:
    """Axes to which `set_up` gives limits, labels and marks."""

    def __init__(self, width: int, set_up: Callable[[Axes], None]) -> None:
        self.width = width
        self.box: Box = LEFT, TOP, width - LEFT - RIGHT, HEIGHT - TOP - BOTTOM
        ax = axes_at(new_figure(width, HEIGHT), self.box, width)
        set_up(ax)
        (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
        self._corner, self._span = np.array([left, top]), np.array([right - left, bottom - top])
        self.shapes = [*self._x_axis(ax), *self._y_axis(ax), *self._rows(ax)]
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {HEIGHT}" '
            f'xml:lang="{current_language()}">'
            f"{''.join(shape.svg() for shape in self.shapes)}</svg>"
        ).encode()
        # As a background, its many points are no part of the page, and are sent only once.
        self.name = f"knn-backdrop-{zlib.crc32(svg):x}"
        address = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
        self.css = f".{self.name}{{background-image:url({address})}}"

    def to_pixels(self, points: Floats) -> Floats:
        return self.box[:2] + (points - self._corner) / self._span * self.box[2:]

    def to_data(self, pixels: Floats) -> Floats:
        return self._corner + (pixels - self.box[:2]) / self.box[2:] * self._span

    def _x_axis(self, ax: Axes) -> Iterator[Shape]:
        right, bottom = self.width - RIGHT, HEIGHT - BOTTOM
        yield Lines([np.array([[LEFT, TOP], [LEFT, bottom], [right, bottom]])], width=1.1)
        ticks = self._ticks(ax.xaxis, 0)
        room = 0.85 * self.box[2] / max(len(ticks), 1)
        for x, text in ticks:
            yield Lines([np.array([[x, bottom], [x, bottom + 5]])], width=1.1)
            yield TextShape((x, bottom + 17), text, _size_to_fit(room, *(t for _, t in ticks)))
        label = ax.get_xlabel()
        yield TextShape(
            ((LEFT + right) / 2, HEIGHT - 11), label, _size_to_fit(self.box[2] + 30, label)
        )

    def _y_axis(self, ax: Axes) -> Iterator[Shape]:
        if not ax.yaxis.get_visible():
            return
        ticks = self._ticks(ax.yaxis, 1)
        size = _size_to_fit(LEFT - 33, *(text for _, text in ticks))
        for y, text in ticks:
            if ax.yaxis.get_major_ticks(1)[0].gridline.get_visible():
                yield Lines([np.array([[LEFT + 1, y], [self.width - RIGHT, y]])], "#DDDDDD")
            yield Lines([np.array([[LEFT - 5, y], [LEFT, y]])], width=1.1)
            yield TextShape((LEFT - 8, y), text, size, anchor="end")
        x = LEFT - 22 - _width(size, *(text for _, text in ticks))
        label = ax.get_ylabel()
        yield TextShape(
            (x, TOP + self.box[3] / 2), label, _size_to_fit(HEIGHT - 30, label), upright=True
        )

    def _ticks(self, axis: Axis, column: int) -> list[tuple[float, str]]:
        """The pixel and the text of each tick."""
        values, (low, high) = np.array(axis.get_majorticklocs()), axis.get_view_interval()
        values = values[(low <= values) & (values <= high)]
        values[np.abs(values) < 1e-9 * (high - low)] = 0
        pixels = self.to_pixels(values[:, None])[:, column]
        return [(pixel, f"{value:.12g}".replace("-", "−")) for pixel, value in zip(pixels, values)]

    def _rows(self, ax: Axes) -> Iterator[Shape]:
        for line in sorted(ax.lines, key=lambda line: line.get_zorder()):
            pixels = line.get_transform().transform(line.get_xydata()) * [1, -1] + [0, HEIGHT]
            yield ManyMarks(pixels, mark_of(line))
        note = wrapped(ax.get_title("right"), self.width // 8)
        for above, text in enumerate(reversed(note)):
            yield TextShape((self.width - RIGHT, TOP - 9 - 14 * above), text, 12.5, anchor="end")


def accuracy_axes(floor: float, across: str, low: float, high: float) -> Backdrop:
    """Accuracy from `floor` up, against a whole number."""
    return _accuracy_axes(floor, across, low, high, current_language())


@lru_cache(maxsize=16)
def _accuracy_axes(floor: float, across: str, low: float, high: float, language: str) -> Backdrop:
    """`language` keeps one edition's words out of another's picture."""

    def set_up(ax: Axes) -> None:
        set_accuracy_axis(ax, floor)
        ax.set(xlim=(low, high), xlabel=across)
        ax.locator_params("x", nbins=6, integer=True, steps=[1, 2, 5, 10])

    return Backdrop(420, set_up)


def _width(size: float, *texts: str) -> float:
    """About how wide the longest is, in pixels."""
    return 0.62 * size * max(map(text_width, texts), default=0)


def _size_to_fit(room: float, *texts: str) -> float:
    return min(TEXT_SIZE, room / max(_width(1, *texts), 1))


def new_figure(width: int, height: int) -> Figure:
    """A figure of this size in pixels, on which things stay where they are put."""
    figure = Figure((width / DPI, height / DPI), dpi=DPI, facecolor="white")
    figure.set_layout_engine("none")
    return figure


def axes_at(figure: Figure | SubFigure, box: Box, panel_width: int) -> Axes:
    left, top, width, height = np.divide(box, [panel_width, HEIGHT] * 2)
    return figure.add_axes((left, 1 - top - height, width, height))
