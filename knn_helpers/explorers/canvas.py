"""Draw what stays the same once, and only the moving parts for each step of a slider."""

import copy
import math
import unicodedata
from collections.abc import Iterable, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

# In pixels. Fixed places keep the picture still, and cost less than an automatic layout.
WIDTH, PANEL_HEIGHT, BELOW_PANELS = 880, 320, 56


def new_panels(spans: Sequence[tuple[int, int]], legend: dict[str, Line2D]) -> list[Axes]:
    """Axes side by side, each at (left, width) in pixels, under one legend."""
    size = 12 if len(legend) <= 6 else 9
    letters = max(
        sum(1 + (unicodedata.east_asian_width(c) == "W") for c in text) for text in legend
    )
    columns = max(1, min(len(legend), int(WIDTH / (size * (0.8 * letters + 4.5)))))
    height = BELOW_PANELS + PANEL_HEIGHT + 22 + 2 * size * math.ceil(len(legend) / columns)
    # A hair more, or 5.06 inches at 100 dots would be cut down to 505 pixels.
    figure = Figure((WIDTH / 100, height / 100 + 1e-9), dpi=100)
    figure.set_layout_engine("none")
    figure.legend(
        list(legend.values()),
        list(legend),
        loc="upper center",
        ncols=columns,
        fontsize=size,
        borderaxespad=0,
        labelspacing=0.3,
        columnspacing=0.8,
    )
    return [
        figure.add_axes((left / WIDTH, BELOW_PANELS / height, width / WIDTH, PANEL_HEIGHT / height))
        for left, width in spans
    ]


def emptied(ax: Axes) -> Axes:
    """The axes without their lines. Reusing their ticks is much quicker than making new ones."""
    for line in list(ax.lines):
        line.remove()
    ax.ignore_existing_data_limits = True
    return ax


class Backdrop:
    """The pixels of a figure, saved so that moving parts can be drawn over them."""

    def __init__(self, ax: Axes) -> None:
        self.canvas = FigureCanvasAgg(ax.get_figure(root=True))
        self.canvas.draw()
        self.pixels = self.canvas.copy_from_bbox(self.canvas.figure.bbox)

    def with_parts(self, parts: Iterable[Artist]) -> "Backdrop":
        """A new backdrop with these parts added, which are then taken off the figure again."""
        self.canvas.restore_region(self.pixels)
        for part in parts:
            part.draw(self.canvas.get_renderer())
            part.remove()
        result = copy.copy(self)
        result.pixels = self.canvas.copy_from_bbox(self.canvas.figure.bbox)
        return result

    def image(self) -> Image.Image:
        size = self.canvas.get_width_height()
        return Image.frombytes("RGB", size, memoryview(self.pixels), "raw", "RGBX")
