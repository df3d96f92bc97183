"""The coloured regions of a decision map: a prediction for every cell of a grid."""

import time
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import NDArray
from PIL import Image

from ..classifier import KNNClassifier
from ..plots.style import COLOURS, INK
from ..support.checks import Floats, Labels, Rows

# The layer's palette: see-through class colours, then three more.
BORDER, CURSOR, CLEAR = range(len(COLOURS), len(COLOURS) + 3)
PALETTE = [
    round(255 * part)
    for colour in [*(to_rgba(c, 0.2) for c in COLOURS), to_rgba(INK, 0.55), to_rgba(INK), (0,) * 4]
    for part in colour
]


class Winners:
    """A model's answers to fixed queries. One search serves its k and every smaller k."""

    def __init__(
        self, model: KNNClassifier, points: Floats, labels: Labels, queries: Floats
    ) -> None:
        self.model, self.points, self.labels, self.queries = model, points, labels, queries
        self.known: Rows = np.empty((0, len(queries)), dtype=np.intp)

    def at(self, k: int) -> Rows:
        if k > len(self.known):
            model = replace(self.model, k=k).fit(self.points, self.labels)
            self.known = model.winners_for_each_k(self.queries)
        return self.known[k - 1]

    def prepare(self, largest_k: int) -> None:
        """Make every step of k instant, once the picture just sent has had time to show."""
        if largest_k > len(self.known):
            time.sleep(0.03)
            self.at(largest_k)


def grid(ax: Axes, cells: int, one_feature: bool) -> Floats:
    """The middle of each cell of the axes, line by line from the top."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    steps = (np.arange(cells) + 0.5) / cells
    heights = [0.0] if one_feature else top + steps * (bottom - top)
    return np.stack(np.meshgrid(left + steps * (right - left), heights), axis=-1).reshape(-1, 2)


def paint(
    ax: Axes, winners: Rows, cells: int, cursor: tuple[Axes, float] | None = None
) -> Image.Image:
    """A clear sheet the size of the figure, with the axes tinted by the winner in each cell.

    It takes far less time to send than the whole picture. `cursor` adds an upright line at some
    x of other axes.
    """
    width, height = ax.figure.canvas.get_width_height()
    sheet = np.full((height, width), CLEAR, dtype=np.uint8)
    area = _part_of(sheet, ax)
    small = Image.fromarray(winners.astype(np.uint16).reshape(-1, cells))
    classes = np.asarray(small.resize((area.shape[1], len(area)), Image.Resampling.NEAREST))
    area[:] = classes % len(COLOURS)
    area[1:][classes[1:] != classes[:-1]] = BORDER
    area[:, 1:][classes[:, 1:] != classes[:, :-1]] = BORDER
    if cursor:
        other, x = cursor
        column = round(other.transData.transform((x, 0))[0] - other.bbox.x0)
        _part_of(sheet, other)[:, column - 1 : column + 1] = CURSOR
    layer = Image.fromarray(sheet)
    layer.putpalette(PALETTE, "RGBA")
    return layer


def _part_of(sheet: NDArray[np.uint8], ax: Axes) -> NDArray[np.uint8]:
    left, bottom, right, top = np.rint(ax.bbox.extents).astype(int)
    return sheet[len(sheet) - top : len(sheet) - bottom, left:right]
