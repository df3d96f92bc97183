"""What stays still in an explorer's picture: axes and rows, drawn once by matplotlib."""

import base64
import io
import textwrap
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D

from ..plots.style import TEXT_SIZE, dress
from ..support.checks import Floats
from .shapes import DPI, POINT, many_marks

HEIGHT = 340  # of every panel, in pixels
LEFT, TOP, RIGHT, BOTTOM = 88, 30, 18, 50  # the margins round the axes
Box = tuple[float, float, float, float]  # left, top, width and height


class Backdrop:
    """Axes that `paint` sets up, and may put marks on. `words` are the texts that they show."""

    def __init__(
        self, width: int, paint: Callable[[Axes], None], words: Iterable[Any] = ()
    ) -> None:
        self.width, self._paint, self._words = width, paint, list(words)
        self.box: Box = LEFT, TOP, width - LEFT - RIGHT, HEIGHT - TOP - BOTTOM
        figure = new_figure(width, HEIGHT)
        ax = self.draw(figure)
        (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
        self._corner, self._span = np.array([left, top]), np.array([right - left, bottom - top])
        svg = _as_svg(figure, ax)
        # As a background, its many points are no part of the page, and are sent only once.
        self.name = f"knn-backdrop-{zlib.crc32(svg):x}"
        address = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
        self.css = f".{self.name}{{background-image:url({address})}}"

    def draw(self, figure: Figure | SubFigure) -> Axes:
        ax = axes_at(figure, self.box, self.width)
        self._paint(ax)
        if note := ax.get_title("right"):  # on how the rows are drawn
            ax.set_title(textwrap.fill(note, self.width // 8), loc="right", size=9, pad=2)
        ticks = ax.xaxis.get_major_formatter().format_ticks(list(ax.get_xticks()))
        if (room := self.box[2] // (11 * max(map(len, ticks)) + 10)) < 5:
            ax.locator_params("x", nbins=max(room, 2))
        dress(ax, self._words)
        for label in ax.xaxis.label, ax.yaxis.label:
            label.set_fontsize(min(TEXT_SIZE, 370 / max(len(label.get_text()), 1)))
        return ax

    def to_pixels(self, points: Floats) -> Floats:
        return self.box[:2] + (points - self._corner) / self._span * self.box[2:]

    def to_data(self, pixels: Floats) -> Floats:
        return self._corner + (pixels - self.box[:2]) / self.box[2:] * self._span


def _as_svg(figure: Figure, ax: Axes) -> bytes:
    """matplotlib's own SVG, but with the rows written in short: it takes 0.1 ms for each."""
    rows = []
    for number, line in enumerate(sorted(ax.lines, key=Line2D.get_zorder)):
        pixels = line.get_transform().transform(line.get_xydata()) * [1, -1] + [0, HEIGHT]
        rows.append(many_marks(pixels, line, f"rows{number}"))
        line.remove()
    file = io.StringIO()
    FigureCanvasSVG(figure).print_svg(file, metadata={"Date": None, "Creator": None})
    on_top = f'<g transform="scale({1 / POINT})">{"".join(rows)}</g>'
    return file.getvalue().replace("</svg>", on_top + "</svg>").encode()


def new_figure(width: int, height: int) -> Figure:
    """A figure of this size in pixels, on which things stay where they are put."""
    figure = Figure((width / DPI, height / DPI), dpi=DPI)
    figure.set_layout_engine("none")
    return figure


def axes_at(figure: Figure | SubFigure, box: Box, panel_width: int) -> Axes:
    left, top, width, height = np.divide(box, [panel_width, HEIGHT] * 2)
    return figure.add_axes((left, 1 - top - height, width, height))
